//! The running log, and the badges that go with it.

use std::collections::BTreeSet;

use super::{BOUNCE, BOUNCE_FRAME, log_of, log_text};
use crate::{
    frame::{Frame, LogEntry},
    rules::{Callback, Outcome, RuleSet},
    timeline::{CallbackLog, Fate, HandlerName, History, tests::meddled_run},
    view::{
        Camera, Drawing, Palette,
        history::{Direction, Filter, HandlerChoice, Listing, Naming, Whose, draw_numbers},
        test_scenes::{assert_lines, open_scene},
    },
    workspace::{Command, Workspace, history},
};

/// Three crates lie on a floor that listens, and sleep from frame 31 on.
const RESTING: &str = r#"
    settings: (gravity: (0, 0)),
    matrix: [(name: "GOLD", meets: ["DEFAULT"])],
    nodes: [
        (name: "Floor", components: [
            Body(kind: Static, listens: true), Collider(shape: Box(size: (900, 20)))]),
        (name: "Crate", position: (-200, 20), components: [
            Body(), Collider(shape: Box(size: (20, 20)))]),
        (name: "Crate", position: (0, 20), components: [
            Body(), Collider(shape: Box(size: (20, 20)))]),
        (name: "Chest", position: (200, 20), components: [
            Body(group: "GOLD", listens: true),
            Collider(shape: Box(size: (20, 20)), handlers: [(on: Begin, then: [DisableOnce])])]),
    ],
"#;

/// Each row up to the word that says who heard it.
fn meetings(lines: Vec<String>) -> Vec<String> {
    let meeting = |line: String| line.split(" · ").next().unwrap().to_owned();
    lines.into_iter().map(meeting).collect()
}

#[test]
fn the_log_keeps_earlier_frames_and_shows_where_the_playhead_is() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    let mut log = log_of(&workspace);
    assert_lines(
        &log_text(&workspace, &mut log),
        &[
            "Nothing has touched yet. Callbacks are listed here as the scene plays, oldest first.",
            ">  Frame 0, the playhead: no callbacks",
        ],
    );
    workspace.send(Command::Seek(1));
    assert_lines(
        &log_text(&workspace, &mut log),
        &[
            "The engine has sent no callback: 1 was held back. The crossed bell shows why.",
            ">  Frame 1, the playhead: 3 callbacks, not sent or filtered out",
        ],
    );
    workspace.send(Command::Seek(60));
    assert_lines(
        &log_text(&workspace, &mut log),
        &[
            "11 #3 BEGIN Wall touched Ball · no handler ran (the engine told Wall, then the physics system)",
            "11 #4 PRE Wall is about to push Ball · no handler ran (the engine told Wall, then the physics system)",
            "11 #5 POST Wall pushed Ball with impulse 368.2 · heard by Wall in a no-code handler: setFriction(0) too late",
            "12 #1 END Wall and Ball parted · no handler ran (the engine told Wall, then the physics system)",
            ">  Frame 60, the playhead: no callbacks",
        ],
    );

    workspace.send(Command::Seek(4));
    log.filter.silent = true;
    log.filter.search = "GATE".into();
    assert_lines(
        &meetings(log_text(&workspace, &mut log)),
        &[
            ">4 #1 BEGIN Gate overlapped Ball",
            "7 #1 END Gate and Ball parted",
            "17 #1 BEGIN Gate overlapped Ball",
            "20 #1 END Gate and Ball parted",
        ],
    );
}

