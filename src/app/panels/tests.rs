//! Selecting, hiding and Esc, in the whole window.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, accesskit::Role};

use crate::{
    app::harness::{Queryable, Window},
    geometry::Vec2,
    workspace::{Command, Dialog, Panel, Request, samples::Shooter},
};

/// Two crates rest on a floor, inside a sensor as large as the level.
const YARD: &str = r#"(version: 1, nodes: [
    (name: "Floor", position: (0, -10), components: [
        Body(kind: Static), Collider(shape: Box(size: (400, 20)))]),
    (name: "Left", position: (-100, 20), components: [
        Body(), Collider(shape: Box(size: (40, 40)))]),
    (name: "Right", position: (100, 20), components: [
        Body(), Collider(shape: Box(size: (40, 40)))]),
    (name: "Air", position: (0, 100), components: [
        Body(kind: Static), Collider(shape: Box(size: (400, 300)), sensor: true)]),
])"#;
const ON_LEFT_CRATE: Vec2 = Vec2::new(-100.0, 25.0);

fn selected_names(window: &Window) -> Vec<String> {
    let workspace = window.workspace();
    let name = |node| workspace.frame().node(node).name.to_string();
    workspace.selected_nodes().into_iter().map(name).collect()
}

fn is_named_in_scene(window: &Window, name: &str) -> bool {
    let labels = &window.drawing().labels;
    labels.iter().any(|label| label.text == name)
}

fn right_click(window: &mut Window, at: Vec2) {
    let pos = window.on_screen(at);
    window.hover(pos);
    for pressed in [true, false] {
        window.event(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    window.settle();
}

#[test]
fn a_drag_selects_what_is_wholly_inside_even_if_it_starts_on_a_sensor() {
    let mut window = Window::with_scene(YARD);
    window.drag_world(Vec2::new(-150.0, 80.0), Vec2::new(150.0, -5.0));
    assert_eq!(selected_names(&window), ["Left", "Right"]);

    window.send(Command::Select(Vec::new()));
    window.drag_world(Vec2::new(-150.0, 80.0), Vec2::new(100.0, -5.0));
    assert_eq!(selected_names(&window), ["Left"]);
}

#[test]
fn escape_ends_a_menu_a_dialog_or_typing_and_leaves_the_selection() {
    let mut window = Window::with_scene(YARD);
    window.show(Panel::Nodes);
    let openers: [fn(&mut Window); 5] = [
        |window| window.click("Run"),
        |window| right_click(window, ON_LEFT_CRATE),
        |window| window.send(Request::Search),
        |window| window.send(Request::Dialog(Dialog::OpenProject)),
        |window| {
            window
                .get_all_by_role(Role::TextInput)
                .next()
                .unwrap()
                .focus();
            window.settle();
        },
    ];
    for (number, open) in openers.into_iter().enumerate() {
        let left = window.node("Left");
        window.send(Command::Select(vec![left]));
        open(&mut window);
        window.press(Modifiers::NONE, Key::Escape);
        assert_eq!(selected_names(&window), ["Left"], "case {number}");
        window.press(Modifiers::NONE, Key::Escape);
        assert!(selected_names(&window).is_empty(), "case {number}");
    }
}

#[test]
fn what_is_hidden_is_neither_drawn_nor_picked_until_all_is_shown() {
    let mut window = Window::with_scene(YARD);
    window.click_world(ON_LEFT_CRATE);
    window.press(Modifiers::NONE, Key::H);
    assert!(window.shows("Hidden: Left") && !is_named_in_scene(&window, "Left"));
    window.click_world(ON_LEFT_CRATE);
    assert_eq!(selected_names(&window), ["Air"]);

    window.click("Show all");
    assert!(!window.shows("Hidden") && is_named_in_scene(&window, "Left"));
}

#[test]
fn the_context_menu_shows_one_node_alone_and_its_eye_brings_another_back() {
    let mut window = Window::with_scene(YARD);
    window.show(Panel::Nodes);
    right_click(&mut window, ON_LEFT_CRATE);
    window.click("Show only this");
    assert!(window.shows("Showing only Left") && !is_named_in_scene(&window, "Right"));
    window.click("Hide or show Right");
    assert!(window.shows("Showing only Left, Right") && is_named_in_scene(&window, "Right"));
}

#[test]
fn the_dialog_that_opens_a_project_starts_beside_the_last_and_marks_projects() {
    let shooter = Shooter::copy();
    std::fs::create_dir_all(shooter.path("../art/assets")).unwrap();
    let mut window = Window::open(shooter.level(1));
    window.send(Request::Dialog(Dialog::OpenProject));
    // The folder is listed on another thread. The deadline only bounds a failure.
    let deadline = Instant::now() + Duration::from_secs(60);
    while !window.shows("Creator project: game") {
        assert!(Instant::now() < deadline);
        window.settle();
    }
    assert!(window.shows(" art") && !window.shows("Creator project: art"));
}
