//! A frame that is read from a capture looks as it did live, and a false one can't crash what
//! looks.

use std::{fmt::Write, fs, path::Path, sync::Arc};

use fastrand::Rng;
use serde_json::Value;
use tempfile::TempDir;

use super::{
    Camera, Drawing, Figure, Palette, Sprites,
    history::FrameLog,
    recording::{RecordingContents, RecordingSign},
    world::{self, WorldView},
};
use crate::{
    capture::{
        CaptureReader, CaptureWriter,
        tests::{WATCH, captured, described, random_scene, tampered},
    },
    creator,
    diagnose::{
        findings::{Library, RunWatcher, Scope},
        kinds::{Inventory, Kinds, RunCounts},
        pairs::{PairSide, Tweak, Wish},
        why::{AskedSide, WhyAnswer},
    },
    frame::{ComponentId, Frame},
    geometry::Vec2,
    rules::{Query, RayMode},
    scene::{Scene, samples},
    script::running::{Options, Scripts},
    text::records,
    timeline::{Game, Playback},
    workspace::{
        Overlay, Preferences, Source, Workspace,
        history::{Command, Saving},
        samples::opened,
    },
};

fn drawing_of(frame: &Frame, scene: &Scene) -> Drawing {
    let mut camera = Camera::default();
    camera.fit(world::scene_bounds(frame, scene), 0.0);
    let mut drawing = Drawing::new(camera, &Palette::DARK);
    let preferences = Preferences {
        overlays: Overlay::ALL.into(),
        ..Preferences::default()
    };
    WorldView::plain(frame, &preferences).draw(&mut drawing);
    drawing
}

/// The trace's records, and the rows of the Callbacks panel.
fn log_of(frame: &Frame) -> String {
    let mut text = String::new();
    let log = frame
        .log()
        .iter()
        .filter_map(|entry| records::log_record(frame, entry));
    for record in records::collider_records(frame)
        .chain(log)
        .chain(records::body_records(frame))
    {
        writeln!(text, "{record}").unwrap();
    }
    for row in FrameLog::new(frame, &Default::default()).all_rows() {
        writeln!(text, "{row:?}").unwrap();
    }
    text
}

/// A ray and a box across the whole scene, with what they missed.
fn probes_of(frame: &Frame, scene: &Scene) -> String {
    let bounds = world::scene_bounds(frame, scene);
    let ray = Query::Ray {
        from: bounds.min,
        to: bounds.max,
        mode: RayMode::All,
        mask: u32::MAX,
    };
    let area = Query::Box {
        corner: bounds.min,
        size: bounds.size() * 0.6,
    };
    let mut text = String::new();
    for query in [ray, area] {
        let inquiry = frame.inquire(&query);
        let walk = inquiry.walk.iter().map(|visit| (visit.node, visit.entered));
        writeln!(
            text,
            "{:?} {:?} {:?}",
            inquiry.answer,
            frame.misses(&query, &inquiry),
            Vec::from_iter(walk)
        )
        .unwrap();
    }
    text
}

/// For a pair that touches and for two that may not, with the fixes for every wish.
fn why_of(frame: &Frame, scene: &Scene, kinds: &Kinds) -> String {
    let colliders: Vec<_> = frame.colliders().collect();
    let mut pairs: Vec<[ComponentId; 2]> = frame
        .touches()
        .take(1)
        .map(|touch| touch.colliders)
        .collect();
    if let [first, second, .., last] = colliders[..] {
        pairs.extend([[first, last], [second, last]]);
    } else if let [first, last] = colliders[..] {
        pairs.push([first, last]);
    }
    let mut text = String::new();
    for pair in pairs {
        let asked = pair.map(|id| AskedSide {
            side: PairSide::Collider(id),
            tweak: Tweak::default(),
            has_run_scripts: true,
        });
        let Ok(answer) = WhyAnswer::of(frame, asked, kinds) else {
            continue;
        };
        let trial = answer.trial(answer.current, kinds);
        writeln!(text, "{} {:?}", answer.headline(), trial.explanation).unwrap();
        for wish in Wish::ALL {
            writeln!(text, "{:?}", answer.offers(&trial, wish, kinds, scene)).unwrap();
        }
    }
    text
}

fn kinds_of(scene: &Scene) -> Kinds {
    Kinds::of(Inventory::of(Scope::Scene(scene), &Library::default()).into())
}

fn assert_looks_the_same(scene: &Scene, mut game: Game, frames: u32, case: &str) {
    let mut simulation = game.load(scene, WATCH);
    let mut writer = CaptureWriter::new(false);
    let mut live = Vec::new();
    for number in 0..=frames {
        if number > 0 {
            game.advance(&mut simulation);
        }
        writer.push(simulation.frame(), &[]);
        live.push(simulation.frame().clone());
    }

    let kinds = kinds_of(scene);
    let mut reader = CaptureReader::new(Arc::new(writer.finish())).unwrap();
    let mut live_findings = RunWatcher::default();
    let mut read_findings = RunWatcher::default();
    for live in &live {
        let read = reader.frame();
        let at = format!("{case}, frame {}", live.number());
        assert_eq!(log_of(read), log_of(live), "{at}");
        live_findings.observe(live);
        read_findings.observe(read);
        if live.number() % 10 == 0 || live.number() == frames {
            assert_eq!(described(read), described(live), "{at}");
            assert!(drawing_of(read, scene) == drawing_of(live, scene), "{at}");
            assert_eq!(probes_of(read, scene), probes_of(live, scene), "{at}");
        }
        if [0, frames / 2, frames].contains(&live.number()) {
            assert_eq!(
                why_of(read, scene, &kinds),
                why_of(live, scene, &kinds),
                "{at}"
            );
        }
        reader.advance().unwrap();
    }
    assert_eq!(
        Vec::from_iter(read_findings.findings()),
        Vec::from_iter(live_findings.findings()),
        "{case}"
    );
}

