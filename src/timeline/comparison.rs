//! Finding where two runs part ways.

use super::{Cursor, History};
use crate::{
    frame::{CallbackEntry, Frame, LogEntry},
    rules::PIXELS_PER_METRE,
};

/// Bodies nearer than this, in pixels, are in the same place.
const SAME_PLACE: f64 = 0.01;
/// Materials and impulses that differ by less than this share are the same.
const SAME_NUMBER: f64 = 1e-6;

/// The first callback that is not the same in both.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    pub frame: u32,
    /// Its place among the frame's callbacks, from 0.
    pub index: usize,
}

/// It reads both runs a frame at a time, so that the window can spread the work. Arrays have the
/// old run's entry, then the new one's.
pub struct Comparison {
    cursors: [Cursor; 2],
    pub divergence: Option<Divergence>,
    /// The first frame in which a body is elsewhere.
    pub motion_differs_at: Option<u32>,
}

impl Comparison {
    pub fn new(runs: [&dyn History; 2]) -> Self {
        let start = runs[0].start().max(runs[1].start());
        Self {
            cursors: runs.map(|run| run.cursor(start)),
            divergence: None,
            motion_differs_at: None,
        }
    }

    /// The runs have been compared up to here.
    pub fn frame(&self) -> u32 {
        self.cursors[0].number().min(self.cursors[1].number())
    }

    /// False if there is nothing to do until the runs are longer.
    pub fn advance(&mut self, runs: [&dyn History; 2]) -> bool {
        let number = self.frame();
        let is_all_known = self.divergence.is_some() && self.motion_differs_at.is_some();
        let have_next_frame = runs
            .iter()
            .all(|run| (run.start()..run.end()).contains(&number));
        if is_all_known || !have_next_frame {
            return false;
        }

        // The cursors start at keyframes, which need not be the same. The one behind catches up.
        for (cursor, run) in self.cursors.iter_mut().zip(runs) {
            if cursor.number() == number {
                run.advance(cursor);
            }
        }
        let [old, new] = self.cursors.each_ref().map(Cursor::frame);
        if old.number() != new.number() {
            return true;
        }

        if self.divergence.is_none()
            && let Some(index) = first_differing_callback(old, new)
        {
            self.divergence = Some(Divergence {
                frame: new.number(),
                index,
            });
        }
        if self.motion_differs_at.is_none() && motion_differs(old, new) {
            self.motion_differs_at = Some(new.number());
        }
        true
    }
}

/// Whether a user could tell two runs of the same inputs apart in this frame.
pub fn frames_differ(old: &Frame, new: &Frame) -> bool {
    old.next_node() != new.next_node()
        || old.log().len() != new.log().len()
        || !old
            .log()
            .iter()
            .zip(new.log())
            .all(|(old, new)| have_same_outcome(old, new))
        || motion_differs(old, new)
}

fn have_same_outcome(old: &LogEntry, new: &LogEntry) -> bool {
    match (old, new) {
        (LogEntry::Callback(old), LogEntry::Callback(new)) => are_same_callback(old, new),
        (LogEntry::Action(old), LogEntry::Action(new)) => old.verdict == new.verdict,
        (LogEntry::Query(old), LogEntry::Query(new)) => {
            let old_hits = old.answer.hits.iter().map(|hit| hit.collider);
            old_hits.eq(new.answer.hits.iter().map(|hit| hit.collider))
        }
        (LogEntry::Remark(_), LogEntry::Remark(_)) => true,
        _ => false,
    }
}

/// Its place among the frame's callbacks.
fn first_differing_callback(old: &Frame, new: &Frame) -> Option<usize> {
    let mut old_callbacks = old.callbacks();
    let mut new_callbacks = new.callbacks();
    let mut index = 0;
    loop {
        match (old_callbacks.next(), new_callbacks.next()) {
            (None, None) => return None,
            (Some(old), Some(new)) if are_same_callback(old, new) => index += 1,
            _ => return Some(index),
        }
    }
}

fn are_same_callback(old: &CallbackEntry, new: &CallbackEntry) -> bool {
    let impulse = |entry: &CallbackEntry| entry.normal_impulse().unwrap_or(0.0);
    old.callback == new.callback
        && old.colliders == new.colliders
        && old.audience.ok() == new.audience.ok()
        && are_near(old.material.friction, new.material.friction)
        && are_near(old.material.restitution, new.material.restitution)
        && are_near(impulse(old), impulse(new))
}

fn are_near(old: f64, new: f64) -> bool {
    let are_both_nan = old.is_nan() && new.is_nan();
    old == new || are_both_nan || (old - new).abs() <= SAME_NUMBER * old.abs().max(1.0)
}

fn motion_differs(old: &Frame, new: &Frame) -> bool {
    if old.bodies().count() != new.bodies().count() {
        return true;
    }
    let mut pairs = old.bodies().zip(new.bodies());
    pairs.any(|((_, old), (_, new))| {
        old.position().distance(new.position()) * PIXELS_PER_METRE > SAME_PLACE
    })
}
