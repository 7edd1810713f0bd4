//! Saving the scene, and asking before work is lost.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{keep_safe, notes, project_saving, recovery, reload::Reload};
use crate::{
    scene::{self, Scene},
    workspace::{Command, Source, Workspace},
};

#[derive(Clone, Debug, PartialEq)]
pub enum SaveQuestion {
    /// The user is leaving a scene with unsaved work.
    Unsaved,
    /// The user is leaving a project with unsaved changes to it.
    UnsavedProject,
    /// Which file to save to. This is the one to suggest.
    Where(PathBuf),
    /// Someone else has written the file since we read it.
    ChangedOnDisk(PathBuf),
    /// Saving would drop comments that were written into the file by hand.
    LosesComments(PathBuf),
    /// Adding `.ron` to the name that the user typed gives a file that exists.
    Replace(PathBuf),
}

#[derive(Clone, Debug)]
pub enum SaveAnswer {
    /// Save, or write the file in question all the same.
    Yes,
    /// Leave without saving, or save somewhere else.
    No,
    File(PathBuf),
    Cancel,
}

#[derive(Default)]
pub struct Saving {
    pub question: Option<SaveQuestion>,
    /// Of the scene's own edits. The project's changes don't count here.
    pub is_unsaved: bool,
    /// Our own file's text, as it was last read or written.
    pub text_on_disk: Option<String>,
    /// What the user was about to do, which follows a successful save.
    afterwards: Option<Command>,
}

impl Saving {
    pub fn of(workspace: &Workspace) -> Self {
        Self {
            text_on_disk: workspace.own_file().and_then(|path| text_of(path)),
            ..Self::default()
        }
    }

    /// Gives up what the user was about to do.
    pub fn stay(&mut self) {
        self.afterwards = None;
    }
}

pub fn is_ours(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        && !path.is_dir()
}

pub fn text_of(path: &Path) -> Option<String> {
    scene::read_text(path, "").ok()
}

pub fn is_unsaved(workspace: &Workspace) -> bool {
    let (scene, saved) = (workspace.scene(), &**workspace.document.saved());
    if Arc::ptr_eq(workspace.document.scene(), workspace.document.saved()) {
        return false;
    }
    let is_lesson = matches!(workspace.source, Source::Gallery(_));
    let mut work = match workspace.creator_file() {
        Some(_) => notes::without_notes(scene),
        None if is_lesson => Scene {
            probes: saved.probes.clone(),
            ..scene.clone()
        },
        None => return scene != saved,
    };
    // These are ways of looking at a scene that is not the user's to save.
    (work.rules, work.settings.frame_rate) = (saved.rules, saved.settings.frame_rate);
    if workspace.document.present().is_project_file {
        work.matrix = saved.matrix.clone();
    }
    work != *saved
}

pub fn before_leaving(workspace: &mut Workspace, command: Command) -> Option<Command> {
    // A lesson tells the user to try things, so going on to the next asks only if they have built
    // something.
    let count = |scene: &Scene| scene::walk(&scene.nodes).len();
    let is_next_lesson = matches!(
        (&workspace.source, &command),
        (Source::Gallery(_), Command::Open(_))
    ) && count(workspace.scene()) <= count(workspace.document.saved());
    let question = match (
        loses_project_changes(workspace, &command),
        workspace.editing.saving.is_unsaved,
    ) {
        _ if is_next_lesson => return Some(command),
        // A file of ours is saved first, and the project is asked about after that.
        (_, true) if workspace.own_file().is_some() => SaveQuestion::Unsaved,
        (true, _) => SaveQuestion::UnsavedProject,
        (false, true) => SaveQuestion::Unsaved,
        (false, false) => return Some(command),
    };
    workspace.editing.saving.question = Some(question);
    workspace.editing.saving.afterwards = Some(command);
    None
}

fn loses_project_changes(workspace: &Workspace, command: &Command) -> bool {
    let stays = matches!(command, Command::Open(source) if workspace.stays_in_project(source));
    !stays && workspace.document.present().has_project_changes()
}

pub fn answer(workspace: &mut Workspace, answer: SaveAnswer) {
    let Some(question) = workspace.editing.saving.question.take() else {
        return;
    };
    match (question, answer) {
        (_, SaveAnswer::File(path)) => save_as(workspace, path),
        (_, SaveAnswer::Cancel) | (SaveQuestion::Where(_), _) => {
            workspace.editing.saving.afterwards = None
        }
        (SaveQuestion::Unsaved, SaveAnswer::Yes) => save_scene(workspace),
        (SaveQuestion::Unsaved, SaveAnswer::No) => leave_scene(workspace),
        (SaveQuestion::UnsavedProject, SaveAnswer::Yes) => project_saving::ask_to_save(workspace),
        (SaveQuestion::UnsavedProject, SaveAnswer::No) => go_on(workspace),
        (
            SaveQuestion::ChangedOnDisk(path)
            | SaveQuestion::LosesComments(path)
            | SaveQuestion::Replace(path),
            SaveAnswer::Yes,
        ) => {
            write(workspace, path);
        }
        (_, SaveAnswer::No) => ask_where(workspace),
    }
}

