//! An opened finding: all its words, its fix, and the ways to its frame and its code.

use egui::{RichText, TextWrapMode, Ui};

use super::{MESSAGE_SIZE, patch};
use crate::{
    app::{Cx, icons, unless_refused, widgets},
    diagnose::findings::Severity,
    view::{
        findings::{FindingDetails, FixButton},
        line_name,
    },
    workspace::{findings::Command, scripting},
};

const ADVICE_SIZE: f32 = 12.0;
const RULE_SIZE: f32 = 11.0;

pub fn show(ui: &mut Ui, details: &FindingDetails, cx: &mut Cx) {
    widgets::prose(ui, &details.message, MESSAGE_SIZE, cx.palette.text);
    widgets::prose(ui, &details.advice, ADVICE_SIZE, cx.palette.weak);
    if let Some(caution) = &details.caution {
        ui.label(
            RichText::new(caution)
                .size(ADVICE_SIZE)
                .color(cx.palette.warning),
        );
    }
    ui.horizontal_wrapped(|ui| buttons(ui, details, cx));
    if let Some(fix) = &details.code_fix {
        patch::card(ui, &fix.patch, cx);
    }
}

fn buttons(ui: &mut Ui, details: &FindingDetails, cx: &mut Cx) {
    let finding = details.finding;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    if let Some(fix) = &details.code_fix {
        patch::try_button(ui, fix, cx);
    }
    if let Some(button) = &details.fix_button {
        fix_button(ui, button, cx);
    }
    if let Some(words) = &details.visit_link
        && ui
            .link(words)
            .on_hover_text(tr!("findings-go-tip"))
            .clicked()
    {
        cx.send(Command::Visit(Box::new(finding.clone())));
    }
    if let Some(place) = &finding.place {
        widgets::source_link(ui, &place.file, place.line, cx);
        widgets::editor_button(ui, &place.file, place.line, cx);
    }
    if widgets::icon_button(ui, icons::COPY, tr!("findings-copy")).clicked() {
        cx.send(Command::Copy(Box::new(finding.clone())));
    }
    for related in &finding.related {
        let place = &related.place;
        let name = line_name(&place.file, place.line);
        let link = ui.link(format!("{} {name}", icons::ARROW_BEND_DOWN_RIGHT));
        if link.on_hover_text(related.label.to_string()).clicked() {
            cx.send(scripting::Command::Show(place.file.clone(), place.line));
        }
    }
    let rule = ui.label(
        RichText::new(finding.rule.name())
            .size(RULE_SIZE)
            .color(cx.palette.weak),
    );
    if finding.severity == Severity::Note {
        rule.on_hover_text(tr!("findings-notes-tip"));
    }
}

fn fix_button(ui: &mut Ui, button: &FixButton, cx: &mut Cx) {
    let response = unless_refused(ui, button.refusal.as_ref(), |ui| {
        if button.stands_out {
            widgets::primary_button(ui, tr!("findings-fix"))
        } else {
            ui.button(tr!("findings-fix"))
        }
    });
    if response.on_hover_text(tr!("findings-fix-tip")).clicked() {
        cx.send(button.edit.clone());
    }
}
