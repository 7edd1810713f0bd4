use super::*;

fn touch(a: &Shape, at_a: Transform, b: &Shape, at_b: Transform) -> Option<WorldManifold> {
    collide(a, &at_a, b, &at_b)
        .map(|manifold| manifold.in_world(&at_a, a.radius(), &at_b, b.radius()))
}

#[test]
fn a_box_on_the_ground_touches_at_both_corners() {
    let found = touch(
        &block(5.0, 1.0),
        at(0.0, -1.0),
        &block(0.5, 0.5),
        at(1.0, 0.49),
    )
    .unwrap();
    assert_eq!(found.count, 2);
    assert_at(found.normal, 0.0, 1.0);
    assert_at(found.points[0], 0.5, -0.005);
    assert_at(found.points[1], 1.5, -0.005);
    assert_near(found.separations[0], -0.01 - 2.0 * SKIN);
}

#[test]
fn an_overhanging_edge_is_cut_at_the_end_of_the_face() {
    let found = touch(
        &block(1.0, 1.0),
        at(0.0, -1.0),
        &block(0.5, 0.5),
        at(1.0, 0.5),
    )
    .unwrap();
    assert_at(found.points[0], 0.5, 0.0);
    assert_at(found.points[1], 1.0 + 2.0 * SKIN, 0.0);
}

#[test]
fn polygons_touch_as_soon_as_their_skins_do() {
    let count_at = |gap: f64| {
        touch(
            &block(1.0, 1.0),
            at(0.0, 0.0),
            &block(1.0, 1.0),
            at(0.0, 2.0 + gap),
        )
    };
    assert!(count_at(2.0 * SKIN - 1e-6).is_some());
    assert!(count_at(2.0 * SKIN + 1e-6).is_none());
}

#[test]
fn the_normal_runs_from_a_to_b_when_b_has_the_face() {
    let tilted = Transform::new(Vec2::new(0.0, 0.5_f64.sqrt()), TAU / 8.0);
    let found = touch(&block(0.5, 0.5), tilted, &block(5.0, 1.0), at(0.0, -1.0)).unwrap();
    assert_eq!(found.count, 1);
    assert_at(found.normal, 0.0, -1.0);
    assert_at(found.points[0], 0.0, 0.0);
}

#[test]
fn a_circle_meets_a_face_a_corner_or_another_circle() {
    let normal = |shape: &Shape, x, y| {
        touch(shape, at(0.0, 0.0), &ball(0.5), at(x, y)).map(|found| found.normal)
    };
    assert_at(normal(&block(1.0, 1.0), 0.3, 1.4).unwrap(), 0.0, 1.0);
    assert_at(normal(&block(1.0, 1.0), 1.3, 1.4).unwrap(), 0.6, 0.8);
    assert_at(normal(&block(1.0, 1.0), -0.9, 0.2).unwrap(), -1.0, 0.0);
    assert_eq!(normal(&block(1.0, 1.0), 1.4, 1.4), None);
    assert_at(normal(&ball(0.5), -0.3, 0.4).unwrap(), -0.6, 0.8);
    assert_at(normal(&ball(0.5), 0.0, 0.0).unwrap(), 1.0, 0.0);
}

#[test]
fn impulses_follow_their_corner_and_are_lost_with_it() {
    let on_ledge = |x| {
        collide(
            &block(1.0, 1.0),
            &at(0.0, -1.0),
            &block(0.5, 0.5),
            &at(x, 0.5),
        )
        .unwrap()
    };
    let mut earlier = on_ledge(0.0);
    (
        earlier.points[0].normal_impulse,
        earlier.points[1].normal_impulse,
    ) = (3.0, 4.0);
    let inherited = |x| {
        let mut later = earlier;
        later.update_to(&on_ledge(x));
        later.points.map(|point| point.normal_impulse)
    };
    assert_eq!(inherited(0.1), [3.0, 4.0]);
    assert_eq!(inherited(0.9), [3.0, 0.0]);
}

#[test]
fn shapes_have_a_manifold_when_their_gap_is_closed() {
    let mut rng = Rng::with_seed(1);
    let mut touching = 0;
    for _ in 0..4000 {
        let (a, b) = (any_shape(&mut rng), any_shape(&mut rng));
        let (at_a, at_b) = (any_place(&mut rng, 1.5), any_place(&mut rng, 1.5));
        let distance = gap(&a, &at_a, &b, &at_b);
        assert_eq!(are_within(&a, &at_a, &b, &at_b, 0.1), distance < 0.1);
        match touch(&a, at_a, &b, at_b) {
            // A skin's corners are square in a manifold, and round in a gap.
            Some(found) => {
                assert!(
                    distance < 2.0 * SKIN,
                    "{a:?} and {b:?} are {distance} apart"
                );
                assert_near(found.normal.length(), 1.0);
                touching += 1;
            }
            None => assert!(
                distance > -2.0 * SKIN,
                "{a:?} and {b:?} overlap by {distance}"
            ),
        }
    }
    assert!((1000..3000).contains(&touching));
}

#[test]
fn places_that_are_not_numbers_touch_nothing() {
    let mut rng = Rng::with_seed(2);
    for far in [f64::NAN, f64::INFINITY, 1e300] {
        for _ in 0..50 {
            assert_eq!(
                collide(
                    &any_shape(&mut rng),
                    &at(0.0, 0.0),
                    &any_shape(&mut rng),
                    &at(far, far)
                ),
                None
            );
        }
    }
}
