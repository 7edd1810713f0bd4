//! A fix in the user's own code, line by line.

use crate::{diagnose::findings::Patch, view::line_name};

pub struct PatchView {
    pub rows: Vec<PatchRow>,
    pub copy_button: String,
    /// What that puts on the clipboard.
    pub copied: String,
}

#[derive(Debug, PartialEq)]
pub enum PatchRow {
    /// The file and the line of the rows that follow.
    Place(String),
    Old(String),
    New(String),
}

impl PatchView {
    pub fn of(patch: &Patch) -> Self {
        let mut rows = Vec::new();
        let mut hunks: Vec<_> = patch.hunks.iter().collect();
        // An import is long and says little, so it comes last.
        hunks.sort_by_key(|hunk| hunk.new.iter().any(|line| line.starts_with("import ")));
        for hunk in hunks {
            rows.push(PatchRow::Place(line_name(&patch.file, hunk.line)));
            // The panel is narrow, and has no room for indents.
            rows.extend(
                hunk.old
                    .iter()
                    .map(|line| PatchRow::Old(line.trim().to_owned())),
            );
            rows.extend(
                hunk.new
                    .iter()
                    .map(|line| PatchRow::New(line.trim().to_owned())),
            );
        }
        // Lines from several places can't be pasted in one go.
        let (copy_button, copied) = match patch.hunks.as_slice() {
            [only] => (tr!("findings-copy-code"), only.new.join("\n")),
            _ => (tr!("findings-copy-script"), patch.text.clone()),
        };
        Self {
            rows,
            copy_button,
            copied,
        }
    }
}
