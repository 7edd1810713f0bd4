//! Contacts in the scene: points, normals and depths, overlaps of sensors, and impulses.

use super::WorldView;
use crate::{
    frame::{ContactKind, ContactReading},
    geometry::{Vec2, right_of},
    physics::ContactId,
    rules::PIXELS_PER_METRE,
    view::{
        Drawing, Marker, Palette, Pen,
        contacts::{self, ContactMark},
    },
    workspace::Overlay,
};

/// With more contacts than this on screen, arrows would hide the bodies, so a point is only a dot.
const MOST_WITH_NORMALS: usize = 300;

/// Each sensor's mark costs a measure, and more than this can't be told apart.
const MOST_OTHER_MARKS: usize = 300;

/// Zoomed in further than this, on so few contacts, each is drawn in full.
const CLOSE_ZOOM: f64 = 3.0;
const MOST_IN_FULL: usize = 8;

/// In points of screen.
const NORMAL_LENGTH: f64 = 15.0;
/// A depth or an impulse that would be shorter is not drawn.
const SHORTEST_LINE: f64 = 2.0;
/// An impulse's length for each unit of its logarithm: in detail, and in a crowd.
const IMPULSE_SCALE: f64 = 20.0;
const CROWDED_IMPULSE_SCALE: f64 = 3.0;

pub fn impulse_pen(palette: &Palette) -> Pen {
    Pen::new(palette.warning, 1.8)
}

/// A contact point with its normal. It is crossed out if the contact is disabled.
pub fn point(drawing: &mut Drawing, at: Vec2, normal: Vec2, is_enabled: bool) {
    let color = drawing.palette.contact;
    let tip = at + normal * drawing.span(NORMAL_LENGTH);
    drawing.arrow(at, tip, Pen::new(color.faded(0.85), 1.0));
    if is_enabled {
        drawing.marker(at, Marker::Dot, 2.4, color);
    } else {
        drawing.marker(at, Marker::Cross, 4.5, color);
    }
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    let in_full = to_draw_in_full(drawing, view);
    if view.shows(Overlay::Contacts) || view.shows(Overlay::Impulses) {
        draw_briefly(drawing, view, &in_full);
    }
    for reading in &in_full {
        contacts::draw_in_full(drawing, view.frame, reading);
    }
}

/// The contact that is selected or under the pointer. Without one, all, if there is room for that.
fn to_draw_in_full(drawing: &Drawing, view: &WorldView) -> Vec<ContactReading> {
    let mut readings = Vec::new();
    for pair in [view.selected.pair, view.hovered.pair]
        .into_iter()
        .flatten()
    {
        if !readings
            .iter()
            .any(|known: &ContactReading| known.is_between(pair))
        {
            readings.extend(view.frame.contacts_between(pair));
        }
    }
    if readings.is_empty() && view.shows(Overlay::Contacts) && drawing.camera.zoom > CLOSE_ZOOM {
        let marks = contacts::marks_in(view.frame, drawing.camera.visible());
        let shown = marks
            .map(|mark| mark.reading)
            .filter(|reading| view.shows_pair(reading.colliders));
        readings.extend(shown.take(MOST_IN_FULL + 1));
        if readings.len() > MOST_IN_FULL {
            readings.clear();
        }
    }
    readings
}

/// A contact that has ended is drawn like any other. An overlap that pushes nothing is a ring.
fn draw_mark(drawing: &mut Drawing, mark: &ContactMark, is_crowded: bool) {
    let reading = &mark.reading;
    let palette = drawing.palette;
    for &at in &mark.places {
        if is_crowded {
            drawing.marker(at, Marker::Speck, 1.2, palette.contact);
        } else if reading.kind == ContactKind::Solid {
            point(
                drawing,
                at,
                reading.manifold.normal,
                reading.material.enabled,
            );
        } else {
            // The disc under it keeps it clear of a game's art.
            drawing.marker(at, Marker::Dot, 5.5, palette.canvas);
            drawing.marker(at, Marker::Ring, 3.5, palette.contact);
        }
    }
}

