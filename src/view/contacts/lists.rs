//! What a node touches, and who is inside its sensors.

use std::collections::BTreeMap;

use super::{ContactAnswer, sheet::span_until};
use crate::{
    frame::{ComponentId, ContactKind, ContactReading, NodeId},
    message::Message,
    view::item_name,
    workspace::{Item, Workspace},
};

/// A list is None if the node has no collider that could fill it.
#[derive(Default)]
pub struct ContactLists {
    pub touching: Option<Vec<ContactRow>>,
    pub inside: Option<Vec<ContactRow>>,
    /// While the node has no contact: the last that it had.
    pub last: Option<LastTouch>,
}

/// One for each other collider, however many of their pieces touch.
pub struct ContactRow {
    pub reading: ContactReading,
    pub other: ComponentId,
    /// The frame in which they began to touch, if that is kept.
    since: Option<u32>,
}

pub struct LastTouch {
    pub text: Message,
    pub colliders: [ComponentId; 2],
    pub frame: u32,
}

impl ContactLists {
    pub fn of(workspace: &Workspace, node: NodeId) -> Self {
        let frame = workspace.frame();
        let mut lists = Self::default();
        for collider in frame.colliders_of(node) {
            let is_sensor =
                frame.rules().has_sensors && frame.collider(collider).is_some_and(|own| own.sensor);
            let list = if is_sensor {
                &mut lists.inside
            } else {
                &mut lists.touching
            };
            list.get_or_insert_default()
                .extend(rows_of(workspace, collider));
        }
        let has_rows = lists
            .touching
            .iter()
            .chain(&lists.inside)
            .any(|rows| !rows.is_empty());
        if !has_rows {
            lists.last = last_touch(workspace, node);
        }
        lists
    }
}

/// Those that have touched the longest come first.
fn rows_of(workspace: &Workspace, collider: ComponentId) -> Vec<ContactRow> {
    let frame = workspace.frame();
    let mut rows = BTreeMap::new();
    for reading in frame.contacts_of(collider) {
        let other = other_than(collider, reading.colliders);
        rows.entry(other).or_insert(ContactRow {
            reading,
            other,
            since: None,
        });
    }
    for row in rows.values_mut() {
        if let Some(lane) = workspace.lane_of([collider, row.other]) {
            row.since = span_until(lane, frame.number()).map(|span| span.begin);
        }
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    rows.sort_by_key(|row| row.since);
    rows
}

fn other_than(collider: ComponentId, [a, b]: [ComponentId; 2]) -> ComponentId {
    if a == collider { b } else { a }
}

fn last_touch(workspace: &Workspace, node: NodeId) -> Option<LastTouch> {
    let frame = workspace.frame();
    let mut touches = Vec::new();
    for collider in frame.colliders_of(node) {
        for lane in &workspace.run.history().lanes().all {
            if lane.colliders.contains(&collider)
                && let Some(span) = span_until(lane, frame.number())
            {
                touches.push((span, collider, other_than(collider, lane.colliders)));
            }
        }
    }
    let (span, own, other) = touches.into_iter().max_by_key(|(span, ..)| span.end())?;
    let name = item_name(workspace, &Item::Collider(other));
    Some(LastTouch {
        text: msg!("contact-last-touch", name = name, frame = span.begin),
        colliders: [own, other],
        frame: span.begin,
    })
}

impl ContactRow {
    /// What goes beside the other's name. It costs a measure, so ask only for the rows on show.
    pub fn detail(&self, workspace: &Workspace) -> Message {
        if self.reading.kind == ContactKind::Solid {
            return ContactAnswer::of(workspace, self.reading).depth;
        }
        match self.since {
            Some(frame) => msg!("contact-since", frame = frame),
            None => msg!("contact-age-unknown"),
        }
    }
}
