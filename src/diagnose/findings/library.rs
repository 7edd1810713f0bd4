//! A project's scenes, prefabs and scripts, read once for all the checks.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::scripts_of;
use crate::{
    cocos2dx, cores,
    creator::{FileHolders, Opened, Project, names_scene},
    message::Message,
    scene::{Property, Scene, walk},
    script::reading::Reading,
};

#[derive(Clone, Default)]
pub struct Library {
    pub project: Option<Arc<Project>>,
    /// Each scene and prefab, by its file.
    pub assets: Vec<(String, Arc<Scene>)>,
    /// By file.
    pub holders: HashMap<String, Arc<FileHolders>>,
    pub reading: Arc<Reading>,
    /// The scenes that the game comes to from another, by file.
    pub later_scenes: BTreeSet<String>,
    /// Why some files could not be read.
    pub unread: Vec<Message>,
    /// What was left out of those that could.
    pub warnings: Vec<Message>,
}

impl Library {
    pub fn of(project: Option<Arc<Project>>) -> Self {
        match project {
            Some(project) => Self::with_progress(project, || {}),
            None => Self::default(),
        }
    }

    /// `on_read` is called after each scene and prefab, on any thread.
    pub fn with_progress(project: Arc<Project>, on_read: impl Fn() + Sync) -> Self {
        let files = Vec::from_iter(project.scenes().iter().chain(project.prefabs()));
        let load = |file: &&String| {
            let loaded = project.load_with_holders(file);
            on_read();
            loaded
        };
        // The scripts are one long piece of work, so they are begun first.
        let mut unread_scripts = Vec::new();
        let (reading, assets) = cores::join(
            || read_scripts(&project, &mut unread_scripts),
            || cores::map(&files, load),
        );

        let mut library = Self::default();
        library.unread.extend_from_slice(project.gaps());
        library.warnings.extend_from_slice(project.twin_warnings());
        for (file, loaded) in files.into_iter().zip(assets) {
            match loaded {
                Ok((opened, holders)) => library.add_asset(file, opened, holders),
                Err(why) => library.unread.push(why),
            }
        }
        library.unread.append(&mut unread_scripts);
        library.reading = reading.into();
        library.later_scenes = library.find_later_scenes(&project);
        library.project = Some(project);
        library
    }

    /// A cocos2d-x project has only its sources' texts to give.
    pub fn of_code(project: &cocos2dx::Project) -> Self {
        Self {
            reading: Reading::of_sources(&project.sources).into(),
            unread: project.unread.clone(),
            ..Self::default()
        }
    }

    /// The same scenes and prefabs, with the scripts of a project that has other texts for some.
    pub fn with_scripts_of(&self, project: &Arc<Project>) -> Self {
        Self {
            reading: read_scripts(project, &mut Vec::new()).into(),
            ..self.clone()
        }
    }

    /// Those that a script may load, if that script is not the scene's alone, as one that restarts
    /// it is.
    fn find_later_scenes(&self, project: &Project) -> BTreeSet<String> {
        let mut users: HashMap<&str, BTreeSet<&str>> = HashMap::new();
        for (asset, scene) in &self.assets {
            for (_, node) in walk(&scene.nodes) {
                for script in scripts_of(node) {
                    users.entry(&script.file).or_default().insert(asset);
                }
            }
        }
        let scenes = project.scenes_to_start_in();
        let mut later = BTreeSet::new();
        for script in &self.reading.files {
            let may_load_any = works_out_scene_to_load(&script.text);
            let users = users.get(script.path.as_str());
            for scene in scenes.iter().skip(1) {
                let is_used_elsewhere =
                    users.is_none_or(|users| users.iter().any(|user| user != scene));
                if is_used_elsewhere && (may_load_any || names_scene(&script.text, scene)) {
                    later.insert(scene.clone());
                }
            }
        }
        later
    }

    fn add_asset(&mut self, file: &str, opened: Opened, holders: FileHolders) {
        for warning in &opened.warnings {
            self.warnings.push(warning.with_file());
        }
        self.assets.push((file.to_owned(), opened.scene.into()));
        self.holders.insert(file.to_owned(), holders.into());
    }

    /// For the same files with unsaved changes. Only the scenes and prefabs that those reach are
    /// read again.
    pub fn with_changes(&self, project: Arc<Project>) -> Self {
        let mut library = self.clone();
        for (file, scene) in &mut library.assets {
            if !self.is_reached_by_changes(&project, file) {
                continue;
            }
            match project.load_with_holders(file) {
                Ok((opened, holders)) => {
                    *scene = opened.scene.into();
                    library.holders.insert(file.clone(), holders.into());
                }
                Err(why) => library.unread.push(why),
            }
        }
        library.project = Some(project);
        library
    }

    /// Whether a change is to this scene or prefab, or to a prefab from which it takes a setting.
    fn is_reached_by_changes(&self, project: &Project, asset: &str) -> bool {
        let changes = &project.changes().settings;
        let is_changed = |file: &str| changes.iter().any(|change| change.at.file == file);
        if is_changed(asset) {
            return true;
        }
        for holders in self.holders[asset].values() {
            for property in Property::ALL {
                if is_changed(&holders.of(property).file) {
                    return true;
                }
            }
        }
        false
    }
}

/// A script that can't be read as text is left out, and added to `unread`.
fn read_scripts(project: &Arc<Project>, unread: &mut Vec<Message>) -> Reading {
    let mut scripts = Vec::new();
    for file in project.scripts() {
        if !file.ends_with(".ts") || file.ends_with(".d.ts") {
            continue;
        }
        match project.read_text(file) {
            Ok(text) => scripts.push((file.clone(), text)),
            Err(why) => unread.push(why),
        }
    }
    Reading::in_project(scripts, project).unwrap_or_else(|error| {
        unread.push(msg!("script-engine-failed", cause = error.to_string()));
        Reading::default()
    })
}

/// Whether the code gives `loadScene` a name that it has not simply written out, so that it may be
/// any scene's.
fn works_out_scene_to_load(code: &str) -> bool {
    code.split("director.loadScene(").skip(1).any(|rest| {
        let name = rest.split([',', ')']).next().unwrap_or_default().trim();
        let is_written_out = name.starts_with(['"', '\'', '`']) && !name.contains(['+', '$']);
        let is_the_running_one = name.contains("getScene(");
        !is_written_out && !is_the_running_one
    })
}
