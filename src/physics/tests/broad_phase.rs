//! The tree and the search for pairs, against brute force.

use std::collections::BTreeSet;

use super::*;
use crate::geometry::{Aabb, Ray, slab_test};

/// Makes random edits and steps, and has the world checked after each.
fn churn(seed: u64, mut check: impl FnMut(&mut Rig, &[FixtureId], &mut Rng)) {
    let (mut rig, mut rng) = (Rig::default(), Rng::with_seed(seed));
    let mut bodies: Vec<BodyId> = Vec::new();
    for _ in 0..250 {
        let (place, chosen) = (any_point(&mut rng, 7.0), rng.usize(..bodies.len().max(1)));
        match rng.u8(..10) {
            0 if !bodies.is_empty() => destroy_body(&mut rig, bodies.swap_remove(chosen)),
            1 if !bodies.is_empty() => teleport(&mut rig, bodies[chosen], place, rng.f64()),
            2 if !bodies.is_empty() => set_body_enabled(&mut rig, bodies[chosen], rng.bool()),
            3 if !bodies.is_empty() => {
                rig.world
                    .create_fixture(bodies[chosen], solid(any_shape(&mut rng)));
            }
            4 => rig.run(1),
            5 | 6 => bodies.push(rig.add(fixed(place.x, place.y), solid(any_shape(&mut rng)))),
            _ => bodies.push(rig.add(
                weightless(place.x, place.y, rng.f64()),
                solid(any_shape(&mut rng)),
            )),
        }
        let enabled = bodies
            .iter()
            .map(|&body| rig.world.body(body))
            .filter(|body| body.is_enabled());
        let mut fixtures: Vec<_> = enabled.flat_map(Body::fixtures).copied().collect();
        fixtures.sort();
        check(&mut rig, &fixtures, &mut rng);
    }
}

/// Checks each branch against its children on the way.
fn leaves_under(tree: &Tree, id: TreeNodeId) -> Vec<FixtureId> {
    let node = tree.node(id);
    match node.content {
        TreeContent::Fixture(fixture) => vec![fixture],
        TreeContent::Children(children) => {
            let [first, second] = children.map(|child| tree.node(child));
            assert_eq!(node.aabb, first.aabb.union(&second.aabb));
            assert_eq!(node.height, 1 + first.height.max(second.height));
            children
                .into_iter()
                .flat_map(|child| leaves_under(tree, child))
                .collect()
        }
    }
}

fn sorted(mut fixtures: Vec<FixtureId>) -> Vec<FixtureId> {
    fixtures.sort();
    fixtures
}

fn with_fat_box(
    world: &World,
    fixtures: &[FixtureId],
    test: impl Fn(&Aabb) -> bool,
) -> Vec<FixtureId> {
    fixtures
        .iter()
        .copied()
        .filter(|&fixture| test(&world.fat_box(fixture).unwrap()))
        .collect()
}

#[test]
fn the_tree_stays_sound_and_holds_each_enabled_fixture_once() {
    churn(1, |Rig { world, .. }, fixtures, _| {
        let leaves = world
            .tree()
            .root()
            .map(|root| leaves_under(world.tree(), root));
        assert_eq!(sorted(leaves.unwrap_or_default()), fixtures);
        for &fixture in fixtures {
            let fat = world.fat_box(fixture).unwrap();
            assert_eq!(fat.union(&world.tight_box(fixture)), fat);
        }
    });
}

#[test]
fn boxes_and_rays_find_what_brute_force_finds() {
    churn(2, |Rig { world, .. }, fixtures, rng| {
        let ray = Ray {
            start: any_point(rng, 8.0),
            end: any_point(rng, 8.0),
        };
        let area = Aabb::around([ray.start, ray.end]);
        let (mut in_area, mut on_ray) = (Vec::new(), Vec::new());
        world.tree().query(&area, &mut (), |fixture| {
            in_area.push(fixture);
            true
        });
        world.tree().cast_ray(&ray, &mut (), |fixture, reach| {
            on_ray.push(fixture);
            reach
        });
        assert_eq!(
            sorted(in_area),
            with_fat_box(world, fixtures, |fat| fat.overlaps(&area))
        );
        assert_eq!(
            sorted(on_ray),
            with_fat_box(world, fixtures, |fat| slab_test(&ray, fat)
                .overlap
                .is_some())
        );
    });
}

#[test]
fn overlapping_fat_boxes_have_exactly_one_contact() {
    churn(3, |rig, fixtures, rng| {
        if rng.u8(..4) > 0 {
            return;
        }
        rig.run(1);
        let world = &rig.world;
        let mut pairs = BTreeSet::new();
        for contact in world.contacts().map(|id| world.contact(id)) {
            assert!(pairs.insert(sorted(vec![contact.fixture_a(), contact.fixture_b()])));
        }
        for (index, &b) in fixtures.iter().enumerate() {
            for a in with_fat_box(world, &fixtures[..index], |fat| {
                fat.overlaps(&world.fat_box(b).unwrap())
            }) {
                let bodies = [a, b].map(|fixture| world.fixture(fixture).body);
                let may_meet = world.bodies_may_meet(bodies[0], bodies[1]).is_ok();
                assert_eq!(pairs.contains(&vec![a, b]), may_meet);
            }
        }
    });
}

#[test]
fn a_tower_too_narrow_to_sweep_still_finds_its_pairs() {
    let mut rig = Rig::default();
    for y in (0..2000).map(f64::from) {
        rig.add(fixed(0.0, y), solid(ball(0.2)));
    }
    rig.run(1);
    for y in (0..300).map(f64::from) {
        rig.add(weightless(0.0, 6.0 * y + 0.5, 0.0), solid(ball(0.2)));
    }
    step(&mut rig, 0.0);
    assert_eq!(rig.world.contacts().count(), 600);
}

#[test]
fn a_row_of_fixtures_makes_a_shallow_tree() {
    let mut rig = Rig::default();
    for x in 0..1024 {
        rig.add(fixed(f64::from(x), 0.0), solid(ball(0.3)));
    }
    assert!(
        rig.world
            .tree()
            .node(rig.world.tree().root().unwrap())
            .height
            <= 14
    );
}
