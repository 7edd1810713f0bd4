//! The game's cameras, with its scripts running.

use std::path::Path;

use tempfile::TempDir;

use super::Hud;
use crate::{
    geometry::Vec2,
    script::running::{Button, Input},
    workspace::{Command, Source, Workspace, samples::opened, scripting},
};

fn open(scene: &str) -> (Workspace, TempDir) {
    let home = TempDir::new().unwrap();
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects/fields");
    (opened(home.path(), Source::File(project.join(scene))), home)
}

#[test]
fn the_games_camera_has_the_zoom_that_a_script_gave_it_by_the_playhead() {
    let (mut workspace, _home) = open("level.ron");
    for (frame, height) in [(10, 400.0), (5, 300.0), (0, 200.0)] {
        workspace.send(Command::Seek(frame));
        assert_eq!(workspace.game_camera().unwrap().bounds().size().y, height);
    }
}

#[test]
fn a_huds_button_is_drawn_and_pressed_over_the_level() {
    assert_button_is_over_the_level("hud.ron");
    assert_button_is_over_the_level("hud-by-layer.ron");
}

fn assert_button_is_over_the_level(scene: &str) {
    let (mut workspace, _home) = open(scene);
    let in_world = Vec2::new(600.0, 300.0);
    let over_level = Vec2::new(5100.0, 50.0);
    let huds = Hud::all_of(workspace.frame(), workspace.scene().settings.screen);
    let button = workspace.frame().node_at("Canvas/Start").unwrap();
    assert!(huds[0].holds(workspace.frame(), button));
    let drawn_at = huds[0].over_level.transform_point3(in_world.extend(0.0));
    assert!(drawn_at.truncate().distance(over_level) < 1e-9);

    for (at, presses) in [(in_world, "0"), (over_level, "1")] {
        workspace.send(scripting::Command::Input(Input::PointerDown(
            at,
            Button::Left,
        )));
        workspace.send(scripting::Command::Input(Input::PointerUp(
            at,
            Button::Left,
        )));
        workspace.send(Command::Step);
        let script = workspace
            .run
            .history()
            .fields()
            .scripts()
            .values()
            .next()
            .unwrap();
        assert_eq!(
            script.fields[0].changes.last().unwrap().value.to_string(),
            presses
        );
    }
}
