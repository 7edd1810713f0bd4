//! Nodes and their transforms.

use std::sync::Arc;

use glam::{DMat4, DQuat, DVec3, DVec4};
use rquickjs::Result;

use crate::{
    frame::{Action, NodeId, Pose, PoseChange},
    scene::Node,
    script::running::bridge::Bridge,
};

/// What a new node counts for in a script's budget, in the interpreter's steps.
const STEPS_PER_NODE: u64 = 300;
/// Past this sine, the turn about z counts as a right angle, where x and y turn about one axis.
const GIMBAL_LOCK_SINE: f64 = 0.999_998;

/// `TransformPart` in `assets/cc/src/native.ts`, which counts in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TransformPart {
    Position,
    Rotation,
    Euler,
    Scale,
    WorldPosition,
    WorldRotation,
    WorldScale,
    WorldMatrix,
}

impl TransformPart {
    fn numbered(number: usize) -> Self {
        match number {
            0 => Self::Position,
            1 => Self::Rotation,
            2 => Self::Euler,
            3 => Self::Scale,
            4 => Self::WorldPosition,
            5 => Self::WorldRotation,
            6 => Self::WorldScale,
            _ => Self::WorldMatrix,
        }
    }
}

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
        let count = count_nodes(&root);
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

    pub(super) fn read_transform(&self, node: u32, part: usize) -> Result<()> {
        self.show_transform(self.checked_node(node)?, TransformPart::numbered(part));
        Ok(())
    }

    /// A vector gets a zero for its fourth number.
    fn show_transform(&self, id: NodeId, part: TransformPart) {
        let frame = self.frame();
        let numbers = match part {
            TransformPart::Position => frame.pose(id).position.extend(0.0),
            TransformPart::Rotation => frame.pose(id).rotation.into(),
            TransformPart::Euler => self.angles_of(id).extend(0.0),
            TransformPart::Scale => frame.pose(id).scale.extend(0.0),
            TransformPart::WorldPosition => frame.world_pose(id).position.extend(0.0),
            TransformPart::WorldRotation => frame.world_pose(id).rotation.into(),
            TransformPart::WorldScale => frame.world_pose(id).scale.extend(0.0),
            TransformPart::WorldMatrix => {
                let matrix = DMat4::from(frame.world_matrix(id));
                self.shared.readout.show(&matrix.to_cols_array());
                return;
            }
        };
        self.shared.readout.show(&numbers.to_array());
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

    /// Also shows what the part has come to.
    pub(super) fn set_transform(&self, node: u32, part: usize, values: DVec4) -> Result<()> {
        let id = self.checked_node(node)?;
        let part = TransformPart::numbered(part);
        let vector = values.truncate();
        let quaternion = DQuat::from_vec4(values);
        let change = match part {
            TransformPart::Position => PoseChange::Position(vector),
            TransformPart::WorldPosition => PoseChange::WorldPosition(vector),
            TransformPart::Scale => PoseChange::Scale(vector),
            TransformPart::WorldScale => PoseChange::WorldScale(vector),
            TransformPart::Rotation => PoseChange::Rotation(quaternion),
            TransformPart::WorldRotation => PoseChange::WorldRotation(quaternion),
            TransformPart::Euler => PoseChange::Rotation(rotation_of_angles(vector)),
            TransformPart::WorldMatrix => return self.throw("a world matrix can't be set"),
        };
        self.act(Action::Move(id, change))?;
        if part == TransformPart::Euler {
            self.remember_angles(id, vector);
        }
        self.show_transform(id, part);
        Ok(())
    }
}

fn count_nodes(top: &Node) -> usize {
    1 + top.children.iter().map(count_nodes).sum::<usize>()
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
