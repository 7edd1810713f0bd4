//! Reading a project and checking a scene, which is done on another thread.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    cocos2dx,
    creator::Project,
    diagnose::{
        findings::{Finding, Library, Patch, Scope, survey},
        kinds::Inventory,
    },
    recording::Attachments,
    scene::Scene,
    script::reading::{Reading, SourceFile},
    workspace::{Version, code::CodeWork},
};

/// What is known of the project as a whole.
#[derive(Default)]
pub struct Knowledge {
    /// With the unsaved changes, and without.
    pub library: Library,
    on_disk: Library,
    /// The texts that the library has in the place of their files.
    tried: BTreeMap<String, String>,
    /// While a script can't be parsed: all the scripts, with that one as it was when it last could.
    /// So a slip of the keyboard neither takes findings away nor makes false ones.
    pub(super) last_parsable: Option<Arc<Reading>>,
    /// The cocos2d-x project whose sources the library has.
    code: Option<Arc<cocos2dx::Project>>,
}

/// All that is worked out from one state of the work.
pub(super) struct Survey {
    pub knowledge: Arc<Knowledge>,
    pub findings: Vec<Finding>,
    pub inventories: Inventories,
}

#[derive(Clone, Default)]
pub struct Inventories {
    pub present: Arc<Inventory>,
    /// As the files have it. None if nothing is changed.
    pub saved: Option<Arc<Inventory>>,
}

impl Knowledge {
    /// Files are read again only if they are not those that are known.
    fn updated(&self, project: Option<Arc<Project>>) -> Self {
        let Some(project) = project else {
            return Self::default();
        };
        let is_known = self
            .on_disk
            .project
            .as_ref()
            .is_some_and(|known| known.has_same_files(&project));
        if is_known {
            return Self {
                library: self.on_disk.with_changes(project),
                on_disk: self.on_disk.clone(),
                last_parsable: self.last_parsable.clone(),
                ..Self::default()
            };
        }
        let on_disk = Library::of(Some(project.on_disk()));
        Self {
            last_parsable: self.with_earlier_texts(&project, &on_disk.reading),
            library: on_disk.with_changes(project),
            on_disk,
            ..Self::default()
        }
    }

    fn trying(mut self, tried: BTreeMap<String, String>) -> Self {
        if let Some(project) = &self.library.project
            && !tried.is_empty()
        {
            self.library = self.library.with_scripts_of(&project.with_texts(&tried));
            self.last_parsable = None;
        }
        Self { tried, ..self }
    }

    /// How the scripts that are being tried differ from their files.
    pub fn tried_patches(&self) -> Vec<Patch> {
        let mut patches = Vec::new();
        for (file, text) in &self.tried {
            if let Some(saved) = self.on_disk.reading.file(file) {
                patches.push(Patch::between(file, &saved.text, text.clone()));
            }
        }
        patches
    }

    /// The new scripts, with the known text in place of each that can't be parsed any more. None if
    /// there is no such script.
    fn with_earlier_texts(&self, project: &Arc<Project>, new: &Reading) -> Option<Arc<Reading>> {
        if self.on_disk.project.as_ref()?.root() != project.root() {
            return None;
        }
        let known = self.last_parsable.as_ref().unwrap_or(&self.on_disk.reading);
        let earlier_text = |file: &SourceFile| {
            let earlier = known.file(&file.path)?;
            if file.is_unparsable() && earlier.unread.is_none() {
                Some(&earlier.text)
            } else {
                None
            }
        };
        if new.files.iter().all(|file| earlier_text(file).is_none()) {
            return None;
        }
        let mut scripts = Vec::new();
        for file in &new.files {
            let text = earlier_text(file).unwrap_or(&file.text);
            scripts.push((file.path.clone(), text.clone()));
        }
        Reading::in_project(scripts, project).ok().map(Arc::new)
    }

    /// All that can be found in a scene without running it.
    pub(super) fn findings_in(&self, scene: &Scene) -> Vec<Finding> {
        let Some(reading) = self.last_parsable.clone() else {
            return survey(Scope::Scene(scene), &self.library);
        };
        let library = Library {
            reading,
            ..self.library.clone()
        };
        survey(Scope::Scene(scene), &library)
    }

    pub fn is_of(&self, project: Option<&Arc<Project>>) -> bool {
        self.library.project.as_ref().map(Arc::as_ptr) == project.map(Arc::as_ptr)
    }
}

impl Survey {
    /// A recording's findings are its own. Its code is there to be shown, but it is only a part of
    /// the project's, so nothing is concluded from it.
    pub fn of_recording(
        version: &Version,
        attachments: &Attachments,
        findings: Vec<Finding>,
    ) -> Self {
        let mut inventory = Inventory::of(Scope::Scene(&version.scene), &Library::default());
        inventory.detach(version.scene.file());
        Self {
            knowledge: Arc::new(Knowledge {
                library: attachments.library(),
                ..Knowledge::default()
            }),
            findings,
            inventories: Inventories {
                present: Arc::new(inventory),
                saved: None,
            },
        }
    }

    fn of_code(version: &Version, work: &CodeWork, known: Arc<Knowledge>) -> Self {
        let project = &work.kinds.project;
        let knowledge = if known
            .code
            .as_ref()
            .is_some_and(|own| Arc::ptr_eq(own, project))
        {
            known
        } else {
            Arc::new(Knowledge {
                library: Library::of_code(project),
                code: Some(project.clone()),
                ..Knowledge::default()
            })
        };
        Self {
            findings: work
                .kinds_in(&version.scene)
                .findings(&knowledge.library.reading),
            knowledge,
            inventories: Inventories {
                present: Inventory::of(Scope::Scene(&version.scene), &Library::default()).into(),
                saved: None,
            },
        }
    }

    pub fn of(version: &Version, known: Arc<Knowledge>, tried: BTreeMap<String, String>) -> Self {
        if let Some(work) = &version.code {
            return Self::of_code(version, work, known);
        }
        // With no project there is nothing to know, and what is known may be a recording's code.
        let is_current = version.project.is_some() && known.is_of(version.project.as_ref());
        let knowledge = if is_current && known.tried == tried {
            known
        } else {
            Arc::new(known.updated(version.project.clone()).trying(tried))
        };
        let inventory_of = |version: &Version, library: &Library| {
            let mut inventory = Inventory::of(Scope::Scene(&version.scene), library);
            if !version.is_project_file {
                inventory.detach(version.scene.file());
            }
            Arc::new(inventory)
        };
        let saved = version.without_unsaved_changes();
        let mut inventories = Inventories {
            present: inventory_of(version, &knowledge.library),
            saved: None,
        };
        if saved != *version {
            inventories.saved = Some(inventory_of(&saved, &knowledge.on_disk));
        }
        Self {
            findings: knowledge.findings_in(&version.scene),
            knowledge,
            inventories,
        }
    }
}
