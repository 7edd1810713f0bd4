//! What happens when two colliders overlap. Arrays have the first one's entry, then the second's.

use crate::{message::Message, rules::MaskVerdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meeting {
    /// Whether each is moved by the other.
    pub pushed: [bool; 2],
    /// Whether callbacks are sent.
    pub notifies: bool,
}

/// A meeting, with what decides which handlers run in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    pub meeting: Meeting,
    /// Whether each collider's own handlers are told.
    pub told: [bool; 2],
    /// Whether the contact reaches the solver, and so has PRE_SOLVE and POST_SOLVE.
    pub is_solved: bool,
}

impl Meeting {
    /// The two pass through each other, and nobody hears of it.
    pub const NOTHING: Self = Self {
        pushed: [false; 2],
        notifies: false,
    };

    pub fn pushes(self) -> bool {
        self.pushed.contains(&true)
    }

    pub fn summary(self) -> Message {
        match (self.pushes(), self.notifies) {
            (true, true) => msg!("meeting-both"),
            (true, false) => msg!("meeting-push"),
            (false, true) => msg!("meeting-notify"),
            (false, false) => msg!("meeting-nothing"),
        }
    }
}

impl From<MaskVerdict> for Meeting {
    fn from(verdict: MaskVerdict) -> Self {
        Self {
            pushed: verdict.pushed,
            notifies: verdict.notifies,
        }
    }
}
