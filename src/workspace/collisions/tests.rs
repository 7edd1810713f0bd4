//! Changes to groups and prefabs, from the first try to the files.

use std::{fs, time::Duration};

use super::Command as Collisions;
use crate::{
    diagnose::kinds::Proposal,
    geometry::Vec2,
    rules::Group,
    scene::{self, Component, Edit, Part, Setting},
    workspace::{
        Command, Dialog, Request, Source, Workspace,
        editing::{Command as Editing, SaveAnswer, SaveQuestion},
        samples::{Shooter, opened, wait},
    },
};

const SHOT: &str = "assets/prefabs/Shot.prefab";
const RAIDER: &str = "assets/prefabs/Raider.prefab";
const SETTINGS: &str = "settings/v2/packages/project.json";

fn give_own_group(workspace: &mut Workspace, kind: &str, from: &str, name: &str) {
    let kind = workspace.kind(kind, from);
    let (new_group, group) =
        Proposal::new_group(&workspace.scene().matrix, name, Some(kind.group)).unwrap();
    workspace.send(new_group.and(workspace.collisions.kinds.moving(kind, group)));
}

fn set_on_raiders(workspace: &mut Workspace, to: Setting) {
    let kinds = &workspace.collisions.kinds;
    let member = kinds.first_member(workspace.kind("Raider", "ENEMY"));
    workspace.send(kinds.setting(member, Part::Collider(0), to, true));
}

/// The group that a node's first collider is in, in the run.
fn group_of(workspace: &Workspace, name: &str) -> String {
    let frame = workspace.frame();
    let collider = frame
        .colliders()
        .find(|&id| frame.name_of(id) == name)
        .unwrap();
    frame.matrix().label(frame.filtering_group(collider))
}

fn group_of_next_shot(workspace: &mut Workspace) -> String {
    workspace.send(Command::Restart);
    workspace.send(Collisions::Spawn {
        name: Some(SHOT.into()),
        at: Vec2::ZERO,
        velocity: None,
    });
    group_of(workspace, "Shot")
}

fn save(workspace: &mut Workspace) {
    workspace.send(Editing::SaveToProject);
    workspace.send(Editing::ConfirmProjectSave(true));
}

fn open_level(workspace: &mut Workspace, shooter: &Shooter, level: u8) {
    workspace.apply(Command::Open(shooter.level(level)));
    wait(workspace, |workspace| workspace.opening().is_none());
    workspace.send(Command::Play(false));
}

#[test]
fn a_moved_prefab_takes_every_instance_and_later_spawn_along_and_is_undone() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    give_own_group(&mut workspace, "Raider", "ENEMY", "SHIP");
    give_own_group(&mut workspace, "Shot", "PLAYER", "SHOT");
    assert_eq!(
        [
            group_of(&workspace, "Raider"),
            group_of(&workspace, "Chief")
        ],
        ["SHIP", "SHIP"]
    );
    assert_eq!(group_of_next_shot(&mut workspace), "SHOT");
    assert!(shooter.changed_files().is_empty());

    workspace.send(Command::Undo);
    assert_eq!(
        [
            group_of_next_shot(&mut workspace),
            group_of(&workspace, "Chief")
        ],
        ["PLAYER", "SHIP"]
    );
    workspace.send(Command::Undo);
    assert!(group_of(&workspace, "Chief") == "ENEMY" && !workspace.has_unsaved_work());
    workspace.send(Command::Redo);
    assert_eq!(group_of(&workspace, "Chief"), "SHIP");
}

#[test]
fn changes_last_across_scenes_and_leaving_the_project_offers_to_save_them() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    give_own_group(&mut workspace, "Raider", "ENEMY", "SHIP");
    open_level(&mut workspace, &shooter, 2);
    assert_eq!(
        (
            workspace.scene().name.as_str(),
            group_of(&workspace, "Raider").as_str()
        ),
        ("Level2", "SHIP")
    );
    workspace.send(Command::Undo);
    assert_eq!(
        (
            workspace.scene().name.as_str(),
            group_of(&workspace, "Raider").as_str()
        ),
        ("Level2", "ENEMY")
    );
    workspace.send(Command::Redo);

    workspace.apply(Command::Open(Source::Untitled));
    assert_eq!(
        workspace.editing.question(),
        Some(&SaveQuestion::UnsavedProject)
    );
    workspace.apply(Editing::Answer(SaveAnswer::Yes).into());
    workspace.apply(Editing::ConfirmProjectSave(true).into());
    wait(&mut workspace, |workspace| workspace.project().is_none());
    assert_eq!(shooter.changed_files(), [RAIDER, SETTINGS]);
}

