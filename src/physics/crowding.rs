//! How crowded a world may get. Colliders on one spot make pairs by the square of their number.

use super::{FixtureId, World};

pub const MOST_CONTACTS: usize = 150_000;
/// Of fixtures whose boxes overlap, whether or not they may meet, as often as they are found in a
/// frame.
pub const MOST_NEAR_PAIRS: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overcrowding {
    Contacts,
    NearPairs,
}

impl World {
    /// The limit that was passed, and a fixture at the place. From then on contacts are missing.
    pub fn overcrowding(&self) -> Option<(Overcrowding, FixtureId)> {
        self.overcrowding
    }

    /// Call at the start of each frame.
    pub fn begin_counting_near_pairs(&mut self) {
        self.near_pairs_found = 0;
    }

    pub(super) fn give_up_pairing(&mut self, how: Overcrowding, at: FixtureId) {
        self.overcrowding.get_or_insert((how, at));
        self.abandon_step();
    }
}
