//! A change to the matrix or to some kinds, as data that can be looked at before it is made.

use std::collections::HashMap;

use super::{Inventory, KindMember, MATRIX_ROWS};
use crate::{
    creator::{CodeChange, Holder},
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
        let row = free_row(matrix)?;
        let mut proposal = Self::default();
        proposal.names.push((row, Some(unused_name(matrix, name))));
        let model = like.and_then(Group::row);
        for other in 0..MATRIX_ROWS {
            let meet = match model {
                // With itself, it does what its model does with itself.
                Some(model) if other == row => matrix.meets(model, model),
                Some(model) => matrix.meets(model, other),
                None => false,
            };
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

    pub(super) fn set(&mut self, member: &KindMember, part: Part, to: Setting) {
        let change = SettingChange {
            at: member.address.with_part(part),
            to,
        };
        if !self.settings.contains(&change) {
            self.settings.push(change);
        }
    }
}

/// The editor leaves the row of a deleted group behind, and colliders may still be in it. So a row
/// that is empty is better than one that only has no name. Row 0 is always DEFAULT's.
fn free_row(matrix: &Matrix) -> Option<usize> {
    let unnamed: Vec<usize> = (1..MATRIX_ROWS)
        .filter(|&row| matrix.names[row].is_none())
        .collect();
    let empty = unnamed.iter().find(|&&row| matrix.rows[row] == 0);
    empty.or(unnamed.first()).copied()
}

/// `NAME` or, if that is taken, `NAME_2`, `NAME_3` and so on.
fn unused_name(matrix: &Matrix, wanted: &str) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while matrix.find(&name).is_some() {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}

impl Inventory {
    /// As it would be after the proposal. Changes to code have no effect until someone makes them.
    pub fn after(&self, proposal: &Proposal) -> Self {
        let mut after = self.clone();
        after.matrix = proposal.applied_to(&self.matrix);
        let settings = ProposedSettings::of(proposal, self);
        for (old, new) in self.members.iter().zip(&mut after.members) {
            for part in old.parts() {
                for setting in settings.reaching(old, part) {
                    new.set(part, setting);
                }
            }
            for (kind, masks) in &proposal.masks {
                if kind.includes(&old.node_name, &old.collider) {
                    new.collider.masks = *masks;
                }
            }
            for edit in &proposal.edits {
                if let Edit::AddComponent { node, component } = edit
                    && let Component::Body(body) = component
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

/// A proposal's settings, arranged for finding those that reach a member.
#[derive(Default)]
struct ProposedSettings<'a> {
    by_address: HashMap<&'a Address, Vec<Setting>>,
    /// A change to a prefab's value reaches every instance that takes its value from there.
    by_holder: HashMap<(&'a Holder, Property), Setting>,
}

impl<'a> ProposedSettings<'a> {
    fn of(proposal: &'a Proposal, inventory: &'a Inventory) -> Self {
        let mut settings = Self::default();
        for SettingChange { at, to } in &proposal.settings {
            settings.by_address.entry(at).or_default().push(*to);
            let property = to.property();
            if let Some(member) = inventory.member_of(at)
                && member.holds(at.part, property)
                && let Some(holder) = member.holder(at.part, property)
            {
                settings.by_holder.insert((holder, property), *to);
            }
        }
        settings
    }

    /// Those that it inherits come first, so that its own overrule them.
    fn reaching(&self, member: &'a KindMember, part: Part) -> Vec<Setting> {
        let mut settings = Vec::new();
        for property in Property::ALL {
            if let Some(holder) = member.holder(part, property)
                && let Some(&inherited) = self.by_holder.get(&(holder, property))
            {
                settings.push(inherited);
            }
        }
        if let Some(own) = self.by_address.get(&member.address.with_part(part)) {
            settings.extend_from_slice(own);
        }
        settings
    }
}
