//! What the user did in a run, in a form that another run can repeat.

use std::sync::Arc;

use crate::{
    frame::{Action, Actor, SystemChange},
    scene::Node,
    script::running::Input,
    simulation::{Taped, TapedCall},
};

/// Each list is in the order of its frames.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Scripts get each at the start of its frame.
    pub(super) inputs: Vec<(u32, Input)>,
    /// Each is done after its frame.
    pub(super) actions: Vec<(u32, Action)>,
}

pub(super) fn due<T>(list: &[(u32, T)], frame: u32) -> impl Iterator<Item = &T> {
    list[list.partition_point(|(at, _)| *at < frame)..]
        .iter()
        .take_while(move |(at, _)| *at == frame)
        .map(|(_, it)| it)
}

impl Plan {
    pub(super) fn of_tape(tape: &[Taped]) -> Self {
        let action = |taped: &Taped| match (&taped.actor, &taped.call) {
            (Actor::User, TapedCall::Act(action)) => Some((taped.frame, action.clone())),
            _ => None,
        };
        Self {
            inputs: Vec::new(),
            actions: tape.iter().filter_map(action).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.actions.is_empty()
    }

    pub fn until(mut self, frame: u32) -> Self {
        self.inputs.retain(|(at, _)| *at <= frame);
        self.actions.retain(|(at, _)| *at <= frame);
        self
    }

    /// For a scene that has the user's changes to the matrix from its start.
    pub fn without_matrix_changes(mut self) -> Self {
        self.actions.retain(|(_, action)| !is_matrix_change(action));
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
        let mut all = None;
        for (_, action) in self
            .actions
            .iter()
            .filter(|(at, action)| *at > frame && is_matrix_change(action))
        {
            let cells = if let Action::System(SystemChange::MatrixCells { cells, .. }) = action {
                **cells
            } else {
                [u32::MAX; 32]
            };
            let earlier: [u32; 32] = all.unwrap_or_default();
            all = Some(std::array::from_fn(|row| earlier[row] | cells[row]));
        }
        all
    }

    pub fn changes_matrix(&self) -> bool {
        self.actions
            .iter()
            .any(|(_, action)| is_matrix_change(action))
    }

    /// The nodes that the user spawned.
    pub fn spawns_mut(&mut self) -> impl Iterator<Item = &mut Arc<Node>> {
        self.actions.iter_mut().filter_map(|(_, action)| {
            if let Action::Create { node, .. } = action {
                Some(node)
            } else {
                None
            }
        })
    }

    pub(super) fn last_frame(&self) -> u32 {
        self.inputs
            .last()
            .map_or(0, |(at, _)| *at)
            .max(self.actions.last().map_or(0, |(at, _)| *at))
    }
}

fn is_matrix_change(action: &Action) -> bool {
    matches!(
        action,
        Action::System(SystemChange::Matrix(_) | SystemChange::MatrixCells { .. })
    )
}
