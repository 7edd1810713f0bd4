//! Telling the `cc` module what the simulation does.

use rquickjs::Result;
use serde_json::json;

use super::{bridge::Bridge, site::ScriptSite};
use crate::{
    frame::{Action, ComponentId, NodeId},
    rules::{Callback, Listener},
    scene::Node,
    simulation::{HostEvent, LifeCycle, Moment},
};

impl Bridge<'_, '_> {
    pub fn pass_on(&self, event: HostEvent<'_>) {
        // The game's top-level code needs the real simulation, which the first event brings.
        if !self.shared.has_loaded_game.get() {
            self.shared.has_loaded_game.set(true);
            self.report_failure(self.call_engine("loadGame", ()), ScriptSite::NOWHERE);
        }
        let outcome = match event {
            HostEvent::Created { first, nodes } => self.on_created(first, nodes),
            HostEvent::Moment(moment) => self.on_moment(moment),
            HostEvent::LifeCycle(id, stage) => self.on_life_cycle(id, stage),
            HostEvent::NodeDestroyed(id) => {
                self.shared.angles.borrow_mut().remove(&id);
                self.call_engine("nodeFreed", (id.0,))
            }
            HostEvent::Contact {
                callback,
                listener,
                serial,
                colliders,
            } => self.on_contact(callback, listener, serial, colliders),
            HostEvent::ContactOver(serial) => self.call_engine("retireContact", (serial as f64,)),
        };
        self.report_failure(outcome, ScriptSite::NOWHERE);
    }

    /// The nodes have ids from `first` on, in the order of [`crate::scene::walk`].
    fn on_created(&self, first: NodeId, roots: &[Node]) -> Result<()> {
        self.remember_saved_angles(first, roots);
        let records = self.records_of(first, roots)?;
        self.call_engine(
            "created",
            (records.list, records.node_shift, records.component_shift),
        )
    }

    /// Gives the id after these trees' last.
    fn remember_saved_angles(&self, first: NodeId, roots: &[Node]) -> NodeId {
        let mut id = first;
        for saved in roots {
            if saved.angle != 0.0 {
                self.remember_angles(id, saved.tilt.extend(saved.angle));
            }
            id = self.remember_saved_angles(NodeId(id.0 + 1), &saved.children);
        }
        id
    }

    fn on_moment(&self, moment: Moment) -> Result<()> {
        let dt = self.frame().system().dt;
        match moment {
            Moment::Launched => {
                // After `director.loadScene`, the module announces the launch itself.
                let is_first_scene = self.frame().number() == 0;
                if is_first_scene {
                    self.run_phase("loaded", dt)?;
                    self.settle_promises();
                }
            }
            Moment::Update => self.update(dt)?,
            Moment::BeforePhysics => self.run_phase("beforePhysics", dt)?,
            Moment::AfterPhysics => self.run_phase("afterPhysics", dt)?,
            Moment::FrameEnd => {
                let is_abandoned = self.simulation().is_frame_abandoned();
                if !is_abandoned {
                    self.run_phase("end", dt)?;
                }
                self.settle_promises();
            }
        }
        Ok(())
    }

    /// As in a browser, timers and input come before the frame, and promises settle after each.
    fn update(&self, dt: f64) -> Result<()> {
        self.shared.sandbox.borrow_mut().begin_frame();
        self.run_phase("clock", dt)?;
        while self.call_engine::<bool>("runNextTask", ())? {
            self.settle_promises();
        }
        for input in self.shared.input.take() {
            self.call_engine::<()>("play", (self.js_value(&json!(input))?,))?;
            self.settle_promises();
        }
        self.run_phase("begin", dt)?;
        if self.frame().system().paused {
            return Ok(());
        }
        self.run_phase("update", dt)
    }

    /// One of `PHASES` in `assets/cc/src/scene/frame.ts`.
    fn run_phase(&self, name: &str, dt: f64) -> Result<()> {
        self.call_engine(name, (dt,))
    }

    fn on_life_cycle(&self, id: ComponentId, stage: LifeCycle) -> Result<()> {
        match stage {
            LifeCycle::Activating => self.on_activating(id),
            LifeCycle::Load => self.run_life_cycle_method(id, "onLoad"),
            LifeCycle::Enable => self.run_life_cycle_method(id, "onEnable"),
            LifeCycle::Disable => self.run_life_cycle_method(id, "onDisable"),
            LifeCycle::Destroy => {
                self.run_life_cycle_method(id, "onDestroy")?;
                self.read_fields_a_last_time(id);
                self.call_engine("componentFreed", (id.0,))
            }
        }
    }

    fn on_activating(&self, id: ComponentId) -> Result<()> {
        let node = self.frame().component(id).node;
        let parent = self.frame().node(node).parent;
        // The user, and not a script, may have put it into the scene.
        self.call_engine::<()>("reparented", (node.0, parent.map(|parent| parent.0)))?;

        let is_loaded = self.frame().component(id).is_loaded;
        if !is_loaded {
            self.run_life_cycle_method(id, "__preload")?;
        }
        let order = self.call_engine("executionOrder", (id.0,))?;
        if order != 0 {
            self.act(Action::SetExecutionOrder(id, order))?;
        }
        Ok(())
    }

    fn run_life_cycle_method(&self, id: ComponentId, method: &str) -> Result<()> {
        self.call_engine("lifeCycle", (id.0, method))
    }

    fn on_contact(
        &self,
        callback: Callback,
        listener: Listener,
        serial: u64,
        [a, b]: [ComponentId; 2],
    ) -> Result<()> {
        let listener = match listener {
            Listener::A => "a",
            Listener::B => "b",
            Listener::System => "system",
        };
        // Without a solver there is no contact object, and callbacks get null.
        let has_contact = self.frame().rules().has_solver();
        let key = has_contact.then_some(serial as f64);
        self.call_engine("contact", (callback.event(), listener, a.0, b.0, key))
    }
}
