//! Rays against boxes and shapes.

use super::{Aabb, EPSILON, Polygon, Segment, Shape, Transform, Vec2, unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub start: Vec2,
    pub end: Vec2,
}

impl Ray {
    pub fn point_at(&self, fraction: f64) -> Vec2 {
        self.start * (1.0 - fraction) + self.end * fraction
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub fraction: f64,
    pub normal: Vec2,
}

/// A range of fractions along a ray, ends included. They may be infinite, but are never NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub enter: f64,
    pub exit: f64,
}

/// The working of the slab test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlabTest {
    /// Where the ray's line is between the box's left and right. `None` if it never is.
    pub x: Option<Interval>,
    /// Where the ray's line is between the box's bottom and top.
    pub y: Option<Interval>,
    /// What is left of `[0, 1]` within both. `None` is a miss.
    pub overlap: Option<Interval>,
}

/// Clips the ray by each slab of the box. A ray along a face hits, and one from inside hits at 0.
pub fn slab_test(ray: &Ray, aabb: &Aabb) -> SlabTest {
    let [x, y] = [0, 1].map(|axis| {
        slab(
            ray.start[axis],
            ray.end[axis],
            aabb.min[axis],
            aabb.max[axis],
        )
    });
    let overlap = x
        .zip(y)
        .map(|(x, y)| Interval {
            enter: x.enter.max(y.enter).max(0.0),
            exit: x.exit.min(y.exit).min(1.0),
        })
        .filter(|both| both.enter <= both.exit);
    SlabTest { x, y, overlap }
}

fn slab(start: f64, end: f64, low: f64, high: f64) -> Option<Interval> {
    if start == end {
        return (low..=high).contains(&start).then_some(Interval {
            enter: f64::NEG_INFINITY,
            exit: f64::INFINITY,
        });
    }
    let [at_low, at_high] = [low, high].map(|side| (side - start) / (end - start));
    let (enter, exit) = if start < end {
        (at_low, at_high)
    } else {
        (at_high, at_low)
    };
    (enter <= exit).then_some(Interval { enter, exit })
}

impl Shape {
    /// Where the ray enters the shape, up to `max_fraction`. A ray that starts inside misses; a
    /// skin is not hit.
    pub fn cast_ray(&self, transform: &Transform, ray: &Ray, max_fraction: f64) -> Option<RayHit> {
        let local = Ray {
            start: transform.apply_inverse(ray.start),
            end: transform.apply_inverse(ray.end),
        };
        let to_world = |hit: RayHit| RayHit {
            normal: transform.rotation.apply(hit.normal),
            ..hit
        };
        match self {
            Self::Circle(circle) => enter_circle(
                transform.apply(circle.center),
                circle.radius,
                ray,
                max_fraction,
            ),
            Self::Polygon(polygon) => enter_polygon(polygon, &local, max_fraction).map(to_world),
            Self::Segment(segment) => enter_segment(segment, &local, max_fraction).map(to_world),
        }
    }
}

fn enter_circle(center: Vec2, radius: f64, ray: &Ray, max_fraction: f64) -> Option<RayHit> {
    let (offset, travel) = (ray.start - center, ray.end - ray.start);
    let (along, travel_squared) = (offset.dot(travel), travel.length_squared());
    // |offset + t × travel|² = radius² is a quadratic in t, and the ray enters at its lesser root.
    let discriminant = along * along - travel_squared * (offset.length_squared() - radius * radius);
    if discriminant < 0.0 || travel_squared < EPSILON {
        return None;
    }
    let fraction = -(along + discriminant.sqrt()) / travel_squared;
    (0.0..=max_fraction).contains(&fraction).then(|| RayHit {
        fraction,
        normal: unit(offset + travel * fraction),
    })
}

/// Clips the ray by each face's half-plane. The last face to cut its start is the one that it
/// enters by.
fn enter_polygon(polygon: &Polygon, ray: &Ray, max_fraction: f64) -> Option<RayHit> {
    let travel = ray.end - ray.start;
    let (mut enter, mut exit, mut entry_normal) = (0.0, max_fraction, None);
    for (&vertex, &normal) in polygon.vertices.iter().zip(polygon.normals.iter()) {
        let (depth, outward) = (normal.dot(vertex - ray.start), normal.dot(travel));
        // The ray crosses the face at t = depth / outward. The tests multiply instead of dividing.
        if outward < 0.0 && depth < enter * outward {
            (enter, entry_normal) = (depth / outward, Some(normal));
        } else if outward > 0.0 && depth < exit * outward {
            exit = depth / outward;
        }
        if exit < enter || (outward == 0.0 && depth < 0.0) {
            return None;
        }
    }
    entry_normal
        .filter(|_| enter.is_finite())
        .map(|normal| RayHit {
            fraction: enter,
            normal,
        })
}

fn enter_segment(segment: &Segment, ray: &Ray, max_fraction: f64) -> Option<RayHit> {
    if segment.nearest_point(ray.start).distance(ray.start) < segment.radius {
        return None;
    }
    let caps =
        [segment.a, segment.b].map(|end| enter_circle(end, segment.radius, ray, max_fraction));
    let sides = segment.normals().map(|normal| {
        let outward = normal.dot(ray.end - ray.start);
        let fraction = (normal.dot(segment.a - ray.start) + segment.radius) / outward;
        let is_beside = (0.0..=1.0).contains(&segment.share_along(ray.point_at(fraction)));
        (outward < 0.0 && (0.0..=max_fraction).contains(&fraction) && is_beside)
            .then_some(RayHit { fraction, normal })
    });
    caps.into_iter()
        .chain(sides)
        .flatten()
        .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
}
