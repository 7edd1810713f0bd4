//! Everything that is changed and not saved, in one list.

use super::SideEffects;
use crate::{
    creator::Changes,
    diagnose::pairs::ScriptLine,
    message::Message,
    scene::{NodePath, matrix_differences},
    workspace::Workspace,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChangeList {
    /// What saving to the project writes.
    pub to_save: Vec<ChangeRow>,
    /// What it does not. For a scene of ours, these are its own changes.
    pub by_hand: Vec<ChangeRow>,
    pub side_effects: SideEffects,
    /// Where code sets again what the user has changed.
    pub overwritten: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChangeRow {
    pub text: Message,
    /// Its node in the open scene.
    pub node: Option<NodePath>,
    /// The project's changes without this one, if it can be dropped by itself.
    pub without: Option<Changes>,
}

impl ChangeRow {
    fn of(text: Message) -> Self {
        Self {
            text,
            node: None,
            without: None,
        }
    }
}

impl ChangeList {
    pub fn of(workspace: &Workspace) -> Self {
        let version = workspace.document.present();
        let matrix = &version
            .scene
            .matrix
            .with_deleted_names(&version.saved.matrix);
        let inventory = &workspace.collisions.kinds.inventory;
        let mut list = Self {
            side_effects: SideEffects::of(&workspace.collisions.unsaved_effects, matrix),
            ..Self::default()
        };
        if version.is_project_file {
            let cells = matrix_differences(&version.saved.matrix, &version.scene.matrix);
            if !cells.is_empty() && !inventory.matrix_lines.is_empty() {
                list.overwritten.push(msg!(
                    "matrix-set-by-code",
                    lines = ScriptLine::list(&inventory.matrix_lines)
                ));
            }
            list.to_save.extend(cells.into_iter().map(ChangeRow::of));
        }
        for pending in workspace
            .project()
            .into_iter()
            .flat_map(|project| project.pending())
        {
            let at = &pending.change.at;
            let mut without = version.changes().clone();
            without.settings.retain(|change| *change != pending.change);
            let node = (at.file == version.scene.file()).then(|| at.node.clone());
            let rows = if pending.can_be_written() {
                &mut list.to_save
            } else {
                &mut list.by_hand
            };
            rows.push(ChangeRow {
                text: pending.describe(matrix),
                node,
                without: Some(without),
            });
            let property = pending.change.to.property();
            if let Some(member) = inventory.member_of(at)
                && let Some(note) = super::kinds::overwrite_note(member, property, inventory.rules)
                && !list.overwritten.contains(&note)
            {
                list.overwritten.push(note);
            }
        }
        for change in &version.changes().in_code {
            let mut without = version.changes().clone();
            without.in_code.retain(|other| other != change);
            list.by_hand.push(ChangeRow {
                text: change.describe(matrix),
                node: None,
                without: Some(without),
            });
        }
        for difference in workspace.scene_differences() {
            list.by_hand.push(ChangeRow {
                text: difference.message,
                node: difference.node,
                without: None,
            });
        }
        if workspace.creator_file().is_none() {
            for kind in version
                .scene
                .kinds
                .iter()
                .filter(|kind| !version.saved.kinds.contains(kind))
            {
                list.by_hand
                    .push(ChangeRow::of(msg!("change-mask-kind", name = &kind.name)));
            }
        }
        if list.is_empty() && workspace.has_unsaved_work() {
            list.by_hand.push(ChangeRow::of(msg!("change-other")));
        }
        list
    }

    pub fn is_empty(&self) -> bool {
        self.to_save.is_empty() && self.by_hand.is_empty()
    }
}
