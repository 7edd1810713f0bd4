//! Who pushes and who notifies. The frame acts on these verdicts, and explanations put the same
//! ones into words.

use super::{Masks, RuleSet};

/// One AND of a filter: a mask held against the other side's category.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitTest {
    pub mask: u32,
    pub category: u32,
}

impl BitTest {
    pub fn shared_bits(self) -> u32 {
        self.mask & self.category
    }

    pub fn passes(self) -> bool {
        self.shared_bits() != 0
    }
}

/// What a Creator fixture filters by: its group's bits and that group's row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroupFilter {
    pub category: u32,
    pub mask: u32,
}

/// Creator's verdict on a pair: whether A accepts B, and whether B accepts A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupVerdict(pub [BitTest; 2]);

impl GroupVerdict {
    pub fn of(a: GroupFilter, b: GroupFilter) -> Self {
        Self([
            BitTest {
                mask: a.mask,
                category: b.category,
            },
            BitTest {
                mask: b.mask,
                category: a.category,
            },
        ])
    }

    pub fn meets(self) -> bool {
        self.0.iter().all(|test| test.passes())
    }
}

/// One side of a cocos2d-x pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaskedShape {
    pub masks: Masks,
    pub dynamic: bool,
    pub sensor: bool,
}

/// The rule that settled whether a cocos2d-x pair pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    SameNegativeGroup,
    NeitherDynamic,
    Sensor,
    SamePositiveGroup,
    CollisionMasks,
}

/// cocos2d-x's verdict on a pair. Each array has A's entry, then B's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaskVerdict {
    /// False when the engine never even looks at the two shapes.
    pub paired: bool,
    /// Whether the other body can move this one.
    pub pushed: [bool; 2],
    /// Begin and separate are called.
    pub notifies: bool,
    /// The pair gets as far as preSolve, which is called if it also notifies.
    pub solid: bool,
    pub decider: Decider,
    /// Each side's collision mask against the other's category.
    pub collision: [BitTest; 2],
    /// Each side's contactTest mask against the other's category.
    pub contact_test: [BitTest; 2],
}

impl MaskVerdict {
    pub fn of(rules: RuleSet, a: MaskedShape, b: MaskedShape) -> Self {
        let tests = |mask: fn(Masks) -> u32| {
            [(a, b), (b, a)].map(|(own, other)| BitTest {
                mask: mask(own.masks),
                category: other.masks.category,
            })
        };
        let (collision, contact_test) = (
            tests(|masks| masks.collision),
            tests(|masks| masks.contact_test),
        );
        let shared_group = if a.masks.group == b.masks.group {
            a.masks.group
        } else {
            0
        };
        let neither_dynamic = !a.dynamic && !b.dynamic;
        let unpaired = |decider| Self {
            paired: false,
            pushed: [false; 2],
            notifies: false,
            solid: false,
            decider,
            collision,
            contact_test,
        };
        if shared_group < 0 {
            return unpaired(Decider::SameNegativeGroup);
        }
        if neither_dynamic && !rules.pairs_without_dynamic {
            return unpaired(Decider::NeitherDynamic);
        }

        let [accepts, asks] = [collision, contact_test].map(|tests| tests.map(BitTest::passes));
        let accepts = match accepts {
            _ if shared_group > 0 => [true; 2],
            each if rules.pushes_one_way => each,
            [by_a, by_b] => [by_a && by_b; 2],
        };
        let solid = accepts.contains(&true);
        let notifies = if rules.notifying_needs_push {
            solid && asks.contains(&true)
        } else {
            asks == [true; 2]
        };
        let sensor = rules.has_sensors && (a.sensor || b.sensor);
        let decider = match () {
            () if solid && sensor => Decider::Sensor,
            () if solid && neither_dynamic => Decider::NeitherDynamic,
            () if shared_group > 0 => Decider::SamePositiveGroup,
            () => Decider::CollisionMasks,
        };
        let pushed = [
            accepts[0] && a.dynamic && !sensor,
            accepts[1] && b.dynamic && !sensor,
        ];
        Self {
            paired: true,
            pushed,
            notifies,
            solid,
            decider,
            collision,
            contact_test,
        }
    }

    pub fn collides(self) -> bool {
        self.pushed.contains(&true)
    }

    pub fn calls_pre_solve(self) -> bool {
        self.solid && self.notifies
    }
}
