//! The masks that would make two kinds of a cocos2d-x project do what the user wishes.

use super::{CodeEffects, CodeKinds, KindPair};
use crate::{
    cocos2dx::{Field, SourcePatch},
    diagnose::pairs::{Wish, Wishes, masks_for_pair},
    message::Message,
    rules::Masks,
    scene::MaskKind,
};

/// A fix that changes more comes after the others, even if it has fewer side effects.
const MOST_KINDS_OF_SMALL_FIX: usize = 4;

/// Each kind that changes, with its new masks.
type Changes = Vec<(MaskKind, Masks)>;

pub struct CodeOffer {
    pub title: Message,
    pub gives: Wish,
    /// Each kind as it is, with its new masks.
    pub masks: Changes,
    /// Without the pair that was asked about.
    pub effects: CodeEffects,
    pub patch: SourcePatch,
}

impl CodeOffer {
    fn is_clean(&self) -> bool {
        self.effects.pairs.is_empty()
            && self.effects.silenced.is_empty()
            && self.patch.caveats.is_empty()
    }
}

impl CodeKinds {
    /// The least harmful first. The error is why there are none.
    pub fn offers(&self, pair: KindPair, wish: Wish) -> Result<Vec<CodeOffer>, Message> {
        if Wish::from(self.meeting(pair)) == wish {
            return Err(msg!("why-granted"));
        }
        let mut offers = Vec::<CodeOffer>::new();
        for changes in self.ways_to(pair, wish) {
            let spread = self.with_kinds_of_same_lines(&changes);
            for changes in [changes, spread] {
                if offers.iter().all(|offer| offer.masks != changes) {
                    offers.extend(self.offer(changes, pair, wish));
                }
            }
            if offers.iter().any(CodeOffer::is_clean) {
                break;
            }
        }
        // A patch with more caveats than another does less of what it promises.
        let caveats = |offer: &CodeOffer| offer.patch.caveats.len();
        let fewest = offers.iter().map(caveats).min();
        offers.retain(|offer| Some(caveats(offer)) == fewest);
        offers.sort_by_key(|offer| {
            let is_sweeping = offer.masks.len() > MOST_KINDS_OF_SMALL_FIX;
            (
                offer.effects.silenced.len(),
                is_sweeping,
                offer.effects.pairs.len(),
            )
        });
        if offers.is_empty() {
            Err(msg!("code-why-no-fix"))
        } else {
            Ok(offers)
        }
    }

    /// None if the changes don't grant the wish.
    fn offer(&self, masks: Changes, pair: KindPair, wish: Wish) -> Option<CodeOffer> {
        let after = self.with_changes(&masks);
        if Wish::from(after.meeting(pair)) != wish {
            return None;
        }
        let mut effects = CodeEffects::between(self, &after);
        effects
            .pairs
            .retain(|(other, _)| *other != pair && *other != [pair[1], pair[0]]);
        let names: Vec<_> = masks.iter().map(|(kind, _)| kind.name.as_str()).collect();
        let title = if names.len() > MOST_KINDS_OF_SMALL_FIX {
            msg!("code-offer-many", count = names.len())
        } else {
            msg!("code-offer", kinds = names.join(", "))
        };
        Some(CodeOffer {
            title,
            gives: wish,
            patch: self.patch_to(&after),
            effects,
            masks,
        })
    }

    /// One line often gives a mask to several kinds, and a change to it reaches them all.
    fn with_kinds_of_same_lines(&self, changes: &Changes) -> Changes {
        let mut spread = self.clone();
        for (row, masks) in changes {
            let Some(own) = self.named(&row.name) else {
                continue;
            };
            for field in Field::MASKS {
                let [old, new] = [row.masks, *masks].map(|masks| field.of_masks(masks));
                let flipped = old ^ new;
                for (place, other) in self.in_use() {
                    if (place == own || other.shares_line_with(&self.kinds[own], field))
                        && flipped != 0
                        && let Some(bits) = spread.kinds[place].bits(field)
                    {
                        spread.kinds[place].set_number(field, (bits & !flipped) | (new & flipped));
                    }
                }
            }
        }
        differences(&self.table(), spread.table())
    }

    /// Those that change only the two kinds, and last one that leaves every other pair as it is.
    fn ways_to(&self, pair: KindPair, wish: Wish) -> Vec<Changes> {
        let table = self.table();
        let row_of = |name: &str| table.iter().position(|row| row.name == name);
        let [Some(first), Some(second)] = self.names(pair).map(row_of) else {
            return Vec::new();
        };
        let mut wishes = Wishes::of(&table, self.rules);
        let in_use: Vec<Masks> = table.iter().map(|row| row.masks).collect();
        let mut tables = Vec::new();
        for new in masks_for_pair(
            [in_use[first], in_use[second]],
            wishes.get(first, second),
            wish,
            &in_use,
        ) {
            let mut changed = table.clone();
            changed[first].masks = new[0];
            changed[second].masks = new[1];
            tables.push(changed);
        }
        wishes.set(first, second, wish);
        tables.extend(wishes.by_fewest_bits(&table, self.rules));

        tables
            .into_iter()
            .map(|new| differences(&table, new))
            .collect()
    }
}

fn differences(old: &[MaskKind], new: Vec<MaskKind>) -> Changes {
    let rows = old.iter().zip(new).filter(|(old, new)| *old != new);
    rows.map(|(old, new)| (old.clone(), new.masks)).collect()
}
