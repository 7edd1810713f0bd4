//! Reordering an island's contacts so that the processor can work on several at once, without
//! changing a bit.
//!
//! In the engine's order nearly every contact shares a body with the one before, and must wait for
//! it. Contacts that share no dynamic body commute. So each gets the lowest level above all earlier
//! contacts of its bodies, and they are solved level by level.

use crate::physics::{ContactId, World};

/// Smaller islands keep their order.
const FEWEST_CONTACTS: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Levels {
    /// Places in the island's list of contacts, in the order in which to solve them.
    pub order: Vec<u32>,
    /// By solver index: the lowest level that the body's next contact may have.
    next_levels: Vec<u32>,
    /// By place.
    levels: Vec<u32>,
    /// By level: where its next contact goes in `order`.
    starts: Vec<u32>,
}

impl Levels {
    #[inline]
    pub fn sort(&mut self, world: &World, contacts: &[ContactId], body_count: usize) {
        self.order.clear();
        self.order.extend(0..contacts.len() as u32);
        if contacts.len() < FEWEST_CONTACTS || !world.takes_shortcuts() {
            return;
        }
        refill(&mut self.next_levels, body_count);
        refill(&mut self.starts, contacts.len() + 1);
        self.levels.clear();
        for &id in contacts {
            let [a, b] = world.contact(id).bodies;
            let (a, b) = (&world.bodies[a], &world.bodies[b]);
            let level = self.next_levels[a.solver_index as usize]
                .max(self.next_levels[b.solver_index as usize]);
            // Nothing changes the velocity of a body that is not dynamic, so it orders nothing.
            for body in [a, b] {
                self.next_levels[body.solver_index as usize] =
                    if body.is_dynamic() { level + 1 } else { 0 };
            }
            self.levels.push(level);
            self.starts[level as usize + 1] += 1;
        }
        // A counting sort: sum the levels' sizes into their starts, then deal the contacts out.
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (place, &level) in self.levels.iter().enumerate() {
            let start = &mut self.starts[level as usize];
            self.order[*start as usize] = place as u32;
            *start += 1;
        }
    }
}

fn refill(numbers: &mut Vec<u32>, count: usize) {
    numbers.clear();
    numbers.resize(count, 0);
}
