//! cocos2d-x's verdict on a pair, in words.

use crate::{
    message::Message,
    rules::{BitTest, Decider, MaskVerdict, RuleSet},
};

fn working(test: BitTest, mask: &str, own: &str, other: &str) -> Message {
    let [left, right, result] =
        [test.mask, test.category, test.shared_bits()].map(|bits| format!("{bits:#x}"));
    msg!(
        "masks-and",
        own = own,
        mask = mask,
        other = other,
        left = left,
        right = right,
        result = result
    )
}

/// Why the two push or don't, and why they notify or don't.
pub fn mask_reasons(rules: RuleSet, verdict: MaskVerdict, [a, b]: [&str; 2]) -> [Message; 2] {
    let both = |tests: [BitTest; 2], mask| {
        msg!(
            "masks-both",
            first = working(tests[0], mask, a, b),
            second = working(tests[1], mask, b, a)
        )
    };
    let (collision, contact_test) = (
        both(verdict.collision, "collision"),
        both(verdict.contact_test, "contactTest"),
    );
    let pushing = match (verdict.decider, verdict.collision.map(BitTest::passes)) {
        (Decider::SameNegativeGroup, _) => msg!("masks-negative-group"),
        (Decider::NeitherDynamic, _) => msg!("masks-neither-dynamic"),
        (Decider::Sensor, _) => msg!("masks-sensor"),
        (Decider::SamePositiveGroup, _) => msg!("masks-positive-group"),
        (_, [true, true]) => msg!("masks-collide", working = collision),
        (_, [by_a, _]) if verdict.solid => {
            msg!(
                "masks-one-pushed",
                name = if by_a { a } else { b },
                working = collision
            )
        }
        _ => msg!("masks-no-collision", working = collision),
    };
    let telling = match verdict.notifies {
        _ if !verdict.paired => msg!("masks-unpaired"),
        true => msg!("masks-notify", working = contact_test),
        false if rules.is_tutorial && !verdict.solid => msg!("masks-needs-collision"),
        false if rules.is_tutorial => msg!("masks-neither-asks", working = contact_test),
        false => msg!("masks-both-must-ask", working = contact_test),
    };
    [pushing, telling]
}
