//! Runs that are made on another thread, against those that are made from frame 0 on this one.

use std::{fmt::Write, sync::Arc, time::Duration};

use tempfile::TempDir;

use super::{observers::Observers, recipe::Recipe};
use crate::{
    capture::tests::described,
    frame::Action,
    geometry::Vec2,
    scene::{self, Component, Edit},
    timeline::{History, Session, Story},
    workspace::{
        Ability, Command, Item, Patience, Workspace, collisions, editing, history,
        samples::{wait, with_scene},
    },
};

/// The floor hears every step of every touch, so the log has entries that stand for many frames.
const YARD: &str = r#"
    nodes: [
        (name: "Floor", components: [
            Body(kind: Static, listens: true),
            Collider(shape: Box(size: (900, 20)), handlers: [(on: PreSolve, then: [SetFriction(0)])])]),
        (name: "Puck", position: (-200, 25), components: [
            Body(velocity: (60, 0)), Collider(shape: Circle(radius: 10))]),
        (name: "Crate", position: (100, 60), components: [Body(), Collider(shape: Box(size: (30, 30)))]),
    ],
    prefabs: [
        (name: "Ball", root: (name: "Ball", components: [Body(), Collider(shape: Circle(radius: 8))])),
        (name: "Rock", root: (name: "Rock", components: [Body(), Collider(shape: Circle(radius: 9))])),
    ]"#;

/// Paused at this frame. From now on a run that is made stays out of sight until it is waited for.
fn yard_at(frame: u32) -> (Workspace, TempDir) {
    let (mut workspace, home) = with_scene(YARD);
    workspace.send(Command::Seek(frame));
    workspace.patience = Patience::Never;
    (workspace, home)
}

/// To the last bit.
fn every_frame(history: &dyn History) -> String {
    let mut text = String::new();
    let mut cursor = history.cursor(0);
    while cursor.number() < history.end() {
        history.advance(&mut cursor);
        text += &described(cursor.frame());
    }
    text + &described(history.newest())
}

/// The frames, and all that panels show of the run as a whole.
fn everything(session: &Session, seen: &Observers) -> String {
    let mut text = every_frame(session);
    for index in session.callbacks().indices() {
        writeln!(text, "{:?}", session.callbacks().get(index)).unwrap();
    }
    writeln!(text, "{:?}", session.tape()).unwrap();
    writeln!(text, "{:?}", session.lanes().all).unwrap();
    writeln!(text, "{:?}", session.remarks()).unwrap();
    writeln!(text, "{:?}", session.fields()).unwrap();
    writeln!(text, "{:?}", Vec::from_iter(seen.watcher.findings())).unwrap();
    writeln!(text, "{:?}", seen.counts.by_groups()).unwrap();
    text
}

#[track_caller]
fn assert_same(actual: &str, expected: &str) {
    for (actual, expected) in actual.lines().zip(expected.lines()) {
        assert_eq!(actual, expected);
    }
    assert_eq!(actual.len(), expected.len());
}

/// Runs the document and what the user did the plain way.
#[track_caller]
fn assert_is_as_from_frame_0(workspace: &Workspace) {
    let run = &workspace.run;
    assert!(run.is_settled());
    let recipe = Recipe {
        version: workspace.document.present().clone(),
        setup: workspace.setup(),
        plan: run.plan().clone(),
    };
    let (mut session, _) = recipe.start();
    let mut seen = Observers::starting_at(&session);
    while session.end() < run.history().end() {
        session.step();
        seen.observe(&session);
    }
    assert_same(
        &everything(&run.session, &run.seen),
        &everything(&session, &seen),
    );
}

fn moving(workspace: &Workspace, path: &str, x: f64) -> Command {
    let node = scene::find(&workspace.scene().nodes, path).unwrap();
    let mut placement = node.placement();
    placement.position.x = x;
    let node = path.into();
    Edit::Place { node, placement }.into()
}

