//! Which code belongs to which scene, and so to which physics world.
//!
//! A *unit* is a C++ class, or else a file. A scene has all the units that it names, and those that
//! they name, short of other scenes.

use std::collections::{BTreeMap, BTreeSet};

use crate::cocos2dx::{
    constant::Name,
    mentions::Called,
    program::{FunctionId, Program},
    syntax::FunctionForm,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Class(Name),
    File(usize),
}

pub struct Scenes {
    /// Each scene that has a physics world, with all its units.
    all: BTreeMap<Unit, BTreeSet<Unit>>,
    /// The units that make a scene with no physics world.
    without_world: BTreeSet<Unit>,
}

#[derive(Default)]
struct Links {
    /// For each unit, those that it names.
    named: BTreeMap<Unit, BTreeSet<Unit>>,
    /// Those that it makes as a node. A layer may be a scene by itself, and also a part of another.
    made: BTreeMap<Unit, BTreeSet<Unit>>,
}

impl Unit {
    pub fn of(id: FunctionId, program: &Program) -> Self {
        let function = program.functions[id];
        match program.class_of(function) {
            Some(class) => Self::Class(class.clone()),
            None => Self::File(function.span.file),
        }
    }

    pub fn name(&self, program: &Program) -> String {
        match self {
            Self::Class(class) => class.to_string(),
            Self::File(file) => program.sources[*file].stem().to_owned(),
        }
    }

    fn with_bases(&self, program: &Program) -> Vec<Self> {
        match self {
            Self::Class(class) => program
                .lineage(class)
                .into_iter()
                .map(Self::Class)
                .collect(),
            Self::File(_) => vec![self.clone()],
        }
    }
}

impl Scenes {
    pub fn of(program: &Program) -> Self {
        let links = Links::of(program);
        let mut makers = BTreeSet::new();
        let mut are_worlds_themselves = BTreeSet::new();
        let mut without_world = BTreeSet::new();
        for (id, mentions) in program.mentions.iter().enumerate() {
            let unit = Unit::of(id, program);
            if mentions
                .calls
                .iter()
                .any(|called| called.name() == "initWithPhysics")
            {
                are_worlds_themselves.insert(unit.clone());
            }
            if mentions.makes_world {
                makers.insert(unit);
            } else if mentions.makes_scene {
                without_world.insert(unit);
            }
        }
        let is_world = |unit: &Unit| {
            unit.with_bases(program)
                .iter()
                .any(|base| are_worlds_themselves.contains(base))
        };
        makers.extend(links.named.keys().filter(|unit| is_world(unit)).cloned());

        let mut all = BTreeMap::new();
        for scene in &makers {
            let mut units = BTreeSet::new();
            let mut waiting = vec![scene.clone()];
            while let Some(next) = waiting.pop() {
                for unit in next.with_bases(program) {
                    if !units.insert(unit.clone()) {
                        continue;
                    }
                    let is_made = |other: &Unit| {
                        links
                            .made
                            .get(&unit)
                            .is_some_and(|made| made.contains(other))
                    };
                    let is_part = |other: &&Unit| {
                        let is_scene = makers.contains(other) || without_world.contains(other);
                        !is_scene || (is_made(other) && !is_world(other))
                    };
                    waiting.extend(
                        links
                            .named
                            .get(&unit)
                            .into_iter()
                            .flatten()
                            .filter(is_part)
                            .cloned(),
                    );
                }
            }
            all.insert(scene.clone(), units);
        }
        Self { all, without_world }
    }

    /// The scenes that have a unit.
    pub fn around(&self, unit: &Unit) -> BTreeSet<Unit> {
        let having = self.all.iter().filter(|(_, units)| units.contains(unit));
        having.map(|(scene, _)| scene.clone()).collect()
    }

    /// Whether the code shows that no physics world is there for the unit.
    pub fn lacks_world(&self, unit: &Unit) -> bool {
        if self.all.is_empty() {
            !self.without_world.is_empty()
        } else {
            self.without_world.contains(unit) && self.around(unit).is_empty()
        }
    }
}

impl Links {
    fn of(program: &Program) -> Self {
        // Free functions, and the names that Lua's files are known by.
        let mut files_by_name = BTreeMap::<&str, Vec<usize>>::new();
        for (function, mentions) in program.functions.iter().zip(&program.mentions) {
            let file = function.span.file;
            if function.form == FunctionForm::File {
                files_by_name
                    .entry(program.sources[file].stem())
                    .or_default()
                    .push(file);
                for name in mentions
                    .assigned
                    .iter()
                    .filter(|name| program.assigners(name).len() == 1)
                {
                    files_by_name.entry(name).or_default().push(file);
                }
            } else if !program.is_lua(file)
                && program.class_of(function).is_none()
                && function.form != FunctionForm::Prototype
            {
                files_by_name
                    .entry(&function.path.name)
                    .or_default()
                    .push(file);
            }
        }
        let mut links = Self::default();
        for (id, mentions) in program.mentions.iter().enumerate() {
            let unit = Unit::of(id, program);
            let own_file = program.functions[id].span.file;
            let named = links.named.entry(unit.clone()).or_default();
            let calls = mentions.calls.iter();
            for name in mentions
                .names
                .iter()
                .map(|name| &**name)
                .chain(calls.map(Called::name))
            {
                if program.is_class(name) {
                    named.insert(Unit::Class(name.into()));
                }
                let files = files_by_name.get(name).into_iter().flatten();
                named.extend(
                    files
                        .max_by_key(|&&file| program.nearness(own_file, file))
                        .map(|&file| Unit::File(file)),
                );
            }
            if let Unit::Class(class) = &unit {
                let fields = program.fields_of(class).iter();
                named.extend(
                    fields
                        .filter_map(|field| field.class.clone())
                        .map(Unit::Class),
                );
            }
            for called in &mentions.calls {
                if let Called::Of(class, name) = called
                    && &**name == "create"
                {
                    links
                        .made
                        .entry(unit.clone())
                        .or_default()
                        .insert(Unit::Class(class.clone()));
                }
            }
        }
        links
    }
}