#[test]
fn runs_of_pre_and_post_are_folded_and_so_are_their_repeats_at_the_playhead() {
    let (mut workspace, _home) = open_scene(RESTING);
    workspace.send(Command::Seek(20));
    let mut log = log_of(&workspace);
    log.filter.search = "crate[0]".into();
    assert_lines(
        &meetings(log_text(&workspace, &mut log)),
        &[
            "1 #5 BEGIN Floor touched Crate[0]",
            "1 #6 PRE Floor is about to push Crate[0], and again in each step to frame 20",
            "1 #8 POST Floor did not need to push Crate[0], and again in each step to frame 20",
            ">20 #3 PRE Floor is about to push Crate[0]",
            ">20 #6 POST Floor did not need to push Crate[0]",
        ],
    );

    // The last five of a frame are always listed.
    log.filter = Filter::default();
    assert_eq!(log_text(&workspace, &mut log).len(), 9 + 1 + 6);

    // Another future ends the runs where it begins.
    workspace.send(Command::Seek(10));
    workspace.send(history::Command::ResumeHere);
    log.filter.search = "crate[0] post".into();
    assert_lines(
        &meetings(log_text(&workspace, &mut log)),
        &["1 #8 POST Floor did not need to push Crate[0], and again in each step to frame 10"],
    );
}

#[test]
fn a_crowded_frame_folds_its_repeats_but_for_the_last_five() {
    let crates: Vec<String> = (0..6)
        .map(|place| {
            format!(
                r#"(name: "Crate", position: ({}, 20), components: [
            Body(), Collider(shape: Box(size: (20, 20)))])"#,
                place * 50
            )
        })
        .collect();
    let (mut workspace, _home) = open_scene(&format!(
        r#"nodes: [(name: "Floor", components: [
            Body(kind: Static, listens: true), Collider(shape: Box(size: (900, 20)))]), {}]"#,
        crates.join(", ")
    ));
    workspace.send(Command::Seek(10));
    let mut log = log_of(&workspace);
    let lines = log_text(&workspace, &mut log);
    let (recalled, own) = lines[log.playhead_rows()].split_first().unwrap();
    assert!(recalled.ends_with("for Floor and Crate[0], and for 5 more pairs"));
    assert_eq!(
        own[0],
        ">  7 PRE and POST of touches that go on. Click to list them"
    );
    assert!(own[1].starts_with(">10 #8 POST") && own.len() == 6);
    log.is_unfolded = true;
    log.update(&workspace);
    assert_eq!(log.playhead_rows().len(), 1 + 12 + 1);
}

#[test]
fn a_run_that_outlasts_later_entries_is_recalled_before_the_playhead() {
    let (mut workspace, _home) = open_scene(
        r#"nodes: [
            (name: "Floor", components: [
                Body(kind: Static, listens: true), Collider(shape: Box(size: (900, 20)))]),
            (name: "Crate", position: (0, 20), components: [
                Body(allow_sleep: false), Collider(shape: Box(size: (20, 20)))]),
            (name: "Spark", position: (200, 30), components: [
                Body(), Collider(shape: Circle(radius: 5), sensor: true)]),
        ]"#,
    );
    workspace.send(Command::Seek(90));
    workspace.send(Command::Seek(60));
    let lines = meetings(log_text(&workspace, &mut log_of(&workspace)));
    assert!(
        lines[4].ends_with("END Floor and Spark parted"),
        "{lines:?}"
    );
    assert_lines(
        &lines[5..7],
        &[
            ">  Then, in each step to frame 59, the same PRE and POST again for Floor and Crate",
            ">60 #1 PRE Floor is about to push Crate",
        ],
    );
}

