//! Building, removing and changing the joints of joint components.

use std::mem::{replace, take};

use super::{
    Simulation, in_range,
    joint_kinds::{kind_of, retuned},
    queue::Work,
    running::Running,
};
use crate::{
    frame::{ComponentId, JointChange, JointLink, Presence},
    geometry::Vec2,
    physics::{BodyId, JointDef, JointKind},
    rules::{PIXELS_PER_METRE, Query, Verdict, WorldChange},
    scene::{Component, JointType},
};

impl Simulation {
    /// Joints try again in their first frame. One that is switched off waits until it is on.
    pub(super) fn start_joints(&mut self) {
        for id in take(&mut self.pending.starting_joints) {
            let component = &self.frame.components[id];
            if component.is_on {
                self.build_joint(id);
            } else if !component.is_destroyed {
                self.pending.starting_joints.push(id);
            }
        }
    }

    pub(super) fn build_joint(&mut self, id: ComponentId) {
        let Some(joint) = self.frame.joint(id) else {
            return;
        };
        // A mouse joint waits for a touch instead.
        if matches!(joint.kind, JointType::Mouse(_)) {
            return;
        }
        let mut kind = kind_of(joint.kind, self.frame.apart(id));
        if self.frame.rules.release.hinge_limits_in_radians
            && let JointKind::Hinge {
                limit: Some(limit), ..
            } = &mut kind
        {
            *limit = limit.map(f64::to_degrees);
        }
        self.add_joint(id, kind);
    }

    /// Does nothing if it is built already, or if one of its two bodies is missing.
    fn add_joint(&mut self, component: ComponentId, kind: JointKind) {
        if !matches!(self.frame.components[component].state, Presence::Nothing) {
            return;
        }
        let Some(def) = self.joint_def(component, kind) else {
            return;
        };
        let frame = &mut self.frame;
        let id = frame.world.create_joint(&def);
        frame.components[component].state = Presence::Joint(id);
        frame.joints.push(JointLink { component, id, def });
    }

    fn joint_def(&self, component: ComponentId, kind: JointKind) -> Option<JointDef> {
        let joint = self.frame.joint(component)?;
        Some(JointDef {
            body_a: self.body_on(self.frame.components[component].node)?,
            body_b: self.connected_body(component)?,
            anchor_a: joint.anchor / PIXELS_PER_METRE,
            anchor_b: joint.connected_anchor / PIXELS_PER_METRE,
            collide_connected: joint.collide_connected,
            kind,
        })
    }

    /// The ground if the joint names no body and needs none. None if the one that it names is
    /// switched off.
    fn connected_body(&self, joint: ComponentId) -> Option<BodyId> {
        let frame = &self.frame;
        let other_node = frame.components[joint].link;
        let Some(body) = other_node.and_then(|node| frame.body_of(node)) else {
            if frame.rules.release.joint_needs_connected_body {
                return None;
            }
            return frame.ground;
        };
        let component = &frame.components[body];
        if component.data.is_enabled() && frame.nodes[component.node].active_in_hierarchy {
            frame.body_id(body)
        } else {
            None
        }
    }

    pub(super) fn remove_joint(&mut self, component: ComponentId) {
        let frame = &mut self.frame;
        if let Presence::Joint(id) = frame.components[component].state {
            frame.components[component].state = Presence::Nothing;
            frame.joints.retain(|link| link.id != id);
            frame.world.destroy_joint(id);
        }
    }

    /// The user's hand first, and then the newest joint first.
    pub(super) fn remove_joints_on(&mut self, body: BodyId) {
        self.release_body(body);
        let is_on_body = |link: &&JointLink| link.def.body_a == body || link.def.body_b == body;
        while let Some(link) = self.frame.joints.iter().rfind(is_on_body) {
            self.remove_joint(link.component);
        }
    }

    /// Changes the component's joint in the world, if it has one.
    fn retune(&mut self, component: ComponentId, change: impl FnOnce(JointKind) -> JointKind) {
        let mut links = self.frame.joints.iter_mut();
        if let Some(link) = links.find(|link| link.component == component) {
            link.def.kind = change(link.def.kind);
            self.frame.world.retune_joint(link.id, link.def.kind);
        }
    }

    /// A mouse joint takes the first body under the touch, and then follows the touch.
    fn touch(&mut self, id: ComponentId, at: Vec2) {
        let Some(JointType::Mouse(mouse)) = self.frame.joint(id).map(|joint| joint.kind) else {
            return;
        };
        let pull = |max_force| JointKind::Mouse {
            target: at / PIXELS_PER_METRE,
            max_force,
            frequency: mouse.frequency,
            damping_ratio: mouse.damping_ratio,
        };
        if self.is_joint_built(id) {
            self.retune(id, |live| match live {
                JointKind::Mouse { max_force, .. } => pull(max_force),
                _ => live,
            });
            return;
        }
        let frame = &mut self.frame;
        if let Some(hit) = frame.answer(&Query::Point { at }).hits.first()
            && let Some(component) = frame.body_of_collider(hit.collider)
            && let Some(body) = frame.body_id(component)
        {
            frame.world.body_mut(body).set_awake(true);
            frame.components[id].link = Some(frame.components[component].node);
            let max_force = mouse.max_force * frame.world.body(body).mass();
            self.add_joint(id, pull(max_force));
        }
    }

    fn is_joint_built(&self, id: ComponentId) -> bool {
        matches!(self.frame.components[id].state, Presence::Joint(_))
    }
}

impl Running<'_> {
    /// The engine's `apply()`.
    pub fn rebuild_joint(&mut self, id: ComponentId) -> Verdict {
        let verdict = self.request(Work::RemoveJoint(id));
        if self.sim.frame.components[id].is_on {
            self.request(Work::BuildJoint(id));
        }
        verdict
    }

    pub fn change_joint(&mut self, id: ComponentId, change: JointChange) -> Verdict {
        // The anchors, the other body and `collideConnected` are read only when it is built.
        let setting = WorldChange::ChangeSetting {
            is_stale: self.sim.is_joint_built(id),
        };
        let Component::Joint(joint) = self.sim.frame.data_mut(id) else {
            return Verdict::Gone;
        };
        let verdict = match change {
            JointChange::Settings(new) => {
                let old = replace(&mut joint.kind, new);
                self.sim.retune(id, |live| retuned(live, old, new));
                Verdict::Applied
            }
            JointChange::Anchors { own, connected } => {
                if !in_range(own.to_array()) || !in_range(connected.to_array()) {
                    return Verdict::OutOfRange;
                }
                joint.anchor = own;
                joint.connected_anchor = connected;
                self.sim.verdict_on(setting)
            }
            JointChange::CollideConnected(on) => {
                joint.collide_connected = on;
                self.sim.verdict_on(setting)
            }
            JointChange::Connect(node) => {
                let frame = &mut self.sim.frame;
                frame.components[id].link = node.filter(|&node| frame.find_node(node).is_some());
                self.sim.verdict_on(setting)
            }
            JointChange::Apply => self.rebuild_joint(id),
            JointChange::Touch(finger) => {
                let verdict = self.sim.verdict_on(WorldChange::DriveWorld);
                if verdict.throws() {
                    return verdict;
                }
                match finger {
                    Some(at) if !in_range(at.to_array()) => return Verdict::OutOfRange,
                    Some(at) => self.sim.touch(id, at),
                    None => self.sim.remove_joint(id),
                }
                verdict
            }
        };
        if self.sim.frame.rules.has_solver() {
            verdict
        } else {
            Verdict::NoDynamics
        }
    }
}
