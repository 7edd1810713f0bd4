//! Findings from the callbacks that game code handles: repeats, and sleep that silences them.

use std::collections::BTreeSet;

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::{CallbackEntry, ComponentId, EndReason, LogEntry, NodeId},
    physics::BodyKind,
    rules::Callback,
    scene::{Handler, Trigger},
};

impl FrameCheck<'_> {
    /// Looks at the callbacks in which game code did or said something. The colliders that handled
    /// a solve callback are added to `solving`.
    pub(super) fn handled_callbacks(&mut self, solving: &mut BTreeSet<ComponentId>) {
        let mut checked_begins = BTreeSet::new();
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
                        self.found.extend(self.repeated_begin(handled));
                    }
                }
                Callback::PreSolve | Callback::PostSolve => {
                    solving.extend(self.acting_collider(occasion, actor));
                }
                Callback::End => {}
            }
        }
    }

    /// A BEGIN between two nodes that were touching already.
    fn repeated_begin(&self, begin: &CallbackEntry) -> Option<Finding> {
        let frame = self.frame;
        let nodes = self.sorted_nodes(begin.colliders);
        let is_same_pair = |colliders| self.sorted_nodes(colliders) == nodes;

        let mut earlier = frame
            .callbacks()
            .take_while(|entry| entry.number < begin.number);
        let was_rebuilt = earlier
            .any(|entry| entry.end == Some(EndReason::Rebuilt) && is_same_pair(entry.colliders));

        let node_a = frame.component(begin.colliders[0]).node;
        let mut touches = frame
            .colliders_of(node_a)
            .flat_map(|id| frame.touches_of(id));
        let touches_elsewhere =
            touches.any(|touch| touch.serial != begin.serial && is_same_pair(touch.colliders));

        let [a, b] = begin.colliders.map(|id| self.name(id));
        let message = if was_rebuilt {
            msg!("finding-begin-rebuilt", a = a, b = b)
        } else if touches_elsewhere {
            msg!("finding-begin-pieces", a = a, b = b)
        } else {
            return None;
        };
        let mut finding = Finding::new(Rule::RepeatedBegin, message, msg!("advice-count-touches"));
        finding.callback = Some(begin.number);
        Some(self.name_nodes(&begin.colliders, finding))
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
