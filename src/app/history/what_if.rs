//! The run before a change, beside the run after it.

use egui::{ScrollArea, Ui};

use super::lines;
use crate::{
    app::{Cx, icons, widgets},
    frame::LogEntry,
    view::history::{self, Filter, Row},
    workspace::{self, history::Command},
};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let run = &cx.workspace.run;
    let Some(old) = &run.old else {
        widgets::hint(ui, tr!("what-if-empty"));
        if ui.button(tr!("what-if-compare")).clicked() {
            cx.send(Command::Compare);
        }
        return;
    };
    let comparison = &old.comparison;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        if widgets::icon_button(ui, icons::X, tr!("what-if-stop")).clicked() {
            cx.send(Command::StopComparing);
        }
        let callbacks = comparison.divergence.as_ref().map(|it| {
            (
                it.frame,
                tr!("what-if-differs", frame = it.frame, number = it.index + 1),
            )
        });
        if callbacks.is_none() {
            ui.label(tr!("what-if-same", frame = comparison.frame()));
        }
        for (frame, text) in callbacks.into_iter().chain(
            comparison
                .motion_differs_at
                .map(|frame| (frame, tr!("what-if-motion", frame = frame))),
        ) {
            if ui.link(text).clicked() {
                cx.send(workspace::Command::Seek(frame));
            }
        }
    });
    let differing = comparison
        .divergence
        .as_ref()
        .filter(|it| it.frame == run.playhead())
        .map(|it| it.index as u32 + 1);
    ui.columns(2, |columns| {
        for (ui, (title, frame)) in columns.iter_mut().zip([(tr!("what-if-old"), old.frame()), (tr!("what-if-new"), run.whole_frame())]) {
            ui.label(widgets::strong(&title));
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut rows = history::rows(frame, &Filter { silent: true, ..Filter::default() }, None);
            rows.retain(|row| !matches!(row, Row::Phase(..)));
            let differs = |row: &Row| matches!(row, Row::Callback(index) if matches!(&frame.log()[*index], LogEntry::Callback(it) if Some(it.number) == differing));
            ScrollArea::vertical().id_salt(title).auto_shrink(false).show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
                rows[visible].iter().for_each(|row| lines::show(ui, frame, *row, differs(row), cx));
            });
        }
    });
}
