//! A contact's two pictures: the shapes as a whole, and their deepest point magnified.

use super::{ContactAnswer, figure};
use crate::{
    frame::{ContactShapes, Frame},
    geometry::{Aabb, Vec2},
    message::Message,
    view::{
        Camera, Color, Drawing, Label, LabelStyle, Marker, Palette, Pen, corners,
        world::collider_color,
    },
};

/// The overview's share of the width. The close-up has the rest.
const OVERVIEW_SHARE: f64 = 0.34;
/// The overview's size, in sizes of the smaller shape.
const OVERVIEW_SPAN: f64 = 2.4;
/// The close-up's height, in depths or in skins, whichever is more.
const CLOSE_UP_SPAN: f64 = 3.0;
/// How far the point is left of the close-up's middle, in widths. It leaves room for the depth.
const CLOSE_UP_SHIFT: f64 = 0.12;
/// In pixels of world. Nothing thinner is worth magnifying further.
const LEAST_DETAIL: f64 = 0.25;
/// In points of screen.
const PUSH_LENGTH: f64 = 28.0;
const SCALE_MARGIN: f64 = 8.0;
const SCALE_CAP: f64 = 3.0;
const SCALE_LABEL_OFFSET: f64 = 22.0;
const SMALLEST_FRAME: f64 = 5.0;

pub struct Inset {
    pub overview: Drawing,
    pub close_up: Drawing,
    /// Only for what is drawn.
    pub key: Vec<KeyEntry>,
}

pub struct KeyEntry {
    pub name: Message,
    pub sample: Drawing,
}

impl Inset {
    /// `size` is in points, of both pictures side by side. None if the shapes have moved on.
    pub fn of(
        frame: &Frame,
        answer: &ContactAnswer,
        size: Vec2,
        palette: &'static Palette,
    ) -> Option<Self> {
        let contact = answer.shapes.as_ref()?;
        let colors = answer
            .reading
            .colliders
            .map(|id| collider_color(frame, id, palette));
        let overview_size = Vec2::new((size.x * OVERVIEW_SHARE).round(), size.y);
        let close_up_size = Vec2::new(size.x - overview_size.x, size.y);

        let mut close_up = Drawing::new(close_up_camera(contact, close_up_size), palette);
        draw_shapes(&mut close_up, contact, colors);
        figure::draw_manifold(&mut close_up, &contact.manifold, colors);
        draw_scale(&mut close_up);

        let mut overview = Drawing::new(overview_camera(contact, overview_size), palette);
        draw_shapes(&mut overview, contact, colors);
        draw_frame(&mut overview, close_up.camera.visible());
        draw_pushes(&mut overview, contact, answer.pushed);
        Some(Self {
            overview,
            close_up,
            key: key(answer, contact, palette),
        })
    }
}

fn close_up_camera(contact: &ContactShapes, size: Vec2) -> Camera {
    let (point, separation) = contact.manifold.deepest();
    let skin: f64 = contact.skins.iter().sum();
    let detail = separation
        .abs()
        .max(skin + separation.max(0.0))
        .max(LEAST_DETAIL);
    let zoom = size.min_element() / (detail * CLOSE_UP_SPAN);
    Camera {
        center: point + Vec2::X * size.x * CLOSE_UP_SHIFT / zoom,
        zoom,
        size,
    }
}

/// Round the smaller shape and the contact, since the other may be a whole level.
fn overview_camera(contact: &ContactShapes, size: Vec2) -> Camera {
    let [a, b] = contact.shapes.each_ref().map(|shape| shape.aabb());
    let smaller = if a.size().max_element() < b.size().max_element() {
        a
    } else {
        b
    };
    let (point, _) = contact.manifold.deepest();
    let bounds = smaller.union(&Aabb::around([point]));
    let span = bounds.size().max(Vec2::ONE) * OVERVIEW_SPAN;
    Camera {
        center: bounds.center().midpoint(point),
        zoom: (size / span).min_element(),
        size,
    }
}

