//! Triangles for fills, stripes and markers.

mod lines;

use std::f32::consts::TAU;

use egui::{
    Color32, Mesh, Painter, Pos2, Rect, Vec2,
    epaint::{Vertex, WHITE_UV},
    vec2,
};
use smallvec::SmallVec;

use crate::view::{Color, Drawing, Marker, Pen};

const HATCH_SPACING: f32 = 9.0;
/// Among more figures than this, thin lines are not smoothed, which halves their triangles.
const MOST_SMOOTHED: usize = 8000;
/// How much of each end of a stripe is drawn, on a shape that is too large to hatch all over.
const STRIPE_END: f32 = 12.0;

pub struct Mesher {
    mesh: Mesh,
    /// Dashes and stripes are made only in here, however far their figure reaches.
    bounds: Rect,
    /// One pixel of the display, in points.
    pixel: f32,
    is_crowded: bool,
    casing: Option<Color>,
}

impl Mesher {
    pub fn new(bounds: Rect, pixels_per_point: f32, drawing: &Drawing) -> Self {
        let mut mesh = Mesh::default();
        let is_crowded = drawing.figures.len() > MOST_SMOOTHED;
        // Growing a large mesh step by step costs more than filling it.
        let vertices = if is_crowded {
            3 * drawing.points.len() + 2 * drawing.figures.len()
        } else {
            0
        };
        mesh.reserve_vertices(vertices);
        mesh.reserve_triangles(vertices);
        Self {
            mesh,
            bounds: bounds.expand(8.0),
            pixel: 1.0 / pixels_per_point,
            is_crowded,
            casing: None,
        }
    }

    /// From now on lines get a border of this colour. The game's art may have any colour, but a
    /// line always stands out from the background that its palette was made for.
    pub fn case_lines_in(&mut self, background: Color) {
        self.casing = Some(background);
    }

    pub fn flush(&mut self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(std::mem::take(&mut self.mesh));
        }
    }

    /// A convex polygon, as a fan of triangles from its first point.
    pub fn fill(&mut self, points: &[Pos2], color: Color32) {
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(points.iter().map(|&pos| Vertex {
            pos,
            uv: WHITE_UV,
            color,
        }));
        for corner in 2..points.len() as u32 {
            self.mesh
                .indices
                .extend_from_slice(&[first, first + corner - 1, first + corner]);
        }
    }

    /// Stripes across a convex polygon, along the lines where x + y is constant. A large one has
    /// them only near its edge.
    pub fn hatch(&mut self, points: &[Pos2], color: Color) {
        let pen = Pen::new(color, 1.0);
        let whole = Rect::from_points(points);
        let is_large = f64::from(whole.size().min_elem()) > Drawing::LARGEST_HATCHED;
        let area = whole.intersect(self.bounds);
        // One stripe goes through the first point, so that they move with the shape.
        let phase = level(points[0]).rem_euclid(HATCH_SPACING);
        let next_stripe = |point: Pos2| ((level(point) - phase) / HATCH_SPACING).ceil() as i32;
        for number in next_stripe(area.min)..next_stripe(area.max) {
            let stripe = number as f32 * HATCH_SPACING + phase;
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let mut crossings = edges.filter_map(|(&from, &to)| crossing(from, to, stripe));
            let (Some(from), Some(to)) = (crossings.next(), crossings.next()) else {
                continue;
            };
            if is_large && from.distance(to) > 2.0 * STRIPE_END {
                let inwards = (to - from).normalized() * STRIPE_END;
                self.solid(&[from, from + inwards], false, pen);
                self.solid(&[to - inwards, to], false, pen);
            } else {
                self.solid(&[from, to], false, pen);
            }
        }
    }

    pub fn marker(
        &mut self,
        at: Pos2,
        marker: Marker,
        radius: f32,
        color: Color,
        background: Color,
    ) {
        let polygon = |corners| regular_polygon(at, radius, corners);
        // So many corners look round at this size.
        let round = if radius <= 3.0 { 6 } else { 16 };
        match marker {
            Marker::Dot => self.smooth_fill(&polygon(round), at, color.into()),
            Marker::Speck => {
                let square = Rect::from_center_size(at, Vec2::splat(2.0 * radius));
                self.fill(
                    &[
                        square.min,
                        square.right_top(),
                        square.max,
                        square.left_bottom(),
                    ],
                    color.into(),
                );
            }
            Marker::Diamond => self.smooth_fill(&polygon(4), at, color.into()),
            Marker::Ring => self.solid(&polygon(round.max(10)), true, Pen::new(color, 1.4)),
            Marker::Cross => {
                for arm in [vec2(radius, radius), vec2(radius, -radius)] {
                    self.solid(
                        &[at - arm * 0.8, at + arm * 0.8],
                        false,
                        Pen::new(color, 1.5),
                    );
                }
            }
            Marker::Handle => {
                self.fill(&polygon(16), background.into());
                self.solid(&polygon(16), true, Pen::new(color, 2.0));
            }
        }
    }

    /// A small regular shape whose edge fades out.
    fn smooth_fill(&mut self, points: &[Pos2], center: Pos2, color: Color32) {
        let count = points.len() as u32;
        // The first vertices of two rings: the shape's own, and a clear one a pixel further out.
        let inner = self.mesh.vertices.len() as u32;
        let outer = inner + count;
        self.fill(points, color);
        let growth = 1.0 + self.pixel / points[0].distance(center).max(self.pixel);
        for (corner, point) in (0..).zip(points) {
            self.vertex(center + (*point - center) * growth, Color32::TRANSPARENT);
            let next = if corner + 1 == count { 0 } else { corner + 1 };
            self.quad(inner + corner, outer + corner, inner + next, outer + next);
        }
    }

    #[inline]
    fn vertex(&mut self, pos: Pos2, color: Color32) {
        self.mesh.vertices.push(Vertex {
            pos,
            uv: WHITE_UV,
            color,
        });
    }

    /// `a` and `b` are one side, and `c` and `d` the opposite side in the same direction.
    #[inline]
    fn quad(&mut self, a: u32, b: u32, c: u32, d: u32) {
        self.mesh.indices.extend_from_slice(&[a, b, c, b, d, c]);
    }
}

fn regular_polygon(center: Pos2, radius: f32, corners: usize) -> SmallVec<[Pos2; 16]> {
    let corner = |index| center + Vec2::angled(TAU * index as f32 / corners as f32) * radius;
    (0..corners).map(corner).collect()
}

/// All the points of one stripe have the same level.
fn level(point: Pos2) -> f32 {
    point.x + point.y
}

/// Where an edge crosses the stripe at a level.
fn crossing(from: Pos2, to: Pos2, stripe: f32) -> Option<Pos2> {
    if (level(from) < stripe) == (level(to) < stripe) {
        return None;
    }
    Some(from.lerp(to, (stripe - level(from)) / (level(to) - level(from))))
}
