//! Creator's collision groups and their matrix.

use serde::{Deserialize, Serialize};

/// A group as Creator stores it: a bit value, not an index. Files and scripts can hold any number
/// here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Group(pub i64);

impl Group {
    pub const DEFAULT: Self = Self(1);

    /// The value that the editor gives to a row. Row 31's is negative, as JavaScript's `1 << 31`
    /// is.
    pub fn of_row(row: usize) -> Self {
        Self(i64::from(1_i32 << (row % 32)))
    }

    /// The group that a fixture's category stands for. By way of i32, since row 31's is negative.
    pub(crate) fn of_bits(bits: u32) -> Self {
        Self(i64::from(bits as i32))
    }

    /// The engine looks rows up by the exact value, so two bits, or a positive 2³¹, have none.
    pub fn row(self) -> Option<usize> {
        let row = self.bits().trailing_zeros() as usize;
        (row < 32 && Self::of_row(row) == self).then_some(row)
    }

    pub fn bits(self) -> u32 {
        self.0 as u32
    }

    /// The group that counts for a collider: its own, unless that is DEFAULT and it has a body.
    pub fn or_body(self, body: Option<Self>) -> Self {
        match body {
            Some(body) if self == Self::DEFAULT => body,
            _ => self,
        }
    }
}

impl Default for Group {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The names of the groups, and for each the mask of those that it accepts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    /// A row may outlive its name: the editor leaves it behind when a group is deleted.
    pub names: [Option<String>; 32],
    pub rows: [u32; 32],
}

impl Default for Matrix {
    fn default() -> Self {
        let mut matrix = Self {
            names: Default::default(),
            rows: [0; 32],
        };
        matrix.names[0] = Some("DEFAULT".to_owned());
        matrix.rows[0] = 1;
        matrix
    }
}

impl Matrix {
    pub fn mask(&self, group: Group) -> u32 {
        group.row().map_or(0, |row| self.rows[row])
    }

    pub fn name(&self, group: Group) -> Option<&str> {
        self.names[group.row()?].as_deref()
    }

    /// The group's name, or its number if it has none.
    pub fn label(&self, group: Group) -> String {
        self.name(group)
            .map_or_else(|| group.0.to_string(), str::to_owned)
    }

    /// For wording a change: the rows that have lost their names since `old` have them back.
    pub fn with_deleted_names(&self, old: &Self) -> Self {
        let mut matrix = self.clone();
        for (row, name) in old.named() {
            matrix.names[row].get_or_insert_with(|| name.to_owned());
        }
        matrix
    }

    pub fn find(&self, name: &str) -> Option<Group> {
        self.named()
            .find(|(_, known)| *known == name)
            .map(|(row, _)| Group::of_row(row))
    }

    /// The rows that have names, in order.
    pub fn named(&self) -> impl Iterator<Item = (usize, &str)> {
        self.names
            .iter()
            .enumerate()
            .filter_map(|(row, name)| Some((row, name.as_deref()?)))
    }

    /// One cell: whether `row` accepts `column`. Two groups meet only if both of their cells say
    /// so.
    pub fn accepts(&self, row: usize, column: usize) -> bool {
        self.rows[row] & (1 << column) != 0
    }

    pub fn meets(&self, first: usize, second: usize) -> bool {
        self.accepts(first, second) && self.accepts(second, first)
    }

    /// This matrix with what changed from `old` to `new`: those cells and those names, and nothing
    /// else.
    pub fn with_changes(&self, old: &Self, new: &Self) -> Self {
        let mut changed = self.clone();
        for (row, cells) in old.cells_unlike(new).into_iter().enumerate() {
            changed.rows[row] = (self.rows[row] & !cells) | (new.rows[row] & cells);
            if old.names[row] != new.names[row] {
                changed.names[row].clone_from(&new.names[row]);
            }
        }
        changed
    }

    /// For each row, the bits in which the two differ.
    pub fn cells_unlike(&self, other: &Self) -> [u32; 32] {
        std::array::from_fn(|row| self.rows[row] ^ other.rows[row])
    }

    /// Sets both cells of a pair.
    pub fn set_pair(&mut self, first: usize, second: usize, meet: bool) {
        self.set_cell(first, second, meet);
        self.set_cell(second, first, meet);
    }

    pub fn set_cell(&mut self, row: usize, column: usize, accepts: bool) {
        if accepts {
            self.rows[row] |= 1 << column;
        } else {
            self.rows[row] &= !(1 << column);
        }
    }
}
