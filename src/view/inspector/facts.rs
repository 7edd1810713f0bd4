//! What the Inspector tells about the selection, apart from its fields.

use std::borrow::Cow;

use crate::{
    diagnose::{
        findings::hangs_from_bone,
        kinds::{Kind, KindId},
    },
    frame::{Frame, NodeId},
    geometry::Vec2,
    message::Message,
    physics::BodyKind,
    rules::PIXELS_PER_METRE,
    scene::{self, Component, Node, Scene, differences},
    view::{
        contacts::ContactLists, groups::KindForm, scripting::colliders_on_bones, short_name, world,
    },
    workspace::{Item, Workspace},
};

/// Of the selection, and of what the run has changed in a node.
const MOST_LISTED: usize = 12;

/// What the Inspector is about: the last thing that was picked.
#[derive(Debug, PartialEq)]
pub enum Inspected<'w> {
    Scene,
    Node(NodeId),
    Kind(&'w KindId),
    Prefab(&'w str),
}

impl<'w> Inspected<'w> {
    pub fn of(workspace: &'w Workspace) -> Self {
        match workspace.selection.last() {
            Some(Item::Kind(id)) => Self::Kind(id),
            Some(Item::Prefab(name)) => Self::Prefab(name),
            _ => match workspace.selected_nodes().last() {
                Some(&id) => Self::Node(id),
                None => Self::Scene,
            },
        }
    }
}

pub struct NodeFacts<'w> {
    /// What the fields show: the document's node or, for one that was spawned, the run's.
    pub node: Cow<'w, Node>,
    /// Where a change goes, unless that is simply to this node of the document.
    pub scope: Option<Message>,
    /// If several things are selected: the first few, and how many more there are.
    pub selected: Vec<Item>,
    pub more_selected: usize,
    pub kind_notes: Vec<KindNote>,
    pub motion_title: Message,
    pub motion: Vec<MotionLine>,
    pub placement_title: Message,
    pub contacts: ContactLists,
    pub changed_by_run: Vec<Message>,
}

/// Says that a change to a node is that node's alone, or may not hold.
pub enum KindNote {
    Hint(Message),
    /// The place to change all that are like it.
    Link(KindId),
    Warning(Message),
}

pub struct MotionLine {
    pub text: Message,
    pub tip: Message,
}

impl<'w> NodeFacts<'w> {
    pub fn of(workspace: &'w Workspace, id: NodeId) -> Self {
        let frame = workspace.frame();
        let live = frame.export_alone(id);
        let mut facts = Self {
            node: Cow::Owned(live),
            scope: Some(msg!("inspector-spawned")),
            selected: Vec::new(),
            more_selected: 0,
            kind_notes: kind_notes(workspace, id),
            motion_title: msg!("inspector-now", frame = frame.number()),
            motion: motion(frame, id),
            placement_title: msg!("inspector-placement"),
            contacts: ContactLists::of(workspace, id),
            changed_by_run: Vec::new(),
        };
        if frame.real_engine().is_some() {
            facts.scope = Some(msg!("attach-node-as-it-is"));
        }
        if workspace.selection.len() > 1 {
            facts.selected = workspace
                .selection
                .iter()
                .take(MOST_LISTED)
                .cloned()
                .collect();
            facts.more_selected = workspace.selection.len() - facts.selected.len();
        }
        if let Some((_, saved)) = workspace.saved_node(id) {
            // The document is ahead of an outdated run, and the user's own edit would pass for the
            // work of a script.
            let mut at_start = Some(saved);
            if workspace.run.is_outdated() {
                at_start = scene::find(&workspace.run.scene_on_show().nodes, &frame.node(id).path);
            }
            if let Some(at_start) = at_start {
                facts.changed_by_run = physics_changes(at_start, &facts.node);
            }
            facts.node = Cow::Borrowed(saved);
            facts.placement_title = msg!("inspector-at-start");
            facts.scope = match workspace.selected_nodes().len() {
                0 | 1 => None,
                count => Some(msg!("inspector-several", count = count)),
            };
        }
        facts
    }
}

