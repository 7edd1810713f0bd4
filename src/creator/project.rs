//! A Creator project on disk, as it was when we looked. Contents are read when first asked for.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use super::{
    Asset, GroupUsers, Opened, SpriteFrame,
    assets::{Assets, has_extension},
    graph::{Graph, Saved, in_file},
    instances, json,
    nodes::{self, OWN_UUID},
    settings::{ProjectSettings, SettingsFile},
    sprites::{Frames, frames_in},
};
use crate::{
    message::Message,
    rules::{Matrix, RuleSet},
    scene::{self, Origin, Prefab, Scene, Settings, limits},
};

#[derive(Debug)]
pub struct Project {
    root: PathBuf,
    stored: ProjectSettings,
    assets: Assets,
    graphs: Mutex<GraphCache>,
    prefabs: Mutex<HashMap<String, Prefab>>,
    /// By `.meta` file.
    frames: Mutex<HashMap<String, Frames>>,
    group_users: OnceLock<GroupUsers>,
}

/// Expanded prefabs by file.
#[derive(Debug, Default)]
struct GraphCache {
    graphs: HashMap<String, Arc<Graph>>,
    weight: usize,
}

/// A cache is as good after another thread's panic as before it.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The full path, with links followed, and without the `\\?\` that Windows would show to the user.
pub(super) fn real_path(path: &Path) -> Result<PathBuf, Message> {
    let real = fs::canonicalize(path).map_err(|_| msg!("file-not-found", file = path.display().to_string()))?;
    let plain = real.to_str().and_then(|text| text.strip_prefix(r"\\?\")).filter(|text| text.get(1..2) == Some(":"));
    Ok(plain.map_or_else(|| real.clone(), PathBuf::from))
}

impl Project {
    /// The project that holds this file or folder, or that is this folder.
    pub fn find(path: &Path) -> Result<Arc<Self>, Message> {
        let root = Self::root_above(&real_path(path)?);
        Self::at(root.ok_or_else(|| msg!("creator-no-project", path = path.display().to_string()))?)
    }

    pub(super) fn root_above(path: &Path) -> Option<PathBuf> {
        let is_marked =
            |folder: &&Path| ["settings", "package.json", "project.json"].iter().any(|mark| folder.join(mark).exists());
        let candidates = || path.ancestors().filter(|folder| folder.join("assets").is_dir());
        let unmarked = || candidates().find(|folder| path == *folder || path.starts_with(folder.join("assets")));
        candidates().find(is_marked).or_else(unmarked).map(Path::to_owned)
    }

    pub(super) fn at(root: PathBuf) -> Result<Arc<Self>, Message> {
        let assets = Assets::scan(&root);
        let has_2x_settings = root.join("settings/project.json").exists() && !root.join("settings/v2").exists();
        if assets.scenes.is_empty()
            && (has_2x_settings || assets.files.iter().any(|file| has_extension(file, &["fire"])))
        {
            return Err(msg!("creator-2x", path = root.display().to_string()));
        }
        Ok(Arc::new(Self { stored: ProjectSettings::read(&root)?, assets, ..Self::empty(root) }))
    }

    /// Stands in for the project of a file that has none.
    pub(super) fn empty(root: PathBuf) -> Self {
        let (stored, assets, graphs, prefabs, frames, group_users) = Default::default();
        Self { root, stored, assets, graphs, prefabs, frames, group_users }
    }

    /// The same project as it is on disk now.
    pub fn refreshed(&self) -> Result<Arc<Self>, Message> {
        Self::at(self.root.clone())
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Of the Creator that saved it, such as "3.8.5".
    pub fn version(&self) -> Option<&str> {
        self.stored.version.as_deref()
    }

    pub fn rules(&self) -> RuleSet {
        self.stored.rules
    }

    pub fn settings(&self) -> &Settings {
        &self.stored.settings
    }

    pub fn matrix(&self) -> &Matrix {
        &self.stored.matrix
    }

    pub(super) fn settings_file(&self) -> &SettingsFile {
        &self.stored.file
    }

    /// The first call reads every scene and prefab.
    pub fn group_users(&self) -> &GroupUsers {
        self.group_users.get_or_init(|| GroupUsers::of_project(self))
    }

    /// Like every list of files here: relative to the project, with `/`, and sorted.
    pub fn scenes(&self) -> &[String] {
        &self.assets.scenes
    }

    pub fn prefabs(&self) -> &[String] {
        &self.assets.prefabs
    }

    pub fn scripts(&self) -> &[String] {
        &self.assets.scripts
    }

    /// Everything under `assets` but the `.meta` files.
    pub fn files(&self) -> &[String] {
        &self.assets.files
    }

    pub(super) fn start_scene(&self) -> Option<String> {
        Some(self.asset(self.stored.start_scene.as_deref()?)?.file).filter(|file| self.scenes().contains(file))
    }

    /// The uuid may be shortened, as a script's class is, or name a sub-asset.
    pub fn asset(&self, uuid: &str) -> Option<Asset> {
        self.assets.find(uuid)
    }

    pub fn uuid_of(&self, file: &str) -> Option<&str> {
        self.assets.uuid_of(file)
    }

    pub(super) fn why_missing(&self, uuid: &str, extensions: &[&str]) -> Message {
        self.assets.why_missing(uuid, extensions)
    }

    /// Refuses a name or a link that leads out of the project.
    fn inside(&self, file: &str) -> Result<PathBuf, Message> {
        let path = real_path(&self.root.join(file)).map_err(|_| msg!("file-not-found", file = file))?;
        if path.starts_with(&self.root) { Ok(path) } else { Err(msg!("creator-outside-project", file = file)) }
    }

    pub fn read_text(&self, file: &str) -> Result<String, Message> {
        scene::read_text(&self.inside(file)?, file)
    }

    pub fn read_bytes(&self, file: &str) -> Result<Vec<u8>, Message> {
        scene::read_bytes(&self.inside(file)?, file)
    }

    pub fn sprite_frame(&self, uuid: &str) -> Option<SpriteFrame> {
        let (_, sub_asset) = uuid.split_once('@')?;
        self.with_frames(uuid, |frames| frames.get(sub_asset).cloned())?
    }

    /// The frames of an image or an atlas, by name.
    pub fn sprite_frames(&self, file: &str) -> Vec<SpriteFrame> {
        let all = |frames: &Frames| frames.values().cloned().collect::<Vec<_>>();
        let mut frames = self.uuid_of(file).and_then(|uuid| self.with_frames(uuid, all)).unwrap_or_default();
        frames.sort_by(|a, b| (&a.name, &a.uuid).cmp(&(&b.name, &b.uuid)));
        frames
    }

    fn with_frames<T>(&self, uuid: &str, look: impl FnOnce(&Frames) -> T) -> Option<T> {
        let meta = self.assets.meta_file(uuid)?;
        let read = || {
            let meta = self.read_text(meta).and_then(|text| json::parse(&text, meta));
            frames_in(&meta.unwrap_or_default(), &self.assets)
        };
        Some(look(lock(&self.frames).entry(meta.to_owned()).or_insert_with(read)))
    }

    /// A scene, or a prefab as a scene whose one top node is its root.
    pub fn load(self: &Arc<Self>, file: &str) -> Result<Opened, Message> {
        Ok(Opened { project: Some(self.clone()), ..self.import(file)? })
    }

    /// With its own instances expanded.
    pub fn prefab(&self, file: &str) -> Result<Prefab, Message> {
        if let Some(prefab) = lock(&self.prefabs).get(file) {
            return Ok(prefab.clone());
        }
        let root = self.import(file)?.scene.nodes.pop().filter(|_| has_extension(file, &["prefab"]));
        let prefab =
            Prefab { name: file.to_owned(), root: root.ok_or_else(|| in_file(file, msg!("creator-not-a-prefab")))? };
        lock(&self.prefabs).insert(file.to_owned(), prefab.clone());
        Ok(prefab)
    }

    pub(super) fn import(&self, file: &str) -> Result<Opened, Message> {
        let (nodes, warnings) = limits::with_deep_stack(|| {
            let graph = self.expand(file, &mut Nesting::default())?;
            nodes::import(&graph, &self.assets)
        })?;
        let ProjectSettings { version, rules, wasm, settings, matrix, .. } = &self.stored;
        let scene = Scene {
            name: Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            rules: *rules,
            settings: settings.clone(),
            matrix: matrix.clone(),
            nodes,
            origin: Some(Origin {
                project: self.root.clone(),
                file: file.to_owned(),
                version: version.clone(),
                wasm: *wasm,
            }),
            ..Scene::default()
        };
        scene.check().map_err(|why| in_file(file, why))?;
        Ok(Opened { scene, project: None, warnings })
    }

    fn expand(&self, file: &str, nesting: &mut Nesting) -> Result<Graph, Message> {
        let mut graph = Graph::parse(&self.read_text(file)?, file)?;
        if let Some(uuid) = self.uuid_of(file) {
            graph.objects[0].set(OWN_UUID, Saved::Text(uuid.into()));
        }
        nesting.files.push(file.to_owned());
        nesting.add(graph.weight)?;
        instances::expand(&mut graph, &mut |uuid| {
            let asset = self.asset(uuid).filter(|asset| has_extension(&asset.file, &["prefab"]));
            let Some(Asset { file, .. }) = asset else { return Ok(None) };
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
        if let Some(graph) = lock(&self.graphs).graphs.get(file) {
            return Ok(graph.clone());
        }
        if let Some(start) = nesting.files.iter().position(|outer| outer == file) {
            let chain = format!("{} → {file}", nesting.files[start..].join(" → "));
            return Err(in_file(file, msg!("creator-prefab-in-itself", chain = chain)));
        }
        if nesting.files.len() > limits::NESTING {
            return Err(in_file(file, msg!("scene-too-deep", limit = limits::NESTING)));
        }
        let graph = Arc::new(self.expand(file, nesting)?);
        if !graph.is_prefab() {
            return Err(in_file(file, msg!("creator-not-a-prefab")));
        }
        let mut cache = lock(&self.graphs);
        if cache.weight > limits::VALUES / 2 {
            *cache = GraphCache::default();
        }
        cache.weight += graph.weight;
        cache.graphs.insert(file.to_owned(), graph.clone());
        Ok(graph)
    }
}

/// The files that are being expanded, outermost first, and how many values they hold between them.
#[derive(Default)]
struct Nesting {
    files: Vec<String>,
    weight: usize,
}

impl Nesting {
    fn add(&mut self, weight: usize) -> Result<(), Message> {
        self.weight += weight;
        match self.files.first() {
            Some(file) if self.weight > limits::VALUES => {
                Err(in_file(file, msg!("creator-expands-too-far", limit = limits::VALUES)))
            }
            _ => Ok(()),
        }
    }
}
