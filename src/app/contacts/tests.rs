use crate::{app::harness::Window, geometry::Vec2, workspace::Command};

const YARD: &str = r#"(version: 1, nodes: [
    (name: "Floor", position: (0, -10), components: [
        Body(kind: Static), Collider(shape: Box(size: (400, 20)))]),
    (name: "Crate", position: (0, 32), components: [Body(), Collider(shape: Box(size: (64, 64)))]),
])"#;

const CORNER: Vec2 = Vec2::new(-32.0, 0.4);

fn resting_crate() -> Window {
    let mut window = Window::with_scene(YARD);
    window.advance(120);
    window
}

#[test]
fn a_contact_answers_to_a_hover_and_opens_at_a_click() {
    let mut window = resting_crate();
    let corner = window.on_screen(CORNER);
    window.hover(corner);
    window.settle();
    assert!(window.shows("Pushes Crate up") && !window.shows("Normal impulse"));

    window.click_world(CORNER);
    assert!(window.shows("Contact in frame 120") && window.shows("0.26 px deep"));
    assert!(window.shows("Normal impulse"));

    window.click("Edit both nodes");
    let both = [window.node("Floor"), window.node("Crate")];
    assert_eq!(window.workspace().selection, both);
    assert!(window.shows("2 nodes are selected"));
}

#[test]
fn a_body_lists_its_contacts_and_a_row_opens_one() {
    let mut window = resting_crate();
    window.click_world(Vec2::new(0.0, 32.0));
    window.click("Floor: 0.26 px deep");
    assert!(window.shows("Pushes Crate up"));

    window.send(Command::Seek(0));
    window.click("Go to their next touch, in frame 1");
    assert!(window.shows("Contact in frame 1") && window.shows("Began in this frame"));
}

#[test]
fn each_further_click_takes_the_next_of_the_marks_that_lie_on_each_other() {
    let zone =
        "components: [Body(kind: Static), Collider(shape: Box(size: (400, 400)), sensor: true)]";
    let mut window = Window::with_scene(&format!(
        r#"(version: 1, settings: (gravity: (0, 0)), nodes: [
            (name: "Water", {zone}),
            (name: "Wind", {zone}),
            (name: "Ball", position: (-120, 0), components: [
                Body(), Collider(shape: Circle(radius: 40))]),
        ])"#
    ));
    window.advance(2);
    let mut selections = Vec::new();
    for _ in 0..3 {
        window.click_world(Vec2::new(-80.0, 0.0));
        assert!(window.shows("120.00 px deep"));
        selections.push(window.workspace().selected_contact().unwrap());
    }
    assert_ne!(selections[0], selections[1]);
    assert_eq!(selections[0], selections[2]);
}
