//! What reading the engine's properties gives, and what assigning them does.
//!
//! A name that no script declares grows by each member that is read of it, until it is one that we
//! know. `cc.PhysicsSystem2D` is only `External("PhysicsSystem2D")`, but its `instance` is the
//! physics system.

use super::{Interpreter, Value};
use crate::{
    rules::RayMode,
    script::reading::{
        Act, BodyOperation, ColliderOperation, ColliderPick, CopiedVector, GroupUse, NodeOperation,
        NodeRef, NodeStep, OldApi, Root, ShapeFilter, SharedKind, Site,
        follow::{assignments::AssignedValue, value::LabelKind},
    },
};

const LONGEST_EXTERNAL_NAME: usize = 200;

impl Interpreter<'_> {
    pub fn engine_property(&mut self, object: &Value, name: &str, site: Site) -> Value {
        if let Value::Collider(..) = object {
            self.note_member_of_collider(name);
        }
        let side = self.side_of(object);
        let label = |kind| Value::Label(kind, side);
        match (object, name) {
            (Value::External(path), _) => external_member(path, name),
            (Value::Shared(kind), _) => self.shared_property(*kind, name, site),
            (Value::AreaResults { .. } | Value::RayHits(_), _) => Value::Unknown,
            (Value::PhysicsSystem, "collisionMatrix") => Value::CollisionMatrix,
            (Value::PhysicsSystem, "gravity") => {
                self.note_copy_read(CopiedVector::Gravity, site);
                Value::Unknown
            }

            (Value::Node(node), "parent") => Value::Node(node.with_step(NodeStep::Parent)),
            (Value::Node(node), "children") => {
                Value::collection_of(Value::Node(node.with_step(NodeStep::AnyChild)))
            }
            (Value::Node(_), "scene") => Value::Node(Root::Scene.into()),
            // A prefab's root, which the prefab stands for already.
            (Value::Node(_), "data") => object.clone(),
            (Value::Node(node), "position" | "x" | "y") => Value::LocalPosition(node.clone()),

            (Value::Node(_), "layer") => Value::Layer,
            (Value::Node(_), "right" | "up" | "forward") => Value::Direction,
            (Value::Node(_), "group" | "groupIndex") => {
                self.record(site, Act::Creator2(OldApi::ReadNodeGroup));
                Value::Unknown
            }

            (Value::Collider(..), "sensor") => {
                self.run.handler.checks_manifold = true;
                Value::Unknown
            }
            (Value::Collider(node, _), "body") => Value::Body(node.clone()),
            (Value::Collider(node, pick), "size" | "offset" | "points") => {
                Value::ColliderGeometry(node.clone(), *pick)
            }
            (Value::Collider(..), "group") => label(LabelKind::Group),
            (Value::Body(_), "group") => label(LabelKind::BodyGroup),
            (Value::Collider(..), "tag") => label(LabelKind::Tag),
            (Value::Collider(..) | Value::Node(_), "name" | "uuid") => label(LabelKind::Name),
            (Value::Body(node), "linearVelocity") => {
                self.note_copy_read(CopiedVector::Velocity(node.clone()), site);
                Value::Velocity {
                    read_at: site,
                    is_speed: false,
                }
            }

            // A part of a vector or a box comes from where the whole does.
            (
                Value::LocalPosition(_)
                | Value::WorldPosition { .. }
                | Value::Direction
                | Value::Velocity { .. },
                "x" | "y" | "center" | "origin",
            ) => object.clone(),
            (
                Value::LocalPosition(_) | Value::WorldPosition { .. },
                "xMin" | "yMin" | "xMax" | "yMax",
            ) => object.clone(),

            (_, "worldPosition") => Value::NODE_CENTRE,
            (_, "worldAABB") => Value::WORLD_POSITION,
            (_, "isValid") if object.node().is_some() => Value::PresenceTest,
            (_, "node") => Value::Node(object.node_or_unknown().clone()),
            // Most likely of a ray's hit.
            (Value::Unknown | Value::FirstHit(_), "collider") => Value::ANY_COLLIDER,
            _ => Value::Unknown,
        }
    }

    pub fn set_engine_property(&mut self, object: &Value, name: &str, assigned: &AssignedValue) {
        self.record_saved_property(object, name, assigned);
        let AssignedValue { value, site, .. } = *assigned;
        match (object, name) {
            (Value::Node(node), _) => self.set_node_property(node, name, value, site),
            (Value::Body(node), _) => self.set_body_property(node, name, assigned),
            (Value::Collider(node, pick), _) => {
                self.note_member_of_collider(name);
                self.set_collider_property(node, *pick, name, assigned);
            }
            (Value::ColliderGeometry(node, pick), _) => {
                let act = Act::Collider(node.clone(), *pick, ColliderOperation::Reshape);
                self.record(site, act);
            }
            (Value::OtherComponent(node), "contentSize" | "width" | "height") => {
                self.record(site, Act::Node(node.clone(), NodeOperation::Resize));
            }
            (Value::Shared(SharedKind::Contact), _) => self.set_contact_property(name, value, site),
            (Value::PhysicsSystem, "collisionMatrix") => self.record(site, Act::EditMatrix),
            (Value::PhysicsSystem, "gravity") => self.note_gravity_assigned(),
            // These two names give away what their object is.
            (Value::Unknown, "enabledContactListener") => {
                self.set_body_property(&NodeRef::UNKNOWN, name, assigned);
            }
            (Value::Unknown, "sensor") => {
                let pick = ColliderPick::Any(ShapeFilter::Any);
                self.set_collider_property(&NodeRef::UNKNOWN, pick, name, assigned);
            }
            _ => {}
        }
    }

    fn set_body_property(&mut self, node: &NodeRef, name: &str, assigned: &AssignedValue) {
        let AssignedValue { value, code, site } = *assigned;
        let change = |operation| Act::Body(node.clone(), operation);
        match name {
            "type" => self.record(site, change(BodyOperation::Type)),
            "enabled" => self.record(site, change(BodyOperation::Enable(value.truth()))),
            "enabledContactListener" => {
                self.record(site, change(BodyOperation::Listen(value.truth())));
            }
            "group" => self.record_group_use(GroupUse::OfBody(node.clone()), value, code, site),
            "linearVelocity" => {
                self.run.handler.sets_velocity = true;
                self.note_velocity_assigned(site);
            }
            _ => {}
        }
    }

    fn set_collider_property(
        &mut self,
        node: &NodeRef,
        pick: ColliderPick,
        name: &str,
        assigned: &AssignedValue,
    ) {
        let AssignedValue { value, code, site } = *assigned;
        if name == "group" {
            self.record_group_use(GroupUse::OfCollider(node.clone()), value, code, site);
            return;
        }
        let operation = match name {
            "size" | "radius" | "offset" | "points" => ColliderOperation::Reshape,
            "density" => ColliderOperation::Density,
            "friction" | "restitution" => ColliderOperation::Surface,
            "sensor" => ColliderOperation::Sensor(value.truth()),
            "enabled" => ColliderOperation::Enable(value.truth()),
            _ => return,
        };
        self.record(site, Act::Collider(node.clone(), pick, operation));
    }
}

fn external_member(path: &str, name: &str) -> Value {
    match (path, name) {
        // `cc.Vec2`, `math.Vec2` and an imported `Vec2` are the same.
        ("cc" | "math" | "window" | "globalThis", _) => Value::External(name.into()),
        ("PhysicsSystem2D", "instance") => Value::PhysicsSystem,
        // `BEGIN_CONTACT` is `'begin-contact'`.
        ("Contact2DType", _) => Value::Text(name.to_ascii_lowercase().replace('_', "-").into()),
        ("ERaycast2DType", _) => match RayMode::ALL.iter().position(|mode| mode.name() == name) {
            Some(index) => Value::Number(index as f64),
            None => Value::Unknown,
        },
        ("Layers.Enum" | "Layers.BitMask", _) => Value::Layer,
        ("Vec2" | "Vec3", "UNIT_X" | "UNIT_Y" | "RIGHT" | "UP") => Value::Direction,
        (_, "node") => Value::Node(NodeRef::UNKNOWN),
        _ => dotted_name(path, name),
    }
}

fn dotted_name(path: &str, name: &str) -> Value {
    if path.len() > LONGEST_EXTERNAL_NAME {
        return Value::Unknown;
    }
    Value::External(format!("{path}.{name}").into())
}
