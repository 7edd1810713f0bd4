//! Handlers that are subscribed in the wrong place, twice, never, or where nothing will call them.

use std::collections::HashMap;

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, Rule,
        in_scene::{deafness, never_solved},
        node_index::IndexedNodeId,
    },
    script::reading::{
        Act, BodyOperation, ColliderOperation, ColliderPick, Emitter, EntryPoint, Fact, NodeRef,
        Root, Subscription,
    },
};

impl SourceCheck<'_> {
    pub(super) fn subscriptions(&mut self) {
        let (index, reading) = (self.index, self.index.reading);
        let is_turned_on = |act: &Act| {
            matches!(
                act,
                Act::Body(
                    _,
                    BodyOperation::Listen(None | Some(true)) | BodyOperation::Add
                )
            )
        };
        let (made_to_hear, made_solid) = (
            index.touched_by(is_turned_on),
            index.touched_by(|act| {
                matches!(
                    act,
                    Act::Collider(.., ColliderOperation::Sensor(None | Some(false)))
                )
            }),
        );
        let anyone_listens = reading.facts.iter().any(|fact| is_turned_on(&fact.act))
            || index
                .in_scope()
                .any(|(_, member)| member.node.body().is_some_and(|body| body.listens));
        let forwarded: Vec<_> = reading
            .facts
            .iter()
            .filter(|fact| matches!(fact.act, Act::Forward(_)))
            .collect();
        let mut by_owner = HashMap::<_, Vec<&Fact>>::new();
        for fact in reading
            .facts
            .iter()
            .filter(|it| matches!(it.act, Act::Subscribe(_) | Act::Unsubscribe { .. }))
        {
            by_owner
                .entry(reading.runs[fact.run].owner)
                .or_default()
                .push(fact);
        }
        for fact in &reading.facts {
            let name = self.name(fact);
            if let Act::SubscribeToNothing(event) = &fact.act {
                self.report_new(
                    fact,
                    Rule::HandlerNotRegistered,
                    msg!("finding-no-such-event", name = name, event = event),
                    msg!("advice-contact-types"),
                );
            }
            let Some(subscription) = fact.subscription() else {
                continue;
            };
            match &subscription.emitter {
                Emitter::Node | Emitter::Body
                    if forwarded
                        .iter()
                        .any(|it| it.act == Act::Forward(subscription.callback)) =>
                {
                    continue;
                }
                Emitter::Node | Emitter::Body => {
                    let message = msg!(
                        "finding-listens-on-node",
                        name = name,
                        callback = subscription.callback.name()
                    );
                    self.report_new(
                        fact,
                        Rule::ListensOnNode,
                        message,
                        msg!("advice-on-collider"),
                    );
                    continue;
                }
                Emitter::System if index.is_box2d() && !anyone_listens && self.is_in_use(fact) => {
                    self.report_new(
                        fact,
                        Rule::ListenerOff,
                        msg!("finding-nobody-listens"),
                        msg!("advice-listen-any"),
                    );
                }
                Emitter::System => {}
                Emitter::Collider(node, pick) => self.on_collider(
                    fact,
                    subscription,
                    (node, *pick),
                    &made_to_hear,
                    &made_solid,
                ),
            }
            never_solved(index, name, subscription.callback, false)
                .into_iter()
                .for_each(|it| self.report(fact, it));
            self.pairing(fact, subscription, &by_owner[&reading.runs[fact.run].owner]);
        }
        for &site in &reading.idle_handlers {
            self.at(
                site,
                Finding::new(
                    Rule::HandlerNotRegistered,
                    msg!("finding-idle-handler", name = reading.quote(site)),
                    msg!("advice-on-collider"),
                ),
            );
        }
    }

    fn is_in_use(&self, fact: &Fact) -> bool {
        self.index.reading.runs[fact.run]
            .owner
            .is_some_and(|class| !self.nodes(fact, &Root::Own(class).into()).is_empty())
    }

    fn on_collider(
        &mut self,
        fact: &Fact,
        subscription: &Subscription,
        (node, pick): (&NodeRef, ColliderPick),
        made_to_hear: &impl Fn(IndexedNodeId) -> bool,
        made_solid: &impl Fn(IndexedNodeId) -> bool,
    ) {
        let index = self.index;
        let picked = |id: IndexedNodeId| {
            let node = index.nodes[id].node;
            pick.places_in(node)
                .into_iter()
                .filter_map(move |place| node.colliders().nth(place))
        };
        let nodes: Vec<_> = self
            .nodes(fact, node)
            .into_iter()
            .filter(|&id| picked(id).next().is_some())
            .collect();
        let deaf = |id: IndexedNodeId| deafness(index, id).filter(|_| !made_to_hear(id));
        let unsolved = |id: IndexedNodeId| {
            let is_sensor =
                index.is_box2d() && !made_solid(id) && picked(id).all(|collider| collider.sensor);
            never_solved(
                index,
                &index.nodes[id].node.name,
                subscription.callback,
                true,
            )
            .filter(|_| is_sensor)
        };
        for fault in [
            &deaf as &dyn Fn(IndexedNodeId) -> Option<Finding>,
            &unsolved,
        ] {
            let faults: Vec<_> = nodes
                .iter()
                .filter_map(|&id| Some(index.name_node(id, fault(id)?)))
                .collect();
            // Where the code means only some of these nodes, or subscribes only sometimes, one
            // sound node clears it.
            if faults.len() == nodes.len() || (node.is_definite() && !fact.conditional) {
                faults
                    .into_iter()
                    .for_each(|finding| self.report(fact, finding));
            }
        }
    }

    /// `related` are the class's other subscriptions, and its calls of `off`.
    fn pairing(&mut self, fact: &Fact, subscription: &Subscription, related: &[&Fact]) {
        let (Some(listener), false) = (&subscription.listener, subscription.once) else {
            return;
        };
        let (name, callback) = (self.name(fact), subscription.callback.name());
        let is_twin = |other: &&&Fact| {
            other.subscription().is_some_and(|it| {
                let is_same = it.callback == subscription.callback
                    && it
                        .listener
                        .as_ref()
                        .is_some_and(|it| it.declared_at == listener.declared_at);
                is_same && matches!(it.emitter, Emitter::Collider(..)) && !other.excludes(fact)
            })
        };
        let undoes = |other: &&Fact| match other.act {
            Act::Unsubscribe { callback, identity } => {
                callback.is_none_or(|it| it == subscription.callback)
                    && identity.is_none_or(|it| it == listener.identity && !listener.is_fresh)
            }
            _ => false,
        };
        let (is_undone, moment) = (
            related.iter().any(undoes),
            self.index.reading.runs[fact.run].moment,
        );
        if let Some(twin) = related
            .iter()
            .find(is_twin)
            .filter(|_| subscription.emitter == Emitter::System)
        {
            let mut finding = Finding::new(
                Rule::HandlerRegisteredTwice,
                msg!(
                    "finding-collider-and-system",
                    name = name,
                    callback = callback
                ),
                msg!("advice-keep-one"),
            );
            finding
                .related
                .push(self.related(twin.site, msg!("related-also-here")));
            self.report(fact, finding);
        }
        if is_undone {
        } else if listener.is_fresh
            && matches!(moment, EntryPoint::Enable | EntryPoint::Update)
            && !fact.conditional
            && fact.stage == crate::script::reading::NodeStage::Live
        {
            self.report_new(
                fact,
                Rule::HandlerRegisteredTwice,
                msg!("finding-piles-up", name = name, callback = callback),
                msg!("advice-pair-off"),
            );
        } else if listener.is_closure
            && !subscription.has_target
            && subscription.emitter == Emitter::System
        {
            let message = msg!("finding-closure-stays", name = name, callback = callback);
            self.report(
                fact,
                Finding {
                    severity: crate::diagnose::findings::Severity::Warning,
                    ..Finding::new(Rule::MissingOff, message, msg!("advice-pair-off"))
                },
            );
        } else {
            self.report_new(
                fact,
                Rule::MissingOff,
                msg!("finding-missing-off", name = name, callback = callback),
                msg!("advice-pair-off"),
            );
        }
        if listener.loses_this {
            self.report_new(
                fact,
                Rule::CallbackArguments,
                msg!("finding-loses-this", name = name, callback = callback),
                msg!("advice-pass-this"),
            );
        }
    }
}
