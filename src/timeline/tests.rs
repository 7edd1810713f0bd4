use std::sync::Arc;

use fastrand::Rng;

use super::{Breakpoint, Comparison, Game, History, Plan, Session, Shortfall, Subject};
use crate::{
    frame::{Action, Frame, NodeId, SystemChange},
    geometry::Vec2,
    rules::{Callback, RuleSet},
    scene::{Node, Scene, samples},
};

pub const FRAMES: u32 = 75;

pub fn start(scene: &Scene, game: Game) -> Session {
    Session::new(Arc::new(scene.clone()), game, Plan::default(), usize::MAX)
}

/// Floats print in full, so equal texts are equal bits.
fn state(frame: &Frame) -> String {
    let bodies = frame
        .bodies()
        .map(|(id, body)| (id, body.transform(), body.linear_velocity()));
    let touches: Vec<_> = frame.touches().collect();
    format!("{:?} {touches:?} {:?}", Vec::from_iter(bodies), frame.log())
}

fn meddling(scene: &Scene, random: &mut Rng) -> Action {
    let at = Vec2::new(random.f64(), random.f64()) * 400.0;
    let node = random.usize(..scene.nodes.len());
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

/// A random scene in which the user does random things, with each of its frames.
pub fn meddled_run(seed: u64) -> (Session, Vec<Frame>) {
    let random = &mut Rng::with_seed(seed);
    let scene = Scene {
        rules: RuleSet::ALL[seed as usize % RuleSet::ALL.len()],
        ..samples::jumble(random, 12)
    };
    let mut session = start(&scene, Game::None);
    let mut frames = Vec::new();
    for number in 0..=FRAMES {
        session.seek(number);
        while random.u8(0..4) == 0 {
            session.act(number, meddling(&scene, random));
        }
        frames.push(session.shown().clone());
    }
    (session, frames)
}

#[test]
fn seeking_gives_the_straight_run_bit_for_bit_and_so_does_its_tape() {
    for seed in 0..samples::fuzz_seeds(6) {
        let (session, frames) = meddled_run(seed);
        let replay = start(session.scene(), Game::Tape(session.tape().into()));
        for mut session in [replay, session] {
            for number in [FRAMES, 0, 61, 60, 30, 31, 1, 74, 29] {
                session.seek(number);
                assert_eq!(
                    state(session.shown()),
                    state(&frames[number as usize]),
                    "seed {seed}, frame {number}"
                );
            }
        }
    }
}

#[test]
fn resuming_from_the_past_is_the_run_that_never_had_the_future() {
    let (mut resumed, _) = meddled_run(0);
    let mut plan = resumed.plan().clone();
    plan.forget_after(40);
    let mut fresh = Session::new(resumed.scene().clone(), Game::None, plan, usize::MAX);
    resumed.seek(40);
    resumed.forget_future();
    assert_eq!(resumed.end(), 40);
    for number in [100, 50] {
        resumed.seek(number);
        fresh.seek(number);
        assert_eq!(state(resumed.shown()), state(fresh.shown()));
    }
    let spans = |session: &Session| {
        Vec::from_iter(session.lanes().all.iter().map(|lane| lane.spans.clone()))
    };
    assert_eq!(spans(&resumed), spans(&fresh));
}

#[test]
fn an_early_seek_does_not_run_the_costly_first_frame_again() {
    let mut session = start(&drop_scene(0.5), Game::None);
    session.seek(40);
    let starts = [1, 2, 15, 16].map(|number| session.cursor(number).number());
    assert_eq!(starts, [0, 1, 1, 15]);
}

#[test]
fn the_cap_thins_keyframes_before_it_drops_history() {
    let scene = samples::jumble(&mut Rng::with_seed(1), 12);
    let mut free = start(&scene, Game::None);
    let mut capped = start(&scene, Game::None);
    free.seek(900);
    capped.set_memory_cap(free.memory_used() / 3);
    capped.seek(900);
    assert!(matches!(capped.shortfall(), Some(Shortfall::Thinned(_))));
    assert!(capped.memory_used() < free.memory_used() / 2);
    free.seek(47);
    capped.seek(47);
    assert_eq!(state(capped.shown()), state(free.shown()));

    capped.set_memory_cap(1);
    capped.seek(4000);
    assert_eq!(capped.shortfall(), Some(Shortfall::Dropped(3840)));
}

pub fn drop_scene(restitution: f64) -> Scene {
    samples::scene(&format!(
        r#"nodes: [
            (name: "Floor", components: [Body(kind: Static), Collider(shape: Box(size: (400, 20)), restitution: {restitution})]),
            (name: "Ball", position: (0, 60), components: [Body(listens: true), Collider(shape: Circle(radius: 10))]),
        ]"#
    ))
}

#[test]
fn a_breakpoint_a_lane_and_a_comparison_all_find_the_landing() {
    let mut old = start(&drop_scene(0.0), Game::None);
    let mut new = start(&drop_scene(0.8), Game::None);
    let breakpoint = Breakpoint::Callback(Callback::Begin, Subject::Node("Ball".into()));
    while breakpoint.callback_in(old.shown()).is_none() {
        old.step();
    }
    let landing = old.end();
    assert_eq!(old.lanes().all[0].spans[0].begin, landing);
    assert_eq!(old.within_frame(landing, 1).unwrap().callbacks().count(), 1);
    assert!(old.shown().callbacks().count() > 1);

    old.seek(90);
    new.seek(90);
    let mut comparison = Comparison::new([&old, &new]);
    while comparison.advance([&old, &new]) {}
    assert_eq!(
        comparison.divergence.map(|divergence| divergence.frame),
        Some(landing)
    );
}
