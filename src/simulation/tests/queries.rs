//! Queries, held against plain geometry.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    frame::{ComponentId, Frame, Hit, MissReason, Outline},
    geometry::{Aabb, Vec2},
    rules::{Query, RayMode, RuleSet},
    scene::samples,
    simulation::{Simulation, Watch},
};

fn jumble(rules: RuleSet, seed: u64) -> Frame {
    let mut scene = samples::jumble(&mut Rng::with_seed(seed), 25);
    scene.rules = rules;
    let mut simulation = Simulation::of(&scene, Watch::default());
    for _ in 0..3 {
        simulation.advance(&mut ());
    }
    simulation.frame
}

fn point(random: &mut Rng) -> Vec2 {
    Vec2::new(random.f64(), random.f64()) * 500.0 - 50.0
}

fn ray(from: Vec2, to: Vec2, mode: RayMode, mask: u32) -> Query {
    Query::Ray {
        from,
        to,
        mode,
        mask,
    }
}

fn overlaps(frame: &Frame, collider: ComponentId, outline: &Outline) -> bool {
    let pieces = frame.pieces(collider);
    pieces.iter().any(|piece| piece.overlaps(outline))
}

fn colliders_in(hits: &[Hit]) -> BTreeSet<ComponentId> {
    hits.iter().map(|hit| hit.collider).collect()
}

/// Where a ray first enters a collider, by halving on plain geometry.
fn crossing(frame: &Frame, collider: ComponentId, from: Vec2, to: Vec2) -> Option<f64> {
    let reaches = |share| {
        let part = Outline::Capsule {
            ends: [from, from.lerp(to, share)],
            radius: 0.0,
        };
        overlaps(frame, collider, &part)
    };
    if !reaches(1.0) {
        return None;
    }
    let mut low = 0.0;
    let mut high = 1.0;
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if reaches(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    Some(high)
}

/// Returns how many colliders the ray crosses.
fn check_each_mode(frame: &Frame, from: Vec2, to: Vec2, mask: u32) -> usize {
    let is_candidate = |&id: &ComponentId| {
        let holds_start = frame.pieces(id).iter().any(|piece| piece.contains(from));
        frame.is_in_world(id) && frame.filter_of(id).category & mask != 0 && !holds_start
    };
    let candidates = frame.colliders().filter(is_candidate);
    let wanted: Vec<_> = candidates
        .filter_map(|id| Some((id, crossing(frame, id, from, to)?)))
        .collect();
    let ids: BTreeSet<_> = wanted.iter().map(|(id, _)| *id).collect();
    let [closest, any, all_closest, all] =
        RayMode::ALL.map(|mode| frame.answer(&ray(from, to, mode, mask)).hits);

    assert_eq!(closest.len(), ids.len().min(1));
    assert_eq!(any.len(), ids.len().min(1));
    assert_eq!(all_closest.len(), ids.len());
    assert_eq!(colliders_in(&all), ids);
    assert!(colliders_in(&any).is_subset(&ids));
    for (id, fraction) in &wanted {
        let hit = all_closest.iter().find(|hit| hit.collider == *id).unwrap();
        assert!((hit.fraction - fraction).abs() < 1e-6);
        assert!(closest[0].fraction < fraction + 1e-6);
    }
    ids.len()
}

fn check_box(frame: &Frame, area: Aabb) {
    let answer = frame.answer(&Query::Box {
        corner: area.min,
        size: area.size(),
    });
    let outline = Outline::rectangle(&area);
    let expected: BTreeSet<_> = frame
        .colliders()
        .filter(|&id| frame.is_in_world(id) && overlaps(frame, id, &outline))
        .collect();
    assert_eq!(colliders_in(&answer.hits), expected);
}

#[test]
fn each_mode_agrees_with_brute_force_under_the_documented_rules() {
    let mut hits_seen = 0;
    for seed in 0..12 {
        let frame = jumble(RuleSet::CREATOR_DOCUMENTED, seed);
        let random = &mut Rng::with_seed(seed);
        for _ in 0..12 {
            let from = point(random);
            let to = point(random);
            hits_seen += check_each_mode(&frame, from, to, random.u32(1..8));
            check_box(&frame, Aabb::around([from, from.lerp(to, 0.3)]));
        }
    }
    assert!(hits_seen > 100, "only {hits_seen} hits were tried");
}

#[test]
fn every_collider_crossed_is_returned_or_has_a_reason() {
    for (seed, rules) in (0..).zip(RuleSet::ALL.repeat(4)) {
        let frame = jumble(rules, seed);
        let random = &mut Rng::with_seed(seed);
        for mode in RayMode::ALL.repeat(3) {
            let from = point(random);
            let to = point(random);
            let query = ray(from, to, mode, random.u32(1..8));
            let inquiry = frame.inquire(&query);
            assert_eq!(inquiry.answer, frame.answer(&query));

            let returned = colliders_in(&inquiry.answer.hits);
            let misses = frame.misses(&query, &inquiry);
            for id in frame.colliders() {
                if crossing(&frame, id, from, to).is_none() {
                    continue;
                }
                let miss = misses.iter().find(|miss| miss.collider == id);
                let case = format!("{rules:?} {query:?} {miss:?}");
                assert_ne!(returned.contains(&id), miss.is_some(), "{case}");
                match miss.map(|miss| miss.reason) {
                    Some(MissReason::NearMiss | MissReason::BeyondEnd(_)) => panic!("{case}"),
                    Some(MissReason::BehindNearer) => assert_eq!(mode, RayMode::Closest, "{case}"),
                    _ => {}
                }
            }
        }
    }
}

fn lone_circle(rules: &str) -> Frame {
    let nodes = r#"nodes: [
        (name: "Ball", components: [Body(kind: Static), Collider(shape: Circle(radius: 20))])]"#;
    let scene = samples::scene(&format!("rules: {rules:?}, {nodes}"));
    Simulation::of(&scene, Watch::default()).frame
}

#[test]
fn a_box_in_a_circles_empty_corner_is_a_hit_only_where_boxes_are_compared() {
    let query = Query::Box {
        corner: Vec2::splat(17.0),
        size: Vec2::splat(10.0),
    };
    for (rules, hits) in [("creator", 1), ("creator-documented", 0), ("cocos2d-x", 1)] {
        let frame = lone_circle(rules);
        let inquiry = frame.inquire(&query);
        let by_box_only = frame.hit_by_box_only(&query, &inquiry);
        assert_eq!(inquiry.answer.hits.len(), hits, "{rules}");
        assert_eq!(by_box_only.len(), hits, "{rules}");
    }
}

#[test]
fn a_cocos2dx_ray_from_inside_hits_at_zero_with_the_point_of_its_version() {
    let from = Vec2::new(5.0, 0.0);
    let to = Vec2::new(100.0, 0.0);
    for (rules, point) in [("cocos2d-x", to), ("cocos2d-x-3.4", from)] {
        let answer = lone_circle(rules).answer(&ray(from, to, RayMode::All, 0));
        let hit = answer.hits[0];
        assert_eq!((hit.fraction, hit.point), (0.0, point), "{rules}");
    }
}
