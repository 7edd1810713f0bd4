//! The run before a change, beside the run after it.

use egui::{ScrollArea, Ui};

use super::lines;
use crate::{
    app::{Cx, icons, widgets},
    view::history::{RunColumn, WhatIfView},
    workspace::{Ability, Command, history},
};

const NOTE_GAP: f32 = 14.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some(view) = WhatIfView::of(cx.workspace) else {
        offer_comparing(ui, cx);
        return;
    };
    ui.horizontal_wrapped(|ui| summary(ui, &view, cx));
    ui.columns(view.columns.len(), |uis| {
        for (ui, column) in uis.iter_mut().zip(&view.columns) {
            run_column(ui, column, view.differing_callback, cx);
        }
    });
}

fn offer_comparing(ui: &mut Ui, cx: &mut Cx) {
    widgets::hint(ui, tr!("what-if-empty"));
    let button = widgets::needing(ui, Ability::WhatIf, cx, |ui| {
        ui.button(tr!("what-if-compare"))
    });
    if button.clicked() {
        cx.send(history::Command::Compare);
    }
}

fn summary(ui: &mut Ui, view: &WhatIfView, cx: &mut Cx) {
    ui.spacing_mut().item_spacing.x = NOTE_GAP;
    if widgets::icon_button(ui, icons::X, tr!("what-if-stop")).clicked() {
        cx.send(history::Command::StopComparing);
    }
    for note in &view.summary {
        let Some(frame) = note.frame else {
            ui.label(&note.text);
            continue;
        };
        if ui.link(&note.text).clicked() {
            cx.send(Command::Seek(frame));
        }
    }
}

fn run_column(ui: &mut Ui, column: &RunColumn, differing_callback: Option<u32>, cx: &mut Cx) {
    ui.label(widgets::strong(&column.title));
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical()
        .id_salt(&column.title)
        .auto_shrink(false);
    list.show_rows(ui, widgets::ROW_HEIGHT, column.rows.len(), |ui, visible| {
        for &row in &column.rows[visible] {
            let differs = row.is_callback(column.frame, differing_callback);
            lines::show(ui, column.frame, row, differs, cx);
        }
    });
}
