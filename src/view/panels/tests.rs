//! The Nodes, Project, Overlays and Step times panels, as text.

use std::time::Duration;

use tempfile::TempDir;

use super::{OverlaysView, PrefabLine, ProjectRow, StepTimeMeans, StepTimesView, project_rows};
use crate::{
    physics::StepTimes,
    view::{
        NodeFilter, NodeSymbol, NodeTooltip, node_rows, short_name,
        test_scenes::{assert_lines, open_scene},
    },
    workspace::{
        Command, Overlay, Source, Workspace, gallery,
        samples::{Shooter, opened},
    },
};

const LEVEL: &str = r#"
    matrix: [(name: "ENEMY")],
    nodes: [
        (name: "Level", children: [
            (name: "Scenery", children: [(name: "Cloud")]),
            (name: "Floor", components: [
                Body(kind: Static), Collider(shape: Box(size: (400, 20)))]),
            (name: "Trap", position: (0, 100), components: [
                Body(kind: Static), Collider(shape: Circle(radius: 5), sensor: true)]),
            (name: "Bat", active: false, components: [
                Body(group: "ENEMY"), Collider(shape: Circle(radius: 5))]),
        ]),
    ],
    prefabs: [(name: "Rock", root: (name: "Rock"))],
"#;

/// `v` is unfolded and `>` folded. A node that is listed only for what is below it is in brackets.
fn nodes_text(workspace: &Workspace, filter: &NodeFilter) -> Vec<String> {
    let frame = workspace.frame();
    let mut lines = Vec::new();
    for row in node_rows(frame, filter) {
        let indent = "  ".repeat(row.depth);
        let caret = match row.is_unfolded {
            Some(true) => "v ",
            Some(false) => "> ",
            None => "",
        };
        let name = &frame.node(row.node).name;
        let symbol = NodeSymbol::of(frame, row.node);
        lines.push(if row.matches {
            format!("{indent}{caret}{name}: {symbol:?}")
        } else {
            format!("{indent}{caret}({name})")
        });
    }
    lines
}

/// What is open ends with `*`.
fn project_text(workspace: &Workspace, search: &str) -> Vec<String> {
    let marked =
        |title: &str, is_open: bool| format!("  {title}{}", if is_open { " *" } else { "" });
    let row_text = |row: ProjectRow| match row {
        ProjectRow::Heading(title) => title.to_string(),
        ProjectRow::Scene { file, is_open } => marked(short_name(file), is_open),
        ProjectRow::Lesson { exhibit, is_open } => marked(&exhibit.title.to_string(), is_open),
        ProjectRow::Prefab(name) => {
            let line = PrefabLine::of(workspace, name);
            let home = if line.is_file {
                "a file"
            } else {
                "in the scene"
            };
            marked(&format!("{} ({home})", line.title), line.is_marked)
        }
    };
    let rows = project_rows(workspace, search);
    rows.into_iter().map(row_text).collect()
}

/// A line for each heading. An overlay that is off is in brackets.
fn overlays_text(workspace: &Workspace) -> Vec<String> {
    let view = OverlaysView::of(workspace);
    let mut lines = Vec::new();
    for switch in view.switches {
        if let Some(heading) = switch.heading {
            lines.push(format!("{heading}:"));
        }
        let line = lines.last_mut().unwrap();
        if switch.is_on {
            *line += &format!(" {:?}", switch.overlay);
        } else {
            *line += &format!(" ({:?})", switch.overlay);
        }
        if let Some(slider) = switch.depth_slider {
            *line += &format!(" {} of {}", slider.depth, slider.deepest);
        }
    }
    for group in view.groups.unwrap_or_default() {
        lines.push(workspace.scene().matrix.label(group));
    }
    lines
}

fn step_times_text(view: StepTimesView) -> Vec<String> {
    match view {
        StepTimesView::Empty(reason) => vec![reason],
        StepTimesView::Phases { total, phases } => {
            let mut lines = vec![total];
            for phase in phases {
                let percent = phase.share * 100.0;
                lines.push(format!("{}: {}, {percent:.0}%", phase.title, phase.time));
            }
            lines
        }
    }
}

#[test]
fn nodes_unfold_down_to_physics_and_to_what_is_asked_for() {
    let (workspace, _home) = open_scene(LEVEL);
    let mut filter = NodeFilter::default();
    assert_lines(
        &nodes_text(&workspace, &filter),
        &[
            "v Level: NoPhysics",
            "  > Scenery: NoPhysics",
            "  Floor: Box",
            "  Trap: RoundSensor",
            "  Bat: Circle",
        ],
    );
    let cloud = workspace.node_at("Level/Scenery/Cloud").unwrap();
    filter.unfold_down_to(workspace.frame(), cloud);
    assert_lines(
        &nodes_text(&workspace, &filter)[1..3],
        &["  v Scenery: NoPhysics", "    Cloud: NoPhysics"],
    );
}

