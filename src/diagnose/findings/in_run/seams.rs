//! Bodies that catch on the seam between two flush tiles.
//!
//! A body that slides over tiles sinks into them a little, and can then run into the side of the
//! next one. That side is buried in its neighbour, so to the player nothing is there.

use std::collections::BTreeSet;

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::CallbackEntry,
    geometry::{Aabb, Vec2},
    physics::{BodyKind, FixtureId},
    rules::{Callback, PIXELS_PER_METRE},
};

/// A seam that takes less than this off a body's speed, in pixels a second, goes unnoticed.
const LEAST_JOLT: f64 = 16.0;
/// How far from a contact point we look for the tile and for its neighbour, in pixels.
const PROBE_DISTANCE: f64 = 2.0;

impl FrameCheck<'_> {
    /// Looks at the impulses of the contacts with scenery that began in this frame.
    pub(super) fn seams(&mut self) {
        let mut begun = BTreeSet::new();
        for entry in self.frame.callbacks().filter(|entry| !entry.sensor) {
            if entry.callback == Callback::Begin && self.static_side(entry).is_some() {
                begun.insert(entry.serial);
            } else if entry.callback == Callback::PostSolve && begun.contains(&entry.serial) {
                self.found.extend(self.caught_on_seam(entry));
            }
        }
    }

    /// Which side is scenery, if the other is a dynamic body: 0 for A, and 1 for B.
    fn static_side(&self, entry: &CallbackEntry) -> Option<usize> {
        let [a, b] = entry.colliders;
        match (self.body_holding(a)?.kind(), self.body_holding(b)?.kind()) {
            (BodyKind::Static, BodyKind::Dynamic) => Some(0),
            (BodyKind::Dynamic, BodyKind::Static) => Some(1),
            _ => None,
        }
    }

    fn caught_on_seam(&self, entry: &CallbackEntry) -> Option<Finding> {
        let frame = self.frame;
        let tile_side = self.static_side(entry)?;
        let tile = entry.colliders[tile_side];
        let mover = entry.colliders[1 - tile_side];
        let mass = frame.motion(frame.body_of_collider(mover)?)?.mass();
        let is_jolt = entry.normal_impulse()? > LEAST_JOLT * mass;
        if !is_jolt {
            return None;
        }

        let fixture = *frame
            .fixtures_of(tile)
            .get(entry.pieces[tile_side] as usize)?;
        // The normal points from A to B.
        let manifold = &entry.manifold;
        let outward = if tile_side == 0 {
            manifold.normal
        } else {
            -manifold.normal
        };
        let mut points = manifold.points.iter().take(manifold.count);
        if !points.all(|&point| self.is_face_buried(fixture, point, outward)) {
            return None;
        }
        let message = msg!(
            "finding-seam",
            name = self.name(mover),
            tile = self.name(tile)
        );
        let mut finding = Finding::new(Rule::TileSeam, message, msg!("advice-seam"));
        finding.callback = Some(entry.number);
        Some(self.name_nodes(&[mover, tile], finding))
    }

    /// The face that stopped the body ends right at the contact point, and a flush neighbour covers
    /// what there is of it.
    fn is_face_buried(&self, tile: FixtureId, point: Vec2, outward: Vec2) -> bool {
        // The tile's top may be either way along the face.
        for up in [outward.perp(), -outward.perp()] {
            let above_tile = point - PROBE_DISTANCE * outward + PROBE_DISTANCE * up;
            let beside_face = point + PROBE_DISTANCE * outward - PROBE_DISTANCE * up;
            let face_ends_here = !self.frame.fixture_outline(tile).contains(above_tile);
            if face_ends_here && self.is_in_other_scenery(beside_face, tile) {
                return true;
            }
        }
        false
    }

    /// Whether a solid, static fixture other than this tile holds the point, which is in pixels.
    fn is_in_other_scenery(&self, point: Vec2, tile: FixtureId) -> bool {
        let world = self.frame.world();
        let bounds = Aabb::around([point / PIXELS_PER_METRE]);
        let mut is_found = false;
        world.tree().query(&bounds, &mut (), |fixture| {
            is_found = fixture != tile
                && !world.fixture(fixture).sensor
                && self.body_of_fixture(fixture).kind() == BodyKind::Static
                && self.frame.fixture_outline(fixture).contains(point);
            // The search goes on for as long as this is true.
            !is_found
        });
        is_found
    }
}
