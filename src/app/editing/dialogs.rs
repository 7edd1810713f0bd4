//! The questions that saving, leaving and recovering put to the user.

use std::path::Path;

use egui::{Context, CursorIcon, Ui};

use crate::{
    app::{
        Cx, icons,
        widgets::{self, FilePicker},
    },
    workspace::{
        Dialog, Request, Source, Workspace,
        editing::{Command, SaveAnswer, SaveQuestion},
    },
};

/// The words of a dialog with three buttons.
struct Prompt {
    title: String,
    text: String,
    yes: String,
    no: String,
    cancel: String,
}

impl Prompt {
    fn unsaved(text: String, save: String) -> Self {
        Self {
            title: tr!("editing-unsaved-title"),
            text,
            yes: save,
            no: tr!("editing-discard"),
            cancel: tr!("window-cancel"),
        }
    }

    fn unsaved_scene(workspace: &Workspace) -> Self {
        if workspace.creator_file().is_some() {
            Self::unsaved(tr!("editing-unsaved-creator"), tr!("editing-save-as"))
        } else if workspace.has_patch() {
            Self::unsaved(tr!("code-unsaved"), tr!("code-save-patch"))
        } else {
            let text = tr!("editing-unsaved", name = workspace.document_title());
            Self::unsaved(text, tr!("editing-save"))
        }
    }

    fn undecided(workspace: &Workspace) -> Self {
        let count = workspace.document.present().set_aside.len();
        Self {
            title: tr!("conflict-title"),
            text: tr!("conflict-leaving", count = count),
            yes: tr!("conflict-show"),
            no: tr!("conflict-all-files"),
            cancel: tr!("window-cancel"),
        }
    }

    fn replace_file(text: String) -> Self {
        Self {
            title: tr!("editing-replace-title"),
            text,
            yes: tr!("picker-replace"),
            no: tr!("editing-save-as"),
            cancel: tr!("window-cancel"),
        }
    }

    /// Gives Yes, No or Cancel once a button is pressed.
    fn ask(self, ctx: &Context) -> Option<SaveAnswer> {
        let mut answer = None;
        let modal = widgets::dialog(ctx, &self.title, |ui| {
            ui.label(self.text);
            widgets::dialog_buttons(ui, |ui| {
                if widgets::primary_button(ui, self.yes).clicked() {
                    answer = Some(SaveAnswer::Yes);
                }
                if ui.button(self.no).clicked() {
                    answer = Some(SaveAnswer::No);
                }
                if ui.button(self.cancel).clicked() {
                    answer = Some(SaveAnswer::Cancel);
                }
            });
        });
        if modal.should_close() && answer.is_none() {
            return Some(SaveAnswer::Cancel);
        }
        answer
    }
}

pub fn save_question(ctx: &Context, picker: &mut FilePicker, cx: &mut Cx) {
    let Some(question) = cx.workspace.editing.question() else {
        return;
    };
    let name = |path: &Path| path.display().to_string();
    let answer = match question {
        SaveQuestion::Undecided => Prompt::undecided(cx.workspace).ask(ctx),
        SaveQuestion::Unsaved => Prompt::unsaved_scene(cx.workspace).ask(ctx),
        SaveQuestion::UnsavedProject => {
            Prompt::unsaved(tr!("editing-unsaved-project"), tr!("saving-button")).ask(ctx)
        }
        SaveQuestion::ChangedOnDisk(path) => {
            Prompt::replace_file(tr!("editing-changed-on-disk", file = name(path))).ask(ctx)
        }
        SaveQuestion::LosesComments(path) => {
            Prompt::replace_file(tr!("editing-loses-comments", file = name(path))).ask(ctx)
        }
        SaveQuestion::Replace(path) => {
            Prompt::replace_file(tr!("editing-exists", file = name(path))).ask(ctx)
        }
        SaveQuestion::Where(suggestion) | SaveQuestion::WherePatch(suggestion) => {
            ask_where(ctx, picker, suggestion)
        }
    };
    if let Some(answer) = answer {
        cx.send(Command::Answer(answer));
    }
}

fn ask_where(ctx: &Context, picker: &mut FilePicker, suggestion: &Path) -> Option<SaveAnswer> {
    if !picker.is_open() {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
        picker.save(&tr!("editing-save-as"), Some(suggestion), &name);
    }
    match picker.show(ctx) {
        Some(path) => Some(SaveAnswer::File(path)),
        None if picker.is_open() => None,
        None => Some(SaveAnswer::Cancel),
    }
}

pub fn recovery(ctx: &Context, cx: &mut Cx) {
    let Some(work) = cx.workspace.editing.abandoned() else {
        return;
    };
    let age = work.written.and_then(|time| time.elapsed().ok());
    let minutes = age.unwrap_or_default().as_secs() / 60;
    let name = match &work.source {
        // The whole path, since every other game has a Main.scene.
        Source::File(path) => path.display().to_string(),
        source => source.title().to_string(),
    };
    let prompt = Prompt {
        title: tr!("editing-recover-title"),
        text: tr!("editing-recover-text", name = name, minutes = minutes),
        yes: tr!("editing-recover"),
        no: tr!("editing-discard"),
        cancel: tr!("editing-later"),
    };
    match prompt.ask(ctx) {
        Some(SaveAnswer::Yes) => cx.send(Command::Recover),
        Some(SaveAnswer::No) => cx.send(Command::DiscardRecovered),
        Some(_) => cx.send(Command::RecoverLater),
        None => {}
    }
}

/// Says that the scene on show is older than its files.
pub fn stale_sign(ui: &mut Ui, cx: &mut Cx) {
    let Some(why) = cx.workspace.editing.reload_failure() else {
        return;
    };
    let text = format!("{} {}", icons::FILE_X, tr!("editing-stale"));
    let pill = widgets::pill(ui, text, cx.palette.error)
        .on_hover_text(why.to_string())
        .on_hover_cursor(CursorIcon::PointingHand);
    if pill.clicked() {
        cx.send(Request::Dialog(Dialog::Failure(why.clone())));
    }
}
