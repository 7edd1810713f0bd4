//! What the JavaScript side and the simulation share, and how each calls the other.
//!
//! Calls nest: the simulation tells a script of an event, the script acts, and the action tells
//! another script. Native functions outlive any borrow, so the simulation is not borrowed but
//! moved: into [`Shared`] while JavaScript runs, and out again while it acts.

use std::{
    cell::{Cell, Ref, RefCell},
    collections::HashMap,
    mem,
    sync::Arc,
};

use glam::{DQuat, DVec3};
use rquickjs::{
    Ctx, Exception, FromJs, Function, Object, Persistent, Result, Value, function::IntoArgs,
};
use rustc_hash::FxHashMap;

use super::{
    Input, Options,
    fields::FieldWatcher,
    modules::Modules,
    native::Readout,
    records::PrefabRecords,
    sandbox::{Sandbox, StackReader},
    site::ScriptSite,
};
use crate::{
    creator::Project,
    frame::{Action, Actor, Frame, NodeId, Remark},
    rules::Verdict,
    scene::Node,
    simulation::{Host, HostEvent, Simulation},
};

/// What an action counts for in a script's budget, in the interpreter's steps.
const STEPS_PER_ACTION: u64 = 100;
const NOT_LENT: &str = "JavaScript runs only while the simulation is lent";

pub struct Shared {
    pub project: Arc<Project>,
    pub modules: RefCell<Modules>,
    pub sandbox: RefCell<Sandbox>,
    pub engine: RefCell<Option<Engine>>,
    pub has_loaded_game: Cell<bool>,
    pub fields: RefCell<FieldWatcher>,
    /// What waits for the start of the next frame.
    pub input: RefCell<Vec<Input>>,
    /// The root of each prefab that has been instantiated, by its file.
    pub prefabs: RefCell<HashMap<String, Arc<Node>>>,
    pub angles: RefCell<FxHashMap<NodeId, AssignedAngles>>,
    pub readout: Readout,
    /// The simulation, while JavaScript runs.
    lent: RefCell<Option<Box<Simulation>>>,
    /// Empty simulations to swap it with, kept so that an event allocates none.
    #[expect(clippy::vec_box, reason = "the boxes move in and out of `lent`")]
    spares: RefCell<Vec<Box<Simulation>>>,
}

/// What we hold of the JavaScript heap, once our own modules have loaded.
pub struct Engine {
    /// Those that `assets/cc/src/main.ts` has handed over, by name.
    functions: FxHashMap<String, Persistent<Function<'static>>>,
    pub stack: StackReader,
    pub prefab_records: PrefabRecords,
}

/// The engine gives back the angles that were set, such as 370°, for as long as the rotation stays.
pub struct AssignedAngles {
    pub degrees: DVec3,
    /// What they came to.
    pub rotation: DQuat,
}

impl Shared {
    pub fn new(project: Arc<Project>, options: &Options) -> Self {
        Self {
            modules: RefCell::new(Modules::new(project.clone())),
            sandbox: RefCell::new(Sandbox::new(options)),
            project,
            engine: RefCell::default(),
            has_loaded_game: Cell::default(),
            fields: RefCell::default(),
            input: RefCell::default(),
            prefabs: RefCell::default(),
            angles: RefCell::default(),
            readout: Readout::default(),
            // Our own modules load before the first event, with an empty simulation.
            lent: RefCell::new(Some(Box::default())),
            spares: RefCell::default(),
        }
    }
}

/// Both sides, for the length of one call. Each file here adds the methods for its own job.
#[derive(Clone)]
pub struct Bridge<'a, 'js> {
    pub ctx: Ctx<'js>,
    pub shared: &'a Shared,
}

impl Host for Bridge<'_, '_> {
    fn notify(&mut self, simulation: &mut Simulation, event: HostEvent<'_>) {
        let mut boxed = self.shared.spares.borrow_mut().pop().unwrap_or_default();
        mem::swap(simulation, &mut boxed);
        let lent_before = self.shared.lent.replace(Some(boxed));

        self.pass_on(event);

        let returned = self.shared.lent.replace(lent_before);
        let mut boxed = returned.expect("each action gives it back");
        mem::swap(simulation, &mut boxed);
        self.shared.spares.borrow_mut().push(boxed);
    }
}

