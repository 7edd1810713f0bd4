//! A Creator project on disk, as it was when we looked, with any unsaved changes. Contents are read
//! when first asked for.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    Asset, Changes, Holder, HolderForm, PendingChange, SpriteFrame,
    assets::{Assets, Mount, has_extension},
    json,
    json_text::FieldLines,
    loading::GraphCache,
    settings::{ProjectSettings, ScriptSettings, SettingsGap},
    sprites::{Frames, frames_in},
    with_games_below,
};
use crate::{
    message::Message,
    rules::{Matrix, RuleSet},
    scene::{self, Prefab, Property, Scene},
};

#[derive(Debug, Default)]
pub struct Project {
    root: PathBuf,
    pub(super) stored: Arc<ProjectSettings>,
    pub(super) assets: Arc<Assets>,
    pub(super) graphs: Mutex<GraphCache>,
    pub(super) prefabs: Mutex<HashMap<String, Prefab>>,
    /// By file: the scenes that were opened, and the scenes and prefabs that have been changed.
    pub(super) first_readings: Mutex<HashMap<String, Arc<Scene>>>,
    /// By `.meta` file.
    frames: Mutex<HashMap<String, Frames>>,
    /// By scene or prefab.
    lines: Mutex<HashMap<String, FieldLines>>,
    pub(super) changes: Changes,
    pub(super) pending: Vec<PendingChange>,
    /// The same project without the changes, unless this is it.
    pub(super) unchanged: Option<Arc<Self>>,
    /// Texts that stand in for files: to check a save before it is written, or to try a fix.
    pub(super) drafts: HashMap<String, String>,
}

