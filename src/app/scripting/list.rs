//! The Scripts panel.

use egui::{ScrollArea, Ui, vec2};

use super::toggle_all_scripts;
use crate::{
    app::{Cx, icons, unless_refused, widgets},
    view::scripting::{ScriptList, ScriptRow, ScriptSwitch},
    workspace::scripting::Command,
};

#[derive(Default)]
pub struct ScriptsPanel {
    search: String,
}

impl ScriptsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let list = match ScriptList::of(cx.workspace, &self.search) {
            Ok(list) => list,
            Err(why_empty) => {
                widgets::empty_state(ui, icons::FILE_TS, why_empty.to_string());
                return;
            }
        };
        ui.horizontal(|ui| {
            switch_for_all(ui, cx);
            widgets::search_field(ui, &mut self.search, "");
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = ScrollArea::vertical().auto_shrink(false);
        rows.show_rows(ui, widgets::ROW_HEIGHT, list.row_count(), |ui, visible| {
            for index in visible {
                ui.horizontal(|ui| show_row(ui, &list.row(index), cx));
            }
        });
    }
}

fn switch_for_all(ui: &mut Ui, cx: &mut Cx) {
    let toggle = toggle_all_scripts(cx.workspace);
    let refusal = cx.workspace.allows_command(&toggle).err();
    let mut is_on = cx.workspace.preferences.scripts;
    let tick = unless_refused(ui, refusal.as_ref(), |ui| {
        ui.checkbox(&mut is_on, tr!("scripts-run"))
    });
    if tick.on_hover_text(tr!("scripts-run-tip")).changed() {
        cx.send(toggle);
    }
}

fn show_row(ui: &mut Ui, row: &ScriptRow, cx: &mut Cx) {
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.add_enabled_ui(cx.workspace.preferences.scripts, |ui| {
        switch_for_one(ui, &row.switch, row.name, cx);
    });
    let response = widgets::row(ui, row.name, row.is_shown, false);
    let color = if row.runs {
        cx.palette.text
    } else {
        cx.palette.weak
    };
    widgets::clipped_text(ui, response.rect.shrink2(vec2(4.0, 0.0)), row.name, color);
    if response.on_hover_text(row.file).clicked() {
        cx.send(Command::Show(row.file.to_owned(), 1));
    }
}

fn switch_for_one(ui: &mut Ui, switch: &ScriptSwitch, name: &str, cx: &mut Cx) {
    let mut is_on = switch.is_on;
    let tick = unless_refused(ui, switch.refusal.as_ref(), |ui| {
        ui.checkbox(&mut is_on, "")
    });
    widgets::name_with(&tick, || format!("{name}?"));
    if tick.changed() {
        cx.send(switch.toggle.clone());
    }
}
