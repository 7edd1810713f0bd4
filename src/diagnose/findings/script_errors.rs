//! Whether a script's error is the game's own, or follows from something else: from what we lack,
//! from a scene that was started on its own, or from an earlier error.
//!
//! A run knows lines, and reading knows functions. So the watcher gives an error the nearest gap of
//! ours above it as its related line, and [`settle_blame`] decides whether that was in the same call.

use std::collections::BTreeMap;

use super::{
    Finding, Library, Related, Rule, Severity,
    lead::ScenesOfRun,
    missing_values::{
        failed_lookup, is_empty_property, is_never_assigned, may_come_from_earlier_scene,
        missing_value,
    },
};
use crate::{
    message::Message,
    scene::{file_name, file_stem},
    script::reading::{Place, Reading, Unread},
};

/// How many lines above an error a gap may be, and still be taken for its cause.
const FARTHEST_CAUSE_LINES: u32 = 10;

/// The lines that have used something that we lack. A run tells of each only once, so they are kept.
#[derive(Clone, Default)]
pub struct Gaps {
    by_line: BTreeMap<(String, u32), Gap>,
    /// Scripts are being told that a request has failed, as every request does here.
    pub is_request_failing: bool,
}

#[derive(Clone)]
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

pub fn blame_gap(mut error: Finding, gap: Message) -> Finding {
    error.message = msg!("finding-script-gap", error = error.message, gap = gap);
    error.fix = msg!("advice-fill-gap");
    error.into_note()
}

/// Makes a run's `script-error` a note that names its cause, if that is not in the game.
pub fn settle_blame(
    mut error: Finding,
    scenes: Option<&ScenesOfRun>,
    library: &Library,
) -> Finding {
    if let Some(gap) = gap_behind(&error, &library.reading) {
        return blame_gap(error, gap);
    }
    error.related.clear();
    if let Some(ScenesOfRun { first, .. }) = scenes
        && library.later_scenes.contains(&**first)
        && may_come_from_earlier_scene(&error, &library.reading)
    {
        let scene = file_stem(first);
        error.message = msg!("finding-script-alone", error = error.message, scene = scene);
        error.fix = msg!("advice-come-from-start");
        return error.into_note();
    }
    if let Some(code) = missing_value(&error, &library.reading) {
        let mut advice = if is_empty_property(&error, code, &library.reading) {
            msg!("advice-fill-property", code = code)
        } else if let Some(lookup) = failed_lookup(&error, code, &library.reading) {
            msg!("advice-lookup-failed", code = lookup)
        } else if is_never_assigned(code, &library.reading) {
            msg!("advice-never-set", code = code)
        } else if error.callback.is_some() {
            // It may be anything that the other collider lacks.
            msg!("advice-test-first", code = code)
        } else {
            msg!("advice-set-sooner", code = code)
        };
        if error.fix.id == "advice-mend-handler" {
            advice = msg!("advice-and-step-abandoned", advice = advice);
        }
        error.fix = match scenes {
            Some(scenes) => msg!(
                "advice-in-scene",
                scene = file_name(&scenes.running),
                advice = advice
            ),
            None => advice,
        };
    }
    error
}

/// A field that is empty makes each line that uses it fail, and so do the fields that a failed
/// function never came to set.
pub fn blame_earlier_errors(all: &mut [Finding], reading: &Reading) {
    let is_error = |finding: &Finding| finding.rule == Rule::ScriptError && finding.frame.is_some();
    for later in 0..all.len() {
        let error = &all[later];
        if !is_error(error) || !error.is_alarm() {
            continue;
        }
        let Some(field) = missing_value(error, reading).filter(|code| code.starts_with("this."))
        else {
            continue;
        };
        let is_cause = |earlier: &&Finding| {
            if !is_error(earlier) || earlier.asset != error.asset {
                return false;
            }
            let lacks_it_too =
                earlier.file() == error.file() && missing_value(earlier, reading) == Some(field);
            lacks_it_too || leaves_unset(earlier, field, reading) == Some(true)
        };
        if let Some(place) = all[..later]
            .iter()
            .find(is_cause)
            .and_then(|cause| cause.place.clone())
        {
            all[later].severity = Severity::Note;
            all[later].fix = msg!(
                "advice-mend-earlier",
                file = file_name(&place.file),
                line = place.line
            );
        }
    }
}

/// Whether the rest of the function that failed would have set the field.
fn leaves_unset(error: &Finding, field: &str, reading: &Reading) -> Option<bool> {
    let file = reading.file(error.file()?)?;
    let failed_at = file.bytes_of(error.place.as_ref()?)?.start;
    let outline = file.outline();
    let function = outline
        .functions
        .iter()
        .rfind(|function| function.whole.contains(&failed_at))?;
    let skipped = failed_at..function.whole.end;
    let mut assignments = outline.assignments.iter();
    Some(assignments.any(|assignment| {
        skipped.contains(&assignment.whole.start) && file.text[assignment.target.clone()] == *field
    }))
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
