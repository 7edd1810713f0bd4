//! A scene as a whole. Units are the designer's throughout: pixels, degrees and seconds, with y up.

use std::{collections::BTreeMap, path::PathBuf};

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

use super::{Handler, Node, NodePath};
use crate::rules::{CreatorVersion, Masks, Matrix, Query, RuleSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scene {
    pub name: String,
    pub rules: RuleSet,
    pub settings: Settings,
    pub matrix: Matrix,
    pub nodes: Vec<Node>,
    pub prefabs: Vec<Prefab>,
    /// The prefabs that clicks in the viewport spawn, in turn.
    pub spawn_on_click: Vec<String>,
    pub probes: Vec<Probe>,
    /// Handlers on the physics system, which hear every pair.
    pub handlers: Vec<Handler>,
    /// cocos2d-x: the table of kinds, and the names of the bits by number.
    pub kinds: Vec<MaskKind>,
    pub bit_names: BTreeMap<u8, String>,
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// None is the rule set's own.
    pub gravity: Option<Vec2>,
    pub fixed_time_step: f64,
    pub max_sub_steps: u32,
    pub auto_simulation: bool,
    /// Creator ignores this, and so do we.
    pub allow_sleep: bool,
    /// None takes exactly one step a frame. A rate runs the engine's accumulator, which can fall
    /// behind.
    pub frame_rate: Option<f64>,
    /// The design resolution.
    pub screen: Vec2,
    /// The release of Creator to follow, where releases differ. None is the 3.8.5 branch that the
    /// traces are of.
    pub creator_version: Option<CreatorVersion>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: None,
            fixed_time_step: 1.0 / 60.0,
            max_sub_steps: 1,
            auto_simulation: true,
            allow_sleep: true,
            frame_rate: None,
            screen: Vec2::new(1280.0, 720.0),
            creator_version: None,
        }
    }
}

/// Nodes to spawn. Paths inside it start with the root's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prefab {
    /// For a Creator prefab, its file relative to the project.
    pub name: String,
    pub root: Node,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Probe {
    pub name: String,
    pub query: Query,
    /// When set, the query's coordinates count from this node's world position.
    #[serde(default)]
    pub pinned_to: Option<NodePath>,
}

/// A row of the table of cocos2d-x kinds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Kind", default, deny_unknown_fields)]
pub struct MaskKind {
    pub name: String,
    pub masks: Masks,
}

/// The Creator project that a scene came from, where its scripts, prefabs and pictures are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Origin {
    pub project: PathBuf,
    /// Relative to the project, with `/`.
    pub file: String,
    /// The version of Creator that saved the project, such as "3.8.5".
    pub version: Option<String>,
    /// The project asks for box2d-wasm, which we run as the JavaScript Box2D.
    pub wasm: bool,
}

impl Scene {
    /// Its file in its project, or nothing if it has no project.
    pub fn file(&self) -> &str {
        self.origin.as_ref().map_or("", |origin| &origin.file)
    }
}
