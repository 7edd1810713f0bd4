//! Saving a run, and opening it again without its project.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use tempfile::TempDir;

use super::{Command, Saving};
use crate::{
    capture::{
        CaptureWriter,
        tests::{WATCH, described},
    },
    frame::{Action, Actor, BodyChange, ComponentId},
    geometry::{Aabb, Vec2},
    recording::{Attachments, Recording},
    rules::{Query, RuleSet},
    scene::{self, Edit, Probe},
    simulation::{Simulation, TapedCall},
    timeline::tests::drop_scene,
    workspace::{
        self, Ability, Agreement, Aim, Dialog, Item, Overlay, Request, Source, Topic, Workspace,
        samples::{opened, wait},
    },
};

const AREA: Aabb = Aabb {
    min: Vec2::new(-50.0, -20.0),
    max: Vec2::new(250.0, 130.0),
};

/// As the dialogs would, with these choices made in the first.
fn save(workspace: &mut Workspace, path: &Path, choices: &[Command]) {
    workspace.send(Command::BeginRecording);
    workspace.send(Command::Viewing(AREA, Topic::Callbacks));
    for choice in choices {
        workspace.send(choice.clone());
    }
    workspace.send(Command::AcceptContents);
    workspace.send(Command::SaveTo(path.to_owned()));
    wait(workspace, |workspace| workspace.history.saving.is_none());
}

fn reopened(folder: &TempDir, path: &Path) -> Workspace {
    let mut workspace = Workspace::new(folder.path().join("other home"), Default::default());
    workspace.open_now(Source::File(path.to_owned())).unwrap();
    workspace.finish_findings();
    wait(&mut workspace, |workspace| !workspace.run.is_busy());
    workspace
}

/// A ball that lands on a floor, run to frame 60.
fn falling_ball(folder: &TempDir) -> Workspace {
    let path = folder.path().join("ball.ron");
    scene::save(&path, &drop_scene(0.0)).unwrap();
    let mut workspace = opened(&folder.path().join("home"), Source::File(path));
    workspace.send(workspace::Command::Seek(60));
    workspace
}

fn failures(workspace: &mut Workspace) -> Vec<String> {
    let mut failures = Vec::new();
    for request in workspace.take_requests() {
        if let Request::Dialog(Dialog::Failure(why)) = request {
            failures.push(why.id.into_owned());
        }
    }
    failures
}

fn findings_of(workspace: &Workspace) -> Vec<String> {
    let all = workspace.findings.all.iter();
    all.map(|found| format!("{} {} {:?}", found.message, found.fix, found.place))
        .collect()
}

#[test]
#[cfg(feature = "scripts")]
fn a_recording_opens_as_its_sender_saw_it_with_or_without_code() {
    let folder = TempDir::new().unwrap();
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/platformer");
    let mut sender = opened(&folder.path().join("home"), Source::File(project.clone()));
    sender.send(workspace::Command::Seek(90));
    let landing = sender.run.history().lanes().all[0].spans[0].begin;
    sender.send(Command::Visit(landing, Some(1)));
    let collider = sender.frame().colliders().last().unwrap();
    sender.send(workspace::Command::Select(vec![Item::Collider(collider)]));
    sender.send(workspace::Command::Overlay(Overlay::Tree, true));
    sender.send(workspace::scripting::Command::Show(
        "assets/scripts/Coin.ts".into(),
        7,
    ));
    let path = folder.path().join("run.lens");
    save(&mut sender, &path, &[]);

    let mut receiver = reopened(&folder, &path);
    assert!(receiver.project().is_none());
    assert_eq!(
        described(receiver.run.whole_frame()),
        described(sender.run.whole_frame())
    );
    assert_eq!(
        (receiver.run.playhead(), receiver.run.callback()),
        (landing, Some(1))
    );
    assert_eq!(receiver.run.history().end(), 90);
    assert_eq!(
        receiver.run.history().lanes().all,
        sender.run.history().lanes().all
    );
    assert_eq!(receiver.run.agreement(), Some(&Agreement::Same));
    assert_eq!(receiver.selection, sender.selection);
    assert_eq!(receiver.scripting.shown, sender.scripting.shown);
    assert_eq!(sender.findings.all.len(), 5);
    assert_eq!(findings_of(&receiver), findings_of(&sender));
    let requests = receiver.take_requests();
    assert!(matches!(
        requests[..],
        [
            ..,
            Request::Topic(Topic::Callbacks),
            Request::Camera(Aim::Area(AREA))
        ]
    ));
    assert!(receiver.shows(Overlay::Tree));
    assert!(!receiver.own_preferences().overlays.contains(&Overlay::Tree));
    for place in sender
        .findings
        .all
        .iter()
        .filter_map(|finding| finding.place.as_ref())
    {
        let held = receiver
            .findings
            .knowledge
            .library
            .reading
            .file(&place.file)
            .unwrap();
        assert_eq!(
            held.text,
            fs::read_to_string(project.join(&place.file)).unwrap()
        );
    }

    save(&mut sender, &path, &[Command::IncludeCode(false)]);
    let receiver = reopened(&folder, &path);
    assert!(receiver.findings.knowledge.library.reading.files.is_empty());
    assert_eq!(findings_of(&receiver), findings_of(&sender));
    assert_eq!(
        receiver.scene().origin.as_ref().unwrap().project,
        PathBuf::new()
    );
}

