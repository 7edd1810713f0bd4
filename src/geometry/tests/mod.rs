mod convex;
mod impacts;
mod manifolds;
mod pieces;
mod rays;
mod shapes;

use std::f64::consts::TAU;

use fastrand::Rng;

use super::*;

const SLOP: f64 = 0.008;
const SKIN: f64 = 2.0 * SLOP;

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!(
        (actual - expected).abs() < 1e-9,
        "{actual} is not {expected}"
    );
}

#[track_caller]
fn assert_at(actual: Vec2, x: f64, y: f64) {
    assert!(
        actual.distance(Vec2::new(x, y)) < 1e-9,
        "{actual} is not [{x}, {y}]"
    );
}

fn at(x: f64, y: f64) -> Transform {
    Transform::new(Vec2::new(x, y), 0.0)
}

fn block(half_width: f64, half_height: f64) -> Shape {
    Shape::rectangle(Vec2::new(half_width, half_height), Vec2::ZERO, SKIN)
}

fn ball(radius: f64) -> Shape {
    Shape::circle(Vec2::ZERO, radius)
}

fn outline(points: &[(f64, f64)]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

fn any_point(rng: &mut Rng, reach: f64) -> Vec2 {
    (Vec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * reach
}

fn any_place(rng: &mut Rng, reach: f64) -> Transform {
    Transform::new(any_point(rng, reach), rng.f64() * TAU)
}

fn any_shape(rng: &mut Rng) -> Shape {
    match rng.u8(..4) {
        0 => Shape::circle(any_point(rng, 0.3), 0.1 + rng.f64()),
        1 => block(0.1 + rng.f64(), 0.1 + rng.f64()),
        2 => Shape::segment(
            any_point(rng, 1.0),
            any_point(rng, 1.0),
            0.05 + 0.3 * rng.f64(),
        ),
        _ => Shape::hull(
            &(0..rng.usize(3..20))
                .map(|_| any_point(rng, 1.0))
                .collect::<Vec<_>>(),
            SKIN,
        ),
    }
}
