//! One state of the user's work: the open scene, and the project with its unsaved changes.
//!
//! A physics property of a Creator scene is always changed in the project, which the scene then
//! follows. That is what makes it last across scenes, and what can be saved. Every other edit of
//! such a scene is the scene's alone.

use std::sync::Arc;

use glam::DVec2 as Vec2;

use super::{code::CodeWork, conflicts::SetAside};
use crate::{
    creator::{Changes, Project},
    diagnose::{kinds::Proposal, pairs::Tweak},
    message::Message,
    scene::{
        self, Body, Collider, ColliderShape, Component, Edit, MaskKind, Node, Prefab, Scene,
        SettingChange, fill_in_identities, merge::Scope, paths_in_new, setting_differences,
    },
};

/// The side of the box that stands for a kind with no prefab.
const KIND_BOX_SIZE: f64 = 48.0;

#[derive(Clone, Debug)]
pub struct Version {
    /// Every change makes a new `Arc`, so `Arc::ptr_eq` tells whether what was worked out from it
    /// still holds.
    pub scene: Arc<Scene>,
    /// The scene as its file has it, with the project's unsaved changes to physics properties.
    pub saved: Arc<Scene>,
    pub project: Option<Arc<Project>>,
    /// The scene is one of the project's own files, and not one of ours that only uses the
    /// project.
    pub is_project_file: bool,
    /// The cocos2d-x project whose kinds the scene has.
    pub code: Option<Arc<CodeWork>>,
    pub set_aside: SetAside,
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        let [own_typed, other_typed] =
            [self, other].map(|version| version.code.as_ref().map(|work| &work.typed));
        self.changes() == other.changes()
            && self.scene == other.scene
            && own_typed == other_typed
            && self.set_aside == other.set_aside
    }
}

impl Version {
    pub fn new(mut scene: Scene, project: Option<Arc<Project>>, is_project_file: bool) -> Self {
        fill_in_identities(&mut scene.nodes);
        let scene = Arc::new(scene);
        Self {
            saved: scene.clone(),
            scene,
            project,
            is_project_file,
            code: None,
            set_aside: SetAside::default(),
        }
    }

    pub fn changes(&self) -> &Changes {
        static NONE: Changes = Changes {
            settings: Vec::new(),
            in_code: Vec::new(),
        };
        self.project
            .as_ref()
            .map_or(&NONE, |project| project.changes())
    }

    /// Whether there is anything to save to the project, or to do in it by hand.
    pub fn has_project_changes(&self) -> bool {
        !self.changes().is_empty()
            || (self.is_project_file && self.scene.matrix != self.saved.matrix)
    }

    /// With nothing else changed.
    pub fn with_scene(&self, scene: Scene) -> Self {
        let scene = if scene == *self.saved {
            self.saved.clone()
        } else {
            Arc::new(scene)
        };
        Self {
            scene,
            ..self.clone()
        }
    }

    /// After an edit of the scene. The physics properties that it changed become changes of the
    /// project.
    pub fn after_edit(&self, scene: Scene) -> Self {
        self.with_scene_and_changes(scene, self.changes().clone())
    }

    fn with_scene_and_changes(&self, scene: Scene, mut changes: Changes) -> Self {
        if self.is_project_file {
            let differences = setting_differences(&self.scene, &scene);
            for change in translate_paths(differences, &scene, &self.saved) {
                changes.set(change);
            }
        }
        self.with_scene(scene).with_changes(changes)
    }

    /// With these changes to the project in place of its own.
    pub fn with_changes(&self, changes: Changes) -> Self {
        let Some(project) = &self.project else {
            return self.clone();
        };
        if changes == *project.changes() {
            return self.clone();
        }
        let project = project.with_changes(changes);
        let version = Self {
            project: Some(project.clone()),
            ..self.clone()
        };
        if self.is_project_file && project.changes().settings != self.changes().settings {
            version.with_settings_of(&project)
        } else {
            version
        }
    }

    /// With the physics properties that the project gives to the scene's file.
    fn with_settings_of(mut self, project: &Arc<Project>) -> Self {
        // A file that has just changed on disk may not load, or not match. The reload that follows
        // catches up with it.
        let Ok(opened) = project.load(self.saved.file()) else {
            return self;
        };
        let differences = setting_differences(&self.saved, &opened.scene);
        if differences.is_empty() {
            return self;
        }
        let mut saved = Scene::clone(&self.saved);
        let mut scene = Scene::clone(&self.scene);
        for change in &differences {
            change.apply(&mut saved.nodes);
        }
        for change in translate_paths(differences, &self.saved, &self.scene) {
            change.apply(&mut scene.nodes);
        }
        self.saved = Arc::new(saved);
        self.with_scene(scene)
    }

