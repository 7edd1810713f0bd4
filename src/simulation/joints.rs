//! Joint components, and the joints that are built from them.

use super::{Simulation, advance::Queued, transforms::in_range};
use crate::{
    frame::{ComponentId, JointChange, JointLink, Presence},
    geometry::{Rotation, Vec2},
    physics::{BodyId, JointDef, JointKind, Motor},
    rules::{PIXELS_PER_METRE, Query, Verdict},
    scene::{Component, JointType},
};

/// `apart` runs from the joint's node to the other, in pixels. Automatic values come from it.
fn kind_of(settings: JointType, apart: Vec2) -> JointKind {
    let motor = |on: bool, speed: f64, max_force: f64| on.then_some(Motor { speed, max_force });
    let axis = |angle: f64| Rotation::from_angle(angle).apply(Vec2::X);
    let length = |auto: bool, set: f64| if auto { apart.length() } else { set } / PIXELS_PER_METRE;
    match settings {
        JointType::Distance(rope) => JointKind::Rope {
            max_length: length(rope.auto, rope.max_length),
        },
        JointType::Spring(spring) => JointKind::Spring {
            length: length(spring.auto, spring.distance),
            frequency: spring.frequency,
            damping_ratio: spring.damping_ratio,
        },
        JointType::Hinge(hinge) => JointKind::Hinge {
            limit: hinge
                .limited
                .then(|| [hinge.lower_angle, hinge.upper_angle].map(f64::to_radians)),
            motor: motor(
                hinge.motor,
                hinge.motor_speed.to_radians(),
                hinge.max_motor_torque,
            ),
        },
        JointType::Slider(slider) => JointKind::Slider {
            axis: axis(if slider.auto {
                libm::atan2(apart.y, apart.x)
            } else {
                slider.angle.to_radians()
            }),
            limit: slider.limited.then(|| {
                [slider.lower_limit, slider.upper_limit].map(|end| end / PIXELS_PER_METRE)
            }),
            motor: motor(slider.motor, slider.motor_speed, slider.max_motor_force),
        },
        JointType::Wheel(wheel) => JointKind::Wheel {
            axis: axis(wheel.angle.to_radians()),
            frequency: wheel.frequency,
            damping_ratio: wheel.damping_ratio,
            motor: motor(
                wheel.motor,
                wheel.motor_speed.to_radians(),
                wheel.max_motor_torque,
            ),
        },
        JointType::Fixed(weld) => JointKind::Weld {
            frequency: weld.frequency,
            damping_ratio: weld.damping_ratio,
        },
        JointType::Relative(relative) => JointKind::Relative {
            linear_offset: if relative.auto {
                apart
            } else {
                relative.linear_offset
            } / PIXELS_PER_METRE,
            // The engine's Box2D drops it when the joint is made.
            angular_offset: 0.0,
            max_force: relative.max_force,
            max_torque: relative.max_torque,
            correction_factor: relative.correction_factor,
        },
        JointType::Mouse(mouse) => JointKind::Mouse {
            target: Vec2::ZERO,
            max_force: mouse.max_force,
            frequency: mouse.frequency,
            damping_ratio: mouse.damping_ratio,
        },
    }
}

