//! The modules that have been compiled, ours and the game's, and the way from a stack frame to a
//! line of them.

mod assignments;
mod link;
mod resolve;
mod transpile;

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use include_dir::{Dir, include_dir};
pub use resolve::resolve;
use rquickjs::{Result, Value, context::EvalOptions};
use transpile::{Compiled, SyntaxError, transpile};

use super::{bridge::Bridge, sandbox::Site};
use crate::{
    creator::Project,
    frame::{Place, Remark},
    script::reading::{PARSER_STACK_BYTES, nested_too_deeply},
};

static CC: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/cc/src");
/// What the names of our own modules begin with.
const OURS: &str = "cc:";
const LARGEST_SCRIPT: usize = 16 << 20;

pub struct Modules {
    project: Arc<Project>,
    /// The game's. A [`Site`] counts them from 1.
    files: Vec<(Arc<str>, Option<Compiled>)>,
    numbers: HashMap<Arc<str>, usize>,
}

impl Modules {
    pub fn new(project: Arc<Project>) -> Self {
        Self {
            project,
            files: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    pub fn number(&mut self, file: &str) -> usize {
        *self.numbers.entry(file.into()).or_insert_with(|| {
            self.files.push((file.into(), None));
            self.files.len()
        })
    }

    pub fn file(&self, site: Site) -> Option<&Arc<str>> {
        self.files
            .get(site.script().checked_sub(1)?)
            .map(|(file, _)| file)
    }

    pub fn place(&self, site: Site) -> Option<Place> {
        Some(Place {
            file: self.file(site)?.clone(),
            line: site.line(),
        })
    }

    /// From a place in the compiled code. None if it is not in the game's.
    pub fn site_at(&self, file: &str, line: u32, column: u32) -> Option<Site> {
        let number = *self.numbers.get(file)?;
        Some(Site::new(
            number,
            self.files[number - 1].1.as_ref()?.source_line(line, column),
        ))
    }

    /// The innermost frame that is in the game's code. A frame reads `at name (file:line:column)`.
    pub fn site_in_stack(&self, stack: &str) -> Option<Site> {
        stack.lines().find_map(|frame| {
            let mut parts = frame.trim_end_matches(')').rsplitn(3, ':');
            let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            let before = parts.next()?.trim_start().strip_prefix("at ")?;
            // A file's name may hold brackets too.
            let mut files = before
                .match_indices(" (")
                .map(|(at, _)| &before[at + 2..])
                .chain([before]);
            files.find_map(|file| self.site_at(file, line, column))
        })
    }

    fn compile(&mut self, file: &str) -> std::result::Result<String, SyntaxError> {
        let fault = |text: String| SyntaxError { text, line: 1 };
        let source = self
            .project
            .read_text(file)
            .map_err(|why| fault(why.to_string()))?;
        if source.len() > LARGEST_SCRIPT || nested_too_deeply(&source).is_some() {
            return Err(fault(
                "the file is too large, or nests too deeply".to_owned(),
            ));
        }
        let compiled = std::thread::scope(|scope| {
            let parser = std::thread::Builder::new().stack_size(PARSER_STACK_BYTES);
            let work = parser.spawn_scoped(scope, || transpile(file, &source));
            work.map_err(|error| fault(error.to_string()))?
                .join()
                .map_err(|_| fault("it can't be compiled".into()))?
        })?;
        let (number, code) = (self.number(file), compiled.code.clone());
        self.files[number - 1].1 = Some(compiled);
        Ok(code)
    }
}

fn our_code(name: &str) -> Option<&'static str> {
    fn add(folder: &Dir<'_>, all: &mut HashMap<String, String>) {
        folder.dirs().for_each(|inner| add(inner, all));
        for file in folder.files() {
            let name = file.path().to_string_lossy().replace('\\', "/");
            let compiled = file
                .contents_utf8()
                .and_then(|source| transpile(&name, source).ok());
            all.extend(compiled.map(|compiled| (format!("{OURS}{name}"), compiled.code)));
        }
    }
    static ALL: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
        let mut all = HashMap::new();
        add(&CC, &mut all);
        all
    });
    ALL.get(name).map(String::as_str)
}

impl<'js> Bridge<'_, 'js> {
    /// Gives undefined for a file with an error, which is reported.
    pub fn compile(&self, name: String) -> Result<Value<'js>> {
        let code = our_code(&name).map_or_else(
            || self.shared.modules.borrow_mut().compile(&name),
            |it| Ok(it.into()),
        );
        match code {
            Ok(code) => {
                let mut options = EvalOptions::default();
                (options.strict, options.filename) = (false, Some(name));
                self.ctx.eval_with_options(code, options)
            }
            Err(SyntaxError { text, line }) => {
                let site = Site::new(self.shared.modules.borrow_mut().number(&name), line);
                self.remark(Remark::Exception(format!("SyntaxError: {text}")), site);
                Ok(Value::new_undefined(self.ctx.clone()))
            }
        }
    }

    /// The loader imports nothing, so it needs no loader.
    pub fn start_loader(&self) -> Result<()> {
        let run: rquickjs::Function<'js> = self
            .ctx
            .eval("(factory) => void [...factory({ export() {} })]")?;
        run.call((self.compile(format!("{OURS}loader.ts"))?,))
    }
}
