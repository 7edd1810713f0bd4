//! The explanation of a pair: how it fares at each of the engine's gates, and what comes of that.

use super::Meeting;
use crate::{
    frame::{ComponentId, Frame},
    message::Message,
    timeline::names_of_pair,
};

/// A condition for two colliders to push or notify. They are in the order in which the engine
/// comes to them.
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

/// How a pair fares at one gate.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub gate: Gate,
    /// None if it passes.
    pub stops: Option<Stops>,
    pub detail: Message,
}

/// What becomes of the pair's callbacks, if it has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reception {
    Heard,
    NoHandler,
    /// A side has a handler, and is not told.
    NotTold,
    /// Every handler waits for PRE_SOLVE or POST_SOLVE, which this pair never has.
    NeverSolved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub colliders: [ComponentId; 2],
    /// One for each gate that applies to this pair, in order.
    pub checks: Vec<Check>,
    /// While at least one of the two is awake.
    pub meeting: Meeting,
    pub reception: Reception,
    pub is_touching: bool,
    pub are_asleep: bool,
    /// They overlap and sleep on, so the engine does not look at them.
    pub is_dormant: bool,
}

/// How far a pair gets. The greater gets further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    is_touching: bool,
    now: Reach,
    if_brought_together: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    StoppedAt(Gate),
    PastEveryGate,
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

    pub(super) fn passes(self, detail: Message) -> Check {
        Check {
            gate: self,
            stops: None,
            detail,
        }
    }

    pub(super) fn stops(self, stops: Stops, detail: Message) -> Check {
        Check {
            gate: self,
            stops: Some(stops),
            detail,
        }
    }
}

impl Explanation {
    pub fn first_failure(&self) -> Option<&Check> {
        self.checks.iter().find(|check| check.stops.is_some())
    }

    /// The first failure that moving the two together would not mend.
    pub fn lasting_failure(&self) -> Option<&Check> {
        self.checks
            .iter()
            .find(|check| check.stops.is_some_and(|stops| stops != Stops::ForNow))
    }

    /// None if the pair passes that gate, or if the gate does not apply to it.
    pub fn stops_at(&self, gate: Gate) -> Option<Stops> {
        self.checks.iter().find(|check| check.gate == gate)?.stops
    }

    /// The gate applies to the pair, and lets it through.
    pub fn passes(&self, gate: Gate) -> bool {
        self.checks
            .iter()
            .any(|check| check.gate == gate && check.stops.is_none())
    }

    pub fn progress(&self) -> Progress {
        let reach = |failure: Option<&Check>| match failure {
            Some(check) => Reach::StoppedAt(check.gate),
            None => Reach::PastEveryGate,
        };
        Progress {
            is_touching: self.is_touching,
            now: reach(self.first_failure()),
            if_brought_together: reach(self.lasting_failure()),
        }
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
        if self.reception == Reception::NeverSolved && self.meeting.notifies {
            msg!("meeting-never-solved")
        } else if self.is_dormant && self.meeting != Meeting::NOTHING {
            msg!("meeting-dormant")
        } else {
            self.meeting.summary()
        }
    }

    pub fn headline(&self, frame: &Frame) -> Message {
        let [a, b] = names_of_pair(frame, self.colliders);
        let outcome = self.outcome();
        if self.is_touching {
            msg!("why-touching", a = a, b = b, outcome = outcome)
        } else if self.is_dormant {
            msg!("why-overlapping", a = a, b = b, outcome = outcome)
        } else if self.are_asleep && self.meeting != Meeting::NOTHING {
            msg!("why-once-awake", a = a, b = b, outcome = outcome)
        } else {
            msg!("why-if-they-meet", a = a, b = b, outcome = outcome)
        }
    }
}
