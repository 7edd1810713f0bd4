//! A change to the matrix or to some kinds, as data that can be looked at before it is made.

use std::collections::HashMap;

use super::{Identity, Inventory, Kind, KindMember, Kinds};
use crate::{
    creator::CodeChange,
    rules::{Group, Masks, Matrix},
    scene::{Address, Component, Edit, MaskKind, Part, Property, Setting, SettingChange},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Proposal {
    /// Pairs of rows to tick or untick.
    pub cells: Vec<([usize; 2], bool)>,
    /// Rows to name or, with no name, to delete.
    pub names: Vec<(usize, Option<String>)>,
    pub settings: Vec<SettingChange>,
    /// What only a change to a script can do.
    pub in_code: Vec<CodeChange>,
    /// cocos2d-x kinds as they are, each with its new masks.
    pub masks: Vec<(MaskKind, Masks)>,
    /// Other changes to the open scene.
    pub edits: Vec<Edit>,
}

impl Proposal {
    pub fn of_cells(cells: impl IntoIterator<Item = ([usize; 2], bool)>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn applied_to(&self, matrix: &Matrix) -> Matrix {
        let mut matrix = matrix.clone();
        for &([first, second], meet) in &self.cells {
            matrix.set_pair(first, second, meet);
        }
        for (row, name) in &self.names {
            matrix.names[*row].clone_from(name);
        }
        matrix
    }

    /// A new group in the first free row, which meets just what `like` meets. None if all 32 rows
    /// are taken.
    pub fn new_group(matrix: &Matrix, name: &str, like: Option<Group>) -> Option<(Self, Group)> {
        // The editor leaves the row of a deleted group behind, and colliders may still be in it.
        let mut free = (1..32).filter(|&row| matrix.names[row].is_none());
        let row = free
            .clone()
            .find(|&row| matrix.rows[row] == 0)
            .or(free.next())?;
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}_{number}")));
        let mut proposal = Self {
            names: vec![(row, names.find(|name| matrix.find(name).is_none()))],
            ..Self::default()
        };
        let model = like.and_then(Group::row);
        for other in 0..32 {
            // With itself, it does what its model does with itself.
            let meet = model
                .is_some_and(|model| matrix.meets(model, if other == row { model } else { other }));
            proposal.cells.push(([row, other], meet));
        }
        Some((proposal, Group::of_row(row)))
    }

    pub fn and(mut self, other: Self) -> Self {
        self.cells.extend(other.cells);
        self.names.extend(other.names);
        self.settings.extend(other.settings);
        self.in_code.extend(other.in_code);
        self.masks.extend(other.masks);
        self.edits.extend(other.edits);
        self
    }

    fn set(&mut self, member: &KindMember, part: Part, to: Setting) {
        let change = SettingChange {
            at: member.address.with_part(part),
            to,
        };
        if !self.settings.contains(&change) {
            self.settings.push(change);
        }
    }
}

impl Kinds {
    /// Moves a kind to another group: in its files where they decide, and as a step by hand where
    /// code does.
    pub fn moving(&self, kind: &Kind, to: Group) -> Proposal {
        let mut proposal = Proposal::default();
        if to == kind.group {
            return proposal;
        }
        let rules = self.inventory.rules;
        let mut lines = Vec::new();
        let mut saved = Vec::new();
        for member in self.members(kind) {
            match member
                .groups(rules)
                .into_iter()
                .find(|(group, _)| *group == kind.group)
            {
                Some((_, source)) if !source.is_saved() => lines.extend_from_slice(source.lines()),
                _ => saved.push(member),
            }
        }
        let mut changes = Vec::new();
        for member in saved {
            changes.extend(regrouping(&self.inventory, member, to));
        }
        // An instance that only follows its prefab needs no change of its own, if the prefab gets
        // the same one.
        let is_own =
            |(member, part, _): &(&KindMember, Part, Group)| member.holds(*part, Property::Group);
        let held = changes.iter().filter(|change| is_own(change));
        let held: HashMap<_, _> = held
            .map(|(member, part, group)| (member.holder(*part, Property::Group), *group))
            .collect();
        for change @ &(member, part, group) in &changes {
            if is_own(change) || held.get(&member.holder(part, Property::Group)) != Some(&group) {
                proposal.set(member, part, Setting::Group(group));
            }
        }
        lines.sort();
        lines.dedup();
        if !lines.is_empty() {
            let lines = lines
                .into_iter()
                .map(|line| (line.file, line.number))
                .collect();
            proposal.in_code.push(CodeChange {
                subject: kind.name.clone(),
                lines,
                to: Setting::Group(to),
            });
        }
        proposal
    }

    /// Deletes a group. Whatever is in it goes to DEFAULT, and its row and column are cleared.
    pub fn deleting(&self, row: usize) -> Proposal {
        let group = Group::of_row(row);
        let mut proposal = Proposal::of_cells((0..32).map(|other| ([row, other], false)));
        proposal.names.push((row, None));
        for member in &self.inventory.members {
            for part in [Part::Body, member.address.part] {
                let is_in_it = member.setting(part, Property::Group, self.inventory.rules)
                    == Some(Setting::Group(group));
                if is_in_it
                    && member.holds(part, Property::Group)
                    && !matches!(member.identity, Identity::Made(_))
                {
                    proposal.set(member, part, Setting::Group(Group::DEFAULT));
                }
            }
        }
        for kind in self.in_group(group) {
            proposal
                .in_code
                .extend(self.moving(kind, Group::DEFAULT).in_code);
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
            let own_part = if part == Part::Body {
                part
            } else {
                other.address.part
            };
            let is_same_thing = other.address == member.address
                || (has_instances && other.identity == member.identity)
                || (with_namesakes && other.family() == member.family());
            if is_same_thing
                && other.holds(own_part, property)
                && other.setting(own_part, property, rules) == old
            {
                proposal.set(other, own_part, to);
            }
        }
        proposal
    }
}

/// The groups to save on a member's node, so that it filters by `to` and the node's other colliders
/// stay as they are.
fn regrouping<'a>(
    inventory: &'a Inventory,
    member: &'a KindMember,
    to: Group,
) -> Vec<(&'a KindMember, Part, Group)> {
    let rules = inventory.rules;
    let from = member.saved_group(rules);
    let siblings: Vec<_> = inventory
        .on_node(&member.address)
        .filter(|other| other.address != member.address)
        .collect();
    let followers: Vec<_> = siblings
        .iter()
        .filter(|sibling| sibling.takes_group_from_body(rules))
        .collect();
    if member.takes_group_from_body(rules) && followers.is_empty() {
        return vec![(member, Part::Body, to)];
    }
    let mut changes = vec![(member, member.address.part, to)];
    let Some(body) = &member.body else {
        return changes;
    };
    let is_last_with_body = body.group == from
        && siblings
            .iter()
            .all(|sibling| sibling.saved_group(rules) != from);
    if is_last_with_body {
        // Designers keep a body and its collider in one group, and scripts may read either.
        changes.push((member, Part::Body, to));
    } else if to == Group::DEFAULT && body.group != Group::DEFAULT {
        // A collider in DEFAULT takes its body's group. So the body must go too, and its followers
        // must stay behind.
        changes.push((member, Part::Body, to));
        changes.extend(
            followers
                .into_iter()
                .map(|&follower| (follower, follower.address.part, body.group)),
        );
    }
    changes
}

