//! cocos2d-x's masks, where one side of a pair asks for what the other refuses.

use std::collections::BTreeMap;

use crate::{
    diagnose::findings::{Finding, IndexedNodeId, NodeIndex, Rule},
    rules::{BitTest, RuleSet},
    scene::MaskKind,
};

/// Masks are compared pair by pair among so many different ones.
const MOST_KINDS: usize = 200;

/// A set of masks, and the first node that has it. A row of the scene's table has no node.
struct MasksInUse {
    kind: MaskKind,
    node: Option<IndexedNodeId>,
}

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    // As the tutorials have it, one side's mask is enough.
    if index.rules.is_tutorial {
        return Vec::new();
    }
    let distinct = distinct_masks(index);
    let mut found = Vec::new();
    for asking in &distinct {
        for refusing in &distinct {
            let Some(finding) = one_sided(&asking.kind, &refusing.kind, index.rules) else {
                continue;
            };
            found.push(match asking.node {
                Some(id) => index.name_node(id, finding),
                None => finding,
            });
        }
    }
    found
}

fn distinct_masks(index: &NodeIndex<'_>) -> Vec<MasksInUse> {
    let mut by_masks = BTreeMap::new();
    let mut add = |kind: MaskKind, node: Option<IndexedNodeId>| {
        let masks = kind.masks;
        let key = (
            masks.group,
            masks.category,
            masks.contact_test,
            masks.collision,
        );
        by_masks.entry(key).or_insert(MasksInUse { kind, node });
    };
    for (id, node) in index.in_scope() {
        for collider in node.colliders() {
            add(
                MaskKind {
                    name: node.name.clone(),
                    masks: collider.masks,
                },
                Some(id),
            );
        }
    }
    if let Some(scene) = index.scene {
        for kind in &scene.kinds {
            add(kind.clone(), None);
        }
    }
    by_masks.into_values().take(MOST_KINDS).collect()
}

fn one_sided(asking: &MaskKind, refusing: &MaskKind, rules: RuleSet) -> Option<Finding> {
    let verdict = asking.against(refusing, rules);
    if !verdict.paired {
        return None;
    }
    // A mask of every bit asks for nothing in particular: the other side is meant to decide.
    let [own_collision, _] = verdict.collision;
    let asks_to_collide = own_collision.mask != u32::MAX && own_collision.category != u32::MAX;

    let yes = &asking.name;
    let no = &refusing.name;
    let message = if only_first_passes(verdict.contact_test) {
        msg!("finding-one-sided-contact-test", yes = yes, no = no)
    } else if only_first_passes(verdict.collision) && asks_to_collide && !verdict.solid {
        msg!("finding-one-sided-collision", yes = yes, no = no)
    } else {
        return None;
    };
    let advice = msg!("advice-one-sided", yes = yes, no = no);
    Some(Finding::new(Rule::OneSidedMask, message, advice))
}

fn only_first_passes([first, second]: [BitTest; 2]) -> bool {
    first.passes() && !second.passes()
}
