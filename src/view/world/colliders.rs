//! Every collider, by group and state, with its name and whether it is lit.

use std::collections::BTreeSet;

use super::{Look, WorldView, bodies, in_pixels, outlines};
use crate::{
    frame::{ComponentId, Frame, NodeId, Outline},
    geometry::{Aabb, Vec2},
    scene::BodyType,
    view::{Color, Drawing, Label, LabelStyle, Marker, Palette, Pen},
    workspace::Overlay,
};

/// In points of screen. Smaller shapes get no spoke, no sign of sleep and no seams.
const LEAST_DETAILED: f64 = 14.0;
/// About the width of a Latin letter of a name. Others count double.
const LETTER_WIDTH: f64 = 5.6;

pub fn collider_color(frame: &Frame, id: ComponentId, palette: &Palette) -> Color {
    match frame.collider(id) {
        Some(collider) if frame.rules().filters_by_masks() => {
            palette.category(collider.masks.category)
        }
        Some(_) => palette.group(frame.filtering_group(id)),
        None => palette.weak,
    }
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    let frame = view.frame;
    let is_sensor = |id: &ComponentId| frame.collider(*id).is_some_and(|collider| collider.sensor);
    let has_sensors = view.shows(Overlay::Sensors) && frame.colliders().any(|id| is_sensor(&id));
    let occupied: BTreeSet<_> = match has_sensors {
        true => frame
            .touches()
            .flat_map(|touch| touch.colliders)
            .filter(is_sensor)
            .collect(),
        false => BTreeSet::new(),
    };
    let switches = Switches::of(view);
    let mut lit = Vec::new();
    for id in frame.colliders() {
        if is_off_screen(drawing, frame, id) {
            continue;
        }
        let pieces = frame.pieces(id);
        collider(drawing, view, id, &pieces, occupied.contains(&id), switches);
        let group = frame.filtering_group(id);
        let (is_selected, is_hovered) = (
            view.selected.holds(id, group),
            view.hovered.holds(id, group),
        );
        if is_selected || is_hovered {
            lit.push((id, pieces, is_selected, is_hovered));
        }
    }
    for (id, pieces, is_selected, is_hovered) in lit {
        let color = collider_color(frame, id, drawing.palette);
        if is_hovered {
            pieces
                .iter()
                .for_each(|piece| outlines::fill_outline(drawing, piece, color.faded(0.22)));
        }
        let edge = if is_selected {
            drawing.palette.selection
        } else {
            color
        };
        outlines::stroke_pieces(drawing, &pieces, Pen::new(edge, 2.0), None);
    }
    view.selected
        .nodes
        .union(&view.hovered.nodes)
        .for_each(|&node| mark_bare_node(drawing, frame, node));
}

/// Looked up once, not for each collider.
#[derive(Clone, Copy)]
struct Switches {
    shapes: bool,
    pieces: bool,
    sensors: bool,
    inactive: bool,
    sleep: bool,
    names: bool,
}

impl Switches {
    fn of(view: &WorldView) -> Self {
        use Overlay::*;
        let [shapes, pieces, sensors, inactive, sleep, names] =
            [Shapes, Pieces, Sensors, Inactive, Sleep, Names].map(|overlay| view.shows(overlay));
        Self {
            shapes,
            pieces,
            sensors,
            inactive,
            sleep,
            names,
        }
    }
}

/// By the boxes in the tree, which cost less than the shapes.
fn is_off_screen(drawing: &Drawing, frame: &Frame, id: ComponentId) -> bool {
    let is_out = |&fixture: &_| {
        frame
            .world()
            .fat_box(fixture)
            .is_some_and(|it| !drawing.shows(&in_pixels(it)))
    };
    !frame.fixtures_of(id).is_empty() && frame.fixtures_of(id).iter().all(is_out)
}

