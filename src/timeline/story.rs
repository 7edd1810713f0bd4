//! What there is to tell of one callback: who heard it, what their code did, and what came of it.

use std::{
    hash::{Hash, Hasher},
    mem::discriminant,
    sync::Arc,
};

use rustc_hash::FxHasher;

use super::{FieldHistory, fields::CausedChange};
use crate::{
    frame::{Actor, CallbackEntry, ComponentId, EndReason, Frame, LogEntry, Phase, Place, Remark},
    rules::{Callback, Listener, Outcome, Silence},
};

/// Of one handler. Beyond these a deed is kept only if it ends otherwise than all before it.
const MOST_DEEDS: usize = 8;
const LONGEST_REMARK: usize = 200;

/// It names no collider, so that the many callbacks which go alike can share one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Story {
    pub callback: Callback,
    pub phase: Phase,
    pub audience: Result<[bool; 2], Silence>,
    pub sensor: bool,
    pub end: Option<EndReason>,
    /// The bits of A's group and of B's, at the end of the frame.
    pub groups: [u32; 2],
    /// In the order in which they ran.
    pub hearings: Vec<Hearing>,
    /// The fields that they changed, as in `Health.hp = 2`.
    pub changed_fields: Vec<String>,
}

/// One handler's turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hearing {
    pub listener: Listener,
    pub handler: HandlerName,
    pub deeds: Vec<HandlerDeed>,
    /// How many more it had.
    pub deeds_left_out: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HandlerName {
    /// An arrow function has an empty name.
    Script {
        place: Option<Place>,
        name: Arc<str>,
    },
    WithoutCode,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HandlerDeed {
    /// The call as code, or what was printed or thrown.
    pub words: String,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    Verdict(Outcome),
    Printed,
    Threw,
}

impl Story {
    pub fn deeds(&self) -> impl Iterator<Item = &HandlerDeed> {
        self.hearings.iter().flat_map(|hearing| &hearing.deeds)
    }

    /// Roughly, with what it takes to share it.
    pub(super) fn bytes(&self) -> usize {
        let deeds = self
            .deeds()
            .map(|deed| size_of::<HandlerDeed>() + deed.words.len());
        let fields = self
            .changed_fields
            .iter()
            .map(|text| size_of::<String>() + text.len());
        2 * size_of::<Self>() + size_of_val(&self.hearings[..]) + deeds.chain(fields).sum::<usize>()
    }
}

/// The bits that a filter by group goes by.
pub(super) fn group_bits(frame: &Frame, id: ComponentId) -> u32 {
    match frame.collider(id) {
        Some(collider) if frame.rules().filters_by_masks() => collider.masks.category,
        _ => frame.filtering_group(id).bits(),
    }
}

/// Tells the stories of one frame's callbacks, each by its place in the log.
pub struct FrameStories<'a> {
    frame: &'a Frame,
    fields: &'a FieldHistory,
    /// The place of a callback, and of something that was done in it. Sorted.
    contents: Vec<(usize, usize)>,
}

impl<'a> FrameStories<'a> {
    pub fn new(frame: &'a Frame, fields: &'a FieldHistory) -> Self {
        let mut contents = Vec::new();
        // A pile's log is long, and mostly holds nothing but callbacks, which are numbered from 1.
        let has_only_callbacks = matches!(frame.log().last(), Some(LogEntry::Callback(last)) if last.number as usize == frame.log().len());
        let to_search = if has_only_callbacks { &[] } else { frame.log() };
        for (index, entry) in to_search.iter().enumerate() {
            let occasion = match entry {
                LogEntry::Action(entry) if !entry.is_cosmetic() => entry.occasion,
                // Evidence for a finding is ours, and nothing that the handler did.
                LogEntry::Remark(entry) if !matches!(entry.remark, Remark::Finding { .. }) => {
                    entry.occasion
                }
                _ => continue,
            };
            if let Some((callback, _)) = occasion.callback {
                contents.push((callback, index));
            }
        }
        contents.sort_unstable();
        Self {
            frame,
            fields,
            contents,
        }
    }

    /// The places in the log of the actions and remarks that were made in a callback.
    pub fn inside(&self, callback: usize) -> impl Iterator<Item = usize> {
        let start = self
            .contents
            .partition_point(|&(owner, _)| owner < callback);
        let own = self.contents[start..]
            .iter()
            .take_while(move |(owner, _)| *owner == callback);
        own.map(|&(_, index)| index)
    }

    pub fn story(&self, index: usize, entry: &CallbackEntry) -> Story {
        let mut story = Story::without_code(self.frame, entry);
        for place in self.inside(index) {
            self.add_entry(&mut story.hearings, &self.frame.log()[place]);
        }
        for change in self.changed_fields(entry) {
            story
                .changed_fields
                .push(format!("{} = {}", change.field(), change.value));
        }
        story
    }

