//! Rewrites of code that changes nodes, bodies and colliders.

use super::editor::{Editor, holds};
use crate::script::reading::{Site, outline::StatementKind};

const COLLIDER_SETTINGS: [&str; 8] = [
    "size",
    "radius",
    "offset",
    "points",
    "sensor",
    "density",
    "friction",
    "restitution",
];
const BODY_SETTINGS: [&str; 2] = ["group", "enabledContactListener"];

impl Editor<'_> {
    pub fn put_off(&mut self) -> Option<()> {
        let statement = self.statement()?;
        let StatementKind::Expression(expression) = &statement.kind else {
            return None;
        };
        let code = self.code(expression);
        // By then the engine has taken the contact back.
        let handler = self.function_around(expression)?;
        if let Some(contact) = handler.parameters.get(2)
            && code.contains(self.code(&contact.name))
        {
            return None;
        }
        self.replace_statement(statement, &[self.in_timer(code)]);
        Some(())
    }

    pub fn call_apply(&mut self, is_in_callback: bool) -> Option<()> {
        let statement = self.statement()?;
        let mut settings = self.outline.members.iter().filter(|member| {
            member.whole.start == statement.whole.start && holds(&statement.whole, &member.whole)
        });
        let is_setting = |name| COLLIDER_SETTINGS.contains(&name) || BODY_SETTINGS.contains(&name);
        let setting = settings.find(|member| is_setting(self.code(&member.name)))?;
        let owner = self.code(&setting.object);
        let call = if BODY_SETTINGS.contains(&self.code(&setting.name)) {
            self.import("Collider2D");
            format!("{owner}.getComponents(Collider2D).forEach((each) => each.apply())")
        } else {
            format!("{owner}.apply()")
        };
        // Saying it again would add a second component.
        if owner.contains("addComponent") {
            return None;
        }
        let rebuild = self.now_or_later(&call, is_in_callback);
        self.replace_statement(statement, &[self.closed(statement), rebuild]);
        Some(())
    }

    fn now_or_later(&self, code: &str, is_in_callback: bool) -> String {
        if is_in_callback {
            self.in_timer(code)
        } else {
            format!("{code};")
        }
    }

    pub fn assign_back(&mut self, property: &str) -> Option<()> {
        let statement = self.statement()?;
        if let Some(vector) = self.member(&[property], &statement.whole) {
            let place = self.code(&vector.whole);
            let change = self.closed(statement).replace(place, "changed");
            let block = format!("{{ const changed = {place}; {change} {place} = changed; }}");
            self.replace_statement(statement, &[block]);
            return Some(());
        }
        // Then a variable holds it.
        let function = self.function_around(&statement.whole)?;
        let declaration = self.outline.assignments.iter().rfind(|earlier| {
            earlier.whole.end <= statement.whole.start
                && holds(&function.whole, &earlier.whole)
                && self.code(&earlier.value).ends_with(property)
        })?;
        let place = self.code(&declaration.value).replace("?.", ".");
        let back = format!("{place} = {};", self.code(&declaration.target));
        self.replace_statement(statement, &[self.closed(statement), back]);
        Some(())
    }

    pub fn resize_box(&mut self, is_in_callback: bool) -> Option<()> {
        let statement = self.statement()?;
        let names = ["setContentSize", "contentSize", "width", "height"];
        let transform = self.code(&self.member(&names, &statement.whole)?.object);
        self.import("BoxCollider2D");
        let collider = format!("{transform}.getComponent(BoxCollider2D)");
        let lines = [
            self.closed(statement),
            format!("{collider}.size = {transform}.contentSize.clone();"),
            self.now_or_later(&format!("{collider}.apply()"), is_in_callback),
        ];
        self.replace_statement(statement, &lines);
        Some(())
    }

    pub fn add_body_first(&mut self, added_at: Site) -> Option<()> {
        let statement = self.statement()?;
        let adds_collider = self.call(&["addComponent"])?;
        let added_at = self.bytes_of(added_at)?;
        let adds_body = self
            .outline
            .calls
            .iter()
            .find(|call| call.whole == added_at)?;
        let node = self.code(adds_collider.receiver.as_ref()?);
        let class = self.code(adds_body.arguments.first()?);
        let first = format!("{node}.addComponent({class});");
        self.replace_statement(statement, &[first, self.closed(statement)]);
        self.replace(adds_body.name.clone(), "getComponent");
        Some(())
    }

    /// Each use of the node's scale in the statement becomes one of its child's.
    pub fn scale_child(&mut self, child: &str) -> Option<()> {
        let statement = self.statement()?;
        let name = serde_json::to_string(child).ok()?;
        for member in &self.outline.members {
            if holds(&statement.whole, &member.whole)
                && matches!(self.code(&member.name), "scale" | "setScale" | "getScale")
                && self.code(&member.object).ends_with("node")
            {
                self.insert(member.object.end, &format!(".getChildByName({name})"));
            }
        }
        Some(())
    }

    pub fn set_collider_group(&mut self, row: usize) -> Option<()> {
        let (assignment, member) = self.assignment_to_member()?;
        let node = self.code(&member.object);
        let without_cast = node
            .strip_prefix('(')
            .and_then(|cast| cast.strip_suffix(" as any)"));
        let node = without_cast.unwrap_or(node);
        self.import("Collider2D");
        let code = format!("{node}.getComponent(Collider2D).group = 1 << {row}");
        self.replace(assignment.whole.clone(), &code);
        Some(())
    }
}
