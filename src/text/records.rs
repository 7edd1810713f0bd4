//! The records of a trace.

use serde_json::{Value, json};

use crate::{
    frame::{
        Action, ActionEntry, Actor, CallbackEntry, ComponentId, Frame, Hit, LogEntry, Place, Remark,
    },
    geometry::Vec2,
    physics::{Body, BodyKind},
    rules::{Callback, Listener, PIXELS_PER_METRE, Query},
    text::Language,
};

/// To six decimals, and never a negative zero.
fn rounded(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

fn point(point: Vec2) -> [f64; 2] {
    point.to_array().map(rounded)
}

pub fn collider_records(frame: &Frame) -> impl Iterator<Item = Value> {
    (0..frame.next_component().0)
        .map(ComponentId)
        .filter(|&id| frame.component(id).is_on)
        .filter_map(|id| collider_record(frame, id))
}

/// None for a component that is no collider.
fn collider_record(frame: &Frame, id: ComponentId) -> Option<Value> {
    let collider = frame.collider(id)?;
    let filter = frame.filter_of(id);
    let mut record = json!({
        "type": "collider",
        "id": frame.collider_name(id),
        "category": filter.category,
        "mask": filter.mask,
        "sensor": collider.sensor,
    });
    if frame.rules().filters_by_masks() {
        record["category"] = collider.masks.category.into();
        record["mask"] = collider.masks.collision.into();
        record["contactTest"] = collider.masks.contact_test.into();
        record["group"] = collider.masks.group.into();
    }
    if frame.rules().has_solver() {
        record["fixtures"] = frame.fixtures_of(id).len().into();
    }
    Some(record)
}

pub fn body_records(frame: &Frame) -> impl Iterator<Item = Value> {
    frame
        .bodies()
        .filter(|&(id, body)| is_enabled_in_hierarchy(frame, id) && body.kind() != BodyKind::Static)
        .map(|(id, body)| body_record(frame, id, body))
}

/// Also true of a component that has thrown as it was being switched on.
fn is_enabled_in_hierarchy(frame: &Frame, id: ComponentId) -> bool {
    let component = frame.component(id);
    component.data.is_enabled() && frame.node(component.node).active_in_hierarchy
}

fn body_record(frame: &Frame, id: ComponentId, body: &Body) -> Value {
    let [x, y] = point(body.position() * PIXELS_PER_METRE);
    json!({
        "type": "body",
        "frame": frame.number(),
        "node": frame.node(frame.component(id).node).path,
        "x": x,
        "y": y,
        "angle": rounded(body.angle().to_degrees()),
        "awake": body.is_awake(),
    })
}

pub fn query_record(frame: &Frame, query: &Query, as_written: &Value) -> Value {
    let hit = |hit: &Hit| match query {
        Query::Ray { .. } => json!({
            "id": frame.collider_name(hit.collider),
            "fixtureIndex": hit.piece,
            "point": point(hit.point),
            "normal": point(hit.normal),
            "fraction": rounded(hit.fraction),
        }),
        _ => frame.collider_name(hit.collider).into(),
    };
    let answer = frame.answer(query);
    let hits: Vec<_> = answer.hits.iter().map(hit).collect();
    let mut record =
        json!({ "type": "query", "frame": frame.number(), "query": as_written, "hits": hits });
    if answer.throws {
        record["throws"] = true.into();
    }
    record
}

pub fn log_record(frame: &Frame, entry: &LogEntry) -> Option<Value> {
    let text_record = |kind: &str, text: &str, actor: &Actor| {
        with_place(
            json!({ "type": kind, "frame": frame.number(), "text": text }),
            actor,
        )
    };
    match entry {
        LogEntry::Callback(callback) if callback.audience.is_ok() => {
            Some(event_record(frame, callback))
        }
        LogEntry::Action(action) => action_record(frame, action),
        LogEntry::Remark(entry) => match &entry.remark {
            Remark::Log(text) => Some(text_record("log", text, &entry.actor)),
            Remark::Exception(text) => Some(text_record("error", text, &entry.actor)),
            // Our own runs' traces are held to the engine's, which say nothing of handlers.
            Remark::Handler { name, collider } if frame.real_engine().is_some() => {
                let event = frame
                    .callback_of(entry.occasion)
                    .map(|during| during.callback.name());
                let on = collider.map(|id| frame.collider_name(id));
                let record = json!({ "type": "handler", "frame": frame.number(), "event": event, "name": name, "on": on });
                Some(with_place(record, &entry.actor))
            }
            Remark::Interrupted(interruption) => Some(text_record(
                "gap",
                &Language::English.say(&interruption.message()),
                &entry.actor,
            )),
            Remark::Stopped(why) => Some(text_record(
                "error",
                &Language::English.say(why),
                &entry.actor,
            )),
            _ => None,
        },
        _ => None,
    }
}

fn with_place(mut record: Value, actor: &Actor) -> Value {
    let Actor::Script(Some(place)) = actor else {
        return record;
    };
    if place.line == Place::NO_LINE {
        record["method"] = (*place.file).into();
    } else {
        record["file"] = (*place.file).into();
        record["line"] = place.line.into();
    }
    record
}

fn event_record(frame: &Frame, entry: &CallbackEntry) -> Value {
    let name = |listener| match listener {
        Listener::A => "a",
        Listener::B => "b",
        Listener::System => "system",
    };
    let [a, b] = entry.colliders.map(|id| frame.collider_name(id));
    let told: Vec<_> = entry.told(frame.rules()).map(name).collect();
    let mut record = json!({
        "type": "event",
        "frame": frame.number(),
        "event": entry.callback.name(),
        "a": a,
        "b": b,
        "to": told,
    });
    if entry.callback == Callback::Begin && frame.rules().has_solver() {
        record["normal"] = json!(point(entry.manifold.normal));
        record["points"] = entry.manifold.points[..entry.manifold.count]
            .iter()
            .map(|&at| json!(point(at)))
            .collect();
        record["separations"] = entry.manifold.separations[..entry.manifold.count]
            .iter()
            .copied()
            .map(rounded)
            .collect();
    }
    if let Some(impulses) = entry.impulses {
        record["normalImpulses"] = impulses.normal[..impulses.count]
            .iter()
            .copied()
            .map(rounded)
            .collect();
        record["tangentImpulses"] = impulses.tangent[..impulses.count]
            .iter()
            .copied()
            .map(rounded)
            .collect();
    }
    record
}

/// Calls on a contact, with their verdicts.
fn action_record(frame: &Frame, entry: &ActionEntry) -> Option<Value> {
    let Action::Contact(_, call) = entry.action else {
        return None;
    };
    let record = json!({
        "type": "call",
        "frame": frame.number(),
        "call": call.code(),
        "verdict": entry.verdict.outcome().name(),
        "used": entry.used.map(rounded),
    });
    Some(with_place(record, &entry.actor))
}
