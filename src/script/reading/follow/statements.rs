//! Following statements. Both arms of a branch are taken, one after the other, unless its test is a
//! constant. A loop is taken once.
//!
//! Each fact remembers the arms that it is inside, so that two facts that never both happen can be
//! told. An early exit puts the rest of its block in the other arm:
//!
//! ```ts
//! if (this.isDead) return;  // arm 0
//! this.node.destroy();      // arm 1, though there is no `else`
//! ```

use super::{
    Interpreter, Value,
    operators::Operand,
    state::{BranchArm, STEPS_PER_RUN},
};
use crate::script::reading::{
    Site,
    syntax::{Expr, Statement, SwitchCase, Symbol},
};

const MOST_ITEMS_FOLLOWED: usize = 4;

/// How a statement ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    GoesOn,
    /// It always leaves its block, but not always by returning.
    Breaks,
    Returns,
}

/// Whether a `switch` jumps to a case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CaseMatch {
    Always,
    Never,
    Maybe,
    Default,
}

impl Interpreter<'_> {
    pub fn follow_block(&mut self, statements: &[Statement]) -> Flow {
        let outer_arms = self.run.arms.len();
        let mut flow = Flow::GoesOn;
        for statement in statements {
            flow = self.follow_statement(statement);
            if flow != Flow::GoesOn {
                break;
            }
        }
        // The arms that early exits have added end with the block.
        self.run.arms.truncate(outer_arms);
        flow
    }

    fn follow_block_in(&mut self, arm: BranchArm, statements: &[Statement]) -> Flow {
        self.inside_arm(arm, |interpreter| interpreter.follow_block(statements))
    }

    fn follow_statement(&mut self, statement: &Statement) -> Flow {
        self.run.steps += 1;
        match statement {
            Statement::Expression(expression) => {
                self.evaluate(expression);
                self.note_call_on_copy(expression);
                self.note_work(expression);
                Flow::GoesOn
            }
            Statement::If {
                test,
                then,
                otherwise,
            } => self.follow_if(test, then, otherwise),
            Statement::Switch { on, cases } => {
                self.follow_switch(on, cases);
                Flow::GoesOn
            }
            Statement::ForOf { item, list, body } => {
                self.follow_for_of(*item, list, body);
                Flow::GoesOn
            }
            Statement::MayRun(site, body) => {
                self.follow_block_in(BranchArm::optional(*site), body);
                Flow::GoesOn
            }
            Statement::Return(result) => {
                self.follow_return(result.as_ref());
                Flow::Returns
            }
            Statement::Jump => Flow::Breaks,
        }
    }

    fn follow_return(&mut self, result: Option<&Expr>) {
        let mut value = match result {
            Some(result) => self.evaluate(result),
            None => Value::Null,
        };
        if let Some(result) = result {
            self.note_returned(result, &value);
        }
        if let Some(earlier) = self.run.returned.take() {
            value = self.either(earlier, value);
        }
        self.run.returned = Some(value);
    }

    /// The arms that a test chooses between: for when it holds, and for when it doesn't.
    pub fn arms_of_test(&mut self, outcome: &Value, branch: Site) -> [BranchArm; 2] {
        self.note_null_check(outcome, branch);
        // `if (collider) …` is only caution, and its body is meant to run.
        let is_presence_test = outcome.node().is_some()
            || matches!(outcome, Value::PresenceTest | Value::PhysicsSystem);
        [0, 1].map(|index| BranchArm {
            branch,
            index,
            is_doubtful: !is_presence_test,
        })
    }

    fn follow_if(&mut self, test: &Expr, then: &[Statement], otherwise: &[Statement]) -> Flow {
        let outcome = self.evaluate_test(test);
        if let Some(holds) = outcome.truth() {
            return self.follow_block(if holds { then } else { otherwise });
        }
        self.note_group_branch(&outcome, then, otherwise, test.site);
        let [then_arm, else_arm] = self.arms_of_test(&outcome, test.site);
        self.note_identities_in_arm(then_arm, test, true);
        self.note_identities_in_arm(else_arm, test, false);
        let then_flow = self.follow_block_in(then_arm, then);
        let else_flow = self.follow_block_in(else_arm, otherwise);
        match (then_flow, else_flow) {
            (Flow::GoesOn, Flow::GoesOn) => {}
            // The rest of the block belongs to the arm that goes on.
            (Flow::GoesOn, _) => self.run.arms.push(then_arm),
            (_, Flow::GoesOn) => self.run.arms.push(else_arm),
            (Flow::Returns, Flow::Returns) => return Flow::Returns,
            _ => return Flow::Breaks,
        }
        Flow::GoesOn
    }

    fn follow_switch(&mut self, on: &Expr, cases: &[SwitchCase]) {
        let subject = self.operand(on);
        let mut matches = Vec::new();
        for case in cases {
            matches.push(self.match_case(&subject, case));
        }
        let is_settled = matches.contains(&CaseMatch::Always);

        let mut arm = BranchArm {
            branch: on.site,
            index: 0,
            is_doubtful: !is_settled,
        };
        let mut falls_through = false;
        let mut labels_of_arm = Vec::new();
        for (case, case_match) in cases.iter().zip(matches) {
            // Cases that fall into each other are one arm.
            if !falls_through {
                arm.index += 1;
                labels_of_arm.clear();
            }
            labels_of_arm.push(case.test.as_ref().map(|test| test.site));
            let may_jump_here = match case_match {
                CaseMatch::Always | CaseMatch::Maybe => true,
                CaseMatch::Never => false,
                CaseMatch::Default => !is_settled,
            };
            if falls_through || may_jump_here {
                if !case.body.is_empty() {
                    self.note_identities_in_case(arm, &labels_of_arm);
                }
                falls_through = self.follow_block_in(arm, &case.body) == Flow::GoesOn;
            }
        }
    }

    fn match_case(&mut self, subject: &Operand, case: &SwitchCase) -> CaseMatch {
        let Some(test) = &case.test else {
            return CaseMatch::Default;
        };
        let label = self.operand(test);
        match self.equality(subject, &label, test.site).truth() {
            Some(true) => CaseMatch::Always,
            Some(false) => CaseMatch::Never,
            None => CaseMatch::Maybe,
        }
    }

    fn follow_for_of(&mut self, variable: Symbol, list: &Expr, body: &[Statement]) {
        let items = self.evaluate(list);
        self.note_read_inside(&items, list.site);
        self.note_hits_walked(&items);
        for item in self.items_to_follow(&items) {
            self.run.locals.insert(variable, item);
            self.follow_block(body);
        }
    }

    /// Each item of a short list, or one that stands for all.
    pub fn items_to_follow(&self, list: &Value) -> Vec<Value> {
        let has_steps_left = self.run.steps < STEPS_PER_RUN;
        match list {
            Value::List(items) if has_steps_left && items.len() <= MOST_ITEMS_FOLLOWED => {
                items.to_vec()
            }
            _ => vec![list.item()],
        }
    }
}
