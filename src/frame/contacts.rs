//! Reading contacts: who touches, where, with what material, and who hears of it.

use super::{ComponentId, ContactMaterial, Frame};
use crate::{
    geometry::{WorldManifold, right_of},
    physics::{BodyKind, ContactId, FixtureId},
    rules::{self, GroupVerdict, MaskVerdict, MaskedShape, PIXELS_PER_METRE, Silence, Solver},
};

/// The bits that we keep in a contact's `notes` from a touch's beginning to its end.
pub mod note {
    /// When the touch began, the flags or the masks asked for callbacks.
    pub const REPORTS: u16 = 1;
    /// Creator's `disabled`.
    pub const DISABLED: u16 = 2;
    /// Creator's `disabledOnce`.
    pub const DISABLED_ONCE: u16 = 4;
    /// cocos2d-x: the masks, begin's answer or `ignore()` have stopped preSolve.
    pub const IGNORED: u16 = 8;
}

/// Two colliders that touch now. Arrays have A's entry, then B's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub serial: u64,
    pub colliders: [ComponentId; 2],
    /// The builtin back end has none.
    pub contact: Option<ContactId>,
}

impl Frame {
    /// One for each touching pair of fixtures, newest first.
    pub fn touches(&self) -> impl Iterator<Item = Touch> + '_ {
        self.world
            .contacts()
            .filter_map(|id| self.touch_of(id))
            .chain(self.overlaps.touches())
    }

    pub fn touches_of(&self, collider: ComponentId) -> impl Iterator<Item = Touch> + '_ {
        // All its fixtures are on one body, so the first one leads to all its contacts.
        let first_fixture = self.fixtures_of(collider).iter().take(1);
        let contacts = first_fixture.flat_map(|&fixture| {
            let body = self.world.fixture(fixture).body;
            self.world.contacts_of(body)
        });
        contacts
            .filter_map(|id| self.touch_of(id))
            .chain(self.overlaps.touches())
            .filter(move |touch| touch.colliders.contains(&collider))
    }

    fn touch_of(&self, id: ContactId) -> Option<Touch> {
        let contact = self.world.contact(id);
        if !contact.is_touching() {
            return None;
        }
        let fixtures = contact.fixtures();
        Some(Touch {
            serial: contact.serial(),
            colliders: fixtures.map(|fixture| self.marks(fixture).collider),
            contact: Some(id),
        })
    }

    /// In pixels. Under Box2D a sensor's has no points.
    #[inline(always)]
    pub fn manifold(&self, id: ContactId) -> WorldManifold {
        if self.world.contact(id).is_sensor() && self.rules.solver != Solver::Chipmunk {
            return WorldManifold::default();
        }
        self.world.world_manifold(id).scaled(PIXELS_PER_METRE)
    }

    #[inline]
    pub fn material(&self, id: ContactId) -> ContactMaterial {
        let contact = self.world.contact(id);
        ContactMaterial {
            friction: contact.friction,
            restitution: contact.restitution,
            tangent_speed: self.tangent_speed_of(id),
            enabled: contact.enabled && contact.solid,
            disabled: contact.notes & note::DISABLED != 0,
            disabled_once: contact.notes & note::DISABLED_ONCE != 0,
        }
    }

    /// Who hears of a contact that is touching.
    #[inline(always)]
    pub fn audience(&self, id: ContactId) -> Result<[bool; 2], Silence> {
        let contact = self.world.contact(id);
        let reports = contact.notes & note::REPORTS != 0;
        if self.rules.filters_by_masks() {
            return if reports {
                Ok([true; 2])
            } else {
                Err(Silence::NoContactTest)
            };
        }
        let a = self.marks(contact.fixture_a());
        let b = self.marks(contact.fixture_b());
        rules::audience(reports, [a.hearing, b.hearing])
    }

    /// cocos2d-x's verdict on two fixtures, as their masks are now.
    pub fn mask_verdict(&self, pair: [FixtureId; 2]) -> MaskVerdict {
        let [a, b] = pair;
        MaskVerdict::of(self.rules, self.masked_shape(a), self.masked_shape(b))
    }

    pub fn masked_shape(&self, id: FixtureId) -> MaskedShape {
        let fixture = self.world.fixture(id);
        let dynamic = self.world.body(fixture.body).kind() == BodyKind::Dynamic;
        MaskedShape {
            masks: self.marks(id).masks,
            dynamic,
            sensor: fixture.sensor,
        }
    }

    /// Whether groups or masks let two fixtures have a contact at all.
    #[inline]
    pub fn filter_accepts(&self, pair: [FixtureId; 2]) -> bool {
        let [a, b] = pair.map(|fixture| self.marks(fixture));
        if self.rules.filters_by_masks() {
            let shun_each_other = a.shunned_group != 0 && a.shunned_group == b.shunned_group;
            !shun_each_other && self.mask_verdict(pair).paired
        } else {
            GroupVerdict::of(a.filter, b.filter).meets()
        }
    }

    /// The core's tangent speed for each unit of the engine's. cocos2d-x's is a velocity along x,
    /// in points.
    pub fn tangent_unit(&self, id: ContactId) -> f64 {
        if self.rules.solver == Solver::Chipmunk {
            -right_of(self.world.world_manifold(id).normal).x / PIXELS_PER_METRE
        } else {
            1.0
        }
    }

    /// In the engine's unit.
    #[inline]
    fn tangent_speed_of(&self, id: ContactId) -> f64 {
        let speed = self.world.contact(id).tangent_speed;
        // The unit is zero against an upright wall, and costs a manifold to find.
        if speed == 0.0 {
            0.0
        } else {
            speed / self.tangent_unit(id)
        }
    }
}
