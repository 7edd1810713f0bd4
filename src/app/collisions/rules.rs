//! The rule sets, and where each differs.

use egui::{ScrollArea, Ui};

use crate::{
    app::{Cx, widgets},
    view::groups::{RuleSetRow, rule_set_rows},
    workspace::Command,
};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in rule_set_rows(cx.workspace.scene().rules) {
            card(ui, &row, cx);
        }
    });
}

fn card(ui: &mut Ui, row: &RuleSetRow, cx: &mut Cx) {
    let color = if row.is_in_use {
        cx.palette.accent
    } else {
        cx.palette.weak.faded(0.5)
    };
    widgets::callout(ui, color, |ui| {
        let title = widgets::strong(row.title.to_string());
        let radio = widgets::editable(ui, cx.workspace, |ui| ui.radio(row.is_in_use, title));
        if radio.on_hover_text(&row.option).clicked() {
            cx.send(Command::Rules(row.rules));
        }
        widgets::hint(ui, row.summary.to_string());
    });
}
