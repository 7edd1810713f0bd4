//! A page's bodies, colliders, joints and scripts, as components.

use std::{mem::discriminant, sync::Arc};

use super::FrameMaker;
use crate::{
    attach::{
        limits,
        report::{ComponentData, ComponentReport, ComponentState, Fault, Role},
    },
    frame::{ColliderState, ComponentId, LiveComponent, NodeId, Presence},
    scene::{Body, Collider, ColliderShape, Component, Foreign, Joint},
};

impl FrameMaker {
    pub(super) fn update_components(
        &mut self,
        mut reports: Vec<ComponentReport>,
    ) -> Result<(), Fault> {
        reports.sort_by_key(|report| report.id);
        for report in reports {
            let id = self.component_id(report.id);
            let is_new = id == self.frame.next_component();
            if is_new {
                self.add_component(self.node_id(report.node), report.role)?;
            } else if id > self.frame.next_component() {
                return Err(Fault::malformed("components"));
            }
            match report.now {
                Some(state) => self.update_component(id, state, is_new)?,
                None => self.destroy_component(id),
            }
            self.unchecked.components.push(id);
        }
        Ok(())
    }

    /// With the usual settings, which are all that is known of one that has gone within a frame.
    fn add_component(&mut self, node: NodeId, role: Role) -> Result<(), Fault> {
        if self.frame.components.len() >= limits::COMPONENTS {
            return Err(Fault::TooMuch("components"));
        }
        if node >= self.frame.next_node() {
            return Err(Fault::malformed("components"));
        }
        let data = match role {
            Role::Body => Component::Body(Body::default()),
            Role::Collider => Component::Collider(Collider::default()),
            Role::Joint => Component::Joint(Joint::default()),
            Role::Script => Component::Foreign(Foreign::default()),
        };
        let id = self.frame.next_component();
        self.frame.nodes[node].components.push(id);
        self.frame.components.push(LiveComponent {
            node,
            data: Arc::new(data),
            is_on: false,
            is_loaded: false,
            is_destroyed: false,
            link: None,
            execution_order: 0,
            ordinal: 0,
            state: Presence::Nothing,
        });
        Ok(())
    }

    fn destroy_component(&mut self, id: ComponentId) {
        let component = &mut self.frame.components[id];
        component.is_on = false;
        component.is_destroyed = true;
        let node = component.node;
        self.frame.nodes[node]
            .components
            .retain(|other| *other != id);
    }

    fn update_component(
        &mut self,
        id: ComponentId,
        state: ComponentState,
        is_new: bool,
    ) -> Result<(), Fault> {
        let mut component = self.frame.components[id].clone();
        let data = match state.data {
            ComponentData::Body(body) => Component::Body(body),
            ComponentData::Collider {
                settings,
                ordinal,
                body,
                subscriptions,
            } => {
                self.keep(
                    corner_bytes(&settings)
                        .saturating_sub(component.data.as_collider().map_or(0, corner_bytes)),
                )?;
                component.ordinal = ordinal;
                component.state = Presence::Collider(ColliderState {
                    body: body.map(|body| self.component_id(body)),
                    is_built: state.on,
                    subscriptions: Some(self.subscriptions(&subscriptions)?.into()),
                    ..ColliderState::default()
                });
                Component::Collider(Collider {
                    handlers: Vec::new(),
                    ..settings
                })
            }
            ComponentData::Joint { settings, link } => {
                component.link = link.map(|node| self.node_id(node));
                Component::Joint(Joint {
                    connected: None,
                    ..settings
                })
            }
            ComponentData::Script { enabled, class, id } => self.assets.script(enabled, class, &id),
        };
        // What is checked about other things rests on a component keeping its type.
        let is_same_type = discriminant(&data) == discriminant(&*component.data);
        if !(is_new || is_same_type) || !data.is_within_limits() {
            return Err(Fault::malformed("components"));
        }
        component.data = Arc::new(data);
        component.is_on = state.on;
        component.is_loaded |= state.on;
        self.frame.components[id] = component;
        Ok(())
    }
}

fn corner_bytes(collider: &Collider) -> usize {
    match &collider.shape {
        ColliderShape::Polygon { points } => size_of_val(&points[..]),
        _ => 0,
    }
}