#[test]
fn nodes_are_found_by_name_by_group_and_by_physics() {
    let (workspace, _home) = open_scene(LEVEL);
    let found = |search: &str, physics_only: bool| {
        let filter = NodeFilter {
            search: search.to_owned(),
            physics_only,
            ..NodeFilter::default()
        };
        nodes_text(&workspace, &filter)
    };
    assert_lines(
        &found(" CLOUD", false),
        &["v (Level)", "  v (Scenery)", "    Cloud: NoPhysics"],
    );
    assert_lines(&found("enemy", false), &["v (Level)", "  Bat: Circle"]);
    assert_lines(&found("cloud", true), &[]);
}

#[test]
fn a_node_s_tooltip_tells_its_body_and_its_group() {
    let (workspace, _home) = open_scene(LEVEL);
    let tooltip = NodeTooltip::of(workspace.frame(), workspace.node_at("Level/Bat").unwrap());
    assert_eq!(tooltip.path, "Level/Bat");
    assert_lines(&tooltip.facts, &["Dynamic body", "Inactive"]);
    assert_eq!(tooltip.group, Some(workspace.group("ENEMY")));
}

#[test]
fn a_project_lists_its_scenes_and_prefabs() {
    let shooter = Shooter::copy();
    let workspace = shooter.open(1);
    assert_lines(
        &project_text(&workspace, "level"),
        &["Scenes", "  Level1 *", "  Level2"],
    );
    assert_lines(
        &project_text(&workspace, "MINE"),
        &["Prefabs", "  Mine (a file)"],
    );
}

#[test]
fn without_a_project_there_are_the_scene_s_prefabs_and_the_lessons() {
    let (workspace, _home) = open_scene(LEVEL);
    assert_lines(
        &project_text(&workspace, ""),
        &["Prefabs", "  Rock (in the scene)"],
    );

    let home = TempDir::new().unwrap();
    let lesson = Source::Gallery(gallery::named("four-modes").unwrap());
    let workspace = opened(home.path(), lesson);
    assert_lines(
        &project_text(&workspace, "modes"),
        &["Lessons", "  The four ray modes *"],
    );
}

#[test]
fn overlays_have_switches_and_the_tree_has_a_depth() {
    let (mut workspace, _home) = open_scene(LEVEL);
    workspace.send(Command::Overlay(Overlay::Tree, true));
    assert_lines(
        &overlays_text(&workspace),
        &[
            "Colliders: Shapes Pieces Sensors Inactive Joints Names Sprites",
            "Contacts: Contacts (Impulses) CallbackNumbers FilteredPairs",
            "Motion: (Velocities) (Centers) Sleep Ghosts",
            "Queries and boxes: Probes ScriptQueries (TightBoxes) (FatBoxes) Tree 1 of 1",
            "World: Grid Screen",
            "DEFAULT",
            "ENEMY",
        ],
    );
}

#[test]
fn step_times_are_smoothed_only_while_the_run_plays() {
    let times = |collide: u64, solve: u64| StepTimes {
        collide: Duration::from_millis(collide),
        solve: Duration::from_millis(solve),
        ..StepTimes::default()
    };
    let mut means = StepTimeMeans::default();
    means.add(times(1, 2), true);
    means.add(times(1, 12), true);
    assert_lines(
        &step_times_text(means.view(false)),
        &[
            "A step takes 4.000 ms here",
            "Collide: 1.000 ms, 25%",
            "Solve: 3.000 ms, 75%",
            "AABB tree: 0.000 ms, 0%",
            "New pairs: 0.000 ms, 0%",
            "Time of impact: 0.000 ms, 0%",
        ],
    );
    means.add(times(1, 12), false);
    assert_eq!(
        step_times_text(means.view(false))[2],
        "Solve: 12.000 ms, 92%"
    );
}

#[test]
fn step_times_say_why_there_are_none() {
    let (workspace, _home) = open_scene(LEVEL);
    let mut means = StepTimeMeans::default();
    assert_lines(
        &step_times_text(means.update(&workspace)),
        &["Play the scene to see what a step costs."],
    );
    assert_lines(
        &step_times_text(means.view(true)),
        &["A recording holds no step times. Open the scene itself and play it to measure them."],
    );
}
