//! Scripts' fields: live in the Inspector, in the log, and as lanes.
#![cfg(feature = "scripts")]

use std::path::Path;

use tempfile::TempDir;

use super::{log_of, log_text};
use crate::{
    view::{
        history::{live_scripts, timeline::FieldLane},
        test_scenes::assert_lines,
    },
    workspace::{
        Command, Source, Workspace,
        history::{self, WatchedField},
        samples::{opened, wait},
    },
};

const LANDING: u32 = 21;

fn after_landing() -> (Workspace, TempDir) {
    let home = TempDir::new().unwrap();
    let level = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects/fields/level.ron");
    let mut workspace = opened(home.path(), Source::File(level));
    workspace.send(Command::Seek(30));
    (workspace, home)
}

fn fields_text(workspace: &Workspace, path: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for script in live_scripts(workspace, workspace.node_at(path).unwrap()) {
        lines.push(script.title);
        for live in script.fields.into_iter().chain(script.references) {
            let link = live
                .last_change
                .map_or(String::new(), |link| format!(" ({})", link.title));
            lines.push(format!("{} = {}{link}", live.field.name, live.value));
        }
    }
    lines
}

fn heros_field(workspace: &Workspace, name: &str) -> WatchedField {
    let scripts = live_scripts(workspace, workspace.node_at("Hero").unwrap());
    let mut fields = scripts.into_iter().flat_map(|script| script.fields);
    fields.find(|live| live.field.name == name).unwrap().field
}

fn lane_text(workspace: &Workspace, field: &WatchedField) -> String {
    let lane = FieldLane::of(workspace, field, &(0..300));
    let mut text = lane.title;
    for stretch in lane.stretches {
        text += &format!(" | {:?} {}", stretch.frames, stretch.value);
    }
    for change in lane.caused {
        text += &format!(" | callback at {}", change.frame);
    }
    text
}

#[test]
fn the_inspector_shows_the_values_at_the_playhead() {
    let (mut workspace, _home) = after_landing();
    assert_lines(
        &fields_text(&workspace, "Hero"),
        &[
            "Hero.ts: live at frame 30",
            "isGrounded = true (callback, frame 21)",
            "state = \"standing\" (callback, frame 21)",
            "ground = Node Floor (callback, frame 21)",
            "heading.x = -1 (callback, frame 21)",
            "touching.size = 1 (callback, frame 21)",
            "path.length = 1 (callback, frame 21)",
            "age = 30 (frame 30)",
            "heading.y = 0",
            "body = RigidBody2D (frame 1)",
        ],
    );
    workspace.send(Command::Seek(LANDING - 1));
    assert_lines(
        &fields_text(&workspace, "Hero")[..4],
        &[
            "Hero.ts: live at frame 20",
            "isGrounded = false",
            "state = \"falling\"",
            "ground = null",
        ],
    );
}

#[test]
fn looking_at_fields_runs_no_getter_and_no_proxy() {
    let (workspace, _home) = after_landing();
    assert_lines(
        &fields_text(&workspace, "Game"),
        &[
            "Game.ts: live at frame 30",
            "landings = 1 (callback, frame 21)",
            "looks = 0",
            "novel = \"the end\" (frame 22)",
            "lazy = {…}",
            "table = null (frame 22)",
        ],
    );
}

#[test]
fn a_callback_is_blamed_for_its_own_changes_and_not_for_the_updates() {
    let (workspace, _home) = after_landing();
    let mut log = log_of(&workspace);
    log.filter.search = "isgrounded".into();
    assert_eq!(
        log_text(&workspace, &mut log)[0],
        // What was searched for comes first.
        "21 #1 BEGIN Floor touched Hero · heard by Hero in onLand(): Hero.isGrounded = true; \
         Game.landings = 1; Hero.ground = Node Floor; Hero.heading.x = -1; \
         Hero.path.length = 1; Hero.state = \"standing\"; Hero.touching.size = 1"
    );
}

#[test]
fn a_watched_field_leads_to_the_callback_that_changed_it() {
    let (mut workspace, _home) = after_landing();
    let field = heros_field(&workspace, "isGrounded");
    let expected = "isGrounded = true | 0..21 false | 21..30 true | callback at 21";
    assert_eq!(lane_text(&workspace, &field), expected);

    let link = FieldLane::of(&workspace, &field, &(0..300))
        .last_change
        .unwrap();
    for command in link.commands {
        workspace.send(command);
    }
    let shown = workspace.scripting.shown.as_ref().unwrap();
    assert_eq!((shown.file.as_str(), shown.line), ("assets/Hero.ts", 24));
    let details = log_text(&workspace, &mut log_of(&workspace));
    assert!(details.contains(&">  Hero.isGrounded went from false to true".to_owned()));
    assert_eq!(
        (workspace.run.playhead(), workspace.run.callback()),
        (LANDING, Some(1))
    );
    assert_eq!(lane_text(&workspace, &field), expected);
}

#[test]
fn a_recording_keeps_values_and_watches_unless_its_code_is_left_out() {
    for includes_code in [true, false] {
        let (mut workspace, home) = after_landing();
        let field = heros_field(&workspace, "isGrounded");
        workspace.send(history::Command::Watch(field.clone(), true));
        let file = home.path().join("landing.lens");
        workspace.send(history::Command::BeginRecording);
        workspace.send(history::Command::IncludeCode(includes_code));
        workspace.send(history::Command::AcceptContents);
        workspace.send(history::Command::SaveTo(file.clone()));
        wait(&mut workspace, |workspace| {
            workspace.history.saving.is_none()
        });

        let stored = opened(home.path(), Source::File(file));
        if includes_code {
            assert_eq!(stored.history.watched, [field]);
            assert_eq!(
                fields_text(&stored, "Hero"),
                fields_text(&workspace, "Hero")
            );
            assert_eq!(
                log_text(&stored, &mut log_of(&stored)),
                log_text(&workspace, &mut log_of(&workspace))
            );
        } else {
            assert!(stored.run.history().fields().scripts().is_empty());
            assert!(stored.history.watched.is_empty());
        }
    }
}

#[test]
fn the_frozen_sample_with_fields_opens_whole() {
    let home = TempDir::new().unwrap();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/recording-v3-fields.lens");
    let mut stored = opened(home.path(), Source::File(file));
    stored.send(Command::Seek(30));
    let (live, _home) = after_landing();
    assert_eq!(fields_text(&stored, "Hero"), fields_text(&live, "Hero"));
    let field = heros_field(&stored, "isGrounded");
    assert_eq!(
        lane_text(&stored, &field),
        "isGrounded = true | 0..21 false | 21..30 true | callback at 21"
    );
}
