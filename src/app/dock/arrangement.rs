//! Layouts as they are saved, and the one that each workspace starts with.

use egui_dock::{Node, NodeIndex, TabIndex, Tree};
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

pub fn tabs(panels: &[Panel]) -> Arrangement {
    Arrangement::Tabs {
        panels: panels.to_vec(),
        front: 0,
    }
}

pub fn beside(share: f32, left: Arrangement, right: Arrangement) -> Arrangement {
    Arrangement::Beside(share, Box::new((left, right)))
}

pub fn above(share: f32, upper: Arrangement, lower: Arrangement) -> Arrangement {
    Arrangement::Above(share, Box::new((upper, lower)))
}

impl Default for Arrangements {
    /// The shares leave the scene 45% or more of a 1280x720 window.
    fn default() -> Self {
        use Panel::*;
        let scene = || tabs(&[Viewport]);

        let matrix_and_why = above(0.55, tabs(&[Matrix]), tabs(&[Why, Changes]));
        let bits_and_why = above(0.64, tabs(&[Bits]), tabs(&[Why, Changes]));
        let queries_and_tree = above(0.6, tabs(&[Queries]), tabs(&[Tree]));
        let findings_and_code = above(0.5, tabs(&[Findings]), tabs(&[Source, Scripts]));
        let timeline_and_log = beside(
            0.35,
            tabs(&[Timeline, Breakpoints]),
            tabs(&[Callbacks, Console, WhatIf]),
        );
        Self {
            topic: Topic::Groups,
            groups: beside(0.695, scene(), matrix_and_why).with_lists(&LISTS),
            bits: beside(0.54, scene(), bits_and_why),
            queries: beside(0.72, scene(), queries_and_tree).with_lists(&[Nodes, Project]),
            callbacks: above(
                0.715,
                beside(0.735, scene(), findings_and_code),
                timeline_and_log,
            ),
        }
    }
}

impl Arrangements {
    /// From the one layout that version 1 of the settings had. If the user had arranged it, it is
    /// what the window opens with. If it is only what that version started with, the workspaces
    /// take its place.
    pub fn from_single(layout: Arrangement) -> Self {
        if layout.is_like(&default_of_version_1()) {
            return Self::default();
        }
        Self {
            groups: layout.clone(),
            bits: layout,
            ..Self::default()
        }
    }
}

fn default_of_version_1() -> Arrangement {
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
    let lists_and_scene = beside(0.235, lists, tabs(&[Viewport]));
    beside(0.72, above(0.7, lists_and_scene, history), tools)
}

impl Arrangement {
    pub fn panels(&self) -> Vec<Panel> {
        match self {
            Self::Tabs { panels, .. } => panels.clone(),
            Self::Beside(_, parts) | Self::Above(_, parts) => {
                let (first, second) = &**parts;
                [first.panels(), second.panels()].concat()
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
                let (first, second) = &**parts;
                (0.0..=1.0).contains(share) && first.has_sound_parts() && second.has_sound_parts()
            }
        }
    }

    /// Turns the leaf at `index` into this arrangement.
    pub fn build(&self, tree: &mut Tree<Panel>, index: NodeIndex) {
        // egui_dock won't split off an empty leaf. This is replaced when that part is built.
        let placeholder = vec![Panel::Viewport];
        match self {
            Self::Tabs { panels, front } => {
                tree[index] = Node::leaf_with(panels.clone());
                tree.set_active_tab(index, TabIndex(*front));
            }
            Self::Beside(share, parts) => {
                let (left, right) = &**parts;
                let [left_index, right_index] = tree.split_right(index, *share, placeholder);
                left.build(tree, left_index);
                right.build(tree, right_index);
            }
            Self::Above(share, parts) => {
                let (upper, lower) = &**parts;
                let [upper_index, lower_index] = tree.split_below(index, *share, placeholder);
                upper.build(tree, upper_index);
                lower.build(tree, lower_index);
            }
        }
    }

    /// Of the part of the tree from `index` down.
    pub fn of(tree: &Tree<Panel>, index: NodeIndex) -> Self {
        let first = || Self::of(tree, index.left());
        let second = || Self::of(tree, index.right());
        match &tree[index] {
            Node::Leaf {
                tabs,
                active: TabIndex(front),
                ..
            } => Self::Tabs {
                panels: tabs.clone(),
                front: *front,
            },
            Node::Horizontal { fraction, .. } => beside(*fraction, first(), second()),
            Node::Vertical { fraction, .. } => above(*fraction, first(), second()),
            Node::Empty => tabs(&[]),
        }
    }

    /// The same but for which tabs are in front.
    fn is_like(&self, other: &Self) -> bool {
        const SHARE_TOLERANCE: f32 = 0.005;
        match (self, other) {
            (Self::Tabs { panels, .. }, Self::Tabs { panels: others, .. }) => panels == others,
            (Self::Beside(share, parts), Self::Beside(other_share, other_parts))
            | (Self::Above(share, parts), Self::Above(other_share, other_parts)) => {
                let (first, second) = &**parts;
                let (other_first, other_second) = &**other_parts;
                (share - other_share).abs() < SHARE_TOLERANCE
                    && first.is_like(other_first)
                    && second.is_like(other_second)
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
                let (left, right) = *parts;
                beside(share, left.with_lists(lists), right.with_lists(lists))
            }
            Self::Above(share, parts) => {
                let (upper, lower) = *parts;
                above(share, upper.with_lists(lists), lower.with_lists(lists))
            }
        }
    }
}
