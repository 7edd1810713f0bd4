//! `on`, `off` and `emit`: of contact events, and of the game's own.

use std::rc::Rc;

use super::{Arm, Closure, Follower, Value, calls::Call};
use crate::{
    rules::Callback,
    script::reading::{
        Act, ColliderPick, ContactSide, Emitter, EntryPoint, HandlerFunction, NodeRef, Root,
        ShapeFilter, SharedKind, Subscription, syntax::Parameter,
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

fn callback_named(event: &str) -> Option<Callback> {
    Callback::ALL
        .into_iter()
        .find(|callback| callback.event() == event)
}

/// A misspelt contact event, or one of 3D physics.
fn is_meant_as_contact_event(event: &str) -> bool {
    let letters = event.to_ascii_lowercase().replace(['-', '_'], "");
    let is_misspelt = ["begincontact", "endcontact", "presolve", "postsolve"]
        .contains(&letters.trim_start_matches("on"));
    is_misspelt || EVENTS_OF_3D.contains(&event)
}

impl Follower<'_> {
    pub(super) fn event_call(&mut self, call: &Call) -> Option<Value> {
        let event = call.value(0).text();
        let is_physics = matches!(call.holder, Value::Collider(..) | Value::System);
        match (call.name, event.and_then(callback_named)) {
            ("on" | "once", Some(callback)) => self.subscribe(callback, call),
            ("on" | "once", None) if is_physics && event.is_some_and(is_meant_as_contact_event) => {
                self.note(call.site, Act::SubscribeToNothing(event?.to_owned()));
            }
            ("off" | "targetOff" | "removeAll", callback) if is_physics || callback.is_some() => {
                let identity = if let Value::Function(closure) = call.value(1) {
                    Some(closure.made_at)
                } else {
                    None
                };
                self.note(call.site, Act::Unsubscribe { callback, identity });
            }
            ("off", _) => {}
            ("emit", Some(callback)) => self.note(call.site, Act::Forward(callback)),
            _ => {
                self.note_game_event(call);
                return None;
            }
        }
        Some(Value::Unknown)
    }

    /// An event's listeners run inside its `emit`, and so inside whatever callback sent it.
    pub(super) fn note_game_event(&mut self, call: &Call) {
        let Value::Text(event) = call.value(0) else {
            return;
        };
        match (call.name, call.value(1)) {
            ("on" | "once", Value::Function(closure)) => {
                let this = closure
                    .this
                    .as_ref()
                    .unwrap_or(call.value(2))
                    .with_nodes(&|node| node.remembered(None));
                let listener = Rc::new(Closure {
                    this: Some(this),
                    ..**closure
                });
                let listeners = self.listeners.entry(event.clone()).or_default();
                if listeners.len() < MOST_LISTENERS
                    && !listeners.iter().any(|it| it.function == closure.function)
                {
                    listeners.push(listener);
                }
            }
            ("emit", _) if matches!(self.now.moment, Some(EntryPoint::Callback(_))) => {
                for listener in self.listeners.get(event).cloned().unwrap_or_default() {
                    self.within(
                        Arm {
                            branch: call.site,
                            index: 0,
                            is_doubtful: true,
                        },
                        |follower| {
                            follower.call_closure(
                                &listener,
                                &Value::Unknown,
                                &call.values[1..],
                                call.site,
                            )
                        },
                    );
                }
            }
            _ => {}
        }
    }

    fn subscribe(&mut self, callback: Callback, call: &Call) {
        let emitter = match &call.holder {
            Value::Collider(node, pick) => Emitter::Collider(node.clone(), *pick),
            Value::System => Emitter::System,
            Value::Node(_) => Emitter::Node,
            Value::Body(_) => Emitter::Body,
            _ => Emitter::Collider(NodeRef::UNKNOWN, ColliderPick::Any(ShapeFilter::Any)),
        };
        let target = Some(call.value(2)).filter(|target| **target != Value::Null);
        let closure = if let Value::Function(closure) = call.value(1) {
            Some(closure)
        } else {
            None
        };
        let listener = closure.map(|closure| self.listener(closure, target.is_some()));
        let (index, once) = (
            self.facts.len(),
            call.name == "once" || call.value(3).truth() == Some(true),
        );
        let subscription = Subscription {
            emitter: emitter.clone(),
            callback,
            listener,
            has_target: target.is_some(),
            once,
        };
        self.note(call.site, Act::Subscribe(subscription));
        let Some(closure) = closure else { return };
        self.note_argument_order(closure);
        let side = |side| {
            Value::Collider(
                Root::Touched(side).into(),
                ColliderPick::Any(ShapeFilter::Any),
            )
        };
        let [own, other] = match &emitter {
            Emitter::System => [side(ContactSide::A), side(ContactSide::B)],
            Emitter::Collider(node, _) if node.is_definite() && *node != NodeRef::UNKNOWN => {
                [call.holder.clone(), side(ContactSide::Other)]
            }
            Emitter::Collider(..) => [side(ContactSide::Own), side(ContactSide::Other)],
            Emitter::Node | Emitter::Body => return self.put_off_functions(call, &[]),
        };
        let arguments = vec![own, other, Value::Shared(SharedKind::Contact, 0)];
        self.arrange(
            closure,
            target,
            arguments,
            EntryPoint::Callback(index),
            (call.site, Some(emitter)),
        );
    }

    fn listener(&self, closure: &Closure, has_target: bool) -> HandlerFunction {
        let function = &self.program.functions[closure.function];
        HandlerFunction {
            declared_at: function.site,
            identity: closure.made_at,
            is_closure: closure.this.is_some() || closure.is_fresh,
            is_fresh: closure.is_fresh,
            loses_this: function.uses_this && closure.this.is_none() && !has_target,
        }
    }

    /// Only its author's names and types tell which order a handler expects.
    fn note_argument_order(&mut self, closure: &Closure) {
        let function = &self.program.functions[closure.function];
        let Some(first) = function.parameters.first() else {
            return;
        };
        if self.is_meant_as_contact(first) {
            self.note(function.site, Act::OldArgumentOrder);
        }
    }

    fn is_meant_as_contact(&mut self, parameter: &Parameter) -> bool {
        match self.type_name(parameter) {
            Some(name) => name.ends_with("Contact"),
            None => parameter
                .name
                .trim_matches('_')
                .eq_ignore_ascii_case("contact"),
        }
    }

    /// The engine class that a parameter is declared as.
    pub(super) fn type_name(&mut self, parameter: &Parameter) -> Option<Rc<str>> {
        let declared = &parameter.declared.as_ref()?.name;
        match self.aside(Value::Unknown, |follower| follower.value(declared)) {
            Value::Outside(name) => Some(name),
            _ => None,
        }
    }
}
