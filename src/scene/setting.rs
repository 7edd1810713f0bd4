//! The physics properties that can be saved back to a Creator project, and where in its files each
//! one is.

use serde::{Deserialize, Serialize};

use super::{BodyType, Component, Node, NodePath, Scene, file_name, find, find_mut, walk};
use crate::{
    message::Message,
    rules::{Group, Matrix, RuleSet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Property {
    Group,
    Type,
    Listens,
    Bullet,
    Sensor,
    Density,
    Friction,
    Restitution,
}

/// A property with a value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Group(Group),
    Type(BodyType),
    Listens(bool),
    Bullet(bool),
    Sensor(bool),
    Density(f64),
    Friction(f64),
    Restitution(f64),
}

/// A node's body, or one of its colliders by its place among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Part {
    Body,
    Collider(usize),
}

/// A body or a collider as it is saved.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Address {
    /// A scene or prefab of the project, or the name of one of a scene's own prefabs. Empty for a
    /// scene of no project.
    pub file: String,
    pub node: NodePath,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SettingChange {
    pub at: Address,
    pub to: Setting,
}

impl Property {
    pub const ALL: [Self; 8] = [
        Self::Group,
        Self::Type,
        Self::Listens,
        Self::Bullet,
        Self::Sensor,
        Self::Density,
        Self::Friction,
        Self::Restitution,
    ];

    /// As the editor and scripts spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Group => "group",
            Self::Type => "type",
            Self::Listens => "enabledContactListener",
            Self::Bullet => "bullet",
            Self::Sensor => "sensor",
            Self::Density => "density",
            Self::Friction => "friction",
            Self::Restitution => "restitution",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|property| property.name() == name)
    }

    /// A group is the one property that bodies and colliders both have.
    pub fn belongs_to(self, part: Part) -> bool {
        match self {
            Self::Group => true,
            Self::Type | Self::Listens | Self::Bullet => part == Part::Body,
            Self::Sensor | Self::Density | Self::Friction | Self::Restitution => part != Part::Body,
        }
    }

    /// None if the component has no such property.
    pub fn read(self, component: &Component, rules: RuleSet) -> Option<Setting> {
        let setting = match (self, component) {
            (Self::Group, Component::Body(body)) => Setting::Group(body.group),
            (Self::Type, Component::Body(body)) => Setting::Type(body.kind),
            (Self::Listens, Component::Body(body)) => Setting::Listens(body.listens),
            (Self::Bullet, Component::Body(body)) => Setting::Bullet(body.bullet),
            (Self::Group, Component::Collider(collider)) => Setting::Group(collider.group),
            (Self::Sensor, Component::Collider(collider)) => Setting::Sensor(collider.sensor),
            (Self::Density, Component::Collider(collider)) => {
                Setting::Density(collider.material(rules).density)
            }
            (Self::Friction, Component::Collider(collider)) => {
                Setting::Friction(collider.material(rules).friction)
            }
            (Self::Restitution, Component::Collider(collider)) => {
                Setting::Restitution(collider.material(rules).restitution)
            }
            _ => return None,
        };
        Some(setting)
    }
}

impl Setting {
    pub fn property(self) -> Property {
        match self {
            Self::Group(_) => Property::Group,
            Self::Type(_) => Property::Type,
            Self::Listens(_) => Property::Listens,
            Self::Bullet(_) => Property::Bullet,
            Self::Sensor(_) => Property::Sensor,
            Self::Density(_) => Property::Density,
            Self::Friction(_) => Property::Friction,
            Self::Restitution(_) => Property::Restitution,
        }
    }

    /// A component that has no such property stays as it is.
    pub fn apply(self, component: &mut Component) {
        match (self, component) {
            (Self::Group(group), Component::Body(body)) => body.group = group,
            (Self::Type(kind), Component::Body(body)) => body.kind = kind,
            (Self::Listens(on), Component::Body(body)) => body.listens = on,
            (Self::Bullet(on), Component::Body(body)) => body.bullet = on,
            (Self::Group(group), Component::Collider(collider)) => collider.group = group,
            (Self::Sensor(on), Component::Collider(collider)) => collider.sensor = on,
            (Self::Density(density), Component::Collider(collider)) => {
                collider.density = Some(density);
            }
            (Self::Friction(friction), Component::Collider(collider)) => {
                collider.friction = Some(friction);
            }
            (Self::Restitution(bounce), Component::Collider(collider)) => {
                collider.restitution = Some(bounce);
            }
            _ => {}
        }
    }

