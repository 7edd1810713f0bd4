//! One state of the work on a cocos2d-x project: the part that is shown, and what has been typed in.
//!
//! The changes to masks are not here. They are in the scene's table of kinds, like those to any
//! scene, and so are undone and recovered in the same way.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    cocos2dx::{Field, Part, Project},
    diagnose::code::CodeKinds,
    rules::{Masks, RuleSet},
    scene::{MaskKind, Scene, merge::Scope},
    workspace::{SetAside, Version},
};

/// The values that the code does not tell, by the names of their kinds.
pub type Typed = BTreeMap<(String, Field), u32>;

#[derive(Debug)]
pub struct CodeWork {
    /// As the code has them, and with what has been typed in.
    pub kinds: CodeKinds,
    pub typed: Typed,
}

impl CodeWork {
    pub fn new(project: Arc<Project>, part: Part, rules: Option<RuleSet>, typed: Typed) -> Self {
        let mut kinds = CodeKinds::of(project, part, rules);
        for ((name, field), &value) in &typed {
            let kind = kinds.kinds.iter_mut().find(|kind| kind.name == *name);
            if let Some(kind) = kind.filter(|kind| kind.number(*field).is_none()) {
                kind.set_number(*field, value);
            }
        }
        Self { kinds, typed }
    }

    /// With no changes.
    pub fn into_version(self) -> Version {
        let version = Version::new(self.kinds.scene(), None, false);
        Version {
            code: Some(self.into()),
            ..version
        }
    }

    /// With the masks and the rules of the scene.
    pub fn kinds_in(&self, scene: &Scene) -> CodeKinds {
        let rows = scene.kinds.iter().map(|row| (row.name.as_str(), row.masks));
        CodeKinds {
            rules: scene.rules,
            ..self.kinds.with_masks(rows)
        }
    }
}

/// Brings the user's changes from one state over to a fresh one. Also gives the names of the changed
/// kinds that the fresh one lacks, whose changes are set aside.
pub fn carry_over(old: &Version, fresh: &Version) -> (Version, Vec<String>) {
    let mut changes = Vec::new();
    let mut lost = Vec::new();
    let mut lost_changes = Vec::new();
    let row_of = |scene: &Scene, name: &str| -> Option<MaskKind> {
        scene.kinds.iter().find(|row| row.name == name).cloned()
    };
    for ours in &old.scene.kinds {
        let Some(base) = row_of(&old.saved, &ours.name).filter(|base| base != ours) else {
            continue;
        };
        let Some(theirs) = row_of(&fresh.saved, &ours.name) else {
            lost.push(ours.name.clone());
            lost_changes.push((base, ours.masks));
            continue;
        };
        // Each bit that the user has changed stays so, and the rest are the code's.
        let merged = |field: Field| {
            let [base, ours, theirs] =
                [base.masks, ours.masks, theirs.masks].map(|masks| field.of_masks(masks));
            let changed = if field == Field::Group && base != ours {
                u32::MAX
            } else {
                base ^ ours
            };
            (ours & changed) | (theirs & !changed)
        };
        let masks = Masks {
            group: merged(Field::Group) as i32,
            category: merged(Field::Category),
            contact_test: merged(Field::ContactTest),
            collision: merged(Field::Collision),
        };
        changes.push((theirs, masks));
    }
    let mut scene = Scene {
        kinds: fresh.saved.kinds.clone(),
        prefabs: fresh.saved.prefabs.clone(),
        bit_names: fresh.saved.bit_names.clone(),
        name: fresh.saved.name.clone(),
        rules: if old.scene.rules == old.saved.rules {
            fresh.saved.rules
        } else {
            old.scene.rules
        },
        ..Scene::clone(&old.scene)
    };
    // The user may have made prefabs of their own.
    let is_own =
        |name: &String| row_of(&old.saved, name).is_none() && row_of(&fresh.saved, name).is_none();
    scene.prefabs.extend(
        old.scene
            .prefabs
            .iter()
            .filter(|prefab| is_own(&prefab.name))
            .cloned(),
    );
    scene.set_masks(&changes);

    let mut set_aside = SetAside::default();
    let mut with_lost_changes = Scene::clone(&old.saved);
    with_lost_changes.set_masks(&lost_changes);
    set_aside.try_edits(
        &old.saved,
        &with_lost_changes.into(),
        Scope::All,
        &mut scene,
    );
    set_aside.try_again(&old.set_aside.scene_edits(), &fresh.saved, &mut scene);
    let version = Version {
        set_aside,
        ..fresh.with_scene(scene)
    };
    (version, lost)
}
