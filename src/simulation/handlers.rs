//! Running the scene's handlers without code.

use std::collections::BTreeSet;

use super::{Simulation, deeds::Viewpoint, running::Running};
use crate::{
    frame::{Actor, CallbackEntry, ComponentId},
    physics::ContactId,
    rules::Listener,
    scene::{Deed, Handler, Trigger},
};

/// Who has a handler: a collider, or else the system.
type Owner = Option<ComponentId>;

fn is_timed(handler: &Handler) -> bool {
    matches!(handler.on, Trigger::Frame(_))
}

impl Simulation {
    /// Lists a collider that has a handler for a given frame, so that no frame need search.
    pub(super) fn note_timed_handlers(&mut self, id: ComponentId) {
        if self.frame.handlers_of(Some(id)).iter().any(is_timed) {
            self.pending.timed_handlers.insert(id);
        }
    }

    /// Whether either of the contact's colliders has any, or the system has.
    #[inline]
    pub(super) fn has_handlers(&self, id: ContactId) -> bool {
        let frame = &self.frame;
        let [a, b] = frame.world.contact(id).fixtures();
        !frame.handlers.on_system.is_empty()
            || frame.marks(a).has_handlers
            || frame.marks(b).has_handlers
    }

    /// cocos2d-x: the numbers of the listeners that the handlers for this contact make up.
    fn listener_numbers(&self, entry: &CallbackEntry) -> BTreeSet<u32> {
        let [a, b] = entry.colliders;
        let mut numbers = BTreeSet::new();
        for owner in [Some(a), Some(b), None] {
            for handler in self.frame.handlers_of(owner) {
                if handler.enabled && !is_timed(handler) {
                    numbers.insert(handler.listener);
                }
            }
        }
        numbers
    }
}

impl Running<'_> {
    /// Those for this frame: on each collider of an active node, and then on the system.
    pub fn run_frame_handlers(&mut self) {
        let trigger = Trigger::Frame(self.sim.frame.number);
        for id in self.sim.pending.timed_handlers.clone() {
            let frame = &self.sim.frame;
            let collider = &frame.components[id];
            if collider.is_destroyed {
                self.sim.pending.timed_handlers.remove(&id);
            } else if frame.nodes[collider.node].active_in_hierarchy {
                let view = Viewpoint::without_contact(Some(id));
                self.run_matching(Some(id), trigger, None, &[view]);
            }
        }
        self.run_matching(None, trigger, None, &[Viewpoint::without_contact(None)]);
    }

    /// `number` picks the handlers of one cocos2d-x listener.
    pub fn run_handlers(&mut self, entry: &CallbackEntry, listener: Listener, number: Option<u32>) {
        let trigger = Trigger::from(entry.callback);
        let [a, b] = entry.colliders;
        let [from_a, from_b] = Viewpoint::both_sides(entry);
        match listener {
            Listener::A => self.run_matching(Some(a), trigger, number, &[from_a]),
            Listener::B => self.run_matching(Some(b), trigger, number, &[from_b]),
            Listener::System => self.run_matching(None, trigger, number, &[from_a, from_b]),
        }
    }

    /// cocos2d-x asks each listener in turn, and keeps only the last one's answer.
    pub fn run_answering_handlers(&mut self, entry: &CallbackEntry) {
        let numbers = self.sim.listener_numbers(entry);
        for number in &numbers {
            for listener in Listener::order(self.sim.frame.rules) {
                if let Some(emitting) = self.sim.dispatch.emitting.last_mut() {
                    emitting.listener = listener;
                    emitting.has_last_word = numbers.last() == Some(number);
                }
                self.run_handlers(entry, listener, Some(*number));
            }
        }
    }

    /// Each handler runs once, from the first viewpoint in which its conditions hold.
    fn run_matching(
        &mut self,
        owner: Owner,
        trigger: Trigger,
        number: Option<u32>,
        views: &[Viewpoint<'_>],
    ) {
        // By index, since what a deed sets off may replace the list.
        for index in 0..self.sim.frame.handlers_of(owner).len() {
            let frame = &mut self.sim.frame;
            let Some(handler) = frame.handlers_of(owner).get(index) else {
                return;
            };
            let is_of_listener = number.is_none_or(|number| number == handler.listener);
            if !handler.enabled || handler.on != trigger || !is_of_listener {
                continue;
            }
            let Some(&view) = views.iter().find(|view| view.meets(frame, &handler.when)) else {
                continue;
            };
            let deeds = handler.then.clone();
            if let Some(limit) = handler.when.first {
                let runs = frame.handlers.runs.entry((owner, index)).or_default();
                if *runs >= limit {
                    continue;
                }
                *runs += 1;
            }
            self.do_deeds(&deeds, owner, index, view);
        }
    }

    /// `handler` is the index of theirs among the owner's handlers.
    fn do_deeds(&mut self, deeds: &[Deed], owner: Owner, handler: usize, view: Viewpoint<'_>) {
        for (index, deed) in deeds.iter().enumerate() {
            let actor = Actor::Handler {
                collider: owner,
                handler,
                deed: index,
            };
            for action in view.actions_of(&self.sim.frame, deed, owner) {
                self.act(action, &actor);
            }
        }
    }
}
