//! The window's own dialogs, the progress of opening, and toasts.

use std::time::Duration;

use egui::{Align2, Context, Frame, Id, RichText, ScrollArea, vec2};

use super::{Cx, icons, widgets};
use crate::{
    message::Message,
    workspace::{Command, Dialog, Source, Workspace},
};

/// Work that ends sooner than this shows no dialog.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Dialogs {
    picker: widgets::FilePicker,
    shown: Option<Dialog>,
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog, workspace: &Workspace) {
        let near = workspace
            .preferences
            .recent
            .first()
            .and_then(|path| path.parent());
        match dialog {
            Dialog::OpenProject => self.picker.folder(&tr!("dialog-open-project"), near),
            Dialog::OpenFile => {
                self.picker
                    .open(&tr!("dialog-open-file"), near, crate::workspace::EXTENSIONS)
            }
            dialog => self.shown = Some(dialog),
        }
    }

    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        if let Some(path) = self.picker.show(ctx) {
            cx.send(Command::Open(Source::File(path)));
        }
        let is_done = match &self.shown {
            Some(Dialog::About) => tell(
                ctx,
                "Contact Lens",
                &[msg!("dialog-about", version = env!("CARGO_PKG_VERSION"))],
            ),
            Some(Dialog::Notices) => tell(ctx, &tr!("dialog-notices"), &cx.workspace.notices),
            Some(Dialog::Failure(message)) => {
                tell(ctx, &tr!("dialog-failure"), std::slice::from_ref(message))
            }
            Some(Dialog::OpenFile | Dialog::OpenProject) | None => true,
        };
        self.shown.take_if(|_| is_done);
        progress(ctx, cx);
        toasts(ctx, cx);
    }
}

/// Returns whether the user has closed it.
fn tell(ctx: &Context, title: &str, messages: &[Message]) -> bool {
    let modal = widgets::dialog(ctx, title, |ui| {
        let texts: Vec<_> = messages.iter().map(Message::to_string).collect();
        ScrollArea::vertical()
            .max_height(360.0)
            .show(ui, |ui| texts.iter().for_each(|text| _ = ui.label(text)));
        widgets::dialog_buttons(ui, |ui| {
            let is_closed = widgets::primary_button(ui, tr!("window-close")).clicked();
            if ui.button(tr!("window-copy")).clicked() {
                ctx.copy_text(texts.join("\n"));
            }
            is_closed
        })
    });
    modal.inner || modal.should_close()
}

fn progress(ctx: &Context, cx: &mut Cx) {
    let Some((what, waited)) = cx.workspace.opening() else {
        return;
    };
    ctx.request_repaint();
    if waited > PATIENCE {
        let modal = widgets::dialog(ctx, &tr!("dialog-opening"), |ui| {
            ui.horizontal(|ui| {
                ui.spinner();
                ui.add(egui::Label::new(what.to_string()).truncate());
            });
            widgets::dialog_buttons(ui, |ui| ui.button(tr!("window-cancel")).clicked())
        });
        if modal.inner || ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
            cx.send(Command::CancelOpening);
        }
    }
}

fn toasts(ctx: &Context, cx: &Cx) {
    if cx.workspace.toasts.is_empty() {
        return;
    }
    let area = egui::Area::new(Id::new("toasts")).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -36.0));
    area.order(egui::Order::Tooltip)
        .interactable(false)
        .show(ctx, |ui| {
            for toast in &cx.workspace.toasts {
                Frame::popup(ui.style())
                    .fill(cx.palette.raised.into())
                    .inner_margin(vec2(12.0, 7.0))
                    .show(ui, |ui| {
                        ui.set_max_width(560.0);
                        ui.horizontal(|ui| {
                            ui.label(
                                RichText::new(icons::INFO)
                                    .size(15.0)
                                    .color(cx.palette.accent),
                            );
                            ui.add(egui::Label::new(toast.message.to_string()).wrap());
                        });
                    });
            }
        });
}
