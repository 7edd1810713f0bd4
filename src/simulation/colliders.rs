//! Collider components, and the fixtures that are built from them.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    ColliderChange, ComponentId, EndReason, NodeId, Simulation, nodes::State, outline::shapes_of, running::Running,
    transforms::in_range,
};
use crate::{
    geometry::Vec2,
    physics::{self, BodyId, FixtureDef, FixtureId},
    rules::{Group, GroupFilter, Hearing, MaskChange, Masks, Matrix, PIXELS_PER_METRE, Solver, Verdict},
    scene::{ColliderShape, Component, limits},
};

#[derive(Clone, Debug, Default)]
pub(super) struct ColliderState {
    /// The body that its node had when it loaded. Its group and its listener flag are the ones that count.
    body: Option<ComponentId>,
    is_built: bool,
    fixtures: SmallVec<[FixtureId; 2]>,
    /// cocos2d-x: the last negative group that it was given, which Chipmunk keeps.
    shunned_group: i32,
}

/// What a fixture filters and reports by.
#[derive(Clone, Copy, Debug, Default)]
pub struct FixtureMarks {
    pub collider: ComponentId,
    /// Its index in its collider.
    pub piece: u32,
    /// Creator: as it was when the fixture was built or regrouped.
    pub filter: GroupFilter,
    pub hearing: Hearing,
    pub masks: Masks,
    /// cocos2d-x: two fixtures that have the same negative number here never pair, whatever their groups are now.
    pub shunned_group: i32,
    pub(super) has_handlers: bool,
}

impl Simulation {
    /// By piece. None while the collider is off, and on the builtin back end.
    pub fn fixtures_of(&self, collider: ComponentId) -> &[FixtureId] {
        self.collider_state(collider).map_or(&[], |state| &state.fixtures)
    }

    #[inline]
    pub fn marks(&self, fixture: FixtureId) -> &FixtureMarks {
        &self.marks[fixture.index()]
    }

    /// The collider's `body` in scripts: the one that its node had when it loaded, or has now if it has not loaded.
    pub fn body_of_collider(&self, collider: ComponentId) -> Option<ComponentId> {
        self.collider_state(collider).map_or_else(|| self.body_of(self.components[collider].node), |state| state.body)
    }

    /// Creator: the group that the collider would be built with now.
    pub fn group_of(&self, collider: ComponentId) -> Group {
        let own = self.collider(collider).map_or(Group::DEFAULT, |collider| collider.group);
        let body = self.body_of_collider(collider).filter(|_| self.rules.colliders_inherit_group);
        own.or_body(body.and_then(|body| self.body(body)).map(|body| body.group))
    }

    /// Creator: what the collider filters by, or would if it were switched on.
    pub fn filter_of(&self, collider: ComponentId) -> GroupFilter {
        self.fixtures_of(collider).first().map_or_else(|| self.fresh_filter(collider), |&it| self.marks(it).filter)
    }

    /// Creator: the group that the collider filters by now, which a change to its body's has not reached.
    pub fn filtering_group(&self, collider: ComponentId) -> Group {
        let (group, category) = (self.group_of(collider), self.filter_of(collider).category);
        if group.bits() == category { group } else { Group(i64::from(category as i32)) }
    }

    pub(super) fn fresh_filter(&self, collider: ComponentId) -> GroupFilter {
        let group = self.group_of(collider);
        GroupFilter { category: group.bits(), mask: self.matrix.mask(group) }
    }

    pub(super) fn has_fixtures(&self) -> bool {
        self.world.fixture_count() > 0
    }

    fn collider_state(&self, id: ComponentId) -> Option<&ColliderState> {
        if let State::Collider(state) = &self.components.get(id)?.state { Some(state) } else { None }
    }

    fn change_state(&mut self, id: ComponentId, change: impl FnOnce(&mut ColliderState)) {
        if let State::Collider(state) = &mut self.components[id].state {
            change(state);
        }
    }

    fn change_marks(&mut self, id: ComponentId, change: impl Fn(&mut FixtureMarks)) {
        for fixture in SmallVec::<[FixtureId; 2]>::from_slice(self.fixtures_of(id)) {
            change(&mut self.marks[fixture.index()]);
        }
    }

