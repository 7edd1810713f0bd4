//! What belongs to a body and not to its shapes: joints, velocity, the centre of mass, and the
//! user's hand.

use super::WorldView;
use crate::{
    geometry::Vec2,
    physics::BodyKind,
    rules::PIXELS_PER_METRE,
    view::{Color, Drawing, Marker, Palette, Pen},
    workspace::Overlay,
};

/// A velocity's arrow ends where the body would be after so many seconds.
const LOOK_AHEAD: f64 = 0.2;
/// With more bodies than this on screen, arrows lose their heads and centres shrink to specks.
const MOST_IN_DETAIL: usize = 300;

pub fn velocity_pen(palette: &Palette) -> Pen {
    Pen::new(palette.accent, 1.4)
}

/// A small z.
pub fn sleep_sign(drawing: &mut Drawing, at: Vec2, color: Color) {
    let half = drawing.span(2.4);
    let corners = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
        .map(|corner| at + Vec2::from(corner) * half);
    for stroke in corners.windows(2) {
        drawing.line(stroke[0], stroke[1], Pen::new(color, 1.0));
    }
}

pub fn center_sign(drawing: &mut Drawing, at: Vec2) {
    drawing.marker(at, Marker::Ring, 4.0, drawing.palette.text.faded(0.85));
    drawing.marker(at, Marker::Dot, 1.2, drawing.palette.text);
}

/// A joint's two anchors.
pub fn link(drawing: &mut Drawing, [from, to]: [Vec2; 2], color: Color) {
    drawing.line(from, to, Pen::new(color.faded(0.85), 1.5));
    drawing.marker(from, Marker::Dot, 2.2, color);
    drawing.marker(to, Marker::Ring, 3.6, color);
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    if view.shows(Overlay::Joints) {
        joints(drawing, view);
    }
    if view.shows(Overlay::Velocities) || view.shows(Overlay::Centers) {
        motion(drawing, view);
    }
    if let Some(ends) = view.frame.pull() {
        link(drawing, ends, drawing.palette.selection);
    }
}

fn joints(drawing: &mut Drawing, view: &WorldView) {
    let (frame, world) = (view.frame, view.frame.world());
    for (component, id, joint) in frame.joints() {
        let node = frame.component(component).node;
        let is_lit = view.selected.nodes.contains(&node) || view.hovered.nodes.contains(&node);
        let color = if is_lit {
            drawing.palette.selection
        } else {
            drawing.palette.joint.faded(0.85)
        };
        let anchors = world
            .joint_anchors(id)
            .map(|anchor| anchor * PIXELS_PER_METRE);
        for (body, anchor) in [joint.body_a, joint.body_b].into_iter().zip(anchors) {
            if Some(body) != frame.ground() {
                drawing.line(
                    world.body(body).position() * PIXELS_PER_METRE,
                    anchor,
                    Pen::new(color.faded(0.35), 1.0),
                );
            }
        }
        link(drawing, anchors, color);
    }
}

fn motion(drawing: &mut Drawing, view: &WorldView) {
    let bodies = view
        .frame
        .bodies()
        .map(|(_, body)| (body, body.center() * PIXELS_PER_METRE));
    let moving = bodies.filter(|(body, _)| body.is_enabled() && body.kind() != BodyKind::Static);
    let seen: Vec<_> = moving
        .filter(|(_, center)| drawing.shows_point(*center))
        .collect();
    let (is_crowded, pen) = (seen.len() > MOST_IN_DETAIL, velocity_pen(drawing.palette));
    let (velocities, centers) = (
        view.shows(Overlay::Velocities),
        view.shows(Overlay::Centers),
    );
    for (body, center) in seen {
        let ahead = center + body.linear_velocity() * PIXELS_PER_METRE * LOOK_AHEAD;
        match (
            velocities && center.distance(ahead) > drawing.span(2.0),
            is_crowded,
        ) {
            (true, true) => drawing.line(center, ahead, Pen::new(pen.color, 1.0)),
            (true, false) => drawing.arrow(center, ahead, pen),
            (false, _) => {}
        }
        match (centers && body.kind() == BodyKind::Dynamic, is_crowded) {
            (true, true) => drawing.marker(center, Marker::Speck, 0.8, drawing.palette.text),
            (true, false) => center_sign(drawing, center),
            (false, _) => {}
        }
    }
}
