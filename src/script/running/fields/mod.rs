//! Watching scripts' own fields. All are read at the end of each frame. Those that a contact
//! handler is likely to change are also read before and after it, so that it gets the blame.
//!
//! None of this runs game code or issues an action, so a run is the same with and without it.

mod properties;
mod reading;

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use reading::{FieldReader, Slot, Vocabulary};
use rquickjs::{Ctx, Object, Persistent, Result, Value};

use super::{ChangedField, SeenAt, bridge::Bridge};
use crate::{
    frame::{CallbackEntry, ComponentId, Frame},
    scene::Component,
};

/// A script with no more instances than this, such as a manager or a player, is read around every
/// handler. A brick's is read only around those of its own contacts.
const FEW_INSTANCES: usize = 8;

#[derive(Default)]
pub struct FieldWatcher {
    pub is_on: bool,
    vocabulary: Option<Vocabulary>,
    scripts: BTreeMap<ComponentId, WatchedScript>,
    instances_by_file: BTreeMap<String, BTreeSet<ComponentId>>,
    /// The handlers that are under way, innermost last.
    open_handlers: Vec<OpenHandler>,
    changes: Vec<ChangedField>,
}

struct OpenHandler {
    callback: u32,
    /// The scripts that were read before it. Only these can be known to have changed in it.
    near: BTreeSet<ComponentId>,
}

struct WatchedScript {
    object: Persistent<Value<'static>>,
    slots: Vec<Slot>,
}

fn file_of(frame: &Frame, id: ComponentId) -> Option<&str> {
    match &*frame.components.get(id)?.data {
        Component::Script(script) => Some(&script.file),
        _ => None,
    }
}

impl WatchedScript {
    fn read(&mut self, ctx: &Ctx<'_>, reader: &mut FieldReader<'_>) {
        if let Ok(object) = self.object.clone().restore(ctx) {
            reader.read_script(&object, &mut self.slots);
        }
    }
}

impl FieldWatcher {
    fn read(&mut self, ctx: &Ctx<'_>, frame: &Frame, id: ComponentId, seen: SeenAt) {
        if let (Some(script), Some(vocabulary)) = (self.scripts.get_mut(&id), &mut self.vocabulary)
        {
            let mut reader = FieldReader::new(frame, vocabulary);
            script.read(ctx, &mut reader);
            self.changes.extend(reader.take_changes(id, seen));
        }
    }

    fn forget(&mut self, frame: &Frame, id: ComponentId) {
        self.scripts.remove(&id);
        let instances = file_of(frame, id).and_then(|file| self.instances_by_file.get_mut(file));
        if let Some(instances) = instances {
            instances.remove(&id);
        }
    }

    /// The scripts on the two colliders' nodes and above them, and those that have few instances.
    fn scripts_near(&self, frame: &Frame, pair: [ComponentId; 2]) -> BTreeSet<ComponentId> {
        let mut near = BTreeSet::new();
        for collider in pair {
            for node in frame.ancestry(frame.component(collider).node) {
                near.extend(frame.node(node).components.iter().copied());
            }
        }
        for instances in self.instances_by_file.values() {
            if instances.len() <= FEW_INSTANCES {
                near.extend(instances);
            }
        }
        near
    }

    /// The callback whose handler has changed the script since it was last read, if one is known to.
    fn cause_for(&self, id: ComponentId) -> Option<SeenAt> {
        let handler = self.open_handlers.last()?;
        handler
            .near
            .contains(&id)
            .then_some(SeenAt::In(handler.callback))
    }

    fn begin_handler(&mut self, ctx: &Ctx<'_>, frame: &Frame, callback: &CallbackEntry) {
        let mut near = self.scripts_near(frame, callback.colliders);
        // One handler can set off another, and what it has changed so far is its own doing.
        if let Some(outer) = self.open_handlers.last() {
            near.extend(&outer.near);
        }
        for &id in &near {
            let seen = self
                .cause_for(id)
                .unwrap_or(SeenAt::Before(callback.number));
            self.read(ctx, frame, id, seen);
        }
        self.open_handlers.push(OpenHandler {
            callback: callback.number,
            near,
        });
    }

    fn end_handler(&mut self, ctx: &Ctx<'_>, frame: &Frame) {
        if let Some(handler) = self.open_handlers.pop() {
            for id in handler.near {
                self.read(ctx, frame, id, SeenAt::In(handler.callback));
            }
        }
    }

    /// Reads every script, and gives all that has changed since the last call.
    pub fn take_changes(&mut self, ctx: &Ctx<'_>, frame: &Frame) -> Vec<ChangedField> {
        let Some(vocabulary) = &mut self.vocabulary else {
            return Vec::new();
        };
        let mut reader = FieldReader::new(frame, vocabulary);
        let mut destroyed = Vec::new();
        for (&id, script) in &mut self.scripts {
            if frame.component(id).is_destroyed {
                destroyed.push(id);
            } else {
                script.read(ctx, &mut reader);
                self.changes.extend(reader.take_changes(id, SeenAt::End));
            }
        }
        for id in destroyed {
            self.forget(frame, id);
        }
        mem::take(&mut self.changes)
    }
}

impl<'js> Bridge<'_, 'js> {
    pub fn learn_object_marks(&self, marks: &Object<'js>) -> Result<()> {
        let vocabulary = Vocabulary::new(&self.ctx, marks)?;
        self.shared.fields.borrow_mut().vocabulary = Some(vocabulary);
        Ok(())
    }

    /// The engine's own components are passed over.
    pub fn watch_fields_of(&self, id: ComponentId, object: Value<'js>) {
        let mut watcher = self.shared.fields.borrow_mut();
        let frame = self.frame();
        if watcher.is_on
            && let Some(file) = file_of(&frame, id)
        {
            let script = WatchedScript {
                object: Persistent::save(&self.ctx, object),
                slots: Vec::new(),
            };
            watcher.scripts.insert(id, script);
            let instances = watcher.instances_by_file.entry(file.to_owned());
            instances.or_default().insert(id);
        }
    }

    /// Just before the engine blanks its fields.
    pub fn read_fields_a_last_time(&self, id: ComponentId) {
        let mut watcher = self.shared.fields.borrow_mut();
        watcher.read(&self.ctx, &self.frame(), id, SeenAt::End);
        watcher.forget(&self.frame(), id);
    }

    /// Runs a contact handler, and notes the fields that it changes.
    pub fn watching_fields<T>(&self, handler: impl FnOnce() -> T) -> T {
        let is_on = self.shared.fields.borrow().is_on;
        let callback = if is_on {
            self.simulation().callback()
        } else {
            None
        };
        let Some(callback) = callback else {
            return handler();
        };

        let fields = &self.shared.fields;
        fields
            .borrow_mut()
            .begin_handler(&self.ctx, &self.frame(), &callback);
        let outcome = handler();
        fields.borrow_mut().end_handler(&self.ctx, &self.frame());
        outcome
    }
}
