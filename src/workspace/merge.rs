//! Two sets of changes to one scene, made into one: the user's here, and those saved to its file
//! meanwhile.
//!
//! This is a three-way merge. `base` is what both began from, `ours` is the user's, and `theirs` is
//! the file's.

use std::{collections::HashMap, mem::discriminant};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::scene::{Component, Node, Scene};

/// Where both sides changed the same value, or one removed what the other changed, the file has its
/// way. The result may refer to nodes that it lacks, so it has to be checked.
pub fn merge(base: &Scene, ours: &Scene, theirs: &Scene) -> Scene {
    if let Some(whole) = one_sided(base, ours, theirs) {
        return whole.clone();
    }
    Scene {
        name: fields(&base.name, &ours.name, &theirs.name),
        rules: fields(&base.rules, &ours.rules, &theirs.rules),
        settings: fields(&base.settings, &ours.settings, &theirs.settings),
        prefabs: fields(&base.prefabs, &ours.prefabs, &theirs.prefabs),
        spawn_on_click: fields(
            &base.spawn_on_click,
            &ours.spawn_on_click,
            &theirs.spawn_on_click,
        ),
        probes: fields(&base.probes, &ours.probes, &theirs.probes),
        handlers: fields(&base.handlers, &ours.handlers, &theirs.handlers),
        kinds: fields(&base.kinds, &ours.kinds, &theirs.kinds),
        bit_names: fields(&base.bit_names, &ours.bit_names, &theirs.bit_names),
        // The file's changes go on last, so that its name for a group wins.
        matrix: ours.matrix.with_changes(&base.matrix, &theirs.matrix),
        nodes: list(&base.nodes, &ours.nodes, &theirs.nodes),
        origin: theirs.origin.clone(),
    }
}

pub fn node(base: &Node, ours: &Node, theirs: &Node) -> Node {
    Node {
        name: fields(&base.name, &ours.name, &theirs.name),
        active: fields(&base.active, &ours.active, &theirs.active),
        position: fields(&base.position, &ours.position, &theirs.position),
        angle: fields(&base.angle, &ours.angle, &theirs.angle),
        scale: fields(&base.scale, &ours.scale, &theirs.scale),
        tilt: fields(&base.tilt, &ours.tilt, &theirs.tilt),
        z: fields(&base.z, &ours.z, &theirs.z),
        scale_z: fields(&base.scale_z, &ours.scale_z, &theirs.scale_z),
        layer: fields(&base.layer, &ours.layer, &theirs.layer),
        prefab: fields(&base.prefab, &ours.prefab, &theirs.prefab),
        components: list(&base.components, &ours.components, &theirs.components),
        children: list(&base.children, &ours.children, &theirs.children),
    }
}

/// The answer, unless the two sides made different changes.
fn one_sided<'a, T: PartialEq + ?Sized>(base: &T, ours: &'a T, theirs: &'a T) -> Option<&'a T> {
    if ours == base || ours == theirs {
        Some(theirs)
    } else if theirs == base {
        Some(ours)
    } else {
        None
    }
}

/// Field by field, as deep as fields have names. A list or a vector is one value.
pub fn fields<T>(base: &T, ours: &T, theirs: &T) -> T
where
    T: Clone + PartialEq + Serialize + DeserializeOwned,
{
    match one_sided(base, ours, theirs) {
        Some(whole) => whole.clone(),
        None => through_json(base, ours, theirs).unwrap_or_else(|_| theirs.clone()),
    }
}

/// JSON is a way to go through the fields of any type.
fn through_json<T>(base: &T, ours: &T, theirs: &T) -> serde_json::Result<T>
where
    T: Serialize + DeserializeOwned,
{
    let base = serde_json::to_value(base)?;
    let ours = serde_json::to_value(ours)?;
    let theirs = serde_json::to_value(theirs)?;
    serde_json::from_value(json_value(&base, &ours, &theirs))
}

