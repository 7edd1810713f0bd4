use std::sync::Arc;

use egui::{Color32, Mesh, Pos2, Rect, Shape};

use super::paint;
use crate::{
    geometry::{Aabb, Vec2},
    view::{Camera, Color, Drawing, Palette, Pen, Picture, corners},
};

fn painted(draw: impl Fn(&mut Drawing)) -> Vec<Shape> {
    let output = egui::Context::default().run(egui::RawInput::default(), |ctx| {
        let mut drawing = Drawing::new(Camera::default(), &Palette::DARK);
        draw(&mut drawing);
        paint(
            &ctx.debug_painter(),
            Rect::from_min_max(Pos2::ZERO, Pos2::new(640.0, 360.0)),
            &drawing,
            &[],
        );
    });
    output
        .shapes
        .into_iter()
        .map(|clipped| clipped.shape)
        .collect()
}

#[test]
fn crowded_labels_never_overlap_and_badges_come_first() {
    let shapes = painted(|drawing| {
        for number in 0..100 {
            drawing.note(Vec2::splat(f64::from(number)), "note", Palette::DARK.text);
        }
        drawing.badge(Vec2::ZERO, "badge", Palette::DARK.text);
    });
    let texts: Vec<_> = shapes
        .iter()
        .filter_map(|shape| {
            if let Shape::Text(text) = shape {
                Some(text)
            } else {
                None
            }
        })
        .collect();
    assert_eq!(texts[0].galley.text(), "badge");
    assert!((10..100).contains(&texts.len()), "{}", texts.len());
    for (index, text) in texts.iter().enumerate() {
        let bounds = text.visual_bounding_rect();
        assert!(
            texts[..index]
                .iter()
                .all(|other| !other.visual_bounding_rect().intersects(bounds))
        );
    }
}

#[test]
fn a_huge_pattern_costs_only_what_is_on_screen() {
    let shapes = painted(|drawing| {
        let corners = [
            Vec2::new(-1e6, 0.0),
            Vec2::new(1e6, 0.0),
            Vec2::new(0.0, 1e6),
        ];
        drawing.outline(corners, Pen::new(Palette::DARK.text, 1.0).dashed());
        drawing.convex(corners, None, Some(Palette::DARK.text), None);
    });
    let [Shape::Mesh(mesh)] = &shapes[..] else {
        panic!("{} shapes", shapes.len())
    };
    assert!(
        mesh.is_valid() && (500..2000).contains(&mesh.vertices.len()),
        "{}",
        mesh.vertices.len()
    );
}

fn last_mesh(shapes: &[Shape]) -> &Mesh {
    match shapes.last() {
        Some(Shape::Mesh(mesh)) => mesh,
        other => panic!("{other:?}"),
    }
}

fn square(side: f64) -> [Vec2; 4] {
    corners(Aabb::around([Vec2::ZERO]).grown(side / 2.0))
}

#[test]
fn a_line_keeps_its_width_up_to_a_sharp_corner() {
    const WIDTH: f32 = 3.0;
    let wedge = [
        Vec2::new(100.0, 0.0),
        Vec2::ZERO,
        Vec2::from_angle(27_f64.to_radians()) * 100.0,
    ];
    let shapes = painted(|drawing| drawing.path(wedge, Pen::new(Color::WHITE, WIDTH)));
    // The level side's first two cross-sections: at its free end, and at the corner.
    for section in last_mesh(&shapes).vertices.chunks(4).take(2) {
        let solid_width = (section[1].pos.y - section[2].pos.y).abs();
        assert!((solid_width - (WIDTH - 1.0)).abs() < 0.01, "{solid_width}");
    }
}

#[test]
fn over_art_a_line_has_a_casing_in_the_colour_of_the_background() {
    let colors_of_line = |has_art: bool| {
        let shapes = painted(|drawing| {
            if has_art {
                drawing.picture(Picture {
                    image: Arc::new(image::RgbaImage::new(1, 1)),
                    corners: square(100.0),
                    uv: square(1.0),
                    tint: Color::WHITE,
                });
            }
            drawing.line(Vec2::ZERO, Vec2::X * 40.0, Pen::new(Color::WHITE, 1.0));
        });
        let vertices = last_mesh(&shapes).vertices.iter();
        let mut colors: Vec<Color32> = vertices.map(|vertex| vertex.color).collect();
        colors.retain(|color| color.a() > 0);
        colors.dedup();
        colors
    };
    assert_eq!(colors_of_line(false), [Color32::WHITE]);
    let casing = Palette::DARK.canvas.faded(0.8).into();
    assert_eq!(colors_of_line(true), [casing, Color32::WHITE]);
}

#[test]
fn a_large_shape_is_hatched_only_along_its_edge() {
    let longest_stripe = |side: f64| {
        let shapes =
            painted(|drawing| drawing.convex(square(side), None, Some(Color::WHITE), None));
        // A stripe is two cross-sections of three vertices.
        let stripes = last_mesh(&shapes).vertices.chunks(6);
        stripes
            .map(|stripe| stripe[1].pos.distance(stripe[4].pos))
            .fold(0.0, f32::max)
    };
    assert!(longest_stripe(100.0) > 100.0);
    assert!(longest_stripe(300.0) < 25.0);
}
