//! The dialogs for a picture of the view: the offer of a file where there is no clipboard, and the
//! choice of that file.

use egui::Context;

use crate::{
    app::{Cx, widgets},
    workspace::findings::picture::{Command, Stage},
};

#[derive(Default)]
pub struct PictureDialogs {
    picker: widgets::FilePicker,
}

impl PictureDialogs {
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        match &cx.workspace.findings.picture {
            // The window takes it a few frames from now.
            Some(Stage::Wanted(_)) => ctx.request_repaint(),
            Some(Stage::NotCopied(picture, cause)) => {
                offer_file(ctx, cause, Command::AskForFile(picture.clone()), cx);
            }
            Some(Stage::Naming(_)) => self.ask_for_name(ctx, cx),
            None => {}
        }
    }

    fn ask_for_name(&mut self, ctx: &Context, cx: &mut Cx) {
        if !self.picker.is_open() {
            let name = format!("frame-{}.png", cx.workspace.frame().number());
            self.picker
                .save(&tr!("picker-save"), dirs::picture_dir().as_deref(), &name);
        }
        if let Some(path) = self.picker.show(ctx) {
            cx.send(Command::SaveTo(path));
        } else if !self.picker.is_open() {
            cx.send(Command::Cancel);
        }
    }
}

fn offer_file(ctx: &Context, cause: &str, accept: Command, cx: &mut Cx) {
    let dialog = widgets::dialog(ctx, &tr!("picture-not-copied"), |ui| {
        ui.label(tr!("picture-no-clipboard"));
        widgets::hint(ui, cause);
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, tr!("picture-save-instead")).clicked() {
                cx.send(accept);
            }
            if ui.button(tr!("window-cancel")).clicked() {
                cx.send(Command::Cancel);
            }
        });
    });
    if dialog.should_close() {
        cx.send(Command::Cancel);
    }
}
