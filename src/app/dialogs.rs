//! The window's own dialogs, the progress of opening, and toasts.

use std::{
    path::{Path, PathBuf},
    slice,
    time::Duration,
};

use egui::{Align2, Area, Context, Frame, Id, Key, Label, Order, RichText, ScrollArea, Ui, vec2};

use super::{Cx, MenuEntry, attach::AttachDialog, icons, shortcuts, widgets};
use crate::{
    creator::Project,
    message::Message,
    script::running::InputFile,
    view::Palette,
    workspace::{Command, Dialog, EXTENSIONS, Source, Workspace, scripting},
};

/// Work that ends sooner than this shows no dialog.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);
const MOST_MESSAGES_HEIGHT: f32 = 360.0;
const MOST_TOAST_WIDTH: f32 = 560.0;
/// Clears the status bar.
const GAP_BELOW_TOASTS: f32 = 36.0;

#[derive(Default)]
pub struct Dialogs {
    attach: AttachDialog,
    picker: widgets::FilePicker,
    /// What to do with the file that is picked.
    on_pick: Option<fn(PathBuf) -> Command>,
    /// Any but those that pick a file, which the picker keeps track of.
    shown: Option<Dialog>,
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog, workspace: &Workspace) {
        let last_opened = workspace.preferences.recent.first();
        let near = last_opened.and_then(|path| path.parent());
        match dialog {
            Dialog::SaveInput => {
                self.on_pick = Some(|path| scripting::Command::SaveInput(path).into());
                let name = format!("played.{}", InputFile::EXTENSION);
                self.picker.save(&tr!("input-save"), None, &name);
            }
            Dialog::ReplayInput => {
                self.on_pick = Some(|path| scripting::Command::ReplayInput(path).into());
                self.picker
                    .open(&tr!("input-replay"), None, &[InputFile::EXTENSION]);
            }
            Dialog::OpenProject => {
                self.on_pick = Some(open_path);
                // Other projects are more likely beside the last one than inside it.
                let beside = last_opened.and_then(|path| folder_holding_project(path));
                self.picker
                    .folder(&tr!("dialog-open-project"), beside.or(near));
            }
            Dialog::OpenFile => {
                self.on_pick = Some(open_path);
                self.picker.open(&tr!("dialog-open-file"), near, EXTENSIONS);
            }
            Dialog::Attach(failure) => self.attach.open(failure),
            dialog => self.shown = Some(dialog),
        }
    }

    pub fn is_telling_of_fault(&self) -> bool {
        matches!(self.shown, Some(Dialog::Fault(_)))
    }

    pub fn show(&mut self, ctx: &Context, entries: &[MenuEntry], cx: &mut Cx) {
        if let Some(path) = self.picker.show(ctx)
            && let Some(command_for) = self.on_pick
        {
            cx.send(command_for(path));
        }
        let is_closed = match &self.shown {
            Some(Dialog::About) => {
                let about = msg!("dialog-about", version = env!("CARGO_PKG_VERSION"));
                message_box(ctx, "Contact Lens", &[about])
            }
            Some(Dialog::Shortcuts) => shortcuts::show(ctx, entries),
            Some(Dialog::Fault(words)) => message_box(ctx, &tr!("fault-title"), words),
            Some(Dialog::Notices) => {
                message_box(ctx, &tr!("dialog-notices"), &cx.workspace.notices)
            }
            Some(Dialog::Failure(why)) => {
                message_box(ctx, &tr!("dialog-failure"), slice::from_ref(why))
            }
            Some(
                Dialog::OpenFile
                | Dialog::OpenProject
                | Dialog::SaveInput
                | Dialog::ReplayInput
                | Dialog::Attach(_),
            )
            | None => true,
        };
        if is_closed {
            self.shown = None;
        }
        self.attach.show(ctx, cx);
        opening_progress(ctx, cx);
        toasts(ctx, cx);
    }
}

fn open_path(path: PathBuf) -> Command {
    Command::Open(Source::File(path))
}

fn folder_holding_project(inside: &Path) -> Option<&Path> {
    inside
        .ancestors()
        .find(|folder| Project::is_root(folder))?
        .parent()
}

/// Returns whether the user has closed it.
fn message_box(ctx: &Context, title: &str, messages: &[Message]) -> bool {
    let texts: Vec<String> = messages.iter().map(Message::to_string).collect();
    let mut clicked_close = false;
    let modal = widgets::dialog(ctx, title, |ui| {
        ScrollArea::vertical()
            .max_height(MOST_MESSAGES_HEIGHT)
            .show(ui, |ui| {
                for text in &texts {
                    ui.label(text);
                }
            });
        widgets::dialog_buttons(ui, |ui| {
            clicked_close = widgets::primary_button(ui, tr!("window-close")).clicked();
            if ui.button(tr!("window-copy")).clicked() {
                ctx.copy_text(texts.join("\n"));
            }
        });
    });
    clicked_close || modal.should_close()
}

fn opening_progress(ctx: &Context, cx: &mut Cx) {
    let Some((what, waited)) = cx.workspace.opening() else {
        return;
    };
    ctx.request_repaint();
    if waited <= PROGRESS_DELAY {
        return;
    }
    let modal = widgets::dialog(ctx, &tr!("dialog-opening"), |ui| {
        ui.horizontal(|ui| {
            ui.spinner();
            ui.add(Label::new(what.to_string()).truncate());
        });
        widgets::dialog_buttons(ui, |ui| ui.button(tr!("window-cancel")).clicked())
    });
    let clicked_cancel = modal.inner;
    if clicked_cancel || ctx.input(|input| input.key_pressed(Key::Escape)) {
        cx.send(Command::CancelOpening);
    }
}

fn toasts(ctx: &Context, cx: &Cx) {
    if cx.workspace.toasts.is_empty() {
        return;
    }
    let area = Area::new(Id::new("toasts"))
        .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -GAP_BELOW_TOASTS))
        .order(Order::Tooltip)
        .interactable(false);
    area.show(ctx, |ui| {
        for toast in &cx.workspace.toasts {
            show_toast(ui, &toast.message, cx.palette);
        }
    });
}

fn show_toast(ui: &mut Ui, message: &Message, palette: &Palette) {
    let plate = Frame::popup(ui.style())
        .fill(palette.raised.into())
        .inner_margin(vec2(12.0, 7.0));
    plate.show(ui, |ui| {
        ui.set_max_width(MOST_TOAST_WIDTH);
        ui.horizontal(|ui| {
            ui.label(RichText::new(icons::INFO).size(15.0).color(palette.accent));
            ui.add(Label::new(message.to_string()).wrap());
        });
    });
}
