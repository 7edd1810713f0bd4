//! Actions as a game's code would spell them, which reads the same in every language.

use super::{
    Action, BodyChange, ColliderChange, ComponentId, Frame, JointChange, NodeId, PoseChange,
    SystemChange,
};
use crate::{
    geometry::Vec2,
    rules::{MaskChange, PIXELS_PER_METRE},
    scene::{ColliderShape, Component},
};

/// To two decimal places. Adding zero turns -0 into 0.
fn number(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn pair(value: Vec2) -> String {
    format!("{}, {}", number(value.x), number(value.y))
}

/// An action may name a node that was never made.
fn node_name(frame: &Frame, id: NodeId) -> &str {
    frame.nodes.get(id).map_or("?", |node| &node.name)
}

fn owner_name(frame: &Frame, id: ComponentId) -> &str {
    match frame.components.get(id) {
        Some(component) => node_name(frame, component.node),
        None => "?",
    }
}

impl Action {
    pub fn describe(&self, frame: &Frame) -> String {
        let node = |id: &NodeId| node_name(frame, *id);
        let owner = |id: &ComponentId| owner_name(frame, *id);
        match self {
            Self::Contact(_, call) => call.code(),
            Self::Create { node, .. } => format!("instantiate({})", node.name),
            Self::SetParent {
                node: id,
                parent: Some(parent),
                ..
            } => {
                format!("{}.addChild({})", node(parent), node(id))
            }
            Self::SetParent { node: id, .. } => format!("{}.removeFromParent()", node(id)),
            Self::SetSiblingIndex(id, index) => format!("{}.setSiblingIndex({index})", node(id)),
            Self::Rename(_, name) => format!("name = {name:?}"),
            Self::SetActive(id, on) => format!("{}.active = {on}", node(id)),
            Self::Move(id, change) => format!("{}.{}", node(id), change.describe()),
            Self::Destroy(id) => format!("{}.destroy()", node(id)),
            Self::AddComponent(id, _) => format!("{}.addComponent(…)", node(id)),
            Self::SetEnabled(id, on) => format!("{}.enabled = {on}", owner(id)),
            Self::SetExecutionOrder(_, order) => format!("@executionOrder({order})"),
            Self::DestroyComponent(id) => format!("{}.getComponent(…).destroy()", owner(id)),
            Self::Replace(id, data) if let Component::Foreign(foreign) = &**data => {
                format!("{}.getComponent({})", owner(id), foreign.class)
            }
            Self::Replace(id, _) | Self::ReloadCollider(id) => {
                format!("{}.getComponent(…)", owner(id))
            }
            Self::Body(id, change) => format!("{}.{}", owner(id), change.describe(frame)),
            Self::Collider(id, change) => format!("{}.{}", owner(id), change.describe(frame)),
            Self::Joint(id, JointChange::Apply) => format!("{}.joint.apply()", owner(id)),
            Self::Joint(id, _) => format!("{}.joint = …", owner(id)),
            Self::System(SystemChange::Gravity(gravity)) => {
                format!("gravity = ({})", pair(*gravity))
            }
            Self::System(SystemChange::Matrix(_) | SystemChange::MatrixCells { .. }) => {
                "collisionMatrix[…] = …".to_owned()
            }
            Self::System(_) => "PhysicsSystem2D.instance…".to_owned(),
            Self::LoadScene { scene, .. } => format!("loadScene({:?})", scene.name),
            Self::Grab(id, _) => format!("grab({})", node(id)),
            Self::Drag(to) => format!("drag({})", pair(*to)),
            Self::Release => "release()".to_owned(),
            Self::SetFlag(name, on) => format!("{name} = {on}"),
            Self::Count(name, amount) => format!("{name} += {}", number(*amount)),
        }
    }
}

impl PoseChange {
    fn describe(self) -> String {
        match self {
            Self::Position(to) => format!("setPosition({})", pair(to.truncate())),
            Self::WorldPosition(to) => format!("setWorldPosition({})", pair(to.truncate())),
            Self::Scale(to) | Self::WorldScale(to) => format!("setScale({})", pair(to.truncate())),
            Self::Rotation(to) | Self::WorldRotation(to) => {
                let degrees = 2.0 * libm::atan2(to.z, to.w).to_degrees();
                format!("angle = {}", number(degrees))
            }
        }
    }
}

impl BodyChange {
    fn describe(self, frame: &Frame) -> String {
        match self {
            Self::Kind(kind) => format!("type = {kind:?}"),
            Self::Group(group) => format!("body.group = {}", frame.matrix().label(group)),
            Self::Listens(on) => format!("enabledContactListener = {on}"),
            Self::Bullet(on) => format!("bullet = {on}"),
            Self::AwakeOnLoad(on) => format!("awakeOnLoad = {on}"),
            Self::AllowSleep(on) => format!("allowSleep = {on}"),
            Self::FixedRotation(on) => format!("fixedRotation = {on}"),
            Self::GravityScale(to) => format!("gravityScale = {}", number(to)),
            Self::LinearDamping(to) => format!("linearDamping = {}", number(to)),
            Self::AngularDamping(to) => format!("angularDamping = {}", number(to)),
            Self::Velocity(to) => format!("linearVelocity = ({})", pair(to / PIXELS_PER_METRE)),
            Self::AngularVelocity(to) => format!("angularVelocity = {}", number(to.to_radians())),
            Self::Awake(true) => "wakeUp()".to_owned(),
            Self::Awake(false) => "sleep()".to_owned(),
            Self::Force { force, .. } => format!("applyForce({})", pair(force)),
            Self::Torque { torque, .. } => format!("applyTorque({})", number(torque)),
            Self::Impulse { impulse, .. } => format!("applyLinearImpulse({})", pair(impulse)),
            Self::AngularImpulse { impulse, .. } => {
                format!("applyAngularImpulse({})", number(impulse))
            }
        }
    }
}

impl ColliderChange {
    fn describe(&self, frame: &Frame) -> String {
        match *self {
            Self::Shape(ColliderShape::Box { size }) => format!("size = ({})", pair(size)),
            Self::Shape(ColliderShape::Circle { radius }) => format!("radius = {}", number(radius)),
            Self::Shape(_) => "points = […]".to_owned(),
            Self::Offset(to) => format!("offset = ({})", pair(to)),
            Self::Sensor(on) => format!("sensor = {on}"),
            Self::Density(to) => format!("density = {}", number(to)),
            Self::Friction(to) => format!("friction = {}", number(to)),
            Self::Restitution(to) => format!("restitution = {}", number(to)),
            Self::Tag(to) => format!("tag = {to}"),
            Self::Group(group) => format!("group = {}", frame.matrix().label(group)),
            Self::Mask(MaskChange::Group(group)) => format!("setGroup({group})"),
            Self::Mask(MaskChange::Category(bits)) => format!("setCategoryBitmask({bits:#x})"),
            Self::Mask(MaskChange::ContactTest(bits)) => {
                format!("setContactTestBitmask({bits:#x})")
            }
            Self::Mask(MaskChange::Collision(bits)) => format!("setCollisionBitmask({bits:#x})"),
            Self::Apply => "apply()".to_owned(),
        }
    }
}
