//! The user's edits of all but the nodes, made again on the file's scene.

use serde::{Deserialize, Serialize};

use super::{
    Clash, Merging, Subject,
    tree::{ROOT, keys_named_in},
    values::ThreeWay,
};
use crate::{rules::Matrix, scene::Scene};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ScenePart {
    Settings,
    Groups,
    Probes,
    Handlers,
    /// With the table of cocos2d-x kinds, whose masks the prefabs share.
    Prefabs,
}

impl ScenePart {
    const ALL: [Self; 5] = [
        Self::Settings,
        Self::Groups,
        Self::Probes,
        Self::Handlers,
        Self::Prefabs,
    ];

    /// `theirs` with this part merged.
    fn merge(self, three_way: &mut ThreeWay, base: &Scene, ours: &Scene, theirs: &Scene) -> Scene {
        let mut merged = theirs.clone();
        match self {
            Self::Settings => {
                merged.name = three_way.whole(&base.name, &ours.name, &theirs.name);
                merged.rules = three_way.whole(&base.rules, &ours.rules, &theirs.rules);
                merged.settings =
                    three_way.fields(&base.settings, &ours.settings, &theirs.settings);
            }
            Self::Groups => {
                merged.matrix = matrix(three_way, &base.matrix, &ours.matrix, &theirs.matrix);
                merged.bit_names =
                    three_way.fields(&base.bit_names, &ours.bit_names, &theirs.bit_names);
            }
            Self::Probes => {
                merged.probes = three_way.list(&base.probes, &ours.probes, &theirs.probes);
            }
            Self::Handlers => {
                merged.handlers = three_way.list(&base.handlers, &ours.handlers, &theirs.handlers);
            }
            Self::Prefabs => {
                merged.prefabs = three_way.list(&base.prefabs, &ours.prefabs, &theirs.prefabs);
                merged.kinds = three_way.list(&base.kinds, &ours.kinds, &theirs.kinds);
                merged.spawn_on_click = three_way.list(
                    &base.spawn_on_click,
                    &ours.spawn_on_click,
                    &theirs.spawn_on_click,
                );
            }
        }
        merged
    }
}

/// A cell is on or off, so only names can clash.
fn matrix(three_way: &mut ThreeWay, base: &Matrix, ours: &Matrix, theirs: &Matrix) -> Matrix {
    let mut merged = theirs.with_changes(base, ours);
    for (row, name) in merged.names.iter_mut().enumerate() {
        *name = three_way.whole(&base.names[row], &ours.names[row], &theirs.names[row]);
    }
    merged
}

impl Merging<'_> {
    pub(super) fn merge_parts(&mut self) {
        let base = &self.sides.base.rest;
        let ours = &self.sides.ours.rest;
        let named_before = keys_named_in(base.clone());
        for part in ScenePart::ALL {
            let subject = Subject::Part(part);
            let only_our_part = part.merge(&mut ThreeWay::default(), base, ours, base);
            if only_our_part == *base || !self.covers(&subject) {
                continue;
            }
            let mut needed = keys_named_in(only_our_part);
            needed.retain(|key| !named_before.contains(key));
            if let Some(clash) = self.provide(&needed) {
                self.conflict(subject, ROOT, clash);
                continue;
            }
            let mut three_way = self.three_way();
            let merged = part.merge(&mut three_way, base, ours, &self.merged.rest);
            if three_way.has_clashed {
                self.conflict(subject, ROOT, Clash::ChangedByBoth);
            } else if merged == self.merged.rest {
                self.taken_over += 1;
            }
            self.merged.rest = merged;
        }
    }
}
