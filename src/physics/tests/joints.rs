use std::f64::consts::TAU;

use super::*;

/// A box of 1 kg at (2, 0), joined to the origin by its `anchor`.
fn joined(kind: JointKind, anchor: Vec2) -> (Rig, BodyId, JointId) {
    let mut rig = Rig::default();
    let body_a = rig.world.create_body(&fixed(0.0, 0.0));
    let body_b = rig.add(
        BodyDef {
            linear_damping: 2.0,
            ..dynamic(2.0, 0.0)
        },
        solid(block(0.5, 0.5)),
    );
    let def = JointDef {
        body_a,
        body_b,
        anchor_a: Vec2::ZERO,
        anchor_b: anchor,
        collide_connected: false,
        kind,
    };
    let joint = rig.world.create_joint(&def);
    (rig, body_b, joint)
}

#[track_caller]
fn assert_settles(kind: JointKind, anchor: Vec2, (x, y): (f64, f64)) -> Body {
    let (mut rig, body, _) = joined(kind, anchor);
    rig.run(600);
    let body = rig.world.body(body);
    assert!(
        body.position().distance(Vec2::new(x, y)) < 0.015,
        "{kind:?} ended at {}",
        body.position()
    );
    body.clone()
}

const ARM: Vec2 = Vec2::new(-2.0, 0.0);

/// How far gravity stretches a spring of 1 Hz.
const SAG: f64 = 10.0 / (TAU * TAU);

#[test]
fn a_rope_hangs_at_its_length_and_a_spring_sags() {
    assert_settles(JointKind::Rope { max_length: 3.0 }, Vec2::ZERO, (0.0, -3.0));
    let spring = |frequency| JointKind::Spring {
        length: 2.0,
        frequency,
        damping_ratio: 0.7,
    };
    assert_settles(spring(1.0), Vec2::ZERO, (0.0, -2.0 - SAG));
    assert_settles(spring(0.0), Vec2::ZERO, (0.0, -2.0));
}

#[test]
fn a_hinge_swings_down_or_to_its_limit() {
    assert_settles(
        JointKind::Hinge {
            limit: None,
            motor: None,
        },
        ARM,
        (0.0, -2.0),
    );
    let (mut rig, body, _) = joined(
        JointKind::Hinge {
            limit: Some([-0.5, 0.5]),
            motor: None,
        },
        ARM,
    );
    rig.run(300);
    assert_within(rig.world.body(body).angle(), -0.5, 2.0_f64.to_radians());
}

#[test]
fn a_motor_reaches_its_speed_as_fast_as_its_torque_allows() {
    let spin_with = |max_force| {
        let motor = Some(Motor {
            speed: 1.0,
            max_force,
        });
        let (mut rig, body, _) = joined(JointKind::Hinge { limit: None, motor }, Vec2::ZERO);
        rig.run(30);
        rig.world.body(body).angular_velocity()
    };
    assert_within(spin_with(1000.0), 1.0, 1e-9);
    assert_within(spin_with(0.1), 0.1 * 6.0 * 0.5, 1e-9);
}

#[test]
fn a_slider_runs_along_its_rail_to_a_stop() {
    let slider = |motor| JointKind::Slider {
        axis: Vec2::new(0.6, 0.8),
        limit: Some([-1.0, 2.0]),
        motor,
    };
    assert_within(
        assert_settles(slider(None), ARM, (1.4, -0.8)).angle(),
        0.0,
        1e-6,
    );
    assert_settles(
        slider(Some(Motor {
            speed: 0.5,
            max_force: 100.0,
        })),
        ARM,
        (3.2, 1.6),
    );
}

#[test]
fn a_wheel_sags_on_its_rail_and_turns() {
    let motor = Some(Motor {
        speed: 3.0,
        max_force: 10.0,
    });
    let wheel = JointKind::Wheel {
        axis: Vec2::Y,
        frequency: 1.0,
        damping_ratio: 0.7,
        motor,
    };
    assert_within(
        assert_settles(wheel, Vec2::ZERO, (0.0, -SAG)).angular_velocity(),
        3.0,
        1e-9,
    );
}

#[test]
fn a_weld_holds_when_rigid_and_droops_when_soft() {
    assert_settles(
        JointKind::Weld {
            frequency: 0.0,
            damping_ratio: 0.0,
        },
        ARM,
        (2.0, 0.0),
    );
    // The spring's stiffness is the box's inertia times (5 τ)², against a torque of 20 N·m.
    let droop = 20.0 * 6.0 / (25.0 * TAU * TAU);
    let soft = JointKind::Weld {
        frequency: 5.0,
        damping_ratio: 1.0,
    };
    assert_settles(soft, ARM, (2.0 * droop.cos(), -2.0 * droop.sin()));
}

#[test]
fn a_relative_joint_draws_the_body_to_its_offset() {
    let kind = JointKind::Relative {
        linear_offset: Vec2::new(1.0, 1.0),
        angular_offset: 0.5,
        max_force: 500.0,
        max_torque: 500.0,
        correction_factor: 0.3,
    };
    assert_within(
        assert_settles(kind, Vec2::ZERO, (1.0, 1.0)).angle(),
        0.5,
        1e-3,
    );
}

#[test]
fn a_mouse_joint_follows_its_target_and_lets_go() {
    let mouse = |x, y| JointKind::Mouse {
        target: Vec2::new(x, y),
        max_force: 1e3,
        frequency: 1.0,
        damping_ratio: 1.0,
    };
    let (mut rig, body, joint) = joined(mouse(2.0, 0.0), Vec2::ZERO);
    rig.world.retune_joint(joint, mouse(5.0, 5.0));
    rig.run(300);
    assert!(
        rig.world
            .body(body)
            .position()
            .distance(Vec2::new(5.0, 5.0 - SAG))
            < 0.02
    );
    rig.world.destroy_joint(joint);
    rig.run(60);
    assert!(rig.world.body(body).position().y < 3.0);
}

#[test]
fn joined_bodies_stay_out_of_contact_until_the_joint_goes() {
    let mut rig = Rig::default();
    let [body_a, body_b] = [0.0, 0.5].map(|x| rig.add(dynamic(x, 0.0), solid(ball(0.5))));
    let (anchor_a, anchor_b, kind) = (Vec2::ZERO, Vec2::ZERO, JointKind::Rope { max_length: 5.0 });
    let joint = rig.world.create_joint(&JointDef {
        body_a,
        body_b,
        anchor_a,
        anchor_b,
        collide_connected: false,
        kind,
    });
    rig.run(3);
    assert_eq!(rig.world.bodies_may_meet(body_a, body_b), Err(Apart::Joint));
    assert_eq!(rig.take_calls(), []);
    rig.world.destroy_joint(joint);
    rig.run(2);
    assert_eq!(rig.take_calls()[0], Call::Begin);
}
