//! Manifolds: each contact's points, normal and depth, and the impulses of the last step.

use super::WorldView;
use crate::{
    geometry::{Vec2, right_of},
    physics::ContactId,
    rules::PIXELS_PER_METRE,
    view::{Drawing, Marker, Palette, Pen},
    workspace::Overlay,
};

/// With more contacts than this on screen, arrows would hide the bodies, so a point is only a dot.
const MOST_WITH_NORMALS: usize = 300;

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
    if !view.shows(Overlay::Contacts) && !view.shows(Overlay::Impulses) {
        return;
    }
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
        draw_manifold(drawing, view, id, is_crowded);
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
fn draw_manifold(drawing: &mut Drawing, view: &WorldView, id: ContactId, is_crowded: bool) {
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
        if is_crowded && !is_selected {
            point.draw_briefly(drawing, view);
        } else {
            point.draw_in_detail(drawing, view);
        }
        if is_selected && view.shows(Overlay::Impulses) {
            point.write_numbers(drawing);
        }
    }
}

impl ContactPoint {
    /// A speck, and one line for both impulses.
    fn draw_briefly(&self, drawing: &mut Drawing, view: &WorldView) {
        if view.shows(Overlay::Impulses) {
            let [push, friction] = self.impulses();
            if let Some(tip) = self.tip_of(push + friction, CROWDED_IMPULSE_SCALE, drawing) {
                let color = impulse_pen(drawing.palette).color.faded(0.7);
                drawing.line(self.at, tip, Pen::new(color, 1.0));
            }
        }
        if view.shows(Overlay::Contacts) {
            drawing.marker(self.at, Marker::Speck, 1.2, drawing.palette.contact);
        }
    }

    /// An arrow for each impulse, a bar for the depth, and the point with its normal.
    fn draw_in_detail(&self, drawing: &mut Drawing, view: &WorldView) {
        if view.shows(Overlay::Impulses) {
            for impulse in self.impulses() {
                if let Some(tip) = self.tip_of(impulse, IMPULSE_SCALE, drawing) {
                    drawing.arrow(self.at, tip, impulse_pen(drawing.palette));
                }
            }
        }
        if view.shows(Overlay::Contacts) {
            if self.depth > drawing.span(SHORTEST_LINE) {
                let half = self.normal * self.depth / 2.0;
                let pen = Pen::new(drawing.palette.contact.faded(0.7), 4.0);
                drawing.line(self.at - half, self.at + half, pen);
            }
            point(drawing, self.at, self.normal, self.is_enabled);
        }
    }

    fn write_numbers(&self, drawing: &mut Drawing) {
        let depth = format!("{:.2}", self.depth.max(0.0));
        let impulse = format!("{:.2}", self.normal_impulse);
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