fn draw_shapes(drawing: &mut Drawing, contact: &ContactShapes, colors: [Color; 2]) {
    for (outline, color) in figure::boundaries(contact, [0.0; 2])
        .into_iter()
        .zip(colors)
    {
        drawing.convex(
            outline,
            Some(color.faded(0.22)),
            None,
            Some(Pen::new(color, 1.5)),
        );
    }
    figure::draw_overlap(drawing, contact, colors);
}

/// Shows which part the close-up is of.
fn draw_frame(drawing: &mut Drawing, area: Aabb) {
    let smallest = Aabb::around([area.center()]).grown(drawing.span(SMALLEST_FRAME));
    drawing.rect(
        area.union(&smallest),
        Pen::new(drawing.palette.text.faded(0.8), 1.0).dashed(),
    );
}

fn push_pen(palette: &Palette) -> Pen {
    Pen::new(palette.accent, 3.0)
}

/// From the middle of the points, into each shape that is pushed.
fn draw_pushes(drawing: &mut Drawing, contact: &ContactShapes, pushed: [bool; 2]) {
    let manifold = &contact.manifold;
    let points = &manifold.points[..manifold.count];
    let middle = points.iter().sum::<Vec2>() / points.len() as f64;
    let along = manifold.normal * drawing.span(PUSH_LENGTH);
    for (is_pushed, way) in pushed.into_iter().zip([-along, along]) {
        if is_pushed {
            drawing.arrow(middle, middle + way, push_pen(drawing.palette));
        }
    }
    for &point in points {
        drawing.marker(point, Marker::Dot, 2.5, drawing.palette.contact);
    }
}

/// A bar of a round length, at the lower left.
fn draw_scale(drawing: &mut Drawing) {
    let palette = drawing.palette;
    let length = drawing.camera.grid_step() / 2.0;
    let from = drawing.camera.visible().min + drawing.span(SCALE_MARGIN);
    let to = from + Vec2::X * length;
    let cap = Vec2::Y * drawing.span(SCALE_CAP);
    drawing.path(
        [from + cap, from, to, to + cap],
        Pen::new(palette.text, 1.2),
    );
    drawing.label(Label {
        at: to + cap + Vec2::X * drawing.span(SCALE_LABEL_OFFSET),
        text: tr!("contact-scale", length = length),
        color: palette.text,
        style: LabelStyle::Name,
        priority: 0,
    });
}

fn key(
    answer: &ContactAnswer,
    contact: &ContactShapes,
    palette: &'static Palette,
) -> Vec<KeyEntry> {
    let camera = Camera {
        size: KeyEntry::SIZE,
        ..Camera::default()
    };
    let bounds = camera.visible().grown(-1.0);
    let [left, right] = [bounds.min.x, bounds.max.x].map(|x| Vec2::new(x, 0.0));
    let mut key = Vec::new();
    let mut add = |name: Message, draw: &dyn Fn(&mut Drawing)| {
        let mut sample = Drawing::new(camera, palette);
        draw(&mut sample);
        key.push(KeyEntry { name, sample });
    };
    add(msg!("contact-key-overlap"), &|sample| {
        sample.fill(corners(bounds), figure::overlap_color(palette));
    });
    add(msg!("contact-key-normal"), &|sample| {
        sample.arrow(left, right, figure::normal_pen(palette));
    });
    if answer.pushed != [false; 2] {
        add(msg!("contact-key-push"), &|sample| {
            sample.arrow(left, right, push_pen(palette));
        });
    }
    if contact.skins != [0.0; 2] {
        add(msg!("contact-key-skin"), &|sample| {
            sample.line(left, right, figure::skin_pen(palette.text));
        });
    }
    if contact.reference_face.is_some() {
        add(msg!("contact-key-face"), &|sample| {
            sample.line(left, right, figure::face_pen(palette));
        });
    }
    key
}

impl KeyEntry {
    /// Of its sample, in points.
    pub const SIZE: Vec2 = Vec2::new(18.0, 12.0);
}
