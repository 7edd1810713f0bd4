//! The dialogs of saving a run: what a recording will hold, where it goes, and how far it has got.

use egui::{CollapsingHeader, Context, ProgressBar, ScrollArea, Ui};

use crate::{
    app::{Cx, widgets},
    recording,
    view::recording::{AttachedPart, RecordingContents},
    workspace::history::{Command, Export, Saving},
};

const DIALOG_WIDTH: f32 = 460.0;
const FILE_LIST_HEIGHT: f32 = 110.0;

#[derive(Default)]
pub struct Files {
    picker: widgets::FilePicker,
    /// The picker has been opened for the present question.
    is_asking: bool,
}

impl Files {
    pub fn tick(&mut self, ctx: &Context, cx: &mut Cx) {
        let saving = &cx.workspace.history.saving;
        if !matches!(saving, Some(Saving::Naming(_))) {
            self.is_asking = false;
        }
        match saving {
            Some(Saving::Choosing(draft)) => show_contents(ctx, &RecordingContents::of(draft), cx),
            Some(Saving::Naming(export)) => self.ask_for_name(ctx, export, cx),
            Some(Saving::Writing(job)) => show_progress(ctx, job.progress(), cx),
            None => {}
        }
    }

    fn ask_for_name(&mut self, ctx: &Context, export: &Export, cx: &mut Cx) {
        if !self.is_asking {
            let name = match export {
                Export::Recording(_) => format!("run.{}", recording::EXTENSION),
                Export::Log => "log.jsonl".to_owned(),
            };
            self.picker.save(&tr!("picker-save"), None, &name);
            self.is_asking = true;
        }
        if let Some(path) = self.picker.show(ctx) {
            cx.send(Command::SaveTo(path));
        } else if !self.picker.is_open() {
            cx.send(Command::CancelSaving);
        }
    }
}

fn show_contents(ctx: &Context, contents: &RecordingContents, cx: &mut Cx) {
    let dialog = widgets::dialog(ctx, &tr!("recording-contents"), |ui| {
        ui.set_width(DIALOG_WIDTH);
        for sentence in &contents.sentences {
            ui.label(sentence);
        }
        ui.add_space(6.0);
        if let Some(code) = &contents.code
            && show_part(ui, code)
        {
            cx.send(Command::IncludeCode(!code.is_included));
        }
        if let Some(art) = &contents.art
            && show_part(ui, art)
        {
            cx.send(Command::IncludeArt(!art.is_included));
        }
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, tr!("recording-choose-file")).clicked() {
                cx.send(Command::AcceptContents);
            }
            if ui.button(tr!("window-cancel")).clicked() {
                cx.send(Command::CancelSaving);
            }
        });
    });
    if dialog.should_close() {
        cx.send(Command::CancelSaving);
    }
}

/// Returns whether its box was clicked.
fn show_part(ui: &mut Ui, part: &AttachedPart) -> bool {
    let mut is_included = part.is_included;
    let is_clicked = ui.checkbox(&mut is_included, &part.summary).changed();
    let files = CollapsingHeader::new(tr!("recording-list-files")).id_salt(&part.summary);
    files.show(ui, |ui| {
        ScrollArea::vertical()
            .max_height(FILE_LIST_HEIGHT)
            .show(ui, |ui| {
                for file in &part.files {
                    ui.weak(file);
                }
            });
    });
    is_clicked
}

fn show_progress(ctx: &Context, progress: f32, cx: &mut Cx) {
    widgets::dialog(ctx, &tr!("recording-writing"), |ui| {
        ui.add(ProgressBar::new(progress).desired_width(DIALOG_WIDTH));
        widgets::dialog_buttons(ui, |ui| {
            if ui.button(tr!("window-cancel")).clicked() {
                cx.send(Command::CancelSaving);
            }
        });
    });
}
