//! Edits, through `apply`.

use fastrand::Rng;

use crate::scene::{
    Component, Deed, Edit, Node, Scene, Target, Value, find, find_mut,
    path::paths,
    read,
    samples::{frozen, random_edit, scene},
    walk, write,
};

const PENDULUM: &str = r#"nodes: [
    (name: "Pin", components: [Body(kind: Static)]),
    (name: "Bob", components: [Body(), Joint(connected: "Pin")]),
]"#;

fn connected(scene: &Scene, path: &str) -> Option<String> {
    let joint = |component: &Component| {
        if let Component::Joint(joint) = component {
            Some(joint.clone())
        } else {
            None
        }
    };
    find(&scene.nodes, path)
        .unwrap()
        .components
        .iter()
        .find_map(joint)
        .unwrap()
        .connected
}

fn floor_property(scene: &Scene) -> Value {
    let Component::Script(script) = &find(&scene.nodes, "Player").unwrap().components[2] else {
        panic!("no script")
    };
    script.properties["floor"].clone()
}

fn deeds_at_frame_90(scene: &Scene) -> Vec<Deed> {
    find(&scene.nodes, "Player")
        .unwrap()
        .colliders()
        .next()
        .unwrap()
        .handlers[2]
        .then
        .clone()
}

#[test]
fn references_follow_a_renamed_node_and_its_children() {
    let mut scene = frozen();
    let applied = Edit::Rename {
        node: "Rig".into(),
        name: "Crane".into(),
    }
    .apply(&mut scene)
    .unwrap();
    assert_eq!(applied.path_now("Rig/Lamp").as_deref(), Some("Crane/Lamp"));
    assert_eq!(connected(&scene, "Crane/Lamp").as_deref(), Some("Crane"));
    assert_eq!(
        deeds_at_frame_90(&scene)[1].target(),
        Some(&Target::Node("Crane/Lamp".into()))
    );
}

#[test]
fn references_let_go_of_a_removed_node() {
    let mut scene = frozen();
    let applied = Edit::Remove {
        nodes: vec!["Floor".into(), "Rig".into(), "Rig/Lamp".into()],
    }
    .apply(&mut scene);
    assert_eq!(applied.unwrap().path_now("Rig/Lamp"), None);
    assert_eq!(paths(&scene.nodes), ["Player"]);
    assert_eq!(floor_property(&scene), Value::Null);
    assert_eq!(deeds_at_frame_90(&scene).len(), 1);
    Edit::Remove {
        nodes: vec!["Player".into()],
    }
    .apply(&mut scene)
    .unwrap();
    assert_eq!(scene.probes[0].pinned_to, None);
}

#[test]
fn a_joint_between_two_originals_joins_their_copies() {
    let mut scene = scene(PENDULUM);
    let applied = Edit::Duplicate {
        nodes: vec!["Pin".into(), "Bob".into()],
    }
    .apply(&mut scene)
    .unwrap();
    assert_eq!(applied.created, ["Pin[1]", "Bob[1]"]);
    assert_eq!(connected(&scene, "Bob[0]").as_deref(), Some("Pin[0]"));
    assert_eq!(connected(&scene, "Bob[1]").as_deref(), Some("Pin[1]"));
}

#[test]
fn a_copy_of_one_end_hangs_from_the_same_pin() {
    let mut scene = scene(PENDULUM);
    Edit::Duplicate {
        nodes: vec!["Bob".into()],
    }
    .apply(&mut scene)
    .unwrap();
    assert_eq!(connected(&scene, "Bob[1]").as_deref(), Some("Pin"));
}

#[test]
fn a_namesake_put_in_front_does_not_take_over_references() {
    let mut scene = scene(PENDULUM);
    let node = Box::new(Node {
        name: "Pin".into(),
        ..Node::default()
    });
    let applied = Edit::Insert {
        parent: None,
        index: Some(0),
        node,
    }
    .apply(&mut scene)
    .unwrap();
    assert_eq!(applied.created, ["Pin[0]"]);
    assert_eq!(connected(&scene, "Bob").as_deref(), Some("Pin[1]"));
}

