//! Findings from the queries that scripts made. Why a collider was left out is asked of the world
//! after the frame.

use std::collections::BTreeMap;

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::{LogEntry, MissReason, QueryEntry},
    rules::{Query, RayMode},
};

/// Rays from one place in one frame.
const MANY_RAYS: usize = 20;
/// Asking why costs a look at every collider, so it is done in the first frames and then in one of
/// so many.
const SAMPLING: u32 = 10;

impl FrameCheck<'_> {
    pub(super) fn query(&mut self, entry: &QueryEntry) {
        let (frame, name) = (self.frame, || {
            self.speaker_name(entry.occasion, &entry.actor)
        });
        let is_sampled = frame.number() <= SAMPLING
            || frame.number().is_multiple_of(SAMPLING)
            || frame.log().len() < 100;
        let finding = match entry.query {
            _ if entry.answer.throws => Some(Finding::new(
                Rule::QueryUnavailable,
                msg!("finding-query-early", name = name()),
                msg!("advice-query-in-start"),
            )),
            Query::Ray { .. } if !frame.rules().rays.exist => Some(Finding::new(
                Rule::QueryUnavailable,
                msg!("finding-builtin-ray", name = name()),
                msg!("advice-use-box2d"),
            )),
            Query::Ray { mode, .. }
                if is_sampled && (mode == RayMode::AllClosest || entry.answer.hits.is_empty()) =>
            {
                self.ray(entry, &name())
            }
            _ => None,
        };
        finding
            .into_iter()
            .for_each(|finding| self.report(entry.occasion, &entry.actor, finding));
    }

    fn ray(&self, entry: &QueryEntry, name: &str) -> Option<Finding> {
        let (frame, Query::Ray { to, .. }) = (self.frame, entry.query) else {
            return None;
        };
        let inquiry = frame.inquire(&entry.query);
        let misses = frame.misses(&entry.query, &inquiry);
        let with = |reason| {
            misses
                .iter()
                .filter(move |miss| miss.reason == reason)
                .map(|miss| miss.collider)
        };
        let lost: Vec<_> = with(MissReason::LostByAllClosest)
            .filter(|&id| entry.answer.hits.iter().all(|hit| hit.collider != id))
            .collect();
        if !lost.is_empty() {
            let names: Vec<_> = lost.iter().take(6).map(|&id| self.name(id)).collect();
            let message = msg!(
                "finding-allclosest-lost",
                name = name,
                count = lost.len(),
                names = names.join(", ")
            );
            return Some(self.about(
                &lost,
                Finding::new(Rule::AllClosestMissed, message, msg!("advice-use-all")),
            ));
        }
        let holder = with(MissReason::HoldsStart)
            .next()
            .filter(|_| entry.answer.hits.is_empty())?;
        let message = match frame.pieces(holder).iter().any(|piece| piece.contains(to)) {
            true => msg!(
                "finding-ray-never-leaves",
                name = name,
                holder = self.name(holder)
            ),
            false => msg!(
                "finding-ray-inside",
                name = name,
                holder = self.name(holder)
            ),
        };
        Some(self.about(
            &[holder],
            Finding::new(Rule::RayStartsInside, message, msg!("advice-start-at-edge")),
        ))
    }

    pub(super) fn crowds_of_rays(&mut self) {
        let mut by_start = BTreeMap::<_, (usize, &QueryEntry)>::new();
        for entry in self.frame.log() {
            if let LogEntry::Query(
                entry @ QueryEntry {
                    query: Query::Ray { from, .. },
                    ..
                },
            ) = entry
            {
                by_start
                    .entry(from.to_array().map(f64::to_bits))
                    .or_insert((0, entry))
                    .0 += 1;
            }
        }
        for (count, entry) in by_start
            .into_values()
            .filter(|(count, _)| *count >= MANY_RAYS)
        {
            let message = msg!(
                "finding-many-rays",
                name = self.speaker_name(entry.occasion, &entry.actor),
                count = count
            );
            self.report(
                entry.occasion,
                &entry.actor,
                Finding::new(Rule::ManyQueries, message, msg!("advice-one-box")),
            );
        }
    }
}
