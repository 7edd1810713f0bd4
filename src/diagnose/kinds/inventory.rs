//! Every collider in a project's scenes and prefabs, with its body, its place in the files and what
//! code does to it.

use std::collections::{HashMap, HashSet};

use super::{GroupSource, Sighting, joining, scripts};
use crate::{
    creator::{Holder, Holders},
    diagnose::{
        findings::{IndexedNodeId, Library, NodeIndex, Scope, scripts_of},
        pairs::{ContactHandler, ScriptLine, Subscribers},
    },
    rules::{Group, Masks, Matrix, RuleSet},
    scene::{
        Address, Body, Collider, Component, MaskKind, Node, Part, Property, Setting, Value,
        file_name, stem_of,
    },
};

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub rules: RuleSet,
    pub matrix: Matrix,
    /// Each prefab's own colliders come before its instances'.
    pub members: Vec<KindMember>,
    pub subscribers: Subscribers,
    /// The lines that name a group, other than to put a known collider in it.
    pub group_lines: Vec<scripts::GroupLine>,
    /// The lines that change the matrix.
    pub matrix_lines: Vec<ScriptLine>,
    by_address: HashMap<Address, usize>,
}

/// One collider in one file.
#[derive(Clone, Debug)]
pub struct KindMember {
    pub address: Address,
    /// Of its kind.
    pub name: String,
    pub node_name: String,
    pub identity: Identity,
    pub collider: Collider,
    pub body: Option<Body>,
    /// It is in a scene, and so is there only with that scene and only once.
    pub is_in_scene: bool,
    /// It is in the open scene, or in a prefab that the open scene can spawn.
    pub is_in_use: bool,
    /// The sprite frame of its node, or of one near it.
    pub picture: Option<Value>,
    pub code: scripts::CodeOnMember,
    /// None where no project's file holds it.
    pub collider_holders: Option<Holders>,
    pub body_holders: Option<Holders>,
    /// The lines of the collider's group and of the body's.
    group_lines: [Option<u32>; 2],
}

/// Members with one identity are the same thing to a designer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// A prefab's collider, or an instance of it.
    Prefab(Holder),
    /// Nodes with one name and the same scripts.
    Node(String, Vec<String>),
    /// No file holds it: code has made it.
    Made(String),
}

/// What members must share to be one kind, besides a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family<'a> {
    /// A prefab's file, and a name that several of its nodes may have.
    InPrefab(&'a str, &'a str),
    Other(&'a Identity),
}

