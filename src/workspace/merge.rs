//! Two sets of changes to one scene, made into one: the user's here, and those saved to its file
//! meanwhile.

use std::collections::HashMap;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::scene::{Component, Node, Scene};

/// Where both sides changed the same value, or one removed what the other changed, the file has its
/// way. The result may refer to nodes that it lacks, so it has to be checked.
pub fn merge(base: &Scene, ours: &Scene, theirs: &Scene) -> Scene {
    if let Some(whole) = one_sided(base, ours, theirs) {
        return whole.clone();
    }
    macro_rules! merged {
        ($($field:ident)*) => {
            Scene {
                $($field: fields(&base.$field, &ours.$field, &theirs.$field),)*
                // The file's changes go on last, so that its name for a group wins.
                matrix: ours.matrix.with_changes(&base.matrix, &theirs.matrix),
                nodes: nodes(&base.nodes, &ours.nodes, &theirs.nodes),
                origin: theirs.origin.clone(),
            }
        };
    }
    merged!(name rules settings prefabs spawn_on_click probes handlers kinds bit_names)
}

/// The answer, unless the two sides made different changes.
fn one_sided<'a, T: PartialEq + ?Sized>(base: &T, ours: &'a T, theirs: &'a T) -> Option<&'a T> {
    if ours == base || ours == theirs {
        Some(theirs)
    } else {
        (theirs == base).then_some(ours)
    }
}

/// Field by field, as deep as fields have names. A list or a vector is one value.
pub fn fields<T: Clone + PartialEq + Serialize + DeserializeOwned>(
    base: &T,
    ours: &T,
    theirs: &T,
) -> T {
    fn values(base: &Value, ours: &Value, theirs: &Value) -> Value {
        match (one_sided(base, ours, theirs), theirs) {
            (Some(value), _) => value.clone(),
            (None, Value::Object(parts)) => {
                let part =
                    |(name, theirs): (&String, &Value)| match (base.get(name), ours.get(name)) {
                        (Some(base), Some(ours)) => (name.clone(), values(base, ours, theirs)),
                        _ => (name.clone(), theirs.clone()),
                    };
                Value::Object(parts.iter().map(part).collect())
            }
            (None, _) => theirs.clone(),
        }
    }
    let by_field = || {
        let [base, ours, theirs] = [base, ours, theirs].map(|side| serde_json::to_value(side).ok());
        serde_json::from_value(values(&base?, &ours?, &theirs?)).ok()
    };
    one_sided(base, ours, theirs)
        .cloned()
        .or_else(by_field)
        .unwrap_or_else(|| theirs.clone())
}

fn nodes(base: &[Node], ours: &[Node], theirs: &[Node]) -> Vec<Node> {
    lists([base, ours, theirs], |node| node.name.clone(), node)
}

pub fn node(base: &Node, ours: &Node, theirs: &Node) -> Node {
    let components = [base, ours, theirs].map(|side| &side.components[..]);
    macro_rules! merged {
        ($($field:ident)*) => {
            Node {
                $($field: fields(&base.$field, &ours.$field, &theirs.$field),)*
                components: lists(components, class, fields),
                children: nodes(&base.children, &ours.children, &theirs.children),
            }
        };
    }
    merged!(name active position angle scale tilt z scale_z prefab)
}

fn class(component: &Component) -> String {
    match component {
        Component::Script(script) => script.file.clone(),
        Component::Foreign(other) => other.class.clone(),
        _ => format!("{:?}", std::mem::discriminant(component)),
    }
}

/// Items are known by their name and their place among namesakes. The order is the file's, and ours
/// come last.
fn lists<T: Clone + PartialEq>(
    sides: [&[T]; 3],
    name: fn(&T) -> String,
    both: fn(&T, &T, &T) -> T,
) -> Vec<T> {
    if let Some(whole) = one_sided(sides[0], sides[1], sides[2]) {
        return whole.to_vec();
    }
    let [base, ours, theirs] = sides.map(|side| keyed(side, name));
    let [in_base, in_ours, in_theirs] =
        [&base, &ours, &theirs].map(|side| side.iter().cloned().collect::<HashMap<_, _>>());
    let kept =
        theirs
            .iter()
            .filter_map(|(key, theirs)| match (in_base.get(key), in_ours.get(key)) {
                (Some(base), Some(ours)) => Some(both(base, ours, theirs)),
                (Some(base), None) if base == theirs => None,
                _ => Some((*theirs).clone()),
            });
    let added = ours
        .iter()
        .filter(|(key, _)| !in_base.contains_key(key) && !in_theirs.contains_key(key));
    kept.chain(added.map(|(_, item)| (*item).clone())).collect()
}

fn keyed<T>(items: &[T], name: fn(&T) -> String) -> Vec<((String, usize), &T)> {
    let mut seen = HashMap::<String, usize>::new();
    let key = |item| {
        let count = seen.entry(name(item)).or_default();
        *count += 1;
        ((name(item), *count), item)
    };
    items.iter().map(key).collect()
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
}
