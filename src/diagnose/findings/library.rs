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

/// A script that can't be read as text is left out, and added to `unread`.
fn read_scripts(project: &Project, unread: &mut Vec<Message>) -> Reading {
    let files = project
        .scripts()
        .iter()
        .filter(|file| file.ends_with(".ts") && !file.ends_with(".d.ts"));
    let texts = files.filter_map(|file| {
        Some((
            file.clone(),
            project
                .read_text(file)
                .map_err(|why| unread.push(why))
                .ok()?,
        ))
    });
    Reading::of(texts.collect()).unwrap_or_else(|error| {
        unread.push(msg!("script-engine-failed", cause = error.to_string()));
        Reading::default()
    })
}

impl Library {
    pub fn of(project: Option<Arc<Project>>) -> Self {
        let Some(project) = project else {
            return Self::default();
        };
        let mut library = Self::default();
        for file in project.scenes().iter().chain(project.prefabs()) {
            match project.load_with_holders(file) {
                Ok((opened, holders)) => {
                    library
                        .warnings
                        .extend(opened.warnings.iter().map(|warning| warning.with_file()));
                    library.assets.push((file.clone(), opened.scene.into()));
                    library.holders.insert(file.clone(), holders.into());
                }
                Err(why) => library.unread.push(why),
            }
        }
        Self {
            reading: read_scripts(&project, &mut library.unread).into(),
            project: Some(project),
            ..library
        }
    }

    /// For the same files with unsaved changes. Only the scenes and prefabs that those reach are
    /// read again.
    pub fn with_changes(&self, project: Arc<Project>) -> Self {
        let mut library = self.clone();
        let is_changed = |file: &str| {
            project
                .changes()
                .settings
                .iter()
                .any(|change| change.at.file == file)
        };
        for (file, scene) in &mut library.assets {
            let mut sources = self.holders[file]
                .values()
                .flat_map(|holders| Property::ALL.map(|property| holders.of(property)));
            if !is_changed(file) && !sources.any(|holder| is_changed(&holder.file)) {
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
        Self {
            project: Some(project),
            ..library
        }
    }
}
