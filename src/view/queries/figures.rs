//! Drawn over the scene: the probes, and the current one's hits.

use super::{Report, miss_figure::draw_misses, scripts::logged_queries};
use crate::{
    frame::{Frame, Hit},
    geometry::{Aabb, Vec2},
    rules::Query,
    view::{Color, Drawing, Label, LabelStyle, Marker, Pen, corners, world},
    workspace::{Item, Workspace},
};

/// With more probes than this, only the current one is named.
const MOST_NAMED: usize = 8;
/// So many hits always get their whole labels.
const FEW_HITS: usize = 3;

/// In points of screen.
const NORMAL_LENGTH: f64 = 18.0;
const ROOM_FOR_A_HIT: f64 = 50.0;
const SHORTEST_RULER: f64 = 70.0;
pub const CURRENT_PROBE_WIDTH: f32 = 1.8;

/// These give way to notes and badges, but not to the names of colliders.
const RULER_PRIORITY: i32 = 9;
const PROBE_NAME_PRIORITY: i32 = 7;

/// The places that can be dragged: a ray's two ends, a box's four corners, or the point.
pub fn handles(query: &Query) -> Vec<Vec2> {
    match *query {
        Query::Ray { from, to, .. } => vec![from, to],
        Query::Box { corner, size } => {
            let max = corner + size;
            corners(Aabb { min: corner, max }).into()
        }
        Query::Point { at } => vec![at],
    }
}

pub fn draw_script_queries(drawing: &mut Drawing, frame: &Frame) {
    let pen = Pen::new(drawing.palette.note, 1.2).dashed();
    for entry in logged_queries(frame) {
        draw_query(drawing, &entry.query, &entry.answer.hits, 1.0, pen);
    }
}

/// The names of the probes, and all but the current one, faintly. That one is left to
/// [`draw_report`] or [`super::draw_walk`].
pub fn draw_probes(drawing: &mut Drawing, workspace: &Workspace, current: usize) {
    let frame = workspace.frame();
    let probes = &workspace.scene().probes;
    let color = drawing.palette.probe;
    for (index, probe) in probes.iter().enumerate() {
        let query = frame.query_of(probe);
        if index != current {
            let pen = if workspace.is_hovered(&Item::Probe(index)) {
                Pen::new(color, 2.0)
            } else {
                Pen::new(color.faded(0.55), 1.0)
            };
            let inquiry = frame.inquire(&query);
            draw_query(drawing, &query, &inquiry.answer.hits, inquiry.reach, pen);
        }
        if index == current || probes.len() <= MOST_NAMED {
            drawing.label(Label {
                at: handles(&query)[0],
                text: probe.name.clone(),
                color,
                style: LabelStyle::Note,
                priority: PROBE_NAME_PRIORITY,
            });
        }
    }
}

/// The query and where it hit, with no words. A ray is dotted from `reach`, the fraction at which
/// it was cut off.
pub fn draw_query(drawing: &mut Drawing, query: &Query, hits: &[Hit], reach: f64, pen: Pen) {
    match *query {
        Query::Ray { from, to, .. } => {
            drawing.marker(from, Marker::Dot, 2.5, pen.color);
            if reach < 1.0 {
                let cut = from.lerp(to, reach);
                drawing.line(from, cut, pen);
                drawing.arrow(cut, to, Pen::new(pen.color.faded(0.6), 1.0).dotted());
            } else {
                drawing.arrow(from, to, pen);
            }
            for hit in hits {
                drawing.marker(hit.point, Marker::Dot, 3.2, pen.color);
            }
        }
        Query::Box { .. } => {
            let fill = pen.color.faded(0.06);
            drawing.convex(handles(query), Some(fill), None, Some(pen));
        }
        Query::Point { at } => drawing.marker(at, Marker::Cross, 6.0, pen.color),
    }
}

