//! Where the view goes: with the game's camera, and home.

use egui::{Event, Key, Modifiers, MouseWheelUnit, vec2};

use crate::{
    app::harness::Window,
    geometry::{Aabb, Vec2},
    workspace::{Command, Tool},
};

/// The level's camera rides on a falling hero. The one of the score stays where it is.
const CHASE: &str = r#"(version: 1, nodes: [
    (name: "Score", components: [Foreign(class: "cc.Camera", properties: {
        "_projection": Number(0), "_priority": Number(5), "_orthoHeight": Number(900)})]),
    (name: "Ledge", position: (300, 0), components: [
        Body(kind: Static), Collider(shape: Box(size: (200, 20)))]),
    (name: "Hero", components: [
        Body(), Collider(shape: Box(size: (40, 40))),
        Foreign(class: "cc.Camera", properties: {
            "_projection": Number(0), "_orthoHeight": Number(100)})]),
])"#;

fn view(window: &Window) -> Aabb {
    window.drawing().camera.visible()
}

fn is_on_hero(window: &Window) -> bool {
    view(window).center().distance(window.position("Hero")) < 0.01
}

#[test]
fn in_play_the_view_goes_with_the_games_camera_also_when_rewinding() {
    let mut window = Window::with_scene(CHASE);
    assert!(!is_on_hero(&window));
    window.send(Command::Tool(Tool::Play));
    window.send(Command::Play(false));
    window.advance(60);
    assert!(window.position("Hero").y < -100.0 && is_on_hero(&window));
    let height = view(&window).size().y;
    assert!((200.0..400.0).contains(&height), "{height}");

    window.press(Modifiers::NONE, Key::Escape);
    window.send(Command::Seek(10));
    window.state_mut().workspace.run.arrive();
    window.settle();
    assert!(window.position("Hero").y > -20.0 && is_on_hero(&window));
}

#[test]
fn zooming_or_fitting_frees_the_view_until_the_switch_is_clicked() {
    let mut window = Window::with_scene(CHASE);
    window.click("Follow the game's camera");
    assert!(is_on_hero(&window));
    let middle = window.on_screen(Vec2::ZERO);
    window.hover(middle);
    window.event(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 5.0),
        modifiers: Modifiers::NONE,
    });
    window.advance(30);
    assert!(!is_on_hero(&window));

    window.click("Follow the game's camera");
    assert!(is_on_hero(&window));
    window.press(Modifiers::NONE, Key::Home);
    assert!(!is_on_hero(&window));
}

#[test]
fn home_leaves_out_what_has_fallen_far_off() {
    let mut window = Window::with_scene(CHASE);
    window.advance(240);
    window.press(Modifiers::NONE, Key::Home);
    assert!(view(&window).contains_point(window.position("Ledge")));
    assert!(view(&window).contains_point(Vec2::ZERO));
    assert!(!view(&window).contains_point(window.position("Hero")));
}
