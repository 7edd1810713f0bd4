//! What scripts have logged and thrown, by frame.

use crate::{
    frame::{Actor, Place, Remark},
    timeline::DatedRemark,
    view::{Color, Palette, line_name},
    workspace::Run,
};

/// A run's remarks, with repeats folded. A run may make very many, so each is looked at only once.
#[derive(Default)]
pub struct ConsoleLog {
    /// The run's generation and first frame when this was begun. If either changes, the remarks
    /// have other places.
    generation: u64,
    first_frame: u32,
    remarks_read: usize,
    repeats: Vec<Repeats>,
    failures: usize,
}

/// Remarks that say the same, one after the other.
struct Repeats {
    /// The first one's place among the run's remarks.
    first: usize,
    count: usize,
}

pub struct ConsoleRow<'a> {
    pub frame: u32,
    pub is_at_playhead: bool,
    /// The remark alone, on one line.
    pub words: String,
    /// The same, after the number of repeats.
    pub text: String,
    pub color: Color,
    /// The code that said it, and that line's name.
    pub place: Option<&'a Place>,
    pub place_name: String,
}

impl ConsoleLog {
    /// Takes in the remarks that are new since the last call.
    pub fn catch_up(&mut self, run: &Run) {
        let remarks = run.history().remarks().all();
        let first_frame = run.history().start();
        let is_stale = self.generation != run.generation
            || self.first_frame != first_frame
            || self.remarks_read > remarks.len();
        if is_stale {
            *self = Self {
                generation: run.generation,
                first_frame,
                ..Self::default()
            };
        }
        for (place, dated) in remarks.iter().enumerate().skip(self.remarks_read) {
            if matches!(dated.remark, Remark::Exception(_) | Remark::Stopped(_)) {
                self.failures += 1;
            }
            match self.repeats.last_mut() {
                Some(last) if is_repeat(&remarks[last.first], dated) => last.count += 1,
                _ => self.repeats.push(Repeats {
                    first: place,
                    count: 1,
                }),
            }
        }
        self.remarks_read = remarks.len();
    }

    /// How many times scripts have thrown, or been stopped.
    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn row_count(&self) -> usize {
        self.repeats.len()
    }

    /// `run` must be as it was when this last caught up.
    pub fn row<'a>(&self, index: usize, run: &'a Run, palette: &Palette) -> ConsoleRow<'a> {
        /// The opacity of what is said after the playhead.
        const STILL_TO_COME: f32 = 0.5;
        let Repeats { first, count } = self.repeats[index];
        let dated = &run.history().remarks().all()[first];
        let (words, color) = remark_words(&dated.remark, palette);
        let place = match &dated.actor {
            Actor::Script(place) => place.as_ref(),
            _ => None,
        };
        let opacity = if dated.frame > run.playhead() {
            STILL_TO_COME
        } else {
            1.0
        };
        ConsoleRow {
            frame: dated.frame,
            is_at_playhead: dated.frame == run.playhead(),
            text: if count > 1 {
                format!("×{count}  {words}")
            } else {
                words.clone()
            },
            words,
            color: color.faded(opacity),
            place,
            place_name: place
                .map(|place| line_name(&place.file, place.line))
                .unwrap_or_default(),
        }
    }
}

fn is_repeat(earlier: &DatedRemark, later: &DatedRemark) -> bool {
    earlier.remark == later.remark && earlier.actor == later.actor
}

/// On one line.
pub fn remark_words(remark: &Remark, palette: &Palette) -> (String, Color) {
    let (text, color) = match remark {
        Remark::Log(text) => (text.clone(), palette.text),
        Remark::Warning(text) => (text.clone(), palette.warning),
        Remark::Complaint(text) | Remark::Exception(text) => (text.clone(), palette.error),
        Remark::Stopped(why) => (why.to_string(), palette.error),
        // A handler with no name is an arrow function.
        Remark::Handler { name, .. } if name.is_empty() => ("=> ()".to_owned(), palette.text),
        Remark::Handler { name, .. } => (format!("{name}()"), palette.text),
        Remark::Finding { detail, .. } => (detail.clone(), palette.weak),
    };
    (text.replace(['\n', '\r', '\t'], " "), color)
}
