//! From a joint's settings, in pixels and degrees, to what the physics core takes.

use crate::{
    geometry::{Rotation, Vec2},
    physics::{JointKind, Motor},
    rules::PIXELS_PER_METRE,
    scene::{HingeJoint, JointType, RelativeJoint, SliderJoint},
};

/// `apart` runs from the joint's node to the other, in pixels. Automatic values come from it.
pub fn kind_of(settings: JointType, apart: Vec2) -> JointKind {
    let length = |is_auto: bool, set: f64| {
        let pixels = if is_auto { apart.length() } else { set };
        pixels / PIXELS_PER_METRE
    };
    match settings {
        JointType::Distance(rope) => JointKind::Rope {
            max_length: length(rope.auto, rope.max_length),
        },
        JointType::Spring(spring) => JointKind::Spring {
            length: length(spring.auto, spring.distance),
            frequency: spring.frequency,
            damping_ratio: spring.damping_ratio,
        },
        JointType::Hinge(hinge) => {
            let limit = [hinge.lower_angle, hinge.upper_angle].map(f64::to_radians);
            let motor = turning_motor(hinge.motor_speed, hinge.max_motor_torque);
            JointKind::Hinge {
                limit: hinge.limited.then_some(limit),
                motor: hinge.motor.then_some(motor),
            }
        }
        JointType::Slider(slider) => {
            let angle = if slider.auto {
                libm::atan2(apart.y, apart.x)
            } else {
                slider.angle.to_radians()
            };
            JointKind::Slider {
                axis: axis_at(angle),
                limit: slider.limited.then_some(slider_limit(slider)),
                motor: slider.motor.then_some(slider_motor(slider)),
            }
        }
        JointType::Wheel(wheel) => {
            let motor = turning_motor(wheel.motor_speed, wheel.max_motor_torque);
            JointKind::Wheel {
                axis: axis_at(wheel.angle.to_radians()),
                frequency: wheel.frequency,
                damping_ratio: wheel.damping_ratio,
                motor: wheel.motor.then_some(motor),
            }
        }
        JointType::Fixed(weld) => JointKind::Weld {
            frequency: weld.frequency,
            damping_ratio: weld.damping_ratio,
        },
        JointType::Relative(relative) => {
            let offset = if relative.auto {
                apart
            } else {
                relative.linear_offset
            };
            // The engine's Box2D drops the angular offset when the joint is made.
            relative_kind(relative, offset / PIXELS_PER_METRE, 0.0)
        }
        JointType::Mouse(mouse) => JointKind::Mouse {
            target: Vec2::ZERO,
            max_force: mouse.max_force,
            frequency: mouse.frequency,
            damping_ratio: mouse.damping_ratio,
        },
    }
}

fn axis_at(angle: f64) -> Vec2 {
    Rotation::from_angle(angle).apply(Vec2::X)
}

fn turning_motor(degrees_a_second: f64, max_torque: f64) -> Motor {
    Motor {
        speed: degrees_a_second.to_radians(),
        max_force: max_torque,
    }
}

fn slider_limit(slider: SliderJoint) -> [f64; 2] {
    [slider.lower_limit, slider.upper_limit].map(|end| end / PIXELS_PER_METRE)
}

fn slider_motor(slider: SliderJoint) -> Motor {
    Motor {
        speed: slider.motor_speed,
        max_force: slider.max_motor_force,
    }
}

fn relative_kind(relative: RelativeJoint, linear_offset: Vec2, angular_offset: f64) -> JointKind {
    JointKind::Relative {
        linear_offset,
        angular_offset,
        max_force: relative.max_force,
        max_torque: relative.max_torque,
        correction_factor: relative.correction_factor,
    }
}

/// What the engine's setters make of a `live` joint, when its settings go from `old` to `new`.
///
/// It is what `new` would build, but for the setters' quirks: lengths and turning speeds reach
/// Box2D unconverted, and a slider's switches and any axis do not reach it at all.
pub(super) fn retuned(live: JointKind, old: JointType, new: JointType) -> JointKind {
    let mut kind = kind_of(new, Vec2::ZERO);
    match (&mut kind, live) {
        (JointKind::Rope { max_length }, JointKind::Rope { max_length: live }) => {
            if let (JointType::Distance(old), JointType::Distance(new)) = (old, new) {
                *max_length = after_setter(live, old.max_length, new.max_length);
            }
        }
        (JointKind::Spring { length, .. }, JointKind::Spring { length: live, .. }) => {
            if let (JointType::Spring(old), JointType::Spring(new)) = (old, new) {
                *length = after_setter(live, old.distance, new.distance);
            }
        }
        (
            JointKind::Hinge { motor, limit },
            JointKind::Hinge {
                motor: live,
                limit: live_limit,
            },
        ) => {
            if let (JointType::Hinge(old), JointType::Hinge(new)) = (old, new) {
                retune_speed(motor, live, old.motor_speed, new.motor_speed);
                // A release may have built it in other units than its setters use.
                let limits_of =
                    |hinge: HingeJoint| (hinge.limited, hinge.lower_angle, hinge.upper_angle);
                if limits_of(old) == limits_of(new) {
                    *limit = live_limit;
                }
            }
        }
        (
            JointKind::Wheel { axis, motor, .. },
            JointKind::Wheel {
                axis: live_axis,
                motor: live_motor,
                ..
            },
        ) => {
            if let (JointType::Wheel(old), JointType::Wheel(new)) = (old, new) {
                *axis = live_axis;
                retune_speed(motor, live_motor, old.motor_speed, new.motor_speed);
            }
        }
        (_, JointKind::Slider { axis, limit, motor }) => {
            if let JointType::Slider(new) = new {
                return JointKind::Slider {
                    axis,
                    limit: limit.is_some().then_some(slider_limit(new)),
                    motor: motor.is_some().then_some(slider_motor(new)),
                };
            }
        }
        (
            _,
            JointKind::Relative {
                linear_offset,
                angular_offset,
                ..
            },
        ) => {
            if let (JointType::Relative(old), JointType::Relative(new)) = (old, new) {
                return retuned_relative(linear_offset, angular_offset, old, new);
            }
        }
        (JointKind::Mouse { target, .. }, JointKind::Mouse { target: live, .. }) => *target = live,
        _ => {}
    }
    kind
}

/// A setter runs only for a value that has changed. Otherwise the joint keeps its `live` one.
fn after_setter(live: f64, old: f64, new: f64) -> f64 {
    if old == new { live } else { new }
}

fn retune_speed(motor: &mut Option<Motor>, live: Option<Motor>, old_speed: f64, new_speed: f64) {
    if let Some(motor) = motor {
        // A motor that has just been switched on has no live speed to keep.
        let live_speed = live.map_or(motor.speed, |live| live.speed);
        motor.speed = after_setter(live_speed, old_speed, new_speed);
    }
}

/// These two setters do convert their units.
fn retuned_relative(
    live_linear: Vec2,
    live_angular: f64,
    old: RelativeJoint,
    new: RelativeJoint,
) -> JointKind {
    let linear = if old.linear_offset == new.linear_offset {
        live_linear
    } else {
        new.linear_offset / PIXELS_PER_METRE
    };
    let angular = after_setter(
        live_angular,
        old.angular_offset.to_radians(),
        new.angular_offset.to_radians(),
    );
    relative_kind(new, linear, angular)
}
