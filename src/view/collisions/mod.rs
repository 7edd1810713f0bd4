//! Pairs that overlap but are filtered out.

use super::{Drawing, Marker, Pen, world};
use crate::{diagnose::pairs::Census, frame::Frame};

/// With more pairs than this, outlines and words would hide the scene.
const MOST_IN_DETAIL: usize = 12;

pub fn draw_filtered(drawing: &mut Drawing, frame: &Frame, census: &Census) {
    let color = drawing.palette.warning;
    for &(pair, at) in &census.filtered {
        if census.filtered.len() <= MOST_IN_DETAIL {
            let pen = Pen::new(color.faded(0.7), 1.2).dotted();
            pair.into_iter()
                .for_each(|id| world::outline_collider(drawing, frame, id, pen));
        }
        if census.filtered.len() <= 3 {
            drawing.note(at, tr!("viewport-filtered"), color);
        }
        drawing.marker(at, Marker::Cross, 4.5, color);
    }
}
