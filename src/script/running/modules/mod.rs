//! Finding and compiling modules, ours and the game's, and the way from a stack frame back to a
//! line of the game's.

mod bytecode;
mod cache;
mod engine;
mod plugins;
mod rewrite;
#[cfg(test)]
mod tests;
mod transpile;

use std::{sync::Arc, thread};

use bytecode::SourceText;
use cache::{CachedModule, Inputs};
pub use engine::is_engine_module;
use rquickjs::{Function, Value, context::EvalOptions};
use rustc_hash::FxHashMap;
use transpile::{Compiled, SyntaxError, quoted, transpile};

use super::{bridge::Bridge, site::ScriptSite};
use crate::{
    creator::Project,
    frame::{Place, Remark},
    script::{
        reading::{PARSER_STACK_BYTES, nested_too_deeply},
        resolver::Resolver,
    },
};

const LARGEST_SCRIPT_BYTES: usize = 16 << 20;
/// The module that exports the project's custom macros.
const MACRO_MODULE: &str = "cc/userland/macro";

pub struct Modules {
    project: Arc<Project>,
    resolver: Resolver,
    /// In the order of their numbers, which count from 1.
    scripts: Vec<GameScript>,
    number_of_file: FxHashMap<Arc<str>, usize>,
}

struct GameScript {
    file: Arc<str>,
    /// None until it is compiled, or if it has an error.
    compiled: Option<Arc<Compiled>>,
}

impl Modules {
    pub fn new(project: Arc<Project>) -> Self {
        Self {
            resolver: Resolver::of_project(&project),
            project,
            scripts: Vec::new(),
            number_of_file: FxHashMap::default(),
        }
    }

    /// From what an `import` says to a module's name, which for the game's is its file. Nothing
    /// outside the project has one.
    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        if is_engine_module(importer) {
            return engine::resolve(importer, specifier);
        }
        if specifier == MACRO_MODULE {
            return Some(MACRO_MODULE.to_owned());
        }
        engine::public_module(specifier).or_else(|| self.resolver.resolve(importer, specifier))
    }

    pub fn resolve_required(&self, importer: &str, specifier: &str) -> Option<String> {
        engine::public_module(specifier)
            .or_else(|| self.resolver.resolve_required(importer, specifier))
    }

    pub fn why_absent(&self, specifier: &str) -> Option<String> {
        Some(self.resolver.why_absent(specifier)?.to_string())
    }

    /// The scripts that are modules. Creator's preview loads them all, those of bundles too.
    pub fn scripts(&self) -> Vec<String> {
        let scripts = self.project.scripts().iter();
        let modules = scripts.filter(|file| !plugins::is_plugin(&self.project, file));
        modules.cloned().collect()
    }

    pub fn plugins(&self) -> Vec<String> {
        plugins::in_order(&self.project)
    }

    /// The number by which a [`ScriptSite`] names a file. A new file gets the next one.
    pub fn number(&mut self, file: &str) -> usize {
        if let Some(&number) = self.number_of_file.get(file) {
            return number;
        }
        self.scripts.push(GameScript {
            file: file.into(),
            compiled: None,
        });
        let number = self.scripts.len();
        self.number_of_file.insert(file.into(), number);
        number
    }

    pub fn file(&self, site: ScriptSite) -> Option<&Arc<str>> {
        let index = site.script().checked_sub(1)?;
        Some(&self.scripts.get(index)?.file)
    }

    pub fn place(&self, site: ScriptSite) -> Option<Place> {
        Some(Place {
            file: self.file(site)?.clone(),
            line: site.line(),
        })
    }

    /// From a place in the compiled code. None if it is not in the game's.
    pub fn site_at(&self, file: &str, line: u32, column: u32) -> Option<ScriptSite> {
        let number = *self.number_of_file.get(file)?;
        let compiled = self.scripts[number - 1].compiled.as_ref()?;
        Some(ScriptSite::new(number, compiled.source_line(line, column)))
    }

    /// The innermost frame that is in the game's code.
    pub fn site_in_stack(&self, stack: &str) -> Option<ScriptSite> {
        stack.lines().find_map(|text| self.site_of_frame(text))
    }

    /// A stack frame reads `at name (file:line:column)`, or `at file:line:column`.
    pub fn site_of_frame(&self, text: &str) -> Option<ScriptSite> {
        let text = text.trim_start().strip_prefix("at ")?.trim_end_matches(')');
        let (text, column) = text.rsplit_once(':')?;
        let (name_and_file, line) = text.rsplit_once(':')?;
        let line = line.parse().ok()?;
        let column = column.parse().ok()?;
        // A file's name may hold brackets too, so any of them may be where it starts.
        for (start, bracket) in name_and_file.match_indices('(') {
            let file = &name_and_file[start + bracket.len()..];
            if name_and_file[..start].ends_with(' ')
                && let Some(site) = self.site_at(file, line, column)
            {
                return Some(site);
            }
        }
        self.site_at(name_and_file, line, column)
    }

    /// One of the game's modules.
    fn compile(&mut self, name: &str) -> Result<Arc<CachedModule>, SyntaxError> {
        let source = self.source_of(name)?;
        let number = self.number(name);
        let inputs = self.inputs(number, source);
        let module = match cache::find(name, &inputs) {
            Some(module) => module,
            None => {
                let compiled = transpile_for_creator(name, &inputs)?;
                cache::insert(name, inputs, compiled)
            }
        };
        self.keep(name, module.compiled.clone());
        Ok(module)
    }

    fn inputs(&self, number: usize, source: String) -> Inputs {
        let settings = self.project.script_settings();
        Inputs {
            source,
            number,
            assigns_fields: settings.assigns_fields,
            drops_bare_fields: settings.drops_bare_fields,
        }
    }

    /// Data is made into a CommonJS module that exports it.
    fn source_of(&self, name: &str) -> Result<String, SyntaxError> {
        let data = if name == MACRO_MODULE {
            Ok(self.project.script_settings().macros.clone().into())
        } else if name.ends_with(".json") {
            self.project.read_json(name)
        } else {
            let text = self.project.read_text(name);
            return text.map_err(SyntaxError::of_whole_file);
        };
        let json = data.map_err(SyntaxError::of_whole_file)?.to_string();
        Ok(format!("module.exports=JSON.parse({})", quoted(&json)))
    }

    fn compile_plugin(&mut self, file: &str) -> Result<String, SyntaxError> {
        let code = plugins::code(&self.project, file, &self.source_of(file)?);
        self.keep(file, Arc::new(Compiled::plain(code.clone())));
        Ok(code)
    }

    /// Keeps the way back to the file's lines.
    fn keep(&mut self, file: &str, compiled: Arc<Compiled>) {
        let number = self.number(file);
        self.scripts[number - 1].compiled = Some(compiled);
    }
}

