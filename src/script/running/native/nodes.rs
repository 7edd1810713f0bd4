//! Nodes and their transforms.

use std::{slice, sync::Arc};

use glam::{DMat4, DQuat, DVec3};
use rquickjs::Result;

use super::Numbers;
use crate::{
    frame::{Action, NodeId, Pose, PoseChange},
    scene::{Node, walk},
    script::running::bridge::Bridge,
};

/// What a new node counts for in a script's budget, in the interpreter's steps.
const STEPS_PER_NODE: u64 = 300;
/// Past this sine, the turn about z counts as a right angle, where x and y turn about one axis.
const GIMBAL_LOCK_SINE: f64 = 0.999_998;

impl Bridge<'_, '_> {
    fn checked_node(&self, id: u32) -> Result<NodeId> {
        if id >= self.frame().next_node().0 {
            return self.throw("there is no such node");
        }
        Ok(NodeId(id))
    }

    pub(super) fn create_empty_node(&self, name: String) -> Result<u32> {
        self.create_nodes(Arc::new(Node {
            name,
            ..Node::default()
        }))
    }

    /// Makes a tree of nodes with no parent, and gives the id of its root.
    pub(super) fn create_nodes(&self, root: Arc<Node>) -> Result<u32> {
        let count = walk(slice::from_ref(&*root)).len();
        self.charge(STEPS_PER_NODE * count as u64)?;
        let id = self.frame().next_node();
        self.act(Action::Create {
            node: root,
            parent: None,
        })?;
        Ok(id.0)
    }

    pub(super) fn set_parent(&self, node: u32, parent: Option<u32>) -> Result<()> {
        self.act(Action::SetParent {
            node: NodeId(node),
            parent: parent.map(NodeId),
            keep_world: false,
        })
    }

    pub(super) fn is_active(&self, node: u32, in_hierarchy: bool) -> Result<bool> {
        let id = self.checked_node(node)?;
        let frame = self.frame();
        let node = frame.node(id);
        if in_hierarchy {
            Ok(node.active_in_hierarchy)
        } else {
            Ok(node.active)
        }
    }

    /// `part` is a `TransformPart` of `assets/cc/src/native.ts`.
    pub(super) fn transform(&self, node: u32, part: &str) -> Result<Vec<f64>> {
        let id = self.checked_node(node)?;
        let frame = self.frame();
        Ok(match part {
            "position" => frame.pose(id).position.to_array().into(),
            "rotation" => frame.pose(id).rotation.to_array().into(),
            "scale" => frame.pose(id).scale.to_array().into(),
            "euler" => self.angles_of(id).to_array().into(),
            "worldPosition" => frame.world_pose(id).position.to_array().into(),
            "worldRotation" => frame.world_pose(id).rotation.to_array().into(),
            "worldScale" => frame.world_pose(id).scale.to_array().into(),
            // "worldMatrix"
            _ => DMat4::from(frame.world_matrix(id)).to_cols_array().into(),
        })
    }

    fn angles_of(&self, node: NodeId) -> DVec3 {
        let rotation = self.frame().pose(node).rotation;
        if let Some(assigned) = self.shared.angles.borrow().get(&node)
            && assigned.rotation == rotation
        {
            return assigned.degrees;
        }
        euler_angles(rotation)
    }

    pub(super) fn set_transform(&self, node: u32, part: &str, values: &Numbers) -> Result<()> {
        let id = self.checked_node(node)?;
        let vector = DVec3::new(values.at(0), values.at(1), values.at(2));
        let quaternion = DQuat::from_vec4(vector.extend(values.at(3)));
        let change = match part {
            "position" => PoseChange::Position(vector),
            "worldPosition" => PoseChange::WorldPosition(vector),
            "scale" => PoseChange::Scale(vector),
            "worldScale" => PoseChange::WorldScale(vector),
            "rotation" => PoseChange::Rotation(quaternion),
            "worldRotation" => PoseChange::WorldRotation(quaternion),
            // "euler"
            _ => PoseChange::Rotation(rotation_of_angles(vector)),
        };
        self.act(Action::Move(id, change))?;
        if part == "euler" {
            self.remember_angles(id, vector);
        }
        Ok(())
    }
}

/// The very rotation that a saved node with these angles has.
fn rotation_of_angles(degrees: DVec3) -> DQuat {
    let turned = Node {
        tilt: degrees.truncate(),
        angle: degrees.z,
        ..Node::default()
    };
    Pose::of(&turned).rotation
}

/// In degrees. As in the engine, z stays within ±90°, so a larger turn shows as 180° about both x
/// and y.
fn euler_angles(DQuat { x, y, z, w }: DQuat) -> DVec3 {
    let sine_of_z = 2.0 * (x * y + z * w);
    if sine_of_z.abs() > GIMBAL_LOCK_SINE {
        // The turns about x and y can't be told apart, so y gets all of it.
        let sign = sine_of_z.signum();
        let about_y = (2.0 * libm::atan2(x, w)).to_degrees();
        return DVec3::new(0.0, about_y * sign, 90.0 * sign);
    }
    let about_x = libm::atan2(2.0 * (x * w - y * z), 1.0 - 2.0 * (x * x + z * z));
    let about_y = libm::atan2(2.0 * (y * w - x * z), 1.0 - 2.0 * (y * y + z * z));
    let about_z = libm::asin(sine_of_z);
    DVec3::new(about_x, about_y, about_z).map(f64::to_degrees)
}
