//! The convex shapes that a fixture can have.

use std::f64::consts::PI;

use super::{Aabb, Polygon, Transform, Vec2, clamp, right_of, unit};

/// A convex core (a point, a polygon or a line) with a radius round it.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Circle(Circle),
    Polygon(Polygon),
    Segment(Segment),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub center: Vec2,
    pub radius: f64,
}

/// All points within `radius` of the line from `a` to `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub a: Vec2,
    pub b: Vec2,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassData {
    pub mass: f64,
    pub center: Vec2,
    /// About the origin of the shape's frame.
    pub inertia: f64,
}

impl Segment {
    /// How far along the line the point lies: 0 beside `a`, 1 beside `b`.
    pub(super) fn share_along(&self, point: Vec2) -> f64 {
        let line = self.b - self.a;
        if line == Vec2::ZERO {
            0.0
        } else {
            (point - self.a).dot(line) / line.length_squared()
        }
    }

    pub(super) fn nearest_point(&self, point: Vec2) -> Vec2 {
        self.a + (self.b - self.a) * clamp(self.share_along(point), 0.0, 1.0)
    }

    pub(super) fn normals(&self) -> [Vec2; 2] {
        let normal = unit(right_of(self.b - self.a));
        [normal, -normal]
    }

    /// Takes the inertia of the enclosing rectangle, as cocos2d-x does.
    fn mass_data(&self, density: f64) -> MassData {
        let (length, width) = (self.a.distance(self.b), 2.0 * self.radius);
        let mass = density * (length * width + PI * self.radius * self.radius);
        let (center, span) = (self.a.midpoint(self.b), length + width);
        MassData {
            mass,
            center,
            inertia: mass * ((span * span + width * width) / 12.0 + center.length_squared()),
        }
    }
}

impl Shape {
    pub fn circle(center: Vec2, radius: f64) -> Self {
        Self::Circle(Circle { center, radius })
    }

    pub fn rectangle(half_size: Vec2, center: Vec2, skin: f64) -> Self {
        Self::Polygon(Polygon::rectangle(half_size, center, skin))
    }

    /// The convex hull of the points, in metres. Fewer than three distinct ones give a 2 m square,
    /// as in the engine.
    pub fn hull(points: &[Vec2], skin: f64) -> Self {
        Self::Polygon(Polygon::hull(points, skin))
    }

    pub fn segment(a: Vec2, b: Vec2, radius: f64) -> Self {
        Self::Segment(Segment { a, b, radius })
    }

    /// How far the shape reaches beyond its core when it collides: the radius or the skin.
    #[inline]
    pub fn radius(&self) -> f64 {
        match self {
            Self::Circle(Circle { radius, .. }) | Self::Segment(Segment { radius, .. }) => *radius,
            Self::Polygon(polygon) => polygon.skin,
        }
    }

    /// The corners of the core, of which there is at least one. A segment puts its ends in `spare`.
    #[inline]
    pub(super) fn core<'a>(&'a self, spare: &'a mut [Vec2; 2]) -> &'a [Vec2] {
        match self {
            Self::Circle(circle) => std::slice::from_ref(&circle.center),
            Self::Polygon(polygon) => &polygon.vertices,
            Self::Segment(segment) => {
                *spare = [segment.a, segment.b];
                spare
            }
        }
    }

    /// The box round the core alone.
    #[inline]
    pub fn core_aabb(&self, transform: &Transform) -> Aabb {
        Aabb::around(
            self.core(&mut [Vec2::ZERO; 2])
                .iter()
                .map(|&corner| transform.apply(corner)),
        )
    }

    /// The box round the core in both places.
    #[inline]
    pub fn swept_core_aabb(&self, from: &Transform, to: &Transform) -> Aabb {
        let mut all = Aabb::EMPTY;
        for &corner in self.core(&mut [Vec2::ZERO; 2]) {
            all = all.union(&Aabb::between(from.apply(corner), to.apply(corner)));
        }
        all
    }

    /// The box round the shape, skin included.
    pub fn aabb(&self, transform: &Transform) -> Aabb {
        self.core_aabb(transform).grown(self.radius())
    }

    /// The boundary counts as inside; the skin does not.
    pub fn contains_point(&self, transform: &Transform, point: Vec2) -> bool {
        match self {
            Self::Circle(circle) => {
                transform.apply(circle.center).distance_squared(point)
                    <= circle.radius * circle.radius
            }
            Self::Polygon(polygon) => {
                polygon.height_over_faces(transform.apply_inverse(point)) <= 0.0
            }
            Self::Segment(_) => self.signed_distance(transform, point) <= 0.0,
        }
    }

    /// The distance to the outline, without the skin. It is negative inside.
    pub fn signed_distance(&self, transform: &Transform, point: Vec2) -> f64 {
        let local = transform.apply_inverse(point);
        match self {
            Self::Circle(circle) => local.distance(circle.center) - circle.radius,
            Self::Polygon(polygon) => polygon.signed_distance(local),
            Self::Segment(segment) => local.distance(segment.nearest_point(local)) - segment.radius,
        }
    }

    pub fn mass_data(&self, density: f64) -> MassData {
        match self {
            &Self::Circle(Circle { center, radius }) => {
                let mass = density * PI * radius * radius;
                MassData {
                    mass,
                    center,
                    inertia: mass * (0.5 * radius * radius + center.length_squared()),
                }
            }
            Self::Polygon(polygon) => polygon.mass_data(density),
            Self::Segment(segment) => segment.mass_data(density),
        }
    }
}
