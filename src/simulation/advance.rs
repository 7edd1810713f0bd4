//! Loading a scene, and the order of work in a frame.

use std::sync::Arc;

use super::{
    Host, HostEvent, Moment, Simulation, running::Running, tape::Cues, transforms::Changes,
};
use crate::{
    frame::{Frame, NodeId, Phase, System},
    physics::{self, BodyDef, Profile, World},
    rules::{Locking, PIXELS_PER_METRE, Solver, Verdict, WorldChange},
    scene::{Node, Scene},
};

/// The scene's rules, settings and matrix, with no nodes yet.
fn empty_frame(scene: &Scene) -> Frame {
    let system = System::of(scene);
    let profile = if scene.rules.solver == Solver::Chipmunk {
        Profile::CHIPMUNK
    } else {
        Profile::BOX2D
    };
    let mut frame = Frame {
        rules: scene.rules.in_version(scene.settings.creator_version),
        world: World::new(profile, system.gravity / PIXELS_PER_METRE),
        system,
        matrix: Arc::new(scene.matrix.clone()),
        ..Frame::default()
    };
    if scene.rules.has_solver() {
        frame.ground = Some(frame.world.create_body(&BodyDef::default()));
    }
    frame.handlers.on_system = scene.handlers.as_slice().into();
    frame
}

impl Simulation {
    /// Starts afresh and runs frame 0: every `onLoad` and `onEnable`.
    pub fn load(&mut self, host: &mut dyn Host, scene: &Scene) {
        *self = Self::watched(self.watch);
        self.frame = empty_frame(scene);
        // The root, which stands for the scene itself.
        self.add_node(&Node::default(), NodeId::ROOT, "", false);

        let mut running = Running::new(self, host);
        running.launch(scene, &[]);
        running.run_frame_handlers();
        self.halt_if_overcrowded();
        self.frame.phase = Phase::BetweenFrames;
    }

    /// Runs the next frame.
    pub fn advance(&mut self, host: &mut dyn Host) {
        let frame = &mut self.frame;
        frame.number += 1;
        frame.phase = Phase::Update;
        frame.sub_step = 0;
        frame.log.clear();
        frame.world.measure_times = self.watch.timing;
        frame.system.begin_frame();

        self.dispatch.callbacks_fired = 0;
        self.dispatch.is_abandoned = false;
        self.dispatch.cues = Cues::default();
        self.dispatch.awaiting_solve.clear();
        self.observed.snapshot = None;

        self.begin_counting_frame();
        if !self.is_halted() {
            Running::new(self, host).run_frame();
            self.halt_if_overcrowded();
        }
        self.frame.phase = Phase::BetweenFrames;
    }
}

impl Running<'_> {
    /// Puts the scene's nodes under the root, followed by those `kept` from the last scene, and
    /// activates them.
    fn launch(&mut self, scene: &Scene, kept: &[NodeId]) {
        let first = self.sim.frame.next_node();
        let tops = self.sim.add_trees(&scene.nodes, Some(scene.file()), false);
        self.sim.begin_counting_scene();
        for &top in tops.iter().chain(kept) {
            self.sim.attach(top, Some(NodeId::ROOT));
        }
        let root = &mut self.sim.frame.nodes[NodeId::ROOT];
        root.name = scene.name.as_str().into();
        root.active_in_hierarchy = false;
        self.tell(HostEvent::Created {
            first,
            nodes: &scene.nodes,
        });
        self.activate(NodeId::ROOT);
        self.sim.align_widgets();
        self.tell(HostEvent::Moment(Moment::Launched));
    }

    pub fn switch_scene(&mut self, scene: &Scene, keep: &[NodeId]) -> Verdict {
        let verdict = self.sim.verdict_on(WorldChange::DriveWorld);
        if verdict.throws() {
            return verdict;
        }
        self.finish_abandoned_frame();
        let tops = self.sim.frame.nodes[NodeId::ROOT].children.iter().copied();
        let (mut kept, rest): (Vec<_>, Vec<_>) = tops.partition(|top| keep.contains(top));
        for &top in &kept {
            self.set_parent(top, None, false);
        }
        for top in rest {
            self.destroy_node(top);
        }
        self.free_doomed();
        // Game code may have destroyed one that was to be kept.
        kept.retain(|&top| self.sim.frame.find_node(top).is_some());
        self.launch(scene, &kept);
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
            self.sim.throw_if_freeing_is_locked();
            if !self.sim.is_frame_abandoned() {
                self.free_doomed();
            }
            let system = &self.sim.frame.system;
            if system.enabled && system.auto_simulation && !self.sim.is_frame_abandoned() {
                self.run_physics();
            }
        }
        // A change of pose is forgotten at its frame's end, whether physics has seen it or not.
        if !self.sim.is_frame_abandoned() {
            for changes in &mut self.sim.pending.changes {
                changes.remove(Changes::POSE);
            }
        }
        self.sim.frame.phase = Phase::BetweenFrames;
        self.tell(HostEvent::Moment(Moment::FrameEnd));
    }

    fn run_physics(&mut self) {
        let rules = self.sim.frame.rules;
        self.tell(HostEvent::Moment(Moment::BeforePhysics));

        self.sim.frame.phase = Phase::NodesToBodies;
        if rules.locking == Locking::DefersToNextFrame {
            self.run_queue();
        }
        if !self.sim.pending.unfinished.awaits_write_back {
            self.nodes_to_bodies();
        }
        if self.sim.is_frame_abandoned() {
            return;
        }

        self.sim.pending.awaits_write_back = true;
        self.step_and_write_back();
        self.sim.pending.awaits_write_back = false;
        self.sim.pending.unfinished.awaits_write_back = self.sim.is_frame_abandoned();
        if self.sim.is_frame_abandoned() {
            return;
        }

        self.sim.frame.phase = Phase::AfterPhysics;
        self.tell(HostEvent::Moment(Moment::AfterPhysics));
    }

    fn step_and_write_back(&mut self) {
        let rules = self.sim.frame.rules;
        self.sim.frame.phase = Phase::Collide;
        let (steps, dt) = self.sim.frame.system.take_steps(rules);
        for taken in 0..steps {
            self.step(dt);
            if self.sim.is_frame_abandoned() {
                self.sim.frame.system.give_back_steps(steps - taken);
                return;
            }
        }

        self.sim.frame.phase = Phase::Queued;
        if rules.locking == Locking::RefusesBodyChanges {
            self.run_queue();
        }
        if !self.sim.is_frame_abandoned() {
            self.sim.bodies_to_nodes();
        }
    }

    pub fn step(&mut self, dt: f64) {
        self.sim.pending.unfinished.is_locked = false;
        self.sim.frame.sub_step += 1;
        if self.sim.frame.rules.has_solver() {
            self.sim.steer_animated(dt);
            physics::step(self, dt);
            self.sim.halt_if_overcrowded();
        } else {
            self.step_overlaps();
        }
    }
}
