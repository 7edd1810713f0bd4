//! Collider components, and the fixtures that are built from them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Simulation, running::Running, transforms::in_range};
use crate::{
    frame::{
        ColliderChange, ColliderState, ComponentId, EndReason, FixtureMarks, NodeId, Presence,
        shapes_of,
    },
    geometry::Vec2,
    physics::{self, BodyId, FixtureDef, FixtureId},
    rules::{Hearing, MaskChange, Matrix, PIXELS_PER_METRE, Solver, Verdict},
    scene::{ColliderShape, Component, limits},
};

impl Simulation {
    fn change_state(&mut self, id: ComponentId, change: impl FnOnce(&mut ColliderState)) {
        if let Presence::Collider(state) = &mut self.frame.components[id].state {
            change(state);
        }
    }

    fn change_marks(&mut self, id: ComponentId, change: impl Fn(&mut FixtureMarks)) {
        for fixture in SmallVec::<[FixtureId; 2]>::from_slice(self.frame.fixtures_of(id)) {
            change(&mut self.frame.marks[fixture.index()]);
        }
    }

    pub(super) fn load_collider(&mut self, id: ComponentId) {
        let body = self.frame.body_of(self.frame.components[id].node);
        self.frame.components[id].state = Presence::Collider(ColliderState {
            body,
            ..ColliderState::default()
        });
    }

    pub(super) fn build_collider(&mut self, id: ComponentId) {
        let (Some(collider), Some(state), Some(ground)) = (
            self.frame.collider(id),
            self.frame.collider_state(id),
            self.frame.ground,
        ) else {
            return;
        };
        if state.is_built {
            return;
        }
        let node = self.frame.components[id].node;
        let (pose, own_body) = (self.frame.world_pose(node), self.frame.body_of(node));
        let body = own_body.and_then(|body| self.frame.body_id(body));
        let base = if body.is_some() {
            Vec2::ZERO
        } else {
            pose.point()
        };
        let shapes = shapes_of(
            collider,
            pose.scale.truncate(),
            base,
            self.frame.world.profile().skin(),
        );

        let material = collider.material(self.frame.rules);
        // cocos2d-x's densities are for a square point, not a square metre.
        let density = material.density
            * if self.frame.rules.solver == Solver::Chipmunk {
                PIXELS_PER_METRE.powi(2)
            } else {
                1.0
            };
        let (friction, restitution) = (material.friction, material.restitution);
        let sensor = collider.sensor && self.frame.rules.has_sensors;
        let shunned_group = if collider.masks.group < 0 {
            collider.masks.group
        } else {
            state.shunned_group
        };
        let mut marks = FixtureMarks {
            collider: id,
            piece: 0,
            filter: self.frame.fresh_filter(id),
            hearing: Hearing {
                marked: self.frame.is_listening(own_body),
                listening: self.frame.is_listening(state.body),
            },
            masks: collider.masks,
            shunned_group,
            has_handlers: !collider.handlers.is_empty(),
        };
        let mut fixtures = SmallVec::new();
        for shape in shapes {
            let def = FixtureDef {
                shape,
                density,
                friction,
                restitution,
                sensor,
            };
            let fixture = self.frame.world.create_fixture(body.unwrap_or(ground), def);
            while self.frame.marks.len() <= fixture.index() {
                self.frame.marks.push(marks);
            }
            self.frame.marks[fixture.index()] = marks;
            marks.piece += 1;
            fixtures.push(fixture);
        }
        self.change_state(id, |state| {
            *state = ColliderState {
                is_built: true,
                fixtures,
                shunned_group,
                ..*state
            }
        });
    }

    /// For a body that is about to be destroyed with its fixtures.
    pub(super) fn forget_fixtures_on(&mut self, body: BodyId) {
        for fixture in self.frame.world.body(body).fixtures().to_vec() {
            self.change_state(self.frame.marks(fixture).collider, |state| {
                state.fixtures.clear()
            });
        }
    }

    pub(super) fn follow_listener_flag(&mut self, body: ComponentId) {
        for collider in self
            .frame
            .colliders_of(self.frame.components[body].node)
            .collect::<Vec<_>>()
        {
            let listening = self
                .frame
                .is_listening(self.frame.body_of_collider(collider));
            self.change_marks(collider, |marks| marks.hearing.listening = listening);
        }
    }

    fn wake_collider(&mut self, id: ComponentId) {
        if let Some(body) = self
            .frame
            .body_of_collider(id)
            .and_then(|body| self.frame.body_id(body))
        {
            self.wake_with_neighbours(body);
        }
    }

    fn refilter(&mut self, id: ComponentId) {
        for fixture in self.frame.fixtures_of(id).to_vec() {
            self.frame.world.refilter(fixture);
        }
    }