impl Inventory {
    /// As it would be after the proposal. Changes to code have no effect until someone makes them.
    pub fn after(&self, proposal: &Proposal) -> Self {
        let mut after = self.clone();
        after.matrix = proposal.applied_to(&self.matrix);
        let mut by_address = HashMap::<&Address, Vec<Setting>>::new();
        let mut by_holder = HashMap::new();
        for SettingChange { at, to } in &proposal.settings {
            by_address.entry(at).or_default().push(*to);
            if let Some(member) = self
                .member_of(at)
                .filter(|member| member.holds(at.part, to.property()))
            {
                by_holder.extend(
                    member
                        .holder(at.part, to.property())
                        .map(|holder| ((holder, to.property()), *to)),
                );
            }
        }
        for (old, new) in self.members.iter().zip(&mut after.members) {
            for part in [Part::Body, old.address.part] {
                let inherited = Property::ALL
                    .map(|property| by_holder.get(&(old.holder(part, property)?, property)));
                let own = by_address
                    .get(&old.address.with_part(part))
                    .into_iter()
                    .flatten();
                for setting in inherited.into_iter().flatten().chain(own) {
                    new.set(part, *setting);
                }
            }
            for (kind, masks) in &proposal.masks {
                if kind.includes(&old.node_name, &old.collider) {
                    new.collider.masks = *masks;
                }
            }
            for edit in &proposal.edits {
                if let Edit::AddComponent {
                    node,
                    component: Component::Body(body),
                } = edit
                    && old.is_in_use
                    && old.address.node == *node
                {
                    new.body = Some(body.clone());
                }
            }
        }
        after
    }
}
