//! Each fast path against the plain way.

use super::{determinism::fingerprint, *};
use crate::physics::{touch_graph::TouchGraph, touching::CONTACTS_IN_CACHE};

/// Does the same to the rig and to a copy that takes no shortcuts, which it returns.
#[track_caller]
fn same_without_shortcuts(fast: &mut Rig, bodies: &[BodyId], run: impl Fn(&mut Rig)) -> Rig {
    let mut plain = fast.clone();
    plain.world.skips_shortcuts = true;
    run(fast);
    run(&mut plain);
    assert_eq!(fingerprint(fast, bodies), fingerprint(&plain, bodies));
    plain
}

#[test]
fn levelling_contacts_sweeping_for_pairs_and_seeking_impacts_by_body_change_no_bit() {
    for (seed, profile) in [
        (4, Profile::BOX2D),
        (5, Profile::BOX2D),
        (6, Profile::CHIPMUNK),
    ] {
        let (mut rig, bodies) = Rig::heap(profile, seed, 80);
        let paddle = BodyDef {
            kind: BodyKind::Kinematic,
            angular_velocity: 1.0,
            ..fixed(0.0, 2.0)
        };
        rig.add(paddle, solid(block(2.0, 0.2)));
        same_without_shortcuts(&mut rig, &bodies, |rig| rig.run(60));
        assert!(rig.world.contacts().count() > bodies.len());
    }
}

#[test]
fn a_lone_body_flies_is_capped_and_falls_asleep_as_it_would_in_the_solver() {
    let mut rig = Rig::with_floor(Profile::BOX2D);
    let mut bodies = Vec::new();
    for (index, speed) in [0.0, 0.005, 3.0, 500.0].into_iter().enumerate() {
        for kind in [BodyKind::Dynamic, BodyKind::Kinematic] {
            let def = BodyDef {
                kind,
                angular_velocity: speed,
                linear_damping: 0.4,
                angular_damping: 0.7,
                gravity_scale: if index < 2 { 0.0 } else { 0.1 },
                ..weightless(0.0, 10.0 * (bodies.len() + 1) as f64, speed)
            };
            bodies.push(rig.add(def, solid(Shape::circle(Vec2::X, 0.5))));
        }
    }
    let plain = same_without_shortcuts(&mut rig, &bodies, |rig| rig.run(1));
    assert_eq!(rig.world.capped_bodies(), &bodies[6..]);
    assert_eq!(plain.world.capped_bodies(), &bodies[6..]);

    let plain = same_without_shortcuts(&mut rig, &bodies, |rig| rig.run(45));
    let sleepers =
        |rig: &Rig| Vec::from_iter(bodies.iter().map(|&id| !rig.world.body(id).is_awake));
    assert_eq!(sleepers(&rig), sleepers(&plain));
    assert!(sleepers(&rig)[0] && !sleepers(&rig)[4]);
}

#[test]
fn contacts_lie_in_the_order_of_their_making_and_closing_gaps_changes_no_bit() {
    for profile in [Profile::BOX2D, Profile::CHIPMUNK] {
        let (mut rig, bodies) = Rig::heap(profile, 7, 64);
        let (doomed, kept) = bodies.split_at(8);
        let plain = same_without_shortcuts(&mut rig, kept, |rig| {
            for (&doomed, &kept) in doomed.iter().zip(kept) {
                rig.run(10);
                destroy_body(rig, doomed);
                teleport(rig, kept, Vec2::Y, 1.0);
            }
            rig.run(1);
        });
        let serials =
            |world: &World| Vec::from_iter(world.contacts().map(|id| world.contact(id).serial()));
        assert_eq!(serials(&rig.world), serials(&plain.world));
        assert!(serials(&rig.world).is_sorted_by(|newer, older| newer > older));
        assert!(rig.world.contacts.next_id() < plain.world.contacts.next_id());
    }
}

#[test]
fn asking_ahead_in_a_large_world_changes_no_bit_even_across_what_is_destroyed() {
    let mut rig = Rig::default();
    let mut bodies = Vec::new();
    for index in 0..200 {
        let sensor = FixtureDef {
            sensor: true,
            ..solid(if index % 20 == 0 {
                block(1.0, 1.0)
            } else {
                ball(1.0)
            })
        };
        bodies.push(rig.add(weightless(0.001 * f64::from(index), 0.0, 1.0), sensor));
    }
    let (doomed, kept) = bodies.split_at(5);
    same_without_shortcuts(&mut rig, kept, |rig| {
        rig.run(1);
        for &body in doomed {
            destroy_body(rig, body);
        }
        rig.run(1);
    });
    assert!(rig.world.contacts().count() > CONTACTS_IN_CACHE);
}

#[test]
fn the_touch_graph_has_each_bodys_contacts_in_the_order_of_its_list() {
    let (mut rig, bodies) = Rig::heap(Profile::BOX2D, 8, 64);
    rig.run(60);
    let world = &rig.world;
    let mut graph = TouchGraph::default();
    for id in world.contacts() {
        graph.add_if(world.contact(id).is_touching, id, world.contact(id).bodies);
    }
    graph.sort(world.bodies.slots().len());
    let mut edges = 0;
    for body in bodies {
        let listed = world
            .contacts_of(body)
            .filter(|&id| world.contact(id).is_touching);
        assert!(listed.eq(graph.edges_of(body).iter().map(|edge| edge.contact)));
        for edge in graph.edges_of(body) {
            assert_ne!(edge.other, body);
            assert!(world.contact(edge.contact).bodies.contains(&edge.other));
            edges += 1;
        }
    }
    assert!(edges > 100);
}
