//! The tree in the window, without a display.

use crate::{
    app::harness::Window,
    geometry::Vec2,
    workspace::{Command, Overlay, Source},
};

fn shows_tree(window: &Window) -> bool {
    window.workspace().shows(Overlay::Tree)
}

fn has_label(window: &Window, text: &str) -> bool {
    window
        .drawing()
        .labels
        .iter()
        .any(|label| label.text.contains(text))
}

#[test]
fn the_panel_turns_the_overlay_on_while_it_is_in_sight_unless_the_user_objects() {
    let mut window = Window::with_scene("(version: 1)");
    assert!(!shows_tree(&window));
    window.click("Queries");
    assert!(shows_tree(&window));
    window.click("Groups");
    assert!(!shows_tree(&window));

    window.click("Queries");
    window.click("Show: Tree");
    window.click("Groups");
    window.click("Queries");
    assert!(!shows_tree(&window));
    window.click("Show: Tree");
    window.click("Callbacks");
    assert!(shows_tree(&window));
}

#[test]
fn a_click_on_a_brick_lists_its_boxes_and_labels_them_in_the_scene() {
    let mut window = Window::with_exhibit("tree");
    window.click_world(Vec2::new(110.0, 400.0));
    assert!(window.shows("boxes hold Brick") && window.shows("root: 8 Brick, 4 Coin, 4 Rock"));
    assert!(has_label(&window, "Level 0 · root: 8 Brick, 8 more"));
    window.click("Back to levels");
    assert!(window.shows("4 boxes") && !has_label(&window, "Level 0"));
}

#[test]
fn a_walk_steps_both_ways() {
    const AT_ROOT: &str = "The box of 8 Brick, 4 Coin, 4 Rock is met";
    let mut window = Window::with_exhibit("tree");
    window.click("Next node of the walk");
    assert!(window.shows(AT_ROOT));
    window.click("Next node of the walk");
    assert!(!window.shows(AT_ROOT));
    window.click("Previous node of the walk");
    assert!(window.shows(AT_ROOT) && window.shows("missed: all in it is skipped"));
}

#[test]
fn the_first_scene_has_all_four_switches_on_and_leaves_the_tree_off_for_the_next() {
    let mut window = Window::with_exhibit("welcome");
    for (overlay, name) in [
        (Overlay::Tree, "Show: Tree"),
        (Overlay::Contacts, "Show: Contacts"),
        (Overlay::Sensors, "Show: Sensors"),
        (Overlay::Sprites, "Show: Sprites"),
    ] {
        assert!(
            window.workspace().shows(overlay) && window.shows(name),
            "{name}"
        );
    }
    window
        .state_mut()
        .workspace
        .open_now(Source::Untitled)
        .unwrap();
    window.send(Command::Play(false));
    assert!(!shows_tree(&window));
}