#[test]
fn a_recording_takes_probes_but_no_edits_and_stops_at_its_end() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.lens");
    save(&mut falling_ball(&folder), &path, &[]);
    let mut workspace = reopened(&folder, &path);

    workspace.send(workspace::Command::Rules(RuleSet::COCOS2DX));
    workspace.send(Edit::SetSettings(scene::Settings {
        max_sub_steps: 3,
        ..Default::default()
    }));
    assert_eq!(*workspace.scene(), drop_scene(0.0));
    assert_eq!(workspace.toasts[0].message.id, "ability-edit");
    assert!(workspace.allows(Ability::WhatIf).is_err());

    let probe = Probe {
        name: "Here".into(),
        query: Query::Point {
            at: Vec2::new(0.0, 20.0),
        },
        pinned_to: None,
    };
    workspace.send(Edit::SetProbes(vec![probe]));
    let answer = workspace.frame().answer(&workspace.scene().probes[0].query);
    assert_eq!(workspace.frame().name_of(answer.hits[0].collider), "Ball");

    // Its probes are no unsaved work, and nothing is kept for it.
    workspace.send(workspace::editing::Command::Save);
    workspace.send(workspace::Command::Quit);
    assert!(matches!(
        workspace.take_requests()[..],
        [.., Request::Close]
    ));
    assert!(!workspace.home.join("recovery").exists());

    workspace.send(workspace::Command::Seek(500));
    workspace.send(workspace::Command::Step);
    assert_eq!(workspace.run.playhead(), 60);
    workspace.send(workspace::Command::Seek(58));
    workspace.send(workspace::Command::Play(true));
    while workspace.run.is_playing() {
        workspace.tick(Duration::from_millis(100));
    }
    assert_eq!(workspace.run.playhead(), 60);

    workspace.send(Command::EditCopyOfScene);
    assert_eq!(workspace.allows(Ability::Edit), Ok(()));
    assert_eq!(workspace.scene().nodes, drop_scene(0.0).nodes);
}

#[test]
fn resuming_a_recording_goes_on_as_the_run_would_have() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.lens");
    let mut original = falling_ball(&folder);
    save(&mut original, &path, &[]);
    let mut workspace = reopened(&folder, &path);

    workspace.send(workspace::Command::Seek(20));
    workspace.send(Command::ResumeHere);
    assert_eq!(
        (workspace.run.history().end(), workspace.run.agreement()),
        (20, None)
    );
    workspace.send(workspace::Command::Seek(100));
    original.send(workspace::Command::Seek(100));
    assert_eq!(described(workspace.frame()), described(original.frame()));

    let probes = vec![Probe {
        name: "Here".into(),
        query: Query::Point { at: Vec2::ZERO },
        pinned_to: None,
    }];
    workspace.send(Edit::SetProbes(probes.clone()));
    workspace.send(workspace::Command::Restart);
    wait(&mut workspace, |workspace| workspace.opening().is_none());
    assert_eq!(
        workspace.run.history().end(),
        60,
        "it is the recording again"
    );
    assert_eq!(workspace.scene().probes, probes);
}

