//! What a handler without code means: whether its conditions hold, and which actions its deeds are.

use crate::{
    frame::{
        Action, CallbackEntry, ColliderChange, ComponentId, Frame, NodeId, PoseChange, contact_call,
    },
    geometry::Vec2,
    rules::{ContactCall, Group},
    scene::{Conditions, Deed, Direction, Target},
};

/// Ids that nothing has. A deed whose target is missing acts on one, so that its verdict says so.
const NO_NODE: NodeId = NodeId(u32::MAX);
const NO_COLLIDER: ComponentId = ComponentId(u32::MAX);
const NO_CONTACT: u64 = u64::MAX;

/// A callback, or a frame, from one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Viewpoint<'a> {
    own: Option<ComponentId>,
    other: Option<ComponentId>,
    /// From own to other.
    normal: Vec2,
    entry: Option<&'a CallbackEntry>,
}

impl<'a> Viewpoint<'a> {
    /// A's, then B's.
    pub fn both_sides(entry: &'a CallbackEntry) -> [Self; 2] {
        let side = |own, other, normal| Self {
            own: Some(own),
            other: Some(other),
            normal,
            entry: Some(entry),
        };
        let [a, b] = entry.colliders;
        let normal = entry.manifold.normal;
        [side(a, b, normal), side(b, a, -normal)]
    }

    /// For a handler that runs in a given frame, on a collider or else on the system.
    pub fn without_contact(own: Option<ComponentId>) -> Self {
        Self {
            own,
            ..Self::default()
        }
    }

    /// All but `first`, which takes counting.
    pub fn meets(self, frame: &Frame, when: &Conditions) -> bool {
        let other = self.other.and_then(|id| frame.collider(id));
        if let Some(group) = when.other_group
            && !self.other.is_some_and(|id| is_in_group(frame, id, group))
        {
            return false;
        }
        if let Some(tag) = when.other_tag
            && other.is_none_or(|collider| collider.tag != tag)
        {
            return false;
        }
        if let Some(direction) = when.normal
            && !points(self.normal, direction)
        {
            return false;
        }
        match when.impulse_above {
            Some(least) => self.impulse().is_some_and(|impulse| impulse > least),
            None => true,
        }
    }

    fn impulse(self) -> Option<f64> {
        self.entry?.normal_impulse()
    }

    /// `owner` is the collider that has the handler, or None for the system.
    pub fn actions_of(self, frame: &Frame, deed: &Deed, owner: Option<ComponentId>) -> Vec<Action> {
        let serial = self.entry.map_or(NO_CONTACT, |entry| entry.serial);
        let node = |target| self.node_meant(frame, target, owner).unwrap_or(NO_NODE);
        let on_colliders = |target, change: ColliderChange| {
            let mut colliders = self.colliders_meant(frame, target, owner);
            if colliders.is_empty() {
                colliders.push(NO_COLLIDER);
            }
            let action = |id| Action::Collider(id, change.clone());
            colliders.into_iter().map(action).collect()
        };
        match deed {
            Deed::ReadImpulse(counter) => {
                let mut actions = vec![Action::Contact(serial, ContactCall::ReadImpulse)];
                if let Some(impulse) = self.impulse() {
                    actions.push(Action::Count(counter.clone(), impulse));
                }
                actions
            }
            Deed::SetFlag(name, on) => vec![Action::SetFlag(name.clone(), *on)],
            Deed::Count(name, amount) => vec![Action::Count(name.clone(), *amount)],
            Deed::Destroy(target) => vec![Action::Destroy(node(target))],
            Deed::Deactivate(target) => vec![Action::SetActive(node(target), false)],
            Deed::Move(target, to) => {
                let change = PoseChange::WorldPosition(to.extend(0.0));
                vec![Action::Move(node(target), change)]
            }
            Deed::SetGroup(target, group) => on_colliders(target, ColliderChange::Group(*group)),
            Deed::SetMask(target, change) => on_colliders(target, ColliderChange::Mask(*change)),
            _ => match contact_call(deed) {
                Some(call) => vec![Action::Contact(serial, call)],
                None => Vec::new(),
            },
        }
    }

    fn node_meant(
        self,
        frame: &Frame,
        target: &Target,
        owner: Option<ComponentId>,
    ) -> Option<NodeId> {
        let node_of = |collider: ComponentId| frame.components[collider].node;
        match target {
            Target::Own => self.own.map(node_of),
            Target::Other => self.other.map(node_of),
            Target::Node(path) => match owner {
                Some(owner) => frame.resolve(node_of(owner), path),
                None => frame.node_at(path),
            },
        }
    }

    /// The collider on that side of the contact, or all those of a named node.
    fn colliders_meant(
        self,
        frame: &Frame,
        target: &Target,
        owner: Option<ComponentId>,
    ) -> Vec<ComponentId> {
        match target {
            Target::Own => Vec::from_iter(self.own),
            Target::Other => Vec::from_iter(self.other),
            Target::Node(_) => match self.node_meant(frame, target, owner) {
                Some(node) if frame.find_node(node).is_some() => frame.colliders_of(node).collect(),
                _ => Vec::new(),
            },
        }
    }
}

/// Where masks filter, a group stands for bits of the category.
fn is_in_group(frame: &Frame, id: ComponentId, group: Group) -> bool {
    let Some(collider) = frame.collider(id) else {
        return false;
    };
    if frame.rules.filters_by_masks() {
        collider.masks.category & group.bits() != 0
    } else {
        frame.group_of(id) == group
    }
}

/// An exact diagonal counts as left or right.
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