fn collider(
    drawing: &mut Drawing,
    view: &WorldView,
    id: ComponentId,
    pieces: &[Outline],
    occupied: bool,
    on: Switches,
) {
    let frame = view.frame;
    let (Some(collider), Some(bounds)) = (frame.collider(id), largest(pieces)) else {
        return;
    };
    let (color, body) = (
        collider_color(frame, id, drawing.palette),
        frame.body_of_collider(id),
    );
    let kind = body
        .and_then(|body| frame.body(body))
        .map_or(BodyType::Static, |body| body.kind);
    let motion = body
        .and_then(|body| frame.motion(body))
        .filter(|_| kind != BodyType::Static);
    let is_in_world = frame.is_in_world(id);
    let is_asleep = on.sleep && is_in_world && motion.is_some_and(|motion| !motion.is_awake());
    // A fixture keeps the setting that it was built with.
    let is_sensor = frame
        .fixtures_of(id)
        .first()
        .map_or(collider.sensor, |&it| frame.world().fixture(it).sensor);
    let (is_shown, look) = match (is_in_world, is_sensor) {
        (false, _) => (on.inactive, Look::inactive(color)),
        (true, true) => (on.sensors, Look::sensor(color, occupied)),
        (true, false) if is_asleep => (on.shapes, Look::solid(color, kind).asleep()),
        (true, false) => (on.shapes, Look::solid(color, kind)),
    };
    if !is_shown {
        return;
    }
    let size = bounds.size() * drawing.camera.zoom;
    let is_detailed = size.min_element() >= LEAST_DETAILED;
    paint(
        drawing,
        pieces,
        look,
        on.pieces.then(|| Look::seam(color)),
        is_detailed,
    );
    if let ([Outline::Circle { center, radius }], Some(motion), true) =
        (pieces, motion, is_detailed)
    {
        let spoke = motion.transform().rotation.apply(Vec2::X) * *radius;
        drawing.line(
            *center + spoke * 0.55,
            *center + spoke,
            Pen::new(look.outline.color, 1.0),
        );
    }
    if is_asleep && is_detailed {
        let corner = (bounds.size() * 0.5 - drawing.span(7.0)).max(Vec2::ZERO) * 0.75;
        bodies::sleep_sign(drawing, bounds.center() + corner, color);
    }
    let node = frame.component(id).node;
    if on.names && size.y >= 4.0 && size.x >= 2.0 * LETTER_WIDTH {
        let name = &frame.node(node).name;
        let width: f64 = name
            .chars()
            .map(|it| {
                if it.is_ascii() {
                    LETTER_WIDTH
                } else {
                    2.0 * LETTER_WIDTH
                }
            })
            .sum();
        if size.x >= width && frame.colliders_of(node).next() == Some(id) {
            let color = color
                .towards(drawing.palette.text, 0.45)
                .faded(if is_in_world { 1.0 } else { 0.6 });
            let (at, text) = (bounds.center(), name.to_string());
            drawing.label(Label {
                at,
                text,
                color,
                style: LabelStyle::Name,
                priority: i32::from(motion.is_some()),
            });
        }
    }
}

fn paint(
    drawing: &mut Drawing,
    pieces: &[Outline],
    look: Look,
    seam: Option<Pen>,
    is_detailed: bool,
) {
    // A crowd of small shapes reads better with thin outlines, which also cost less.
    let look = if is_detailed {
        look
    } else {
        Look {
            outline: Pen {
                width: 1.0,
                ..look.outline
            },
            ..look
        }
    };
    match pieces {
        [Outline::Circle { center, radius }] => look.paint(drawing, drawing.rim(*center, *radius)),
        [Outline::Polygon(points)] if outlines::is_convex(points) => {
            look.paint(drawing, points.iter().copied())
        }
        _ => {
            for piece in pieces {
                outlines::for_convex_parts(drawing, piece, |drawing, points| {
                    drawing.convex(points.iter().copied(), look.fill, look.stripes, None);
                });
            }
            outlines::stroke_pieces(drawing, pieces, look.outline, seam);
        }
    }
}

/// The box of the largest piece, whose middle is inside the collider even if that is hollow.
fn largest(pieces: &[Outline]) -> Option<Aabb> {
    pieces.iter().map(Outline::aabb).max_by(|a, b| {
        a.size()
            .element_product()
            .total_cmp(&b.size().element_product())
    })
}

/// A lit node with no collider has nothing else to show where it is.
fn mark_bare_node(drawing: &mut Drawing, frame: &Frame, node: NodeId) {
    if frame.colliders_of(node).next().is_none() {
        let (at, color) = (frame.world_pose(node).point(), drawing.palette.selection);
        drawing.marker(at, Marker::Diamond, 4.5, color);
        drawing.note(at, &*frame.node(node).name, color);
    }
}
