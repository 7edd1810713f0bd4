//! Probes and their answers, as figures and words.

mod walk;

pub use walk::{TreeRow, draw_walk, tree_rows};

use super::{Color, Drawing, Label, LabelStyle, Marker, Pen, corners, world};
use crate::{
    frame::{Answer, Frame, Hit, Inquiry, Miss, MissReason},
    geometry::{Aabb, Vec2},
    message::Message,
    physics::FixtureId,
    rules::{Group, Query},
};

/// In points of screen.
const NORMAL_LENGTH: f64 = 18.0;

/// All that there is to show of one query.
pub struct Report {
    pub query: Query,
    pub inquiry: Inquiry,
    pub misses: Vec<Miss>,
    pub hit_by_box_only: Vec<FixtureId>,
}

impl Report {
    pub fn of(frame: &Frame, query: Query) -> Self {
        let inquiry = frame.inquire(&query);
        Self {
            misses: frame.misses(&query, &inquiry),
            hit_by_box_only: frame.hit_by_box_only(&query, &inquiry),
            query,
            inquiry,
        }
    }

    pub fn is_by_box_only(&self, frame: &Frame, hit: &Hit) -> bool {
        self.hit_by_box_only
            .iter()
            .any(|&fixture| frame.marks(fixture).collider == hit.collider)
    }
}

/// In a word or two, and in a sentence.
pub fn reason_words(reason: MissReason, frame: &Frame) -> (Message, Message) {
    match reason {
        MissReason::HoldsStart => (msg!("miss-holds-start"), msg!("miss-holds-start-why")),
        MissReason::MaskedOut(category) => {
            let group = frame.matrix().label(Group(i64::from(category as i32)));
            (
                msg!("miss-masked"),
                msg!(
                    "miss-masked-why",
                    group = group,
                    bit = format!("{category:#x}")
                ),
            )
        }
        MissReason::BeyondEnd(pixels) => (
            msg!("miss-beyond"),
            msg!("miss-beyond-why", pixels = (pixels * 10.0).ceil() / 10.0),
        ),
        MissReason::BehindNearer => (msg!("miss-behind"), msg!("miss-behind-why")),
        MissReason::LostByAllClosest => (msg!("miss-lost"), msg!("miss-lost-why")),
        MissReason::StoppedByAny => (msg!("miss-stopped"), msg!("miss-stopped-why")),
        MissReason::Inactive => (msg!("miss-inactive"), msg!("miss-inactive-why")),
        MissReason::NoRays => (msg!("miss-no-rays"), msg!("miss-no-rays-why")),
        MissReason::NotPlacedYet => (msg!("miss-not-placed"), msg!("miss-not-placed-why")),
        MissReason::TooShort => (msg!("miss-too-short"), msg!("miss-too-short-why")),
        MissReason::NegativeSize => (msg!("miss-negative"), msg!("miss-negative-why")),
        MissReason::NearMiss => (msg!("miss-near"), msg!("miss-near-why")),
    }
}

/// The places that can be dragged: a ray's two ends, a box's four corners, or the point.
pub fn handles(query: &Query) -> Vec<Vec2> {
    match *query {
        Query::Ray { from, to, .. } => vec![from, to],
        Query::Box { corner, size } => corners(Aabb {
            min: corner,
            max: corner + size,
        })
        .into(),
        Query::Point { at } => vec![at],
    }
}

/// The query and where it hit, with no words. A ray is dotted from where it was cut off.
pub fn draw_query(drawing: &mut Drawing, query: &Query, answer: &Answer, reach: f64, pen: Pen) {
    match *query {
        Query::Ray { from, to, .. } => {
            let cut = from.lerp(to, reach);
            drawing.marker(from, Marker::Dot, 2.5, pen.color);
            if reach < 1.0 {
                drawing.line(from, cut, pen);
                drawing.arrow(cut, to, Pen::new(pen.color.faded(0.6), 1.0).dotted());
            } else {
                drawing.arrow(from, to, pen);
            }
            answer
                .hits
                .iter()
                .for_each(|hit| drawing.marker(hit.point, Marker::Dot, 3.2, pen.color));
        }
        Query::Box { .. } => {
            drawing.convex(handles(query), Some(pen.color.faded(0.06)), None, Some(pen))
        }
        Query::Point { at } => drawing.marker(at, Marker::Cross, 6.0, pen.color),
    }
}

