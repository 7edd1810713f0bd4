//! The Timeline, Callbacks, Breakpoints and What if panels, as text.

use std::{ops::Range, time::Duration};

use super::{
    Direction, Filter, LogLine, LogRow, WhatIfView, breakpoint_offers, breakpoint_rows,
    draw_numbers, empty_list_hint, frame_rate_choices, go_to_callback, go_to_touch, rows,
    subject_choices,
    timeline::{LaneView, PlotView, finding_marks, listed_lanes},
};
use crate::{
    frame::Frame,
    rules::{Callback, RuleSet},
    timeline::{Breakpoint, Subject},
    view::{
        Camera, Drawing, Palette,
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
        let lane = LaneView::of(history, &history.lanes().all[index], &frames);
        let mut line = lane.title;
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

fn log_text(frame: &Frame, rows: &[LogRow]) -> Vec<String> {
    let line_text = |&row: &LogRow| match LogLine::of(frame, row, &Palette::DARK).unwrap() {
        LogLine::Heading(text) => text,
        LogLine::Fact(text) => format!("  {text}"),
        LogLine::Callback(line) => {
            let gist = line.gist.as_ref().map_or("", |gist| &gist.text);
            format!("{} | {gist} | {}", line.label(), line.audience)
        }
        LogLine::Action(line) => format!("  {}", line.label),
        LogLine::Remark(line) => format!("  {}", line.words.text),
    };
    rows.iter().map(line_text).collect()
}

fn callbacks_text(workspace: &Workspace, filter: &Filter) -> Vec<String> {
    let frame = workspace.run.whole_frame();
    let rows = rows(frame, filter, workspace.run.callback());
    if rows.is_empty() {
        return vec![empty_list_hint(frame, filter)];
    }
    log_text(frame, &rows)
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
        for (row, text) in column.rows.iter().zip(log_text(column.frame, &column.rows)) {
            let differs = row.is_callback(column.frame, view.differing_callback);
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
            "Shelf · Crate (unheard) [1..60 z31..60",
            "Gate · Ball (sensor) (unheard) [4..7] [17..20]",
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
fn callbacks_are_listed_by_phase_with_what_was_done_in_them() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    let mut filter = Filter::default();
    workspace.send(Command::Seek(1));
    assert_lines(
        &callbacks_text(&workspace, &filter),
        &["3 callbacks in this frame reached nobody. The crossed bell shows why."],
    );
    workspace.send(Command::Seek(BOUNCE_FRAME));
    assert_lines(
        &callbacks_text(&workspace, &filter),
        &[
            "Time of impact",
            "3 BEGIN Wall Ball |  | A › system",
            "4 PRE Wall Ball |  | A › system",
            "5 POST Wall Ball | impulse 368.2 | A › system",
            "  setFriction(0) too late",
        ],
    );

    filter.silent = true;
    filter.subject = Subject::Node("Crate".into());
    assert_lines(
        &callbacks_text(&workspace, &filter),
        &[
            "Collide",
            "1 PRE Shelf Crate |  | unheard: listeners are off",
            "Solve",
            "2 POST Shelf Crate | impulse 0 | unheard: listeners are off",
        ],
    );
}

#[test]
fn the_callback_stopped_at_is_listed_with_its_facts_whatever_the_filter() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(BOUNCE_FRAME));
    let forwards = go_to_callback(&workspace, &Filter::default(), Direction::Forwards);
    workspace.send(forwards);
    let nothing = Filter {
        kinds: [false; 4],
        ..Filter::default()
    };
    assert_lines(
        &callbacks_text(&workspace, &nothing),
        &[
            "Time of impact",
            "3 BEGIN Wall Ball |  | A › system",
            "  normal (-1.00, 0.00), at (114.9, 0.0)",
            "  friction 0.2, restitution 1, tangent speed 0",
        ],
    );
}

#[test]
fn stepping_goes_through_the_listed_callbacks_and_on_to_other_frames() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    let filter = Filter::default();
    workspace.send(Command::Seek(30));
    workspace.send(Command::Seek(0));
    workspace.send(go_to_touch(&workspace, &filter, Direction::Forwards));
    assert_eq!(workspace.run.playhead(), BOUNCE_FRAME);

    let mut stops = Vec::new();
    let mut directions = vec![Direction::Forwards; 3];
    directions.extend([Direction::Backwards; 4]);
    directions.push(Direction::Forwards);
    for direction in directions {
        workspace.send(go_to_callback(&workspace, &filter, direction));
        let run = &workspace.run;
        stops.push(format!("{} {:?}", run.playhead(), run.callback()));
    }
    assert_lines(
        &stops,
        &[
            "11 Some(3)",
            "11 Some(4)",
            "11 Some(5)",
            "11 Some(4)",
            "11 Some(3)",
            "11 None",
            "10 None",
            "11 None",
        ],
    );
    let no_more = go_to_touch(&workspace, &filter, Direction::Backwards);
    assert!(matches!(no_more, Command::Toast(_)));
}

#[test]
fn the_scene_numbers_only_the_callbacks_that_have_fired() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(BOUNCE_FRAME));
    let frame = workspace.run.whole_frame();
    let labels = |stop: Option<u32>| -> Vec<String> {
        let mut drawing = Drawing::new(Camera::default(), &Palette::DARK);
        draw_numbers(
            &mut drawing,
            frame,
            &rows(frame, &Filter::default(), stop),
            stop,
        );
        drawing.labels.into_iter().map(|label| label.text).collect()
    };
    assert_lines(&labels(None), &["3", "4", "5", "setFriction(0): too late"]);
    let first_heard = frame.callbacks().find(|entry| entry.audience.is_ok());
    assert_lines(&labels(Some(first_heard.unwrap().number)), &["3 BEGIN"]);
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
    wait(&mut workspace, |workspace| !workspace.run.is_busy());
    assert_lines(
        &what_if_text(&workspace),
        &[
            "The same callbacks up to frame 3.",
            "Before",
            "1 PRE Shelf Crate |  | unheard: listeners are off",
            "2 POST Shelf Crate | impulse 0 | unheard: listeners are off",
            "After",
            "1 PRE Shelf Crate |  | unheard: listeners are off",
            "2 POST Shelf Crate | impulse 0 | unheard: listeners are off",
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
            "! 1 BEGIN Shelf Crate |  | unheard: listeners are off",
            "2 PRE Shelf Crate |  | unheard: listeners are off",
            "3 POST Shelf Crate | impulse 0 | unheard: listeners are off",
            "After",
            "! 1 BEGIN Crate Shelf |  | system › A › B",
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
