//! The words and colours for callbacks, phases and outcomes.

use crate::{
    frame::{CallbackEntry, EndReason, Phase},
    message::Message,
    rules::{Callback, Listener, Outcome, RuleSet, Silence},
    view::{Color, Palette},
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

/// What is most worth knowing of a callback, in a word or two.
pub fn gist(entry: &CallbackEntry) -> Option<Message> {
    if let Some(reason) = entry.end {
        return Some(end_title(reason));
    }
    if let Some(impulse) = entry.normal_impulse() {
        let to_tenths = (impulse * 10.0).round() / 10.0;
        return Some(msg!("callback-impulse", impulse = to_tenths));
    }
    if entry.sensor {
        return Some(msg!("callback-sensor"));
    }
    None
}

fn end_title(reason: EndReason) -> Message {
    match reason {
        EndReason::Parted => msg!("end-parted"),
        EndReason::Filtered => msg!("end-filtered"),
        EndReason::Rebuilt => msg!("end-rebuilt"),
        EndReason::SwitchedOff => msg!("end-switched-off"),
        EndReason::Destroyed => msg!("end-destroyed"),
    }
}

/// Who was told, in order, or why nobody was.
pub fn audience(entry: &CallbackEntry, rules: RuleSet) -> String {
    match entry.audience {
        // Such listeners belong to the scene, and not to either collider.
        Ok(_) if rules.listeners_answer() => tr!("callback-listeners"),
        Ok(_) => {
            let names: Vec<String> = entry.told(rules).map(listener_name).collect();
            names.join(" › ")
        }
        Err(Silence::ListenersOff) => tr!("silence-off"),
        Err(Silence::ListenerLate) => tr!("silence-late"),
        Err(Silence::NoContactTest) => tr!("silence-contact-test"),
    }
}

fn listener_name(listener: Listener) -> String {
    match listener {
        Listener::A => "A".to_owned(),
        Listener::B => "B".to_owned(),
        Listener::System => tr!("callback-system"),
    }
}

/// The manifold, the material and the impulses, as they were before any handler ran. Each is a
/// line.
pub fn facts(entry: &CallbackEntry) -> Vec<String> {
    let material = tr!(
        "callback-material",
        friction = entry.material.friction,
        restitution = entry.material.restitution,
        speed = entry.material.tangent_speed
    );
    let mut lines = vec![manifold_fact(entry), material];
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
        points = points.join(" ")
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
