//! Rays that gave something else than their script was after. Why a collider was left out is asked
//! of the world after the frame.

use super::{FrameCheck, Suspect, line_of};
use crate::{
    diagnose::findings::{
        Finding, Rule,
        lead::Lead,
        patches::{RayRewrite, Rewrite},
        rays,
    },
    frame::{Actor, ComponentId, Miss, MissReason, NodeId, QueryEntry},
    geometry::Vec2,
    physics::Body,
    rules::{Group, PIXELS_PER_METRE, Query, RayMode},
    scene::Component,
};

/// Asking why costs a look at every collider, so in a busy run it is done in this many frames at
/// the start, and then in one of so many.
const SAMPLING_PERIOD: u32 = 10;
/// A frame with fewer entries in its log is not busy.
const BUSY_LOG: usize = 100;
/// The most colliders that a message names.
const MOST_NAMED: usize = 6;
/// In pixels. A ray that starts this near to a node's collider may be that node's.
const OWN_MARGIN: f64 = 8.0;
/// In pixels. A ray that starts nearer to the origin may well end a pixel from it.
const FAR_FROM_ORIGIN: f64 = 64.0;
const UNIT_TOLERANCE: f64 = 1e-3;

/// A ray, with the entry that tells of it.
#[derive(Clone, Copy)]
struct Cast<'a> {
    entry: &'a QueryEntry,
    from: Vec2,
    to: Vec2,
    mode: RayMode,
    mask: u32,
}

