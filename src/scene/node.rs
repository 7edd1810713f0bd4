//! Nodes, and the components that they carry.

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

use super::{Body, Collider, Foreign, Joint, Script, UiTransform, Widget, identity::NodeIdentity};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Node {
    pub name: String,
    pub active: bool,
    pub position: Vec2,
    /// About z, anticlockwise.
    pub angle: f64,
    pub scale: Vec2,
    /// Creator's nodes are 3D, and games flip sprites by turning them about y. With `angle`, these
    /// turns about x and y are the node's Euler angles, applied as Creator does: y, then z,
    /// then x, outermost first.
    pub tilt: Vec2,
    pub z: f64,
    pub scale_z: f64,
    /// Creator's layer, as a bit. A touch reaches the node only through a camera that shows it.
    pub layer: u32,
    /// Their order is the order in which they load, which the engine's results depend on.
    pub components: Vec<Component>,
    pub children: Vec<Node>,
    /// The prefab that this node is an instance of. Its content is already here.
    pub prefab: Option<String>,
    #[serde(skip)]
    pub identity: NodeIdentity,
}

impl Default for Node {
    fn default() -> Self {
        Self {
            name: String::new(),
            active: true,
            position: Vec2::ZERO,
            angle: 0.0,
            scale: Vec2::ONE,
            tilt: Vec2::ZERO,
            z: 0.0,
            scale_z: 1.0,
            layer: Self::UI_LAYER,
            components: Vec::new(),
            children: Vec::new(),
            prefab: None,
            identity: NodeIdentity::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Component {
    Body(Body),
    Collider(Collider),
    Joint(Joint),
    UiTransform(UiTransform),
    Widget(Widget),
    Script(Script),
    Foreign(Foreign),
}

impl Component {
    pub fn is_enabled(&self) -> bool {
        match self {
            Self::Body(Body { enabled, .. })
            | Self::Collider(Collider { enabled, .. })
            | Self::Joint(Joint { enabled, .. })
            | Self::Widget(Widget { enabled, .. })
            | Self::Script(Script { enabled, .. })
            | Self::Foreign(Foreign { enabled, .. }) => *enabled,
            Self::UiTransform(_) => true,
        }
    }

    pub fn set_enabled(&mut self, on: bool) {
        match self {
            Self::Body(Body { enabled, .. })
            | Self::Collider(Collider { enabled, .. })
            | Self::Joint(Joint { enabled, .. })
            | Self::Widget(Widget { enabled, .. })
            | Self::Script(Script { enabled, .. })
            | Self::Foreign(Foreign { enabled, .. }) => *enabled = on,
            Self::UiTransform(_) => {}
        }
    }

    pub fn as_body(&self) -> Option<&Body> {
        if let Self::Body(body) = self {
            Some(body)
        } else {
            None
        }
    }

    pub fn as_collider(&self) -> Option<&Collider> {
        if let Self::Collider(collider) = self {
            Some(collider)
        } else {
            None
        }
    }
}

/// A node's local transform in the plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub position: Vec2,
    pub angle: f64,
    pub scale: Vec2,
}

impl Node {
    /// `Layers.Enum.UI_2D`.
    pub const UI_LAYER: u32 = 1 << 25;

    /// Lets go of every node that it or its descendants name.
    pub fn forget_references(&mut self) {
        for component in &mut self.components {
            match component {
                Component::Joint(joint) => joint.connected = None,
                Component::Widget(widget) => widget.target = None,
                Component::Collider(collider) => collider.handlers.clear(),
                Component::Script(Script { properties, .. })
                | Component::Foreign(Foreign { properties, .. }) => properties.clear(),
                Component::Body(_) | Component::UiTransform(_) => {}
            }
        }
        for child in &mut self.children {
            child.forget_references();
        }
    }

    pub fn placement(&self) -> Placement {
        Placement {
            position: self.position,
            angle: self.angle,
            scale: self.scale,
        }
    }

    pub fn place(&mut self, placement: Placement) {
        self.position = placement.position;
        self.angle = placement.angle;
        self.scale = placement.scale;
    }

    /// The first body, which is the one that the node's colliders and joints use.
    pub fn body(&self) -> Option<&Body> {
        self.components.iter().find_map(Component::as_body)
    }

    pub fn colliders(&self) -> impl Iterator<Item = &Collider> {
        self.components.iter().filter_map(Component::as_collider)
    }
}
