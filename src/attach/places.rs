//! Where in the user's code each of a page's sites is: a line if that can be known, or else a
//! method's name.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use percent_encoding::percent_decode_str;

use super::{
    limits,
    report::{Fault, FunctionSite, Site},
    source_maps::{GameFiles, SourceLine, SourceMaps},
    stacks,
};
use crate::{creator::Project, frame::Place, scene::file_name, script::reading::Reading};

#[derive(Clone)]
pub struct KnownSite {
    /// None if only the engine's code was running.
    pub place: Option<Place>,
    /// Of the function. It may be empty.
    pub name: Arc<str>,
}

pub struct Places {
    maps: SourceMaps,
    sources: Sources,
    /// By the page's numbers for them.
    sites: Vec<KnownSite>,
}

/// The user's own scripts, as far as they are known.
#[derive(Default)]
pub struct Sources {
    project: Option<Arc<Project>>,
    /// By file, from source maps.
    pub code: Arc<BTreeMap<String, String>>,
    /// Those that the project has with other text.
    pub changed: BTreeSet<String>,
    /// By file: the line of each method, by its name.
    methods: HashMap<String, HashMap<String, u32>>,
}

impl Places {
    pub fn new(project: Option<Arc<Project>>, files: Box<dyn GameFiles>) -> Self {
        Self {
            maps: SourceMaps::new(files),
            sources: Sources {
                project,
                ..Sources::default()
            },
            sites: Vec::new(),
        }
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn begin_page(&mut self) {
        self.maps.forget();
        self.sites.clear();
        self.sources.changed.clear();
        self.sources.methods.clear();
    }

    pub fn site(&self, number: usize) -> Result<&KnownSite, Fault> {
        let site = self.sites.get(number);
        site.ok_or_else(|| Fault::malformed("sites"))
    }

    pub fn add(&mut self, site: Site) -> Result<(), Fault> {
        if self.sites.len() >= limits::SITES {
            return Err(Fault::TooMuch("sites"));
        }
        let known = match site {
            Site::Stack(mut stack) => {
                limits::shorten(&mut stack, limits::TEXT);
                self.of_stack(&stack)
            }
            Site::Function(mut function) => {
                limits::shorten(&mut function.name, limits::NAME);
                limits::shorten(&mut function.class, limits::NAME);
                self.of_function(&function)
            }
        };
        self.sites.push(known);
        Ok(())
    }

    fn of_stack(&mut self, stack: &str) -> KnownSite {
        let Some(call) = stacks::first_call_of_game(stack) else {
            return KnownSite {
                place: None,
                name: "".into(),
            };
        };
        let path = call.path();
        let line = path.and_then(|path| self.maps.line_of_call(path, call.line, call.column));
        let place = match line {
            Some(line) => self.sources.place_of(&line),
            None if call.function.is_empty() => without_line(file_name(call.address)),
            None => without_line(&format!("{}()", call.function)),
        };
        KnownSite {
            place: Some(place),
            name: call.function.into(),
        }
    }

    fn of_function(&mut self, function: &FunctionSite) -> KnownSite {
        let place = match self.maps.line_of_function(function) {
            Some(line) => Some(self.sources.place_of(&line)),
            None => self.sources.place_of_method(function),
        };
        let FunctionSite { name, class, .. } = function;
        let by_name = match (class.is_empty(), name.is_empty()) {
            (true, true) => "() => {…}".to_owned(),
            (true, false) => format!("{name}()"),
            (false, true) => class.clone(),
            (false, false) => format!("{class}.{name}()"),
        };
        KnownSite {
            place: Some(place.unwrap_or_else(|| without_line(&by_name))),
            name: name.as_str().into(),
        }
    }
}

fn without_line(name: &str) -> Place {
    Place {
        file: name.into(),
        line: Place::NO_LINE,
    }
}

impl Sources {
    fn place_of(&mut self, line: &SourceLine<'_>) -> Place {
        let file = self.file_of(line.source);
        if let Some(text) = line.text
            && self.code.get(&file).is_none_or(|known| known != text)
        {
            Arc::make_mut(&mut self.code).insert(file.clone(), text.to_owned());
        }
        if let Some(text) = line.text
            && let Some(on_disk) = self.text_in_project(&file)
            && !on_disk
                .trim()
                .lines()
                .eq(text.trim_start_matches('\u{feff}').trim().lines())
        {
            self.changed.insert(file.clone());
        }
        Place {
            file: file.into(),
            line: line.number,
        }
    }

    /// A map's source is a path on the machine that built it, so only its end is kept.
    fn file_of(&self, source: &str) -> String {
        let mut path = percent_decode_str(source)
            .decode_utf8_lossy()
            .replace('\\', "/");
        limits::shorten(&mut path, limits::PATH);
        let ends: Vec<&str> = path
            .match_indices("assets/")
            .map(|(at, _)| &path[at..])
            .collect();
        let in_project = ends.iter().find(|end| self.is_script(end));
        in_project
            .or(ends.last())
            .unwrap_or(&file_name(&path))
            .to_string()
    }

    fn is_script(&self, file: &str) -> bool {
        let project = self.project.as_ref();
        project.is_some_and(|project| project.scripts().iter().any(|script| script == file))
    }

    /// A page names the file, so nothing but one of the project's scripts is read.
    fn text_in_project(&self, file: &str) -> Option<String> {
        if !self.is_script(file) {
            return None;
        }
        self.project.as_ref()?.read_text(file).ok()
    }

    /// A release build has no maps, but its classes keep the ids of their files.
    fn place_of_method(&mut self, function: &FunctionSite) -> Option<Place> {
        let file = self.project.as_ref()?.asset(&function.id)?.file;
        if !self.methods.contains_key(&file) {
            let methods = methods_in(&file, self.text_in_project(&file)?);
            self.methods
                .insert(file.clone(), methods.unwrap_or_default());
        }
        let line = *self.methods[&file].get(&function.name)?;
        Some(Place {
            file: file.into(),
            line,
        })
    }
}

fn methods_in(file: &str, text: String) -> Option<HashMap<String, u32>> {
    let reading = Reading::of(vec![(file.to_owned(), text)]).ok()?;
    let source = reading.file(file)?;
    let mut methods = HashMap::new();
    for function in &source.outline().functions {
        if let Some(name) = &function.method_name {
            let line = source.line_number(name.start as u32);
            methods
                .entry(source.text[name.clone()].to_owned())
                .or_insert(line);
        }
    }
    Some(methods)
}
