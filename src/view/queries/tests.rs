//! The Queries and Tree panels, as text.

use tempfile::TempDir;

use super::{
    AnswerView, HitDetail, Report, ScriptQueries, TreeLine, VisitMark, VisitView, cost_lines,
    draw_report, draw_walk, miss_rows, mode_choices, mode_lanes, tree_rows,
};
use crate::{
    frame::{Frame, Hit},
    geometry::{Aabb, Vec2},
    rules::{RayMode, RuleSet},
    view::{
        Camera, Drawing, Figure, Palette,
        test_scenes::{assert_lines, open_scene},
    },
    workspace::{Command, Source, Workspace, gallery, samples::opened},
};

/// Three colliders in a row along the x axis, and one far above them.
fn open_row_of_three() -> (Workspace, TempDir) {
    open_scene(
        r#"
        nodes: [
            (name: "Near", position: (100, 0), components: [
                Body(kind: Static), Collider(shape: Box(size: (40, 40)))]),
            (name: "Round", position: (200, 0), components: [
                Body(kind: Static), Collider(shape: Circle(radius: 20))]),
            (name: "Far", position: (440, 0), components: [
                Body(kind: Static), Collider(shape: Box(size: (40, 40)))]),
            (name: "Aloft", position: (100, 900), components: [
                Body(kind: Static), Collider(shape: Box(size: (40, 40)))]),
        ],
        probes: [
            (name: "Ray", query: Ray(from: (0, 0), to: (400, 0), mode: Closest)),
            (name: "Corner", query: Box(corner: (217, 17), size: (10, 10))),
        ],
        "#,
    )
}
const RAY: usize = 0;
const CORNER: usize = 1;

fn report_on(workspace: &Workspace, probe: usize) -> Report {
    let frame = workspace.frame();
    Report::of(workspace, frame.query_of(&workspace.scene().probes[probe]))
}

fn answer_text(workspace: &Workspace, probe: usize) -> Vec<String> {
    let frame = workspace.frame();
    let report = report_on(workspace, probe);
    let answer = AnswerView::of(workspace, &report);
    let mut lines = vec![format!("{}: {}", answer.hit_count, answer.cost)];
    lines.extend(answer.error);
    lines.extend(answer.warning);
    for hit in answer.hits {
        let name = frame.name_of(hit.collider);
        lines.push(match hit.detail {
            HitDetail::Ray(cells) => format!(
                "{name} | {} | {} | {} | {}",
                cells.fraction.short, cells.point.short, cells.normal.short, cells.fixture
            ),
            HitDetail::BoxOnly => format!("{name} | only its box"),
            HitDetail::None => name.to_owned(),
        });
    }
    lines.extend(answer.more);
    lines.extend(answer.counterpart);
    for miss in miss_rows(frame, &report, &Palette::DARK) {
        lines.push(format!(
            "{} {}",
            frame.name_of(miss.collider),
            miss.explanation
        ));
    }
    lines
}

fn names_of(frame: &Frame, hits: &[Hit]) -> String {
    let names: Vec<&str> = hits.iter().map(|hit| frame.name_of(hit.collider)).collect();
    names.join(" ")
}

/// `+` was entered and `-` pruned. The row that the walk is stopped at ends with `<`.
fn tree_text(workspace: &Workspace, report: &Report, stop: Option<usize>) -> Vec<String> {
    let mut lines = Vec::new();
    for row in tree_rows(workspace.frame()) {
        let line = TreeLine::of(workspace, row, &report.inquiry.walk, stop);
        let mark = match line.mark {
            VisitMark::Entered => '+',
            VisitMark::Pruned => '-',
            VisitMark::Unvisited => '.',
        };
        let mut text = format!("{}{mark} {}", "  ".repeat(line.depth), line.name);
        if let Some(shape) = line.shape {
            text += &format!(" ({shape})");
        }
        if line.is_current {
            text += " <";
        }
        lines.push(text);
    }
    lines
}

#[test]
fn a_ray_lists_its_hit_and_why_it_missed_the_rest() {
    let (workspace, _home) = open_row_of_three();
    assert_lines(
        &answer_text(&workspace, RAY),
        &[
            "1 hit: tested 7 boxes, 2 shapes",
            "Near | 0.200 | 80, 0 | -1, 0 | 0",
            "Round is behind a nearer hit.",
            "Far is 20 px beyond the end.",
        ],
    );
}

#[test]
fn a_box_tells_a_hit_on_the_fat_box_alone() {
    let (workspace, _home) = open_row_of_three();
    assert_lines(
        &answer_text(&workspace, CORNER),
        &["1 hit: tested 5 boxes, 1 shape", "Round | only its box"],
    );
}

