//! Writing the collision matrix and the groups' names to a project's settings: the one file of it that we change.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use super::{
    Project,
    graph::in_file,
    json_text::JsonText,
    settings::{PROJECT_JSON, SettingsFile, matrix_in},
};
use crate::{
    message::Message,
    rules::Matrix,
    scene::{Decoded, matrix_differences, write_atomically},
};

const GROUPS: [&str; 2] = ["physics", "collisionGroups"];

/// A change that can be shown first, and written once the user agrees.
#[derive(Clone, Debug)]
pub struct MatrixSave {
    root: PathBuf,
    old: SettingsFile,
    new: Decoded,
    from: Matrix,
    to: Matrix,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SaveFailure {
    /// Nothing was written. Ask the user, with the preview of `rebased`.
    ChangedOnDisk,
    Other(Message),
}

impl From<SaveFailure> for Message {
    fn from(failure: SaveFailure) -> Self {
        match failure {
            SaveFailure::ChangedOnDisk => msg!("creator-changed-on-disk", file = PROJECT_JSON),
            SaveFailure::Other(message) => message,
        }
    }
}

/// A line of the settings that goes or comes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChangedLine {
    pub is_added: bool,
    /// From 1, in the old text or the new.
    pub number: usize,
    pub text: String,
}

impl MatrixSave {
    /// Relative to the project.
    pub const FILE: &str = PROJECT_JSON;

    /// Against the settings as they were when the project was read.
    pub fn prepare(project: &Project, matrix: &Matrix) -> Result<Self, Message> {
        Self::plan(project.root().to_owned(), project.stored.file.clone(), |_| matrix.clone())
    }

    /// The same changes, made to the settings as they are now, so that what else has changed there is kept.
    pub fn rebased(&self) -> Result<Self, Message> {
        Self::plan(self.root.clone(), SettingsFile::read(&self.root)?, |now| {
            let mut merged = now.clone();
            for row in 0..32 {
                let flipped = self.from.rows[row] ^ self.to.rows[row];
                merged.rows[row] = now.rows[row] & !flipped | self.to.rows[row] & flipped;
                if self.from.names[row] != self.to.names[row] {
                    merged.names[row].clone_from(&self.to.names[row]);
                }
            }
            merged
        })
    }

    fn plan(root: PathBuf, old: SettingsFile, wanted: impl FnOnce(&Matrix) -> Matrix) -> Result<Self, Message> {
        let stored = old.json()?;
        let from = matrix_in(&stored).map_err(|why| in_file(PROJECT_JSON, why))?;
        let to = wanted(&from);
        let mut new = old.decoded()?.unwrap_or_else(|| Decoded { text: "{}\n".into(), ..Decoded::default() });
        let keeps_bytes = old.bytes().is_none_or(|bytes| bytes == new.to_bytes());
        let mut text = JsonText(new.text);
        write_names(&mut text, &stored, &from, &to);
        write_rows(&mut text, &stored, &from, &to);
        new.text = text.0;
        // Whatever is odd in the file, we never write what would not read back as asked.
        let read_back = serde_json::from_str(&new.text).ok().and_then(|written| matrix_in(&written).ok());
        if read_back.as_ref() != Some(&to) || !keeps_bytes {
            return Err(msg!("creator-cannot-save-matrix", file = PROJECT_JSON));
        }
        Ok(Self { root, old, new, from, to })
    }

    /// In words. Empty if there is nothing to save.
    pub fn changes(&self) -> Vec<Message> {
        matrix_differences(&self.from, &self.to)
    }

    pub fn lines(&self) -> Vec<ChangedLine> {
        let old = self.old.decoded().ok().flatten().unwrap_or_default();
        changed_lines(&old.text.lines().collect::<Vec<_>>(), &self.new.text.lines().collect::<Vec<_>>())
    }

    /// Afterwards the project is out of date, and must be found again.
    pub fn write(&self) -> Result<(), SaveFailure> {
        if self.from == self.to {
            return Ok(());
        }
        if SettingsFile::read(&self.root).map_err(SaveFailure::Other)? != self.old {
            return Err(SaveFailure::ChangedOnDisk);
        }
        let path = self.root.join(PROJECT_JSON);
        // If this fails, so does the writing, with the better message.
        let _ = fs::create_dir_all(path.with_file_name(""));
        write_atomically(&path, self.new.to_bytes()).map_err(SaveFailure::Other)
    }
}

fn write_names(text: &mut JsonText, stored: &Value, from: &Matrix, to: &Matrix) {
    let groups = stored["physics"]["collisionGroups"].as_array().into_iter().flatten();
    let mut listed: Vec<_> = groups.map(|group| group["index"].as_f64().unwrap_or_default() as usize).collect();
    for row in (0..32).filter(|&row| from.names[row] != to.names[row]) {
        match (&to.names[row], listed.iter().rposition(|&other| other == row)) {
            (Some(name), Some(at)) => text.set(&[GROUPS[0], GROUPS[1], &at.to_string(), "name"], &json!(name)),
            (Some(name), None) => {
                let at = listed.iter().position(|&other| other > row).unwrap_or(listed.len());
                text.insert(&GROUPS, at, &json!({ "index": row, "name": name }));
                listed.insert(at, row);
            }
            (None, _) => {
                while let Some(at) = listed.iter().position(|&other| other == row) {
                    text.remove(&GROUPS, at);
                    listed.remove(at);
                }
            }
        }
    }
}

fn write_rows(text: &mut JsonText, stored: &Value, from: &Matrix, to: &Matrix) {
    let rows = &stored["physics"]["collisionMatrix"];
    for row in 0..32 {
        let (key, mask) = (row.to_string(), to.rows[row]);
        // Creator stores a row for each group that it adds, and DEFAULT's with the first of them.
        let is_new = if row == 0 { rows.is_null() && from != to } else { from.names[row].is_none() };
        if mask != from.rows[row] || (is_new && to.names[row].is_some() && rows[&key].is_null()) {
            let was_unsigned = rows[&key].as_f64().is_some_and(|old| old > f64::from(i32::MAX));
            let value = if was_unsigned { json!(mask) } else { json!(mask.cast_signed()) };
            text.set(&["physics", "collisionMatrix", &key], &value);
        }
    }
}

/// At each mismatch, the nearest pair of equal lines ends the change.
fn changed_lines(old: &[&str], new: &[&str]) -> Vec<ChangedLine> {
    // Thirty-one groups and their rows take fewer lines than this.
    const REACH: usize = 400;
    let (mut at_old, mut at_new, mut changed) = (0, 0, Vec::new());
    while at_old < old.len() || at_new < new.len() {
        let mut skips = (0..REACH).flat_map(|total| (0..=total).map(move |gone| (gone, total - gone)));
        let is_match = |&(gone, come): &(usize, usize)| match (old.get(at_old + gone), new.get(at_new + come)) {
            (None, None) => at_old + gone == old.len() && at_new + come == new.len(),
            (before, after) => before == after,
        };
        let (gone, come) = skips.find(is_match).unwrap_or((old.len() - at_old, new.len() - at_new));
        for (is_added, lines, range) in [(false, old, at_old..at_old + gone), (true, new, at_new..at_new + come)] {
            changed.extend(range.map(|at| ChangedLine { is_added, number: at + 1, text: lines[at].to_owned() }));
        }
        (at_old, at_new) = ((at_old + gone + 1).min(old.len()), (at_new + come + 1).min(new.len()));
    }
    changed
}