fn json_value(base: &Value, ours: &Value, theirs: &Value) -> Value {
    if let Some(whole) = one_sided(base, ours, theirs) {
        return whole.clone();
    }
    let Value::Object(their_fields) = theirs else {
        return theirs.clone();
    };
    let mut merged = Map::new();
    for (name, their_field) in their_fields {
        let field = match (base.get(name), ours.get(name)) {
            (Some(base_field), Some(our_field)) => json_value(base_field, our_field, their_field),
            _ => their_field.clone(),
        };
        merged.insert(name.clone(), field);
    }
    Value::Object(merged)
}

/// Something in a list that is merged item by item.
trait ListItem: Clone + PartialEq {
    /// What it is known by on every side.
    fn name(&self) -> String;
    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self;
}

impl ListItem for Node {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        node(base, ours, theirs)
    }
}

impl ListItem for Component {
    fn name(&self) -> String {
        match self {
            Self::Script(script) => script.file.clone(),
            Self::Foreign(foreign) => foreign.class.clone(),
            _ => format!("{:?}", discriminant(self)),
        }
    }

    fn merge(base: &Self, ours: &Self, theirs: &Self) -> Self {
        fields(base, ours, theirs)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ItemKey {
    name: String,
    earlier_namesakes: usize,
}

/// The order is the file's, and what only we added comes last.
fn list<T: ListItem>(base: &[T], ours: &[T], theirs: &[T]) -> Vec<T> {
    if let Some(whole) = one_sided(base, ours, theirs) {
        return whole.to_vec();
    }
    let ours = with_keys(ours);
    let base_by_key: HashMap<ItemKey, &T> = with_keys(base).into_iter().collect();
    let mut unmatched_of_ours: HashMap<ItemKey, &T> = ours.iter().cloned().collect();

    let mut merged = Vec::new();
    for (key, their_item) in with_keys(theirs) {
        let our_item = unmatched_of_ours.remove(&key);
        match (base_by_key.get(&key), our_item) {
            (Some(base_item), Some(our_item)) => {
                merged.push(T::merge(base_item, our_item, their_item));
            }
            // We removed it, and they left it as it was.
            (Some(&base_item), None) if base_item == their_item => {}
            _ => merged.push(their_item.clone()),
        }
    }
    for (key, our_item) in ours {
        if unmatched_of_ours.contains_key(&key) && !base_by_key.contains_key(&key) {
            merged.push(our_item.clone());
        }
    }
    merged
}

fn with_keys<T: ListItem>(items: &[T]) -> Vec<(ItemKey, &T)> {
    let mut counts = HashMap::<String, usize>::new();
    let mut keyed = Vec::new();
    for item in items {
        let count = counts.entry(item.name()).or_default();
        keyed.push((
            ItemKey {
                name: item.name(),
                earlier_namesakes: *count,
            },
            item,
        ));
        *count += 1;
    }
    keyed
}

#[cfg(test)]
mod tests {
    use super::merge;
    use crate::scene::samples;

    #[test]
    fn a_group_that_both_sides_renamed_has_the_name_in_the_file() {
        let scene = |first: &str, second: &str| {
            samples::scene(&format!("matrix: [(name: {first:?}), (name: {second:?})]"))
        };
        let base = scene("HERO", "FOE");
        let mut ours = scene("KNIGHT", "ENEMY");
        ours.matrix.set_pair(1, 2, true);
        let merged = merge(&base, &ours, &scene("PLAYER", "FOE")).matrix;
        assert_eq!(
            merged.named().map(|(_, name)| name).collect::<Vec<_>>(),
            ["DEFAULT", "PLAYER", "ENEMY"]
        );
        assert!(merged.meets(1, 2));
    }

    #[test]
    fn nodes_are_matched_by_name_and_a_change_outlasts_our_removal() {
        let scene = |nodes: &str| samples::scene(&format!("nodes: [{nodes}]"));
        let base = scene(r#"(name: "A"), (name: "B"), (name: "C"), (name: "D")"#);
        let ours = scene(r#"(name: "Ours"), (name: "A", angle: 5), (name: "D")"#);
        let theirs = scene(r#"(name: "A", z: 1), (name: "B"), (name: "C", z: 2)"#);
        let merged = scene(r#"(name: "A", angle: 5, z: 1), (name: "C", z: 2), (name: "Ours")"#);
        assert_eq!(merge(&base, &ours, &theirs), merged);
    }
}
