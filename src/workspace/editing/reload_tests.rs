//! Unsaved edits, and files that change under them.

use std::{fs, time::Duration};

use super::{
    Choice, Command as Editing, SaveAnswer, SaveQuestion,
    sample_level::{
        Brick, Level, brick, bricks_in, changing_collider, conflicts, creator_scene, moving,
    },
};
use crate::{
    scene::{Edit, Handler, Probe, samples},
    workspace::{Command, Item, Workspace},
};

fn shown(workspace: &Workspace) -> Vec<Brick> {
    bricks_in(workspace)
        .into_iter()
        .map(|(_, brick)| brick)
        .collect()
}

#[test]
fn an_edit_waits_while_the_file_lacks_its_node_and_comes_back_with_it() {
    for is_creators in [false, true] {
        let both = [brick(1, "Wall"), brick(2, "Door")];
        let level = Level::new(is_creators, &both);
        let mut workspace = level.open();
        workspace.send(moving("Door", 7.0));
        workspace.send(changing_collider(&workspace, "Door", |collider| {
            collider.friction = Some(0.5);
        }));
        let edited = shown(&workspace);

        level.change(&mut workspace, &both[..1]);
        assert!(workspace.editing.shows_conflicts() && workspace.has_unsaved_work());
        assert!(conflicts(&workspace).concat().contains("(7, 0, 0)"));
        let mut workspace = level.crash_and_recover(workspace, || {});
        level.change(&mut workspace, &both);
        assert_eq!(shown(&workspace), edited);
        assert!(conflicts(&workspace).is_empty() && !workspace.editing.shows_conflicts());
    }
}

#[test]
fn edits_and_notes_follow_a_node_that_creator_has_renamed_and_renumbered() {
    let mut bricks = vec![brick(1, "Brick"), brick(2, "Brick"), brick(3, "Brick")];
    let level = Level::new(true, &bricks);
    let mut workspace = level.open();
    workspace.send(Edit::SetActive {
        node: "Brick[1]".into(),
        active: false,
    });
    workspace.send(changing_collider(&workspace, "Brick[1]", |collider| {
        collider.friction = Some(0.5);
        collider.handlers.push(Handler::default());
    }));
    workspace.send(Edit::SetProbes(vec![probe("Ray", Some("Brick[1]"))]));

    let selected = Item::Node(workspace.node_at("Brick[1]").unwrap());
    workspace.send(Command::Select(vec![selected]));
    bricks.remove(0);
    bricks[0].name = "Gold".into();
    bricks[0].x = 5.0;
    level.change(&mut workspace, &bricks);
    let [gold, other] = &workspace.scene().nodes[..] else {
        panic!()
    };
    assert!(!gold.active && other.active);
    assert_eq!(
        workspace.selected_nodes(),
        [workspace.node_at("Gold").unwrap()]
    );
    assert_eq!(gold.colliders().next().unwrap().handlers.len(), 1);
    assert_eq!(
        workspace.scene().probes[0].pinned_to.as_deref(),
        Some("Gold")
    );
    assert!(conflicts(&workspace).is_empty());

    workspace.send(Editing::SaveToProject);
    workspace.send(Editing::ConfirmProjectSave(true));
    bricks[0].friction = 0.5;
    assert_eq!(
        fs::read_to_string(level.file()).unwrap(),
        creator_scene(&bricks)
    );
}

#[test]
fn a_value_that_the_file_changed_after_a_crash_is_the_users_to_choose() {
    for is_creators in [false, true] {
        let level = Level::new(is_creators, &[brick(1, "Door")]);
        let mut workspace = level.open();
        workspace.send(moving("Door", 7.0));
        workspace.send(changing_collider(&workspace, "Door", |collider| {
            collider.friction = Some(0.5);
        }));
        let mine = shown(&workspace);
        let files = [Brick {
            x: 9.0,
            friction: 0.75,
            ..brick(1, "Door")
        }];
        let mut workspace = level.crash_and_recover(workspace, || level.write(&files));
        assert_eq!(shown(&workspace), files);
        let listed = conflicts(&workspace).concat();
        for value in ["(7, 0, 0)", "(9, 0, 0)", "0.5", "0.75"] {
            assert!(listed.contains(value), "{listed}");
        }

        workspace.send(Editing::Choose(Choice::Mine(None)));
        assert_eq!(shown(&workspace), mine);
        workspace.send(Command::Undo);
        workspace.send(Command::Quit);
        assert_eq!(workspace.editing.question(), Some(&SaveQuestion::Undecided));
        workspace.send(Editing::Answer(SaveAnswer::Cancel));
        workspace.send(Editing::Choose(Choice::Files(None)));
        assert_eq!(shown(&workspace), files);
        assert!(!workspace.has_unsaved_work());
    }
}

