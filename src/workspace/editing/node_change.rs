//! What a change in the Inspector comes to: an edit of the document's nodes, or actions on a node
//! that only the run has.

use std::{mem::discriminant, sync::Arc};

use glam::DVec2 as Vec2;

use crate::{
    frame::{Action, NodeId, Pose, PoseChange},
    scene::merge::ThreeWay,
    scene::{Component, Edit, Node, NodePath, Placement},
    workspace::{Command, Workspace},
};

/// Each index is into the node's components.
#[derive(Clone, Debug)]
pub enum NodeChange {
    /// These three are made to every selected node.
    Active(bool),
    Placement(Placement),
    Fields {
        index: usize,
        changed: Component,
    },
    /// The rest are this node's alone, whatever else is selected.
    Name(String),
    Replace {
        index: usize,
        component: Component,
    },
    Remove {
        index: usize,
    },
    Add(Component),
}

impl Workspace {
    /// `node` is as the user saw it before the change.
    pub fn commands_for(&self, id: NodeId, node: &Node, change: NodeChange) -> Vec<Command> {
        match self.saved_node(id) {
            Some((path, _)) => vec![self.edit_for(path, node, change).into()],
            None => self
                .actions_for(id, node, change)
                .into_iter()
                .map(Command::Act)
                .collect(),
        }
    }

    fn edit_for(&self, path: NodePath, node: &Node, change: NodeChange) -> Edit {
        match change {
            NodeChange::Active(active) => {
                self.edit_of_selection(|path, _| Some(Edit::SetActive { node: path, active }))
            }
            NodeChange::Placement(after) => self.edit_of_selection(|path, selected| {
                let placement = merge_placement(selected.placement(), node.placement(), after);
                Some(Edit::Place {
                    node: path,
                    placement,
                })
            }),
            NodeChange::Fields { index, changed } => {
                let before = &node.components[index];
                let place = indices_of_same_type(node, before)
                    .take_while(|&other| other < index)
                    .count();
                self.edit_of_selection(|path, selected| {
                    let index = indices_of_same_type(selected, before).nth(place)?;
                    let component = merge_fields(&selected.components[index], before, &changed)?;
                    Some(Edit::ReplaceComponent {
                        node: path,
                        index,
                        component,
                    })
                })
            }
            NodeChange::Name(name) => Edit::Rename { node: path, name },
            NodeChange::Replace { index, component } => Edit::ReplaceComponent {
                node: path,
                index,
                component,
            },
            NodeChange::Remove { index } => Edit::RemoveComponent { node: path, index },
            NodeChange::Add(component) => Edit::AddComponent {
                node: path,
                component,
            },
        }
    }

    /// One edit out of those for each selected node that the document holds.
    fn edit_of_selection(&self, edit_of: impl Fn(NodePath, &Node) -> Option<Edit>) -> Edit {
        let mut edits = Vec::new();
        for id in self.selected_nodes() {
            if let Some((path, node)) = self.saved_node(id) {
                edits.extend(edit_of(path, node));
            }
        }
        Edit::Several(edits)
    }

    fn actions_for(&self, id: NodeId, node: &Node, change: NodeChange) -> Vec<Action> {
        let component_ids = &self.frame().node(id).components;
        let action = match change {
            NodeChange::Placement(placement) => return moves(id, node, placement),
            NodeChange::Active(active) => Action::SetActive(id, active),
            NodeChange::Name(name) => Action::Rename(id, name),
            NodeChange::Fields {
                index,
                changed: component,
            }
            | NodeChange::Replace { index, component } => {
                Action::Replace(component_ids[index], Arc::new(component))
            }
            NodeChange::Remove { index } => Action::DestroyComponent(component_ids[index]),
            NodeChange::Add(component) => Action::AddComponent(id, Arc::new(component)),
        };
        vec![action]
    }
}

/// Where a node has its bodies, or its colliders, and so on.
fn indices_of_same_type(node: &Node, like: &Component) -> impl Iterator<Item = usize> {
    let wanted = discriminant(like);
    (0..node.components.len()).filter(move |&index| discriminant(&node.components[index]) == wanted)
}

/// `own`, with the fields that differ between `before` and `after`. None if the change is to a
/// shape of another type than its own.
fn merge_fields(own: &Component, before: &Component, after: &Component) -> Option<Component> {
    if let (Some(own), Some(before), Some(after)) =
        (own.as_collider(), before.as_collider(), after.as_collider())
        && before.shape != after.shape
        && discriminant(&own.shape) != discriminant(&before.shape)
    {
        return None;
    }
    Some(ThreeWay::default().fields(before, own, after))
}

/// `own`, with each number that differs between `before` and `after`.
fn merge_placement(own: Placement, before: Placement, after: Placement) -> Placement {
    let by_axis = |own, before: Vec2, after| Vec2::select(before.cmpeq(after), own, after);
    Placement {
        position: by_axis(own.position, before.position, after.position),
        angle: if before.angle == after.angle {
            own.angle
        } else {
            after.angle
        },
        scale: by_axis(own.scale, before.scale, after.scale),
    }
}

/// One for each part of the placement that has changed.
fn moves(id: NodeId, node: &Node, placement: Placement) -> Vec<Action> {
    let mut moved = node.clone();
    moved.place(placement);
    let pose = Pose::of(&moved);
    let mut actions = Vec::new();
    if moved.position != node.position {
        actions.push(Action::Move(id, PoseChange::Position(pose.position)));
    }
    if moved.angle != node.angle {
        actions.push(Action::Move(id, PoseChange::Rotation(pose.rotation)));
    }
    if moved.scale != node.scale {
        actions.push(Action::Move(id, PoseChange::Scale(pose.scale)));
    }
    actions
}
