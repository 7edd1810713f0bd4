//! Joining the facts that were read from scripts to the colliders of an inventory.

mod assignments;
mod certainty;
mod targets;

use std::collections::BTreeMap;

use self::{
    assignments::AssignmentKey,
    targets::{Spawns, members_on},
};
use super::{GroupLine, Inventory, LineUse, rows_in};
use crate::{
    diagnose::{
        findings::NodeIndex,
        pairs::{Author, ContactHandler, ScriptLine},
    },
    rules::Group,
    script::reading::{
        Act, BodyOperation, ColliderOperation, ColliderPick, Emitter, EntryPoint, Fact, GroupUse,
        GroupValue, NodeOperation, NodeRef, Root, ShapeFilter, Site, Subscription,
    },
};

const EVERY_COLLIDER: ColliderPick = ColliderPick::Any(ShapeFilter::Any);

/// Fills in each member's code, and the inventory's subscribers and lines.
pub fn join(index: &NodeIndex<'_>, inventory: &mut Inventory) {
    let mut joiner = Joiner {
        index,
        inventory,
        spawns: Spawns::of(index),
        assignments: BTreeMap::new(),
    };
    for fact in &index.reading.facts {
        joiner.join_fact(fact);
    }
    joiner.mark_certain_settings();

    // A line is followed once for each way of reaching it, and so may have been added many times.
    for member in &mut inventory.members {
        sort_unique(&mut member.code.handlers);
        let by_address = &mut inventory.subscribers.by_address;
        by_address.insert(member.address.clone(), member.code.handlers.clone());
    }
    sort_unique(&mut inventory.subscribers.on_system);
    sort_unique(&mut inventory.group_lines);
    sort_unique(&mut inventory.matrix_lines);
}

fn sort_unique<T: Ord>(list: &mut Vec<T>) {
    list.sort();
    list.dedup();
}

struct Joiner<'a, 'i> {
    index: &'a NodeIndex<'a>,
    inventory: &'i mut Inventory,
    spawns: Spawns<'a>,
    /// The facts that set each property of each member.
    assignments: BTreeMap<AssignmentKey, Vec<&'a Fact>>,
}

impl<'a> Joiner<'a, '_> {
    fn join_fact(&mut self, fact: &'a Fact) {
        match &fact.act {
            Act::Assign(assignment) => self.join_assignment(fact, assignment),
            Act::Subscribe(subscription) => self.join_subscription(fact, subscription),
            Act::EditMatrix => self.inventory.matrix_lines.push(self.line(fact.site)),
            Act::Group(GroupUse::RayMask, value) => {
                self.add_group_lines(fact, value, &LineUse::MasksRay);
            }
            Act::Group(GroupUse::Compared(_), value) => {
                let usage = LineUse::Compares(self.subscription_of_handler(fact));
                self.add_group_lines(fact, value, &usage);
            }
            // A value that reading can't work out may well be `true`.
            Act::Collider(node, _, ColliderOperation::Enable(None | Some(true)))
            | Act::Body(node, BodyOperation::Enable(None | Some(true)))
            | Act::Node(node, NodeOperation::Activate) => self.join_switching_on(fact, node),
            _ => {}
        }
    }

    fn line(&self, site: Site) -> ScriptLine {
        let place = self.index.reading.place(site);
        ScriptLine {
            file: place.file,
            number: place.line,
        }
    }

    /// If the fact is in a contact handler, the line that subscribes that.
    fn subscription_of_handler(&self, fact: &Fact) -> Option<ScriptLine> {
        let reading = self.index.reading;
        match reading.runs[fact.run].moment {
            EntryPoint::Callback(subscribing) => Some(self.line(reading.facts[subscribing].site)),
            _ => None,
        }
    }

    /// One for each group that the value has a bit for.
    fn add_group_lines(&mut self, fact: &Fact, value: &GroupValue, usage: &LineUse) {
        let bits = if let Some(number) = value.number {
            number as u32
        } else if let Some(name) = &value.name
            && let Some(group) = self.index.matrix.find(name)
        {
            group.bits()
        } else {
            return;
        };
        for row in rows_in(bits) {
            self.inventory.group_lines.push(GroupLine {
                group: Group::of_row(row),
                line: self.line(fact.site),
                usage: usage.clone(),
            });
        }
    }

    /// Each member keeps the first such line.
    fn join_switching_on(&mut self, fact: &Fact, node: &NodeRef) {
        let nodes = self.index.resolve(node);
        for target in members_on(self.index, self.inventory, &nodes, EVERY_COLLIDER) {
            let line = self.line(fact.site);
            let code = &mut self.inventory.members[target.member].code;
            code.switched_on_at.get_or_insert(line);
        }
    }

    fn join_subscription(&mut self, fact: &Fact, subscription: &Subscription) {
        let function = subscription.listener.as_ref();
        let handler = ContactHandler {
            author: Author::Script {
                subscribed: self.line(fact.site),
                declared: function.map(|function| self.line(function.declared_at)),
            },
            callback: subscription.callback,
            only_for: None,
        };
        match &subscription.emitter {
            Emitter::Collider(node, pick) => self.add_to_colliders(handler, fact, node, *pick),
            Emitter::System => self.inventory.subscribers.on_system.push(handler),
            // The engine sends no contacts to these.
            Emitter::Node | Emitter::Body => {}
        }
    }

    fn add_to_colliders(
        &mut self,
        handler: ContactHandler,
        fact: &Fact,
        node: &NodeRef,
        pick: ColliderPick,
    ) {
        let reading = self.index.reading;
        let mut nodes = self.spawns.nodes_meant(self.index, fact, node);
        if let Some(class) = reading.runs[fact.run].owner {
            // A collider that reading can't name is most likely on the script's own node.
            if nodes.is_empty() && node.root == Root::Unknown {
                nodes = self.index.resolve(&Root::Own(class).into());
            }
            let script = reading.files[reading.classes[class].file].path.clone();
            let of_script = self
                .inventory
                .subscribers
                .by_script
                .entry(script)
                .or_default();
            if !of_script.contains(&handler) {
                of_script.push(handler.clone());
            }
        }
        for target in members_on(self.index, self.inventory, &nodes, pick) {
            let code = &mut self.inventory.members[target.member].code;
            code.handlers.push(handler.clone());
        }
    }
}
