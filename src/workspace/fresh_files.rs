//! Files that have just been read, to which each state of the user's work is brought over.

use std::sync::Arc;

use super::{
    Version,
    conflicts::{BasedSetting, SceneEdits, SetAside, SettingsFollower},
};
use crate::{
    creator::{Changes, CodeChange, ProjectSave},
    rules::Matrix,
    scene::{Scene, merge::Scope},
};

/// One state of the work without the files that it was done on, as a reload or a recovery copy has it.
pub struct Work {
    pub scene: Arc<Scene>,
    /// What `scene` was made from.
    pub saved: Arc<Scene>,
    /// Those that were in effect, then those that were set aside.
    pub settings: Vec<BasedSetting>,
    pub in_code: Vec<CodeChange>,
    pub waiting: Vec<SceneEdits>,
}

/// Work that has been made again on fresh files.
pub struct Carried {
    pub version: Version,
    /// How many of its edits the files now have themselves.
    pub taken_over: usize,
}

pub struct FreshFiles {
    unchanged: Version,
    /// Most states have the same changes as another, and share the work of making them.
    changed: Vec<(Changes, Version)>,
    follower: SettingsFollower,
}

impl Work {
    pub fn of(version: &Version) -> Self {
        let project = version.project.as_deref();
        let mut settings = project.map_or_else(Vec::new, BasedSetting::all_of);
        for conflict in &version.set_aside.settings {
            settings.push(conflict.setting.clone());
        }
        Self {
            scene: version.scene.clone(),
            saved: version.saved.clone(),
            settings,
            in_code: version.changes().in_code.clone(),
            waiting: version.set_aside.scene_edits(),
        }
    }
}

impl FreshFiles {
    pub fn new(unchanged: Version) -> Self {
        Self {
            unchanged,
            changed: Vec::new(),
            follower: SettingsFollower::default(),
        }
    }

    /// The files with the work's changes to the project, and none of its other edits.
    pub fn with_settings_of(&mut self, work: &Work) -> Carried {
        let followed = self
            .follower
            .follow(&work.settings, self.unchanged.project.as_deref());
        let mut version = self.with_changes(&Changes {
            settings: followed.placed,
            in_code: work.in_code.clone(),
        });
        version.set_aside = SetAside {
            settings: followed.conflicts,
            scenes: Vec::new(),
        };
        Carried {
            version,
            taken_over: followed.taken_over,
        }
    }

    /// The files with all of the work. What finds no place is set aside.
    pub fn with_work(&mut self, work: &Work) -> Carried {
        let Carried {
            mut version,
            mut taken_over,
        } = self.with_settings_of(work);
        let mut scene = Scene::clone(&version.saved);
        let set_aside = &mut version.set_aside;
        taken_over += set_aside.try_edits(&work.saved, &work.scene, Scope::All, &mut scene);
        taken_over += set_aside.try_again(&work.waiting, &version.saved, &mut scene);
        Carried {
            version: version.with_scene(scene),
            taken_over,
        }
    }

    fn with_changes(&mut self, changes: &Changes) -> Version {
        if let Some((_, known)) = self.changed.iter().find(|(known, _)| known == changes) {
            return known.clone();
        }
        let version = self.unchanged.with_changes(changes.clone());
        self.changed.push((changes.clone(), version.clone()));
        version
    }

    /// The same state, told as changes to the files that `save` has written. So undo goes back past
    /// the save.
    pub fn restate(
        &mut self,
        state: &Version,
        save: &ProjectSave,
        saved_matrix: &Matrix,
    ) -> Version {
        // First take the save back, then make the state's own changes.
        let mut changes = Changes {
            settings: save.old_settings.clone(),
            in_code: state.changes().in_code.clone(),
        };
        for change in &state.changes().settings {
            changes.set(change.clone());
        }
        let mut version = Version {
            project: self.with_changes(&changes).project,
            ..state.clone()
        };
        if state.is_project_file {
            version.saved = Arc::new(Scene {
                matrix: saved_matrix.clone(),
                ..Scene::clone(&state.saved)
            });
        }
        version.with_scene(Scene::clone(&state.scene))
    }
}
