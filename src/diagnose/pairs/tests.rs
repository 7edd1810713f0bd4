use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::Value;

use super::{
    Census, Gate, PairSide, Sandbox, Subscribers, Trial, Tweak, Wish, Wishes,
    samples::{WATCH, observe, random_pair, shot_tank_and_jeep},
};
use crate::{
    frame::{Actor, Frame, NodeId},
    rules::{Callback, Group, MaskVerdict, MaskedShape, Masks, RuleSet},
    scene::{MaskKind, samples},
    simulation::Simulation,
};

fn trial_of(frame: &Frame, sides: [(PairSide, Tweak); 2]) -> Trial {
    let sandbox = Sandbox::of(frame, sides).unwrap();
    sandbox.into_trial(&Subscribers::default())
}

/// Of the first two nodes, as they are.
fn trial(frame: &Frame) -> Trial {
    let sides = [1, 2].map(|node| (PairSide::Node(NodeId(node)), Tweak::default()));
    trial_of(frame, sides)
}

#[test]
fn the_explanation_is_what_the_simulation_then_does() {
    for rules in RuleSet::ALL {
        let mut outcomes = BTreeSet::new();
        for seed in 0..250 {
            let simulation = Simulation::of(&random_pair(&mut Rng::with_seed(seed), rules), WATCH);
            let explanation = trial(simulation.frame()).explanation;
            let meeting = explanation.meeting;
            let (moved, told) = observe(simulation);
            assert_eq!(
                (meeting.pushed, meeting.notifies),
                (moved, told[Callback::Begin as usize]),
                "{rules:?} {seed}: {explanation:#?}"
            );
            let failure = explanation
                .lasting_failure()
                .filter(|check| check.gate != Gate::Handler);
            assert_eq!(
                failure.is_none(),
                meeting.pushes() && meeting.notifies,
                "{rules:?} {seed}: {explanation:#?}"
            );
            outcomes.insert((meeting.pushes(), meeting.notifies));
        }
        assert!(outcomes.len() >= 2, "{rules:?}");
    }
}

#[test]
fn a_touching_pair_is_explained_alike_in_either_order() {
    let mut lopsided = 0;
    for rules in RuleSet::ALL {
        for seed in 0..100 {
            let scene = random_pair(&mut Rng::with_seed(seed), rules);
            let mut simulation = Simulation::of(&scene, WATCH);
            simulation.advance(&mut ());
            let b_and_a = [2, 1].map(|node| (PairSide::Node(NodeId(node)), Tweak::default()));
            let forwards = trial(simulation.frame()).explanation;
            let mut backwards = trial_of(simulation.frame(), b_and_a).explanation.meeting;
            backwards.pushed.reverse();
            assert_eq!(forwards.meeting, backwards, "{rules:?} {seed}");
            if forwards.is_touching && backwards.pushed[0] != backwards.pushed[1] {
                lopsided += 1;
            }
        }
    }
    assert!(lopsided > 10);
}

#[test]
fn a_fix_gets_the_pair_past_its_gate() {
    let mut simulation = Simulation::of(&shot_tank_and_jeep(), WATCH);
    assert_eq!(Census::of(simulation.frame()).cell(1, 2).filtered, 2);
    let before = trial(simulation.frame());
    let failure = before.explanation.first_failure().unwrap();
    assert_eq!(failure.gate, Gate::Filter);

    let fix = &before.fixes(Wish::PUSH, &Subscribers::default())[0];
    for step in &fix.steps {
        for action in step.actions(simulation.frame()) {
            simulation.act(&mut (), action, Actor::User);
        }
    }
    assert!(trial(simulation.frame()).explanation.meeting.pushes());
}

#[test]
fn a_tweak_reaches_a_node_of_the_scene_and_a_prefab() {
    let simulation = Simulation::of(&shot_tank_and_jeep(), WATCH);
    let frame = simulation.frame();
    let as_default = Tweak {
        group: Some(Group::DEFAULT),
        ..Tweak::default()
    };
    let sides = [
        (PairSide::Node(NodeId(1)), as_default),
        (PairSide::Prefab(frame.export(NodeId(2)).into()), as_default),
    ];
    assert!(trial_of(frame, sides).explanation.meeting.pushes());
}

/// One side of a recorded pair, as a scene file spells it.
fn recorded_node(row: &Value, name: &str, x: f64) -> String {
    let side = &row[name];
    let (shape, position) = if side["shape"].is_null() {
        ("Box(size: (40, 40))", (x, 0.0))
    } else {
        ("EdgeBox(size: (480, 320), border: 5)", (0.0, 145.0))
    };
    let kind = if side["dynamic"] == true {
        "Dynamic"
    } else {
        "Static"
    };
    let masks = format!(
        "(group: {}, category: {}, contact_test: {}, collision: {})",
        side["group"], side["category"], side["contactTest"], side["collision"],
    );
    let sensor = &side["sensor"];
    format!(
        "(name: {name:?}, position: {position:?}, components: [
            Body(kind: {kind}), Collider(shape: {shape}, sensor: {sensor}, masks: {masks})])"
    )
}

