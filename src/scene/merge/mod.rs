//! Two sets of changes to one scene, made into one: the user's, and those saved to its file meanwhile.
//!
//! This is a three-way merge. `base` is what both began from, `ours` is the user's, and `theirs` is
//! the file's. Where the two clash, the file has its way and the user's edit is given back as a
//! conflict, which can be tried again later, or forced.

mod conflict;
mod nodes;
mod parts;
mod sides;
#[cfg(test)]
mod tests;
mod tree;
mod values;

pub use conflict::{Clash, Conflict, ConflictWords, Subject};
pub use parts::ScenePart;
pub use values::{ThreeWay, origins_in};

use self::{
    sides::Sides,
    tree::{Key, Tree},
};
use super::Scene;

/// Which of the user's edits to make.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    All,
    Only(&'a [Subject]),
    /// Only these, whatever the file has done.
    Forced(&'a [Subject]),
}

pub struct Merged {
    /// It is valid if `theirs` is.
    pub scene: Scene,
    pub conflicts: Vec<Conflict>,
    /// How many of the edits the file has made too.
    pub taken_over: usize,
}

/// A merge in progress.
struct Merging<'a> {
    sides: &'a Sides,
    scope: Scope<'a>,
    /// It begins as theirs.
    merged: Tree,
    conflicts: Vec<Conflict>,
    taken_over: usize,
}

pub fn merge(base: &Scene, ours: &Scene, theirs: &Scene, scope: Scope) -> Merged {
    let unchanged = |conflicts| Merged {
        scene: theirs.clone(),
        conflicts,
        taken_over: 0,
    };
    if ours == base {
        return unchanged(Vec::new());
    }
    let sides = Sides::new(base, ours, theirs);
    let mut merging = Merging {
        sides: &sides,
        scope,
        merged: sides.theirs.clone(),
        conflicts: Vec::new(),
        taken_over: 0,
    };
    merging.merge_nodes();
    merging.merge_parts();

    let mut scene = merging.merged.into_scene();
    if let Err(why) = scene.check() {
        let subjects = match scope {
            Scope::Forced([Subject::Everything]) => None,
            Scope::All => Some(&[Subject::Everything][..]),
            Scope::Only(subjects) | Scope::Forced(subjects) => Some(subjects),
        };
        if let Some(subjects) = subjects {
            let refusals = subjects.iter().map(|subject| Conflict {
                subject: subject.clone(),
                clash: Clash::NoValidScene(why.clone()),
                path_in_base: None,
                path_in_theirs: None,
            });
            return unchanged(refusals.collect());
        }
        scene = ours.clone();
    }
    Merged {
        scene,
        conflicts: merging.conflicts,
        taken_over: merging.taken_over,
    }
}

impl Merging<'_> {
    fn covers(&self, subject: &Subject) -> bool {
        match self.scope {
            Scope::All => true,
            Scope::Only(subjects) | Scope::Forced(subjects) => {
                subjects.contains(subject) || subjects.contains(&Subject::Everything)
            }
        }
    }

    fn prefers_ours(&self) -> bool {
        matches!(self.scope, Scope::Forced(_))
    }

    fn three_way(&self) -> ThreeWay {
        ThreeWay {
            prefers_ours: self.prefers_ours(),
            has_clashed: false,
        }
    }

    /// A subject has one conflict at most, and none when it is forced.
    fn conflict(&mut self, subject: Subject, key: Key, clash: Clash) {
        let is_known = self.conflicts.iter().any(|known| known.subject == subject);
        if is_known || self.prefers_ours() {
            return;
        }
        let path_in = |tree: &Tree| tree.entries.get(&key).map(|entry| entry.path.clone());
        self.conflicts.push(Conflict {
            subject,
            clash,
            path_in_base: path_in(&self.sides.base),
            path_in_theirs: path_in(&self.sides.theirs),
        });
    }
}
