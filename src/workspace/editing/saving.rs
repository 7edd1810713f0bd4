//! Saving the scene, and asking before work is lost.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Choice, back_up, conflicts, notes,
    patch_saving::{ask_where_patch, is_patch, save_patch_as, write_patch},
    project_saving, recovery,
    reload::Reload,
};
use crate::{
    scene::{self, MaskKind, Output, Scene},
    workspace::{Command, Dialog, Request, Source, Workspace, history},
};

/// What Windows, the strictest system, does not allow in a file's name.
const FORBIDDEN_IN_NAMES: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

#[derive(Clone, Debug, PartialEq)]
pub enum SaveQuestion {
    /// The user is leaving while edits that were set aside wait for their choice.
    Undecided,
    /// The user is leaving a scene with unsaved work.
    Unsaved,
    /// The user is leaving a project with unsaved changes to it.
    UnsavedProject,
    /// Which file to save to. This is the one to suggest.
    Where(PathBuf),
    /// The same for the patch to a cocos2d-x project.
    WherePatch(PathBuf),
    /// Someone else has written the file since we read it.
    ChangedOnDisk(PathBuf),
    /// Saving would drop comments that were written into the file by hand.
    LosesComments(PathBuf),
    /// Adding `.ron` or `.patch` to the name that the user typed gives a file that exists.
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

    /// Our own file's text, as it was last read or written.
    pub text_on_disk: Option<String>,
    /// The kinds that the last patch was saved with.
    pub patched_kinds: Option<Vec<MaskKind>>,
    /// The `Open` or `Quit` that waits for the questions, and follows a successful save.
    leaving: Option<Command>,
}

impl Saving {
    pub fn of(workspace: &Workspace) -> Self {
        Self {
            text_on_disk: workspace.own_file().and_then(|path| text_of(path)),
            ..Self::default()
        }
    }

    pub fn cancel_leaving(&mut self) {
        self.leaving = None;
    }
}

pub fn is_ours(path: &Path) -> bool {
    Output::Scene.is_named_by(path) && !path.is_dir()
}

pub fn text_of(path: &Path) -> Option<String> {
    scene::read_text(path, "").ok()
}

pub fn is_unsaved(workspace: &Workspace) -> bool {
    let version = workspace.document.present();
    if workspace.is_read_only() || Arc::ptr_eq(&version.scene, &version.saved) {
        return false;
    }
    let scene = &*version.scene;
    let saved = &*version.saved;
    let mut work = if workspace.creator_file().is_some() {
        notes::without_notes(scene)
    } else if version.code.is_some() {
        let mut work = Scene {
            probes: saved.probes.clone(),
            ..scene.clone()
        };
        if workspace.editing.saving.patched_kinds.as_ref() == Some(&scene.kinds) {
            work.restore_masks(&saved.kinds);
        }
        work
    } else if matches!(workspace.source, Source::Gallery(_)) {
        Scene {
            probes: saved.probes.clone(),
            ..scene.clone()
        }
    } else {
        return scene != saved;
    };
    // These are ways of looking at a scene that is not the user's to save.
    work.rules = saved.rules;
    work.settings.frame_rate = saved.settings.frame_rate;
    if version.is_project_file {
        work.matrix = saved.matrix.clone();
    }
    work != *saved
}

pub fn before_leaving(workspace: &mut Workspace, command: Command) -> Option<Command> {
    let Some(question) = question_before(workspace, &command) else {
        return Some(command);
    };
    workspace.editing.saving.question = Some(question);
    workspace.editing.saving.leaving = Some(command);
    None
}

fn question_before(workspace: &Workspace, leaving: &Command) -> Option<SaveQuestion> {
    let set_aside = &workspace.document.present().set_aside;
    let loses_settings = !set_aside.settings.is_empty() && !stays_in_project(workspace, leaving);
    if loses_settings || !set_aside.scenes.is_empty() {
        return Some(SaveQuestion::Undecided);
    }
    // A lesson tells the user to try things, so going on to the next asks only if they have built
    // something.
    let node_count = |scene: &Scene| scene::walk(&scene.nodes).len();
    if matches!(workspace.source, Source::Gallery(_))
        && matches!(leaving, Command::Open(_))
        && node_count(workspace.scene()) <= node_count(workspace.document.saved())
    {
        return None;
    }
    // A file of ours is saved first, and the project is asked about after that.
    if loses_project_changes(workspace, leaving) && !is_own_file_unsaved(workspace) {
        Some(SaveQuestion::UnsavedProject)
    } else if workspace.document.has_unsaved_edits {
        Some(SaveQuestion::Unsaved)
    } else {
        None
    }
}