    pub fn changed_fields(&self, entry: &CallbackEntry) -> &'a [CausedChange] {
        self.fields.caused_by(self.frame.number(), entry.number)
    }

    /// The same for two callbacks in which the same code ran to the same ends, whatever its numbers
    /// were. It costs much less than a story.
    #[inline]
    pub(super) fn outline(&self, index: usize, entry: &CallbackEntry) -> u64 {
        let mut hasher = FxHasher::default();
        entry.audience.hash(&mut hasher);
        if !self.contents.is_empty() {
            self.hash_code(index, entry, &mut hasher);
        }
        hasher.finish()
    }

    fn hash_code(&self, index: usize, entry: &CallbackEntry, hasher: &mut FxHasher) {
        let mut has_code = false;
        for place in self.inside(index) {
            has_code = true;
            match &self.frame.log()[place] {
                LogEntry::Action(entry) => {
                    (&entry.actor, discriminant(&entry.action), entry.verdict).hash(hasher);
                }
                LogEntry::Remark(entry) => {
                    (&entry.actor, discriminant(&entry.remark)).hash(hasher);
                }
                LogEntry::Callback(_) | LogEntry::Query(_) => {}
            }
        }
        if has_code {
            for change in self.changed_fields(entry) {
                (change.script, &change.name).hash(hasher);
            }
        }
    }

    fn add_entry(&self, hearings: &mut Vec<Hearing>, entry: &LogEntry) {
        let (occasion, actor, deed) = match entry {
            LogEntry::Action(entry) => {
                let deed = HandlerDeed {
                    words: entry.action.describe(self.frame),
                    fate: Fate::Verdict(entry.verdict.outcome()),
                };
                (entry.occasion, &entry.actor, Some(deed))
            }
            LogEntry::Remark(entry) => (entry.occasion, &entry.actor, said(&entry.remark)),
            LogEntry::Callback(_) | LogEntry::Query(_) => return,
        };
        let Some((_, listener)) = occasion.callback else {
            return;
        };
        if let Some(handler) = new_handler(hearings.last(), listener, actor, entry) {
            hearings.push(Hearing {
                listener,
                handler,
                deeds: Vec::new(),
                deeds_left_out: 0,
            });
        }
        if let (Some(hearing), Some(deed)) = (hearings.last_mut(), deed) {
            hearing.add(deed);
        }
    }
}

impl Story {
    /// All of it, for a callback that reached nobody.
    pub(super) fn without_code(frame: &Frame, entry: &CallbackEntry) -> Self {
        Self {
            callback: entry.callback,
            phase: entry.phase,
            audience: entry.audience,
            sensor: entry.sensor,
            end: entry.end,
            groups: entry.colliders.map(|id| group_bits(frame, id)),
            hearings: Vec::new(),
            changed_fields: Vec::new(),
        }
    }
}

impl Hearing {
    fn add(&mut self, deed: HandlerDeed) {
        let has_new_fate = self.deeds.iter().all(|earlier| earlier.fate != deed.fate);
        if self.deeds.len() < MOST_DEEDS || has_new_fate {
            self.deeds.push(deed);
        } else {
            self.deeds_left_out += 1;
        }
    }
}

/// The handler whose turn begins with this entry, unless the last one's goes on.
fn new_handler(
    last: Option<&Hearing>,
    listener: Listener,
    actor: &Actor,
    entry: &LogEntry,
) -> Option<HandlerName> {
    let place = match actor {
        Actor::Script(place) => place.clone(),
        Actor::Handler { .. } | Actor::User => None,
    };
    if let LogEntry::Remark(entry) = entry
        && let Remark::Handler { name, .. } = &entry.remark
    {
        return Some(HandlerName::Script {
            place,
            name: name.clone(),
        });
    }
    let last = last.filter(|hearing| hearing.listener == listener);
    match (actor, last) {
        (Actor::Handler { .. }, Some(last)) if last.handler == HandlerName::WithoutCode => None,
        (Actor::Handler { .. }, _) => Some(HandlerName::WithoutCode),
        (_, Some(_)) => None,
        (_, None) => Some(HandlerName::Script {
            place,
            name: "".into(),
        }),
    }
}

fn said(remark: &Remark) -> Option<HandlerDeed> {
    let (text, fate) = match remark {
        Remark::Log(text) | Remark::Warning(text) | Remark::Complaint(text) => {
            (&**text, Fate::Printed)
        }
        Remark::Exception(text) => (&**text, Fate::Threw),
        // Its reason has no language yet, and is in the console.
        Remark::Stopped(_) => ("", Fate::Threw),
        Remark::Handler { .. } | Remark::Finding { .. } | Remark::Interrupted(_) => return None,
    };
    let first_line = text.lines().next().unwrap_or_default();
    Some(HandlerDeed {
        words: first_line.chars().take(LONGEST_REMARK).collect(),
        fate,
    })
}
