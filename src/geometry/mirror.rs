//! Taking shapes and manifolds as someone else has them, with nothing worked out again.

use std::sync::Arc;

use super::{Manifold, ManifoldKind, ManifoldPoint, Polygon, Vec2};

impl Polygon {
    /// None unless there is at least one vertex, and a normal for each.
    pub fn mirrored(
        vertices: Arc<[Vec2]>,
        normals: Arc<[Vec2]>,
        skin: f64,
        centroid: Vec2,
    ) -> Option<Self> {
        if vertices.is_empty() || vertices.len() != normals.len() {
            return None;
        }
        Some(Self {
            vertices,
            normals,
            skin,
            centroid,
        })
    }

    pub fn centroid(&self) -> Vec2 {
        self.centroid
    }
}

impl Manifold {
    /// None if there are more than two points.
    pub fn mirrored(
        kind: ManifoldKind,
        local_point: Vec2,
        local_normal: Vec2,
        points: &[ManifoldPoint],
    ) -> Option<Self> {
        let mut manifold = Self {
            kind,
            local_point,
            local_normal,
            ..Self::default()
        };
        manifold
            .points
            .get_mut(..points.len())?
            .copy_from_slice(points);
        manifold.count = points.len() as u8;
        Some(manifold)
    }
}
