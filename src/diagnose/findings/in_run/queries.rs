//! Findings from the queries that scripts made. Why a collider was left out is asked of the world
//! after the frame.

use std::collections::BTreeMap;

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::{ComponentId, LogEntry, MissReason, QueryEntry},
    geometry::Vec2,
    rules::{Query, RayMode},
};

/// Rays from one place in one frame.
const MANY_RAYS: usize = 20;
/// Asking why costs a look at every collider, so in a busy run it is done in this many frames at
/// the start, and then in one of so many.
const SAMPLING_PERIOD: u32 = 10;
/// A frame with fewer entries in its log is not busy.
const BUSY_LOG: usize = 100;
/// The most colliders that a message names.
const MOST_NAMED: usize = 6;

/// The rays that start at one place.
struct RayFan<'a> {
    first: &'a QueryEntry,
    count: usize,
}

impl FrameCheck<'_> {
    pub(super) fn query(&mut self, entry: &QueryEntry) {
        if let Some(finding) = self.query_finding(entry) {
            self.report(entry.occasion, &entry.actor, finding);
        }
    }

    fn query_finding(&self, entry: &QueryEntry) -> Option<Finding> {
        if entry.answer.throws {
            let message = msg!("finding-query-early", name = self.asker(entry));
            let advice = msg!("advice-query-in-start");
            return Some(Finding::new(Rule::QueryUnavailable, message, advice));
        }
        let Query::Ray { mode, to, .. } = entry.query else {
            return None;
        };
        if !self.frame.rules().rays.exist {
            let message = msg!("finding-builtin-ray", name = self.asker(entry));
            return Some(Finding::new(
                Rule::QueryUnavailable,
                message,
                msg!("advice-use-box2d"),
            ));
        }
        let may_have_missed = mode == RayMode::AllClosest || entry.answer.hits.is_empty();
        if may_have_missed && self.is_sampled() {
            return self.missed_by_ray(entry, to);
        }
        None
    }

    fn asker(&self, entry: &QueryEntry) -> String {
        self.actor_name(entry.occasion, &entry.actor)
    }

    fn is_sampled(&self) -> bool {
        let number = self.frame.number();
        number <= SAMPLING_PERIOD
            || number.is_multiple_of(SAMPLING_PERIOD)
            || self.frame.log().len() < BUSY_LOG
    }

    fn missed_by_ray(&self, entry: &QueryEntry, ray_end: Vec2) -> Option<Finding> {
        let inquiry = self.frame.inquire(&entry.query);
        let misses = self.frame.misses(&entry.query, &inquiry);
        let hits = &entry.answer.hits;

        // The world has moved on since the script asked, so the script may have got what the
        // same query misses now.
        let mut lost = Vec::new();
        for miss in &misses {
            if miss.reason == MissReason::LostByAllClosest
                && hits.iter().all(|hit| hit.collider != miss.collider)
            {
                lost.push(miss.collider);
            }
        }
        if !lost.is_empty() {
            return Some(self.lost_by_all_closest(entry, &lost));
        }
        if !hits.is_empty() {
            return None;
        }
        let round_start = misses
            .iter()
            .find(|miss| miss.reason == MissReason::HoldsStart)?;
        Some(self.starts_inside(entry, round_start.collider, ray_end))
    }

    fn lost_by_all_closest(&self, entry: &QueryEntry, lost: &[ComponentId]) -> Finding {
        let names: Vec<&str> = lost
            .iter()
            .take(MOST_NAMED)
            .map(|&id| self.name(id))
            .collect();
        let message = msg!(
            "finding-allclosest-lost",
            name = self.asker(entry),
            count = lost.len(),
            names = names.join(", ")
        );
        let finding = Finding::new(Rule::AllClosestMissed, message, msg!("advice-use-all"));
        self.name_nodes(lost, finding)
    }

    fn starts_inside(&self, entry: &QueryEntry, collider: ComponentId, ray_end: Vec2) -> Finding {
        let name = self.asker(entry);
        let holder = self.name(collider);
        let ends_inside = self
            .frame
            .pieces(collider)
            .iter()
            .any(|piece| piece.contains(ray_end));
        let message = if ends_inside {
            msg!("finding-ray-never-leaves", name = name, holder = holder)
        } else {
            msg!("finding-ray-inside", name = name, holder = holder)
        };
        let finding = Finding::new(Rule::RayStartsInside, message, msg!("advice-start-at-edge"));
        self.name_nodes(&[collider], finding)
    }

    pub(super) fn many_rays_from_one_place(&mut self) {
        let mut fans = BTreeMap::new();
        for entry in self.frame.log() {
            if let LogEntry::Query(entry) = entry
                && let Query::Ray { from, .. } = entry.query
            {
                // Floats can't be a map's key, but their bits can.
                let start = from.to_array().map(f64::to_bits);
                let fan = fans.entry(start).or_insert(RayFan {
                    first: entry,
                    count: 0,
                });
                fan.count += 1;
            }
        }
        for RayFan { first, count } in fans.into_values() {
            if count >= MANY_RAYS {
                let message = msg!("finding-many-rays", name = self.asker(first), count = count);
                let finding = Finding::new(Rule::ManyQueries, message, msg!("advice-one-box"));
                self.report(first.occasion, &first.actor, finding);
            }
        }
    }
}
