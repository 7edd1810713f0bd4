use egui::{Key, Modifiers};

use crate::{
    app::harness::Window,
    geometry::Vec2,
    workspace::{Command, Panel},
};

const CRATE_ON_A_FLOOR: &str = r#"(version: 1, matrix: [(name: "CRATE", meets: ["DEFAULT"])], nodes: [
    (name: "Floor", components: [Body(kind: Static), Collider(shape: Box(size: (400, 20)))]),
    (name: "Crate", position: (0, 30), components: [Body(group: "CRATE"), Collider(shape: Box(size: (40, 40)))]),
])"#;

#[test]
fn a_toggled_cell_lets_a_sleeping_body_fall_through_and_is_undone() {
    let mut window = Window::with_scene(CRATE_ON_A_FLOOR);
    window.advance(90);
    assert!(window.position("Crate").y > 29.0);
    window.click("CRATE × DEFAULT");
    window.advance(60);
    assert!(window.position("Crate").y < -60.0);

    window.press(Modifiers::COMMAND, Key::Z);
    assert!(window.workspace().scene().matrix.accepts(0, 1) && !window.workspace().document.is_modified());
    window.send(Command::Restart);
    window.advance(90);
    assert!(window.position("Crate").y > 29.0);
}

#[test]
fn why_names_the_gate_and_its_fix_takes_one_click() {
    let mut window = Window::with_scene(&CRATE_ON_A_FLOOR.replace(r#", meets: ["DEFAULT"]"#, ""));
    window.send(Command::Select(vec![window.node("Crate"), window.node("Floor")]));
    window.show(Panel::Why);
    assert!(window.shows("not ticked in the collision matrix"));
    window.click_containing("Tick CRATE and DEFAULT");
    window.advance(60);
    assert!(window.position("Crate").y > 29.0);
}

#[test]
fn clicks_spawn_the_two_kinds_in_turn() {
    let mut window = Window::with_exhibit("kinds-by-mask");
    [200.0, 400.0, 600.0].into_iter().for_each(|x| window.click_world(Vec2::new(x, 400.0)));
    let simulation = window.workspace().simulation();
    let spawned = simulation.nodes().map(|id| simulation.node(id)).filter(|node| node.is_spawned);
    assert_eq!(spawned.map(|node| &*node.name).collect::<String>(), "ABA");
}
