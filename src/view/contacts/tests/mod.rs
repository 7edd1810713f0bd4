//! A contact's page, a node's lists and the marks in the scene, as text.

mod changes;
mod figures;

use std::path::Path;

use tempfile::TempDir;

use super::{CallSearch, ContactLists, ContactSheet, Fact, Inset, PairSheet, marks_in, pick};
use crate::{
    frame::ComponentId,
    geometry::{Aabb, Vec2},
    text::Language,
    view::{
        Camera, Drawing, Palette, item_name,
        test_scenes::{assert_lines, open_scene},
        world::WorldView,
    },
    workspace::{Command, Item, Overlay, Source, Workspace, history, samples::opened},
};

/// A crate of 1 kg stands on a floor whose top is at 0.
fn yard(rules: &str, floor_body: &str, floor_collider: &str) -> (Workspace, TempDir) {
    open_scene(&format!(
        r#"rules: "{rules}", nodes: [
            (name: "Floor", position: (0, -10), components: [
                Body(kind: Static, {floor_body}),
                Collider(shape: Box(size: (200, 20)), friction: 0.8, {floor_collider})]),
            (name: "Crate", position: (0, 15), components: [
                Body(), Collider(shape: Box(size: (32, 32)), restitution: 0.1)]),
        ]"#
    ))
}

/// A ball stands still, 20 px in from the left side of a zone. Another is on its way in.
fn zone(rules: &str) -> (Workspace, TempDir) {
    open_scene(&format!(
        r#"rules: "{rules}", settings: (gravity: (0, 0)), nodes: [
            (name: "Zone", components: [
                Body(kind: Static, listens: true),
                Collider(shape: Box(size: (100, 100)), sensor: true)]),
            (name: "Ball", position: (-30, 0), components: [
                Body(), Collider(shape: Circle(radius: 5))]),
            (name: "Late", position: (64, 20), components: [
                Body(velocity: (-60, 0)), Collider(shape: Circle(radius: 5))]),
        ]"#
    ))
}

/// From the package's root.
fn open_file(file: &str) -> (Workspace, TempDir) {
    let home = TempDir::new().unwrap();
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    (opened(home.path(), Source::File(file)), home)
}

fn collider(workspace: &Workspace, path: &str) -> ComponentId {
    let node = workspace.node_at(path).unwrap();
    workspace.frame().colliders_of(node).next().unwrap()
}

fn pair(workspace: &Workspace, paths: [&str; 2]) -> [ComponentId; 2] {
    paths.map(|path| collider(workspace, path))
}

fn sheet(workspace: &Workspace, pair: [ComponentId; 2]) -> ContactSheet {
    let mut search = CallSearch::default();
    loop {
        let PairSheet::Touching(sheet) = PairSheet::of(workspace, pair, None, &mut search) else {
            panic!("they do not touch");
        };
        if !search.is_busy() {
            return *sheet;
        }
    }
}

fn answer_text(sheet: &ContactSheet) -> Vec<String> {
    let answer = &sheet.answer;
    let [a, b] = &answer.names;
    let mut lines = vec![
        format!("A {a}, B {b}"),
        answer.depth.to_string(),
        answer.push.to_string(),
    ];
    lines.extend(answer.notes.iter().map(ToString::to_string));
    lines
}

fn fact_text(fact: &Fact) -> String {
    format!("{}: {}", fact.name, fact.value)
}

fn material_text(sheet: &ContactSheet) -> Vec<String> {
    let mut lines: Vec<_> = sheet.material.iter().map(fact_text).collect();
    lines.extend(sheet.calls.iter().map(|call| call.text.to_string()));
    lines
}

fn sheet_text(sheet: &ContactSheet) -> Vec<String> {
    let mut lines = answer_text(sheet);
    lines.extend(sheet.numbers.iter().map(fact_text));
    lines.extend(sheet.impulse_note.iter().map(ToString::to_string));
    lines.extend(material_text(sheet));
    lines.extend([&sheet.age, &sheet.audience].map(fact_text));
    lines.extend(
        sheet
            .handlers
            .iter()
            .map(|handler| handler.describe().to_string()),
    );
    lines
}

