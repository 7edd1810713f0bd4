//! Verdicts, held against what then happens.

use std::path::Path;

use fastrand::Rng;

use super::{WATCH, motion};
use crate::{
    creator,
    frame::{ActionEntry, Actor, LogEntry, NodeId},
    rules::{Callback, Outcome, RuleSet},
    scene::{Component, Conditions, Deed, Handler, Node, Scene, Trigger, Value, samples},
    simulation::Simulation,
};

/// Gives its last state, and all that was done in it.
fn run(scene: &Scene, frames: u32) -> (Simulation, Vec<ActionEntry>) {
    let (mut simulation, mut actions) = (Simulation::of(scene, WATCH), Vec::new());
    for _ in 0..frames {
        simulation.advance(&mut ());
        actions.extend(simulation.frame().log().iter().filter_map(|it| {
            if let LogEntry::Action(it) = it {
                Some(it.clone())
            } else {
                None
            }
        }));
    }
    (simulation, actions)
}

fn landing(rules: RuleSet, handlers: Vec<Handler>) -> Scene {
    let nodes = r#"nodes: [
        (name: "Ball", position: (0, 40), components: [
            Body(listens: true, velocity: (60, -200)), Collider(shape: Circle(radius: 10), restitution: 0.2, masks: (contact_test: 1))]),
        (name: "Floor", components: [Body(kind: Static), Collider(shape: Box(size: (900, 20)), masks: (contact_test: 1))])]"#;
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
    Handler {
        on: Callback::ALL[random.usize(..4)].into(),
        when: Conditions {
            first: random.bool().then(|| random.u32(1..4)),
            ..Conditions::default()
        },
        then: (0..random.u8(1..3)).map(|_| deed(random)).collect(),
        listener: random.u32(..2),
        enabled: true,
    }
}

#[test]
fn taking_out_what_had_no_effect_leaves_the_motion_as_it_was() {
    let mut taken_out = 0;
    for seed in 0..samples::fuzz_seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let scene = landing(
            RuleSet::ALL[seed as usize % 6],
            (0..3).map(|_| random_handler(random)).collect(),
        );
        let (whole, actions) = run(&scene, 45);
        for (handler, deed) in (0..3).flat_map(|handler| {
            (0..scene.handlers[handler].then.len()).map(move |it| (handler, it))
        }) {
            let mut own = actions
                .iter()
                .filter(|it| {
                    it.actor
                        == Actor::Handler {
                            collider: None,
                            handler,
                            deed,
                        }
                })
                .peekable();
            if own.peek().is_some() && own.all(|it| it.verdict.outcome() == Outcome::NoEffect) {
                let mut pruned = scene.clone();
                pruned.handlers[handler].then.remove(deed);
                assert_eq!(
                    motion(&run(&pruned, 45).0),
                    motion(&whole),
                    "{seed} {handler} {deed} {:?}",
                    scene.handlers
                );
                taken_out += 1;
            }
        }
    }
    assert!(taken_out > 100);
}

/// Puts a handler where each `ContactTweak` script is.
fn replace_tweaks(node: &mut Node) {
    let tweak = |component: &Component| {
        let Component::Script(script) = component else {
            return None;
        };
        let text = |name: &str| {
            if let Value::Text(text) = &script.properties[name] {
                text.as_str()
            } else {
                ""
            }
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
        let phase = ["begin", "pre", "post", "end"]
            .iter()
            .position(|phase| *phase == text("phase"))?;
        Some(Handler {
            on: Trigger::from(Callback::ALL[phase]),
            then: vec![deed],
            ..Handler::default()
        })
    };
    let handlers: Vec<_> = node.components.iter().filter_map(tweak).collect();
    if let Some(Component::Collider(collider)) = node
        .components
        .iter_mut()
        .find(|it| it.as_collider().is_some())
    {
        collider.handlers = handlers;
    }
    node.children.iter_mut().for_each(replace_tweaks);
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
        let mut scene = creator::open(&folder.join(format!("main/assets/scenes/set-{name}.scene")))
            .unwrap()
            .scene;
        scene.nodes.iter_mut().for_each(replace_tweaks);
        let recorded =
            std::fs::read_to_string(folder.join(format!("expected/set-{name}.jsonl"))).unwrap();
        let records: Vec<serde_json::Value> = recorded
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let mut simulation = Simulation::of(&scene, WATCH);
        for frame in 1..=records
            .iter()
            .filter_map(|it| it["frame"].as_u64())
            .max()
            .unwrap()
        {
            simulation.advance(&mut ());
            let of_type = |kind| {
                records
                    .iter()
                    .filter(move |it| it["frame"] == frame && it["type"] == kind)
            };
            let engine: Vec<_> = of_type("event")
                .map(|it| ["event", "a", "b"].map(|key| it[key].as_str().unwrap().to_owned()))
                .collect();
            let heard = simulation
                .frame()
                .callbacks()
                .filter(|it| it.audience.is_ok());
            let name_of = |id| simulation.frame().collider_name(id);
            let ours: Vec<_> = heard
                .map(|it| {
                    [
                        it.callback.name().to_owned(),
                        name_of(it.colliders[0]),
                        name_of(it.colliders[1]),
                    ]
                })
                .collect();
            assert_eq!(ours, engine, "{name} {frame}");
            for body in of_type("body") {
                let at = simulation
                    .frame()
                    .world_pose(
                        simulation
                            .frame()
                            .node_at(body["node"].as_str().unwrap())
                            .unwrap(),
                    )
                    .point();
                let gap =
                    at - glam::DVec2::from(["x", "y"].map(|axis| body[axis].as_f64().unwrap()));
                assert!(gap.abs().max_element() <= 0.05, "{name} {body}");
            }
        }
    }
}
