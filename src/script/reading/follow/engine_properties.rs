//! What reading and assigning the engine's properties gives and does.

use super::{Follower, Value, value::Trait};
use crate::script::reading::{
    Act, BodyOperation, ColliderOperation, ColliderPick, GroupUse, NodeOperation, NodeRef,
    NodeStage, NodeStep, Root, ShapeFilter, SharedKind, Site, syntax::Expr,
};

const LONGEST_OUTSIDE_NAME: usize = 200;

impl Follower<'_> {
    pub(super) fn engine_property(&mut self, holder: &Value, name: &str, site: Site) -> Value {
        match (holder, name) {
            (Value::Outside(path), _) => outside_member(path, name),
            (Value::Shared(kind, _), _) => self.shared_property(*kind, name, site),
            (Value::System, "collisionMatrix") => Value::Matrix,
            (Value::Node(node), "parent") => Value::Node(node.then(NodeStep::Parent)),
            (Value::Node(node), "children") => {
                Value::many(Value::Node(node.then(NodeStep::AnyChild)))
            }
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
                body(BodyOperation::Listen(flag))
            }
            (Value::Body(_), "linearVelocity") => return self.now.habits.sets_velocity = true,
            (Value::Body(_), "type") => body(BodyOperation::Type),
            (Value::Body(_), "enabled") => body(BodyOperation::Enable(flag)),
            (Value::Body(node), "group") => {
                return self.note_group(GroupUse::OfBody(node.clone()), value, source, site);
            }
            (Value::Collider(node, _), "group") => {
                return self.note_group(GroupUse::OfCollider(node.clone()), value, source, site);
            }
            (Value::Collider(node, pick), _) => {
                let change = match name {
                    "size" | "radius" | "offset" | "points" => ColliderOperation::Reshape,
                    "density" | "friction" | "restitution" => ColliderOperation::Material,
                    "sensor" => ColliderOperation::Sensor(flag),
                    "enabled" => ColliderOperation::Enable(flag),
                    _ => return,
                };
                Act::Collider(node.clone(), *pick, change)
            }
            (Value::Unknown, "sensor") => Act::Collider(
                NodeRef::UNKNOWN,
                ColliderPick::Any(ShapeFilter::Any),
                ColliderOperation::Sensor(flag),
            ),
            (Value::Outline(node, pick), _) => {
                Act::Collider(node.clone(), *pick, ColliderOperation::Reshape)
            }
            _ => return,
        };
        self.note(site, act);
    }

    fn set_node_property(&mut self, node: &NodeRef, name: &str, value: &Value, site: Site) {
        let change = match (name, value.truth()) {
            ("parent", _) => return self.reparent(node, value, site),
            ("active", Some(false)) => Some(NodeOperation::Deactivate),
            ("active", _) => Some(NodeOperation::Activate),
            _ => transform_change(name),
        };
        change
            .into_iter()
            .for_each(|change| self.change_node(node, change, site));
    }

    pub(super) fn change_node(&mut self, node: &NodeRef, change: NodeOperation, site: Site) {
        if matches!(change, NodeOperation::Destroy | NodeOperation::Deactivate) {
            self.note_singled_out(node.side(), Value::Null, site);
        }
        self.note(site, Act::Node(node.clone(), change));
    }

    pub(super) fn reparent(&mut self, node: &NodeRef, parent: &Value, site: Site) {
        let stage_of = |node: &NodeRef| self.now.stages.get(&node.root).copied();
        match (stage_of(node), parent.node().and_then(stage_of)) {
            _ if *parent == Value::Null => self.change_node(node, NodeOperation::Deactivate, site),
            (_, Some(NodeStage::Detached)) => {}
            (stage, _) => {
                self.change_node(node, NodeOperation::Attach, site);
                if stage.is_some() {
                    self.now
                        .stages
                        .insert(node.root.clone(), NodeStage::JustAttached);
                }
            }
        }
    }
}

/// What assigning, or tweening, this property of a node does.
pub fn transform_change(property: &str) -> Option<NodeOperation> {
    match property {
        "position" | "worldPosition" | "x" | "y" => Some(NodeOperation::Move),
        "angle" | "rotation" | "worldRotation" | "eulerAngles" => Some(NodeOperation::Turn),
        "scale" | "worldScale" => Some(NodeOperation::Scale),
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
