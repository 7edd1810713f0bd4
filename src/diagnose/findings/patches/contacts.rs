//! Rewrites of what a handler does with its arguments.

use super::editor::{Editor, holds};
use crate::script::reading::{Site, outline::StatementKind};

const OTHER_ARGUMENT: usize = 1;
const CONTACT_ARGUMENT: usize = 2;

impl Editor<'_> {
    pub fn set_on_contact(&mut self) -> Option<()> {
        let (assignment, member) = self.assignment_to_member()?;
        let setter = match self.code(&member.name) {
            "friction" => "setFriction",
            "restitution" => "setRestitution",
            "tangentSpeed" => "setTangentSpeed",
            _ => return None,
        };
        let contact = self.handler_argument(&assignment.whole, CONTACT_ARGUMENT)?;
        let call = format!("{contact}.{setter}({})", self.code(&assignment.value));
        self.replace(assignment.whole.clone(), &call);
        Some(())
    }

    /// The place is that of the value which is returned, or of an assignment such as `enabled =`.
    pub fn disable_on_false(&mut self, flag: &str) -> Option<()> {
        let statement = self.statement()?;
        let contact = self.handler_argument(&statement.whole, CONTACT_ARGUMENT)?;
        let is_return = statement.kind == StatementKind::Return;
        let value = if is_return {
            self.at.clone()
        } else {
            self.assignment_to_member()?.0.value.clone()
        };
        let mut lines = vec![match self.code(&value) {
            "false" => format!("{contact}.{flag} = true;"),
            _ => format!("if (!{}) {contact}.{flag} = true;", self.operand(&value)),
        }];
        if is_return {
            lines.push("return;".to_owned());
        }
        // An `else` after it would go to our `if`.
        if !statement.is_in_block && lines.len() == 1 && lines[0].starts_with("if") {
            lines[0] = format!("{{ {} }}", lines[0]);
        }
        self.replace_statement(statement, &lines);
        Some(())
    }

    /// Only where the statement comes right after the one that waits, and so can't need its result.
    pub fn move_before_await(&mut self) -> Option<()> {
        let late = self.statement()?;
        let mut statements = self.outline.statements.iter();
        let waiting = statements.rfind(|earlier| earlier.whole.end <= late.whole.start)?;
        let is_next = self
            .code(&(waiting.whole.end..late.whole.start))
            .trim()
            .is_empty();
        if !is_next || !waiting.is_in_block || !self.code(&waiting.whole).starts_with("await ") {
            return None;
        }
        self.replace_statement(waiting, &[self.closed(late)]);
        self.replace_statement(late, &[self.closed(waiting)]);
        Some(())
    }

    pub fn use_argument(&mut self, index: usize) -> Option<()> {
        let member = self.member(&["selfCollider", "otherCollider"], &self.at)?;
        let handler = self.function_around(&member.whole)?;
        // In a helper, the contact may be any of the parameters.
        let contact = handler.parameters.get(CONTACT_ARGUMENT)?;
        if !self.code(&member.object).contains(self.code(&contact.name)) {
            return None;
        }
        let argument = self.handler_argument(&member.whole, index)?;
        self.replace(member.whole.clone(), argument);
        Some(())
    }

    /// In the place of `….points[0]`.
    pub fn use_others_position(&mut self) -> Option<()> {
        const FIRST: &str = "[0]";
        let points = self.member(&["points"], &self.at)?;
        let first_point = points.whole.start..points.whole.end + FIRST.len();
        let handler = self.function_around(&points.whole)?;
        if !self.code(&first_point).ends_with(FIRST) || handler.parameters.len() <= CONTACT_ARGUMENT
        {
            return None;
        }
        let other = self.handler_argument(&points.whole, OTHER_ARGUMENT)?;
        self.replace(first_point, &format!("{other}.node.worldPosition"));
        Some(())
    }

    /// A set, unlike a count, stays right if BEGIN and END test for different things.
    pub fn count_contacts(
        &mut self,
        set_at: Site,
        touching: bool,
        has_contacts: bool,
    ) -> Option<()> {
        let cleared = self.statement()?;
        let (_, flag) = self.assignment_to_member()?;
        let set = self.statement_around(&self.bytes_of(set_at)?)?;
        let class = self
            .outline
            .classes
            .iter()
            .rfind(|class| holds(&class.body, &cleared.whole))?;
        if self.code(&flag.object) != "this" || !holds(&class.body, &set.whole) {
            return None;
        }
        // The builtin back end passes no contact, and has only one for each pair of colliders.
        let key = if has_contacts {
            CONTACT_ARGUMENT
        } else {
            OTHER_ARGUMENT
        };
        let begun = self.handler_argument(&set.whole, key)?;
        let ended = self.handler_argument(&cleared.whole, key)?;
        let field = format!("{}Touches", self.code(&flag.name));
        let test = if touching { "> 0" } else { "=== 0" };

        self.insert_first(
            &class.body,
            &format!("private {field} = new Set<unknown>();"),
        );
        self.replace_statement(
            set,
            &[format!("this.{field}.add({begun});"), self.closed(set)],
        );
        let lines = [
            format!("this.{field}.delete({ended});"),
            format!("{} = this.{field}.size {test};", self.code(&flag.whole)),
        ];
        self.replace_statement(cleared, &lines);
        Some(())
    }
}
