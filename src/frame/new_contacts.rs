//! What the contact between two fixtures would be like, if they began to overlap now.
//!
//! A contact that is under way keeps what was decided when it began. Ask [`Frame::audience`] and
//! the world about that one.

use super::Frame;
use crate::{
    physics::FixtureId,
    rules::{self, Silence},
};

impl Frame {
    /// Whether their bodies, their joints and their groups or masks all let them have a contact.
    pub fn may_pair(&self, pair: [FixtureId; 2]) -> bool {
        let [a, b] = pair.map(|id| self.world.fixture(id).body);
        self.world.bodies_may_meet(a, b).is_ok() && self.filter_accepts(pair)
    }

    /// Whether it would reach the solver, and so have PRE_SOLVE and POST_SOLVE.
    pub fn new_contact_is_solved(&self, pair: [FixtureId; 2]) -> bool {
        if self.rules.filters_by_masks() {
            self.mask_verdict(pair).solid
        } else {
            !self.world.is_sensor_pair(pair)
        }
    }

    /// Whether it would push each of the two.
    pub fn new_contact_pushes(&self, pair: [FixtureId; 2]) -> [bool; 2] {
        if self.rules.filters_by_masks() {
            self.mask_verdict(pair).pushed
        } else {
            self.world.pushed_by_new_contact(pair)
        }
    }

    /// Creator: whether it would report at all. That holds until it ends.
    #[inline]
    pub fn new_contact_reports(&self, pair: [FixtureId; 2]) -> bool {
        rules::reports(pair.map(|id| self.marks(id).hearing))
    }

    /// Whether each of the two would be told of it, or why nobody would.
    pub fn new_contact_audience(&self, pair: [FixtureId; 2]) -> Result<[bool; 2], Silence> {
        if !self.rules.filters_by_masks() {
            let sides = pair.map(|id| self.marks(id).hearing);
            return rules::audience(self.new_contact_reports(pair), sides);
        }
        if self.mask_verdict(pair).notifies {
            Ok([true; 2])
        } else {
            Err(Silence::NoContactTest)
        }
    }
}
