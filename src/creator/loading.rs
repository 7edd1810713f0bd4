//! A project's scenes and prefabs, from file to finished scene.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
    sync::Arc,
};

use super::{
    Asset, Opened, Project,
    assets::has_extension,
    graph::{Graph, Saved, in_file},
    holders::{FileHolders, holders_of},
    instances::{self, INSTANCE_OF},
    nodes::{self, OWN_UUID},
    project::lock,
    settings::ProjectSettings,
};
use crate::{
    message::Message,
    rules::parse_creator_version,
    scene::{Origin, Prefab, Scene, Settings, limits},
};

/// Expanded prefabs by file.
#[derive(Debug, Default)]
pub struct GraphCache {
    graphs: HashMap<String, CachedPrefab>,
    weight: usize,
}

#[derive(Clone, Debug)]
struct CachedPrefab {
    graph: Arc<Graph>,
    /// The longest chain of prefabs inside one another that begins with this one.
    levels: usize,
}

impl GraphCache {
    /// Forgets everything once it holds an eighth of what one scene may.
    fn trim(&mut self) {
        if self.weight > limits::VALUES / 8 {
            *self = Self::default();
        }
    }
}

impl Project {
    /// A scene, or a prefab as a scene whose one top node is its root.
    pub fn load(self: &Arc<Self>, file: &str) -> Result<Opened, Message> {
        let mut opened = self.import(file)?;
        if Arc::ptr_eq(self, &self.on_disk()) {
            lock(&self.first_readings)
                .entry(file.to_owned())
                .or_insert_with(|| opened.scene.clone().into());
        }
        opened.project = Some(self.clone());
        opened
            .warnings
            .extend(self.map_warnings(&opened.scene, file));
        Ok(opened)
    }

    /// A scene or prefab without unsaved changes, as it was when this look at the disk first read it.
    /// The addresses of changes mean nodes of this, whatever has been written since.
    pub fn first_reading(&self, file: &str) -> Option<Arc<Scene>> {
        if let Some(unchanged) = &self.unchanged {
            return unchanged.first_reading(file);
        }
        if let Some(scene) = lock(&self.first_readings).get(file) {
            return Some(scene.clone());
        }
        let scene = Arc::new(self.import(file).ok()?.scene);
        lock(&self.first_readings).insert(file.to_owned(), scene.clone());
        Some(scene)
    }

    /// Also gives where each physics property is written.
    pub fn load_with_holders(&self, file: &str) -> Result<(Opened, FileHolders), Message> {
        self.import_with(file, holders_of)
    }

    /// With its own instances expanded.
    pub fn prefab(&self, file: &str) -> Result<Prefab, Message> {
        if let Some(prefab) = lock(&self.prefabs).get(file) {
            return Ok(prefab.clone());
        }
        let mut root = match self.import(file)?.scene.nodes.pop() {
            Some(root) if has_extension(file, &["prefab"]) => root,
            _ => return Err(in_file(file, msg!("creator-not-a-prefab"))),
        };
        // Whatever is spawned from it is an instance too.
        root.prefab = Some(file.to_owned());
        let prefab = Prefab {
            name: file.to_owned(),
            root,
        };
        lock(&self.prefabs).insert(file.to_owned(), prefab.clone());
        Ok(prefab)
    }

    pub(super) fn import(&self, file: &str) -> Result<Opened, Message> {
        self.import_with(file, |_| Ok(()))
            .map(|(opened, ())| opened)
    }

    /// `look` takes from the expanded graph what a scene has no place for.
    fn import_with<T: Send>(
        &self,
        file: &str,
        look: fn(&Graph) -> Result<T, Message>,
    ) -> Result<(Opened, T), Message> {
        lock(&self.graphs).trim();
        limits::with_deep_stack(|| {
            let graph = self.expand(file, &mut Nesting::default())?;
            match self.scene_of(&graph) {
                Ok(opened) => Ok((opened, look(&graph)?)),
                Err(why) => Err(self.fault_of_a_prefab(graph).unwrap_or(why)),
            }
        })
    }

    pub(super) fn graph_without_own_changes(&self, file: &str) -> Result<Graph, Message> {
        limits::with_deep_stack(|| self.expand_instances(file, &mut Nesting::default()))
    }

    /// A bad value in an instance is to be mended in the innermost prefab that has it, if one does.
    fn fault_of_a_prefab(&self, graph: Graph) -> Option<Message> {
        let used: BTreeSet<_> = graph
            .objects
            .into_iter()
            .filter_map(|object| object.text(INSTANCE_OF).map(str::to_owned))
            .collect();
        let fault = |file: &String| {
            let prefab = self.expanded_prefab(file, &mut Nesting::default()).ok()?;
            Some((prefab.weight, self.scene_of(&prefab).err()?))
        };
        // A prefab holds more values than any prefab inside it.
        used.iter()
            .filter_map(fault)
            .min_by_key(|(weight, _)| *weight)
            .map(|(_, why)| why)
    }

