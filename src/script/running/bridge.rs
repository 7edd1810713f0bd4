//! What the JavaScript side and the simulation share, and how each calls the other.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::HashMap,
    sync::Arc,
};

use glam::{DQuat, DVec3};
use rquickjs::{Ctx, Exception, FromJs, Function, Object, Persistent, Result, function::IntoArgs};

use super::{
    Input, Options,
    modules::Modules,
    sandbox::{Guards, Site},
};
use crate::{
    creator::Project,
    frame::{Action, Actor, NodeId, Remark},
    rules::Verdict,
    scene::Node,
    simulation::{Host, HostEvent, Simulation},
};

/// What an action counts for in a script's budget, in the interpreter's steps.
const STEPS_AN_ACTION: u64 = 100;

pub struct Shared {
    pub project: Arc<Project>,
    pub modules: RefCell<Modules>,
    pub guards: RefCell<Guards>,
    pub engine: RefCell<Option<Persistent<Object<'static>>>>,
    pub has_loaded_game: Cell<bool>,
    pub input: RefCell<Vec<Input>>,
    pub prefabs: RefCell<HashMap<String, Arc<Node>>>,
    /// The engine gives back the angles that were set, such as 370°, for as long as the rotation
    /// stays.
    pub angles: RefCell<HashMap<NodeId, (DQuat, DVec3)>>,
    /// The simulation is moved in here while JavaScript runs, and out again while it acts.
    lent: RefCell<Option<Box<Simulation>>>,
    /// Empty simulations to swap it with.
    #[expect(clippy::vec_box, reason = "the boxes move in and out of `lent`")]
    spares: RefCell<Vec<Box<Simulation>>>,
}

impl Shared {
    pub fn new(project: Arc<Project>, options: &Options) -> Self {
        Self {
            modules: RefCell::new(Modules::new(project.clone())),
            guards: RefCell::new(Guards::new(options)),
            project,
            engine: RefCell::default(),
            has_loaded_game: Cell::default(),
            input: RefCell::default(),
            prefabs: RefCell::default(),
            angles: RefCell::default(),
            lent: RefCell::new(Some(Box::default())),
            spares: RefCell::default(),
        }
    }
}

#[derive(Clone)]
pub struct Bridge<'a, 'js> {
    pub ctx: Ctx<'js>,
    pub shared: &'a Shared,
}

impl Host for Bridge<'_, '_> {
    fn notify(&mut self, simulation: &mut Simulation, event: HostEvent<'_>) {
        let mut held = self.shared.spares.borrow_mut().pop().unwrap_or_default();
        std::mem::swap(simulation, &mut held);
        let outer = self.shared.lent.replace(Some(held));
        self.pass_on(event);
        let mut held = self
            .shared
            .lent
            .replace(outer)
            .expect("each action gives it back");
        std::mem::swap(simulation, &mut held);
        self.shared.spares.borrow_mut().push(held);
    }
}

impl<'js> Bridge<'_, 'js> {
    /// Let go of it before acting, or calling into JavaScript.
    pub fn simulation(&self) -> Ref<'_, Simulation> {
        Ref::map(self.shared.lent.borrow(), |lent| {
            lent.as_deref()
                .expect("JavaScript runs only while it is lent")
        })
    }

    pub fn changing<T>(&self, change: impl FnOnce(&mut Simulation) -> T) -> T {
        let mut simulation = self
            .shared
            .lent
            .take()
            .expect("JavaScript runs only while it is lent");
        let outcome = change(&mut simulation);
        self.shared.lent.replace(Some(simulation));
        outcome
    }

    pub fn actor(&self, site: Site) -> Actor {
        Actor::Script(self.shared.modules.borrow().place(site))
    }

    /// On behalf of the line that is running. It throws where the engine does.
    pub fn act(&self, action: Action) -> Result<Verdict> {
        self.charge(STEPS_AN_ACTION)?;
        let actor = self.actor(self.caller_site());
        match self.changing(|simulation| simulation.act(&mut self.clone(), action, actor)) {
            Verdict::WorldLocked | Verdict::SpawnInCallback => {
                self.refuse("the physics world is locked during a step")
            }
            Verdict::OverLimit => self.refuse("there are too many nodes, or they nest too deeply"),
            verdict => Ok(verdict),
        }
    }

    pub fn remark(&self, remark: Remark, site: Site) {
        let actor = self.actor(site);
        self.changing(|simulation| simulation.remark(remark, actor));
    }

    pub fn refuse<T>(&self, why: &str) -> Result<T> {
        Err(Exception::throw_message(&self.ctx, why))
    }

    /// Calls one of the functions that `assets/cc/src/main.ts` has handed over.
    pub fn engine<T: FromJs<'js>>(&self, name: &str, arguments: impl IntoArgs<'js>) -> Result<T> {
        let engine = self
            .shared
            .engine
            .borrow()
            .clone()
            .ok_or(rquickjs::Error::Unknown)?;
        engine
            .restore(&self.ctx)?
            .get::<_, Function<'js>>(name)?
            .call(arguments)
    }

    pub fn value_of(&self, value: &serde_json::Value) -> Result<rquickjs::Value<'js>> {
        self.ctx.json_parse(value.to_string())
    }
}