fn spawning(prefab: &str) -> Command {
    Command::Collisions(collisions::Command::Spawn {
        name: Some(prefab.into()),
        at: Vec2::new(0.0, 40.0),
        velocity: Some(Vec2::new(200.0, 0.0)),
    })
}

fn tuning(workspace: &Workspace, name: &str, restitution: f64) -> Command {
    let mut prefabs = workspace.scene().prefabs.clone();
    let prefab = prefabs.iter_mut().find(|prefab| prefab.name == name);
    for component in &mut prefab.unwrap().root.components {
        if let Component::Collider(collider) = component {
            collider.restitution = Some(restitution);
        }
    }
    Edit::SetPrefabs(prefabs).into()
}

fn wait_until_made(workspace: &mut Workspace) {
    wait(workspace, |workspace| {
        let (done, total) = workspace.run.coming().unwrap().progress();
        done == total
    });
}

#[test]
fn the_old_run_is_used_until_the_new_one_takes_its_place_at_the_playhead() {
    let (mut workspace, _home) = yard_at(90);
    let before = every_frame(workspace.run.history());
    workspace.apply(moving(&workspace, "Crate", -150.0));
    wait_until_made(&mut workspace);
    assert!(workspace.run.is_outdated() && workspace.is_busy());

    workspace.apply(Command::Seek(40));
    workspace.run.arrive();
    let puck = workspace.node_at("Puck").unwrap();
    workspace.apply(Command::Select(vec![Item::Node(puck)]));
    assert_eq!(workspace.frame().number(), 40);
    assert_same(&every_frame(workspace.run.history()), &before);
    let old_frame = described(workspace.frame());

    workspace.finish_rerun();
    assert_is_as_from_frame_0(&workspace);
    assert_eq!(workspace.frame().number(), 40);
    assert_eq!(workspace.run.history().end(), 90);
    assert_eq!(workspace.selection, [Item::Node(puck)]);
    wait(&mut workspace, |workspace| !workspace.run.is_busy());
    let old = workspace.run.old.as_ref().unwrap();
    assert_eq!(described(old.frame()), old_frame);
}

#[test]
fn a_window_takes_the_new_run_in_one_of_its_ticks() {
    let (mut workspace, _home) = yard_at(90);
    workspace.patience = Patience::Brief;
    workspace.apply(moving(&workspace, "Crate", -150.0));
    assert!(workspace.run.is_outdated());
    wait(&mut workspace, |workspace| workspace.run.is_settled());
    assert_is_as_from_frame_0(&workspace);
}

#[test]
fn a_newer_edit_stops_a_rerun_that_would_never_end() {
    let (mut workspace, _home) = yard_at(30);
    workspace.apply(moving(&workspace, "Crate", 0.0));
    workspace.apply(Command::Seek(u32::MAX / 2));
    wait(&mut workspace, |workspace| {
        workspace.run.coming().unwrap().progress().0 > 40
    });
    workspace.apply(Command::Seek(60));
    workspace.apply(moving(&workspace, "Crate", -150.0));
    workspace.finish_rerun();
    assert_eq!(workspace.run.history().end(), 60);
    assert_is_as_from_frame_0(&workspace);
}

#[test]
fn cancelling_keeps_the_edit_and_the_old_run_until_playing_goes_on() {
    let (mut workspace, _home) = yard_at(60);
    let before = every_frame(workspace.run.history());
    workspace.apply(moving(&workspace, "Crate", -150.0));
    wait_until_made(&mut workspace);
    workspace.send(Command::CancelRerun);
    workspace.tick(Duration::from_secs(1));
    assert!(workspace.run.is_outdated() && !workspace.run.is_busy());
    assert!(workspace.has_unsaved_work());
    assert_same(&every_frame(workspace.run.history()), &before);

    workspace.send(Command::Play(true));
    assert_is_as_from_frame_0(&workspace);
}

