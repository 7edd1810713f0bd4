//! Kinds: what a designer means by "player bullet". A kind is a prefab's or a node's collider in
//! one group.
//!
//! An [`Inventory`] lists every collider in a project's files, with what scripts do to it.
//! [`Kinds`] sorts those, and what a run has shown, into kinds. A [`Proposal`] is a change to them,
//! and [`Effects`] is what it would do.

mod collecting;
mod counts;
mod effects;
mod group_source;
mod inventory;
mod joining;
mod member;
mod proposal;
mod proposing;
mod scripts;

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

pub use counts::{RunCounts, Sighting, TouchCount};
pub use effects::{Effects, HandlerEffect, PairEffect};
pub use group_source::GroupSource;
pub use inventory::Inventory;
pub use member::{Identity, KindMember};
pub use proposal::Proposal;
pub use scripts::{GroupLine, LineUse};

use self::member::Family;
use super::pairs::PairSide;
use crate::{
    frame::{ComponentId, Frame},
    rules::{Group, Masks},
    scene::{Address, Collider, Component, Node, Part},
};

/// The collision matrix has one for each bit of a group.
const MATRIX_ROWS: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Kinds {
    /// With the colliders that only a run has shown.
    pub inventory: Arc<Inventory>,
    /// By group, then by name.
    pub all: Vec<Kind>,
    /// For each member of the inventory, the places of its kinds in `all`.
    of_member: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    pub id: KindId,
    pub name: String,
    pub group: Group,
    pub source: GroupSource,
    /// A kind of the same name is in another group.
    pub has_twin: bool,
    /// Places in the inventory. The first is the prefab's own collider, if that is in the kind.
    pub members: Vec<usize>,
}

/// Names a kind for as long as its collider stays in its file, whatever group it is saved with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KindId {
    pub address: Address,
    /// The group, if it is not the saved one.
    pub regrouped: Option<Group>,
}

impl Kinds {
    pub fn of(inventory: Arc<Inventory>) -> Self {
        let mut all = merge_regrouped_into_saved(sort_into_kinds(&inventory), &inventory);
        all.sort_by_cached_key(|kind| {
            // Values that are no row of the matrix come last.
            let row = kind.group.row().unwrap_or(MATRIX_ROWS);
            (row, kind.group, kind.name.to_lowercase())
        });
        mark_twins(&mut all);

        let mut of_member = vec![Vec::new(); inventory.members.len()];
        for (place, kind) in all.iter().enumerate() {
            for &member in &kind.members {
                of_member[member].push(place);
            }
        }
        Self {
            inventory,
            all,
            of_member,
        }
    }

    pub fn find(&self, id: &KindId) -> Option<&Kind> {
        self.at(&id.address).find(|kind| match id.regrouped {
            Some(group) => kind.group == group,
            None => kind.source.is_saved(),
        })
    }

