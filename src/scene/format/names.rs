//! Groups and bits by name, and the matrix as a list of groups.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    message::Message,
    rules::{Group, Matrix},
    scene::{Scene, limits},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MaskUse {
    OfRay,
    /// One of cocos2d-x's three.
    OfShape,
}

/// What the number in this field or variant is, if it is a mask.
pub fn mask_in(field: &str) -> Option<MaskUse> {
    match field {
        "mask" => Some(MaskUse::OfRay),
        "category" | "contact_test" | "collision" | "Category" | "ContactTest" | "Collision" => {
            Some(MaskUse::OfShape)
        }
        _ => None,
    }
}

#[derive(Default)]
pub struct Names {
    pub matrix: Matrix,
    pub bits: BTreeMap<u8, String>,
    /// Under cocos2d-x's rules, the bits' names come before the groups'.
    pub bits_first: bool,
}

impl Names {
    pub fn of(scene: &Scene) -> Self {
        Self {
            matrix: scene.matrix.clone(),
            bits: scene.bit_names.clone(),
            bits_first: scene.rules.filters_by_masks(),
        }
    }

    /// Each name with its row or bit. Of two that clash, the earlier counts.
    fn all(&self) -> impl Iterator<Item = (usize, &str)> {
        let bits = self
            .bits
            .iter()
            .map(|(bit, name)| (usize::from(*bit), name.as_str()))
            .filter(|(bit, _)| *bit < limits::GROUPS);
        let bits_before_groups = if self.bits_first { self.bits.len() } else { 0 };
        bits.clone()
            .take(bits_before_groups)
            .chain(self.matrix.named())
            .chain(bits.skip(bits_before_groups))
    }

    pub fn group(&self, name: &str) -> Result<Group, Message> {
        if let Some((row, _)) = self.all().find(|(_, known)| *known == name) {
            return Ok(Group::of_row(row));
        }
        let known: Vec<_> = self.all().map(|(_, name)| name).collect();
        Err(msg!(
            "scene-no-group",
            name = name,
            known = known.join(", ")
        ))
    }

    /// Names joined by `|`.
    pub fn mask(&self, names: &str) -> Result<u32, Message> {
        let mut mask = 0;
        for name in names.split('|') {
            mask |= self.group(name.trim())?.bits();
        }
        Ok(mask)
    }

    /// A name that reads back as this group.
    pub fn of_group(&self, group: Group) -> Option<&str> {
        let (_, name) = self.all().find(|(row, _)| Group::of_row(*row) == group)?;
        (self.group(name) == Ok(group)).then_some(name)
    }

    /// Names that read back as this mask. Creator's groups would mislead in one of cocos2d-x's.
    pub fn of_mask(&self, mask: u32, kind: MaskUse) -> Option<String> {
        let name = |group: Group| match kind {
            MaskUse::OfRay if !self.bits_first => self.of_group(group),
            _ => self.bits.get(&(group.row()? as u8)).map(String::as_str),
        };
        let names: Option<Vec<_>> = groups_in(mask).into_iter().map(name).collect();
        let names = names?.join(" | ");
        (mask != 0 && mask != u32::MAX && self.mask(&names) == Ok(mask)).then_some(names)
    }
}

/// One group of the matrix, as the file has it.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Row", default, deny_unknown_fields)]
pub struct GroupEntry {
    /// None is the one after the last. DEFAULT's is 0.
    pub row: Option<u8>,
    pub name: Option<String>,
    /// Sets both cells of each pair.
    pub meets: Vec<Group>,
    /// Sets only this row's cell.
    pub accepts: Vec<Group>,
}

fn groups_in(mask: u32) -> Vec<Group> {
    (0..limits::GROUPS)
        .filter(|row| mask & (1 << row) != 0)
        .map(Group::of_row)
        .collect()
}

pub fn rows_of(matrix: &Matrix) -> Vec<GroupEntry> {
    if *matrix == Matrix::default() {
        return Vec::new();
    }
    let mut entries = Vec::new();
    let mut next = 0;
    for row in 0..limits::GROUPS {
        let name = matrix.names[row].clone();
        let mask = matrix.rows[row];
        if row > 0 && name.is_none() && mask == 0 {
            continue;
        }
        let accepted_by: u32 = (0..limits::GROUPS)
            .filter(|&other| matrix.accepts(other, row))
            .map(|other| 1 << other)
            .sum();
        // The number is left out where `matrix_of` would come to the same one.
        let is_implied = match name.as_deref() {
            Some("DEFAULT") => row == 0,
            Some(name) => row == next && row > 0 && matrix.find(name) == Some(Group::of_row(row)),
            None => false,
        };
        entries.push(GroupEntry {
            row: if is_implied { None } else { Some(row as u8) },
            name,
            meets: groups_in(mask & accepted_by),
            accepts: groups_in(mask & !accepted_by),
        });
        next = row + 1;
    }
    entries
}

/// A fault comes with the place in the list of the group at fault.
pub fn matrix_of(rows: &[GroupEntry]) -> Result<Matrix, (usize, Message)> {
    let mut matrix = Matrix::default();
    let mut taken = Vec::new();
    let mut next = 1;
    for (index, entry) in rows.iter().enumerate() {
        let row = match (entry.row, entry.name.as_deref()) {
            (Some(row), _) => usize::from(row),
            (None, Some("DEFAULT")) => 0,
            (None, _) => next,
        };
        if row >= limits::GROUPS {
            return Err((index, msg!("scene-too-many-groups")));
        }
        let repeats_name = entry.row.is_none()
            && rows[..index]
                .iter()
                .any(|earlier| earlier.name == entry.name);
        if taken.contains(&row) || repeats_name {
            return Err((index, msg!("scene-group-twice")));
        }
        taken.push(row);
        matrix.names[row].clone_from(&entry.name);
        matrix.rows[row] = 0;
        if row > 0 {
            next = row + 1;
        }
    }
    // Cells come second, since the loop above clears each row.
    for (entry, &row) in rows.iter().zip(&taken) {
        for group in &entry.meets {
            for other in groups_in(group.bits()).into_iter().filter_map(Group::row) {
                matrix.set_pair(row, other, true);
            }
        }
        for group in &entry.accepts {
            matrix.rows[row] |= group.bits();
        }
    }
    Ok(matrix)
}
