//! Drawn over the scene: each callback's number at its contact, and the old run's ghosts.

use super::{LogRow, words};
use crate::{
    frame::{ActionEntry, Actor, CallbackEntry, Frame, LogEntry},
    geometry::Vec2,
    rules::Outcome,
    view::{Drawing, Label, LabelStyle, Pen, world},
};

/// More numbers than this can't be read, and would cost a crowded scene its frame rate.
const MOST_NUMBERED: usize = 40;

/// Where labels compete for room, the callback that the frame is stopped at wins, and then what
/// went wrong.
const STOP_PRIORITY: i32 = 40;
const NOT_APPLIED_PRIORITY: i32 = 30;
const NUMBER_PRIORITY: i32 = 15;
const APPLIED_PRIORITY: i32 = 12;

/// In metres. A body that is nearer than this to its old place gets no ghost.
const SAME_PLACE: f64 = 0.02;

/// The rows' numbers at their contacts, and the verdicts on what was done there. `stop` is the
/// number of the callback that the frame is stopped at.
pub fn draw_numbers(drawing: &mut Drawing, frame: &Frame, rows: &[LogRow], stop: Option<u32>) {
    let mut callback_rows = rows
        .iter()
        .filter(|row| matches!(row, LogRow::Callback { .. }));
    let is_crowded = callback_rows.nth(MOST_NUMBERED).is_some();
    for &row in rows {
        let (LogRow::Callback { index } | LogRow::Deed { index }) = row else {
            continue;
        };
        match &frame.log()[index] {
            LogEntry::Callback(entry) => {
                let is_stop = stop == Some(entry.number);
                let has_fired = stop.is_none_or(|stop| entry.number <= stop);
                if is_stop || (has_fired && !is_crowded) {
                    draw_number(drawing, frame, entry, is_stop);
                }
            }
            LogEntry::Action(action) if !is_crowded && action.actor != Actor::User => {
                draw_verdict(drawing, frame, action, stop);
            }
            _ => {}
        }
    }
}

fn draw_number(drawing: &mut Drawing, frame: &Frame, entry: &CallbackEntry, is_stop: bool) {
    let mut label = Label {
        at: contact_place(frame, entry),
        text: entry.number.to_string(),
        color: words::callback_color(entry.callback, drawing.palette),
        style: LabelStyle::Badge,
        priority: NUMBER_PRIORITY,
    };
    if is_stop {
        let name = words::short_name(entry.callback, frame.rules());
        label.text = format!("{} {name}", entry.number);
        label.priority = STOP_PRIORITY;
    }
    drawing.label(label);
}

/// A frame that is stopped at a callback shows only what was done in that one.
fn draw_verdict(drawing: &mut Drawing, frame: &Frame, action: &ActionEntry, stop: Option<u32>) {
    let Some((index, _)) = action.occasion.callback else {
        return;
    };
    let LogEntry::Callback(callback) = &frame.log()[index] else {
        return;
    };
    if stop.is_some_and(|stop| stop != callback.number) {
        return;
    }
    let outcome = action.verdict.outcome();
    let priority = if outcome == Outcome::Applied {
        APPLIED_PRIORITY
    } else {
        NOT_APPLIED_PRIORITY
    };
    drawing.label(Label {
        at: contact_place(frame, callback),
        text: format!("{}: {}", action.action.describe(frame), outcome.title()),
        color: words::outcome_color(outcome, drawing.palette),
        style: LabelStyle::Note,
        priority,
    });
}

/// The middle of the contact's points. Without any, the middle of where the two boxes overlap.
fn contact_place(frame: &Frame, entry: &CallbackEntry) -> Vec2 {
    let points = &entry.manifold.points[..entry.manifold.count];
    if points.is_empty() {
        let [a, b] = entry.colliders.map(|id| world::collider_bounds(frame, id));
        return (a.min.max(b.min) + a.max.min(b.max)) / 2.0;
    }
    points.iter().sum::<Vec2>() / points.len() as f64
}

/// Where the old run has its bodies, if that is elsewhere.
pub fn draw_ghosts(drawing: &mut Drawing, old: &Frame, new: &Frame) {
    let pen = Pen::new(drawing.palette.text.faded(0.5), 1.2).dashed();
    for (id, old_body) in old.bodies() {
        let is_elsewhere = match new.motion(id) {
            Some(new_body) => new_body.position().distance(old_body.position()) > SAME_PLACE,
            None => true,
        };
        if old_body.is_enabled() && is_elsewhere {
            for &fixture in old_body.fixtures() {
                world::stroke_outline(drawing, &old.fixture_outline(fixture), pen);
            }
        }
    }
}