fn kind_notes(workspace: &Workspace, node: NodeId) -> Vec<KindNote> {
    let frame = workspace.frame();
    let kinds = &workspace.collisions.kinds;
    let is_spawned = frame.node(node).is_spawned;
    let mut notes = Vec::new();
    if colliders_on_bones(workspace)
        .iter()
        .any(|&id| frame.component(id).node == node)
    {
        notes.push(KindNote::Warning(hangs_from_bone(&frame.node(node).name)));
    }
    for collider in frame.colliders_of(node) {
        let Some(kind) = kinds.of_collider(frame, collider) else {
            continue;
        };
        if frame.rules().filters_by_masks() {
            let hint = msg!("inspector-masks-alone", kind = &kind.name);
            return vec![KindNote::Hint(hint)];
        }
        if kind.members.len() > 1 || is_spawned {
            notes.push(KindNote::Link(kind.id.clone()));
        }
        if !is_spawned {
            let warnings = KindForm::overwrite_notes(kinds.first_member(kind), frame.rules());
            notes.extend(warnings.into_iter().map(KindNote::Warning));
        }
    }
    notes
}

/// Where it is and, unless it is static, how it moves.
fn motion(frame: &Frame, id: NodeId) -> Vec<MotionLine> {
    let pose = frame.world_pose(id);
    let at = coordinates(pose.point());
    let angle = one_decimal(pose.angle().to_degrees());
    let mut lines = vec![MotionLine {
        text: msg!("inspector-place", at = at, angle = angle),
        tip: msg!("inspector-place-tip"),
    }];
    let Some(body) = frame.body_of(id).and_then(|body| frame.motion(body)) else {
        return lines;
    };
    if body.kind() == BodyKind::Static {
        return lines;
    }
    let in_metres = coordinates(body.linear_velocity());
    let in_pixels = coordinates(body.linear_velocity() * PIXELS_PER_METRE);
    let spin = one_decimal(body.angular_velocity().to_degrees());
    lines.push(MotionLine {
        text: msg!("inspector-speed", velocity = in_pixels, spin = spin),
        tip: msg!("inspector-speed-tip", velocity = in_metres),
    });
    let mass = format!("{:.2}", body.mass());
    let state = if body.is_awake() {
        msg!("inspector-awake")
    } else {
        msg!("inspector-asleep")
    };
    lines.push(MotionLine {
        text: msg!("inspector-mass", mass = mass, state = state),
        tip: msg!("inspector-mass-tip"),
    });
    lines
}

fn one_decimal(value: f64) -> String {
    // Adding zero turns -0 into 0.
    format!("{:.1}", value + 0.0)
}

fn coordinates(value: Vec2) -> String {
    format!("{}, {}", one_decimal(value.x), one_decimal(value.y))
}

/// How the body, the colliders and `active` differ. That the node has moved is no news.
fn physics_changes(saved: &Node, live: &Node) -> Vec<Message> {
    let as_scene = |node: &Node| {
        let is_compared = |component: &&Component| {
            matches!(component, Component::Body(_) | Component::Collider(_))
        };
        let stripped = Node {
            name: saved.name.clone(),
            active: node.active,
            components: node
                .components
                .iter()
                .filter(is_compared)
                .cloned()
                .collect(),
            ..Node::default()
        };
        Scene {
            nodes: vec![stripped],
            ..Scene::default()
        }
    };
    let mut changes = differences(&as_scene(saved), &as_scene(live));
    changes.truncate(MOST_LISTED);
    changes.into_iter().map(|change| change.message).collect()
}

pub struct SceneFacts {
    /// Names the missing nodes that handlers are remembered for.
    pub stray_handlers: Option<Message>,
    /// The handlers' counters and flags, in this frame.
    pub counters: Vec<String>,
}

impl SceneFacts {
    pub fn of(workspace: &Workspace) -> Self {
        let strays = workspace.editing.stray_handlers();
        let stray_handlers = if strays.is_empty() {
            None
        } else {
            Some(msg!("inspector-strays", nodes = strays.join(", ")))
        };
        Self {
            stray_handlers,
            counters: world::tallies(workspace.frame()),
        }
    }
}

/// Those that one of the project's prefabs has colliders of. The error says why there are none.
pub fn kinds_of_prefab<'w>(workspace: &'w Workspace, file: &str) -> Result<Vec<&'w Kind>, Message> {
    let kinds = &workspace.collisions.kinds;
    let is_in_prefab = |kind: &&Kind| {
        kinds
            .members(kind)
            .any(|member| member.address.file == file)
    };
    let found: Vec<&Kind> = kinds.all.iter().filter(is_in_prefab).collect();
    if found.is_empty() {
        return Err(msg!("why-no-collider", name = short_name(file)));
    }
    Ok(found)
}