    fn scene_of(&self, graph: &Graph) -> Result<Opened, Message> {
        let file = graph.file.as_str();
        let (nodes, warnings) = nodes::import(graph, &self.assets)?;
        let ProjectSettings {
            version,
            rules,
            wasm,
            settings,
            matrix,
            ..
        } = &*self.stored;
        let scene = Scene {
            name: Path::new(file)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            rules: *rules,
            settings: Settings {
                creator_version: version.as_deref().and_then(parse_creator_version),
                ..settings.clone()
            },
            matrix: matrix.clone(),
            nodes,
            origin: Some(Origin {
                project: self.root().to_owned(),
                file: file.to_owned(),
                version: version.clone(),
                wasm: *wasm,
            }),
            ..Scene::default()
        };
        scene.check().map_err(|why| in_file(file, why))?;
        Ok(Opened {
            scene,
            project: None,
            warnings,
        })
    }

    fn expand(&self, file: &str, nesting: &mut Nesting) -> Result<Graph, Message> {
        let mut graph = self.expand_instances(file, nesting)?;
        self.make_changes(&mut graph)?;
        Ok(graph)
    }

    fn expand_instances(&self, file: &str, nesting: &mut Nesting) -> Result<Graph, Message> {
        let mut graph = Graph::parse(&self.read_text(file)?, file)?;
        if let Some(uuid) = self.uuid_of(file) {
            graph.objects[0].set(OWN_UUID, Saved::Text(uuid.into()));
        }
        nesting.files.push(file.to_owned());
        nesting.add(graph.weight)?;
        instances::expand(&mut graph, &mut |uuid| {
            let asset = self
                .asset(uuid)
                .filter(|asset| has_extension(&asset.file, &["prefab"]));
            let Some(Asset { file, .. }) = asset else {
                return Ok(None);
            };
            // What was counted while the prefab was expanded is part of its weight: count it once.
            let held = nesting.weight;
            let prefab = self.expanded_prefab(&file, nesting)?;
            nesting.weight = held;
            nesting.add(prefab.weight)?;
            Ok(Some(prefab))
        })?;
        nesting.files.pop();
        Ok(graph)
    }

    fn expanded_prefab(&self, file: &str, nesting: &mut Nesting) -> Result<Arc<Graph>, Message> {
        let outer_levels = nesting.files.len();
        // One that is too deep here is expanded again, to be refused just as if it were not in the
        // cache. What is in there depends on which files other threads have read first.
        let cached = lock(&self.graphs).graphs.get(file).cloned();
        if let Some(cached) = cached
            && outer_levels + cached.levels <= limits::NESTING + 1
        {
            nesting.deepest = nesting.deepest.max(outer_levels + cached.levels);
            return Ok(cached.graph);
        }
        if let Some(start) = nesting.files.iter().position(|outer| outer == file) {
            let chain = format!("{} → {file}", nesting.files[start..].join(" → "));
            return Err(in_file(
                file,
                msg!("creator-prefab-in-itself", chain = chain),
            ));
        }
        if outer_levels > limits::NESTING {
            return Err(in_file(
                file,
                msg!("scene-too-deep", limit = limits::NESTING),
            ));
        }
        let deepest_before = nesting.deepest;
        nesting.deepest = outer_levels + 1;
        let graph = Arc::new(self.expand(file, nesting)?);
        let levels = nesting.deepest - outer_levels;
        nesting.deepest = nesting.deepest.max(deepest_before);
        if !graph.is_prefab() {
            return Err(in_file(file, msg!("creator-not-a-prefab")));
        }
        let mut cache = lock(&self.graphs);
        cache.trim();
        cache.weight += graph.weight;
        let cached = CachedPrefab {
            graph: graph.clone(),
            levels,
        };
        cache.graphs.insert(file.to_owned(), cached);
        Ok(graph)
    }
}

/// The files that are being expanded, outermost first, and how many values they hold between them.
#[derive(Default)]
struct Nesting {
    files: Vec<String>,
    weight: usize,
    /// The most files that have been open at once, since the innermost was opened.
    deepest: usize,
}

impl Nesting {
    fn add(&mut self, weight: usize) -> Result<(), Message> {
        self.weight += weight;
        match self.files.first() {
            Some(file) if self.weight > limits::VALUES => Err(in_file(
                file,
                msg!("creator-expands-too-far", limit = limits::VALUES),
            )),
            _ => Ok(()),
        }
    }
}
