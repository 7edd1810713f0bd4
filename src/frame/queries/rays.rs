//! Casting a ray as each engine does, in each mode.

use super::{Answer, Hit, ShapeTest, search::Search};
use crate::{
    geometry::{Ray, RayHit, Vec2, unit},
    physics::{FixtureId, TreeObserver},
    rules::{PIXELS_PER_METRE, RayMode},
};

/// The engine takes two points for one if they agree to six digits.
const SAME_POINT: f64 = 1e-6;

/// The slope of the distance to a shape is measured this many pixels to each side of a point.
const SLOPE_STEP: f64 = 0.01;

#[derive(Clone, Copy)]
pub(super) struct RayQuery {
    /// In pixels.
    pub ray: Ray,
    pub mode: RayMode,
    pub mask: u32,
}

impl RayQuery {
    pub fn new(start: Vec2, end: Vec2, mode: RayMode, mask: u32) -> Self {
        Self {
            ray: Ray { start, end },
            mode,
            mask,
        }
    }

    pub fn is_too_short(self) -> bool {
        let Ray { start, end } = self.ray;
        let tolerance = start.abs().max(end.abs()).max(Vec2::ONE) * SAME_POINT;
        (start - end).abs().cmple(tolerance).all()
    }
}

pub(super) fn in_metres(ray: Ray) -> Ray {
    Ray {
        start: ray.start / PIXELS_PER_METRE,
        end: ray.end / PIXELS_PER_METRE,
    }
}

impl Search<'_> {
    pub fn ray(
        self,
        query: RayQuery,
        observer: &mut impl TreeObserver,
        mut tested: impl FnMut(ShapeTest, f64),
    ) -> Answer {
        let RayQuery { ray, mode, mask } = query;
        // cocos2d-x has no modes, but a callback that returns false stops it as Any does.
        let mode = if !self.rules.rays.have_modes_and_masks && mode != RayMode::Any {
            RayMode::All
        } else {
            mode
        };
        let mut answer = Answer::default();
        let tree = self.frame.world.tree();
        tree.cast_ray(&in_metres(ray), observer, |fixture, reach| {
            let Some(hit) = self.ray_hit(fixture, ray, reach) else {
                tested(ShapeTest::Missed, reach);
                return reach;
            };
            if !self.passes_mask(fixture, mask) {
                if mode == RayMode::Closest && self.rules.rays.closest_keeps_masked_point {
                    answer.take_point_from(hit);
                }
                let reach = if self.rules.release.masked_fixture_ends_ray {
                    0.0
                } else {
                    reach
                };
                tested(ShapeTest::MaskedOut, reach);
                return reach;
            }
            answer.add_ray_hit(hit, mode);
            let reach = self.reach_after(hit, mode);
            tested(ShapeTest::Hit(hit.fraction), reach);
            reach
        });
        answer
    }

    pub fn passes_mask(self, fixture: FixtureId, mask: u32) -> bool {
        !self.rules.rays.have_modes_and_masks
            || self.rules.release.rays_have_no_mask
            || self.frame.marks(fixture).filter.category & mask != 0
    }

    /// Where a ray in pixels enters the fixture, up to `reach`.
    pub fn entry(self, id: FixtureId, ray: Ray, reach: f64) -> Option<RayHit> {
        let frame = self.frame;
        if self.rules.rays.hit_shape_round_start && self.signed_distance(id, ray.start) <= 0.0 {
            return Some(RayHit {
                fraction: 0.0,
                normal: self.inward_direction(id, ray.start),
            });
        }
        let fixture = frame.world.fixture(id);
        let at = frame.world.body(fixture.body).transform();
        let found = fixture.shape.cast_ray(&at, &in_metres(ray), reach)?;
        if self.rules.rays.skip_collider_round_start {
            let pieces = frame.fixtures_of(frame.marks(id).collider);
            if pieces.iter().any(|&piece| self.holds(piece, ray.start)) {
                return None;
            }
        }
        Some(found)
    }

    /// The way in which the signed distance to the fixture falls fastest.
    fn inward_direction(self, id: FixtureId, point: Vec2) -> Vec2 {
        let fall_along = |axis: Vec2| {
            let step = axis * SLOPE_STEP;
            self.signed_distance(id, point - step) - self.signed_distance(id, point + step)
        };
        unit(Vec2::new(fall_along(Vec2::X), fall_along(Vec2::Y)))
    }

    fn ray_hit(self, fixture: FixtureId, ray: Ray, reach: f64) -> Option<Hit> {
        let RayHit { fraction, normal } = self.entry(fixture, ray, reach)?;
        let point = if fraction == 0.0 && self.rules.rays.start_inside_reports_end {
            ray.end
        } else {
            ray.point_at(fraction)
        };
        Some(Hit {
            point,
            normal,
            fraction,
            ..self.hit_on(fixture)
        })
    }

    /// The fraction at which the ray ends from now on.
    fn reach_after(self, hit: Hit, mode: RayMode) -> f64 {
        match mode {
            RayMode::Closest => hit.fraction,
            RayMode::Any => 0.0,
            RayMode::AllClosest if self.rules.rays.all_closest_shortens_ray => hit.fraction,
            RayMode::AllClosest | RayMode::All => 1.0,
        }
    }
}

impl Answer {
    fn add_ray_hit(&mut self, hit: Hit, mode: RayMode) {
        self.point_taken_from = None;
        match mode {
            RayMode::Closest => {
                // The ray ended at the last hit, so this one is no farther.
                self.hits.clear();
                self.hits.push(hit);
            }
            RayMode::AllClosest => {
                let mut hits = self.hits.iter_mut();
                match hits.find(|earlier| earlier.collider == hit.collider) {
                    Some(earlier) if earlier.fraction <= hit.fraction => {}
                    Some(earlier) => *earlier = hit,
                    None => self.hits.push(hit),
                }
            }
            RayMode::Any | RayMode::All => self.hits.push(hit),
        }
    }

    /// See [`Self::point_taken_from`].
    fn take_point_from(&mut self, masked_out: Hit) {
        if let [kept] = &mut self.hits[..] {
            kept.point = masked_out.point;
            kept.normal = masked_out.normal;
            self.point_taken_from = Some(masked_out.collider);
        }
    }
}
