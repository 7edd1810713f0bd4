//! Verdicts, held against what then happens.

use std::{fs, path::Path};

use fastrand::Rng;
use serde_json::Value as Json;

use super::{WATCH, motion};
use crate::{
    creator,
    frame::{ActionEntry, Actor, Frame, LogEntry, NodeId},
    geometry::Vec2,
    rules::{Callback, Outcome, RuleSet},
    scene::{Component, Conditions, Deed, Handler, Node, Scene, Trigger, Value, samples},
    simulation::Simulation,
};

/// Gives its last state, and all that was done in it.
fn run(scene: &Scene, frames: u32) -> (Simulation, Vec<ActionEntry>) {
    let mut simulation = Simulation::of(scene, WATCH);
    let mut actions = Vec::new();
    for _ in 0..frames {
        simulation.advance(&mut ());
        for entry in simulation.frame().log() {
            if let LogEntry::Action(action) = entry {
                actions.push(action.clone());
            }
        }
    }
    (simulation, actions)
}

fn landing(rules: RuleSet, handlers: Vec<Handler>) -> Scene {
    let nodes = r#"nodes: [
        (name: "Ball", position: (0, 40), components: [
            Body(listens: true, velocity: (60, -200)),
            Collider(shape: Circle(radius: 10), restitution: 0.2, masks: (contact_test: 1))]),
        (name: "Floor", components: [
            Body(kind: Static),
            Collider(shape: Box(size: (900, 20)), masks: (contact_test: 1))])]"#;
    Scene {
        rules,
        handlers,
        ..samples::scene(nodes)
    }
}

#[test]
fn restitution_counts_where_its_verdict_says() {
    use Outcome::{Applied, NoEffect, TooLate};
    for (rules, outcomes) in [
        (RuleSet::CREATOR, [Applied, Applied, TooLate, NoEffect]),
        (
            RuleSet::CREATOR_DOCUMENTED,
            [NoEffect, Applied, NoEffect, NoEffect],
        ),
    ] {
        for (callback, outcome) in Callback::ALL.into_iter().zip(outcomes) {
            let handler = Handler {
                on: callback.into(),
                then: vec![Deed::SetRestitution(1.0)],
                ..Handler::default()
            };
            let (simulation, actions) = run(&landing(rules, vec![handler]), 14);
            assert_eq!(
                actions[0].verdict.outcome(),
                outcome,
                "{rules:?} {callback:?}"
            );
            assert_eq!(
                simulation.frame().world_pose(NodeId(1)).point().y > 35.0,
                outcome == Applied,
                "{rules:?} {callback:?}"
            );
        }
    }
}

fn random_handler(random: &mut Rng) -> Handler {
    let deed = |random: &mut Rng| match random.u8(..7) {
        0 => Deed::SetFriction(random.f64()),
        1 => Deed::SetRestitution(random.f64()),
        2 => Deed::SetTangentSpeed(random.f64() * 4.0),
        3 => Deed::Disable,
        4 => Deed::DisableOnce,
        5 => Deed::ReturnFalse,
        _ => Deed::Ignore,
    };
    let on = Callback::ALL[random.usize(..4)].into();
    let mut when = Conditions::default();
    if random.bool() {
        when.first = Some(random.u32(1..4));
    }
    Handler {
        on,
        when,
        then: (0..random.u8(1..3)).map(|_| deed(random)).collect(),
        listener: random.u32(..2),
        enabled: true,
    }
}

/// Whether this deed of a handler on the system was done, and never to any effect.
fn had_no_effect(actions: &[ActionEntry], handler: usize, deed: usize) -> bool {
    let actor = Actor::Handler {
        collider: None,
        handler,
        deed,
    };
    let own = actions.iter().filter(|entry| entry.actor == actor);
    let outcomes: Vec<_> = own.map(|entry| entry.verdict.outcome()).collect();
    !outcomes.is_empty() && outcomes.iter().all(|&outcome| outcome == Outcome::NoEffect)
}

