//! The questions that saving, leaving and recovering put to the user.

use egui::{Context, CursorIcon, Ui};

use crate::{
    app::{Cx, icons, widgets},
    workspace::{
        Dialog, Request, Source,
        editing::{Command, SaveAnswer, SaveQuestion},
    },
};

/// Gives Yes, No or Cancel once a button is pressed.
fn ask(
    ctx: &Context,
    title: String,
    text: String,
    [yes, no, cancel]: [String; 3],
) -> Option<SaveAnswer> {
    let modal = widgets::dialog(ctx, &title, |ui| {
        ui.label(text);
        widgets::dialog_buttons(ui, |ui| {
            let buttons = [
                widgets::primary_button(ui, yes),
                ui.button(no),
                ui.button(cancel),
            ];
            buttons
                .iter()
                .zip([SaveAnswer::Yes, SaveAnswer::No, SaveAnswer::Cancel])
                .find_map(|(it, answer)| it.clicked().then_some(answer))
        })
    });
    let is_dismissed = modal.should_close();
    modal.inner.or(is_dismissed.then_some(SaveAnswer::Cancel))
}

pub fn questions(ctx: &Context, picker: &mut widgets::FilePicker, cx: &mut Cx) {
    let Some(question) = cx.workspace.editing.question() else {
        return;
    };
    let replace = |text| {
        let buttons = [
            tr!("picker-replace"),
            tr!("editing-save-as"),
            tr!("window-cancel"),
        ];
        ask(ctx, tr!("editing-replace-title"), text, buttons)
    };
    let answer = match question {
        SaveQuestion::Unsaved => {
            let (text, save) = match cx.workspace.creator_file() {
                Some(_) => (tr!("editing-unsaved-creator"), tr!("editing-save-as")),
                None => (
                    tr!("editing-unsaved", name = cx.workspace.title()),
                    tr!("editing-save"),
                ),
            };
            ask(
                ctx,
                tr!("editing-unsaved-title"),
                text,
                [save, tr!("editing-discard"), tr!("window-cancel")],
            )
        }
        SaveQuestion::UnsavedProject => {
            let buttons = [
                tr!("saving-button"),
                tr!("editing-discard"),
                tr!("window-cancel"),
            ];
            ask(
                ctx,
                tr!("editing-unsaved-title"),
                tr!("editing-unsaved-project"),
                buttons,
            )
        }
        SaveQuestion::ChangedOnDisk(path) => replace(tr!(
            "editing-changed-on-disk",
            file = path.display().to_string()
        )),
        SaveQuestion::LosesComments(path) => replace(tr!(
            "editing-loses-comments",
            file = path.display().to_string()
        )),
        SaveQuestion::Replace(path) => {
            replace(tr!("editing-exists", file = path.display().to_string()))
        }
        SaveQuestion::Where(suggestion) => {
            if !picker.is_open() {
                let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
                picker.save(&tr!("editing-save-as"), Some(suggestion), &name);
            }
            picker
                .show(ctx)
                .map(SaveAnswer::File)
                .or((!picker.is_open()).then_some(SaveAnswer::Cancel))
        }
    };
    answer
        .into_iter()
        .for_each(|answer| cx.send(Command::Answer(answer)));
}

pub fn recovery(ctx: &Context, cx: &mut Cx) {
    let Some(work) = cx.workspace.editing.abandoned() else {
        return;
    };
    let minutes = work
        .written
        .and_then(|time| time.elapsed().ok())
        .map_or(0, |age| age.as_secs() / 60) as usize;
    // Every other game has a Main.scene.
    let name = if let Source::File(path) = &work.source {
        path.display().to_string()
    } else {
        work.source.title().to_string()
    };
    let text = tr!("editing-recover-text", name = name, minutes = minutes);
    let buttons = [
        tr!("editing-recover"),
        tr!("editing-discard"),
        tr!("editing-later"),
    ];
    match ask(ctx, tr!("editing-recover-title"), text, buttons) {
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
    let pill = widgets::pill(
        ui,
        format!("{} {}", icons::FILE_X, tr!("editing-stale")),
        cx.palette.error,
    );
    if pill
        .on_hover_text(why.to_string())
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        cx.send(Request::Dialog(Dialog::Failure(why.clone())));
    }
}
