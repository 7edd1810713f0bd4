//! Manifolds: each contact's points, normal and depth, and the impulses of the last step.

use super::WorldView;
use crate::{
    geometry::{Vec2, right_of},
    physics::ContactId,
    rules::PIXELS_PER_METRE,
    view::{Drawing, Marker, Palette, Pen},
    workspace::Overlay,
};

/// In points of screen.
const NORMAL_LENGTH: f64 = 15.0;
/// With more contacts than this on screen, arrows would hide the bodies, so a point is only a dot.
const MOST_WITH_NORMALS: usize = 300;

pub fn impulse_pen(palette: &Palette) -> Pen {
    Pen::new(palette.warning, 1.8)
}

pub fn point(drawing: &mut Drawing, at: Vec2, normal: Vec2, is_enabled: bool) {
    let color = drawing.palette.contact;
    drawing.arrow(
        at,
        at + normal * drawing.span(NORMAL_LENGTH),
        Pen::new(color.faded(0.85), 1.0),
    );
    let (marker, radius) = if is_enabled {
        (Marker::Dot, 2.4)
    } else {
        (Marker::Cross, 4.5)
    };
    drawing.marker(at, marker, radius, color);
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    if !view.shows(Overlay::Contacts) && !view.shows(Overlay::Impulses) {
        return;
    }
    let world = view.frame.world();
    let is_seen = |id: &ContactId| {
        let contact = world.contact(*id);
        let on_screen = |fixture| {
            world
                .fat_box(fixture)
                .is_none_or(|it| drawing.shows(&super::in_pixels(it)))
        };
        contact.is_touching()
            && !contact.is_sensor()
            && on_screen(contact.fixture_a())
            && on_screen(contact.fixture_b())
    };
    let seen: Vec<_> = world.contacts().filter(is_seen).collect();
    for &id in &seen {
        manifold(drawing, view, id, seen.len() > MOST_WITH_NORMALS);
    }
}

fn manifold(drawing: &mut Drawing, view: &WorldView, id: ContactId, is_crowded: bool) {
    let (world, palette) = (view.frame.world(), drawing.palette);
    let (contact, manifold) = (world.contact(id), world.world_manifold(id));
    let is_selected =
        view.selects_fixture(contact.fixture_a()) || view.selects_fixture(contact.fixture_b());
    let is_brief = is_crowded && !is_selected;
    for index in 0..manifold.count {
        let (at, depth) = (
            manifold.points[index] * PIXELS_PER_METRE,
            -manifold.separations[index] * PIXELS_PER_METRE,
        );
        let solved = contact.manifold().points[index];
        if view.shows(Overlay::Impulses) {
            let parts = [
                manifold.normal * solved.normal_impulse,
                right_of(manifold.normal) * solved.tangent_impulse,
            ];
            impulses(drawing, at, parts, is_brief);
        }
        if view.shows(Overlay::Contacts) && is_brief {
            drawing.marker(at, Marker::Speck, 1.2, palette.contact);
        } else if view.shows(Overlay::Contacts) {
            if depth > drawing.span(2.0) {
                let half = manifold.normal * depth / 2.0;
                drawing.line(
                    at - half,
                    at + half,
                    Pen::new(palette.contact.faded(0.7), 4.0),
                );
            }
            point(drawing, at, manifold.normal, contact.enabled);
        }
        if is_selected && view.shows(Overlay::Impulses) {
            let (depth, impulse) = (
                format!("{:.2}", depth.max(0.0)),
                format!("{:.2}", solved.normal_impulse),
            );
            drawing.note(
                at,
                tr!("viewport-contact", depth = depth, impulse = impulse),
                palette.warning,
            );
        }
    }
}

/// Impulses span many decades, so an arrow grows with the logarithm.
fn impulses(drawing: &mut Drawing, at: Vec2, [normal, friction]: [Vec2; 2], is_brief: bool) {
    let pen = impulse_pen(drawing.palette);
    let tip = |drawing: &Drawing, impulse: Vec2, points: f64| {
        let length = points * impulse.length().ln_1p();
        (length > 2.0).then(|| at + impulse * (drawing.span(length) / impulse.length()))
    };
    if is_brief {
        if let Some(to) = tip(drawing, normal + friction, 3.0) {
            drawing.line(at, to, Pen::new(pen.color.faded(0.7), 1.0));
        }
        return;
    }
    for impulse in [normal, friction] {
        if let Some(to) = tip(drawing, impulse, 20.0) {
            drawing.arrow(at, to, pen);
        }
    }
}