/// What the engine's setters make of a live joint. Lengths and turning speeds reach Box2D
/// unconverted, and a slider's switches and any axis do not reach it at all.
fn retuned(live: JointKind, old: JointType, new: JointType) -> JointKind {
    let changed = |live: f64, old: f64, new: f64| if old == new { live } else { new };
    let keep_speed = |motor: &mut Option<Motor>, live: Option<Motor>, old: f64, new: f64| {
        if let Some(motor) = motor {
            motor.speed = changed(live.map_or(motor.speed, |live| live.speed), old, new);
        }
    };
    let mut kind = kind_of(new, Vec2::ZERO);
    match (&mut kind, live, old, new) {
        (
            JointKind::Rope { max_length },
            JointKind::Rope { max_length: live },
            JointType::Distance(old),
            JointType::Distance(new),
        ) => {
            *max_length = changed(live, old.max_length, new.max_length);
        }
        (
            JointKind::Spring { length, .. },
            JointKind::Spring { length: live, .. },
            JointType::Spring(old),
            JointType::Spring(new),
        ) => {
            *length = changed(live, old.distance, new.distance);
        }
        (
            JointKind::Hinge { motor, .. },
            JointKind::Hinge { motor: live, .. },
            JointType::Hinge(old),
            JointType::Hinge(new),
        ) => {
            keep_speed(motor, live, old.motor_speed, new.motor_speed);
        }
        (
            JointKind::Wheel { axis, motor, .. },
            JointKind::Wheel {
                axis: live_axis,
                motor: live,
                ..
            },
            JointType::Wheel(old),
            JointType::Wheel(new),
        ) => {
            *axis = live_axis;
            keep_speed(motor, live, old.motor_speed, new.motor_speed);
        }
        (_, JointKind::Slider { axis, limit, motor }, _, JointType::Slider(new)) => {
            let limit =
                limit.map(|_| [new.lower_limit, new.upper_limit].map(|end| end / PIXELS_PER_METRE));
            let motor = motor.map(|_| Motor {
                speed: new.motor_speed,
                max_force: new.max_motor_force,
            });
            return JointKind::Slider { axis, limit, motor };
        }
        (
            JointKind::Relative {
                linear_offset,
                angular_offset,
                ..
            },
            JointKind::Relative {
                linear_offset: live_linear,
                angular_offset: live_angular,
                ..
            },
            JointType::Relative(old),
            JointType::Relative(new),
        ) => {
            let is_moved = old.linear_offset != new.linear_offset;
            *linear_offset = if is_moved {
                new.linear_offset / PIXELS_PER_METRE
            } else {
                live_linear
            };
            *angular_offset = changed(
                live_angular,
                old.angular_offset.to_radians(),
                new.angular_offset.to_radians(),
            );
        }
        (JointKind::Mouse { target, .. }, JointKind::Mouse { target: live, .. }, ..) => {
            *target = live
        }
        _ => {}
    }
    kind
}

impl Simulation {
    pub(super) fn start_joints(&mut self) {
        for id in std::mem::take(&mut self.pending.starting_joints) {
            match &self.frame.components[id] {
                component if component.is_on => self.build_joint(id),
                component if !component.is_destroyed => self.pending.starting_joints.push(id),
                _ => {}
            }
        }
    }

    /// A mouse joint waits for a touch instead.
    pub(super) fn build_joint(&mut self, id: ComponentId) {
        let Some(joint) = self
            .frame
            .joint(id)
            .filter(|joint| !matches!(joint.kind, JointType::Mouse(_)))
        else {
            return;
        };
        self.add_joint(id, kind_of(joint.kind, self.frame.apart(id)));
    }

    fn add_joint(&mut self, component: ComponentId, kind: JointKind) {
        let live = &self.frame.components[component];
        let body_b = match live.link.and_then(|node| self.frame.body_of(node)) {
            Some(body) => self
                .frame
                .body_id(body)
                .filter(|_| self.is_enabled_in_hierarchy(body)),
            None => self.frame.ground,
        };
        let body_a = self
            .frame
            .body_of(live.node)
            .and_then(|body| self.frame.body_id(body));
        let (Some(joint), Some(body_a), Some(body_b), Presence::Nothing) =
            (self.frame.joint(component), body_a, body_b, &live.state)
        else {
            return;
        };
        let [anchor_a, anchor_b] =
            [joint.anchor, joint.connected_anchor].map(|anchor| anchor / PIXELS_PER_METRE);
        let def = JointDef {
            body_a,
            body_b,
            anchor_a,
            anchor_b,
            collide_connected: joint.collide_connected,
            kind,
        };
        let id = self.frame.world.create_joint(&def);
        self.frame.components[component].state = Presence::Joint(id);
        self.frame.joints.push(JointLink { component, id, def });
    }

    fn is_enabled_in_hierarchy(&self, id: ComponentId) -> bool {
        self.frame.components[id].data.is_enabled()
            && self.frame.nodes[self.frame.components[id].node].active_in_hierarchy
    }

    pub(super) fn remove_joint(&mut self, component: ComponentId) {
        if let Presence::Joint(id) = self.frame.components[component].state {
            self.frame.components[component].state = Presence::Nothing;
            self.frame.joints.retain(|link| link.id != id);
            self.frame.world.destroy_joint(id);
        }
    }

