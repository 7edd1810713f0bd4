//! Whether a handler counts on which collider is A and which is B. They can come either way round.
//!
//! Each thing that it asks of, or does to, just one of them is noted. It is in the clear if it does
//! the same to the other, or if it sorts the two out in one of these ways:
//!
//! ```ts
//! const [ball, wall] = a.tag === BALL ? [a, b] : [b, a];  // chooses between them
//! this.hit(a, b); this.hit(b, a);                         // tries both orders
//! if (contact.colliderA === own) …                        // finds out which it is itself
//! ```

use std::collections::HashMap;

use super::{Interpreter, Value};
use crate::script::reading::{
    ContactSide, NodeRef, Site, follow::value::LabelKind, syntax::FunctionId,
};

const MOST_SIDE_USES: usize = 200;

#[derive(Default)]
pub struct SideNotes {
    uses: Vec<SideUse>,
    /// The side that each parameter was first given, by its function and its place.
    first_passed: HashMap<(FunctionId, usize), ContactSide>,
    /// It works out which side is which, or tries both ways round.
    sorts_sides: bool,
}

/// Something that is asked of, or done to, A or B alone.
struct SideUse {
    side: ContactSide,
    /// What of that side is tested. None is the collider or its node itself.
    label: Option<LabelKind>,
    /// What it is compared with, the script that is looked for on it, or null if it is removed.
    against: Value,
    site: Site,
}

impl SideUse {
    fn mirrors(&self, other: &Self) -> bool {
        self.side != other.side && self.label == other.label && self.against == other.against
    }
}

impl SideNotes {
    fn add(&mut self, side_use: SideUse) {
        if self.uses.len() < MOST_SIDE_USES {
            self.uses.push(side_use);
        }
    }

    /// The first thing that is done to one side and never to the other.
    pub fn first_one_sided_use(&self) -> Option<Site> {
        if self.sorts_sides {
            return None;
        }
        for side_use in &self.uses {
            let is_mirrored = self.uses.iter().any(|other| other.mirrors(side_use));
            if !is_mirrored {
                return Some(side_use.site);
            }
        }
        None
    }
}

impl Interpreter<'_> {
    /// Joins two values that the code chooses between, and notes if they are the two sides.
    pub fn either(&mut self, one: Value, other: Value) -> Value {
        if let (Some(side), Some(other_side)) = (leading_side(&one), leading_side(&other))
            && side != other_side
        {
            self.run.handler.sides.sorts_sides = true;
        }
        let joined = one.clone().join(other.clone());
        for value in [one, other] {
            if value != joined {
                self.note_hits_lost(&value);
            }
        }
        joined
    }

    /// A function of the project is called. Notes if one parameter has now had both sides.
    pub fn note_sides_passed(&mut self, function: FunctionId, arguments: &[Value]) {
        let notes = &mut self.run.handler.sides;
        for (index, argument) in arguments.iter().enumerate() {
            let Some(side) = a_or_b(argument.side()) else {
                continue;
            };
            let first = *notes.first_passed.entry((function, index)).or_insert(side);
            if first != side {
                notes.sorts_sides = true;
            }
        }
    }

    /// Two values are tested for being the same.
    pub fn note_identity_test(&mut self, left: &Value, right: &Value, site: Site) {
        match (a_or_b(left.side()), a_or_b(right.side())) {
            (Some(side), None) => self.note_side_compared(side, left, right, site),
            (None, Some(side)) => self.note_side_compared(side, right, left, site),
            // A test of both sides, or of neither, favours none.
            _ => {}
        }
    }

    fn note_side_compared(
        &mut self,
        side: ContactSide,
        tested: &Value,
        against: &Value,
        site: Site,
    ) {
        let label = match tested {
            Value::Label(label, _) => Some(*label),
            _ => None,
        };
        // In a collider's handler, this is `contact.colliderA === own` or the like.
        let finds_own_side = label.is_none() && !self.is_in_system_handler();
        let notes = &mut self.run.handler.sides;
        if finds_own_side {
            notes.sorts_sides = true;
        } else {
            notes.add(SideUse {
                side,
                label,
                against: against.clone(),
                site,
            });
        }
    }

    /// The script `against` is looked for on a node or, if that is null, the node is removed.
    pub fn note_singled_out(&mut self, node: &NodeRef, against: Value, site: Site) {
        if let Some(side) = a_or_b(node.side()) {
            self.run.handler.sides.add(SideUse {
                side,
                label: None,
                against,
                site,
            });
        }
    }
}

/// "Own" and "other" are always the right way round, so they don't count here.
fn a_or_b(side: Option<ContactSide>) -> Option<ContactSide> {
    side.filter(|side| matches!(side, ContactSide::A | ContactSide::B))
}

/// The side that a value is or, for a pair such as `[a, b]`, starts with.
fn leading_side(value: &Value) -> Option<ContactSide> {
    match value {
        Value::List(items) => a_or_b(items.first()?.side()),
        _ => a_or_b(value.side()),
    }
}
