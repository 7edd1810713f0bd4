//! Pairs that overlap but are filtered out.

use super::{Drawing, Marker, Pen, world};
use crate::{diagnose::pairs::Census, workspace::Workspace};

/// With more pairs than these, outlines and words would hide the scene.
const MOST_OUTLINED: usize = 12;
const MOST_LABELLED: usize = 3;

pub fn draw_filtered(drawing: &mut Drawing, workspace: &Workspace, census: &Census) {
    let frame = workspace.frame();
    let color = drawing.palette.warning;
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
        if census.filtered.len() <= MOST_LABELLED {
            drawing.note(at, tr!("viewport-filtered"), color);
        }
        drawing.marker(at, Marker::Cross, 4.5, color);
    }
}