#[test]
fn a_ray_is_shown_in_all_four_modes() {
    let (workspace, _home) = open_row_of_three();
    let frame = workspace.frame();
    let mut lines = Vec::new();
    for lane in mode_lanes(&workspace, report_on(&workspace, RAY).query) {
        let mark = if lane.is_chosen { "*" } else { "" };
        let hits = names_of(frame, &lane.hits);
        let name = lane.mode.name();
        lines.push(format!(
            "{mark}{name}: {hits} | to {:.2} | {}",
            lane.reach, lane.cost
        ));
        if let Some(other) = lane.counterpart {
            lines.push(format!(
                "  {}: {}",
                other.title,
                names_of(frame, &other.hits)
            ));
        }
    }
    assert_lines(
        &lines,
        &[
            "*Closest: Near | to 0.20 | 7 boxes, 2 shapes",
            "Any: Round | to 0.45 | 4 boxes, 1 shape",
            "AllClosest: Round Near | to 0.20 | 7 boxes, 2 shapes",
            "All: Round Near | to 1.00 | 7 boxes, 2 shapes",
        ],
    );
    assert!(mode_lanes(&workspace, report_on(&workspace, CORNER).query).is_empty());
}

#[test]
fn a_ray_with_a_callback_can_only_stop_or_go_on() {
    let choices = mode_choices(RuleSet::COCOS2DX, RayMode::Any);
    assert_eq!(
        format!("{choices:?}"),
        r#"[(Any, "return false"), (All, "return true")]"#
    );
}

#[test]
fn the_costs_of_rays_and_areas_are_summed_apart() {
    let (workspace, _home) = open_row_of_three();
    let probes = &workspace.scene().probes;
    assert_lines(
        &cost_lines(workspace.frame(), probes).unwrap(),
        &[
            "Rays (1): tested 7 boxes, 2 shapes",
            "Boxes and points (1): tested 5 boxes, 1 shape",
        ],
    );
    assert_eq!(cost_lines(workspace.frame(), &probes[..1]), None);
    assert!(ScriptQueries::of(workspace.frame()).is_none());
}

#[test]
#[cfg(feature = "scripts")]
fn the_queries_of_scripts_are_listed_with_their_files() {
    let home = TempDir::new().unwrap();
    let platformer = gallery::named("platformer").unwrap();
    let mut workspace = opened(home.path(), Source::Gallery(platformer));
    workspace.send(Command::Seek(30));
    let list = ScriptQueries::of(workspace.frame()).unwrap();
    let mut lines = vec![list.title];
    for row in list.rows {
        let place = row.place.unwrap();
        lines.push(format!(
            "{} | {} | {}",
            row.method, row.hit_count, place.file
        ));
    }
    assert_lines(
        &lines,
        &[
            "Queries that scripts made in this frame (1)",
            "raycast Closest | 0 hits | assets/scripts/Sentry.ts",
        ],
    );
}

#[test]
fn the_tree_is_marked_as_far_as_the_walk_has_come() {
    let (workspace, _home) = open_row_of_three();
    let report = report_on(&workspace, RAY);
    assert_lines(
        &tree_text(&workspace, &report, None),
        &[
            "+ 1 Aloft, 1 Far, 1 Near, 1 more (level 0, height 2, balance 0)",
            "  + 1 Far, 1 Round (level 1, height 1, balance 0)",
            "    - Far",
            "    + Round",
            "  + 1 Aloft, 1 Near (level 1, height 1, balance 0)",
            "    - Aloft",
            "    + Near",
        ],
    );
    assert_lines(
        &tree_text(&workspace, &report, Some(1)),
        &[
            "+ 1 Aloft, 1 Far, 1 Near, 1 more (level 0, height 2, balance 0)",
            "  + 1 Far, 1 Round (level 1, height 1, balance 0) <",
            "    . Far",
            "    . Round",
            "  . 1 Aloft, 1 Near (level 1, height 1, balance 0)",
            "    . Aloft",
            "    . Near",
        ],
    );
}

