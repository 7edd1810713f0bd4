//! From a collider's settings to its convex pieces: in metres for the world, and in world pixels
//! for looking at.

use super::{ComponentId, Frame, Outline, outline::corners};
use crate::{
    geometry::{Shape, Transform, Vec2, convex_pieces, fan},
    physics::FixtureId,
    rules::{PIXELS_PER_METRE, RuleSet},
    scene::{Collider, ColliderShape},
};

/// The fixtures of a collider on a node of this world scale, whose origin is at `base` in the
/// body's frame.
pub fn shapes_of(
    collider: &Collider,
    rules: RuleSet,
    scale: Vec2,
    base: Vec2,
    skin: f64,
) -> Vec<Shape> {
    if scale == Vec2::ZERO {
        return Vec::new();
    }
    // A negative scale mirrors points, but not the offset of a box or a circle.
    let center = (base + collider.offset * scale.abs()) / PIXELS_PER_METRE;
    let place = |point: Vec2| (base + (point + collider.offset) * scale) / PIXELS_PER_METRE;
    let edge =
        |from, to, border: f64| Shape::segment(place(from), place(to), border / PIXELS_PER_METRE);
    match collider.shape {
        ColliderShape::Box { size } => {
            let half_size = size / 2.0 / PIXELS_PER_METRE * scale.abs();
            vec![Shape::rectangle(half_size, center, skin)]
        }
        ColliderShape::Circle { radius } => {
            let radius = radius / PIXELS_PER_METRE * scale.x.abs();
            vec![Shape::circle(center, radius)]
        }
        ColliderShape::Polygon { ref points } => {
            let mut pieces = convex_pieces(points);
            if rules.release.splits_large_polygons {
                pieces = pieces.iter().flat_map(|piece| fan(piece)).collect();
            }
            let mut shapes = Vec::new();
            for piece in pieces {
                let placed: Vec<_> = piece.into_iter().map(place).collect();
                shapes.push(Shape::hull(&placed, skin));
            }
            shapes
        }
        ColliderShape::EdgeBox { size, border } => {
            let corners = corners(size);
            (0..4)
                .map(|side| edge(corners[side], corners[(side + 1) % 4], border))
                .collect()
        }
        ColliderShape::Edge { from, to, border } => vec![edge(from, to, border)],
    }
}

impl Frame {
    pub fn fixture_outline(&self, id: FixtureId) -> Outline {
        let fixture = self.world.fixture(id);
        Outline::of(&fixture.shape, &self.world.body(fixture.body).transform())
    }

    /// Whether the collider takes part in physics now.
    pub fn is_in_world(&self, collider: ComponentId) -> bool {
        if !self.rules.has_solver() {
            return self.components[collider].is_on;
        }
        // The fixtures of a body that is switched off are not in the tree.
        let first = self.fixtures_of(collider).first();
        first.is_some_and(|&fixture| self.world.fat_box(fixture).is_some())
    }

    /// The collider's convex pieces where physics has them, or, if it has no fixtures, where they
    /// would be built. On the builtin back end it is one piece of any shape.
    pub fn pieces(&self, id: ComponentId) -> Vec<Outline> {
        let Some(collider) = self.collider(id) else {
            return Vec::new();
        };
        let node = self.components[id].node;
        if !self.rules.has_solver() {
            return vec![Outline::following(collider, &self.world_matrix(node))];
        }
        let fixtures = self.fixtures_of(id);
        if !fixtures.is_empty() {
            let outline = |&fixture| self.fixture_outline(fixture);
            return fixtures.iter().map(outline).collect();
        }

        let pose = self.world_pose(node);
        // With no body of its own it is built on the ground, which is never turned.
        let angle = if self.body_of(node).is_some() {
            pose.angle()
        } else {
            0.0
        };
        let at = Transform::new(pose.point() / PIXELS_PER_METRE, angle);
        let shapes = shapes_of(collider, self.rules, pose.scale.truncate(), Vec2::ZERO, 0.0);
        shapes.iter().map(|shape| Outline::of(shape, &at)).collect()
    }
}