    /// Under cocos2d-x's rules only a negative group reaches a contact that is under way.
    fn change_masks(&mut self, id: ComponentId, change: MaskChange) -> Verdict {
        let Some(masks) = self.frame.collider(id).map(|collider| collider.masks) else {
            return Verdict::Gone;
        };
        self.change_marks(id, |marks| marks.masks = masks);
        if let MaskChange::Group(group @ ..0) = change {
            self.change_state(id, |state| state.shunned_group = group);
            self.change_marks(id, |marks| marks.shunned_group = group);
            self.refilter(id);
            return Verdict::Applied;
        }
        let is_shunning = self
            .frame
            .collider_state(id)
            .is_some_and(|state| state.shunned_group < 0);
        if matches!(change, MaskChange::Group(_)) && is_shunning {
            Verdict::GroupSticks
        } else if self.frame.touches_of(id).next().is_some() {
            Verdict::NextOverlap
        } else {
            Verdict::Applied
        }
    }
}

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
    pub fn remove_collider(&mut self, id: ComponentId, reason: EndReason) {
        // An END callback may ask for the same, so the list is read afresh each time.
        while let Some(&fixture) = self.sim.frame.fixtures_of(id).last() {
            self.sim.change_state(id, |state| {
                state.fixtures.truncate(state.fixtures.len() - 1)
            });
            self.removing(reason, |running| physics::destroy_fixture(running, fixture));
        }
        self.sim.change_state(id, |state| state.is_built = false);
    }

    /// The engine's `apply()`.
    pub fn rebuild_collider(&mut self, id: ComponentId) {
        self.remove_collider(id, EndReason::Rebuilt);
        if self.sim.frame.components[id].is_on {
            self.sim.build_collider(id);
        }
    }

    pub fn reload_collider(&mut self, id: ComponentId) -> Verdict {
        if self.sim.frame.world.is_stepping() {
            return Verdict::WorldLocked;
        }
        // One that has yet to load has nothing to forget.
        if self.sim.frame.collider_state(id).is_some() {
            self.remove_collider(id, EndReason::Rebuilt);
            self.sim.load_collider(id);
            self.rebuild_collider(id);
        }
        Verdict::Applied
    }

    pub fn rebuild_colliders_of(&mut self, node: NodeId) {
        for id in self
            .sim
            .frame
            .colliders_of(node)
            .collect::<SmallVec<[_; 4]>>()
        {
            self.rebuild_collider(id);
        }
    }

    pub fn regroup(&mut self, id: ComponentId) {
        if !self.sim.frame.rules.has_solver() {
            self.switch_overlaps(id, false, EndReason::Filtered);
            if self.sim.frame.components[id].is_on {
                self.switch_overlaps(id, true, EndReason::Filtered);
            }
            return;
        }
        let filter = self.sim.frame.fresh_filter(id);
        self.sim.change_marks(id, |marks| marks.filter = filter);
        self.sim.refilter(id);
    }

    /// Puts a new matrix into force. Sleepers that it concerns wake, or they would hang where they
    /// are.
    pub fn follow_matrix(&mut self) {
        self.sim.frame.refilter_overlaps();
        for id in self.sim.frame.colliders().collect::<Vec<_>>() {
            if self.sim.frame.filter_of(id) != self.sim.frame.fresh_filter(id) {
                self.regroup(id);
                self.sim.wake_collider(id);
            }
        }
    }

    /// Puts some cells of a matrix into force, and leaves all else that fixtures filter by as it
    /// is.
    pub fn edit_matrix(&mut self, cells: &[u32; 32], to: &Matrix) {
        let edited = |mask: u32, row: usize| (mask & !cells[row]) | (to.rows[row] & cells[row]);
        let rows = std::array::from_fn(|row| edited(self.sim.frame.matrix.rows[row], row));
        self.sim.frame.matrix = Arc::new(Matrix {
            names: to.names.clone(),
            rows,
        });
        self.sim.frame.refilter_overlaps();
        for id in self.sim.frame.colliders().collect::<Vec<_>>() {
            let Some(row) = self.sim.frame.filtering_group(id).row() else {
                continue;
            };
            let mask = self.sim.frame.filter_of(id).mask;
            if edited(mask, row) != mask {
                self.sim
                    .change_marks(id, |marks| marks.filter.mask = edited(mask, row));
                self.sim.refilter(id);
                self.sim.wake_collider(id);
            }
        }
    }

    pub fn change_collider(&mut self, id: ComponentId, change: ColliderChange) -> Verdict {
        let (old, uses_masks) = (
            self.sim.frame.components[id].data.clone(),
            self.sim.frame.rules.filters_by_masks(),
        );
        if !change.is_in_range() {
            return Verdict::OutOfRange;
        }
        let Component::Collider(collider) = self.sim.frame.data_mut(id) else {
            return Verdict::Gone;
        };
        match change {
            ColliderChange::Shape(shape) => collider.shape = shape,
            ColliderChange::Offset(offset) => collider.offset = offset,
            ColliderChange::Sensor(on) => collider.sensor = on,
            ColliderChange::Density(density) => collider.density = Some(density),
            ColliderChange::Friction(friction) => collider.friction = Some(friction),
            ColliderChange::Restitution(restitution) => collider.restitution = Some(restitution),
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
                collider.masks = collider.masks.with(change);
                return self.sim.change_masks(id, change);
            }
            ColliderChange::Apply => return self.apply(id),
        }
        let component = &self.sim.frame.components[id];
        let is_stale = component.data != old && !self.sim.frame.fixtures_of(id).is_empty();
        if is_stale && !self.sim.will_rebuild(component.node) {
            Verdict::NeedsApply
        } else {
            Verdict::Applied
        }
    }

    fn apply(&mut self, id: ComponentId) -> Verdict {
        if self.sim.frame.world.is_stepping()
            && (self.sim.frame.components[id].is_on || !self.sim.frame.fixtures_of(id).is_empty())
        {
            return Verdict::WorldLocked;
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
        for entry in self.frame.log.iter_mut().rev().take(64) {
            if let crate::frame::LogEntry::Action(entry) = entry
                && matches!(entry.verdict, Verdict::NeedsApply | Verdict::ListenerLate)
                && let crate::frame::Action::Collider(id, _) | crate::frame::Action::Body(id, _) =
                    entry.action
                && (id == collider || Some(id) == body)
            {
                entry.verdict = Verdict::Applied;
            }
        }
    }
}
