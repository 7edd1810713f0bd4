//! All of one game's code, with ways to find its functions, classes and constants.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Language, Source, Span,
    constant::Name,
    includes::Includes,
    mentions::{Called, LOADS_SHAPES, Mentions},
    syntax::{Class, Definition, DefinitionForm, Function, FunctionForm, Items, Path, Variable},
};

/// Classes may be made to derive from each other in a circle.
const MOST_BASES: usize = 24;

pub type FunctionId = usize;

pub struct Program<'p> {
    pub sources: &'p [Source],
    pub includes: Includes,
    /// Without nested ones, which count as a part of the function around them.
    pub functions: Vec<&'p Function>,
    /// For each of those.
    pub mentions: Vec<Mentions>,
    by_span: BTreeMap<Span, FunctionId>,
    /// By their class, if they have one, and their name.
    by_path: FxHashMap<(Option<&'p str>, &'p str), Vec<FunctionId>>,
    by_name: FxHashMap<&'p str, Vec<FunctionId>>,
    callers: FxHashMap<Called, Vec<FunctionId>>,
    assigners: FxHashMap<Name, Vec<FunctionId>>,
    mentioned: FxHashSet<Name>,
    classes: BTreeMap<&'p str, Vec<&'p Class>>,
    subclasses: FxHashMap<&'p str, Vec<Name>>,
    namespaces: FxHashSet<&'p str>,
    enums: FxHashSet<&'p str>,
    /// The code of each Lua file, by the file's name.
    modules: FxHashMap<&'p str, Vec<FunctionId>>,
    definitions: FxHashMap<&'p str, Vec<&'p Definition>>,
}

/// Where a name is written, which decides what it means.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub file: usize,
    pub scope: &'a [Name],
}

impl<'p> Program<'p> {
    /// `files` are those of the game, each with its place among the sources.
    pub fn new(sources: &'p [Source], files: &'p [(usize, Items)]) -> Self {
        let mut program = Self {
            sources,
            includes: Includes::of(sources, files),
            functions: Vec::new(),
            mentions: Vec::new(),
            by_span: BTreeMap::new(),
            by_path: FxHashMap::default(),
            by_name: FxHashMap::default(),
            callers: FxHashMap::default(),
            assigners: FxHashMap::default(),
            mentioned: FxHashSet::default(),
            classes: BTreeMap::new(),
            subclasses: FxHashMap::default(),
            namespaces: FxHashSet::default(),
            enums: FxHashSet::default(),
            modules: FxHashMap::default(),
            definitions: FxHashMap::default(),
        };
        for (_, items) in files {
            program.add_types(items);
        }
        for function in files.iter().flat_map(|(_, items)| &items.functions) {
            program.add_function(function);
        }
        program
    }

    fn add_types(&mut self, items: &'p Items) {
        let namespaces = items.namespaces.iter();
        self.namespaces.extend(namespaces.map(|name| &**name));
        for class in &items.classes {
            self.classes.entry(&class.name).or_default().push(class);
            for base in &class.bases {
                let subclasses = self.subclasses.entry(base).or_default();
                subclasses.push(class.name.clone());
            }
        }
        for definition in &items.definitions {
            let namesakes = self.definitions.entry(&definition.path.name).or_default();
            namesakes.push(definition);
            self.enums
                .extend(definition.path.scope.last().map(|name| &**name));
        }
    }

    fn add_function(&mut self, function: &'p Function) {
        let id = self.functions.len();
        let mentions = Mentions::of(function);
        let class = self.class_of(function).map(|class| &**class);
        let name = &*function.path.name;
        self.by_span.insert(function.span, id);
        self.by_path.entry((class, name)).or_default().push(id);
        if function.form != FunctionForm::Prototype {
            self.by_name.entry(name).or_default().push(id);
        }
        if function.form == FunctionForm::File {
            let stem = self.sources[function.span.file].stem();
            self.modules.entry(stem).or_default().push(id);
        }
        if let Some(class) = class {
            // Its header may be missing, or garbled.
            self.classes.entry(class).or_default();
        }
        for called in &mentions.calls {
            self.callers.entry(called.clone()).or_default().push(id);
        }
        for name in &mentions.assigned {
            self.assigners.entry(name.clone()).or_default().push(id);
        }
        self.mentioned.extend(mentions.names.iter().cloned());
        self.functions.push(function);
        self.mentions.push(mentions);
    }

