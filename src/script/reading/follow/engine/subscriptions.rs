//! Subscribing to a contact event: `emitter.on(event, handler, target, once)`.
//!
//! This records the subscription, and queues the handler as a run of its own. The handler is given
//! stand-ins for what the engine passes: the two colliders, and the contact.

use super::{EvaluatedCall, Interpreter, Value};
use crate::{
    rules::Callback,
    script::reading::{
        Act, ColliderPick, ContactSide, Emitter, EntryPoint, HandlerFunction, NodeRef, ShapeFilter,
        SharedKind, Subscription,
        follow::{Closure, runs::DeferredCall},
    },
};

impl Interpreter<'_> {
    pub fn subscribe(&mut self, callback: Callback, call: &EvaluatedCall) {
        let emitter = emitter_of(&call.receiver);
        let handler = call.argument(1).closure();
        let target = match call.argument(2) {
            Value::Null => None,
            target => Some(target),
        };
        let has_target = target.is_some();
        let subscription = Subscription {
            emitter: emitter.clone(),
            callback,
            listener: handler.map(|handler| self.describe_handler(handler, has_target)),
            has_target,
            once: call.name == "once" || call.argument(3).truth() == Some(true),
            event: call.argument_code[0].site,
        };
        let subscribing_fact = self.pass.facts.len();
        self.record(call.site, Act::Subscribe(subscription));

        let Some(handler) = handler else {
            return;
        };
        self.check_parameter_order(handler.function);
        match handler_arguments(&emitter) {
            Some(arguments) => self.schedule(DeferredCall {
                closure: handler,
                target,
                arguments,
                entry_point: EntryPoint::Callback(subscribing_fact),
                handed_over_at: call.site,
                subscribed: Some((emitter, callback)),
            }),
            None => self.schedule_callbacks(call, &[]),
        }
    }

    fn describe_handler(&self, closure: &Closure, has_target: bool) -> HandlerFunction {
        let function = &self.program.functions[closure.function];
        HandlerFunction {
            declared_at: function.site,
            identity: closure.made_at,
            is_closure: closure.this.is_some() || closure.is_fresh,
            is_fresh: closure.is_fresh,
            loses_this: function.uses_this && closure.this.is_none() && !has_target,
        }
    }
}

fn emitter_of(receiver: &Value) -> Emitter {
    match receiver {
        Value::Collider(node, pick) => Emitter::Collider(node.clone(), *pick),
        Value::PhysicsSystem => Emitter::System,
        Value::Node(_) => Emitter::Node,
        Value::Body(_) => Emitter::Body,
        // With a contact event's name, it is most likely a collider.
        _ => Emitter::Collider(NodeRef::UNKNOWN, ColliderPick::Any(ShapeFilter::Any)),
    }
}

/// None for a node or a body, on which the engine sends no contact events.
fn handler_arguments(emitter: &Emitter) -> Option<Vec<Value>> {
    let contact = Value::Shared(SharedKind::Contact);
    match emitter {
        Emitter::System => {
            let first = Value::contact_collider(ContactSide::A);
            let second = Value::contact_collider(ContactSide::B);
            Some(vec![first, second, contact])
        }
        Emitter::Collider(node, pick) => {
            let own = if node.is_definite() && *node != NodeRef::UNKNOWN {
                Value::Collider(node.clone(), *pick)
            } else {
                Value::contact_collider(ContactSide::Own)
            };
            let other = Value::contact_collider(ContactSide::Other);
            Some(vec![own, other, contact])
        }
        Emitter::Node | Emitter::Body => None,
    }
}
