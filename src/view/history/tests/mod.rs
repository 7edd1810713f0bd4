//! The Timeline, Callbacks, Breakpoints and What if panels, as text.

mod fields;
mod log;
mod names;
mod rerun;

use std::{ops::Range, time::Duration};

use super::{
    DeedLine, LogRow, Naming, RunningLog, Sentence, WhatIfView, breakpoint_offers, breakpoint_rows,
    frame_rate_choices, subject_choices,
    timeline::{LaneView, PlotView, finding_marks, listed_lanes},
};
use crate::{
    frame::Frame,
    rules::{Callback, RuleSet},
    timeline::{Breakpoint, Subject},
    view::{
        Palette,
        test_scenes::{assert_lines, open_scene, select_nodes},
    },
    workspace::{Command, Workspace, history, samples::wait},
};

/// A ball flies through a gate that nobody listens to, and bounces off a wall whose handler comes
/// too late. A crate lies on a shelf, and falls asleep.
const BOUNCE: &str = r#"
    settings: (gravity: (0, 0)),
    nodes: [
        (name: "Gate", position: (40, 0), components: [
            Body(kind: Static), Collider(shape: Box(size: (10, 60)), sensor: true)]),
        (name: "Wall", position: (125, 0), components: [
            Body(kind: Static, listens: true),
            Collider(shape: Box(size: (20, 200)), restitution: 1, handlers: [
                (on: PostSolve, then: [SetFriction(0)])])]),
        (name: "Ball", components: [
            Body(velocity: (600, 0)), Collider(shape: Circle(radius: 10))]),
        (name: "Shelf", position: (0, 300), components: [
            Body(kind: Static), Collider(shape: Box(size: (100, 20)))]),
        (name: "Crate", position: (0, 320), components: [
            Body(), Collider(shape: Box(size: (20, 20)))]),
    ],
"#;
const BOUNCE_FRAME: u32 = 11;

/// `[` is a BEGIN in view, `]` an END, and `z` a sleep.
fn lanes_text(workspace: &Workspace, frames: Range<u32>) -> Vec<String> {
    let history = workspace.run.history();
    let mut lines = Vec::new();
    for index in listed_lanes(workspace, &frames) {
        let lane = LaneView::of(workspace, &history.lanes().all[index], &frames);
        let mut line = lane.names.join(" · ");
        if lane.is_sensor {
            line += " (sensor)";
        }
        if !lane.is_heard {
            line += " (unheard)";
        }
        for touch in lane.touches {
            let begin = if touch.begin.is_some() { "[" } else { "" };
            let end = if touch.end.is_some() { "]" } else { "" };
            line += &format!(" {begin}{:?}{end}", touch.frames);
        }
        for sleep in lane.sleeps {
            line += &format!(" z{sleep:?}");
        }
        lines.push(line);
    }
    lines
}

fn row_text(workspace: &Workspace, naming: &Naming, frame: &Frame, row: &LogRow) -> String {
    let palette = &Palette::DARK;
    match row {
        LogRow::Callback(logged) => Sentence::of(naming, logged, palette).in_full(),
        LogRow::Deed(index) => format!(
            "  {}",
            DeedLine::of(workspace, frame, *index, palette)
                .unwrap()
                .text()
        ),
        LogRow::Change(text) | LogRow::Fact(text) | LogRow::Fold(text) | LogRow::Playhead(text) => {
            format!("  {text}")
        }
    }
}

/// The hint, if there is one, and the rows. Those of the playhead's frame begin with `>`.
fn log_text(workspace: &Workspace, log: &mut RunningLog) -> Vec<String> {
    log.update(workspace);
    let mut naming = Naming::of(workspace);
    naming.stressed = log.stressed_words(workspace);
    let mut lines = Vec::from_iter(log.hint(workspace));
    for place in 0..log.len() {
        let row = log.row(workspace, place).unwrap();
        let text = row_text(workspace, &naming, workspace.run.whole_frame(), &row);
        let mark = if log.playhead_rows().contains(&place) {
            ">"
        } else {
            ""
        };
        lines.push(format!("{mark}{text}"));
    }
    lines
}

fn log_of(workspace: &Workspace) -> RunningLog {
    let mut log = RunningLog::default();
    log.update(workspace);
    log
}

