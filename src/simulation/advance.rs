//! Loading a scene, and the order of work in a frame.

use std::sync::Arc;

use super::{Host, HostEvent, Moment, Simulation, running::Running, transforms::Changes};
use crate::{
    frame::{ComponentId, EndReason, Frame, NodeId, Phase, System},
    physics::{self, BodyDef, Profile, World},
    rules::{Locking, PIXELS_PER_METRE, Solver, Verdict},
    scene::{Node, Scene},
};

/// Work on the world that has to wait for the end of a step.
#[derive(Clone, Copy, Debug)]
pub(super) enum Queued {
    CreateBody(ComponentId),
    SwitchBody(ComponentId, bool, EndReason),
    BuildCollider(ComponentId),
    RemoveCollider(ComponentId, EndReason),
    BuildJoint(ComponentId),
    RemoveJoint(ComponentId),
}

impl Simulation {
    /// Starts afresh and runs frame 0: every `onLoad` and `onEnable`.
    pub fn load(&mut self, host: &mut dyn Host, scene: &Scene) {
        let (rules, system) = (scene.rules, System::of(scene));
        let profile = if rules.solver == Solver::Chipmunk {
            Profile::CHIPMUNK
        } else {
            Profile::BOX2D
        };
        let mut world = World::new(profile, system.gravity / PIXELS_PER_METRE);
        let ground = rules
            .has_solver()
            .then(|| world.create_body(&BodyDef::default()));
        *self = Self::watched(self.watch);
        self.frame = Frame {
            rules,
            system,
            world,
            ground,
            matrix: Arc::new(scene.matrix.clone()),
            ..Frame::default()
        };
        self.frame.handlers.on_system = scene.handlers.as_slice().into();
        self.add_node(&Node::default(), (NodeId::ROOT, "".into()), false);
        let mut running = Running::new(self, host);
        running.launch(scene, &[]);
        running.run_frame_handlers();
        self.frame.phase = Phase::BetweenFrames;
    }

    /// Runs the next frame.
    pub fn advance(&mut self, host: &mut dyn Host) {
        self.frame.number += 1;
        self.frame.phase = Phase::Update;
        self.frame.sub_step = 0;
        self.dispatch.callbacks_fired = 0;
        self.dispatch.cues = Default::default();
        self.observed.snapshot = None;
        self.frame.log.clear();
        self.dispatch.awaiting_solve.clear();
        self.frame.world.measure_times = self.watch.timing;
        self.frame.system.begin_frame();
        Running::new(self, host).run_frame();
        self.frame.phase = Phase::BetweenFrames;
    }

    pub(super) fn must_wait(&self) -> bool {
        self.pending.is_stepping || self.frame.world.is_stepping()
    }
}

impl Running<'_> {
    fn launch(&mut self, scene: &Scene, kept: &[NodeId]) {
        let first = self.sim.frame.next_node();
        for top in self
            .sim
            .add_trees(&scene.nodes, Some(scene.file()), false)
            .into_iter()
            .chain(kept.iter().copied())
        {
            self.sim.attach(top, Some(NodeId::ROOT));
        }
        self.sim.frame.nodes[NodeId::ROOT].name = scene.name.as_str().into();
        self.sim.frame.nodes[NodeId::ROOT].active_in_hierarchy = false;
        self.tell(HostEvent::Created {
            first,
            nodes: &scene.nodes,
        });
        self.activate(NodeId::ROOT);
        self.sim.align_widgets();
        self.tell(HostEvent::Moment(Moment::Launched));
    }

    pub fn switch_scene(&mut self, scene: &Scene, keep: &[NodeId]) -> Verdict {
        if self.sim.must_wait() {
            return Verdict::WorldLocked;
        }
        let tops = self.sim.frame.nodes[NodeId::ROOT].children.clone();
        let (kept, rest): (Vec<_>, Vec<_>) = tops.into_iter().partition(|top| keep.contains(top));
        for &top in &kept {
            self.set_parent(top, None, false);
        }
        for top in rest {
            self.destroy_node(top);
        }
        self.free_doomed();
        self.launch(
            scene,
            &kept
                .into_iter()
                .filter(|&top| self.sim.frame.find_node(top).is_some())
                .collect::<Vec<_>>(),
        );
        Verdict::Applied
    }

    fn run_frame(&mut self) {
        let is_paused = self.sim.frame.system.paused;
        if !is_paused {
            self.sim.start_joints();
            self.run_frame_handlers();
        }
        self.tell(HostEvent::Moment(Moment::Update));
        if !is_paused {
            self.sim.align_widgets();
            self.free_doomed();
            if self.sim.frame.system.enabled && self.sim.frame.system.auto_simulation {
                self.run_physics();
            }
        }
        self.sim
            .pending
            .changes
            .iter_mut()
            .for_each(|changes| changes.remove(Changes::POSE));
        self.sim.frame.phase = Phase::BetweenFrames;
        self.tell(HostEvent::Moment(Moment::FrameEnd));
    }

    fn run_physics(&mut self) {
        self.tell(HostEvent::Moment(Moment::BeforePhysics));
        self.sim.frame.phase = Phase::NodesToBodies;
        if self.sim.frame.rules.locking == Locking::DefersToNextFrame {
            self.run_queue();
        }
        self.nodes_to_bodies();

        (self.sim.frame.phase, self.sim.pending.is_stepping) = (Phase::Collide, true);
        let (steps, dt) = self.sim.frame.system.take_steps(self.sim.frame.rules);
        for _ in 0..steps {
            self.step(dt);
        }
        self.sim.frame.phase = Phase::Queued;
        if self.sim.frame.rules.locking == Locking::RefusesBodyChanges {
            self.run_queue();
        }
        self.sim.bodies_to_nodes();
        (self.sim.frame.phase, self.sim.pending.is_stepping) = (Phase::AfterPhysics, false);
        self.tell(HostEvent::Moment(Moment::AfterPhysics));
    }

    pub fn step(&mut self, dt: f64) {
        self.sim.frame.sub_step += 1;
        if !self.sim.frame.rules.has_solver() {
            self.step_overlaps();
        } else {
            self.sim.steer_animated(dt);
            physics::step(self, dt);
        }
    }

    /// As in the engine, work that is queued while the queue runs is lost.
    pub fn run_queue(&mut self) {
        for work in std::mem::take(&mut self.sim.pending.queue) {
            self.carry_out(work);
        }
        self.sim.pending.queue.clear();
    }

    pub fn now_or_after_step(&mut self, work: Queued) -> Verdict {
        if self.sim.must_wait() {
            self.sim.pending.queue.push(work);
            return Verdict::AfterStep;
        }
        self.carry_out(work);
        Verdict::Applied
    }

    fn carry_out(&mut self, work: Queued) {
        match work {
            Queued::CreateBody(id) => self.sim.create_body(id),
            Queued::SwitchBody(id, on, reason) => self.set_body_enabled(id, on, reason),
            Queued::BuildCollider(id) => self.sim.build_collider(id),
            Queued::RemoveCollider(id, reason) => self.remove_collider(id, reason),
            Queued::BuildJoint(id) => self.sim.build_joint(id),
            Queued::RemoveJoint(id) => self.sim.remove_joint(id),
        }
    }

    /// Runs work on the world that may end contacts, so that their END can say why.
    pub fn removing(&mut self, reason: EndReason, work: impl FnOnce(&mut Self)) {
        let outer = self.sim.dispatch.removal.replace(reason);
        work(self);
        self.sim.dispatch.removal = outer;
    }
}