impl<'a, 'js> Bridge<'a, 'js> {
    pub fn new(ctx: Ctx<'js>, shared: &'a Shared) -> Self {
        Self { ctx, shared }
    }

    /// Let go of it before acting, or calling into JavaScript.
    pub fn simulation(&self) -> Ref<'_, Simulation> {
        let lent = self.shared.lent.borrow();
        Ref::map(lent, |lent| lent.as_deref().expect(NOT_LENT))
    }

    /// Let go of it before acting, or calling into JavaScript.
    pub fn frame(&self) -> Ref<'_, Frame> {
        Ref::map(self.simulation(), Simulation::frame)
    }

    /// The simulation is taken out meanwhile, so the change may raise events, which lend it anew.
    pub fn change_simulation<T>(&self, change: impl FnOnce(&mut Simulation) -> T) -> T {
        let mut simulation = self.shared.lent.take().expect(NOT_LENT);
        let outcome = change(&mut simulation);
        self.shared.lent.replace(Some(simulation));
        outcome
    }

    pub fn actor(&self, site: ScriptSite) -> Actor {
        Actor::Script(self.shared.modules.borrow().place(site))
    }

    /// On behalf of the line that is running. It throws where the engine does.
    pub fn act(&self, action: Action) -> Result<()> {
        self.charge(STEPS_PER_ACTION)?;
        let actor = self.actor(self.caller_site());
        let mut host = self.clone();
        let verdict = self.change_simulation(|simulation| simulation.act(&mut host, action, actor));
        if self.simulation().is_halted() {
            return self.unwind_for_good();
        }
        match verdict {
            Verdict::WorldLocked | Verdict::SpawnInCallback => {
                self.throw("the physics world is locked during a step")
            }
            Verdict::OverLimit => self.throw("nodes or calls nest too deeply"),
            _ => Ok(()),
        }
    }

    pub fn remark(&self, remark: Remark, site: ScriptSite) {
        let actor = self.actor(site);
        self.change_simulation(|simulation| simulation.remark(remark, actor));
    }

    /// An `Error` for the script that is calling.
    pub fn throw<T>(&self, why: &str) -> Result<T> {
        Err(Exception::throw_message(&self.ctx, why))
    }

    pub fn connect(&self, handed_over: &Object<'js>) -> Result<()> {
        let mut functions = FxHashMap::default();
        for entry in handed_over.props::<String, Function<'js>>() {
            let (name, function) = entry?;
            functions.insert(name, Persistent::save(&self.ctx, function));
        }
        let stack = StackReader::new(&self.ctx)?;
        self.shared.engine.replace(Some(Engine {
            functions,
            stack,
            prefab_records: PrefabRecords::default(),
        }));
        Ok(())
    }

    /// Calls one of the functions that `assets/cc/src/main.ts` has handed over.
    pub fn call_engine<T: FromJs<'js>>(
        &self,
        name: &str,
        arguments: impl IntoArgs<'js>,
    ) -> Result<T> {
        let function = match &*self.shared.engine.borrow() {
            Some(engine) => engine.functions.get(name).cloned(),
            None => None,
        };
        let function = function.ok_or(rquickjs::Error::Unknown)?;
        function.restore(&self.ctx)?.call(arguments)
    }

    pub fn js_value(&self, json: &serde_json::Value) -> Result<Value<'js>> {
        self.ctx.json_parse(json.to_string())
    }

    /// Notes the angles from which a node has just got its rotation.
    pub fn remember_angles(&self, node: NodeId, degrees: DVec3) {
        let rotation = self.frame().pose(node).rotation;
        let angles = AssignedAngles { degrees, rotation };
        self.shared.angles.borrow_mut().insert(node, angles);
    }
}
