//! The contact that a callback gets, which scripts know by its serial number.
//! `assets/cc/src/physics/contact.ts` unpacks these lists of numbers.

use rquickjs::Result;

use crate::{
    frame::Action,
    geometry::{Manifold, WorldManifold},
    rules::{ContactCall, PIXELS_PER_METRE},
    script::running::bridge::Bridge,
};

impl Bridge<'_, '_> {
    /// None if the contact is gone, or has no impulse to read.
    pub(super) fn contact_field(&self, serial: u64, name: &str) -> Result<Option<Vec<f64>>> {
        if name == "impulse" {
            // Reading it is an action, so that the log has a verdict on a read at the wrong time.
            self.act(Action::Contact(serial, ContactCall::ReadImpulse))?;
            return Ok(self.impulses(serial));
        }
        let Some(id) = self.simulation().contact_with_serial(serial) else {
            return Ok(None);
        };
        let frame = self.frame();
        let contact = frame.world().contact(id);
        let material = frame.material(id);
        Ok(Some(match name {
            "disabled" => vec![material.disabled.into()],
            "disabledOnce" => vec![material.disabled_once.into()],
            "touching" => vec![contact.is_touching().into()],
            "friction" => vec![material.friction],
            "restitution" => vec![material.restitution],
            "tangentSpeed" => vec![material.tangent_speed],
            "manifold" => local_manifold_numbers(contact.manifold()),
            // "worldManifold"
            _ => world_manifold_numbers(&frame.manifold(id)),
        }))
    }

    /// The normal and the tangent impulse of each point, if the running callback is this contact's
    /// and has them.
    fn impulses(&self, serial: u64) -> Option<Vec<f64>> {
        let callback = self.simulation().callback()?;
        if callback.serial != serial {
            return None;
        }
        let impulses = callback.impulses?;
        let mut numbers = Vec::new();
        for index in 0..impulses.count {
            numbers.extend([impulses.normal[index], impulses.tangent[index]]);
        }
        Some(numbers)
    }

    pub(super) fn change_contact(&self, serial: u64, name: &str, value: f64) -> Result<()> {
        let call = match name {
            "disabled" => ContactCall::SetDisabled(value != 0.0),
            "disabledOnce" => ContactCall::SetDisabledOnce(value != 0.0),
            "enabled" => ContactCall::SetEnabled(value != 0.0),
            "friction" => ContactCall::SetFriction(value),
            "restitution" => ContactCall::SetRestitution(value),
            "tangentSpeed" => ContactCall::SetTangentSpeed(value),
            "resetFriction" => ContactCall::ResetFriction,
            // "resetRestitution"
            _ => ContactCall::ResetRestitution,
        };
        self.act(Action::Contact(serial, call))
    }
}

/// Its kind, point and normal, and then the place and the two impulses of each of its points.
fn local_manifold_numbers(manifold: &Manifold) -> Vec<f64> {
    let mut numbers = vec![f64::from(manifold.kind as u8)];
    numbers.extend((manifold.local_point * PIXELS_PER_METRE).to_array());
    numbers.extend(manifold.local_normal.to_array());
    for point in &manifold.points[..manifold.count()] {
        numbers.extend((point.local_point * PIXELS_PER_METRE).to_array());
        // Only the normal impulse is scaled to pixels.
        numbers.push(point.normal_impulse * PIXELS_PER_METRE);
        numbers.push(point.tangent_impulse);
    }
    numbers
}

/// Its normal, and then the place and the separation of each of its points.
fn world_manifold_numbers(manifold: &WorldManifold) -> Vec<f64> {
    let mut numbers = vec![manifold.normal.x, manifold.normal.y];
    for index in 0..manifold.count {
        let point = manifold.points[index];
        numbers.extend([point.x, point.y, manifold.separations[index]]);
    }
    numbers
}