    /// The kinds that the collider at an address can be.
    pub fn at(&self, address: &Address) -> impl Iterator<Item = &Kind> + use<'_> {
        let places: &[usize] = match self.inventory.place_of(address) {
            Some(member) => &self.of_member[member],
            None => &[],
        };
        places.iter().map(|&place| &self.all[place])
    }

    pub fn in_group(&self, group: Group) -> impl Iterator<Item = &Kind> {
        self.all.iter().filter(move |kind| kind.group == group)
    }

    pub fn members<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = &'a KindMember> {
        kind.members
            .iter()
            .map(|&member| &self.inventory.members[member])
    }

    /// The member that stands for the kind.
    pub fn first_member(&self, kind: &Kind) -> &KindMember {
        &self.inventory.members[kind.members[0]]
    }

    /// The kind that a collider of a run is now.
    pub fn of_collider(&self, frame: &Frame, collider: ComponentId) -> Option<&Kind> {
        let mut kinds = self.at(&frame.address_of(collider)?);
        // Under masks a collider is of one kind only.
        if frame.rules().filters_by_masks() {
            return kinds.next();
        }
        let group = frame.filtering_group(collider);
        kinds.find(|kind| kind.group == group)
    }

    /// The collider of a file that a collider of a run was made from.
    pub fn member_of_collider(&self, frame: &Frame, collider: ComponentId) -> Option<&KindMember> {
        self.inventory.at(&frame.address_of(collider)?)
    }

    /// The kind as a side of a question, wherever it is saved.
    pub fn as_side(&self, kind: &Kind) -> PairSide {
        let member = self.first_member(kind);
        let place = match member.address.part {
            Part::Collider(place) => place,
            Part::Body => 0,
        };
        let mut components = Vec::new();
        if let Some(body) = &member.body {
            components.push(Component::Body(body.clone()));
        }
        // Its place among its node's colliders is a part of its address, so any before it stand in,
        // switched off.
        for _ in 0..place {
            components.push(Component::Collider(Collider {
                enabled: false,
                ..Collider::default()
            }));
        }
        components.push(Component::Collider(member.collider.clone()));
        let node = Node {
            name: member.address.node.clone(),
            prefab: Some(member.address.file.clone()),
            components,
            ..Node::default()
        };
        PairSide::Saved {
            node: node.into(),
            collider: place,
            name: kind.name.clone(),
        }
    }
}

/// What members have in common when they are first sorted into a kind.
#[derive(PartialEq, Eq, Hash)]
struct KindKey<'a> {
    family: Family<'a>,
    group: Group,
    masks: Masks,
    is_as_saved: bool,
}

/// A member goes into one kind for each group that it can be in.
fn sort_into_kinds(inventory: &Inventory) -> Vec<Kind> {
    let mut kinds = Vec::<Kind>::new();
    let mut places = HashMap::<KindKey, usize>::new();
    for (member_place, member) in inventory.members.iter().enumerate() {
        for (group, source) in member.groups(inventory.rules) {
            let key = KindKey {
                family: member.family(),
                group,
                masks: member.masks(inventory.rules),
                is_as_saved: source.is_saved(),
            };
            let place = *places.entry(key).or_insert(kinds.len());
            if place == kinds.len() {
                kinds.push(empty_kind_like(member, group, source));
            }
            kinds[place].members.push(member_place);
        }
    }
    kinds
}

fn empty_kind_like(member: &KindMember, group: Group, source: GroupSource) -> Kind {
    let id = KindId {
        address: member.address.clone(),
        regrouped: if source.is_saved() { None } else { Some(group) },
    };
    Kind {
        id,
        name: member.name.clone(),
        group,
        source,
        has_twin: false,
        members: Vec::new(),
    }
}

/// A prefab may be saved in a group while code puts an instance of it there too. That is one kind.
fn merge_regrouped_into_saved(all: Vec<Kind>, inventory: &Inventory) -> Vec<Kind> {
    let family_and_group = |kind: &Kind| (inventory.members[kind.members[0]].family(), kind.group);
    let (mut merged, regrouped): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|kind| kind.source.is_saved());
    let mut saved_places = HashMap::new();
    for (place, kind) in merged.iter().enumerate() {
        saved_places.insert(family_and_group(kind), place);
    }
    for kind in regrouped {
        match saved_places.get(&family_and_group(&kind)) {
            Some(&place) => merged[place].members.extend(kind.members),
            None => merged.push(kind),
        }
    }
    merged
}

fn mark_twins(kinds: &mut [Kind]) {
    let mut groups_by_name = HashMap::<String, BTreeSet<Group>>::new();
    for kind in kinds.iter() {
        let groups = groups_by_name.entry(kind.name.clone()).or_default();
        groups.insert(kind.group);
    }
    for kind in kinds {
        kind.has_twin = groups_by_name[&kind.name].len() > 1;
    }
}

/// The rows of the matrix whose bits are set, in order.
fn rows_in(bits: u32) -> impl Iterator<Item = usize> {
    (0..MATRIX_ROWS).filter(move |row| bits & (1 << row) != 0)
}
