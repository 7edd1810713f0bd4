//! Verdicts on what a running game's code did. The rules are the same as for our own runs, but where
//! the engine was seen to throw, or not to, that is believed.

use rustc_hash::FxHashMap;

use crate::{
    attach::report::ChangeReport,
    frame::{
        Action, ActionEntry, BodyChange, CallbackEntry, ColliderChange, ComponentId, Frame,
        LogEntry, Phase, PoseChange,
    },
    physics::BodyKind,
    rules::{Callback, ContactCall, Timing, Verdict, WorldChange, calls_back_after_step},
};

/// The action's ids must have been checked.
pub fn of_change(frame: &Frame, action: &Action, seen: &ChangeReport, phase: Phase) -> Verdict {
    let timing = Timing {
        nodes_are_read: (Phase::NodesToBodies..=Phase::AfterPhysics).contains(&phase),
        awaits_write_back: seen.is_stepping,
        is_locked: seen.is_locked,
    };
    let is_switching_on = matches!(
        action,
        Action::SetActive(_, true)
            | Action::SetEnabled(_, true)
            | Action::SetParent {
                parent: Some(_),
                ..
            }
    );
    if seen.threw && timing.must_wait() {
        let is_spawn = is_switching_on
            && seen.switched_body
            && !frame.rules().release.locked_body_switch_throws;
        return if is_spawn || (is_switching_on && !seen.is_locked) {
            Verdict::SpawnInCallback
        } else {
            Verdict::WorldLocked
        };
    }

    let switch_body = WorldChange::SwitchBody { is_created: true };
    let change = match action {
        Action::Move(node, change) => {
            let is_scaled = matches!(change, PoseChange::Scale(_) | PoseChange::WorldScale(_));
            return frame.verdict_on_move(*node, is_scaled, timing);
        }
        Action::Body(id, change) if is_lost_on(frame, *id, *change) => {
            return if frame.rules().has_solver() {
                Verdict::NotDynamic
            } else {
                Verdict::NoDynamics
            };
        }
        Action::Body(_, BodyChange::Kind(_)) => WorldChange::SetBodyType,
        Action::Collider(_, ColliderChange::Apply) => WorldChange::RebuildFixtures,
        Action::Body(..) | Action::Collider(..) => WorldChange::ChangeSetting {
            is_stale: seen.is_stale,
        },
        Action::SetEnabled(..) | Action::DestroyComponent(_) if seen.switched_body => switch_body,
        _ if seen.switched_body && is_switching_on => switch_body,
        _ if seen.switched_body => WorldChange::Deactivate,
        _ if seen.switched_other => WorldChange::AddOrRemove,
        _ => return Verdict::Applied,
    };
    match change.verdict(frame.rules(), timing) {
        // 2.4 puts off what 3.x refuses.
        verdict if verdict.throws() => Verdict::AfterStep,
        verdict => verdict,
    }
}

/// Whether it is a push or a velocity that a body of this type does not take.
fn is_lost_on(frame: &Frame, body: ComponentId, change: BodyChange) -> bool {
    let is_push = matches!(
        change,
        BodyChange::Force { .. } | BodyChange::Impulse { .. }
    );
    let sets_motion = is_push || matches!(change, BodyChange::Velocity(_));
    if !frame.rules().has_solver() {
        return sets_motion;
    }
    match frame.motion(body).map(|body| body.kind()) {
        Some(BodyKind::Static) => sets_motion,
        Some(BodyKind::Kinematic) => is_push,
        Some(BodyKind::Dynamic) | None => false,
    }
}

/// Gives each call on a contact in the log its verdict, and the value that the solver used.
pub fn judge_contact_calls(frame: &mut Frame) {
    let is_call = |entry: &LogEntry| matches!(entry, LogEntry::Action(entry) if matches!(entry.action, Action::Contact(..)));
    if !frame.log.iter().any(is_call) {
        return;
    }
    // By contact: whether it is a sensor's. Those that are over are not there.
    let mut sensors = FxHashMap::default();
    for touch in frame.touches() {
        let is_sensor = touch
            .contact
            .is_some_and(|id| frame.world().contact(id).is_sensor());
        sensors.insert(touch.serial, is_sensor);
    }
    // By contact: the places in the log of the setters whose solve is still to come.
    let mut awaiting_solve: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for index in 0..frame.log.len() {
        match frame.log[index] {
            LogEntry::Callback(entry) if entry.callback == Callback::PostSolve => {
                for waiting in awaiting_solve.remove(&entry.serial).unwrap_or_default() {
                    note_used(frame, waiting, &entry);
                }
            }
            LogEntry::Action(ActionEntry {
                action: Action::Contact(serial, call),
                occasion,
                ..
            }) => {
                let under_way = frame
                    .callback_of(occasion)
                    .filter(|entry| entry.serial == serial)
                    .copied();
                let verdict = of_call(frame, call, under_way, sensors.get(&serial).copied());
                action_at(frame, index).verdict = verdict;
                if let Some(entry) = under_way.filter(|entry| entry.callback == Callback::PostSolve)
                {
                    note_used(frame, index, &entry);
                } else if call.asked().is_some() {
                    let waiting = awaiting_solve.entry(serial).or_default();
                    // A handler that sets a contact for ever must not cost the square of that.
                    const MOST_LOOKED_BACK: usize = 16;
                    for &earlier in waiting.iter().rev().take(MOST_LOOKED_BACK) {
                        if verdict.takes_hold() {
                            action_at(frame, earlier).note_if_overwritten(call);
                        }
                    }
                    waiting.push(index);
                }
            }
            _ => {}
        }
    }
}

/// `is_sensor` is of the contact at the frame's end, if it still touches then.
fn of_call(
    frame: &Frame,
    call: ContactCall,
    under_way: Option<CallbackEntry>,
    is_sensor: Option<bool>,
) -> Verdict {
    let rules = frame.rules();
    let (callback, is_sensor) = match (under_way, is_sensor) {
        (Some(entry), _) => (entry.callback, entry.sensor),
        // A contact that was kept can be used between callbacks, with the effect of a call in BEGIN.
        (None, Some(is_sensor)) => (Callback::Begin, is_sensor),
        (None, None) => return Verdict::ContactOver,
    };
    let verdict = call.verdict(rules, callback, !is_sensor);
    // In these releases even BEGIN comes after the solve of the impact.
    let is_after_step = rules.release.version.is_some_and(calls_back_after_step);
    if is_after_step && under_way.is_some() && verdict.takes_hold() {
        Verdict::AfterSolve
    } else {
        verdict
    }
}

fn note_used(frame: &mut Frame, index: usize, solve: &CallbackEntry) {
    let entry = action_at(frame, index);
    if let Action::Contact(_, call) = entry.action {
        entry.used = solve.material.value_set_by(call);
    }
}

fn action_at(frame: &mut Frame, index: usize) -> &mut ActionEntry {
    match &mut frame.log[index] {
        LogEntry::Action(entry) => entry,
        _ => unreachable!("only the places of actions are kept"),
    }
}