#[test]
fn a_panic_on_the_other_thread_loses_nothing() {
    let (mut workspace, _home) = yard_at(60);
    let before = every_frame(workspace.run.history());
    workspace.apply(moving(&workspace, "Crate", -150.0));
    workspace.run.begin_work_that_panics();
    workspace.finish_rerun();
    assert_eq!(workspace.toasts[0].message.id, "rerun-failed");
    assert!(workspace.run.is_outdated() && workspace.has_unsaved_work());
    assert_same(&every_frame(workspace.run.history()), &before);

    workspace.send(Command::ContinueRerun);
    assert_is_as_from_frame_0(&workspace);
}

#[test]
fn a_node_of_the_old_run_is_edited_where_the_document_has_it_now() {
    let (mut workspace, _home) = yard_at(30);
    let puck = workspace.node_at("Puck").unwrap();
    let crate_node = workspace.node_at("Crate").unwrap();
    let nodes = vec!["Puck".into()];
    workspace.apply(Edit::Remove { nodes }.into());
    workspace.apply(Command::Edit(Edit::Rename {
        node: "Crate".into(),
        name: "Puck".into(),
    }));
    assert!(workspace.saved_node(puck).is_none());
    assert_eq!(workspace.saved_node(crate_node).unwrap().0, "Puck");

    // Its id may be another node's in the new run.
    workspace.apply(Command::Act(Action::Destroy(crate_node)));
    assert_eq!(workspace.toasts[0].message.id, "ability-rerun");
    assert!(workspace.run.plan().is_empty() && workspace.allows(Ability::Fix).is_err());

    workspace.apply(Command::Select(vec![Item::Node(crate_node)]));
    workspace.apply(editing::Command::Duplicate.into());
    workspace.finish_rerun();
    let [_, original, copy] = &workspace.scene().nodes[..] else {
        panic!("the crate was not copied");
    };
    assert_eq!(original.components, copy.components);
    let selected = workspace.saved_node(workspace.selected_nodes()[0]).unwrap();
    assert!(std::ptr::eq(selected.1, copy));
}

#[test]
fn saving_a_run_waits_for_the_new_one() {
    let (mut workspace, _home) = yard_at(30);
    workspace.apply(moving(&workspace, "Crate", -150.0));
    workspace.apply(history::Command::BeginRecording.into());
    workspace.tick(Duration::ZERO);
    assert!(workspace.history.saving.is_none());
    workspace.finish_rerun();
    workspace.tick(Duration::ZERO);
    assert!(workspace.history.saving.is_some());
}

/// A run has the very stories of another only if it was copied from it.
fn first_story(workspace: &Workspace) -> Arc<Story> {
    let log = workspace.run.history().callbacks();
    log.get(0).unwrap().story.clone()
}

/// Returns whether the frames before the spawns were kept.
fn reruns_from_later_frame(workspace: &mut Workspace, change: Command) -> bool {
    let story = first_story(workspace);
    let identity = workspace.run.history().callbacks().identity();
    workspace.send(change);
    assert_is_as_from_frame_0(workspace);
    assert_ne!(workspace.run.history().callbacks().identity(), identity);
    Arc::ptr_eq(&story, &first_story(workspace))
}

#[test]
fn tuning_a_prefab_runs_again_from_its_first_spawn() {
    let (mut workspace, _home) = yard_at(0);
    for (frame, prefab) in [(36, "Ball"), (50, "Rock"), (70, "Ball")] {
        workspace.send(Command::Seek(frame));
        workspace.send(spawning(prefab));
    }
    workspace.send(Command::Seek(100));
    workspace.send(tuning(&workspace, "Rock", 0.1));

    for (prefab, restitution) in [("Rock", 0.5), ("Ball", 0.9), ("Rock", 0.2)] {
        let before = described(workspace.frame());
        let change = tuning(&workspace, prefab, restitution);
        assert!(reruns_from_later_frame(&mut workspace, change));
        assert_ne!(described(workspace.frame()), before);
    }
    assert!(reruns_from_later_frame(&mut workspace, Command::Undo));

    // A node is in every frame, and so is the matrix that a run begins with.
    let change = moving(&workspace, "Crate", 120.0);
    assert!(!reruns_from_later_frame(&mut workspace, change));
    workspace.send(parting_groups(false));
    let change = tuning(&workspace, "Ball", 0.3);
    workspace.send(change);
    assert_is_as_from_frame_0(&workspace);
}

