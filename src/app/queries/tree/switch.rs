//! Turning the tree's overlay on for whatever is about the tree, and off again afterwards.

use crate::{
    app::Cx,
    workspace::{Command, Overlay},
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum AutomaticSwitch {
    /// The overlay is as the user has set it.
    #[default]
    Idle,
    /// It is on because we turned it on.
    TurnedOn,
    /// It was wanted, and was on already.
    FoundOn,
    /// The user turned it off while it was wanted. It stays off until they turn it on.
    Refused,
}

impl AutomaticSwitch {
    /// Call it once in each frame of the window.
    pub fn follow(&mut self, is_wanted: bool, cx: &mut Cx) {
        let is_on = cx.workspace.shows(Overlay::Tree);
        *self = match *self {
            Self::Idle | Self::Refused if is_on && is_wanted => Self::FoundOn,
            Self::Idle if is_wanted => {
                cx.send(Command::Overlay(Overlay::Tree, true));
                Self::TurnedOn
            }
            Self::TurnedOn | Self::FoundOn if !is_on => Self::Refused,
            Self::TurnedOn if !is_wanted => {
                cx.send(Command::Overlay(Overlay::Tree, false));
                Self::Idle
            }
            Self::FoundOn if !is_wanted => Self::Idle,
            unchanged => unchanged,
        };
    }
}
