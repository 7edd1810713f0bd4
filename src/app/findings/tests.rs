//! The Findings panel and its dialogs, in the whole window.

use std::sync::Arc;

use image::RgbaImage;

use crate::{
    app::harness::Window,
    workspace::{
        Panel,
        findings::picture::{Command, Stage},
        scripting,
    },
};

#[test]
fn a_row_opens_and_closes_and_a_switch_hides_it() {
    const ADVICE: &str = "add a RigidBody2D";
    let mut window = Window::with_scene(
        r#"(version: 1, nodes: [(name: "Wall", components: [Collider(shape: Box(size: (8, 8)))])])"#,
    );
    window.state_mut().workspace.finish_findings();
    window.show(Panel::Findings);
    assert!(!window.shows(ADVICE));
    window.click_containing("No body A collider");
    assert!(window.shows(ADVICE));
    assert!(window.workspace().is_selected(&window.node("Wall")));
    window.click_containing("No body A collider");
    assert!(!window.shows(ADVICE));

    window.click("Notes");
    assert!(!window.shows("No body A collider"));
    window.click("Show all");
    assert!(window.shows("No body A collider"));
}

#[test]
fn with_no_clipboard_a_file_is_offered() {
    let mut window = Window::with_scene("(version: 1)");
    window.send(Command::NotCopied(
        Arc::new(RgbaImage::new(2, 2)),
        "No display".to_owned(),
    ));
    assert!(window.shows("There is no clipboard here"));
    window.click("Save as PNG…");
    assert!(matches!(
        window.workspace().findings.picture,
        Some(Stage::Naming(_))
    ));
}

#[test]
fn the_editor_that_is_set_is_kept_until_another_is_chosen() {
    let mut window = Window::with_scene("(version: 1)");
    window.state_mut().workspace.preferences.editor = Some("code.cmd".to_owned());
    window.send(scripting::Command::AskForEditor);
    assert!(window.shows("Choose the editor's own program"));
    window.click("Cancel");
    assert!(window.workspace().preferences.editor.is_some());

    window.send(scripting::Command::AskForEditor);
    window.click_containing("Whichever is found");
    window.click("Use it");
    assert_eq!(window.workspace().preferences.editor, None);
    assert!(window.workspace().scripting.editor_question.is_none());
}
