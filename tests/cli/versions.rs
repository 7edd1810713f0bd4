//! What a project's release of Creator changes, each beside the first release without it.

use serde_json::Value;

use crate::support::{Scratch, contact_lens, script};

/// Runs the nodes with no gravity. `members` are those of the script `Test`.
fn trace(version: &str, nodes: &str, members: &str, frames: u32) -> Vec<Value> {
    let scratch = Scratch::new();
    scratch.write("assets/Test.ts", script("Test", members));
    let version = version.replace('.', ", ");
    let scene = format!(
        r#"(version: 1, origin: (project: "."), nodes: [{nodes}],
            settings: (gravity: (0, 0), creator_version: ({version})))"#
    );
    let scene = scratch.write("a.ron", scene);
    let queries =
        r#"[{"frame": 1, "query": {"ray": [-100, 0, 100, 0], "mode": "All", "mask": 2}}]"#;
    let queries = scratch.write("queries.json", queries);
    let frames = frames.to_string();
    let mut arguments = vec!["trace", &scene, "--frames", &frames, "--queries", &queries];
    if !members.is_empty() {
        arguments.push("--scripts");
    }
    contact_lens(&arguments).json_lines()
}

fn of_type<'a>(records: &'a [Value], kind: &str) -> Vec<&'a Value> {
    records
        .iter()
        .filter(|record| record["type"] == kind)
        .collect()
}

/// A field of the last body at the end.
fn last(records: &[Value], field: &str) -> f64 {
    of_type(records, "body").last().unwrap()[field]
        .as_f64()
        .unwrap()
}

fn frames_of_errors(records: &[Value]) -> Vec<&Value> {
    let errors = of_type(records, "error").into_iter();
    errors.map(|error| &error["frame"]).collect()
}

const DISC: &str = "Collider(shape: Circle(radius: 10))";
/// One pixel a step.
const MOVING: &str = "velocity: (60, 0)";

