//! The AABB tree in the window: its panel, its overlay, and the legend by the scene.

mod chain;
mod legend;
mod list;
mod slabs;
mod switch;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use egui::{Context, Ui};
pub use legend::level_slider;

use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    geometry::Aabb,
    view::{
        Drawing, Pen, corners,
        queries::{LeafWatcher, Report, Side, TreeFocus},
    },
    workspace::{Item, Overlay, Source, Stamp, Workspace},
};

/// For reading the history, in one frame of the window.
const BUDGET: Duration = Duration::from_millis(6);
const HOVERED_BOX_WIDTH: f32 = 2.5;

#[derive(Default)]
pub struct TreeState {
    list: list::TreeList,
    focus: Focus,
    leaves: LeafWatcher,
    switch: switch::AutomaticSwitch,
    /// What the panel has asked for in this frame of the window. None if it is out of sight.
    asked: Option<Highlights>,
    /// What it asked for in the last one. The scene may be drawn before the panel or after it.
    highlights: Highlights,
    label_side: Side,
}

/// What the panel wants drawn in the scene.
#[derive(Clone, Copy, Default, PartialEq)]
struct Highlights {
    /// The step to draw the walk at.
    step: Option<usize>,
    hovered_box: Option<Aabb>,
}

/// The level or the chain on show, and the user's choices about the chain.
#[derive(Default)]
struct Focus {
    /// The selection that the choices were made for.
    selection: Vec<Item>,
    piece: usize,
    /// The panel lists the whole tree, although there is a chain to list.
    lists_whole_tree: bool,
    view: Memo<(Stamp, usize), TreeFocus>,
}

impl Focus {
    /// A new selection starts with no choices made.
    fn follow_selection(&mut self, workspace: &Workspace) {
        if self.selection != workspace.selection {
            self.selection.clone_from(&workspace.selection);
            self.piece = 0;
            self.lists_whole_tree = false;
        }
    }

    fn get(&mut self, workspace: &Workspace) -> &TreeFocus {
        self.follow_selection(workspace);
        let piece = self.piece;
        self.view.get((workspace.stamp(), piece), || {
            TreeFocus::of(workspace, piece)
        })
    }
}

impl TreeState {
    /// The step that the current probe's walk is stopped at.
    pub fn step(&self) -> Option<usize> {
        self.highlights.step
    }

    pub fn panel(&mut self, ui: &mut Ui, report: Option<&Report>, cx: &mut Cx) {
        let mut asked = Highlights::default();
        if cx.workspace.frame().world().tree().root().is_none() {
            widgets::empty_state(ui, icons::TREE_STRUCTURE, tr!("tree-empty"));
        } else {
            self.focus.follow_selection(cx.workspace);
            // A click on a collider must not end a walk that is being stepped through.
            self.focus.lists_whole_tree |= self.highlights.step.is_some();
            self.focus.header(ui, report.is_some(), cx);
            let lists_whole_tree = self.focus.lists_whole_tree;
            match self.focus.get(cx.workspace) {
                TreeFocus::Chain(chain) if !lists_whole_tree => {
                    asked.hovered_box = chain::rows(ui, chain, cx);
                }
                _ => asked = self.list.show(ui, report, cx),
            }
        }
        self.asked = Some(asked);
    }

    /// A level goes under the colliders, so that it hides none of them.
    pub fn draw_under(&mut self, drawing: &mut Drawing, workspace: &Workspace) {
        if self.is_drawn(workspace)
            && let TreeFocus::Level(level) = self.focus.get(workspace)
        {
            level.draw(drawing);
        }
    }

    pub fn draw(&mut self, drawing: &mut Drawing, workspace: &Workspace) {
        if self.is_drawn(workspace) {
            let focus = self.focus.get(workspace);
            if let TreeFocus::Chain(chain) = focus {
                chain.draw(drawing, self.label_side);
            }
            focus.draw_moves(drawing, workspace, self.leaves.moves());
        }
    }

    pub fn draw_hovered_box(&self, drawing: &mut Drawing) {
        if let Some(bounds) = self.highlights.hovered_box {
            let color = drawing.palette.selection;
            let pen = Pen::new(color, HOVERED_BOX_WIDTH);
            drawing.convex(corners(bounds), Some(color.faded(0.12)), None, Some(pen));
        }
    }

    /// A walk that is stopped at a step has the scene to itself.
    fn is_drawn(&self, workspace: &Workspace) -> bool {
        workspace.shows(Overlay::Tree) && self.step().is_none()
    }

    /// Call it before the scene is drawn, so that no leaf of another frame is.
    pub fn watch_leaves(&mut self, ctx: &Context, workspace: &Workspace) {
        if !self.is_drawn(workspace) {
            self.leaves = LeafWatcher::default();
            return;
        }
        self.leaves.work(workspace, Instant::now() + BUDGET);
        if self.leaves.is_busy() {
            ctx.request_repaint();
        }
    }

    pub fn tick(&mut self, ctx: &Context, cx: &mut Cx) {
        let asked = self.asked.take();
        let is_welcome =
            matches!(cx.workspace.source, Source::Gallery(exhibit) if exhibit.is_welcome());
        self.switch.follow(asked.is_some() || is_welcome, cx);

        let highlights = asked.unwrap_or_default();
        if highlights != self.highlights {
            self.highlights = highlights;
            ctx.request_repaint();
        }
    }
}
