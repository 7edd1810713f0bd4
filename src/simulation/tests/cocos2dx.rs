//! The order of callbacks, against what cocos2d-x itself did in 33 scenarios.

use serde_json::Value;

use super::WATCH;
use crate::{
    frame::{Action, Frame, LogEntry, NodeId},
    geometry::Vec2,
    rules::{Callback, RuleSet},
    scene::{Scene, samples},
    simulation::Simulation,
};

const MOVER: NodeId = NodeId(2);

/// What the scenario's listeners do, as handlers on the system.
fn handlers_of(name: &str) -> String {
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
    match name {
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
    }
}

/// The scenario's settings for the mover's collider, and for the floor's.
fn settings_of(name: &str) -> [String; 2] {
    let all = "contact_test: -1";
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
    ]
}

fn scene_of(scenario: &Value) -> Scene {
    let name = scenario["name"].as_str().unwrap();
    let setup = &scenario["setupChanges"];
    let handlers = handlers_of(name);
    let [mover, floor] = settings_of(name);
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
    let ground = collider(ground, &floor);
    let height = setup["position"][1].as_f64().unwrap_or(30.0);
    let kind = if setup["moverDynamic"] == false {
        "Static"
    } else {
        "Dynamic"
    };
    let speed = setup["velocity"][0].as_f64().unwrap_or(0.0);
    let is_upright = setup["mover"] == "two-circles";
    samples::scene(&format!(
        r#"handlers: [{handlers}], nodes: [
            (name: "Floor", position: (0, -10), components: [Body(kind: Static), {ground}]),
            (name: "Mover", position: (0, {height}), components: [
                Body(kind: {kind}, velocity: ({speed}, 0), fixed_rotation: {is_upright}),
                {shapes}])]"#
    ))
}

/// As the recording names it, if it has such events.
fn event_of(frame: &Frame, entry: &LogEntry) -> Option<String> {
    match entry {
        LogEntry::Callback(entry) if entry.audience.is_ok() => {
            let name = match entry.callback {
                Callback::Begin => "begin",
                Callback::PreSolve => "preSolve",
                Callback::PostSolve => "postSolve",
                Callback::End => "separate",
            };
            let is_right = |&id| frame.collider_name(id) == "Mover#1";
            let side = if frame.colliders_of(MOVER).count() < 2 {
                ""
            } else if entry.colliders.iter().any(is_right) {
                ":right"
            } else {
                ":left"
            };
            Some(format!("{name}{side}"))
        }
        // Only a second listener counts anything.
        LogEntry::Action(entry) if matches!(entry.action, Action::Count(..)) => {
            Some("begin#2".to_owned())
        }
        _ => None,
    }
}

/// The events of each step that has any.
fn our_steps(simulation: &mut Simulation) -> Vec<Vec<String>> {
    let mut steps = Vec::new();
    for _ in 0..120 {
        simulation.advance(&mut ());
        let frame = simulation.frame();
        let entries = frame.log().iter();
        let events: Vec<_> = entries.filter_map(|entry| event_of(frame, entry)).collect();
        if !events.is_empty() {
            steps.push(events);
        }
    }
    steps
}

/// The events of a span of steps in the recording, without its remarks in brackets.
fn recorded_events(span: &Value) -> Vec<String> {
    let events = span["events"].as_array().unwrap().iter();
    events
        .map(|event| event.as_str().unwrap().to_owned())
        .filter(|event| !event.starts_with('('))
        .collect()
}

/// Folds repeated steps, leaves aside all after the second landing, and puts each shape's events
/// together.
fn folded(mut steps: Vec<Vec<String>>) -> Vec<Vec<String>> {
    for events in &mut steps {
        events.sort_by_key(|event| event.ends_with(":right"));
    }
    steps.dedup();
    let mut landings = (0..steps.len()).filter(|&step| steps[step][0] == "begin");
    if let Some(second_landing) = landings.nth(1) {
        steps.truncate(second_landing + 1);
    }
    steps
}

/// How our run of the scenario differs from the engine's `result`, if it does.
fn fault_in(scenario: &Value, rules: RuleSet, result: &Value) -> Option<String> {
    let sequence = result["sequence"].as_array()?;
    let scene = Scene {
        rules,
        ..scene_of(scenario)
    };
    let mut simulation = Simulation::of(&scene, WATCH);
    let ours = folded(our_steps(&mut simulation));
    let engine = folded(sequence.iter().map(recorded_events).collect());

    // Motion is our own solver's, so only where the mover ends up, give or take, is compared.
    let point = |xy: &Vec<Value>| Vec2::new(xy[0].as_f64().unwrap(), xy[1].as_f64().unwrap());
    let end = result["finalPosition"].as_array().map(point);
    let at = simulation.frame().world_pose(MOVER).point();
    let is_astray = end.is_some_and(|end| end.distance(at) > 3.0);
    if ours == engine && !is_astray {
        return None;
    }
    let name = &scenario["name"];
    Some(format!(
        "{name} {rules:?}\n{ours:?} {at}\n{engine:?} {end:?}"
    ))
}

#[test]
fn handlers_give_the_engines_order_of_callbacks() {
    let text = include_str!("../../../tests/conformance/cocos2d-x/callbacks.json");
    let data: Value = serde_json::from_str(text).unwrap();
    let scenarios = data["scenarios"].as_array().unwrap();
    let mut faults = Vec::new();
    for scenario in scenarios {
        let in_3_4 = if scenario["v3_4"] == "same" {
            scenario
        } else {
            &scenario["v3_4"]
        };
        faults.extend(fault_in(scenario, RuleSet::COCOS2DX, scenario));
        faults.extend(fault_in(scenario, RuleSet::COCOS2DX_3_4, in_3_4));
    }
    assert_eq!(scenarios.len(), 33);
    assert_eq!(faults.join("\n\n"), "");
}
