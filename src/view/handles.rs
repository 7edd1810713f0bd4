//! The handles of a node that is being edited: where they are, and what dragging one makes of the
//! node.

use glam::DAffine3;

use super::{Drawing, Marker, Pen, corners, world};
use crate::{
    frame::{Frame, NodeId},
    geometry::{Aabb, Vec2},
    scene::{Collider, ColliderShape, Component, Node},
};

/// In points of screen. An edge that is shorter has no room for a handle in its middle.
const SHORTEST_EDGE_TO_SPLIT: f64 = 30.0;
/// In points of screen: the room round a node with no colliders, and from there to the handles.
const ORIGIN_RADIUS: f64 = 12.0;
const TURN_HANDLE_GAP: f64 = 26.0;
const SCALE_HANDLE_GAP: f64 = 16.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Turn,
    Scale,
    /// `component` is the collider's index among the node's components.
    Vertex {
        component: usize,
        vertex: usize,
    },
    /// Dragging it makes a new vertex after that one.
    Midpoint {
        component: usize,
        after: usize,
    },
}

/// A node's handles, with their places in the world.
#[derive(Clone)]
pub struct Handles {
    pub all: Vec<(Handle, Vec2)>,
    to_world: DAffine3,
    is_parent_mirrored: bool,
}

impl Handles {
    /// `pixel` is how much of the world one point of screen covers.
    pub fn of(frame: &Frame, id: NodeId, node: &Node, pixel: f64) -> Self {
        let is_parent_mirrored = frame.node(id).parent.is_some_and(|parent| {
            let matrix = frame.world_matrix(parent);
            matrix.x_axis.cross(matrix.y_axis).z < 0.0
        });
        let mut handles = Self {
            all: Vec::new(),
            to_world: frame.world_matrix(id),
            is_parent_mirrored,
        };
        for (index, component) in node.components.iter().enumerate() {
            if let Component::Collider(collider) = component {
                handles.add_collider(index, collider, pixel);
            }
        }
        let origin = handles.origin();
        let mut bounds = Aabb::around([origin]).grown(ORIGIN_RADIUS * pixel);
        for collider in frame.colliders_of(id) {
            bounds = bounds.union(&world::collider_bounds(frame, collider));
        }
        let above = Vec2::new(origin.x, bounds.max.y + TURN_HANDLE_GAP * pixel);
        let off_the_corner = bounds.max + SCALE_HANDLE_GAP * pixel;
        handles.all.push((Handle::Turn, above));
        handles.all.push((Handle::Scale, off_the_corner));
        handles
    }

    fn add_collider(&mut self, component: usize, collider: &Collider, pixel: f64) {
        let in_world = |point: Vec2| self.to_world.transform_point3(point.extend(0.0)).truncate();
        let points: Vec<Vec2> = vertices(collider).into_iter().map(in_world).collect();
        for (vertex, &at) in points.iter().enumerate() {
            self.all.push((Handle::Vertex { component, vertex }, at));
        }
        if !matches!(collider.shape, ColliderShape::Polygon { .. }) {
            return;
        }
        for (after, &from) in points.iter().enumerate() {
            let to = points[(after + 1) % points.len()];
            if from.distance(to) > SHORTEST_EDGE_TO_SPLIT * pixel {
                self.all
                    .push((Handle::Midpoint { component, after }, from.midpoint(to)));
            }
        }
    }

    fn origin(&self) -> Vec2 {
        self.to_world.translation.truncate()
    }