impl KindMember {
    pub(super) fn family(&self) -> Family<'_> {
        match &self.identity {
            Identity::Prefab(definition) => Family::InPrefab(&definition.file, &self.name),
            other => Family::Other(other),
        }
    }

    /// The group that it filters by as it is saved.
    pub fn saved_group(&self, rules: RuleSet) -> Group {
        match &self.body {
            Some(body) if self.takes_group_from_body(rules) => body.group,
            _ => self.collider.group,
        }
    }

    pub fn takes_group_from_body(&self, rules: RuleSet) -> bool {
        self.collider.group == Group::DEFAULT
            && self.body.is_some()
            && rules.colliders_inherit_group
    }

    /// Only cocos2d-x reads them.
    pub fn masks(&self, rules: RuleSet) -> Masks {
        if rules.filters_by_masks() {
            self.collider.masks
        } else {
            Masks::default()
        }
    }

    /// Each group that it can be in, with what puts it there.
    pub fn groups(&self, rules: RuleSet) -> Vec<(Group, GroupSource)> {
        if rules.filters_by_masks() {
            return vec![(
                Group::DEFAULT,
                GroupSource::Saved(self.address.file.clone(), None),
            )];
        }
        let mut groups = self.code.groups(self.takes_group_from_body(rules));
        let is_saved = !matches!(self.identity, Identity::Made(_));
        let saved = self.saved_group(rules);
        // With no other group to tell of, the saved one is all that we know.
        if is_saved
            && (!self.code.always_regroups(self.takes_group_from_body(rules)) || groups.is_empty())
        {
            groups.retain(|(group, _)| *group != saved);
            groups.insert(0, (saved, self.saved_source(rules)));
        }
        groups
    }

    pub fn saved_source(&self, rules: RuleSet) -> GroupSource {
        let is_of_body =
            self.takes_group_from_body(rules) && self.saved_group(rules) != Group::DEFAULT;
        let part = if is_of_body {
            Part::Body
        } else {
            self.address.part
        };
        let file = self
            .holder(part, Property::Group)
            .map_or(self.address.file.as_str(), |holder| &holder.file);
        GroupSource::Saved(file.to_owned(), self.group_lines[usize::from(is_of_body)])
    }

    pub fn holder(&self, part: Part, property: Property) -> Option<&Holder> {
        let holders = if part == Part::Body {
            &self.body_holders
        } else {
            &self.collider_holders
        };
        holders.as_ref().map(|holders| holders.of(property))
    }

    /// Whether its own file has the value, and not a prefab that it is an instance of.
    pub fn holds(&self, part: Part, property: Property) -> bool {
        self.holder(part, property)
            .is_none_or(|holder| *holder.file == *self.address.file)
    }

    pub fn component(&self, part: Part) -> Option<Component> {
        match part {
            Part::Body => self.body.clone().map(Component::Body),
            Part::Collider(_) => Some(Component::Collider(self.collider.clone())),
        }
    }

    pub fn setting(&self, part: Part, property: Property, rules: RuleSet) -> Option<Setting> {
        property.read(&self.component(part)?, rules)
    }

    pub(super) fn set(&mut self, part: Part, setting: Setting) {
        let Some(mut component) = self.component(part) else {
            return;
        };
        setting.apply(&mut component);
        match component {
            Component::Body(body) => self.body = Some(body),
            Component::Collider(collider) => self.collider = collider,
            _ => {}
        }
    }

    /// One that no file holds.
    fn loose(address: Address, name: &str, collider: Collider, body: Option<Body>) -> Self {
        Self {
            address,
            name: name.to_owned(),
            node_name: name.to_owned(),
            identity: Identity::Node(name.to_owned(), Vec::new()),
            collider,
            body,
            is_in_scene: false,
            is_in_use: true,
            picture: None,
            code: scripts::CodeOnMember::default(),
            collider_holders: None,
            body_holders: None,
            group_lines: [None; 2],
        }
    }
}

impl Inventory {
    pub fn of(scope: Scope<'_>, library: &Library) -> Self {
        let index = NodeIndex::of(scope, library);
        let mut inventory = Self {
            rules: index.rules,
            matrix: index.matrix.clone(),
            ..Self::default()
        };
        if let Some(scene) = index.scene {
            inventory.subscribers.on_system = ContactHandler::without_code(&scene.handlers, None);
        }
        let mut nodes: Vec<IndexedNodeId> = (0..index.nodes.len()).collect();
        nodes.sort_by_key(|&node| !index.assets[index.nodes[node].asset].is_prefab);
        let mut members = Vec::new();
        for node in nodes {
            members.extend(members_on(&index, node));
        }
        members.sort_by_key(|member| !is_definition(member));
        name_instances(&mut members);
        if !index.rules.filters_by_masks() {
            name_series(&mut members);
        }
        for member in members {
            inventory.add(member);
        }
        if index.rules.filters_by_masks() {
            inventory.add_table(index.scene.map_or(&[], |scene| &scene.kinds));
        } else {
            joining::join(&index, &mut inventory);
        }
        inventory
    }

    /// For an open scene that was converted from this file. It has its own copy of what the file's
    /// prefabs held.
    pub fn detach(&mut self, file: &str) {
        for member in self
            .members
            .iter_mut()
            .filter(|member| member.address.file == file)
        {
            member.collider_holders = None;
            member.body_holders = None;
            member.group_lines = [None; 2];
        }
    }

    pub fn place_of(&self, address: &Address) -> Option<usize> {
        self.by_address.get(address).copied()
    }

    pub fn at(&self, address: &Address) -> Option<&KindMember> {
        self.place_of(address).map(|place| &self.members[place])
    }

