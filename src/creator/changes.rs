//! Unsaved changes to a project's scenes and prefabs.
//!
//! They are made as each file is read, so that instances, spawns and other scenes all get them as
//! they would from disk.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Project,
    components::Fields,
    graph::{Graph, Id, Saved},
    holders::{Holder, HolderForm, parts_of, saved_name},
};
use crate::{
    message::Message,
    rules::{Matrix, RuleSet},
    scene::{BodyType, Setting, SettingChange, file_name},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    /// At most one for each property of each address.
    pub settings: Vec<SettingChange>,
    pub in_code: Vec<CodeChange>,
}

/// A value that the user wants, but that these lines of a script set. Scripts are never written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeChange {
    /// What the lines set it on.
    pub subject: String,
    /// Files and line numbers.
    pub lines: Vec<(String, u32)>,
    pub to: Setting,
}

/// A change, held against the files.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingChange {
    pub change: SettingChange,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// The change's own file has the value, so it can be written.
    Held { by: Holder, old: Setting },
    /// The value comes from a prefab, and this instance has no override for it.
    Inherited { old: Setting },
    /// The file, node or component is no longer there. The change waits, in case it comes back.
    Gone,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.settings.is_empty() && self.in_code.is_empty()
    }

    pub fn set(&mut self, change: SettingChange) {
        let is_same = |known: &&mut SettingChange| {
            known.at == change.at && known.to.property() == change.to.property()
        };
        match self.settings.iter_mut().find(is_same) {
            Some(known) => *known = change,
            None => self.settings.push(change),
        }
    }

    pub fn set_in_code(&mut self, change: CodeChange) {
        self.in_code.retain(|known| {
            known.lines != change.lines || known.to.property() != change.to.property()
        });
        self.in_code.push(change);
    }
}

impl CodeChange {
    pub fn describe(&self, matrix: &Matrix) -> Message {
        let name = |(file, line): &(String, u32)| format!("{}:{line}", file_name(file));
        let lines: Vec<_> = self.lines.iter().map(name).collect();
        msg!(
            "pending-in-code",
            lines = lines.join(", "),
            subject = &self.subject,
            property = self.to.property().name(),
            new = self.to.value_text(matrix)
        )
    }
}

impl PendingChange {
    pub fn can_be_written(&self) -> bool {
        matches!(self.target, Target::Held { .. })
    }

    pub fn describe(&self, matrix: &Matrix) -> Message {
        let place = self.change.at.describe();
        let property = self.change.to.property().name();
        let new = self.change.to.value_text(matrix);
        match &self.target {
            Target::Held { old, .. } => {
                msg!(
                    "pending-held",
                    place = place,
                    property = property,
                    old = old.value_text(matrix),
                    new = new
                )
            }
            Target::Inherited { .. } => msg!(
                "pending-inherited",
                place = place,
                property = property,
                new = new
            ),
            Target::Gone => msg!(
                "pending-gone",
                place = place,
                property = property,
                new = new
            ),
        }
    }
}

/// The value as Creator saves it.
pub(super) fn saved_value(setting: Setting) -> Saved {
    match setting {
        Setting::Group(group) => Saved::Number(group.0 as f64),
        Setting::Type(kind) => {
            let number = BodyType::ALL.iter().position(|&known| known == kind);
            Saved::Number(number.unwrap_or_default() as f64)
        }
        Setting::Listens(on) | Setting::Bullet(on) | Setting::Sensor(on) => Saved::Bool(on),
        Setting::Density(number) | Setting::Friction(number) | Setting::Restitution(number) => {
            Saved::Number(number)
        }
    }
}

impl Project {
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// The changed settings, in the order of their files.
    pub fn pending(&self) -> &[PendingChange] {
        &self.pending
    }

    /// The project on disk with these changes, in place of any that this one has. One that changes
    /// nothing is dropped.
    pub fn with_changes(self: &Arc<Self>, changes: Changes) -> Arc<Self> {
        let mut changed = self.fork(changes);
        changed.pending = changed.review();
        changed.changes.settings = changed
            .pending
            .iter()
            .map(|pending| pending.change.clone())
            .collect();
        if changed.changes.is_empty() {
            self.on_disk()
        } else {
            Arc::new(changed)
        }
    }

    /// Holds each change against what its file would say without it.
    pub(super) fn review(&self) -> Vec<PendingChange> {
        let mut by_file = BTreeMap::<&str, Vec<&SettingChange>>::new();
        for change in &self.changes.settings {
            by_file.entry(&change.at.file).or_default().push(change);
        }
        let mut pending = Vec::new();
        for (file, changes) in by_file {
            let graph = self.graph_without_own_changes(file).ok();
            let parts = graph
                .as_ref()
                .and_then(|graph| parts_of(graph).ok())
                .unwrap_or_default();
            let first_reading = self.first_reading(file);
            for change in changes {
                let id = parts.get(&(change.at.node.clone(), change.at.part));
                let target = match (&graph, id) {
                    (Some(graph), Some(&id)) => {
                        target_in(graph, id, change.to).unwrap_or(Target::Gone)
                    }
                    _ => Target::Gone,
                };
                let changes_nothing = match target {
                    // The file may have been written since it was shown, with another node at this path.
                    Target::Held { old, .. } => {
                        let shown = first_reading
                            .as_ref()
                            .and_then(|scene| change.value_in(scene));
                        old == change.to && shown.is_none_or(|shown| shown == old)
                    }
                    Target::Inherited { old } => old == change.to,
                    Target::Gone => false,
                };
                if !changes_nothing {
                    pending.push(PendingChange {
                        change: change.clone(),
                        target,
                    });
                }
            }
        }
        pending
    }

    /// Makes the changes of the graph's own file. Its instances have had their prefabs' already.
    pub(super) fn make_changes(&self, graph: &mut Graph) -> Result<(), Message> {
        let own: Vec<_> = self
            .changes
            .settings
            .iter()
            .filter(|change| change.at.file == graph.file)
            .collect();
        if own.is_empty() {
            return Ok(());
        }
        let parts = parts_of(graph)?;
        for SettingChange { at, to } in own {
            let Some(&id) = parts.get(&(at.node.clone(), at.part)) else {
                continue;
            };
            let property = to.property();
            graph.objects[id].set(saved_name(property), saved_value(*to));
            if let Some(holders) = graph.holders.get_mut(&id)
                && *holders.of(property).file != *at.file
            {
                let missing = Holder {
                    file: at.file.as_str().into(),
                    object: id,
                    form: HolderForm::MissingOverride,
                };
                holders.add_override(property, missing);
            }
        }
        Ok(())
    }
}

fn target_in(graph: &Graph, id: Id, setting: Setting) -> Option<Target> {
    let fields = Fields {
        graph,
        object: graph.object(id),
    };
    // Bodies and colliders refer to no node, so no paths are needed.
    let Ok(Some(component)) = fields.component(|_| None) else {
        return None;
    };
    let old = setting.property().read(&component, RuleSet::default())?;
    let holder = graph.holders.get(&id)?.of(setting.property());
    if *holder.file == *graph.file {
        Some(Target::Held {
            by: holder.clone(),
            old,
        })
    } else {
        Some(Target::Inherited { old })
    }
}
