//! The drawing of the world, as text.

use std::ops::Range;

use super::{WorldView, grid};
use crate::{
    frame::Frame,
    geometry::{Aabb, Vec2},
    view::{
        Camera, Drawing, Figure, Palette,
        test_scenes::{assert_lines, open_scene, select_nodes},
    },
    workspace::{Command, Overlay, Preferences},
};

/// A crate rests on a floor. The island is far off screen.
const YARD: &str = r#"
    nodes: [
        (name: "Floor", position: (0, -10), components: [
            Body(kind: Static), Collider(shape: Box(size: (200, 20)))]),
        (name: "Crate", position: (0, 20), components: [
            Body(), Collider(shape: Box(size: (40, 40)))]),
        (name: "Zone", position: (200, 0), components: [
            Body(kind: Static), Collider(shape: Box(size: (60, 60)), sensor: true)]),
        (name: "Off", active: false, position: (-200, 0), components: [
            Body(kind: Static), Collider(shape: Box(size: (10, 10)))]),
        (name: "Island", position: (5000, 0), components: [
            Body(kind: Static), Collider(shape: Box(size: (40, 40)))]),
    ],
"#;

fn empty_drawing() -> Drawing {
    Drawing::new(Camera::default(), &Palette::DARK)
}

fn drawing_of(frame: &Frame, overlays: &[Overlay]) -> Drawing {
    let preferences = Preferences {
        overlays: overlays.iter().copied().collect(),
        ..Preferences::default()
    };
    let mut drawing = empty_drawing();
    WorldView::plain(frame, &preferences).draw(&mut drawing);
    drawing
}

fn point_text(point: Vec2) -> String {
    let whole = point.round().as_ivec2();
    format!("({}, {})", whole.x, whole.y)
}

/// Bottom first, each figure with its box in whole pixels. The labels come last.
fn drawing_text(drawing: &Drawing) -> Vec<String> {
    let box_text = |points: &Range<usize>| {
        let bounds = Aabb::around(drawing.points[points.clone()].iter().copied());
        format!("{} to {}", point_text(bounds.min), point_text(bounds.max))
    };
    let mut lines = Vec::new();
    for figure in &drawing.figures {
        lines.push(match figure {
            Figure::Fill { points, .. } => format!("fill {}", box_text(points)),
            Figure::Hatch { points, .. } => format!("hatch {}", box_text(points)),
            Figure::Stroke { points, pen, .. } => {
                let broken = if pen.dashes.is_some() { "broken " } else { "" };
                format!("{broken}stroke {}, {} wide", box_text(points), pen.width)
            }
            Figure::Marker { at, marker, .. } => format!("{marker:?} at {}", point_text(*at)),
            Figure::Picture(_) | Figure::Writing(_) => panic!("the world has only shapes"),
        });
    }
    for label in &drawing.labels {
        lines.push(format!("{} at {}", label.text, point_text(label.at)));
    }
    lines
}

#[test]
fn colliders_on_screen_are_drawn_by_their_state_and_named_if_there_is_room() {
    let (workspace, _home) = open_scene(YARD);
    let overlays = [
        Overlay::Shapes,
        Overlay::Sensors,
        Overlay::Inactive,
        Overlay::Names,
    ];
    assert_lines(
        &drawing_text(&drawing_of(workspace.frame(), &overlays)),
        &[
            "fill (-100, -20) to (100, 0)",
            "stroke (-100, -20) to (100, 0), 1.3 wide",
            "fill (-20, 0) to (20, 40)",
            "stroke (-20, 0) to (20, 40), 1.6 wide",
            "fill (170, -30) to (230, 30)",
            "hatch (170, -30) to (230, 30)",
            "broken stroke (170, -30) to (230, 30), 1.5 wide",
            "broken stroke (-205, -5) to (-195, 5), 1 wide",
            "Floor at (0, -10)",
            "Crate at (0, 20)",
            "Zone at (200, 0)",
        ],
    );
    assert_lines(&drawing_text(&drawing_of(workspace.frame(), &[])), &[]);
}

#[test]
fn each_contact_point_has_a_dot_and_an_arrow_for_its_normal() {
    let (mut workspace, _home) = open_scene(YARD);
    workspace.send(Command::Seek(10));
    let drawing = drawing_of(workspace.frame(), &[Overlay::Contacts]);
    assert_lines(
        &drawing_text(&drawing),
        &[
            "stroke (-20, 0) to (-20, 9), 1 wide",
            "fill (-23, 9) to (-17, 15)",
            "stroke (-23, 9) to (-17, 15), 0.6 wide",
            "Dot at (-20, 0)",
            "stroke (20, 0) to (20, 9), 1 wide",
            "fill (17, 9) to (23, 15)",
            "stroke (17, 9) to (23, 15), 0.6 wide",
            "Dot at (20, 0)",
        ],
    );
}

#[test]
fn the_selection_is_outlined_even_with_every_overlay_off() {
    let (mut workspace, _home) = open_scene(YARD);
    workspace.preferences.overlays.clear();
    select_nodes(&mut workspace, &["Crate"]);
    let mut drawing = empty_drawing();
    WorldView::of(&workspace).draw(&mut drawing);
    assert_lines(
        &drawing_text(&drawing),
        &["stroke (-20, 0) to (20, 40), 2.4 wide"],
    );
}

#[test]
fn a_frame_that_is_rewound_to_is_drawn_as_it_was() {
    let (mut workspace, _home) = open_scene(YARD);
    workspace.send(Command::Seek(5));
    let first_time = drawing_of(workspace.frame(), &Overlay::ALL);
    workspace.send(Command::Seek(90));
    assert_ne!(drawing_of(workspace.frame(), &Overlay::ALL), first_time);
    workspace.send(Command::Seek(5));
    assert_eq!(drawing_of(workspace.frame(), &Overlay::ALL), first_time);
}

#[test]
fn the_grid_has_a_line_at_each_round_coordinate_in_view() {
    let mut drawing = empty_drawing();
    let [xs, ys] = grid(&mut drawing);
    assert_eq!(ys, [-150.0, -100.0, -50.0, 0.0, 50.0, 100.0, 150.0]);
    assert_eq!(xs.len(), 13);
    assert_eq!(drawing.figures.len(), xs.len() + ys.len());
}