    pub(super) fn load_collider(&mut self, id: ComponentId) {
        let body = self.body_of(self.components[id].node);
        self.components[id].state = State::Collider(ColliderState { body, ..ColliderState::default() });
    }

    fn is_listening(&self, body: Option<ComponentId>) -> bool {
        body.and_then(|body| self.body(body)).is_some_and(|body| body.listens)
    }

    pub(super) fn build_collider(&mut self, id: ComponentId) {
        let (Some(collider), Some(state), Some(ground)) = (self.collider(id), self.collider_state(id), self.ground)
        else {
            return;
        };
        if state.is_built {
            return;
        }
        let node = self.components[id].node;
        let (pose, own_body) = (self.world_pose(node), self.body_of(node));
        let body = own_body.and_then(|body| self.body_id(body));
        let base = if body.is_some() { Vec2::ZERO } else { pose.point() };
        let shapes = shapes_of(collider, pose.scale.truncate(), base, self.world.profile().skin());

        let material = collider.material(self.rules);
        // cocos2d-x's densities are for a square point, not a square metre.
        let density =
            material.density * if self.rules.solver == Solver::Chipmunk { PIXELS_PER_METRE.powi(2) } else { 1.0 };
        let (friction, restitution) = (material.friction, material.restitution);
        let sensor = collider.sensor && self.rules.has_sensors;
        let shunned_group = if collider.masks.group < 0 { collider.masks.group } else { state.shunned_group };
        let mut marks = FixtureMarks {
            collider: id,
            piece: 0,
            filter: self.fresh_filter(id),
            hearing: Hearing { marked: self.is_listening(own_body), listening: self.is_listening(state.body) },
            masks: collider.masks,
            shunned_group,
            has_handlers: !collider.handlers.is_empty(),
        };
        let mut fixtures = SmallVec::new();
        for shape in shapes {
            let def = FixtureDef { shape, density, friction, restitution, sensor };
            let fixture = self.world.create_fixture(body.unwrap_or(ground), def);
            while self.marks.len() <= fixture.index() {
                self.marks.push(marks);
            }
            self.marks[fixture.index()] = marks;
            marks.piece += 1;
            fixtures.push(fixture);
        }
        self.change_state(id, |state| *state = ColliderState { is_built: true, fixtures, shunned_group, ..*state });
    }

    /// For a body that is about to be destroyed with its fixtures.
    pub(super) fn forget_fixtures_on(&mut self, body: BodyId) {
        for fixture in self.world.body(body).fixtures().to_vec() {
            self.change_state(self.marks(fixture).collider, |state| state.fixtures.clear());
        }
    }

    pub(super) fn follow_listener_flag(&mut self, body: ComponentId) {
        for collider in self.colliders_of(self.components[body].node).collect::<Vec<_>>() {
            let listening = self.is_listening(self.body_of_collider(collider));
            self.change_marks(collider, |marks| marks.hearing.listening = listening);
        }
    }

    fn wake_collider(&mut self, id: ComponentId) {
        if let Some(body) = self.body_of_collider(id).and_then(|body| self.body_id(body)) {
            self.wake_with_neighbours(body);
        }
    }

    fn refilter(&mut self, id: ComponentId) {
        for fixture in self.fixtures_of(id).to_vec() {
            self.world.refilter(fixture);
        }
    }

