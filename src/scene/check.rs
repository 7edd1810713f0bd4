//! What makes a scene fit to run, whether it was read, imported or edited.

use std::{collections::HashSet, ops::RangeInclusive};

use glam::DVec2 as Vec2;

use super::{
    Collider, ColliderShape, Component, Deed, Handler, Node, NodePath, Prefab, Properties, Scene,
    Settings, Target, Value, limits,
};
use crate::message::Message;

/// In seconds.
/// In frames a second.
const FRAME_RATES: RangeInclusive<f64> = 0.1..=1e4;

/// One step from a value to a part of it, as the scene file spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Field(&'static str),
    Item(usize),
}

use Step::{Field, Item};

#[derive(Debug)]
pub struct Fault {
    /// From the scene down to the value at fault.
    pub trail: Vec<Step>,
    pub message: Message,
}

type Checked = Result<(), Fault>;

fn require(holds: bool, field: &'static str, message: impl FnOnce() -> Message) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Fault {
            trail: vec![Field(field)],
            message: message(),
        })
    }
}

/// Puts `step` at the start of the trail of any fault.
fn under(step: Step, checked: Checked) -> Checked {
    checked.map_err(|mut fault| {
        fault.trail.insert(0, step);
        fault
    })
}

/// Checks each item of the list in `field`.
fn each<'a, T>(
    field: &'static str,
    items: &'a [T],
    mut check: impl FnMut(&'a T) -> Checked,
) -> Checked {
    for (index, item) in items.iter().enumerate() {
        under(Field(field), under(Item(index), check(item)))?;
    }
    Ok(())
}

fn in_range(field: &'static str, numbers: &[f64]) -> Checked {
    let fits = numbers
        .iter()
        .all(|number| number.abs() <= limits::MAGNITUDE);
    require(fits, field, || {
        msg!("scene-number-too-large", field = field)
    })
}

impl Scene {
    /// The first reason why this scene can't be run.
    pub fn check(&self) -> Result<(), Message> {
        self.first_fault().map_err(|fault| fault.message)
    }

    pub(super) fn first_fault(&self) -> Checked {
        under(Field("settings"), check_settings(&self.settings))?;
        let mut size = Size::default();
        each("nodes", &self.nodes, |node| size.add(node, 1, 0))?;
        each("prefabs", &self.prefabs, |prefab| {
            under(Field("root"), size.add(&prefab.root, 1, 0))
        })?;

        let in_scene = paths(&self.nodes);
        let scope = Scope {
            own: &in_scene,
            scene: &in_scene,
        };
        each("nodes", &self.nodes, |node| scope.check_node(node))?;
        each("handlers", &self.handlers, |handler| {
            scope.check_handler(handler)
        })?;
        each("probes", &self.probes, |probe| {
            scope.check_path("pinned_to", probe.pinned_to.as_ref())
        })?;
        let mut prefabs = HashSet::new();
        each("prefabs", &self.prefabs, |prefab| {
            let is_new_name = prefabs.insert(&prefab.name);
            require(is_new_name, "name", || {
                msg!("scene-prefab-twice", name = &prefab.name)
            })?;
            check_prefab(prefab, &in_scene)
        })?;
        // With an origin, the name may be that of a prefab in the project.
        each("spawn_on_click", &self.spawn_on_click, |name| {
            require(prefabs.contains(name) || self.origin.is_some(), "", || {
                msg!("scene-no-prefab", name = name)
            })
        })?;
        let bits_exist = self
            .bit_names
            .keys()
            .all(|&bit| usize::from(bit) < limits::GROUPS);
        require(bits_exist, "bit_names", || msg!("scene-bit-out-of-range"))
    }
}

impl Component {
    /// Whether its numbers are ones that a scene could hold. It must name no node.
    pub fn is_within_limits(&self) -> bool {
        let node = Node {
            components: vec![self.clone()],
            ..Node::default()
        };
        let scene = Scene {
            nodes: vec![node],
            ..Scene::default()
        };
        scene.first_fault().is_ok()
    }
}

fn check_prefab(prefab: &Prefab, in_scene: &HashSet<NodePath>) -> Checked {
    let own = paths(std::slice::from_ref(&prefab.root));
    let scope = Scope {
        own: &own,
        scene: in_scene,
    };
    under(Field("root"), scope.check_node(&prefab.root))
}

fn check_settings(settings: &Settings) -> Checked {
    let Settings {
        gravity,
        fixed_time_step,
        max_sub_steps,
        frame_rate,
        screen,
        ..
    } = *settings;
    in_range("gravity", &gravity.unwrap_or_default().to_array())?;
    require(
        limits::TIME_STEPS.contains(&fixed_time_step),
        "fixed_time_step",
        || msg!("scene-bad-time-step"),
    )?;
    require(
        (1..=limits::SUB_STEPS).contains(&max_sub_steps),
        "max_sub_steps",
        || msg!("scene-bad-sub-steps", limit = limits::SUB_STEPS),
    )?;
    require(
        frame_rate.is_none_or(|rate| FRAME_RATES.contains(&rate)),
        "frame_rate",
        || msg!("scene-bad-frame-rate"),
    )?;
    require(screen.cmpgt(Vec2::ZERO).all(), "screen", || {
        msg!("scene-bad-screen")
    })?;
    in_range("screen", &screen.to_array())
}

fn paths(roots: &[Node]) -> HashSet<NodePath> {
    super::path::paths(roots).into_iter().collect()
}

/// Running totals of what the limits bound.
#[derive(Default)]
struct Size {
    nodes: usize,
    path_bytes: usize,
}