#[test]
fn a_choice_settles_only_the_conflict_at_its_place_in_the_list() {
    for is_creators in [false, true] {
        let mut files = [brick(1, "Wall"), brick(2, "Door")];
        let level = Level::new(is_creators, &files);
        let mut workspace = level.open();
        // A reload for each brick, so that the list is made of several parts.
        for index in 0..files.len() {
            let name = files[index].name.clone();
            workspace.send(moving(&name, 7.0));
            workspace.send(changing_collider(&workspace, &name, |collider| {
                collider.friction = Some(0.5);
            }));
            files[index].x += 1.0;
            files[index].friction = 0.75;
            level.change(&mut workspace, &files);
        }
        let listed = conflicts(&workspace);
        assert!(listed.len() >= 2, "{listed:?}");

        for place in 0..listed.len() {
            let mut others = listed.clone();
            let chosen = others.remove(place);
            workspace.send(Editing::Choose(Choice::Files(Some(place))));
            assert_eq!(conflicts(&workspace), others);
            assert_eq!(shown(&workspace), files);
            workspace.send(Command::Undo);

            workspace.send(Editing::Choose(Choice::Mine(Some(place))));
            assert_eq!(conflicts(&workspace), others);
            let mut expected = files.clone();
            let brick = expected.iter_mut().find(|it| chosen.contains(&it.name));
            let brick = brick.unwrap();
            if chosen.contains("(7, 0, 0)") {
                brick.x = 7.0;
            }
            if chosen.contains("0.5") {
                brick.friction = 0.5;
            }
            assert_ne!(expected, files);
            assert_eq!(shown(&workspace), expected);
            workspace.send(Command::Undo);
        }
    }
}

#[test]
fn only_a_gesture_holds_the_recovery_copy_back() {
    let level = Level::new(false, &[brick(1, "Door")]);
    let mut workspace = level.open();
    for (command, is_held_back) in [
        (moving("Door", 7.0).into(), true),
        (Command::EndGesture, false),
        (Command::Undo, false),
        (Command::Redo, false),
    ] {
        workspace.apply(command);
        workspace.tick(Duration::ZERO);
        assert_eq!(workspace.editing.writer.is_holding_back(), is_held_back);
    }
}

#[test]
fn saving_a_creator_scene_shows_the_edits_that_wait_and_else_explains_the_copy() {
    let level = Level::new(true, &[brick(1, "Door")]);
    let mut workspace = level.open();
    workspace.send(moving("Door", 7.0));
    let moved = Brick {
        x: 9.0,
        ..brick(1, "Door")
    };
    level.change(&mut workspace, &[moved]);
    workspace.send(Editing::ShowConflicts(false));
    workspace.send(Editing::Save);
    assert!(workspace.editing.shows_conflicts() && workspace.editing.question().is_none());

    workspace.send(Editing::Choose(Choice::Mine(None)));
    workspace.send(Editing::Save);
    let question = workspace.editing.question();
    assert!(matches!(question, Some(SaveQuestion::Where(_))));
    let toast = workspace.toasts.last().unwrap().message.to_string();
    assert!(toast.contains("a copy as a .ron scene"), "{toast}");
}

#[test]
fn a_deleted_brick_is_not_saved_because_the_file_moved_the_others() {
    let mut bricks = [brick(1, "Brick"), brick(2, "Brick"), brick(3, "Brick")];
    let level = Level::new(false, &bricks);
    let mut workspace = level.open();
    workspace.send(Edit::Remove {
        nodes: vec!["Brick[0]".into()],
    });
    bricks[1].x += 1.0;
    bricks[2].x += 1.0;
    level.change(&mut workspace, &bricks);
    workspace.send(Editing::Save);
    assert_eq!(shown(&level.open()), bricks[1..]);
}