impl FrameCheck<'_> {
    pub(super) fn ray(&mut self, entry: &QueryEntry) -> Option<Finding> {
        let Query::Ray {
            from,
            to,
            mode,
            mask,
        } = entry.query
        else {
            return None;
        };
        let cast = Cast {
            entry,
            from,
            to,
            mode,
            mask,
        };
        if (to.length() - 1.0).abs() < UNIT_TOLERANCE && from.length() > FAR_FROM_ORIGIN {
            return Some(rays::direction_for_end(&self.asker(entry)));
        }
        // A mask that finds something is one that is meant.
        if mask != u32::MAX
            && !entry.answer.hits.is_empty()
            && let Some(place) = line_of(&entry.actor)
        {
            self.cleared.push(Suspect(
                Rule::RayMaskSkipped,
                Some(place.file),
                Some(place.line),
            ));
        }
        if let Some(finding) = self.point_overwritten(cast) {
            return Some(finding);
        }
        if !self.is_sampled() {
            return None;
        }
        self.hit_itself(cast)
            .or_else(|| self.missed(cast))
            .or_else(|| self.first_hit_is_farther(cast))
    }

    fn is_sampled(&self) -> bool {
        let number = self.frame.number();
        number <= SAMPLING_PERIOD
            || number.is_multiple_of(SAMPLING_PERIOD)
            || self.frame.log().len() < BUSY_LOG
    }

    fn point_overwritten(&self, cast: Cast<'_>) -> Option<Finding> {
        let left_out = cast.entry.answer.point_taken_from?;
        let hit = cast.entry.answer.hits.first()?.collider;
        let message = msg!(
            "finding-point-overwritten",
            name = self.asker(cast.entry),
            hit = self.name(hit),
            other = self.name(left_out)
        );
        let finding = Finding::new(
            Rule::ClosestPointOverwritten,
            message,
            msg!("advice-use-all"),
        )
        .with_rewrite(Rewrite::Ray(None, RayRewrite::Sort));
        Some(self.name_nodes(&[hit, left_out], finding.with_lead(Lead::PointOverwritten)))
    }

    fn first_hit_is_farther(&self, cast: Cast<'_>) -> Option<Finding> {
        let Cast { from, to, mask, .. } = cast;
        let first = cast.entry.answer.hits.first()?;
        let crossed = match cast.mode {
            RayMode::Closest => return None,
            RayMode::Any => {
                self.frame
                    .answer(&Query::Ray {
                        from,
                        to,
                        mode: RayMode::All,
                        mask,
                    })
                    .hits
            }
            RayMode::All | RayMode::AllClosest => cast.entry.answer.hits.clone(),
        };
        let nearest = crossed
            .iter()
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
        if nearest.collider == first.collider || nearest.fraction >= first.fraction {
            return None;
        }
        let message = msg!(
            "finding-first-hit-farther",
            name = self.asker(cast.entry),
            mode = cast.mode.name(),
            first = self.name(first.collider),
            nearest = self.name(nearest.collider)
        );
        let finding = Finding::new(Rule::RayOrderAssumed, message, msg!("advice-sort-hits"));
        Some(self.name_nodes(
            &[first.collider, nearest.collider],
            finding.with_lead(Lead::FirstHitIsFarther),
        ))
    }

    fn hit_itself(&self, cast: Cast<'_>) -> Option<Finding> {
        let mut hit = cast.entry.answer.hits.iter().map(|hit| hit.collider);
        let own = hit.find(|&collider| self.is_casters_own(cast, collider))?;
        let message = msg!(
            "finding-ray-hits-self",
            name = self.asker(cast.entry),
            own = self.name(own)
        );
        let mut finding = Finding::new(Rule::RayHitsSelf, message, msg!("advice-leave-out-self"))
            .with_rewrite(Rewrite::Ray(None, RayRewrite::LeaveOutSelf));
        if cast.mode == RayMode::All {
            finding.lead = Some(Lead::OwnHitAmongAll);
        }
        Some(self.name_nodes(&[own], finding))
    }

    /// A run does not know which component is casting. So this is a collider of a moving body that
    /// the ray starts in, or of a node with the script that it starts at.
    fn is_casters_own(&self, cast: Cast<'_>, collider: ComponentId) -> bool {
        let frame = self.frame;
        let Some(node) = frame
            .find_component(collider)
            .map(|component| component.node)
        else {
            return false;
        };
        let starts_within = |top: NodeId| {
            let mut pieces = frame.colliders_of(top).flat_map(|id| frame.pieces(id));
            pieces
                .any(|piece| piece.contains(cast.from) || piece.distance_to(cast.from) < OWN_MARGIN)
        };
        let holds_start = |id| {
            frame
                .pieces(id)
                .iter()
                .any(|piece| piece.contains(cast.from))
        };
        // One that was hit, and holds the start by now, has flown over it since.
        let was_hit = |id| cast.entry.answer.hits.iter().any(|hit| hit.collider == id);
        if self.can_move(collider)
            && frame
                .colliders_of(node)
                .any(|id| holds_start(id) && !was_hit(id))
        {
            return true;
        }
        let Actor::Script(Some(place)) = &cast.entry.actor else {
            return false;
        };
        let has_script = |id: NodeId| {
            let mut components = frame.node(id).components.iter();
            components.any(|&id| matches!(&*frame.component(id).data, Component::Script(script) if *script.file == *place.file))
        };
        let mut owners = frame.ancestry(node).take(2);
        owners.any(|owner| has_script(owner) && starts_within(owner))
    }

    fn missed(&self, cast: Cast<'_>) -> Option<Finding> {
        let entry = cast.entry;
        let hits = &entry.answer.hits;
        let may_be_cut_off =
            cast.mask != u32::MAX && self.frame.rules().release.masked_fixture_ends_ray;
        if !hits.is_empty() && cast.mode != RayMode::AllClosest && !may_be_cut_off {
            return None;
        }
        let mut misses = self
            .frame
            .misses(&entry.query, &self.frame.inquire(&entry.query));
        // The world has moved on since the script asked, so the script may have got what the same
        // query misses now.
        misses.retain(|miss| hits.iter().all(|hit| hit.collider != miss.collider));
        let for_reason = |reason| -> Vec<_> {
            let missed = misses.iter().filter(|miss| miss.reason == reason);
            missed.map(|miss| miss.collider).collect()
        };

        if let [lost, ..] = for_reason(MissReason::EndedByMask)[..] {
            let message = msg!(
                "finding-mask-ended-ray",
                name = self.asker(entry),
                lost = self.name(lost)
            );
            return Some(self.name_nodes(&[lost], rays::ended_by_mask(message)));
        }
        let lost = for_reason(MissReason::LostByAllClosest);
        if !lost.is_empty() && cast.mode == RayMode::AllClosest {
            return Some(self.lost_by_all_closest(entry, &lost));
        }
        if !hits.is_empty() {
            return None;
        }
        let skipped = misses
            .iter()
            .filter_map(|miss| self.skipped_by_mask(cast, miss));
        skipped.min_by_key(|finding| finding.severity).or_else(|| {
            let holders = for_reason(MissReason::HoldsStart).into_iter();
            holders
                .filter_map(|holder| self.starts_inside(cast, holder))
                .next()
        })
    }

    /// A mask is there to leave things out. So there must be a sign that this one was wanted.
    fn skipped_by_mask(&self, cast: Cast<'_>, miss: &Miss) -> Option<Finding> {
        let frame = self.frame;
        if !matches!(miss.reason, MissReason::MaskedOut(_))
            || self.is_casters_own(cast, miss.collider)
        {
            return None;
        }
        let group = frame.filtering_group(miss.collider);
        let name = self.asker(cast.entry);
        let skipped = self.name(miss.collider);
        let label = frame.matrix().label(group);
        let is_target = |id: ComponentId| {
            frame.filter_of(id).category & cast.mask != 0 && !self.is_casters_own(cast, id)
        };
        let body = frame
            .body_of_collider(miss.collider)
            .and_then(|id| frame.body(id));
        let row = group.row()?;

        let finding = if row as u32 == cast.mask {
            let message = msg!(
                "finding-mask-is-row",
                name = name,
                skipped = skipped,
                group = label,
                row = row,
                value = group.0
            );
            Finding::new(
                Rule::RayMaskSkipped,
                message,
                msg!("advice-use-bit", row = row),
            )
            .with_rewrite(Rewrite::Ray(None, RayRewrite::MaskOfRow(row)))
            .with_lead(Lead::MaskIsRowNumber)
        } else if body
            .is_some_and(|body| body.group.bits() == cast.mask && body.group != Group::DEFAULT)
        {
            let message = msg!(
                "finding-mask-of-body",
                name = name,
                skipped = skipped,
                group = label
            );
            Finding::new(Rule::RayMaskSkipped, message, msg!("advice-group-hidden"))
        } else if !frame.colliders().any(is_target) {
            // What it is meant for may not have been spawned yet.
            let message = msg!(
                "finding-mask-skipped",
                name = name,
                skipped = skipped,
                group = label,
                mask = cast.mask
            );
            Finding::new(Rule::RayMaskSkipped, message, msg!("advice-group-or-mask")).into_note()
        } else {
            return None;
        };
        let finding = self.name_nodes(&[miss.collider], finding);
        Some(if frame.colliders().any(is_target) {
            finding.into_note()
        } else {
            finding
        })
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
        self.name_nodes(
            lost,
            finding.with_rewrite(Rewrite::Ray(None, RayRewrite::Sort)),
        )
    }

    /// None for the usual ray from the middle of a hero, which is meant to leave it unseen.
    fn starts_inside(&self, cast: Cast<'_>, collider: ComponentId) -> Option<Finding> {
        let name = self.asker(cast.entry);
        let holder = self.name(collider);
        let is_wanted = self.frame.filter_of(collider).category & cast.mask != 0;
        let is_own = self.is_casters_own(cast, collider);
        // The collider has moved since the ray was cast, so the end must be in it at both places.
        let velocity = self
            .body_holding(collider)
            .map_or(Vec2::ZERO, Body::linear_velocity);
        let moved = velocity * PIXELS_PER_METRE * self.step_seconds();
        let pieces = self.frame.pieces(collider);
        let is_inside = |point: Vec2| pieces.iter().any(|piece| piece.contains(point));
        let ends_inside = is_inside(cast.to) && is_inside(cast.to + moved);
        let message = if ends_inside && (is_own || is_wanted) {
            msg!("finding-ray-never-leaves", name = name, holder = holder)
        } else if is_wanted && !is_own {
            msg!("finding-ray-inside", name = name, holder = holder)
        } else {
            return None;
        };
        let finding = Finding::new(Rule::RayStartsInside, message, msg!("advice-start-at-edge"));
        Some(self.name_nodes(&[collider], finding))
    }
}
