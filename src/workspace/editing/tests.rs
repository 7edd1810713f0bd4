use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use fastrand::Rng;

use super::{Command as Editing, NodeChange, SaveQuestion, data_files};
use crate::{
    rules::RuleSet,
    scene::{self, Edit, samples},
    workspace::{
        Command, Item, Source, Workspace, gallery,
        samples::{opened, wait, with_scene},
    },
};

fn platformer(home: &Path) -> (Workspace, PathBuf) {
    let workspace = opened(home, Source::Gallery(gallery::named("platformer").unwrap()));
    let file = workspace.creator_file().unwrap();
    (workspace, file)
}

#[test]
fn unsaved_work_comes_back_after_a_crash() {
    let home = tempfile::tempdir().unwrap();
    let mut first = opened(home.path(), Source::Untitled);
    first.apply(Edit::SetName("Lost?".into()).into());
    wait(&mut first, |_| home.path().join("recovery/0.ron").exists());
    let mut beside = opened(home.path(), Source::Untitled);
    beside.tick(Duration::ZERO);
    assert!(
        beside.editing.abandoned().is_none(),
        "a window that is still open keeps its work"
    );
    drop((first, beside));

    let mut next = opened(home.path(), Source::Untitled);
    wait(&mut next, |workspace| {
        workspace.editing.abandoned().is_some()
    });
    next.apply(Editing::Recover.into());
    assert!(next.scene().name == "Lost?" && next.has_unsaved_work());
}

#[test]
fn the_frozen_recovery_file_and_notes_open_whole() {
    let home = tempfile::tempdir().unwrap();
    let (mut workspace, file) = platformer(home.path());
    workspace.apply(Edit::SetBitNames([(3, "X".to_owned())].into()).into());
    workspace.editing.writer.flush();
    let notes_file = data_files::file_for(&home.path().join("notes"), &file);
    assert!(notes_file.exists());
    drop(workspace);
    fs::write(
        notes_file,
        include_str!("../../../tests/samples/notes-v1.ron"),
    )
    .unwrap();
    fs::create_dir_all(home.path().join("recovery")).unwrap();
    fs::write(
        home.path().join("recovery/0.ron"),
        include_str!("../../../tests/samples/recovery-v1.ron"),
    )
    .unwrap();

    let mut workspace = opened(home.path(), Source::File(file));
    let scene = workspace.scene();
    let spring = scene::find(&scene.nodes, "Canvas/Spring")
        .unwrap()
        .colliders()
        .next()
        .unwrap();
    assert_eq!(scene.probes[0].name, "Feet");
    assert_eq!(scene.handlers.len(), 1);
    assert_eq!(spring.handlers[0].when.first, Some(2));
    assert_eq!(scene.kinds[0].masks.group, -1);
    assert_eq!(scene.bit_names[&0], "WALL");
    assert!(!workspace.has_unsaved_work());
    workspace.tick(Duration::ZERO);
    workspace.apply(Editing::Recover.into());
    assert_eq!(workspace.scene().nodes[0].name, "箱子");
}

#[test]
fn a_saved_scene_is_reloaded_and_a_half_written_one_is_not() {
    let home = tempfile::tempdir().unwrap();
    let (mut workspace, file) = platformer(home.path());
    let text = fs::read_to_string(&file).unwrap();
    let gate = workspace.node_at("Canvas/Gate").unwrap();
    workspace.apply(Command::Select(vec![Item::Node(gate)]));
    workspace.apply(
        Edit::SetActive {
            node: "Canvas/Spikes".into(),
            active: false,
        }
        .into(),
    );
    fs::write(&file, &text[..text.len() / 2]).unwrap();
    wait(&mut workspace, |workspace| {
        workspace.editing.reload_failure().is_some()
    });
    assert!(workspace.node_at("Canvas/Gate").is_some());

    fs::write(&file, text.replace("\"Sentry\"", "\"Guard\"")).unwrap();
    wait(&mut workspace, |workspace| {
        workspace.node_at("Canvas/Guard").is_some()
    });
    let frame = workspace.frame();
    assert_eq!(&*frame.node(workspace.selected_nodes()[0]).name, "Gate");
    assert!(
        !frame
            .node(workspace.node_at("Canvas/Spikes").unwrap())
            .active
            && workspace.editing.reload_failure().is_none()
    );
}

