//! Where nodes are, moving them, and remembering that they have moved.

use glam::DVec3;

use super::{Simulation, running::Running};
use crate::{
    frame::{Actor, NodeId, Phase, Pose, PoseChange},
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
    pub(super) fn mark_changed(&mut self, id: NodeId, mut changes: Changes) {
        changes.add(Changes::ASTRAY);
        self.pending.changes[usize::from(id)].add(changes);
        if changes.has(Changes::POSE) {
            changes.add(Changes::POSITION);
        }
        for index in 0..self.frame.nodes[id].children.len() {
            self.mark_changed(self.frame.nodes[id].children[index], changes);
        }
    }

    /// Returns what changed. As in the engine, setting what is there already changes nothing.
    pub(super) fn change_pose(&mut self, id: NodeId, change: PoseChange) -> Changes {
        let (is_world, wanted) = change.parts();
        let now = if is_world {
            self.frame.world_pose(id)
        } else {
            self.frame.poses[id]
        };
        let (kind, current) = match change {
            PoseChange::Position(_) | PoseChange::WorldPosition(_) => {
                (Changes::POSITION, now.position.extend(0.0))
            }
            PoseChange::Rotation(_) | PoseChange::WorldRotation(_) => {
                (Changes::ROTATION, now.rotation.into())
            }
            PoseChange::Scale(_) | PoseChange::WorldScale(_) => {
                (Changes::SCALE, now.scale.extend(0.0))
            }
        };
        let tolerance = wanted.abs().max(current.abs()).max(glam::DVec4::ONE) * 1e-6;
        if (wanted - current).abs().cmple(tolerance).all() {
            return Changes::default();
        }
        let mut pose = self.frame.poses[id];
        match change {
            PoseChange::Position(position) => pose.position = position,
            PoseChange::Rotation(rotation) => pose.rotation = rotation,
            PoseChange::Scale(scale) => pose.scale = scale,
            PoseChange::WorldPosition(position) => {
                pose.position = self
                    .frame
                    .inverse_parent_matrix(id)
                    .map_or(DVec3::ZERO, |it| it.transform_point3(position));
            }
            PoseChange::WorldRotation(rotation) => {
                let parent = self.frame.nodes[id]
                    .parent
                    .map_or(Pose::IDENTITY, |parent| self.frame.world_pose(parent));
                pose.rotation = parent.rotation.conjugate() * rotation;
            }
            PoseChange::WorldScale(scale) => {
                let parent = self.frame.nodes[id]
                    .parent
                    .map_or(Pose::IDENTITY, |parent| self.frame.world_pose(parent));
                pose.scale =
                    DVec3::select(parent.scale.cmpeq(DVec3::ZERO), scale, scale / parent.scale);
            }
        }
        self.frame.poses[id] = pose;
        self.mark_changed(id, kind);
        kind
    }

    /// What physics will make of a change that game code has just made to a node.
    fn verdict_on_move(&self, id: NodeId, changes: Changes) -> Verdict {
        if !self.frame.rules.has_solver() || !changes.has(Changes::POSE) {
            return Verdict::Applied;
        }
        let active = || {
            self.frame
                .subtree(id)
                .filter(|&node| self.frame.nodes[node].active_in_hierarchy)
        };
        let is_built = |node| {
            self.frame
                .colliders_of(node)
                .any(|collider| !self.frame.fixtures_of(collider).is_empty())
        };
        if active().any(|node| self.frame.body_of(node).is_none() && is_built(node)) {
            return Verdict::ColliderStaysBehind;
        }
        let was_read = (Phase::NodesToBodies..=Phase::AfterPhysics).contains(&self.frame.phase);
        if !was_read || !active().any(|node| self.frame.body_of(node).is_some()) {
            return Verdict::Applied;
        }
        let follows_body = self
            .frame
            .body_of(id)
            .and_then(|body| self.frame.body(body))
            .is_some_and(|it| it.kind != BodyType::Animated);
        if follows_body && self.pending.is_stepping && !changes.has(Changes::SCALE) {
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
    numbers
        .into_iter()
        .all(|number| number.abs() <= limits::MAGNITUDE)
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
