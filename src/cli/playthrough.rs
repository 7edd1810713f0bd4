//! Going through a run once, frame by frame, and keeping nothing of its past.

use super::output::warn;
use crate::{
    capture::CaptureReader,
    frame::{Actor, Frame, LogEntry, Place, Remark, RemarkEntry},
    message::Message,
    recording::{self, Recording},
    scene::Scene,
    script::running::ChangedField,
    simulation::{Detail, Replay, Simulation, Taped, Watch},
    timeline::{Game, frames_differ},
};

/// Where a subcommand's frames come from.
pub enum FrameSource {
    /// They are made by running the scene.
    Game(Game),
    /// They are read from a recording. `name` is what messages call its file.
    Stored {
        recording: Box<Recording>,
        name: String,
    },
}

impl FrameSource {
    /// Whether scripts act in its frames, or did when they were recorded.
    pub fn has_game_code(&self) -> bool {
        !matches!(self, Self::Game(Game::None))
    }

    /// The last frame of a stored recording. A scene has none.
    pub fn end(&self) -> Option<u32> {
        match self {
            Self::Game(_) => None,
            Self::Stored { recording, .. } => Some(recording.capture.end()),
        }
    }

    /// The frame that a stored recording was saved at.
    pub fn frame_on_show(&self) -> Option<u32> {
        match self {
            Self::Stored { recording, .. } if let Some(view) = &recording.view => {
                Some(view.frame.min(recording.capture.end()))
            }
            _ => self.end(),
        }
    }

    /// Stands at the first frame. A stored frame's log is whole, whatever is asked for.
    pub fn start(self, scene: &Scene, watch: Watch) -> Result<Playthrough, Message> {
        match self {
            Self::Game(mut game) => {
                let simulation = Box::new(game.load(scene, watch));
                Ok(Playthrough::Running { game, simulation })
            }
            Self::Stored { recording, name } => Ok(Playthrough::Reading(Box::new(
                StoredFrames::start(&recording, name)?,
            ))),
        }
    }
}

pub enum Playthrough {
    Running {
        game: Game,
        simulation: Box<Simulation>,
    },
    Reading(Box<StoredFrames>),
}

impl Playthrough {
    pub fn frame(&self) -> &Frame {
        match self {
            Self::Running { simulation, .. } => simulation.frame(),
            Self::Reading(stored) => stored.reader.frame(),
        }
    }

    /// The frame to stop at. Nothing can run on from a real engine's frames, and whoever played them
    /// can't know how many there were, so asking for more gives them all.
    pub fn last_of(&self, asked: u32) -> u32 {
        match self {
            Self::Reading(stored) if self.frame().real_engine().is_some() && asked > stored.end => {
                warn(msg!(
                    "recording-all-frames",
                    file = &stored.name,
                    frame = stored.end
                ));
                stored.end
            }
            _ => asked,
        }
    }

    /// Why nothing can follow this frame, if the run has passed a limit in it.
    pub fn halt(&self) -> Option<Message> {
        if let Self::Running { simulation, .. } = self
            && !simulation.is_halted()
        {
            return None;
        }
        let frame = self.frame();
        let (actor, why) = frame.log().iter().rev().find_map(|entry| match entry {
            LogEntry::Remark(RemarkEntry {
                actor,
                remark: remark @ Remark::Stopped(why),
                ..
            }) if remark.is_runaway() => Some((actor, why.clone())),
            _ => None,
        })?;
        let why = msg!("runaway-in-frame", frame = frame.number(), cause = why);
        let Actor::Script(Some(place)) = actor else {
            return Some(why);
        };
        Some(msg!(
            "file-at",
            place = Place::spell(&place.file, place.line),
            cause = why
        ))
    }

    /// Fails once the run has halted.
    pub fn advance(&mut self) -> Result<(), Message> {
        if let Some(why) = self.halt() {
            return Err(why);
        }
        match self {
            Self::Running { game, simulation } => game.advance(simulation),
            Self::Reading(stored) if stored.reader.frame().number() < stored.end => {
                stored.advance()?;
            }
            Self::Reading(stored) => {
                // Past its end a recording runs on with no game code, as one of inputs alone does.
                let simulation = Box::new(stored.take_rerun()?);
                *self = Self::Running {
                    game: Game::None,
                    simulation,
                };
                self.advance()?;
            }
        }
        Ok(())
    }

    /// Since the last call, if the watch has the run taped. A recording keeps its own apart.
    pub fn take_changed_fields(&mut self) -> Vec<ChangedField> {
        match self {
            Self::Running { game, simulation } => game.take_changed_fields(simulation.frame()),
            Self::Reading(_) => Vec::new(),
        }
    }

    /// What scripts have done since the last call, if the watch has that taped.
    pub fn take_inputs(&mut self) -> Vec<Taped> {
        match self {
            Self::Running { simulation, .. } => simulation.take_taped(),
            Self::Reading(stored) => stored.reader.inputs().to_vec(),
        }
    }
}

/// A recording's frames, with its inputs run again beside them to see whether they still agree.
pub struct StoredFrames {
    name: String,
    reader: CaptureReader,
    end: u32,
    /// The error is why there is none, or none any more.
    rerun: Result<Simulation, Message>,
}

impl StoredFrames {
    fn start(recording: &Recording, name: String) -> Result<Self, Message> {
        let capture = &recording.capture;
        let reader = CaptureReader::new(capture.clone())
            .map_err(|damage| recording::damaged_frame(&name, capture.start(), &damage))?;
        let mut stored = Self {
            name,
            reader,
            end: capture.end(),
            rerun: Err(msg!("recording-no-inputs")),
        };
        if capture.has_inputs() && stored.has_sound_inputs() {
            let mut simulation = Simulation::watched(Watch {
                detail: Detail::All,
                ..Watch::default()
            });
            Replay::load(stored.reader.inputs(), &mut simulation, &recording.scene);
            stored.rerun = Ok(simulation);
            stored.compare();
        }
        Ok(stored)
    }

    fn advance(&mut self) -> Result<(), Message> {
        let number = self.reader.frame().number() + 1;
        self.reader
            .advance()
            .map_err(|damage| recording::damaged_frame(&self.name, number, &damage))?;
        if self.rerun.is_ok()
            && self.has_sound_inputs()
            && let Ok(simulation) = &mut self.rerun
        {
            Replay::advance(self.reader.inputs(), simulation);
            self.compare();
        }
        Ok(())
    }

    /// Gives up the second run if not.
    fn has_sound_inputs(&mut self) -> bool {
        let Err(why) = recording::check_inputs(self.reader.inputs(), &self.name) else {
            return true;
        };
        self.give_up_rerun(why);
        false
    }

    fn compare(&mut self) {
        let stored = self.reader.frame();
        if self
            .rerun
            .as_ref()
            .is_ok_and(|rerun| frames_differ(stored, rerun.frame()))
        {
            self.give_up_rerun(msg!("recording-parts", frame = stored.number()));
        }
    }

    fn give_up_rerun(&mut self, why: Message) {
        warn(why.clone());
        self.rerun = Err(why);
    }

    fn take_rerun(&mut self) -> Result<Simulation, Message> {
        match &mut self.rerun {
            Ok(simulation) => {
                warn(msg!(
                    "recording-runs-on",
                    file = &self.name,
                    frame = self.end
                ));
                Ok(std::mem::take(simulation))
            }
            Err(why) => Err(msg!(
                "recording-ends",
                file = &self.name,
                frame = self.end,
                cause = why.clone()
            )),
        }
    }
}
