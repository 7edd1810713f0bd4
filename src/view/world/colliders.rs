//! Every collider, by group and state, with its name and whether it is lit.

use std::collections::BTreeSet;

use super::{Look, WorldView, bodies, outlines};
use crate::{
    frame::{ComponentId, Frame, NodeId, Outline},
    geometry::{Aabb, Vec2},
    physics::Body,
    scene::BodyType,
    timeline::NodeNames,
    view::{Color, Drawing, Label, LabelStyle, Marker, Palette, Pen},
    workspace::Overlay,
};

/// In points of screen. Smaller shapes get no spoke, no sign of sleep and only a thin outline.
const LEAST_DETAILED: f64 = 14.0;
/// In points of screen. Flatter shapes get no name.
const LEAST_NAMED_HEIGHT: f64 = 4.0;
/// About the width of a Latin letter of a name. Others count double.
const LETTER_WIDTH: f64 = 5.6;
/// A circle's spoke, which shows it turning, runs from this share of its radius to its rim.
const SPOKE_START: f64 = 0.55;
/// The sign of sleep keeps so many points from the upper right corner of the collider's box, and
/// goes only a share of that way, so that it is inside a circle too.
const SLEEP_SIGN_INSET: f64 = 7.0;
const SLEEP_SIGN_SHARE: f64 = 0.75;

pub fn collider_color(frame: &Frame, id: ComponentId, palette: &Palette) -> Color {
    let Some(collider) = frame.collider(id) else {
        return palette.weak;
    };
    if frame.rules().filters_by_masks() {
        palette.category(collider.masks.category)
    } else {
        palette.group(frame.filtering_group(id))
    }
}

pub fn draw(drawing: &mut Drawing, view: &WorldView) {
    let frame = view.frame;
    let painter = ColliderPainter::new(view);
    let mut lit = Vec::new();
    for id in frame.colliders() {
        if is_off_screen(drawing, view, id) || !view.visibility.shows_collider(frame, id) {
            continue;
        }
        let pieces = frame.pieces(id);
        painter.paint(drawing, id, &pieces);
        let group = frame.filtering_group(id);
        if view.selected.holds(id, group) || view.hovered.holds(id, group) {
            lit.push((id, pieces));
        }
    }
    // These come last, so that no other collider covers them.
    for (id, pieces) in lit {
        light_up(drawing, view, id, &pieces);
    }
    for &node in view.selected.nodes.union(&view.hovered.nodes) {
        mark_bare_node(drawing, frame, node);
    }
}

/// One that has no fixtures may be anywhere.
fn is_off_screen(drawing: &Drawing, view: &WorldView, id: ComponentId) -> bool {
    let fixtures = view.frame.fixtures_of(id);
    let may_be_on_screen = |&fixture: &_| view.may_be_on_screen(fixture, drawing);
    !fixtures.is_empty() && !fixtures.iter().any(may_be_on_screen)
}

/// What is looked up once, and not for each collider.
struct ColliderPainter<'a> {
    frame: &'a Frame,
    names: Option<&'a NodeNames>,
    occupied_sensors: BTreeSet<ComponentId>,
    shows_shapes: bool,
    shows_pieces: bool,
    shows_sensors: bool,
    shows_inactive: bool,
    shows_sleep: bool,
    shows_names: bool,
}

/// What decides how one collider looks.
struct ColliderStatus<'a> {
    color: Color,
    body_type: BodyType,
    /// None if its body is static, or it has none.
    moving_body: Option<&'a Body>,
    is_in_world: bool,
    is_sensor: bool,
    /// Never true while sleep is not shown.
    is_asleep: bool,
}

impl<'a> ColliderPainter<'a> {
    fn new(view: &'a WorldView) -> Self {
        let shows_sensors = view.shows(Overlay::Sensors);
        Self {
            frame: view.frame,
            names: view.names.as_deref(),
            occupied_sensors: if shows_sensors {
                occupied_sensors(view.frame)
            } else {
                BTreeSet::new()
            },
            shows_shapes: view.shows(Overlay::Shapes),
            shows_pieces: view.shows(Overlay::Pieces),
            shows_sensors,
            shows_inactive: view.shows(Overlay::Inactive),
            shows_sleep: view.shows(Overlay::Sleep),
            shows_names: view.shows(Overlay::Names),
        }
    }

