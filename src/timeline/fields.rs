//! What scripts' own fields held, over a whole run.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    frame::{ComponentId, Frame},
    scene::{Component, file_name},
    script::running::{ChangedField, FieldValue, SeenAt},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldHistory {
    scripts: BTreeMap<ComponentId, ScriptFields>,
    tally: Tally,
}

/// What is worked out from the changes as they come.
#[derive(Clone, Debug, Default, PartialEq)]
struct Tally {
    /// Those that contact handlers made, by frame and then by callback.
    caused: Vec<CausedChange>,
    /// Roughly.
    bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptFields {
    pub file: Arc<str>,
    /// In the order in which they were first seen, which is mostly that of their declarations.
    pub fields: Vec<FieldTrack>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldTrack {
    pub name: Arc<str>,
    /// In order. The first is the value that it began with.
    pub changes: Vec<FieldChange>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    pub frame: u32,
    pub seen: SeenAt,
    pub value: FieldValue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CausedChange {
    pub frame: u32,
    pub callback: u32,
    pub script: ComponentId,
    pub file: Arc<str>,
    pub name: Arc<str>,
    /// None for a field that the handler added.
    pub before: Option<FieldValue>,
    pub value: FieldValue,
}

impl CausedChange {
    /// `Health.hp`.
    pub fn field(&self) -> String {
        let file = file_name(&self.file);
        let class = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        format!("{class}.{}", self.name)
    }

    /// The same for a run and for its recording.
    fn order(&self) -> (u32, u32, ComponentId, Arc<str>) {
        (self.frame, self.callback, self.script, self.name.clone())
    }
}

impl Tally {
    /// Takes in the track's change at this place.
    fn count(&mut self, script: ComponentId, file: &Arc<str>, track: &FieldTrack, place: usize) {
        let change = &track.changes[place];
        let before = track.changes[..place].last();
        if before.is_none() {
            self.bytes += size_of::<FieldTrack>();
        }
        self.bytes += size_of::<FieldChange>();
        if let FieldValue::Words(words) = &change.value {
            self.bytes += words.len();
        }
        if let Some(callback) = change.seen.cause() {
            self.bytes += size_of::<CausedChange>();
            self.caused.push(CausedChange {
                frame: change.frame,
                callback,
                script,
                file: file.clone(),
                name: track.name.clone(),
                before: before.map(|before| before.value.clone()),
                value: change.value.clone(),
            });
        }
    }
}

impl FieldTrack {
    /// The change that holds at the end of a frame, or else just after one of its callbacks.
    pub fn at(&self, frame: u32, callback: Option<u32>) -> Option<&FieldChange> {
        let so_far = self.changes.partition_point(|change| change.frame <= frame);
        self.changes[..so_far].iter().rfind(|change| {
            change.frame < frame || callback.is_none_or(|callback| change.seen.is_by(callback))
        })
    }
}

impl FieldHistory {
    /// Each track's changes must be in the order of their frames.
    pub fn of(scripts: BTreeMap<ComponentId, ScriptFields>) -> Self {
        let mut history = Self::default();
        for (&id, script) in &scripts {
            for track in &script.fields {
                for place in 0..track.changes.len() {
                    history.tally.count(id, &script.file, track, place);
                }
            }
        }
        history.tally.caused.sort_by_key(CausedChange::order);
        history.scripts = scripts;
        history
    }

    pub fn scripts(&self) -> &BTreeMap<ComponentId, ScriptFields> {
        &self.scripts
    }

    pub fn caused(&self) -> &[CausedChange] {
        &self.tally.caused
    }

    /// What the handlers of one callback changed.
    pub fn caused_by(&self, frame: u32, callback: u32) -> &[CausedChange] {
        let moment = |change: &CausedChange| (change.frame, change.callback);
        let start = self
            .tally
            .caused
            .partition_point(|change| moment(change) < (frame, callback));
        let rest = &self.tally.caused[start..];
        &rest[..rest.partition_point(|change| moment(change) == (frame, callback))]
    }

    /// With only the scripts whose files are wanted, and no frame after `end`.
    pub fn part(&self, is_wanted: impl Fn(&str) -> bool, end: u32) -> Self {
        let mut scripts = self.scripts.clone();
        scripts.retain(|_, script| is_wanted(&script.file));
        for script in scripts.values_mut() {
            for track in &mut script.fields {
                track.changes.retain(|change| change.frame <= end);
            }
            script.fields.retain(|track| !track.changes.is_empty());
        }
        scripts.retain(|_, script| !script.fields.is_empty());
        Self::of(scripts)
    }

    pub(super) fn bytes(&self) -> usize {
        self.tally.bytes
    }

    /// `frame` is the newest one so far.
    pub fn note(&mut self, frame: &Frame, changed: Vec<ChangedField>) {
        let earlier = self
            .tally
            .caused
            .partition_point(|change| change.frame < frame.number());
        for ChangedField {
            script: id,
            name,
            value,
            seen,
        } in changed
        {
            let Component::Script(saved) = &*frame.component(id).data else {
                continue;
            };
            let script = self.scripts.entry(id).or_insert_with(|| ScriptFields {
                file: saved.file.as_str().into(),
                fields: Vec::new(),
            });
            let change = FieldChange {
                frame: frame.number(),
                seen,
                value,
            };
            let known = script.fields.iter().position(|track| track.name == name);
            let place = known.unwrap_or(script.fields.len());
            if known.is_none() {
                script.fields.push(FieldTrack {
                    name,
                    changes: Vec::with_capacity(1),
                });
            }
            let track = &mut script.fields[place];
            track.changes.push(change);
            self.tally
                .count(id, &script.file, track, track.changes.len() - 1);
        }
        self.tally.caused[earlier..].sort_by_key(CausedChange::order);
    }

    /// Each field keeps the value that it had in `oldest`, unless its script was gone by then.
    pub(super) fn forget_before(&mut self, oldest: &Frame) {
        let mut scripts = std::mem::take(&mut self.scripts);
        scripts
            .retain(|&id, _| id >= oldest.next_component() || oldest.find_component(id).is_some());
        for track in scripts.values_mut().flat_map(|script| &mut script.fields) {
            let old = track
                .changes
                .partition_point(|change| change.frame <= oldest.number());
            track.changes.drain(..old.saturating_sub(1));
        }
        *self = Self::of(scripts);
    }
}