#[test]
fn a_node_moves_under_a_later_sibling_but_not_into_itself() {
    let mut scene = frozen();
    Edit::Move {
        node: "Floor".into(),
        parent: Some("Rig/Lamp".into()),
        index: None,
    }
    .apply(&mut scene)
    .unwrap();
    assert_eq!(
        floor_property(&scene),
        Value::Component("Rig/Lamp/Floor".into(), 1)
    );
    let inward = Edit::Move {
        node: "Rig".into(),
        parent: Some("Rig/Lamp".into()),
        index: None,
    };
    assert_eq!(
        inward.apply(&mut scene).unwrap_err().id,
        "scene-move-into-itself"
    );
}

#[test]
fn references_to_components_are_renumbered() {
    let mut scene = frozen();
    let first = Edit::RemoveComponent {
        node: "Floor".into(),
        index: 0,
    };
    first.apply(&mut scene).unwrap();
    assert_eq!(floor_property(&scene), Value::Component("Floor".into(), 0));
    first.apply(&mut scene).unwrap();
    assert_eq!(floor_property(&scene), Value::Null);
}

#[test]
fn several_edits_are_made_all_or_none() {
    let mut scene = frozen();
    let edits = vec![
        Edit::SetName("New".into()),
        Edit::SetActive {
            node: "Nobody".into(),
            active: false,
        },
    ];
    assert_eq!(
        Edit::Several(edits).apply(&mut scene).unwrap_err().id,
        "scene-no-node"
    );
    assert_eq!(scene, frozen());
}

#[test]
fn a_group_needs_a_name_of_its_own() {
    let refusal = |row, name: &str| {
        Edit::NameGroup {
            row,
            name: Some(name.into()),
        }
        .apply(&mut frozen())
        .unwrap_err()
        .id
    };
    assert_eq!(refusal(0, "WORLD"), "scene-default-group-fixed");
    assert_eq!(refusal(5, " "), "scene-group-unnamed");
    assert_eq!(refusal(5, "COIN"), "scene-group-name-taken");
    assert_eq!(refusal(32, "EXTRA"), "scene-too-many-groups");
}

#[test]
fn after_any_edits_the_scene_saves_and_reads_back() {
    for seed in 0..12 {
        let mut scene = frozen();
        let mut random = Rng::with_seed(seed);
        for _ in 0..30 {
            let before = scene.clone();
            let edit = random_edit(&scene, &mut random);
            if edit.apply(&mut scene).is_err() {
                assert_eq!(scene, before, "seed {seed}: {edit:?}");
            }
        }
        assert_eq!(read(&write(&scene), "saved.ron"), Ok(scene), "seed {seed}");
    }
}

#[test]
fn a_path_that_is_followed_leads_to_the_same_node() {
    for seed in 0..12 {
        let mut scene = frozen();
        let mut random = Rng::with_seed(seed);
        for _ in 0..30 {
            // Depth does not matter to anything else, so it can mark each node.
            let known = paths(&scene.nodes);
            for (mark, path) in known.iter().enumerate() {
                find_mut(&mut scene.nodes, path).unwrap().z = mark as f64;
            }
            let edit = random_edit(&scene, &mut random);
            let Ok(applied) = edit.apply(&mut scene) else {
                continue;
            };
            if matches!(edit, Edit::Replace { .. }) {
                continue;
            }
            let now = walk(&scene.nodes);
            for (mark, path) in known.iter().enumerate() {
                let found = applied
                    .path_now(path)
                    .map(|path| now.iter().find(|(own, _)| *own == path).unwrap().1.z);
                assert!(
                    found.is_none_or(|found| found == mark as f64),
                    "seed {seed}: {path} after {edit:?}"
                );
                assert!(
                    found.is_some() || matches!(edit, Edit::Remove { .. }),
                    "seed {seed}: {path} after {edit:?}"
                );
            }
        }
    }
}