#[test]
fn taking_out_what_had_no_effect_leaves_the_motion_as_it_was() {
    let mut taken_out = 0;
    for seed in 0..samples::fuzz_seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let handlers = (0..3).map(|_| random_handler(random)).collect();
        let scene = landing(RuleSet::ALL[seed as usize % 6], handlers);
        let (whole, actions) = run(&scene, 45);
        for handler in 0..scene.handlers.len() {
            for deed in 0..scene.handlers[handler].then.len() {
                if !had_no_effect(&actions, handler, deed) {
                    continue;
                }
                let mut pruned_scene = scene.clone();
                pruned_scene.handlers[handler].then.remove(deed);
                let (pruned, _) = run(&pruned_scene, 45);
                let case = format!("{seed} {handler} {deed} {:?}", scene.handlers);
                assert_eq!(motion(&pruned), motion(&whole), "{case}");
                taken_out += 1;
            }
        }
    }
    assert!(taken_out > 100);
}

/// The handler that does what a `ContactTweak` script does.
fn handler_for_tweak(component: &Component) -> Option<Handler> {
    let Component::Script(script) = component else {
        return None;
    };
    let text = |name: &str| match &script.properties[name] {
        Value::Text(text) => text.as_str(),
        _ => "",
    };
    let Value::Number(value) = *script.properties.get("value")? else {
        return None;
    };
    let deed = match text("action") {
        "friction" => Deed::SetFriction(value),
        "restitution" => Deed::SetRestitution(value),
        "tangentSpeed" => Deed::SetTangentSpeed(value),
        "disabled" => Deed::Disable,
        _ => Deed::DisableOnce,
    };
    let callback = match text("phase") {
        "begin" => Callback::Begin,
        "pre" => Callback::PreSolve,
        "post" => Callback::PostSolve,
        "end" => Callback::End,
        _ => return None,
    };
    Some(Handler {
        on: Trigger::from(callback),
        then: vec![deed],
        ..Handler::default()
    })
}

/// Puts a handler on the first collider of each node that has a `ContactTweak` script.
fn replace_tweaks(nodes: &mut [Node]) {
    for node in nodes {
        let components = &mut node.components;
        let handlers = components.iter().filter_map(handler_for_tweak).collect();
        for component in components {
            if let Component::Collider(collider) = component {
                collider.handlers = handlers;
                break;
            }
        }
        replace_tweaks(&mut node.children);
    }
}

/// Holds the frame's callbacks and positions against the engine's records of the same frame.
fn check_frame(name: &str, frame: &Frame, records: &[Json]) {
    let number = frame.number();
    let of_type = |kind: &'static str| {
        let is_wanted = move |record: &&Json| record["frame"] == number && record["type"] == kind;
        records.iter().filter(is_wanted)
    };
    let engine: Vec<_> = of_type("event")
        .map(|event| ["event", "a", "b"].map(|key| event[key].as_str().unwrap().to_owned()))
        .collect();
    let mut ours = Vec::new();
    for entry in frame.callbacks().filter(|entry| entry.audience.is_ok()) {
        let [a, b] = entry.colliders.map(|id| frame.collider_name(id));
        ours.push([entry.callback.name().to_owned(), a, b]);
    }
    assert_eq!(ours, engine, "{name} {number}");

    for body in of_type("body") {
        let node = frame.node_at(body["node"].as_str().unwrap()).unwrap();
        let recorded = Vec2::from(["x", "y"].map(|axis| body[axis].as_f64().unwrap()));
        let gap = frame.world_pose(node).point() - recorded;
        assert!(gap.abs().max_element() <= 0.05, "{name} {body}");
    }
}

#[test]
fn handlers_do_what_scripts_did_in_the_engine() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/creator");
    for name in [
        "friction",
        "restitution",
        "tangent-speed",
        "disabled",
        "disabled-once",
    ] {
        let scene_file = folder.join(format!("main/assets/scenes/set-{name}.scene"));
        let mut scene = creator::open(&scene_file).unwrap().scene;
        replace_tweaks(&mut scene.nodes);

        let trace_file = folder.join(format!("expected/set-{name}.jsonl"));
        let recorded = fs::read_to_string(trace_file).unwrap();
        let parse = |line| serde_json::from_str(line).unwrap();
        let records: Vec<Json> = recorded.lines().map(parse).collect();
        let frames = records.iter().filter_map(|record| record["frame"].as_u64());

        let mut simulation = Simulation::of(&scene, WATCH);
        for _ in 0..frames.max().unwrap() {
            simulation.advance(&mut ());
            check_frame(name, simulation.frame(), &records);
        }
    }
}
