//! Setting one property of a saved object by its path, as an instance's overrides do.

use super::{
    graph::{Graph, Id, Object, Saved},
    rotation,
};
use crate::{message::Message, scene::limits};

/// Each time that an object has this many fields, searching it counts as so many values.
const WIDE_OBJECT_FIELDS: usize = 64;
const WIDE_OBJECT_COST: usize = 16;

/// Sets a value. As in the engine, a path that leads nowhere and an index past the end are skipped.
pub fn apply(graph: &mut Graph, target: Id, path: &[String], value: Saved) -> Result<(), Message> {
    set(graph, target, path, value, false)
}

/// Sets a reference, which may lengthen a list.
pub fn link(graph: &mut Graph, source: Id, path: &[String], target: Id) -> Result<(), Message> {
    set(graph, source, path, Saved::Link(target), true)
}

fn set(
    graph: &mut Graph,
    target: Id,
    path: &[String],
    value: Saved,
    may_lengthen: bool,
) -> Result<(), Message> {
    let Some((last, way)) = path.split_last() else {
        return Ok(());
    };
    if way.len() + value.depth() > limits::VALUE_NESTING {
        return Err(graph.fault(msg!("scene-value-too-deep", limit = limits::VALUE_NESTING)));
    }
    let (owner, way) = last_link(graph, target, way);
    // Finding a field in an absurdly wide object is slow, so that counts against the limit too.
    let search_cost = graph.object(owner).0.len() / WIDE_OBJECT_FIELDS * WIDE_OBJECT_COST;
    graph.grow(value.weight() + search_cost)?;
    let room = limits::VALUES - graph.weight;
    let object = &mut graph.objects[owner];
    let Some((first, way)) = way.split_first() else {
        set_field(object, last, value);
        return Ok(());
    };
    let mut parent = object.get_mut(&saved_name(object, first));
    for step in way {
        parent = parent.and_then(|value| part_mut(value, step));
    }
    match parent {
        Some(Saved::Object(object)) => set_field(object, last, value),
        Some(Saved::List(items)) => {
            let old_length = items.len();
            let index = last.parse::<usize>().ok();
            let length = match (index, &value) {
                (None, Saved::Number(length)) if last == "length" => *length as usize,
                (Some(index), _) if may_lengthen => old_length.max(index.saturating_add(1)),
                _ => old_length,
            };
            let added = length.saturating_sub(old_length);
            // A length beyond the limit is never allocated. `grow` then reports it.
            if added <= room {
                items.resize(length, Saved::Null);
            }
            if let Some(item) = index.and_then(|index| items.get_mut(index)) {
                *item = value;
            }
            graph.grow(added)?;
        }
        _ => {}
    }
    Ok(())
}

/// The last object of the graph on the way, and the steps that remain inside it.
fn last_link<'a>(graph: &Graph, start: Id, way: &'a [String]) -> (Id, &'a [String]) {
    let mut found = (start, way);
    let start = Saved::Link(start);
    let mut at = Some(&start);
    for (index, step) in way.iter().enumerate() {
        at = match at {
            Some(Saved::List(items)) => step.parse().ok().and_then(|index: usize| items.get(index)),
            other => {
                let object = graph.resolve(other);
                object.get(&saved_name(object, step))
            }
        };
        if let Some(Saved::Link(id)) = at {
            found = (*id, &way[index + 1..]);
        }
    }
    found
}

fn part_mut<'a>(value: &'a mut Saved, step: &str) -> Option<&'a mut Saved> {
    match value {
        Saved::List(items) => items.get_mut(step.parse::<usize>().ok()?),
        Saved::Object(object) => object.get_mut(step),
        _ => None,
    }
}

fn set_field(object: &mut Object, name: &str, value: Saved) {
    let number = |value: Option<&Saved>| {
        if let Some(Saved::Number(number)) = value {
            *number
        } else {
            0.0
        }
    };
    let euler = match (name, &value) {
        ("angle", Saved::Number(angle)) => Some([0.0, 0.0, *angle]),
        ("eulerAngles", Saved::Object(angles)) => {
            Some(["x", "y", "z"].map(|axis| number(angles.get(axis))))
        }
        _ => None,
    };
    match euler {
        Some(euler) if object.is_node() => {
            let parts = ["x", "y", "z", "w"]
                .into_iter()
                .zip(rotation::to_quaternion(euler));
            let fields = parts.map(|(axis, part)| (axis.into(), Saved::Number(part)));
            object.set("_lrot", Saved::Object(Object(fields.collect())));
        }
        _ => object.set(&saved_name(object, name), value),
    }
}

/// Early files override an engine class's public property, which is a setter for the saved field.
fn saved_name(object: &Object, name: &str) -> String {
    let private = format!("_{name}");
    let has_only_private = || object.get(name).is_none() && object.get(&private).is_some();
    match name {
        "position" if object.is_node() => "_lpos".into(),
        "rotation" if object.is_node() => "_lrot".into(),
        "scale" if object.is_node() => "_lscale".into(),
        "name" | "active" | "layer" if object.is_node() => private,
        "enabled" if object.get("node").is_some() => private,
        "group" if object.class().ends_with("2D") => private,
        _ => {
            if object.class().starts_with("cc.") && has_only_private() {
                private
            } else {
                name.into()
            }
        }
    }
}
