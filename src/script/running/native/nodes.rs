//! Nodes, their transforms, and the switches of their components.

use std::sync::Arc;

use glam::{DMat4, DQuat, DVec3};
use rquickjs::Result;

use super::{Numbers, classes::new_component};
use crate::{
    frame::{Action, ComponentId, NodeId, Pose, PoseChange},
    scene::{Component, Node, Script, Value},
    script::running::bridge::Bridge,
};

impl Bridge<'_, '_> {
    pub(super) fn rename(&self, node: u32, name: String) -> Result<()> {
        self.act(Action::Rename(NodeId(node), name)).map(drop)
    }

    pub(super) fn set_parent(&self, node: u32, parent: Option<u32>) -> Result<()> {
        self.act(Action::SetParent {
            node: NodeId(node),
            parent: parent.map(NodeId),
            keep_world: false,
        })
        .map(drop)
    }

    pub(super) fn set_sibling_index(&self, node: u32, index: usize) -> Result<()> {
        self.act(Action::SetSiblingIndex(NodeId(node), index))
            .map(drop)
    }

    pub(super) fn is_active(&self, node: u32, in_hierarchy: bool) -> Result<bool> {
        let (id, simulation) = (self.node(node)?, self.simulation());
        Ok(if in_hierarchy {
            simulation.frame().node(id).active_in_hierarchy
        } else {
            simulation.frame().node(id).active
        })
    }

    pub(super) fn set_active(&self, node: u32, active: bool) -> Result<()> {
        self.act(Action::SetActive(NodeId(node), active)).map(drop)
    }

    pub(super) fn destroy_node(&self, node: u32) -> Result<()> {
        self.act(Action::Destroy(NodeId(node))).map(drop)
    }

    pub(super) fn transform(&self, node: u32, part: &str) -> Result<Vec<f64>> {
        let (id, simulation) = (self.node(node)?, self.simulation());
        let pose = if part.starts_with("world") {
            simulation.frame().world_pose(id)
        } else {
            simulation.frame().pose(id)
        };
        Ok(match part {
            "position" | "worldPosition" => pose.position.to_array().into(),
            "rotation" | "worldRotation" => pose.rotation.to_array().into(),
            "scale" | "worldScale" => pose.scale.to_array().into(),
            "euler" => match self.shared.angles.borrow().get(&id) {
                Some((rotation, angles)) if *rotation == pose.rotation => angles.to_array().into(),
                _ => euler_angles(pose.rotation).to_array().into(),
            },
            _ => DMat4::from(simulation.frame().world_matrix(id))
                .to_cols_array()
                .into(),
        })
    }

    pub(super) fn set_transform(&self, node: u32, part: &str, values: &Numbers) -> Result<()> {
        let (id, vector) = (self.node(node)?, values.point(0).extend(values.at(2)));
        let rotation = DQuat::from_vec4(vector.extend(values.at(3)));
        let change = match part {
            "position" => PoseChange::Position(vector),
            "worldPosition" => PoseChange::WorldPosition(vector),
            "scale" => PoseChange::Scale(vector),
            "worldScale" => PoseChange::WorldScale(vector),
            "rotation" => PoseChange::Rotation(rotation),
            "worldRotation" => PoseChange::WorldRotation(rotation),
            _ => {
                let turned = Node {
                    tilt: vector.truncate(),
                    angle: vector.z,
                    ..Node::default()
                };
                PoseChange::Rotation(Pose::of(&turned).rotation)
            }
        };
        self.act(Action::Move(id, change))?;
        if part == "euler" {
            self.shared
                .angles
                .borrow_mut()
                .insert(id, (self.simulation().frame().pose(id).rotation, vector));
        }
        Ok(())
    }

    pub(super) fn add_component(
        &self,
        node: u32,
        class: String,
        file: Option<String>,
    ) -> Result<()> {
        let data = match file {
            Some(file) => Component::Script(Script {
                file,
                ..Script::default()
            }),
            None => new_component(class),
        };
        let id = self.simulation().frame().next_component();
        self.engine::<()>("componentAdded", (node, id.0))?;
        self.act(Action::AddComponent(NodeId(node), Arc::new(data)))
            .map(drop)
    }

    pub(super) fn is_enabled(&self, id: u32) -> Result<bool> {
        self.component(id)
            .map(|id| self.simulation().frame().component(id).data.is_enabled())
    }

    pub(super) fn set_enabled(&self, id: u32, enabled: bool) -> Result<()> {
        self.act(Action::SetEnabled(ComponentId(id), enabled))
            .map(drop)
    }

    pub(super) fn show(
        &self,
        id: u32,
        is_text: bool,
        content: String,
        rectangle: &[f64],
    ) -> Result<()> {
        let Some(Component::Foreign(mut look)) = self
            .simulation()
            .frame()
            .find_component(ComponentId(id))
            .map(|it| Component::clone(&it.data))
        else {
            return Ok(());
        };
        let (name, value) = match content {
            text if is_text => ("_string", Value::Text(text)),
            uuid if uuid.is_empty() => ("_spriteFrame", Value::Null),
            uuid if rectangle.is_empty() => ("_spriteFrame", Value::Asset(uuid)),
            image => {
                let finite = rectangle
                    .iter()
                    .map(|&it| Value::Number(if it.abs() < 1e6 { it } else { 0.0 }));
                let sides = ["x", "y", "width", "height"].into_iter().zip(finite);
                let fields = sides
                    .chain([("image", Value::Text(image))])
                    .map(|(name, value)| (name.to_owned(), value));
                (
                    "_spriteFrame",
                    Value::Object("cc.SpriteFrame".to_owned(), fields.collect()),
                )
            }
        };
        look.properties.insert(name.to_owned(), value);
        self.act(Action::Replace(
            ComponentId(id),
            Arc::new(Component::Foreign(look)),
        ))
        .map(drop)
    }

    pub(super) fn destroy_component(&self, id: u32) -> Result<()> {
        self.act(Action::DestroyComponent(ComponentId(id)))
            .map(drop)
    }
}

/// In degrees. As in the engine, z stays within ±90°, so a larger turn shows as 180° about both x
/// and y.
fn euler_angles(DQuat { x, y, z, w }: DQuat) -> DVec3 {
    let sine = 2.0 * (x * y + z * w);
    if sine.abs() > 0.999_998 {
        return DVec3::new(
            0.0,
            (2.0 * libm::atan2(x, w)).to_degrees() * sine.signum(),
            90.0 * sine.signum(),
        );
    }
    let about = |own: f64, other: f64| {
        libm::atan2(2.0 * (own * w - other * z), 1.0 - 2.0 * (own * own + z * z))
    };
    DVec3::new(about(x, y), about(y, x), libm::asin(sine)).map(f64::to_degrees)
}
