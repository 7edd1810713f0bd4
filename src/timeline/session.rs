//! A run of our own that is being recorded, with a playhead.
//!
//! The run has two positions. The *head* is the newest frame, and game code only ever runs there.
//! The *playhead* is the frame on show. While that is earlier than the head, a second simulation
//! stands there, and gets on by replaying the tape.

use std::sync::Arc;

use super::{
    CallbackLog, Cursor, FieldHistory, Game, History, Lanes, Plan, Remarks, Shortfall,
    replay_store::ReplayStore,
};
use crate::{
    frame::{Action, Actor, Frame},
    scene::Scene,
    script::running::Input,
    simulation::{Detail, Keyframe, Simulation, Taped, Watch},
};

/// The window shows everything, so everything is kept.
const WATCH: Watch = Watch {
    detail: Detail::All,
    taping: true,
    timing: true,
    snapshot_at: None,
};

pub struct Session {
    /// As it was when the run began.
    scene: Arc<Scene>,
    game: Game,
    head: Simulation,
    /// None while the playhead is at the head.
    past: Option<Simulation>,
    store: ReplayStore,
    /// What the user has done and, if it was taken over from another run, has still to do.
    plan: Plan,
}

impl Session {
    /// Runs frame 0. `memory_cap` is in bytes.
    pub fn new(scene: Arc<Scene>, mut game: Game, plan: Plan, memory_cap: usize) -> Self {
        let head = game.load(&scene, WATCH);
        let plan = match &game {
            Game::Tape(tape) => Plan::of_tape(tape),
            Game::None | Game::Scripts(_) => plan.taken_over(),
        };
        let mut session = Self {
            scene,
            game,
            head,
            past: None,
            store: ReplayStore::new(memory_cap),
            plan,
        };
        session.finish_frame();
        session
    }

    /// As it was when the run began.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// All that scripts and the user have done, in the frames that are left.
    pub fn tape(&self) -> &[Taped] {
        self.store.tape()
    }

    pub fn runs_scripts(&self) -> bool {
        matches!(self.game, Game::Scripts(_))
    }

    /// Whether it plays a saved recording, whose game code is gone.
    pub fn is_replay(&self) -> bool {
        matches!(self.game, Game::Tape(_))
    }

    /// In bytes.
    pub fn memory_used(&self) -> usize {
        self.store.bytes()
    }

    pub fn memory_cap(&self) -> usize {
        self.store.memory_cap()
    }

    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.store.set_memory_cap(bytes);
    }

    pub fn shortfall(&self) -> Option<Shortfall> {
        self.store.shortfall()
    }
}

// Moving the playhead.
impl Session {
    /// The frame at the playhead.
    pub fn shown(&self) -> &Frame {
        match &self.past {
            Some(past) => past.frame(),
            None => self.head.frame(),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.past.is_none()
    }

    /// Whether the run has passed a limit in its newest frame, after which nothing happens.
    pub fn is_halted(&self) -> bool {
        self.head.is_halted()
    }

    /// Shows the next frame: a recorded one, or else a new one.
    pub fn step(&mut self) {
        let end = self.end();
        let Some(past) = &mut self.past else {
            self.run_new_frame();
            return;
        };
        if past.frame().number() + 1 < end {
            self.store.replay_next_frame(past);
        } else {
            // The next frame is the head, which is there already.
            self.past = None;
        }
    }

    /// Jumps to the best place from which [`Self::step`] reaches this frame. The steps are left to
    /// the caller, who can spread them over time.
    pub fn approach(&mut self, number: u32) {
        if number >= self.end() {
            self.past = None;
            return;
        }
        let keyframe = self.store.keyframe_before(number);
        let is_on_the_way = (keyframe.number()..=number).contains(&self.shown().number());
        if !is_on_the_way {
            self.past = Some(keyframe.restore());
        }
    }

    /// Shows this frame, and runs up to it if it is still to come. If it was dropped to save
    /// memory, shows the oldest frame that is left.
    pub fn seek(&mut self, number: u32) {
        self.approach(number);
        while self.shown().number() < number {
            self.step();
        }
    }

    /// A frame as it was just after one of its callbacks. None for frame 0 and the oldest that is
    /// left, since there is nothing before them to replay from.
    pub fn within_frame(&self, number: u32, callback: u32) -> Option<Frame> {
        let mut simulation = self.simulation_before(number);
        if simulation.frame().number() >= number {
            return None;
        }
        while simulation.frame().number() + 1 < number {
            self.store.replay_next_frame(&mut simulation);
        }
        simulation.watch.snapshot_at = Some(callback);
        self.store.replay_next_frame(&mut simulation);
        simulation.take_snapshot()
    }

    fn simulation_before(&self, number: u32) -> Simulation {
        // A frame becomes a keyframe only when the head leaves it, so at first there is none.
        if self.end() == 0 {
            return self.head.clone();
        }
        self.store.keyframe_before(number).restore()
    }
}

// Moving the head, and what the user does there.
impl Session {
    fn run_new_frame(&mut self) {
        self.store.leave_frame(&mut self.head);
        let next = self.end() + 1;
        if let Game::Scripts(scripts) = &mut self.game {
            scripts.feed(self.plan.inputs_at(next).iter().cloned());
        }
        self.game.advance(&mut self.head);
        self.finish_frame();
    }

