//! Each fix that Why offers does what it says, once it is made to the scene and that is run afresh.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::{
    diagnose::{
        findings::{Library, Scope},
        kinds::{Inventory, Kinds},
        pairs::{
            PairSide, Tweak, Wish,
            samples::{WATCH, observe, random_pair},
        },
        why::{AskedSide, WhyAnswer},
    },
    frame::NodeId,
    rules::{Callback, RuleSet},
    scene::samples::fuzz_seeds,
    simulation::Simulation,
    workspace::Version,
};

#[test]
fn each_offered_fix_gives_what_was_wanted() {
    for rules in RuleSet::ALL {
        let mut offered = BTreeMap::<&str, usize>::new();
        for seed in 0..fuzz_seeds(60) {
            let scene = random_pair(&mut Rng::with_seed(seed), rules);
            let simulation = Simulation::of(&scene, WATCH);
            let kinds = Kinds::of(Inventory::of(Scope::Scene(&scene), &Library::default()).into());
            let asked = |node| AskedSide {
                side: PairSide::Node(NodeId(node)),
                tweak: Tweak::default(),
                has_run_scripts: false,
            };
            let answer = WhyAnswer::of(simulation.frame(), [1, 2].map(asked), &kinds).unwrap();
            let trial = answer.trial(answer.current, &kinds);
            for wish in Wish::ALL {
                for offer in answer.offers(&trial, wish, &kinds, &scene).all {
                    let version = Version::new(scene.clone(), None, false);
                    let fixed = version
                        .after_proposal(offer.proposal.as_ref().unwrap())
                        .unwrap();
                    let (moved, told) = observe(Simulation::of(&fixed.scene, WATCH));
                    let seen = Wish {
                        pushes: moved.contains(&true),
                        notifies: told[Callback::Begin as usize],
                    };
                    assert_eq!(seen, wish, "{rules:?}, seed {seed}: {}", offer.fix.title);
                    *offered.entry(wish.name()).or_default() += 1;
                }
            }
        }
        // The builtin back end can't push, and the cocos2d-x tutorial has no callback without a
        // push.
        let possible = match rules {
            RuleSet::CREATOR_BUILTIN => 2,
            RuleSet::COCOS2DX_DOCUMENTED => 3,
            _ => 4,
        };
        assert!(
            offered.values().filter(|&&count| count >= 10).count() >= possible,
            "{rules:?}: {offered:?}"
        );
    }
}
