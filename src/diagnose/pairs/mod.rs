//! Why two things do or don't push and notify, what would change that, and masks that do what is wished.

mod census;
mod fix;
mod gates;
mod masks;
mod sides;
#[cfg(test)]
mod tests;
mod wish;

use crate::{
    message::Message,
    rules::MaskVerdict,
    simulation::{ComponentId, Simulation},
};
pub use census::{Census, Tally};
pub use fix::{Change, Fix};
pub use gates::{Subscribers, meeting};
pub use masks::mask_reasons;
pub use sides::{Side, Trial, Tweak};
pub use wish::Wishes;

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
    fn from(MaskVerdict { pushed, notifies, .. }: MaskVerdict) -> Self {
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

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub colliders: [ComponentId; 2],
    pub checks: Vec<Check>,
    pub meeting: Meeting,
    pub is_touching: bool,
}

impl Explanation {
    pub fn first_failure(&self) -> Option<&Check> {
        self.checks.iter().find(|check| check.stops.is_some())
    }

    /// The first failure that moving the two together would not mend.
    pub fn lasting_failure(&self) -> Option<&Check> {
        self.checks.iter().find(|check| check.stops.is_some_and(|stops| stops != Stops::ForNow))
    }

    pub fn headline(&self, simulation: &Simulation) -> Message {
        let [a, b] = self.colliders.map(|id| simulation.name_of(id));
        match self.is_touching {
            true => msg!("why-touching", a = a, b = b, outcome = self.meeting.summary()),
            false => msg!("why-if-they-meet", a = a, b = b, outcome = self.meeting.summary()),
        }
    }
}
