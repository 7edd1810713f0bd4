use std::sync::Arc;

use fastrand::Rng;

use super::{Attachments, InputsOnly, Recording, RecordingFile, Selected, file, read};
use crate::{
    capture::{
        CaptureReader,
        tests::{captured, described, random_scene},
    },
    frame::{Frame, NodeId},
    geometry::Vec2,
    message::Message,
    scene::samples,
    text::Language,
    timeline::{Game, History, Playback, tests::start},
};

const VERSION_1: &str = include_str!("../../tests/samples/recording-v1.lens");
const VERSION_2: &str = include_str!("../../tests/samples/recording-v2.lens");

fn inputs_only(bytes: &[u8]) -> Result<InputsOnly, Message> {
    match read(bytes, "run.lens")? {
        RecordingFile::InputsOnly(recording) => Ok(*recording),
        RecordingFile::Stored(_) => panic!("it holds results"),
    }
}

fn stored(bytes: &[u8]) -> Result<Recording, Message> {
    match read(bytes, "run.lens")? {
        RecordingFile::Stored(recording) => Ok(*recording),
        RecordingFile::InputsOnly(_) => panic!("it holds only inputs"),
    }
}

fn last_frame(recording: InputsOnly) -> Frame {
    let mut session = start(&recording.scene, Game::Tape(recording.tape));
    session.seek(recording.frames.min(100));
    session.shown().clone()
}

fn place_of(frame: &Frame, path: &str) -> Vec2 {
    frame.world_pose(frame.node_at(path).unwrap()).point()
}

/// Its bytes, and its last frame as it was live.
fn small_recording() -> (Vec<u8>, Frame) {
    let scene = random_scene(0);
    let (capture, mut live) = captured(&scene, 14);
    let recording = Recording {
        scene,
        capture,
        findings: Vec::new(),
        view: None,
        attachments: Attachments::default(),
    };
    (file::write(&recording).unwrap(), live.pop().unwrap())
}

#[test]
fn versions_1_and_2_end_where_they_did() {
    let frame = last_frame(inputs_only(VERSION_1.as_bytes()).unwrap());
    assert!(place_of(&frame, "Ball").distance(Vec2::new(180.346558, 103.564815)) < 1e-5);
    assert!(place_of(&frame, "Spawned").distance(Vec2::new(80.0, 13.911111)) < 1e-5);
    assert_eq!(frame.matrix().rows[0], 0);

    let frame = last_frame(inputs_only(VERSION_2.as_bytes()).unwrap());
    assert!(place_of(&frame, "Ball").distance(Vec2::new(0.0, -47.888889)) < 1e-5);
    assert_eq!(
        frame.matrix().rows[..2],
        [0, 0],
        "only the named cell changes"
    );
}

#[test]
fn the_frozen_version_3_holds_all_that_it_did() {
    let recording = stored(include_bytes!("../../tests/samples/recording-v3.lens")).unwrap();
    let playback = Playback::read(recording.capture.clone(), Default::default(), |_| {}).unwrap();
    assert_eq!(playback.end(), 40);
    assert_eq!(playback.newest().node(NodeId(11)).name.as_ref(), "Coin");

    let finding = &recording.findings[0];
    assert_eq!(
        (recording.findings.len(), finding.line(), finding.count),
        (5, Some(7), 4)
    );
    assert_eq!(
        Language::English.say(&finding.fix),
        "Turn on enabledContactListener for Coin"
    );
    assert!(
        Language::Chinese
            .say(&finding.message)
            .starts_with("Coin 有接触回调")
    );

    let view = recording.view.unwrap();
    assert_eq!(
        (view.frame, view.workspace.as_str(), view.overlays.len()),
        (40, "Callbacks", 16)
    );
    assert_eq!(
        view.area.unwrap().map(Vec2::round),
        [Vec2::new(-149.0, -139.0), Vec2::new(1209.0, 504.0)]
    );
    assert_eq!(
        view.selection,
        [12, 13, 14, 11].map(|id| Selected::Node(NodeId(id)))
    );
    assert_eq!(
        view.source_line,
        Some(("assets/scripts/Coin.ts".to_owned(), 7))
    );

    let Attachments { code, art, .. } = recording.attachments;
    assert!(code["assets/scripts/Coin.ts"].contains("class Coin"));
    assert!(art.image("assets/dot.png").unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_file_gives_its_frames_back_and_its_inputs_give_them_too() {
    let (bytes, last) = small_recording();
    let recording = stored(&bytes).unwrap();
    let mut reader = CaptureReader::new(Arc::clone(&recording.capture)).unwrap();
    reader.read_on_to(14).unwrap();
    assert_eq!(described(reader.frame()), described(&last));
    assert_eq!(
        described(&last_frame(recording.into_inputs_only("run.lens").unwrap())),
        described(&last)
    );
}

#[test]
fn any_changed_or_missing_byte_is_refused() {
    let (bytes, _) = small_recording();
    let refusal = |bytes: &[u8]| {
        read(bytes, "run.lens")
            .err()
            .expect("it was read")
            .to_string()
    };
    let random = &mut Rng::with_seed(0);
    // All of the header, and then places at random.
    let places = (0..48).chain((0..200).map(|_| random.usize(..bytes.len())));
    for (turn, place) in places.enumerate() {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (turn % 8);
        assert!(refusal(&changed).contains("run.lens"), "byte {place}");
        assert!(
            refusal(&bytes[..place]).contains("cut short"),
            "cut at {place}"
        );
    }
    assert!(refusal(&[&bytes[..], b"\n"].concat()).contains("checksum"));
}

#[test]
fn damage_under_a_good_checksum_is_refused_or_read_but_never_panics() {
    let (bytes, _) = small_recording();
    let contents = file::checked_contents(&bytes, "run.lens").unwrap();
    let mut refused = 0;
    for seed in 0..samples::fuzz_seeds(150) {
        let random = &mut Rng::with_seed(seed);
        let mut changed = contents.to_vec();
        changed[random.usize(..contents.len())] = random.u8(..);
        let Ok(recording) = stored(&file::with_header(&changed)) else {
            refused += 1;
            continue;
        };
        if Playback::read(recording.capture, Default::default(), |_| {}).is_err() {
            refused += 1;
        }
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn a_newer_version_is_named_whatever_follows() {
    for text in [
        "Contact Lens recording, version: 5\n????",
        "(version: 99, other: [",
    ] {
        assert_eq!(
            read(text.as_bytes(), "run.lens").err().unwrap().id,
            "recording-newer"
        );
    }
}

#[test]
fn damaged_inputs_are_refused_or_run_but_never_panic() {
    let with_calls = include_str!("../../tests/samples/recording-v1-changes-in-callbacks.lens");
    let mut opened = 0;
    for seed in 0..samples::fuzz_seeds(60) {
        let random = &mut Rng::with_seed(seed);
        let mut text = random
            .choice([VERSION_1, VERSION_2, with_calls])
            .unwrap()
            .to_owned();
        let digits = text.match_indices(|character: char| character.is_ascii_digit());
        let place = random
            .choice(Vec::from_iter(digits.map(|(place, _)| place)))
            .unwrap();
        let odd = ["", "9", "4000000000", "1e308", "NaN", ")", "-1"];
        text.replace_range(place..=place, random.choice(odd).unwrap());
        match inputs_only(text.as_bytes()) {
            Ok(recording) => {
                last_frame(recording);
                opened += 1;
            }
            Err(why) => assert!(why.to_string().contains("run.lens"), "{why}"),
        }
    }
    assert!(opened > 0);
}
