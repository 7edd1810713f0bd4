//! cocos2d-x's verdict on a pair, in words.

use crate::{
    message::Message,
    rules::{BitTest, Decider, MaskVerdict, RuleSet},
};

/// Why the two push or don't, and then why they notify or don't.
pub fn mask_reasons(rules: RuleSet, verdict: MaskVerdict, names: [&str; 2]) -> [Message; 2] {
    [
        pushing_reason(verdict, names),
        telling_reason(rules, verdict, names),
    ]
}

pub(super) fn pushing_reason(verdict: MaskVerdict, names: [&str; 2]) -> Message {
    match verdict.decider {
        Decider::SameNegativeGroup => msg!("masks-negative-group"),
        Decider::NeitherDynamic => msg!("masks-neither-dynamic"),
        Decider::Sensor => msg!("masks-sensor"),
        Decider::SamePositiveGroup => msg!("masks-positive-group"),
        Decider::CollisionMasks => collision_masks_reason(verdict, names),
    }
}

fn collision_masks_reason(verdict: MaskVerdict, [a, b]: [&str; 2]) -> Message {
    let working = both_tests(verdict.collision, "collision", [a, b]);
    let [a_accepts_b, b_accepts_a] = verdict.collision.map(BitTest::passes);
    if a_accepts_b && b_accepts_a {
        msg!("masks-collide", working = working)
    } else if verdict.solid {
        let pushed = if a_accepts_b { a } else { b };
        msg!("masks-one-pushed", name = pushed, working = working)
    } else {
        msg!("masks-no-collision", working = working)
    }
}

pub(super) fn telling_reason(rules: RuleSet, verdict: MaskVerdict, names: [&str; 2]) -> Message {
    let working = both_tests(verdict.contact_test, "contactTest", names);
    if !verdict.paired {
        msg!("masks-unpaired")
    } else if verdict.notifies {
        msg!("masks-notify", working = working)
    } else if !rules.notifying_needs_push {
        msg!("masks-both-must-ask", working = working)
    } else if verdict.solid {
        msg!("masks-neither-asks", working = working)
    } else {
        msg!("masks-needs-collision")
    }
}

/// Each side's mask of this name against the other's category.
fn both_tests([of_a, of_b]: [BitTest; 2], mask: &str, [a, b]: [&str; 2]) -> Message {
    let first = one_test(of_a, mask, a, b);
    let second = one_test(of_b, mask, b, a);
    msg!("masks-both", first = first, second = second)
}

/// `Hero.collision 0x3 & Wall.category 0x2 = 0x2`.
fn one_test(test: BitTest, mask: &str, own: &str, other: &str) -> Message {
    let hex = |bits: u32| format!("{bits:#x}");
    msg!(
        "masks-and",
        own = own,
        mask = mask,
        other = other,
        left = hex(test.mask),
        right = hex(test.category),
        result = hex(test.shared_bits())
    )
}