    /// Under cocos2d-x's rules only a negative group reaches a contact that is under way.
    fn change_masks(&mut self, id: ComponentId, change: MaskChange) -> Verdict {
        let Some(masks) = self.collider(id).map(|collider| collider.masks) else { return Verdict::Gone };
        self.change_marks(id, |marks| marks.masks = masks);
        if let MaskChange::Group(group @ ..0) = change {
            self.change_state(id, |state| state.shunned_group = group);
            self.change_marks(id, |marks| marks.shunned_group = group);
            self.refilter(id);
            return Verdict::Applied;
        }
        let is_shunning = self.collider_state(id).is_some_and(|state| state.shunned_group < 0);
        if matches!(change, MaskChange::Group(_)) && is_shunning {
            Verdict::GroupSticks
        } else if self.touches_of(id).next().is_some() {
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
            Self::Shape(ColliderShape::Box { size: vector }) | Self::Offset(vector) => in_range(vector.to_array()),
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
        while let Some(&fixture) = self.sim.fixtures_of(id).last() {
            self.sim.change_state(id, |state| state.fixtures.truncate(state.fixtures.len() - 1));
            self.removing(reason, |running| physics::destroy_fixture(running, fixture));
        }
        self.sim.change_state(id, |state| state.is_built = false);
    }

    /// The engine's `apply()`.
    pub fn rebuild_collider(&mut self, id: ComponentId) {
        self.remove_collider(id, EndReason::Rebuilt);
        if self.sim.components[id].is_on {
            self.sim.build_collider(id);
        }
    }

    pub fn reload_collider(&mut self, id: ComponentId) -> Verdict {
        if self.sim.world.is_stepping() {
            return Verdict::WorldLocked;
        }
        // One that has yet to load has nothing to forget.
        if self.sim.collider_state(id).is_some() {
            self.remove_collider(id, EndReason::Rebuilt);
            self.sim.load_collider(id);
            self.rebuild_collider(id);
        }
        Verdict::Applied
    }

    pub fn rebuild_colliders_of(&mut self, node: NodeId) {
        for id in self.sim.colliders_of(node).collect::<SmallVec<[_; 4]>>() {
            self.rebuild_collider(id);
        }
    }

    pub fn regroup(&mut self, id: ComponentId) {
        if !self.sim.rules.has_solver() {
            self.switch_overlaps(id, false, EndReason::Filtered);
            if self.sim.components[id].is_on {
                self.switch_overlaps(id, true, EndReason::Filtered);
            }
            return;
        }
        let filter = self.sim.fresh_filter(id);
        self.sim.change_marks(id, |marks| marks.filter = filter);
        self.sim.refilter(id);
    }

    /// Puts a new matrix into force. Sleepers that it concerns wake, or they would hang where they are.
    pub fn follow_matrix(&mut self) {
        self.sim.refilter_overlaps();
        for id in self.sim.colliders().collect::<Vec<_>>() {
            if self.sim.filter_of(id) != self.sim.fresh_filter(id) {
                self.regroup(id);
                self.sim.wake_collider(id);
            }
        }
    }

    /// Puts some cells of a matrix into force, and leaves all else that fixtures filter by as it is.
    pub fn edit_matrix(&mut self, cells: &[u32; 32], to: &Matrix) {
        let edited = |mask: u32, row: usize| (mask & !cells[row]) | (to.rows[row] & cells[row]);
        let rows = std::array::from_fn(|row| edited(self.sim.matrix.rows[row], row));
        self.sim.matrix = Arc::new(Matrix { names: to.names.clone(), rows });
        self.sim.refilter_overlaps();
        for id in self.sim.colliders().collect::<Vec<_>>() {
            let Some(row) = self.sim.filtering_group(id).row() else { continue };
            let mask = self.sim.filter_of(id).mask;
            if edited(mask, row) != mask {
                self.sim.change_marks(id, |marks| marks.filter.mask = edited(mask, row));
                self.sim.refilter(id);
                self.sim.wake_collider(id);
            }
        }
    }

    pub fn change_collider(&mut self, id: ComponentId, change: ColliderChange) -> Verdict {
        let (old, uses_masks) = (self.sim.components[id].data.clone(), self.sim.rules.filters_by_masks());
        if !change.is_in_range() {
            return Verdict::OutOfRange;
        }
        let Component::Collider(collider) = self.sim.data_mut(id) else { return Verdict::Gone };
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
        let component = &self.sim.components[id];
        let is_stale = component.data != old && !self.sim.fixtures_of(id).is_empty();
        if is_stale && !self.sim.will_rebuild(component.node) { Verdict::NeedsApply } else { Verdict::Applied }
    }

    fn apply(&mut self, id: ComponentId) -> Verdict {
        if self.sim.world.is_stepping() && (self.sim.components[id].is_on || !self.sim.fixtures_of(id).is_empty()) {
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
        let body = self.body_of_collider(collider);
        for entry in self.log.iter_mut().rev().take(64) {
            if let super::Entry::Action(entry) = entry
                && matches!(entry.verdict, Verdict::NeedsApply | Verdict::ListenerLate)
                && let super::Action::Collider(id, _) | super::Action::Body(id, _) = entry.action
                && (id == collider || Some(id) == body)
            {
                entry.verdict = Verdict::Applied;
            }
        }
    }
}