fn parting_groups(meet: bool) -> Command {
    Command::Edit(Edit::SetPair {
        first: 0,
        second: 0,
        meet,
    })
}

/// One user waits for every run, and the other seldom does.
fn assert_waiting_changes_nothing(
    open: impl Fn() -> (Workspace, TempDir),
    seeds: u64,
    node: &str,
    own_command: impl Fn(&Workspace, u64) -> Command,
) {
    for seed in 0..seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut patient, _home) = open();
        let (mut hasty, _other_home) = open();
        hasty.patience = Patience::Never;
        let mut commands = Vec::new();
        for _ in 0..24 {
            let command = match random.u32(..12) {
                0..=3 => Command::Seek(random.u32(..50)),
                4 => moving(&patient, node, f64::from(random.i32(-50..50))),
                5 => parting_groups(random.bool()),
                6 => history::Command::ResumeHere.into(),
                7 => history::Command::Compare.into(),
                8 => Command::Undo,
                _ => own_command(&patient, random.u64(..)),
            };
            for workspace in [&mut patient, &mut hasty] {
                workspace.apply(command.clone());
                workspace.apply(Command::EndGesture);
                workspace.apply(Command::Play(false));
                workspace.run.arrive();
            }
            commands.push(command);
            patient.finish_rerun();
            match random.u32(..6) {
                0 => hasty.finish_rerun(),
                1 => {}
                _ => hasty.tick(Duration::ZERO),
            }
        }
        hasty.finish_rerun();
        println!("seed {seed}: {commands:?}");
        assert_eq!(hasty.run.playhead(), patient.run.playhead());
        assert_eq!(hasty.run.is_comparing(), patient.run.is_comparing());
        for workspace in [&mut patient, &mut hasty] {
            workspace.send(Command::Seek(55));
        }
        assert_same(
            &every_frame(hasty.run.history()),
            &every_frame(patient.run.history()),
        );
    }
}

#[test]
fn what_is_done_while_waiting_comes_out_as_if_there_had_been_no_wait() {
    let open = || with_scene(YARD);
    assert_waiting_changes_nothing(open, 40, "Crate", |workspace, number| {
        let prefab = ["Ball", "Rock"][number as usize % 2];
        match number % 3 {
            0 => tuning(workspace, prefab, (number % 10) as f64 / 10.0),
            _ => spawning(prefab),
        }
    });
}

#[cfg(feature = "scripts")]
mod with_scripts {
    use std::path::Path;

    use super::*;
    use crate::{
        script::running::Input,
        workspace::{
            Cause, Source,
            samples::{Shooter, opened},
            scripting,
        },
    };

    const GUN: &str = "assets/scripts/Gun.ts";
    const ARROW_LEFT: u16 = 37;
    const ARROW_RIGHT: u16 = 39;

    fn platformer() -> (Workspace, TempDir) {
        let home = TempDir::new().unwrap();
        let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/platformer");
        (opened(home.path(), Source::File(project)), home)
    }

    fn input(input: Input) -> Command {
        scripting::Command::Input(input).into()
    }

    /// Tries the gun's script with a statement at the start of its `update`.
    fn trying(shooter: &Shooter, statement: &str) -> Command {
        let text = std::fs::read_to_string(shooter.path(GUN)).unwrap();
        let text = text.replace("update() {", &format!("update() {{ {statement}"));
        scripting::Command::Try(GUN.into(), text).into()
    }

