//! A project's scripts, as the host of a simulation.

use std::{rc::Rc, sync::Arc};

use rquickjs::{CatchResultExt, Context};

use super::{
    Input, Options,
    bridge::{Bridge, Shared},
    native, sandbox,
};
use crate::{
    creator::Project,
    message::Message,
    simulation::{Host, HostEvent, Simulation},
};

/// It serves one run, from [`Simulation::load`] on.
pub struct Scripts {
    context: Context,
    shared: Rc<Shared>,
}

impl Scripts {
    pub fn new(project: Arc<Project>, options: &Options) -> Result<Self, Message> {
        let failed = |cause: String| msg!("script-engine-failed", cause = cause);
        let shared = Rc::new(Shared::new(project, options));
        let context = sandbox::context(&shared).map_err(|error| failed(error.to_string()))?;
        let scripts = Self { context, shared };
        scripts.context.with(|ctx| {
            let bridge = Bridge {
                ctx: ctx.clone(),
                shared: &scripts.shared,
            };
            let started =
                native::install(&ctx, &scripts.shared).and_then(|()| bridge.start_loader());
            started
                .catch(&ctx)
                .map_err(|error| failed(error.to_string()))
        })?;
        Ok(scripts)
    }

    /// Scripts get it at the start of the next frame.
    pub fn feed(&mut self, input: Input) {
        self.shared.input.borrow_mut().push(input);
    }
}

impl Host for Scripts {
    fn notify(&mut self, simulation: &mut Simulation, event: HostEvent<'_>) {
        self.context.with(|ctx| {
            Bridge {
                ctx,
                shared: &self.shared,
            }
            .notify(simulation, event)
        });
    }
}

impl Drop for Scripts {
    /// The heap holds `shared`, which holds part of the heap.
    fn drop(&mut self) {
        self.shared.engine.take();
    }
}