#[test]
fn each_filter_narrows_the_log() {
    let (mut workspace, _home) = open_scene(RESTING);
    workspace.send(Command::Seek(60));
    let node = |path| workspace.node_at(path).unwrap();
    let begins = Filter {
        kinds: [true, false, false, false],
        ..Filter::default()
    };
    let others = |change: &dyn Fn(&mut Filter)| {
        let mut log = log_of(&workspace);
        log.filter = begins.clone();
        change(&mut log.filter);
        let lines = meetings(log_text(&workspace, &mut log));
        let touched = lines.iter().filter_map(|line| line.split_once(" touched "));
        touched
            .map(|(_, other)| other)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(others(&|_| {}), "Chest Crate[1] Crate[0]");
    assert_eq!(others(&|filter| filter.kinds = [false; 4]), "");
    assert_eq!(
        others(&|filter| filter.whose = Whose::Node(node("Crate[1]"))),
        "Crate[1]"
    );
    let pair = Whose::Pair([node("Crate[0]"), node("Floor")]);
    assert_eq!(others(&|filter| filter.whose = pair), "Crate[0]");
    assert_eq!(
        others(&|filter| filter.whose = Whose::Group(workspace.group("GOLD"))),
        "Chest"
    );
    assert_eq!(
        others(&|filter| filter.handler = HandlerChoice::Only(HandlerName::WithoutCode)),
        "Chest"
    );
    assert_eq!(
        others(&|filter| filter.handler = HandlerChoice::Any),
        "Chest"
    );
    assert_eq!(
        others(&|filter| filter.fate = Some(Fate::Verdict(Outcome::Applied))),
        "Chest"
    );
    assert_eq!(others(&|filter| filter.fate = Some(Fate::Threw)), "");
    assert_eq!(
        others(&|filter| filter.search = "gold disabledonce".into()),
        "Chest"
    );
    assert_eq!(
        others(&|filter| filter.search = "begin_contact crate".into()),
        "Crate[1] Crate[0]"
    );
}

#[test]
fn a_click_stops_at_a_callback_and_lists_its_details_whatever_the_filter() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(60));
    let mut log = log_of(&workspace);
    workspace.send(log.click(&workspace, BOUNCE_FRAME, 5));
    assert_eq!(
        (workspace.run.playhead(), workspace.run.callback()),
        (BOUNCE_FRAME, Some(5))
    );
    log.filter.kinds = [false; 4];
    assert_lines(
        &log_text(&workspace, &mut log)[2..],
        &[
            ">  setFriction(0) too late solver used 0.2 The solver has already worked out this impact. Make the call in PRE_SOLVE.",
            ">  POST_SOLVE, fired in the phase “Time of impact”. A is Wall, and B is Ball.",
            ">  The engine told Wall, then the physics system.",
            // By POST_SOLVE the ball has flown back for the rest of the step.
            ">  Normal from A to B (-1.00, 0.00), at (112.2, 0.0), separations [4.48] px",
            ">  Friction 0.2, restitution 1, tangent speed 0",
            ">  normalImpulses [368.16], tangentImpulses [0.00]",
        ],
    );
    workspace.send(log.click(&workspace, BOUNCE_FRAME, 5));
    assert_eq!(log.opened(&workspace), None);
}

#[test]
fn the_tutorials_verdict_is_given_only_under_its_own_rules() {
    let (mut workspace, _home) = open_scene(RESTING);
    let verdict = |workspace: &mut Workspace| {
        workspace.send(history::Command::Visit(1, Some(1)));
        log_text(workspace, &mut log_of(workspace))[1].clone()
    };
    assert_eq!(
        verdict(&mut workspace),
        ">  disabledOnce = true applied It holds for the next solve only."
    );
    workspace.send(Command::Rules(RuleSet::CREATOR_DOCUMENTED));
    assert!(verdict(&mut workspace).contains("no effect (real engine: applied)"));
}

#[test]
fn stepping_goes_through_the_listed_callbacks_and_on_to_other_frames() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(30));
    workspace.send(Command::Seek(0));
    let mut stops = Vec::new();
    let mut directions = vec![Direction::Forwards; 5];
    directions.extend([Direction::Backwards; 3]);
    for direction in directions {
        workspace.send(log_of(&workspace).go_to_callback(&workspace, direction));
        stops.push(format!(
            "{} {:?}",
            workspace.run.playhead(),
            workspace.run.callback()
        ));
    }
    assert_lines(
        &stops,
        &[
            "11 Some(3)",
            "11 Some(4)",
            "11 Some(5)",
            "12 None",
            "12 Some(1)",
            "11 Some(5)",
            "11 Some(4)",
            "11 Some(3)",
        ],
    );
    let no_more = log_of(&workspace).go_to_touch(&workspace, Direction::Backwards);
    assert!(matches!(no_more, Command::Toast(_)));
    workspace.send(log_of(&workspace).go_to_touch(&workspace, Direction::Forwards));
    assert_eq!(workspace.run.playhead(), 12);
}

