//! Whole scenes, running.

mod cocos2dx;
mod queries;
mod verdicts;

use fastrand::Rng;

use super::{Detail, Simulation, Watch};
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
    let each = |(id, it): (_, &crate::physics::Body)| {
        (
            id,
            it.transform(),
            it.linear_velocity(),
            it.angular_velocity(),
        )
    };
    format!(
        "{:?}",
        simulation.frame().bodies().map(each).collect::<Vec<_>>()
    )
}

#[test]
fn a_clone_packed_or_not_runs_on_identically_and_watching_changes_nothing() {
    for seed in 0..18 {
        let scene = Scene {
            rules: RuleSet::ALL[seed % 6],
            ..samples::jumble(&mut Rng::with_seed(seed as u64), 20)
        };
        let (mut original, mut unwatched) = (
            Simulation::of(&scene, WATCH),
            Simulation::of(&scene, Watch::default()),
        );
        (0..seed).for_each(|_| {
            [&mut original, &mut unwatched]
                .into_iter()
                .for_each(|it| it.advance(&mut ()))
        });
        let mut clone = super::Keyframe::of(&mut original, seed % 4 > 0).restore();
        for _ in 0..40 {
            [&mut original, &mut clone, &mut unwatched]
                .into_iter()
                .for_each(|it| it.advance(&mut ()));
            assert_eq!(
                (motion(&clone), clone.frame().log()),
                (motion(&original), original.frame().log()),
                "seed {seed}"
            );
            assert_eq!(motion(&unwatched), motion(&original), "seed {seed}");
        }
    }
}
