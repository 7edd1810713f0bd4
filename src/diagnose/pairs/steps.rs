//! The single changes that a fix is made of.

use std::sync::Arc;

use crate::{
    frame::{Action, ComponentId, Frame, NodeId},
    message::Message,
    rules::{Group, Masks},
    scene::{Body, BodyType, Component, Setting},
    simulation::Prediction,
};

#[derive(Clone, Debug, PartialEq)]
pub enum FixStep {
    /// Ticks or unticks two rows of the matrix.
    Pair([usize; 2], bool),
    Set(ComponentId, Setting),
    Masks(ComponentId, Masks),
    Activate(NodeId),
    Enable(ComponentId),
    AddBody(NodeId, BodyType),
    CollideConnected(ComponentId),
    KeepAwake(ComponentId),
}

impl FixStep {
    /// The component that the step changes, as it would be afterwards.
    pub fn changed_component(&self, frame: &Frame) -> Option<(ComponentId, Component)> {
        let id = match *self {
            Self::Set(id, _)
            | Self::Masks(id, _)
            | Self::Enable(id)
            | Self::CollideConnected(id)
            | Self::KeepAwake(id) => id,
            Self::Pair(..) | Self::Activate(_) | Self::AddBody(..) => return None,
        };
        let mut component = Component::clone(&frame.find_component(id)?.data);
        self.change(&mut component);
        Some((id, component))
    }

    /// Makes the step in a component's data, whether that is of a run or of a file.
    pub fn change(&self, component: &mut Component) {
        match (self, component) {
            (Self::Set(_, setting), component) => setting.apply(component),
            (Self::Enable(_), component) => component.set_enabled(true),
            (Self::Masks(_, masks), Component::Collider(collider)) => collider.masks = *masks,
            (Self::CollideConnected(_), Component::Joint(joint)) => joint.collide_connected = true,
            (Self::KeepAwake(_), Component::Body(body)) => body.allow_sleep = false,
            _ => {}
        }
    }

    /// What makes the step in a running scene.
    pub fn actions(&self, frame: &Frame) -> Vec<Action> {
        match *self {
            Self::Pair([first, second], meet) => {
                // Both cells are set whatever they say now, since fixtures may have been built with
                // other values.
                let mut old = frame.matrix().clone();
                let mut new = old.clone();
                old.set_pair(first, second, !meet);
                new.set_pair(first, second, meet);
                vec![Action::matrix_edit(&old, &new)]
            }
            Self::Activate(node) => {
                let mut actions = vec![Action::SetActive(node, true)];
                actions.extend(rebuilding_joints(frame, node));
                actions
            }
            Self::AddBody(node, kind) => {
                let body = Component::Body(Body {
                    kind,
                    ..Body::default()
                });
                let mut actions = vec![Action::AddComponent(node, Arc::new(body))];
                // A collider stays on the body that its node had when it loaded.
                actions.extend(frame.colliders_of(node).map(Action::ReloadCollider));
                actions.extend(rebuilding_joints(frame, node));
                actions
            }
            _ => self.replacing_component(frame),
        }
    }

    fn replacing_component(&self, frame: &Frame) -> Vec<Action> {
        let Some((id, component)) = self.changed_component(frame) else {
            return Vec::new();
        };
        let mut actions = vec![Action::Replace(id, component.into())];
        // In a run a negative group sticks. The fix is for a game that never gives it.
        if matches!(self, Self::Masks(..)) {
            actions.push(Action::ReloadCollider(id));
        }
        if matches!(self, Self::Enable(_)) && frame.body(id).is_some() {
            actions.extend(rebuilding_joints(frame, frame.component(id).node));
        }
        actions
    }

    pub fn take(&self, prediction: &mut Prediction) {
        for action in self.actions(prediction.frame()) {
            prediction.act(action);
        }
    }

    /// `frame` is as it is before the step.
    pub fn title(&self, frame: &Frame) -> Message {
        let name = |id: ComponentId| frame.name_of(id);
        match *self {
            Self::Pair(rows, meet) => {
                let [a, b] = rows.map(|row| frame.matrix().label(Group::of_row(row)));
                if meet {
                    msg!("fix-tick", a = a, b = b)
                } else {
                    msg!("fix-untick", a = a, b = b)
                }
            }
            Self::Set(id, Setting::Listens(true)) => msg!("fix-listen", name = name(id)),
            Self::Set(id, Setting::Listens(false)) => msg!("fix-stop-listening", name = name(id)),
            Self::Set(id, Setting::Sensor(true)) => msg!("fix-sensor", name = name(id)),
            Self::Set(id, Setting::Sensor(false)) => msg!("fix-solid", name = name(id)),
            Self::Set(id, Setting::Type(kind)) => {
                msg!("fix-type", name = name(id), kind = kind.title())
            }
            Self::Set(id, setting) => {
                let property = setting.property().name();
                let value = setting.value_text(frame.matrix());
                msg!(
                    "fix-set",
                    name = name(id),
                    property = property,
                    value = value
                )
            }
            Self::Masks(id, new) => {
                let old = frame.collider(id).map_or(new, |collider| collider.masks);
                let values = changed_masks(old, new);
                msg!("fix-masks", name = name(id), values = values)
            }
            Self::Activate(node) => msg!("fix-activate", name = &*frame.node(node).name),
            Self::Enable(id) if frame.body(id).is_some() => {
                msg!("fix-enable-body", name = name(id))
            }
            Self::Enable(id) => msg!("fix-enable", name = name(id)),
            Self::AddBody(node, kind) => msg!(
                "fix-add-body",
                name = &*frame.node(node).name,
                kind = kind.title()
            ),
            Self::CollideConnected(_) => msg!("fix-collide-connected"),
            Self::KeepAwake(id) => msg!("fix-keep-awake", name = name(id)),
        }
    }
}

/// A joint that found no body at or below this node has one now, and would be whole if the scene
/// were loaded so.
fn rebuilding_joints(frame: &Frame, top: NodeId) -> Vec<Action> {
    let is_below = |node: NodeId| frame.ancestry(node).any(|above| above == top);
    let mut actions = Vec::new();
    for node in frame.nodes() {
        for &id in &frame.node(node).components {
            if frame.joint(id).is_none() {
                continue;
            }
            let joint = frame.component(id);
            if is_below(joint.node) || joint.link.is_some_and(is_below) {
                // Replacing a joint with itself builds it again.
                actions.push(Action::Replace(id, joint.data.clone()));
            }
        }
    }
    actions
}

/// `group 0, collision 0xFFFFFFFD`.
fn changed_masks(old: Masks, new: Masks) -> String {
    let mut parts = Vec::new();
    if old.group != new.group {
        parts.push(format!("group {}", new.group));
    }
    if old.category != new.category {
        parts.push(format!("category 0x{:02X}", new.category));
    }
    if old.contact_test != new.contact_test {
        parts.push(format!("contactTest 0x{:02X}", new.contact_test));
    }
    if old.collision != new.collision {
        parts.push(format!("collision 0x{:02X}", new.collision));
    }
    parts.join(", ")
}
