//! Moving nodes, and remembering that they have moved.

use glam::{DVec3, DVec4};

use super::{Simulation, in_range, running::Running};
use crate::{
    frame::{Actor, NodeId, Pose, PoseChange},
    rules::Verdict,
};

/// The engine takes two values for one if they agree to six digits.
const SAME_VALUE: f64 = 1e-6;

/// What has changed in a node or an ancestor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Changes(u8);

impl Changes {
    /// The node may no longer be where its body put it. Unlike the others, this outlasts the frame.
    pub const ASTRAY: Self = Self(1);
    pub const POSITION: Self = Self(2);
    pub const ROTATION: Self = Self(4);
    pub const SCALE: Self = Self(8);
    pub const POSE: Self = Self(Self::POSITION.0 | Self::ROTATION.0 | Self::SCALE.0);
    pub const ALL: Self = Self(Self::POSE.0 | Self::ASTRAY.0);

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
    /// Marks the node and all below it.
    pub(super) fn mark_changed(&mut self, id: NodeId, mut changes: Changes) {
        changes.add(Changes::ASTRAY);
        self.pending.changes_mut(id).add(changes);
        // Turning or scaling a node moves its children too.
        if changes.has(Changes::POSE) {
            changes.add(Changes::POSITION);
        }
        for index in 0..self.frame.nodes[id].children.len() {
            self.mark_changed(self.frame.nodes[id].children[index], changes);
        }
    }

    /// Returns what changed. As in the engine, setting what is there already changes nothing.
    pub(super) fn change_pose(&mut self, id: NodeId, change: PoseChange) -> Changes {
        if is_nearly(change.numbers(), self.numbers_now(id, change)) {
            return Changes::default();
        }
        self.frame.poses[id] = self.pose_after(id, change);
        let changes = match change {
            PoseChange::Position(_) | PoseChange::WorldPosition(_) => Changes::POSITION,
            PoseChange::Rotation(_) | PoseChange::WorldRotation(_) => Changes::ROTATION,
            PoseChange::Scale(_) | PoseChange::WorldScale(_) => Changes::SCALE,
        };
        self.mark_changed(id, changes);
        changes
    }

    /// The present value of what the change would set.
    fn numbers_now(&self, id: NodeId, change: PoseChange) -> DVec4 {
        let frame = &self.frame;
        match change {
            PoseChange::Position(_) => frame.poses[id].position.extend(0.0),
            PoseChange::Rotation(_) => frame.poses[id].rotation.into(),
            PoseChange::Scale(_) => frame.poses[id].scale.extend(0.0),
            PoseChange::WorldPosition(_) => frame.world_pose(id).position.extend(0.0),
            PoseChange::WorldRotation(_) => frame.world_pose(id).rotation.into(),
            PoseChange::WorldScale(_) => frame.world_pose(id).scale.extend(0.0),
        }
    }

    /// Relative to the parent.
    fn pose_after(&self, id: NodeId, change: PoseChange) -> Pose {
        let frame = &self.frame;
        let parent_pose = || match frame.nodes[id].parent {
            Some(parent) => frame.world_pose(parent),
            None => Pose::IDENTITY,
        };
        let mut pose = frame.poses[id];
        match change {
            PoseChange::Position(position) => pose.position = position,
            PoseChange::Rotation(rotation) => pose.rotation = rotation,
            PoseChange::Scale(scale) => pose.scale = scale,
            PoseChange::WorldPosition(position) => {
                pose.position = match frame.inverse_parent_matrix(id) {
                    Some(inverse) => inverse.transform_point3(position),
                    None => DVec3::ZERO,
                };
            }
            PoseChange::WorldRotation(rotation) => {
                pose.rotation = parent_pose().rotation.conjugate() * rotation;
            }
            PoseChange::WorldScale(scale) => {
                // Along an axis on which the parent is flat, the scale is taken as it is.
                let parent_scale = parent_pose().scale;
                let is_flat = parent_scale.cmpeq(DVec3::ZERO);
                pose.scale = DVec3::select(is_flat, scale, scale / parent_scale);
            }
        }
        pose
    }
}

impl PoseChange {
    /// A quaternion's four, or a vector's three and a zero.
    fn numbers(self) -> DVec4 {
        match self {
            Self::Position(vector)
            | Self::Scale(vector)
            | Self::WorldPosition(vector)
            | Self::WorldScale(vector) => vector.extend(0.0),
            Self::Rotation(rotation) | Self::WorldRotation(rotation) => rotation.into(),
        }
    }
}

fn is_nearly(wanted: DVec4, current: DVec4) -> bool {
    let tolerance = wanted.abs().max(current.abs()).max(DVec4::ONE) * SAME_VALUE;
    (wanted - current).abs().cmple(tolerance).all()
}

impl Running<'_> {
    pub fn move_node(&mut self, id: NodeId, change: PoseChange, actor: &Actor) -> Verdict {
        if id == NodeId::ROOT || !in_range(change.numbers().to_array()) {
            return Verdict::OutOfRange;
        }
        let changes = self.sim.change_pose(id, change);
        if *actor == Actor::User {
            self.carry(id);
            return Verdict::Applied;
        }
        if !changes.has(Changes::POSE) {
            return Verdict::Applied;
        }
        let is_scaled = changes.has(Changes::SCALE);
        self.sim
            .frame
            .verdict_on_move(id, is_scaled, self.sim.timing())
    }
}