fn lists_text(workspace: &Workspace, path: &str) -> Vec<String> {
    let lists = ContactLists::of(workspace, workspace.node_at(path).unwrap());
    let mut lines = Vec::new();
    for (title, rows) in [("Inside", &lists.inside), ("Touching", &lists.touching)] {
        for row in rows.iter().flatten() {
            let name = item_name(workspace, &Item::Collider(row.other));
            lines.push(format!("{title} {name}: {}", row.detail(workspace)));
        }
    }
    lines.extend(lists.last.map(|last| last.text.to_string()));
    lines
}

fn label_texts(drawing: &Drawing) -> Vec<String> {
    drawing
        .labels
        .iter()
        .map(|label| label.text.clone())
        .collect()
}

#[test]
fn a_sleeping_contact_keeps_all_its_numbers() {
    let (mut workspace, _home) = yard("creator", "", "");
    workspace.send(Command::Seek(120));
    let sheet = sheet(&workspace, pair(&workspace, ["Crate", "Floor"]));
    // The solver leaves a slop of 0.256 px. Each point bears half of 1 kg × 10 m/s² / 60 × 32.
    assert_lines(
        &sheet_text(&sheet),
        &[
            "A Floor, B Crate",
            "0.26 px deep",
            "Pushes Crate up",
            "Only in the skin, an unseen margin of 1.02 px between them. The outlines are 0.77 px \
             apart.",
            "Normal: (0.00, 1.00), up from A to B",
            "Point 1: (-16.0, 0.4), 0.26 px deep",
            "Point 2: (16.0, 0.4), 0.26 px deep",
            "Normal impulse: 2.67, 2.67",
            "Tangent impulse: 0.00, 0.00",
            "Asleep: these are of its last solve. No PRE_SOLVE or POST_SOLVE fires until it wakes.",
            "Friction: 0.4, from A's 0.8 and B's 0.2",
            "Restitution: 0.1, from A's 0 and B's 0.1",
            "Age: 119 frames, since frame 1",
            "Sent to: Nobody: neither body has its Contact listener on.",
        ],
    );
    assert_eq!(Language::Chinese.say(&sheet.answer.push), "把 Crate 向上推");
    assert_lines(
        &lists_text(&workspace, "Crate"),
        &["Touching Floor: 0.26 px deep"],
    );
}

#[test]
fn a_is_pushed_against_the_normal() {
    let (mut workspace, _home) = open_scene(
        r#"settings: (gravity: (0, 0)), nodes: [
            (name: "Left", components: [Body(), Collider(shape: Circle(radius: 10))]),
            (name: "Right", position: (19.9, 0), components: [
                Body(), Collider(shape: Circle(radius: 10))]),
            (name: "Lid", position: (100, 0), components: [
                Body(), Collider(shape: Box(size: (20, 20)))]),
            (name: "Peg", position: (100, -20.4), components: [
                Body(kind: Static), Collider(shape: Circle(radius: 10))]),
        ]"#,
    );
    workspace.send(Command::Seek(1));
    assert_lines(
        &answer_text(&sheet(&workspace, pair(&workspace, ["Left", "Right"]))),
        &[
            "A Left, B Right",
            "0.10 px deep",
            "Pushes Right right, and Left left",
            "These shapes have no skin, so that is how far their outlines overlap.",
        ],
    );
    let lid = sheet(&workspace, pair(&workspace, ["Lid", "Peg"]));
    assert_lines(
        &answer_text(&lid)[..3],
        &[
            "A Lid, B Peg",
            "0.11 px deep",
            "Pushes Lid up (against the arrow from A to B)",
        ],
    );
    assert_eq!(
        fact_text(&lid.numbers[0]),
        "Normal: (0.00, -1.00), down from A to B"
    );
}

#[test]
fn a_sensor_is_measured_by_us_and_lists_who_is_inside() {
    let (mut workspace, _home) = zone("creator");
    workspace.send(Command::Seek(20));
    assert_lines(
        &sheet_text(&sheet(&workspace, pair(&workspace, ["Zone", "Ball"]))),
        &[
            "A Zone, B Ball",
            "25.00 px deep",
            "A sensor pushes nothing. Otherwise it would push Ball left.",
            "Our own measure, between the outlines. The engine makes no manifold for a sensor.",
            "Direction: (-1.00, 0.00), left from A to B",
            "Age: 19 frames, since frame 1",
            "Sent to: Zone, then the physics system. Not Ball: its Contact listener is off.",
        ],
    );
    // Late has 9 px to go at 1 px a frame, and is found at the start of the next step.
    assert_lines(
        &lists_text(&workspace, "Zone"),
        &["Inside Ball: since frame 1", "Inside Late: since frame 10"],
    );
}