#[test]
fn each_step_of_a_walk_is_explained_with_its_slab_test() {
    let (workspace, _home) = open_row_of_three();
    let report = report_on(&workspace, RAY);
    let mut lines = Vec::new();
    for step in 0..report.inquiry.walk.len() {
        let visit = VisitView::of(&workspace, &report, step, &Palette::DARK);
        let bars: Vec<String> = visit
            .slabs
            .iter()
            .map(|bar| format!("{} {}", bar.name, bar.numbers()))
            .collect();
        lines.push(visit.sentence);
        lines.push(format!("  {}", bars.join(", ")));
    }
    assert_lines(
        &lines,
        &[
            "The box of 1 Aloft, 1 Far, 1 Near, 1 more is met, so the two boxes in it are tried.",
            "  x 0.19 … 1.16, y -∞ … ∞, ray 0.00 … 1.00, overlap 0.19 … 1.00",
            "The box of 1 Far, 1 Round is met, so the two boxes in it are tried.",
            "  x 0.44 … 1.16, y -∞ … ∞, ray 0.00 … 1.00, overlap 0.44 … 1.00",
            "The box of Far is missed, so all in it is skipped.",
            "  x 1.04 … 1.16, y -∞ … ∞, ray 0.00 … 1.00, overlap none",
            "Round: its shape is hit at 0.45.",
            "  x 0.44 … 0.56, y -∞ … ∞, ray 0.00 … 1.00, overlap 0.44 … 0.56",
            "The box of 1 Aloft, 1 Near is met, so the two boxes in it are tried.",
            "  x 0.19 … 0.31, y -∞ … ∞, ray 0.00 … 0.45, overlap 0.19 … 0.31",
            "The box of Aloft is missed, so all in it is skipped.",
            "  x 0.19 … 0.31, y none, ray 0.00 … 0.45, overlap none",
            "Near: its shape is hit at 0.2.",
            "  x 0.19 … 0.31, y -∞ … ∞, ray 0.00 … 0.45, overlap 0.19 … 0.31",
        ],
    );
}

#[test]
fn the_tutorials_answer_is_given_only_in_a_lesson_and_the_engines_when_the_tutorial_is_chosen() {
    let other_lanes = |workspace: &Workspace| -> Vec<String> {
        let lanes = mode_lanes(workspace, report_on(workspace, RAY).query);
        lanes
            .into_iter()
            .filter_map(|lane| Some(lane.counterpart?.title))
            .collect()
    };
    let home = TempDir::new().unwrap();
    let lesson = Source::Gallery(gallery::named("four-modes").unwrap());
    assert_eq!(other_lanes(&opened(home.path(), lesson)), ["tutorial"]);

    let same_scene = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/scenes/queries/01-four-modes.ron"
    );
    let mut own = opened(home.path(), Source::File(same_scene.into()));
    assert!(other_lanes(&own).is_empty());
    own.send(Command::Rules(RuleSet::CREATOR_DOCUMENTED));
    assert_eq!(other_lanes(&own), ["engine"]);
}

#[test]
fn a_box_under_the_tutorials_rules_says_what_the_engine_returns() {
    let (mut workspace, _home) = open_row_of_three();
    workspace.send(Command::Rules(RuleSet::CREATOR_DOCUMENTED));
    assert_eq!(
        answer_text(&workspace, CORNER)[1],
        r#"Under "Creator 3.8": 1 hit."#
    );
}

fn wide_drawing() -> Drawing {
    let camera = Camera {
        size: Vec2::splat(2000.0),
        ..Camera::default()
    };
    Drawing::new(camera, &Palette::DARK)
}

#[test]
fn a_miss_is_named_where_the_ray_passes_it() {
    let (workspace, _home) = open_row_of_three();
    let mut drawing = wide_drawing();
    draw_report(&mut drawing, &workspace, &report_on(&workspace, RAY));
    let mut lines = Vec::new();
    for label in drawing
        .labels
        .iter()
        .filter(|label| label.text.contains(':'))
    {
        lines.push(format!("{} at {:.0}", label.text, label.at));
    }
    assert_lines(
        &lines,
        &[
            "Round: behind at [180, 0]",
            "Far: beyond the end at [400, 0]",
        ],
    );
}

#[test]
fn a_step_of_a_walk_dims_all_but_its_box() {
    const AT_FAR: usize = 2;
    let (workspace, _home) = open_row_of_three();
    let mut drawing = wide_drawing();
    draw_walk(
        &mut drawing,
        &workspace,
        &report_on(&workspace, RAY),
        AT_FAR,
    );
    let is_dimmed = |x| {
        drawing.figures.iter().any(|figure| {
            let Figure::Fill { points, .. } = figure else {
                return false;
            };
            Aabb::around(drawing.points[points.clone()].to_vec()).contains_point(Vec2::new(x, 10.0))
        })
    };
    assert_eq!([100.0, 200.0, 440.0].map(is_dimmed), [true, true, false]);
    assert_eq!(drawing.labels[0].text, "Far");
}
