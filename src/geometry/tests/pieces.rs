use super::*;

fn area(points: &[Vec2]) -> f64 {
    (0..points.len())
        .map(|index| 0.5 * points[index].perp_dot(points[(index + 1) % points.len()]))
        .sum()
}

#[test]
fn a_convex_outline_stays_whole_and_turns_anticlockwise() {
    let clockwise = outline(&[(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)]);
    assert_eq!(
        convex_pieces(&clockwise),
        [outline(&[(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)])]
    );
}

#[test]
fn the_pieces_of_a_star_are_convex_and_cover_it() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..200 {
        let count = rng.u32(5..24);
        let spoke = |index| Rotation::from_angle(TAU * f64::from(index) / f64::from(count));
        let star: Vec<_> = (0..count)
            .map(|index| spoke(index).apply(Vec2::X * (10.0 + 90.0 * rng.f64())))
            .collect();
        assert!(!is_self_crossing(&star));
        let pieces = convex_pieces(&star);
        assert_near(pieces.iter().map(|piece| area(piece)).sum(), area(&star));
        for piece in &pieces {
            assert_near(Shape::hull(piece, 0.0).mass_data(1.0).mass, area(piece));
        }
    }
}

#[test]
fn a_bow_tie_crosses_itself() {
    assert!(is_self_crossing(&outline(&[
        (0.0, 0.0),
        (1.0, 1.0),
        (1.0, 0.0),
        (0.0, 1.0)
    ])));
}

#[test]
fn tangled_outlines_give_only_their_own_points() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..2000 {
        let tangle: Vec<_> = (0..rng.usize(..12))
            .map(|_| any_point(&mut rng, 2.0).round())
            .collect();
        assert!(
            convex_pieces(&tangle)
                .iter()
                .flatten()
                .all(|point| tangle.contains(point))
        );
    }
}
