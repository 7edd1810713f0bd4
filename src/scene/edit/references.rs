//! Everything in a scene that names a node.

use crate::scene::{Component, Deed, Handler, Node, NodePath, Scene, Target, Value, path::paths};

/// From the path that is held to the one to hold instead. None lets go of the node.
pub type Redirect<'a> = &'a dyn Fn(&str) -> Option<NodePath>;

/// Those outside the scene's own nodes.
pub fn redirect_around_nodes(scene: &mut Scene, to: Redirect) {
    redirect_handlers(&mut scene.handlers, to);
    for probe in &mut scene.probes {
        probe.pinned_to = probe.pinned_to.as_deref().and_then(to);
    }
    for prefab in &mut scene.prefabs {
        let own: Vec<_> = paths(std::slice::from_ref(&prefab.root));
        let outward = |path: &str| {
            if own.iter().any(|own| own == path) {
                Some(path.to_owned())
            } else {
                to(path)
            }
        };
        each_component(&mut prefab.root, &mut |component| {
            redirect_component(component, &outward)
        });
    }
}

pub fn redirect_component(component: &mut Component, to: Redirect) {
    match component {
        Component::Collider(collider) => redirect_handlers(&mut collider.handlers, to),
        Component::Joint(joint) => joint.connected = joint.connected.as_deref().and_then(to),
        Component::Widget(widget) => widget.target = widget.target.as_deref().and_then(to),
        _ => each_reference(component, &mut |value| {
            if let Value::Node(path) | Value::Component(path, _) = value {
                match to(path) {
                    Some(new) => *path = new,
                    None => *value = Value::Null,
                }
            }
        }),
    }
}

fn redirect_handlers(handlers: &mut [Handler], to: Redirect) {
    for handler in handlers {
        handler
            .then
            .retain_mut(|deed: &mut Deed| match deed.target_mut() {
                Some(Target::Node(path)) => to(path).map(|new| *path = new).is_some(),
                _ => true,
            });
    }
}

/// After a component is removed, those behind it have other numbers.
pub fn forget_component(roots: &mut [Node], node: &str, removed: usize) {
    let renumber = |value: &mut Value| match value {
        Value::Component(path, index) if path == node && *index > removed => *index -= 1,
        Value::Component(path, index) if path == node && *index == removed => *value = Value::Null,
        _ => {}
    };
    for root in roots {
        each_component(root, &mut |component| {
            each_reference(component, &mut { renumber })
        });
    }
}

fn each_component(node: &mut Node, visit: &mut dyn FnMut(&mut Component)) {
    node.components.iter_mut().for_each(&mut *visit);
    node.children
        .iter_mut()
        .for_each(|child| each_component(child, visit));
}

fn each_reference(component: &mut Component, visit: &mut dyn FnMut(&mut Value)) {
    fn search(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
        match value {
            Value::List(items) => items.iter_mut().for_each(|item| search(item, visit)),
            Value::Object(_, fields) => fields.values_mut().for_each(|field| search(field, visit)),
            Value::Node(_) | Value::Component(..) => visit(value),
            _ => {}
        }
    }
    let properties = match component {
        Component::Script(script) => &mut script.properties,
        Component::Foreign(other) => &mut other.properties,
        _ => return,
    };
    properties
        .values_mut()
        .for_each(|value| search(value, visit));
}
