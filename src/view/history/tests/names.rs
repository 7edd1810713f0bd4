//! Names that tell twins apart.

use std::sync::Arc;

use crate::{
    frame::{Action, NodeId},
    timeline::names_of_pair,
    view::{
        history::Naming,
        test_scenes::{assert_lines, open_scene},
    },
    workspace::{Command, Workspace, viewing::Hideable},
};

const TWINS: &str = r#"
    matrix: [(name: "ENEMY", meets: ["DEFAULT"])],
    nodes: [
        (name: "Left", children: [
            (name: "Wall", components: [Collider()]),
            (name: "Door", components: [Collider(), Collider()])]),
        (name: "Right", children: [(name: "Wall", components: [Collider()])]),
        (name: "Tank", components: [Collider()]),
        (name: "Tank", components: [Collider(group: "ENEMY")]),
    ],
    prefabs: [(name: "Bullet", root: (name: "Bullet", components: [Collider()], children: [
        (name: "Tip", components: [Collider()])]))],
"#;

fn collider_names(workspace: &Workspace) -> Vec<String> {
    let naming = Naming::of(workspace);
    workspace
        .frame()
        .colliders()
        .map(|id| naming.name(id))
        .collect()
}

fn spawn_bullet(workspace: &mut Workspace) -> NodeId {
    let id = workspace.frame().next_node();
    let node = Arc::new(workspace.scene().prefabs[0].root.clone());
    workspace.send(Command::Act(Action::Create {
        node,
        parent: Some(NodeId::ROOT),
    }));
    workspace.send(Command::Step);
    id
}

#[test]
fn a_scenes_twins_go_by_their_numbers_or_their_parents() {
    let (workspace, _home) = open_scene(TWINS);
    assert_lines(
        &collider_names(&workspace),
        &[
            "Left/Wall",
            "Door #0",
            "Door #1",
            "Right/Wall",
            "Tank[0]",
            "Tank[1]",
        ],
    );
    let ids: Vec<_> = workspace.frame().colliders().collect();
    let pair = |a: usize, b: usize| names_of_pair(workspace.frame(), [ids[a], ids[b]]);
    assert_eq!(pair(0, 4), ["Wall", "Tank"]);
    assert_eq!(pair(0, 3), ["Left/Wall", "Right/Wall"]);
    assert_eq!(pair(4, 5), ["Tank (DEFAULT)", "Tank (ENEMY)"]);
}

#[test]
fn spawns_are_counted_over_the_run_though_their_paths_repeat() {
    let (mut workspace, _home) = open_scene(TWINS);
    let first = spawn_bullet(&mut workspace);
    assert_lines(&collider_names(&workspace)[6..], &["Bullet", "Tip"]);
    workspace.send(Command::Act(Action::Destroy(first)));
    workspace.send(Command::Step);

    let second = spawn_bullet(&mut workspace);
    assert_eq!(
        workspace.frame().node(first).path,
        workspace.frame().node(second).path
    );
    assert_lines(
        &collider_names(&workspace)[6..],
        &["Bullet (2)", "Bullet (2)/Tip"],
    );
    assert!(Hideable::node(workspace.frame(), first) != Hideable::node(workspace.frame(), second));
    workspace.send(Command::Seek(1));
    assert_lines(
        &collider_names(&workspace)[6..],
        &["Bullet (1)", "Bullet (1)/Tip"],
    );
}
