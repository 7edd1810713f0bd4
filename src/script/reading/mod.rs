//! What a project's scripts do to physics, found without running them.
//!
//! Each file is parsed, its scopes are resolved, and it is lowered to a small tree. Every
//! life-cycle method, handler and timer is then followed through the calls that it makes, across
//! files, with stand-ins for values: "the collider on this script's node", "the contact". What
//! comes out is a list of [`Fact`]s. Judging them is left to `diagnose`.

mod facts;
mod follow;
mod highlight;
mod lower;
mod nesting;
mod reference;
mod source;
mod syntax;

use std::{io, panic, sync::Arc, thread};

pub use facts::{
    Act, Assigned, Assignment, Assumption, BodyOperation, ColliderOperation, ContactOperation,
    CopiedVector, Emitter, EntryPoint, Fact, GroupUse, GroupValue, HandlerFunction, Identity,
    NodeOperation, NodeStage, QueryKind, ScriptClass, ScriptRun, SharedKind, Subscription,
};
pub use highlight::Highlight;
pub use nesting::{PARSER_STACK_BYTES, nested_too_deeply};
pub use reference::{ClassId, ColliderPick, ContactSide, NodeRef, NodeStep, Root, ShapeFilter};
pub use source::{Place, Site, SourceFile, Unread};

use super::resolver::Resolver;
use crate::creator::Project;

#[derive(Debug, Default)]
pub struct Reading {
    /// A [`Site`] names its file by its place here.
    pub files: Vec<SourceFile>,
    pub classes: Vec<ScriptClass>,
    pub runs: Vec<ScriptRun>,
    pub facts: Vec<Fact>,
    /// The names of methods that look like contact handlers, and that nothing subscribes or calls.
    pub idle_handlers: Vec<Site>,
}

impl Reading {
    /// Reads scripts, given as their paths relative to the project and their texts. They need not
    /// be on disk: imports are looked for among them alone.
    pub fn of(scripts: Vec<(String, String)>) -> io::Result<Self> {
        let resolver = Resolver::of_files(scripts.iter().map(|(path, _)| path.as_str()));
        Self::with_resolver(scripts, resolver)
    }

    /// The same, with imports followed as in a run of the project: through its import map, and into
    /// its extensions.
    pub fn in_project(scripts: Vec<(String, String)>, project: &Arc<Project>) -> io::Result<Self> {
        Self::with_resolver(scripts, Resolver::of_project(project))
    }

    fn with_resolver(mut scripts: Vec<(String, String)>, resolver: Resolver) -> io::Result<Self> {
        scripts.sort();
        // The parser recurses, and needs more stack than a thread usually has.
        let reader = thread::Builder::new()
            .stack_size(PARSER_STACK_BYTES)
            .spawn(|| Self::read_sorted(scripts, resolver))?;
        match reader.join() {
            Ok(reading) => Ok(reading),
            Err(payload) => panic::resume_unwind(payload),
        }
    }

    fn read_sorted(scripts: Vec<(String, String)>, resolver: Resolver) -> Self {
        let mut files: Vec<_> = scripts
            .into_iter()
            .map(|(path, text)| SourceFile::new(path, text))
            .collect();
        let program = lower::program(&mut files, resolver);
        Self {
            files,
            ..follow::everything(&program)
        }
    }

    /// Its place in [`Self::files`], which are sorted.
    pub fn place_of_file(&self, path: &str) -> Option<usize> {
        self.files
            .binary_search_by(|file| file.path.as_str().cmp(path))
            .ok()
    }

    pub fn file(&self, path: &str) -> Option<&SourceFile> {
        self.place_of_file(path).map(|place| &self.files[place])
    }

    pub fn place(&self, site: Site) -> Place {
        self.files[site.file].place(site)
    }

    /// The code at a site, on one line and cut short, to quote in a message.
    pub fn quote(&self, site: Site) -> String {
        self.files[site.file].quote(site)
    }

    /// The class and its bases, nearest first.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        ScriptClass::lineage(&self.classes, class)
    }

    pub fn facts_of(&self, run: usize) -> &[Fact] {
        &self.facts[self.runs[run].facts.clone()]
    }

    /// The subscription whose handler was running, if one was.
    pub fn handling(&self, fact: &Fact) -> Option<&Subscription> {
        let EntryPoint::Callback(index) = self.runs[fact.run].moment else {
            return None;
        };
        if fact.put_off {
            // By then the handler has returned.
            return None;
        }
        self.facts[index].subscription()
    }
}
