//! Everything that is changed and not saved, in one list.

use super::{SideEffects, kinds::overwrite_note};
use crate::{
    creator::Changes,
    diagnose::pairs::ScriptLine,
    message::Message,
    rules::Matrix,
    scene::{NodePath, matrix_differences},
    workspace::Workspace,
};

#[derive(Clone, Debug, PartialEq)]
pub struct ChangeList {
    /// What saving to the project writes.
    pub to_save: Vec<ChangeRow>,
    /// What it does not. For a scene of ours, these are its own changes.
    pub by_hand: Vec<ChangeRow>,
    pub by_hand_title: Message,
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
        // A deleted group is still called by its name.
        let matrix = &version
            .scene
            .matrix
            .with_deleted_names(&version.saved.matrix);
        let mut list = Self {
            side_effects: SideEffects::of(&workspace.collisions.unsaved_effects, matrix),
            by_hand_title: if workspace.creator_file().is_some() {
                msg!("changes-by-hand")
            } else {
                msg!("changes-of-scene")
            },
            to_save: Vec::new(),
            by_hand: Vec::new(),
            overwritten: Vec::new(),
        };
        if version.is_project_file {
            list.add_matrix_changes(workspace);
        }
        list.add_property_changes(workspace, matrix);
        list.add_code_changes(version.changes(), matrix);
        list.add_scene_changes(workspace);
        if !version.set_aside.is_empty() {
            let count = version.set_aside.len();
            list.by_hand
                .push(ChangeRow::of(msg!("conflict-leaving", count = count)));
        }
        if list.is_empty() && workspace.has_unsaved_work() {
            list.by_hand.push(ChangeRow::of(msg!("change-other")));
        }
        list
    }

    fn add_matrix_changes(&mut self, workspace: &Workspace) {
        let version = workspace.document.present();
        let cells = matrix_differences(&version.saved.matrix, &version.scene.matrix);
        let matrix_lines = &workspace.collisions.kinds.inventory.matrix_lines;
        if !cells.is_empty() && !matrix_lines.is_empty() {
            let lines = ScriptLine::list(matrix_lines);
            self.overwritten
                .push(msg!("matrix-set-by-code", lines = lines));
        }
        self.to_save.extend(cells.into_iter().map(ChangeRow::of));
    }

    /// Of the physics properties in the project's scenes and prefabs.
    fn add_property_changes(&mut self, workspace: &Workspace, matrix: &Matrix) {
        let Some(project) = workspace.project() else {
            return;
        };
        let inventory = &workspace.collisions.kinds.inventory;
        for pending in project.pending() {
            let at = &pending.change.at;
            let mut without = project.changes().clone();
            without.settings.retain(|change| *change != pending.change);
            let is_in_open_scene = at.file == workspace.scene().file();
            let row = ChangeRow {
                text: pending.describe(matrix),
                node: if is_in_open_scene {
                    Some(at.node.clone())
                } else {
                    None
                },
                without: Some(without),
            };
            if pending.can_be_written() {
                self.to_save.push(row);
            } else {
                self.by_hand.push(row);
            }

            let property = pending.change.to.property();
            if let Some(member) = inventory.member_of(at)
                && let Some(note) = overwrite_note(member, property, inventory.rules)
                && !self.overwritten.contains(&note)
            {
                self.overwritten.push(note);
            }
        }
    }

    fn add_code_changes(&mut self, changes: &Changes, matrix: &Matrix) {
        for change in &changes.in_code {
            let mut without = changes.clone();
            without.in_code.retain(|other| other != change);
            self.by_hand.push(ChangeRow {
                text: change.describe(matrix),
                node: None,
                without: Some(without),
            });
        }
    }

    fn add_scene_changes(&mut self, workspace: &Workspace) {
        for difference in workspace.scene_differences() {
            self.by_hand.push(ChangeRow {
                text: difference.message,
                node: difference.node,
                without: None,
            });
        }
        // A Creator scene's kinds are notes, which are remembered without being saved.
        if workspace.creator_file().is_some() {
            return;
        }
        for kind in &workspace.scene().kinds {
            if !workspace.document.saved().kinds.contains(kind) {
                let text = msg!("change-mask-kind", name = &kind.name);
                self.by_hand.push(ChangeRow::of(text));
            }
        }
    }

    /// One change a line, to copy.
    pub fn as_text(&self) -> String {
        let rows = self.to_save.iter().chain(&self.by_hand);
        rows.map(|row| format!("{}\n", row.text)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.to_save.is_empty() && self.by_hand.is_empty()
    }
}