fn is_own_file_unsaved(workspace: &Workspace) -> bool {
    workspace.own_file().is_some() && workspace.document.has_unsaved_edits
}

fn stays_in_project(workspace: &Workspace, leaving: &Command) -> bool {
    matches!(leaving, Command::Open(source) if workspace.stays_in_project(source))
}

fn loses_project_changes(workspace: &Workspace, leaving: &Command) -> bool {
    !stays_in_project(workspace, leaving) && workspace.document.present().has_project_changes()
}

pub fn answer(workspace: &mut Workspace, answer: SaveAnswer) {
    use SaveQuestion::{
        ChangedOnDisk, LosesComments, Replace, Undecided, Unsaved, UnsavedProject, Where,
        WherePatch,
    };

    let Some(question) = workspace.editing.saving.question.take() else {
        return;
    };
    match answer {
        SaveAnswer::Yes => match question {
            Undecided => {
                workspace.editing.saving.cancel_leaving();
                workspace.editing.shows_conflicts = true;
            }
            Unsaved if workspace.has_patch() => ask_where_patch(workspace),
            Unsaved => save_scene(workspace),
            Replace(path) if is_patch(&path) => write_patch(workspace, &path),
            UnsavedProject => project_saving::ask_to_save(workspace),
            ChangedOnDisk(path) | LosesComments(path) | Replace(path) => write(workspace, path),
            Where(_) | WherePatch(_) => workspace.editing.saving.cancel_leaving(),
        },
        SaveAnswer::No => match question {
            Undecided => {
                conflicts::choose(workspace, Choice::Files(None));
                if let Some(leaving) = workspace.editing.saving.leaving.take() {
                    workspace.apply(leaving);
                }
            }
            Unsaved => leave_scene(workspace),
            UnsavedProject => finish_leaving(workspace),
            Replace(path) if is_patch(&path) => ask_where_patch(workspace),
            ChangedOnDisk(_) | LosesComments(_) | Replace(_) => ask_where(workspace),
            Where(_) | WherePatch(_) => workspace.editing.saving.cancel_leaving(),
        },
        SaveAnswer::File(path) if matches!(question, WherePatch(_)) => {
            save_patch_as(workspace, path);
        }
        SaveAnswer::File(path) => save_as(workspace, path),
        SaveAnswer::Cancel => workspace.editing.saving.cancel_leaving(),
    }
}

/// A scene of ours comes before its project. With a Creator scene, the project is all that can be
/// saved in place.
pub fn save(workspace: &mut Workspace) {
    if workspace.document.present().has_project_changes() && !is_own_file_unsaved(workspace) {
        project_saving::ask_to_save(workspace);
    } else if workspace.has_patch() {
        ask_where_patch(workspace);
    } else if workspace.tuning().is_some() && !workspace.document.has_unsaved_edits {
        workspace.toast(msg!("code-nothing-to-save"));
    } else if workspace.run.attached().is_some() {
        // There is no scene to save, but there is the run.
        workspace.apply(history::Command::BeginRecording.into());
    } else if workspace.creator_file().is_some() {
        save_rest_of_creator_scene(workspace);
    } else {
        save_scene(workspace);
    }
}

/// For when there is nothing that its project could take.
fn save_rest_of_creator_scene(workspace: &mut Workspace) {
    if workspace.document.present().set_aside.is_empty() {
        workspace.toast(msg!("editing-unsaved-creator"));
        ask_where(workspace);
    } else {
        workspace.editing.shows_conflicts = true;
    }
}

fn save_scene(workspace: &mut Workspace) {
    let Some(path) = workspace.own_file().cloned() else {
        ask_where(workspace);
        return;
    };
    let saving = &mut workspace.editing.saving;
    let text = text_of(&path);
    if path.exists() && text != saving.text_on_disk {
        saving.question = Some(SaveQuestion::ChangedOnDisk(path));
    } else if text.is_some() && !workspace.document.has_unsaved_edits {
        workspace.toast(msg!("editing-already-saved"));
    } else if text.as_deref().is_some_and(has_comments_below_heading) {
        saving.question = Some(SaveQuestion::LosesComments(path));
    } else {
        write(workspace, path);
    }
}