fn compare_cases(with_scripts: bool) -> usize {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/creator");
    let mut cases: Vec<Value> =
        serde_json::from_slice(&fs::read(folder.join("cases.json")).unwrap()).unwrap();
    cases.retain(|case| case["scripts"] == with_scripts);
    for case in &cases {
        let field = |name: &str| case[name].as_str().unwrap();
        let opened = creator::open(&folder.join(field("project")).join(field("scene"))).unwrap();
        let mut game = Game::None;
        if with_scripts {
            game = Game::Scripts(Box::new(
                Scripts::new(opened.project.unwrap(), &Options::default()).unwrap(),
            ));
        }
        assert_looks_the_same(
            &opened.scene,
            game,
            case["frames"].as_u64().unwrap() as u32,
            field("name"),
        );
    }
    cases.len()
}

#[test]
fn every_case_without_scripts_looks_the_same_from_a_capture() {
    assert_eq!(compare_cases(false), 56);
}

#[test]
#[cfg(feature = "scripts")]
fn every_case_with_scripts_looks_the_same_from_a_capture() {
    assert_eq!(compare_cases(true), 31);
}

#[test]
fn random_scenes_look_the_same_from_a_capture_under_every_rule_set() {
    for seed in 0..samples::fuzz_seeds(12).min(600) {
        assert_looks_the_same(&random_scene(seed), Game::None, 20, &format!("seed {seed}"));
    }
}

#[test]
fn a_tampered_capture_is_refused_or_can_be_looked_at() {
    let runs: Vec<_> = (0..6)
        .map(random_scene)
        .map(|scene| (captured(&scene, 13).0, kinds_of(&scene), scene))
        .collect();
    let seeds = samples::fuzz_seeds(180);
    let mut refused = 0;
    for seed in 0..seeds {
        let (capture, kinds, scene) = &runs[seed as usize % runs.len()];
        let capture = Arc::new(tampered(capture, &mut Rng::with_seed(seed)));
        let mut watcher = RunWatcher::default();
        let mut counts = None;
        let playback = Playback::read(capture, Default::default(), |reader| {
            let frame = reader.frame();
            watcher.observe(frame);
            counts
                .get_or_insert_with(|| RunCounts::starting_at(frame, &scene.matrix))
                .observe(frame);
            log_of(frame);
        });
        let Ok(mut playback) = playback else {
            refused += 1;
            continue;
        };
        for number in [0, 13] {
            playback.seek(number);
            drawing_of(playback.shown(), scene);
            probes_of(playback.shown(), scene);
        }
        why_of(playback.shown(), scene, kinds);
    }
    assert!(
        (seeds / 5..seeds * 4 / 5).contains(&refused),
        "{refused} of {seeds}"
    );
}

fn frozen_recording(home: &TempDir) -> Workspace {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/recording-v3.lens");
    opened(home.path(), Source::File(file))
}

#[test]
fn a_recording_draws_its_own_art() {
    let home = TempDir::new().unwrap();
    let camera = Camera {
        center: Vec2::splat(300.0),
        ..Camera::default()
    };
    let mut drawing = Drawing::new(camera, &Palette::DARK);
    Sprites::default().draw(&mut drawing, &frozen_recording(&home));
    let [Figure::Picture(picture)] = &drawing.figures[..] else {
        panic!("{drawing:?}")
    };
    assert_eq!(picture.image.dimensions(), (4, 4));
    assert_eq!(picture.image.get_pixel(0, 0).0, [255, 165, 0, 255]);
}

#[test]
fn the_dialog_says_what_a_recording_will_hold() {
    let home = TempDir::new().unwrap();
    let mut workspace = frozen_recording(&home);
    assert_eq!(RecordingSign::of(&workspace).unwrap().text, "Recording");
    workspace.send(Command::BeginRecording);
    workspace.send(Command::IncludeArt(false));
    let Some(Saving::Choosing(draft)) = &workspace.history.saving else {
        panic!("no dialog")
    };
    let RecordingContents {
        sentences,
        code: Some(code),
        art: Some(art),
    } = RecordingContents::of(draft)
    else {
        panic!("nothing to leave out")
    };
    assert_eq!(sentences.len(), 1);
    assert_eq!(
        code.summary,
        "Your code: 6 whole scripts that acted in this run or that a finding names (6 KB), and the values of their fields"
    );
    assert_eq!(
        (code.files[0].as_str(), code.is_included),
        ("assets/scripts/Coin.ts", true)
    );
    assert_eq!(
        art.summary,
        "Your art: 1 image that the sprites show (1 KB)"
    );
    assert_eq!(
        (art.files.join(" ").as_str(), art.is_included),
        ("assets/dot.png", false)
    );
}
