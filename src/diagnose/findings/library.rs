//! A project's scenes, prefabs and scripts, read once for all the checks.

use std::sync::Arc;

use crate::{creator::Project, message::Message, scene::Scene, script::reading::Reading};

#[derive(Default)]
pub struct Library {
    pub project: Option<Arc<Project>>,
    /// Each scene and prefab, by its file.
    pub assets: Vec<(String, Scene)>,
    pub reading: Reading,
    /// Why some files could not be read.
    pub unread: Vec<Message>,
    /// What was left out of those that could.
    pub warnings: Vec<Message>,
}

/// A script that can't be read as text is left out. [`Library::of`] reports those.
pub fn read_scripts(project: &Project) -> Reading {
    read_into(project, &mut Vec::new())
}

fn read_into(project: &Project, unread: &mut Vec<Message>) -> Reading {
    let files = project.scripts().iter().filter(|file| file.ends_with(".ts") && !file.ends_with(".d.ts"));
    let texts =
        files.filter_map(|file| Some((file.clone(), project.read_text(file).map_err(|why| unread.push(why)).ok()?)));
    Reading::of(texts.collect()).unwrap_or_else(|error| {
        unread.push(msg!("script-engine-failed", cause = error.to_string()));
        Reading::default()
    })
}

impl Library {
    pub fn of(project: Option<Arc<Project>>) -> Self {
        let Some(project) = project else { return Self::default() };
        let mut library = Self::default();
        for file in project.scenes().iter().chain(project.prefabs()) {
            match project.load(file) {
                Ok(opened) => {
                    library.warnings.extend(opened.warnings.iter().map(|warning| warning.with_file()));
                    library.assets.push((file.clone(), opened.scene));
                }
                Err(why) => library.unread.push(why),
            }
        }
        Self { reading: read_into(&project, &mut library.unread), project: Some(project), ..library }
    }
}
