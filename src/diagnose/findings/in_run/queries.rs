//! Queries that can't work, and too many rays.

use std::collections::BTreeMap;

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::{LogEntry, QueryEntry},
    rules::Query,
};

/// Rays from one place in one frame.
const MANY_RAYS: usize = 20;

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

    fn query_finding(&mut self, entry: &QueryEntry) -> Option<Finding> {
        if entry.answer.throws {
            let message = msg!("finding-query-early", name = self.asker(entry));
            let advice = msg!("advice-query-in-start");
            return Some(Finding::new(Rule::QueryUnavailable, message, advice));
        }
        if !matches!(entry.query, Query::Ray { .. }) {
            return None;
        }
        if !self.frame.rules().rays.exist {
            let message = msg!("finding-builtin-ray", name = self.asker(entry));
            return Some(Finding::new(
                Rule::QueryUnavailable,
                message,
                msg!("advice-use-box2d"),
            ));
        }
        self.ray(entry)
    }

    pub(super) fn asker(&self, entry: &QueryEntry) -> String {
        self.actor_name(entry.occasion, &entry.actor)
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