    #[test]
    fn a_resumed_game_keeps_its_future_until_it_has_run_and_then_goes_on_here() {
        let (mut workspace, _home) = platformer();
        workspace.send(input(Input::KeyDown(ARROW_RIGHT)));
        workspace.send(Command::Seek(80));
        workspace.send(Command::Seek(30));
        let frame = described(workspace.frame());
        workspace.patience = Patience::Never;
        workspace.apply(history::Command::ResumeHere.into());
        wait_until_made(&mut workspace);
        workspace.apply(input(Input::KeyUp(ARROW_RIGHT)));
        assert!(!workspace.run.is_outdated());
        assert_eq!(workspace.run.history().end(), 80);

        workspace.finish_rerun();
        assert_eq!(described(workspace.run.history().newest()), frame);
        assert_eq!(workspace.run.plan().inputs().len(), 2);
        workspace.send(Command::Seek(70));
        assert_is_as_from_frame_0(&workspace);
    }

    #[test]
    fn keys_that_are_pressed_while_waiting_come_out_as_if_there_had_been_no_wait() {
        assert_waiting_changes_nothing(platformer, 3, "Canvas/Player", |_, number| {
            let key = [ARROW_LEFT, ARROW_RIGHT][number as usize % 2];
            match number % 3 {
                0 => input(Input::KeyUp(key)),
                _ => input(Input::KeyDown(key)),
            }
        });
    }

    #[test]
    fn a_game_opens_before_its_scripts_have_started() {
        let shooter = Shooter::copy();
        let mut workspace = Workspace::new(shooter.home(), Default::default());
        workspace.patience = Patience::Never;
        workspace.open_now(shooter.level(1)).unwrap();
        workspace.tick(Duration::from_secs(1));
        assert_eq!(workspace.run.coming().unwrap().cause(), Cause::Opening);
        assert!(workspace.frame().number() == 0 && workspace.frame().colliders().count() > 0);
        workspace.send(Command::Seek(30));
        assert_is_as_from_frame_0(&workspace);
    }

    #[test]
    fn a_saved_script_runs_again_out_of_sight() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(1);
        workspace.send(Command::Seek(60));
        let before = described(workspace.frame());
        workspace.patience = Patience::Never;
        shooter.replace(GUN, "% this.every", "% 7");
        wait(&mut workspace, |workspace| workspace.run.is_outdated());
        assert_eq!(described(workspace.frame()), before);
        workspace.finish_rerun();
        assert_ne!(described(workspace.frame()), before);
        assert_is_as_from_frame_0(&workspace);
    }

    #[test]
    fn endless_recursion_is_stopped_on_a_thread_that_the_scripts_did_not_begin_on() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(1);
        workspace.send(Command::Seek(5));
        let recursion = "const down = () => down() + 1; if (this.frame === 9) down();";
        workspace.send(trying(&shooter, recursion));
        assert!(workspace.run.history().remarks().gaps().is_empty());
        workspace.send(Command::Seek(20));
        assert!(!workspace.run.history().remarks().gaps().is_empty());
        assert_is_as_from_frame_0(&workspace);
    }

    #[test]
    fn the_next_run_does_not_wait_long_for_a_script_that_hangs() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(1);
        workspace.send(Command::Seek(20));
        workspace.patience = Patience::Never;
        workspace.apply(trying(&shooter, "while (this.frame === 5) {}"));
        wait(&mut workspace, |workspace| {
            workspace.run.coming().unwrap().progress().0 >= 4
        });
        workspace.apply(scripting::Command::StopTrying.into());
        workspace.tick(Duration::from_secs(2));
        assert!(workspace.run.has_work_due());
        workspace.finish_rerun();
        assert_is_as_from_frame_0(&workspace);
    }
}
