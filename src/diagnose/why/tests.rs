use super::{AskedSide, WhyAnswer};
use crate::{
    diagnose::{
        findings::{Library, Scope},
        kinds::{Inventory, Kinds},
        pairs::{PairSide, Tweak, Wish, samples::shot_tank_and_jeep},
    },
    frame::NodeId,
    simulation::Prediction,
};

#[test]
fn a_fix_names_the_other_pairs_that_it_changes_and_no_more() {
    let scene = shot_tank_and_jeep();
    let kinds = Kinds::of(Inventory::of(Scope::Scene(&scene), &Library::default()).into());
    let shot_and_tank = [1, 2].map(|node| AskedSide {
        side: PairSide::Node(NodeId(node)),
        tweak: Tweak::default(),
        has_run_scripts: false,
    });
    let start = Prediction::of_scene(&scene);
    let answer = WhyAnswer::of(start.frame(), shot_and_tank, &kinds).unwrap();
    let trial = answer.trial(answer.current, &kinds);
    let offers = answer.offers(&trial, Wish::PUSH, &kinds, &scene);

    let others = offers.all[0].other_pairs(&trial, &kinds);
    let names: Vec<_> = others.iter().map(|pair| pair.names.join(" ")).collect();
    assert_eq!(names, ["Shot Jeep"]);
}
