//! What belongs to a body and not to its shapes: joints, velocity, the centre of mass, and the
//! user's hand.

use super::WorldView;
use crate::{
    geometry::Vec2,
    physics::{Body, BodyKind},
    rules::PIXELS_PER_METRE,
    view::{Color, Drawing, Marker, Palette, Pen},
    workspace::Overlay,
};

/// A velocity's arrow ends where the body would be after so many seconds.
const LOOK_AHEAD: f64 = 0.2;
/// With more bodies than this on screen, arrows lose their heads and centres shrink to specks.
const MOST_IN_DETAIL: usize = 300;
/// In points of screen. A shorter velocity is not drawn.
const SHORTEST_ARROW: f64 = 2.0;

pub fn velocity_pen(palette: &Palette) -> Pen {
    Pen::new(palette.accent, 1.4)
}

/// A small z.
pub fn sleep_sign(drawing: &mut Drawing, at: Vec2, color: Color) {
    let half = drawing.span(2.4);
    let upper_left = at + Vec2::new(-half, half);
    let upper_right = at + Vec2::new(half, half);
    let lower_left = at + Vec2::new(-half, -half);
    let lower_right = at + Vec2::new(half, -half);
    let pen = Pen::new(color, 1.0);
    drawing.line(upper_left, upper_right, pen);
    drawing.line(upper_right, lower_left, pen);
    drawing.line(lower_left, lower_right, pen);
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
        draw_joints(drawing, view);
    }
    if view.shows(Overlay::Velocities) || view.shows(Overlay::Centers) {
        draw_motion(drawing, view);
    }
    if let Some(ends) = view.frame.pull() {
        link(drawing, ends, drawing.palette.selection);
    }
}

fn draw_joints(drawing: &mut Drawing, view: &WorldView) {
    let frame = view.frame;
    let world = frame.world();
    for (component, id, joint) in frame.joints() {
        let node = frame.component(component).node;
        if !view.visibility.shows_node(frame, node) {
            continue;
        }
        let is_lit = view.selected.nodes.contains(&node) || view.hovered.nodes.contains(&node);
        let color = if is_lit {
            drawing.palette.selection
        } else {
            drawing.palette.joint.faded(0.85)
        };
        let anchors = world
            .joint_anchors(id)
            .map(|anchor| anchor * PIXELS_PER_METRE);
        // A faint arm ties each anchor to its body. The ground is hidden, and so gets none.
        for (body, anchor) in [joint.body_a, joint.body_b].into_iter().zip(anchors) {
            if Some(body) != frame.ground() {
                let origin = world.body(body).position() * PIXELS_PER_METRE;
                drawing.line(origin, anchor, Pen::new(color.faded(0.35), 1.0));
            }
        }
        link(drawing, anchors, color);
    }
}

fn draw_motion(drawing: &mut Drawing, view: &WorldView) {
    let mut on_screen = Vec::new();
    let frame = view.frame;
    for (component, body) in frame.bodies() {
        let can_move = body.is_enabled() && body.kind() != BodyKind::Static;
        let node = frame.component(component).node;
        if can_move
            && drawing.shows_point(center_of(body))
            && view.visibility.shows_node(frame, node)
        {
            on_screen.push(body);
        }
    }
    let is_crowded = on_screen.len() > MOST_IN_DETAIL;
    let shows_velocities = view.shows(Overlay::Velocities);
    let shows_centers = view.shows(Overlay::Centers);
    for body in on_screen {
        if shows_velocities {
            draw_velocity(drawing, body, is_crowded);
        }
        if shows_centers && body.kind() == BodyKind::Dynamic {
            draw_center(drawing, body, is_crowded);
        }
    }
}

/// Of its mass, in pixels.
fn center_of(body: &Body) -> Vec2 {
    body.center() * PIXELS_PER_METRE
}

fn draw_velocity(drawing: &mut Drawing, body: &Body, is_crowded: bool) {
    let center = center_of(body);
    let ahead = center + body.linear_velocity() * PIXELS_PER_METRE * LOOK_AHEAD;
    if center.distance(ahead) <= drawing.span(SHORTEST_ARROW) {
        return;
    }
    let pen = velocity_pen(drawing.palette);
    if is_crowded {
        drawing.line(center, ahead, Pen::new(pen.color, 1.0));
    } else {
        drawing.arrow(center, ahead, pen);
    }
}

fn draw_center(drawing: &mut Drawing, body: &Body, is_crowded: bool) {
    if is_crowded {
        drawing.marker(center_of(body), Marker::Speck, 0.8, drawing.palette.text);
    } else {
        center_sign(drawing, center_of(body));
    }
}
