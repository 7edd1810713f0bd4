//! Findings from the callbacks themselves: repeats, sleep that silences them, and seams that catch
//! a body.

use std::collections::BTreeSet;

use super::FrameCheck;
use crate::{
    diagnose::findings::{Finding, Rule},
    frame::{CallbackEntry, ComponentId, EndReason, LogEntry, Occasion},
    geometry::{Aabb, Vec2},
    physics::BodyKind,
    rules::{Callback, PIXELS_PER_METRE},
    scene::Trigger,
};

/// A seam that takes less than this off a body's speed, in pixels a second, goes unnoticed.
const LEAST_JOLT: f64 = 16.0;

impl<'a> FrameCheck<'a> {
    pub(super) fn touches(&mut self, solving: &mut BTreeSet<ComponentId>) {
        let (log, mut heard) = (self.frame.log(), BTreeSet::new());
        for entry in log {
            let (occasion, actor) = match entry {
                LogEntry::Action(it) => (it.occasion, &it.actor),
                LogEntry::Remark(it) => (it.occasion, &it.actor),
                _ => continue,
            };
            let Some(callback) = self.callback(occasion) else {
                continue;
            };
            match callback.callback {
                Callback::Begin if heard.insert(callback.number) => {
                    self.repeated_begin(occasion, callback)
                }
                Callback::PreSolve | Callback::PostSolve => {
                    solving.extend(self.speaker(occasion, actor))
                }
                _ => {}
            }
        }
        solving.retain(|&collider| !self.has_fallen_silent(collider));
        let mut begun = BTreeSet::new();
        for entry in self
            .frame
            .callbacks()
            .filter(|it| it.callback != Callback::PreSolve && !it.sensor)
        {
            if entry.callback == Callback::Begin && self.static_side(entry).is_some() {
                begun.insert(entry.serial);
            } else if entry.callback == Callback::PostSolve && begun.contains(&entry.serial) {
                self.found.extend(self.seam(entry));
            }
        }
    }

    fn repeated_begin(&mut self, occasion: Occasion, entry: &CallbackEntry) {
        let frame = self.frame;
        let nodes = |pair: [ComponentId; 2]| {
            pair.map(|id| frame.component(id).node)
                .into_iter()
                .collect::<BTreeSet<_>>()
        };
        let is_same_pair = |pair| nodes(pair) == nodes(entry.colliders);
        let mut earlier = frame.callbacks().take_while(|it| it.number < entry.number);
        let was_rebuilt =
            earlier.any(|it| it.end == Some(EndReason::Rebuilt) && is_same_pair(it.colliders));
        let own = frame.colliders_of(frame.component(entry.colliders[0]).node);
        let touching = own
            .flat_map(|id| frame.touches_of(id))
            .filter(|it| it.serial != entry.serial && is_same_pair(it.colliders));
        let [a, b] = entry.colliders.map(|id| self.name(id));
        let message = match touching.count() {
            _ if was_rebuilt => msg!("finding-begin-rebuilt", a = a, b = b),
            0 => return,
            _ => msg!("finding-begin-pieces", a = a, b = b),
        };
        let finding = self.about(
            &entry.colliders,
            Finding::new(Rule::RepeatedBegin, message, msg!("advice-count-touches")),
        );
        self.found.push(Finding {
            callback: self.callback(occasion).map(|it| it.number),
            ..finding
        });
    }

    fn has_fallen_silent(&mut self, collider: ComponentId) -> bool {
        let (frame, world) = (self.frame, self.frame.world());
        let is_still = |id: ComponentId| {
            let body = frame
                .fixtures_of(id)
                .first()
                .map(|&it| world.body(world.fixture(it).body));
            body.is_some_and(|body| !body.is_awake() || body.kind() == BodyKind::Static)
        };
        let Some(touch) = frame.touches_of(collider).next() else {
            return true;
        };
        let is_asleep = is_still(collider)
            && frame
                .touches_of(collider)
                .all(|it| it.colliders.into_iter().all(is_still));
        let has_limit = |it: &crate::scene::Handler| {
            it.when.first.is_some() && matches!(it.on, Trigger::PreSolve | Trigger::PostSolve)
        };
        if is_asleep && !frame.handlers_of(Some(collider)).iter().any(has_limit) {
            let finding = Finding::new(
                Rule::SolveCallbackNeverFires,
                msg!("finding-solve-asleep", name = self.name(collider)),
                msg!("advice-no-sleep"),
            );
            let other = touch.colliders.into_iter().filter(|&id| id != collider);
            self.found.push(self.about(
                &[collider].into_iter().chain(other).collect::<Vec<_>>(),
                finding.into_note(),
            ));
        }
        is_asleep
    }

    /// Which side is scenery, if the other is a dynamic body.
    fn static_side(&self, entry: &CallbackEntry) -> Option<usize> {
        let world = self.frame.world();
        let kinds = entry.colliders.map(|id| {
            self.frame
                .fixtures_of(id)
                .first()
                .map(|&it| world.body(world.fixture(it).body).kind())
        });
        kinds
            .iter()
            .position(|&kind| kind == Some(BodyKind::Static))
            .filter(|_| kinds.contains(&Some(BodyKind::Dynamic)))
    }

    /// The face that stopped the body ends right at the contact, and a flush neighbour covers what
    /// there is of it.
    fn seam(&self, entry: &CallbackEntry) -> Option<Finding> {
        let (frame, world, side) = (self.frame, self.frame.world(), self.static_side(entry)?);
        let (tile, mover) = (entry.colliders[side], entry.colliders[1 - side]);
        let mass = frame.motion(frame.body_of_collider(mover)?)?.mass();
        let outward = if side == 0 {
            entry.manifold.normal
        } else {
            -entry.manifold.normal
        };
        let own = *frame
            .fixtures_of(tile)
            .get(entry.pieces[side] as usize)
            .filter(|_| entry.normal_impulse() > Some(LEAST_JOLT * mass))?;
        let is_covered = |at: Vec2| {
            let mut is_covered = false;
            world
                .tree()
                .query(&Aabb::around([at / PIXELS_PER_METRE]), &mut (), |id| {
                    let is_scenery = id != own
                        && !world.fixture(id).sensor
                        && world.body(world.fixture(id).body).kind() == BodyKind::Static;
                    is_covered = is_scenery && frame.fixture_outline(id).contains(at);
                    !is_covered
                });
            is_covered
        };
        let is_buried = |&at: &Vec2| {
            let ends_here = |up: Vec2| {
                !frame
                    .fixture_outline(own)
                    .contains(at - 2.0 * outward + 2.0 * up)
            };
            [outward.perp(), -outward.perp()]
                .into_iter()
                .any(|up| ends_here(up) && is_covered(at + 2.0 * outward - 2.0 * up))
        };
        let message = msg!(
            "finding-seam",
            name = self.name(mover),
            tile = self.name(tile)
        );
        let finding = self.about(
            &[mover, tile],
            Finding::new(Rule::TileSeam, message, msg!("advice-seam")),
        );
        entry.manifold.points[..entry.manifold.count]
            .iter()
            .all(is_buried)
            .then_some(Finding {
                callback: Some(entry.number),
                ..finding
            })
    }
}
