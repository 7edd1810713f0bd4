//! Triangles for lines, fills and markers. Lines fade out over one pixel, which smooths them
//! without multisampling.

use egui::{
    Color32, Mesh, Painter, Pos2, Rect, Vec2,
    epaint::{Vertex, WHITE_UV},
    vec2,
};

use crate::view::{Color, Drawing, Marker, Pen};

const HATCH_SPACING: f32 = 9.0;
/// Among more figures than this, thin lines are not smoothed, which halves their triangles.
const MOST_SMOOTHED: usize = 8000;

pub struct Mesher {
    mesh: Mesh,
    /// Dashes and stripes are made only in here, however far their figure reaches.
    bounds: Rect,
    /// One pixel of the display, in points.
    pixel: f32,
    is_crowded: bool,
}

impl Mesher {
    pub fn new(bounds: Rect, pixels_per_point: f32, drawing: &Drawing) -> Self {
        let (mut mesh, is_crowded) = (Mesh::default(), drawing.figures.len() > MOST_SMOOTHED);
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
        }
    }

    pub fn flush(&mut self, painter: &Painter) {
        if !self.mesh.is_empty() {
            painter.add(std::mem::take(&mut self.mesh));
        }
    }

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

    pub fn stroke(&mut self, points: &[Pos2], closed: bool, pen: Pen) {
        let Some([dash, gap]) = pen.dashes else {
            return self.solid(points, closed, pen);
        };
        let mut travelled = 0.0;
        for index in 0..points.len() - usize::from(!closed) {
            let (from, to) = (points[index], points[(index + 1) % points.len()]);
            let (length, along) = (from.distance(to), (to - from).normalized());
            if let Some((enters, leaves)) = self.within_bounds(from, along, length) {
                let first = enters - (travelled + enters) % (dash + gap);
                let count = ((leaves - first).min(self.bounds.size().length()) / (dash + gap))
                    .ceil() as usize;
                for start in (0..count).map(|number| first + number as f32 * (dash + gap)) {
                    let (start, end) = (start.max(0.0), (start + dash).min(length));
                    if start < end {
                        self.solid(&[from + along * start, from + along * end], false, pen);
                    }
                }
            }
            travelled = (travelled + length) % (dash + gap);
        }
    }

    /// Stripes along the lines where x + y is constant.
    pub fn hatch(&mut self, points: &[Pos2], color: Color) {
        let level = |point: Pos2| point.x + point.y;
        let area = Rect::from_points(points).intersect(self.bounds);
        let phase = level(points[0]).rem_euclid(HATCH_SPACING);
        let number = |point: Pos2| ((level(point) - phase) / HATCH_SPACING).ceil() as i32;
        for stripe in
            (number(area.min)..number(area.max)).map(|number| number as f32 * HATCH_SPACING + phase)
        {
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let mut crossings = edges
                .filter(|(from, to)| (level(**from) < stripe) != (level(**to) < stripe))
                .map(|(from, to)| {
                    from.lerp(*to, (stripe - level(*from)) / (level(*to) - level(*from)))
                });
            if let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                self.solid(&[from, to], false, Pen::new(color, 1.0));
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
        let spokes = |count: usize| {
            let spoke =
                move |index| Vec2::angled(std::f32::consts::TAU * index as f32 / count as f32);
            (0..count)
                .map(move |index| at + spoke(index) * radius)
                .collect::<smallvec::SmallVec<[Pos2; 16]>>()
        };
        let round = if radius <= 3.0 { 6 } else { 16 };
        match marker {
            Marker::Dot => self.smooth_fill(&spokes(round), at, color.into()),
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
            Marker::Diamond => self.smooth_fill(&spokes(4), at, color.into()),
            Marker::Ring => self.solid(&spokes(round.max(10)), true, Pen::new(color, 1.4)),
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
                self.fill(&spokes(16), background.into());
                self.solid(&spokes(16), true, Pen::new(color, 2.0));
            }
        }
    }

    /// A small regular shape whose edge fades out.
    fn smooth_fill(&mut self, points: &[Pos2], center: Pos2, color: Color32) {
        let (inner, count) = (self.mesh.vertices.len() as u32, points.len() as u32);
        self.fill(points, color);
        let growth = 1.0 + self.pixel / points[0].distance(center).max(self.pixel);
        for (corner, point) in (0..).zip(points) {
            self.vertex(center + (*point - center) * growth, Color32::TRANSPARENT);
            let next = if corner + 1 == count { 0 } else { corner + 1 };
            self.quad(
                inner + corner,
                inner + count + corner,
                inner + next,
                inner + count + next,
            );
        }
    }

    fn solid(&mut self, points: &[Pos2], closed: bool, pen: Pen) {
        let (first, count) = (self.mesh.vertices.len() as u32, points.len());
        // A line no wider than a pixel needs no solid core: it is one ridge, as faint as it is
        // thin.
        let is_thin = pen.width <= self.pixel;
        let color = pen.color.faded((pen.width / self.pixel).min(1.0)).into();
        let core = (pen.width - self.pixel).max(0.0) / 2.0;
        let normal = |from: Pos2, to: Pos2| {
            (to - from).rot90() * (1.0 / (from.distance_sq(to) + f32::MIN_POSITIVE).sqrt())
        };
        let is_plain = self.is_crowded && pen.width <= 1.0;
        let mut before = if closed {
            normal(points[count - 1], points[0])
        } else {
            normal(points[0], points[1])
        };
        for (index, &point) in points.iter().enumerate() {
            let after = match points.get(index + 1) {
                Some(&next) => normal(point, next),
                None if closed => normal(point, points[0]),
                None => before,
            };
            // A mitre, kept short at sharp corners.
            let mean = (before + after) * 0.5;
            let out = mean / mean.length_sq().max(0.3);
            let at = |offset: f32, color: Color32| Vertex {
                pos: point + out * offset,
                uv: WHITE_UV,
                color,
            };
            let [left, right] = [
                at(core + self.pixel, Color32::TRANSPARENT),
                at(-core - self.pixel, Color32::TRANSPARENT),
            ];
            match (is_plain, is_thin) {
                (true, _) => self
                    .mesh
                    .vertices
                    .extend_from_slice(&[at(0.5, color), at(-0.5, color)]),
                (_, true) => self
                    .mesh
                    .vertices
                    .extend_from_slice(&[left, at(core, color), right]),
                (_, false) => self.mesh.vertices.extend_from_slice(&[
                    left,
                    at(core, color),
                    at(-core, color),
                    right,
                ]),
            }
            before = after;
        }
        let (across, count) = (
            if is_plain { 2 } else { 4 - u32::from(is_thin) },
            count as u32,
        );
        for index in 0..count - u32::from(!closed) {
            let (here, next) = (
                first + index * across,
                if index + 1 == count {
                    first
                } else {
                    first + (index + 1) * across
                },
            );
            for strip in 0..across - 1 {
                self.quad(
                    here + strip,
                    here + strip + 1,
                    next + strip,
                    next + strip + 1,
                );
            }
        }
    }

    /// The distances along a segment between which it is inside the bounds.
    fn within_bounds(&self, from: Pos2, along: Vec2, length: f32) -> Option<(f32, f32)> {
        let (mut enters, mut leaves) = (0.0_f32, length);
        for axis in 0..2 {
            let [low, high] = [self.bounds.min, self.bounds.max]
                .map(|side| (side[axis] - from[axis]) / along[axis]);
            (enters, leaves) = (enters.max(low.min(high)), leaves.min(low.max(high)));
        }
        (enters < leaves).then_some((enters, leaves))
    }

    #[inline]
    fn vertex(&mut self, pos: Pos2, color: Color32) {
        self.mesh.vertices.push(Vertex {
            pos,
            uv: WHITE_UV,
            color,
        });
    }

    #[inline]
    fn quad(&mut self, a: u32, b: u32, c: u32, d: u32) {
        self.mesh.indices.extend_from_slice(&[a, b, c, b, d, c]);
    }
}
