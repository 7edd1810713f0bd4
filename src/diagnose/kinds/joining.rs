//! Joining the facts that were read from scripts to the colliders of an inventory.

use std::collections::BTreeMap;

use super::{GroupLine, Inventory, LineUse, scripts::CodeSetting};
use crate::{
    diagnose::{
        findings::{IndexedNodeId, NodeIndex, scripts_of},
        pairs::{Author, ContactHandler, ScriptLine},
    },
    rules::Group,
    scene::{Address, BodyType, Part, Property, Setting, Value},
    script::reading::{
        Act, Assigned, Assignment, BodyOperation, ColliderOperation, ColliderPick, Emitter,
        EntryPoint, Fact, GroupUse, NodeOperation, NodeRef, NodeStage, Root, ShapeFilter, Site,
        Subscription,
    },
};

const EVERY_COLLIDER: ColliderPick = ColliderPick::Any(ShapeFilter::Any);

pub fn join(index: &NodeIndex<'_>, inventory: &mut Inventory) {
    let mut spawns = BTreeMap::<IndexedNodeId, Vec<&Fact>>::new();
    let mut is_traced = BTreeMap::<Site, bool>::new();
    for fact in &index.reading.facts {
        if let Act::Spawn(copy) = &fact.act {
            let roots = index.resolve(copy);
            *is_traced.entry(fact.site).or_default() |= !roots.is_empty();
            for root in roots {
                spawns.entry(root).or_default().push(fact);
            }
        }
    }
    let knows_every_spawn = is_traced.values().all(|&is_traced| is_traced);
    let mut joiner = Joiner {
        index,
        inventory,
        spawns,
        knows_every_spawn,
        assignments: BTreeMap::new(),
    };
    for fact in &index.reading.facts {
        joiner.join_fact(fact);
    }
    joiner.mark_certain();
    for member in &mut inventory.members {
        sort_unique(&mut member.code.handlers);
        inventory
            .subscribers
            .by_address
            .insert(member.address.clone(), member.code.handlers.clone());
    }
    sort_unique(&mut inventory.subscribers.on_system);
    sort_unique(&mut inventory.group_lines);
    sort_unique(&mut inventory.matrix_lines);
}

/// A line is followed once for each way of reaching it.
fn sort_unique<T: Ord>(list: &mut Vec<T>) {
    list.sort();
    list.dedup();
}

struct Joiner<'a, 'i> {
    index: &'a NodeIndex<'a>,
    inventory: &'i mut Inventory,
    /// By the root of the prefab.
    spawns: BTreeMap<IndexedNodeId, Vec<&'a Fact>>,
    /// Reading could tell what each `instantiate` makes.
    knows_every_spawn: bool,
    /// By node, place in the inventory, whether it is the body that is set, and property.
    assignments: BTreeMap<(IndexedNodeId, usize, bool, Property), Vec<&'a Fact>>,
}

