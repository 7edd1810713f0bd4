//! One moment of any run, as a scene that starts from it.
//!
//! It has what the world holds, where that differs from the components' settings. It lacks scripts,
//! and the impulses that the solver carries from one step to the next.

use super::{ComponentId, Frame, NodeId, shapes_of};
use crate::{
    geometry::{Aabb, Rotation, Shape, Transform, Vec2},
    physics::{Fixture, FixtureId},
    rules::PIXELS_PER_METRE,
    scene::{Body, Collider, ColliderShape, Component, Node, Scene},
};

/// In metres. A fixture that is this far from what its collider's settings give was built from
/// others.
const SAME_PLACE: f64 = 1e-3;

impl Frame {
    pub fn as_scene(&self) -> Scene {
        let tops = &self.nodes[NodeId::ROOT].children;
        let mut nodes = self.export_all(tops);
        for (&id, node) in tops.iter().zip(&mut nodes) {
            self.take_from_world(id, node);
        }
        Scene {
            nodes,
            ..self.empty_scene()
        }
    }

    fn take_from_world(&self, id: NodeId, node: &mut Node) {
        let live = &self.nodes[id];
        node.prefab = None;
        let exported = std::mem::take(&mut node.components);
        for (&id, component) in live.components.iter().zip(exported) {
            match component {
                Component::Body(body) => node
                    .components
                    .push(Component::Body(self.body_now(id, body))),
                Component::Collider(collider) => {
                    let colliders = self.colliders_now(id, collider);
                    node.components
                        .extend(colliders.into_iter().map(Component::Collider));
                }
                Component::Joint(_) | Component::UiTransform(_) => node.components.push(component),
                Component::Widget(_) | Component::Script(_) | Component::Foreign(_) => {}
            }
        }
        for (&child, saved) in live.children.iter().zip(&mut node.children) {
            self.take_from_world(child, saved);
        }
    }

    fn body_now(&self, id: ComponentId, mut body: Body) -> Body {
        if let Some(motion) = self.motion(id) {
            body.velocity = motion.linear_velocity() * PIXELS_PER_METRE;
            body.angular_velocity = motion.angular_velocity().to_degrees();
            // Releases that create a body with degrees read a saved scene's number as those.
            if self.rules.release.spin_in_degrees {
                body.angular_velocity = body.angular_velocity.to_degrees();
            }
            body.awake_on_load = motion.is_awake();
            let is_deaf = |&fixture: &FixtureId| !self.marks(fixture).hearing.marked;
            let fixtures = motion.fixtures();
            body.listens &= fixtures.is_empty() || !fixtures.iter().all(is_deaf);
        }
        body
    }

    /// The collider itself, or one for each of its fixtures if its settings would not build those.
    fn colliders_now(&self, id: ComponentId, mut collider: Collider) -> Vec<Collider> {
        let fixtures: Vec<&Fixture> = self
            .fixtures_of(id)
            .iter()
            .map(|&id| self.world.fixture(id))
            .collect();
        let Some(first) = fixtures.first() else {
            return vec![collider];
        };
        collider.sensor = first.sensor;
        collider.density = Some(first.density);
        collider.friction = Some(first.friction);
        collider.restitution = Some(first.restitution);
        if self.filtering_group(id) != self.group_of(id) {
            collider.group = self.filtering_group(id);
        }

        let pose = self.world_pose(self.components[id].node);
        let scale = pose.scale.truncate();
        let is_on_ground = Some(first.body) == self.ground;
        let base = if is_on_ground {
            pose.point()
        } else {
            Vec2::ZERO
        };
        let expected = shapes_of(&collider, self.rules, scale, base, 0.0);
        let built = bounds(fixtures.iter().map(|fixture| &fixture.shape));
        let expected = bounds(expected.iter());
        let is_as_set = built.min.abs_diff_eq(expected.min, SAME_PLACE)
            && built.max.abs_diff_eq(expected.max, SAME_PLACE);
        let is_chain = matches!(first.shape, Shape::Segment(_))
            && matches!(collider.shape, ColliderShape::Polygon { .. });
        if (is_as_set && !is_chain) || scale.x == 0.0 || scale.y == 0.0 {
            return vec![collider];
        }
        let as_built = |fixture: &&Fixture| with_shape(&collider, &fixture.shape, scale, base);
        fixtures.iter().map(as_built).collect()
    }
}

/// In their body's frame, without the margin that polygons have.
fn bounds<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Aabb {
    let at_origin = Transform {
        position: Vec2::ZERO,
        rotation: Rotation::from_angle(0.0),
    };
    let mut all = Aabb::EMPTY;
    for shape in shapes {
        all = all.union(&match shape {
            Shape::Circle(_) => shape.aabb(&at_origin),
            _ => shape.core_aabb(&at_origin),
        });
    }
    all
}

/// This undoes what [`shapes_of`] does.
fn with_shape(collider: &Collider, shape: &Shape, scale: Vec2, base: Vec2) -> Collider {
    let in_node = |point: Vec2| (point * PIXELS_PER_METRE - base) / scale;
    let mut offset = Vec2::ZERO;
    let shape = match shape {
        Shape::Circle(circle) => {
            offset = in_node(circle.center) * scale.signum();
            ColliderShape::Circle {
                radius: circle.radius * PIXELS_PER_METRE / scale.x.abs(),
            }
        }
        Shape::Polygon(polygon) => ColliderShape::Polygon {
            points: polygon.vertices.iter().copied().map(in_node).collect(),
        },
        Shape::Segment(segment) => ColliderShape::Edge {
            from: in_node(segment.a),
            to: in_node(segment.b),
            border: segment.radius * PIXELS_PER_METRE,
        },
    };
    Collider {
        shape,
        offset,
        ..collider.clone()
    }
}