/// A cache is as good after another thread's panic as before it.
pub(super) fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The full path, with links followed, and without the `\\?\` that Windows would show to the user.
pub(super) fn real_path(path: &Path) -> Result<PathBuf, Message> {
    let real = fs::canonicalize(path)
        .map_err(|_| msg!("file-not-found", file = path.display().to_string()))?;
    // The prefix can go only before a drive's letter, and not before a network share.
    if let Some(plain) = real.to_str().and_then(|text| text.strip_prefix(r"\\?\"))
        && plain.get(1..2) == Some(":")
    {
        return Ok(plain.into());
    }
    Ok(real)
}

impl Project {
    /// The project that holds this file or folder, or that is this folder.
    pub fn find(path: &Path) -> Result<Arc<Self>, Message> {
        let root = Self::root_above(&real_path(path)?);
        let no_project = msg!("creator-no-project", path = path.display().to_string());
        Self::at(root.ok_or_else(|| with_games_below(path, no_project))?)
    }

    /// Whether a scene, a prefab or a folder is one of this project's.
    pub fn holds(&self, path: &Path) -> bool {
        real_path(path)
            .ok()
            .and_then(|path| Self::root_above(&path))
            .is_some_and(|root| root == self.root)
    }

    /// Whether the folder has `assets` and a mark of a project.
    pub fn is_root(folder: &Path) -> bool {
        const MARKS: [&str; 3] = ["settings", "package.json", "project.json"];
        folder.join("assets").is_dir() && MARKS.iter().any(|mark| folder.join(mark).exists())
    }

    /// The nearest folder that has `assets` and a mark of a project. Failing that, the nearest that
    /// is `path` or has it in its `assets`.
    pub fn root_above(path: &Path) -> Option<PathBuf> {
        let mut unmarked = None;
        for folder in path.ancestors() {
            let assets = folder.join("assets");
            if !assets.is_dir() {
                continue;
            }
            if Self::is_root(folder) {
                return Some(folder.to_owned());
            }
            if unmarked.is_none() && (path == folder || path.starts_with(assets)) {
                unmarked = Some(folder.to_owned());
            }
        }
        unmarked
    }

    pub(super) fn at(root: PathBuf) -> Result<Arc<Self>, Message> {
        let assets = Assets::scan(&root);
        let has_2x_settings =
            root.join("settings/project.json").exists() && !root.join("settings/v2").exists();
        let has_2x_scenes = || {
            assets
                .files
                .iter()
                .any(|file| has_extension(file, &["fire"]))
        };
        if assets.scenes.is_empty() && (has_2x_settings || has_2x_scenes()) {
            return Err(msg!("creator-2x", path = root.display().to_string()));
        }
        Ok(Arc::new(Self {
            stored: ProjectSettings::read(&root)?.into(),
            assets: assets.into(),
            ..Self::empty(root)
        }))
    }

    /// Stands in for the project of a file that has none.
    pub(super) fn empty(root: PathBuf) -> Self {
        Self {
            root,
            ..Self::default()
        }
    }

    /// The same project with other changes, and with nothing read yet.
    pub(super) fn fork(self: &Arc<Self>, changes: Changes) -> Self {
        Self {
            stored: self.stored.clone(),
            assets: self.assets.clone(),
            changes,
            unchanged: Some(self.on_disk()),
            ..Self::empty(self.root.clone())
        }
    }

    /// The same project and changes, with these texts in the place of their files.
    pub fn with_texts(self: &Arc<Self>, texts: &BTreeMap<String, String>) -> Arc<Self> {
        if texts.is_empty() {
            return self.clone();
        }
        Arc::new(Self {
            drafts: texts.clone().into_iter().collect(),
            pending: self.pending.clone(),
            ..self.fork(self.changes.clone())
        })
    }

    /// The project without its unsaved changes.
    pub fn on_disk(self: &Arc<Self>) -> Arc<Self> {
        self.unchanged.as_ref().unwrap_or(self).clone()
    }

    /// Whether the two come from one look at the disk, whatever their changes.
    pub fn has_same_files(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.assets, &other.assets)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn rules(&self) -> RuleSet {
        self.stored.rules
    }

    pub fn matrix(&self) -> &Matrix {
        &self.stored.matrix
    }

    pub fn settings_gap(&self) -> Option<SettingsGap> {
        self.stored.gap
    }

    /// The line of its file on which a holder has the group, or else the line where its object
    /// begins.
    pub fn line_of_group(&self, holder: &Holder) -> Option<u32> {
        if let Some(unchanged) = &self.unchanged {
            return unchanged.line_of_group(holder);
        }
        if holder.form == HolderForm::MissingOverride {
            return None;
        }
        let read = || {
            FieldLines::of(
                &self.read_text(&holder.file).unwrap_or_default(),
                &["_group", "value"],
            )
        };
        lock(&self.lines)
            .entry(holder.file.to_string())
            .or_insert_with(read)
            .line(holder.object, holder.field(Property::Group))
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

    /// Why some folders of assets could not be looked into.
    pub fn gaps(&self) -> &[Message] {
        &self.assets.gaps
    }

    /// Of files that share a uuid.
    pub fn twin_warnings(&self) -> &[Message] {
        &self.assets.twin_warnings
    }

    /// Creator's, such as 3.8.3.
    pub fn version(&self) -> Option<&str> {
        self.stored.version.as_deref()
    }

    pub fn script_settings(&self) -> &ScriptSettings {
        &self.stored.scripts
    }

    /// The folders that extensions add to the assets.
    pub fn mounts(&self) -> &[Mount] {
        &self.assets.mounts
    }

    /// Everything under `assets` and the mounts but the `.meta` files.
    pub fn files(&self) -> &[String] {
        &self.assets.files
    }

    pub(super) fn start_scene(&self) -> Option<String> {
        let uuid = self.stored.start_scene.as_deref()?;
        let file = self.asset(uuid)?.file;
        self.scenes().contains(&file).then_some(file)
    }

    /// The uuid may be shortened, as a script's class is, or name a sub-asset.
    pub fn asset(&self, uuid: &str) -> Option<Asset> {
        self.assets.find(uuid)
    }

    pub fn uuid_of(&self, file: &str) -> Option<&str> {
        self.assets.uuid_of(file)
    }

    /// Refuses a name or a link that leads out of the project.
    pub(super) fn inside(&self, file: &str) -> Result<PathBuf, Message> {
        let path =
            real_path(&self.root.join(file)).map_err(|_| msg!("file-not-found", file = file))?;
        if path.starts_with(&self.root) {
            Ok(path)
        } else {
            Err(msg!("creator-outside-project", file = file))
        }
    }

    pub fn read_text(&self, file: &str) -> Result<String, Message> {
        match self.drafts.get(file) {
            Some(draft) => Ok(draft.clone()),
            None if [".ts", ".js"].iter().any(|end| file.ends_with(end)) => {
                scene::read_code(&self.inside(file)?, file)
            }
            None => scene::read_text(&self.inside(file)?, file),
        }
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
        let mut frames = self
            .uuid_of(file)
            .and_then(|uuid| self.with_frames(uuid, all))
            .unwrap_or_default();
        frames.sort_by(|a, b| (&a.name, &a.uuid).cmp(&(&b.name, &b.uuid)));
        frames
    }

    fn with_frames<T>(&self, uuid: &str, look: impl FnOnce(&Frames) -> T) -> Option<T> {
        let meta = self.assets.meta_file(uuid)?;
        let read = || {
            let meta = self
                .read_text(meta)
                .and_then(|text| json::parse(&text, meta));
            frames_in(&meta.unwrap_or_default(), &self.assets)
        };
        let mut cache = lock(&self.frames);
        let frames = cache.entry(meta.to_owned()).or_insert_with(read);
        Some(look(frames))
    }
}