#[test]
fn the_builtin_back_end_is_measured_by_us() {
    let (mut workspace, _home) = zone("creator-builtin");
    workspace.send(Command::Seek(2));
    assert_lines(
        &answer_text(&sheet(&workspace, pair(&workspace, ["Zone", "Ball"]))),
        &[
            "A Zone, B Ball",
            "25.00 px deep",
            "The builtin back end pushes nothing. The shortest way apart is to move Ball left.",
            "Our own measure, between the outlines. The builtin back end makes no manifolds.",
        ],
    );
}

#[test]
fn a_contact_that_begins_and_ends_in_one_frame_can_still_be_read() {
    let (mut workspace, _home) = open_scene(
        r#"settings: (gravity: (0, 0)), nodes: [
            (name: "Wall", components: [Body(kind: Static), Collider(shape: Box(size: (20, 90)))]),
            (name: "Shot", position: (-40, 0), components: [
                Body(velocity: (640, 0), listens: true, fixed_rotation: true),
                Collider(shape: Circle(radius: 4), handlers: [(on: Begin, then: [Deactivate(Own)])])]),
        ]"#,
    );
    let pair = pair(&workspace, ["Wall", "Shot"]);
    workspace.send(Command::Seek(3));
    assert_eq!(workspace.frame().touches().count(), 0);
    let ended = sheet(&workspace, pair);
    let lines = answer_text(&ended);
    assert_eq!(lines[2], "Pushed Shot left");
    assert_eq!(lines[4], "Later in this frame one was switched off.");
    // It is stopped from 20 m/s, and weighs π / 64 kg.
    assert_eq!(fact_text(&ended.numbers[2]), "Normal impulse: 31.42");
    let everywhere = Aabb::around([Vec2::ZERO]).grown(100.0);
    assert_eq!(marks_in(workspace.frame(), everywhere).count(), 1);

    workspace.send(history::Command::StopAt(Some(3)));
    let stopped = sheet(&workspace, pair);
    assert_eq!(stopped.answer.push.to_string(), "Pushes Shot left");
    assert_eq!(stopped.answer.depth, ended.answer.depth);

    workspace.send(Command::Seek(9));
    assert_lines(
        &lists_text(&workspace, "Wall"),
        &["Last touch: frame 3, with Shot"],
    );
    let PairSheet::Apart(links) = PairSheet::of(&workspace, pair, None, &mut CallSearch::default())
    else {
        panic!("they touch");
    };
    let texts: Vec<_> = links.iter().map(|link| link.text.to_string()).collect();
    assert_lines(&texts, &["Go to their last touch, in frame 3"]);
}

#[test]
fn a_stored_recording_tells_the_same() {
    let (mut workspace, _home) = open_file("tests/samples/recording-v3.lens");
    workspace.send(Command::Seek(30));
    assert!(workspace.run.is_replay());
    let touch = workspace.frame().touches().next().unwrap();
    assert_lines(
        &sheet_text(&sheet(&workspace, touch.colliders)),
        &[
            "A Ground, B Player",
            "0.26 px deep",
            "Pushes Player up",
            "Only in the skin, an unseen margin of 1.02 px between them. The outlines are 0.77 px \
             apart.",
            "Normal: (0.00, 1.00), up from A to B",
            "Point 1: (43.0, 40.4), 0.26 px deep",
            "Point 2: (77.0, 40.4), 0.26 px deep",
            "Normal impulse: 29.75, 0.00",
            "Tangent impulse: 0.00, 0.00",
            "Friction: 0, from A's 0.2 and B's 0",
            "Restitution: 0, from A's 0 and B's 0",
            "Age: 21 frames, since frame 9",
            "Sent to: Player, then the physics system. Not Ground: its Contact listener is off.",
        ],
    );
}
