//! The one door through which a running scene is changed.

use std::mem::take;

use super::{Detail, Host, HostEvent, Simulation, Taped, TapedCall};
use crate::{
    frame::{
        Action, ActionEntry, ActionTarget, Actor, Answer, LogEntry, Occasion, QueryEntry, Remark,
        RemarkEntry,
    },
    rules::{Query, Verdict},
};

/// Actions call back into game code, which may act again. Deeper than this, the game is in a loop.
const DEEPEST_ACTION: u32 = 48;

/// A simulation together with the game code that it calls.
pub(super) struct Running<'a> {
    pub sim: &'a mut Simulation,
    host: &'a mut dyn Host,
    /// The host's answer, asked for once.
    pub hears_contacts: bool,
}

impl Simulation {
    /// Does what the engine would do, and says what came of it. The log may learn more by the end
    /// of the frame.
    pub fn act(&mut self, host: &mut dyn Host, action: Action, actor: Actor) -> Verdict {
        if self.is_halted() {
            return Verdict::OverLimit;
        }
        self.tape(&actor, || TapedCall::Act(action.clone()));
        if actor != Actor::User {
            return Running::new(self, host).act(action, &actor);
        }
        // The user is not held to a lock that an exception has left behind.
        let unfinished = take(&mut self.pending.unfinished);
        let verdict = Running::new(self, host).act(action, &actor);
        self.pending.unfinished = unfinished;
        verdict
    }

    /// Answers a query from game code, and logs it.
    pub fn ask(&mut self, query: Query, actor: Actor) -> Answer {
        self.tape(&actor, || TapedCall::Ask(query));
        let answer = self.frame.answer(&query);
        if self.watch.detail > Detail::Off {
            let occasion = self.occasion();
            self.log(LogEntry::Query(QueryEntry {
                occasion,
                actor,
                query,
                answer: answer.clone(),
            }));
        }
        answer
    }

    pub fn remark(&mut self, remark: Remark, actor: Actor) {
        // What scripts throw as they are unwound is no fault of theirs.
        if self.is_halted() {
            return;
        }
        self.tape(&actor, || TapedCall::Remark(remark.clone()));
        if let Remark::Stopped(why) = &remark {
            self.halt_if_it_was_spawning(why);
            if self.is_halted() {
                return;
            }
        }
        if matches!(&remark, Remark::Finding { rule, .. } if &**rule == Remark::STEP_ABANDONED) {
            self.note_exception();
        }
        self.log_remark(remark, actor);
    }

    pub(super) fn log_remark(&mut self, remark: Remark, actor: Actor) {
        if self.watch.detail > Detail::Off {
            let occasion = self.occasion();
            self.log(LogEntry::Remark(RemarkEntry {
                occasion,
                actor,
                remark,
            }));
        }
    }

    fn tape(&mut self, actor: &Actor, call: impl FnOnce() -> TapedCall) {
        if self.watch.taping {
            self.observed.taped.push(Taped {
                frame: self.frame.number,
                cue: self.dispatch.cues.current,
                actor: actor.clone(),
                call: call(),
            });
        }
    }

    /// Returns the entry's index.
    pub(super) fn log(&mut self, entry: LogEntry) -> usize {
        self.frame.log.push(entry);
        self.frame.log.len() - 1
    }

    /// Returns the entry's index, for its verdict to be filled in. None if nothing is logged.
    fn log_action(&mut self, action: &Action, actor: &Actor) -> Option<usize> {
        if self.watch.detail == Detail::Off {
            return None;
        }
        let entry = ActionEntry {
            occasion: self.occasion(),
            actor: actor.clone(),
            action: action.clone(),
            verdict: Verdict::Applied,
            used: None,
        };
        Some(self.log(LogEntry::Action(entry)))
    }

    pub(super) fn logged_action(&mut self, index: usize) -> &mut ActionEntry {
        match &mut self.frame.log[index] {
            LogEntry::Action(entry) => entry,
            _ => unreachable!("only the indices of actions are kept"),
        }
    }

    /// Also logs the callback under way, if the detail had left it out.
    fn occasion(&mut self) -> Occasion {
        let mut callback = None;
        if let Some(emitting) = self.dispatch.emitting.last_mut() {
            if emitting.logged_at.is_none() {
                emitting.logged_at = Some(self.frame.log.len());
                self.frame.log.push(LogEntry::Callback(emitting.entry));
            }
            callback = emitting.logged_at.map(|index| (index, emitting.listener));
        }
        Occasion {
            phase: self.frame.phase(),
            callback,
        }
    }

