//! A run that is being recorded, with a playhead.

use std::sync::Arc;

use super::{Cursor, Game, History, Lanes, Plan, Recording, Remarks, plan::due};
use crate::{
    frame::{Action, Actor, Frame},
    scene::Scene,
    script::running::Input,
    simulation::{Detail, Replay, Simulation, Watch},
};

const WATCH: Watch = Watch {
    detail: Detail::All,
    taping: true,
    timing: true,
    snapshot_at: None,
};

pub struct Session {
    recording: Recording,
    /// The newest frame, which the game code is at.
    head: Simulation,
    /// The frame on show, if that is an earlier one.
    past: Option<Simulation>,
    game: Game,
    plan: Plan,
    /// The plan came from another run up to this frame, and gives way when the user does something
    /// new.
    borrowed_until: u32,
}

impl Session {
    pub fn new(scene: Arc<Scene>, mut game: Game, plan: Plan, memory_cap: usize) -> Self {
        let head = game.load(&scene, WATCH);
        let plan = if let Game::Tape(tape) = &game {
            Plan::of_tape(tape)
        } else {
            plan
        };
        let (recording, borrowed_until) = (Recording::new(scene, memory_cap), plan.last_frame());
        let mut session = Self {
            recording,
            head,
            past: None,
            game,
            plan,
            borrowed_until,
        };
        session.finish_frame();
        session
    }

    pub fn shown(&self) -> &Frame {
        self.past.as_ref().unwrap_or(&self.head).frame()
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn is_at_end(&self) -> bool {
        self.past.is_none()
    }

    pub fn runs_scripts(&self) -> bool {
        matches!(self.game, Game::Scripts(_))
    }

    /// Whether it plays a saved recording, whose game code is gone.
    pub fn is_replay(&self) -> bool {
        matches!(self.game, Game::Tape(_))
    }

    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.recording.memory_cap = bytes;
    }

    /// Shows the next frame: a recorded one, or else a new one.
    pub fn step(&mut self) {
        match &mut self.past {
            Some(past) if past.frame().number() + 1 < self.head.frame().number() => {
                self.recording.replay_frame(past)
            }
            Some(_) => self.past = None,
            None => {
                self.recording.leave_frame(&mut self.head);
                if let Game::Scripts(scripts) = &mut self.game {
                    due(&self.plan.inputs, self.head.frame().number() + 1)
                        .for_each(|input| scripts.feed(*input));
                }
                self.game.advance(&mut self.head);
                self.finish_frame();
            }
        }
    }

    fn finish_frame(&mut self) {
        if !matches!(self.game, Game::Tape(_)) {
            for action in due(&self.plan.actions, self.head.frame().number()) {
                self.head
                    .act(self.game.host(&mut ()), action.clone(), Actor::User);
            }
        }
        self.recording.note(&mut self.head);
    }

    /// Jumps to the best place from which [`Self::step`] reaches `frame`, or else the oldest frame
    /// that is left.
    pub fn approach(&mut self, frame: u32) {
        if frame >= self.end() {
            return self.past = None;
        }
        let keyframe = self.recording.keyframe_before(frame);
        if !self
            .past
            .as_ref()
            .is_some_and(|past| (keyframe.number()..=frame).contains(&past.frame().number()))
        {
            self.past = Some(keyframe.restore());
        }
    }

    pub fn seek(&mut self, frame: u32) {
        self.approach(frame);
        while self.shown().number() < frame {
            self.step();
        }
    }

    /// A simulation of its own, at or before this frame.
    fn restore(&self, frame: u32) -> Simulation {
        if self.end() == 0 {
            self.head.clone()
        } else {
            self.recording.keyframe_before(frame).restore()
        }
    }

    /// The frame on show as it was just after the callback of this number.
    pub fn within_frame(&self, callback: u32) -> Option<Frame> {
        let frame = self.shown().number();
        let mut cursor = self.restore(frame);
        while cursor.frame().number() + 1 < frame {
            self.recording.replay_frame(&mut cursor);
        }
        cursor.watch.snapshot_at = Some(callback);
        (cursor.frame().number() < frame)
            .then(|| Replay::advance(self.recording.tape(), &mut cursor))?;
        cursor.take_snapshot()
    }

    /// Forgets what comes after the frame on show. False if scripts run, which have to start again
    /// instead.
    pub fn cut(&mut self) -> bool {
        if self.runs_scripts() && !self.is_at_end() {
            return false;
        }
        if let Some(past) = self.past.take() {
            self.head = past;
            self.head.watch = WATCH;
            self.recording.cut(&self.head);
            self.borrowed_until = u32::MAX;
        }
        if let Game::Tape(_) = self.game {
            self.game = Game::None;
        }
        self.give_way(self.end());
        true
    }

    fn give_way(&mut self, frame: u32) {
        if std::mem::take(&mut self.borrowed_until) > frame {
            self.plan = std::mem::take(&mut self.plan).until(frame);
        }
    }

    /// After the newest frame, or after a later one when that has run.
    pub fn act(&mut self, frame: u32, action: Action) {
        self.give_way(frame);
        self.plan.actions.push((frame, action.clone()));
        if frame == self.end() {
            self.head.act(self.game.host(&mut ()), action, Actor::User);
            self.recording.note(&mut self.head);
        }
    }

    /// Scripts get it in the frame after this one.
    pub fn feed(&mut self, frame: u32, input: Input) {
        self.give_way(frame);
        self.plan.inputs.push((frame + 1, input));
    }
}

impl History for Session {
    fn start(&self) -> u32 {
        self.recording.start()
    }

    fn end(&self) -> u32 {
        self.head.frame().number()
    }

    fn newest(&self) -> &Frame {
        self.head.frame()
    }

    fn lanes(&self) -> &Lanes {
        &self.recording.lanes
    }

    fn remarks(&self) -> &Remarks {
        &self.recording.remarks
    }

    fn cursor(&self, number: u32) -> Cursor {
        Cursor::Replayed(Box::new(self.restore(number)))
    }

    fn advance(&self, cursor: &mut Cursor) {
        let Cursor::Replayed(simulation) = cursor;
        self.recording.replay_frame(simulation);
    }
}