#[test]
fn without_ids_a_node_that_is_renamed_and_changed_is_offered_and_one_that_returns_is_not_doubled() {
    let both = [brick(1, "Wall"), brick(2, "Door")];
    let level = Level::new(false, &both);
    let mut workspace = level.open();
    workspace.send(moving("Door", 7.0));
    level.change(
        &mut workspace,
        &[
            brick(1, "Wall"),
            Brick {
                x: 9.0,
                ..brick(2, "Gate")
            },
        ],
    );
    assert!(
        conflicts(&workspace)
            .concat()
            .contains(r#"may now be "Gate""#)
    );

    level.change(&mut workspace, &both[..1]);
    workspace.send(Editing::Choose(Choice::Mine(None)));
    level.change(&mut workspace, &both);
    workspace.send(Editing::Choose(Choice::Mine(None)));
    assert_eq!(
        shown(&workspace),
        [
            brick(1, "Wall"),
            Brick {
                x: 7.0,
                ..brick(2, "Door")
            }
        ]
    );
}

fn probe(name: &str, pinned_to: Option<&str>) -> Probe {
    Probe {
        name: name.to_owned(),
        pinned_to: pinned_to.map(str::to_owned),
        ..samples::frozen().probes[0].clone()
    }
}

#[test]
fn a_probe_is_pinned_again_when_its_node_comes_back() {
    let both = [brick(1, "Brick"), brick(2, "Brick")];
    let level = Level::new(true, &both);
    let mut workspace = level.open();
    workspace.send(Edit::SetProbes(vec![probe("Ray", Some("Brick[0]"))]));
    level.change(&mut workspace, &[brick(2, "Brick"), brick(3, "Brick")]);
    assert_eq!(workspace.scene().probes, [probe("Ray", None)]);
    assert_eq!(workspace.editing.stray_handlers(), ["Brick[0]"]);
    level.change(&mut workspace, &[brick(2, "Brick"), brick(1, "Brick")]);
    assert_eq!(workspace.scene().probes, [probe("Ray", Some("Brick[1]"))]);
}

#[test]
fn two_windows_on_one_scene_keep_each_others_probes() {
    let level = Level::new(true, &[brick(1, "Door")]);
    let names = || {
        Vec::from_iter(
            level
                .open()
                .scene()
                .probes
                .iter()
                .map(|probe| probe.name.clone()),
        )
    };
    let mut windows = [level.open(), level.open()];
    for (window, probes, expected) in [
        (0, vec!["A"], vec!["A"]),
        (1, vec!["B"], vec!["B", "A"]),
        (0, vec!["C"], vec!["C", "B"]),
        (1, vec![], vec!["C"]),
    ] {
        let probes = probes.into_iter().map(|name| probe(name, None));
        windows[window].send(Edit::SetProbes(probes.collect()));
        windows[window].editing.writer.flush();
        assert_eq!(names(), expected);
    }
}

#[test]
fn work_whose_file_is_away_keeps_its_copy_for_when_it_is_back() {
    let level = Level::new(true, &[brick(1, "Door")]);
    let mut workspace = level.open();
    workspace.send(moving("Door", 7.0));
    let edited = shown(&workspace);
    let mut without_file =
        level.crash_and_recover(workspace, || fs::remove_file(level.file()).unwrap());
    assert_eq!(shown(&without_file), edited);
    without_file.send(Command::Quit);
    without_file.send(Editing::Answer(SaveAnswer::No));
    let workspace = level.crash_and_recover(without_file, || level.write(&[brick(1, "Door")]));
    assert_eq!(shown(&workspace), edited);
}

#[test]
fn the_frozen_copy_with_edits_set_aside_opens_whole() {
    let both = [brick(1, "Wall"), brick(2, "Door")];
    let level = Level::new(true, &both);
    let file = ron::to_string(&level.file()).unwrap();
    let copy = include_str!("../../../tests/samples/recovery-v3.ron").replace(
        r#"File("/game/assets/Level.scene")"#,
        &format!("File({file})"),
    );
    let workspace = level.crash_and_recover(level.open(), || {
        fs::create_dir_all(level.home().join("recovery")).unwrap();
        fs::write(level.home().join("recovery/0.ron"), copy).unwrap();
        level.write(&[brick(1, "Wall"), brick(2, "Gate")]);
    });
    let gate = Brick {
        x: 7.0,
        friction: 0.5,
        ..brick(2, "Gate")
    };
    assert_eq!(
        shown(&workspace),
        [
            Brick {
                x: 3.0,
                ..brick(1, "Wall")
            },
            gate
        ]
    );
}
