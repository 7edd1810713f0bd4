//! The one door through which a running scene is changed.

use super::{Detail, Host, HostEvent, Simulation, Taped, TapedCall};
use crate::{
    frame::{
        Action, ActionEntry, Actor, Answer, LogEntry, Occasion, QueryEntry, Remark, RemarkEntry,
    },
    rules::{Query, Verdict},
};

/// Actions call back into game code, which may act again. Deeper than this, the game is in a loop.
const DEEPEST_ACTION: u32 = 48;

/// A simulation together with the game code that it calls.
pub(super) struct Running<'a> {
    pub sim: &'a mut Simulation,
    host: &'a mut dyn Host,
    pub hears_contacts: bool,
}

impl Simulation {
    /// Does what the engine would do, and says what came of it. The log may learn more by the end
    /// of the frame.
    pub fn act(&mut self, host: &mut dyn Host, action: Action, actor: Actor) -> Verdict {
        self.tape(&actor, || TapedCall::Act(action.clone()));
        Running::new(self, host).act(action, actor)
    }

    /// Answers a query from game code, and logs it.
    pub fn ask(&mut self, query: Query, actor: Actor) -> Answer {
        self.tape(&actor, || TapedCall::Ask(query));
        let answer = self.frame.answer(&query);
        if self.watch.detail > Detail::Off {
            let occasion = self.occasion();
            self.frame.log.push(LogEntry::Query(QueryEntry {
                occasion,
                actor,
                query,
                answer: answer.clone(),
            }));
        }
        answer
    }

    pub fn remark(&mut self, remark: Remark, actor: Actor) {
        self.tape(&actor, || TapedCall::Remark(remark.clone()));
        if self.watch.detail > Detail::Off {
            let occasion = self.occasion();
            self.frame.log.push(LogEntry::Remark(RemarkEntry {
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

    /// Also logs the callback under way, if the detail had left it out.
    fn occasion(&mut self) -> Occasion {
        let log = &mut self.frame.log;
        let callback = self.dispatch.emitting.last_mut().map(|emitting| {
            let index = *emitting.logged_at.get_or_insert_with(|| {
                log.push(LogEntry::Callback(emitting.entry));
                log.len() - 1
            });
            (index, emitting.listener)
        });
        Occasion {
            phase: self.frame.phase(),
            callback,
        }
    }

    fn target_exists(&self, action: &Action) -> bool {
        match *action {
            Action::SetParent { node, .. }
            | Action::SetSiblingIndex(node, _)
            | Action::Rename(node, _)
            | Action::SetActive(node, _)
            | Action::Move(node, _)
            | Action::Destroy(node)
            | Action::AddComponent(node, _)
            | Action::Grab(node, _) => self.frame.find_node(node).is_some(),
            Action::SetEnabled(id, _)
            | Action::SetExecutionOrder(id, _)
            | Action::DestroyComponent(id)
            | Action::Replace(id, _)
            | Action::ReloadCollider(id)
            | Action::Body(id, _)
            | Action::Collider(id, _)
            | Action::Joint(id, _) => self.frame.find_component(id).is_some(),
            _ => true,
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

    pub fn tell(&mut self, event: HostEvent<'_>) {
        let cues = &mut self.sim.dispatch.cues;
        cues.given += 1;
        let outer = std::mem::replace(&mut cues.current, cues.given);
        self.host.notify(self.sim, event);
        self.sim.dispatch.cues.current = outer;
    }

    /// The entry goes into the log before whatever the action causes.
    pub fn act(&mut self, action: Action, actor: Actor) -> Verdict {
        let logged_at = (self.sim.watch.detail > Detail::Off).then(|| {
            let (occasion, actor, action) = (self.sim.occasion(), actor.clone(), action.clone());
            self.sim.frame.log.push(LogEntry::Action(ActionEntry {
                occasion,
                actor,
                action,
                verdict: Verdict::Applied,
                used: None,
            }));
            self.sim.frame.log.len() - 1
        });
        self.sim.dispatch.action_depth += 1;
        let verdict = match action {
            _ if self.sim.dispatch.action_depth > DEEPEST_ACTION => Verdict::OverLimit,
            _ if !self.sim.target_exists(&action) => Verdict::Gone,
            Action::Contact(serial, call) => self.sim.call_on_contact(serial, call, logged_at),
            _ => self.perform(action, &actor),
        };
        self.sim.dispatch.action_depth -= 1;
        if let Some(index) = logged_at {
            self.sim.logged_action(index).verdict = verdict;
        }
        verdict
    }

    fn perform(&mut self, action: Action, actor: &Actor) -> Verdict {
        match action {
            Action::Create { node, parent } => return self.create(&node, parent),
            Action::SetParent {
                node,
                parent,
                keep_world,
            } => return self.set_parent(node, parent, keep_world),
            Action::SetActive(node, active) => return self.set_active(node, active),
            Action::Move(node, change) => return self.move_node(node, change, actor),
            Action::Destroy(node) => return self.destroy_node(node),
            Action::AddComponent(node, data) => return self.add_component(node, data),
            Action::SetEnabled(id, enabled) => return self.set_enabled(id, enabled),
            Action::DestroyComponent(id) => return self.destroy_component(id),
            Action::Replace(id, data) => return self.replace(id, &data),
            Action::ReloadCollider(id) => return self.reload_collider(id),
            Action::Body(id, change) => return self.change_body(id, change),
            Action::Collider(id, change) => return self.change_collider(id, change),
            Action::Joint(id, change) => return self.sim.change_joint(id, change),
            Action::Contact(serial, call) => return self.sim.call_on_contact(serial, call, None),
            Action::System(change) => return self.change_system(change, actor),
            Action::LoadScene { scene, keep } => return self.switch_scene(&scene, &keep),
            Action::Grab(node, at) => return self.sim.grab(node, at),
            Action::Drag(to) => return self.drag(to),
            Action::Release => self.sim.release(),
            Action::SetSiblingIndex(node, index) => self.sim.set_sibling_index(node, index),
            Action::Rename(node, name) => self.sim.frame.nodes[node].name = name.into(),
            Action::SetExecutionOrder(id, order) => {
                self.sim.frame.components[id].execution_order = order
            }
            Action::SetFlag(name, on) => drop(self.sim.frame.handlers.flags.insert(name, on)),
            Action::Count(name, amount) => {
                *self.sim.frame.handlers.counters.entry(name).or_default() += amount
            }
        }
        Verdict::Applied
    }
}

impl Simulation {
    pub(super) fn logged_action(&mut self, index: usize) -> &mut ActionEntry {
        match &mut self.frame.log[index] {
            LogEntry::Action(entry) => entry,
            _ => unreachable!("only the indices of actions are kept"),
        }
    }
}
