//! What a pair should do: push, notify, both or neither.

use super::Meeting;
use crate::message::Message;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wish {
    pub pushes: bool,
    pub notifies: bool,
}

impl Wish {
    pub const PUSH: Self = Self {
        pushes: true,
        notifies: false,
    };
    pub const CALLBACK: Self = Self {
        pushes: false,
        notifies: true,
    };
    pub const BOTH: Self = Self {
        pushes: true,
        notifies: true,
    };
    pub const NEITHER: Self = Self {
        pushes: false,
        notifies: false,
    };
    pub const ALL: [Self; 4] = [Self::PUSH, Self::CALLBACK, Self::BOTH, Self::NEITHER];

    /// As the command line and JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::PUSH => "push",
            Self::CALLBACK => "callback",
            Self::BOTH => "both",
            Self::NEITHER => "neither",
        }
    }

    pub fn summary(self) -> Message {
        let meeting = Meeting {
            pushed: [self.pushes; 2],
            notifies: self.notifies,
        };
        meeting.summary()
    }

    /// What happens, in a word or two.
    pub fn result(self) -> Message {
        match self {
            Self::PUSH => msg!("result-push"),
            Self::CALLBACK => msg!("result-callback"),
            Self::BOTH => msg!("result-both"),
            Self::NEITHER => msg!("result-neither"),
        }
    }

    pub fn title(self) -> Message {
        match self {
            Self::PUSH => msg!("wish-push"),
            Self::CALLBACK => msg!("wish-callback"),
            Self::BOTH => msg!("wish-both"),
            Self::NEITHER => msg!("wish-neither"),
        }
    }
}

impl From<Meeting> for Wish {
    fn from(meeting: Meeting) -> Self {
        Self {
            pushes: meeting.pushes(),
            notifies: meeting.notifies,
        }
    }
}