#[test]
fn before_3_7_a_joint_with_no_connected_body_is_not_built() {
    let nodes = format!(r#"(name: "A", components: [Body({MOVING}), {DISC}, Joint()])"#);
    assert_eq!(last(&trace("3.6.3", &nodes, "", 10), "x"), 10.0);
    assert_eq!(last(&trace("3.7.0", &nodes, "", 10), "x"), 0.0);
}

#[test]
fn before_3_7_a_hinge_takes_its_limits_for_radians() {
    let nodes = format!(
        r#"(name: "Pin", components: [Body(kind: Static)]),
        (name: "A", components: [Body(), {DISC}, Joint(connected: "Pin", kind: Hinge(
            limited: true, lower_angle: -1, upper_angle: 1, motor: true, motor_speed: 600,
            max_motor_torque: 1))])"#
    );
    // A limit gives by the angular slop of 2°, and a little more.
    let turned = |version| last(&trace(version, &nodes, "", 60), "angle").abs();
    assert!((turned("3.6.3") - 1.0_f64.to_degrees()).abs() < 3.0);
    assert!(turned("3.7.0") < 4.0);
}

#[test]
fn before_3_7_a_body_that_is_not_enabled_is_solid() {
    let nodes = format!(
        r#"(name: "Wall", position: (25, 0), components: [Body(enabled: false, kind: Static), {DISC}]),
        (name: "A", components: [Body({MOVING}), {DISC}])"#
    );
    assert!(last(&trace("3.6.3", &nodes, "", 20), "x") < 6.0);
    assert_eq!(last(&trace("3.7.0", &nodes, "", 20), "x"), 20.0);
}

#[test]
fn a_collider_with_no_body_is_nothing_then_throws_and_then_is_a_wall() {
    let nodes = format!(
        r#"(name: "Wall", position: (22.5, 0), components: [{DISC}]),
        (name: "A", components: [Body({MOVING}, listens: true), {DISC}])"#
    );
    assert_eq!(last(&trace("3.7.1", &nodes, "", 6), "x"), 6.0);

    // The two first overlap by more than the slop in step 4.
    assert_eq!(frames_of_errors(&trace("3.8.3", &nodes, "", 6)), [4, 5, 6]);

    let records = trace("3.8.4", &nodes, "", 6);
    assert!(frames_of_errors(&records).is_empty());
    assert!(last(&records, "x") < 4.0);
}

#[test]
fn up_to_3_8_2_the_saved_angular_velocity_is_in_degrees() {
    // The file's number is 3: the scene holds what that is as radians a second.
    let spin = 3.0_f64.to_degrees();
    let nodes = format!(r#"(name: "A", components: [Body(angular_velocity: {spin}), {DISC}])"#);
    assert!((last(&trace("3.8.2", &nodes, "", 20), "angle") - 1.0).abs() < 1e-5);
    assert!((last(&trace("3.8.3", &nodes, "", 20), "angle") - spin / 3.0).abs() < 1e-5);
}

#[test]
fn up_to_3_8_4_a_collider_that_fails_the_mask_ends_the_ray() {
    // The search of the tree meets the newer one first.
    let nodes = r#"
        (name: "Wanted", components: [Collider(shape: Circle(radius: 10), group: 2)]),
        (name: "Masked", position: (50, 0), components: [Collider(shape: Circle(radius: 10))])"#;
    let hits = |version| {
        let records = trace(version, nodes, "", 1);
        of_type(&records, "query")[0]["hits"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(hits("3.8.4"), 0);
    assert_eq!(hits("3.8.5"), 1);
}

#[test]
fn from_3_8_8_a_large_convex_polygon_is_a_fan() {
    for (corners, parts) in [(8, 1), (9, 2), (14, 2), (15, 3)] {
        // Points on a parabola are strictly convex.
        let points: Vec<_> = (0..corners).map(|x| format!("({x}, {})", x * x)).collect();
        let nodes = format!(
            r#"(name: "A", components: [Collider(shape: Polygon(points: [{}]))])"#,
            points.join(", ")
        );
        let fixtures =
            |version| of_type(&trace(version, &nodes, "", 1), "collider")[0]["fixtures"].clone();
        assert_eq!(fixtures("3.8.6"), 1);
        assert_eq!(fixtures("3.8.8"), parts, "{corners}");
    }
}

#[cfg(feature = "scripts")]
mod with_scripts {
    use super::*;

    const SCRIPT: &str = r#"Script(file: "assets/Test.ts")"#;

    #[test]
    fn up_to_3_8_4_destroying_a_body_in_a_callback_throws_in_every_frame() {
        let nodes = format!(
            r#"(name: "Wall", components: [Body(kind: Static), {DISC}]),
            (name: "A", components: [Body(listens: true), {DISC}, {SCRIPT}])"#
        );
        let members = "start() {
            this.getComponent(Collider2D).on(Contact2DType.BEGIN_CONTACT, () => this.node.destroy());
        }";
        assert_eq!(
            frames_of_errors(&trace("3.8.4", &nodes, members, 3)),
            [1, 2, 3]
        );
        assert!(frames_of_errors(&trace("3.8.5", &nodes, members, 3)).is_empty());
    }

    #[test]
    fn from_3_8_5_a_body_that_is_made_animated_follows_its_node() {
        let nodes = format!(r#"(name: "A", components: [Body(), {DISC}, {SCRIPT}])"#);
        let members = "start() { this.getComponent(RigidBody2D).type = 3; }
            update() { this.node.setPosition(this.node.position.x + 5, 0); }";
        assert_eq!(last(&trace("3.8.3", &nodes, members, 4), "x"), 0.0);
        assert_eq!(last(&trace("3.8.5", &nodes, members, 4), "x"), 20.0);
    }

    #[test]
    fn before_3_7_a_joint_that_is_added_to_a_live_node_waits_for_its_body() {
        let nodes = format!(
            r#"(name: "Hook", position: (100, 0), components: [Body(kind: Static)]),
            (name: "A", position: (100, 0), components: [Body({MOVING}), {DISC}, {SCRIPT}])"#
        );
        let members = "start() {
            this.addComponent(cc.HingeJoint2D).connectedBody = cc.find('Hook').getComponent(RigidBody2D);
        }";
        assert_eq!(last(&trace("3.6.3", &nodes, members, 1), "x"), 100.0);
        // Later it is tied to the world at once, and pulled towards the origin.
        assert!(last(&trace("3.7.0", &nodes, members, 1), "x") < 99.0);
    }
}
