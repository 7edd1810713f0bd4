//! Files that have one uuid, as after a folder was copied outside Creator.

use std::{fs, path::Path};

use super::{SCRIPT_EXTENSIONS, has_extension};
use crate::message::Message;

/// What file managers and people add to the name of a copy, in small letters.
const MARKS_OF_A_COPY: [&str; 10] = [
    "copy", "backup", "bak", "old", "副本", "拷贝", "复件", "备份", "旧", "複製",
];
/// Those besides scripts whose content decides a run.
const DATA_EXTENSIONS: [&str; 6] = ["prefab", "scene", "anim", "json", "tmx", "tsx"];

/// Least for the one that is most likely the original. Creator knows from its own database, which is
/// not kept with a project.
pub fn likeness_to_a_copy(file: &str) -> (usize, usize) {
    let small = file.to_lowercase();
    let marks = MARKS_OF_A_COPY
        .iter()
        .map(|mark| small.matches(mark).count());
    (marks.sum(), file.len())
}

/// None if it makes no difference which of the two is used.
pub fn warning(root: &Path, used: &str, other: &str) -> Option<Message> {
    let matters = has_extension(used, &SCRIPT_EXTENSIONS) || has_extension(used, &DATA_EXTENSIONS);
    if !matters || fs::read(root.join(used)).ok() == fs::read(root.join(other)).ok() {
        return None;
    }
    Some(msg!("creator-same-uuid", used = used, other = other))
}
