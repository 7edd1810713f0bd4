//! Finding the line of the game's code that is running.
//!
//! QuickJS shows lines only in the text of a new error's stack, and writing that text costs more
//! than most actions do. But it tells the file of each frame for next to nothing. So the files say
//! how many frames must be written: none while only the engine runs, as in a tween or an animation.

use std::cell::RefCell;

use rquickjs::{Ctx, Exception, Function, Object, Persistent, Result, Value, function::This, qjs};
use rustc_hash::FxHashMap;

use crate::script::running::{bridge::Bridge, modules::is_engine_module, site::ScriptSite};

/// QuickJS writes no more, whatever the limit.
const MOST_FRAMES: i32 = 64;
const NO_FILE: qjs::JSAtom = 0;

pub struct StackReader {
    /// The accessors of `Error.stackTraceLimit`, from before the game could replace them.
    get_limit: Persistent<Function<'static>>,
    set_limit: Persistent<Function<'static>>,
    /// By the interpreter's number for a file's name.
    is_engine_file: RefCell<FxHashMap<qjs::JSAtom, bool>>,
}

impl StackReader {
    pub fn new(ctx: &Ctx<'_>) -> Result<Self> {
        let accessors: Object<'_> =
            ctx.eval("Object.getOwnPropertyDescriptor(Error, 'stackTraceLimit')")?;
        Ok(Self {
            get_limit: Persistent::save(ctx, accessors.get::<_, Function<'_>>("get")?),
            set_limit: Persistent::save(ctx, accessors.get::<_, Function<'_>>("set")?),
            is_engine_file: RefCell::default(),
        })
    }

    /// None if the game has made it anything but a whole number.
    fn limit(&self, ctx: &Ctx<'_>) -> Option<i32> {
        let getter = self.get_limit.clone().restore(ctx).ok()?;
        // Any object will do for `this`.
        let limit = getter.call::<_, Value<'_>>((This(getter.clone()),));
        if limit.is_err() {
            ctx.catch();
        }
        limit.ok()?.as_int()
    }

    fn set_limit(&self, ctx: &Ctx<'_>, limit: i32) {
        let Ok(setter) = self.set_limit.clone().restore(ctx) else {
            return;
        };
        // The interpreter may be interrupted at any call, but not at two in a row.
        for _ in 0..2 {
            if setter.call::<_, ()>((This(setter.clone()), limit)).is_ok() {
                return;
            }
            ctx.catch();
        }
    }

    /// Among so many frames, the place of the innermost that is neither ours nor a built-in's.
    fn depth_of_game(&self, ctx: &Ctx<'_>, frames: i32) -> Option<i32> {
        (0..frames.min(MOST_FRAMES)).find(|&depth| self.is_game_at(ctx, depth))
    }

    fn is_game_at(&self, ctx: &Ctx<'_>, depth: i32) -> bool {
        let raw = ctx.as_raw().as_ptr();
        // SAFETY: the context is alive. Past the end of the stack there is no file.
        let file = unsafe { qjs::JS_GetScriptOrModuleName(raw, depth) };
        if file == NO_FILE {
            return false;
        }
        let mut is_engine_file = self.is_engine_file.borrow_mut();
        if let Some(&is_engine) = is_engine_file.get(&file) {
            // SAFETY: the name was given to us to free.
            unsafe { qjs::JS_FreeAtom(raw, file) };
            return !is_engine;
        }
        // SAFETY: the new string is ours to free. The name is not freed, so that its number is
        // never another's.
        let name = unsafe { Value::from_raw(ctx.clone(), qjs::JS_AtomToString(raw, file)) };
        let is_engine = name
            .get::<String>()
            .is_ok_and(|name| is_engine_module(&name));
        is_engine_file.insert(file, is_engine);
        !is_engine
    }
}

impl Bridge<'_, '_> {
    /// The innermost line of the game's code that is running, or else where the call into it began.
    pub fn caller_site(&self) -> ScriptSite {
        let site = self.site_in_short_stack();
        site.unwrap_or_else(|| self.shared.sandbox.borrow().meter.innermost_site())
    }

    /// Gives what [`Self::site_in_whole_stack`] does.
    fn site_in_short_stack(&self) -> Option<ScriptSite> {
        // Our calls below could swallow the interruption that is to stop the script.
        if self.is_unwinding() {
            return self.site_in_whole_stack();
        }
        let engine = self.shared.engine.borrow();
        let stack = &engine.as_ref()?.stack;
        let Some(limit) = stack.limit(&self.ctx) else {
            return self.site_in_whole_stack();
        };
        let depth = stack.depth_of_game(&self.ctx, limit)?;
        stack.set_limit(&self.ctx, depth + 1);
        let text = self.stack_text();
        stack.set_limit(&self.ctx, limit);

        if let Some(last) = text.as_deref().and_then(|text| text.lines().next_back())
            && let Some(site) = self.shared.modules.borrow().site_of_frame(last)
        {
            return Some(site);
        }
        // That frame is of no file, as after `eval`.
        self.site_in_whole_stack()
    }

    fn site_in_whole_stack(&self) -> Option<ScriptSite> {
        let text = self.stack_text()?;
        self.shared.modules.borrow().site_in_stack(&text)
    }

    fn stack_text(&self) -> Option<String> {
        Exception::from_message(self.ctx.clone(), "").ok()?.stack()
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use rquickjs::context::EvalOptions;

    use super::*;
    use crate::script::{
        resolver::tests::Game,
        running::{Options, bridge::Shared, native, sandbox::new_context},
    };

    const FILE: &str = "assets/Stack (1).ts";
    /// `fromEngine(n)` asks from below n + 1 frames of the engine's.
    const ENGINE: &str = "globalThis.fromEngine = (n) => n > 0 ? fromEngine(n - 1) : ask()";

    /// The line that each call of `ask` in the script is placed at, once both ways agree on it.
    fn lines_found_in(script: &str) -> Vec<Option<u32>> {
        let game = Game::with(&[]);
        game.write(FILE, script);
        let shared = Rc::new(Shared::new(game.project(), &Options::default()));
        let answers = Rc::new(RefCell::new(Vec::new()));
        new_context(&shared).unwrap().with(|ctx| {
            native::install(&ctx, &shared).unwrap();
            let bridge = Bridge::new(ctx.clone(), &shared);
            bridge.start_loader().unwrap();

            let shared_with_ask = shared.clone();
            let answers = answers.clone();
            let ask = move |ctx: Ctx<'_>| {
                let bridge = Bridge::new(ctx, &shared_with_ask);
                let both = (bridge.site_in_short_stack(), bridge.site_in_whole_stack());
                answers.borrow_mut().push(both);
            };
            ctx.globals()
                .set("ask", Function::new(ctx.clone(), ask))
                .unwrap();
            let mut options = EvalOptions::default();
            options.filename = Some("cc:deep.ts".to_owned());
            ctx.eval_with_options::<(), _>(ENGINE, options).unwrap();

            let run: Function<'_> = ctx.eval("(module) => void [...module({})]").unwrap();
            run.call::<_, ()>((bridge.compile(FILE.to_owned()).unwrap(),))
                .unwrap();
            shared.engine.take();
            shared.fields.take();
        });
        let mut lines = Vec::new();
        for (short, whole) in answers.take() {
            assert_eq!(short, whole);
            lines.push(short.map(ScriptSite::line));
        }
        lines
    }

    #[test]
    fn a_short_stack_gives_the_line_that_the_whole_one_does() {
        let script = "ask();
            fromEngine(3);
            [0].forEach(fromEngine);
            const inner = () => fromEngine(0);
            inner();
            (0, eval)('fromEngine(1)');
            fromEngine(8);
            fromEngine(9);";
        let lines = [1, 2, 3, 4, 6, 7].map(Some);
        assert_eq!(lines_found_in(script), [&lines[..], &[None]].concat());
    }

    #[test]
    fn the_limit_that_a_game_sets_counts_and_stays() {
        let script = "Error.stackTraceLimit = 30;
            fromEngine(20);
            if (Error.stackTraceLimit === 30) ask();
            Error.stackTraceLimit = Infinity;
            fromEngine(40);
            Error.stackTraceLimit = 0;
            ask();";
        assert_eq!(lines_found_in(script), [Some(2), Some(3), Some(5), None]);
    }
}
