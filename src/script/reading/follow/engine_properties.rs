//! What reading and assigning the engine's properties gives and does.

use super::{Follower, Value, value::Trait};
use crate::script::reading::{
    Act, BodyChange, ColliderChange, GroupUse, NodeChange, NodeRef, Pick, Root, Shape, SharedKind,
    Site, Stage, Step, syntax::Expr,
};

const LONGEST_OUTSIDE_NAME: usize = 200;

impl Follower<'_> {
    pub(super) fn engine_property(&mut self, holder: &Value, name: &str, site: Site) -> Value {
        match (holder, name) {
            (Value::Outside(path), _) => outside_member(path, name),
            (Value::Shared(kind, _), _) => self.shared_property(*kind, name, site),
            (Value::System, "collisionMatrix") => Value::Matrix,
            (Value::Node(node), "parent") => Value::Node(node.then(Step::Parent)),
            (Value::Node(node), "children") => Value::many(Value::Node(node.then(Step::AnyChild))),
            (Value::Node(_), "scene") => Value::Node(Root::Scene.into()),
            (Value::Node(_), "data") => holder.clone(),
            (Value::Node(node), "position" | "x" | "y") => Value::Local(node.clone()),
            (_, "worldPosition" | "worldAABB") => Value::World,
            (Value::Collider(node, _), "body") => Value::Body(node.clone()),
            (Value::Collider(node, pick), "size" | "offset" | "points") => {
                Value::Outline(node.clone(), *pick)
            }
            (Value::Collider(..) | Value::Body(_), "group") => {
                Value::Trait(Trait::Group, holder.side())
            }
            (Value::Collider(..), "tag") => Value::Trait(Trait::Tag, holder.side()),
            (Value::Collider(..) | Value::Node(_), "name" | "uuid") => {
                Value::Trait(Trait::Name, holder.side())
            }
            (Value::Body(_), "linearVelocity") => Value::Motion {
                read_at: site,
                is_speed: false,
            },
            (
                Value::Local(_) | Value::World | Value::Motion { .. },
                "x" | "y" | "center" | "origin",
            ) => holder.clone(),
            (Value::Local(_) | Value::World, "xMin" | "yMin" | "xMax" | "yMax") => holder.clone(),
            (_, "isValid") if holder.node().is_some() => Value::Presence,
            (_, "node") => Value::Node(holder.node().cloned().unwrap_or(NodeRef::UNKNOWN)),
            (Value::Unknown, "collider") => Value::ANY_COLLIDER,
            _ => Value::Unknown,
        }
    }

    pub(super) fn set_engine_property(
        &mut self,
        holder: &Value,
        name: &str,
        value: &Value,
        source: &Expr,
        site: Site,
    ) {
        self.note_assignment(holder, name, value, source, site);
        let flag = value.truth();
        let body = |change| Act::Body(holder.node().cloned().unwrap_or(NodeRef::UNKNOWN), change);
        let act = match (holder, name) {
            (Value::Node(node), _) => return self.set_node_property(node, name, value, site),
            (Value::Shared(SharedKind::Contact, _), _) => {
                return self.set_contact_property(name, value, site);
            }
            (Value::System, "collisionMatrix") => Act::EditMatrix,
            (Value::Body(_) | Value::Unknown, "enabledContactListener") => {
                body(BodyChange::Listen(flag))
            }
            (Value::Body(_), "linearVelocity") => return self.now.habits.sets_velocity = true,
            (Value::Body(_), "type") => body(BodyChange::Type),
            (Value::Body(_), "enabled") => body(BodyChange::Enable(flag)),
            (Value::Body(node), "group") => {
                return self.note_group(GroupUse::OfBody(node.clone()), value, source, site);
            }
            (Value::Collider(node, _), "group") => {
                return self.note_group(GroupUse::OfCollider(node.clone()), value, source, site);
            }
            (Value::Collider(node, pick), _) => {
                let change = match name {
                    "size" | "radius" | "offset" | "points" => ColliderChange::Reshape,
                    "density" | "friction" | "restitution" => ColliderChange::Material,
                    "sensor" => ColliderChange::Sensor(flag),
                    "enabled" => ColliderChange::Enable(flag),
                    _ => return,
                };
                Act::Collider(node.clone(), *pick, change)
            }
            (Value::Unknown, "sensor") => Act::Collider(
                NodeRef::UNKNOWN,
                Pick::Any(Shape::Any),
                ColliderChange::Sensor(flag),
            ),
            (Value::Outline(node, pick), _) => {
                Act::Collider(node.clone(), *pick, ColliderChange::Reshape)
            }
            _ => return,
        };
        self.note(site, act);
    }

    fn set_node_property(&mut self, node: &NodeRef, name: &str, value: &Value, site: Site) {
        let change = match (name, value.truth()) {
            ("parent", _) => return self.reparent(node, value, site),
            ("active", Some(false)) => Some(NodeChange::Deactivate),
            ("active", _) => Some(NodeChange::Activate),
            _ => transform_change(name),
        };
        change
            .into_iter()
            .for_each(|change| self.change_node(node, change, site));
    }

    pub(super) fn change_node(&mut self, node: &NodeRef, change: NodeChange, site: Site) {
        if matches!(change, NodeChange::Destroy | NodeChange::Deactivate) {
            self.note_singled_out(node.side(), Value::Null, site);
        }
        self.note(site, Act::Node(node.clone(), change));
    }

    pub(super) fn reparent(&mut self, node: &NodeRef, parent: &Value, site: Site) {
        let stage_of = |node: &NodeRef| self.now.stages.get(&node.root).copied();
        match (stage_of(node), parent.node().and_then(stage_of)) {
            _ if *parent == Value::Null => self.change_node(node, NodeChange::Deactivate, site),
            (_, Some(Stage::Detached)) => {}
            (stage, _) => {
                self.change_node(node, NodeChange::Attach, site);
                if stage.is_some() {
                    self.now
                        .stages
                        .insert(node.root.clone(), Stage::JustAttached);
                }
            }
        }
    }
}

/// What assigning, or tweening, this property of a node does.
pub fn transform_change(property: &str) -> Option<NodeChange> {
    match property {
        "position" | "worldPosition" | "x" | "y" => Some(NodeChange::Move),
        "angle" | "rotation" | "worldRotation" | "eulerAngles" => Some(NodeChange::Turn),
        "scale" | "worldScale" => Some(NodeChange::Scale),
        _ => None,
    }
}

fn outside_member(path: &str, name: &str) -> Value {
    match (path, name) {
        ("cc" | "math" | "window" | "globalThis", _) => Value::Outside(name.into()),
        ("PhysicsSystem2D", "instance") => Value::System,
        ("Contact2DType", _) => Value::Text(name.to_ascii_lowercase().replace('_', "-").into()),
        ("ERaycast2DType", _) => {
            let place = crate::rules::RayMode::ALL
                .iter()
                .position(|mode| mode.name() == name);
            place.map_or(Value::Unknown, |place| Value::Number(place as f64))
        }
        (_, "node") => Value::Node(NodeRef::UNKNOWN),
        _ if path.len() > LONGEST_OUTSIDE_NAME => Value::Unknown,
        _ => Value::Outside(format!("{path}.{name}").into()),
    }
}
