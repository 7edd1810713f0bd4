//! Following statements. Both arms of a branch are taken, unless its test is a constant; a loop is
//! taken once.

use super::{Arm, Follower, Value};
use crate::script::reading::{
    Site,
    syntax::{Expr, Statement, Symbol},
};

/// How many of the innermost branches a fact records.
pub const MOST_ARMS: usize = 32;
const MOST_ITEMS_FOLLOWED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    GoesOn,
    Breaks,
    Returns,
}

impl Follower<'_> {
    pub(super) fn block(&mut self, statements: &[Statement]) -> Flow {
        let outer_arms = self.now.arms.len();
        let flow = statements
            .iter()
            .map(|it| self.statement(it))
            .find(|flow| *flow != Flow::GoesOn);
        self.now.arms.truncate(outer_arms);
        flow.unwrap_or(Flow::GoesOn)
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        self.now.steps += 1;
        match statement {
            Statement::Do(expression) => drop(self.value(expression)),
            Statement::If {
                test,
                then,
                otherwise,
            } => return self.branch(test, [then, otherwise]),
            Statement::Switch { on, cases } => self.switch(on, cases),
            Statement::ForEach { item, list, body } => self.for_each(*item, list, body),
            Statement::Maybe(site, body) => {
                self.within(
                    Arm {
                        branch: *site,
                        index: 0,
                        is_doubtful: true,
                    },
                    |follower| follower.block(body),
                );
            }
            Statement::Return(result) => {
                let result = result
                    .as_ref()
                    .map_or(Value::Null, |result| self.value(result));
                self.now.returned = Some(match self.now.returned.take() {
                    Some(earlier) => self.either(earlier, result),
                    None => result,
                });
                return Flow::Returns;
            }
            Statement::Leave => return Flow::Breaks,
        }
        Flow::GoesOn
    }

    pub(super) fn within<T>(&mut self, arm: Arm, follow: impl FnOnce(&mut Self) -> T) -> T {
        self.now.arms.push(arm);
        let result = follow(self);
        self.now.arms.pop();
        result
    }

    /// The two arms that a test's outcome chooses between.
    pub(super) fn arms_of(&mut self, outcome: &Value, branch: Site) -> [Arm; 2] {
        self.note_tested(outcome);
        let is_doubtful =
            outcome.node().is_none() && !matches!(outcome, Value::Presence | Value::System);
        [0, 1].map(|index| Arm {
            branch,
            index,
            is_doubtful,
        })
    }

    fn branch(&mut self, test: &Expr, bodies: [&[Statement]; 2]) -> Flow {
        let outcome = self.value(test);
        if let Some(truth) = outcome.truth() {
            return self.block(bodies[usize::from(!truth)]);
        }
        self.note_discard(&outcome, bodies, test.site);
        let arms = self.arms_of(&outcome, test.site);
        match [0, 1].map(|index| self.within(arms[index], |follower| follower.block(bodies[index])))
        {
            [Flow::GoesOn, Flow::GoesOn] => {}
            // The rest of the block belongs to the arm that goes on.
            [Flow::GoesOn, _] => self.now.arms.push(arms[0]),
            [_, Flow::GoesOn] => self.now.arms.push(arms[1]),
            [Flow::Returns, Flow::Returns] => return Flow::Returns,
            _ => return Flow::Breaks,
        }
        Flow::GoesOn
    }

    fn switch(&mut self, on: &Expr, cases: &[(Option<Expr>, Vec<Statement>)]) {
        let subject = self.value(on);
        let mut matches = |test: &Expr| {
            let label = self.value(test);
            self.equality([&subject, &label], [on, test], test.site)
                .truth()
        };
        let outcomes: Vec<_> = cases
            .iter()
            .map(|(test, _)| test.as_ref().map(&mut matches))
            .collect();
        let is_settled = outcomes.contains(&Some(Some(true)));
        let (mut index, mut falls_through) = (0, false);
        for (outcome, (_, body)) in outcomes.into_iter().zip(cases) {
            index += usize::from(!falls_through);
            if falls_through || outcome.map_or(!is_settled, |outcome| outcome != Some(false)) {
                let arm = Arm {
                    branch: on.site,
                    index,
                    is_doubtful: !is_settled,
                };
                falls_through = self.within(arm, |follower| follower.block(body)) == Flow::GoesOn;
            }
        }
    }

    fn for_each(&mut self, symbol: Symbol, list: &Expr, body: &[Statement]) {
        let items = self.value(list);
        self.note_read(&items, list.site);
        for item in self.items_to_follow(&items) {
            self.now.locals.insert(symbol, item);
            self.block(body);
        }
    }

    /// Each item of a short list, or one that stands for all.
    pub(super) fn items_to_follow(&self, list: &Value) -> Vec<Value> {
        match list {
            Value::List(items)
                if items.len() <= MOST_ITEMS_FOLLOWED && self.now.steps < super::STEPS_PER_RUN =>
            {
                items.to_vec()
            }
            _ => vec![list.item()],
        }
    }
}
