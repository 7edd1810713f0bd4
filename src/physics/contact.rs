//! A pair of fixtures whose fat boxes overlap, touching or not.

use serde::{Deserialize, Serialize};

use super::{BodyId, Fixture, FixtureId, Profile, pairing::has_sensor};
use crate::geometry::Manifold;

/// The fields stay in this order. All that are needed of a contact that does not touch then lie in
/// one line of the cache.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C, align(64))]
pub struct Contact {
    pub(super) fixtures: [FixtureId; 2],
    pub(super) bodies: [BodyId; 2],
    serial: u64,
    pub friction: f64,
    pub restitution: f64,
    /// The speed at which B slides past A, along the normal turned clockwise, in m/s.
    pub tangent_speed: f64,
    /// For the caller's use.
    pub notes: u16,
    /// Whether it will be solved. Every update turns it on again.
    pub enabled: bool,
    /// Whether A and B are pushed. One that is not counts as immovable here.
    pub pushes: [bool; 2],
    /// If false it is still reported, but is never solved and wakes nothing. Updates leave it as
    /// it is.
    pub solid: bool,
    pub(super) is_touching: bool,
    pub(super) is_sensor: bool,
    pub(super) needs_filter: bool,
    pub(super) is_listed: bool,
    pub(super) radii: [f64; 2],
    pub(super) manifold: Manifold,
}

impl Contact {
    pub(super) fn new(
        ids: [FixtureId; 2],
        [a, b]: [&Fixture; 2],
        profile: &Profile,
        serial: u64,
    ) -> Self {
        let mut contact = Self {
            fixtures: ids,
            bodies: [a.body, b.body],
            serial,
            friction: 0.0,
            restitution: 0.0,
            tangent_speed: 0.0,
            notes: 0,
            enabled: true,
            pushes: [true; 2],
            solid: true,
            is_touching: false,
            is_sensor: has_sensor(a, b),
            needs_filter: false,
            is_listed: true,
            radii: [a.shape.radius(), b.shape.radius()],
            manifold: Manifold::default(),
        };
        contact.reset_material(profile, a, b);
        contact
    }

    /// A's, then B's.
    #[inline]
    pub fn fixtures(&self) -> [FixtureId; 2] {
        self.fixtures
    }

    pub fn fixture_a(&self) -> FixtureId {
        self.fixtures[0]
    }

    pub fn fixture_b(&self) -> FixtureId {
        self.fixtures[1]
    }

    pub fn is_touching(&self) -> bool {
        self.is_touching
    }

    pub fn is_sensor(&self) -> bool {
        self.is_sensor
    }

    /// Counts up through the run and, unlike the id, is never reused.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    /// In the bodies' frames, with the impulses of the last solve.
    pub fn manifold(&self) -> &Manifold {
        &self.manifold
    }

    /// Whether it can ever push or wake a body.
    #[inline]
    pub(super) fn is_physical(&self) -> bool {
        self.solid & !self.is_sensor
    }

    #[inline]
    pub(super) fn needs_solving(&self) -> bool {
        self.is_touching & self.enabled & self.is_physical()
    }

    pub(super) fn reset_material(&mut self, profile: &Profile, a: &Fixture, b: &Fixture) {
        self.friction = profile.friction_mixing.mix(a.friction, b.friction);
        self.restitution = profile.restitution_mixing.mix(a.restitution, b.restitution);
        self.tangent_speed = 0.0;
    }
}
