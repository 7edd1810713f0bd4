//! The format of a recovery copy.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::data_files;
use crate::{
    creator::Changes,
    message::Message,
    scene::{self, Identity, Scene, merge::Subject},
    workspace::{
        Source,
        conflicts::{BasedSetting, SceneEdits},
        fresh_files::Work,
        gallery,
    },
};

/// Version 1 had no `changes`, and version 2 nothing after them.
const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
pub struct RecoveryFile {
    version: u32,
    from: StoredSource,
    /// As scene files: the work, and the scene that it began from.
    scene: String,
    saved: String,
    /// With the settings that were set aside, after the others.
    #[serde(default)]
    changes: Changes,
    /// Of the nodes of those two scenes, parents first.
    #[serde(default)]
    identities: [Vec<Identity>; 2],
    /// What the next two fields refer to, by place.
    #[serde(default)]
    other_scenes: Vec<StoredScene>,
    /// From the place of a setting among the changes, to its file as it was.
    #[serde(default)]
    bases_of_settings: BTreeMap<usize, usize>,
    #[serde(default)]
    set_aside: Vec<StoredEdits>,
}

#[derive(Serialize, Deserialize)]
struct StoredScene {
    text: String,
    identities: Vec<Identity>,
}

#[derive(Serialize, Deserialize)]
struct StoredEdits {
    base: usize,
    ours: usize,
    subjects: Vec<Subject>,
}

/// A [`Source`] as the file has it.
#[derive(Serialize, Deserialize)]
pub enum StoredSource {
    Untitled,
    File(String),
    Gallery(String),
}

impl StoredSource {
    fn into_source(self) -> Source {
        match self {
            Self::Untitled => Source::Untitled,
            Self::File(path) => Source::File(path.into()),
            Self::Gallery(name) => gallery::named(&name).map_or(Source::Untitled, Source::Gallery),
        }
    }
}

fn identities_in(scene: &Scene) -> Vec<Identity> {
    let nodes = scene::walk(&scene.nodes).into_iter();
    nodes.map(|(_, node)| node.identity.0).collect()
}

fn read_scene(text: &str, identities: &[Identity], file: &str) -> Result<Arc<Scene>, Message> {
    let mut scene = scene::read(text, file)?;
    scene::set_identities(&mut scene.nodes, identities);
    Ok(scene.into())
}

impl RecoveryFile {
    pub fn of(from: StoredSource, work: &Work) -> Self {
        let mut others = Vec::<Arc<Scene>>::new();
        let mut place_of = |scene: &Arc<Scene>| {
            let known = others.iter().position(|other| Arc::ptr_eq(other, scene));
            known.unwrap_or_else(|| {
                others.push(scene.clone());
                others.len() - 1
            })
        };
        let mut changes = Changes {
            settings: Vec::new(),
            in_code: work.in_code.clone(),
        };
        let mut bases_of_settings = BTreeMap::new();
        for (place, setting) in work.settings.iter().enumerate() {
            changes.settings.push(setting.change.clone());
            if let Some(base) = &setting.base {
                bases_of_settings.insert(place, place_of(base));
            }
        }
        let mut set_aside = Vec::new();
        for edits in &work.waiting {
            set_aside.push(StoredEdits {
                base: place_of(&edits.base),
                ours: place_of(&edits.ours),
                subjects: edits.subjects.clone(),
            });
        }
        let other_scenes = others.iter().map(|scene| StoredScene {
            text: scene::write(scene),
            identities: identities_in(scene),
        });
        Self {
            version: VERSION,
            from,
            scene: scene::write(&work.scene),
            saved: scene::write(&work.saved),
            changes,
            identities: [identities_in(&work.scene), identities_in(&work.saved)],
            other_scenes: other_scenes.collect(),
            bases_of_settings,
            set_aside,
        }
    }

    pub fn read(path: &Path) -> Result<(Source, Work), Message> {
        let copy: Self = data_files::read(path, VERSION)?;
        let name = path.display().to_string();
        let mut others = Vec::new();
        for stored in &copy.other_scenes {
            others.push(read_scene(&stored.text, &stored.identities, &name)?);
        }
        let other_at = |place: usize| {
            let damaged = || msg!("editing-copy-damaged", file = &name);
            others.get(place).cloned().ok_or_else(damaged)
        };
        let mut settings = Vec::new();
        for (place, change) in copy.changes.settings.into_iter().enumerate() {
            let base = copy.bases_of_settings.get(&place);
            let base = base.map(|&base| other_at(base)).transpose()?;
            settings.push(BasedSetting { change, base });
        }
        let mut waiting = Vec::new();
        for edits in copy.set_aside {
            waiting.push(SceneEdits {
                base: other_at(edits.base)?,
                ours: other_at(edits.ours)?,
                subjects: edits.subjects,
            });
        }
        let work = Work {
            scene: read_scene(&copy.scene, &copy.identities[0], &name)?,
            saved: read_scene(&copy.saved, &copy.identities[1], &name)?,
            settings,
            in_code: copy.changes.in_code,
            waiting,
        };
        Ok((copy.from.into_source(), work))
    }
}