    fn finish_frame(&mut self) {
        // A tape has the user's actions on it, and has just played them.
        if !self.is_replay() {
            for action in self.plan.actions_at(self.end()) {
                self.game.act(&mut self.head, action.clone(), Actor::User);
            }
        }
        self.note_head();
    }

    fn note_head(&mut self) {
        let changed_fields = self.game.take_changed_fields(self.head.frame());
        self.store.note(&mut self.head, changed_fields);
    }

    /// Makes the frame on show the head, and forgets what came after it.
    ///
    /// Scripts can't be taken back. If they run and the playhead is in the past, the caller has to
    /// start another session instead.
    ///
    /// Gives the keyframes that are no longer needed, since freeing them takes a while.
    pub fn forget_future(&mut self) -> Vec<Arc<Keyframe>> {
        let mut forgotten = Vec::new();
        if let Some(past) = self.past.take() {
            self.head = past;
            self.head.watch = WATCH;
            forgotten = self.store.forget_after(self.head.frame());
            self.plan.forget_after(self.end());
        }
        // The rest of a tape belongs to the future that is gone.
        if self.is_replay() {
            self.game = Game::None;
        }
        self.plan.give_way_after(self.end());
        forgotten
    }

    /// Has the user act after a frame: the head, or a later one when that has run.
    pub fn act(&mut self, number: u32, action: Action) {
        self.plan.add_action(number, action.clone());
        if number == self.end() {
            self.act_at_head(action);
        }
    }

    fn act_at_head(&mut self, action: Action) {
        self.game.act(&mut self.head, action, Actor::User);
        self.note_head();
    }

    /// Scripts get it in the frame after this one.
    pub fn feed(&mut self, number: u32, input: Input) {
        self.plan.add_input(number, input);
    }
}

// Going on as another run.
impl Session {
    /// A copy, with its playhead at the head. None if it has game code, which can't be copied.
    pub fn fork(&self) -> Option<Self> {
        if !matches!(self.game, Game::None) {
            return None;
        }
        Some(Self {
            scene: self.scene.clone(),
            game: Game::None,
            head: self.head.clone(),
            past: None,
            store: self.store.fork(),
            plan: self.plan.clone(),
        })
    }

    /// Becomes the run of another scene and plan, which must give the same frames so far.
    pub fn go_on_as(&mut self, scene: Arc<Scene>, plan: Plan) {
        self.scene = scene;
        self.plan = plan;
    }

    /// The new plan must have all that has been done so far. What more it has for the head is done now.
    pub fn take_on_plan(&mut self, plan: Plan) {
        let done = self.plan.actions_at(self.end()).count();
        self.plan = plan;
        let due = Vec::from_iter(self.plan.actions_at(self.end()).skip(done).cloned());
        for action in due {
            self.act_at_head(action);
        }
    }
}

impl History for Session {
    fn start(&self) -> u32 {
        self.store.start()
    }

    fn end(&self) -> u32 {
        self.head.frame().number()
    }

    fn newest(&self) -> &Frame {
        self.head.frame()
    }

    fn lanes(&self) -> &Lanes {
        self.store.lanes()
    }

    fn remarks(&self) -> &Remarks {
        self.store.remarks()
    }

    fn callbacks(&self) -> &CallbackLog {
        self.store.callbacks()
    }

    fn fields(&self) -> &FieldHistory {
        self.store.fields()
    }

    fn cursor(&self, number: u32) -> Cursor {
        Cursor::Replayed(Box::new(self.simulation_before(number)))
    }

    fn advance(&self, cursor: &mut Cursor) {
        match cursor {
            Cursor::Replayed(simulation) => self.store.replay_next_frame(simulation),
            Cursor::Captured(_) | Cursor::Fresh(_) => {
                unreachable!("a session makes no such cursor")
            }
        }
    }
}
