//! What a run does for the game, statement by statement, and which of its tests read the game's
//! own state.
//!
//! ```ts
//! console.log('hit');                      // Log
//! if (other.tag === 3) this.lives -= 1;    // Counts("lives"), for a collider with tag 3
//! if (this.isGhost) contact.disabled = true;  // OnContact, under a test of state
//! ```

use std::collections::HashSet;

use super::{Interpreter, Value, assignments::AssignedValue, calls::EvaluatedCall};
use crate::script::reading::{
    Act, ContactSide, SharedKind, Site, Work, WorkKind,
    syntax::{Expr, ExprKind},
};

const MOST_WORK: usize = 64;
const LIST_CHANGES: [&str; 7] = ["push", "add", "set", "delete", "splice", "pop", "clear"];

#[derive(Default)]
pub struct WorkNotes {
    pub done: Vec<Work>,
    /// How often the run has read a field that changes.
    pub state_reads: usize,
    /// The tests that read one.
    tests_of_state: HashSet<Site>,
    /// What the latest call or assignment did. None for a call that was followed inside.
    latest: Option<WorkKind>,
}

pub fn is_log(function: &Value) -> bool {
    let Value::External(name) = function else {
        return false;
    };
    name.starts_with("console.") || matches!(&**name, "log" | "warn" | "error" | "debug")
}

impl Interpreter<'_> {
    pub fn note_field_read(&mut self, name: &str, value: &Value) {
        if self.program.assigned_names.contains(name) && value.node().is_none() || value.is_list() {
            self.run.work.state_reads += 1;
        }
    }

    /// Evaluates what a branch goes by.
    pub fn evaluate_test(&mut self, test: &Expr) -> Value {
        let reads_before = self.run.work.state_reads;
        let outcome = self.evaluate(test);
        if self.run.work.state_reads > reads_before {
            self.run.work.tests_of_state.insert(test.site);
        }
        outcome
    }

    /// Whether the code that is being followed runs only for some values of the game's fields.
    pub fn depends_on_state(&self) -> bool {
        let tests = &self.run.work.tests_of_state;
        self.run.arms.iter().any(|arm| tests.contains(&arm.branch))
    }

    pub fn note_call_made(&mut self, function: &Value, call: &EvaluatedCall) {
        let list = call.receiver_code.member_name();
        self.run.work.latest = if function.closure().is_some() && !self.run.is_partial {
            None
        } else if is_log(function) {
            Some(WorkKind::Log)
        } else if call.receiver == Value::Shared(SharedKind::Contact) {
            Some(WorkKind::OnContact)
        } else if let Some(list) = list
            && call.receiver.is_list()
            && LIST_CHANGES.contains(&call.name)
        {
            Some(WorkKind::Counts(list.to_owned()))
        } else {
            Some(WorkKind::Other)
        };
    }

    pub fn note_member_assigned(&mut self, object: &Value, name: &str, assigned: &AssignedValue) {
        let kind = match object {
            Value::Shared(SharedKind::Contact) => WorkKind::OnContact,
            _ => WorkKind::Sets(name.to_owned()),
        };
        self.run.work.latest = Some(kind);
        if let (Value::Instance(..), Value::Bool(value)) = (object, assigned.value)
            && !self.depends_on_state()
        {
            let field = name.to_owned();
            let value = *value;
            self.record(assigned.site, Act::SetFlag { field, value });
        }
    }

    /// An expression has been evaluated for its effect.
    pub fn note_work(&mut self, expression: &Expr) {
        let latest = self.run.work.latest.take();
        let kind = match &expression.kind {
            ExprKind::Declare(..) => return,
            ExprKind::Await(inner) => {
                self.run.work.latest = latest;
                return self.note_work(inner);
            }
            ExprKind::Call(..) => latest,
            ExprKind::Assign {
                target, operator, ..
            } => match (target.member_name(), operator) {
                (Some(field), Some(_)) => Some(WorkKind::Counts(field.to_owned())),
                (Some(_), None) => latest.or(Some(WorkKind::Other)),
                (None, _) => Some(WorkKind::Other),
            },
            _ => Some(WorkKind::Other),
        };
        if let Some(kind) = kind
            && self.run.is_recording()
            && self.run.work.done.len() < MOST_WORK
        {
            let work = Work {
                kind,
                site: expression.site,
                for_other: self.identities_of(ContactSide::Other),
                for_own: self.identities_of(ContactSide::Own),
                for_pair: [ContactSide::A, ContactSide::B].map(|side| self.identities_of(side)),
            };
            self.run.work.done.push(work);
        }
    }

    /// What the run's own function returns is there for its effect, as in `() => this.die()`.
    pub fn note_returned(&mut self, result: &Expr, value: &Value) {
        if self.run.stack.len() > 1 {
            return;
        }
        match &result.kind {
            ExprKind::Call(..) | ExprKind::Assign { .. } | ExprKind::Logical(..) => {
                self.note_work(result);
            }
            _ => self.note_answer(result, value),
        }
    }
}
