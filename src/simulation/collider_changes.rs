//! A collider's setters, most of which do nothing to its fixtures until `apply()`.

use super::{Simulation, in_range, running::Running};
use crate::{
    frame::{Action, ColliderChange, ComponentId, LogEntry},
    geometry::Vec2,
    rules::{Verdict, WorldChange},
    scene::{ColliderShape, Component, limits},
};

/// How many entries back in the log `apply()` looks for changes that were waiting for it.
const ENTRIES_SETTLED: usize = 64;

impl ColliderChange {
    fn is_in_range(&self) -> bool {
        match self {
            Self::Shape(ColliderShape::Polygon { points }) => {
                points.len() <= limits::VERTICES && in_range(points.iter().flat_map(Vec2::to_array))
            }
            Self::Shape(ColliderShape::Box { size: vector }) | Self::Offset(vector) => {
                in_range(vector.to_array())
            }
            Self::Shape(ColliderShape::Circle { radius: number })
            | Self::Density(number)
            | Self::Friction(number)
            | Self::Restitution(number)
            | Self::Tag(number) => in_range([*number]),
            _ => true,
        }
    }
}

impl Running<'_> {
    pub fn change_collider(&mut self, id: ComponentId, change: ColliderChange) -> Verdict {
        if !change.is_in_range() {
            return Verdict::OutOfRange;
        }
        let frame = &mut self.sim.frame;
        let uses_masks = frame.rules.filters_by_masks();
        let old = frame.components[id].data.clone();
        let Component::Collider(collider) = frame.data_mut(id) else {
            return Verdict::Gone;
        };
        match change {
            // These are only stored.
            ColliderChange::Shape(shape) => collider.shape = shape,
            ColliderChange::Offset(offset) => collider.offset = offset,
            ColliderChange::Sensor(on) => collider.sensor = on,
            ColliderChange::Density(density) => collider.density = Some(density),
            ColliderChange::Friction(friction) => collider.friction = Some(friction),
            ColliderChange::Restitution(restitution) => collider.restitution = Some(restitution),
            // The rest need no `apply()`.
            ColliderChange::Tag(tag) => {
                collider.tag = tag;
                return Verdict::Applied;
            }
            ColliderChange::Group(_) if uses_masks => return Verdict::OtherEngine,
            ColliderChange::Group(group) => {
                collider.group = group;
                self.regroup(id);
                return Verdict::Applied;
            }
            ColliderChange::Mask(_) if !uses_masks => return Verdict::OtherEngine,
            ColliderChange::Mask(change) => {
                let masks = collider.masks.with(change);
                collider.masks = masks;
                return self.sim.follow_masks(id, masks, change);
            }
            ColliderChange::Apply => return self.apply(id),
        }
        let sim = &*self.sim;
        let component = &sim.frame.components[id];
        let is_stale = component.data != old
            && !sim.frame.fixtures_of(id).is_empty()
            && !sim.will_rebuild(component.node);
        sim.verdict_on(WorldChange::ChangeSetting { is_stale })
    }

    fn apply(&mut self, id: ComponentId) -> Verdict {
        let frame = &self.sim.frame;
        // With nothing to remove and nothing to build, it never gets as far as the world's lock.
        if frame.components[id].is_on || !frame.fixtures_of(id).is_empty() {
            let verdict = self.sim.verdict_on(WorldChange::RebuildFixtures);
            if verdict.throws() {
                return verdict;
            }
        }
        self.rebuild_collider(id);
        self.sim.settle_changes_to(id);
        Verdict::Applied
    }
}

impl Simulation {
    /// Changes of this frame that waited for `apply()` have now had it.
    fn settle_changes_to(&mut self, collider: ComponentId) {
        let body = self.frame.body_of_collider(collider);
        for entry in self.frame.log.iter_mut().rev().take(ENTRIES_SETTLED) {
            if let LogEntry::Action(entry) = entry
                && matches!(entry.verdict, Verdict::NeedsApply | Verdict::ListenerLate)
                && let Action::Collider(id, _) | Action::Body(id, _) = entry.action
                && (id == collider || Some(id) == body)
            {
                entry.verdict = Verdict::Applied;
            }
        }
    }
}
