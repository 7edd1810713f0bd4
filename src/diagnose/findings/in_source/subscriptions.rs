//! Handlers that are subscribed in the wrong place, never, or where nothing will call them.

use std::collections::HashMap;

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, IndexedNodeId, NodeIndex, Rule,
        in_scene::{never_solved, never_told},
        patches::Rewrite,
    },
    rules::Callback,
    script::reading::{
        Act, BodyOperation, ClassId, ColliderOperation, ColliderPick, Emitter, Fact, NodeRef,
        Subscription,
    },
};

/// What the rest of the code does that can clear a subscription. It is gathered once for them all.
struct OtherCode<'a> {
    turns_listener_on: Box<dyn Fn(IndexedNodeId) -> bool + 'a>,
    turns_sensor_off: Box<dyn Fn(IndexedNodeId) -> bool + 'a>,
    /// As it is saved, or by code.
    any_body_listens: bool,
    /// The contact events that the game sends on by itself.
    forwarded: Vec<Callback>,
    /// Each class's calls of `on` and `off`.
    on_and_off: HashMap<Option<ClassId>, Vec<&'a Fact>>,
}

impl<'a> OtherCode<'a> {
    fn of(index: &'a NodeIndex<'a>) -> Self {
        let reading = index.reading;
        let mut forwarded = Vec::new();
        let mut on_and_off: HashMap<_, Vec<&Fact>> = HashMap::new();
        for fact in &reading.facts {
            match fact.act {
                Act::Forward(callback) => forwarded.push(callback),
                Act::Subscribe(_) | Act::Unsubscribe { .. } => {
                    let class = reading.runs[fact.run].owner;
                    on_and_off.entry(class).or_default().push(fact);
                }
                _ => {}
            }
        }
        let code_turns_any_on = reading
            .facts
            .iter()
            .any(|fact| may_turn_listener_on(&fact.act));
        Self {
            turns_listener_on: Box::new(index.touched_by(may_turn_listener_on)),
            turns_sensor_off: Box::new(index.touched_by(may_turn_sensor_off)),
            any_body_listens: code_turns_any_on || index.any_body_listens(),
            forwarded,
            on_and_off,
        }
    }
}

fn may_turn_listener_on(act: &Act) -> bool {
    matches!(
        act,
        Act::Body(
            _,
            BodyOperation::Listen(None | Some(true)) | BodyOperation::Add
        )
    )
}

fn may_turn_sensor_off(act: &Act) -> bool {
    matches!(
        act,
        Act::Collider(.., ColliderOperation::Sensor(None | Some(false)))
    )
}

impl SourceCheck<'_> {
    pub(super) fn subscriptions(&mut self) {
        let reading = self.index.reading;
        let other_code = OtherCode::of(self.index);
        for fact in &reading.facts {
            match &fact.act {
                Act::Subscribe(subscription) => self.subscription(fact, subscription, &other_code),
                Act::SubscribeToNothing {
                    event,
                    event_code,
                    meant,
                    ..
                } => {
                    let message = msg!(
                        "finding-no-such-event",
                        name = self.name(fact),
                        event = event
                    );
                    let rewrite = meant.map(|callback| Rewrite::Resubscribe(*event_code, callback));
                    let finding = Finding::new(
                        Rule::HandlerNotRegistered,
                        message,
                        msg!("advice-contact-types"),
                    );
                    self.report_of_handler(fact, finding.with_rewrite(rewrite));
                }
                _ => {}
            }
        }
    }

    fn subscription(&mut self, fact: &Fact, subscription: &Subscription, other_code: &OtherCode) {
        let callback = subscription.callback;
        match &subscription.emitter {
            Emitter::Node | Emitter::Body => {
                self.on_node(fact, callback, other_code);
                return;
            }
            Emitter::System => self.on_system(fact, other_code),
            Emitter::Collider(node, pick) => {
                self.on_collider(fact, subscription, node, *pick, other_code);
                self.waits_in_vain(fact, subscription);
            }
        }
        // Whatever it is subscribed on, the back end or the version may lack the callback.
        if let Some(finding) = never_solved(self.index, self.name(fact), callback, false) {
            self.report_unsolved(fact, subscription, finding);
        }
        let class = self.index.reading.runs[fact.run].owner;
        self.unsubscribing(fact, subscription, &other_code.on_and_off[&class]);
    }

    fn report_unsolved(&mut self, fact: &Fact, subscription: &Subscription, finding: Finding) {
        let reading = self.index.reading;
        let Some(handler) = reading.handler_of(fact) else {
            return self.report(fact, finding);
        };
        // A method that hears BEGIN too does its job there.
        let mut begins = reading.handlers_in(handler.owner, Callback::Begin);
        if !begins.any(|begin| begin.function == handler.function) {
            let rewrite = self.move_to_begin(subscription, handler);
            self.report_of_handler(fact, finding.with_rewrite(rewrite));
        }
    }

    /// The engine sends contact events to colliders and to the system, never to nodes or bodies.
    fn on_node(&mut self, fact: &Fact, callback: Callback, other_code: &OtherCode) {
        if other_code.forwarded.contains(&callback) {
            return;
        }
        let name = self.name(fact);
        let message = msg!(
            "finding-listens-on-node",
            name = name,
            callback = callback.name()
        );
        let advice = msg!("advice-on-collider", callback = callback.name());
        let finding = Finding::new(Rule::ListensOnNode, message, advice);
        self.report_of_handler(fact, finding.with_rewrite(Rewrite::SubscribeOnCollider));
    }

    fn on_system(&mut self, fact: &Fact, other_code: &OtherCode) {
        if !self.index.rules.needs_listener_flag() || other_code.any_body_listens {
            return;
        }
        let is_script_in_use = !self.own_nodes(fact).is_empty();
        if is_script_in_use {
            let message = msg!("finding-nobody-listens");
            let finding = Finding::new(Rule::ListenerOff, message, msg!("advice-listen-any"));
            self.report_of_handler(fact, finding);
        }
    }

    fn on_collider(
        &mut self,
        fact: &Fact,
        subscription: &Subscription,
        node: &NodeRef,
        pick: ColliderPick,
        other_code: &OtherCode,
    ) {
        let index = self.index;
        let mut node_count = 0;
        let mut untold = Vec::new();
        let mut unsolved = Vec::new();
        for id in self.nodes(fact, node) {
            let colliders = self.picked(id, pick);
            if colliders.is_empty() {
                continue;
            }
            node_count += 1;
            if !(other_code.turns_listener_on)(id)
                && let Some(finding) = never_told(index, id)
            {
                untold.push(index.name_node(id, finding));
            }
            let stays_sensor = index.is_box2d()
                && colliders.iter().all(|saved| saved.collider.sensor)
                && !(other_code.turns_sensor_off)(id);
            if stays_sensor
                && let Some(finding) =
                    never_solved(index, &index.node(id).name, subscription.callback, true)
            {
                unsolved.push(index.name_node(id, finding));
            }
        }

        // Where the code means only some of these nodes, or subscribes only sometimes, one sound
        // node clears it.
        let subscribes_on_each = node.is_definite() && !fact.conditional;
        let stands = |faults: &[Finding]| subscribes_on_each || faults.len() == node_count;
        if stands(&untold) {
            for finding in untold {
                self.report_of_handler(fact, finding);
            }
        }
        if stands(&unsolved) {
            for finding in unsolved {
                self.report_unsolved(fact, subscription, finding);
            }
        }
    }
}