/// A link ends with the frame that it goes to, and the callback that differs begins with `!`.
fn what_if_text(workspace: &Workspace) -> Vec<String> {
    let view = WhatIfView::of(workspace).unwrap();
    let mut lines = Vec::new();
    for note in view.summary {
        lines.push(match note.frame {
            Some(frame) => format!("{} -> {frame}", note.text),
            None => note.text,
        });
    }
    for column in view.columns {
        lines.push(column.title);
        let naming = Naming::in_frame(workspace, column.frame);
        for row in &column.rows {
            let text = row_text(workspace, &naming, column.frame, row);
            let differs = row.is_callback(view.differing_callback);
            lines.push(if differs { format!("! {text}") } else { text });
        }
    }
    lines
}

#[test]
fn the_timeline_lists_heard_pairs_first_and_follows_the_selection() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    assert_lines(&lanes_text(&workspace, 0..300), &[]);
    workspace.send(Command::Seek(60));
    assert_lines(
        &lanes_text(&workspace, 0..300),
        &[
            "Wall · Ball [11..12]",
            "Gate · Ball (sensor) (unheard) [4..7] [17..20]",
            "Shelf · Crate (unheard) [1..60 z31..60",
        ],
    );
    assert_lines(
        &lanes_text(&workspace, 40..50),
        &["Shelf · Crate (unheard) 1..60 z31..60"],
    );
    select_nodes(&mut workspace, &["Gate"]);
    assert_lines(
        &lanes_text(&workspace, 0..300),
        &["Gate · Ball (sensor) (unheard) [4..7] [17..20]"],
    );
}

#[test]
fn the_ruler_marks_a_finding_at_its_frame() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(20));
    let marks_text = |frames: Range<u32>| -> Vec<String> {
        finding_marks(&workspace, &frames)
            .iter()
            .map(|mark| format!("{} {:?}", mark.frame, mark.severity))
            .collect()
    };
    assert_lines(&marks_text(10..20), &["11 Warning"]);
    assert_lines(&marks_text(15..20), &[]);
}

#[test]
fn the_plot_scales_speed_and_impulse_each_to_its_greatest() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(20));
    workspace.send(history::Command::Plot(true));
    assert!(PlotView::of(&workspace, 0..300).is_none());

    select_nodes(&mut workspace, &["Ball"]);
    wait(&mut workspace, |workspace| {
        (1..=20).all(|frame| workspace.history.plot.samples.contains_key(&frame))
    });
    let plot = PlotView::of(&workspace, 10..13).unwrap();
    let mut lines = vec![plot.speed_label, plot.impulse_label, plot.tooltip];
    for point in plot.speeds {
        lines.push(format!("speed {}: {:.2}", point.frame, point.height));
    }
    for point in plot.impulses {
        lines.push(format!("impulse {}: {:.2}", point.frame, point.height));
    }
    assert_lines(
        &lines,
        &[
            "600 px/s",
            "impulse 0",
            "The top of the plot is 600 px/s, and an impulse of 368.",
            "speed 10: 1.00",
            "speed 11: 1.00",
            "speed 12: 1.00",
            "impulse 11: 1.00",
        ],
    );
}

#[test]
fn new_breakpoints_are_for_the_selection() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    select_nodes(&mut workspace, &["Ball", "Wall"]);
    let offers = breakpoint_offers(&workspace)
        .map(|offer| format!("{}: {:?}", offer.title, offer.breakpoint));
    assert_lines(
        &offers,
        &[
            r#"Callback: Some(Callback(Begin, Pair(["Ball", "Wall"])))"#,
            r#"Impulse: Some(Impulse(100.0, Pair(["Ball", "Wall"])))"#,
            "Probe: None",
            "Finding: Some(Finding)",
        ],
    );
    let choices = subject_choices(&workspace, &Subject::Node("Gate".into()));
    let titles: Vec<String> = choices.into_iter().map(|(_, title)| title).collect();
    assert_lines(
        &titles,
        &["everything", "Ball · Wall", "group DEFAULT", "Gate"],
    );
}

