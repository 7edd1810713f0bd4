//! Whole scenes, running.

mod cocos2dx;
mod queries;
mod verdicts;

use fastrand::Rng;

use super::{Detail, Keyframe, Simulation, Watch};
use crate::{
    rules::RuleSet,
    scene::{Scene, samples},
};

const WATCH: Watch = Watch {
    detail: Detail::All,
    taping: false,
    timing: false,
    snapshot_at: None,
};

/// Floats print in full, so equal texts are equal bits.
fn motion(simulation: &Simulation) -> String {
    let mut text = String::new();
    for (id, body) in simulation.frame().bodies() {
        let transform = body.transform();
        let linear = body.linear_velocity();
        let angular = body.angular_velocity();
        text += &format!("{id:?} {transform:?} {linear:?} {angular:?}\n");
    }
    text
}

#[test]
fn a_clone_packed_or_not_runs_on_identically_and_watching_changes_nothing() {
    for seed in 0..18 {
        let scene = Scene {
            rules: RuleSet::ALL[seed % 6],
            ..samples::jumble(&mut Rng::with_seed(seed as u64), 20)
        };
        let mut original = Simulation::of(&scene, WATCH);
        let mut unwatched = Simulation::of(&scene, Watch::default());
        for _ in 0..seed {
            original.advance(&mut ());
            unwatched.advance(&mut ());
        }
        let packs = seed % 4 > 0;
        let mut clone = Keyframe::of(&mut original, packs).restore();
        for _ in 0..40 {
            original.advance(&mut ());
            clone.advance(&mut ());
            unwatched.advance(&mut ());
            assert_eq!(motion(&clone), motion(&original), "seed {seed}");
            assert_eq!(clone.frame().log(), original.frame().log(), "seed {seed}");
            assert_eq!(motion(&unwatched), motion(&original), "seed {seed}");
        }
    }
}
