//! All that the Inspector tells about the contact of two colliders.

use super::{CallLine, CallSearch, ContactAnswer, Fact, facts, hearing};
use crate::{
    diagnose::pairs::ContactHandler,
    frame::{ComponentId, ContactReading},
    message::Message,
    timeline::{Lane, Span},
    workspace::Workspace,
};

pub enum PairSheet {
    Touching(Box<ContactSheet>),
    /// They touch in other frames. These are the nearest, before and after.
    Apart(Vec<TouchLink>),
}

pub struct TouchLink {
    pub text: Message,
    pub frame: u32,
}

pub struct ContactSheet {
    pub answer: ContactAnswer,
    /// The serial numbers of all the pair's contacts. A concave collider can have several.
    pub serials: Vec<u64>,
    /// The manifold and its impulses.
    pub numbers: Vec<Fact>,
    pub impulse_note: Option<Message>,
    pub material: Vec<Fact>,
    pub calls: Vec<CallLine>,
    pub age: Fact,
    pub audience: Fact,
    pub handlers: Vec<ContactHandler>,
}

impl PairSheet {
    /// Of the contact with the serial number `chosen` if the pair has that one, or else its oldest.
    pub fn of(
        workspace: &Workspace,
        pair: [ComponentId; 2],
        chosen: Option<u64>,
        search: &mut CallSearch,
    ) -> Self {
        let now = workspace.frame().number();
        let lane = workspace.lane_of(pair);
        let readings = workspace.frame().contacts_between(pair);
        let wanted = readings
            .iter()
            .find(|reading| Some(reading.serial) == chosen);
        let Some(&reading) = wanted.or(readings.first()) else {
            return Self::Apart(lane.map_or(Vec::new(), |lane| nearest_touches(lane, now)));
        };
        let began = lane
            .and_then(|lane| span_until(lane, now))
            .map(|span| span.begin);
        let mut sheet = ContactSheet::of(workspace, reading, began, search);
        sheet.serials = readings.iter().map(|reading| reading.serial).collect();
        Self::Touching(Box::new(sheet))
    }
}

impl ContactSheet {
    fn of(
        workspace: &Workspace,
        reading: ContactReading,
        began: Option<u32>,
        search: &mut CallSearch,
    ) -> Self {
        let frame = workspace.frame();
        let answer = ContactAnswer::of(workspace, reading);
        let mut numbers = facts::manifold_facts(&answer);
        let (impulses, impulse_note) = facts::impulse_facts(frame, &answer);
        numbers.extend(impulses);
        Self {
            serials: Vec::new(),
            numbers,
            impulse_note,
            material: facts::material_facts(frame, &reading),
            calls: search.lines(workspace, &reading, began),
            age: facts::age_fact(frame, began),
            audience: hearing::audience_fact(frame, &answer),
            handlers: hearing::handlers(workspace, &reading),
            answer,
        }
    }
}

/// The lane's last touch that began in this frame or before it.
pub(super) fn span_until(lane: &Lane, frame: u32) -> Option<Span> {
    lane.spans.iter().copied().rfind(|span| span.begin <= frame)
}

fn nearest_touches(lane: &Lane, now: u32) -> Vec<TouchLink> {
    let mut links = Vec::new();
    if let Some(last) = span_until(lane, now) {
        links.push(TouchLink {
            text: msg!("contact-go-to-last", frame = last.begin),
            frame: last.begin,
        });
    }
    if let Some(next) = lane.spans.iter().find(|span| span.begin > now) {
        links.push(TouchLink {
            text: msg!("contact-go-to-next", frame = next.begin),
            frame: next.begin,
        });
    }
    links
}
