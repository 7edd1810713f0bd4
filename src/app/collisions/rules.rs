//! The rule sets, and where each differs.

use egui::{ScrollArea, Ui};

use crate::{
    app::{Cx, widgets},
    rules::RuleSet,
    workspace::Command,
};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for rules in RuleSet::ALL {
            let is_in_use = cx.workspace.scene().rules == rules;
            widgets::callout(
                ui,
                if is_in_use {
                    cx.palette.accent
                } else {
                    cx.palette.weak.faded(0.5)
                },
                |ui| {
                    if ui
                        .radio(is_in_use, widgets::strong(rules.title().to_string()))
                        .on_hover_text(format!("--rules {}", rules.name()))
                        .clicked()
                    {
                        cx.send(Command::Rules(rules));
                    }
                    widgets::hint(ui, rules.summary().to_string());
                },
            );
        }
    });
}
