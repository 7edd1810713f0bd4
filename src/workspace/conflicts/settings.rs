//! Changes to a project's physics properties, followed into files that have been written since.

use std::{collections::HashMap, sync::Arc};

use crate::{
    creator::Project,
    rules::Matrix,
    scene::{
        self, Address, Node, NodePath, Scene, Setting, SettingChange, guessed_paths_in_new,
        merge::{Clash, ConflictWords, origins_in},
        sure_paths_in_new,
    },
};

/// A change, with the state of its file in which its address holds.
#[derive(Clone, Debug, PartialEq)]
pub struct BasedSetting {
    pub change: SettingChange,
    /// None if that is not known. The address is then taken as it stands.
    pub base: Option<Arc<Scene>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SettingConflict {
    pub setting: BasedSetting,
    /// The component's address today, and the value that the file gives it. None if it is gone.
    pub in_file: Option<SettingChange>,
    /// That may be another component.
    is_guess: bool,
}

/// What became of some changes.
#[derive(Default)]
pub struct FollowedSettings {
    /// At the addresses that their components have now.
    pub placed: Vec<SettingChange>,
    pub conflicts: Vec<SettingConflict>,
    /// How many of them the files have made too.
    pub taken_over: usize,
}

impl BasedSetting {
    pub fn all_of(project: &Project) -> Vec<Self> {
        let mut all = Vec::new();
        for change in &project.changes().settings {
            all.push(Self {
                change: change.clone(),
                base: project.first_reading(&change.at.file),
            });
        }
        all
    }

    fn old_value(&self) -> Option<Setting> {
        self.change.value_in(self.base.as_ref()?)
    }
}

impl SettingConflict {
    /// The user's change, at today's address.
    pub fn forced(&self) -> Option<SettingChange> {
        Some(SettingChange {
            at: self.in_file.as_ref()?.at.clone(),
            to: self.setting.change.to,
        })
    }

    pub fn words(&self, matrix: &Matrix) -> ConflictWords {
        let step = |change: &SettingChange| {
            let property = change.to.property().name();
            let new = change.to.value_text(matrix);
            msg!("change-new-value", property = property, new = new)
        };
        let clash = match &self.in_file {
            Some(found) if self.is_guess => Clash::UnsureWhichNode(found.at.node.clone()),
            Some(_) => Clash::ChangedByBoth,
            None => Clash::RemovedByFile,
        };
        let change = &self.setting.change;
        ConflictWords {
            headline: clash.headline(change.at.describe()),
            ours: vec![step(change)],
            theirs: self.in_file.iter().map(step).collect(),
        }
    }
}

/// Follows changes into one reading of a project. It keeps what it has worked out, since every state of
/// undo asks about the same files.
pub struct SettingsFollower {
    finder: Finder,
    guesser: Finder,
}

impl Default for SettingsFollower {
    fn default() -> Self {
        Self {
            finder: Finder::by(sure_paths_in_new),
            guesser: Finder::by(guessed_paths_in_new),
        }
    }
}

impl SettingsFollower {
    /// Of two changes that come to one property, the earlier in the list is placed.
    pub fn follow(
        &mut self,
        settings: &[BasedSetting],
        project: Option<&Project>,
    ) -> FollowedSettings {
        let mut followed = FollowedSettings::default();
        for setting in settings {
            let wanted = setting.change.to;
            let file = project.and_then(|project| project.first_reading(&setting.change.at.file));
            let in_file = file
                .as_ref()
                .and_then(|file| self.finder.in_file(setting, file));
            let is_free = |found: &SettingChange| {
                let mut placed = followed.placed.iter();
                !placed
                    .any(|other| other.at == found.at && other.to.property() == wanted.property())
            };
            match in_file {
                Some(found)
                    if is_free(&found) && setting.old_value().is_none_or(|old| old == found.to) =>
                {
                    followed.placed.push(SettingChange {
                        to: wanted,
                        ..found
                    });
                }
                Some(found) if found.to == wanted => followed.taken_over += 1,
                in_file => followed.conflicts.push(SettingConflict {
                    setting: setting.clone(),
                    is_guess: in_file.is_none(),
                    in_file: in_file.or_else(|| self.guesser.in_file(setting, file.as_ref()?)),
                }),
            }
        }
        followed
    }
}

/// From the old nodes and the new, to the new path of each old one.
type Matcher = fn(&[Node], &[Node]) -> HashMap<NodePath, NodePath>;

/// Matches the nodes of each state of a file once, however many changes it has.
struct Finder {
    matcher: Matcher,
    /// By the address of the old state, which is held so that no other gets that address.
    paths_now: HashMap<*const Scene, (Arc<Scene>, HashMap<NodePath, NodePath>)>,
}

impl Finder {
    fn by(matcher: Matcher) -> Self {
        Self {
            matcher,
            paths_now: HashMap::new(),
        }
    }

    fn in_file(&mut self, setting: &BasedSetting, file: &Scene) -> Option<SettingChange> {
        let mut found = setting.change.clone();
        if let Some(base) = &setting.base
            && setting.old_value().is_some()
        {
            found.at = self.address_now(&found.at, base, file)?;
        }
        found.to = found.value_in(file)?;
        Some(found)
    }

    fn address_now(&mut self, old: &Address, base: &Arc<Scene>, file: &Scene) -> Option<Address> {
        let (_, paths_now) = self
            .paths_now
            .entry(Arc::as_ptr(base))
            .or_insert_with(|| (base.clone(), (self.matcher)(&base.nodes, &file.nodes)));
        let path = paths_now.get(&old.node)?;
        let old_node = scene::find(&base.nodes, &old.node)?;
        let node = scene::find(&file.nodes, path)?;
        // A collider is known by its place, which changes when an earlier one is removed.
        let old_index = old_node.index_of(old.part)?;
        let origins = origins_in(&old_node.components, &node.components);
        let mut parts = node.parts().into_iter();
        let (part, _) = parts.find(|&(_, index)| origins[index] == Some(old_index))?;
        Some(Address {
            file: old.file.clone(),
            node: path.clone(),
            part,
        })
    }
}