    /// The collider at an address or, for a body's, the first collider on that body.
    pub fn member_of(&self, address: &Address) -> Option<&KindMember> {
        if address.part == Part::Body {
            self.on_node(address).next()
        } else {
            self.at(address)
        }
    }

    /// The members on the node of an address.
    pub fn on_node(&self, address: &Address) -> impl Iterator<Item = &KindMember> + use<'_> {
        let address = address.clone();
        (0..).map_while(move |place| self.at(&address.with_part(Part::Collider(place))))
    }

    /// How many instances of a prefab's body or collider have a value of their own for a property.
    pub fn overriders_of(&self, address: &Address, property: Property) -> usize {
        let Some(own) = self
            .member_of(address)
            .filter(|own| matches!(own.identity, Identity::Prefab(_)) && is_definition(own))
        else {
            return 0;
        };
        let part_of = |member: &KindMember| {
            if address.part == Part::Body {
                Part::Body
            } else {
                member.address.part
            }
        };
        let overrides = |member: &&KindMember| {
            member.holder(part_of(member), property) != own.holder(address.part, property)
        };
        self.members
            .iter()
            .filter(|member| member.identity == own.identity)
            .filter(overrides)
            .count()
    }

    fn add(&mut self, member: KindMember) -> usize {
        self.by_address
            .insert(member.address.clone(), self.members.len());
        self.members.push(member);
        self.members.len() - 1
    }

    /// The kinds of cocos2d-x's table that no node or prefab stands for.
    fn add_table(&mut self, table: &[MaskKind]) {
        for MaskKind { name, masks } in table {
            if !self
                .members
                .iter()
                .any(|member| member.name == *name && member.collider.masks == *masks)
            {
                let address = Address {
                    file: name.clone(),
                    node: name.clone(),
                    part: Part::Collider(0),
                };
                let collider = Collider {
                    masks: *masks,
                    ..Collider::default()
                };
                self.add(KindMember::loose(
                    address,
                    name,
                    collider,
                    Some(Body::default()),
                ));
            }
        }
    }

    /// With what a run has shown: colliders that code made, and groups and handlers that reading
    /// did not find.
    pub fn with_sightings(&self, sightings: &[Sighting]) -> Self {
        let mut inventory = self.clone();
        for sighting in sightings.iter().filter(|sighting| sighting.has_lasted) {
            let place = inventory.place_of_sighting(sighting).unwrap_or_else(|| {
                let Sighting {
                    name,
                    collider,
                    body,
                    ..
                } = sighting;
                let made = KindMember::loose(
                    sighting.made_address(),
                    name,
                    collider.clone(),
                    body.clone(),
                );
                inventory.add(KindMember {
                    identity: Identity::Made(name.clone()),
                    ..made
                })
            });
            let member = &mut inventory.members[place];
            member.picture = member.picture.take().or_else(|| sighting.picture.clone());
            member.is_in_use = true;
            let is_known = member
                .groups(self.rules)
                .iter()
                .any(|(group, _)| *group == sighting.group);
            member.code.add_sighting(sighting, is_known);
        }
        inventory
    }

    pub fn place_of_sighting(&self, sighting: &Sighting) -> Option<usize> {
        let saved = sighting
            .address
            .as_ref()
            .and_then(|address| self.place_of(address));
        saved.or_else(|| self.place_of(&sighting.made_address()))
    }
}

fn is_definition(member: &KindMember) -> bool {
    member
        .collider_holders
        .as_ref()
        .is_none_or(|holders| *holders.definition.file == *member.address.file)
}

/// An instance goes by its prefab's name, whatever its node is called.
fn name_instances(members: &mut [KindMember]) {
    let mut names = HashMap::new();
    for member in members {
        member.name = names
            .entry(member.identity.clone())
            .or_insert_with(|| member.name.clone())
            .clone();
    }
}

