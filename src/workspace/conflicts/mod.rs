//! Edits that could not be made again on files that changed. They are set aside until the files allow
//! them, or the user chooses.

mod settings;

use std::sync::Arc;

pub use settings::{BasedSetting, SettingConflict, SettingsFollower};

use crate::{
    rules::Matrix,
    scene::{
        Scene, identities_in_new,
        merge::{Conflict, ConflictWords, Merged, Scope, Subject, merge},
        replace_identities,
    },
};

/// Some of the edits that made one scene out of another.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneEdits {
    pub base: Arc<Scene>,
    pub ours: Arc<Scene>,
    pub subjects: Vec<Subject>,
}

/// The edits of one reload that found no place.
#[derive(Debug, PartialEq)]
pub struct SceneConflicts {
    base: Arc<Scene>,
    ours: Arc<Scene>,
    /// The scene that they were last tried on.
    theirs: Arc<Scene>,
    conflicts: Vec<Conflict>,
}

/// All that is set aside, newest first. A conflict is known by its place in `words`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SetAside {
    pub settings: Vec<SettingConflict>,
    pub scenes: Vec<Arc<SceneConflicts>>,
}

impl SceneConflicts {
    pub fn edits(&self) -> SceneEdits {
        let subjects = self
            .conflicts
            .iter()
            .map(|conflict| conflict.subject.clone());
        SceneEdits {
            base: self.base.clone(),
            ours: self.ours.clone(),
            subjects: subjects.collect(),
        }
    }

    /// None if that leaves none.
    fn with_only(&self, conflicts: Vec<Conflict>) -> Option<Arc<Self>> {
        if conflicts.is_empty() {
            return None;
        }
        Some(Arc::new(Self {
            base: self.base.clone(),
            ours: self.ours.clone(),
            theirs: self.theirs.clone(),
            conflicts,
        }))
    }
}

impl SetAside {
    pub fn len(&self) -> usize {
        let in_scenes = self.scenes.iter().map(|scene| scene.conflicts.len());
        self.settings.len() + in_scenes.sum::<usize>()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each with whether the user's side can be chosen. A property can't be set on what is gone.
    pub fn words(&self, matrix: &Matrix) -> impl Iterator<Item = (ConflictWords, bool)> {
        let settings = self.settings.iter();
        let of_settings =
            settings.map(|conflict| (conflict.words(matrix), conflict.in_file.is_some()));
        let of_scenes = self.scenes.iter().flat_map(|scene| {
            let conflicts = scene.conflicts.iter();
            conflicts.map(|conflict| {
                (
                    conflict.words(&scene.base, &scene.ours, &scene.theirs),
                    true,
                )
            })
        });
        of_settings.chain(of_scenes)
    }

    /// How many of these were not set aside before.
    pub fn count_new(&self, before: &Self) -> usize {
        let mut count = 0;
        for conflict in &self.settings {
            let is_same = |old: &SettingConflict| old.setting.change == conflict.setting.change;
            if !before.settings.iter().any(is_same) {
                count += 1;
            }
        }
        for scene in &self.scenes {
            // Trying again makes copies, so those of one reload are known by their content.
            if !before
                .scenes
                .iter()
                .any(|old| old.ours == scene.ours && old.base == scene.base)
            {
                count += scene.conflicts.len();
            }
        }
        count
    }

    pub fn scene_edits(&self) -> Vec<SceneEdits> {
        self.scenes.iter().map(|scene| scene.edits()).collect()
    }

    /// Makes edits on a scene, and sets aside those that find no place. Gives how many the scene had
    /// already.
    pub fn try_edits(
        &mut self,
        base: &Arc<Scene>,
        ours: &Arc<Scene>,
        scope: Scope,
        scene: &mut Scene,
    ) -> usize {
        let Merged {
            scene: merged,
            conflicts,
            taken_over,
        } = merge(base, ours, scene, scope);
        let theirs = std::mem::replace(scene, merged);
        if !conflicts.is_empty() {
            self.scenes.push(Arc::new(SceneConflicts {
                base: base.clone(),
                ours: ours.clone(),
                theirs: theirs.into(),
                conflicts,
            }));
        }
        taken_over
    }

    /// `scene` is `file` with the user's other edits. Those would hide a likeness, so the nodes are
    /// looked for in the file, and then known by the identities that they have there. Gives how many
    /// of the edits the scene had already.
    pub fn try_again(&mut self, waiting: &[SceneEdits], file: &Scene, scene: &mut Scene) -> usize {
        let mut taken_over = 0;
        for edits in waiting {
            let identities = identities_in_new(&edits.base.nodes, &file.nodes);
            let [base, ours] = [&edits.base, &edits.ours].map(|state| {
                let mut state = Scene::clone(state);
                replace_identities(&mut state.nodes, &identities);
                Arc::new(state)
            });
            taken_over += self.try_edits(&base, &ours, Scope::Only(&edits.subjects), scene);
        }
        taken_over
    }

    /// Takes out the conflict at one place, or all of them.
    pub fn take(&mut self, place: Option<usize>) -> Self {
        let all = std::mem::take(self);
        let Some(place) = place else {
            return all;
        };
        let mut taken = Self::default();
        self.settings = all.settings;
        // The place of the first conflict of the scene at hand.
        let mut first = self.settings.len();
        if place < first {
            taken.settings.push(self.settings.remove(place));
        }
        for scene in all.scenes {
            let mut others = scene.conflicts.clone();
            if (first..first + others.len()).contains(&place) {
                let chosen = others.remove(place - first);
                taken.scenes.extend(scene.with_only(vec![chosen]));
            }
            self.scenes.extend(scene.with_only(others));
            first += scene.conflicts.len();
        }
        taken
    }
}
