//! cocos2d-x's kinds against the bits of their masks, and what each pair of them then does.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    cocos2dx::plain_words,
    diagnose::{
        code::CodeKinds,
        kinds::Proposal,
        pairs::{Wish, Wishes},
    },
    message::Message,
    rules::{MaskedShape, Masks, RuleSet},
    scene::{Edit, MaskKind, Scene},
    text::code::telling_bits,
};

/// A scene may have a name for each of thousands of nodes.
const MOST_KINDS: usize = 48;
/// So many of the lowest bits are there even when nothing uses them.
const LEAST_BITS: u8 = 4;
/// If a constant's name is longer, all lose words such as `BITMASK`, to fit over their columns.
const LONGEST_BIT_NAME: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskField {
    Category,
    ContactTest,
    Collision,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BitGrid {
    /// The first are the table's. The rest stand for nodes and prefabs that it lacks.
    pub kinds: Vec<MaskKind>,
    pub table_rows: usize,
    pub is_cut_short: bool,
    pub columns: Vec<BitColumn>,
    /// The scene's names of bits and, for the rest, the name of the kind whose category that bit
    /// is.
    pub bit_names: BTreeMap<u8, String>,
    /// By the masks alone, which is what a wish can change.
    pub results: Wishes,
    /// The same, but for kinds from code with their bodies' types and their handlers too.
    pub outcomes: Wishes,
    pub shapes: Vec<MaskedShape>,
    /// The same results from negative groups, if that is possible and is not how they are had
    /// already.
    pub by_negative_groups: Option<Proposal>,
    pub(super) rules: RuleSet,
}

/// One bit or, in the last column, all that have none of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct BitColumn {
    pub bits: u32,
    pub name: String,
}

impl MaskField {
    pub const ALL: [Self; 3] = [Self::Category, Self::ContactTest, Self::Collision];

    pub fn name(self) -> &'static str {
        match self {
            Self::Category => "category",
            Self::ContactTest => "contactTest",
            Self::Collision => "collision",
        }
    }

    pub fn tip(self) -> Message {
        match self {
            Self::Category => msg!("bits-category-tip"),
            Self::ContactTest => msg!("bits-contact-test-tip"),
            Self::Collision => msg!("bits-collision-tip"),
        }
    }

    pub fn of(self, mut masks: Masks) -> u32 {
        *self.of_mut(&mut masks)
    }

    pub fn of_mut(self, masks: &mut Masks) -> &mut u32 {
        match self {
            Self::Category => &mut masks.category,
            Self::ContactTest => &mut masks.contact_test,
            Self::Collision => &mut masks.collision,
        }
    }
}

impl BitGrid {
    pub fn of(scene: &Scene) -> Self {
        // One more is asked for, to tell whether there are more. The table's own are never cut.
        let mut kinds = scene.mask_kinds(MOST_KINDS + 1);
        let most_kinds = MOST_KINDS.max(scene.kinds.len());
        let is_cut_short = kinds.len() > most_kinds;
        kinds.truncate(most_kinds);
        let bit_names = bit_names(scene, &kinds);
        let columns = columns(&kinds, &bit_names);
        let results = Wishes::of(&kinds, scene.rules);
        let by_negative_groups = if kinds.iter().any(|kind| kind.masks.group < 0) {
            None
        } else {
            results
                .by_negative_groups(&kinds, scene.rules)
                .map(|new| with_new_masks(&kinds, &new))
        };
        Self {
            outcomes: results.clone(),
            shapes: kinds.iter().map(MaskKind::as_shape).collect(),
            kinds,
            table_rows: scene.kinds.len(),
            is_cut_short,
            columns,
            bit_names,
            results,
            by_negative_groups,
            rules: scene.rules,
        }
    }

    /// `scene` is the document, whose table has the kinds of `code` that are wholly known.
    pub fn of_code(scene: &Scene, code: &CodeKinds) -> Self {
        let mut grid = Self::of(scene);
        let places: Vec<_> = grid
            .kinds
            .iter()
            .map(|kind| code.named(&kind.name))
            .collect();
        for (row, first) in places.iter().enumerate() {
            let Some(first) = *first else {
                continue;
            };
            grid.shapes[row] = code.kinds[first].shape_at_best();
            for (column, second) in places[..=row].iter().enumerate() {
                if let Some(second) = *second {
                    grid.outcomes
                        .set(row, column, code.meeting([first, second]).into());
                }
            }
        }
        let has_long_name = scene
            .bit_names
            .values()
            .any(|name| name.len() > LONGEST_BIT_NAME);
        for column in grid.columns.iter_mut().filter(|_| has_long_name) {
            let short = plain_words(&column.name);
            if scene.bit_names.values().any(|name| *name == column.name) && !short.is_empty() {
                column.name = short;
            }
        }
        grid
    }

