use egui::{Key, Modifiers};

use crate::{
    app::{harness::Window, icons},
    geometry::Vec2,
    scene::{ColliderShape, samples},
    workspace::{Command, Panel, Tool},
};

fn at(x: i32, y: i32) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

fn shape(window: &Window, node: usize) -> ColliderShape {
    window.workspace().scene().nodes[node]
        .colliders()
        .next()
        .unwrap()
        .shape
        .clone()
}

#[test]
fn shapes_are_drawn_reshaped_moved_and_undone() {
    let mut window = Window::with_scene("(version: 1)");
    window.send(Command::Tool(Tool::DrawBox));
    window.drag_world(at(100, 100), at(500, 300));
    assert_eq!(shape(&window, 0), ColliderShape::Box { size: at(400, 200) });
    window.send(Command::Tool(Tool::DrawPolygon));
    for corner in [at(700, 100), at(1100, 100), at(900, 500), at(700, 100)] {
        window.click_world(corner);
    }

    window.send(Command::Tool(Tool::Move));
    window.drag_world(at(900, 100), at(900, 250));
    let points = vec![at(-200, -200), at(0, -50), at(200, -200), at(0, 200)];
    assert_eq!(shape(&window, 1), ColliderShape::Polygon { points });
    window.drag_world(at(300, 200), at(350, 400));
    assert_eq!(window.position("Box 1"), at(350, 400));
    window.drag_world(at(550, 500), at(450, 500));
    assert_eq!(shape(&window, 0), ColliderShape::Box { size: at(300, 200) });

    window.press(Modifiers::COMMAND, Key::D);
    assert_eq!(window.workspace().scene().nodes.len(), 3);
    for _ in 0..6 {
        window.press(Modifiers::COMMAND, Key::Z);
    }
    assert!(window.workspace().scene().nodes.is_empty() && !window.workspace().document.can_undo());
}

#[test]
fn a_field_is_changed_for_the_whole_selection_and_listed_as_a_change() {
    let mut window = Window::with_exhibit("bullets");
    window.send(Command::Select(vec![
        window.node("Floor"),
        window.node("Enemy[0]"),
    ]));
    window.show(Panel::Inspector);
    window.click("Active?");
    let inactive = window
        .workspace()
        .scene()
        .nodes
        .iter()
        .filter(|node| !node.active);
    assert_eq!(
        inactive.map(|node| node.name.as_str()).collect::<Vec<_>>(),
        ["Floor", "Enemy"]
    );
    window.show(Panel::Changes);
    assert!(window.shows("Node > Active"));
}

#[test]
fn quitting_asks_about_unsaved_work_and_can_save_it() {
    let mut window = Window::with_scene("(version: 1)");
    window.send(Command::Tool(Tool::DrawCircle));
    window.click_world(at(400, 300));
    window.send(Command::Quit);
    assert!(!window.state().is_quitting);
    window.click("Save");
    assert!(window.state().is_quitting);
    assert!(
        std::fs::read_to_string(window.home.path().join("scene.ron"))
            .unwrap()
            .contains("Circle(radius: 25)")
    );
}

#[test]
fn a_handler_and_a_joint_are_added_and_a_field_is_ticked_in_the_inspector() {
    let mut window =
        Window::with_scene(r#"(version: 1, nodes: [(name: "A", components: [Collider()])])"#);
    window.send(Command::Select(vec![window.node("A")]));
    window.show(Panel::Inspector);
    window.click("Sensor?");
    window.click_containing(&format!("{} Handler", icons::PLUS));
    window.click("If…");
    window.click("only so many times");
    window.click_containing("Action");
    window.click("disabled = true");
    window.click_containing("Add a component");
    window.click("HingeJoint2D");
    let expected = samples::scene(
        r#"nodes: [(name: "A", components: [
            Collider(sensor: true, handlers: [(when: (first: 1), then: [Disable])]),
            Joint(),
        ])]"#,
    );
    assert_eq!(window.workspace().scene().nodes, expected.nodes);
}
