//! Who pushes and who notifies. The simulation acts on these verdicts, and explanations put the
//! same ones into words.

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
        let Self([by_a, by_b]) = self;
        by_a.passes() && by_b.passes()
    }
}

/// One side of a cocos2d-x pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaskedShape {
    pub masks: Masks,
    pub dynamic: bool,
    pub sensor: bool,
}

impl MaskedShape {
    fn collision_test(self, other: Self) -> BitTest {
        BitTest {
            mask: self.masks.collision,
            category: other.masks.category,
        }
    }

    fn contact_test(self, other: Self) -> BitTest {
        BitTest {
            mask: self.masks.contact_test,
            category: other.masks.category,
        }
    }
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
        let collision = [a.collision_test(b), b.collision_test(a)];
        let contact_test = [a.contact_test(b), b.contact_test(a)];
        // Zero is no group.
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

        // Whether each side lets the other push it. A shared positive group overrides the masks.
        let [a_accepts, b_accepts] = collision.map(BitTest::passes);
        let accepts = if shared_group > 0 {
            [true; 2]
        } else if rules.pushes_one_way {
            [a_accepts, b_accepts]
        } else {
            [a_accepts && b_accepts; 2]
        };
        let solid = accepts.contains(&true);

        let [a_asks, b_asks] = contact_test.map(BitTest::passes);
        let notifies = if rules.notifying_needs_push {
            solid && (a_asks || b_asks)
        } else {
            a_asks && b_asks
        };

        // A pair that gets past the masks may still have nothing to push.
        let sensor = rules.has_sensors && (a.sensor || b.sensor);
        let decider = if solid && sensor {
            Decider::Sensor
        } else if solid && neither_dynamic {
            Decider::NeitherDynamic
        } else if shared_group > 0 {
            Decider::SamePositiveGroup
        } else {
            Decider::CollisionMasks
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
