use egui::{Pos2, Rect, Shape};

use super::paint;
use crate::{
    geometry::Vec2,
    view::{Camera, Drawing, Palette, Pen},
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
