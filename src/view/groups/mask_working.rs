//! Why two of cocos2d-x's kinds do what they do: the four ANDs of their masks.

use super::{BitGrid, MaskField};
use crate::{
    diagnose::pairs::{Meeting, mask_reasons},
    message::Message,
    rules::{BitTest, MaskVerdict},
    text::code::spell_mask,
};

pub struct MaskWorking {
    pub headline: Message,
    /// What the tutorial says, or the engine does, where that differs.
    pub under_counterpart: Option<Message>,
    pub tests: Vec<MaskTestLine>,
    pub reasons: Vec<Message>,
}

/// One AND.
pub struct MaskTestLine {
    pub passes: bool,
    /// `Hero.collision & Coin.category`.
    pub code: String,
    /// `(WALL | COIN) & COIN = COIN`.
    pub values: String,
}

impl MaskWorking {
    pub fn of(grid: &BitGrid, pair: [usize; 2]) -> Self {
        let [first, second] = pair.map(|kind| &grid.kinds[kind]);
        let a = first.name.as_str();
        let b = second.name.as_str();
        let [own, other] = pair.map(|kind| grid.shapes[kind]);
        let verdict = MaskVerdict::of(grid.rules, own, other);
        let meeting = Meeting::from(verdict);

        let mut under_counterpart = None;
        if let Some(other_rules) = grid.rules.counterpart() {
            let theirs = Meeting::from(MaskVerdict::of(other_rules, own, other));
            if theirs != meeting {
                let rules = other_rules.title();
                let outcome = theirs.summary();
                under_counterpart =
                    Some(msg!("rules-other-says", rules = rules, outcome = outcome));
            }
        }
        let line = |test, field, names| MaskTestLine::of(test, field, names, grid);
        let outcome = grid.outcomes.get(pair[0], pair[1]).summary();
        Self {
            headline: msg!("why-if-they-meet", a = a, b = b, outcome = outcome),
            under_counterpart,
            tests: vec![
                line(verdict.collision[0], MaskField::Collision, [a, b]),
                line(verdict.collision[1], MaskField::Collision, [b, a]),
                line(verdict.contact_test[0], MaskField::ContactTest, [a, b]),
                line(verdict.contact_test[1], MaskField::ContactTest, [b, a]),
            ],
            reasons: mask_reasons(grid.rules, verdict, [a, b])
                .into_iter()
                .collect(),
        }
    }
}

impl MaskTestLine {
    fn of(test: BitTest, field: MaskField, [own, other]: [&str; 2], grid: &BitGrid) -> Self {
        let spell = |bits| spell_mask(bits, &grid.bit_names);
        let mask = as_operand(spell(test.mask));
        let category = as_operand(spell(test.category));
        Self {
            passes: test.passes(),
            code: format!("{own}.{} & {other}.category", field.name()),
            values: format!("{mask} & {category} = {}", spell(test.shared_bits())),
        }
    }
}

/// `&` binds more tightly than `|`. A mask that begins with `~` has its brackets already.
fn as_operand(mask: String) -> String {
    if mask.contains('|') && !mask.starts_with('~') {
        format!("({mask})")
    } else {
        mask
    }
}