    pub fn code(&self, span: Span) -> &'p str {
        self.sources[span.file].code(span)
    }

    pub fn is_lua(&self, file: usize) -> bool {
        self.sources[file].language == Language::Lua
    }

    pub fn nearness(&self, file: usize, other: usize) -> usize {
        self.sources[file].nearness_to(&self.sources[other])
    }

    /// None for a nested function.
    pub fn id_of(&self, function: &Function) -> Option<FunctionId> {
        self.by_span.get(&function.span).copied()
    }

    /// The one that is not nested.
    pub fn function_around(&self, span: Span) -> Option<&'p Function> {
        let (own, &id) = self.by_span.range(..=span).next_back()?;
        (own.file == span.file).then_some(self.functions[id])
    }

    pub fn loads_shapes(&self) -> bool {
        !self.callers(&Called::Any(LOADS_SHAPES.into())).is_empty()
    }

    pub fn class_of<'f>(&self, function: &'f Function) -> Option<&'f Name> {
        let last = function.path.scope.last()?;
        let is_namespace = self.namespaces.contains(&**last) && !self.is_class(last);
        (!is_namespace).then_some(last)
    }

    /// Whether it is one of the project's own.
    pub fn is_class(&self, name: &str) -> bool {
        self.classes.contains_key(name)
    }

    pub fn is_namespace(&self, name: &str) -> bool {
        self.namespaces.contains(name)
    }

    pub fn is_enum(&self, name: &str) -> bool {
        self.enums.contains(name)
    }

    pub fn modules(&self, stem: &str) -> &[FunctionId] {
        self.modules.get(stem).map_or(&[], Vec::as_slice)
    }

    /// The class and its bases, nearest first.
    pub fn lineage(&self, class: &Name) -> Vec<Name> {
        spread_from(class, MOST_BASES, |name| self.bases(name))
    }

    pub fn bases(&self, class: &str) -> Vec<Name> {
        let namesakes = self.classes.get(class).into_iter().flatten();
        namesakes.flat_map(|class| class.bases.clone()).collect()
    }

    /// The class and all that derive from it.
    pub fn family(&self, class: &Name) -> Vec<Name> {
        spread_from(class, usize::MAX, |name| {
            self.subclasses.get(name).cloned().unwrap_or_default()
        })
    }

    /// Whether one object can be of both.
    pub fn are_related(&self, class: &Name, other: &Name) -> bool {
        self.lineage(class).contains(other) || self.lineage(other).contains(class)
    }

    /// The class's own, in order.
    pub fn fields_of(&self, class: &str) -> &'p [Variable] {
        let first = self.classes.get(class).and_then(|all| all.first());
        first.map_or(&[], |class| &class.fields)
    }

    /// With the class that declares it.
    pub fn field(&self, class: &Name, name: &str) -> Option<(Name, &'p Variable)> {
        self.lineage(class).into_iter().find_map(|owner| {
            let namesakes = self.classes.get(&*owner)?.iter();
            let mut fields = namesakes.flat_map(|class| &class.fields);
            Some((owner, fields.find(|field| &*field.name == name)?))
        })
    }

    /// Of a class itself, or with no class the free ones. Prototypes are among them.
    pub fn functions_named(&self, class: Option<&str>, name: &str) -> Vec<&'p Function> {
        let by_path: &FxHashMap<(Option<&str>, &str), _> = &self.by_path;
        let ids = by_path.get(&(class, name)).into_iter().flatten();
        ids.map(|&id| self.functions[id]).collect()
    }

    /// The function of this name, if the whole program has only one.
    pub fn only_function_named(&self, name: &str) -> Option<&'p Function> {
        match self.by_name.get(name)?[..] {
            [only] => Some(self.functions[only]),
            _ => None,
        }
    }

    pub fn is_constructor(&self, function: &Function) -> bool {
        if self.is_lua(function.span.file) {
            // The one with no name is what `class` is given to make the node with.
            matches!(&*function.path.name, "ctor" | "")
        } else {
            self.class_of(function) == Some(&function.path.name)
        }
    }

    /// The ways in which a call may name the function.
    pub fn names_for(&self, function: &Function) -> Vec<Called> {
        let name = &function.path.name;
        let mut names = vec![Called::Any(name.clone())];
        if function.form == FunctionForm::File {
            return Vec::new();
        }
        if self.is_lua(function.span.file) && self.is_constructor(function) {
            names.extend(["new", "create"].map(|name| Called::Any(name.into())));
        }
        if let Some(outer) = function.path.scope.last() {
            for class in self.family(outer) {
                if self.is_constructor(function) || &**name == "init" {
                    names.push(Called::Maker(class.clone()));
                }
                names.push(Called::Of(class, name.clone()));
            }
        }
        names
    }

    pub fn callers(&self, called: &Called) -> &[FunctionId] {
        self.callers.get(called).map_or(&[], Vec::as_slice)
    }

    /// All that may call it, as far as names tell.
    pub fn callers_of(&self, function: &Function) -> BTreeSet<FunctionId> {
        let names = self.names_for(function);
        names
            .iter()
            .flat_map(|called| self.callers(called))
            .copied()
            .collect()
    }

    /// The functions, and Lua's files, that assign to this name.
    pub fn assigners(&self, name: &str) -> &[FunctionId] {
        self.assigners.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether anything of this name can change while the game runs.
    pub fn is_ever_assigned(&self, name: &str) -> bool {
        let mut assigners = self.assigners(name).iter();
        assigners.any(|&id| self.functions[id].form != FunctionForm::File)
    }

    /// Whether the name is used as a value anywhere, as that of a function is to schedule it.
    pub fn is_mentioned(&self, name: &str) -> bool {
        self.mentioned.contains(name)
    }

    /// What a name outside all functions stands for. There are several where `#if` chooses.
    pub fn definitions(&self, path: &Path, context: Context) -> Vec<&'p Definition> {
        let Some(namesakes) = self.definitions.get(&*path.name) else {
            return Vec::new();
        };
        let mut near: Vec<Name> = context.scope.to_vec();
        if let Some(class) = path.scope.last().or(context.scope.last()) {
            near.extend(self.lineage(class));
        }
        let rank = |definition: &Definition| {
            let scope = &definition.path.scope;
            let file = definition.span.file;
            (
                path.scope.last().is_none_or(|last| scope.contains(last)),
                definition.form != DefinitionForm::ScopedEnumerator || !path.scope.is_empty(),
                definition.value.is_some(),
                !path.scope.is_empty() && scope.ends_with(&path.scope),
                path.scope
                    .iter()
                    .filter(|name| scope.contains(name))
                    .count(),
                scope
                    .iter()
                    .all(|name| !self.is_class(name) || near.contains(name)),
                scope.iter().filter(|name| near.contains(name)).count(),
                file == context.file,
                namesakes.len() > 1 && self.includes.reaches(context.file, file),
                self.nearness(context.file, file),
            )
        };
        let Some(&best) = namesakes.iter().rev().max_by_key(|found| rank(found)) else {
            return Vec::new();
        };
        let is_twin = |other: &&Definition| {
            other.span.file == best.span.file
                && other.path.scope == best.path.scope
                && other.value.is_some() == best.value.is_some()
        };
        namesakes.iter().copied().filter(is_twin).collect()
    }
}

/// A name and all that can be reached from it, nearest first.
fn spread_from(first: &Name, most: usize, next: impl Fn(&str) -> Vec<Name>) -> Vec<Name> {
    let mut seen = BTreeSet::from([first.clone()]);
    let mut all = vec![first.clone()];
    let mut done = 0;
    while done < all.len() && all.len() < most {
        for name in next(&all[done]) {
            if seen.insert(name.clone()) {
                all.push(name);
            }
        }
        done += 1;
    }
    all
}
