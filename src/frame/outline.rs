//! From a collider's settings to shapes: in metres for the world, and in world pixels for looking
//! at.

use glam::DAffine3;

use super::{ComponentId, Frame};
use crate::{
    geometry::{Aabb, Shape, Transform, Vec2, convex_pieces},
    physics::FixtureId,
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

fn corners(size: Vec2) -> [Vec2; 4] {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| Vec2::from(corner) * size)
}

/// The fixtures of a collider on a node of this world scale, whose origin is at `base` in the
/// body's frame.
pub fn shapes_of(collider: &Collider, scale: Vec2, base: Vec2, skin: f64) -> Vec<Shape> {
    let center = (base + collider.offset * scale.abs()) / PIXELS_PER_METRE;
    let place = |point: Vec2| (base + (point + collider.offset) * scale) / PIXELS_PER_METRE;
    let edge =
        |from, to, border: f64| Shape::segment(place(from), place(to), border / PIXELS_PER_METRE);
    match collider.shape {
        _ if scale == Vec2::ZERO => Vec::new(),
        ColliderShape::Box { size } => {
            vec![Shape::rectangle(
                size / 2.0 / PIXELS_PER_METRE * scale.abs(),
                center,
                skin,
            )]
        }
        ColliderShape::Circle { radius } => vec![Shape::circle(
            center,
            radius / PIXELS_PER_METRE * scale.x.abs(),
        )],
        ColliderShape::Polygon { ref points } => convex_pieces(points)
            .into_iter()
            .map(|piece| Shape::hull(&piece.into_iter().map(place).collect::<Vec<_>>(), skin))
            .collect(),
        ColliderShape::EdgeBox { size, border } => {
            let corners = corners(size);
            (0..4)
                .map(|side| edge(corners[side], corners[(side + 1) % 4], border))
                .collect()
        }
        ColliderShape::Edge { from, to, border } => vec![edge(from, to, border)],
    }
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
        Self::Polygon(
            corners(aabb.size())
                .map(|corner| corner + aabb.center())
                .to_vec(),
        )
    }

    /// As the builtin back end sees a collider: through its node's whole world matrix. It has no
    /// edges, so those are solid here.
    pub fn following(collider: &Collider, matrix: &DAffine3) -> Self {
        let place = |point: Vec2| {
            matrix
                .transform_point3((point + collider.offset).extend(0.0))
                .truncate()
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

    /// Its corners, and how far it reaches beyond them.
    fn core(&self) -> (&[Vec2], f64) {
        match self {
            Self::Circle { center, radius } => (std::slice::from_ref(center), *radius),
            Self::Polygon(points) => (points, 0.0),
            Self::Capsule { ends, radius } => (ends, *radius),
        }
    }

    fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let points = self.core().0;
        points
            .iter()
            .zip(points.iter().cycle().skip(1))
            .map(|(&from, &to)| [from, to])
    }

    pub fn aabb(&self) -> Aabb {
        let (points, radius) = self.core();
        Aabb::around(points.iter().copied()).grown(radius)
    }

    fn encloses(&self, point: Vec2) -> bool {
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
            nearest - self.core().1
        }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        if self.core().1 > 0.0 {
            self.distance_to(point) < 0.0
        } else {
            self.encloses(point)
        }
    }

    /// Polygons that merely touch overlap; round shapes do not.
    pub fn overlaps(&self, other: &Self) -> bool {
        let reaches = |a: &Self, b: &Self| {
            a.core()
                .0
                .iter()
                .any(|&point| b.distance_to(point) < a.core().1)
        };
        self.aabb().overlaps(&other.aabb())
            && (self
                .edges()
                .any(|edge| other.edges().any(|other| edges_meet(edge, other)))
                || reaches(self, other)
                || reaches(other, self))
    }
}

fn distance_to_edge(point: Vec2, [from, to]: [Vec2; 2]) -> f64 {
    let along = to - from;
    let share = if along == Vec2::ZERO {
        0.0
    } else {
        (point - from).dot(along) / along.length_squared()
    };
    point.distance(from + along * crate::geometry::clamp(share, 0.0, 1.0))
}

fn edges_meet([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let turn = (b - a).perp_dot(d - c);
    turn != 0.0
        && [(c - a).perp_dot(d - c), (c - a).perp_dot(b - a)]
            .iter()
            .all(|it| (0.0..=1.0).contains(&(it / turn)))
}

impl Frame {
    pub fn fixture_outline(&self, id: FixtureId) -> Outline {
        let fixture = self.world.fixture(id);
        Outline::of(&fixture.shape, &self.world.body(fixture.body).transform())
    }

    /// Whether the collider takes part in physics now.
    pub fn is_in_world(&self, collider: ComponentId) -> bool {
        let is_in_tree = self
            .fixtures_of(collider)
            .first()
            .is_some_and(|&it| self.world.fat_box(it).is_some());
        is_in_tree || (!self.rules.has_solver() && self.components[collider].is_on)
    }

    /// The collider's convex pieces where physics has them, or, if it has no fixtures, where they
    /// would be built. On the builtin back end it is one piece of any shape.
    pub fn pieces(&self, id: ComponentId) -> Vec<Outline> {
        let Some(collider) = self.collider(id) else {
            return Vec::new();
        };
        let node = self.components[id].node;
        if !self.rules.has_solver() {
            return vec![Outline::following(collider, &self.world_matrix(node))];
        }
        if !self.fixtures_of(id).is_empty() {
            return self
                .fixtures_of(id)
                .iter()
                .map(|&fixture| self.fixture_outline(fixture))
                .collect();
        }
        let pose = self.world_pose(node);
        let angle = if self.body_of(node).is_some() {
            pose.angle()
        } else {
            0.0
        };
        let at = Transform::new(pose.point() / PIXELS_PER_METRE, angle);
        shapes_of(collider, pose.scale.truncate(), Vec2::ZERO, 0.0)
            .iter()
            .map(|shape| Outline::of(shape, &at))
            .collect()
    }
}
