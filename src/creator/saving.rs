//! Saving the matrix and physics properties to a project. These are the only values of it that we
//! ever write.

use std::{collections::BTreeMap, fs, path::PathBuf, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::json;
use similar::{ChangeTag, TextDiff};

use super::{
    Changes, PendingChange, Project, Target,
    changes::saved_value,
    graph::{Saved, in_file},
    json,
    json_text::JsonText,
    matrix_text::with_matrix,
    settings::{PROJECT_JSON, matrix_in},
};
use crate::{
    message::Message,
    rules::Matrix,
    scene::{Decoded, Setting, SettingChange, matrix_differences, read_bytes, write_all_or_none},
};

/// A save that can be shown first, and written once the user agrees.
#[derive(Clone, Debug)]
pub struct ProjectSave {
    root: PathBuf,
    pub files: Vec<FileChange>,
    /// What is written, in words.
    pub written: Vec<Message>,
    /// What can't be written safely, as steps for the user.
    pub by_hand: Vec<Message>,
    /// The settings that are written, with the values that they had.
    pub old_settings: Vec<SettingChange>,
}

/// A file before and after. None is a file that does not exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileChange {
    /// Relative to the project, with `/`.
    pub file: String,
    before: Option<Decoded>,
    after: Option<Decoded>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SaveFailure {
    /// This file is no longer what the diff was made from. Nothing was written.
    ChangedOnDisk(String),
    Other(Message),
}

impl From<SaveFailure> for Message {
    fn from(failure: SaveFailure) -> Self {
        match failure {
            SaveFailure::ChangedOnDisk(file) => msg!("creator-changed-on-disk", file = file),
            SaveFailure::Other(message) => message,
        }
    }
}

/// A line of a file that goes or comes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedLine {
    pub is_added: bool,
    /// From 1, in the old text or the new.
    pub number: usize,
    pub text: String,
}

impl FileChange {
    pub fn lines(&self) -> Vec<ChangedLine> {
        /// After this the diff is still right, but may not be the shortest.
        const PATIENCE: Duration = Duration::from_secs(2);
        let [before, after] = [&self.before, &self.after]
            .map(|side| side.as_ref().map_or("", |decoded| &decoded.text));
        let mut lines = Vec::new();
        let diff = TextDiff::configure()
            .timeout(PATIENCE)
            .diff_lines(before, after);
        for change in diff.iter_all_changes() {
            if change.tag() == ChangeTag::Equal {
                continue;
            }
            let index = change.old_index().or(change.new_index());
            lines.push(ChangedLine {
                is_added: change.tag() == ChangeTag::Insert,
                number: index.unwrap_or_default() + 1,
                text: change.value().trim_end_matches(['\r', '\n']).to_owned(),
            });
        }
        lines
    }
}

impl ProjectSave {
    /// Makes the project's changes, and those from its matrix to `matrix`, to the files as they are
    /// now.
    pub fn prepare(project: &Arc<Project>, matrix: &Matrix) -> Result<Self, Message> {
        let mut save = Self::of_files(project, Vec::new());
        if matrix != project.matrix() {
            save.add_matrix(project, matrix)?;
        }
        let matrix = &matrix.with_deleted_names(project.matrix());
        let mut by_file = BTreeMap::<String, Vec<PendingChange>>::new();
        // A fork has read nothing yet, so it sees the files as they are now.
        for pending in project.fork(project.changes().clone()).review() {
            if let Target::Held { old, .. } = pending.target {
                save.old_settings.push(SettingChange {
                    at: pending.change.at.clone(),
                    to: old,
                });
                save.written.push(pending.describe(matrix));
                by_file
                    .entry(pending.change.at.file.clone())
                    .or_default()
                    .push(pending);
            } else {
                save.by_hand.push(pending.describe(matrix));
            }
        }
        for change in &project.changes().in_code {
            save.by_hand.push(change.describe(matrix));
        }
        for (file, changes) in &by_file {
            save.files.push(change_settings(project, file, changes)?);
        }
        save.check_settings(project, &by_file)?;
        Ok(save)
    }

    /// Puts back the files of an earlier save. Those that are already as they were before it are
    /// left out.
    pub fn reverting(project: &Project, saved: Vec<FileChange>) -> Result<Self, Message> {
        let mut files = Vec::new();
        for FileChange {
            file,
            before,
            after,
        } in saved
        {
            let now = contents_of(project, &file)?;
            if now == before {
                continue;
            }
            if now != after {
                return Err(msg!("creator-changed-since-save", file = file));
            }
            files.push(FileChange {
                file,
                before: after,
                after: before,
            });
        }
        Ok(Self::of_files(project, files))
    }

    fn of_files(project: &Project, files: Vec<FileChange>) -> Self {
        Self {
            root: project.root().to_owned(),
            files,
            written: Vec::new(),
            by_hand: Vec::new(),
            old_settings: Vec::new(),
        }
    }

