//! Kinds: what a designer means by "player bullet". A kind is a prefab's or a node's collider in
//! one group.
//!
//! An [`Inventory`] lists every collider in a project's files, with what scripts do to it.
//! [`Kinds`] sorts those, and what a run has shown, into kinds. A [`Proposal`] is a change to them,
//! and [`Effects`] is what it would do.

mod counts;
mod effects;
mod inventory;
mod joining;
mod proposal;
mod scripts;
mod specimens;

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

pub use counts::{RunCounts, Sighting, TouchCount};
pub use effects::{Effects, HandlerEffect, PairEffect};
pub use inventory::{Identity, Inventory, KindMember};
pub use proposal::Proposal;
pub use scripts::{GroupLine, LineUse};

use super::pairs::{PairSide, ScriptLine};
use crate::{
    frame::{ComponentId, Frame},
    rules::Group,
    scene::{Address, Collider, Component, Node, Part, file_name},
};

#[derive(Clone, Debug, Default)]
pub struct Kinds {
    /// With the colliders that only a run has shown.
    pub inventory: Arc<Inventory>,
    /// By group, then by name.
    pub all: Vec<Kind>,
    /// For each member of the inventory, its kinds.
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

/// What puts a collider in its group.
#[derive(Clone, Debug, PartialEq)]
pub enum GroupSource {
    /// Its scene or prefab, at this line if the file has lines to point at.
    Saved(String, Option<u32>),
    /// These lines of the scripts.
    Code(Vec<ScriptLine>),
    /// Reading did not tell, but a run showed it: at this line, if that is known.
    Run(Option<ScriptLine>),
}

impl GroupSource {
    pub fn lines(&self) -> &[ScriptLine] {
        match self {
            Self::Saved(..) => &[],
            Self::Code(lines) => lines,
            Self::Run(line) => line.as_slice(),
        }
    }

    pub fn is_saved(&self) -> bool {
        matches!(self, Self::Saved(..))
    }

    /// The file and the first line that decide.
    pub fn place(&self) -> Option<(&str, Option<u32>)> {
        match self {
            Self::Saved(file, line) => Some((file, *line)),
            _ => self
                .lines()
                .first()
                .map(|line| (line.file.as_str(), Some(line.number))),
        }
    }

    /// As JSON spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Saved(..) => "saved",
            Self::Code(_) => "code",
            Self::Run(_) => "run",
        }
    }

    /// `Bullet.prefab:131`, or `Bullet.ts:245, 247`.
    pub fn label(&self) -> String {
        match self {
            Self::Saved(file, Some(line)) => ScriptLine::new(file, *line).to_string(),
            Self::Saved(file, None) => file_name(file).to_owned(),
            _ => ScriptLine::list(self.lines()),
        }
    }
}

impl Kinds {
    pub fn of(inventory: Arc<Inventory>) -> Self {
        let mut all = Vec::<Kind>::new();
        let mut places = HashMap::new();
        for (index, member) in inventory.members.iter().enumerate() {
            for (group, source) in member.groups(inventory.rules) {
                let key = (
                    member.family(),
                    group,
                    member.masks(inventory.rules),
                    source.is_saved(),
                );
                let place = *places.entry(key).or_insert(all.len());
                if place == all.len() {
                    let regrouped = (!source.is_saved()).then_some(group);
                    let id = KindId {
                        address: member.address.clone(),
                        regrouped,
                    };
                    all.push(Kind {
                        id,
                        name: member.name.clone(),
                        group,
                        source,
                        has_twin: false,
                        members: Vec::new(),
                    });
                }
                all[place].members.push(index);
            }
        }
        let mut all = without_repeats(all, &inventory);
        all.sort_by_cached_key(|kind| {
            (
                kind.group.row().unwrap_or(32),
                kind.group,
                kind.name.to_lowercase(),
            )
        });
        let mut groups_by_name = HashMap::<String, BTreeSet<Group>>::new();
        for kind in &all {
            groups_by_name
                .entry(kind.name.clone())
                .or_default()
                .insert(kind.group);
        }
        for kind in &mut all {
            kind.has_twin = groups_by_name[&kind.name].len() > 1;
        }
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
        let is_meant = |kind: &&Kind| {
            id.regrouped
                .map_or(kind.source.is_saved(), |group| kind.group == group)
        };
        self.at(&id.address).find(is_meant)
    }

    /// The kinds that the collider at an address can be.
    pub fn at(&self, address: &Address) -> impl Iterator<Item = &Kind> + use<'_> {
        let places = self
            .inventory
            .place_of(address)
            .map_or(&[][..], |member| &self.of_member[member]);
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

    /// The kind as a side of a question, wherever it is saved.
    pub fn as_side(&self, kind: &Kind) -> PairSide {
        let member = self.first_member(kind);
        let mut components: Vec<_> = member.body.iter().cloned().map(Component::Body).collect();
        let mut place = 0;
        if let Part::Collider(own) = member.address.part {
            // Its place among its node's colliders is a part of its address, so any before it stand
            // in, switched off.
            place = own;
            components.extend(std::iter::repeat_n(
                Component::Collider(Collider {
                    enabled: false,
                    ..Collider::default()
                }),
                own,
            ));
        }
        components.push(Component::Collider(member.collider.clone()));
        let node = Node {
            name: member.address.node.clone(),
            prefab: Some(member.address.file.clone()),
            components,
            ..Node::default()
        };
        PairSide::Saved(node.into(), place, kind.name.clone())
    }

    /// The kind that a collider of a run is now.
    pub fn of_collider(&self, frame: &Frame, collider: ComponentId) -> Option<&Kind> {
        let group = frame.filtering_group(collider);
        self.at(&frame.address_of(collider)?)
            .find(|kind| kind.group == group || frame.rules().filters_by_masks())
    }

    /// The member that stands for the kind.
    pub fn first_member(&self, kind: &Kind) -> &KindMember {
        &self.inventory.members[kind.members[0]]
    }
}

/// A prefab may be saved in a group while code puts an instance of it there too. That is one kind.
fn without_repeats(all: Vec<Kind>, inventory: &Inventory) -> Vec<Kind> {
    let key_of = |kind: &Kind| (inventory.members[kind.members[0]].family(), kind.group);
    let (mut kept, regrouped): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|kind| kind.source.is_saved());
    let saved: HashMap<_, _> = kept
        .iter()
        .enumerate()
        .map(|(place, kind)| (key_of(kind), place))
        .collect();
    for kind in regrouped {
        match saved.get(&key_of(&kind)) {
            Some(&place) => kept[place].members.extend(kind.members),
            None => kept.push(kind),
        }
    }
    kept
}
