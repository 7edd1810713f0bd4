//! The tree's levels, chains and moving leaves, as text.

use std::time::Instant;

use tempfile::TempDir;

use super::{Chain, LeafMove, LeafWatcher, Level, Side, TreeFocus};
use crate::{
    geometry::Vec2,
    view::{
        Camera, Drawing, Palette,
        test_scenes::{assert_lines, open_scene, select_nodes},
    },
    workspace::{Command, Source, Workspace, samples::opened},
};

/// Three bricks, and a tank far to their right. The first brick and the tank come first, and so
/// share a branch.
fn open_wall() -> (Workspace, TempDir) {
    let mut nodes = String::new();
    for (name, x) in [
        ("Brick", 0),
        ("Tank", 300),
        ("Brick-001", 20),
        ("Brick-002", 60),
    ] {
        nodes += &format!(
            r#"(name: "{name}", position: ({x}, 0), components: [
                Body(kind: Static), Collider(shape: Box(size: (20, 20)))]),"#
        );
    }
    open_scene(&format!("nodes: [{nodes}]"))
}

fn level_text(workspace: &mut Workspace, depth: u32) -> Vec<String> {
    workspace.preferences.tree_depth = Some(depth);
    let mut lines = Vec::new();
    for each in Level::of(workspace).boxes {
        let name = each.name.unwrap_or_default();
        lines.push(format!(
            "{:?} {:.0} to {:.0} {name}",
            each.look, each.bounds.min.x, each.bounds.max.x
        ));
    }
    lines.sort();
    lines
}

fn legend_text(workspace: &Workspace, moves: &[LeafMove]) -> Vec<String> {
    let entries = TreeFocus::of(workspace, 0).legend(moves);
    entries.into_iter().map(|entry| entry.text).collect()
}

/// With no time to spare, so that it has to be called again and again.
fn moves_of(workspace: &Workspace, watcher: &mut LeafWatcher) -> Vec<LeafMove> {
    watcher.work(workspace, Instant::now());
    while watcher.is_busy() {
        watcher.work(workspace, Instant::now());
    }
    watcher.moves().to_vec()
}

fn seek(workspace: &mut Workspace, frame: u32) {
    workspace.send(Command::Seek(frame));
    workspace.run.arrive();
}

#[test]
fn a_level_has_only_its_own_boxes_and_names_them_by_what_they_hold() {
    let (mut workspace, _home) = open_wall();
    assert_lines(
        &level_text(&mut workspace, 0),
        &["Branch -14 to 314 3 Brick, 1 Tank"],
    );
    assert_lines(
        &level_text(&mut workspace, 1),
        &[
            "Branch -14 to 314 1 Brick, 1 Tank",
            "Branch 6 to 74 2 Brick",
        ],
    );
    assert_lines(&legend_text(&workspace, &[]), &["2 boxes"]);
    assert!(Level::of(&workspace).ancestors.is_empty());

    workspace.preferences.tree_ancestors = true;
    assert_eq!(level_text(&mut workspace, 99).len(), 4);
    assert_eq!(Level::of(&workspace).ancestors.len(), 3);
    assert_lines(&legend_text(&workspace, &[]), &["4 fat boxes"]);
}

#[test]
fn a_selected_collider_has_its_chain_of_boxes_in_a_list_and_in_the_scene() {
    let (mut workspace, _home) = open_wall();
    assert!(Chain::of_selection(&workspace, 0).is_none());
    select_nodes(&mut workspace, &["Brick"]);
    let chain = Chain::of_selection(&workspace, 0).unwrap();
    let mut lines = vec![chain.title.clone()];
    for link in &chain.links {
        lines.push(format!("{} | {} | {}", link.level, link.name, link.size));
    }
    assert_lines(
        &lines,
        &[
            "3 boxes hold Brick",
            "2 | fat box of Brick | 27 × 27",
            "1 | 1 Brick, 1 Tank | 327 × 27",
            "0 | root: 3 Brick, 1 Tank | 327 × 27",
        ],
    );

    let mut drawing = Drawing::new(Camera::default(), &Palette::DARK);
    chain.draw(&mut drawing, Side::Left);
    let labels: Vec<String> = drawing.labels.into_iter().map(|label| label.text).collect();
    assert_lines(
        &labels,
        &[
            "Level 2 · fat box of Brick",
            "Level 1 · 1 Brick, 1 Tank",
            "Level 0 · root: 3 Brick, 1 Tank",
        ],
    );
}

