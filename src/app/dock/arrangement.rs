//! Layouts as they are saved, and the one that each workspace starts with.

use egui_dock::{Node, NodeIndex};
use serde::{Deserialize, Serialize};

use crate::workspace::{Panel, Topic};

/// The layout as it is saved: without sizes in points, and without anything of egui_dock's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arrangement {
    Tabs {
        panels: Vec<Panel>,
        front: usize,
    },
    /// The first part's share, and the left and right parts.
    Beside(f32, Box<(Self, Self)>),
    /// The first part's share, and the upper and lower parts.
    Above(f32, Box<(Self, Self)>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arrangements {
    /// The workspace on show.
    pub topic: Topic,
    pub groups: Arrangement,
    /// The Groups workspace under cocos2d-x's rules, where bits take the place of the matrix.
    pub bits: Arrangement,
    pub queries: Arrangement,
    pub callbacks: Arrangement,
}

/// The panels that fold away at the left of the scene, and their share of the room that they have
/// with it.
pub const LISTS: [Panel; 3] = [Panel::Kinds, Panel::Nodes, Panel::Project];
const LISTS_SHARE: f32 = 0.225;

fn tabs(panels: &[Panel]) -> Arrangement {
    Arrangement::Tabs {
        panels: panels.to_vec(),
        front: 0,
    }
}

fn beside(share: f32, left: Arrangement, right: Arrangement) -> Arrangement {
    Arrangement::Beside(share, Box::new((left, right)))
}

fn above(share: f32, upper: Arrangement, lower: Arrangement) -> Arrangement {
    Arrangement::Above(share, Box::new((upper, lower)))
}

impl Default for Arrangements {
    /// The shares leave the scene 45% or more of a 1280x720 window.
    fn default() -> Self {
        use Panel::*;
        let scene = || tabs(&[Viewport]);
        let log = beside(
            0.46,
            tabs(&[Timeline, Breakpoints]),
            tabs(&[Callbacks, Console, WhatIf]),
        );
        Self {
            topic: Topic::Groups,
            groups: beside(
                0.695,
                scene(),
                above(0.55, tabs(&[Matrix]), tabs(&[Why, Changes])),
            )
            .with_lists(&LISTS),
            bits: beside(
                0.54,
                scene(),
                above(0.64, tabs(&[Bits]), tabs(&[Why, Changes])),
            ),
            queries: beside(0.72, scene(), above(0.6, tabs(&[Queries]), tabs(&[Tree])))
                .with_lists(&[Nodes, Project]),
            callbacks: above(
                0.715,
                beside(
                    0.735,
                    scene(),
                    above(0.5, tabs(&[Findings]), tabs(&[Source, Scripts])),
                ),
                log,
            ),
        }
    }
}

impl Arrangements {
    /// From the one layout that version 1 of the settings had. If the user had arranged it, it is
    /// what the window opens with. If it is only what that version started with, the workspaces
    /// take its place.
    pub fn from_single(layout: Arrangement) -> Self {
        use Panel::*;
        let lists = above(
            0.33,
            tabs(&[Project, Scripts]),
            tabs(&[Nodes, Overlays, Changes]),
        );
        let history = beside(
            0.46,
            tabs(&[Timeline, Console, Breakpoints]),
            tabs(&[Callbacks, WhatIf]),
        );
        let tools = above(
            0.54,
            tabs(&[Matrix, Inspector, Why, Bits, Source]),
            tabs(&[Queries, Findings, Tree, Rules]),
        );
        let untouched = beside(
            0.72,
            above(0.7, beside(0.235, lists, tabs(&[Viewport])), history),
            tools,
        );
        if layout.is_like(&untouched) {
            Self::default()
        } else {
            Self {
                groups: layout.clone(),
                bits: layout,
                ..Self::default()
            }
        }
    }
}

impl Arrangement {
    pub fn panels(&self) -> Vec<Panel> {
        match self {
            Self::Tabs { panels, .. } => panels.clone(),
            Self::Beside(_, parts) | Self::Above(_, parts) => {
                [parts.0.panels(), parts.1.panels()].concat()
            }
        }
    }

    /// Has the viewport, no panel twice, no empty place and no impossible share.
    pub fn is_sound(&self) -> bool {
        let panels = self.panels();
        let is_single = |panel: &Panel| panels.iter().filter(|other| *other == panel).count() == 1;
        panels.contains(&Panel::Viewport) && panels.iter().all(is_single) && self.has_sound_parts()
    }

    fn has_sound_parts(&self) -> bool {
        match self {
            Self::Tabs { panels, front } => *front < panels.len(),
            Self::Beside(share, parts) | Self::Above(share, parts) => {
                (0.0..=1.0).contains(share)
                    && parts.0.has_sound_parts()
                    && parts.1.has_sound_parts()
            }
        }
    }

    /// Turns the leaf at `index` into this arrangement.
    pub fn build(&self, tree: &mut egui_dock::Tree<Panel>, index: NodeIndex) {
        let (parts, [first, second]) = match self {
            Self::Tabs { panels, front } => {
                tree[index] = Node::leaf_with(panels.clone());
                return tree.set_active_tab(index, egui_dock::TabIndex(*front));
            }
            Self::Beside(share, parts) => (
                parts,
                tree.split_right(index, *share, vec![Panel::Viewport]),
            ),
            Self::Above(share, parts) => (
                parts,
                tree.split_below(index, *share, vec![Panel::Viewport]),
            ),
        };
        parts.0.build(tree, first);
        parts.1.build(tree, second);
    }

    pub fn of(tree: &egui_dock::Tree<Panel>, index: NodeIndex) -> Self {
        let parts = || Box::new((Self::of(tree, index.left()), Self::of(tree, index.right())));
        match &tree[index] {
            Node::Leaf { tabs, active, .. } => Self::Tabs {
                panels: tabs.clone(),
                front: active.0,
            },
            Node::Horizontal { fraction, .. } => Self::Beside(*fraction, parts()),
            Node::Vertical { fraction, .. } => Self::Above(*fraction, parts()),
            Node::Empty => Self::Tabs {
                panels: Vec::new(),
                front: 0,
            },
        }
    }

    /// The same but for which tabs are in front.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tabs { panels, .. }, Self::Tabs { panels: others, .. }) => panels == others,
            (Self::Beside(share, parts), Self::Beside(other_share, others))
            | (Self::Above(share, parts), Self::Above(other_share, others)) => {
                (share - other_share).abs() < 0.005
                    && parts.0.is_like(&others.0)
                    && parts.1.is_like(&others.1)
            }
            _ => false,
        }
    }

    /// With these panels at the left of the scene.
    pub fn with_lists(self, lists: &[Panel]) -> Self {
        match self {
            Self::Tabs { ref panels, .. } if panels.contains(&Panel::Viewport) => {
                beside(LISTS_SHARE, tabs(lists), self)
            }
            Self::Tabs { .. } => self,
            Self::Beside(share, parts) => {
                beside(share, parts.0.with_lists(lists), parts.1.with_lists(lists))
            }
            Self::Above(share, parts) => {
                above(share, parts.0.with_lists(lists), parts.1.with_lists(lists))
            }
        }
    }
}