#[test]
fn changes_come_back_after_a_crash() {
    let shooter = Shooter::copy();
    let mut first = shooter.open(1);
    give_own_group(&mut first, "Shot", "PLAYER", "SHOT");
    wait(&mut first, |_| {
        shooter.home().join("recovery/0.ron").exists()
    });
    drop(first);

    let mut next = opened(&shooter.home(), Source::Untitled);
    wait(&mut next, |workspace| {
        workspace.editing.abandoned().is_some()
    });
    next.send(Editing::Recover);
    assert_eq!(group_of_next_shot(&mut next), "SHOT");
}

#[test]
fn a_save_writes_only_the_values_and_is_reverted_after_a_restart() {
    let shooter = Shooter::copy();
    let before = fs::read_to_string(shooter.path(SHOT)).unwrap();
    let mut workspace = shooter.open(1);
    give_own_group(&mut workspace, "Shot", "PLAYER", "SHOT");
    workspace.send(Editing::SaveToProject);
    workspace.send(Editing::ConfirmProjectSave(false));
    assert!(shooter.changed_files().is_empty());
    save(&mut workspace);
    assert!(!workspace.has_unsaved_work() && !workspace.can_save_to_project());
    assert_eq!(shooter.changed_files(), [SHOT, SETTINGS]);
    assert_eq!(
        fs::read_to_string(shooter.path(SHOT)).unwrap(),
        before.replace("\"_group\": 2", "\"_group\": 8")
    );
    let settings = fs::read_to_string(shooter.path(SETTINGS)).unwrap();
    let settings: serde_json::Value = serde_json::from_str(&settings).unwrap();
    let physics = &settings["physics"];
    assert_eq!(physics["collisionGroups"][2]["name"], "SHOT");
    assert_eq!(physics["collisionGroups"][2]["index"], 3);
    // Like PLAYER, it meets DEFAULT and ENEMY.
    assert_eq!(physics["collisionMatrix"]["3"], 0b101);
    drop(workspace);

    let mut workspace = shooter.open(2);
    assert_eq!(group_of_next_shot(&mut workspace), "SHOT");
    workspace.send(Editing::RevertProjectSave);
    workspace.send(Editing::ConfirmProjectSave(true));
    assert!(shooter.changed_files().is_empty() && !workspace.has_unsaved_work());
    assert_eq!(fs::read_to_string(shooter.path(SHOT)).unwrap(), before);
    assert_eq!(group_of_next_shot(&mut workspace), "PLAYER");
}

#[test]
fn undo_after_a_save_is_a_change_to_save() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    give_own_group(&mut workspace, "Raider", "ENEMY", "SHIP");
    save(&mut workspace);
    workspace.send(Command::Undo);
    assert_eq!(group_of(&workspace, "Chief"), "ENEMY");
    assert!(workspace.scene().matrix.find("SHIP").is_none() && workspace.can_save_to_project());
    save(&mut workspace);
    assert!(!shooter.changed_files().contains(&RAIDER.to_owned()));
}

#[test]
fn a_file_that_changed_under_the_diff_stops_every_file_and_is_shown_again() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    give_own_group(&mut workspace, "Shot", "PLAYER", "SHOT");
    workspace.send(Editing::SaveToProject);
    shooter.replace(SHOT, "\"_density\": 1", "\"_density\": 7");
    workspace.send(Editing::ConfirmProjectSave(true));
    assert_eq!(shooter.changed_files(), [SHOT]);
    assert_eq!(
        workspace
            .editing
            .save_review()
            .unwrap()
            .changed_on_disk
            .as_deref(),
        Some(SHOT)
    );

    workspace.send(Editing::ConfirmProjectSave(true));
    let text = fs::read_to_string(shooter.path(SHOT)).unwrap();
    assert!(text.contains("\"_density\": 7") && text.contains("\"_group\": 8"));
}

#[test]
fn one_file_that_cannot_be_written_keeps_the_others_as_they_were() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    give_own_group(&mut workspace, "Raider", "ENEMY", "SHIP");
    give_own_group(&mut workspace, "Shot", "PLAYER", "SHOT");
    let mut permissions = fs::metadata(shooter.path(SHOT)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(shooter.path(SHOT), permissions).unwrap();
    save(&mut workspace);
    assert!(shooter.changed_files().is_empty() && workspace.can_save_to_project());
    let names_the_file = |request: &Request| match request {
        Request::Dialog(Dialog::Failure(why)) => why.to_string().contains("Shot.prefab"),
        _ => false,
    };
    assert!(workspace.take_requests().iter().any(names_the_file));
}

