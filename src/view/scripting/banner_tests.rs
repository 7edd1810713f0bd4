//! The banner over an incomplete level, and the ways into a level that it offers.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::Banner;
use crate::{
    script::running::{Input, InputFile},
    workspace::{
        Command, Source, Tool, Workspace,
        samples::{Shooter, opened, wait, with_scene},
        scripting::{self, RouteSearch},
    },
};

const SAMPLE: &str = "tests/samples/played-v1.json";

fn in_package(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(file)
}

fn level(home: &TempDir) -> Workspace {
    let file = in_package("tests/projects/levels/assets/Level.scene");
    opened(home.path(), Source::File(file))
}

fn gaps(workspace: &Workspace) -> Vec<String> {
    let banner = Banner::of(workspace);
    let gaps = banner.into_iter().flat_map(|banner| banner.gaps);
    gaps.map(|gap| gap.text).collect()
}

#[test]
fn a_level_that_needs_its_menu_says_so_and_is_one_click_from_it() {
    let home = TempDir::new().unwrap();
    let mut workspace = level(&home);
    assert!(Banner::of(&workspace).is_none());

    workspace.send(Command::Seek(5));
    let said = gaps(&workspace);
    assert_eq!(said.len(), 1);
    assert!(
        said[0].starts_with("Ball.ts:8: Cut short by an error"),
        "{said:?}"
    );

    wait(&mut workspace, |workspace| {
        matches!(workspace.scripting.route, RouteSearch::Ended(_))
    });
    let offer = Banner::of(&workspace).unwrap().offer.unwrap();
    assert_eq!(
        offer.text,
        r#"This level needs what the scene "Boot" sets up first."#
    );
    assert_eq!(offer.tip, r#"start in "Boot" → press "Play""#);

    workspace.send(offer.command.unwrap());
    wait(&mut workspace, |workspace| {
        workspace.loaded_scene() == Some("assets/Level.scene")
    });
    assert!(workspace.tool == Tool::Play && workspace.viewing.follows_game_camera);
    workspace.send(Command::Seek(workspace.run.playhead() + 10));
    assert!(Banner::of(&workspace).is_none());

    workspace.send(Command::Restart);
    assert_eq!(workspace.loaded_scene(), Some("assets/Level.scene"));
    workspace.send(scripting::Command::ForgetWayIn);
    assert_eq!(workspace.loaded_scene(), None);
    assert_eq!(workspace.scene().file(), "assets/Boot.scene");
}

#[test]
fn what_was_played_is_saved_as_it_was_read_and_replayed() {
    let home = TempDir::new().unwrap();
    let mut workspace = level(&home);
    workspace.send(scripting::Command::ReplayInput(in_package(SAMPLE)));
    wait(&mut workspace, |workspace| workspace.frame().number() >= 30);
    assert_eq!(workspace.scene().file(), "assets/Menu.scene");
    assert_eq!(workspace.loaded_scene(), Some("assets/Level.scene"));

    let saved = home.path().join("played.json");
    workspace.send(scripting::Command::SaveInput(saved.clone()));
    assert_eq!(
        fs::read_to_string(&saved).unwrap(),
        fs::read_to_string(in_package(SAMPLE)).unwrap()
    );

    workspace.send(scripting::Command::Input(Input::KeyDown(32)));
    workspace.send(Command::Step);
    workspace.send(scripting::Command::SaveInput(saved.clone()));
    let last = InputFile::read(&saved, None).unwrap().inputs.pop().unwrap();
    assert_eq!((last.frame, last.input), (31, Input::KeyDown(32)));

    workspace.send(Command::Seek(50));
    workspace.send(scripting::Command::SaveInput(saved.clone()));
    workspace.send(Command::Tool(Tool::Select));
    workspace.send(scripting::Command::ReplayInput(saved));
    assert_eq!((workspace.run.playhead(), workspace.tool), (50, Tool::Play));
}

#[test]
fn scripts_that_are_off_and_what_is_not_simulated_are_listed() {
    let shooter = Shooter::copy();
    let health = "assets/scripts/Health.ts";
    shooter.replace(
        health,
        "import {",
        "import { ads } from 'an-sdk'; ads.show(); import {",
    );
    let mut workspace = shooter.open(1);
    let said = gaps(&workspace);
    assert!(said.iter().any(|gap| gap.contains("an-sdk")), "{said:?}");

    workspace.send(scripting::Command::Switch(health.to_owned(), false));
    assert_eq!(
        gaps(&workspace)[0],
        "Health.ts is switched off. Click to run it."
    );

    workspace.send(
        workspace
            .preferences
            .changed(|changed| changed.scripts = false),
    );
    let banner = Banner::of(&workspace).unwrap();
    assert_eq!(banner.gaps.len(), 1);
    assert!(banner.gaps[0].text.starts_with("Scripts are off"));
    workspace.send(banner.gaps[0].command.clone().unwrap());
    assert!(workspace.run.runs_scripts());
}

#[test]
fn a_collider_on_a_saved_socket_is_listed_and_a_click_selects_it() {
    let (mut workspace, _home) = with_scene(
        r#"nodes: [(name: "Hero",
            components: [Foreign(class: "sp.Skeleton", properties: {
                "_sockets": List([Object("", {"target": Node("Hero/Fist")})])})],
            children: [(name: "Fist", components: [Collider(shape: Circle(radius: 5))])])]"#,
    );
    let mut banner = Banner::of(&workspace).unwrap();
    let gap = banner.gaps.pop().unwrap();
    assert!(
        gap.text.contains("Fist") && gap.text.contains("bone"),
        "{gap:?}"
    );
    workspace.send(gap.command.unwrap());
    let fist = workspace.frame().node_at("Hero/Fist").unwrap();
    assert_eq!(workspace.selected_nodes(), [fist]);
}
