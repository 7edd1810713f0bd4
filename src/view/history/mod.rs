//! A frame's callbacks as rows, words and figures, and the old run's ghosts.

mod rows;

pub use rows::{Filter, Row, rows};

use super::{Color, Drawing, Label, LabelStyle, Palette, Pen, world};
use crate::{
    frame::{Actor, CallbackEntry, EndReason, Frame, LogEntry, Phase},
    geometry::Vec2,
    message::Message,
    rules::{Callback, Listener, Outcome, RuleSet, Silence},
};

/// More numbers than this can't be read, and would cost a crowded scene its frame rate.
const MOST_NUMBERED: usize = 40;

pub fn callback_color(callback: Callback, palette: &Palette) -> Color {
    [palette.good, palette.note, palette.row(3), palette.row(2)][callback as usize]
}

pub fn outcome_color(outcome: Outcome, palette: &Palette) -> Color {
    match outcome {
        Outcome::Applied => palette.good,
        Outcome::TooLate | Outcome::NoEffect => palette.warning,
        Outcome::Deferred => palette.note,
        Outcome::Refused => palette.error,
    }
}

pub fn short_name(callback: Callback, rules: RuleSet) -> &'static str {
    let names = if rules.filters_by_masks() {
        ["begin", "preSolve", "postSolve", "separate"]
    } else {
        ["BEGIN", "PRE", "POST", "END"]
    };
    names[callback as usize]
}

pub fn phase_title(phase: Phase) -> Message {
    match phase {
        Phase::Loading => msg!("phase-loading"),
        Phase::Update => msg!("phase-update"),
        Phase::NodesToBodies => msg!("phase-sync"),
        Phase::Collide => msg!("times-collide"),
        Phase::Solve => msg!("times-solve"),
        Phase::TimeOfImpact => msg!("times-impact"),
        Phase::Queued => msg!("phase-queued"),
        Phase::AfterPhysics | Phase::BetweenFrames => msg!("phase-after"),
    }
}

/// What is most worth knowing of a callback, in a word or two.
pub fn gist(entry: &CallbackEntry) -> Option<Message> {
    Some(match (entry.end, entry.normal_impulse()) {
        (Some(EndReason::Parted), _) => msg!("end-parted"),
        (Some(EndReason::Filtered), _) => msg!("end-filtered"),
        (Some(EndReason::Rebuilt), _) => msg!("end-rebuilt"),
        (Some(EndReason::SwitchedOff), _) => msg!("end-switched-off"),
        (Some(EndReason::Destroyed), _) => msg!("end-destroyed"),
        (None, Some(impulse)) => msg!(
            "callback-impulse",
            impulse = (impulse * 10.0).round() / 10.0
        ),
        (None, None) => return entry.sensor.then(|| msg!("callback-sensor")),
    })
}

/// Who was told, in order, or why nobody was.
pub fn audience(entry: &CallbackEntry, rules: RuleSet) -> String {
    let name = |listener| match listener {
        Listener::A => "A".to_owned(),
        Listener::B => "B".to_owned(),
        Listener::System => tr!("callback-system"),
    };
    match entry.audience {
        Ok(_) if rules.filters_by_masks() => tr!("callback-listeners"),
        Ok(_) => entry.told(rules).map(name).collect::<Vec<_>>().join(" › "),
        Err(Silence::ListenersOff) => tr!("silence-off"),
        Err(Silence::ListenerLate) => tr!("silence-late"),
        Err(Silence::NoContactTest) => tr!("silence-contact-test"),
    }
}

/// The manifold, the material and the impulses, as they were before any handler ran.
pub fn facts(entry: &CallbackEntry) -> Vec<String> {
    let (manifold, material) = (&entry.manifold, entry.material);
    let list = |numbers: &[f64]| {
        numbers
            .iter()
            .map(|it| format!("{:.2}", it + 0.0))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let points: Vec<_> = manifold.points[..manifold.count]
        .iter()
        .map(|at| format!("({:.1}, {:.1})", at.x, at.y))
        .collect();
    let shape = match manifold.count {
        0 => tr!("callback-no-points"),
        _ => tr!(
            "callback-manifold",
            normal = list(&manifold.normal.to_array()),
            points = points.join(" ")
        ),
    };
    let feel = tr!(
        "callback-material",
        friction = material.friction,
        restitution = material.restitution,
        speed = material.tangent_speed
    );
    let impulses = entry.impulses.map(|it| {
        tr!(
            "callback-impulses",
            normal = list(&it.normal[..it.count]),
            tangent = list(&it.tangent[..it.count])
        )
    });
    [shape, feel].into_iter().chain(impulses).collect()
}

fn place_of(entry: &CallbackEntry, frame: &Frame) -> Vec2 {
    let [a, b] = [0, 1].map(|side| world::collider_bounds(frame, entry.colliders[side]));
    match entry.manifold.count {
        0 => (a.min.max(b.min) + a.max.min(b.max)) / 2.0,
        count => entry.manifold.points[..count].iter().sum::<Vec2>() / count as f64,
    }
}

/// The rows' numbers at their contacts, and the verdicts on what was done there.
pub fn draw_numbers(drawing: &mut Drawing, frame: &Frame, rows: &[Row], current: Option<u32>) {
    let (log, palette) = (frame.log(), drawing.palette);
    let is_crowded = rows
        .iter()
        .filter(|row| matches!(row, Row::Callback(_)))
        .nth(MOST_NUMBERED)
        .is_some();
    for row in rows {
        let (Row::Callback(index) | Row::Deed(index)) = row else {
            continue;
        };
        match &log[*index] {
            LogEntry::Callback(entry)
                if current.is_none_or(|it| entry.number <= it)
                    && (!is_crowded || current == Some(entry.number)) =>
            {
                let (at, color) = (
                    place_of(entry, frame),
                    callback_color(entry.callback, palette),
                );
                let is_current = current == Some(entry.number);
                let text = if is_current {
                    format!(
                        "{} {}",
                        entry.number,
                        short_name(entry.callback, frame.rules())
                    )
                } else {
                    entry.number.to_string()
                };
                drawing.label(Label {
                    at,
                    text,
                    color,
                    style: LabelStyle::Badge,
                    priority: if is_current { 40 } else { 15 },
                });
            }
            LogEntry::Action(action) if !is_crowded && action.actor != Actor::User => {
                let Some(LogEntry::Callback(entry)) =
                    action.occasion.callback.map(|(index, _)| &log[index])
                else {
                    continue;
                };
                let outcome = action.verdict.outcome();
                if current.is_none_or(|it| it == entry.number) {
                    let text = format!("{}: {}", action.action.describe(frame), outcome.title());
                    let (at, color) = (place_of(entry, frame), outcome_color(outcome, palette));
                    drawing.label(Label {
                        at,
                        text,
                        color,
                        style: LabelStyle::Note,
                        priority: if outcome == Outcome::Applied { 12 } else { 30 },
                    });
                }
            }
            _ => {}
        }
    }
}

/// Where the old run has its bodies, if that is elsewhere.
pub fn draw_ghosts(drawing: &mut Drawing, old: &Frame, new: &Frame) {
    let pen = Pen::new(drawing.palette.text.faded(0.5), 1.2).dashed();
    for (id, body) in old.bodies().filter(|(_, body)| body.is_enabled()) {
        if new
            .motion(id)
            .is_none_or(|now| now.position().distance(body.position()) > 0.02)
        {
            body.fixtures().iter().for_each(|&fixture| {
                world::stroke_outline(drawing, &old.fixture_outline(fixture), pen)
            });
        }
    }
}