pub fn draw_report(drawing: &mut Drawing, frame: &Frame, report: &Report) {
    let (palette, answer) = (drawing.palette, &report.inquiry.answer);
    for miss in report
        .misses
        .iter()
        .filter(|miss| miss.reason != MissReason::NearMiss)
    {
        let color = if miss.reason == MissReason::LostByAllClosest {
            palette.error
        } else {
            palette.weak
        };
        world::fill_collider(drawing, frame, miss.collider, palette.canvas.faded(0.45));
        world::outline_collider(drawing, frame, miss.collider, Pen::new(color, 1.2).dashed());
        let bounds = world::collider_bounds(frame, miss.collider);
        let (at, text) = (
            Vec2::new(bounds.center().x, bounds.min.y - drawing.span(9.0)),
            reason_words(miss.reason, frame).0.to_string(),
        );
        drawing.label(Label {
            at,
            text,
            color,
            style: LabelStyle::Name,
            priority: 8,
        });
    }
    for fat in report
        .hit_by_box_only
        .iter()
        .filter_map(|&fixture| frame.world().fat_box(fixture))
        .map(world::in_pixels)
    {
        drawing.rect(fat, Pen::new(palette.warning, 1.3).dashed());
        drawing.note(fat.max, tr!("probe-box-only"), palette.warning);
    }
    draw_query(
        drawing,
        &report.query,
        answer,
        report.inquiry.reach,
        Pen::new(palette.probe, 1.8),
    );
    if let Query::Ray { from, to, .. } = report.query {
        ruler(drawing, from, to, palette.probe);
    }
    // With little room a hit shows only its place in the array. Its fraction is on the ruler, and
    // in the table.
    let is_crowded = matches!(report.query, Query::Ray { from, to, .. } if from.distance(to) < drawing.span(50.0) * answer.hits.len() as f64)
        && answer.hits.len() > 3;
    for (place, hit) in answer.hits.iter().enumerate() {
        let color = if report.is_by_box_only(frame, hit) {
            palette.warning
        } else {
            palette.probe
        };
        world::outline_collider(drawing, frame, hit.collider, Pen::new(color, 1.6));
        if let Query::Ray { .. } = report.query {
            drawing.arrow(
                hit.point,
                hit.point + hit.normal * drawing.span(NORMAL_LENGTH),
                Pen::new(palette.text, 1.2),
            );
            let piece = if frame.fixtures_of(hit.collider).len() > 1 {
                format!(" #{}", hit.piece)
            } else {
                String::new()
            };
            let text = if is_crowded {
                place.to_string()
            } else {
                format!("[{place}] {:.2}{piece}", hit.fraction)
            };
            drawing.badge(hit.point, text, color);
        } else {
            drawing.badge(
                world::collider_bounds(frame, hit.collider).center(),
                format!("[{place}]"),
                color,
            );
        }
    }
    handles(&report.query)
        .into_iter()
        .for_each(|at| drawing.marker(at, Marker::Handle, 4.5, palette.probe));
}

fn ruler(drawing: &mut Drawing, from: Vec2, to: Vec2, color: Color) {
    let (across, has_room) = (
        (to - from).normalize_or_zero().perp(),
        from.distance(to) > drawing.span(70.0),
    );
    for tenth in (0..=10).filter(|_| has_room) {
        let (at, is_long) = (from.lerp(to, f64::from(tenth) / 10.0), tenth % 5 == 0);
        let half = across * drawing.span(if is_long { 6.0 } else { 3.0 });
        drawing.line(at - half, at + half, Pen::new(color.faded(0.8), 1.0));
        if is_long {
            let text = (f64::from(tenth) / 10.0).to_string();
            drawing.label(Label {
                at: at - half * 2.6,
                text,
                color,
                style: LabelStyle::Name,
                priority: 9,
            });
        }
    }
}
