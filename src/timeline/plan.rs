//! What the user did in a run, in a form that another run can repeat.

use std::sync::Arc;

use crate::{
    frame::{Action, Actor, SystemChange},
    scene::Node,
    script::running::{DatedInput, Input},
    simulation::{Taped, TapedCall},
};

/// It is done after its frame.
#[derive(Clone, Debug, PartialEq)]
struct DatedAction {
    frame: u32,
    what: Action,
}

/// Each list is in the order of its frames.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    inputs: Vec<DatedInput>,
    actions: Vec<DatedAction>,
    /// It came from another run, and the user has done nothing in this one yet.
    is_taken_over: bool,
}

fn at_frame<T>(list: &[T], frame: u32, frame_of: fn(&T) -> u32) -> &[T] {
    let start = list.partition_point(|dated| frame_of(dated) < frame);
    let end = list.partition_point(|dated| frame_of(dated) <= frame);
    &list[start..end.max(start)]
}

impl Plan {
    pub fn of_inputs(inputs: Vec<DatedInput>) -> Self {
        Self {
            inputs,
            ..Self::default()
        }
    }

    pub(super) fn of_tape(tape: &[Taped]) -> Self {
        let mut plan = Self::default();
        for taped in tape {
            if let (Actor::User, TapedCall::Act(action)) = (&taped.actor, &taped.call) {
                plan.actions.push(DatedAction {
                    frame: taped.frame,
                    what: action.clone(),
                });
            }
        }
        plan.taken_over()
    }

    pub fn taken_over(self) -> Self {
        Self {
            is_taken_over: true,
            ..self
        }
    }

    pub fn inputs(&self) -> &[DatedInput] {
        &self.inputs
    }

    pub(super) fn inputs_at(&self, frame: u32) -> &[DatedInput] {
        at_frame(&self.inputs, frame, |dated| dated.frame)
    }

    pub(super) fn actions_at(&self, frame: u32) -> impl Iterator<Item = &Action> {
        let actions = at_frame(&self.actions, frame, |dated| dated.frame);
        actions.iter().map(|dated| &dated.what)
    }

    pub fn add_action(&mut self, after_frame: u32, action: Action) {
        self.give_way_after(after_frame);
        // Later ones were for a frame that the playhead has left before the run got there.
        self.actions.truncate(self.actions_until(after_frame).len());
        self.actions.push(DatedAction {
            frame: after_frame,
            what: action,
        });
    }

    pub fn add_input(&mut self, after_frame: u32, input: Input) {
        self.give_way_after(after_frame);
        let frame = after_frame + 1;
        let not_later = self.inputs.partition_point(|dated| dated.frame <= frame);
        self.inputs.truncate(not_later);
        self.inputs.push(DatedInput { frame, input });
    }

    /// The first time that the user does something new, what they did later in the other run is
    /// dropped. Otherwise two hands would be on the controls.
    pub fn give_way_after(&mut self, frame: u32) {
        if self.is_taken_over {
            self.forget_after(frame);
        }
    }

    pub fn forget_after(&mut self, frame: u32) {
        self.inputs.retain(|input| input.frame <= frame);
        self.actions.retain(|action| action.frame <= frame);
        self.is_taken_over = false;
    }

    /// That frame included.
    fn actions_until(&self, frame: u32) -> &[DatedAction] {
        let count = self.actions.partition_point(|dated| dated.frame <= frame);
        &self.actions[..count]
    }

    /// That frame included.
    pub fn acts_alike_until(&self, other: &Self, frame: u32) -> bool {
        self.actions_until(frame) == other.actions_until(frame)
    }

    /// Whether the actions of this frame spawn some prefab for the first time.
    pub fn has_first_spawn_at(&self, frame: u32) -> bool {
        self.actions_at(frame)
            .filter_map(spawned_prefab)
            .any(|name| {
                let mut actions = self.actions.iter();
                let first = actions.find(|dated| spawned_prefab(&dated.what) == Some(name));
                first.is_some_and(|first| first.frame == frame)
            })
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.actions.is_empty()
    }

    /// For a scene that has the user's changes to the matrix from its start.
    pub fn without_matrix_changes(mut self) -> Self {
        self.actions
            .retain(|action| changed_cells(&action.what).is_none());
        self
    }

    /// For a scene with other nodes, in which the old ids mean nothing.
    pub fn only_input(self) -> Self {
        Self {
            actions: Vec::new(),
            ..self
        }
    }

    /// For each row, the cells that the user changed after a frame. None if the matrix was left
    /// alone.
    pub fn matrix_changes_after(&self, frame: u32) -> Option<[u32; 32]> {
        let mut all_cells: Option<[u32; 32]> = None;
        for action in &self.actions {
            if action.frame > frame
                && let Some(cells) = changed_cells(&action.what)
            {
                for (row, changed) in all_cells.get_or_insert_default().iter_mut().zip(cells) {
                    *row |= changed;
                }
            }
        }
        all_cells
    }

    pub fn changes_matrix(&self) -> bool {
        self.actions
            .iter()
            .any(|action| changed_cells(&action.what).is_some())
    }

    /// The nodes that the user spawned.
    pub fn spawns_mut(&mut self) -> impl Iterator<Item = &mut Arc<Node>> {
        self.actions
            .iter_mut()
            .filter_map(|action| match &mut action.what {
                Action::Create { node, .. } => Some(node),
                _ => None,
            })
    }
}

fn spawned_prefab(action: &Action) -> Option<&str> {
    match action {
        Action::Create { node, .. } => node.prefab.as_deref(),
        _ => None,
    }
}

/// For each row of the matrix, the cells that an action sets. None if it is about something else.
fn changed_cells(action: &Action) -> Option<[u32; 32]> {
    match action {
        Action::System(SystemChange::Matrix(_)) => Some([u32::MAX; 32]),
        Action::System(SystemChange::MatrixCells { cells, .. }) => Some(**cells),
        _ => None,
    }
}
