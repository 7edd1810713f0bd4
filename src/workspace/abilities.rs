//! What the open source of frames allows. A control that can't work is greyed, and says why.

use super::{Command, Tool, Workspace, history};
use crate::message::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Changing the scene, its groups or its rules. Probes can always be changed.
    Edit,
    /// Grabbing, spawning, and resuming from the playhead.
    Act,
    /// Running again beside the old run.
    WhatIf,
    /// Showing the frame as it was just after one of its callbacks.
    StopInsideFrame,
}

impl Command {
    fn needs(&self) -> Option<Ability> {
        match self {
            Self::Rules(_)
            | Self::Tool(Tool::Move | Tool::DrawBox | Tool::DrawCircle | Tool::DrawPolygon) => {
                Some(Ability::Edit)
            }
            Self::Act(_)
            | Self::Tool(Tool::Grab | Tool::Spawn)
            | Self::History(history::Command::ResumeHere) => Some(Ability::Act),
            Self::History(history::Command::Compare) => Some(Ability::WhatIf),
            Self::History(history::Command::StopAt(Some(_))) => Some(Ability::StopInsideFrame),
            _ => None,
        }
    }
}

impl Workspace {
    pub fn allows_command(&self, command: &Command) -> Result<(), Message> {
        match command.needs() {
            Some(ability) => self.allows(ability),
            None => Ok(()),
        }
    }

    /// The error is the reason to show on the greyed control.
    pub fn allows(&self, ability: Ability) -> Result<(), Message> {
        match ability {
            Ability::WhatIf if self.run.is_replay() => Err(msg!("ability-what-if")),
            Ability::Edit | Ability::Act | Ability::WhatIf | Ability::StopInsideFrame => Ok(()),
        }
    }
}
