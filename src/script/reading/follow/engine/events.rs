//! `on`, `off` and `emit`: of contact events, and of the game's own.
//!
//! An event's listeners run inside its `emit`, and so inside whatever callback sent it. Here the
//! node is destroyed in the middle of a physics step:
//!
//! ```ts
//! onLoad() { bus.on('died', () => this.node.destroy()); }
//! hit(own, other) { bus.emit('died'); }
//! ```
//!
//! The game's events are matched by name alone, whatever object they are sent on.

use std::rc::Rc;

use super::{EvaluatedCall, Interpreter, Value};
use crate::{
    rules::Callback,
    script::reading::{
        Act, EntryPoint,
        follow::{Closure, state::BranchArm},
    },
};

const MOST_LISTENERS: usize = 8;

/// The events of 3D colliders, which a 2D collider accepts and never sends.
const EVENTS_OF_3D: [&str; 6] = [
    "onCollisionEnter",
    "onCollisionStay",
    "onCollisionExit",
    "onTriggerEnter",
    "onTriggerStay",
    "onTriggerExit",
];

impl Interpreter<'_> {
    /// None if there may be more to the call. That includes a subscription to one of the game's own
    /// events, whose listener is also to be followed as a run of its own.
    pub fn event_call(&mut self, call: &EvaluatedCall) -> Option<Value> {
        let event = call.argument(0).text().unwrap_or_default();
        let is_on_physics = matches!(call.receiver, Value::Collider(..) | Value::PhysicsSystem);
        match (call.name, callback_named(event)) {
            ("on" | "once", Some(callback)) => self.subscribe(callback, call),
            ("on" | "once", None) if is_on_physics && is_meant_as_contact_event(event) => {
                let handler = call.argument(1).closure();
                let act = Act::SubscribeToNothing {
                    event: event.to_owned(),
                    event_code: call.argument_code[0].site,
                    meant: Callback::suggested_by(event),
                    handler: handler.map(|handler| self.program.functions[handler.function].site),
                };
                self.record(call.site, act);
            }
            ("off" | "targetOff" | "removeAll", callback)
                if is_on_physics || callback.is_some() =>
            {
                let identity = call.argument(1).closure().map(|closure| closure.made_at);
                self.record(call.site, Act::Unsubscribe { callback, identity });
            }
            // The function that it is given is not going to be called.
            ("off", _) => {}
            ("emit", Some(callback)) => self.record(call.site, Act::Forward(callback)),
            _ => {
                self.follow_game_event(call);
                return None;
            }
        }
        Some(Value::Unknown)
    }

    /// Does nothing unless the call is an `on`, `once` or `emit` of a known name.
    pub fn follow_game_event(&mut self, call: &EvaluatedCall) {
        let Value::Text(event) = call.argument(0) else {
            return;
        };
        let is_in_handler = matches!(self.run.entry_point, Some(EntryPoint::Callback(_)));
        match (call.name, call.argument(1)) {
            ("on" | "once", Value::Function(closure)) => {
                self.add_listener(event, closure, call.argument(2));
            }
            // Elsewhere, the listeners' own runs say all that there is to say.
            ("emit", _) if is_in_handler => self.call_listeners(event, call),
            _ => {}
        }
    }

    fn add_listener(&mut self, event: &Rc<str>, closure: &Closure, target: &Value) {
        let listeners = self.listeners.entry(event.clone()).or_default();
        let is_known = listeners
            .iter()
            .any(|listener| listener.function == closure.function);
        if is_known || listeners.len() >= MOST_LISTENERS {
            return;
        }
        // It will run inside another component's handler, where "own node" is not its node.
        let this = closure.this.as_ref().unwrap_or(target);
        let this = this.seen_from_elsewhere(&|node| node.remembered(None));
        listeners.push(Rc::new(Closure {
            this: Some(this),
            ..*closure
        }));
    }

    fn call_listeners(&mut self, event: &str, emit: &EvaluatedCall) {
        let listeners = self.listeners.get(event).cloned().unwrap_or_default();
        let arguments = emit.arguments_after_first();
        for listener in listeners {
            // It may not be subscribed at the time, or not to this object.
            self.inside_arm(BranchArm::optional(emit.site), |interpreter| {
                interpreter.call_closure(&listener, &Value::Unknown, arguments, emit.site)
            });
        }
    }
}

fn callback_named(event: &str) -> Option<Callback> {
    Callback::ALL
        .into_iter()
        .find(|callback| callback.event() == event)
}

/// A misspelt contact event, or one of 3D physics.
fn is_meant_as_contact_event(event: &str) -> bool {
    let letters = event.to_ascii_lowercase().replace(['-', '_'], "");
    let is_misspelt = matches!(
        letters.trim_start_matches("on"),
        "begincontact" | "endcontact" | "presolve" | "postsolve"
    );
    is_misspelt || EVENTS_OF_3D.contains(&event)
}
