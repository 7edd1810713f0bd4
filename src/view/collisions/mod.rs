//! Pairs that overlap but are filtered out.

use super::{Drawing, Marker, Pen, world};
use crate::{diagnose::pairs::Census, workspace::Workspace};

/// With more pairs than these, outlines and words would hide the scene.
const MOST_OUTLINED: usize = 12;
const MOST_LABELLED: usize = 3;
/// In points of screen. Pairs that are nearer to each other share a label.
const LABEL_REACH: f64 = 48.0;

pub fn draw_filtered(drawing: &mut Drawing, workspace: &Workspace, census: &Census) {
    let frame = workspace.frame();
    let color = drawing.palette.warning;
    let mut labelled = Vec::new();
    for &(pair, at) in &census.filtered {
        if !workspace.viewing.visibility.shows_pair(frame, pair) {
            continue;
        }
        if census.filtered.len() <= MOST_OUTLINED {
            let pen = Pen::new(color.faded(0.7), 1.2).dotted();
            for collider in pair {
                world::outline_collider(drawing, frame, collider, pen);
            }
        }
        let is_labelled = labelled
            .iter()
            .any(|&other| at.distance(other) < drawing.span(LABEL_REACH));
        if census.filtered.len() <= MOST_LABELLED && !is_labelled {
            labelled.push(at);
            drawing.note(at, tr!("viewport-filtered"), color);
        }
        drawing.marker(at, Marker::Cross, 4.5, color);
    }
}
