//! The properties of the components that the simulation keeps, by Creator's names and in its units.
//!
//! Each crosses as a list of numbers: one for a number or a flag, and two for a vector.

mod body;
mod collider;
mod joint;
mod layout;

use std::sync::Arc;

use rquickjs::Result;

use super::Numbers;
use crate::{
    frame::{Action, ComponentId, Frame},
    scene::Component,
    script::running::bridge::Bridge,
};

impl Bridge<'_, '_> {
    pub(super) fn field(&self, id: u32, name: &str) -> Result<Vec<f64>> {
        let id = self.checked_component(id)?;
        let frame = self.frame();
        Ok(match &*frame.component(id).data {
            Component::Body(data) => body::field(data, frame.motion(id), frame.rules(), name),
            Component::Collider(data) => collider::field(data, frame.rules(), name),
            Component::Joint(data) => joint::field(&frame, id, data, name),
            Component::UiTransform(data) => layout::transform_field(data, name),
            Component::Widget(data) => layout::widget_field(&frame, id, data, name),
            Component::Script(_) | Component::Foreign(_) => Vec::new(),
        })
    }

    pub(super) fn set_field(&self, id: u32, name: &str, to: &Numbers) -> Result<()> {
        let id = self.checked_component(id)?;
        let action = action_to_set(&self.frame(), id, name, to);
        match action {
            Some(action) => self.act(action),
            None => Ok(()),
        }
    }
}

/// None if there is no such property, or it can't take the value.
fn action_to_set(frame: &Frame, id: ComponentId, name: &str, to: &Numbers) -> Option<Action> {
    let action = match &*frame.component(id).data {
        Component::Body(_) => Action::Body(id, body::change(name, to)?),
        Component::Collider(_) => Action::Collider(id, collider::change(name, to)?),
        Component::Joint(data) => Action::Joint(id, joint::change(frame, data, name, to)?),
        Component::UiTransform(data) => {
            let changed = layout::changed_transform(data, name, to)?;
            Action::Replace(id, Arc::new(Component::UiTransform(changed)))
        }
        Component::Widget(data) => {
            let changed = layout::changed_widget(frame, data, name, to)?;
            Action::Replace(id, Arc::new(Component::Widget(changed)))
        }
        Component::Script(_) | Component::Foreign(_) => return None,
    };
    Some(action)
}

/// The engine's number for a member of an enum, given all its members in the engine's order.
fn enum_number<T: PartialEq>(members: &[T], wanted: &T) -> f64 {
    let index = members.iter().position(|member| member == wanted);
    index.unwrap_or_default() as f64
}
