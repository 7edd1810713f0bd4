//! Findings from the callbacks that game code handles: repeats, and sleep that silences them.

use std::collections::{BTreeMap, BTreeSet};

use super::{FrameCheck, line_of, other_than};
use crate::{
    diagnose::findings::{Finding, Rule, lead::Lead, patches::Rewrite, traits::Traits},
    frame::{Action, CallbackEntry, ComponentId, EndReason, LogEntry, NodeId, PoseChange},
    physics::BodyKind,
    rules::Callback,
    scene::{Handler, Trigger},
};

impl FrameCheck<'_> {
    /// Looks at the callbacks in which game code did or said something. The colliders that handled
    /// a solve callback are added to `solving`.
    pub(super) fn handled_callbacks(&mut self, solving: &mut BTreeSet<ComponentId>) {
        let mut checked_begins = BTreeSet::new();
        // For each pair of nodes, the first callback that ended a touch of theirs for a rebuilding.
        let mut rebuilt_in = BTreeMap::new();
        for entry in self.frame.callbacks() {
            if entry.end == Some(EndReason::Rebuilt) {
                rebuilt_in
                    .entry(self.sorted_nodes(entry.colliders))
                    .or_insert(entry.number);
            }
        }
        for entry in self.frame.log() {
            let (occasion, actor) = match entry {
                LogEntry::Action(action) => (action.occasion, &action.actor),
                LogEntry::Remark(remark) => (remark.occasion, &remark.actor),
                _ => continue,
            };
            let Some(handled) = self.callback(occasion) else {
                continue;
            };
            match handled.callback {
                Callback::Begin => {
                    let is_unchecked = checked_begins.insert(handled.number);
                    if is_unchecked {
                        self.found.extend(self.repeated_begin(handled, &rebuilt_in));
                    }
                }
                Callback::PreSolve | Callback::PostSolve => {
                    solving.extend(self.acting_collider(occasion, actor));
                }
                Callback::End => {}
            }
        }
    }

    /// It is a mistake only if the handler was waiting for the two the other way round.
    pub(super) fn told_to_system(&self, begin: &CallbackEntry) -> Finding {
        let pair = begin.colliders.map(|id| Traits::in_frame(self.frame, id));
        let message = msg!(
            "finding-pair-came-swapped",
            a = &pair[0].name,
            b = &pair[1].name
        );
        let finding = Finding::new(
            Rule::AssumesColliderOrder,
            message,
            msg!("advice-test-both"),
        );
        self.name_nodes(
            &begin.colliders,
            finding.with_lead(Lead::ToldToSystem(pair)),
        )
    }

    /// A BEGIN between two nodes that were touching already.
    fn repeated_begin(
        &self,
        begin: &CallbackEntry,
        rebuilt_in: &BTreeMap<[NodeId; 2], u32>,
    ) -> Option<Finding> {
        let frame = self.frame;
        let nodes = self.sorted_nodes(begin.colliders);
        let is_same_pair = |colliders| self.sorted_nodes(colliders) == nodes;

        let was_rebuilt = rebuilt_in
            .get(&nodes)
            .is_some_and(|&number| number < begin.number);

        let node_a = frame.component(begin.colliders[0]).node;
        let mut touches = frame
            .colliders_of(node_a)
            .flat_map(|id| frame.touches_of(id));
        let touches_elsewhere =
            touches.any(|touch| touch.serial != begin.serial && is_same_pair(touch.colliders));

        let [a, b] = begin.colliders.map(|id| self.name(id));
        let mut finding = if was_rebuilt {
            if let Some(finding) = self.rebuilt_by_scale(begin) {
                return Some(finding);
            }
            let message = msg!("finding-begin-rebuilt", a = a, b = b);
            Finding::new(Rule::RepeatedBegin, message, msg!("advice-rebuild-seldom"))
        } else if touches_elsewhere {
            let message = msg!("finding-begin-pieces", a = a, b = b);
            Finding::new(Rule::RepeatedBegin, message, msg!("advice-count-touches"))
        } else {
            return None;
        };
        finding.callback = Some(begin.number);
        Some(self.name_nodes(&begin.colliders, finding))
    }

    fn rebuilt_by_scale(&self, begin: &CallbackEntry) -> Option<Finding> {
        let frame = self.frame;
        let (entry, top, own) = self.actions().find_map(|entry| {
            let Action::Move(top, PoseChange::Scale(_) | PoseChange::WorldScale(_)) = entry.action
            else {
                return None;
            };
            let is_under = |&id: &ComponentId| {
                frame
                    .ancestry(frame.component(id).node)
                    .any(|above| above == top)
            };
            Some((entry, top, begin.colliders.into_iter().find(is_under)?))
        })?;
        let other = other_than(own, begin.colliders);
        let message = msg!(
            "finding-scale-rebuilds",
            name = self.name(own),
            other = self.name(other)
        );
        let mut finding = Finding::new(
            Rule::ScaleRebuildsCollider,
            message,
            msg!("advice-scale-child"),
        );
        if let [child] = frame.node(top).children[..]
            && frame
                .subtree(child)
                .all(|node| frame.colliders_of(node).next().is_none())
        {
            finding.rewrite = Some(Rewrite::ScaleChild(frame.node(child).name.to_string()));
        }
        let mut handlers = Vec::new();
        for (remark, during) in self
            .handlers_run()
            .filter(|(_, during)| during.number == begin.number)
        {
            let told = self
                .acting_collider(remark.occasion, &remark.actor)
                .unwrap_or(own);
            let heard_of = Traits::in_frame(frame, other_than(told, during.colliders));
            handlers.extend(line_of(&remark.actor).map(|place| (place, heard_of)));
        }
        finding.place = line_of(&entry.actor);
        finding.callback = Some(begin.number);
        Some(self.name_nodes(&[own, other], finding.with_lead(Lead::BegunAgain(handlers))))
    }

    /// cocos2d-x pairs static shapes too, and calls back in every step for as long as they touch.
    pub(super) fn static_shapes_that_notify(&mut self) {
        // Fewer may be meant, and cost little.
        const MANY_PAIRS: usize = 8;
        if !self.frame.rules().filters_by_masks() {
            return;
        }
        let pairs: Vec<_> = self
            .frame
            .callbacks()
            .filter(|entry| {
                entry.callback == Callback::Begin
                    && entry.audience.is_ok()
                    && entry.colliders.into_iter().all(|id| self.is_scenery(id))
            })
            .collect();
        if pairs.len() >= MANY_PAIRS {
            let [a, b] = pairs[0].colliders.map(|id| self.name(id));
            let message = msg!("finding-static-tiles", count = pairs.len(), a = a, b = b);
            let finding =
                Finding::new(Rule::StaticTilesNotify, message, msg!("advice-quiet-tiles"));
            self.found
                .push(self.name_nodes(&pairs[0].colliders, finding));
        }
    }

    /// The same whichever collider is A.
    fn sorted_nodes(&self, colliders: [ComponentId; 2]) -> [NodeId; 2] {
        let mut nodes = colliders.map(|id| self.frame.component(id).node);
        nodes.sort();
        nodes
    }

    /// Reports the colliders whose solve callbacks have stopped although they still touch. Those,
    /// and the ones that no longer touch, are taken out of `solving`.
    pub(super) fn silenced_by_sleep(&mut self, solving: &mut BTreeSet<ComponentId>) {
        let mut stopped = Vec::new();
        for &collider in solving.iter() {
            let Some(touch) = self.frame.touches_of(collider).next() else {
                stopped.push(collider);
                continue;
            };
            if self.is_asleep_with_all_it_touches(collider) {
                stopped.push(collider);
                self.found
                    .extend(self.fell_asleep(collider, touch.colliders));
            }
        }
        for collider in stopped {
            solving.remove(&collider);
        }
    }

    fn is_asleep_with_all_it_touches(&self, collider: ComponentId) -> bool {
        let is_at_rest = |id: ComponentId| {
            let body = self.body_holding(id);
            body.is_some_and(|body| !body.is_awake() || body.kind() == BodyKind::Static)
        };
        let mut touches = self.frame.touches_of(collider);
        is_at_rest(collider) && touches.all(|touch| touch.colliders.into_iter().all(is_at_rest))
    }

    fn fell_asleep(&self, collider: ComponentId, pair: [ComponentId; 2]) -> Option<Finding> {
        if self
            .frame
            .handlers_of(Some(collider))
            .iter()
            .any(wants_only_first_solves)
        {
            return None;
        }
        let message = msg!("finding-solve-asleep", name = self.name(collider));
        let finding = Finding::new(
            Rule::SolveCallbackNeverFires,
            message,
            msg!("advice-no-sleep"),
        );
        let mut colliders = vec![collider];
        colliders.extend(pair.into_iter().filter(|&other| other != collider));
        Some(self.name_nodes(&colliders, finding.into_note()))
    }
}

/// Such a handler loses nothing when the callbacks stop.
fn wants_only_first_solves(handler: &Handler) -> bool {
    handler.when.first.is_some() && matches!(handler.on, Trigger::PreSolve | Trigger::PostSolve)
}
