//! Spawning, applying a fix, and saving the matrix to the project.

use glam::DVec2 as Vec2;

use super::{Dialog, Event, Request, Workspace};
use crate::{
    creator::{MatrixSave, SaveFailure},
    diagnose::pairs::{Change, Tweak},
    message::Message,
    scene::{Body, Collider, ColliderShape, Component, Kind, Node},
    simulation::{Action, NodeId},
};

#[derive(Default)]
pub struct State {
    /// The prefabs or kinds that clicks spawn, in turn.
    pub spawning: Vec<String>,
    pub tweak: Tweak,
    /// The change to the settings that the user is being shown, and whether the file has changed since we read it.
    pub matrix_save: Option<(MatrixSave, bool)>,
    turn: usize,
}

#[derive(Clone, Debug)]
pub enum Command {
    Choose(Vec<String>, Tweak),
    /// With no name, the next of those that were chosen. The velocity is in pixels a second.
    Spawn {
        name: Option<String>,
        at: Vec2,
        velocity: Option<Vec2>,
    },
    /// Drops the second kind on the first.
    Drop([usize; 2], Vec2),
    /// To the document if it holds what is changed, or else to the run.
    Apply(Change),
    AskToSaveMatrix,
    SaveMatrix(bool),
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    let outcome = match command {
        Command::Choose(names, tweak) => {
            (workspace.collisions.spawning, workspace.collisions.tweak) = (names, tweak);
            Ok(())
        }
        Command::Spawn { name, at, velocity } => spawn(workspace, name, at, velocity),
        Command::Drop(kinds, at) => return drop_together(workspace, kinds, at),
        Command::Apply(change) => return apply_change(workspace, &change),
        Command::AskToSaveMatrix => ask_to_save(workspace),
        Command::SaveMatrix(is_wanted) => save_matrix(workspace, is_wanted),
    };
    if let Err(why) = outcome {
        workspace.request(Request::Dialog(Dialog::Failure(why)));
    }
}

pub(super) fn hear(workspace: &mut Workspace, event: Event) {
    if event == Event::Opened {
        workspace.collisions = State { spawning: workspace.scene().spawn_on_click.clone(), ..State::default() };
    }
}

fn node_of_kind(kind: &Kind, gravity_scale: f64) -> Node {
    let collider =
        Collider { shape: ColliderShape::Box { size: Vec2::splat(48.0) }, masks: kind.masks, ..Collider::default() };
    let components = vec![Component::Body(Body { gravity_scale, ..Body::default() }), Component::Collider(collider)];
    Node { name: kind.name.clone(), components, ..Node::default() }
}

impl Workspace {
    /// The prefabs, and under cocos2d-x's rules the kinds too.
    pub fn spawnable_names(&self) -> Vec<&String> {
        let kinds = self.scene().kinds.iter().map(|kind| &kind.name).filter(|_| self.scene().rules.is_cocos2dx());
        self.prefab_names().chain(kinds.filter(|kind| self.prefab_names().all(|name| name != *kind))).collect()
    }

    /// A kind gives its masks to the prefab of its name, and is a box if there is none.
    pub fn spawnable(&self, name: &str) -> Result<Node, Message> {
        let kind = self.scene().kinds.iter().find(|kind| kind.name == name);
        let mut node = self
            .prefab(name)
            .map(|prefab| prefab.root)
            .or_else(|why| kind.map(|it| node_of_kind(it, 1.0)).ok_or(why))?;
        Tweak { masks: kind.map(|kind| kind.masks), ..Tweak::default() }.apply(&mut node);
        Ok(Node { active: true, prefab: Some(name.to_owned()), ..node })
    }

    fn add_to_run(&mut self, node: Node) {
        self.run.act(Action::Create { node: node.into(), parent: Some(NodeId::ROOT) });
        self.run.play(true);
    }
}

fn spawn(
    workspace: &mut Workspace,
    name: Option<String>,
    position: Vec2,
    velocity: Option<Vec2>,
) -> Result<(), Message> {
    let state = &mut workspace.collisions;
    let next = state.spawning.get(state.turn % state.spawning.len().max(1)).cloned();
    state.turn += usize::from(name.is_none());
    let Some(name) = name.or(next).or_else(|| workspace.spawnable_names().first().map(|it| (*it).clone())) else {
        workspace.toast(msg!("spawn-nothing"));
        return Ok(());
    };
    let mut node = Node { position, ..workspace.spawnable(&name)? };
    workspace.collisions.tweak.apply(&mut node);
    velocity.into_iter().for_each(|velocity| throw(&mut node, velocity));
    workspace.add_to_run(node);
    Ok(())
}

fn throw(node: &mut Node, velocity: Vec2) {
    for component in &mut node.components {
        if let Component::Body(body) = component {
            body.velocity = velocity;
        }
    }
    node.children.iter_mut().for_each(|child| throw(child, velocity));
}

/// The first floats, so that the two meet whatever they do with the ground.
fn drop_together(workspace: &mut Workspace, kinds: [usize; 2], at: Vec2) {
    let place = at + Vec2::new([0.0, -110.0, 110.0][workspace.collisions.turn % 3], 0.0);
    workspace.collisions.turn += 1;
    for (kind, offset, gravity_scale) in [(kinds[0], Vec2::ZERO, 0.0), (kinds[1], Vec2::new(10.0, 100.0), 1.0)] {
        let node = workspace.scene().kinds.get(kind).map(|kind| node_of_kind(kind, gravity_scale));
        node.into_iter().for_each(|node| workspace.add_to_run(Node { position: place + offset, ..node }));
    }
}

fn apply_change(workspace: &mut Workspace, change: &Change) {
    match change.edit(workspace.run.whole_frame(), workspace.scene()) {
        Some(edit) => _ = workspace.edit(&edit),
        None => change.actions(workspace.run.whole_frame()).into_iter().for_each(|action| workspace.run.act(action)),
    }
}

fn ask_to_save(workspace: &mut Workspace) -> Result<(), Message> {
    let project = workspace.project.as_ref().ok_or_else(|| msg!("matrix-no-project"))?;
    workspace.collisions.matrix_save = Some((MatrixSave::prepare(project, &workspace.scene().matrix)?, false));
    Ok(())
}

fn save_matrix(workspace: &mut Workspace, is_wanted: bool) -> Result<(), Message> {
    let Some((save, _)) = workspace.collisions.matrix_save.take().filter(|_| is_wanted) else { return Ok(()) };
    match save.write() {
        // The watcher hears of the write, and reloads the project.
        Ok(()) => workspace.toast(msg!("matrix-saved")),
        Err(SaveFailure::ChangedOnDisk) => workspace.collisions.matrix_save = Some((save.rebased()?, true)),
        Err(SaveFailure::Other(why)) => return Err(why),
    }
    Ok(())
}