/// Those that are going to be drawn in full get only their impulses here.
fn draw_briefly(drawing: &mut Drawing, view: &WorldView, in_full: &[ContactReading]) {
    let has_points = |serial: u64| {
        view.shows(Overlay::Contacts) && in_full.iter().all(|reading| reading.serial != serial)
    };
    let world = view.frame.world();
    let mut on_screen = Vec::new();
    for id in world.contacts() {
        let contact = world.contact(id);
        if contact.is_touching()
            && !contact.is_sensor()
            && view.may_be_on_screen(contact.fixture_a(), drawing)
            && view.may_be_on_screen(contact.fixture_b(), drawing)
        {
            on_screen.push(id);
        }
    }
    let is_crowded = on_screen.len() > MOST_WITH_NORMALS;
    for id in on_screen {
        draw_manifold(
            drawing,
            view,
            id,
            is_crowded,
            has_points(world.contact(id).serial()),
        );
    }
    let others = contacts::marks_without_live_manifold(view.frame, drawing.camera.visible());
    for mark in others.take(MOST_OTHER_MARKS) {
        if has_points(mark.reading.serial) && view.shows_pair(mark.reading.colliders) {
            draw_mark(drawing, &mark, is_crowded);
        }
    }
}

/// One point of a manifold, in pixels.
struct ContactPoint {
    at: Vec2,
    normal: Vec2,
    /// How far the shapes overlap. It is negative across a gap.
    depth: f64,
    normal_impulse: f64,
    tangent_impulse: f64,
    is_enabled: bool,
}

/// A selected collider's contacts are drawn in detail even in a crowd, and get their numbers.
fn draw_manifold(
    drawing: &mut Drawing,
    view: &WorldView,
    id: ContactId,
    is_crowded: bool,
    has_points: bool,
) {
    let world = view.frame.world();
    let contact = world.contact(id);
    let manifold = world.world_manifold(id);
    let is_selected =
        view.selects_fixture(contact.fixture_a()) || view.selects_fixture(contact.fixture_b());
    for index in 0..manifold.count {
        let solved = contact.manifold().points[index];
        let point = ContactPoint {
            at: manifold.points[index] * PIXELS_PER_METRE,
            normal: manifold.normal,
            depth: -manifold.separations[index] * PIXELS_PER_METRE,
            normal_impulse: solved.normal_impulse,
            tangent_impulse: solved.tangent_impulse,
            is_enabled: contact.enabled,
        };
        let is_speck = is_crowded && !is_selected;
        if view.shows(Overlay::Impulses) {
            point.draw_impulses(drawing, is_speck);
        }
        if has_points {
            point.draw(drawing, is_speck);
        }
        if is_selected && view.shows(Overlay::Impulses) {
            point.write_numbers(drawing);
        }
    }
}

impl ContactPoint {
    /// An arrow for each impulse or, in a crowd, one line for both.
    fn draw_impulses(&self, drawing: &mut Drawing, is_speck: bool) {
        let [push, friction] = self.impulses();
        if is_speck {
            if let Some(tip) = self.tip_of(push + friction, CROWDED_IMPULSE_SCALE, drawing) {
                let color = impulse_pen(drawing.palette).color.faded(0.7);
                drawing.line(self.at, tip, Pen::new(color, 1.0));
            }
            return;
        }
        for impulse in [push, friction] {
            if let Some(tip) = self.tip_of(impulse, IMPULSE_SCALE, drawing) {
                drawing.arrow(self.at, tip, impulse_pen(drawing.palette));
            }
        }
    }

    /// A bar for the depth, and the point with its normal.
    fn draw(&self, drawing: &mut Drawing, is_speck: bool) {
        if is_speck {
            drawing.marker(self.at, Marker::Speck, 1.2, drawing.palette.contact);
            return;
        }
        if self.depth > drawing.span(SHORTEST_LINE) {
            let half = self.normal * self.depth / 2.0;
            let pen = Pen::new(drawing.palette.contact.faded(0.7), 4.0);
            drawing.line(self.at - half, self.at + half, pen);
        }
        point(drawing, self.at, self.normal, self.is_enabled);
    }

    fn write_numbers(&self, drawing: &mut Drawing) {
        let depth = format!("{:.2}", self.depth.max(0.0));
        // As `getImpulse()` gives it, and as the Inspector does.
        let impulse = format!("{:.2}", self.normal_impulse * PIXELS_PER_METRE);
        let text = tr!("viewport-contact", depth = depth, impulse = impulse);
        drawing.note(self.at, text, drawing.palette.warning);
    }

    /// The push along the normal, and the friction across it.
    fn impulses(&self) -> [Vec2; 2] {
        [
            self.normal * self.normal_impulse,
            right_of(self.normal) * self.tangent_impulse,
        ]
    }

    /// Impulses span many decades, so an arrow grows with the logarithm. None if it is too short
    /// to see.
    fn tip_of(&self, impulse: Vec2, scale: f64, drawing: &Drawing) -> Option<Vec2> {
        let length_on_screen = scale * impulse.length().ln_1p();
        if length_on_screen <= SHORTEST_LINE {
            return None;
        }
        Some(self.at + impulse * (drawing.span(length_on_screen) / impulse.length()))
    }
}
