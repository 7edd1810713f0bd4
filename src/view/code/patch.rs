//! The patch to a project's sources, line by line.

use crate::{
    diagnose::findings::Patch,
    view::findings::{PatchRow, PatchView},
    workspace::code::Tuning,
};

pub fn patch_rows(tuning: &Tuning) -> Vec<PatchRow> {
    let mut rows = Vec::new();
    for (&file, text) in &tuning.patch.texts {
        let source = &tuning.kinds.project.sources[file];
        rows.extend(PatchView::of(&Patch::between(&source.path, &source.text, text.clone())).rows);
    }
    rows
}
