use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    frame::{ComponentId, MissReason, Outline},
    geometry::{Aabb, Vec2},
    rules::{Query, RayMode, RuleSet},
    scene::samples,
    simulation::{Simulation, Watch},
};

fn world(rules: RuleSet, seed: u64) -> Simulation {
    let mut scene = samples::jumble(&mut Rng::with_seed(seed), 25);
    scene.rules = rules;
    let mut simulation = Simulation::of(&scene, Watch::default());
    (0..3).for_each(|_| simulation.advance(&mut ()));
    simulation
}

fn point(random: &mut Rng) -> Vec2 {
    Vec2::new(random.f64(), random.f64()) * 500.0 - 50.0
}

/// Where a ray first enters a collider, by halving on plain geometry.
fn crossing(simulation: &Simulation, collider: ComponentId, from: Vec2, to: Vec2) -> Option<f64> {
    let pieces = simulation.frame().pieces(collider);
    let reaches = |share| {
        pieces.iter().any(|it| {
            it.overlaps(&Outline::Capsule {
                ends: [from, from.lerp(to, share)],
                radius: 0.0,
            })
        })
    };
    let halve = |(low, high): (f64, f64), _| {
        if reaches((low + high) / 2.0) {
            (low, (low + high) / 2.0)
        } else {
            ((low + high) / 2.0, high)
        }
    };
    reaches(1.0).then(|| (0..40).fold((0.0, 1.0), halve).1)
}

#[test]
fn each_mode_agrees_with_brute_force_under_the_documented_rules() {
    let mut hits_seen = 0;
    for seed in 0..12 {
        let (simulation, random) = (
            world(RuleSet::CREATOR_DOCUMENTED, seed),
            &mut Rng::with_seed(seed),
        );
        for _ in 0..12 {
            let (from, to, mask) = (point(random), point(random), random.u32(1..8));
            let is_candidate = |&id: &ComponentId| {
                simulation.frame().is_in_world(id)
                    && simulation.frame().filter_of(id).category & mask != 0
                    && !simulation
                        .frame()
                        .pieces(id)
                        .iter()
                        .any(|piece| piece.contains(from))
            };
            let candidates = simulation.frame().colliders().filter(is_candidate);
            let wanted: Vec<_> = candidates
                .filter_map(|id| Some((id, crossing(&simulation, id, from, to)?)))
                .collect();
            let ids: BTreeSet<_> = wanted.iter().map(|(id, _)| *id).collect();
            let [closest, any, all_closest, all] = RayMode::ALL.map(|mode| {
                simulation
                    .frame()
                    .answer(&Query::Ray {
                        from,
                        to,
                        mode,
                        mask,
                    })
                    .hits
            });

            assert_eq!(
                [closest.len(), any.len(), all_closest.len()],
                [ids.len().min(1), ids.len().min(1), ids.len()]
            );
            assert_eq!(
                all.iter().map(|hit| hit.collider).collect::<BTreeSet<_>>(),
                ids
            );
            assert!(any.iter().all(|hit| ids.contains(&hit.collider)));
            for (id, fraction) in &wanted {
                let hit = all_closest.iter().find(|hit| hit.collider == *id).unwrap();
                assert!(
                    (hit.fraction - fraction).abs() < 1e-6 && closest[0].fraction < fraction + 1e-6
                );
            }
            hits_seen += ids.len();

            let area = Aabb::around([from, from.lerp(to, 0.3)]);
            let inside = |id: &ComponentId| {
                simulation
                    .frame()
                    .pieces(*id)
                    .iter()
                    .any(|it| it.overlaps(&Outline::rectangle(&area)))
            };
            let found = simulation
                .frame()
                .answer(&Query::Box {
                    corner: area.min,
                    size: area.size(),
                })
                .hits;
            let expected: BTreeSet<_> = simulation
                .frame()
                .colliders()
                .filter(|&id| simulation.frame().is_in_world(id))
                .filter(inside)
                .collect();
            assert_eq!(
                found
                    .iter()
                    .map(|hit| hit.collider)
                    .collect::<BTreeSet<_>>(),
                expected
            );
        }
    }
    assert!(hits_seen > 100, "only {hits_seen} hits were tried");
}

#[test]
fn every_collider_crossed_is_returned_or_has_a_reason() {
    for (seed, rules) in (0..).zip(RuleSet::ALL.repeat(4)) {
        let (simulation, random) = (world(rules, seed), &mut Rng::with_seed(seed));
        for mode in RayMode::ALL.repeat(3) {
            let (from, to) = (point(random), point(random));
            let query = Query::Ray {
                from,
                to,
                mode,
                mask: random.u32(1..8),
            };
            let inquiry = simulation.frame().inquire(&query);
            assert_eq!(inquiry.answer, simulation.frame().answer(&query));
            let misses = simulation.frame().misses(&query, &inquiry);
            for id in simulation
                .frame()
                .colliders()
                .filter(|&id| crossing(&simulation, id, from, to).is_some())
            {
                let is_returned = inquiry.answer.hits.iter().any(|hit| hit.collider == id);
                let reason = misses
                    .iter()
                    .find(|miss| miss.collider == id)
                    .map(|miss| miss.reason);
                assert_ne!(
                    is_returned,
                    reason.is_some(),
                    "{rules:?} {query:?} {reason:?}"
                );
                assert!(
                    !matches!(
                        reason,
                        Some(MissReason::NearMiss | MissReason::BeyondEnd(_))
                    ),
                    "{rules:?} {query:?}"
                );
                assert!(
                    reason != Some(MissReason::BehindNearer) || mode == RayMode::Closest,
                    "{rules:?} {query:?}"
                );
            }
        }
    }
}

fn lone_circle(rules: &str) -> Simulation {
    let nodes = r#"nodes: [(name: "Ball", components: [Body(kind: Static), Collider(shape: Circle(radius: 20))])]"#;
    Simulation::of(
        &samples::scene(&format!("rules: {rules:?}, {nodes}")),
        Watch::default(),
    )
}

#[test]
fn a_box_in_a_circles_empty_corner_is_a_hit_only_where_boxes_are_compared() {
    let query = Query::Box {
        corner: Vec2::splat(17.0),
        size: Vec2::splat(10.0),
    };
    for (rules, hits) in [("creator", 1), ("creator-documented", 0), ("cocos2d-x", 1)] {
        let simulation = lone_circle(rules);
        let inquiry = simulation.frame().inquire(&query);
        assert_eq!(
            [
                inquiry.answer.hits.len(),
                simulation.frame().hit_by_box_only(&query, &inquiry).len()
            ],
            [hits; 2],
            "{rules}"
        );
    }
}

#[test]
fn a_cocos2dx_ray_from_inside_hits_at_zero_with_the_point_of_its_version() {
    let (from, to) = (Vec2::new(5.0, 0.0), Vec2::new(100.0, 0.0));
    for (rules, point) in [("cocos2d-x", to), ("cocos2d-x-3.4", from)] {
        let hits = lone_circle(rules)
            .frame()
            .answer(&Query::Ray {
                from,
                to,
                mode: RayMode::All,
                mask: 0,
            })
            .hits;
        assert_eq!((hits[0].fraction, hits[0].point), (0.0, point), "{rules}");
    }
}
