//! A fix in code: its lines, and the notice that one is being tried.

use egui::{CollapsingHeader, Label, RichText, Ui};

use crate::{
    app::{Cx, icons, unless_refused, widgets},
    scene::file_name,
    view::findings::{CodeFix, PatchRow, PatchView},
    workspace::{findings::Command, scripting},
};

const CODE_SIZE: f32 = 11.0;

pub fn try_button(ui: &mut Ui, fix: &CodeFix, cx: &mut Cx) {
    let button = unless_refused(ui, fix.refusal.as_ref(), |ui| {
        widgets::primary_button(ui, tr!("findings-try"))
    });
    if button.on_hover_text(tr!("findings-try-tip")).clicked() {
        cx.send(fix.try_it.clone());
    }
}

pub fn card(ui: &mut Ui, patch: &PatchView, cx: &mut Cx) {
    widgets::card(ui, |ui| {
        patch_lines(ui, &patch.rows, cx);
        copy_button(ui, patch, cx);
    });
}

/// The finding goes once its fix is tried, so the lines to copy stay here.
pub fn notice_of_trial(ui: &mut Ui, cx: &mut Cx) {
    let patches = cx.workspace.findings.knowledge.tried_patches();
    if patches.is_empty() {
        return;
    }
    widgets::callout(ui, cx.palette.accent, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(tr!("findings-trying"));
            if ui
                .add(widgets::outlined_button(ui, tr!("findings-stop-trying")))
                .clicked()
            {
                cx.send(scripting::Command::StopTrying);
            }
        });
        for patch in &patches {
            let view = PatchView::of(patch);
            let header = CollapsingHeader::new(file_name(&patch.file)).id_salt(&patch.file);
            header.show_unindented(ui, |ui| {
                copy_button(ui, &view, cx);
                patch_lines(ui, &view.rows, cx);
            });
        }
    });
}

fn copy_button(ui: &mut Ui, patch: &PatchView, cx: &mut Cx) {
    if ui
        .button(format!("{} {}", icons::COPY, patch.copy_button))
        .clicked()
    {
        cx.send(Command::CopyCode(patch.copied.clone()));
    }
}

pub fn patch_lines(ui: &mut Ui, rows: &[PatchRow], cx: &Cx) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for row in rows {
        let (text, color) = match row {
            PatchRow::Place(place) => (place.clone(), cx.palette.weak),
            PatchRow::Old(line) => (format!("- {line}"), cx.palette.error),
            PatchRow::New(line) => (format!("+ {line}"), cx.palette.good),
        };
        ui.add(Label::new(RichText::new(text).monospace().size(CODE_SIZE).color(color)).wrap());
    }
}
