use super::*;

fn corners(shape: &Shape) -> Vec<Vec2> {
    let Shape::Polygon(polygon) = shape else {
        panic!("{shape:?} is no polygon")
    };
    polygon.vertices.to_vec()
}

#[test]
fn a_hull_runs_anticlockwise_from_the_rightmost_point_without_inner_or_welded_ones() {
    let points = outline(&[
        (0.0, 1.0),
        (1.0, 1.0),
        (0.5, 0.5),
        (0.0, 0.0),
        (0.5, 0.0),
        (1.0, 0.0),
        (1.003, 0.0),
    ]);
    assert_eq!(
        corners(&Shape::hull(&points, SKIN)),
        outline(&[(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)])
    );
}

#[test]
fn too_few_points_make_a_two_metre_square() {
    assert_eq!(
        Shape::hull(&outline(&[(0.0, 0.0), (5.0, 0.0), (5.0, 0.001)]), SKIN),
        block(1.0, 1.0)
    );
}

#[test]
fn masses_are_those_of_the_textbook() {
    let plate = Shape::rectangle(Vec2::new(1.0, 0.5), Vec2::new(3.0, 4.0), SKIN).mass_data(3.0);
    assert_near(plate.mass, 6.0);
    assert_at(plate.center, 3.0, 4.0);
    assert_near(plate.inertia, 6.0 * (5.0 / 12.0 + 25.0));
    let disc = ball(2.0).mass_data(1.0);
    assert_near(disc.mass, 2.0 * TAU);
    assert_near(disc.inertia, 4.0 * TAU);
    assert_at(
        Shape::hull(&outline(&[(0.0, 0.0), (3.0, 0.0), (0.0, 6.0)]), SKIN)
            .mass_data(1.0)
            .center,
        1.0,
        2.0,
    );
}

#[test]
fn the_gap_between_polygons_is_that_of_the_nearest_corner() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..500 {
        let [(a, at_a), (b, at_b)] = [-2.0, 2.0].map(|x| {
            let points: Vec<_> = (0..8).map(|_| any_point(&mut rng, 1.0)).collect();
            (
                Shape::hull(&points, SKIN),
                Transform::new(Vec2::new(x, 3.0 * rng.f64()), rng.f64() * TAU),
            )
        });
        let from_a = corners(&a)
            .into_iter()
            .map(|corner| b.signed_distance(&at_b, at_a.apply(corner)));
        let from_b = corners(&b)
            .into_iter()
            .map(|corner| a.signed_distance(&at_a, at_b.apply(corner)));
        assert_near(
            gap(&a, &at_a, &b, &at_b),
            from_a.chain(from_b).fold(f64::INFINITY, f64::min) - 2.0 * SKIN,
        );
    }
}
