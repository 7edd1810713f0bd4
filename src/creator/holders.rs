//! Which object of which file holds each physics property of an expanded scene or prefab.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use super::graph::{Graph, Id, Object};
use crate::{
    message::Message,
    scene::{NodePath, Part, Property},
};

/// Where a value is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Holder {
    pub file: Arc<str>,
    /// Its place in the file's list of objects.
    pub(super) object: Id,
    pub form: HolderForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HolderForm {
    /// A field of the component itself.
    Component,
    /// An override that an instance has.
    Override,
    /// An unsaved change to an instance that has no override for it. Only the editor can add one.
    MissingOverride,
}

/// The holders of one body or collider.
#[derive(Clone, Debug, PartialEq)]
pub struct Holders {
    /// The component itself, in the innermost prefab.
    pub definition: Holder,
    /// Of several for one property, the last counts.
    overrides: Vec<(Property, Holder)>,
}

/// For each body and collider of one file.
pub type FileHolders = HashMap<(NodePath, Part), Holders>;

impl Holders {
    pub fn of(&self, property: Property) -> &Holder {
        let overridden = self.overrides.iter().rfind(|(known, _)| *known == property);
        overridden.map_or(&self.definition, |(_, holder)| holder)
    }

    pub(super) fn add_override(&mut self, property: Property, holder: Holder) {
        self.overrides.retain(|(known, _)| *known != property);
        self.overrides.push((property, holder));
    }
}

impl Holder {
    /// The field of its object that has the value.
    pub(super) fn field(&self, property: Property) -> &'static str {
        if self.form == HolderForm::Component {
            saved_name(property)
        } else {
            "value"
        }
    }
}

pub fn saved_name(property: Property) -> &'static str {
    match property {
        Property::Group => "_group",
        Property::Type => "_type",
        Property::Listens => "enabledContactListener",
        Property::Bullet => "bullet",
        Property::Sensor => "_sensor",
        Property::Density => "_density",
        Property::Friction => "_friction",
        Property::Restitution => "_restitution",
    }
}

/// The property that an override's path names. Early files use the public name.
pub fn overridden_property(path: &[String]) -> Option<Property> {
    let [name] = path else { return None };
    Property::named(name.strip_prefix('_').unwrap_or(name))
}

fn is_body(object: &Object) -> bool {
    object.class() == "cc.RigidBody2D"
}

fn is_collider(object: &Object) -> bool {
    matches!(
        object.class(),
        "cc.BoxCollider2D" | "cc.CircleCollider2D" | "cc.PolygonCollider2D"
    )
}

/// In a file that has just been parsed, each component holds all its own values.
pub fn own_holders(objects: &[Object], file: &str) -> HashMap<Id, Holders> {
    let file = Arc::<str>::from(file);
    let mut holders = HashMap::new();
    for (id, object) in objects.iter().enumerate() {
        if is_body(object) || is_collider(object) {
            let definition = Holder {
                file: file.clone(),
                object: id,
                form: HolderForm::Component,
            };
            holders.insert(
                id,
                Holders {
                    definition,
                    overrides: Vec::new(),
                },
            );
        }
    }
    holders
}

/// The object of each body and collider that the root reaches.
pub fn parts_of(graph: &Graph) -> Result<HashMap<(NodePath, Part), Id>, Message> {
    let mut parts = HashMap::new();
    let mut seen = HashSet::new();
    let mut waiting = vec![(graph.top_nodes(), String::new(), 1)];
    while let Some((siblings, prefix, depth)) = waiting.pop() {
        let labels = graph.labels_of(&siblings);
        for (&node, label) in siblings.iter().zip(labels) {
            graph.enter(node, depth, &mut seen)?;
            let path = format!("{prefix}{label}");
            let components = graph.object(node).links("_components");
            if let Some(&body) = components.iter().find(|&&id| is_body(graph.object(id))) {
                parts.insert((path.clone(), Part::Body), body);
            }
            for (place, &collider) in components
                .iter()
                .filter(|&&id| is_collider(graph.object(id)))
                .enumerate()
            {
                parts.insert((path.clone(), Part::Collider(place)), collider);
            }
            waiting.push((graph.object(node).links("_children"), path + "/", depth + 1));
        }
    }
    Ok(parts)
}

pub fn holders_of(graph: &Graph) -> Result<FileHolders, Message> {
    let parts = parts_of(graph)?.into_iter();
    Ok(parts
        .filter_map(|(part, id)| Some((part, graph.holders.get(&id)?.clone())))
        .collect())
}