#[test]
fn inputs_that_no_longer_give_the_stored_frames_are_flagged_and_the_frames_stay() {
    // The ball is pushed in frame 10, but the inputs name the floor's body.
    let scene = drop_scene(0.0);
    let push = |body| {
        Action::Body(
            ComponentId(body),
            BodyChange::Velocity(Vec2::new(64.0, 0.0)),
        )
    };
    let mut simulation = Simulation::of(&scene, WATCH);
    let mut writer = CaptureWriter::new(true);
    writer.push(simulation.frame(), &[]);
    for number in 1..=30 {
        simulation.advance(&mut ());
        if number == 10 {
            simulation.act(&mut (), push(2), Actor::User);
        }
        let mut inputs = simulation.take_taped();
        for input in &mut inputs {
            input.call = TapedCall::Act(push(0));
        }
        writer.push(simulation.frame(), &inputs);
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.lens");
    let recording = Recording {
        scene,
        capture: Arc::new(writer.finish()),
        findings: Vec::new(),
        view: None,
        attachments: Attachments::default(),
    };
    recording.save(&path).unwrap();

    let mut workspace = reopened(&folder, &path);
    assert_eq!(workspace.run.agreement(), Some(&Agreement::PartsAt(10)));
    assert_eq!(described(workspace.frame()), described(simulation.frame()));
    workspace.send(Command::ResumeHere);
    assert_eq!(workspace.toasts[0].message.id, "recording-parts");
    assert_eq!(workspace.run.history().end(), 30);
    workspace.send(workspace::Command::Seek(9));
    assert_eq!(workspace.allows(Ability::Act), Ok(()));
}

#[test]
fn a_run_whose_start_was_dropped_is_saved_without_inputs() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.lens");
    let mut original = falling_ball(&folder);
    original.run.set_memory_cap(1);
    original.send(workspace::Command::Seek(2000));
    let start = original.run.history().start();
    assert!(start > 0);
    save(&mut original, &path, &[]);

    let workspace = reopened(&folder, &path);
    assert_eq!(workspace.run.history().start(), start + 1);
    assert_eq!(described(workspace.frame()), described(original.frame()));
    assert_eq!(
        workspace.allows(Ability::Act).unwrap_err().id,
        "recording-no-inputs"
    );
}

#[test]
fn a_recording_replaces_no_file_of_another_kind_and_can_be_cancelled() {
    let folder = TempDir::new().unwrap();
    let mut workspace = falling_ball(&folder);
    let scene_file = folder.path().join("ball.ron");
    let scene_text = fs::read(&scene_file).unwrap();
    save(&mut workspace, &scene_file, &[]);
    assert_eq!(fs::read(&scene_file).unwrap(), scene_text);
    assert_eq!(
        reopened(&folder, &folder.path().join("ball.ron.lens"))
            .run
            .playhead(),
        60
    );
    save(&mut workspace, &scene_file, &[]);
    assert_eq!(failures(&mut workspace), ["output-name-taken"]);

    let path = folder.path().join("cancelled.lens");
    workspace.send(Command::BeginRecording);
    workspace.send(Command::AcceptContents);
    workspace.send(Command::SaveTo(path.clone()));
    assert!(matches!(workspace.history.saving, Some(Saving::Writing(_))));
    workspace.send(Command::CancelSaving);
    workspace.tick(Duration::ZERO);
    assert!(!path.exists());
}

#[test]
fn the_log_is_exported_the_same_from_a_run_and_from_its_recording() {
    let folder = TempDir::new().unwrap();
    let exported = |workspace: &mut Workspace| {
        let path = folder.path().join("log.jsonl");
        workspace.send(Command::BeginLog);
        workspace.send(Command::SaveTo(path.clone()));
        wait(workspace, |workspace| workspace.history.saving.is_none());
        fs::read_to_string(path).unwrap()
    };
    let mut original = falling_ball(&folder);
    let log = exported(&mut original);
    let records: Vec<serde_json::Value> = log
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(
        [&records[0]["id"], &records[1]["id"]],
        ["Floor#0", "Ball#0"]
    );
    assert_eq!(records[2]["event"], "BEGIN_CONTACT");
    assert_eq!(records.last().unwrap()["frame"], 60);

    let path = folder.path().join("run.lens");
    save(&mut original, &path, &[]);
    assert_eq!(exported(&mut reopened(&folder, &path)), log);
}
