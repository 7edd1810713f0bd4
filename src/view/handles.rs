//! The handles of a node that is being edited: where they are, and what dragging one makes of the
//! node.

use glam::DAffine3;

use super::{Drawing, Marker, Pen, corners, world};
use crate::{
    frame::{Frame, NodeId},
    geometry::{Aabb, Vec2},
    scene::{Collider, ColliderShape, Component, Node},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Turn,
    Scale,
    /// Each of these has the collider's place among the node's components, and its own number.
    Vertex(usize, usize),
    /// Dragging it makes a new vertex after the one with its number.
    Midpoint(usize, usize),
}

/// A node's handles, with their places in the world.
#[derive(Clone)]
pub struct Handles {
    pub all: Vec<(Handle, Vec2)>,
    matrix: DAffine3,
    is_parent_mirrored: bool,
}

/// In the node's own space. A circle has one, on its rim.
fn vertices(collider: &Collider) -> Vec<Vec2> {
    let points = match &collider.shape {
        ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => corners(Aabb {
            min: -*size / 2.0,
            max: *size / 2.0,
        })
        .to_vec(),
        ColliderShape::Circle { radius } => vec![Vec2::new(*radius, 0.0)],
        ColliderShape::Polygon { points } => points.clone(),
        ColliderShape::Edge { from, to, .. } => vec![*from, *to],
    };
    points
        .into_iter()
        .map(|point| point + collider.offset)
        .collect()
}

fn move_vertex(collider: &mut Collider, number: usize, to: Vec2) {
    let (old, at) = (vertices(collider), to - collider.offset);
    match &mut collider.shape {
        ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => {
            let area = Aabb::around([old[(number + 2) % 4], to]);
            (*size, collider.offset) = (area.size(), area.center());
        }
        ColliderShape::Circle { radius } => *radius = (at.length() * 10.0).round() / 10.0,
        ColliderShape::Polygon { points } => points[number] = at,
        ColliderShape::Edge { from, to, .. } => *[from, to][number] = at,
    }
}

fn collider_at(node: &mut Node, index: usize) -> Option<&mut Collider> {
    if let Component::Collider(collider) = node.components.get_mut(index)? {
        Some(collider)
    } else {
        None
    }
}

impl Handles {
    /// `pixel` is how much of the world one point of screen covers.
    pub fn of(frame: &Frame, id: NodeId, node: &Node, pixel: f64) -> Self {
        let matrix = frame.world_matrix(id);
        let in_world = |point: Vec2| matrix.transform_point3(point.extend(0.0)).truncate();
        let mut all = Vec::new();
        for (index, component) in node.components.iter().enumerate() {
            let Some(collider) = component.as_collider() else {
                continue;
            };
            let points: Vec<_> = vertices(collider).into_iter().map(in_world).collect();
            all.extend(
                points
                    .iter()
                    .enumerate()
                    .map(|(number, at)| (Handle::Vertex(index, number), *at)),
            );
            if matches!(collider.shape, ColliderShape::Polygon { .. }) {
                let edges = points.iter().zip(points.iter().cycle().skip(1)).enumerate();
                let long = edges.filter(|(_, (from, to))| from.distance(**to) > 30.0 * pixel);
                all.extend(long.map(|(number, (from, to))| {
                    (Handle::Midpoint(index, number), from.midpoint(*to))
                }));
            }
        }
        let origin = Aabb::around([in_world(Vec2::ZERO)]).grown(12.0 * pixel);
        let bounds = frame.colliders_of(id).fold(origin, |all, it| {
            all.union(&world::collider_bounds(frame, it))
        });
        all.push((
            Handle::Turn,
            Vec2::new(origin.center().x, bounds.max.y + 26.0 * pixel),
        ));
        all.push((Handle::Scale, bounds.max + 16.0 * pixel));
        let parent = frame
            .node(id)
            .parent
            .map(|parent| frame.world_matrix(parent));
        Self {
            all,
            matrix,
            is_parent_mirrored: parent.is_some_and(|it| it.x_axis.cross(it.y_axis).z < 0.0),
        }
    }

    fn origin(&self) -> Vec2 {
        self.matrix.translation.truncate()
    }

    /// The node after a handle has gone `from` one place `to` another. `in_steps` turns by 15° and
    /// scales by quarters.
    pub fn dragged(
        &self,
        node: &Node,
        handle: Handle,
        [from, to]: [Vec2; 2],
        in_steps: bool,
    ) -> Option<Node> {
        let mut node = node.clone();
        let local = (self
            .matrix
            .inverse()
            .transform_point3(to.extend(0.0))
            .truncate()
            * 100.0)
            .round()
            / 100.0;
        let (before, after) = (from - self.origin(), to - self.origin());
        match handle {
            Handle::Turn => {
                let turn = before.angle_to(after.try_normalize()?).to_degrees();
                let step = if in_steps { 15.0 } else { 1.0 };
                node.angle = ((node.angle + if self.is_parent_mirrored { -turn } else { turn })
                    / step)
                    .round()
                    * step;
            }
            Handle::Scale => {
                let steps = if in_steps { 4.0 } else { 100.0 };
                let factor = (after.dot(before) / before.length_squared()).max(0.0);
                node.scale = (node.scale.abs() * factor * steps)
                    .round()
                    .max(Vec2::ONE)
                    .copysign(node.scale)
                    / steps;
            }
            _ if !local.is_finite() => return None,
            Handle::Vertex(index, number) => {
                move_vertex(collider_at(&mut node, index)?, number, local)
            }
            Handle::Midpoint(index, number) => {
                let Collider {
                    shape: ColliderShape::Polygon { points },
                    offset,
                    ..
                } = collider_at(&mut node, index)?
                else {
                    return None;
                };
                points.insert(number + 1, local - *offset);
            }
        }
        Some(node)
    }

    /// None unless it is a vertex that its polygon can spare.
    pub fn without(node: &Node, handle: Handle) -> Option<Node> {
        let (Handle::Vertex(index, number), mut node) = (handle, node.clone()) else {
            return None;
        };
        match &mut collider_at(&mut node, index)?.shape {
            ColliderShape::Polygon { points } if points.len() > 3 => _ = points.remove(number),
            _ => return None,
        }
        Some(node)
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let color = drawing.palette.accent;
        drawing.marker(self.origin(), Marker::Cross, 5.0, color);
        for &(handle, at) in &self.all {
            let (marker, radius) = match handle {
                Handle::Turn => (Marker::Ring, 6.0),
                Handle::Scale => (Marker::Diamond, 6.0),
                Handle::Vertex(..) => (Marker::Handle, 4.5),
                Handle::Midpoint(..) => (Marker::Dot, 2.5),
            };
            if matches!(handle, Handle::Turn | Handle::Scale) {
                drawing.line(self.origin(), at, Pen::new(color.faded(0.5), 1.0).dotted());
            }
            drawing.marker(at, marker, radius, color);
        }
    }
}
