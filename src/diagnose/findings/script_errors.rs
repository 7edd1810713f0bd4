//! Whether a script's error is the game's own, or follows from something that we lack.
//!
//! A run knows lines, and reading knows functions. So the watcher gives an error the nearest gap of
//! ours above it as its related line, and [`settle_blame`] decides whether that was in the same call.

use std::collections::BTreeMap;

use super::{Finding, Related};
use crate::{
    message::Message,
    script::reading::{Place, Reading, Unread},
};

/// How many lines above an error a gap may be, and still be taken for its cause.
const FARTHEST_CAUSE_LINES: u32 = 10;

/// The lines that have used something that we lack. A run tells of each only once, so they are kept.
#[derive(Default)]
pub struct Gaps {
    by_line: BTreeMap<(String, u32), Gap>,
}

pub struct Gap {
    pub what: String,
    pub frame: u32,
    /// It changes only looks or sound, so the lines after it don't depend on it.
    pub is_cosmetic: bool,
}

impl Gaps {
    pub fn add(&mut self, file: &str, line: u32, gap: Gap) {
        self.by_line.entry((file.to_owned(), line)).or_insert(gap);
    }

    pub fn forget_after(&mut self, frame: u32) {
        self.by_line.retain(|_, gap| gap.frame <= frame);
    }

    /// The nearest one that may have caused an error on this line.
    pub fn suspect(&self, file: &str, line: u32) -> Option<Related> {
        let first = (file.to_owned(), line.saturating_sub(FARTHEST_CAUSE_LINES));
        let last = (file.to_owned(), line);
        let ((_, gap_line), gap) = self
            .by_line
            .range(first..=last)
            .rfind(|((_, gap_line), gap)| *gap_line == line || !gap.is_cosmetic)?;
        Some(Related {
            place: Place::of_line(file, *gap_line),
            label: msg!("related-gap", api = &gap.what),
        })
    }
}

/// Makes a run's `script-error` a note that names our gap, if one caused it.
pub fn settle_blame(mut error: Finding, reading: &Reading) -> Finding {
    let Some(gap) = gap_behind(&error, reading) else {
        error.related.clear();
        return error;
    };
    error.message = msg!("finding-script-gap", error = error.message, gap = gap);
    error.fix = msg!("advice-fill-gap");
    error.into_note()
}

fn gap_behind(error: &Finding, reading: &Reading) -> Option<Message> {
    let place = error.place.as_ref()?;
    let file = reading.file(&place.file);
    // We refuse to compile such a script, and Creator does not.
    if file.is_some_and(|file| matches!(file.unread, Some((_, Unread::TooDeep)))) {
        return Some(msg!("script-too-deep"));
    }
    let is_just_before = |line: u32| {
        let is_near = line < place.line && place.line - line <= FARTHEST_CAUSE_LINES;
        line == place.line
            || (is_near && file.is_some_and(|file| file.are_in_one_function(line, place.line)))
    };
    if let Some(suspect) = error.related.first()
        && is_just_before(suspect.place.line)
    {
        let what = suspect.label.clone();
        return Some(msg!(
            "finding-gap-at",
            line = suspect.place.line,
            what = what
        ));
    }
    // A run tells of such a package once, where it is imported, and not where it is used.
    let mut uses = file?.uses_of_absent_packages();
    let (_, package) =
        uses.find(|(lines, _)| lines.contains(&place.line) || is_just_before(*lines.end()))?;
    Some(msg!("finding-gap-package", package = package))
}
