//! Groups and bits by name, and the matrix as a list of groups.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    message::Message,
    rules::{Group, Matrix},
    scene::Scene,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mask {
    OfRay,
    /// One of cocos2d-x's three.
    OfShape,
}

/// What the number in this field or variant is, if it is a mask.
pub fn mask_in(field: &str) -> Option<Mask> {
    match field {
        "mask" => Some(Mask::OfRay),
        "category" | "contact_test" | "collision" | "Category" | "ContactTest" | "Collision" => {
            Some(Mask::OfShape)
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

    fn all(&self) -> impl Iterator<Item = (usize, &str)> {
        let bits = |wanted: bool| {
            let named = self
                .bits
                .iter()
                .filter(move |(bit, _)| wanted && **bit < 32);
            named.map(|(bit, name)| (usize::from(*bit), name.as_str()))
        };
        bits(self.bits_first)
            .chain(self.matrix.named())
            .chain(bits(!self.bits_first))
    }

    pub fn group(&self, name: &str) -> Result<Group, Message> {
        self.all()
            .find(|(_, known)| *known == name)
            .map(|(row, _)| Group::of_row(row))
            .ok_or_else(|| {
                let known: Vec<_> = self.all().map(|(_, name)| name).collect();
                msg!("scene-no-group", name = name, known = known.join(", "))
            })
    }

    /// Names joined by `|`.
    pub fn mask(&self, names: &str) -> Result<u32, Message> {
        names
            .split('|')
            .try_fold(0, |mask, name| Ok(mask | self.group(name.trim())?.bits()))
    }

    /// A name that reads back as this group.
    pub fn of_group(&self, group: Group) -> Option<&str> {
        let (_, name) = self.all().find(|(row, _)| Group::of_row(*row) == group)?;
        (self.group(name) == Ok(group)).then_some(name)
    }

    /// Names that read back as this mask. Creator's groups would mislead in one of cocos2d-x's.
    pub fn of_mask(&self, mask: u32, kind: Mask) -> Option<String> {
        let name = |group: Group| match kind {
            Mask::OfRay if !self.bits_first => self.of_group(group),
            _ => self.bits.get(&(group.row()? as u8)).map(String::as_str),
        };
        let names: Option<Vec<_>> = groups_in(mask).into_iter().map(name).collect();
        let names = names?.join(" | ");
        (mask != 0 && mask != u32::MAX && self.mask(&names) == Ok(mask)).then_some(names)
    }
}

/// One group of the matrix, as the file has it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Row {
    /// None is the one after the last. DEFAULT's is 0.
    pub row: Option<u8>,
    pub name: Option<String>,
    /// Sets both cells of each pair.
    pub meets: Vec<Group>,
    /// Sets only this row's cell.
    pub accepts: Vec<Group>,
}

fn groups_in(mask: u32) -> Vec<Group> {
    (0..32)
        .filter(|row| mask >> row & 1 == 1)
        .map(Group::of_row)
        .collect()
}

pub fn rows_of(matrix: &Matrix) -> Vec<Row> {
    if *matrix == Matrix::default() {
        return Vec::new();
    }
    let mut next = 0;
    let used =
        (0..32).filter(|&row| row == 0 || matrix.names[row].is_some() || matrix.rows[row] != 0);
    let describe = |row: usize| {
        let name = matrix.names[row].clone();
        let accepted_by: u32 = (0..32)
            .filter(|&other| matrix.accepts(other, row))
            .map(|other| 1 << other)
            .sum();
        let is_implied = match name.as_deref() {
            Some("DEFAULT") => row == 0,
            Some(name) => row == next && row > 0 && matrix.find(name) == Some(Group::of_row(row)),
            None => false,
        };
        next = row + 1;
        Row {
            row: (!is_implied).then_some(row as u8),
            name,
            meets: groups_in(matrix.rows[row] & accepted_by),
            accepts: groups_in(matrix.rows[row] & !accepted_by),
        }
    };
    used.map(describe).collect()
}

/// A fault comes with the place in the list of the group at fault.
pub fn matrix_of(rows: &[Row]) -> Result<Matrix, (usize, Message)> {
    let (mut matrix, mut taken, mut next) = (Matrix::default(), Vec::new(), 1);
    for (index, entry) in rows.iter().enumerate() {
        let row = entry.row.map_or(
            if entry.name.as_deref() == Some("DEFAULT") {
                0
            } else {
                next
            },
            usize::from,
        );
        if row >= 32 {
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
    for (entry, &row) in rows.iter().zip(&taken) {
        for other in entry
            .meets
            .iter()
            .flat_map(|group| groups_in(group.bits()))
            .filter_map(Group::row)
        {
            matrix.set_pair(row, other, true);
        }
        matrix.rows[row] |= entry
            .accepts
            .iter()
            .fold(0, |mask, group| mask | group.bits());
    }
    Ok(matrix)
}