impl Size {
    fn add(&mut self, node: &Node, depth: usize, prefix_bytes: usize) -> Checked {
        let path_bytes = prefix_bytes + node.name.len() + 1;
        self.nodes += 1;
        self.path_bytes += path_bytes;
        require(depth <= limits::NESTING, "name", || {
            msg!("scene-too-deep", limit = limits::NESTING)
        })?;
        require(self.nodes <= limits::NODES, "name", || {
            msg!("scene-too-many-nodes", limit = limits::NODES)
        })?;
        require(
            node.name.len() <= limits::NAME_BYTES && self.path_bytes <= limits::PATH_BYTES,
            "name",
            || msg!("scene-names-too-long", limit = limits::NAME_BYTES),
        )?;
        each("children", &node.children, |child| {
            self.add(child, depth + 1, path_bytes)
        })
    }
}

/// The nodes that a path can name. A prefab's handlers may also act on the scene.
struct Scope<'a> {
    own: &'a HashSet<NodePath>,
    scene: &'a HashSet<NodePath>,
}

impl Scope<'_> {
    fn check_path(&self, field: &'static str, path: Option<&NodePath>) -> Checked {
        let Some(path) = path else {
            return Ok(());
        };
        require(self.own.contains(path), field, || {
            msg!("scene-no-node", path = path)
        })
    }

    fn check_node(&self, node: &Node) -> Checked {
        self.check_node_alone(node)
            .map_err(|Fault { trail, message }| Fault {
                trail,
                message: msg!("scene-in-node", node = &node.name, cause = message),
            })?;
        each("children", &node.children, |child| self.check_node(child))
    }

    fn check_node_alone(&self, node: &Node) -> Checked {
        in_range("position", &[node.position.x, node.position.y, node.z])?;
        in_range("angle", &[node.angle, node.tilt.x, node.tilt.y])?;
        in_range("scale", &[node.scale.x, node.scale.y, node.scale_z])?;
        each("components", &node.components, |component| {
            self.check_component(component)
        })
    }

    fn check_component(&self, component: &Component) -> Checked {
        match component {
            Component::Body(body) => {
                in_range("velocity", &body.velocity.to_array())?;
                in_range("angular_velocity", &[body.angular_velocity])?;
                in_range("gravity_scale", &[body.gravity_scale])
            }
            Component::Collider(collider) => {
                check_collider(collider)?;
                each("handlers", &collider.handlers, |handler| {
                    self.check_handler(handler)
                })
            }
            Component::Joint(joint) => {
                in_range("anchor", &joint.anchor.to_array())?;
                in_range("connected_anchor", &joint.connected_anchor.to_array())?;
                self.check_path("connected", joint.connected.as_ref())
            }
            Component::UiTransform(frame) => {
                in_range("size", &frame.size.to_array())?;
                in_range("anchor", &frame.anchor.to_array())
            }
            Component::Widget(widget) => self.check_path("target", widget.target.as_ref()),
            Component::Script(script) => self.check_properties(&script.properties, 1),
            Component::Foreign(other) => self.check_properties(&other.properties, 1),
        }
    }

    fn check_properties(&self, properties: &Properties, depth: usize) -> Checked {
        for value in properties.values() {
            self.check_value(value, depth)?;
        }
        Ok(())
    }

    fn check_value(&self, value: &Value, depth: usize) -> Checked {
        require(depth <= limits::VALUE_NESTING, "properties", || {
            msg!("scene-value-too-deep", limit = limits::VALUE_NESTING)
        })?;
        match value {
            Value::List(items) => {
                for item in items {
                    self.check_value(item, depth + 1)?;
                }
                Ok(())
            }
            Value::Object(_, fields) => self.check_properties(fields, depth + 1),
            Value::Node(path) | Value::Component(path, _) => {
                self.check_path("properties", Some(path))
            }
            Value::Number(number) => {
                require(number.is_finite(), "properties", || msg!("file-not-finite"))
            }
            Value::Null | Value::Bool(_) | Value::Text(_) | Value::Asset(_) => Ok(()),
        }
    }

    fn check_handler(&self, handler: &Handler) -> Checked {
        each("then", &handler.then, |deed| {
            if let Deed::Move(_, to) = deed {
                in_range("position", &to.to_array())?;
            }
            match deed.target() {
                Some(Target::Node(path)) if !self.scene.contains(path) => {
                    self.check_path("", Some(path))
                }
                _ => Ok(()),
            }
        })
    }
}

fn check_collider(collider: &Collider) -> Checked {
    in_range("offset", &collider.offset.to_array())?;
    for (field, number) in [
        ("density", collider.density),
        ("friction", collider.friction),
        ("restitution", collider.restitution),
    ] {
        in_range(field, number.as_slice())?;
    }
    match &collider.shape {
        ColliderShape::Box { size } => in_range("shape", &size.to_array()),
        ColliderShape::Circle { radius } => in_range("shape", &[*radius]),
        ColliderShape::EdgeBox { size, border } => in_range("shape", &[size.x, size.y, *border]),
        ColliderShape::Edge { from, to, border } => {
            in_range("shape", &[from.x, from.y, to.x, to.y, *border])
        }
        ColliderShape::Polygon { points } => {
            require(points.len() <= limits::VERTICES, "shape", || {
                msg!(
                    "scene-too-many-vertices",
                    count = points.len(),
                    limit = limits::VERTICES
                )
            })?;
            for point in points {
                in_range("shape", &point.to_array())?;
            }
            Ok(())
        }
    }
}
