//! Whether a handler starts by dropping the contacts of some groups, which the collision matrix
//! could do for it:
//!
//! ```ts
//! hit(own, other, contact) {
//!     if (other.group === WALL) { contact.disabled = true; return; }
//! ```

use super::{Interpreter, Value};
use crate::script::reading::{
    Act, Site,
    syntax::{ExprKind, Statement},
};

impl Interpreter<'_> {
    /// An `if` is reached. It only counts if it tests the other's group, before the handler has
    /// done anything.
    pub fn note_group_branch(
        &mut self,
        outcome: &Value,
        then: &[Statement],
        otherwise: &[Statement],
        test_site: Site,
    ) {
        let Value::OtherGroupIn(groups) = *outcome else {
            return;
        };
        if self.is_opening_test(test_site) {
            self.record_if_discarding(then, groups, test_site);
            self.record_if_discarding(otherwise, !groups, test_site);
        }
    }

    /// Whether the run's own function does nothing but name things before this test.
    fn is_opening_test(&self, test_site: Site) -> bool {
        let [handler] = self.run.stack.as_slice() else {
            return false;
        };
        match self.program.functions[handler.function].first_action() {
            Some(Statement::If { test, .. }) => test.site == test_site,
            _ => false,
        }
    }

    /// `arm` is the code that runs for `groups`.
    fn record_if_discarding(&mut self, arm: &[Statement], groups: u32, site: Site) {
        let only_discards = arm.iter().all(|statement| {
            disables_contact(statement) || matches!(statement, Statement::Return(None))
        });
        if only_discards && !arm.is_empty() {
            let disables = arm.iter().any(disables_contact);
            self.record(site, Act::Discard { groups, disables });
        }
    }
}

/// `contact.disabled = true`, or the same with `disabledOnce`.
fn disables_contact(statement: &Statement) -> bool {
    let Statement::Expression(expression) = statement else {
        return false;
    };
    let ExprKind::Assign { target, value, .. } = &expression.kind else {
        return false;
    };
    matches!(target.member_name(), Some("disabled" | "disabledOnce"))
        && matches!(value.kind, ExprKind::Bool(true))
}