impl<'a> Joiner<'a, '_> {
    fn line(&self, site: Site) -> ScriptLine {
        let place = self.index.reading.place(site);
        ScriptLine {
            file: place.file,
            number: place.line,
        }
    }

    fn join_fact(&mut self, fact: &'a Fact) {
        match &fact.act {
            Act::Assign(assignment) => self.join_assignment(fact, assignment),
            Act::Subscribe(subscription) => self.join_subscription(fact, subscription),
            Act::EditMatrix => self.inventory.matrix_lines.push(self.line(fact.site)),
            Act::Group(usage @ (GroupUse::Compared | GroupUse::RayMask), value) => {
                let by_name = || {
                    self.index
                        .matrix
                        .find(value.name.as_ref()?)
                        .map(Group::bits)
                };
                let bits = value
                    .number
                    .map(|number| number as u32)
                    .or_else(by_name)
                    .unwrap_or(0);
                let usage = match (usage, self.index.reading.runs[fact.run].moment) {
                    (GroupUse::RayMask, _) => LineUse::MasksRay,
                    (_, EntryPoint::Callback(subscribed)) => LineUse::Compares(Some(
                        self.line(self.index.reading.facts[subscribed].site),
                    )),
                    _ => LineUse::Compares(None),
                };
                for row in (0..32).filter(|row| bits & (1 << row) != 0) {
                    let line = GroupLine {
                        group: Group::of_row(row),
                        line: self.line(fact.site),
                        usage: usage.clone(),
                    };
                    self.inventory.group_lines.push(line);
                }
            }
            Act::Collider(node, _, ColliderOperation::Enable(None | Some(true)))
            | Act::Body(node, BodyOperation::Enable(None | Some(true)))
            | Act::Node(node, NodeOperation::Activate) => {
                for (_, member) in self.members(&self.index.resolve(node), EVERY_COLLIDER) {
                    let line = self.line(fact.site);
                    self.inventory.members[member]
                        .code
                        .switched_on_at
                        .get_or_insert(line);
                }
            }
            _ => {}
        }
    }

    /// The picked colliders of some nodes, each as its node and its place in the inventory.
    fn members(&self, nodes: &[IndexedNodeId], pick: ColliderPick) -> Vec<(IndexedNodeId, usize)> {
        let mut members = Vec::new();
        for &id in nodes {
            let node = &self.index.nodes[id];
            for place in pick.places_in(node.node) {
                let file = self.index.assets[node.asset].file.to_owned();
                let address = Address {
                    file,
                    node: node.path.clone(),
                    part: Part::Collider(place),
                };
                members.extend(self.inventory.place_of(&address).map(|member| (id, member)));
            }
        }
        members
    }

    /// The nodes that code means. Reading loses track of one that has been through a pool, which is
    /// then taken to be whatever the same class spawns.
    fn nodes(&self, fact: &Fact, node: &NodeRef) -> Vec<IndexedNodeId> {
        let runs = &self.index.reading.runs;
        let is_akin = |spawn: &&Fact| match node.root {
            Root::Pooled(_) => runs[spawn.run].owner == runs[fact.run].owner,
            Root::Unknown => {
                spawn.run == fact.run && !matches!(runs[fact.run].moment, EntryPoint::Callback(_))
            }
            _ => false,
        };
        let mut nodes = self.index.resolve(node);
        let spawned: Vec<_> = self
            .spawns
            .iter()
            .filter(|(_, facts)| facts.iter().any(is_akin))
            .collect();
        // With several prefabs to choose from, a guess would make up kinds that the game does not
        // have.
        if let [(&root, _)] = spawned[..] {
            nodes.extend(if node.steps.is_empty() {
                root..root + 1
            } else {
                self.index.subtree(root)
            });
        }
        nodes
    }

    fn join_subscription(&mut self, fact: &Fact, subscription: &Subscription) {
        let declared = subscription
            .listener
            .as_ref()
            .map(|listener| self.line(listener.declared_at));
        let author = Author::Script {
            subscribed: self.line(fact.site),
            declared,
        };
        let handler = ContactHandler {
            author,
            callback: subscription.callback,
            only_for: None,
        };
        let owner = self.index.reading.runs[fact.run].owner;
        let (node, pick) = match &subscription.emitter {
            Emitter::Collider(node, pick) => (node, *pick),
            Emitter::System => return self.inventory.subscribers.on_system.push(handler),
            Emitter::Node | Emitter::Body => return,
        };
        let mut nodes = self.nodes(fact, node);
        if let Some(class) = owner {
            // A collider that reading can't name is most likely on the script's own node.
            if nodes.is_empty() && node.root == Root::Unknown {
                nodes = self.index.resolve(&Root::Own(class).into());
            }
            let file = &self.index.reading.files[self.index.reading.classes[class].file].path;
            let of_script = self
                .inventory
                .subscribers
                .by_script
                .entry(file.clone())
                .or_default();
            if !of_script.contains(&handler) {
                of_script.push(handler.clone());
            }
        }
        for (_, member) in self.members(&nodes, pick) {
            self.inventory.members[member]
                .code
                .handlers
                .push(handler.clone());
        }
    }

    fn join_assignment(&mut self, fact: &'a Fact, assignment: &Assignment) {
        let Assignment {
            node,
            collider,
            property,
            values,
        } = assignment;
        let is_on_body = collider.is_none();
        if is_on_body && *property == Property::Group && !self.reaches_fixtures(fact) {
            return;
        }
        let line = self.line(fact.site);
        let members = self.members(&self.nodes(fact, node), collider.unwrap_or(EVERY_COLLIDER));
        for assigned in values {
            if members.is_empty()
                && let Some(Setting::Group(group)) = self.setting_of(*property, assigned)
            {
                self.inventory.group_lines.push(GroupLine {
                    group,
                    line: line.clone(),
                    usage: LineUse::Assigns,
                });
            }
            for &(id, member) in &members {
                let saved = || self.setting_of(*property, &self.saved_field(id, assigned)?);
                let value = self.setting_of(*property, assigned).or_else(saved);
                let setting = CodeSetting {
                    is_on_body,
                    property: *property,
                    value,
                    line: line.clone(),
                    is_certain: false,
                };
                let known = &mut self.inventory.members[member].code.settings;
                if !known.contains(&setting) {
                    known.push(setting);
                }
            }
        }
        for (id, member) in members {
            self.assignments
                .entry((id, member, is_on_body, *property))
                .or_default()
                .push(fact);
        }
    }

    /// A body's new group does nothing until its colliders are built again, as they are in their
    /// first frame.
    fn reaches_fixtures(&self, fact: &Fact) -> bool {
        let rebuilds = |other: &Fact| {
            matches!(
                other.act,
                Act::Collider(.., ColliderOperation::Apply | ColliderOperation::Enable(_))
                    | Act::Node(
                        _,
                        NodeOperation::Activate | NodeOperation::Attach | NodeOperation::Scale
                    )
            )
        };
        let run = &self.index.reading.runs[fact.run];
        fact.stage != NodeStage::Live
            || self.is_at_start(fact)
            || run.is_partial
            || self.index.reading.facts_of(fact.run).iter().any(rebuilds)
    }

    fn is_at_start(&self, fact: &Fact) -> bool {
        !fact.put_off
            && matches!(
                self.index.reading.runs[fact.run].moment,
                EntryPoint::Load | EntryPoint::Enable | EntryPoint::Start
            )
    }

    fn setting_of(&self, property: Property, assigned: &Assigned) -> Option<Setting> {
        Some(match (property, assigned) {
            (Property::Group, Assigned::Number(number)) => Setting::Group(Group(*number as i64)),
            (Property::Group, Assigned::Named(name)) => {
                Setting::Group(self.index.matrix.find(name)?)
            }
            (Property::Type, Assigned::Number(number)) => {
                Setting::Type(*BodyType::ALL.get(*number as usize)?)
            }
            (Property::Type, Assigned::Named(name)) => Setting::Type(BodyType::named(name)?),
            (Property::Listens, Assigned::Flag(on)) => Setting::Listens(*on),
            (Property::Bullet, Assigned::Flag(on)) => Setting::Bullet(*on),
            (Property::Sensor, Assigned::Flag(on)) => Setting::Sensor(*on),
            (Property::Density, Assigned::Number(number)) => Setting::Density(*number),
            (Property::Friction, Assigned::Number(number)) => Setting::Friction(*number),
            (Property::Restitution, Assigned::Number(number)) => Setting::Restitution(*number),
            _ => return None,
        })
    }

    /// For `collider.group = this.team`, what the editor has put in `team` on that node.
    fn saved_field(&self, node: IndexedNodeId, assigned: &Assigned) -> Option<Assigned> {
        let Assigned::Named(name) = assigned else {
            return None;
        };
        match scripts_of(self.index.nodes[node].node)
            .find_map(|script| script.properties.get(name))?
        {
            Value::Number(number) => Some(Assigned::Number(*number)),
            Value::Bool(flag) => Some(Assigned::Flag(*flag)),
            _ => None,
        }
    }

    fn mark_certain(&mut self) {
        for ((node, member, is_on_body, property), facts) in std::mem::take(&mut self.assignments) {
            if !self.is_set_at_start(&facts) && !self.is_set_at_every_spawn(node, &facts) {
                continue;
            }
            for setting in &mut self.inventory.members[member].code.settings {
                setting.is_certain |=
                    setting.is_on_body == is_on_body && setting.property == property;
            }
        }
    }

    /// Some script sets it as it starts, whichever way its branches go.
    fn is_set_at_start(&self, facts: &[&Fact]) -> bool {
        let is_of_own_node = |fact: &&&Fact| {
            target_of(fact)
                .is_some_and(|node| node.is_definite() && matches!(node.root, Root::Own(_)))
        };
        let mut by_run = BTreeMap::<usize, Vec<&Fact>>::new();
        for fact in facts
            .iter()
            .filter(is_of_own_node)
            .filter(|fact| self.is_at_start(fact))
        {
            by_run.entry(fact.run).or_default().push(fact);
        }
        by_run.values().any(|facts| cover_every_branch(facts, &[]))
    }

    /// It is in a prefab, and each `instantiate` of that is followed by one of these facts.
    fn is_set_at_every_spawn(&self, node: IndexedNodeId, facts: &[&Fact]) -> bool {
        let root = self.index.assets[self.index.nodes[node].asset].nodes.start;
        let is_followed = |spawn: &&Fact| {
            let Act::Spawn(copy) = &spawn.act else {
                return false;
            };
            let is_of_copy = |fact: &&Fact| {
                fact.run == spawn.run && target_of(fact).is_some_and(|node| node.root == copy.root)
            };
            cover_every_branch(
                &facts.iter().copied().filter(is_of_copy).collect::<Vec<_>>(),
                &spawn.arms,
            )
        };
        self.knows_every_spawn
            && self
                .spawns
                .get(&root)
                .is_some_and(|spawns| spawns.iter().all(is_followed))
    }
}

fn target_of(fact: &Fact) -> Option<&NodeRef> {
    if let Act::Assign(assignment) = &fact.act {
        Some(&assignment.node)
    } else {
        None
    }
}

/// Whether one of the facts happens on every way through the code, once the arms in `taken` have
/// been taken.
fn cover_every_branch(facts: &[&Fact], taken: &[(Site, usize)]) -> bool {
    // A fact's arms are listed from the innermost, so this is the next that it depends on.
    let next_arm = |fact: &Fact| fact.arms.iter().rfind(|arm| !taken.contains(arm)).copied();
    let mut branches = Vec::new();
    for fact in facts {
        match next_arm(fact) {
            Some((branch, _)) if fact.conditional => branches.push(branch),
            _ => return true,
        }
    }
    sort_unique(&mut branches);
    branches.into_iter().any(|branch| {
        [(branch, 0), (branch, 1)].into_iter().all(|arm| {
            let inside: Vec<_> = facts
                .iter()
                .copied()
                .filter(|fact| next_arm(fact) == Some(arm))
                .collect();
            cover_every_branch(&inside, &[taken, &[arm]].concat())
        })
    })
}
