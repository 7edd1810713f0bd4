//! A model of Creator's API, and of the little of JavaScript's library that matters.
//!
//! Each call or property that the project doesn't declare ends up here. The model says what it
//! gives, and records what it does to physics:
//!
//! ```ts
//! const bullet = instantiate(this.prefab);  // gives a new node, and records Act::Spawn
//! bullet.getComponent(RigidBody2D)          // gives that node's body
//!     .group = 4;                           // records Act::Group
//! ```
//!
//! To teach it another method, add its name to the module for its receiver. A function there that
//! gives an `Option` gives None for a method that it doesn't know.

mod aliases;
mod components;
mod contact;
mod copies;
mod events;
mod functions;
mod groups;
mod hits;
mod lists;
mod nodes;
mod old_api;
mod properties;
mod queries;
mod saved_properties;
mod subscriptions;
mod vectors;

pub use contact::setter_named;
pub use copies::Copies;
pub use groups::name_in_group_table;
pub use hits::QueryNotes;

use super::{Interpreter, Value, calls::EvaluatedCall};
use crate::script::reading::SharedKind;

impl Interpreter<'_> {
    /// A call of a method that no script declares.
    pub fn engine_call(&mut self, call: &EvaluatedCall) -> Value {
        self.note_old_call(call);
        if let Some(result) = self.event_call(call) {
            return result;
        }
        if let Some(result) = self.call_by_receiver(call) {
            return result;
        }
        // These two are known by their names and arguments, whatever the receiver is.
        if let Some(result) = self.iteration_call(call) {
            return result;
        }
        if let Some(result) = self.set_vector_call(call) {
            return result;
        }
        // An unknown method that is given a function is taken for a timer or a promise.
        self.schedule_callbacks(call, &[]);
        Value::Unknown
    }

    fn call_by_receiver(&mut self, call: &EvaluatedCall) -> Option<Value> {
        match &call.receiver {
            Value::PhysicsSystem => self.query_call(call),
            Value::Shared(SharedKind::Contact) => Some(self.contact_call(call)),
            Value::LocalPosition(_)
            | Value::WorldPosition { .. }
            | Value::Direction
            | Value::Velocity { .. } => Some(self.vector_call(call)),
            Value::ColliderGeometry(node, pick) => self.geometry_call(node, *pick, call),
            Value::NodePool => self.pool_call(call),
            Value::Tween(node) => Some(self.tween_call(node, call)),
            receiver if lists::may_be_list(receiver) => self.list_call(call),
            receiver => self.component_call(receiver.node_or_unknown(), call),
        }
    }
}