#[test]
fn a_revert_leaves_alone_what_someone_has_changed_since() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    give_own_group(&mut workspace, "Shot", "PLAYER", "SHOT");
    save(&mut workspace);
    shooter.replace(SHOT, "\"_density\": 1", "\"_density\": 7");
    workspace.send(Editing::RevertProjectSave);
    assert!(workspace.editing.save_review().is_none());
    assert_eq!(shooter.changed_files(), [SHOT, SETTINGS]);
}

#[test]
fn an_instance_keeps_its_override_and_one_that_it_lacks_is_a_step_by_hand() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    let collider = |workspace: &Workspace, node: &str| {
        scene::find(&workspace.scene().nodes, node)
            .unwrap()
            .colliders()
            .next()
            .unwrap()
            .clone()
    };
    set_on_raiders(&mut workspace, Setting::Friction(0.9));
    assert_eq!(
        ["Raider", "Chief"].map(|node| collider(&workspace, node).friction.unwrap()),
        [0.9, 0.5]
    );

    let mut changed = collider(&workspace, "Chief");
    changed.friction = Some(0.7);
    changed.sensor = false;
    let component = Component::Collider(changed);
    workspace.send(Edit::ReplaceComponent {
        node: "Chief".into(),
        index: 1,
        component,
    });
    workspace.send(Editing::SaveToProject);
    let by_hand = &workspace.editing.save_review().unwrap().save.by_hand;
    assert!(
        by_hand.len() == 1
            && by_hand[0]
                .to_string()
                .contains("Chief#0: set sensor to false in Creator")
    );
    workspace.send(Editing::ConfirmProjectSave(true));
    assert!(
        workspace.has_unsaved_work() && !collider(&workspace, "Chief").sensor,
        "the step is still to do"
    );

    let reopened = shooter.open(1);
    assert_eq!(
        ["Raider", "Chief"].map(|node| collider(&reopened, node).friction.unwrap()),
        [0.9, 0.7]
    );
    assert!(collider(&reopened, "Chief").sensor);
}

#[test]
fn nothing_else_in_a_scene_is_written() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    workspace.send(Edit::SetActive {
        node: "Wall".into(),
        active: false,
    });
    workspace.send(Proposal::of_cells([([0, 2], true)]));
    workspace.send(Editing::SaveToProject);
    assert_eq!(
        workspace.editing.save_review().unwrap().save.by_hand.len(),
        1
    );
    workspace.send(Editing::ConfirmProjectSave(true));
    assert_eq!(shooter.changed_files(), [SETTINGS]);
}

#[test]
fn a_deleted_groups_kinds_go_to_default_in_every_file() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    workspace.send(workspace.collisions.kinds.deleting(2));
    save(&mut workspace);
    let reopened = shooter.open(2);
    assert_eq!(
        (
            reopened.scene().matrix.find("ENEMY"),
            reopened.scene().matrix.rows[1]
        ),
        (None, 1)
    );
    assert_eq!(
        reopened.collisions.kinds.in_group(Group::of_row(2)).count(),
        0
    );
    assert_eq!(group_of(&reopened, "Raider"), "DEFAULT");
}

#[test]
fn the_frozen_recovery_copy_and_last_save_open_whole() {
    let shooter = Shooter::copy();
    let project = shooter.path("").display().to_string().replace('\\', "/");
    let frozen =
        include_str!("../../../tests/samples/recovery-v2.ron").replace("/shooter/", &project);
    fs::create_dir_all(shooter.home().join("recovery")).unwrap();
    fs::write(shooter.home().join("recovery/0.ron"), frozen).unwrap();
    let mut workspace = opened(&shooter.home(), Source::Untitled);
    workspace.tick(Duration::ZERO);
    workspace.send(Editing::Recover);
    assert_eq!(group_of_next_shot(&mut workspace), "SHOT");
    let changes = workspace.document.present().changes();
    assert_eq!((changes.settings.len(), changes.in_code.len()), (9, 1));

    workspace.send(Collisions::DiscardChanges);
    workspace.send(Proposal::of_cells([([0, 2], true)]));
    save(&mut workspace);
    let last_save = fs::read_dir(shooter.home().join("saves"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::write(
        last_save,
        include_str!("../../../tests/samples/last-save-v1.ron"),
    )
    .unwrap();
    workspace.send(Editing::RevertProjectSave);
    workspace.send(Editing::ConfirmProjectSave(true));
    assert!(shooter.changed_files().is_empty());
}