fn transpile_for_creator(name: &str, inputs: &Inputs) -> Result<Compiled, SyntaxError> {
    if inputs.source.len() > LARGEST_SCRIPT_BYTES || nested_too_deeply(&inputs.source).is_some() {
        let why = "the file is too large, or nests too deeply";
        return Err(SyntaxError::of_whole_file(why));
    }
    on_large_stack(|| transpile(name, &rewrite::as_creator_compiles(name, inputs)))
}

/// The parser recurses, and needs more stack than this thread may have left.
fn on_large_stack(
    compile: impl FnOnce() -> Result<Compiled, SyntaxError> + Send,
) -> Result<Compiled, SyntaxError> {
    thread::scope(|scope| {
        let parser = thread::Builder::new()
            .stack_size(PARSER_STACK_BYTES)
            .spawn_scoped(scope, compile)
            .map_err(SyntaxError::of_whole_file)?;
        match parser.join() {
            Ok(outcome) => outcome,
            Err(_panic) => Err(SyntaxError::of_whole_file("it can't be compiled")),
        }
    })
}

impl<'js> Bridge<'_, 'js> {
    /// Gives undefined for a file with an error, which is reported.
    pub fn compile(&self, name: String) -> rquickjs::Result<Value<'js>> {
        if let Some(ours) = engine::load(&self.ctx, &name) {
            return ours;
        }
        let compiled = self.shared.modules.borrow_mut().compile(&name);
        let module = match compiled {
            Ok(module) => module,
            Err(error) => {
                self.report_syntax_error(&name, &error);
                return Ok(Value::new_undefined(self.ctx.clone()));
            }
        };
        let bytecode = match module.bytecode.get() {
            Some(bytecode) => bytecode,
            None => {
                let code = &module.compiled.code;
                let bytecode = bytecode::compile(&self.ctx, &name, code, SourceText::Kept)?;
                module.bytecode.get_or_init(|| bytecode)
            }
        };
        // SAFETY: it was made above, in this run or another.
        unsafe { bytecode::run(&self.ctx, bytecode) }
    }

    pub fn run_plugin(&self, file: String) -> rquickjs::Result<()> {
        let compiled = self.shared.modules.borrow_mut().compile_plugin(&file);
        match compiled {
            Ok(code) => {
                let mut options = EvalOptions::default();
                options.strict = false;
                options.filename = Some(file);
                self.ctx.eval_with_options(code, options)
            }
            Err(error) => {
                self.report_syntax_error(&file, &error);
                Ok(())
            }
        }
    }

    fn report_syntax_error(&self, file: &str, error: &SyntaxError) {
        let number = self.shared.modules.borrow_mut().number(file);
        let remark = Remark::Exception(format!("SyntaxError: {}", error.text));
        self.remark(remark, ScriptSite::new(number, error.line));
    }

    /// The loader imports nothing, so it needs no loader: its generator is just run to the end.
    pub fn start_loader(&self) -> rquickjs::Result<()> {
        let run_to_end: Function<'js> = self
            .ctx
            .eval("(factory) => void [...factory({ export() {} })]")?;
        let loader = self.compile(engine::module_name("loader.ts"))?;
        run_to_end.call((loader,))
    }
}