    fn target_exists(&self, action: &Action) -> bool {
        match action.target() {
            Some(ActionTarget::Node(node)) => self.frame.find_node(node).is_some(),
            Some(ActionTarget::Component(id)) => self.frame.find_component(id).is_some(),
            None => true,
        }
    }
}

impl<'a> Running<'a> {
    pub fn new(sim: &'a mut Simulation, host: &'a mut dyn Host) -> Self {
        Self {
            hears_contacts: host.hears_contacts(),
            sim,
            host,
        }
    }

    /// Calls the host, under the next cue.
    pub fn tell(&mut self, event: HostEvent<'_>) {
        if self.sim.is_halted() {
            return;
        }
        let cues = &mut self.sim.dispatch.cues;
        let outer_cue = cues.current;
        cues.given += 1;
        cues.current = cues.given;
        self.host.notify(self.sim, event);
        self.sim.dispatch.cues.current = outer_cue;
    }

    pub fn act(&mut self, action: Action, actor: &Actor) -> Verdict {
        self.sim.count_action(actor);
        match &action {
            Action::Create { node, .. } => self.sim.count_new_nodes(node, actor),
            Action::AddComponent(..) => self.sim.count_made(1, actor),
            _ => {}
        }
        if self.sim.is_halted() {
            return Verdict::OverLimit;
        }
        // The entry goes into the log before whatever the action causes.
        let logged_at = self.sim.log_action(&action, actor);
        self.sim.dispatch.action_depth += 1;
        let verdict = if self.sim.dispatch.action_depth > DEEPEST_ACTION {
            Verdict::OverLimit
        } else if self.sim.target_exists(&action) {
            self.perform(action, actor, logged_at)
        } else {
            Verdict::Gone
        };
        self.sim.dispatch.action_depth -= 1;
        self.sim.halt_if_overcrowded();
        if let Some(index) = logged_at {
            self.sim.logged_action(index).verdict = verdict;
        }
        verdict
    }

    fn perform(&mut self, action: Action, actor: &Actor, logged_at: Option<usize>) -> Verdict {
        match action {
            Action::Create { node, parent } => self.create(&node, parent),
            Action::SetParent {
                node,
                parent,
                keep_world,
            } => self.set_parent(node, parent, keep_world),
            Action::SetSiblingIndex(node, index) => {
                self.sim.set_sibling_index(node, index);
                Verdict::Applied
            }
            Action::Rename(node, name) => {
                self.sim.frame.nodes[node].name = name.into();
                Verdict::Applied
            }
            Action::SetActive(node, active) => self.set_active(node, active),
            Action::Move(node, change) => self.move_node(node, change, actor),
            Action::Destroy(node) => self.destroy_node(node),

            Action::AddComponent(node, data) => self.add_component(node, data),
            Action::SetEnabled(id, enabled) => self.set_enabled(id, enabled),
            Action::SetExecutionOrder(id, order) => {
                self.sim.frame.components[id].execution_order = order;
                Verdict::Applied
            }
            Action::DestroyComponent(id) => self.destroy_component(id),
            Action::Replace(id, data) => self.replace(id, &data),
            Action::ReloadCollider(id) => self.reload_collider(id),
            Action::Body(id, change) => self.change_body(id, change),
            Action::Collider(id, change) => self.change_collider(id, change),
            Action::Joint(id, change) => self.change_joint(id, change),

            Action::Contact(serial, call) => self.sim.call_on_contact(serial, call, logged_at),
            Action::System(change) => self.change_system(change, actor),
            Action::LoadScene { scene, keep } => self.switch_scene(&scene, &keep),

            Action::Grab(node, at) => self.sim.grab(node, at),
            Action::Drag(to) => self.drag(to),
            Action::Release => {
                self.sim.release();
                Verdict::Applied
            }

            Action::SetFlag(name, on) => {
                self.sim.frame.handlers.flags.insert(name, on);
                Verdict::Applied
            }
            Action::Count(name, amount) => {
                *self.sim.frame.handlers.counters.entry(name).or_default() += amount;
                Verdict::Applied
            }
        }
    }
}
