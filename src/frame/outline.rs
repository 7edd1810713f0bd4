//! Shapes in world pixels, for drawing, picking and tests by plain geometry.

use std::slice;

use glam::DAffine3;

use crate::{
    geometry::{Aabb, Shape, Transform, Vec2, clamp},
    rules::PIXELS_PER_METRE,
    scene::{Collider, ColliderShape},
};

/// A shape in world pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    Circle {
        center: Vec2,
        radius: f64,
    },
    /// It may be concave.
    Polygon(Vec<Vec2>),
    Capsule {
        ends: [Vec2; 2],
        radius: f64,
    },
}

/// Of a box about the origin, anticlockwise from the lower left.
pub(super) fn corners(size: Vec2) -> [Vec2; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| Vec2::from(corner) * size)
}

impl Outline {
    /// Of a shape in metres, without its skin.
    pub fn of(shape: &Shape, at: &Transform) -> Self {
        let place = |point: Vec2| at.apply(point) * PIXELS_PER_METRE;
        match shape {
            Shape::Circle(circle) => Self::Circle {
                center: place(circle.center),
                radius: circle.radius * PIXELS_PER_METRE,
            },
            Shape::Polygon(polygon) => {
                Self::Polygon(polygon.vertices.iter().copied().map(place).collect())
            }
            Shape::Segment(segment) => Self::Capsule {
                ends: [segment.a, segment.b].map(place),
                radius: segment.radius * PIXELS_PER_METRE,
            },
        }
    }

    pub fn rectangle(aabb: &Aabb) -> Self {
        let corners = corners(aabb.size()).map(|corner| corner + aabb.center());
        Self::Polygon(corners.to_vec())
    }

    /// As the builtin back end sees a collider: through its node's whole world matrix. It has no
    /// edges, so those are solid here.
    pub fn following(collider: &Collider, matrix: &DAffine3) -> Self {
        let place = |point: Vec2| {
            let in_node = (point + collider.offset).extend(0.0);
            matrix.transform_point3(in_node).truncate()
        };
        match collider.shape {
            ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => {
                Self::Polygon(corners(size).map(place).into())
            }
            ColliderShape::Circle { radius } => Self::Circle {
                center: place(Vec2::ZERO),
                radius: (matrix.x_axis.truncate() * radius).length(),
            },
            ColliderShape::Polygon { ref points } => {
                Self::Polygon(points.iter().copied().map(place).collect())
            }
            ColliderShape::Edge { from, to, border } => Self::Capsule {
                ends: [from, to].map(place),
                radius: border,
            },
        }
    }

    /// Its corners. A circle has one, and a capsule two.
    fn points(&self) -> &[Vec2] {
        match self {
            Self::Circle { center, .. } => slice::from_ref(center),
            Self::Polygon(points) => points,
            Self::Capsule { ends, .. } => ends,
        }
    }

    /// How far it reaches beyond its points.
    fn radius(&self) -> f64 {
        match *self {
            Self::Circle { radius, .. } | Self::Capsule { radius, .. } => radius,
            Self::Polygon(_) => 0.0,
        }
    }

    /// From each point to the next, and from the last to the first.
    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let points = self.points();
        let following = points.iter().cycle().skip(1);
        points.iter().zip(following).map(|(&from, &to)| [from, to])
    }

    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.points().iter().copied()).grown(self.radius())
    }

    /// Whether this is a polygon with the point inside.
    fn encloses(&self, point: Vec2) -> bool {
        // A line from a point inside, to the right, crosses an odd number of edges.
        let is_crossed = |[from, to]: &[Vec2; 2]| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y)
        };
        matches!(self, Self::Polygon(_)) && self.edges().filter(is_crossed).count() % 2 == 1
    }

    /// Zero or less inside.
    pub fn distance_to(&self, point: Vec2) -> f64 {
        let nearest = self
            .edges()
            .map(|edge| distance_to_edge(point, edge))
            .fold(f64::INFINITY, f64::min);
        if self.encloses(point) {
            -nearest
        } else {
            nearest - self.radius()
        }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        if self.radius() > 0.0 {
            self.distance_to(point) < 0.0
        } else {
            self.encloses(point)
        }
    }

    /// Polygons that merely touch overlap; round shapes do not.
    pub fn overlaps(&self, other: &Self) -> bool {
        if !self.aabb().overlaps(&other.aabb()) {
            return false;
        }
        self.crosses(other) || self.reaches_into(other) || other.reaches_into(self)
    }

    fn crosses(&self, other: &Self) -> bool {
        let meets_other = |own| other.edges().any(|theirs| edges_meet(own, theirs));
        self.edges().any(meets_other)
    }

    /// Whether one of its points, grown by its radius, is partly inside the other.
    fn reaches_into(&self, other: &Self) -> bool {
        let radius = self.radius();
        let mut points = self.points().iter();
        points.any(|&point| other.distance_to(point) < radius)
    }
}

fn distance_to_edge(point: Vec2, [from, to]: [Vec2; 2]) -> f64 {
    let along = to - from;
    let share = if along == Vec2::ZERO {
        0.0
    } else {
        (point - from).dot(along) / along.length_squared()
    };
    point.distance(from + along * clamp(share, 0.0, 1.0))
}

/// Parallel edges never meet.
fn edges_meet([first_from, first_to]: [Vec2; 2], [second_from, second_to]: [Vec2; 2]) -> bool {
    let first = first_to - first_from;
    let second = second_to - second_from;
    let turn = first.perp_dot(second);
    if turn == 0.0 {
        return false;
    }
    // Solves first_from + first * share_of_first = second_from + second * share_of_second.
    let gap = second_from - first_from;
    let share_of_first = gap.perp_dot(second) / turn;
    let share_of_second = gap.perp_dot(first) / turn;
    (0.0..=1.0).contains(&share_of_first) && (0.0..=1.0).contains(&share_of_second)
}
