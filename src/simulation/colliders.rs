//! Building and removing the fixtures of collider components.

use smallvec::SmallVec;

use super::{Simulation, running::Running};
use crate::{
    frame::{ColliderState, ComponentId, EndReason, FixtureMarks, NodeId, Presence, shapes_of},
    geometry::{Shape, Vec2},
    physics::{self, BodyId, FixtureDef, FixtureId},
    rules::{Hearing, PIXELS_PER_METRE, RuleSet, Solver, Verdict, WorldChange},
    scene::Collider,
};

impl Simulation {
    /// None until the collider has loaded.
    pub(super) fn collider_state_mut(&mut self, id: ComponentId) -> Option<&mut ColliderState> {
        match &mut self.frame.components[id].state {
            Presence::Collider(state) => Some(state),
            _ => None,
        }
    }

    /// Changes the marks of each of the collider's fixtures.
    pub(super) fn change_marks(&mut self, id: ComponentId, change: impl Fn(&mut FixtureMarks)) {
        let fixtures = SmallVec::<[FixtureId; 2]>::from_slice(self.frame.fixtures_of(id));
        for fixture in fixtures {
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

    /// Does nothing if the collider has not loaded or is built already, or if there is no world.
    pub(super) fn build_collider(&mut self, id: ComponentId) {
        let frame = &self.frame;
        let (Some(collider), Some(state), Some(ground)) =
            (frame.collider(id), frame.collider_state(id), frame.ground)
        else {
            return;
        };
        if state.is_built {
            return;
        }

        let node = frame.components[id].node;
        let pose = frame.world_pose(node);
        // With no body of its own it goes on the ground, at the place where its node is now.
        let own_body = self.body_on(node);
        if own_body.is_none() && frame.rules.release.collider_needs_body {
            return;
        }
        let body = own_body.unwrap_or(ground);
        let base = match own_body {
            Some(_) => Vec2::ZERO,
            None => pose.point(),
        };
        let skin = frame.world.profile().skin();
        let shapes = shapes_of(collider, frame.rules, pose.scale.truncate(), base, skin);

        let material = FixtureMaterial::of(collider, frame.rules);
        let mut marks = self.fresh_marks(id, collider, state);
        let mut fixtures = SmallVec::new();
        for shape in shapes {
            fixtures.push(self.create_fixture(body, material.def(shape), marks));
            marks.piece += 1;
        }
        if let Some(state) = self.collider_state_mut(id) {
            state.is_built = true;
            state.fixtures = fixtures;
            state.shunned_group = marks.shunned_group;
        }
    }

    /// For the first piece of a collider that is built now.
    fn fresh_marks(
        &self,
        id: ComponentId,
        collider: &Collider,
        state: &ColliderState,
    ) -> FixtureMarks {
        let frame = &self.frame;
        let shunned_group = if collider.masks.group < 0 {
            collider.masks.group
        } else {
            state.shunned_group
        };
        FixtureMarks {
            collider: id,
            piece: 0,
            filter: frame.fresh_filter(id),
            hearing: Hearing {
                marked: frame.is_listening(frame.body_of(frame.components[id].node)),
                listening: frame.is_listening(state.body),
            },
            masks: collider.masks,
            shunned_group,
            has_handlers: !collider.handlers.is_empty(),
        }
    }

    fn create_fixture(&mut self, body: BodyId, def: FixtureDef, marks: FixtureMarks) -> FixtureId {
        let frame = &mut self.frame;
        let fixture = frame.world.create_fixture(body, def);
        // The id is a new one, or one that is given out again.
        while frame.marks.len() <= fixture.index() {
            frame.marks.push(marks);
        }
        frame.marks[fixture.index()] = marks;
        fixture
    }

    /// For a body that is about to be destroyed with its fixtures.
    pub(super) fn forget_fixtures_on(&mut self, body: BodyId) {
        for fixture in self.frame.world.body(body).fixtures().to_vec() {
            let collider = self.frame.marks(fixture).collider;
            if let Some(state) = self.collider_state_mut(collider) {
                state.fixtures.clear();
            }
        }
    }

    /// Takes the collider's last fixture off its list, and leaves it in the world.
    fn pop_fixture(&mut self, id: ComponentId) -> Option<FixtureId> {
        self.collider_state_mut(id)?.fixtures.pop()
    }
}

/// What all the fixtures of a collider have in common, in the physics core's units.
#[derive(Clone, Copy)]
struct FixtureMaterial {
    density: f64,
    friction: f64,
    restitution: f64,
    sensor: bool,
}

impl FixtureMaterial {
    fn of(collider: &Collider, rules: RuleSet) -> Self {
        let material = collider.material(rules);
        let mut density = material.density;
        // cocos2d-x's densities are for a square point, not a square metre.
        if rules.solver == Solver::Chipmunk {
            density *= PIXELS_PER_METRE.powi(2);
        }
        Self {
            density,
            friction: material.friction,
            restitution: material.restitution,
            sensor: collider.sensor && rules.has_sensors,
        }
    }

    fn def(self, shape: Shape) -> FixtureDef {
        FixtureDef {
            shape,
            density: self.density,
            friction: self.friction,
            restitution: self.restitution,
            sensor: self.sensor,
        }
    }
}

impl Running<'_> {
    pub fn remove_collider(&mut self, id: ComponentId, reason: EndReason) {
        // An END callback may ask for the same, so the list is read afresh each time.
        while let Some(fixture) = self.sim.pop_fixture(id) {
            self.removing(reason, |running| physics::destroy_fixture(running, fixture));
        }
        if let Some(state) = self.sim.collider_state_mut(id) {
            state.is_built = false;
        }
    }

    /// The engine's `apply()`.
    pub fn rebuild_collider(&mut self, id: ComponentId) {
        self.remove_collider(id, EndReason::Rebuilt);
        if self.sim.frame.components[id].is_on {
            self.sim.build_collider(id);
        }
    }

    pub fn rebuild_colliders_of(&mut self, node: NodeId) {
        let colliders: SmallVec<[_; 4]> = self.sim.frame.colliders_of(node).collect();
        for id in colliders {
            self.rebuild_collider(id);
        }
    }

    pub fn reload_collider(&mut self, id: ComponentId) -> Verdict {
        let verdict = self.sim.verdict_on(WorldChange::RebuildFixtures);
        if verdict.throws() {
            return verdict;
        }
        // One that has yet to load has nothing to forget.
        if self.sim.frame.collider_state(id).is_some() {
            self.remove_collider(id, EndReason::Rebuilt);
            self.sim.load_collider(id);
            self.rebuild_collider(id);
        }
        Verdict::Applied
    }
}
