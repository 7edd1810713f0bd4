//! The files that a running game's scenes, prefabs and scripts were made from.

use std::{collections::HashMap, sync::Arc};

use crate::{
    attach::{limits, report::AssetReport},
    creator::Project,
    scene::{Component, Foreign, Origin, Scene, Script, file_stem},
};

/// Beyond so many, nothing more is remembered.
const MOST_KNOWN: usize = 4_096;

/// Without a project, or where it has no such asset, a file's name is made up from the asset's.
pub struct Assets {
    project: Option<Arc<Project>>,
    /// By the asset, and whether it is a scene.
    files: HashMap<(AssetReport, bool), Arc<str>>,
    scenes: HashMap<Arc<str>, Arc<Scene>>,
}

impl Assets {
    pub fn new(project: Option<Arc<Project>>) -> Self {
        Self {
            project,
            files: HashMap::new(),
            scenes: HashMap::new(),
        }
    }

    pub fn project(&self) -> Option<&Arc<Project>> {
        self.project.as_ref()
    }

    pub fn file_of(&mut self, mut asset: AssetReport, is_scene: bool) -> Arc<str> {
        limits::shorten(&mut asset.name, limits::NAME);
        limits::shorten(&mut asset.uuid, limits::NAME);
        let key = (asset, is_scene);
        if let Some(known) = self.files.get(&key) {
            return known.clone();
        }
        let (asset, _) = &key;
        let extension = if is_scene { "scene" } else { "prefab" };
        let made_up = || format!("{}.{extension}", asset.name);
        let file: Arc<str> = self.find(asset, is_scene).unwrap_or_else(made_up).into();
        if self.files.len() < MOST_KNOWN {
            self.files.insert(key, file.clone());
        }
        file
    }

    /// By its uuid, or else by its name if only one has that.
    fn find(&self, asset: &AssetReport, is_scene: bool) -> Option<String> {
        let project = self.project.as_ref()?;
        let files = if is_scene {
            project.scenes()
        } else {
            project.prefabs()
        };
        if let Some(found) = project.asset(&asset.uuid)
            && files.contains(&found.file)
        {
            return Some(found.file);
        }
        let mut namesakes = files.iter().filter(|file| file_stem(file) == asset.name);
        let only = namesakes.next()?;
        namesakes.next().is_none().then_some(only.clone())
    }

    /// As the project has it, or else with a name and no nodes.
    pub fn scene(&mut self, asset: AssetReport) -> Arc<Scene> {
        let file = self.file_of(asset, true);
        if let Some(known) = self.scenes.get(&file) {
            return known.clone();
        }
        if let Some(project) = &self.project
            && project.scenes().iter().any(|scene| **scene == *file)
            && let Ok(opened) = project.load(&file)
        {
            let scene = Arc::new(opened.scene);
            self.scenes.insert(file, scene.clone());
            return scene;
        }
        Arc::new(Scene {
            name: file_stem(&file).to_owned(),
            origin: Some(Origin {
                file: file.to_string(),
                ..Origin::default()
            }),
            ..Scene::default()
        })
    }

    /// One whose file is not known goes by its class, as the engine's own components do.
    pub fn script(&self, enabled: bool, mut class: String, id: &str) -> Component {
        if let Some(project) = &self.project
            && let Some(asset) = project.asset(id)
            && project.scripts().contains(&asset.file)
        {
            return Component::Script(Script {
                enabled,
                file: asset.file,
                ..Script::default()
            });
        }
        limits::shorten(&mut class, limits::NAME);
        Component::Foreign(Foreign {
            enabled,
            class,
            ..Foreign::default()
        })
    }
}
