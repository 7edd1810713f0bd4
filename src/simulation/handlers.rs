//! Running the scene's handlers without code.

use std::collections::BTreeSet;

use super::{Simulation, running::Running};
use crate::{
    frame::{
        Action, Actor, CallbackEntry, ColliderChange, ComponentId, NodeId, PoseChange, contact_call,
    },
    geometry::Vec2,
    physics::FixtureId,
    rules::{ContactCall, Listener},
    scene::{Conditions, Deed, Direction, Target, Trigger},
};

/// A collider, or else the system.
type Owner = Option<ComponentId>;

/// A callback, or a frame, from one side.
#[derive(Clone, Copy, Default)]
struct Viewpoint<'a> {
    own: Option<ComponentId>,
    other: Option<ComponentId>,
    /// From own to other.
    normal: Vec2,
    entry: Option<&'a CallbackEntry>,
}

impl<'a> Viewpoint<'a> {
    fn of(entry: &'a CallbackEntry, side: usize) -> Self {
        let normal = if side == 0 {
            entry.manifold.normal
        } else {
            -entry.manifold.normal
        };
        Self {
            own: Some(entry.colliders[side]),
            other: Some(entry.colliders[1 - side]),
            normal,
            entry: Some(entry),
        }
    }
}

fn points(normal: Vec2, direction: Direction) -> bool {
    match direction {
        Direction::Up => normal.y > normal.x.abs(),
        Direction::Down => -normal.y > normal.x.abs(),
        Direction::Left => normal.x < 0.0 && -normal.x >= normal.y.abs(),
        Direction::Right => normal.x > 0.0 && normal.x >= normal.y.abs(),
        Direction::NotUp => !points(normal, Direction::Up),
        Direction::NotDown => !points(normal, Direction::Down),
    }
}

impl Simulation {
    pub(super) fn note_handlers(&mut self, id: ComponentId) {
        if self
            .frame
            .handlers_of(Some(id))
            .iter()
            .any(|handler| matches!(handler.on, Trigger::Frame(_)))
        {
            self.pending.timed_handlers.insert(id);
        }
    }

    #[inline]
    pub(super) fn has_handlers(&self, pair: [FixtureId; 2]) -> bool {
        !self.frame.handlers.on_system.is_empty()
            || pair
                .iter()
                .any(|&fixture| self.frame.marks(fixture).has_handlers)
    }

    fn holds(&self, when: &Conditions, view: Viewpoint<'_>) -> bool {
        let other = view
            .other
            .and_then(|id| Some((id, self.frame.collider(id)?)));
        let is_in = |group: crate::rules::Group| match other {
            Some((_, collider)) if self.frame.rules.filters_by_masks() => {
                collider.masks.category & group.bits() != 0
            }
            Some((id, _)) => self.frame.group_of(id) == group,
            None => false,
        };
        let impulse = view.entry.and_then(CallbackEntry::normal_impulse);
        when.other_group.is_none_or(is_in)
            && when
                .other_tag
                .is_none_or(|tag| other.is_some_and(|(_, collider)| collider.tag == tag))
            && when
                .normal
                .is_none_or(|direction| points(view.normal, direction))
            && when
                .impulse_above
                .is_none_or(|least| impulse.is_some_and(|impulse| impulse > least))
    }

    /// The node that a target means. One that is missing gets an id that no node has, so that its
    /// action says so.
    fn node_of(&self, target: &Target, owner: Owner, view: Viewpoint<'_>) -> NodeId {
        let node =
            |collider: Option<ComponentId>| collider.map(|id| self.frame.components[id].node);
        let found = match (target, node(owner)) {
            (Target::Own, _) => node(view.own),
            (Target::Other, _) => node(view.other),
            (Target::Node(path), Some(from)) => self.frame.resolve(from, path),
            (Target::Node(path), None) => self.frame.node_at(path),
        };
        found.unwrap_or(NodeId(u32::MAX))
    }

    /// The collider on that side of the contact, or all those of a named node.
    fn colliders_meant(
        &self,
        target: &Target,
        owner: Owner,
        view: Viewpoint<'_>,
    ) -> Vec<ComponentId> {
        let node = self.node_of(target, owner, view);
        let found: Vec<_> = match target {
            Target::Own => view.own.into_iter().collect(),
            Target::Other => view.other.into_iter().collect(),
            Target::Node(_) => self
                .frame
                .find_node(node)
                .into_iter()
                .flat_map(|_| self.frame.colliders_of(node))
                .collect(),
        };
        if found.is_empty() {
            vec![ComponentId(u32::MAX)]
        } else {
            found
        }
    }

