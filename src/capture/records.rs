//! The records of a capture, and those among them that describe the scene.
//!
//! These types are a saved format: every name in them is written to files. They borrow only what is
//! a saved format already, such as a scene's components, actions, and the names of verdicts. A new
//! field needs `#[serde(default)]`, and any other change needs a new version of recordings.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use super::{
    log_records::{InputRecord, LogRecord},
    world_records::{
        BodyRecord, ContactRecord, FixtureRecord, JointRecord, OverlapRecord, OverlapShapeRecord,
        TreeRecord,
    },
};
use crate::{
    frame::{
        ColliderState, ComponentId, Frame, Handlers, LiveComponent, LiveNode, NodeId, Pose,
        Presence, RealEngine, Subscription, System,
    },
    geometry::Vec2,
    rules::{CreatorVersion, Matrix, RuleSet},
    scene::{Component, Handler, Node},
};

/// A record holds until another with the same key takes its place. None removes what had that key.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Record {
    Settings(SettingsRecord),
    Matrix(Arc<Matrix>),
    RealEngine(Option<Arc<RealEngine>>),
    GameView(Option<[Vec2; 4]>),
    Handlers(HandlersRecord),
    /// Nodes, poses and components are never removed. A new one has the next free id.
    Node(NodeId, NodeRecord),
    Pose(NodeId, PoseRecord),
    Component(ComponentId, ComponentRecord),

    /// Keys count up in the order of creation.
    Body(u32, Option<BodyRecord>),
    Fixture(u32, Option<FixtureRecord>),
    /// By the engine's own number for the node.
    Tree(u32, Option<TreeRecord>),
    TreeRoot(Option<u32>),
    /// By serial number.
    Contact(u64, Option<ContactRecord>),
    /// By its place in the order of creation.
    Joint(u32, Option<JointRecord>),
    /// The builtin back end's colliders, by their places in its list.
    OverlapShape(u32, Option<OverlapShapeRecord>),
    /// By serial number.
    Overlap(u64, Option<OverlapRecord>),

    /// These two belong to their own frame alone, and are in the order in which they happened.
    Log(LogRecord),
    Input(InputRecord),
    EndOfFrame(ClockRecord),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SettingsRecord {
    rules: RuleSet,
    #[serde(default)]
    creator_version: Option<CreatorVersion>,
    gravity: Vec2,
    enabled: bool,
    auto_simulation: bool,
    paused: bool,
    fixed_time_step: f64,
    max_sub_steps: u32,
    frame_rate: Option<f64>,
    screen: Vec2,
}

impl SettingsRecord {
    pub fn of(frame: &Frame) -> Self {
        let system = frame.system();
        Self {
            rules: frame.rules(),
            creator_version: frame.rules().release.version,
            gravity: system.gravity,
            enabled: system.enabled,
            auto_simulation: system.auto_simulation,
            paused: system.paused,
            fixed_time_step: system.fixed_time_step,
            max_sub_steps: system.max_sub_steps,
            frame_rate: system.frame_rate,
            screen: system.screen,
        }
    }

    /// Playing paces itself by these, so they must be lengths of time that it can wait for.
    pub fn has_sound_times(&self) -> bool {
        let is_sound = |number: f64| number > 0.0 && number.is_finite();
        is_sound(self.fixed_time_step) && self.frame_rate.is_none_or(is_sound)
    }

    pub fn write_to(self, frame: &mut Frame) {
        frame.rules = self.rules.in_version(self.creator_version);
        frame.system = System {
            gravity: self.gravity,
            enabled: self.enabled,
            auto_simulation: self.auto_simulation,
            paused: self.paused,
            fixed_time_step: self.fixed_time_step,
            max_sub_steps: self.max_sub_steps,
            frame_rate: self.frame_rate,
            screen: self.screen,
            ..System::default()
        };
    }
}

/// In seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ClockRecord {
    steps: u32,
    dt: f64,
    time: f64,
    accumulator: f64,
}

impl ClockRecord {
    pub fn of(frame: &Frame) -> Self {
        let system = frame.system();
        Self {
            steps: frame.sub_steps(),
            dt: system.dt,
            time: system.time,
            accumulator: system.accumulator,
        }
    }

