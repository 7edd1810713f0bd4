use std::sync::Arc;

use super::{Command as Viewing, Hideable};
use crate::{
    frame::Action,
    geometry::Vec2,
    rules::Query,
    scene::{Edit, Probe},
    view::panels::{ProjectRow, hidden_sign, hiding_choices, project_rows},
    workspace::{
        Command, Item, Workspace,
        samples::{Shooter, with_scene},
    },
};

const TOWER: &str = r#"nodes: [
    (name: "Floor", position: (0, -10), components: [
        Body(kind: Static), Collider(shape: Box(size: (400, 20)))]),
    (name: "Crates", children: [
        (name: "Top", position: (0, 90), components: [
            Body(group: 2), Collider(group: 2, shape: Box(size: (40, 40)))],
            children: [(name: "Art")]),
        (name: "Base", position: (0, 30), components: [
            Body(), Collider(shape: Box(size: (40, 40)))]),
    ]),
]"#;

fn shown_names(workspace: &Workspace) -> Vec<&str> {
    let frame = workspace.frame();
    let shown = frame.nodes().filter(|&node| workspace.shows_node(node));
    shown.map(|node| &*frame.node(node).name).collect()
}

fn node(path: &str) -> Vec<Hideable> {
    vec![Hideable::Node(path.into())]
}

#[test]
fn a_hidden_node_takes_those_below_it_along_and_stays_hidden_after_a_restart() {
    let (mut workspace, _home) = with_scene(TOWER);
    workspace.send(Viewing::Hide(node("Crates")));
    workspace.send(Command::Restart);
    assert_eq!(shown_names(&workspace), ["Floor"]);
    assert_eq!(hidden_sign(&workspace).unwrap(), "Hidden: Crates");

    workspace.send(Viewing::Show(workspace.node_at("Crates/Base").unwrap()));
    assert_eq!(hidden_sign(&workspace), None);
}

#[test]
fn a_group_is_hidden_or_shown_alone_with_the_art_of_its_members() {
    let (mut workspace, _home) = with_scene(TOWER);
    let top = Item::Node(workspace.node_at("Crates/Top").unwrap());
    let [_, _, (_, hide_group), (_, solo_group)] = &hiding_choices(&workspace, &[top])[..] else {
        panic!("a node in one group has four choices");
    };
    workspace.send(hide_group.clone());
    assert_eq!(shown_names(&workspace), ["Floor", "Crates", "Base"]);
    workspace.send(solo_group.clone());
    assert_eq!(shown_names(&workspace), ["Top", "Art"]);
}

#[test]
fn hiding_changes_neither_the_run_nor_the_document() {
    let height_after_falling = |hidden: Vec<Hideable>| {
        let (mut workspace, _home) = with_scene(TOWER);
        workspace.send(Viewing::Hide(hidden));
        workspace.send(Command::Seek(90));
        assert!(!workspace.document.is_modified() && !workspace.document.can_undo());
        let base = workspace.node_at("Crates/Base").unwrap();
        workspace.frame().world_pose(base).point().y
    };
    let with_floor_hidden = height_after_falling(node("Floor"));
    assert!((19.0..22.0).contains(&with_floor_hidden));
    assert_eq!(with_floor_hidden, height_after_falling(Vec::new()));
}

#[test]
fn a_canvas_gives_its_camera_the_height_of_the_screen_unless_it_is_told_not_to() {
    let size_seen = |is_aligned: bool| {
        let (workspace, _home) = with_scene(&format!(
            r#"settings: (screen: (800, 400)), nodes: [(name: "Canvas", components: [
                Foreign(class: "cc.Canvas", properties: {{
                    "_alignCanvasWithScreen": Bool({is_aligned}),
                    "_cameraComponent": Component("Canvas/Camera", 0)}})],
                children: [(name: "Camera", components: [
                    Foreign(class: "cc.Camera", properties: {{
                        "_projection": Number(0), "_orthoHeight": Number(50)}})])])]"#
        ));
        workspace.game_camera().unwrap().bounds().size()
    };
    assert_eq!(size_seen(true), Vec2::new(800.0, 400.0));
    assert_eq!(size_seen(false), Vec2::new(200.0, 100.0));
}

fn marked_scenes(workspace: &Workspace) -> Vec<&str> {
    let mut marked = Vec::new();
    for row in project_rows(workspace, "") {
        if let ProjectRow::Scene {
            file,
            is_open: true,
        } = row
        {
            marked.push(file);
        }
    }
    marked
}

#[test]
fn the_title_and_the_list_name_the_scene_that_is_running_at_the_playhead() {
    const FIRST: &str = "assets/scenes/Level1.scene";
    const SECOND: &str = "assets/scenes/Level2.scene";
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    let next = workspace.project().unwrap().load(SECOND).unwrap();
    workspace.send(Command::Seek(5));
    workspace.send(Command::Act(Action::LoadScene {
        scene: Arc::new(next.scene),
        keep: Vec::new(),
    }));
    workspace.send(Command::Seek(10));
    assert_eq!(workspace.title().to_string(), "Level2");
    assert_eq!(workspace.document_title().to_string(), "Level1");
    assert_eq!(marked_scenes(&workspace), [SECOND]);
    // An edit of one of its nodes must not land on a namesake in the open scene.
    let mut nodes = workspace.frame().nodes();
    assert!(nodes.all(|node| workspace.saved_node(node).is_none()));
    drop(nodes);

    workspace.send(Command::Seek(2));
    assert_eq!(workspace.title().to_string(), "Level1");
    assert_eq!(marked_scenes(&workspace), [FIRST]);
}

#[test]
fn a_probe_does_not_mark_a_creator_scene_as_changed_and_is_not_lost() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    let probes = vec![Probe {
        name: "Point".into(),
        query: Query::Point { at: Vec2::ONE },
        pinned_to: None,
    }];
    workspace.send(Edit::SetProbes(probes.clone()));
    assert!(!workspace.document.is_modified());
    workspace.open_now(shooter.level(2)).unwrap();
    workspace.open_now(shooter.level(1)).unwrap();
    assert_eq!(workspace.scene().probes, probes);
    assert!(!workspace.document.is_modified());

    workspace.send(Edit::SetName("Other".into()));
    assert!(workspace.document.is_modified());
}