    /// In the node's own space, to hundredths. None if the node is scaled to nothing.
    fn local_point(&self, in_world: Vec2) -> Option<Vec2> {
        let exact = self
            .to_world
            .inverse()
            .transform_point3(in_world.extend(0.0));
        let local = (exact.truncate() * 100.0).round() / 100.0;
        local.is_finite().then_some(local)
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
        let old_arm = from - self.origin();
        let new_arm = to - self.origin();
        match handle {
            Handle::Turn => {
                let mut turn = old_arm.angle_to(new_arm.try_normalize()?).to_degrees();
                if self.is_parent_mirrored {
                    turn = -turn;
                }
                let step = if in_steps { 15.0 } else { 1.0 };
                node.angle = ((node.angle + turn) / step).round() * step;
            }
            Handle::Scale => {
                let factor = (new_arm.dot(old_arm) / old_arm.length_squared()).max(0.0);
                let steps_in_one = if in_steps { 4.0 } else { 100.0 };
                // Never less than one step, and a node that is flipped stays so.
                let steps = (node.scale.abs() * factor * steps_in_one).round();
                node.scale = steps.max(Vec2::ONE).copysign(node.scale) / steps_in_one;
            }
            Handle::Vertex { component, vertex } => {
                let collider = collider_at(&mut node, component)?;
                move_vertex(collider, vertex, self.local_point(to)?);
            }
            Handle::Midpoint { component, after } => {
                let collider = collider_at(&mut node, component)?;
                let point = self.local_point(to)? - collider.offset;
                polygon_points(collider)?.insert(after + 1, point);
            }
        }
        Some(node)
    }

    /// None unless it is a vertex that its polygon can spare.
    pub fn without(node: &Node, handle: Handle) -> Option<Node> {
        let Handle::Vertex { component, vertex } = handle else {
            return None;
        };
        let mut node = node.clone();
        let points = polygon_points(collider_at(&mut node, component)?)?;
        if points.len() <= 3 {
            return None;
        }
        points.remove(vertex);
        Some(node)
    }

    pub fn draw(&self, drawing: &mut Drawing) {
        let color = drawing.palette.accent;
        drawing.marker(self.origin(), Marker::Cross, 5.0, color);
        for &(handle, at) in &self.all {
            let (marker, radius) = match handle {
                Handle::Turn => (Marker::Ring, 6.0),
                Handle::Scale => (Marker::Diamond, 6.0),
                Handle::Vertex { .. } => (Marker::Handle, 4.5),
                Handle::Midpoint { .. } => (Marker::Dot, 2.5),
            };
            if matches!(handle, Handle::Turn | Handle::Scale) {
                drawing.line(self.origin(), at, Pen::new(color.faded(0.5), 1.0).dotted());
            }
            drawing.marker(at, marker, radius, color);
        }
    }
}

/// In the node's own space. A circle has one, on its rim.
fn vertices(collider: &Collider) -> Vec<Vec2> {
    let points = match &collider.shape {
        ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => {
            let half = *size / 2.0;
            corners(Aabb {
                min: -half,
                max: half,
            })
            .to_vec()
        }
        ColliderShape::Circle { radius } => vec![Vec2::new(*radius, 0.0)],
        ColliderShape::Polygon { points } => points.clone(),
        ColliderShape::Edge { from, to, .. } => vec![*from, *to],
    };
    points
        .into_iter()
        .map(|point| point + collider.offset)
        .collect()
}

/// `target` is in the node's own space.
fn move_vertex(collider: &mut Collider, vertex: usize, target: Vec2) {
    let old_vertices = vertices(collider);
    let in_shape = target - collider.offset;
    match &mut collider.shape {
        ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => {
            let opposite_corner = old_vertices[(vertex + 2) % 4];
            let area = Aabb::around([opposite_corner, target]);
            *size = area.size();
            collider.offset = area.center();
        }
        ColliderShape::Circle { radius } => *radius = (in_shape.length() * 10.0).round() / 10.0,
        ColliderShape::Polygon { points } => points[vertex] = in_shape,
        ColliderShape::Edge { from, .. } if vertex == 0 => *from = in_shape,
        ColliderShape::Edge { to, .. } => *to = in_shape,
    }
}

fn collider_at(node: &mut Node, index: usize) -> Option<&mut Collider> {
    match node.components.get_mut(index)? {
        Component::Collider(collider) => Some(collider),
        _ => None,
    }
}

fn polygon_points(collider: &mut Collider) -> Option<&mut Vec<Vec2>> {
    match &mut collider.shape {
        ColliderShape::Polygon { points } => Some(points),
        _ => None,
    }
}
