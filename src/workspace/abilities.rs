//! What the open source of frames allows. A control that can't work is greyed, and says why.

use super::{Command, Tool, Version, Workspace, history, scripting};
use crate::{message::Message, scene::Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Changing the scene, its groups or its rules. Probes can always be changed.
    Edit,
    /// Adding or moving nodes, changing the rules, and saving the scene itself. It needs `Edit` too.
    Build,
    /// Grabbing, spawning, and resuming from the playhead.
    Act,
    /// Acting on a node that is on show, which the run that is being made may not have.
    ActOnNode,
    /// Making a change to nodes that was worked out from the run on show. It needs `Edit` too.
    Fix,
    /// Running the game's code: again beside the old run, or to play it.
    WhatIf,
    /// Showing the frame as it was just after one of its callbacks.
    StopInsideFrame,
}

impl Command {
    fn needs(&self) -> Option<Ability> {
        match self {
            Self::Rules(_)
            | Self::Tool(Tool::Move | Tool::DrawBox | Tool::DrawCircle | Tool::DrawPolygon) => {
                Some(Ability::Build)
            }
            Self::Act(action) if action.target().is_some() => Some(Ability::ActOnNode),
            Self::Act(_)
            | Self::Tool(Tool::Grab | Tool::Spawn)
            | Self::History(history::Command::ResumeHere) => Some(Ability::Act),
            Self::Tool(Tool::Play)
            | Self::History(history::Command::Compare)
            | Self::Scripting(scripting::Command::Switch(..) | scripting::Command::Try(..)) => {
                Some(Ability::WhatIf)
            }
            Self::History(history::Command::StopAt(Some(_))) => Some(Ability::StopInsideFrame),
            Self::Editing(command) => command.needs(),
            Self::Collisions(command) => command.needs(),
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
        let is_recording = self.history.recording.is_some();
        let is_attached = self.run.attached().is_some();
        match ability {
            Ability::Edit | Ability::Build | Ability::Fix if is_recording => {
                Err(msg!("ability-edit"))
            }
            Ability::StopInsideFrame if is_attached => Err(msg!("ability-whole-frames")),
            Ability::Build | Ability::Act | Ability::ActOnNode | Ability::WhatIf if is_attached => {
                Err(msg!("ability-attached"))
            }
            Ability::WhatIf if is_recording || self.run.is_replay() => Err(msg!("ability-what-if")),
            Ability::Fix if self.shows_other_nodes() => Err(msg!("ability-rerun")),
            Ability::Edit | Ability::Build | Ability::Fix | Ability::WhatIf => Ok(()),
            Ability::ActOnNode if !self.run.coming_keeps_ids() => Err(msg!("ability-rerun")),
            Ability::Act | Ability::ActOnNode if self.run.is_tape_on_its_way() => {
                Err(msg!("clock-wait"))
            }
            Ability::Act | Ability::ActOnNode | Ability::StopInsideFrame => {
                self.run.has_own_frame()
            }
        }
    }

    /// Whether the document may become this version. Its probes always may change.
    pub(super) fn allows_version(&self, new: &Version) -> Result<(), Message> {
        let Err(why) = self.allows(Ability::Build) else {
            return Ok(());
        };
        let old = self.document.present();
        let mut with_old_probes = Scene {
            probes: old.scene.probes.clone(),
            ..Scene::clone(&new.scene)
        };
        // For a running game, so may its matrix and what can be saved to its project.
        if self.allows(Ability::Edit).is_ok() {
            with_old_probes.matrix = old.scene.matrix.clone();
            if new.changes() != old.changes() {
                with_old_probes.nodes.clone_from(&old.scene.nodes);
            }
        }
        if with_old_probes == *self.scene() {
            Ok(())
        } else {
            Err(why)
        }
    }
}
