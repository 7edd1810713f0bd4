//! One step of the world, phase by phase.

use std::time::{Duration, Instant};

use super::{
    Hooks, World,
    body::Visit,
    impacts::{Impacts, solve_impacts},
    islands::solve_islands,
    move_first::{move_bodies, solve_all},
    pairing::{PairSearch, find_pairs},
    profile::Scheme,
    solver::{Motion, Solver, TimeStep},
    touch_graph::TouchGraph,
    touching::update_contacts,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StepPhase {
    #[default]
    Idle,
    Collide,
    Solve,
    TimeOfImpact,
}

/// Wall time spent in each part of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepTimes {
    pub collide: Duration,
    pub solve: Duration,
    /// Moving the leaves of the tree.
    pub tree: Duration,
    /// Finding new pairs.
    pub pairs: Duration,
    pub time_of_impact: Duration,
}

/// Buffers that a step reuses, so that it does not allocate. Nothing in them affects a result.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub pairs: PairSearch,
    pub touches: TouchGraph,
    pub solver: Solver,
    pub impacts: Impacts,
}

/// Where the world keeps its [`Scratch`] between steps. A clone starts without one.
#[derive(Debug, Default)]
pub(super) struct ScratchSlot(Option<Box<Scratch>>);

impl Clone for ScratchSlot {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl ScratchSlot {
    pub fn take(&mut self) -> Box<Scratch> {
        self.0.take().unwrap_or_default()
    }

    pub fn put_back(&mut self, scratch: Box<Scratch>) {
        self.0 = Some(scratch);
    }
}

struct Stopwatch(Option<Instant>);

impl Stopwatch {
    fn lap(&mut self) -> Duration {
        self.0.as_mut().map_or(Duration::ZERO, |last| {
            let start = std::mem::replace(last, Instant::now());
            *last - start
        })
    }
}

/// Advances the world by `dt` seconds. If that is not above zero, only the contacts are updated.
pub fn step(hooks: &mut impl Hooks, dt: f64) {
    let world = hooks.world();
    let mut scratch = world.scratch_slot.take();
    let mut watch = Stopwatch(world.measure_times.then(Instant::now));
    let time_step = (dt > 0.0).then_some(TimeStep {
        dt,
        warm_start_ratio: dt / world.previous_dt,
    });
    world.capped.clear();
    world.tidy_contacts();
    let times = match world.profile.scheme {
        Scheme::CollideThenMove => collide_then_move(hooks, &mut scratch, time_step, &mut watch),
        Scheme::MoveThenCollide => move_then_collide(hooks, &mut scratch, time_step, &mut watch),
    };

    let world = hooks.world();
    let is_abandoned = std::mem::take(&mut world.is_abandoned);
    for body in world.bodies.slots_mut() {
        (body.sweep_start, body.visit) = (0.0, Visit::Unseen);
        // The forces of a step that was not finished act in the next one too.
        if !is_abandoned {
            body.force = Motion::ZERO;
        }
    }
    world.capped.sort_unstable();
    world.capped.dedup();
    if is_abandoned {
        world.woken.clear();
    } else if let Some(time_step) = time_step {
        world.previous_dt = time_step.dt;
    }
    (world.phase, world.times) = (StepPhase::Idle, times);
    world.scratch_slot.put_back(scratch);
}

fn collide_then_move(
    hooks: &mut impl Hooks,
    scratch: &mut Scratch,
    time_step: Option<TimeStep>,
    watch: &mut Stopwatch,
) -> StepTimes {
    let mut times = StepTimes::default();
    hooks.world().phase = StepPhase::Collide;
    if std::mem::take(&mut hooks.world().has_new_fixture) {
        find_pairs(hooks, &mut scratch.pairs);
        times.pairs = watch.lap();
    }
    update_contacts(hooks, &mut scratch.touches);
    times.collide = watch.lap();
    let Some(time_step) = time_step else {
        return times;
    };
    if hooks.world().is_abandoned {
        return times;
    }

    hooks.world().phase = StepPhase::Solve;
    solve_islands(hooks, &mut scratch.touches, &mut scratch.solver, time_step);
    times.solve = watch.lap();
    if hooks.world().is_abandoned {
        return times;
    }
    hooks.world().move_leaves_of_visited();
    times.tree = watch.lap();
    find_pairs(hooks, &mut scratch.pairs);
    times.pairs += watch.lap();

    hooks.world().phase = StepPhase::TimeOfImpact;
    solve_impacts(hooks, scratch, time_step.dt);
    times.time_of_impact = watch.lap();
    times
}

fn move_then_collide(
    hooks: &mut impl Hooks,
    scratch: &mut Scratch,
    time_step: Option<TimeStep>,
    watch: &mut Stopwatch,
) -> StepTimes {
    let mut times = StepTimes::default();
    hooks.world().phase = StepPhase::Collide;
    if let Some(time_step) = time_step {
        move_bodies(hooks.world(), time_step.dt);
        times.tree = watch.lap();
    }
    find_pairs(hooks, &mut scratch.pairs);
    times.pairs = watch.lap();
    update_contacts(hooks, &mut scratch.touches);
    times.collide = watch.lap();
    if let Some(time_step) = time_step
        && !hooks.world().is_abandoned
    {
        hooks.world().phase = StepPhase::Solve;
        solve_all(hooks, &mut scratch.solver, time_step);
        times.solve = watch.lap();
    }
    times
}

impl World {
    fn move_leaves_of_visited(&mut self) {
        let mut cursor = self.body_order;
        while let Some(id) = self.next_body(&mut cursor) {
            if std::mem::replace(&mut self.bodies[id].visit, Visit::Unseen) == Visit::Done {
                self.move_leaves(id);
            }
        }
    }
}