/// `expected` need not have every field. The verdict and the run must agree even so.
fn check_recorded_pair(row: &Value, rules: RuleSet, expected: &Value) {
    let nodes = [recorded_node(row, "a", 0.0), recorded_node(row, "b", 30.0)].join(", ");
    let mut scene = samples::scene(&format!("settings: (gravity: (0, 0)), nodes: [{nodes}]"));
    scene.rules = rules;
    let [a, b] = [0, 1].map(|side| {
        let node = &scene.nodes[side];
        let collider = node.colliders().next().unwrap();
        MaskedShape {
            masks: collider.masks,
            dynamic: row[&node.name]["dynamic"] == true,
            sensor: collider.sensor,
        }
    });
    let verdict = MaskVerdict::of(rules, a, b);
    let (moved, told) = observe(Simulation::of(&scene, WATCH));

    let check = |field: &str, said: bool, seen: bool| {
        let wanted = expected[field].as_bool().unwrap_or(said);
        assert_eq!([said, seen], [wanted; 2], "{field} under {rules:?}: {row}");
    };
    let was_told = |callback: Callback| told[callback as usize];
    check("collides", verdict.collides(), moved.contains(&true));
    check("notifies", verdict.notifies, was_told(Callback::Begin));
    check(
        "preSolve",
        verdict.calls_pre_solve(),
        was_told(Callback::PreSolve),
    );
}

#[test]
fn the_recorded_cocos2dx_pairs_hold_as_verdicts_and_in_simulation() {
    let rows = include_str!("../../../tests/conformance/cocos2d-x/filters.jsonl").lines();
    let rows: Vec<Value> = rows.map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!(rows.len(), 300);
    for row in &rows {
        check_recorded_pair(row, RuleSet::COCOS2DX, row);
        // 3.4 has no sensors. A row has an entry for it only where it differs.
        let has_sensor = row["a"]["sensor"] == true || row["b"]["sensor"] == true;
        if !has_sensor {
            let expected = if row["v3_4"].is_null() {
                row
            } else {
                &row["v3_4"]
            };
            check_recorded_pair(row, RuleSet::COCOS2DX_3_4, expected);
        }
        if let Some(expected) = row.get("postSays") {
            check_recorded_pair(row, RuleSet::COCOS2DX_DOCUMENTED, expected);
        }
    }
}

fn kind_in(category: u32) -> MaskKind {
    MaskKind {
        name: "K".into(),
        masks: Masks {
            category,
            ..Masks::default()
        },
    }
}

#[test]
fn generated_masks_give_the_wished_matrix() {
    let mask_rules = [
        RuleSet::COCOS2DX,
        RuleSet::COCOS2DX_3_4,
        RuleSet::COCOS2DX_DOCUMENTED,
    ];
    let mut by_groups = 0;
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let rules = mask_rules[seed as usize % 3];
        let count = if seed % 50 == 0 {
            32
        } else {
            random.usize(1..6)
        };
        let mut kinds = Vec::new();
        for _ in 0..count {
            let categories = [u32::MAX, 0, 3, 1 << random.u8(0..32)];
            kinds.push(kind_in(categories[random.usize(0..4)]));
        }
        let mut wishes = Wishes::of(&kinds, rules);
        for a in 0..count {
            for b in a..count {
                let pushes = random.u8(0..3) > 0;
                let notifies = random.bool() && (pushes || !rules.notifying_needs_push);
                wishes.set(a, b, Wish { pushes, notifies });
            }
        }

        let by_masks = wishes.by_masks(&kinds, rules).unwrap();
        assert_eq!(Wishes::of(&by_masks, rules), wishes, "seed {seed}");
        if let Some(kinds) = wishes.by_negative_groups(&kinds, rules) {
            assert_eq!(Wishes::of(&kinds, rules), wishes, "seed {seed}");
            by_groups += 1;
        }
    }
    assert!(by_groups > 5);
}

#[test]
fn categories_that_tell_kinds_apart_are_kept_and_an_impossible_wish_says_why() {
    let kinds = [0x10, 0x10, 0x44].map(kind_in);
    let mut wishes = Wishes::of(&kinds, RuleSet::COCOS2DX);
    wishes.set(1, 2, Wish::CALLBACK);

    let changed = wishes.by_masks(&kinds, RuleSet::COCOS2DX).unwrap();
    let categories: Vec<_> = changed.iter().map(|kind| kind.masks.category).collect();
    assert_eq!(categories, [0x10, 0x1, 0x44]);

    let refusal = wishes.by_masks(&kinds, RuleSet::COCOS2DX_DOCUMENTED);
    assert_eq!(refusal.unwrap_err().id, "wish-notify-needs-push");
}
