//! Rewrites of how handlers are subscribed.

use super::editor::{Editor, holds};
use crate::{
    rules::Callback,
    script::reading::outline::{Call, Function},
};

const SUBSCRIBING: [&str; 2] = ["on", "once"];

impl<'a> Editor<'a> {
    /// The subscription at the place, and each `off` that undoes it.
    fn subscription_and_undoing(&self) -> Option<Vec<&'a Call>> {
        let on = self.call(&SUBSCRIBING)?;
        let event_and_handler = |call: &Call| {
            let arguments = call.arguments.iter().take(2);
            arguments.map(|bytes| self.code(bytes)).collect::<Vec<_>>()
        };
        let mut calls = vec![on];
        for call in &self.outline.calls {
            if self.code(&call.name) == "off" && event_and_handler(call) == event_and_handler(on) {
                calls.push(call);
            }
        }
        Some(calls)
    }

    pub fn resubscribe(&mut self, callback: Callback) -> Option<()> {
        // Otherwise the event is in a variable, which may stand for several.
        let event = self.code(&self.at);
        if !event.contains("Contact2DType.") && !event.starts_with(['"', '\'']) {
            return None;
        }
        self.import("Contact2DType");
        for call in self.subscription_and_undoing()? {
            let event = call.arguments.first()?.clone();
            self.replace(event, &format!("Contact2DType.{}", callback.name()));
        }
        Some(())
    }

    pub fn subscribe_on_collider(&mut self) -> Option<()> {
        self.import("Collider2D");
        for call in self.subscription_and_undoing()? {
            self.insert(call.receiver.as_ref()?.end, ".getComponent(Collider2D)");
        }
        Some(())
    }

    pub fn subscribe_on_each(&mut self) -> Option<()> {
        self.import("Collider2D");
        for call in self.subscription_and_undoing()? {
            let receiver = call.receiver.as_ref()?;
            let lookup = self.outline.calls.iter().find(|inner| {
                inner.whole.start == receiver.start
                    && holds(receiver, &inner.whole)
                    && self.code(&inner.name) == "getComponent"
            });
            let holder = lookup
                .and_then(|lookup| lookup.receiver.as_ref())
                .unwrap_or(receiver);
            let code = format!(
                "{}.getComponents(Collider2D).forEach((each) => each.{})",
                self.code(holder),
                self.code(&(call.name.start..call.whole.end))
            );
            self.replace(call.whole.clone(), &code);
        }
        Some(())
    }

    /// The place is the method's name.
    pub fn subscribe_method(&mut self, callback: Callback) -> Option<()> {
        let class = self
            .outline
            .classes
            .iter()
            .rfind(|class| holds(&class.body, &self.at))?;
        self.import("Collider2D");
        self.import("Contact2DType");
        let subscription = format!(
            "this.getComponent(Collider2D).on(Contact2DType.{}, this.{}, this);",
            callback.name(),
            self.code(&self.at)
        );
        let is_early = |method: &&Function| {
            let name = method.method_name.as_ref().map(|name| self.code(name));
            holds(&class.body, &method.whole) && matches!(name, Some("start" | "onLoad"))
        };
        if let Some(method) = self.outline.functions.iter().find(is_early) {
            self.insert_first(method.body.as_ref()?, &subscription);
        } else if self.code(class.base.as_ref()?) == "Component" {
            self.insert_first(&class.body, &format!("start() {{ {subscription} }}"));
        } else {
            // Ours would hide the base class's.
            let start = format!("start() {{ super.start?.(); {subscription} }}");
            self.insert_first(&class.body, &start);
        }
        Some(())
    }

    pub fn pass_this(&mut self) -> Option<()> {
        for call in self.subscription_and_undoing()? {
            if let [_, handler] = call.arguments.as_slice() {
                self.insert(handler.end, ", this");
            }
        }
        Some(())
    }

    pub fn reorder_parameters(&mut self) -> Option<()> {
        let handler = self.function_around(&self.at)?;
        let [contact, own, other] = handler.parameters.as_slice() else {
            return None;
        };
        let in_order = [own, other, contact].map(|parameter| self.code(&parameter.whole));
        self.replace(contact.whole.start..other.whole.end, &in_order.join(", "));
        Some(())
    }

    /// The place is the method's name.
    pub fn call_super(&mut self) -> Option<()> {
        let method = self.function_around(&self.at)?;
        let call = format!("super.{}();", self.code(&self.at));
        self.insert_first(method.body.as_ref()?, &call);
        Some(())
    }
}
