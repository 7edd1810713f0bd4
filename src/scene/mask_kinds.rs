//! A scene's cocos2d-x kinds: those of its table, and the colliders that stand for them.

use super::{Collider, Component, MaskKind, Node, Scene, stem_of, walk};
use crate::rules::Masks;

impl MaskKind {
    /// A collider is of a kind if its node has the kind's name, and it has the kind's masks.
    pub fn includes(&self, node_name: &str, collider: &Collider) -> bool {
        stem_of(node_name) == self.name && collider.masks == self.masks
    }
}

impl Scene {
    /// The table, then one kind for each other name and masks that a node or a prefab has, up to
    /// `most` in all.
    pub fn mask_kinds(&self, most: usize) -> Vec<MaskKind> {
        let mut kinds = self.kinds.clone();
        // A prefab with the name of a kind is spawned with that kind's masks, so its own never
        // count.
        let mut nodes = walk(&self.nodes);
        for prefab in &self.prefabs {
            if self.kinds.iter().all(|kind| kind.name != prefab.name) {
                nodes.extend(walk(std::slice::from_ref(&prefab.root)));
            }
        }
        for (_, node) in nodes {
            for collider in node.colliders() {
                if kinds.len() < most
                    && !kinds.iter().any(|kind| kind.includes(&node.name, collider))
                {
                    kinds.push(MaskKind {
                        name: stem_of(&node.name).to_owned(),
                        masks: collider.masks,
                    });
                }
            }
        }
        kinds
    }

    /// Gives each kind of the table the masks that it has in another.
    pub fn restore_masks(&mut self, table: &[MaskKind]) {
        let mut changes = Vec::new();
        for kind in &self.kinds {
            if let Some(old) = table.iter().find(|old| old.name == kind.name) {
                changes.push((kind.clone(), old.masks));
            }
        }
        self.set_masks(&changes);
    }

    /// Gives each kind its new masks: in the table, and on every node and prefab that is of it.
    pub fn set_masks(&mut self, changes: &[(MaskKind, Masks)]) {
        for row in &mut self.kinds {
            if let Some((_, masks)) = changes.iter().find(|(kind, _)| kind == row) {
                row.masks = *masks;
            }
        }
        let mut waiting: Vec<&mut Node> = self.nodes.iter_mut().collect();
        waiting.extend(self.prefabs.iter_mut().map(|prefab| &mut prefab.root));
        while let Some(node) = waiting.pop() {
            for component in &mut node.components {
                if let Component::Collider(collider) = component
                    && let Some((_, masks)) = changes
                        .iter()
                        .find(|(kind, _)| kind.includes(&node.name, collider))
                {
                    collider.masks = *masks;
                }
            }
            waiting.extend(&mut node.children);
        }
    }
}