    fn add_matrix(&mut self, project: &Project, wanted: &Matrix) -> Result<(), Message> {
        let before = contents_of(project, PROJECT_JSON)?;
        let mut after = before.clone().unwrap_or_else(|| Decoded {
            text: "{}\n".into(),
            ..Decoded::default()
        });
        let stored = json::parse(&after.text, PROJECT_JSON)?;
        let old = matrix_in(&stored).map_err(|why| in_file(PROJECT_JSON, why))?;
        // What someone else has changed in the file since we read it is kept.
        let new = old.with_changes(project.matrix(), wanted);
        if new != old {
            after.text = with_matrix(&after.text, &stored, &old, &new)
                .ok_or_else(|| unsafe_to_write(PROJECT_JSON))?;
            self.written.extend(matrix_differences(&old, &new));
            self.files.push(FileChange {
                file: PROJECT_JSON.to_owned(),
                before,
                after: Some(after),
            });
        }
        Ok(())
    }

    /// Whatever is odd in a file, we never write what would not read back as the old file with the
    /// changes.
    fn check_settings(
        &self,
        project: &Arc<Project>,
        by_file: &BTreeMap<String, Vec<PendingChange>>,
    ) -> Result<(), Message> {
        let settings = by_file
            .values()
            .flatten()
            .map(|pending| pending.change.clone())
            .collect();
        let mut wanted = project.fork(Changes {
            settings,
            in_code: Vec::new(),
        });
        let mut written = project.fork(Changes::default());
        for change in &self.files {
            if let (Some(before), Some(after)) = (&change.before, &change.after) {
                wanted
                    .drafts
                    .insert(change.file.clone(), before.text.clone());
                written
                    .drafts
                    .insert(change.file.clone(), after.text.clone());
            }
        }
        for file in by_file.keys() {
            if wanted.import(file)?.scene != written.import(file)?.scene {
                return Err(unsafe_to_write(file));
            }
        }
        Ok(())
    }

    /// Whether this save wrote the file, and nothing has changed it since.
    pub fn is_last_to_write(&self, file: &str) -> bool {
        let Some(change) = self.files.iter().find(|change| change.file == file) else {
            return false;
        };
        read_bytes(&self.root.join(file), file).ok() == change.after.as_ref().map(Decoded::to_bytes)
    }

    /// Writes all the files or none. Afterwards the project is out of date, and must be found
    /// again.
    pub fn write(&self) -> Result<(), SaveFailure> {
        let mut files = Vec::new();
        for FileChange {
            file,
            before,
            after,
        } in &self.files
        {
            let path = self.root.join(file);
            let now = if path.exists() {
                Some(read_bytes(&path, file).map_err(SaveFailure::Other)?)
            } else {
                None
            };
            if now != before.as_ref().map(Decoded::to_bytes) {
                return Err(SaveFailure::ChangedOnDisk(file.clone()));
            }
            // If this fails, so does the writing, with the better message.
            let _ = fs::create_dir_all(path.with_file_name(""));
            files.push((path, after.as_ref().map(Decoded::to_bytes)));
        }
        write_all_or_none(&files).map_err(SaveFailure::Other)
    }
}

fn unsafe_to_write(file: &str) -> Message {
    msg!("creator-cannot-save", file = file)
}

/// Refuses a file of a kind that we never write, and one whose bytes would not come back the same
/// from its text.
fn contents_of(project: &Project, file: &str) -> Result<Option<Decoded>, Message> {
    let mut scenes_and_prefabs = project.scenes().iter().chain(project.prefabs());
    let path = if file == PROJECT_JSON {
        project.root().join(file)
    } else if scenes_and_prefabs.any(|known| known == file) {
        project.inside(file)?
    } else {
        return Err(msg!("file-not-found", file = file));
    };
    if !path.exists() {
        return Ok(None);
    }
    let bytes = read_bytes(&path, file)?;
    match Decoded::new(&bytes) {
        Some(decoded) if decoded.to_bytes() == bytes => Ok(Some(decoded)),
        _ => Err(unsafe_to_write(file)),
    }
}

fn change_settings(
    project: &Project,
    file: &str,
    changes: &[PendingChange],
) -> Result<FileChange, Message> {
    let before = contents_of(project, file)?.ok_or_else(|| msg!("file-not-found", file = file))?;
    let json = JsonText::parse(&before.text).ok_or_else(|| unsafe_to_write(file))?;
    let mut splices = Vec::new();
    for PendingChange { change, target } in changes {
        if let Target::Held { by, .. } = target {
            let object = by.object.to_string();
            let field = by.field(change.to.property());
            splices.push(json.set(&[&object, field], &json_of(change.to)));
        }
    }
    let after = Decoded {
        text: json.spliced(splices),
        ..before
    };
    Ok(FileChange {
        file: file.to_owned(),
        before: Some(before),
        after: Some(after),
    })
}

fn json_of(setting: Setting) -> serde_json::Value {
    match saved_value(setting) {
        // JavaScript writes a whole number with no point.
        Saved::Number(number) if number.fract() == 0.0 => json!(number as i64),
        Saved::Number(number) => json!(number),
        flag => json!(flag == Saved::Bool(true)),
    }
}