#[test]
#[cfg(feature = "scripts")]
fn a_saved_script_runs_again_beside_the_old_run() {
    let home = tempfile::tempdir().unwrap();
    let (mut workspace, file) = platformer(home.path());
    workspace.apply(Command::Seek(30));
    workspace.run.arrive();
    let script = file.with_file_name("scripts/Player.ts");
    fs::write(
        &script,
        fs::read_to_string(&script)
            .unwrap()
            .replace("run * this.speed", "run + 3"),
    )
    .unwrap();
    wait(&mut workspace, |workspace| {
        workspace.run.old.is_some() && !workspace.run.is_busy()
    });
    let player = workspace.node_at("Canvas/Player").unwrap();
    let [new, old] = [
        workspace.frame(),
        workspace.run.old.as_ref().unwrap().frame(),
    ];
    assert_eq!((new.number(), old.number()), (30, 30));
    assert!(new.world_pose(player).point().x > old.world_pose(player).point().x + 30.0);
}

#[test]
fn a_file_that_someone_else_has_written_is_not_replaced_unasked() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.ron");
    fs::write(&file, "(version: 1)").unwrap();
    let mut workspace = opened(home.path(), Source::File(file.clone()));
    workspace.apply(Edit::SetName("Ours".into()).into());
    fs::write(&file, "(version: 1, name: \"Theirs\")").unwrap();
    workspace.apply(Editing::Save.into());
    assert!(matches!(
        workspace.editing.question(),
        Some(SaveQuestion::ChangedOnDisk(_))
    ));
    assert!(fs::read_to_string(&file).unwrap().contains("Theirs"));
}

#[test]
fn random_edits_of_a_running_scene_are_all_undone() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("a.ron");
    fs::write(&file, samples::FROZEN).unwrap();
    for seed in 0..samples::fuzz_seeds(12) {
        let mut workspace = opened(home.path(), Source::File(file.clone()));
        let random = &mut Rng::with_seed(seed);
        let original = workspace.scene().clone();
        for _ in 0..40 {
            let nodes: Vec<_> = workspace.frame().nodes().collect();
            let command = match random.u8(..12) {
                0 => Command::Seek(random.u32(..20)),
                1 => Command::Select(random.choice(nodes).map(Item::Node).into_iter().collect()),
                2 => Command::Rules(RuleSet::ALL[random.usize(..6)]),
                3 => [Editing::Delete, Editing::Duplicate, Editing::MakePrefab][random.usize(..3)]
                    .clone()
                    .into(),
                4 => [Command::Undo, Command::Redo][random.usize(..2)].clone(),
                _ => samples::random_edit(workspace.scene(), random).into(),
            };
            workspace.apply(command);
            workspace.apply(Command::EndGesture);
            workspace.apply(Command::Step);
            workspace.tick(Duration::ZERO);
        }
        workspace.finish_findings();
        assert!(
            workspace
                .toasts
                .iter()
                .all(|toast| toast.message.id != "findings-failed"),
            "seed {seed}"
        );
        for _ in 0..40 {
            workspace.apply(Command::Undo);
        }
        assert_eq!(*workspace.scene(), original, "seed {seed}");
    }
}

#[test]
fn a_changed_field_goes_to_each_selected_node_and_leaves_their_other_fields() {
    let (mut workspace, _home) = with_scene(
        r#"nodes: [
            (name: "A", components: [Collider(shape: Circle(radius: 1))]),
            (name: "B", position: (5, 6), components: [Body(), Collider(tag: 7)]),
        ]"#,
    );
    workspace.send(Editing::SelectAll);
    let change_a = |workspace: &mut Workspace, change: &dyn Fn(&mut scene::Node) -> NodeChange| {
        let id = workspace.node_at("A").unwrap();
        let node = workspace.scene().nodes[0].clone();
        for command in workspace.commands_for(id, &node, change(&mut node.clone())) {
            workspace.send(command);
        }
    };
    change_a(&mut workspace, &|node| {
        node.position.x = 9.0;
        NodeChange::Placement(node.placement())
    });
    change_a(&mut workspace, &|node| {
        let mut collider = node.colliders().next().unwrap().clone();
        collider.sensor = true;
        NodeChange::Fields {
            index: 0,
            changed: scene::Component::Collider(collider),
        }
    });
    let expected = samples::scene(
        r#"nodes: [
            (name: "A", position: (9, 0), components: [
                Collider(shape: Circle(radius: 1), sensor: true),
            ]),
            (name: "B", position: (9, 6), components: [Body(), Collider(tag: 7, sensor: true)]),
        ]"#,
    );
    assert_eq!(workspace.scene().nodes, expected.nodes);
}
