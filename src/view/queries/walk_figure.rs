//! A query's walk of the tree, stopped at one step. All but the box that it is testing is dimmed.

use super::{
    BoxLook, Report,
    figures::{CURRENT_PROBE_WIDTH, draw_query},
    tree::{dim_outside, tree_node_bounds, tree_node_name},
};
use crate::{
    frame::{Frame, ShapeTest, TreeVisit},
    view::{Drawing, Pen, world},
    workspace::Workspace,
};

const VEIL_OPACITY: f32 = 0.72;

pub fn draw_walk(drawing: &mut Drawing, workspace: &Workspace, report: &Report, step: usize) {
    let frame = workspace.frame();
    let walk = &report.inquiry.walk;
    let Some(current) = walk.get(step) else {
        return;
    };
    // What has been ruled out goes under the veil, and the shapes that have been tested over it.
    for visit in &walk[..step] {
        if !visit.entered {
            BoxLook::Pruned.draw(drawing, tree_node_bounds(frame, visit.node));
        }
    }
    let bounds = tree_node_bounds(frame, current.node);
    dim_outside(drawing, bounds, VEIL_OPACITY);
    for visit in &walk[..=step] {
        outline_tested_shape(drawing, frame, visit);
    }
    look_of(current).draw(drawing, bounds);
    let name = tree_node_name(workspace, current.node);
    drawing.note(bounds.min.with_y(bounds.max.y), name, drawing.palette.text);

    // A visit knows the ray's length on arrival, so the next one knows what this step left of it.
    let reach = match walk.get(step + 1) {
        Some(next) => next.reach,
        None => report.inquiry.reach,
    };
    let pen = Pen::new(drawing.palette.probe, CURRENT_PROBE_WIDTH);
    draw_query(drawing, &report.query, &[], reach, pen);
}

fn look_of(visit: &TreeVisit) -> BoxLook {
    if visit.entered {
        BoxLook::Entered
    } else {
        BoxLook::Pruned
    }
}

fn outline_tested_shape(drawing: &mut Drawing, frame: &Frame, visit: &TreeVisit) {
    let Some((fixture, test)) = visit.test else {
        return;
    };
    let color = match test {
        ShapeTest::Hit(_) => drawing.palette.probe,
        _ => drawing.palette.weak,
    };
    let outline = frame.fixture_outline(fixture);
    world::stroke_outline(drawing, &outline, Pen::new(color, 2.0));
}