/// `Brick1` to `Brick40` are one thing, but `Player1` and `Player2` are two.
fn name_series(members: &mut [KindMember]) {
    const SHORTEST_SERIES: usize = 10;
    let series_of = |member: &KindMember| match &member.identity {
        Identity::Node(name, scripts) if !name.contains('#') => {
            Some((without_number(name).to_owned(), scripts.clone()))
        }
        _ => None,
    };
    let mut names = HashMap::<_, HashSet<String>>::new();
    for member in members.iter() {
        if let Some(series) = series_of(member) {
            names.entry(series).or_default().insert(member.name.clone());
        }
    }
    for member in members {
        if let Some((name, scripts)) =
            series_of(member).filter(|series| names[series].len() >= SHORTEST_SERIES)
        {
            member.name.clone_from(&name);
            member.identity = Identity::Node(name, scripts);
        }
    }
}

/// `wall` for `wall_3_12`. A name that is only a number stays whole.
pub(super) fn without_number(name: &str) -> &str {
    let start =
        name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "_-, ".contains(letter));
    if start.is_empty() { name } else { start }
}

fn members_on(index: &NodeIndex<'_>, id: IndexedNodeId) -> Vec<KindMember> {
    let node = index.nodes[id].node;
    let path = &index.nodes[id].path;
    let part = &index.assets[index.nodes[id].asset];
    let file_holders = index.library.holders.get(part.file);
    let holders_of = |part: Part| file_holders?.get(&(path.clone(), part)).cloned();
    let line_of = |holders: &Option<Holders>| {
        index
            .library
            .project
            .as_ref()?
            .line_of_group(holders.as_ref()?.of(Property::Group))
    };
    let mut members = Vec::new();
    for (place, collider) in node.colliders().enumerate() {
        let address = Address {
            file: part.file.to_owned(),
            node: path.clone(),
            part: Part::Collider(place),
        };
        let mut name = name_of(index, id);
        if node.colliders().count() > 1 {
            name = format!("{name}#{place}");
        }
        let collider_holders = holders_of(address.part);
        let body_holders = holders_of(Part::Body);
        let identity = match &collider_holders {
            Some(holders) if holders.definition.file.ends_with(".prefab") => {
                Identity::Prefab(holders.definition.clone())
            }
            _ => Identity::Node(
                name.clone(),
                scripts_of(node).map(|script| script.file.clone()).collect(),
            ),
        };
        members.push(KindMember {
            identity,
            node_name: node.name.clone(),
            is_in_scene: !part.is_prefab,
            is_in_use: part.is_in_scope,
            picture: picture_near(index, id),
            group_lines: [line_of(&collider_holders), line_of(&body_holders)],
            collider_holders,
            body_holders,
            ..KindMember::loose(address, &name, collider.clone(), node.body().cloned())
        });
    }
    members
}

/// A prefab goes by its file's name, and a node inside it by that and its own.
fn name_of(index: &NodeIndex<'_>, id: IndexedNodeId) -> String {
    let node = &index.nodes[id];
    let part = &index.assets[node.asset];
    let own = stem_of(&node.node.name);
    let prefab = file_name(part.file).trim_end_matches(".prefab");
    match node.parent {
        _ if !part.is_prefab => own.to_owned(),
        None => prefab.to_owned(),
        Some(_) => format!("{prefab}/{own}"),
    }
}

/// The node's own sprite, or else the first below it or, in a prefab that has no other collider,
/// anywhere in that.
fn picture_near(index: &NodeIndex<'_>, id: IndexedNodeId) -> Option<Value> {
    const MOST_NODES: usize = 50;
    let part = &index.assets[index.nodes[id].asset];
    let is_another =
        |other: IndexedNodeId| other != id && index.nodes[other].node.colliders().next().is_some();
    let is_whole_prefab = part.is_prefab && !part.nodes.clone().any(is_another);
    let whole_prefab = if is_whole_prefab {
        part.nodes.clone()
    } else {
        0..0
    };
    index
        .subtree(id)
        .chain(whole_prefab)
        .take(MOST_NODES)
        .find_map(|near| picture_of(index.nodes[near].node))
}

pub(super) fn picture_of(node: &Node) -> Option<Value> {
    node.components
        .iter()
        .find_map(|component| match component {
            Component::Foreign(look) if look.class == "cc.Sprite" => look
                .properties
                .get("_spriteFrame")
                .filter(|frame| **frame != Value::Null)
                .cloned(),
            _ => None,
        })
}
