//! The dialog that chooses a file or a folder, in the user's language.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use egui::{Context, Id};

use egui_file_dialog::{FileDialog, FileDialogLabels};

use crate::{app::icons, cocos2dx, creator::Project};

/// Where egui keeps the number of the last frame that showed a picker.
const LAST_SHOWN: &str = "file picker last shown";

/// Start it with `open`, `folder` or `save`, then call `show` in every frame.
#[derive(Default)]
pub struct FilePicker {
    dialog: Option<Box<FileDialog>>,
}

impl FilePicker {
    pub fn open(&mut self, title: &str, near: Option<&Path>, extensions: &[&'static str]) {
        let kinds = extensions
            .iter()
            .map(|extension| format!(".{extension}"))
            .collect::<Vec<_>>()
            .join(" ");
        let mut dialog = dialog(title, near)
            .add_file_filter_extensions(&kinds, extensions.to_vec())
            .default_file_filter(&kinds);
        dialog.pick_file();
        self.dialog = Some(Box::new(dialog));
    }

    pub fn folder(&mut self, title: &str, near: Option<&Path>) {
        let mut dialog = dialog(title, near);
        dialog.pick_directory();
        self.dialog = Some(Box::new(dialog));
    }

    /// The dialog asks before it gives the path of a file that exists.
    pub fn save(&mut self, title: &str, near: Option<&Path>, file_name: &str) {
        let mut dialog = dialog(title, near).default_file_name(file_name);
        dialog.save_file();
        self.dialog = Some(Box::new(dialog));
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Whether any picker was on show in this frame or the last, and so has the keyboard.
    pub fn is_any_open(ctx: &Context) -> bool {
        let last_shown: Option<u64> = ctx.data(|data| data.get_temp(Id::new(LAST_SHOWN)));
        last_shown.is_some_and(|pass| pass + 1 >= ctx.cumulative_pass_nr())
    }

    /// Gives the path once, when it is chosen.
    pub fn show(&mut self, ctx: &Context) -> Option<PathBuf> {
        let dialog = self.dialog.as_mut()?;
        let pass = ctx.cumulative_pass_nr();
        ctx.data_mut(|data| data.insert_temp(Id::new(LAST_SHOWN), pass));
        show_legibly(dialog, ctx);
        let picked = dialog.take_picked();
        if dialog.state() != egui_file_dialog::DialogState::Open {
            self.dialog = None;
        }
        picked
    }
}

/// The dialog writes the chosen name in the colour that fills a selected row, and ours is too
/// close to the background for that. So it is shown with a full one, and with text to suit.
fn show_legibly(dialog: &mut FileDialog, ctx: &Context) {
    let usual = ctx.style();
    ctx.style_mut(|style| {
        let visuals = &mut style.visuals;
        visuals.selection.bg_fill = visuals.hyperlink_color;
        visuals.selection.stroke.color = visuals.extreme_bg_color;
    });
    dialog.update(ctx);
    ctx.set_style(usual);
}

/// Starts in `near` if that is a folder, and otherwise in the folder that holds it.
fn dialog(title: &str, near: Option<&Path>) -> FileDialog {
    // All that the dialog lets us add to a row is what it takes for an icon.
    let project_mark = format!("{} {}", icons::GAME_CONTROLLER, tr!("picker-project-mark"));
    let code_mark = format!("{} {}", icons::CODE, tr!("picker-code-mark"));
    let dialog = FileDialog::new()
        .title(title)
        .labels(labels())
        .default_folder_icon(icons::FOLDER)
        .set_file_icon(&project_mark, Arc::new(Project::is_root))
        .set_file_icon(&code_mark, Arc::new(cocos2dx::is_project_root))
        .default_file_icon(icons::FILE)
        .device_icon(icons::HARD_DRIVE)
        .default_size([720.0, 420.0])
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
    let folder = near.and_then(|near| near.ancestors().find(|path| path.is_dir()));
    match folder {
        Some(folder) => dialog.initial_directory(folder.to_owned()),
        None => dialog,
    }
}

fn labels() -> FileDialogLabels {
    let place = |icon: &str, name: String| format!("{icon}  {name}");
    FileDialogLabels {
        cancel: tr!("window-cancel"),
        cancel_button: tr!("window-cancel"),
        open_button: tr!("picker-open"),
        save_button: tr!("picker-save"),
        overwrite: tr!("picker-replace"),
        overwrite_file_modal_text: tr!("picker-replace-question"),
        reload: tr!("picker-reload"),
        working_directory: tr!("picker-working-folder"),
        show_hidden: tr!("picker-show-hidden"),
        show_system_files: tr!("picker-show-system"),
        heading_pinned: tr!("picker-pinned"),
        heading_places: tr!("picker-places"),
        heading_devices: tr!("picker-devices"),
        heading_removable_devices: tr!("picker-removable"),
        home_dir: place(icons::HOUSE, tr!("picker-home")),
        desktop_dir: place(icons::DESKTOP, tr!("picker-desktop")),
        documents_dir: place(icons::FILES, tr!("picker-documents")),
        downloads_dir: place(icons::DOWNLOAD_SIMPLE, tr!("picker-downloads")),
        audio_dir: place(icons::MUSIC_NOTE, tr!("picker-music")),
        pictures_dir: place(icons::IMAGE, tr!("picker-pictures")),
        videos_dir: place(icons::FILM_STRIP, tr!("picker-videos")),
        pin_folder: tr!("picker-pin"),
        unpin_folder: tr!("picker-unpin"),
        rename_pinned_folder: tr!("picker-rename"),
        selected_directory: tr!("picker-folder"),
        selected_file: tr!("picker-file"),
        file_name: tr!("picker-file"),
        file_filter_all_files: tr!("picker-all-files"),
        err_empty_folder_name: tr!("picker-needs-name"),
        err_empty_file_name: tr!("picker-needs-name"),
        err_directory_exists: tr!("picker-name-taken"),
        err_file_exists: tr!("picker-name-taken"),
        ..FileDialogLabels::default()
    }
}
