use std::sync::Arc;

use fastrand::Rng;

use super::{Breakpoint, Comparison, Game, History, Plan, Session, Shortfall, Subject, file};
use crate::{
    frame::{Action, NodeId, SystemChange},
    geometry::Vec2,
    rules::{Callback, RuleSet},
    scene::{Node, Scene, samples},
};

const FRAMES: u32 = 75;

fn start(scene: &Scene, game: Game) -> Session {
    Session::new(Arc::new(scene.clone()), game, Plan::default(), usize::MAX)
}

/// Floats print in full, so equal texts are equal bits.
fn state(frame: &crate::frame::Frame) -> String {
    let bodies: Vec<_> = frame
        .bodies()
        .map(|(id, it)| (id, it.transform(), it.linear_velocity()))
        .collect();
    format!(
        "{bodies:?} {:?} {:?}",
        frame.touches().collect::<Vec<_>>(),
        frame.log()
    )
}

fn meddling(scene: &Scene, random: &mut Rng) -> Action {
    let (at, node) = (
        Vec2::new(random.f64(), random.f64()) * 400.0,
        random.usize(..scene.nodes.len()),
    );
    match random.u8(0..7) {
        0 => Action::Grab(NodeId(node as u32 + 1), at),
        1 | 2 => Action::Drag(at),
        3 => Action::Release,
        4 => {
            let mut matrix = scene.matrix.clone();
            matrix.set_pair(random.usize(0..3), random.usize(0..3), random.bool());
            Action::System(SystemChange::Matrix(Arc::new(matrix)))
        }
        5 => Action::Destroy(NodeId(node as u32 + 1)),
        _ => Action::Create {
            node: Arc::new(Node {
                position: at,
                ..scene.nodes[node].clone()
            }),
            parent: Some(NodeId::ROOT),
        },
    }
}

/// With the state of each of its frames.
fn meddled_run(seed: u64) -> (Session, Vec<String>) {
    let random = &mut Rng::with_seed(seed);
    let scene = Scene {
        rules: RuleSet::ALL[seed as usize % 6],
        ..samples::jumble(random, 12)
    };
    let (mut session, mut states) = (start(&scene, Game::None), Vec::new());
    for frame in 0..=FRAMES {
        session.seek(frame);
        while random.u8(0..4) == 0 {
            session.act(frame, meddling(&scene, random));
        }
        states.push(state(session.shown()));
    }
    (session, states)
}

#[test]
fn seeking_gives_the_straight_run_bit_for_bit_also_from_a_file() {
    for seed in 0..samples::fuzz_seeds(6) {
        let (session, states) = meddled_run(seed);
        let saved = file::read(&file::write(&session, &[]).unwrap(), "run.lens").unwrap();
        assert_eq!(saved.frames, FRAMES);
        for mut session in [start(&saved.scene, Game::Tape(saved.tape)), session] {
            for frame in [FRAMES, 0, 61, 60, 30, 31, 1, 74, 29] {
                session.seek(frame);
                assert_eq!(
                    state(session.shown()),
                    states[frame as usize],
                    "seed {seed}, frame {frame}"
                );
            }
        }
    }
}

