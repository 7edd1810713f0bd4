//! Why two things do or don't push and notify, what would change that, and masks that do what is
//! wished.

mod census;
mod fix;
mod gates;
mod handlers;
mod masks;
mod rehearsal;
#[cfg(test)]
pub mod samples;
mod sides;
mod steps;
#[cfg(test)]
mod tests;
mod wish;

pub use census::Census;
pub use fix::Fix;
pub use gates::outlook;
pub use handlers::{Author, ContactHandler, ScriptLine, Subscribers};
pub use masks::mask_reasons;
pub use sides::{PairSide, Stage, Trial, Tweak};
pub use steps::FixStep;
pub use wish::{Wish, Wishes};

use crate::{
    frame::{ComponentId, Frame},
    message::Message,
    rules::MaskVerdict,
};

/// In the order in which the engine comes to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gate {
    Active,
    Body,
    Types,
    Joint,
    Filter,
    Boxes,
    Shapes,
    Sensor,
    Sleep,
    Listener,
    Handler,
}

impl Gate {
    /// As JSON spells it, and in words.
    pub fn names(self) -> (&'static str, Message) {
        match self {
            Self::Active => ("active", msg!("gate-active")),
            Self::Body => ("body", msg!("gate-body")),
            Self::Types => ("body-types", msg!("gate-types")),
            Self::Joint => ("joint", msg!("gate-joint")),
            Self::Filter => ("filter", msg!("gate-filter")),
            Self::Boxes => ("boxes", msg!("gate-boxes")),
            Self::Shapes => ("shapes", msg!("gate-shapes")),
            Self::Sensor => ("sensor", msg!("gate-sensor")),
            Self::Sleep => ("sleep", msg!("gate-sleep")),
            Self::Listener => ("listener", msg!("gate-listener")),
            Self::Handler => ("handler", msg!("gate-handler")),
        }
    }
}

/// What a gate that fails keeps from happening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stops {
    Everything,
    Pushing,
    Telling,
    /// Only for as long as things stay as they are in this frame.
    ForNow,
    /// The callback is sent, but no code hears it.
    Hearing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub gate: Gate,
    /// None if it passes.
    pub stops: Option<Stops>,
    pub detail: Message,
}

/// What happens when two colliders overlap. The array has the first one's entry, then the second's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meeting {
    pub pushed: [bool; 2],
    pub notifies: bool,
}

impl From<MaskVerdict> for Meeting {
    fn from(
        MaskVerdict {
            pushed, notifies, ..
        }: MaskVerdict,
    ) -> Self {
        Self { pushed, notifies }
    }
}

impl Meeting {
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

/// A meeting, with what decides which handlers run in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    pub meeting: Meeting,
    /// Whether each collider's own handlers are told.
    pub told: [bool; 2],
    /// Whether the contact reaches the solver, and so has PRE_SOLVE and POST_SOLVE.
    pub is_solved: bool,
}

/// What becomes of the pair's callbacks, if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hearing {
    Heard,
    NoHandler,
    /// A side has a handler, and is not told.
    Deaf,
    /// Every handler waits for PRE_SOLVE or POST_SOLVE, which this pair never has.
    NeverSolved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub colliders: [ComponentId; 2],
    pub checks: Vec<Check>,
    /// While at least one of the two is awake.
    pub meeting: Meeting,
    pub hearing: Hearing,
    pub is_touching: bool,
    pub are_asleep: bool,
    /// They overlap and sleep on, so the engine does not look at them.
    pub is_dormant: bool,
}

impl Explanation {
    pub fn first_failure(&self) -> Option<&Check> {
        self.checks.iter().find(|check| check.stops.is_some())
    }

    /// None if the pair passes that gate.
    pub fn stops_at(&self, gate: Gate) -> Option<Stops> {
        self.checks.iter().find(|check| check.gate == gate)?.stops
    }

    /// The first failure that moving the two together would not mend.
    pub fn lasting_failure(&self) -> Option<&Check> {
        self.checks
            .iter()
            .find(|check| check.stops.is_some_and(|stops| stops != Stops::ForNow))
    }

    /// What the two do as they are. Sleepers that touch still hold each other.
    pub fn meeting_now(&self) -> Meeting {
        if !self.is_dormant {
            return self.meeting;
        }
        Meeting {
            pushed: self.meeting.pushed.map(|pushed| pushed && self.is_touching),
            notifies: false,
        }
    }

    /// The meeting in words, which say that callbacks fire only where the game's handlers would.
    pub fn outcome(&self) -> Message {
        match self.hearing {
            Hearing::NeverSolved if self.meeting.notifies => msg!("meeting-never-solved"),
            _ if self.is_dormant && self.meeting != Meeting::default() => msg!("meeting-dormant"),
            _ => self.meeting.summary(),
        }
    }

    pub fn headline(&self, frame: &Frame) -> Message {
        let [a, b] = self.colliders.map(|id| frame.name_of(id));
        if self.is_touching {
            msg!("why-touching", a = a, b = b, outcome = self.outcome())
        } else if self.is_dormant {
            msg!("why-overlapping", a = a, b = b, outcome = self.outcome())
        } else if self.are_asleep && self.meeting != Meeting::default() {
            msg!("why-once-awake", a = a, b = b, outcome = self.outcome())
        } else {
            msg!("why-if-they-meet", a = a, b = b, outcome = self.outcome())
        }
    }
}
