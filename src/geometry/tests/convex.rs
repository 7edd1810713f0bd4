use super::*;

fn square(x: f64, y: f64, half: f64) -> Convex {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let placed = corners.map(|corner| Vec2::new(x, y) + Vec2::from(corner) * half);
    Convex::new(placed.into(), 0.0).unwrap()
}

fn disc(x: f64, y: f64, radius: f64) -> Convex {
    Convex::new(vec![Vec2::new(x, y)], radius).unwrap()
}

#[test]
fn a_shape_that_is_wholly_inside_leaves_by_the_nearest_face() {
    let manifold = penetration(&square(0.0, 0.0, 50.0), &disc(-30.0, 10.0, 5.0));
    assert_at(manifold.normal, -1.0, 0.0);
    assert_near(manifold.separations[0], -25.0);
    assert_at(manifold.points[0], -37.5, 10.0);
}

#[test]
fn a_circle_at_a_corner_leaves_along_the_line_to_its_centre() {
    let manifold = penetration(&disc(13.0, 14.0, 7.0), &square(0.0, 0.0, 10.0));
    assert_at(manifold.normal, -0.6, -0.8);
    assert_near(manifold.separations[0], -2.0);
    assert_at(manifold.points[0], 9.4, 9.2);
}

#[test]
fn two_faces_meet_in_the_middle_of_what_they_share() {
    let [a, b] = [square(0.0, 0.0, 10.0), square(17.0, 6.0, 10.0)];
    let manifold = penetration(&a, &b);
    assert_at(manifold.normal, 1.0, 0.0);
    assert_near(manifold.separations[0], -3.0);
    assert_at(manifold.points[0], 8.5, 3.0);

    let shared = intersection(&a.boundary(0.0, Vec2::X), &b.boundary(0.0, Vec2::X));
    let bounds = Aabb::around(shared);
    assert_at(bounds.min, 7.0, -4.0);
    assert_at(bounds.max, 10.0, 10.0);
}

#[test]
fn circles_with_one_centre_still_get_a_direction() {
    let manifold = penetration(&disc(0.0, 0.0, 3.0), &disc(0.0, 0.0, 4.0));
    assert_at(manifold.normal, 0.0, 1.0);
    assert_near(manifold.separations[0], -7.0);
}

#[test]
fn a_margin_goes_all_the_way_round() {
    let line = Convex::new(vec![Vec2::ZERO, Vec2::new(10.0, 0.0)], 1.0).unwrap();
    let bounds = Aabb::around(line.boundary(2.0, Vec2::Y));
    assert_at(bounds.min, -3.0, -3.0);
    assert_at(bounds.max, 13.0, 3.0);
}