#[test]
fn the_breakpoint_that_paused_the_run_is_marked() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    let at_wall = Breakpoint::Callback(Callback::Begin, Subject::Node("Wall".into()));
    let breakpoints = vec![(Breakpoint::Finding, false), (at_wall, true)];
    workspace.send(history::Command::SetBreakpoints(breakpoints));
    workspace.send(Command::Play(true));
    while workspace.run.is_playing() {
        assert!(workspace.run.playhead() < BOUNCE_FRAME);
        workspace.tick(Duration::from_millis(17));
    }
    let mut lines = Vec::new();
    for row in breakpoint_rows(&workspace) {
        let switch = if row.is_on { "on" } else { "off" };
        let words = row.caption().unwrap_or(format!("{:?}", row.breakpoint));
        let mark = if row.is_reached { " (reached)" } else { "" };
        lines.push(format!("{switch} {words}{mark}"));
    }
    assert_lines(
        &lines,
        &[
            "off Any new finding",
            r#"on Callback(Begin, Node("Wall")) (reached)"#,
        ],
    );
}

#[test]
fn what_if_says_where_two_runs_part() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(3));
    assert!(WhatIfView::of(&workspace).is_none());
    workspace.send(history::Command::Compare);
    // Both runs are made, but have yet to be read side by side.
    assert_eq!(what_if_text(&workspace)[0], "Comparing the two runs: 66%");
    wait(&mut workspace, |workspace| !workspace.run.is_busy());
    assert_lines(
        &what_if_text(&workspace),
        &[
            "The same callbacks up to frame 3.",
            "Before",
            "3 #1 PRE Shelf is about to push Crate · not sent: neither body has Enabled Contact Listener on",
            "3 #2 POST Shelf did not need to push Crate · not sent: neither body has Enabled Contact Listener on",
            "After",
            "3 #1 PRE Shelf is about to push Crate · not sent: neither body has Enabled Contact Listener on",
            "3 #2 POST Shelf did not need to push Crate · not sent: neither body has Enabled Contact Listener on",
        ],
    );

    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(1));
    workspace.send(Command::Rules(RuleSet::CREATOR_BUILTIN));
    wait(&mut workspace, |workspace| !workspace.run.is_busy());
    assert_lines(
        &what_if_text(&workspace),
        &[
            "First difference: frame 1, callback 1 -> 1",
            "Bodies part ways at frame 1 -> 1",
            "Before",
            "! 1 #1 BEGIN Shelf touched Crate · not sent: neither body has Enabled Contact Listener on",
            "1 #2 PRE Shelf is about to push Crate · not sent: neither body has Enabled Contact Listener on",
            "1 #3 POST Shelf did not need to push Crate · not sent: neither body has Enabled Contact Listener on",
            "After",
            "! 1 #1 BEGIN Crate touched Shelf · no handler ran (the engine told the physics system, then Crate, then Shelf)",
        ],
    );
}

#[test]
fn a_fractional_frame_rate_is_offered_beside_the_usual_ones() {
    let choices = frame_rate_choices(Some(59.94));
    let titles: Vec<String> = choices.into_iter().map(|(_, title)| title).collect();
    assert_eq!(
        titles.join(", "),
        "one step a frame, 15 fps, 20 fps, 30 fps, 60 fps, 90 fps, 120 fps, 144 fps, 59.94 fps"
    );
}

#[test]
fn a_lane_shows_no_sleep_outside_its_touches() {
    let (mut workspace, _home) = open_scene(
        r#"settings: (gravity: (0, 0)), nodes: [
            (name: "Sleeper", position: (700, 0), components: [
                Body(), Collider(shape: Circle(radius: 10))]),
            (name: "Bullet", components: [
                Body(velocity: (600, 0)), Collider(shape: Circle(radius: 10), restitution: 1)]),
        ],"#,
    );
    workspace.send(Command::Seek(90));
    let sleeper = workspace
        .node_at("Sleeper")
        .and_then(|node| workspace.frame().body_of(node));
    assert!(
        !workspace
            .run
            .history()
            .lanes()
            .sleeps_of(sleeper.unwrap())
            .is_empty()
    );
    assert_lines(
        &lanes_text(&workspace, 0..300),
        &["Sleeper · Bullet (unheard) [69..70]"],
    );
}