/// The current probe, with its answer.
pub fn draw_report(drawing: &mut Drawing, workspace: &Workspace, report: &Report) {
    let frame = workspace.frame();
    let palette = drawing.palette;
    draw_misses(drawing, workspace, report);
    for &fixture in &report.hit_by_box_only {
        if let Some(fat_box) = frame.world().fat_box(fixture) {
            let bounds = world::in_pixels(fat_box);
            drawing.rect(bounds, Pen::new(palette.warning, 1.3).dashed());
            drawing.note(bounds.max, tr!("probe-box-only"), palette.warning);
        }
    }

    let hits = &report.inquiry.answer.hits;
    let pen = Pen::new(palette.probe, CURRENT_PROBE_WIDTH);
    draw_query(drawing, &report.query, hits, report.inquiry.reach, pen);
    if let Query::Ray { from, to, .. } = report.query {
        draw_ruler(drawing, from, to, palette.probe);
        draw_ray_hits(drawing, frame, hits, from.distance(to));
    } else {
        draw_area_hits(drawing, frame, report);
    }
    for handle in handles(&report.query) {
        drawing.marker(handle, Marker::Handle, 4.5, palette.probe);
    }
}

fn draw_ray_hits(drawing: &mut Drawing, frame: &Frame, hits: &[Hit], ray_length: f64) {
    let palette = drawing.palette;
    // With little room a hit shows only its place in the array. Its fraction is on the ruler, and
    // in the table.
    let room_needed = drawing.span(ROOM_FOR_A_HIT) * hits.len() as f64;
    let is_crowded = hits.len() > FEW_HITS && ray_length < room_needed;
    for (index, hit) in hits.iter().enumerate() {
        world::outline_collider(drawing, frame, hit.collider, Pen::new(palette.probe, 1.6));
        let normal_tip = hit.point + hit.normal * drawing.span(NORMAL_LENGTH);
        drawing.arrow(hit.point, normal_tip, Pen::new(palette.text, 1.2));

        let has_pieces = frame.fixtures_of(hit.collider).len() > 1;
        let text = if is_crowded {
            index.to_string()
        } else if has_pieces {
            format!("[{index}] {:.2} #{}", hit.fraction, hit.piece)
        } else {
            format!("[{index}] {:.2}", hit.fraction)
        };
        drawing.badge(hit.point, text, palette.probe);
    }
}

/// What a box or a point returned.
fn draw_area_hits(drawing: &mut Drawing, frame: &Frame, report: &Report) {
    for (index, hit) in report.inquiry.answer.hits.iter().enumerate() {
        let color = if report.is_by_box_only(frame, hit) {
            drawing.palette.warning
        } else {
            drawing.palette.probe
        };
        world::outline_collider(drawing, frame, hit.collider, Pen::new(color, 1.6));
        let center = world::collider_bounds(frame, hit.collider).center();
        drawing.badge(center, format!("[{index}]"), color);
    }
}

/// A tick at each tenth of the ray. Those at 0, 0.5 and 1 are longer, and numbered.
fn draw_ruler(drawing: &mut Drawing, from: Vec2, to: Vec2, color: Color) {
    if from.distance(to) <= drawing.span(SHORTEST_RULER) {
        return;
    }
    let across = (to - from).normalize_or_zero().perp();
    let pen = Pen::new(color.faded(0.8), 1.0);
    for tenths in 0..=10 {
        let fraction = f64::from(tenths) / 10.0;
        let at = from.lerp(to, fraction);
        let is_numbered = tenths % 5 == 0;
        let half_tick = across * drawing.span(if is_numbered { 6.0 } else { 3.0 });
        drawing.line(at - half_tick, at + half_tick, pen);
        if is_numbered {
            drawing.label(Label {
                at: at - half_tick * 2.6,
                text: fraction.to_string(),
                color,
                style: LabelStyle::Name,
                priority: RULER_PRIORITY,
            });
        }
    }
}
