//! The dialog that chooses a file or a folder, in the user's language.

use std::path::{Path, PathBuf};

use egui_file_dialog::{FileDialog, FileDialogLabels};

use crate::app::icons;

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

    /// Gives the path once, when it is chosen.
    pub fn show(&mut self, ctx: &egui::Context) -> Option<PathBuf> {
        let dialog = self.dialog.as_mut()?;
        dialog.update(ctx);
        let picked = dialog.take_picked();
        if dialog.state() != egui_file_dialog::DialogState::Open {
            self.dialog = None;
        }
        picked
    }
}

/// Starts in `near` if that is a folder, and otherwise in the folder that holds it.
fn dialog(title: &str, near: Option<&Path>) -> FileDialog {
    let dialog = FileDialog::new()
        .title(title)
        .labels(labels())
        .default_folder_icon(icons::FOLDER)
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
