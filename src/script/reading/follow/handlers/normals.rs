//! Whether a handler counts on which way the normal points. It may come either way round, so only a
//! test that gives the same for both is safe:
//!
//! ```ts
//! normal.y > 0.5                     // counts on it
//! normal.y !== 0                     // safe
//! normal.y > 0.5 || normal.y < -0.5  // safe
//! ```

use std::cmp::Ordering;

use super::{Interpreter, Value};
use crate::script::reading::{Site, follow::operators::Operand};

/// A coordinate of the normal is held against a threshold.
pub struct NormalTest {
    pub site: Site,
    /// `x` or `y`, where the code names it.
    axis: Option<String>,
    /// On which side of the threshold it asks for the coordinate to be.
    side: Ordering,
    threshold: Option<f64>,
}

impl NormalTest {
    /// Whether the other test is what this one would be, with the normal flipped.
    fn mirrors(&self, other: &Self) -> bool {
        self.axis == other.axis
            && self.side == other.side.reverse()
            && self.threshold == other.threshold.map(|threshold| -threshold)
    }
}

impl Interpreter<'_> {
    /// The code asks whether `left` is less than, equal to or greater than `right`.
    pub fn note_normal_test(
        &mut self,
        left: &Operand,
        side: Ordering,
        right: &Operand,
        site: Site,
    ) {
        let (coordinate, side, against) = match (&left.value, &right.value) {
            (Value::NormalCoordinate, against) => (left, side, against),
            (against, Value::NormalCoordinate) => (right, side.reverse(), against),
            _ => return,
        };
        let test = NormalTest {
            site,
            axis: coordinate.code.member_name().map(str::to_owned),
            side,
            threshold: against.numbers().first().copied(),
        };
        let is_test_for_zero = side == Ordering::Equal && test.threshold == Some(0.0);
        if !is_test_for_zero {
            self.run.handler.normal_tests.push(test);
        }
    }

    /// How many there have been. See [`Self::forget_mirrored_normal_tests`].
    pub fn normal_test_count(&self) -> usize {
        self.run.handler.normal_tests.len()
    }

    /// The tests from this one on are joined by `&&` or `||`. Two that mirror each other are safe.
    pub fn forget_mirrored_normal_tests(&mut self, first: usize) {
        let tests = &mut self.run.handler.normal_tests;
        if let Some([.., before, last]) = tests.get(first..)
            && before.mirrors(last)
        {
            tests.truncate(tests.len() - 2);
        }
    }
}
