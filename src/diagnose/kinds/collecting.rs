//! Finding the colliders in a project's scenes and prefabs, and naming them as a designer would.

use std::collections::{HashMap, HashSet};

use super::{Identity, KindMember};
use crate::{
    creator::Holders,
    diagnose::findings::{IndexedNodeId, NodeIndex, scripts_of},
    scene::{Address, Component, Node, Part, Property, Value, file_name, stem_of},
};

/// With fewer numbered names than this, each is taken to be a thing of its own.
const SHORTEST_SERIES: usize = 10;
/// Only so many nodes near a collider are searched for its picture.
const MOST_NODES_FOR_PICTURE: usize = 50;

/// Definitions come before instances and, among each, what is in a prefab comes first.
pub fn members_in(index: &NodeIndex<'_>) -> Vec<KindMember> {
    let mut nodes: Vec<IndexedNodeId> = (0..index.nodes.len()).collect();
    nodes.sort_by_key(|&node| !index.assets[index.nodes[node].asset].is_prefab);
    let mut members = Vec::new();
    for node in nodes {
        members.extend(members_on(index, node));
    }
    members.sort_by_key(|member| !member.is_definition());

    name_instances(&mut members);
    if !index.rules.filters_by_masks() {
        name_series(&mut members);
    }
    members
}

/// One for each of the node's colliders.
fn members_on(index: &NodeIndex<'_>, id: IndexedNodeId) -> Vec<KindMember> {
    let node = index.nodes[id].node;
    let asset = &index.assets[index.nodes[id].asset];
    let has_several_colliders = node.colliders().count() > 1;
    let mut members = Vec::new();
    for (place, collider) in node.colliders().enumerate() {
        let address = address_of(index, id, place);
        let mut name = name_of(index, id);
        if has_several_colliders {
            name = format!("{name}#{place}");
        }
        let collider_holders = holders_of(index, &address, address.part);
        let body_holders = holders_of(index, &address, Part::Body);
        members.push(KindMember {
            identity: identity_of(node, &name, collider_holders.as_ref()),
            node_name: node.name.clone(),
            is_in_scene: !asset.is_prefab,
            is_in_use: asset.is_in_scope,
            picture: picture_near(index, id),
            collider_group_line: group_line(index, collider_holders.as_ref()),
            body_group_line: group_line(index, body_holders.as_ref()),
            collider_holders,
            body_holders,
            ..KindMember::new(address, &name, collider.clone(), node.body().cloned())
        });
    }
    members
}

/// Of a collider, by its place among its node's.
pub fn address_of(index: &NodeIndex<'_>, id: IndexedNodeId, place: usize) -> Address {
    let node = &index.nodes[id];
    Address {
        file: index.assets[node.asset].file.to_owned(),
        node: node.path.clone(),
        part: Part::Collider(place),
    }
}

/// Of a part of the node at an address.
fn holders_of(index: &NodeIndex<'_>, address: &Address, part: Part) -> Option<Holders> {
    let in_file = index.library.holders.get(address.file.as_str())?;
    in_file.get(&(address.node.clone(), part)).cloned()
}

fn group_line(index: &NodeIndex<'_>, holders: Option<&Holders>) -> Option<u32> {
    let project = index.library.project.as_ref()?;
    project.line_of_group(holders?.of(Property::Group))
}

fn identity_of(node: &Node, name: &str, holders: Option<&Holders>) -> Identity {
    if let Some(holders) = holders
        && holders.definition.file.ends_with(".prefab")
    {
        return Identity::Prefab(holders.definition.clone());
    }
    let scripts = scripts_of(node).map(|script| script.file.clone()).collect();
    Identity::Node(name.to_owned(), scripts)
}

/// A prefab goes by its file's name, and a node inside it by that and its own.
fn name_of(index: &NodeIndex<'_>, id: IndexedNodeId) -> String {
    let indexed = &index.nodes[id];
    let asset = &index.assets[indexed.asset];
    let own = stem_of(&indexed.node.name);
    if !asset.is_prefab {
        return own.to_owned();
    }
    let prefab = file_name(asset.file).trim_end_matches(".prefab");
    match indexed.parent {
        Some(_) => format!("{prefab}/{own}"),
        None => prefab.to_owned(),
    }
}

/// An instance goes by its prefab's name, whatever its node is called. The prefab must come first.
fn name_instances(members: &mut [KindMember]) {
    let mut first_names = HashMap::<Identity, String>::new();
    for member in members {
        let first_name = first_names
            .entry(member.identity.clone())
            .or_insert_with(|| member.name.clone());
        member.name.clone_from(first_name);
    }
}

/// Nodes whose names differ only by a number, and that have the same scripts.
#[derive(PartialEq, Eq, Hash)]
struct Series {
    name: String,
    scripts: Vec<String>,
}

impl Series {
    fn of(member: &KindMember) -> Option<Self> {
        match &member.identity {
            // The number in `Wall#2` counts the colliders of one node.
            Identity::Node(name, scripts) if !name.contains('#') => Some(Self {
                name: without_number(name).to_owned(),
                scripts: scripts.clone(),
            }),
            _ => None,
        }
    }
}

/// `Brick1` to `Brick40` are one thing, but `Player1` and `Player2` are two.
fn name_series(members: &mut [KindMember]) {
    let mut names = HashMap::<Series, HashSet<String>>::new();
    for member in members.iter() {
        if let Some(series) = Series::of(member) {
            names.entry(series).or_default().insert(member.name.clone());
        }
    }
    for member in members {
        if let Some(series) = Series::of(member)
            && names[&series].len() >= SHORTEST_SERIES
        {
            member.name.clone_from(&series.name);
            member.identity = Identity::Node(series.name, series.scripts);
        }
    }
}

/// `wall` for `wall_3_12`. A name that is only a number stays whole.
pub fn without_number(name: &str) -> &str {
    let is_of_number = |letter: char| letter.is_ascii_digit() || "_-, ".contains(letter);
    let start = name.trim_end_matches(is_of_number);
    if start.is_empty() { name } else { start }
}

/// The node's own sprite, or else the first below it or, in a prefab that has no other collider,
/// anywhere in that.
fn picture_near(index: &NodeIndex<'_>, id: IndexedNodeId) -> Option<Value> {
    let asset = &index.assets[index.nodes[id].asset];
    let has_collider = |node: IndexedNodeId| index.nodes[node].node.colliders().next().is_some();
    let is_alone_in_prefab = asset.is_prefab
        && asset
            .nodes
            .clone()
            .all(|node| node == id || !has_collider(node));
    let further = if is_alone_in_prefab {
        asset.nodes.clone()
    } else {
        0..0
    };
    let mut near = index
        .subtree(id)
        .chain(further)
        .take(MOST_NODES_FOR_PICTURE);
    near.find_map(|node| picture_of(index.nodes[node].node))
}

/// The sprite frame of the node's first sprite that has one.
pub fn picture_of(node: &Node) -> Option<Value> {
    for component in &node.components {
        if let Component::Foreign(foreign) = component
            && foreign.class == "cc.Sprite"
            && let Some(sprite_frame) = foreign.properties.get("_spriteFrame")
            && *sprite_frame != Value::Null
        {
            return Some(sprite_frame.clone());
        }
    }
    None
}