#[test]
fn callbacks_at_one_place_share_a_badge() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(BOUNCE_FRAME));
    let log = log_of(&workspace);
    let labels = |stop: Option<u32>| -> Vec<String> {
        let mut drawing = Drawing::new(Camera::default(), &Palette::DARK);
        draw_numbers(
            &mut drawing,
            workspace.run.whole_frame(),
            log.listed_now(),
            stop,
        );
        drawing.labels.into_iter().map(|label| label.text).collect()
    };
    assert_lines(&labels(None), &["#3–5", "setFriction(0): too late"]);
    assert_lines(&labels(Some(3)), &["#3 BEGIN"]);
    assert_lines(
        &labels(Some(5)),
        &["#5 POST", "setFriction(0): too late", "#3–4"],
    );
}

/// The frames are the authority. Folding may lose no callback, and make none up.
#[test]
fn the_log_accounts_for_every_callback_of_a_run() {
    for seed in 0..8 {
        let (session, frames) = meddled_run(seed);
        let mut fired = BTreeSet::new();
        for frame in &frames {
            for entry in frame.callbacks() {
                if entry.audience.is_ok()
                    || matches!(entry.callback, Callback::Begin | Callback::End)
                {
                    fired.insert((frame.number(), entry.callback, entry.colliders));
                }
            }
        }
        let log = session.callbacks();
        let entries: Vec<_> = log.indices().map(|index| log.get(index).unwrap()).collect();
        assert!(entries.is_sorted_by_key(|logged| (logged.frame, logged.number)));
        let unheard = entries
            .iter()
            .filter(|logged| logged.story.audience.is_err());
        assert_eq!(log.unheard(), unheard.count());
        let mut told = BTreeSet::new();
        for logged in entries {
            for number in logged.frame..=logged.last_frame {
                if number == logged.frame || frames[number as usize].sub_steps() > 0 {
                    told.insert((number, logged.story.callback, logged.colliders));
                }
            }
        }
        assert_eq!(told, fired, "seed {seed}");
    }
}

#[test]
fn a_million_callbacks_are_searched_a_bounded_part_at_a_time() {
    const FRAMES: u32 = 1000;
    const PER_FRAME: usize = 1000;
    let (mut workspace, _home) = open_scene(RESTING);
    workspace.send(Command::Seek(1));
    let is_begin = |entry: &&LogEntry| matches!(entry, LogEntry::Callback(entry) if entry.callback == Callback::Begin);
    let begins: Vec<LogEntry> = workspace
        .frame()
        .log()
        .iter()
        .filter(is_begin)
        .cloned()
        .collect();
    let mut frame = Frame::clone(workspace.frame());
    frame.log = vec![begins[1].clone(); PER_FRAME - 1];
    frame.log.push(begins[0].clone());
    let mut log = CallbackLog::default();
    for number in 1..=FRAMES {
        frame.number = number;
        log.note(&frame, 0, &Default::default());
    }
    assert_eq!(log.indices(), 0..1_000_000);

    let filter = Filter {
        search: "chest".into(),
        ..Filter::default()
    };
    let mut listing = Listing::default();
    let naming = Naming::of(&workspace);
    listing.update(&log, &naming, &filter);
    assert!(listing.progress(&log).is_some_and(|share| share < 0.1));
    while listing.progress(&log).is_some() {
        listing.update(&log, &naming, &filter);
    }
    assert_eq!(listing.len(), FRAMES as usize);
    assert_eq!(listing.places_in(&log, 500), 499..500);
}
