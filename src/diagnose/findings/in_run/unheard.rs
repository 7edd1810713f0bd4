//! Pairs that code brings together, and that the engine never looks at: it skips a pair unless one
//! of its bodies is awake, and a static body never is.

use std::collections::BTreeSet;

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule, lead::Lead, traits::Traits},
    frame::{Action, ActionEntry, Actor, ComponentId, NodeId, Phase, PoseChange},
    physics::{BodyKind, FixtureId},
    scene::Body,
};

/// A level that scrolls moves all its scenery in every frame. Of more colliders than this, we look
/// at the overlaps only in one frame of so many.
const MANY_COLLIDERS: usize = 32;
const SAMPLING_PERIOD: u32 = 15;

impl FrameCheck<'_> {
    /// `known` are the pairs that were reported already.
    pub(super) fn unheard_overlaps(&mut self, known: &mut BTreeSet<[ComponentId; 2]>) {
        let frame = self.frame;
        if !frame.rules().needs_listener_flag() || frame.sub_steps() == 0 {
            return;
        }
        let mut looked_at = 0;
        for entry in self.actions() {
            let Some(top) = self.node_brought_by(entry) else {
                continue;
            };
            let colliders = frame.subtree(top).flat_map(|node| frame.colliders_of(node));
            for &fixture in colliders.flat_map(|id| frame.fixtures_of(id)) {
                if !self.is_at_rest(fixture) {
                    continue;
                }
                looked_at += 1;
                if looked_at > MANY_COLLIDERS && !frame.number().is_multiple_of(SAMPLING_PERIOD) {
                    return;
                }
                for other in self.unheard_with(fixture, top) {
                    let mut pair = [fixture, other].map(|id| frame.marks(id).collider);
                    pair.sort();
                    if !known.contains(&pair)
                        && let Some(finding) = self.unheard(entry, [fixture, other])
                    {
                        known.insert(pair);
                        self.report(entry.occasion, &entry.actor, finding);
                    }
                }
            }
        }
    }

    /// The node that a script moves, or whose colliders it puts into the world.
    fn node_brought_by(&self, entry: &ActionEntry) -> Option<NodeId> {
        let node = match entry.action {
            Action::Move(node, PoseChange::Position(_) | PoseChange::WorldPosition(_))
            | Action::SetActive(node, true)
            | Action::SetParent { node, .. } => node,
            Action::SetEnabled(id, true) => self.frame.find_component(id)?.node,
            _ => return None,
        };
        self.frame.find_node(node)?;
        // What is done after the step has not had its turn yet.
        let is_before_step = entry.occasion.phase == Phase::Update;
        (is_before_step && matches!(entry.actor, Actor::Script(_))).then_some(node)
    }

    fn is_static(&self, fixture: FixtureId) -> bool {
        self.body_of_fixture(fixture).kind() == BodyKind::Static
    }

    fn is_at_rest(&self, fixture: FixtureId) -> bool {
        self.is_static(fixture) || !self.body_of_fixture(fixture).is_awake()
    }

    /// Those that overlap it, would report, and were not moved along with it.
    fn unheard_with(&self, fixture: FixtureId, top: NodeId) -> Vec<FixtureId> {
        let frame = self.frame;
        let own = frame.marks(fixture).collider;
        let mut found = Vec::new();
        frame
            .world()
            .tree()
            .query(&frame.world().tight_box(fixture), &mut (), |other| {
                let collider = frame.marks(other).collider;
                if self.is_at_rest(other)
                    && frame.new_contact_reports([fixture, other])
                    && frame.filter_accepts([fixture, other])
                    && frame
                        .ancestry(frame.component(collider).node)
                        .all(|above| above != top)
                    && frame
                        .fixture_outline(fixture)
                        .overlaps(&frame.fixture_outline(other))
                    && frame
                        .touches_of(own)
                        .all(|touch| !touch.colliders.contains(&collider))
                {
                    found.push(other);
                }
                true
            });
        found
    }

    /// The first fixture is the one that was brought.
    fn unheard(&self, entry: &ActionEntry, pair: [FixtureId; 2]) -> Option<Finding> {
        let frame = self.frame;
        let colliders = pair.map(|id| frame.marks(id).collider);
        let [a, b] = colliders.map(|id| self.name(id));
        let edit = |side: usize, change: fn(&mut Body)| {
            self.body_edit(frame.body_of_collider(colliders[side])?, change)
        };
        let sleeper = pair.iter().rposition(|&id| !self.is_static(id));
        let finding = if let Some(side) = sleeper {
            let name = self.name(colliders[side]);
            let message = msg!("finding-sleeping-pair", a = a, b = b, name = name);
            Finding::new(
                Rule::SleepingPair,
                message,
                msg!("advice-keep-awake", name = name),
            )
            .with_edit(edit(side, |body| body.allow_sleep = false))
        } else if matches!(entry.action, Action::Move(..)) {
            Finding::new(
                Rule::StaticPair,
                msg!("finding-static-pair", a = a, b = b),
                msg!("advice-kinematic", name = a),
            )
            .with_edit(edit(0, Body::let_code_move))
        } else {
            return None;
        };
        let lead = Lead::Unheard {
            sides: colliders.map(|id| Traits::in_frame(frame, id)),
            listening: pair.map(|id| frame.marks(id).hearing.listening),
            expects_others: pair.map(|id| sleeper.is_none() && self.can_meet_moving_body(id)),
        };
        Some(self.name_nodes(&colliders, finding.with_lead(lead)))
    }

    fn can_meet_moving_body(&self, fixture: FixtureId) -> bool {
        let moving = self
            .frame
            .bodies()
            .filter(|(_, body)| body.kind() != BodyKind::Static);
        let mut fixtures = moving.flat_map(|(_, body)| body.fixtures());
        fixtures.any(|&other| self.frame.filter_accepts([fixture, other]))
    }
}
