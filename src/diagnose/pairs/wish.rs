//! What a pair should do, and cocos2d-x masks that do it.

use super::Meeting;
use crate::{
    message::Message,
    rules::{MaskVerdict, MaskedShape, Masks, RuleSet},
    scene::MaskKind,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wish {
    pub pushes: bool,
    pub notifies: bool,
}

impl Wish {
    pub const PUSH: Self = Self {
        pushes: true,
        notifies: false,
    };
    pub const CALLBACK: Self = Self {
        pushes: false,
        notifies: true,
    };
    pub const BOTH: Self = Self {
        pushes: true,
        notifies: true,
    };
    pub const NEITHER: Self = Self {
        pushes: false,
        notifies: false,
    };
    pub const ALL: [Self; 4] = [Self::PUSH, Self::CALLBACK, Self::BOTH, Self::NEITHER];

    /// As the command line and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::PUSH => "push",
            Self::CALLBACK => "callback",
            Self::BOTH => "both",
            Self::NEITHER => "neither",
        }
    }

    pub fn summary(self) -> Message {
        Meeting {
            pushed: [self.pushes; 2],
            notifies: self.notifies,
        }
        .summary()
    }

    /// What happens, in a word or two.
    pub fn result(self) -> Message {
        match self {
            Self::PUSH => msg!("result-push"),
            Self::CALLBACK => msg!("result-callback"),
            Self::BOTH => msg!("result-both"),
            Self::NEITHER => msg!("result-neither"),
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::PUSH => msg!("wish-push"),
            Self::CALLBACK => msg!("wish-callback"),
            Self::BOTH => msg!("wish-both"),
            Self::NEITHER => msg!("wish-neither"),
        }
    }
}

impl From<Meeting> for Wish {
    fn from(meeting: Meeting) -> Self {
        Self {
            pushes: meeting.pushes(),
            notifies: meeting.notifies,
        }
    }
}

/// The ways to take two shapes from what they do `now` towards the wish. `others` are the masks in
/// use.
pub(super) fn masks_for_pair(
    old: [Masks; 2],
    now: Wish,
    wish: Wish,
    others: &[Masks],
) -> Vec<[Masks; 2]> {
    let mut by_bits = old;
    // A shared group overrules the masks: a positive one always pushes, and a negative one does
    // nothing at all.
    let shared_group = if old[0].group == old[1].group {
        old[0].group
    } else {
        0
    };
    let is_overruled = (shared_group > 0 && now.pushes && !wish.pushes)
        || (shared_group < 0 && wish != Wish::NEITHER);
    let mut free_bits = others
        .iter()
        .filter(|masks| masks.category != u32::MAX)
        .fold(u32::MAX, |free, masks| free & !masks.category);
    for masks in &mut by_bits {
        if is_overruled {
            masks.group = 0;
        }
        // No mask can accept a shape that has no category.
        if masks.category == 0 && wish != Wish::NEITHER {
            masks.category = lowest_bit(free_bits);
            free_bits &= !masks.category;
        }
    }
    let categories = by_bits.map(|masks| masks.category);
    if now.pushes != wish.pushes {
        [by_bits[0].collision, by_bits[1].collision] = mutual(
            by_bits.map(|masks| masks.collision),
            categories,
            wish.pushes,
        );
    }
    if now.notifies != wish.notifies {
        [by_bits[0].contact_test, by_bits[1].contact_test] = mutual(
            by_bits.map(|masks| masks.contact_test),
            categories,
            wish.notifies,
        );
    }
    if wish != Wish::NEITHER {
        return vec![by_bits];
    }
    let unused_group = others
        .iter()
        .map(|masks| masks.group)
        .min()
        .unwrap_or(0)
        .min(0)
        .saturating_sub(1);
    let by_group = old.map(|masks| Masks {
        group: unused_group,
        ..masks
    });
    // Taking a category of all bits out of a mask leaves nothing, and parts the shape from
    // everything.
    if categories.contains(&u32::MAX) {
        vec![by_group, by_bits]
    } else {
        vec![by_bits, by_group]
    }
}

fn lowest_bit(bits: u32) -> u32 {
    bits & bits.wrapping_neg()
}

/// The two masks, changed as little as will do, so that each accepts the other's category or
/// neither does.
fn mutual(mut masks: [u32; 2], categories: [u32; 2], accepts: bool) -> [u32; 2] {
    for side in 0..2 {
        let other = categories[1 - side];
        if !accepts {
            masks[side] &= !other;
        } else if masks[side] & other == 0 {
            masks[side] |= lowest_bit(other);
        }
    }
    masks
}

/// For each pair of kinds. It is the same both ways round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wishes(Vec<Vec<Wish>>);

impl MaskKind {
    /// For two dynamic bodies that are no sensors.
    pub fn against(&self, other: &Self, rules: RuleSet) -> MaskVerdict {
        let [a, b] = [self, other].map(|kind| MaskedShape {
            masks: kind.masks,
            dynamic: true,
            sensor: false,
        });
        MaskVerdict::of(rules, a, b)
    }
}

