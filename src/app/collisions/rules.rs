//! The rule sets, and where each differs.

use egui::{CollapsingHeader, ScrollArea, Ui};

use crate::{
    app::{Cx, widgets},
    view::groups::{RuleSetRow, rule_set_rows},
    workspace::Command,
};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let rows = rule_set_rows(cx.workspace.scene().rules);
    let (of_tutorials, of_engines): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row.rules.is_tutorial);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in of_engines {
            card(ui, row, cx);
        }
        let is_open_at_first = cx.workspace.shows_tutorial_rules();
        let fold = CollapsingHeader::new(tr!("rules-of-no-engine"))
            .id_salt(is_open_at_first)
            .default_open(is_open_at_first);
        fold.show_unindented(ui, |ui| {
            widgets::hint(ui, tr!("rules-tutorial-what"));
            for row in of_tutorials {
                card(ui, row, cx);
            }
        });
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
        let radio = widgets::buildable(ui, cx.workspace, |ui| ui.radio(row.is_in_use, title));
        if radio.on_hover_text(&row.option).clicked() {
            cx.send(Command::Rules(row.rules));
        }
        widgets::hint(ui, row.summary.to_string());
    });
}
