//! Puts a [`Drawing`] on the screen: our own meshes for its figures, and egui's text for its
//! labels.

mod labels;
mod mesh;
#[cfg(test)]
mod tests;
mod textures;

use std::sync::Arc;

use egui::{Color32, FontId, Painter, Pos2, Rect, epaint};
use mesh::Mesher;
use textures::texture;

use crate::{
    geometry::Vec2,
    view::{Color, Drawing, Figure, Picture, Writing},
};

impl From<Color> for Color32 {
    #[inline]
    fn from(Color([red, green, blue, alpha]): Color) -> Self {
        let scaled = |channel: u8| (u16::from(channel) * u16::from(alpha) / 255) as u8;
        Self::from_rgba_premultiplied(scaled(red), scaled(green), scaled(blue), alpha)
    }
}

/// Paints into `rect`, whose size is that of the drawing's camera. Labels keep clear of `covered`.
pub fn paint(painter: &Painter, rect: Rect, drawing: &Drawing, covered: &[Rect]) {
    let painter = painter.with_clip_rect(rect);
    let place = |world: Vec2| {
        let screen = drawing.camera.screen_of(world);
        Pos2::new(rect.min.x + screen.x as f32, rect.min.y + screen.y as f32)
    };
    let mut mesher = Mesher::new(rect, painter.pixels_per_point(), drawing);
    // The figure's points on the screen. One buffer serves them all.
    let mut placed = Vec::new();
    // A map has thousands of tiles from one image, and they go in one mesh.
    for run in drawing.figures.chunk_by(share_an_image) {
        let figure = &run[0];
        if let Figure::Stroke { points, .. }
        | Figure::Fill { points, .. }
        | Figure::Hatch { points, .. } = figure
        {
            placed.clear();
            placed.extend(
                drawing.points[points.clone()]
                    .iter()
                    .map(|point| place(*point)),
            );
        }
        match figure {
            Figure::Stroke { closed, pen, .. } => mesher.stroke(&placed, *closed, *pen),
            Figure::Fill { color, .. } => mesher.fill(&placed, (*color).into()),
            Figure::Hatch { color, .. } => mesher.hatch(&placed, *color),
            Figure::Marker {
                at,
                marker,
                radius,
                color,
            } => {
                mesher.marker(place(*at), *marker, *radius, *color, drawing.palette.canvas);
            }
            Figure::Picture(picture) => {
                mesher.flush(&painter);
                paint_pictures(&painter, picture, run, place);
                mesher.case_lines_in(drawing.palette.canvas);
            }
            Figure::Writing(writing) => {
                mesher.flush(&painter);
                paint_writing(
                    &painter,
                    writing,
                    place(writing.center),
                    drawing.camera.zoom,
                );
            }
        }
    }
    mesher.flush(&painter);
    labels::paint(&painter, rect, drawing, covered, place);
}

fn share_an_image(one: &Figure, next: &Figure) -> bool {
    match (one, next) {
        (Figure::Picture(one), Figure::Picture(next)) => Arc::ptr_eq(&one.image, &next.image),
        _ => false,
    }
}

/// All of `run` have the image of `first`.
fn paint_pictures(
    painter: &Painter,
    first: &Picture,
    run: &[Figure],
    place: impl Fn(Vec2) -> Pos2,
) {
    let mut mesh = egui::Mesh::with_texture(texture(painter.ctx(), &first.image));
    for figure in run {
        let Figure::Picture(picture) = figure else {
            continue;
        };
        let start = mesh.vertices.len() as u32;
        for (corner, uv) in picture.corners.into_iter().zip(picture.uv) {
            mesh.vertices.push(epaint::Vertex {
                pos: place(corner),
                uv: Pos2::new(uv.x as f32, uv.y as f32),
                color: picture.tint.into(),
            });
        }
        // The two triangles of a quad.
        mesh.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| start + corner));
    }
    painter.add(mesh);
}

fn paint_writing(painter: &Painter, writing: &Writing, center: Pos2, zoom: f64) {
    /// Each size fills more of the font atlas, so sizes go in steps of about 9%.
    const STEPS_IN_A_DOUBLING: f64 = 8.0;
    const SMALLEST_SIZE: f32 = 4.0;
    const LARGEST_SIZE: f32 = 96.0;
    let steps = ((writing.height * zoom).log2() * STEPS_IN_A_DOUBLING).round();
    let size = 2_f64.powf(steps / STEPS_IN_A_DOUBLING) as f32;
    if size >= SMALLEST_SIZE {
        let font = FontId::proportional(size.min(LARGEST_SIZE));
        let galley = painter.layout_no_wrap(writing.text.clone(), font, writing.color.into());
        let angle = -writing.angle as f32;
        let turn = egui::emath::Rot2::from_angle(angle);
        let half = galley.size() / 2.0;
        if let Some(plate) = writing.plate {
            let sides = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corners = sides.map(|(x, y)| center + turn * (half * egui::vec2(x, y)));
            painter.add(egui::Shape::convex_polygon(
                corners.into(),
                plate,
                egui::Stroke::NONE,
            ));
        }
        let corner = center - turn * half;
        painter.add(epaint::TextShape::new(corner, galley, Color32::PLACEHOLDER).with_angle(angle));
    }
}
