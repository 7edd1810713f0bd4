//! Drawn over the scene: each callback's number at its contact, and the old run's ghosts.

use super::words;
use crate::{
    frame::{Actor, CallbackEntry, Frame, LogEntry},
    geometry::Vec2,
    rules::Outcome,
    view::{Drawing, Label, LabelStyle, Pen, world},
};

/// More numbers than this can't be read, and would cost a crowded scene its frame rate.
pub const MOST_NUMBERED: usize = 40;
/// In points of screen. Callbacks that are nearer to each other than this share a badge.
const BADGE_REACH: f64 = 48.0;
/// Of numbers that follow one another, in one badge. The rest are counted.
const MOST_STRETCHES: usize = 2;

/// Where labels compete for room, the callback that the frame is stopped at wins, and then what
/// went wrong.
const STOP_PRIORITY: i32 = 40;
const NOT_APPLIED_PRIORITY: i32 = 30;
const NUMBER_PRIORITY: i32 = 15;
const APPLIED_PRIORITY: i32 = 12;

/// In metres. A body that is nearer than this to its old place gets no ghost.
const SAME_PLACE: f64 = 0.02;

/// Callbacks that share a badge, in firing order.
struct Cluster<'a> {
    at: Vec2,
    callbacks: Vec<&'a CallbackEntry>,
}

/// The numbers of the listed callbacks at their contacts, and the verdicts on what was done there.
/// `stop` is the number of the callback that the frame is stopped at.
pub fn draw_numbers(
    drawing: &mut Drawing,
    frame: &Frame,
    listed: &[CallbackEntry],
    stop: Option<u32>,
) {
    if let Some(stop) = stop
        && let Some(entry) = frame.callbacks().find(|entry| entry.number == stop)
    {
        let name = words::short_name(entry.callback, frame.rules());
        let cluster = Cluster {
            at: contact_place(frame, entry),
            callbacks: vec![entry],
        };
        draw_badge(drawing, &cluster, format!("#{stop} {name}"), STOP_PRIORITY);
        draw_verdict(drawing, frame, &cluster);
    }
    if listed.len() > MOST_NUMBERED {
        return;
    }

    let have_fired = listed
        .iter()
        .filter(|entry| stop.is_none_or(|stop| entry.number < stop));
    for cluster in clusters(frame, have_fired, drawing.span(BADGE_REACH)) {
        draw_badge(drawing, &cluster, numbers_of(&cluster), NUMBER_PRIORITY);
        // A frame that is stopped at a callback shows only what was done in that one.
        if stop.is_none() {
            draw_verdict(drawing, frame, &cluster);
        }
    }
}

fn clusters<'a>(
    frame: &Frame,
    callbacks: impl Iterator<Item = &'a CallbackEntry>,
    reach: f64,
) -> Vec<Cluster<'a>> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for entry in callbacks {
        let at = contact_place(frame, entry);
        match clusters
            .iter_mut()
            .find(|cluster| cluster.at.distance(at) < reach)
        {
            Some(cluster) => cluster.callbacks.push(entry),
            None => clusters.push(Cluster {
                at,
                callbacks: vec![entry],
            }),
        }
    }
    clusters
}

/// `#3–5, 9 +2`, as in the log.
fn numbers_of(cluster: &Cluster) -> String {
    let stretches = cluster
        .callbacks
        .chunk_by(|one, next| one.number + 1 == next.number);
    let mut texts = Vec::new();
    let mut unnamed = cluster.callbacks.len();
    for stretch in stretches.take(MOST_STRETCHES) {
        texts.push(match stretch {
            [first, .., last] => format!("{}–{}", first.number, last.number),
            _ => stretch[0].number.to_string(),
        });
        unnamed -= stretch.len();
    }
    match unnamed {
        0 => format!("#{}", texts.join(", ")),
        _ => format!("#{} +{unnamed}", texts.join(", ")),
    }
}

fn draw_badge(drawing: &mut Drawing, cluster: &Cluster, text: String, priority: i32) {
    drawing.label(Label {
        at: cluster.at,
        text,
        color: words::callback_color(cluster.callbacks[0].callback, drawing.palette),
        style: LabelStyle::Badge,
        priority,
    });
}

/// On one thing that was done in these callbacks: the first that went wrong, or else the first.
/// The log has the rest.
fn draw_verdict(drawing: &mut Drawing, frame: &Frame, cluster: &Cluster) {
    let mut actions = Vec::new();
    for entry in frame.log() {
        if let LogEntry::Action(action) = entry
            && action.actor != Actor::User
            && !action.is_cosmetic()
            && let Some((index, _)) = action.occasion.callback
            && let LogEntry::Callback(callback) = &frame.log()[index]
            && cluster
                .callbacks
                .iter()
                .any(|each| each.number == callback.number)
        {
            actions.push(action);
        }
    }
    let gone_wrong = actions
        .iter()
        .find(|action| action.verdict.outcome() != Outcome::Applied);
    let Some(action) = gone_wrong.or(actions.first()) else {
        return;
    };
    let outcome = action.verdict.outcome();
    drawing.label(Label {
        at: cluster.at,
        text: format!("{}: {}", action.action.describe(frame), outcome.title()),
        color: words::outcome_color(outcome, drawing.palette),
        style: LabelStyle::Note,
        priority: if gone_wrong.is_some() {
            NOT_APPLIED_PRIORITY
        } else {
            APPLIED_PRIORITY
        },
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
