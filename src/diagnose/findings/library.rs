//! A project's scenes, prefabs and scripts, read once for all the checks.

use std::{collections::HashMap, sync::Arc};

use crate::{
    creator::{FileHolders, Project},
    message::Message,
    scene::{Property, Scene},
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
    /// Why some files could not be read.
    pub unread: Vec<Message>,
    /// What was left out of those that could.
    pub warnings: Vec<Message>,
}

impl Library {
    pub fn of(project: Option<Arc<Project>>) -> Self {
        let mut library = Self::default();
        let Some(project) = project else {
            return library;
        };
        for file in project.scenes().iter().chain(project.prefabs()) {
            library.add_asset(&project, file);
        }
        library.reading = read_scripts(&project, &mut library.unread).into();
        library.project = Some(project);
        library
    }

    fn add_asset(&mut self, project: &Arc<Project>, file: &str) {
        match project.load_with_holders(file) {
            Ok((opened, holders)) => {
                for warning in &opened.warnings {
                    self.warnings.push(warning.with_file());
                }
                self.assets.push((file.to_owned(), opened.scene.into()));
                self.holders.insert(file.to_owned(), holders.into());
            }
            Err(why) => self.unread.push(why),
        }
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
