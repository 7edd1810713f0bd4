//! The working of one step of a query's walk: what happened at a node of the tree, and why.

use super::{
    Report,
    tree::{tree_node_bounds, tree_node_name},
};
use crate::{
    frame::{ShapeTest, TreeVisit},
    geometry::{Aabb, Interval, Ray, slab_test},
    rules::Query,
    view::{Color, Palette},
    workspace::Workspace,
};

pub struct VisitView {
    pub sentence: String,
    /// For a ray, the slab test of the node's box. Other queries have none.
    pub slabs: Vec<SlabBar>,
}

/// A stretch of the ray, in fractions of its length.
pub struct SlabBar {
    pub name: String,
    pub interval: Option<Interval>,
    pub color: Color,
}

impl VisitView {
    pub fn of(workspace: &Workspace, report: &Report, step: usize, palette: &Palette) -> Self {
        let visit = &report.inquiry.walk[step];
        let name = tree_node_name(workspace, visit.node);
        let mut slabs = Vec::new();
        if let Query::Ray { from, to, .. } = report.query {
            let ray = Ray {
                start: from,
                end: to,
            };
            let bounds = tree_node_bounds(workspace.frame(), visit.node);
            slabs = slab_bars(&ray, visit.reach, &bounds, palette);
        }
        Self {
            sentence: sentence(visit, &name, report.is_ray()),
            slabs,
        }
    }
}

fn sentence(visit: &TreeVisit, name: &str, is_ray: bool) -> String {
    if !visit.entered {
        return tr!("tree-pruned", name = name);
    }
    // Only a leaf has a shape to test.
    let Some((_, test)) = visit.test else {
        return tr!("tree-entered", name = name);
    };
    match test {
        ShapeTest::Hit(fraction) if is_ray => tr!("tree-hit-at", name = name, fraction = fraction),
        ShapeTest::Hit(_) | ShapeTest::Repeat => tr!("tree-hit", name = name),
        ShapeTest::Missed => tr!("tree-missed", name = name),
        ShapeTest::MaskedOut => tr!("tree-masked", name = name),
    }
}

/// Where the ray is between the box's left and right, between its bottom and top, and within its
/// own length; then where all three hold. Earlier hits have shortened the ray to `reach`.
fn slab_bars(ray: &Ray, reach: f64, bounds: &Aabb, palette: &Palette) -> Vec<SlabBar> {
    let slabs = slab_test(ray, bounds);
    let within_length = Interval {
        enter: 0.0,
        exit: reach,
    };
    let overlap = match slabs.overlap {
        Some(Interval { enter, exit }) if enter <= reach => Some(Interval {
            enter,
            exit: exit.min(reach),
        }),
        _ => None,
    };
    vec![
        SlabBar::new("x", slabs.x, palette.note),
        SlabBar::new("y", slabs.y, palette.note),
        SlabBar::new(tr!("tree-ray"), Some(within_length), palette.probe),
        SlabBar::new(tr!("tree-overlap"), overlap, palette.good),
    ]
}

impl SlabBar {
    fn new(name: impl Into<String>, interval: Option<Interval>, color: Color) -> Self {
        Self {
            name: name.into(),
            interval,
            color,
        }
    }

    /// A ray that runs along a slab, inside it, is there from -∞ to ∞.
    pub fn numbers(&self) -> String {
        match self.interval {
            Some(Interval { enter, exit }) => format!("{enter:.2} … {exit:.2}").replace("inf", "∞"),
            None => tr!("tree-none"),
        }
    }
}
