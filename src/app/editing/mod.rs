//! Editing, saving and reloading the document, in the window.

mod changes;
mod components;
mod conflicts;
mod dialogs;
mod forms;
mod handlers;
mod inspector;

mod moving;
mod prefabs;
mod save_review;
mod sketching;
#[cfg(test)]
mod tests;

use egui::{Key, Modifiers, Ui};

use super::{Cx, DraggedPrefab, Feature, Menu, MenuEntry, Pointer, widgets};
use crate::{
    geometry::Vec2,
    view::{Drawing, Sprites},
    workspace::{self, Item, Overlay, Panel, Tool, Workspace, editing::Command},
};

/// Where these commands come in the File and Edit menus.
const MENU_RANK: u8 = 20;

#[derive(Default)]
pub struct State {
    changes: changes::ChangesPanel,
    conflicts: conflicts::ConflictsDialog,
    mover: moving::Mover,
    sketcher: sketching::Sketcher,
    picker: widgets::FilePicker,
    sprites: Sprites,
}

/// What can be done to the selection.
fn selection_entries(workspace: &Workspace) -> Vec<MenuEntry> {
    let selection = &workspace.selection;
    let has_nodes = selection
        .iter()
        .any(|item| workspace.node_of(item).is_some());
    let has_probes = selection.iter().any(|item| matches!(item, Item::Probe(_)));
    let delete_key = if cfg!(target_os = "macos") {
        Key::Backspace
    } else {
        Key::Delete
    };
    let entry =
        |title, command: Command| MenuEntry::new(Menu::Edit, title, command).rank(MENU_RANK);
    vec![
        entry(msg!("editing-duplicate"), Command::Duplicate)
            .key(Modifiers::COMMAND, Key::D)
            .enabled(has_nodes),
        entry(msg!("editing-delete"), Command::Delete)
            .key(Modifiers::NONE, delete_key)
            .enabled(has_nodes || has_probes),
        entry(msg!("editing-make-prefab"), Command::MakePrefab).enabled(has_nodes),
    ]
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        match panel {
            Panel::Changes => self.changes.show(ui, cx),
            _ => inspector::show(ui, cx),
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        // A prefab that is dragged in from a list is spawned, whatever the tool.
        if pointer
            .response
            .dnd_hover_payload::<DraggedPrefab>()
            .is_some()
        {
            return false;
        }
        match cx.workspace.tool {
            Tool::Move => self.mover.pointer(pointer, cx),
            Tool::DrawBox | Tool::DrawCircle | Tool::DrawPolygon => {
                self.sketcher.pointer(pointer, cx);
            }
            _ => return false,
        }
        true
    }

    fn tool_options(&mut self, tool: Tool, ui: &mut Ui, cx: &mut Cx) {
        if matches!(tool, Tool::DrawBox | Tool::DrawCircle | Tool::DrawPolygon) {
            self.sketcher.options(ui, cx);
        }
    }

    fn draw_under(&mut self, drawing: &mut Drawing, cx: &Cx) {
        if cx.workspace.shows(Overlay::Sprites) && cx.workspace.has_pictures() {
            self.sprites.draw(drawing, cx.workspace);
        }
    }

    fn draw(&mut self, drawing: &mut Drawing, cx: &Cx) {
        self.mover.draw(drawing, cx.workspace);
        self.sketcher.draw(drawing, cx.workspace.tool);
    }

    fn context_menu(&mut self, _at: Vec2, ui: &mut Ui, cx: &mut Cx) {
        if ui.button(tr!("editing-inspect")).clicked() {
            cx.send(workspace::Command::Show(Panel::Inspector));
            ui.close_menu();
        }
        let has_nodes = !cx.workspace.selected_nodes().is_empty();
        for entry in selection_entries(cx.workspace) {
            if !entry.enabled {
                continue;
            }
            let button = |ui: &mut Ui| ui.button(entry.title.to_string());
            // Probes can always be deleted.
            let response = if has_nodes {
                widgets::buildable(ui, cx.workspace, button)
            } else {
                button(ui)
            };
            if response.clicked() {
                cx.send(entry.command);
                ui.close_menu();
            }
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        dialogs::stale_sign(ui, cx);
        conflicts::sign(ui, cx);
    }

    fn entries(&self, workspace: &Workspace) -> Vec<MenuEntry> {
        let file =
            |title, command: Command| MenuEntry::new(Menu::File, title, command).rank(MENU_RANK);
        let mut entries = vec![
            file(msg!("editing-save"), Command::Save).key(Modifiers::COMMAND, Key::S),
            file(msg!("editing-save-as"), Command::SaveAs)
                .key(Modifiers::COMMAND | Modifiers::SHIFT, Key::S),
            file(msg!("saving-button"), Command::SaveToProject)
                .enabled(workspace.can_save_to_project()),
            file(msg!("saving-revert"), Command::RevertProjectSave)
                .enabled(workspace.editing.can_revert_project_save()),
            MenuEntry::new(Menu::Edit, msg!("editing-select-all"), Command::SelectAll)
                .rank(MENU_RANK)
                .key(Modifiers::COMMAND, Key::A),
        ];
        entries.extend(selection_entries(workspace));
        entries
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        self.conflicts.show(ctx, cx);
        dialogs::save_question(ctx, &mut self.picker, cx);
        dialogs::recovery(ctx, cx);
        save_review::show(ctx, &mut self.changes, cx);
    }
}