    fn actions_of(&self, deed: &Deed, owner: Owner, view: Viewpoint<'_>) -> Vec<Action> {
        let on_contact =
            |call| Action::Contact(view.entry.map_or(u64::MAX, |entry| entry.serial), call);
        let node = |target| self.node_of(target, owner, view);
        let on_colliders = |target, change: ColliderChange| {
            self.colliders_meant(target, owner, view)
                .into_iter()
                .map(|id| Action::Collider(id, change.clone()))
                .collect()
        };
        vec![match deed {
            Deed::ReadImpulse(counter) => {
                let count = view
                    .entry
                    .and_then(CallbackEntry::normal_impulse)
                    .map(|it| Action::Count(counter.clone(), it));
                return [on_contact(ContactCall::ReadImpulse)]
                    .into_iter()
                    .chain(count)
                    .collect();
            }
            Deed::SetFlag(name, on) => Action::SetFlag(name.clone(), *on),
            Deed::Count(name, amount) => Action::Count(name.clone(), *amount),
            Deed::Destroy(target) => Action::Destroy(node(target)),
            Deed::Deactivate(target) => Action::SetActive(node(target), false),
            Deed::Move(target, to) => {
                Action::Move(node(target), PoseChange::WorldPosition(to.extend(0.0)))
            }
            Deed::SetGroup(target, group) => {
                return on_colliders(target, ColliderChange::Group(*group));
            }
            Deed::SetMask(target, change) => {
                return on_colliders(target, ColliderChange::Mask(*change));
            }
            _ => return contact_call(deed).map(on_contact).into_iter().collect(),
        }]
    }
}

impl Running<'_> {
    pub fn run_frame_handlers(&mut self) {
        let trigger = Trigger::Frame(self.sim.frame.number);
        for id in self.sim.pending.timed_handlers.clone() {
            if self.sim.frame.components[id].is_destroyed {
                self.sim.pending.timed_handlers.remove(&id);
            } else if self.sim.frame.nodes[self.sim.frame.components[id].node].active_in_hierarchy {
                self.run_matching(
                    Some(id),
                    trigger,
                    None,
                    &[Viewpoint {
                        own: Some(id),
                        ..Viewpoint::default()
                    }],
                );
            }
        }
        self.run_matching(None, trigger, None, &[Viewpoint::default()]);
    }

    /// `number` picks the handlers of one cocos2d-x listener.
    pub fn run_handlers(&mut self, entry: &CallbackEntry, listener: Listener, number: Option<u32>) {
        let views = [0, 1].map(|side| Viewpoint::of(entry, side));
        let (owner, views) = match listener {
            Listener::A => (views[0].own, &views[..1]),
            Listener::B => (views[1].own, &views[1..]),
            Listener::System => (None, &views[..]),
        };
        self.run_matching(owner, entry.callback.into(), number, views);
    }

    /// cocos2d-x asks each listener in turn, and keeps only the last one's answer.
    pub fn run_listeners(&mut self, entry: &CallbackEntry) {
        let owners = [Some(entry.colliders[0]), Some(entry.colliders[1]), None];
        let handlers = owners
            .into_iter()
            .flat_map(|owner| self.sim.frame.handlers_of(owner));
        let on_contacts =
            handlers.filter(|handler| handler.enabled && !matches!(handler.on, Trigger::Frame(_)));
        let numbers: BTreeSet<u32> = on_contacts.map(|handler| handler.listener).collect();
        for number in &numbers {
            for listener in Listener::order(self.sim.frame.rules) {
                if let Some(emitting) = self.sim.dispatch.emitting.last_mut() {
                    (emitting.listener, emitting.has_last_word) =
                        (listener, numbers.last() == Some(number));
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
        for index in 0..self.sim.frame.handlers_of(owner).len() {
            let Some(handler) = self.sim.frame.handlers_of(owner).get(index) else {
                return;
            };
            if !handler.enabled
                || handler.on != trigger
                || number.is_some_and(|number| number != handler.listener)
            {
                continue;
            }
            let Some(&view) = views
                .iter()
                .find(|&&view| self.sim.holds(&handler.when, view))
            else {
                continue;
            };
            let deeds = handler.then.clone();
            if let Some(limit) = handler.when.first {
                let runs = self
                    .sim
                    .frame
                    .handlers
                    .runs
                    .entry((owner, index))
                    .or_default();
                if *runs >= limit {
                    continue;
                }
                *runs += 1;
            }
            for (place, deed) in deeds.iter().enumerate() {
                for action in self.sim.actions_of(deed, owner, view) {
                    self.act(
                        action,
                        Actor::Handler {
                            collider: owner,
                            handler: index,
                            deed: place,
                        },
                    );
                }
            }
        }
    }
}