#[test]
fn each_piece_of_a_concave_collider_has_a_chain_and_an_inactive_one_has_none() {
    let (mut workspace, _home) = open_scene(
        r#"nodes: [
            (name: "Step", components: [Body(kind: Static), Collider(shape: Polygon(points: [
                (0, 0), (80, 0), (80, 20), (20, 20), (20, 80), (0, 80)]))]),
            (name: "Off", active: false, components: [Collider(shape: Circle(radius: 5))]),
        ]"#,
    );
    select_nodes(&mut workspace, &["Step"]);
    let titles = [0, 1, 2].map(|piece| Chain::of_selection(&workspace, piece).unwrap().title);
    assert_lines(
        &titles,
        &[
            "2 boxes hold Step, piece 0",
            "2 boxes hold Step, piece 1",
            "2 boxes hold Step, piece 0",
        ],
    );
    select_nodes(&mut workspace, &["Off"]);
    assert!(Chain::of_selection(&workspace, 0).is_none());
}

#[test]
fn a_leaf_that_is_put_back_is_found_when_stepping_and_after_a_rewind() {
    // At ten pixels a step, the ball leaves a box that was made for it at rest.
    let (mut workspace, _home) = open_scene(
        r#"settings: (gravity: (0, 0)), nodes: [
            (name: "Post", position: (0, 200), components: [
                Body(kind: Static), Collider(shape: Circle(radius: 10))]),
            (name: "Ball", components: [Body(velocity: (600, 0)), Collider(shape: Circle(radius: 10))]),
        ]"#,
    );
    let mut watcher = LeafWatcher::default();
    assert_eq!(moves_of(&workspace, &mut watcher), []);
    seek(&mut workspace, 1);
    let first = moves_of(&workspace, &mut watcher);
    assert_eq!(first[0].old.max.round(), Vec2::splat(13.0));
    assert_eq!(first[0].new.max.round(), Vec2::new(43.0, 13.0));
    assert_lines(
        &legend_text(&workspace, &first),
        &[
            "2 fat boxes",
            "1 moving shape got a new fat box in this frame. 1 had left the old one",
        ],
    );

    seek(&mut workspace, 50);
    select_nodes(&mut workspace, &["Ball"]);
    assert_lines(
        &legend_text(&workspace, &moves_of(&workspace, &mut watcher)),
        &[
            "2 boxes hold Ball",
            "its fat box a frame ago: it moved, and was put back",
        ],
    );
    seek(&mut workspace, 1);
    assert_eq!(moves_of(&workspace, &mut watcher), first);
}

#[test]
fn a_stored_recording_has_the_same_moves_as_its_scene_run_again() {
    let home = TempDir::new().unwrap();
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/recording-v3-joints.lens"
    );
    let mut stored = opened(home.path(), Source::File(file.into()));
    assert!(stored.history.recording.is_some());
    let scene_file = home.path().join("scene.ron");
    std::fs::write(&scene_file, crate::scene::write(stored.scene())).unwrap();
    let mut live = opened(home.path(), Source::File(scene_file));

    let [stored_boxes, live_boxes] = [&mut stored, &mut live].map(|workspace| {
        seek(workspace, 3);
        let moves = moves_of(workspace, &mut LeafWatcher::default());
        let text = |moved: &LeafMove| format!("{:.1} {:.1}", moved.old.min, moved.new.min);
        Vec::from_iter(moves.iter().map(text))
    });
    assert!(!stored_boxes.is_empty());
    assert_eq!(stored_boxes, live_boxes);
}