    pub fn write_to(self, frame: &mut Frame) {
        frame.sub_step = self.steps;
        frame.system.dt = self.dt;
        frame.system.time = self.time;
        frame.system.accumulator = self.accumulator;
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct HandlersRecord {
    on_system: Arc<[Handler]>,
    runs: BTreeMap<(Option<ComponentId>, usize), u32>,
    counters: BTreeMap<String, f64>,
    flags: BTreeMap<String, bool>,
}

impl HandlersRecord {
    pub fn of(handlers: &Handlers) -> Self {
        let Handlers {
            on_system,
            runs,
            counters,
            flags,
        } = handlers.clone();
        Self {
            on_system,
            runs,
            counters,
            flags,
        }
    }

    pub fn into_handlers(self) -> Handlers {
        let Self {
            on_system,
            runs,
            counters,
            flags,
        } = self;
        Handlers {
            on_system,
            runs,
            counters,
            flags,
        }
    }
}

/// See [`LiveNode`] for the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct NodeRecord {
    name: Arc<str>,
    path: Arc<str>,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    components: Vec<ComponentId>,
    #[serde(default)]
    layer: Option<u32>,
    active: bool,
    active_in_hierarchy: bool,
    doomed: bool,
    destroyed: bool,
    spawned: bool,
    prefab: Option<Arc<str>>,
    made_with: (NodeId, Arc<str>),
    saved_in: Option<Arc<str>>,
    has_path: bool,
}

impl NodeRecord {
    pub fn of(node: &LiveNode) -> Self {
        Self {
            name: node.name.clone(),
            path: node.path.clone(),
            parent: node.parent,
            children: node.children.clone(),
            components: node.components.to_vec(),
            layer: Some(node.layer),
            active: node.active,
            active_in_hierarchy: node.active_in_hierarchy,
            doomed: node.is_doomed,
            destroyed: node.is_destroyed,
            spawned: node.is_spawned,
            prefab: node.prefab.clone(),
            made_with: node.made_with.clone(),
            saved_in: node.saved_in.clone(),
            has_path: node.has_path,
        }
    }

    pub fn into_node(self) -> LiveNode {
        LiveNode {
            name: self.name,
            path: self.path,
            parent: self.parent,
            children: self.children,
            components: self.components.into(),
            layer: self.layer.unwrap_or(Node::UI_LAYER),
            active: self.active,
            active_in_hierarchy: self.active_in_hierarchy,
            is_doomed: self.doomed,
            is_destroyed: self.destroyed,
            is_spawned: self.spawned,
            prefab: self.prefab,
            made_with: self.made_with,
            saved_in: self.saved_in,
            has_path: self.has_path,
        }
    }
}

/// Relative to the parent, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PoseRecord {
    position: DVec3,
    rotation: DQuat,
    scale: DVec3,
}

impl PoseRecord {
    pub fn of(pose: &Pose) -> Self {
        Self {
            position: pose.position,
            rotation: pose.rotation,
            scale: pose.scale,
        }
    }

    pub fn into_pose(self) -> Pose {
        Pose {
            position: self.position,
            rotation: self.rotation,
            scale: self.scale,
        }
    }
}

/// See [`LiveComponent`] for the fields. What it has in the world is said by the world's records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ComponentRecord {
    node: NodeId,
    data: SharedComponent,
    on: bool,
    loaded: bool,
    destroyed: bool,
    link: Option<NodeId>,
    execution_order: i32,
    ordinal: u32,
    /// For a collider that has loaded.
    collider: Option<LoadedCollider>,
}

/// Most components never change, and then comparing their addresses is enough.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct SharedComponent(Arc<Component>);

impl PartialEq for SharedComponent {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct LoadedCollider {
    body: Option<ComponentId>,
    built: bool,
    shunned_group: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    subscriptions: Option<Arc<[Subscription]>>,
}

impl ComponentRecord {
    pub fn of(component: &LiveComponent) -> Self {
        let collider = match &component.state {
            Presence::Collider(state) => Some(LoadedCollider {
                body: state.body,
                built: state.is_built,
                shunned_group: state.shunned_group,
                subscriptions: state.subscriptions.clone(),
            }),
            Presence::Nothing | Presence::Body(_) | Presence::Joint(_) => None,
        };
        Self {
            node: component.node,
            data: SharedComponent(component.data.clone()),
            on: component.is_on,
            loaded: component.is_loaded,
            destroyed: component.is_destroyed,
            link: component.link,
            execution_order: component.execution_order,
            ordinal: component.ordinal,
            collider,
        }
    }

    pub fn into_component(self) -> LiveComponent {
        let state = match self.collider {
            Some(loaded) => Presence::Collider(ColliderState {
                body: loaded.body,
                is_built: loaded.built,
                shunned_group: loaded.shunned_group,
                subscriptions: loaded.subscriptions,
                ..ColliderState::default()
            }),
            None => Presence::Nothing,
        };
        LiveComponent {
            node: self.node,
            data: self.data.0,
            is_on: self.on,
            is_loaded: self.loaded,
            is_destroyed: self.destroyed,
            link: self.link,
            execution_order: self.execution_order,
            ordinal: self.ordinal,
            state,
        }
    }
}
