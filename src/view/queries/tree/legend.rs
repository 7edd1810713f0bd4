//! What the boxes in the scene mean, in a line beside the tree's switch.

use super::{BoxLook, LeafMove, Level, TreeFocus};

pub struct LegendEntry {
    pub look: BoxLook,
    pub text: String,
    pub tooltip: String,
}

impl TreeFocus {
    pub fn legend(&self, moves: &[LeafMove]) -> Vec<LegendEntry> {
        let mut entries = Vec::new();
        let mut put_back = None;
        match self {
            Self::Level(level) => {
                entries.extend(level_entries(level));
                if !moves.is_empty() {
                    let left = moves.iter().filter(|moved| moved.has_left).count();
                    put_back = Some(tr!("tree-legend-moves", count = moves.len(), left = left));
                }
            }
            Self::Chain(chain) => {
                entries.push(LegendEntry {
                    look: BoxLook::Link,
                    text: chain.title.clone(),
                    tooltip: tr!("tree-chain-tip"),
                });
                if let Some(moved) = moves.iter().find(|moved| moved.fixture == chain.fixture) {
                    put_back = Some(if moved.has_left {
                        tr!("tree-legend-left")
                    } else {
                        tr!("tree-legend-moved")
                    });
                }
            }
        }
        if let Some(text) = put_back {
            entries.push(LegendEntry {
                look: BoxLook::OldLeaf,
                text,
                tooltip: tr!("tree-legend-moves-tip"),
            });
        }
        entries
    }
}

fn level_entries(level: &Level) -> Vec<LegendEntry> {
    let count_of = |look| level.boxes.iter().filter(|each| each.look == look).count();
    let branches = count_of(BoxLook::Branch);
    let leaves = count_of(BoxLook::Leaf);
    let mut entries = Vec::new();
    if branches > 0 {
        entries.push(LegendEntry {
            look: BoxLook::Branch,
            text: tr!("tree-legend-branches", count = branches),
            tooltip: tr!("overlay-tree-tip"),
        });
    }
    if leaves > 0 {
        entries.push(LegendEntry {
            look: BoxLook::Leaf,
            text: tr!("tree-legend-leaves", count = leaves),
            tooltip: tr!("overlay-fat-boxes-tip"),
        });
    }
    entries
}

/// For a query's walk that is stopped at a step.
pub fn walk_legend() -> Vec<LegendEntry> {
    vec![
        LegendEntry {
            look: BoxLook::Entered,
            text: tr!("tree-legend-entered"),
            tooltip: tr!("tree-legend-walk-tip"),
        },
        LegendEntry {
            look: BoxLook::Pruned,
            text: tr!("tree-legend-pruned"),
            tooltip: tr!("tree-legend-walk-tip"),
        },
    ]
}
