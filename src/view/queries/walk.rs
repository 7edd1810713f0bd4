//! The AABB tree as rows, and a query's way through it as figures.

use super::{Report, draw_query};
use crate::{
    frame::{Answer, Frame, ShapeTest},
    physics::{TreeContent, TreeNodeId},
    view::{Drawing, Pen, corners, world},
};

#[derive(Clone, Copy)]
pub struct TreeRow {
    pub id: TreeNodeId,
    pub depth: usize,
    /// The second child's height, less the first's.
    pub balance: i64,
}

/// In the order of a walk that enters everything.
pub fn tree_rows(frame: &Frame) -> Vec<TreeRow> {
    let tree = frame.world().tree();
    let (mut rows, mut waiting) = (
        Vec::new(),
        Vec::from_iter(tree.root().map(|root| (root, 0))),
    );
    while let Some((id, depth)) = waiting.pop() {
        let mut balance = 0;
        if let TreeContent::Children(children) = tree.node(id).content {
            balance =
                i64::from(tree.node(children[1]).height) - i64::from(tree.node(children[0]).height);
            waiting.extend(children.map(|child| (child, depth + 1)));
        }
        rows.push(TreeRow { id, depth, balance });
    }
    rows
}

/// The walk as it stands at this visit.
pub fn draw_walk(drawing: &mut Drawing, frame: &Frame, report: &Report, step: usize) {
    let (palette, walk) = (drawing.palette, &report.inquiry.walk);
    for (index, visit) in walk.iter().enumerate().take(step + 1) {
        let bounds = world::in_pixels(frame.world().tree().node(visit.node).aabb);
        let color = if visit.entered {
            palette.good
        } else {
            palette.error
        };
        if index == step {
            drawing.convex(
                corners(bounds),
                Some(color.faded(0.13)),
                None,
                Some(Pen::new(color, 2.0)),
            );
        } else {
            drawing.rect(
                bounds,
                if visit.entered {
                    Pen::new(color.faded(0.3), 1.0)
                } else {
                    Pen::new(color.faded(0.4), 1.0).dotted()
                },
            );
        }
        if let Some((fixture, test)) = visit.test {
            let color = if matches!(test, ShapeTest::Hit(_)) {
                palette.probe
            } else {
                palette.weak
            };
            world::stroke_outline(
                drawing,
                &frame.fixture_outline(fixture),
                Pen::new(color, 2.0),
            );
        }
    }
    let reach = walk
        .get(step + 1)
        .map_or(report.inquiry.reach, |next| next.reach);
    draw_query(
        drawing,
        &report.query,
        &Answer::default(),
        reach,
        Pen::new(palette.probe, 1.8),
    );
}
