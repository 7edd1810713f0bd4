//! The values of scripts' fields, as a recording holds them. It is a saved format.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    frame::ComponentId,
    script::running::{FieldValue, SeenAt},
    timeline::{FieldChange, FieldHistory, FieldTrack, ScriptFields},
};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedScript {
    id: ComponentId,
    file: Arc<str>,
    fields: Vec<SavedTrack>,
}

/// Each list has an entry for each change. Like stands beside like, which compresses well.
#[derive(Serialize, Deserialize)]
struct SavedTrack {
    name: Arc<str>,
    /// The frames since the change before it.
    waits: Vec<u32>,
    seen: Vec<SeenAt>,
    values: Vec<FieldValue>,
}

pub(super) fn to_saved(history: &FieldHistory) -> Vec<SavedScript> {
    let saved = |(&id, script): (&ComponentId, &ScriptFields)| SavedScript {
        id,
        file: script.file.clone(),
        fields: script.fields.iter().map(SavedTrack::of).collect(),
    };
    history.scripts().iter().map(saved).collect()
}

/// Ids are not checked here. Whoever looks one up in a frame must not count on finding it.
pub(super) fn from_saved(saved: Vec<SavedScript>) -> FieldHistory {
    let mut scripts = BTreeMap::new();
    for SavedScript { id, file, fields } in saved {
        let fields = fields.into_iter().map(SavedTrack::into_track).collect();
        scripts.insert(id, ScriptFields { file, fields });
    }
    FieldHistory::of(scripts)
}

impl SavedTrack {
    fn of(track: &FieldTrack) -> Self {
        let mut saved = Self {
            name: track.name.clone(),
            waits: Vec::new(),
            seen: Vec::new(),
            values: Vec::new(),
        };
        let mut last_frame = 0;
        for change in &track.changes {
            saved.waits.push(change.frame - last_frame);
            saved.seen.push(change.seen);
            saved.values.push(change.value.clone());
            last_frame = change.frame;
        }
        saved
    }

    fn into_track(self) -> FieldTrack {
        let mut changes = Vec::new();
        let mut frame = 0_u32;
        for ((wait, seen), value) in self.waits.into_iter().zip(self.seen).zip(self.values) {
            frame = frame.saturating_add(wait);
            changes.push(FieldChange { frame, seen, value });
        }
        FieldTrack {
            name: self.name,
            changes,
        }
    }
}
