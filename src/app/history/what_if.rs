//! The run before a change, beside the run after it.

use egui::{ProgressBar, ScrollArea, Ui};

use super::lines::{self, ROW_HEIGHT, RowState};
use crate::{
    app::{Cx, icons, widgets},
    view::history::{LogRow, Naming, RerunSign, RunColumn, WhatIfView},
    workspace::{Ability, Command, history},
};

const NOTE_GAP: f32 = 14.0;
const PROGRESS_BAR_SIZE: egui::Vec2 = egui::vec2(120.0, 6.0);

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    // The two runs at hand are not the two that the user has asked about.
    if cx.workspace.run.coming().is_some() && cx.workspace.run.is_comparing() {
        if let Some(sign) = RerunSign::of(&cx.workspace.run) {
            widgets::hint(ui, sign.status);
        }
        return;
    }
    let Some(view) = WhatIfView::of(cx.workspace) else {
        offer_comparing(ui, cx);
        return;
    };
    ui.horizontal_wrapped(|ui| summary(ui, &view, cx));
    // Until then the two are at different frames, and their rows would mislead.
    if cx.workspace.run.is_catching_up() {
        return;
    }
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
    if let Some(share) = view.progress {
        ui.add(
            ProgressBar::new(share)
                .desired_width(PROGRESS_BAR_SIZE.x)
                .desired_height(PROGRESS_BAR_SIZE.y),
        );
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
    if column.rows.is_empty() {
        widgets::hint(ui, tr!("what-if-none"));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical()
        .id_salt(&column.title)
        .auto_shrink(false);
    let naming = Naming::in_frame(cx.workspace, column.frame);
    // The old run can't be stopped inside a frame.
    let can_stop = std::ptr::eq(column.frame, cx.workspace.run.whole_frame());
    list.show_rows(ui, ROW_HEIGHT, column.rows.len(), |ui, visible| {
        for row in &column.rows[visible] {
            let state = RowState {
                is_marked: row.is_callback(differing_callback),
                ..RowState::default()
            };
            let response = lines::show(ui, &naming, column.frame, row, state, cx);
            if response.clicked()
                && can_stop
                && let LogRow::Callback(logged) = row
            {
                cx.send(history::Command::StopAt(Some(logged.number)));
            }
        }
    });
}
