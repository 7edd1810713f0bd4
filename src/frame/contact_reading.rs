//! One contact as a frame knows it, whether it still touches or has ended within the frame.

use std::collections::BTreeMap;

use super::{CallbackEntry, ComponentId, ContactMaterial, EndReason, Frame, Touch};
use crate::{
    geometry::WorldManifold,
    physics::ContactId,
    rules::{Callback, Silence},
};

/// Arrays have A's entry, then B's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactReading {
    pub serial: u64,
    pub colliders: [ComponentId; 2],
    /// Each fixture's index in its collider.
    pub pieces: [u32; 2],
    pub kind: ContactKind,
    pub standing: Standing,
    /// The engine's, in pixels. It has no points for a Box2D sensor, or on the builtin back end.
    pub manifold: WorldManifold,
    pub material: ContactMaterial,
    pub audience: Result<[bool; 2], Silence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactKind {
    Solid,
    Sensor,
    /// The builtin back end's, which is an overlap and nothing more.
    Builtin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The builtin back end has no contact in a world.
    Touching(Option<ContactId>),
    /// Only the frame's log is left of it, as of a bullet that was destroyed by its hit.
    Ended {
        reason: EndReason,
        /// The number of its last callback before END. The manifold is that one's.
        last_callback: u32,
    },
}

impl ContactReading {
    /// None if it has ended, and on the builtin back end.
    pub fn contact(&self) -> Option<ContactId> {
        match self.standing {
            Standing::Touching(contact) => contact,
            Standing::Ended { .. } => None,
        }
    }

    /// In either order.
    pub fn is_between(&self, [a, b]: [ComponentId; 2]) -> bool {
        self.colliders == [a, b] || self.colliders == [b, a]
    }
}

impl Frame {
    pub fn read_touch(&self, touch: Touch) -> ContactReading {
        let mut reading = ContactReading {
            serial: touch.serial,
            colliders: touch.colliders,
            pieces: [0; 2],
            kind: ContactKind::Builtin,
            standing: Standing::Touching(touch.contact),
            manifold: WorldManifold::default(),
            material: ContactMaterial::default(),
            audience: Ok([true; 2]),
        };
        if let Some(id) = touch.contact {
            let contact = self.world.contact(id);
            reading.pieces = contact.fixtures().map(|fixture| self.marks(fixture).piece);
            reading.kind = self.contact_kind(contact.is_sensor());
            reading.manifold = self.manifold(id);
            reading.material = self.material(id);
            reading.audience = self.audience(id);
        }
        reading
    }

    /// Those that had a callback in this frame, and then ended.
    pub fn ended_contacts(&self) -> Vec<ContactReading> {
        let mut ends = BTreeMap::new();
        for entry in self.callbacks() {
            match entry.callback {
                Callback::End => {
                    ends.insert(entry.serial, entry);
                }
                // In a frame of several steps, a contact can end and begin again.
                Callback::Begin => {
                    ends.remove(&entry.serial);
                }
                Callback::PreSolve | Callback::PostSolve => {}
            }
        }
        if ends.is_empty() {
            return Vec::new();
        }
        let mut ended = BTreeMap::new();
        for entry in self.callbacks() {
            if entry.callback != Callback::End
                && let Some(end) = ends.get(&entry.serial)
            {
                ended.insert(entry.serial, self.read_ended(entry, end));
            }
        }
        ended.into_values().collect()
    }

    fn read_ended(&self, last: &CallbackEntry, end: &CallbackEntry) -> ContactReading {
        ContactReading {
            serial: last.serial,
            colliders: last.colliders,
            pieces: last.pieces,
            kind: self.contact_kind(last.sensor),
            standing: Standing::Ended {
                reason: end.end.unwrap_or(EndReason::Parted),
                last_callback: last.number,
            },
            manifold: last.manifold,
            // An entry has the material from before its own handlers ran, so END's is the final one.
            material: end.material,
            audience: last.audience,
        }
    }

    fn contact_kind(&self, is_sensor: bool) -> ContactKind {
        if !self.rules.has_solver() {
            ContactKind::Builtin
        } else if is_sensor {
            ContactKind::Sensor
        } else {
            ContactKind::Solid
        }
    }

    /// One for each pair of pieces that touch, or that did earlier in this frame. Oldest first.
    pub fn contacts_of(&self, collider: ComponentId) -> Vec<ContactReading> {
        let mut readings = self.ended_contacts();
        readings.retain(|reading| reading.colliders.contains(&collider));
        readings.extend(
            self.touches_of(collider)
                .map(|touch| self.read_touch(touch)),
        );
        readings.sort_by_key(|reading| reading.serial);
        readings
    }

    /// As [`Self::contacts_of`], for two colliders in either order.
    pub fn contacts_between(&self, pair: [ComponentId; 2]) -> Vec<ContactReading> {
        let mut readings = self.contacts_of(pair[0]);
        readings.retain(|reading| reading.is_between(pair));
        readings
    }
}
