//! Putting prefabs and cocos2d-x kinds into the running scene.

use glam::DVec2 as Vec2;

use crate::{
    cocos2dx::Outline,
    frame::{Action, NodeId},
    message::Message,
    scene::{Body, BodyType, ColliderShape, Component, MaskKind, Node},
    workspace::{Workspace, version::box_of_kind},
};

/// Pairs that are dropped one after another take these places, so that they don't fall on each
/// other.
const DROP_PLACES: [f64; 3] = [0.0, -110.0, 110.0];
/// Where the upper of a pair starts from the lower: a little to one side, so that a push shows.
const DROP_OFFSET: Vec2 = Vec2::new(10.0, 100.0);

impl Workspace {
    /// The prefabs, and under cocos2d-x's rules the kinds too.
    pub fn spawnable_names(&self) -> Vec<&String> {
        let mut names: Vec<_> = self.prefab_names().collect();
        if self.scene().rules.filters_by_masks() {
            for kind in &self.scene().kinds {
                if !names.contains(&&kind.name) {
                    names.push(&kind.name);
                }
            }
        }
        names
    }

    fn add_to_run(&mut self, node: Node) {
        self.run.act(Action::Create {
            node: node.into(),
            parent: Some(NodeId::ROOT),
        });
        self.run.play(true);
    }
}

pub fn spawn(
    workspace: &mut Workspace,
    name: Option<String>,
    position: Vec2,
    velocity: Option<Vec2>,
) -> Result<(), Message> {
    let Some(name) = name.or_else(|| take_next_name(workspace)) else {
        workspace.toast(msg!("spawn-nothing"));
        return Ok(());
    };
    let mut node = Node {
        position,
        ..workspace.document.present().spawnable(&name)?
    };
    workspace.collisions.tweak.apply(&mut node);
    if let Some(velocity) = velocity {
        change_bodies(&mut node, &|body| body.velocity = velocity);
    }
    workspace.add_to_run(node);
    Ok(())
}

/// The chosen names take turns. With none chosen, it is the first that can be spawned.
fn take_next_name(workspace: &mut Workspace) -> Option<String> {
    let turn = workspace.collisions.turn;
    workspace.collisions.turn += 1;
    let chosen = &workspace.collisions.spawning;
    if chosen.is_empty() {
        workspace.spawnable_names().into_iter().next().cloned()
    } else {
        Some(chosen[turn % chosen.len()].clone())
    }
}

fn change_bodies(node: &mut Node, change: &impl Fn(&mut Body)) {
    for component in &mut node.components {
        if let Component::Body(body) = component {
            change(body);
        }
    }
    for child in &mut node.children {
        change_bodies(child, change);
    }
}

/// The first floats, so that the two meet whatever they do with the ground.
pub fn drop_together(workspace: &mut Workspace, [lower, upper]: &[MaskKind; 2], at: Vec2) {
    let sideways = DROP_PLACES[workspace.collisions.turn % DROP_PLACES.len()];
    let place = at + Vec2::new(sideways, 0.0);
    workspace.collisions.turn += 1;
    let [mut floating, mut falling] = [lower, upper].map(|kind| to_drop(kind, workspace));
    let can_fall = |node: &Node| {
        node.body()
            .is_some_and(|body| body.kind == BodyType::Dynamic)
    };
    if !can_fall(&falling) {
        std::mem::swap(&mut floating, &mut falling);
    }
    floating.position = place;
    falling.position = place + DROP_OFFSET;
    if !can_fall(&falling) {
        // Two that never move are put over each other at once.
        falling.position = place + DROP_OFFSET / 4.0;
    }
    change_bodies(&mut floating, &|body| body.gravity_scale = 0.0);
    workspace.add_to_run(floating);
    workspace.add_to_run(falling);
}

/// A box. For a kind from code it is as round, as still and as much a sensor as that is.
fn to_drop(kind: &MaskKind, workspace: &Workspace) -> Node {
    let mut node = box_of_kind(kind);
    let kinds = workspace.tuning().map(|tuning| &tuning.kinds);
    let kind = kinds.and_then(|kinds| kinds.kinds.get(kinds.named(&kind.name)?));
    let Some((kind, shape)) = kind.and_then(|kind| Some((kind, kind.shape()?))) else {
        return node;
    };
    for component in &mut node.components {
        match component {
            Component::Body(body) if !shape.dynamic => body.kind = BodyType::Static,
            Component::Collider(collider) => {
                collider.sensor = shape.sensor;
                if let (Outline::Circle(_), ColliderShape::Box { size }) =
                    (kind.outline, &collider.shape)
                {
                    collider.shape = ColliderShape::Circle {
                        radius: size.x / 2.0,
                    };
                }
            }
            _ => {}
        }
    }
    node
}
