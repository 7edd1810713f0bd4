//! What a query leaves out, in the scene. Each collider is dimmed, and named with its reason at
//! the place where the query passes it.

use std::mem::discriminant;

use super::{
    Report,
    report::{miss_color, miss_title},
};
use crate::{
    frame::{Frame, Miss, MissReason},
    geometry::{Aabb, Vec2},
    rules::Query,
    view::{Drawing, Label, LabelStyle, Marker, Pen, item_name, world},
    workspace::{Item, Workspace},
};

/// More misses than this with one reason share a label.
const MOST_NAMED: usize = 2;
/// It gives way to notes and badges, but not to the names of colliders.
const LABEL_PRIORITY: i32 = 8;

pub fn draw_misses(drawing: &mut Drawing, workspace: &Workspace, report: &Report) {
    let frame = workspace.frame();
    for misses in by_reason(&report.misses) {
        for miss in &misses {
            dim_collider(drawing, frame, miss);
        }
        if misses.len() > MOST_NAMED {
            label_miss(
                drawing,
                workspace,
                report.query,
                misses[0],
                misses.len() - 1,
            );
            continue;
        }
        for miss in misses {
            label_miss(drawing, workspace, report.query, miss, 0);
        }
    }
}

/// Near misses are left out, since anyone can see that the query passes them by.
fn by_reason(misses: &[Miss]) -> Vec<Vec<&Miss>> {
    let mut lists: Vec<Vec<&Miss>> = Vec::new();
    for miss in misses {
        if miss.reason == MissReason::NearMiss {
            continue;
        }
        let reason = discriminant(&miss.reason);
        match lists
            .iter_mut()
            .find(|list| discriminant(&list[0].reason) == reason)
        {
            Some(list) => list.push(miss),
            None => lists.push(vec![miss]),
        }
    }
    lists
}

fn dim_collider(drawing: &mut Drawing, frame: &Frame, miss: &Miss) {
    let veil = drawing.palette.canvas.faded(0.45);
    let color = miss_color(miss.reason, drawing.palette);
    world::fill_collider(drawing, frame, miss.collider, veil);
    world::outline_collider(drawing, frame, miss.collider, Pen::new(color, 1.2).dashed());
}

/// `others` is how many more the label stands for.
fn label_miss(
    drawing: &mut Drawing,
    workspace: &Workspace,
    query: Query,
    miss: &Miss,
    others: usize,
) {
    let color = miss_color(miss.reason, drawing.palette);
    let at = place_on_query(workspace.frame(), query, miss);
    if let Query::Ray { from, to, .. } = query
        && let Some(fraction) = miss.fraction
    {
        // For a collider beyond the end, this is how much farther the ray would have to go.
        let entry = from.lerp(to, fraction);
        if fraction > 1.0 {
            drawing.line(to, entry, Pen::new(color, 1.0).dotted());
        }
        drawing.marker(entry, Marker::Cross, 3.5, color);
    }
    let name = item_name(workspace, &Item::Collider(miss.collider));
    let reason = miss_title(miss.reason);
    let text = if others == 0 {
        tr!("miss-label", name = name, reason = reason)
    } else {
        tr!(
            "miss-label-several",
            name = name,
            others = others,
            reason = reason
        )
    };
    drawing.label(Label {
        at,
        text,
        color,
        style: LabelStyle::Note,
        priority: LABEL_PRIORITY,
    });
}

/// Where a ray would have entered the collider, or else the query's nearest point to its middle.
fn place_on_query(frame: &Frame, query: Query, miss: &Miss) -> Vec2 {
    let middle = world::collider_bounds(frame, miss.collider).center();
    match query {
        Query::Ray { from, to, .. } => {
            let along = to - from;
            let nearest = (middle - from).dot(along) / along.length_squared().max(f64::EPSILON);
            from.lerp(to, miss.fraction.unwrap_or(nearest).clamp(0.0, 1.0))
        }
        Query::Box { corner, size } => {
            let area = Aabb::around([corner, corner + size]);
            middle.max(area.min).min(area.max)
        }
        Query::Point { at } => at,
    }
}
