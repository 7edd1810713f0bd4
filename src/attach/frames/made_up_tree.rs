//! A tree for a world whose own can't be read, so that queries and overlays still work on it.

use crate::{
    capture::{WorldTables, world_records::TreeRecord},
    geometry::{Aabb, Rotation, Transform},
};

/// What Box2D adds round a shape's box, in metres.
const MARGIN: f64 = 0.1;

/// Replaces the tables' tree.
pub fn plant(tables: &mut WorldTables) {
    let mut leaves = Vec::new();
    for body in tables.bodies.values().filter(|body| body.enabled) {
        let transform = Transform {
            position: body.position,
            rotation: Rotation::from_angle(body.angle),
        };
        for &key in &body.fixtures {
            let fixture = tables.fixtures.get(&key);
            if let Some(shape) = fixture.and_then(|fixture| fixture.shape.to_shape()) {
                leaves.push((key, shape.aabb(&transform).grown(MARGIN)));
            }
        }
    }
    tables.tree.clear();
    tables.tree_root = if leaves.is_empty() {
        None
    } else {
        Some(add_branch(tables, &mut leaves))
    };
}

/// Halves the leaves along their longer side. Returns the new node's number.
fn add_branch(tables: &mut WorldTables, leaves: &mut [(u32, Aabb)]) -> u32 {
    let record = if let [(fixture, Aabb { min, max })] = *leaves {
        TreeRecord::Leaf { fixture, min, max }
    } else {
        let size = Aabb::around(leaves.iter().map(|(_, aabb)| aabb.center())).size();
        let axis = usize::from(size.y > size.x);
        leaves.sort_by(|(_, a), (_, b)| a.center()[axis].total_cmp(&b.center()[axis]));
        let (first, second) = leaves.split_at_mut(leaves.len() / 2);
        TreeRecord::Branch([add_branch(tables, first), add_branch(tables, second)])
    };
    let number = tables.tree.len() as u32;
    tables.tree.insert(number, record);
    number
}