    fn paint(&self, drawing: &mut Drawing, id: ComponentId, pieces: &[Outline]) {
        let Some(bounds) = largest_box(pieces) else {
            return;
        };
        let Some(status) = self.status_of(id, drawing.palette) else {
            return;
        };
        let Some(mut look) = self.look_of(id, &status) else {
            return;
        };
        let seam = self.shows_pieces.then_some(Look::seam(status.color));
        let size_on_screen = bounds.size() * drawing.camera.zoom;
        if status.is_sensor && size_on_screen.min_element() > Drawing::LARGEST_HATCHED {
            look = look.without_fill();
        }
        if size_on_screen.min_element() >= LEAST_DETAILED {
            paint_pieces(drawing, pieces, look, seam);
            if let Some(body) = status.moving_body {
                draw_spoke(drawing, pieces, body, look.outline.color);
            }
            if status.is_asleep {
                draw_sleep_sign(drawing, bounds, status.color);
            }
        } else {
            // A crowd of small shapes reads better with thin outlines, which also cost less.
            paint_pieces(drawing, pieces, look.with_thin_outline(), seam);
        }
        if self.shows_names {
            self.write_name(drawing, id, bounds, &status);
        }
    }

    fn status_of(&self, id: ComponentId, palette: &Palette) -> Option<ColliderStatus<'a>> {
        let frame = self.frame;
        let collider = frame.collider(id)?;
        let body = frame.body_of_collider(id);
        let body_type = match body.and_then(|body| frame.body(body)) {
            Some(settings) => settings.kind,
            None => BodyType::Static,
        };
        let moving_body = match body_type {
            BodyType::Static => None,
            _ => body.and_then(|body| frame.motion(body)),
        };
        // A fixture keeps the setting that it was built with.
        let is_sensor = match frame.fixtures_of(id).first() {
            Some(&fixture) => frame.world().fixture(fixture).sensor,
            None => collider.sensor,
        };
        let is_in_world = frame.is_in_world(id);
        let is_asleep =
            self.shows_sleep && is_in_world && moving_body.is_some_and(|body| !body.is_awake());
        Some(ColliderStatus {
            color: collider_color(frame, id, palette),
            body_type,
            moving_body,
            is_in_world,
            is_sensor,
            is_asleep,
        })
    }

    /// None if the overlay for such colliders is off.
    fn look_of(&self, id: ComponentId, status: &ColliderStatus) -> Option<Look> {
        let color = status.color;
        if !status.is_in_world {
            return self.shows_inactive.then_some(Look::inactive(color));
        }
        if status.is_sensor {
            let look = if self.occupied_sensors.contains(&id) {
                Look::occupied_sensor(color)
            } else {
                Look::empty_sensor(color)
            };
            return self.shows_sensors.then_some(look);
        }
        let solid = Look::solid(color, status.body_type);
        let look = if status.is_asleep {
            solid.asleep()
        } else {
            solid
        };
        self.shows_shapes.then_some(look)
    }

    /// A node's name goes on its first collider, if it fits there.
    fn write_name(
        &self,
        drawing: &mut Drawing,
        id: ComponentId,
        bounds: Aabb,
        status: &ColliderStatus,
    ) {
        let room = bounds.size() * drawing.camera.zoom;
        if room.y < LEAST_NAMED_HEIGHT || room.x < 2.0 * LETTER_WIDTH {
            return;
        }
        let node = self.frame.component(id).node;
        let name = &self.frame.node(node).name;
        if room.x < rough_width(name) || self.frame.colliders_of(node).next() != Some(id) {
            return;
        }
        // Where there is no room for what tells it from its twins, its bare name is still of use.
        let distinct = self
            .names
            .map(|names| names.among_siblings(self.frame, node));
        let text = distinct.filter(|distinct| rough_width(distinct) <= room.x);
        let opacity = if status.is_in_world { 1.0 } else { 0.6 };
        let color = status.color.towards(drawing.palette.text, 0.45);
        drawing.label(Label {
            at: bounds.center(),
            text: text.unwrap_or_else(|| name.to_string()),
            color: color.faded(opacity),
            style: LabelStyle::Name,
            // The name of what moves wins over that of the scenery behind it.
            priority: if status.moving_body.is_some() { 1 } else { 0 },
        });
    }
}

