//! What the probe says in JSON. The numbers that come with a frame are in `rows`.
//!
//! Ids here are the page's own. Nodes count from 1, with 0 for the scene, and components from 0.

use std::sync::Arc;

use serde::Deserialize;

use crate::{
    capture::Damage,
    frame::{BodyChange, ColliderChange, PoseChange, RealBackEnd},
    geometry::Vec2,
    message::Message,
    rules::{ContactCall, Matrix, Query},
    scene::{Body, Collider, Joint},
};

/// Why we stop listening to a page.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// With the decoder's own words, or the name of the part.
    Malformed(String),
    /// The name of what there is too much of.
    TooMuch(&'static str),
    Unsound(Damage),
}

impl Fault {
    pub fn malformed(part: &str) -> Self {
        Self::Malformed(part.to_owned())
    }

    pub fn message(&self) -> Message {
        match self {
            Self::Malformed(cause) => msg!("attach-malformed", cause = cause),
            Self::TooMuch(what) => msg!("attach-too-much", what = *what),
            Self::Unsound(damage) => msg!("attach-malformed", cause = damage.message()),
        }
    }
}

impl From<Damage> for Fault {
    fn from(damage: Damage) -> Self {
        Self::Unsound(damage)
    }
}

#[derive(Deserialize)]
pub enum PageMessage {
    Frame(Box<FrameReport>),
    /// For the last frame, from a game that stands still.
    Answers(Vec<AnswerReport>),
    /// `frame` counts those that this page has sent.
    Picture {
        frame: u32,
        corners: [Vec2; 4],
    },
    Hidden(bool),
    /// The probe has stopped, for this reason.
    Fault(String),
}

/// It has only what has changed since the last one.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FrameReport {
    pub engine: Option<EngineReport>,
    pub settings: Option<SettingsReport>,
    pub matrix: Option<Matrix>,
    pub launched: Option<AssetReport>,
    pub nodes: Vec<NodeReport>,
    pub components: Vec<ComponentReport>,
    /// Each after its fixture's key.
    pub shapes: Vec<(u32, ShapeReport)>,
    pub sites: Vec<Site>,

    pub view: Option<[Vec2; 4]>,
    pub tree_root: Option<u32>,
    pub notes: Vec<Note>,
    pub answers: Vec<AnswerReport>,
    pub steps: u32,
    pub seconds: f64,
    /// Frames before it, and entries of its own log, that were not sent.
    pub missed: u32,
    pub left_out: u32,
    /// A breakpoint has paused the game.
    pub has_stopped: bool,
}

/// A callback's number, and its handler's site.
pub type SubscriptionReport = (usize, usize);

#[derive(Deserialize)]
pub struct EngineReport {
    pub version: String,
    pub back_end: RealBackEnd,
    pub has_bare_fixtures: bool,
    pub subscriptions: Vec<SubscriptionReport>,
}

#[derive(Deserialize)]
pub struct SettingsReport {
    pub gravity: Vec2,
    pub enabled: bool,
    pub auto_simulation: bool,
    pub paused: bool,
    pub fixed_time_step: f64,
    pub max_sub_steps: f64,
    pub screen: Vec2,
}

/// A scene or a prefab.
#[derive(Clone, Deserialize, PartialEq, Eq, Hash)]
pub struct AssetReport {
    pub uuid: String,
    pub name: String,
}

#[derive(Deserialize)]
pub struct NodeReport {
    pub id: u32,
    pub name: String,
    /// None until it has been in a scene.
    pub path: Option<String>,
    pub parent: Option<u32>,
    pub active: bool,
    pub active_in_hierarchy: bool,
    pub destroyed: bool,
    pub in_scene_file: bool,
    pub asset: Option<AssetReport>,
    /// The root of its prefab, and its path from there.
    pub in_prefab: Option<(u32, String)>,
}

#[derive(Deserialize)]
pub struct ComponentReport {
    pub id: u32,
    pub node: u32,
    pub role: Role,
    /// None once it is destroyed.
    pub now: Option<ComponentState>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Body,
    Collider,
    Joint,
    Script,
}

#[derive(Deserialize)]
pub struct ComponentState {
    pub on: bool,
    pub data: ComponentData,
}

#[derive(Deserialize)]
pub enum ComponentData {
    Body(Body),
    Collider {
        settings: Collider,
        ordinal: u32,
        body: Option<u32>,
        subscriptions: Vec<SubscriptionReport>,
    },
    Joint {
        settings: Joint,
        link: Option<u32>,
    },
    Script {
        enabled: bool,
        class: String,
        /// Its file's uuid, in short.
        id: String,
    },
}

/// In metres, in its body's frame. The last two are what wasm was told to build from.
#[derive(Deserialize)]
pub enum ShapeReport {
    Circle {
        center: Vec2,
        radius: f64,
    },
    Polygon {
        vertices: Arc<[Vec2]>,
        normals: Arc<[Vec2]>,
        skin: f64,
        centroid: Vec2,
    },
    Segment {
        ends: [Vec2; 2],
        radius: f64,
    },
    Box {
        half_size: Vec2,
        center: Vec2,
    },
    Hull(Vec<Vec2>),
}

/// A place in the game's code. They are numbered as they come.
#[derive(Deserialize)]
pub enum Site {
    Stack(String),
    Function(FunctionSite),
}

#[derive(Deserialize)]
pub struct FunctionSite {
    pub name: String,
    pub class: String,
    /// Of the class.
    pub id: String,
    /// How its code begins.
    pub text: String,
}

#[derive(Deserialize)]
pub struct Note {
    pub phase: usize,
    /// The callback under way, by its place among the log's rows, and who was being told.
    pub during: Option<(usize, usize)>,
    /// Negative if it is not known.
    pub site: i64,
    pub what: Happening,
}

#[derive(Deserialize)]
pub enum Happening {
    ContactCall(u32, ContactCall),
    Change(ChangeReport),
    Query(AnswerReport),
    Said(Level, String),
    /// The exception before it has left Box2D's step.
    StepAbandoned,
    /// For each row, the bits that the user's change has flipped.
    Cells(Box<[u32; 32]>),
}

#[derive(Clone, Copy, Deserialize)]
pub enum Level {
    Log,
    Warning,
    Complaint,
    Exception,
}

/// A change, and what the engine was seen to make of it.
#[derive(Deserialize)]
pub struct ChangeReport {
    pub action: Change,
    pub is_locked: bool,
    pub is_stepping: bool,
    pub threw: bool,
    pub switched_body: bool,
    pub switched_other: bool,
    /// The frame ended with fixtures that were built before it.
    pub is_stale: bool,
}

/// Those of our actions that the probe can see.
#[derive(Deserialize)]
pub enum Change {
    SetParent {
        node: u32,
        parent: Option<u32>,
        keep_world: bool,
    },
    SetActive(u32, bool),
    Move(u32, PoseChange),
    Destroy(u32),
    SetEnabled(u32, bool),
    DestroyComponent(u32),
    Body(u32, BodyChange),
    Collider(u32, ColliderChange),
}

#[derive(Deserialize)]
pub struct AnswerReport {
    pub query: Query,
    pub hits: Vec<HitReport>,
    pub throws: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct HitReport {
    pub collider: u32,
    pub piece: u32,
    pub point: Vec2,
    pub normal: Vec2,
    pub fraction: f64,
}