#[test]
fn resuming_from_the_past_is_the_run_that_never_had_the_future() {
    let (mut cut, _) = meddled_run(0);
    let mut fresh = Session::new(
        cut.recording().scene.clone(),
        Game::None,
        cut.plan().clone().until(40),
        usize::MAX,
    );
    cut.seek(40);
    assert!(cut.cut());
    for frame in [100, 50] {
        [&mut cut, &mut fresh]
            .into_iter()
            .for_each(|session| session.seek(frame));
        assert_eq!(state(cut.shown()), state(fresh.shown()));
    }
    let spans = |session: &Session| {
        session
            .recording()
            .lanes
            .all
            .iter()
            .map(|it| it.spans.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(spans(&cut), spans(&fresh));
}

#[test]
fn the_cap_thins_keyframes_before_it_drops_history() {
    let scene = samples::jumble(&mut Rng::with_seed(1), 12);
    let (mut free, mut capped) = (start(&scene, Game::None), start(&scene, Game::None));
    free.seek(900);
    capped.set_memory_cap(free.recording().bytes() / 3);
    capped.seek(900);
    assert!(matches!(
        capped.recording().shortfall(),
        Some(Shortfall::Thinned(_))
    ));
    assert!(capped.recording().bytes() < free.recording().bytes() / 2);
    [&mut free, &mut capped]
        .into_iter()
        .for_each(|session| session.seek(47));
    assert_eq!(state(capped.shown()), state(free.shown()));

    capped.set_memory_cap(1);
    capped.seek(4000);
    assert_eq!(
        capped.recording().shortfall(),
        Some(Shortfall::Dropped(3840))
    );
    assert_eq!(
        file::write(&capped, &[]).unwrap_err().id,
        "recording-start-dropped"
    );
}

fn drop_scene(restitution: f64) -> Scene {
    samples::scene(&format!(
        r#"nodes: [
            (name: "Floor", components: [Body(kind: Static), Collider(shape: Box(size: (400, 20)), restitution: {restitution})]),
            (name: "Ball", position: (0, 60), components: [Body(listens: true), Collider(shape: Circle(radius: 10))]),
        ]"#
    ))
}

#[test]
fn a_breakpoint_a_lane_and_a_comparison_all_find_the_landing() {
    let [mut old, mut new] =
        [0.0, 0.8].map(|restitution| start(&drop_scene(restitution), Game::None));
    let breakpoint = Breakpoint::Callback(Callback::Begin, Subject::Node("Ball".into()));
    while breakpoint.callback_in(old.shown()).is_none() {
        old.step();
    }
    let landing = old.end();
    assert_eq!(old.recording().lanes.all[0].spans[0].begin, landing);
    assert_eq!(old.within_frame(1).unwrap().callbacks().count(), 1);
    assert!(old.shown().callbacks().count() > 1);

    [&mut old, &mut new]
        .into_iter()
        .for_each(|session| session.seek(90));
    let mut comparison = Comparison::new([&old, &new]);
    while comparison.advance([&old, &new]) {}
    assert_eq!(comparison.divergence.map(|it| it.frame), Some(landing));
}

#[test]
fn the_frozen_recordings_open_and_replay() {
    let saved = file::read(
        include_str!("../../tests/samples/recording-v1.lens"),
        "sample",
    )
    .unwrap();
    let mut session = start(&saved.scene, Game::Tape(saved.tape));
    session.seek(saved.frames);
    assert!(session.shown().node_at("Spawned").is_some());
    assert_eq!(session.shown().matrix().rows[0], 0);

    let saved = file::read(
        include_str!("../../tests/samples/recording-v2.lens"),
        "sample",
    )
    .unwrap();
    let mut session = start(&saved.scene, Game::Tape(saved.tape));
    session.seek(saved.frames);
    let ball = session
        .shown()
        .world_pose(session.shown().node_at("Ball").unwrap())
        .point();
    assert!(
        session.shown().matrix().rows[..2] == [0, 0] && ball.y < 0.0,
        "only the named cell changes"
    );
}

#[test]
fn a_damaged_recording_is_refused_or_runs_but_never_panics() {
    let text = file::write(&meddled_run(0).0, &[]).unwrap();
    let numbers: Vec<_> = text
        .match_indices(|it: char| it.is_ascii_digit())
        .map(|(at, _)| at)
        .collect();
    let mut opened = 0;
    for seed in 0..samples::fuzz_seeds(40) {
        let (mut damaged, random) = (text.clone(), &mut Rng::with_seed(seed));
        let at = numbers[random.usize(..numbers.len())];
        damaged.replace_range(
            at..=at,
            ["", "9", "4000000000", "1e308", "NaN", ")", "-1"][random.usize(0..7)],
        );
        match file::read(&damaged, "run.lens") {
            Ok(saved) => {
                start(&saved.scene, Game::Tape(saved.tape)).seek(FRAMES);
                opened += 1;
            }
            Err(why) => assert!(why.to_string().contains("run.lens"), "{why}"),
        }
    }
    assert!(opened > 0);
    assert_eq!(
        file::read("(version: 99, other: [", "run.lens")
            .unwrap_err()
            .id,
        "recording-newer"
    );
}
