//! The project's scripts, each with its switch.

use egui::{ScrollArea, Ui};

use crate::{
    app::{Cx, icons, widgets},
    view,
    workspace::scripting::Command,
};

pub fn show(ui: &mut Ui, search: &mut String, cx: &mut Cx) {
    let workspace = cx.workspace;
    let Some(all) = workspace
        .project()
        .map(|project| project.scripts())
        .filter(|all| !all.is_empty())
    else {
        return widgets::empty_state(ui, icons::FILE_TS, tr!("scripts-empty"));
    };
    let mut are_on = workspace.preferences.scripts;
    ui.horizontal(|ui| {
        if ui
            .checkbox(&mut are_on, tr!("scripts-run"))
            .on_hover_text(tr!("scripts-run-tip"))
            .changed()
        {
            cx.send(workspace.preferences.changed(|it| it.scripts = are_on));
        }
        widgets::search_field(ui, search, "");
    });
    let wanted = search.to_lowercase();
    let files: Vec<_> = all
        .iter()
        .filter(|file| file.to_lowercase().contains(&wanted))
        .collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        widgets::ROW_HEIGHT,
        files.len(),
        |ui, visible| {
            for &file in &files[visible] {
                let (name, mut is_on) = (
                    view::short_name(file),
                    !workspace.scripting.options.switched_off.contains(file),
                );
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    if ui
                        .add_enabled_ui(are_on, |ui| widgets::tick(ui, &mut is_on, name))
                        .inner
                    {
                        cx.send(Command::Switch(file.clone(), is_on));
                    }
                    let is_shown = workspace
                        .scripting
                        .shown
                        .as_ref()
                        .is_some_and(|(shown, _)| shown == file);
                    let row = widgets::row(ui, name, is_shown, false);
                    let color = if is_on && are_on {
                        cx.palette.text
                    } else {
                        cx.palette.weak
                    };
                    widgets::clipped_text(ui, row.rect.shrink2(egui::vec2(4.0, 0.0)), name, color);
                    if row.on_hover_text(file).clicked() {
                        cx.send(Command::Show(file.clone(), 1));
                    }
                });
            }
        },
    );
}
