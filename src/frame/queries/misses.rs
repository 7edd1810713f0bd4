//! Why a collider on or near a query is not in its answer.

use std::collections::BTreeSet;

use super::{
    Inquiry, ShapeTest, TreeVisit,
    rays::{RayQuery, in_metres},
    search::{Search, is_touched},
};
use crate::{
    frame::{ComponentId, Frame},
    geometry::Ray,
    physics::FixtureId,
    rules::{Query, RayMode},
};

/// How far past a ray's end a collider still counts as near: a share of its length, but at least so
/// many pixels.
const BEYOND_SHARE: f64 = 0.25;
const BEYOND_PIXELS: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MissReason {
    HoldsStart,
    /// The mask lacks every bit of this category.
    MaskedOut(u32),
    /// By so many pixels.
    BeyondEnd(f64),
    BehindNearer,
    LostByAllClosest,
    StoppedByAny,
    /// The search ended at a collider that the mask left out.
    EndedByMask,
    Inactive,
    NoRays,
    /// The builtin back end places a collider at its first step.
    NotPlacedYet,
    TooShort,
    NegativeSize,
    /// Creator 2.4's boxes and points return only dynamic bodies.
    NotDynamic,
    /// Creator 2.4's points return only one collider.
    NotFirst,
    /// Its box in the tree was met, but not its shape.
    NearMiss,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Miss {
    pub collider: ComponentId,
    pub reason: MissReason,
    /// Where a ray would have entered it.
    pub fraction: Option<f64>,
}

impl Frame {
    /// Those that a ray would have entered come first, nearest first.
    pub fn misses(&self, query: &Query, inquiry: &Inquiry) -> Vec<Miss> {
        let returned: BTreeSet<_> = inquiry.answer.hits.iter().map(|hit| hit.collider).collect();
        let near = self.colliders_near(query, inquiry);
        let is_masked_out =
            |visit: &TreeVisit| matches!(visit.test, Some((_, ShapeTest::MaskedOut)));
        let was_ended_by_mask =
            self.rules.release.masked_fixture_ends_ray && inquiry.walk.iter().any(is_masked_out);
        let mut misses: Vec<_> = self
            .colliders()
            .filter(|collider| !returned.contains(collider))
            .filter_map(|collider| self.miss(collider, query, &near))
            .collect();
        if was_ended_by_mask {
            for miss in &mut misses {
                use MissReason::{BehindNearer, LostByAllClosest, StoppedByAny};
                let is_behind_hit = inquiry
                    .answer
                    .hits
                    .iter()
                    .any(|hit| Some(hit.fraction) <= miss.fraction);
                let is_cut_off =
                    matches!(miss.reason, BehindNearer | LostByAllClosest | StoppedByAny);
                let wants_all = matches!(
                    query,
                    Query::Ray {
                        mode: RayMode::All,
                        ..
                    }
                );
                if is_cut_off && (wants_all || !is_behind_hit) {
                    miss.reason = MissReason::EndedByMask;
                }
            }
        }
        let distance = |miss: &Miss| miss.fraction.unwrap_or(f64::MAX);
        misses.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        misses
    }

    /// The fixtures of a box's answer that it meets by their boxes only, where no piece of the
    /// collider truly overlaps.
    pub fn hit_by_box_only(&self, query: &Query, inquiry: &Inquiry) -> Vec<FixtureId> {
        let Query::Box { .. } = query else {
            return Vec::new();
        };
        let mut fixtures = Vec::new();
        for hit in &inquiry.answer.hits {
            if !self.is_touched_by(hit.collider, query)
                && let Some(&fixture) = self.fixtures_of(hit.collider).get(hit.piece as usize)
            {
                fixtures.push(fixture);
            }
        }
        fixtures
    }

    /// None if the collider is too far away for anyone to have expected it.
    fn miss(
        &self,
        collider: ComponentId,
        query: &Query,
        near: &BTreeSet<ComponentId>,
    ) -> Option<Miss> {
        if let Some(reason) = self.reason_never_tested(collider, query) {
            if !self.is_touched_by(collider, query) {
                return None;
            }
            return Some(Miss::without_fraction(collider, reason));
        }
        if !near.contains(&collider) {
            return None;
        }
        Some(match *query {
            Query::Ray {
                from,
                to,
                mode,
                mask,
            } => self.ray_miss(collider, RayQuery::new(from, to, mode, mask)),
            _ => Miss::without_fraction(collider, self.area_miss(collider, query)),
        })
    }

    fn area_miss(&self, collider: ComponentId, query: &Query) -> MissReason {
        let release = self.rules.release;
        if !release.areas_need_dynamic || !self.is_touched_by(collider, query) {
            return MissReason::NearMiss;
        }
        let mut fixtures = self.fixtures_of(collider).iter();
        if fixtures.any(|&fixture| Search::of(self).passes_over(fixture)) {
            MissReason::NotDynamic
        } else {
            MissReason::NotFirst
        }
    }

    /// What keeps the collider from the search, wherever it is.
    fn reason_never_tested(&self, collider: ComponentId, query: &Query) -> Option<MissReason> {
        if !self.is_in_world(collider) {
            Some(MissReason::Inactive)
        } else if matches!(query, Query::Ray { .. }) && !self.rules.rays.exist {
            Some(MissReason::NoRays)
        } else if !self.rules.has_solver() {
            // The builtin back end returns all that a query touches, once it has placed them.
            Some(MissReason::NotPlacedYet)
        } else if matches!(query, Query::Box { size, .. } if size.min_element() < 0.0) {
            Some(MissReason::NegativeSize)
        } else {
            None
        }
    }

    fn is_touched_by(&self, collider: ComponentId, query: &Query) -> bool {
        let pieces = self.pieces(collider);
        pieces.iter().any(|piece| is_touched(piece, query))
    }

    /// Those that the search tested and, for a ray, those that it would have met had nothing cut it
    /// short.
    fn colliders_near(&self, query: &Query, inquiry: &Inquiry) -> BTreeSet<ComponentId> {
        let tested = inquiry.walk.iter().filter_map(|visit| visit.test);
        let mut near: BTreeSet<_> = tested
            .map(|(fixture, _)| self.marks(fixture).collider)
            .collect();
        if let Query::Ray { from, to, .. } = *query {
            let search = Search::of(self);
            let longer = lengthened(Ray {
                start: from,
                end: to,
            });
            let tree = self.world.tree();
            tree.cast_ray(&in_metres(longer), &mut (), |fixture, _| {
                if search.holds(fixture, from) || search.entry(fixture, longer, 1.0).is_some() {
                    near.insert(self.marks(fixture).collider);
                }
                // The ray keeps its whole length.
                1.0
            });
        }
        near
    }

    fn ray_miss(&self, collider: ComponentId, query: RayQuery) -> Miss {
        if query.is_too_short() {
            return Miss::without_fraction(collider, MissReason::TooShort);
        }
        let ray = query.ray;
        let search = Search::of(self);
        let fixtures = self.fixtures_of(collider);
        let miss_at = |fraction, reason| Miss {
            collider,
            reason,
            fraction: Some(fraction),
        };

        if let Some(fraction) = self.first_entry(collider, ray) {
            if !search.passes_mask(fixtures[0], query.mask) {
                let category = self.filter_of(collider).category;
                return miss_at(fraction, MissReason::MaskedOut(category));
            }
            let reason = match query.mode {
                RayMode::Any => MissReason::StoppedByAny,
                RayMode::AllClosest => MissReason::LostByAllClosest,
                RayMode::Closest | RayMode::All => MissReason::BehindNearer,
            };
            return miss_at(fraction, reason);
        }
        if fixtures.iter().any(|&piece| search.holds(piece, ray.start)) {
            return miss_at(0.0, MissReason::HoldsStart);
        }

        let longer = lengthened(ray);
        let Some(fraction_of_longer) = self.first_entry(collider, longer) else {
            return Miss::without_fraction(collider, MissReason::NearMiss);
        };
        let distance = fraction_of_longer * longer.start.distance(longer.end);
        let length = ray.start.distance(ray.end);
        if distance > length {
            miss_at(distance / length, MissReason::BeyondEnd(distance - length))
        } else {
            // It is within reach, yet only the longer ray finds it.
            Miss::without_fraction(collider, MissReason::TooShort)
        }
    }

    /// The least fraction at which the ray enters any piece of the collider.
    fn first_entry(&self, collider: ComponentId, ray: Ray) -> Option<f64> {
        let search = Search::of(self);
        self.fixtures_of(collider)
            .iter()
            .filter_map(|&fixture| search.entry(fixture, ray, 1.0))
            .map(|entry| entry.fraction)
            .reduce(f64::min)
    }
}

impl Miss {
    fn without_fraction(collider: ComponentId, reason: MissReason) -> Self {
        Self {
            collider,
            reason,
            fraction: None,
        }
    }
}

fn lengthened(Ray { start, end }: Ray) -> Ray {
    let extra = (start.distance(end) * BEYOND_SHARE).max(BEYOND_PIXELS);
    Ray {
        start,
        end: end + (end - start).normalize_or_zero() * extra,
    }
}
