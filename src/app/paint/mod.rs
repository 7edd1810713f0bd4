//! Puts a [`Drawing`] on the screen: our own meshes for its figures, and egui's text for its
//! labels.

mod labels;
mod mesh;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Weak};

use egui::{Color32, FontId, Painter, Pos2, Rect, TextureHandle, TextureId, epaint};
use mesh::Mesher;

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
    let mut placed = Vec::new();
    for figure in &drawing.figures {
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
                paint_picture(&painter, picture, picture.corners.map(place));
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

fn paint_picture(painter: &Painter, picture: &Picture, corners: [Pos2; 4]) {
    let mut mesh = egui::Mesh::with_texture(texture(painter.ctx(), &picture.image));
    for (pos, uv) in corners.into_iter().zip(picture.uv) {
        mesh.vertices.push(epaint::Vertex {
            pos,
            uv: Pos2::new(uv.x as f32, uv.y as f32),
            color: picture.tint.into(),
        });
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    painter.add(mesh);
}

fn paint_writing(painter: &Painter, writing: &Writing, center: Pos2, zoom: f64) {
    // Each size fills more of the font atlas, so sizes go in steps of about 9%.
    let size = 2_f64.powf(((writing.height * zoom).log2() * 8.0).round() / 8.0) as f32;
    if size >= 4.0 {
        let font = FontId::proportional(size.min(96.0));
        let galley = painter.layout_no_wrap(writing.text.clone(), font, writing.color.into());
        let angle = -writing.angle as f32;
        let corner = center - egui::emath::Rot2::from_angle(angle) * (galley.size() / 2.0);
        painter.add(epaint::TextShape::new(corner, galley, Color32::PLACEHOLDER).with_angle(angle));
    }
}

/// Images that are on the graphics card. Each leaves at the first upload after its last owner has
/// let it go.
#[derive(Clone, Default)]
struct Uploads(Vec<(Weak<image::RgbaImage>, TextureHandle)>);

fn texture(ctx: &egui::Context, image: &Arc<image::RgbaImage>) -> TextureId {
    let known = ctx.data_mut(|data| {
        let Uploads(uploads) = data.get_temp_mut_or_default(egui::Id::NULL);
        uploads
            .iter()
            .find(|(source, _)| source.as_ptr() == Arc::as_ptr(image))
            .map(|(_, handle)| handle.id())
    });
    known.unwrap_or_else(|| {
        let most = ctx.input(|input| input.max_texture_side) as u32;
        let shrunk = (image.width().max(image.height()) > most).then(|| {
            image::imageops::thumbnail(&**image, image.width().min(most), image.height().min(most))
        });
        let source = shrunk.as_ref().unwrap_or(image);
        let size = [source.width() as usize, source.height() as usize];
        let pixels = source.pixels().map(|pixel| Color(pixel.0).into()).collect();
        let handle = ctx.load_texture(
            "picture",
            egui::ColorImage { size, pixels },
            egui::TextureOptions::LINEAR,
        );
        let id = handle.id();
        ctx.data_mut(|data| {
            let Uploads(uploads) = data.get_temp_mut_or_default(egui::Id::NULL);
            uploads.retain(|(source, _)| source.strong_count() > 0);
            uploads.push((Arc::downgrade(image), handle));
        });
        id
    })
}
