//! The words and colours for callbacks, phases and outcomes.

use super::Naming;
use crate::{
    frame::{CallbackEntry, Frame, Phase, Place},
    message::Message,
    rules::{Callback, Listener, Outcome, RuleSet, Silence},
    timeline::{Fate, HandlerName},
    view::{Color, Palette, line_name},
};

/// Rows of the matrix whose hues are borrowed.
const PURPLE_ROW: usize = 3;
const ORANGE_ROW: usize = 2;

pub fn callback_color(callback: Callback, palette: &Palette) -> Color {
    match callback {
        Callback::Begin => palette.good,
        Callback::PreSolve => palette.note,
        Callback::PostSolve => palette.row(PURPLE_ROW),
        Callback::End => palette.row(ORANGE_ROW),
    }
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
    let names = if rules.listeners_answer() {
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

pub fn fate_title(fate: Fate) -> Message {
    match fate {
        Fate::Verdict(outcome) => outcome.title(),
        Fate::Printed => msg!("log-printed"),
        Fate::Threw => msg!("log-threw"),
    }
}

pub fn fate_color(fate: Fate, palette: &Palette) -> Color {
    match fate {
        Fate::Verdict(outcome) => outcome_color(outcome, palette),
        Fate::Printed => palette.weak,
        Fate::Threw => palette.error,
    }
}

/// An arrow function goes by its line.
pub fn handler_title(handler: &HandlerName) -> String {
    match handler {
        HandlerName::Script { name, .. } if !name.is_empty() => format!("{name}()"),
        HandlerName::Script {
            place: Some(place), ..
        } => line_name(&place.file, place.line),
        HandlerName::Script { place: None, .. } => tr!("log-unnamed-handler"),
        HandlerName::WithoutCode => tr!("log-handler-without-code"),
    }
}

/// Enough to tell it from another script's of the same name.
pub fn handler_with_line(handler: &HandlerName) -> String {
    match handler {
        HandlerName::Script {
            name,
            place: Some(place),
        } if !name.is_empty() => {
            // With no line, the place is the class and this very method.
            if place.line == Place::NO_LINE && place.file.ends_with(&format!("{name}()")) {
                return place.file.to_string();
            }
            format!("{name}() {}", line_name(&place.file, place.line))
        }
        _ => handler_title(handler),
    }
}

/// Who was told, in order, or else why nobody was. `names` are those of A and of B.
pub fn told(
    naming: &Naming,
    audience: Result<[bool; 2], Silence>,
    names: &[String; 2],
) -> Result<String, String> {
    let sides = audience.map_err(|silence| match silence {
        Silence::ListenersOff => tr!("silence-off"),
        Silence::ListenerLate => tr!("silence-late"),
        Silence::SwitchedOff => tr!("silence-switched-off"),
        Silence::NoContactTest => tr!("silence-contact-test"),
    })?;
    let rules = naming.frame.rules();
    if rules.listeners_answer() {
        return Ok(tr!("callback-listeners"));
    }
    let told = Listener::told(rules, sides).map(|listener| naming.listener(listener, names));
    Ok(told.collect::<Vec<_>>().join(&tr!("log-then")))
}

/// What there is to know of a callback before any handler ran. Each is a line.
pub fn facts(naming: &Naming, frame: &Frame, entry: &CallbackEntry) -> Vec<String> {
    let names = entry.colliders.map(|collider| naming.name(collider));
    let mut phase = phase_title(entry.phase).to_string();
    // The sub-step is named only in a frame that has several.
    if frame.sub_steps() > 1 && entry.sub_step > 0 {
        phase = tr!("callback-sub-step", phase = phase, step = entry.sub_step);
    }
    let [a, b] = &names;
    let name = entry.callback.name_under(frame.rules());
    let mut lines = vec![tr!(
        "callback-sides",
        name = name,
        phase = phase,
        a = a,
        b = b
    )];
    if let Ok(told) = told(naming, entry.audience, &names) {
        lines.push(tr!("callback-told", who = told));
    }
    if entry.sensor {
        lines.push(tr!("callback-sensor"));
        return lines;
    }

    lines.push(manifold_fact(entry));
    lines.push(tr!(
        "callback-material",
        friction = entry.material.friction,
        restitution = entry.material.restitution,
        speed = entry.material.tangent_speed
    ));
    if let Some(impulses) = entry.impulses {
        lines.push(tr!(
            "callback-impulses",
            normal = number_list(&impulses.normal[..impulses.count]),
            tangent = number_list(&impulses.tangent[..impulses.count])
        ));
    }
    lines
}

fn manifold_fact(entry: &CallbackEntry) -> String {
    let manifold = &entry.manifold;
    if manifold.count == 0 {
        return tr!("callback-no-points");
    }
    let points: Vec<String> = manifold.points[..manifold.count]
        .iter()
        .map(|point| format!("({:.1}, {:.1})", point.x, point.y))
        .collect();
    tr!(
        "callback-manifold",
        normal = number_list(&manifold.normal.to_array()),
        points = points.join(" "),
        separations = number_list(&manifold.separations[..manifold.count])
    )
}

fn number_list(numbers: &[f64]) -> String {
    // Adding zero turns -0 into 0.
    let texts: Vec<String> = numbers
        .iter()
        .map(|number| format!("{:.2}", number + 0.0))
        .collect();
    texts.join(", ")
}
