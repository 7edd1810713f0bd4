//! Everything in a scene that names a node.

use crate::scene::{
    Component, Deed, Handler, Node, NodePath, Scene, Target, Value, identity::each_node,
    path::paths,
};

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
        // A prefab's paths to its own nodes are not the scene's, so they stay.
        let outward = |path: &str| {
            if own.iter().any(|own| own == path) {
                Some(path.to_owned())
            } else {
                to(path)
            }
        };
        each_component(&mut prefab.root, &mut |component| {
            redirect_component(component, &outward);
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
        handler.then.retain_mut(|deed| redirect_deed(deed, to));
    }
}

/// Returns false if the node that the deed acts on is gone.
fn redirect_deed(deed: &mut Deed, to: Redirect) -> bool {
    let Some(Target::Node(path)) = deed.target_mut() else {
        return true;
    };
    let Some(new) = to(path) else {
        return false;
    };
    *path = new;
    true
}

/// After a component is removed, those behind it have other numbers.
pub fn forget_component(roots: &mut [Node], node: &str, removed: usize) {
    let mut renumber = |value: &mut Value| match value {
        Value::Component(path, index) if path == node && *index > removed => *index -= 1,
        Value::Component(path, index) if path == node && *index == removed => *value = Value::Null,
        _ => {}
    };
    for root in roots {
        each_component(root, &mut |component| {
            each_reference(component, &mut renumber);
        });
    }
}

fn each_component(root: &mut Node, visit: &mut dyn FnMut(&mut Component)) {
    each_node(std::slice::from_mut(root), &mut |node| {
        for component in &mut node.components {
            visit(component);
        }
    });
}

fn each_reference(component: &mut Component, visit: &mut dyn FnMut(&mut Value)) {
    fn search(value: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
        match value {
            Value::List(items) => {
                for item in items {
                    search(item, visit);
                }
            }
            Value::Object(_, fields) => {
                for field in fields.values_mut() {
                    search(field, visit);
                }
            }
            Value::Node(_) | Value::Component(..) => visit(value),
            _ => {}
        }
    }
    let properties = match component {
        Component::Script(script) => &mut script.properties,
        Component::Foreign(other) => &mut other.properties,
        _ => return,
    };
    for value in properties.values_mut() {
        search(value, visit);
    }
}
