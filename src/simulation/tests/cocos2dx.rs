//! The order of callbacks, against what cocos2d-x itself did in 33 scenarios.

use serde_json::Value;

use super::WATCH;
use crate::{
    frame::{LogEntry, NodeId},
    rules::RuleSet,
    scene::{Scene, samples},
    simulation::Simulation,
};

/// The scenario as pieces of a scene: in the mover's collider, in the floor's, and the handlers on
/// the system.
fn changes(name: &str) -> [String; 3] {
    let all = "contact_test: -1";
    let on = |on: &str, then: &str| format!("(on: {on}, then: [{then}]),");
    let first =
        |count: u32, then: &str| format!("(on: PreSolve, when: (first: {count}), then: [{then}]),");
    let mask = |who: &str, change: &str| format!("SetMask(Node({who:?}), {change}),");
    let groups = |group: i32| {
        mask("Mover", &format!("Group({group})")) + &mask("Floor", &format!("Group({group})"))
    };
    let second = |on: &str, then: &str| {
        format!("(on: {on}, listener: 1, then: [Count(\"second\", 1), {then}]),")
    };
    let handlers = match name {
        "begin-returns-false" => on("Begin", "ReturnFalse"),
        "presolve-returns-false" => on("PreSolve", "ReturnFalse"),
        "presolve-returns-false-three-times" => first(3, "ReturnFalse"),
        "presolve-ignore" => first(1, "Ignore"),
        "presolve-ignore-and-false" => first(1, "Ignore, ReturnFalse"),
        "presolve-set-restitution" => on("PreSolve", "SetRestitution(1)"),
        "presolve-set-friction" => on("PreSolve", "SetFriction(0)"),
        "surface-velocity" | "surface-velocity-floor-is-shape-a" => {
            on("PreSolve", "SetTangentSpeed(20)")
        }
        "surface-velocity-once" => first(1, "SetTangentSpeed(20)"),
        "removed-between-steps" => on("Frame(60)", r#"Destroy(Node("Mover"))"#),
        "removed-inside-begin" => on("Begin", r#"Destroy(Node("Mover"))"#),
        "collision-mask-cleared-inside-begin" => on("Begin", &mask("Mover", "Collision(0)")),
        "collision-mask-cleared-while-touching" => on("Frame(60)", &mask("Mover", "Collision(0)")),
        "contact-mask-cleared-while-touching" => on("Frame(60)", &mask("Mover", "ContactTest(0)")),
        "collision-mask-set-while-overlapping" => on("Frame(40)", &mask("Mover", "Collision(-1)")),
        "contact-mask-set-while-touching" => on("Frame(60)", &mask("Floor", "ContactTest(-1)")),
        "negative-group-set-while-touching" => on("Frame(60)", &groups(-1)),
        "negative-group-reset-to-zero" => on("Frame(1)", &(groups(-1) + &groups(0))),
        "two-listeners-false-then-true" => on("Begin", "ReturnFalse") + &second("Begin", ""),
        "two-listeners-false-then-no-begin" => on("Begin", "ReturnFalse") + &second("End", ""),
        "two-listeners-true-then-false" => on("Begin", "") + &second("Begin", "ReturnFalse"),
        _ => String::new(),
    };
    let (mover, floor) = match name {
        "notify-without-collide" | "collision-mask-set-while-overlapping" | "sensor-masked-out" => {
            ("contact_test: -1, collision: 0", all)
        }
        "collide-without-notify" | "contact-mask-set-while-touching" => (all, "contact_test: 0"),
        "same-negative-group" => ("contact_test: -1, group: -1", "contact_test: -1, group: -1"),
        _ => (all, all),
    };
    [
        format!("masks: ({mover})"),
        format!("masks: ({floor}), sensor: {}", name.starts_with("sensor")),
        handlers,
    ]
}

fn scene_of(scenario: &Value) -> Scene {
    let (name, setup) = (
        scenario["name"].as_str().unwrap(),
        &scenario["setupChanges"],
    );
    let [mover, floor, handlers] = changes(name);
    let restitution = setup["restitution"].as_f64().unwrap_or(0.0);
    let collider = |shape: &str, rest: &str| {
        format!("Collider(shape: {shape}, restitution: {restitution}, {rest}),")
    };
    let right = if name.ends_with("one-masked-out") {
        "masks: (contact_test: -1, collision: 0)"
    } else {
        &mover
    };
    let shapes = match setup["mover"].as_str() {
        Some("box") => collider("Box(size: (40, 40))", &mover),
        Some(_) => {
            collider("Circle(radius: 20), offset: (-30, 0)", &mover)
                + &collider("Circle(radius: 20), offset: (30, 0)", right)
        }
        None => collider("Circle(radius: 20)", &mover),
    };
    let ground = if setup["floor"] == "segment" {
        "Edge(from: (-200, 0), to: (200, 0), border: 10)"
    } else {
        "Box(size: (400, 20))"
    };
    samples::scene(&format!(
        r#"handlers: [{handlers}], nodes: [
            (name: "Floor", position: (0, -10), components: [Body(kind: Static), {}]),
            (name: "Mover", position: (0, {}), components: [Body(kind: {}, velocity: ({}, 0), fixed_rotation: {}), {shapes}])]"#,
        collider(ground, &floor),
        setup["position"][1].as_f64().unwrap_or(30.0),
        if setup["moverDynamic"] == false {
            "Static"
        } else {
            "Dynamic"
        },
        setup["velocity"][0].as_f64().unwrap_or(0.0),
        setup["mover"] == "two-circles",
    ))
}

/// The events of each step that has any, named as the recording names them.
fn steps(simulation: &mut Simulation) -> Vec<Vec<String>> {
    let has_two = simulation.frame().colliders_of(NodeId(2)).count() == 2;
    let step = |_| {
        simulation.advance(&mut ());
        let event = |entry: &LogEntry| match entry {
            LogEntry::Callback(it) if it.audience.is_ok() => {
                let is_right = it
                    .colliders
                    .iter()
                    .any(|&id| simulation.frame().collider_name(id) == "Mover#1");
                let side = if has_two {
                    [":left", ":right"][usize::from(is_right)]
                } else {
                    ""
                };
                Some(
                    ["begin", "preSolve", "postSolve", "separate"][it.callback as usize].to_owned()
                        + side,
                )
            }
            LogEntry::Action(it) if matches!(it.action, crate::frame::Action::Count(..)) => {
                Some("begin#2".to_owned())
            }
            _ => None,
        };
        simulation
            .frame()
            .log()
            .iter()
            .filter_map(event)
            .collect::<Vec<_>>()
    };
    (0..120)
        .map(step)
        .filter(|events| !events.is_empty())
        .collect()
}

/// Folds repeated steps, leaves aside all after the second landing, and puts each shape's events
/// together.
fn folded(mut steps: Vec<Vec<String>>) -> Vec<Vec<String>> {
    steps
        .iter_mut()
        .for_each(|events| events.sort_by_key(|event| event.ends_with(":right")));
    steps.dedup();
    let second_landing = steps
        .iter()
        .enumerate()
        .filter(|(_, events)| events[0] == "begin")
        .nth(1);
    steps.truncate(second_landing.map_or(steps.len(), |(place, _)| place + 1));
    steps
}

#[test]
fn handlers_give_the_engines_order_of_callbacks() {
    let data: Value = serde_json::from_str(include_str!(
        "../../../tests/conformance/cocos2d-x/callbacks.json"
    ))
    .unwrap();
    let (mut faults, scenarios) = (Vec::new(), data["scenarios"].as_array().unwrap());
    for scenario in scenarios {
        let old = if scenario["v3_4"] == "same" {
            scenario
        } else {
            &scenario["v3_4"]
        };
        for (rules, result) in [(RuleSet::COCOS2DX, scenario), (RuleSet::COCOS2DX_3_4, old)] {
            let Some(sequence) = result["sequence"].as_array() else {
                continue;
            };
            let events = |span: &Value| {
                let all = span["events"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|it| it.as_str().unwrap().to_owned());
                all.filter(|event| !event.starts_with('(')).collect()
            };
            let mut simulation = Simulation::of(
                &Scene {
                    rules,
                    ..scene_of(scenario)
                },
                WATCH,
            );
            let (ours, engine) = (
                folded(steps(&mut simulation)),
                folded(sequence.iter().map(events).collect()),
            );
            // Motion is our own solver's, so only where the mover ends up, give or take, is
            // compared.
            let end = result["finalPosition"]
                .as_array()
                .map(|it| glam::DVec2::new(it[0].as_f64().unwrap(), it[1].as_f64().unwrap()));
            let at = simulation.frame().world_pose(NodeId(2)).point();
            if ours != engine || end.is_some_and(|end| end.distance(at) > 3.0) {
                faults.push(format!(
                    "{} {rules:?}\n{ours:?} {at}\n{engine:?} {end:?}",
                    scenario["name"]
                ));
            }
        }
    }
    assert_eq!((scenarios.len(), faults.join("\n\n")), (33, String::new()));
}