/// A scene of ours comes before its project. With a Creator scene, the project is all that can be
/// saved in place.
pub fn save(workspace: &mut Workspace) {
    let is_own_scene_unsaved =
        workspace.own_file().is_some() && workspace.editing.saving.is_unsaved;
    if workspace.document.present().has_project_changes() && !is_own_scene_unsaved {
        project_saving::ask_to_save(workspace);
    } else {
        save_scene(workspace);
    }
}

fn save_scene(workspace: &mut Workspace) {
    let Some(path) = workspace.own_file().cloned() else {
        return ask_where(workspace);
    };
    let saving = &mut workspace.editing.saving;
    match text_of(&path) {
        text if path.exists() && text != saving.text_on_disk => {
            saving.question = Some(SaveQuestion::ChangedOnDisk(path));
        }
        Some(_) if !saving.is_unsaved => workspace.toast(msg!("editing-already-saved")),
        Some(text) if has_comments(&text[heading(&text).len()..]) => {
            saving.question = Some(SaveQuestion::LosesComments(path));
        }
        _ => write(workspace, path),
    }
}

pub fn ask_where(workspace: &mut Workspace) {
    let recent = workspace
        .preferences
        .recent
        .iter()
        .find(|path| is_ours(path));
    let folder = recent
        .map(|path| path.with_file_name(""))
        .or_else(dirs::document_dir)
        .or_else(dirs::home_dir);
    let name = match (&workspace.source, workspace.scene().name.as_str()) {
        (Source::Gallery(exhibit), _) => exhibit.name,
        (_, "") => "scene",
        (_, name) => name,
    };
    let name = name.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "-") + ".ron";
    let suggestion = workspace
        .own_file()
        .cloned()
        .unwrap_or_else(|| folder.unwrap_or_default().join(name));
    workspace.editing.saving.question = Some(SaveQuestion::Where(suggestion));
}

/// Only `.ron` files are ever written, which keeps us off every file of a project.
fn save_as(workspace: &mut Workspace, mut path: PathBuf) {
    if !is_ours(&path) {
        path.as_mut_os_string().push(".ron");
        if path.exists() {
            return workspace.editing.saving.question = Some(SaveQuestion::Replace(path));
        }
    }
    write(workspace, path);
}

fn write(workspace: &mut Workspace, path: PathBuf) {
    let old = workspace
        .editing
        .saving
        .text_on_disk
        .as_deref()
        .unwrap_or_default();
    let body = scene::write(workspace.scene());
    let text = heading(old).to_owned()
        + &if old.contains("\r\n") {
            body.replace('\n', "\r\n")
        } else {
            body
        };
    if let Err(why) = scene::write_atomically(&path, &text) {
        workspace.editing.saving.afterwards = None;
        return workspace.request(crate::workspace::Request::Dialog(
            crate::workspace::Dialog::Failure(why),
        ));
    }
    let path = std::path::absolute(&path).unwrap_or(path);
    let is_elsewhere = workspace.own_file() != Some(&path);
    workspace.toast(msg!("editing-saved", file = path.display().to_string()));
    workspace.preferences.note_recent(path.clone());
    workspace.source = Source::File(path);
    workspace.document.mark_saved();
    workspace.editing.saving.text_on_disk = Some(text);
    workspace.editing.open_notes = None;
    workspace.editing.reload.forget();
    if is_elsewhere {
        workspace.editing.reload = Reload::watching(workspace);
    }
    keep_safe(workspace);
    leave_scene(workspace);
}

/// The scene has been saved or given up. The project may still have changes of its own.
fn leave_scene(workspace: &mut Workspace) {
    match &workspace.editing.saving.afterwards {
        Some(command) if loses_project_changes(workspace, command) => {
            workspace.editing.saving.question = Some(SaveQuestion::UnsavedProject)
        }
        _ => go_on(workspace),
    }
}

pub fn go_on(workspace: &mut Workspace) {
    if let Some(command) = workspace.editing.saving.afterwards.take() {
        // When another scene is opened, the work stays safe until that has succeeded.
        if matches!(command, Command::Quit) {
            recovery::clear(workspace);
        }
        workspace.leave(command);
    }
}

/// The lines of comment that a file begins with, which saving keeps.
fn heading(text: &str) -> &str {
    let is_remark = |line: &&str| {
        line.ends_with('\n') && (line.trim().is_empty() || line.trim().starts_with("//"))
    };
    &text[..text
        .split_inclusive('\n')
        .take_while(is_remark)
        .map(str::len)
        .sum()]
}

fn has_comments(text: &str) -> bool {
    let (mut characters, mut is_in_string) = (text.chars(), false);
    while let Some(character) = characters.next() {
        match character {
            '"' => is_in_string = !is_in_string,
            '\\' => _ = characters.next(),
            '/' if !is_in_string => return true,
            _ => {}
        }
    }
    false
}
