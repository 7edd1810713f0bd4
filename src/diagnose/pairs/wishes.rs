//! A wish for every pair of cocos2d-x kinds, and masks that grant them all.

use super::{
    Meeting, Wish,
    mask_edits::{ALL_BITS, lowest_bit, set_notifying, set_pushing},
};
use crate::{
    message::Message,
    rules::{MaskVerdict, MaskedShape, Masks, RuleSet},
    scene::MaskKind,
};

const CATEGORY_BITS: usize = u32::BITS as usize;
/// Stands for a category that has yet to be chosen.
const NO_CATEGORY: u32 = 0;

/// A square table, by the kinds' places in their list. It is the same both ways round.
///
/// Two kinds with equal rows are *alike*: no mask has to tell them apart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wishes {
    rows: Vec<Vec<Wish>>,
}

impl MaskKind {
    /// On a dynamic body, and no sensor.
    pub fn as_shape(&self) -> MaskedShape {
        MaskedShape {
            masks: self.masks,
            dynamic: true,
            sensor: false,
        }
    }

    pub fn against(&self, other: &Self, rules: RuleSet) -> MaskVerdict {
        MaskVerdict::of(rules, self.as_shape(), other.as_shape())
    }
}

impl Wishes {
    /// What the kinds do now.
    pub fn of(kinds: &[MaskKind], rules: RuleSet) -> Self {
        let mut rows = Vec::new();
        for own in kinds {
            let meetings = kinds
                .iter()
                .map(|other| Meeting::from(own.against(other, rules)));
            rows.push(meetings.map(Wish::from).collect());
        }
        Self { rows }
    }

    pub fn get(&self, first: usize, second: usize) -> Wish {
        self.rows[first][second]
    }

    pub fn set(&mut self, first: usize, second: usize, wish: Wish) {
        self.rows[first][second] = wish;
        self.rows[second][first] = wish;
    }

    /// Each pair of kinds once, and each kind with itself.
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.rows.len();
        (0..count).flat_map(move |first| (first..count).map(move |second| [first, second]))
    }

    fn are_alike(&self, first: usize, second: usize) -> bool {
        self.rows[first] == self.rows[second]
    }

    /// Changes only the bits of the pairs that are to change, where that does it. Otherwise it is
    /// [`Self::by_masks`].
    pub fn by_fewest_bits(
        &self,
        kinds: &[MaskKind],
        rules: RuleSet,
    ) -> Result<Vec<MaskKind>, Message> {
        let now = Self::of(kinds, rules);
        let mut changed = kinds.to_vec();
        for [a, b] in self.pairs() {
            let wish = self.get(a, b);
            if wish != now.get(a, b) {
                let mut masks = [changed[a].masks, changed[b].masks];
                set_pushing(&mut masks, wish.pushes);
                set_notifying(&mut masks, wish.notifies);
                changed[a].masks = masks[0];
                changed[b].masks = masks[1];
            }
        }
        // Shared category bits, or a group, may have changed other pairs too or overruled these.
        if Self::of(&changed, rules) == *self {
            Ok(changed)
        } else {
            self.by_masks(kinds, rules)
        }
    }

    /// With every group 0. A kind keeps its category if that still tells it from those with other
    /// wishes.
    pub fn by_masks(&self, kinds: &[MaskKind], rules: RuleSet) -> Result<Vec<MaskKind>, Message> {
        if rules.notifying_needs_push
            && let Some(pair) = self
                .pairs()
                .find(|&[a, b]| self.get(a, b) == Wish::CALLBACK)
        {
            let [a, b] = pair.map(|kind| &kinds[kind].name);
            return Err(msg!("wish-notify-needs-push", a = a, b = b));
        }
        // The categories that are kept may take up too many bits. Then all start afresh.
        let categories = self
            .fill_categories(self.categories_to_keep(kinds))
            .or_else(|| self.fill_categories(vec![NO_CATEGORY; kinds.len()]))
            .ok_or_else(|| msg!("wish-too-many-kinds"))?;
        let distinct_bits: Vec<u32> = (0..kinds.len())
            .map(|kind| self.distinct_bits(&categories, kind))
            .collect();

        let mut changed = kinds.to_vec();
        for (own, kind) in changed.iter_mut().enumerate() {
            kind.masks = Masks {
                group: 0,
                category: categories[own],
                contact_test: 0,
                collision: 0,
            };
            for (wish, bits_of_other) in self.rows[own].iter().zip(&distinct_bits) {
                if wish.notifies {
                    kind.masks.contact_test |= bits_of_other;
                }
                if wish.pushes {
                    kind.masks.collision |= bits_of_other;
                }
            }
        }
        Ok(changed)
    }

    /// It works only where every kind pushes every other, and some pass silently through their own.
    pub fn by_negative_groups(&self, kinds: &[MaskKind], rules: RuleSet) -> Option<Vec<MaskKind>> {
        let pushes = |[a, b]: [usize; 2]| self.get(a, b).pushes;
        let ignores_its_own = |[a, b]: [usize; 2]| a == b && self.get(a, b) == Wish::NEITHER;
        let fits = self
            .pairs()
            .all(|pair| pushes(pair) || ignores_its_own(pair));
        if !fits || !self.pairs().any(ignores_its_own) {
            return None;
        }
        let mut changed = self.by_masks(kinds, rules).ok()?;
        let mut next_group = -1;
        for (own, kind) in changed.iter_mut().enumerate() {
            kind.masks.collision = ALL_BITS;
            if ignores_its_own([own, own]) {
                kind.masks.group = next_group;
                next_group -= 1;
            }
        }
        Some(changed)
    }

    /// The bits of a kind's category that only kinds which are like it have. A mask accepts the
    /// kind by these, and so accepts no other by mistake.
    fn distinct_bits(&self, categories: &[u32], own: usize) -> u32 {
        let mut bits = categories[own];
        for (other, category) in categories.iter().enumerate() {
            if !self.are_alike(own, other) {
                bits &= !category;
            }
        }
        bits
    }

    /// Each kind in turn keeps its category, unless that would leave it, or one before it, with no
    /// distinct bit.
    fn categories_to_keep(&self, kinds: &[MaskKind]) -> Vec<u32> {
        let mut kept = vec![NO_CATEGORY; kinds.len()];
        for (own, kind) in kinds.iter().enumerate() {
            if kind.masks.category == ALL_BITS {
                continue;
            }
            kept[own] = kind.masks.category;
            let is_indistinct =
                |kind: usize| kept[kind] != NO_CATEGORY && self.distinct_bits(&kept, kind) == 0;
            if (0..=own).any(is_indistinct) {
                kept[own] = NO_CATEGORY;
            }
        }
        kept
    }

    /// Gives a bit of its own to each kind that has no category. Where bits are short, kinds that
    /// are alike share one. None if even that is not enough.
    fn fill_categories(&self, mut categories: Vec<u32>) -> Option<Vec<u32>> {
        let count = categories.len();
        for own in 0..count {
            if categories[own] != NO_CATEGORY {
                continue;
            }
            let free = categories.iter().fold(ALL_BITS, |free, used| free & !used);
            let are_bits_short = count > CATEGORY_BITS || free == 0;
            let alike = (0..count)
                .find(|&other| categories[other] != NO_CATEGORY && self.are_alike(own, other));
            if are_bits_short && let Some(alike) = alike {
                categories[own] = categories[alike];
            } else if free != 0 {
                categories[own] = lowest_bit(free);
            } else {
                return None;
            }
        }
        Some(categories)
    }
}