    pub fn is_set(&self, kind: usize, field: MaskField, column: &BitColumn) -> bool {
        field.of(self.kinds[kind].masks) & column.bits != 0
    }

    /// Changes the kind and all its nodes together.
    pub fn with_masks(&self, kind: usize, masks: Masks) -> Proposal {
        Proposal {
            masks: vec![(self.kinds[kind].clone(), masks)],
            ..Proposal::default()
        }
    }

    pub fn with_bit(
        &self,
        kind: usize,
        field: MaskField,
        column: &BitColumn,
        is_set: bool,
    ) -> Proposal {
        let mut masks = self.kinds[kind].masks;
        let mask = field.of_mut(&mut masks);
        *mask = if is_set {
            *mask | column.bits
        } else {
            *mask & !column.bits
        };
        self.with_masks(kind, masks)
    }

    /// Masks under which these pairs do as wished, and the rest as they do now.
    pub fn with_wish(
        &self,
        pairs: impl IntoIterator<Item = [usize; 2]>,
        wish: Wish,
    ) -> Result<Proposal, Message> {
        let mut wishes = self.results.clone();
        for [first, second] in pairs {
            wishes.set(first, second, wish);
        }
        Ok(with_new_masks(
            &self.kinds,
            &wishes.by_fewest_bits(&self.kinds, self.rules)?,
        ))
    }

    /// Every pair does as wished. The masks start afresh, so that they keep no bit that nothing
    /// has.
    pub fn with_wish_for_all(&self, wish: Wish) -> Result<Proposal, Message> {
        let mut wishes = self.results.clone();
        for first in 0..self.kinds.len() {
            for second in first..self.kinds.len() {
                wishes.set(first, second, wish);
            }
        }
        Ok(with_new_masks(
            &self.kinds,
            &wishes.by_masks(&self.kinds, self.rules)?,
        ))
    }
}

fn bit_names(scene: &Scene, kinds: &[MaskKind]) -> BTreeMap<u8, String> {
    let mut names = scene.bit_names.clone();
    for kind in kinds {
        let category = kind.masks.category;
        if category.count_ones() == 1 {
            let bit = category.trailing_zeros() as u8;
            names.entry(bit).or_insert_with(|| kind.name.clone());
        }
    }
    names
}

/// One for each bit that is low, has a name or stands out in a mask, and one for all the rest.
fn columns(kinds: &[MaskKind], bit_names: &BTreeMap<u8, String>) -> Vec<BitColumn> {
    let mut bits: BTreeSet<u8> = (0..LEAST_BITS).collect();
    bits.extend(bit_names.keys().filter(|&&bit| bit < 32));
    for kind in kinds {
        for field in MaskField::ALL {
            let (telling, _) = telling_bits(field.of(kind.masks));
            bits.extend(telling);
        }
    }
    let mut columns = Vec::new();
    let mut others = u32::MAX;
    for bit in bits {
        let name = match bit_names.get(&bit) {
            Some(name) => name.clone(),
            None => tr!("bits-bit", bit = bit),
        };
        columns.push(BitColumn {
            bits: 1 << bit,
            name,
        });
        others &= !(1 << bit);
    }
    if others != 0 {
        columns.push(BitColumn {
            bits: others,
            name: tr!("bits-others"),
        });
    }
    columns
}

/// Gives each kind the masks of the one at its place in `new`.
fn with_new_masks(old: &[MaskKind], new: &[MaskKind]) -> Proposal {
    let changed = old.iter().zip(new).filter(|(old, new)| old != new);
    Proposal {
        masks: changed.map(|(old, new)| (old.clone(), new.masks)).collect(),
        ..Proposal::default()
    }
}

/// Adds a kind to the table, with the first free bit as its category and that bit named after it.
pub fn new_kind(scene: &Scene, name: &str) -> Edit {
    let mut taken = 0;
    for kind in scene.mask_kinds(MOST_KINDS) {
        // A category that was never set has every bit, but lays claim to none.
        if kind.masks.category != u32::MAX {
            taken |= kind.masks.category;
        }
    }
    let is_named_so = |bit: &u8| {
        scene
            .bit_names
            .get(bit)
            .is_some_and(|known| known.eq_ignore_ascii_case(name))
    };
    let is_free = |bit: &u8| taken >> bit & 1 == 0 && !scene.bit_names.contains_key(bit);
    let mut bit_names = scene.bit_names.clone();
    let mut masks = Masks::default();
    if let Some(bit) = (0..32).find(is_named_so).or((0..32).find(is_free)) {
        masks.category = 1 << bit;
        bit_names
            .entry(bit)
            .or_insert_with(|| name.to_uppercase().replace([' ', '|'], "_"));
    }
    let mut kinds = scene.kinds.clone();
    kinds.push(MaskKind {
        name: name.to_owned(),
        masks,
    });
    Edit::Several(vec![Edit::SetKinds(kinds), Edit::SetBitNames(bit_names)])
}
