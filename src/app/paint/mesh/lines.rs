//! Triangles for lines. They fade out over one pixel, which smooths them without multisampling.

use egui::{
    Color32, Pos2, Vec2,
    epaint::{Vertex, WHITE_UV},
};

use super::Mesher;
use crate::view::{Color, Pen};

/// The squared sine of half the sharpest corner that gets a point, which is about 66 degrees. A
/// sharper one's point would be a long spike, so it is cut off.
const MITRE_LIMIT: f32 = 0.3;

/// A casing is a wider line under a line. It shows this much at each side.
const CASING_WIDTH: f32 = 1.0;
const CASING_OPACITY: f32 = 0.8;
/// Fainter or thinner lines are meant to keep in the background, and get no casing.
const LEAST_CASED_ALPHA: u8 = 120;
const LEAST_CASED_WIDTH: f32 = 1.0;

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

impl Mesher {
    pub fn stroke(&mut self, points: &[Pos2], closed: bool, pen: Pen) {
        if let Some(casing) = self.casing_for(pen) {
            self.bare_stroke(points, closed, casing);
        }
        self.bare_stroke(points, closed, pen);
    }

    fn casing_for(&self, pen: Pen) -> Option<Pen> {
        let background = self.casing?;
        let Color([.., alpha]) = pen.color;
        if alpha < LEAST_CASED_ALPHA || pen.width < LEAST_CASED_WIDTH {
            return None;
        }
        // Under bright dashes it is unbroken, since art in the gaps would break up the shape.
        let dashes = if alpha == u8::MAX { None } else { pen.dashes };
        Some(Pen {
            color: background.faded(CASING_OPACITY),
            width: pen.width + 2.0 * CASING_WIDTH,
            dashes,
        })
    }

    fn bare_stroke(&mut self, points: &[Pos2], closed: bool, pen: Pen) {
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

    /// A line with no dashes: a cross-section at each point, and quads from each to the next.
    pub(super) fn solid(&mut self, points: &[Pos2], closed: bool, pen: Pen) {
        let section = if self.is_crowded && pen.width <= self.widest_unsmoothed() {
            CrossSection::Unsmoothed
        } else if pen.width <= self.pixel {
            CrossSection::Ridge
        } else {
            CrossSection::Core
        };
        let first = self.mesh.vertices.len() as u32;
        self.cross_sections(points, closed, pen, section);

        let across = section.vertex_count();
        let end = self.mesh.vertices.len() as u32;
        for here in (first..end).step_by(across as usize) {
            let next = if here + across < end {
                here + across
            } else if closed {
                first
            } else {
                break;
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

    /// Of the lines of a crowded drawing: the thinnest, and their casings.
    fn widest_unsmoothed(&self) -> f32 {
        match self.casing {
            Some(_) => 1.0 + 2.0 * CASING_WIDTH,
            None => 1.0,
        }
    }

    #[inline]
    fn cross_sections(&mut self, points: &[Pos2], closed: bool, pen: Pen, section: CrossSection) {
        const CLEAR: Color32 = Color32::TRANSPARENT;
        let color = pen.color.faded((pen.width / self.pixel).min(1.0)).into();
        // How far from the middle the line is solid, and where it has faded out.
        let core = (pen.width - self.pixel).max(0.0) / 2.0;
        let edge = core + self.pixel;
        let half = pen.width.max(1.0) / 2.0;
        let vertices = &mut self.mesh.vertices;
        let mut add_section = |point: Pos2, outwards: Vec2| {
            let at = |offset: f32, color: Color32| Vertex {
                pos: point + outwards * offset,
                uv: WHITE_UV,
                color,
            };
            match section {
                CrossSection::Unsmoothed => vertices.extend([at(half, color), at(-half, color)]),
                CrossSection::Ridge => {
                    vertices.extend([at(edge, CLEAR), at(core, color), at(-edge, CLEAR)]);
                }
                CrossSection::Core => vertices.extend([
                    at(edge, CLEAR),
                    at(core, color),
                    at(-core, color),
                    at(-edge, CLEAR),
                ]),
            }
        };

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
            let mean = (normal_before + normal_after) * 0.5;
            if mean.length_sq() >= MITRE_LIMIT {
                add_section(point, mean / mean.length_sq());
            } else {
                // Each side ends square. A shortened mitre would thin both along their length.
                add_section(point, normal_before);
                add_section(point, normal_after);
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
