use fastrand::Rng;
use serde_json::Value;

use super::{
    Census, Gate, PairSide, Stage, Subscribers, Trial, Tweak, Wishes,
    samples::{WATCH, observe, random_pair},
    wish::Wish,
};
use crate::{
    frame::NodeId,
    rules::{Callback, Group, MaskVerdict, MaskedShape, Masks, RuleSet},
    scene::{MaskKind, Scene, samples},
    simulation::Simulation,
};

fn trial(simulation: &Simulation) -> Trial {
    let sides = [1, 2].map(|node| (PairSide::Node(NodeId(node)), Tweak::default()));
    Stage::of(simulation.frame(), sides)
        .unwrap()
        .into_trial(&Subscribers::default())
}

#[test]
fn the_explanation_is_what_the_simulation_then_does() {
    for rules in RuleSet::ALL {
        let mut outcomes = std::collections::BTreeSet::new();
        for seed in 0..250 {
            let simulation = Simulation::of(&random_pair(&mut Rng::with_seed(seed), rules), WATCH);
            let explanation = trial(&simulation).explanation;
            let (meeting, (moved, told)) = (explanation.meeting, observe(simulation));
            assert_eq!(
                (meeting.pushed, meeting.notifies),
                (moved, told[0]),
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
fn a_fix_gets_the_pair_past_its_gate() {
    let node = |name: &str, group: &str| {
        format!(
            "(name: {name:?}, components: [Body(group: {group:?}), Collider(shape: Circle(radius: 9))])"
        )
    };
    let nodes = [
        node("Shot", "SHOT"),
        node("Tank", "FOE"),
        node("Jeep", "FOE"),
    ]
    .join(",");
    let mut simulation = Simulation::of(
        &samples::scene(&format!(
            r#"matrix: [(name: "SHOT"), (name: "FOE")], nodes: [{nodes}]"#
        )),
        WATCH,
    );
    assert_eq!(Census::of(simulation.frame()).cell(1, 2).filtered, 2);
    let before = trial(&simulation);
    assert_eq!(
        before.explanation.first_failure().unwrap().gate,
        Gate::Filter
    );
    let fix = &before.fixes(Wish::PUSH, &Subscribers::default())[0];

    let as_default = Tweak {
        group: Some(Group::DEFAULT),
        ..Tweak::default()
    };
    let sides = [
        (PairSide::Node(NodeId(1)), as_default),
        (
            PairSide::Prefab(simulation.frame().export(NodeId(2)).into()),
            as_default,
        ),
    ];
    assert!(
        Stage::of(simulation.frame(), sides)
            .unwrap()
            .into_trial(&Subscribers::default())
            .explanation
            .meeting
            .pushes()
    );

    for step in &fix.steps {
        for action in step.actions(simulation.frame()) {
            simulation.act(&mut (), action, crate::frame::Actor::User);
        }
    }
    assert!(trial(&simulation).explanation.meeting.pushes());
}

fn recorded_scene(row: &Value, rules: RuleSet) -> Scene {
    let node = |name: &str, x: f64| {
        let it = &row[name];
        let (shape, position) = match it["shape"].is_null() {
            true => ("Box(size: (40, 40))", (x, 0.0)),
            false => ("EdgeBox(size: (480, 320), border: 5)", (0.0, 145.0)),
        };
        format!(
            "(name: {name:?}, position: {position:?}, components: [Body(kind: {}), Collider(shape: {shape}, sensor: {},
                masks: (group: {}, category: {}, contact_test: {}, collision: {}))])",
            if it["dynamic"] == true { "Dynamic" } else { "Static" },
            it["sensor"], it["group"], it["category"], it["contactTest"], it["collision"],
        )
    };
    Scene {
        rules,
        ..samples::scene(&format!(
            "settings: (gravity: (0, 0)), nodes: [{}, {}]",
            node("a", 0.0),
            node("b", 30.0)
        ))
    }
}

#[test]
fn the_recorded_cocos2dx_pairs_hold_as_verdicts_and_in_simulation() {
    let rows = include_str!("../../../tests/conformance/cocos2d-x/filters.jsonl").lines();
    let rows: Vec<Value> = rows.map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!(rows.len(), 300);
    for row in &rows {
        let has_sensor = row["a"]["sensor"] == true || row["b"]["sensor"] == true;
        let for_old = (!has_sensor).then(|| {
            (
                RuleSet::COCOS2DX_3_4,
                if row["v3_4"].is_null() {
                    row
                } else {
                    &row["v3_4"]
                },
            )
        });
        let for_post = row
            .get("postSays")
            .map(|says| (RuleSet::COCOS2DX_DOCUMENTED, says));
        for (rules, expected) in [(RuleSet::COCOS2DX, row)]
            .into_iter()
            .chain(for_old)
            .chain(for_post)
        {
            let scene = recorded_scene(row, rules);
            let [a, b] = [0, 1].map(|side| {
                let (collider, dynamic) = (
                    scene.nodes[side].colliders().next().unwrap(),
                    row[["a", "b"][side]]["dynamic"] == true,
                );
                MaskedShape {
                    masks: collider.masks,
                    dynamic,
                    sensor: collider.sensor,
                }
            });
            let (verdict, (moved, told)) = (
                MaskVerdict::of(rules, a, b),
                observe(Simulation::of(&scene, WATCH)),
            );
            for (field, said, seen) in [
                ("collides", verdict.collides(), moved.contains(&true)),
                ("notifies", verdict.notifies, told[Callback::Begin as usize]),
                (
                    "preSolve",
                    verdict.calls_pre_solve(),
                    told[Callback::PreSolve as usize],
                ),
            ] {
                let wanted = expected[field].as_bool().unwrap_or(said);
                assert_eq!([said, seen], [wanted; 2], "{field} under {rules:?}: {row}");
            }
        }
    }
}

#[test]
fn generated_masks_give_the_wished_matrix() {
    let mut by_groups = 0;
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (rules, count) = (
            RuleSet::ALL[3 + seed as usize % 3],
            if seed % 50 == 0 {
                32
            } else {
                random.usize(1..6)
            },
        );
        let kind = |_| MaskKind {
            name: "K".into(),
            masks: Masks {
                category: [u32::MAX, 0, 3, 1 << random.u8(0..32)][random.usize(0..4)],
                ..Masks::default()
            },
        };
        let kinds: Vec<_> = (0..count).map(kind).collect();
        let mut wishes = Wishes::of(&kinds, rules);
        for (a, b) in (0..count).flat_map(|a| (a..count).map(move |b| (a, b))) {
            let pushes = random.u8(0..3) > 0;
            wishes.set(
                a,
                b,
                Wish {
                    pushes,
                    notifies: random.bool() && (pushes || !rules.is_tutorial),
                },
            );
        }
        assert_eq!(
            Wishes::of(&wishes.by_masks(&kinds, rules).unwrap(), rules),
            wishes,
            "seed {seed}"
        );
        if let Some(kinds) = wishes.by_negative_groups(&kinds, rules) {
            assert_eq!(Wishes::of(&kinds, rules), wishes, "seed {seed}");
            by_groups += 1;
        }
    }
    assert!(by_groups > 5);
}

#[test]
fn categories_that_tell_kinds_apart_are_kept_and_an_impossible_wish_says_why() {
    let kinds = [0x10, 0x10, 0x44].map(|category| MaskKind {
        name: "K".into(),
        masks: Masks {
            category,
            ..Masks::default()
        },
    });
    let mut wishes = Wishes::of(&kinds, RuleSet::COCOS2DX);
    wishes.set(
        1,
        2,
        Wish {
            pushes: false,
            notifies: true,
        },
    );
    let categories: Vec<_> = wishes
        .by_masks(&kinds, RuleSet::COCOS2DX)
        .unwrap()
        .iter()
        .map(|it| it.masks.category)
        .collect();
    assert_eq!(categories, [0x10, 0x1, 0x44]);
    assert_eq!(
        wishes
            .by_masks(&kinds, RuleSet::COCOS2DX_DOCUMENTED)
            .unwrap_err()
            .id,
        "wish-notify-needs-push"
    );
}
