//! The fields of Creator's eight joints. Their tooltips are the names that code uses.

use egui::Ui;

use super::components::switch;
use crate::{
    app::{
        Cx,
        widgets::{self, amount, field, number, vector},
    },
    scene::{Joint, JointType},
};

pub fn fields(ui: &mut Ui, joint: &mut Joint, cx: &Cx) {
    widgets::form(ui, "joint", |ui| {
        field(ui, tr!("joint-connected"), "connectedBody", |ui| {
            widgets::node_picker(
                ui,
                "connected",
                &mut joint.connected,
                &tr!("joint-world"),
                cx.workspace,
            )
        });
        field(ui, tr!("field-anchor"), "anchor", |ui| {
            vector(ui, &mut joint.anchor, 1.0)
        });
        field(ui, tr!("joint-connected-anchor"), "connectedAnchor", |ui| {
            vector(ui, &mut joint.connected_anchor, 1.0)
        });
        switch(
            ui,
            tr!("joint-collide"),
            "collideConnected",
            &mut joint.collide_connected,
        );
        settings(ui, &mut joint.kind);
    });
}

/// A value that the engine works out from where the nodes stand, unless that is switched off.
fn automatic(
    ui: &mut Ui,
    name: String,
    code: &str,
    auto: &mut bool,
    value: impl FnOnce(&mut Ui) -> bool,
) {
    field(ui, name, code, |ui| {
        ui.checkbox(auto, tr!("joint-auto"))
            .on_hover_text(tr!("joint-auto-tip"));
        ui.add_enabled_ui(!*auto, value)
    });
}

fn spring(ui: &mut Ui, frequency: &mut f64, damping_ratio: &mut f64) {
    field(ui, tr!("joint-frequency"), "frequency", |ui| {
        amount(ui, frequency, 0.05)
    });
    field(ui, tr!("joint-damping"), "dampingRatio", |ui| {
        amount(ui, damping_ratio, 0.01)
    });
}

fn limits(ui: &mut Ui, is_on: &mut bool, lower: &mut f64, upper: &mut f64) {
    field(ui, tr!("joint-limits"), "enableLimit", |ui| {
        widgets::tick(ui, is_on, &tr!("joint-limits"));
        ui.add_enabled_ui(*is_on, |ui| number(ui, lower, 1.0) | number(ui, upper, 1.0))
    });
}

fn motor(ui: &mut Ui, is_on: &mut bool, speed: &mut f64, strength: &mut f64) {
    switch(ui, tr!("joint-motor"), "enableMotor", is_on);
    field(ui, tr!("joint-motor-speed"), "motorSpeed", |ui| {
        number(ui, speed, 1.0)
    });
    field(
        ui,
        tr!("joint-motor-strength"),
        "maxMotorTorque / maxMotorForce",
        |ui| amount(ui, strength, 5.0),
    );
}

fn settings(ui: &mut Ui, kind: &mut JointType) {
    match kind {
        JointType::Distance(it) => {
            automatic(ui, tr!("joint-length"), "maxLength", &mut it.auto, |ui| {
                amount(ui, &mut it.max_length, 1.0)
            });
        }
        JointType::Spring(it) => {
            automatic(ui, tr!("joint-length"), "distance", &mut it.auto, |ui| {
                amount(ui, &mut it.distance, 1.0)
            });
            spring(ui, &mut it.frequency, &mut it.damping_ratio);
        }
        JointType::Hinge(it) => {
            limits(
                ui,
                &mut it.limited,
                &mut it.lower_angle,
                &mut it.upper_angle,
            );
            motor(
                ui,
                &mut it.motor,
                &mut it.motor_speed,
                &mut it.max_motor_torque,
            );
        }
        JointType::Slider(it) => {
            automatic(ui, tr!("field-angle"), "angle", &mut it.auto, |ui| {
                number(ui, &mut it.angle, 0.5)
            });
            limits(
                ui,
                &mut it.limited,
                &mut it.lower_limit,
                &mut it.upper_limit,
            );
            motor(
                ui,
                &mut it.motor,
                &mut it.motor_speed,
                &mut it.max_motor_force,
            );
        }
        JointType::Wheel(it) => {
            field(ui, tr!("field-angle"), "angle", |ui| {
                number(ui, &mut it.angle, 0.5)
            });
            spring(ui, &mut it.frequency, &mut it.damping_ratio);
            motor(
                ui,
                &mut it.motor,
                &mut it.motor_speed,
                &mut it.max_motor_torque,
            );
        }
        JointType::Fixed(it) => spring(ui, &mut it.frequency, &mut it.damping_ratio),
        JointType::Relative(it) => {
            automatic(
                ui,
                tr!("field-offset"),
                "linearOffset",
                &mut it.auto,
                |ui| vector(ui, &mut it.linear_offset, 1.0),
            );
            field(ui, tr!("field-angle"), "angularOffset", |ui| {
                number(ui, &mut it.angular_offset, 0.5)
            });
            field(ui, tr!("joint-max-force"), "maxForce", |ui| {
                amount(ui, &mut it.max_force, 1.0)
            });
            field(ui, tr!("joint-max-torque"), "maxTorque", |ui| {
                amount(ui, &mut it.max_torque, 0.1)
            });
            field(ui, tr!("joint-correction"), "correctionFactor", |ui| {
                amount(ui, &mut it.correction_factor, 0.01)
            });
        }
        JointType::Mouse(it) => {
            field(ui, tr!("joint-max-force"), "maxForce", |ui| {
                amount(ui, &mut it.max_force, 5.0)
            });
            spring(ui, &mut it.frequency, &mut it.damping_ratio);
        }
    }
}
