//! A project's scripts, as the host of a simulation.

use std::{collections::VecDeque, fmt::Display, rc::Rc, sync::Arc};

use rquickjs::{CatchResultExt, Context, Ctx, qjs};

use super::{
    ChangedField, DatedInput, Options,
    bridge::{Bridge, Shared},
    native, sandbox,
};
use crate::{
    creator::Project,
    frame::Frame,
    message::Message,
    simulation::{Host, HostEvent, Simulation},
};

/// It serves one run, from [`Simulation::load`] on.
pub struct Scripts {
    context: Context,
    shared: Rc<Shared>,
    /// In the order of their frames.
    inputs_to_come: VecDeque<DatedInput>,
}

// SAFETY: a `Scripts` moves as a whole, and is used by one thread at a time, as it is not `Sync`.
// - Every `Rc` and every JavaScript value that it can reach is its own: it makes its runtime itself,
//   and gives out only plain data. Nothing under `running` may keep either in a thread-local or a
//   static.
// - QuickJS has no state outside its runtime. All that this knows of a thread is where its stack
//   begins, which `enter` tells it anew.
// - The meter reads a thread's clock, but forgets it when the call into the script returns.
unsafe impl Send for Scripts {}

impl Scripts {
    pub fn new(project: Arc<Project>, options: &Options) -> Result<Self, Message> {
        let shared = Rc::new(Shared::new(project.with_texts(&options.tried), options));
        let context = sandbox::new_context(&shared).map_err(engine_failed)?;
        // Made before anything runs, so that its `drop` tidies up after a failure too.
        let scripts = Self {
            context,
            shared,
            inputs_to_come: VecDeque::new(),
        };
        scripts.enter(|ctx| {
            let started = scripts.start(&ctx);
            started.catch(&ctx).map_err(engine_failed)
        })?;
        Ok(scripts)
    }

    /// Loads our own modules. The game's are loaded at the first event.
    fn start(&self, ctx: &Ctx<'_>) -> rquickjs::Result<()> {
        native::install(ctx, &self.shared)?;
        Bridge::new(ctx.clone(), &self.shared).start_loader()
    }

    /// Give them in the order of their frames.
    pub fn feed(&mut self, inputs: impl IntoIterator<Item = DatedInput>) {
        self.inputs_to_come.extend(inputs);
    }

    /// Call it before the scene is loaded.
    pub fn watch_fields(&mut self) {
        self.shared.fields.borrow_mut().is_on = true;
    }

    /// Since the last call. `frame` is the newest one of this run.
    pub fn take_changed_fields(&mut self, frame: &Frame) -> Vec<ChangedField> {
        self.enter(|ctx| self.shared.fields.borrow_mut().take_changes(&ctx, frame))
    }

    /// The only way into JavaScript. The limit on its stack counts from here, on whichever thread.
    fn enter<T>(&self, work: impl FnOnce(Ctx<'_>) -> T) -> T {
        self.context.with(|ctx| {
            // SAFETY: the context is alive, and so is its runtime.
            unsafe { qjs::JS_UpdateStackTop(qjs::JS_GetRuntime(ctx.as_raw().as_ptr())) };
            work(ctx)
        })
    }
}

fn engine_failed(error: impl Display) -> Message {
    msg!("script-engine-failed", cause = error.to_string())
}

impl Host for Scripts {
    fn notify(&mut self, simulation: &mut Simulation, event: HostEvent<'_>) {
        let number = simulation.frame().number();
        while let Some(due) = self
            .inputs_to_come
            .pop_front_if(|next| next.frame <= number)
        {
            self.shared.input.borrow_mut().push(due.input);
        }
        self.enter(|ctx| Bridge::new(ctx, &self.shared).notify(simulation, event));
    }
}

impl Drop for Scripts {
    /// Breaks a cycle: the JavaScript heap holds `shared`, which holds part of that heap.
    fn drop(&mut self) {
        self.shared.engine.take();
        self.shared.fields.take();
    }
}
