//! The fields of Creator's eight joints. Their tooltips are the names that code uses.

use super::fields::{
    Field,
    FieldSwitch::{Automatic, Enabled},
    Input, amount, number, vector,
};
use crate::scene::{Joint, JointType, RelativeJoint};

pub fn joint_fields(joint: &mut Joint) -> Vec<Field<'_>> {
    let connected = Input::ConnectedBody(&mut joint.connected);
    let anchor = vector(&mut joint.anchor, 1.0);
    let its_anchor = vector(&mut joint.connected_anchor, 1.0);
    let collide = Input::Flag(&mut joint.collide_connected);
    let mut fields = vec![
        Field::new(tr!("joint-connected"), "connectedBody", connected),
        Field::new(tr!("field-anchor"), "anchor", anchor),
        Field::new(tr!("joint-connected-anchor"), "connectedAnchor", its_anchor),
        Field::new(tr!("joint-collide"), "collideConnected", collide),
    ];
    fields.extend(fields_of_type(&mut joint.kind));
    fields
}

fn fields_of_type(kind: &mut JointType) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    match kind {
        JointType::Distance(joint) => {
            fields.push(length("maxLength", &mut joint.max_length, &mut joint.auto));
        }
        JointType::Spring(joint) => {
            fields.push(length("distance", &mut joint.distance, &mut joint.auto));
            fields.extend(spring(&mut joint.frequency, &mut joint.damping_ratio));
        }
        JointType::Hinge(joint) => {
            fields.push(limits(
                &mut joint.limited,
                &mut joint.lower_angle,
                &mut joint.upper_angle,
            ));
            fields.extend(motor(
                &mut joint.motor,
                &mut joint.motor_speed,
                &mut joint.max_motor_torque,
            ));
        }
        JointType::Slider(joint) => {
            fields.push(angle("angle", &mut joint.angle).switched_by(Automatic(&mut joint.auto)));
            fields.push(limits(
                &mut joint.limited,
                &mut joint.lower_limit,
                &mut joint.upper_limit,
            ));
            fields.extend(motor(
                &mut joint.motor,
                &mut joint.motor_speed,
                &mut joint.max_motor_force,
            ));
        }
        JointType::Wheel(joint) => {
            fields.push(angle("angle", &mut joint.angle));
            fields.extend(spring(&mut joint.frequency, &mut joint.damping_ratio));
            fields.extend(motor(
                &mut joint.motor,
                &mut joint.motor_speed,
                &mut joint.max_motor_torque,
            ));
        }
        JointType::Fixed(joint) => {
            fields.extend(spring(&mut joint.frequency, &mut joint.damping_ratio));
        }
        JointType::Relative(joint) => fields.extend(relative(joint)),
        JointType::Mouse(joint) => {
            let max_force = amount(&mut joint.max_force, 5.0);
            fields.push(Field::new(tr!("joint-max-force"), "maxForce", max_force));
            fields.extend(spring(&mut joint.frequency, &mut joint.damping_ratio));
        }
    }
    fields
}

fn length<'a>(name_in_code: &str, value: &'a mut f64, auto: &'a mut bool) -> Field<'a> {
    Field::new(tr!("joint-length"), name_in_code, amount(value, 1.0)).switched_by(Automatic(auto))
}

fn angle<'a>(name_in_code: &str, value: &'a mut f64) -> Field<'a> {
    Field::new(tr!("field-angle"), name_in_code, number(value, 0.5))
}

fn spring<'a>(frequency: &'a mut f64, damping_ratio: &'a mut f64) -> [Field<'a>; 2] {
    [
        Field::new(tr!("joint-frequency"), "frequency", amount(frequency, 0.05)),
        Field::new(
            tr!("joint-damping"),
            "dampingRatio",
            amount(damping_ratio, 0.01),
        ),
    ]
}

fn limits<'a>(is_on: &'a mut bool, lower: &'a mut f64, upper: &'a mut f64) -> Field<'a> {
    let ends = vec![number(lower, 1.0), number(upper, 1.0)];
    Field::with_inputs(tr!("joint-limits"), "enableLimit", ends).switched_by(Enabled(is_on))
}

fn motor<'a>(is_on: &'a mut bool, speed: &'a mut f64, strength: &'a mut f64) -> [Field<'a>; 3] {
    let strength_in_code = "maxMotorTorque / maxMotorForce";
    [
        Field::new(tr!("joint-motor"), "enableMotor", Input::Flag(is_on)),
        Field::new(tr!("joint-motor-speed"), "motorSpeed", number(speed, 1.0)),
        Field::new(
            tr!("joint-motor-strength"),
            strength_in_code,
            amount(strength, 5.0),
        ),
    ]
}

fn relative(joint: &mut RelativeJoint) -> [Field<'_>; 5] {
    let offset = vector(&mut joint.linear_offset, 1.0);
    let max_force = amount(&mut joint.max_force, 1.0);
    let max_torque = amount(&mut joint.max_torque, 0.1);
    let correction = amount(&mut joint.correction_factor, 0.01);
    [
        Field::new(tr!("field-offset"), "linearOffset", offset)
            .switched_by(Automatic(&mut joint.auto)),
        angle("angularOffset", &mut joint.angular_offset),
        Field::new(tr!("joint-max-force"), "maxForce", max_force),
        Field::new(tr!("joint-max-torque"), "maxTorque", max_torque),
        Field::new(tr!("joint-correction"), "correctionFactor", correction),
    ]
}
