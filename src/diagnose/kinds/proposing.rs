//! The proposals for what a designer asks: move a kind, delete a group, set a property.

use std::collections::{BTreeSet, HashMap};

use super::{Identity, Inventory, Kind, KindMember, Kinds, MATRIX_ROWS, Proposal};
use crate::{
    creator::{CodeChange, Holder},
    rules::Group,
    scene::{Part, Property, Setting},
};

impl Kinds {
    /// Moves a kind to another group: in its files where they decide, and as a step by hand where
    /// code does.
    pub fn moving(&self, kind: &Kind, to: Group) -> Proposal {
        let mut proposal = Proposal::default();
        if to == kind.group {
            return proposal;
        }
        let mut lines = BTreeSet::new();
        let mut changes = Vec::new();
        for member in self.members(kind) {
            match member.source_of(kind.group, self.inventory.rules) {
                Some(source) if !source.is_saved() => lines.extend(source.lines().iter().cloned()),
                _ => changes.extend(regrouping(&self.inventory, member, to)),
            }
        }
        for change in without_inherited(changes) {
            proposal.set(change.member, change.part, Setting::Group(change.to));
        }
        if !lines.is_empty() {
            proposal.in_code.push(CodeChange {
                subject: kind.name.clone(),
                lines: lines
                    .into_iter()
                    .map(|line| (line.file, line.number))
                    .collect(),
                to: Setting::Group(to),
            });
        }
        proposal
    }

    /// Deletes a group. Whatever is in it goes to DEFAULT, and its row and column are cleared.
    pub fn deleting(&self, row: usize) -> Proposal {
        let group = Group::of_row(row);
        let mut proposal = Proposal::of_cells((0..MATRIX_ROWS).map(|other| ([row, other], false)));
        proposal.names.push((row, None));
        for member in &self.inventory.members {
            if member.is_made_by_code() {
                continue;
            }
            for part in member.parts() {
                let saved = member.setting(part, Property::Group, self.inventory.rules);
                if saved == Some(Setting::Group(group)) && member.holds(part, Property::Group) {
                    proposal.set(member, part, Setting::Group(Group::DEFAULT));
                }
            }
        }
        for kind in self.in_group(group) {
            let moving = self.moving(kind, Group::DEFAULT);
            proposal.in_code.extend(moving.in_code);
        }
        proposal
    }

    /// Sets a property of a collider or its body, and of all that are the same thing and have the
    /// same value now: a prefab and its instances. With `with_namesakes`, nodes of the same
    /// name count as the same thing too.
    pub fn setting(
        &self,
        member: &KindMember,
        part: Part,
        to: Setting,
        with_namesakes: bool,
    ) -> Proposal {
        let rules = self.inventory.rules;
        let property = to.property();
        let old = member.setting(part, property, rules);
        let has_instances = matches!(member.identity, Identity::Prefab(_));
        let mut proposal = Proposal::default();
        for other in &self.inventory.members {
            let is_same_thing = other.address == member.address
                || (has_instances && other.identity == member.identity)
                || (with_namesakes && other.family() == member.family());
            let part = other.part_like(part);
            if is_same_thing
                && other.holds(part, property)
                && other.setting(part, property, rules) == old
            {
                proposal.set(other, part, to);
            }
        }
        proposal
    }
}

/// A group to save on a member's collider or on its body.
struct GroupChange<'a> {
    member: &'a KindMember,
    part: Part,
    to: Group,
}

impl<'a> GroupChange<'a> {
    fn of_collider(member: &'a KindMember, to: Group) -> Self {
        let part = member.address.part;
        Self { member, part, to }
    }

    fn of_body(member: &'a KindMember, to: Group) -> Self {
        let part = Part::Body;
        Self { member, part, to }
    }

    /// Where the group that it replaces is written.
    fn holder(&self) -> Option<&'a Holder> {
        self.member.holder(self.part, Property::Group)
    }

    fn is_in_own_file(&self) -> bool {
        self.member.holds(self.part, Property::Group)
    }
}

/// The groups to save on a member's node, so that it filters by `to` and the node's other colliders
/// stay as they are.
fn regrouping<'a>(
    inventory: &'a Inventory,
    member: &'a KindMember,
    to: Group,
) -> Vec<GroupChange<'a>> {
    let rules = inventory.rules;
    let Some(body) = &member.body else {
        return vec![GroupChange::of_collider(member, to)];
    };
    let siblings: Vec<&KindMember> = inventory
        .on_node(&member.address)
        .filter(|other| other.address != member.address)
        .collect();
    let follows_body = |collider: &KindMember| collider.takes_group_from_body(rules);
    if follows_body(member) && !siblings.iter().any(|sibling| follows_body(sibling)) {
        return vec![GroupChange::of_body(member, to)];
    }

    let mut changes = vec![GroupChange::of_collider(member, to)];
    let from = member.saved_group(rules);
    let has_sibling_in_group = siblings
        .iter()
        .any(|sibling| sibling.saved_group(rules) == from);
    if body.group == from && !has_sibling_in_group {
        // Designers keep a body and its collider in one group, and scripts may read either.
        changes.push(GroupChange::of_body(member, to));
    } else if to == Group::DEFAULT && body.group != Group::DEFAULT {
        // A collider in DEFAULT takes its body's group. So the body must go too, and its followers
        // must stay behind.
        changes.push(GroupChange::of_body(member, to));
        for sibling in siblings {
            if follows_body(sibling) {
                changes.push(GroupChange::of_collider(sibling, body.group));
            }
        }
    }
    changes
}

/// An instance that only follows its prefab needs no change of its own, if the prefab gets the same
/// one.
fn without_inherited(mut changes: Vec<GroupChange<'_>>) -> Vec<GroupChange<'_>> {
    let mut new_groups = HashMap::new();
    for change in &changes {
        if change.is_in_own_file() {
            new_groups.insert(change.holder(), change.to);
        }
    }
    changes.retain(|change| {
        let is_inherited = new_groups.get(&change.holder()) == Some(&change.to);
        change.is_in_own_file() || !is_inherited
    });
    changes
}