    pub(super) fn remove_joints_on(&mut self, body: BodyId) {
        self.release_body(body);
        while let Some(link) = self
            .frame
            .joints
            .iter()
            .rfind(|link| [link.def.body_a, link.def.body_b].contains(&body))
        {
            self.remove_joint(link.component);
        }
    }

    pub(super) fn rebuild_joint(&mut self, id: ComponentId) {
        let is_on = self.frame.components[id].is_on;
        if self.must_wait() {
            self.pending.queue.push(Queued::RemoveJoint(id));
            self.pending
                .queue
                .extend(is_on.then_some(Queued::BuildJoint(id)));
        } else {
            self.remove_joint(id);
            if is_on {
                self.build_joint(id);
            }
        }
    }

    fn retune(&mut self, component: ComponentId, change: impl FnOnce(JointKind) -> JointKind) {
        if let Some(link) = self
            .frame
            .joints
            .iter_mut()
            .find(|link| link.component == component)
        {
            link.def.kind = change(link.def.kind);
            self.frame.world.retune_joint(link.id, link.def.kind);
        }
    }

    pub(super) fn change_joint(&mut self, id: ComponentId, change: JointChange) -> Verdict {
        let is_built = matches!(self.frame.components[id].state, Presence::Joint(_));
        let (is_locked, is_builtin) = (self.must_wait(), !self.frame.rules.has_solver());
        let Component::Joint(joint) = self.frame.data_mut(id) else {
            return Verdict::Gone;
        };
        match change {
            JointChange::Settings(new) => {
                let old = std::mem::replace(&mut joint.kind, new);
                self.retune(id, |live| retuned(live, old, new));
            }
            JointChange::Anchors { own, connected }
                if !in_range([own, connected].iter().flat_map(Vec2::to_array)) =>
            {
                return Verdict::OutOfRange;
            }
            JointChange::Anchors { own, connected } => {
                (joint.anchor, joint.connected_anchor) = (own, connected)
            }
            JointChange::CollideConnected(on) => joint.collide_connected = on,
            JointChange::Connect(node) => {
                self.frame.components[id].link =
                    node.filter(|&node| self.frame.find_node(node).is_some())
            }
            JointChange::Apply => self.rebuild_joint(id),
            JointChange::Touch(_) if is_locked => return Verdict::WorldLocked,
            JointChange::Touch(Some(at)) if !in_range(at.to_array()) => return Verdict::OutOfRange,
            JointChange::Touch(Some(at)) => self.touch(id, at, is_built),
            JointChange::Touch(None) => self.remove_joint(id),
        }
        match change {
            _ if is_builtin => Verdict::NoDynamics,
            JointChange::Apply if is_locked => Verdict::AfterStep,
            JointChange::Anchors { .. }
            | JointChange::CollideConnected(_)
            | JointChange::Connect(_)
                if is_built =>
            {
                Verdict::NeedsApply
            }
            _ => Verdict::Applied,
        }
    }

    /// A mouse joint takes the first body under the touch, and then follows it.
    fn touch(&mut self, id: ComponentId, at: Vec2, is_holding: bool) {
        let Some(JointType::Mouse(mouse)) = self.frame.joint(id).map(|joint| joint.kind) else {
            return;
        };
        let pull = |max_force| JointKind::Mouse {
            target: at / PIXELS_PER_METRE,
            max_force,
            frequency: mouse.frequency,
            damping_ratio: mouse.damping_ratio,
        };
        if is_holding {
            self.retune(id, |live| {
                if let JointKind::Mouse { max_force, .. } = live {
                    pull(max_force)
                } else {
                    live
                }
            });
        } else if let Some(hit) = self.frame.answer(&Query::Point { at }).hits.first()
            && let Some(component) = self.frame.body_of_collider(hit.collider)
            && let Some(body) = self.frame.body_id(component)
        {
            self.frame.world.body_mut(body).set_awake(true);
            self.frame.components[id].link = Some(self.frame.components[component].node);
            self.add_joint(
                id,
                pull(mouse.max_force * self.frame.world.body(body).mass()),
            );
        }
    }
}
