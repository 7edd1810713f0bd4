//! Components that physics does not read: the game's scripts, and the rest of the engine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::NodePath;

pub type Properties = BTreeMap<String, Value>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    pub enabled: bool,
    /// Relative to the project, with `/`.
    pub file: String,
    pub properties: Properties,
}

impl Default for Script {
    fn default() -> Self {
        Self {
            enabled: true,
            file: String::new(),
            properties: Properties::new(),
        }
    }
}

/// Any other engine component, such as `cc.Sprite` or `cc.Canvas`, with its fields as Creator saved
/// them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Foreign {
    pub enabled: bool,
    pub class: String,
    pub properties: Properties,
}

impl Foreign {
    /// Whether it is enabled and of this class, or of its name in Creator 3.0, which ends in
    /// `Component`.
    pub fn is_enabled_as(&self, class: &str) -> bool {
        self.enabled && self.class.trim_end_matches("Component") == class
    }
}

impl Default for Foreign {
    fn default() -> Self {
        Self {
            enabled: true,
            class: String::new(),
            properties: Properties::new(),
        }
    }
}

/// A saved property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    /// The class is the saved `__type__`, such as `cc.Vec2`, or empty for a plain object.
    Object(String, Properties),
    Node(NodePath),
    /// A node, and a place in its list of components.
    Component(NodePath, usize),
    /// By uuid.
    Asset(String),
}
