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
pub mod outline;
mod reference;
mod source;
mod syntax;

use std::{io, panic, sync::Arc, thread};

pub use facts::{
    Act, Assigned, Assignment, Assumption, BodyOperation, ColliderOperation, ContactOperation,
    CopiedVector, Effort, Emitter, EntryPoint, Fact, GroupSpelling, GroupTest, GroupUse,
    GroupValue, HandlerFunction, HitUse, Identities, Identity, NodeOperation, NodeStage, OldApi,
    QueryKind, RayMistake, ScriptClass, ScriptRun, SharedKind, Subscription, Work, WorkKind,
};
pub use highlight::Highlight;
pub use nesting::{PARSER_STACK_BYTES, nested_too_deeply};
pub use reference::{ClassId, ColliderPick, ContactSide, NodeRef, NodeStep, Root, ShapeFilter};
pub use source::{Place, Site, SourceFile, Unread};

use super::resolver::Resolver;
use crate::{cocos2dx, creator::Project, rules::Callback};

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

    /// The sources of a cocos2d-x project, only to be shown. `cocos2dx` has read them.
    pub fn of_sources(sources: &[cocos2dx::Source]) -> Self {
        let mut files: Vec<_> = sources.iter().map(SourceFile::of_source).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self {
            files,
            ..Self::default()
        }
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

    /// The same, whole and as it is written.
    pub fn code(&self, site: Site) -> &str {
        self.files[site.file].code(site)
    }

    /// Whether the site has a part of the place's line.
    pub fn covers(&self, site: Site, place: &Place) -> bool {
        let file = &self.files[site.file];
        file.path == place.file && file.lines_of(site).contains(&place.line)
    }

    /// The run of the handler that this fact subscribes. None if we can't tell which function it is.
    pub fn handler_of(&self, subscribing: &Fact) -> Option<&ScriptRun> {
        // Of several runs that reach one subscription, only the first has its handler followed.
        let declared_at = subscribing.subscription()?.listener.as_ref()?.declared_at;
        self.runs.iter().find(|run| {
            let EntryPoint::Callback(first) = run.moment else {
                return false;
            };
            let first = &self.facts[first];
            run.function == declared_at
                && first.act == subscribing.act
                && self.runs[first.run].owner == self.runs[subscribing.run].owner
        })
    }

    /// The subscription that starts the run, if it is a handler's.
    pub fn subscription_of(&self, run: &ScriptRun) -> Option<&Subscription> {
        match run.moment {
            EntryPoint::Callback(index) => self.facts[index].subscription(),
            _ => None,
        }
    }

    /// Where a handler disables its contact while a field says so, if its class never enables one.
    pub fn disabled_for_good(&self, run: &ScriptRun) -> Option<&Fact> {
        let mut facts = self.facts[run.facts.clone()].iter();
        let disabling = facts.find(|fact| fact.act == Act::DisableByState)?;
        let enables =
            |fact: &Fact| fact.act == Act::EnableContact && self.runs[fact.run].owner == run.owner;
        (!self.facts.iter().any(enables)).then_some(disabling)
    }

    /// The runs of a class's handlers of one callback.
    pub fn handlers_in(
        &self,
        class: Option<ClassId>,
        callback: Callback,
    ) -> impl Iterator<Item = &ScriptRun> {
        self.runs.iter().filter(move |run| {
            let subscription = self.subscription_of(run);
            run.owner == class && subscription.is_some_and(|found| found.callback == callback)
        })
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
        if fact.put_off {
            // By then the handler has returned.
            return None;
        }
        self.subscription_of(&self.runs[fact.run])
    }
}
