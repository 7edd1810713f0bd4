//! Where two shapes touch.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use super::{EPSILON, Transform, Vec2, unit};

/// Which shape gives the normal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ManifoldKind {
    /// The line from `local_point`, on A, to the one point, on B.
    #[default]
    Centers,
    /// A face of A, through `local_point`. The points are on B.
    FaceOfA,
    /// A face of B, through `local_point`. The points are on A.
    FaceOfB,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ManifoldPoint {
    pub local_point: Vec2,
    pub normal_impulse: f64,
    pub tangent_impulse: f64,
}

/// A contact in the bodies' own frames, so that it stays valid while the solver moves them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifold {
    pub local_normal: Vec2,
    pub local_point: Vec2,
    pub points: [ManifoldPoint; 2],
    /// Names the corner or face behind each point, to recognise it in the next step.
    pub(super) features: [u32; 2],
    pub kind: ManifoldKind,
    pub(super) count: u8,
}

/// A contact in the world. The normal runs from A to B; each point is midway between the two
/// surfaces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldManifold {
    pub normal: Vec2,
    pub points: [Vec2; 2],
    /// Negative where the shapes overlap.
    pub separations: [f64; 2],
    pub count: usize,
}

impl WorldManifold {
    /// In another unit of length.
    #[inline]
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            points: [self.points[0] * factor, self.points[1] * factor],
            separations: [self.separations[0] * factor, self.separations[1] * factor],
            ..self
        }
    }

    /// The point where the shapes are deepest in each other, and its separation. Of two that are
    /// as good as level it is the first, so that rounding does not choose.
    pub fn deepest(&self) -> (Vec2, f64) {
        let is_second_deeper =
            self.count > 1 && self.separations[1] < self.separations[0] - EPSILON;
        let index = usize::from(is_second_deeper);
        (self.points[index], self.separations[index])
    }
}

impl Manifold {
    #[inline]
    pub(super) fn single(
        kind: ManifoldKind,
        local_point: Vec2,
        local_normal: Vec2,
        point: Vec2,
    ) -> Self {
        let mut manifold = Self {
            kind,
            local_point,
            local_normal,
            count: 1,
            ..Self::default()
        };
        manifold.points[0].local_point = point;
        manifold
    }

    /// The same contact with A and B exchanged.
    #[inline]
    pub(super) fn flipped(mut self) -> Self {
        match self.kind {
            ManifoldKind::Centers => {
                std::mem::swap(&mut self.local_point, &mut self.points[0].local_point);
            }
            ManifoldKind::FaceOfA => self.kind = ManifoldKind::FaceOfB,
            ManifoldKind::FaceOfB => self.kind = ManifoldKind::FaceOfA,
        }
        self
    }

    /// How many of `points` are in use.
    #[inline]
    pub fn count(&self) -> usize {
        usize::from(self.count).min(2)
    }

    /// Becomes `later`, and carries over the impulses of the points that it had already.
    ///
    /// Field by field: `later` has just been written so, and a copy of the whole would stall.
    #[inline(always)]
    pub fn update_to(&mut self, later: &Self) {
        let mut points = later.points;
        for (index, point) in points.iter_mut().enumerate() {
            let is_same = |old| old < self.count() && self.features[old] == later.features[index];
            if index < later.count()
                && let Some(same) = (0..2).find(|&old| is_same(old))
            {
                point.normal_impulse = self.points[same].normal_impulse;
                point.tangent_impulse = self.points[same].tangent_impulse;
            }
        }
        self.local_normal = later.local_normal;
        self.local_point = later.local_point;
        self.points = points;
        self.features = later.features;
        self.kind = later.kind;
        self.count = later.count;
    }

    #[inline(always)]
    pub fn in_world(
        &self,
        at_a: &Transform,
        radius_a: f64,
        at_b: &Transform,
        radius_b: f64,
    ) -> WorldManifold {
        if self.count == 0 {
            return WorldManifold::default();
        }
        let is_of_b = self.kind == ManifoldKind::FaceOfB;
        let (a, b) = ((at_a, radius_a), (at_b, radius_b));
        let (owner, other) = select_unpredictable(is_of_b, (b, a), (a, b));
        let mut world = self.seen_from_owner(owner, other);
        if is_of_b {
            world.normal = -world.normal;
        }
        world
    }

    /// With the normal pointing away from the shape that owns `local_point`. Each shape is given as
    /// its place and its radius.
    #[inline(always)]
    fn seen_from_owner(
        &self,
        (owner, own_radius): (&Transform, f64),
        (other, radius): (&Transform, f64),
    ) -> WorldManifold {
        let origin = owner.apply(self.local_point);
        let normal = if self.kind == ManifoldKind::Centers {
            let offset = other.apply(self.points[0].local_point) - origin;
            if offset.length_squared() > EPSILON * EPSILON {
                unit(offset)
            } else {
                Vec2::X
            }
        } else {
            owner.rotation.apply(self.local_normal)
        };
        let middle_and_separation = |point: &ManifoldPoint| {
            let point = other.apply(point.local_point);
            // s = (p - p₀) · n - radii. The other's surface is `radius` back along the normal, and
            // the middle is s / 2 further.
            let separation = (point - origin).dot(normal) - (own_radius + radius);
            (point - normal * (radius + 0.5 * separation), separation)
        };
        let first = middle_and_separation(&self.points[0]);
        let mut second = (Vec2::ZERO, 0.0);
        if self.count > 1 {
            second = middle_and_separation(&self.points[1]);
        }
        WorldManifold {
            normal,
            points: [first.0, second.0],
            separations: [first.1, second.1],
            count: self.count(),
        }
    }
}