    /// The settings of `new` that `old` does not have.
    fn differences(old: &Component, new: &Component, rules: RuleSet) -> Vec<Self> {
        let mut changed = Vec::new();
        for property in Property::ALL {
            if let Some(setting) = property.read(new, rules)
                && property.read(old, rules) != Some(setting)
            {
                changed.push(setting);
            }
        }
        changed
    }

    /// The value as the editor shows it.
    pub fn value_text(self, matrix: &Matrix) -> String {
        match self {
            Self::Group(group) => matrix.label(group),
            Self::Type(kind) => format!("{kind:?}"),
            Self::Listens(on) | Self::Bullet(on) | Self::Sensor(on) => on.to_string(),
            Self::Density(number) | Self::Friction(number) | Self::Restitution(number) => {
                number.to_string()
            }
        }
    }
}

impl Address {
    pub fn with_part(&self, part: Part) -> Self {
        Self {
            part,
            ..self.clone()
        }
    }

    /// Its file, node and component in words.
    pub fn describe(&self) -> Message {
        let file = file_name(&self.file);
        match self.part {
            Part::Body => msg!("address-body", file = file, node = &self.node),
            Part::Collider(place) => msg!(
                "address-collider",
                file = file,
                node = &self.node,
                place = place
            ),
        }
    }
}

impl SettingChange {
    /// The value that its file has for the property. None if that lacks the component.
    pub fn value_in(&self, file: &Scene) -> Option<Setting> {
        let node = find(&file.nodes, &self.at.node)?;
        let component = &node.components[node.index_of(self.at.part)?];
        self.to.property().read(component, RuleSet::default())
    }

    /// `roots` are the top nodes of its file. If they lack the component, they stay as they are.
    pub fn apply(&self, roots: &mut [Node]) {
        if let Some(node) = find_mut(roots, &self.at.node)
            && let Some(index) = node.index_of(self.at.part)
        {
            self.to.apply(&mut node.components[index]);
        }
    }
}

/// The settings that differ between two states of a scene. There are none if nodes or components
/// have come or gone, since a path or a place may then mean another thing.
pub fn setting_differences(old: &Scene, new: &Scene) -> Vec<SettingChange> {
    let [old_nodes, new_nodes] = [old, new].map(|scene| walk(&scene.nodes));
    if old_nodes.len() != new_nodes.len() {
        return Vec::new();
    }
    let mut changes = Vec::new();
    for ((old_path, old_node), (path, node)) in old_nodes.into_iter().zip(new_nodes) {
        if old_path != path || old_node.parts() != node.parts() {
            return Vec::new();
        }
        for (part, index) in node.parts() {
            let old_component = &old_node.components[index];
            for to in Setting::differences(old_component, &node.components[index], old.rules) {
                let at = Address {
                    file: old.file().to_owned(),
                    node: path.clone(),
                    part,
                };
                changes.push(SettingChange { at, to });
            }
        }
    }
    changes
}

impl Node {
    /// The body and the colliders, each with its index among the components.
    pub fn parts(&self) -> Vec<(Part, usize)> {
        let mut parts = Vec::new();
        if let Some(index) = self
            .components
            .iter()
            .position(|component| component.as_body().is_some())
        {
            parts.push((Part::Body, index));
        }
        let colliders = self
            .components
            .iter()
            .enumerate()
            .filter(|(_, component)| component.as_collider().is_some());
        for (place, (index, _)) in colliders.enumerate() {
            parts.push((Part::Collider(place), index));
        }
        parts
    }

    pub fn index_of(&self, part: Part) -> Option<usize> {
        self.parts()
            .into_iter()
            .find(|(known, _)| *known == part)
            .map(|(_, index)| index)
    }
}
