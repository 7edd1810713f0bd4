//! A fix in the user's own code, line by line.

use crate::{diagnose::findings::Patch, view::line_name};

pub struct PatchView {
    pub rows: Vec<PatchRow>,
    /// What Copy puts on the clipboard.
    pub new_lines: String,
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
        for hunk in &patch.hunks {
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
        Self {
            rows,
            new_lines: patch.new_lines(),
        }
    }
}
