//! Differences, as the words that the designer reads.

use fastrand::Rng;

use super::differences;
use crate::{
    scene::{
        Edit, Scene, find,
        samples::{frozen, random_edit, scene},
    },
    text::Language,
};

fn steps(old: &Scene, new: &Scene) -> Vec<String> {
    differences(old, new)
        .iter()
        .map(|difference| Language::English.say(&difference.message))
        .collect()
}

fn steps_of(edit: Edit) -> Vec<String> {
    let mut new = frozen();
    edit.apply(&mut new).unwrap();
    steps(&frozen(), &new)
}

#[test]
fn values_are_given_in_the_inspectors_units() {
    let old = scene(r#"nodes: [(name: "Ball", components: [Body()])]"#);
    let new = scene(
        r#"nodes: [(name: "Ball", position: (5, 0), components: [Body(velocity: (64, 0))])]"#,
    );
    let expected = [
        "Ball: set Node > Position to (5, 0, 0) (was (0, 0, 0))",
        "Ball: set cc.RigidBody2D > Linear Velocity to (2, 0) (was (0, 0))",
    ];
    assert_eq!(steps(&old, &new), expected);
}

#[test]
fn a_renaming_is_told_once_though_references_and_children_follow() {
    assert_eq!(
        steps_of(Edit::Rename {
            node: "Rig".into(),
            name: "Crane".into()
        }),
        ["Crane: give this name to \"Rig\""]
    );
    let group = Edit::NameGroup {
        row: 1,
        name: Some("HERO".into()),
    };
    assert_eq!(
        steps_of(group),
        ["Collision matrix: rename the group PLAYER to HERO"]
    );
}

#[test]
fn a_move_is_no_removal() {
    let under_rig = Edit::Move {
        node: "Floor".into(),
        parent: Some("Rig".into()),
        index: None,
    };
    assert_eq!(steps_of(under_rig), ["Rig/Floor: move Floor here"]);
    let last = Edit::Move {
        node: "Floor".into(),
        parent: None,
        index: None,
    };
    assert_eq!(
        steps_of(last),
        ["Floor: move it to place 3 among its siblings"]
    );
}

#[test]
fn removing_one_of_several_namesakes_leaves_the_others_unmentioned() {
    let brick = |x: i32| format!(r#"(name: "Brick", position: ({x}, 0))"#);
    let wall = |places: &[i32]| {
        scene(&format!(
            "nodes: [{}]",
            places.iter().map(|&x| brick(x) + ",").collect::<String>()
        ))
    };
    assert_eq!(
        steps(&wall(&[0, 10, 20]), &wall(&[10, 20])),
        ["Brick[0]: delete this node"]
    );
}

#[test]
fn a_new_node_lists_only_what_is_not_the_default() {
    let new = scene(
        r#"nodes: [(name: "Coin",
            components: [Collider(shape: Circle(radius: 8), sensor: true)])]"#,
    );
    let expected = [
        "Coin: create this node",
        "Coin: add cc.CircleCollider2D",
        "Coin: set cc.CircleCollider2D > Radius to 8",
        "Coin: set cc.CircleCollider2D > Sensor to true (was false)",
    ];
    assert_eq!(steps(&scene(""), &new), expected);
}

#[test]
fn a_pair_of_the_matrix_is_one_step() {
    let pair = Edit::SetPair {
        first: 2,
        second: 1,
        meet: false,
    };
    assert_eq!(
        steps_of(pair),
        ["Collision matrix: untick PLAYER with COIN"]
    );
    let cell = Edit::SetCell {
        row: 2,
        column: 1,
        accepts: false,
    };
    assert_eq!(
        steps_of(cell),
        ["Collision matrix: COIN refuses PLAYER, on its own side only"]
    );
}

#[test]
fn any_scene_equals_itself_and_every_step_names_a_node_that_exists() {
    for seed in 0..10 {
        let mut scene = frozen();
        let mut random = Rng::with_seed(seed);
        for _ in 0..25 {
            let _ = random_edit(&scene, &mut random).apply(&mut scene);
        }
        assert_eq!(steps(&scene, &scene), [""; 0], "seed {seed}");
        let found = differences(&frozen(), &scene);
        assert!(!found.is_empty(), "seed {seed}");
        assert!(
            found
                .iter()
                .flat_map(|step| &step.node)
                .all(|path| find(&scene.nodes, path).is_some())
        );
    }
}