fn occupied_sensors(frame: &Frame) -> BTreeSet<ComponentId> {
    let is_sensor = |id: &ComponentId| frame.collider(*id).is_some_and(|collider| collider.sensor);
    // A scene with no sensors is spared a look at all its touches.
    if !frame.colliders().any(|id| is_sensor(&id)) {
        return BTreeSet::new();
    }
    let touching = frame.touches().flat_map(|touch| touch.colliders);
    touching.filter(is_sensor).collect()
}

/// The box of the largest piece, whose middle is inside the collider even if that is hollow.
fn largest_box(pieces: &[Outline]) -> Option<Aabb> {
    let area = |bounds: &Aabb| bounds.size().element_product();
    let boxes = pieces.iter().map(Outline::aabb);
    boxes.max_by(|a, b| area(a).total_cmp(&area(b)))
}

/// In points of screen.
fn rough_width(name: &str) -> f64 {
    let width_of = |letter: char| {
        if letter.is_ascii() {
            LETTER_WIDTH
        } else {
            2.0 * LETTER_WIDTH
        }
    };
    name.chars().map(width_of).sum()
}

fn paint_pieces(drawing: &mut Drawing, pieces: &[Outline], look: Look, seam: Option<Pen>) {
    match pieces {
        [Outline::Circle { center, radius }] => look.paint(drawing, drawing.rim(*center, *radius)),
        [Outline::Polygon(points)] if outlines::is_convex(points) => {
            look.paint(drawing, points.iter().copied());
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

/// Only a circle needs one.
fn draw_spoke(drawing: &mut Drawing, pieces: &[Outline], body: &Body, color: Color) {
    if let [Outline::Circle { center, radius }] = *pieces {
        let spoke = body.transform().rotation.apply(Vec2::X) * radius;
        let pen = Pen::new(color, 1.0);
        drawing.line(center + spoke * SPOKE_START, center + spoke, pen);
    }
}

fn draw_sleep_sign(drawing: &mut Drawing, bounds: Aabb, color: Color) {
    let to_corner = (bounds.size() * 0.5 - drawing.span(SLEEP_SIGN_INSET)).max(Vec2::ZERO);
    let at = bounds.center() + to_corner * SLEEP_SIGN_SHARE;
    bodies::sleep_sign(drawing, at, color);
}

/// What is hovered is tinted. What is selected is outlined in the colour of the selection.
fn light_up(drawing: &mut Drawing, view: &WorldView, id: ComponentId, pieces: &[Outline]) {
    let group = view.frame.filtering_group(id);
    let color = collider_color(view.frame, id, drawing.palette);
    if view.hovered.holds(id, group) {
        for piece in pieces {
            outlines::fill_outline(drawing, piece, color.faded(0.22));
        }
    }
    let outline_color = if view.selected.holds(id, group) {
        drawing.palette.selection
    } else {
        color
    };
    outlines::stroke_pieces(drawing, pieces, Pen::new(outline_color, 2.4), None);
}

/// A lit node with no collider has nothing else to show where it is.
fn mark_bare_node(drawing: &mut Drawing, frame: &Frame, node: NodeId) {
    if frame.colliders_of(node).next().is_none() {
        let at = frame.world_pose(node).point();
        let color = drawing.palette.selection;
        drawing.marker(at, Marker::Diamond, 4.5, color);
        drawing.note(at, &*frame.node(node).name, color);
    }
}
