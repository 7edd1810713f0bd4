//! The notes of a Creator scene are remembered outside its project. Several windows may share their file.

use std::{
    mem,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use serde::{Deserialize, Serialize};

use super::{
    data_files,
    notes::{self, Notes, Strays},
};
use crate::{message::Message, scene::Scene, workspace::Workspace};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct NotesFile {
    version: u32,
    /// For whoever looks into the folder.
    scene: String,
    notes: Notes,
}

/// The notes of the open scene.
pub struct OpenNotes {
    file: PathBuf,
    /// This window's notes as the file has them, or soon will.
    requested: Notes,
    /// The same, as of the last write that succeeded. Only what differs from these goes to the file.
    written: Arc<Mutex<Notes>>,
    strays: Vec<Strays>,
}

impl OpenNotes {
    pub fn stray_nodes(&self) -> Vec<&str> {
        self.strays.iter().flat_map(Strays::nodes).collect()
    }
}

/// Moves the notes from one state of the scene to another, which has none.
pub fn carry_over(workspace: &mut Workspace, from: &Arc<Scene>, to: &mut Scene) {
    let new_strays = notes::copy(from, to);
    if !new_strays.is_empty() {
        let nodes = Vec::from_iter(new_strays.nodes()).join(", ");
        workspace.toast(msg!("inspector-strays", nodes = nodes));
    }
    let Some(open_notes) = &mut workspace.editing.open_notes else {
        return;
    };
    for strays in mem::take(&mut open_notes.strays) {
        open_notes.strays.push(strays.add_to(to));
    }
    open_notes.strays.push(new_strays);
    open_notes.strays.retain(|strays| !strays.is_empty());
}

/// Adds to a Creator scene that has just been opened what was remembered for it.
pub fn open(workspace: &mut Workspace) {
    workspace.editing.open_notes = None;
    if workspace.is_read_only() {
        return;
    }
    let Some(scene_file) = workspace.creator_file() else {
        return;
    };
    let file = data_files::file_for(&workspace.home.join("notes"), &scene_file);
    // The scene may have been open a moment ago, with notes that are still to be written.
    workspace.editing.writer.flush();
    if let Err(why) = add_from_file(workspace, file) {
        // With no open notes, the file is left as it is.
        workspace
            .notices
            .push(msg!("editing-notes-unreadable", cause = why));
    }
}

fn read(file: &Path) -> Result<Notes, Message> {
    if !file.exists() {
        return Ok(Notes::default());
    }
    let NotesFile { notes, .. } = data_files::read(file, VERSION)?;
    Ok(notes)
}

fn add_from_file(workspace: &mut Workspace, file: PathBuf) -> Result<(), Message> {
    let notes = read(&file)?;
    let mut open_notes = OpenNotes {
        file,
        requested: notes.clone(),
        written: Arc::new(notes.clone().into()),
        strays: Vec::new(),
    };
    if notes != Notes::default() {
        let mut with_notes = workspace.scene().clone();
        open_notes.strays.push(notes.add_to(&mut with_notes, None));
        with_notes.check()?;
        let with_notes = Arc::new(with_notes);
        // Every state gets them, so that undo does not take them away.
        workspace.document.change_every_state(|version| {
            let mut scene = Scene::clone(&version.scene);
            notes::copy(&with_notes, &mut scene);
            *version = version.with_scene(scene);
        });
        workspace.restart();
    }
    workspace.editing.open_notes = Some(open_notes);
    Ok(())
}

/// Brings the file in line with the document.
pub fn remember(workspace: &mut Workspace) {
    let Some(scene_file) = workspace.creator_file() else {
        return;
    };
    let Some(open_notes) = &mut workspace.editing.open_notes else {
        return;
    };
    let mut notes = Notes::of(workspace.document.scene());
    for strays in &open_notes.strays {
        notes.take_in(strays);
    }
    if notes == open_notes.requested {
        return;
    }
    open_notes.requested = notes.clone();
    let written = open_notes.written.clone();
    let write = move |file: &Path| {
        let _lock = data_files::lock_folder_of(file);
        let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
        let of_all_windows = NotesFile {
            version: VERSION,
            scene: scene_file.display().to_string(),
            notes: read(file)?.with_changes(&written, &notes),
        };
        if of_all_windows.notes == Notes::default() {
            data_files::remove(file)?;
        } else {
            data_files::write_readably(file, &of_all_windows)?;
        }
        *written = notes;
        Ok(())
    };
    workspace
        .editing
        .writer
        .update(open_notes.file.clone(), write);
}

pub fn forget_strays(workspace: &mut Workspace) {
    if let Some(open_notes) = &mut workspace.editing.open_notes {
        open_notes.strays.clear();
    }
    remember(workspace);
}
