//! Why a collider on or near a query is not in its answer.

use std::collections::BTreeSet;

use super::{
    Inquiry,
    search::{Search, in_metres, is_too_short, is_touched},
};
use crate::{
    frame::{ComponentId, Frame},
    geometry::{Ray, Vec2},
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
    Inactive,
    NoRays,
    /// The builtin back end places a collider at its first step.
    NotPlacedYet,
    TooShort,
    NegativeSize,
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
    pub fn misses(&self, query: &Query, inquiry: &Inquiry) -> Vec<Miss> {
        let returned: BTreeSet<_> = inquiry.answer.hits.iter().map(|hit| hit.collider).collect();
        let near = self.colliders_near(query, inquiry);
        let miss = |collider: ComponentId| {
            let is_touched = || {
                self.pieces(collider)
                    .iter()
                    .any(|piece| is_touched(piece, query))
            };
            let (reason, fraction) = match *query {
                _ if !self.is_in_world(collider) => {
                    (is_touched().then_some(MissReason::Inactive)?, None)
                }
                Query::Ray { .. } if !self.rules.rays.exist => {
                    (is_touched().then_some(MissReason::NoRays)?, None)
                }
                _ if !self.rules.has_solver() => {
                    (is_touched().then_some(MissReason::NotPlacedYet)?, None)
                }
                Query::Box { size, .. } if size.min_element() < 0.0 => {
                    (is_touched().then_some(MissReason::NegativeSize)?, None)
                }
                _ if !near.contains(&collider) => return None,
                Query::Ray {
                    from,
                    to,
                    mode,
                    mask,
                } => self.ray_miss(
                    collider,
                    Ray {
                        start: from,
                        end: to,
                    },
                    mode,
                    mask,
                ),
                _ => (MissReason::NearMiss, None),
            };
            Some(Miss {
                collider,
                reason,
                fraction,
            })
        };
        let mut misses: Vec<_> = self
            .colliders()
            .filter(|it| !returned.contains(it))
            .filter_map(miss)
            .collect();
        misses.sort_by(|a, b| {
            a.fraction
                .unwrap_or(f64::MAX)
                .total_cmp(&b.fraction.unwrap_or(f64::MAX))
        });
        misses
    }

    /// The fixtures of a box's answer that it meets by their boxes only, where no piece of the
    /// collider truly overlaps.
    pub fn hit_by_box_only(&self, query: &Query, inquiry: &Inquiry) -> Vec<FixtureId> {
        let Query::Box { .. } = query else {
            return Vec::new();
        };
        let is_apart = |collider| {
            !self
                .pieces(collider)
                .iter()
                .any(|piece| is_touched(piece, query))
        };
        let hits = inquiry
            .answer
            .hits
            .iter()
            .filter(|hit| is_apart(hit.collider));
        hits.filter_map(|hit| {
            self.fixtures_of(hit.collider)
                .get(hit.piece as usize)
                .copied()
        })
        .collect()
    }

    /// Those that the search tested and, for a ray, those that it would have met had nothing cut it
    /// short.
    fn colliders_near(&self, query: &Query, inquiry: &Inquiry) -> BTreeSet<ComponentId> {
        let tested = inquiry.walk.iter().filter_map(|visit| visit.test);
        let mut near: BTreeSet<_> = tested
            .map(|(fixture, _)| self.marks(fixture).collider)
            .collect();
        if let Query::Ray { from, to, .. } = *query {
            let (search, longer) = (
                Search {
                    frame: self,
                    rules: self.rules,
                },
                lengthened(from, to),
            );
            self.world
                .tree()
                .cast_ray(&in_metres(longer), &mut (), |fixture, _| {
                    if search.holds(fixture, from) || search.entry(fixture, longer, 1.0).is_some() {
                        near.insert(self.marks(fixture).collider);
                    }
                    1.0
                });
        }
        near
    }

    fn ray_miss(
        &self,
        collider: ComponentId,
        ray: Ray,
        mode: RayMode,
        mask: u32,
    ) -> (MissReason, Option<f64>) {
        let (search, fixtures) = (
            Search {
                frame: self,
                rules: self.rules,
            },
            self.fixtures_of(collider),
        );
        let entry = |ray| {
            fixtures
                .iter()
                .filter_map(|&it| search.entry(it, ray, 1.0))
                .map(|it| it.fraction)
                .reduce(f64::min)
        };
        let (longer, length) = (lengthened(ray.start, ray.end), ray.start.distance(ray.end));
        let farther = entry(longer).map(|fraction| fraction * longer.start.distance(longer.end));
        let reason = match (entry(ray), farther) {
            _ if is_too_short(ray.start, ray.end) => return (MissReason::TooShort, None),
            (Some(_), _) if !search.passes_mask(fixtures[0], mask) => {
                MissReason::MaskedOut(self.filter_of(collider).category)
            }
            (Some(_), _) if mode == RayMode::Any => MissReason::StoppedByAny,
            (Some(_), _) if mode == RayMode::AllClosest => MissReason::LostByAllClosest,
            (Some(_), _) => MissReason::BehindNearer,
            _ if fixtures.iter().any(|&it| search.holds(it, ray.start)) => {
                return (MissReason::HoldsStart, Some(0.0));
            }
            (None, Some(distance)) if distance > length => {
                return (
                    MissReason::BeyondEnd(distance - length),
                    Some(distance / length),
                );
            }
            (None, Some(_)) => MissReason::TooShort,
            (None, None) => MissReason::NearMiss,
        };
        (reason, entry(ray))
    }
}

fn lengthened(from: Vec2, to: Vec2) -> Ray {
    let extra = (from.distance(to) * BEYOND_SHARE).max(BEYOND_PIXELS);
    Ray {
        start: from,
        end: to + (to - from).normalize_or_zero() * extra,
    }
}
