//! Handlers that wait for a collider which can never give them what they wait for.

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, IndexedNodeId, Rule, node_index::SavedCollider, patches::Rewrite,
    },
    rules::Callback,
    scene::Body,
    script::reading::{
        Act, BodyOperation, ColliderOperation, ColliderPick, Emitter, Fact, Identities,
        NodeOperation, ScriptRun, Subscription, Work,
    },
};

/// A script on many nodes is judged by so many of them.
const MOST_OWN_COLLIDERS: usize = 16;

impl<'a> SourceCheck<'a> {
    /// For a subscription or a fact in a handler, the colliders that the handler is subscribed on.
    pub(super) fn own_colliders(&self, fact: &Fact) -> Vec<SavedCollider<'a>> {
        let subscription = fact.subscription().or(self.index.reading.handling(fact));
        let Some(Emitter::Collider(node, pick)) = subscription.map(|found| &found.emitter) else {
            return Vec::new();
        };
        let nodes = self.nodes(fact, node).into_iter();
        nodes.flat_map(|id| self.picked(id, *pick)).collect()
    }

    pub(super) fn picked(&self, id: IndexedNodeId, pick: ColliderPick) -> Vec<SavedCollider<'a>> {
        let places = pick.places_in(self.index.node(id)).into_iter();
        places
            .filter_map(|place| self.index.colliders_of(id).nth(place))
            .collect()
    }

    /// Those that can meet one of the handler's own, and pass its tests. Empty if we can't tell.
    fn partners(&self, own: &[SavedCollider<'_>], tests: &Identities) -> Vec<SavedCollider<'a>> {
        if self.code_decides_meetings && tests.is_empty() {
            return Vec::new();
        }
        let own = &own[..own.len().min(MOST_OWN_COLLIDERS)];
        let mut partners = self.colliders.clone();
        partners.retain(|&other| {
            own.iter().any(|&own| self.index.can_meet(own, other))
                && self.index.passes(other, tests)
        });
        partners
    }

    /// The first partner, if there are some and all are sensors for good.
    fn only_sensors(
        &self,
        own: &[SavedCollider<'_>],
        tests: &Identities,
    ) -> Option<SavedCollider<'a>> {
        let partners = self.partners(own, tests);
        let first = *partners.first()?;
        self.are_sensors(&partners).then_some(first)
    }

    fn are_sensors(&self, colliders: &[SavedCollider<'_>]) -> bool {
        if colliders.is_empty() || !colliders.iter().all(|saved| saved.collider.sensor) {
            return false;
        }
        let is_switched = self
            .index
            .touched_by(|act| matches!(act, Act::Collider(.., ColliderOperation::Sensor(_))));
        !colliders.iter().any(|saved| is_switched(saved.node))
    }

    pub(super) fn manifold_of_sensor(&mut self, fact: &Fact) {
        let index = self.index;
        if index.reading.handling(fact).is_none() {
            return;
        }
        let own = self.own_colliders(fact);
        let sensor = if self.are_sensors(&own) {
            own[0]
        } else if let Some(other) = self.only_sensors(&own, &fact.identities) {
            other
        } else {
            return;
        };
        // One line is enough to show it by.
        let mut of_run = index.reading.facts_of(fact.run).iter();
        let first =
            of_run.find(|other| other.act == fact.act && other.identities == fact.identities);
        if index.reading.runs[fact.run].checks_manifold
            || first.is_some_and(|first| first.site != fact.site)
        {
            return;
        }
        let message = msg!(
            "finding-sensor-manifold",
            name = self.name(fact),
            sensor = &index.node(sensor.node).name
        );
        let finding = Finding::new(
            Rule::SensorHasNoManifold,
            message,
            msg!("advice-use-position"),
        );
        self.report(fact, finding.with_rewrite(Rewrite::UseOthersPosition));
    }

    /// For a subscription on a collider.
    pub(super) fn waits_in_vain(&mut self, fact: &Fact, subscription: &Subscription) {
        let own = self.own_colliders(fact);
        let Some(handler) = self
            .index
            .reading
            .handler_of(fact)
            .filter(|_| !own.is_empty())
        else {
            return;
        };
        let mut found = Vec::from_iter(self.other_collider_unheard(fact, subscription, handler));
        if self.index.is_box2d() {
            found.extend(match subscription.callback {
                Callback::PreSolve | Callback::PostSolve => {
                    self.solve_with_sensor(subscription, handler, &own)
                }
                Callback::Begin => self.both_static(handler, &own),
                Callback::End => None,
            });
        }
        for finding in found {
            self.report_of_handler(fact, finding);
        }
    }

    fn solve_with_sensor(
        &self,
        subscription: &Subscription,
        handler: &ScriptRun,
        own: &[SavedCollider<'_>],
    ) -> Option<Finding> {
        // That has a finding of its own.
        if self.are_sensors(own) {
            return None;
        }
        let sensor_of = |work: &Work| self.only_sensors(own, &work.for_other);
        let sensor = handler.work.iter().find_map(sensor_of)?;
        let message = msg!(
            "finding-solve-other-sensor",
            name = &self.index.node(own[0].node).name,
            callback = subscription.callback.name(),
            sensor = &self.index.node(sensor.node).name
        );
        let finding = Finding::new(
            Rule::SolveCallbackNeverFires,
            message,
            msg!("advice-use-begin"),
        );
        let is_all_for_sensors = handler.work.iter().all(|work| sensor_of(work).is_some());
        let rewrite = self
            .move_to_begin(subscription, handler)
            .filter(|_| is_all_for_sensors);
        Some(
            self.index
                .name_node(own[0].node, finding.with_rewrite(rewrite)),
        )
    }

    /// None if the handler needs the contact, or is subscribed there already.
    pub(super) fn move_to_begin(
        &self,
        subscription: &Subscription,
        handler: &ScriptRun,
    ) -> Option<Rewrite> {
        let reading = self.index.reading;
        let mut facts = reading.facts[handler.facts.clone()].iter();
        let mut begins = reading.handlers_in(handler.owner, Callback::Begin);
        let can_move = !facts.any(|fact| matches!(fact.act, Act::UseContact { .. }))
            && !begins.any(|begin| begin.function == handler.function);
        can_move.then_some(Rewrite::Resubscribe(subscription.event, Callback::Begin))
    }

    /// Static bodies that never move are only scenery that overlaps, so code must move one of them.
    fn both_static(&self, handler: &ScriptRun, own: &[SavedCollider<'_>]) -> Option<Finding> {
        let index = self.index;
        let decides_type = |fact: &Fact| {
            matches!(
                fact.act,
                Act::Body(_, BodyOperation::Type | BodyOperation::Add)
            )
        };
        if !own.iter().all(|saved| saved.is_static()) || index.facts().any(decides_type) {
            return None;
        }
        let is_moved = index.touched_by(|act| matches!(act, Act::Node(_, NodeOperation::Move)));
        for work in &handler.work {
            let partners = self.partners(own, &work.for_other);
            if partners.is_empty()
                || !partners.iter().all(|saved| saved.is_static())
                || self.may_be_spawned_for(own[0], work)
            {
                continue;
            }
            let Some(mover) = own
                .iter()
                .chain(&partners)
                .find(|saved| is_moved(saved.node))
            else {
                continue;
            };
            let [a, b, mover_name] =
                [own[0], partners[0], *mover].map(|saved| &index.node(saved.node).name);
            let message = msg!("finding-static-pair", a = a, b = b);
            let finding = Finding::new(
                Rule::StaticPair,
                message,
                msg!("advice-kinematic", name = mover_name),
            );
            return Some(index.name_node(
                mover.node,
                finding.with_edit(index.body_edit(mover.node, Body::let_code_move)),
            ));
        }
        None
    }

    /// Code can load a prefab in ways that we don't follow, so those out of scope count here.
    fn may_be_spawned_for(&self, own: SavedCollider<'_>, work: &Work) -> bool {
        let index = self.index;
        let in_prefabs = (0..index.nodes.len()).filter(|&id| index.is_in_prefab(id));
        let mut colliders = in_prefabs.flat_map(|id| index.colliders_of(id));
        colliders.any(|other| {
            !other.is_static() && index.can_meet(own, other) && index.passes(other, &work.for_other)
        })
    }

    /// The handler tests for one of its node's colliders, and is subscribed only on another.
    fn other_collider_unheard(
        &self,
        fact: &Fact,
        subscription: &Subscription,
        handler: &ScriptRun,
    ) -> Option<Finding> {
        let index = self.index;
        let Emitter::Collider(node, pick @ ColliderPick::First(_)) = &subscription.emitter else {
            return None;
        };
        let is_second_subscription = |other: &Fact| {
            other.site != fact.site
                && index.reading.runs[other.run].owner == handler.owner
                && other
                    .subscription()
                    .is_some_and(|found| found.callback == subscription.callback)
        };
        for id in self.nodes(fact, node) {
            let first = *self.picked(id, *pick).first()?;
            let is_for_another = |work: &Work| {
                !index.passes(first, &work.for_own)
                    && index
                        .colliders_of(id)
                        .any(|other| index.passes(other, &work.for_own))
            };
            if handler.work.iter().any(is_for_another) && !index.facts().any(is_second_subscription)
            {
                let message = msg!(
                    "finding-first-collider",
                    name = &index.node(id).name,
                    count = index.colliders_of(id).count()
                );
                let finding = Finding::new(
                    Rule::HandlerOnFirstColliderOnly,
                    message,
                    msg!("advice-on-each"),
                );
                return Some(index.name_node(id, finding.with_rewrite(Rewrite::SubscribeOnEach)));
            }
        }
        None
    }
}
