//! From what should push and notify to cocos2d-x masks that do it.

use crate::{
    message::Message,
    rules::{MaskVerdict, MaskedShape, Masks, RuleSet},
    scene::Kind,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wish {
    pub pushes: bool,
    pub notifies: bool,
}

/// For each pair of kinds. It is the same both ways round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wishes(Vec<Vec<Wish>>);

impl Kind {
    /// For two dynamic bodies that are no sensors.
    pub fn against(&self, other: &Self, rules: RuleSet) -> MaskVerdict {
        let [a, b] = [self, other].map(|kind| MaskedShape { masks: kind.masks, dynamic: true, sensor: false });
        MaskVerdict::of(rules, a, b)
    }
}

impl Wishes {
    /// What the kinds do now.
    pub fn of(kinds: &[Kind], rules: RuleSet) -> Self {
        let wish = |verdict: MaskVerdict| Wish { pushes: verdict.collides(), notifies: verdict.notifies };
        Self(kinds.iter().map(|a| kinds.iter().map(|b| wish(a.against(b, rules))).collect()).collect())
    }

    pub fn kinds(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, first: usize, second: usize) -> Wish {
        self.0[first][second]
    }

    pub fn set(&mut self, first: usize, second: usize, wish: Wish) {
        (self.0[first][second], self.0[second][first]) = (wish, wish);
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize, Wish)> + '_ {
        (0..self.kinds())
            .flat_map(move |first| (first..self.kinds()).map(move |second| (first, second, self.get(first, second))))
    }

    /// With every group 0. A kind keeps its category if that still tells it from those with other wishes.
    pub fn by_masks(&self, kinds: &[Kind], rules: RuleSet) -> Result<Vec<Kind>, Message> {
        if let Some((a, b, _)) = self.pairs().find(|(.., wish)| rules.is_documented() && wish.notifies && !wish.pushes)
        {
            return Err(msg!("wish-notify-needs-push", a = &kinds[a].name, b = &kinds[b].name));
        }
        let fresh = || self.categories(&vec![0; kinds.len()]);
        let categories =
            self.categories(&kinds.iter().map(|kind| kind.masks.category).collect::<Vec<_>>()).or_else(fresh);
        let categories = categories.ok_or_else(|| msg!("wish-too-many-kinds"))?;
        let telling_bits: Vec<_> = (0..kinds.len()).map(|kind| self.telling_bits(&categories, kind)).collect();
        let mask = |own: usize, wants: fn(&Wish) -> bool| {
            self.0[own].iter().zip(&telling_bits).filter(|(wish, _)| wants(wish)).fold(0, |mask, (_, bits)| mask | bits)
        };
        let masks = |own: usize| Masks {
            group: 0,
            category: categories[own],
            contact_test: mask(own, |wish| wish.notifies),
            collision: mask(own, |wish| wish.pushes),
        };
        Ok(kinds.iter().enumerate().map(|(own, kind)| Kind { name: kind.name.clone(), masks: masks(own) }).collect())
    }

    /// It works only where every kind pushes every other, and some pass silently through their own.
    pub fn by_negative_groups(&self, kinds: &[Kind], rules: RuleSet) -> Option<Vec<Kind>> {
        let fits = self.pairs().all(|(a, b, wish)| wish.pushes || (a == b && !wish.notifies));
        let mut kinds =
            self.by_masks(kinds, rules).ok().filter(|_| fits && self.pairs().any(|(.., wish)| !wish.pushes))?;
        let mut groups = (1..).map(|number: i32| -number);
        for (own, kind) in kinds.iter_mut().enumerate() {
            kind.masks.group = if self.get(own, own).pushes { 0 } else { groups.next()? };
            kind.masks.collision = u32::MAX;
        }
        Some(kinds)
    }

    /// The bits of a kind's category that no kind with other wishes has.
    fn telling_bits(&self, categories: &[u32], own: usize) -> u32 {
        let unlike = categories.iter().zip(&self.0).filter(|(_, wishes)| **wishes != self.0[own]);
        unlike.fold(categories[own], |bits, (category, _)| bits & !category)
    }

    fn categories(&self, existing: &[u32]) -> Option<Vec<u32>> {
        let mut kept = vec![0; existing.len()];
        for (own, &category) in existing.iter().enumerate().filter(|(_, category)| **category != u32::MAX) {
            kept[own] = category;
            if (0..=own).any(|kind| kept[kind] != 0 && self.telling_bits(&kept, kind) == 0) {
                kept[own] = 0;
            }
        }
        for own in 0..kept.len() {
            let free = kept.iter().fold(u32::MAX, |free, category| free & !category);
            let twin = (0..kept.len()).find(|&kind| kept[kind] != 0 && self.0[kind] == self.0[own]);
            kept[own] = match twin {
                _ if kept[own] != 0 => continue,
                Some(twin) if kept.len() > 32 || free == 0 => kept[twin],
                _ if free == 0 => return None,
                _ => free & free.wrapping_neg(),
            };
        }
        Some(kept)
    }
}