pub fn ask_where(workspace: &mut Workspace) {
    let suggestion = match workspace.own_file() {
        Some(path) => path.clone(),
        None => suggested_folder(workspace).join(suggested_name(workspace)),
    };
    workspace.editing.saving.question = Some(SaveQuestion::Where(suggestion));
}

fn suggested_folder(workspace: &Workspace) -> PathBuf {
    let mut recent = workspace.preferences.recent.iter();
    match recent.find(|path| is_ours(path)) {
        Some(path) => path.with_file_name(""),
        None => dirs::document_dir()
            .or_else(dirs::home_dir)
            .unwrap_or_default(),
    }
}

fn suggested_name(workspace: &Workspace) -> String {
    let name = if let Source::Gallery(exhibit) = &workspace.source {
        exhibit.name
    } else if workspace.scene().name.is_empty() {
        "scene"
    } else {
        &workspace.scene().name
    };
    name.replace(FORBIDDEN_IN_NAMES, "-") + ".ron"
}

/// Only `.ron` files are ever written, which keeps us off every file of a project.
fn save_as(workspace: &mut Workspace, mut path: PathBuf) {
    if !is_ours(&path) {
        path.as_mut_os_string().push(".ron");
        // The file dialog has asked only about the name that was typed.
        if path.exists() {
            workspace.editing.saving.question = Some(SaveQuestion::Replace(path));
            return;
        }
    }
    write(workspace, path);
}

fn write(workspace: &mut Workspace, path: PathBuf) {
    let old_text = workspace.editing.saving.text_on_disk.as_deref();
    let text = file_text(workspace.scene(), old_text.unwrap_or_default());
    if let Err(why) = Output::Scene.write(&path, &text) {
        workspace.editing.saving.cancel_leaving();
        workspace.request(Request::Dialog(Dialog::Failure(why)));
        return;
    }
    let path = std::path::absolute(&path).unwrap_or(path);
    let is_new_file = workspace.own_file() != Some(&path);
    workspace.toast(msg!("editing-saved", file = path.display().to_string()));
    workspace.preferences.note_recent(path.clone());
    workspace.source = Source::File(path);
    workspace.document.mark_saved();
    workspace.code = Default::default();
    workspace.editing.saving.text_on_disk = Some(text);
    // A file of ours holds the notes itself.
    workspace.editing.open_notes = None;
    workspace.editing.reload.cancel_reading();
    if is_new_file {
        workspace.editing.reload = Reload::watching(workspace);
    }
    back_up(workspace);
    leave_scene(workspace);
}

/// The scene has been saved or given up. The project may still have changes of its own.
pub fn leave_scene(workspace: &mut Workspace) {
    if let Some(leaving) = &workspace.editing.saving.leaving
        && loses_project_changes(workspace, leaving)
    {
        workspace.editing.saving.question = Some(SaveQuestion::UnsavedProject);
    } else {
        finish_leaving(workspace);
    }
}

/// Does the `Open` or `Quit` that has been waiting, if there is one.
pub fn finish_leaving(workspace: &mut Workspace) {
    let Some(command) = workspace.editing.saving.leaving.take() else {
        return;
    };
    // When another scene is opened, the work stays safe until that has succeeded.
    if matches!(command, Command::Quit) {
        recovery::remove_copy(workspace);
    }
    workspace.leave(command);
}

/// With the heading and the line ends of the text that it replaces.
fn file_text(scene: &Scene, old_text: &str) -> String {
    let mut body = scene::write(scene);
    if old_text.contains("\r\n") {
        body = body.replace('\n', "\r\n");
    }
    heading(old_text).to_owned() + &body
}

/// The comments and blank lines that a file begins with, which saving keeps.
fn heading(text: &str) -> &str {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        let is_comment_or_blank = line.trim().is_empty() || line.trim().starts_with("//");
        if !is_comment_or_blank || !line.ends_with('\n') {
            break;
        }
        length += line.len();
    }
    &text[..length]
}

fn has_comments_below_heading(text: &str) -> bool {
    let mut characters = text[heading(text).len()..].chars();
    let mut is_in_string = false;
    while let Some(character) = characters.next() {
        match character {
            '"' => is_in_string = !is_in_string,
            '\\' => {
                // What is escaped may be a quote.
                characters.next();
            }
            // Outside a string, RON has a slash only in comments.
            '/' if !is_in_string => return true,
            _ => {}
        }
    }
    false
}