impl Wishes {
    /// What the kinds do now.
    pub fn of(kinds: &[MaskKind], rules: RuleSet) -> Self {
        let wish = |verdict: MaskVerdict| Wish::from(Meeting::from(verdict));
        Self(
            kinds
                .iter()
                .map(|a| kinds.iter().map(|b| wish(a.against(b, rules))).collect())
                .collect(),
        )
    }

    fn kinds(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, first: usize, second: usize) -> Wish {
        self.0[first][second]
    }

    pub fn set(&mut self, first: usize, second: usize, wish: Wish) {
        (self.0[first][second], self.0[second][first]) = (wish, wish);
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize, Wish)> + '_ {
        (0..self.kinds()).flat_map(move |first| {
            (first..self.kinds()).map(move |second| (first, second, self.get(first, second)))
        })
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
        for (a, b, wish) in self.pairs().filter(|&(a, b, wish)| wish != now.get(a, b)) {
            let categories = [changed[a].masks.category, changed[b].masks.category];
            let collision = mutual(
                [changed[a].masks.collision, changed[b].masks.collision],
                categories,
                wish.pushes,
            );
            let tests = mutual(
                [changed[a].masks.contact_test, changed[b].masks.contact_test],
                categories,
                wish.notifies,
            );
            for (side, kind) in [a, b].into_iter().enumerate() {
                changed[kind].masks.collision = collision[side];
                changed[kind].masks.contact_test = tests[side];
            }
        }
        if Self::of(&changed, rules) == *self {
            Ok(changed)
        } else {
            self.by_masks(kinds, rules)
        }
    }

    /// With every group 0. A kind keeps its category if that still tells it from those with other
    /// wishes.
    pub fn by_masks(&self, kinds: &[MaskKind], rules: RuleSet) -> Result<Vec<MaskKind>, Message> {
        if let Some((a, b, _)) = self
            .pairs()
            .find(|(.., wish)| rules.is_tutorial && wish.notifies && !wish.pushes)
        {
            return Err(msg!(
                "wish-notify-needs-push",
                a = &kinds[a].name,
                b = &kinds[b].name
            ));
        }
        let fresh = || self.categories(&vec![0; kinds.len()]);
        let categories = self
            .categories(
                &kinds
                    .iter()
                    .map(|kind| kind.masks.category)
                    .collect::<Vec<_>>(),
            )
            .or_else(fresh);
        let categories = categories.ok_or_else(|| msg!("wish-too-many-kinds"))?;
        let telling_bits: Vec<_> = (0..kinds.len())
            .map(|kind| self.telling_bits(&categories, kind))
            .collect();
        let mask = |own: usize, wants: fn(&Wish) -> bool| {
            self.0[own]
                .iter()
                .zip(&telling_bits)
                .filter(|(wish, _)| wants(wish))
                .fold(0, |mask, (_, bits)| mask | bits)
        };
        let masks = |own: usize| Masks {
            group: 0,
            category: categories[own],
            contact_test: mask(own, |wish| wish.notifies),
            collision: mask(own, |wish| wish.pushes),
        };
        Ok(kinds
            .iter()
            .enumerate()
            .map(|(own, kind)| MaskKind {
                name: kind.name.clone(),
                masks: masks(own),
            })
            .collect())
    }

    /// It works only where every kind pushes every other, and some pass silently through their own.
    pub fn by_negative_groups(&self, kinds: &[MaskKind], rules: RuleSet) -> Option<Vec<MaskKind>> {
        let fits = self
            .pairs()
            .all(|(a, b, wish)| wish.pushes || (a == b && !wish.notifies));
        let mut kinds = self
            .by_masks(kinds, rules)
            .ok()
            .filter(|_| fits && self.pairs().any(|(.., wish)| !wish.pushes))?;
        let mut groups = (1..).map(|number: i32| -number);
        for (own, kind) in kinds.iter_mut().enumerate() {
            kind.masks.group = if self.get(own, own).pushes {
                0
            } else {
                groups.next()?
            };
            kind.masks.collision = u32::MAX;
        }
        Some(kinds)
    }

    /// The bits of a kind's category that no kind with other wishes has.
    fn telling_bits(&self, categories: &[u32], own: usize) -> u32 {
        let unlike = categories
            .iter()
            .zip(&self.0)
            .filter(|(_, wishes)| **wishes != self.0[own]);
        unlike.fold(categories[own], |bits, (category, _)| bits & !category)
    }

    fn categories(&self, existing: &[u32]) -> Option<Vec<u32>> {
        let mut kept = vec![0; existing.len()];
        for (own, &category) in existing
            .iter()
            .enumerate()
            .filter(|(_, category)| **category != u32::MAX)
        {
            kept[own] = category;
            if (0..=own).any(|kind| kept[kind] != 0 && self.telling_bits(&kept, kind) == 0) {
                kept[own] = 0;
            }
        }
        for own in 0..kept.len() {
            let free = kept
                .iter()
                .fold(u32::MAX, |free, category| free & !category);
            let twin = (0..kept.len()).find(|&kind| kept[kind] != 0 && self.0[kind] == self.0[own]);
            kept[own] = match twin {
                _ if kept[own] != 0 => continue,
                Some(twin) if kept.len() > 32 || free == 0 => kept[twin],
                _ if free == 0 => return None,
                _ => lowest_bit(free),
            };
        }
        Some(kept)
    }
}