    pub fn after_proposal(&self, proposal: &Proposal) -> Result<Self, Message> {
        let mut edits = proposal.edits.clone();
        for &([first, second], meet) in &proposal.cells {
            edits.push(Edit::SetPair {
                first,
                second,
                meet,
            });
        }
        for (row, name) in &proposal.names {
            edits.push(Edit::NameGroup {
                row: *row,
                name: name.clone(),
            });
        }
        let mut scene = Scene::clone(&self.scene);
        Edit::Several(edits).apply(&mut scene)?;
        // A setting may be for a body that one of the edits has added, so those are made first.
        let edited = self.after_edit(scene.clone());
        scene.set_masks(&proposal.masks);
        let mut changes = edited.changes().clone();
        for change in &proposal.settings {
            // The scene holds its own prefabs and its nodes. Any other file is the project's.
            let mut own_prefabs = scene.prefabs.iter_mut();
            if let Some(prefab) = own_prefabs.find(|prefab| prefab.name == change.at.file) {
                change.apply(std::slice::from_mut(&mut prefab.root));
            } else if change.at.file == scene.file() {
                change.apply(&mut scene.nodes);
            } else {
                changes.set(change.clone());
            }
        }
        for change in &proposal.in_code {
            changes.set_in_code(change.clone());
        }
        scene.check()?;
        Ok(edited.with_scene_and_changes(scene, changes))
    }

    /// With one edit that was set aside given up, or all of them.
    pub fn without_conflicts(&self, place: Option<usize>) -> Self {
        let mut version = self.clone();
        version.set_aside.take(place);
        version
    }

    /// With one edit that was set aside made after all, or all of them. Any that can't be stay aside.
    pub fn with_conflicts_forced(&self, place: Option<usize>) -> Self {
        let mut version = self.clone();
        let chosen = version.set_aside.take(place);
        // Oldest first, so that the newest has the last word.
        let mut scene = Scene::clone(&version.scene);
        for edits in chosen.scene_edits().iter().rev() {
            let scope = Scope::Forced(&edits.subjects);
            version
                .set_aside
                .try_edits(&edits.base, &edits.ours, scope, &mut scene);
        }
        let mut version = version.after_edit(scene);
        let mut changes = version.changes().clone();
        for conflict in chosen.settings.into_iter().rev() {
            match conflict.forced() {
                Some(change) => changes.set(change),
                None => version.set_aside.settings.insert(0, conflict),
            }
        }
        version.with_changes(changes)
    }

    /// As the files have it: without the changes to the project, or for a scene of ours, without
    /// any.
    pub fn without_unsaved_changes(&self) -> Self {
        let version = self.with_changes(Changes::default());
        let scene = if self.is_project_file {
            Scene {
                matrix: self.saved.matrix.clone(),
                ..Scene::clone(&version.scene)
            }
        } else {
            Scene {
                rules: self.scene.rules,
                ..Scene::clone(&self.saved)
            }
        };
        version.with_scene(scene)
    }

    /// The scene's own prefabs come before the project's.
    pub fn prefab(&self, name: &str) -> Result<Prefab, Message> {
        if let Some(own) = self.scene.prefabs.iter().find(|prefab| prefab.name == name) {
            return Ok(own.clone());
        }
        match &self.project {
            Some(project) => project.prefab(name),
            None => Err(msg!("window-no-prefab", name = name)),
        }
    }

    /// A cocos2d-x kind gives its masks to the prefab of its name, and is a box if there is none.
    pub fn spawnable(&self, name: &str) -> Result<Node, Message> {
        let kind = self.scene.kinds.iter().find(|kind| kind.name == name);
        let mut node = match (self.prefab(name), kind) {
            (Ok(prefab), _) => prefab.root,
            (Err(_), Some(kind)) => box_of_kind(kind),
            (Err(why), None) => return Err(why),
        };
        let tweak = Tweak {
            masks: kind.map(|kind| kind.masks),
            ..Tweak::default()
        };
        tweak.apply(&mut node);
        Ok(Node {
            active: true,
            prefab: Some(name.to_owned()),
            ..node
        })
    }
}

/// Takes changes that name nodes of `from`, and gives them the paths that those nodes have in `to`,
/// another state of the scene where the user may have renamed or moved them. Those of nodes that it
/// lacks are left out.
fn translate_paths(changes: Vec<SettingChange>, from: &Scene, to: &Scene) -> Vec<SettingChange> {
    if changes.is_empty() {
        return changes;
    }
    let new_paths = paths_in_new(&from.nodes, &to.nodes);
    let parts_at = |scene: &Scene, path: &str| scene::find(&scene.nodes, path).map(Node::parts);
    let mut kept = Vec::new();
    for mut change in changes {
        // A collider is known by its place, which means another once one has been added or removed.
        if let Some(new_path) = new_paths.get(&change.at.node)
            && parts_at(to, new_path) == parts_at(from, &change.at.node)
        {
            change.at.node.clone_from(new_path);
            kept.push(change);
        }
    }
    kept
}

pub fn box_of_kind(kind: &MaskKind) -> Node {
    let collider = Collider {
        shape: ColliderShape::Box {
            size: Vec2::splat(KIND_BOX_SIZE),
        },
        masks: kind.masks,
        ..Collider::default()
    };
    let components = vec![
        Component::Body(Body::default()),
        Component::Collider(collider),
    ];
    Node {
        name: kind.name.clone(),
        components,
        prefab: Some(kind.name.clone()),
        ..Node::default()
    }
}
