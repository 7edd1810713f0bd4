//! Triangles for lines, fills and markers. Lines fade out over one pixel, which smooths them
//! without multisampling.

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
/// Keeps the point of a sharp corner within about twice the width of its line.
const MITRE_LIMIT: f32 = 0.3;

/// What a line is made of, from one side to the other.
#[derive(Clone, Copy)]
enum CrossSection {
    /// Two hard edges.
    Unsmoothed,
    /// A line no wider than a pixel needs no solid core: it is one ridge, as faint as it is thin.
    Ridge,
    /// A solid core, and a fading edge at each side.
    Core,
}

impl CrossSection {
    fn vertex_count(self) -> u32 {
        match self {
            Self::Unsmoothed => 2,
            Self::Ridge => 3,
            Self::Core => 4,
        }
    }
}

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
        }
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

    pub fn stroke(&mut self, points: &[Pos2], closed: bool, pen: Pen) {
        let Some([dash, gap]) = pen.dashes else {
            self.solid(points, closed, pen);
            return;
        };
        let period = dash + gap;
        // How far into the pattern a segment begins, so that dashes go on round corners.
        let mut phase = 0.0;
        for index in 0..segment_count(points, closed) {
            let from = points[index];
            let to = points[(index + 1) % points.len()];
            let length = from.distance(to);
            let along = (to - from).normalized();
            if let Some((enters, leaves)) = self.within_bounds(from, along, length) {
                let first_start = enters - (phase + enters) % period;
                // Far away, rounding can make the visible part seem longer than the bounds allow.
                let visible = (leaves - first_start).min(self.bounds.size().length());
                for number in 0..(visible / period).ceil() as usize {
                    let unclipped_start = first_start + number as f32 * period;
                    let start = unclipped_start.max(0.0);
                    let end = (unclipped_start + dash).min(length);
                    if start < end {
                        self.solid(&[from + along * start, from + along * end], false, pen);
                    }
                }
            }
            phase = (phase + length) % period;
        }
    }

    /// Stripes across a convex polygon, along the lines where x + y is constant.
    pub fn hatch(&mut self, points: &[Pos2], color: Color) {
        let area = Rect::from_points(points).intersect(self.bounds);
        // One stripe goes through the first point, so that they move with the shape.
        let phase = level(points[0]).rem_euclid(HATCH_SPACING);
        let next_stripe = |point: Pos2| ((level(point) - phase) / HATCH_SPACING).ceil() as i32;
        for number in next_stripe(area.min)..next_stripe(area.max) {
            let stripe = number as f32 * HATCH_SPACING + phase;
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let mut crossings = edges.filter_map(|(&from, &to)| crossing(from, to, stripe));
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

    /// A line with no dashes: a cross-section at each point, and quads from each to the next.
    fn solid(&mut self, points: &[Pos2], closed: bool, pen: Pen) {
        let section = if self.is_crowded && pen.width <= 1.0 {
            CrossSection::Unsmoothed
        } else if pen.width <= self.pixel {
            CrossSection::Ridge
        } else {
            CrossSection::Core
        };
        let first = self.mesh.vertices.len() as u32;
        self.cross_sections(points, closed, pen, section);

        let across = section.vertex_count();
        for index in 0..segment_count(points, closed) {
            let here = first + index as u32 * across;
            let next = if index + 1 == points.len() {
                first
            } else {
                here + across
            };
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

    #[inline]
    fn cross_sections(&mut self, points: &[Pos2], closed: bool, pen: Pen, section: CrossSection) {
        const CLEAR: Color32 = Color32::TRANSPARENT;
        let color = pen.color.faded((pen.width / self.pixel).min(1.0)).into();
        // How far from the middle the line is solid, and where it has faded out.
        let core = (pen.width - self.pixel).max(0.0) / 2.0;
        let edge = core + self.pixel;
        let mut normal_before = if closed {
            normal(points[points.len() - 1], points[0])
        } else {
            normal(points[0], points[1])
        };
        for (index, &point) in points.iter().enumerate() {
            let normal_after = match points.get(index + 1) {
                Some(&next) => normal(point, next),
                None if closed => normal(point, points[0]),
                None => normal_before,
            };
            // A mitre, kept short at sharp corners.
            let mean = (normal_before + normal_after) * 0.5;
            let outwards = mean / mean.length_sq().max(MITRE_LIMIT);
            let at = |offset: f32, color: Color32| Vertex {
                pos: point + outwards * offset,
                uv: WHITE_UV,
                color,
            };
            match section {
                CrossSection::Unsmoothed => {
                    let row = [at(0.5, color), at(-0.5, color)];
                    self.mesh.vertices.extend_from_slice(&row);
                }
                CrossSection::Ridge => {
                    let row = [at(edge, CLEAR), at(core, color), at(-edge, CLEAR)];
                    self.mesh.vertices.extend_from_slice(&row);
                }
                CrossSection::Core => {
                    let row = [
                        at(edge, CLEAR),
                        at(core, color),
                        at(-core, color),
                        at(-edge, CLEAR),
                    ];
                    self.mesh.vertices.extend_from_slice(&row);
                }
            }
            normal_before = normal_after;
        }
    }

    /// The distances along a segment between which it is inside the bounds.
    fn within_bounds(&self, from: Pos2, along: Vec2, length: f32) -> Option<(f32, f32)> {
        let mut enters = 0.0_f32;
        let mut leaves = length;
        for axis in 0..2 {
            let [low, high] = [self.bounds.min, self.bounds.max]
                .map(|side| (side[axis] - from[axis]) / along[axis]);
            enters = enters.max(low.min(high));
            leaves = leaves.min(low.max(high));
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

    /// `a` and `b` are one side, and `c` and `d` the opposite side in the same direction.
    #[inline]
    fn quad(&mut self, a: u32, b: u32, c: u32, d: u32) {
        self.mesh.indices.extend_from_slice(&[a, b, c, b, d, c]);
    }
}

#[inline]
fn segment_count(points: &[Pos2], closed: bool) -> usize {
    if closed {
        points.len()
    } else {
        points.len() - 1
    }
}

/// Of unit length, or zero where the two points are one.
#[inline]
fn normal(from: Pos2, to: Pos2) -> Vec2 {
    (to - from).rot90() * (1.0 / (from.distance_sq(to) + f32::MIN_POSITIVE).sqrt())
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
