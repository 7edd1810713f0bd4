//! Where nodes are, moving them, and remembering that they have moved.

use glam::{DAffine3, DVec3};

use super::{Actor, NodeId, Phase, Pose, PoseChange, Simulation, running::Running};
use crate::{
    rules::Verdict,
    scene::{BodyType, limits},
};

/// What has changed in a node or an ancestor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Changes(u8);

impl Changes {
    /// The node may no longer be where its body put it. Unlike the others, this outlasts the frame.
    pub const ASTRAY: Self = Self(1);
    pub const POSITION: Self = Self(2);
    pub const ROTATION: Self = Self(4);
    pub const SCALE: Self = Self(8);
    pub const POSE: Self = Self(14);
    pub const ALL: Self = Self(15);

    pub fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn remove(&mut self, other: Self) {
        self.0 &= !other.0;
    }
}

impl Simulation {
    /// Relative to the parent.
    pub fn pose(&self, id: NodeId) -> Pose {
        self.poses[id]
    }

    pub fn world_matrix(&self, id: NodeId) -> DAffine3 {
        match self.parent_below_root(id) {
            Some(parent) => self.world_matrix(parent) * self.poses[id].matrix(),
            None => self.poses[id].matrix(),
        }
    }

    pub fn world_pose(&self, id: NodeId) -> Pose {
        if self.nodes[id].parent.is_some() { Pose::of_matrix(&self.world_matrix(id)) } else { self.poses[id] }
    }

    fn parent_below_root(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id].parent.filter(|&parent| parent != NodeId::ROOT)
    }

    /// None if the parent is squashed flat.
    pub(super) fn inverse_parent_matrix(&self, id: NodeId) -> Option<DAffine3> {
        let Some(parent) = self.parent_below_root(id) else { return Some(DAffine3::IDENTITY) };
        Some(self.world_matrix(parent).inverse()).filter(DAffine3::is_finite)
    }

    pub(super) fn mark_changed(&mut self, id: NodeId, mut changes: Changes) {
        changes.add(Changes::ASTRAY);
        self.changes[usize::from(id)].add(changes);
        if changes.has(Changes::POSE) {
            changes.add(Changes::POSITION);
        }
        for index in 0..self.nodes[id].children.len() {
            self.mark_changed(self.nodes[id].children[index], changes);
        }
    }

    /// Returns what changed. As in the engine, setting what is there already changes nothing.
    pub(super) fn change_pose(&mut self, id: NodeId, change: PoseChange) -> Changes {
        let (is_world, wanted) = change.parts();
        let now = if is_world { self.world_pose(id) } else { self.poses[id] };
        let (kind, current) = match change {
            PoseChange::Position(_) | PoseChange::WorldPosition(_) => (Changes::POSITION, now.position.extend(0.0)),
            PoseChange::Rotation(_) | PoseChange::WorldRotation(_) => (Changes::ROTATION, now.rotation.into()),
            PoseChange::Scale(_) | PoseChange::WorldScale(_) => (Changes::SCALE, now.scale.extend(0.0)),
        };
        let tolerance = wanted.abs().max(current.abs()).max(glam::DVec4::ONE) * 1e-6;
        if (wanted - current).abs().cmple(tolerance).all() {
            return Changes::default();
        }
        let mut pose = self.poses[id];
        match change {
            PoseChange::Position(position) => pose.position = position,
            PoseChange::Rotation(rotation) => pose.rotation = rotation,
            PoseChange::Scale(scale) => pose.scale = scale,
            PoseChange::WorldPosition(position) => {
                pose.position = self.inverse_parent_matrix(id).map_or(DVec3::ZERO, |it| it.transform_point3(position));
            }
            PoseChange::WorldRotation(rotation) => {
                let parent = self.nodes[id].parent.map_or(Pose::IDENTITY, |parent| self.world_pose(parent));
                pose.rotation = parent.rotation.conjugate() * rotation;
            }
            PoseChange::WorldScale(scale) => {
                let parent = self.nodes[id].parent.map_or(Pose::IDENTITY, |parent| self.world_pose(parent));
                pose.scale = DVec3::select(parent.scale.cmpeq(DVec3::ZERO), scale, scale / parent.scale);
            }
        }
        self.poses[id] = pose;
        self.mark_changed(id, kind);
        kind
    }

    /// What physics will make of a change that game code has just made to a node.
    fn verdict_on_move(&self, id: NodeId, changes: Changes) -> Verdict {
        if !self.rules.has_solver() || !changes.has(Changes::POSE) {
            return Verdict::Applied;
        }
        let active = || self.subtree(id).filter(|&node| self.nodes[node].active_in_hierarchy);
        let is_built = |node| self.colliders_of(node).any(|collider| !self.fixtures_of(collider).is_empty());
        if active().any(|node| self.body_of(node).is_none() && is_built(node)) {
            return Verdict::ColliderStaysBehind;
        }
        let was_read = (Phase::NodesToBodies..=Phase::AfterPhysics).contains(&self.phase);
        if !was_read || !active().any(|node| self.body_of(node).is_some()) {
            return Verdict::Applied;
        }
        let follows_body =
            self.body_of(id).and_then(|body| self.body(body)).is_some_and(|it| it.kind != BodyType::Animated);
        if follows_body && self.is_stepping && !changes.has(Changes::SCALE) {
            Verdict::PositionOverwritten
        } else {
            Verdict::ChangeMissed
        }
    }
}

impl PoseChange {
    /// Whether it is in world terms, and its numbers.
    fn parts(self) -> (bool, glam::DVec4) {
        match self {
            Self::Position(vector) | Self::Scale(vector) => (false, vector.extend(0.0)),
            Self::WorldPosition(vector) | Self::WorldScale(vector) => (true, vector.extend(0.0)),
            Self::Rotation(rotation) => (false, rotation.into()),
            Self::WorldRotation(rotation) => (true, rotation.into()),
        }
    }
}

/// Whether numbers from game code are ones that a scene could hold.
pub(super) fn in_range(numbers: impl IntoIterator<Item = f64>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= limits::MAGNITUDE)
}

impl Running<'_> {
    pub fn move_node(&mut self, id: NodeId, change: PoseChange, actor: &Actor) -> Verdict {
        if id == NodeId::ROOT || !in_range(change.parts().1.to_array()) {
            return Verdict::OutOfRange;
        }
        let changes = self.sim.change_pose(id, change);
        if *actor == Actor::User {
            self.carry(id);
            return Verdict::Applied;
        }
        self.sim.verdict_on_move(id, changes)
    }
}
