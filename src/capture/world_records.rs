//! The records of a physics world, in metres and radians. Like all records they are a saved format.
//!
//! They name each other by their keys in the capture. Arrays have A's entry, then B's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    frame::{ComponentId, Outline},
    geometry::{Manifold, ManifoldKind, ManifoldPoint, Polygon, Shape, Vec2},
    physics::{BodyKind, JointKind, Motor},
    rules::Masks,
    scene::{BodyType, limits},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyRecord {
    /// None for the hidden ground body.
    pub owner: Option<BodyOwner>,
    #[serde(with = "BodyKindName")]
    pub kind: BodyKind,
    /// Newest first.
    pub fixtures: Vec<u32>,
    pub position: Vec2,
    pub angle: f64,
    /// The sine and cosine, if they are not exactly those of the angle.
    pub rotation: Option<[f64; 2]>,
    pub local_center: Vec2,
    /// The centre of mass, if it is not exactly where the other fields put it.
    pub center: Option<Vec2>,
    pub velocity: Vec2,
    pub angular_velocity: f64,
    pub mass: f64,
    pub inverse_inertia: f64,
    pub linear_damping: f64,
    pub angular_damping: f64,
    pub gravity_scale: f64,
    pub fixed_rotation: bool,
    pub bullet: bool,
    pub allow_sleep: bool,
    pub awake: bool,
    pub enabled: bool,
    /// Its speed was cut in the last step.
    pub capped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyOwner {
    pub component: ComponentId,
    pub kind: BodyType,
    pub steered: bool,
    /// For an Animated body: the position and angle that it is heading for.
    pub target: Option<(Vec2, f64)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "BodyKind")]
enum BodyKindName {
    Static,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FixtureRecord {
    pub collider: ComponentId,
    pub piece: u32,
    pub shape: ShapeRecord,
    pub sensor: bool,
    pub density: f64,
    pub friction: f64,
    pub restitution: f64,
    /// Creator: its group's bits, and that group's row of the matrix.
    pub category: u32,
    pub mask: u32,
    /// Creator: the listener flag when it was built, and now.
    pub marked: bool,
    pub listening: bool,
    /// cocos2d-x.
    pub masks: Masks,
    pub shunned_group: i32,
}

/// In its body's frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ShapeRecord {
    Circle {
        center: Vec2,
        radius: f64,
    },
    Polygon {
        vertices: Arc<[Vec2]>,
        normals: Arc<[Vec2]>,
        skin: f64,
        centroid: Vec2,
    },
    Segment {
        ends: [Vec2; 2],
        radius: f64,
    },
}

impl ShapeRecord {
    pub fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Circle(circle) => Self::Circle {
                center: circle.center,
                radius: circle.radius,
            },
            Shape::Polygon(polygon) => Self::Polygon {
                vertices: polygon.vertices.clone(),
                normals: polygon.normals.clone(),
                skin: polygon.skin,
                centroid: polygon.centroid(),
            },
            Shape::Segment(segment) => Self::Segment {
                ends: [segment.a, segment.b],
                radius: segment.radius,
            },
        }
    }

    /// None if it can't be one.
    pub fn to_shape(&self) -> Option<Shape> {
        Some(match self {
            Self::Circle { center, radius } => Shape::circle(*center, *radius),
            Self::Polygon { vertices, .. } if vertices.len() > limits::VERTICES => return None,
            Self::Polygon {
                vertices,
                normals,
                skin,
                centroid,
            } => Shape::Polygon(Polygon::mirrored(
                vertices.clone(),
                normals.clone(),
                *skin,
                *centroid,
            )?),
            Self::Segment {
                ends: [a, b],
                radius,
            } => Shape::segment(*a, *b, *radius),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TreeRecord {
    Leaf { fixture: u32, min: Vec2, max: Vec2 },
    Branch([u32; 2]),
}

/// Two fixtures whose fat boxes overlap, touching or not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContactRecord {
    pub fixtures: [u32; 2],
    pub touching: bool,
    pub manifold: Option<ManifoldRecord>,
    pub friction: f64,
    pub restitution: f64,
    pub tangent_speed: f64,
    pub enabled: bool,
    pub solid: bool,
    pub pushes: [bool; 2],
    pub reports: bool,
    pub disabled: bool,
    pub disabled_once: bool,
    pub ignored: bool,
}

impl ContactRecord {
    /// None if it has too many points.
    pub fn to_manifold(&self) -> Option<Manifold> {
        let Some(record) = &self.manifold else {
            return Some(Manifold::default());
        };
        let mut points = Vec::new();
        for point in &record.points {
            points.push(ManifoldPoint {
                local_point: point.point,
                normal_impulse: point.normal_impulse,
                tangent_impulse: point.tangent_impulse,
            });
        }
        Manifold::mirrored(record.kind, record.point, record.normal, &points)
    }
}

/// In the bodies' own frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManifoldRecord {
    #[serde(with = "ManifoldKindName")]
    pub kind: ManifoldKind,
    pub point: Vec2,
    pub normal: Vec2,
    pub points: Vec<ManifoldPointRecord>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ManifoldPointRecord {
    pub point: Vec2,
    pub normal_impulse: f64,
    pub tangent_impulse: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ManifoldKind")]
enum ManifoldKindName {
    Centers,
    FaceOfA,
    FaceOfB,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JointRecord {
    /// None for the joint by which the user pulls a body.
    pub component: Option<ComponentId>,
    pub bodies: [u32; 2],
    pub anchors: [Vec2; 2],
    pub collide_connected: bool,
    #[serde(with = "JointKindRecord")]
    pub kind: JointKind,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "JointKind")]
enum JointKindRecord {
    Rope {
        max_length: f64,
    },
    Spring {
        length: f64,
        frequency: f64,
        damping_ratio: f64,
    },
    Hinge {
        limit: Option<[f64; 2]>,
        #[serde(with = "speed_and_force")]
        motor: Option<Motor>,
    },
    Slider {
        axis: Vec2,
        limit: Option<[f64; 2]>,
        #[serde(with = "speed_and_force")]
        motor: Option<Motor>,
    },
    Wheel {
        axis: Vec2,
        frequency: f64,
        damping_ratio: f64,
        #[serde(with = "speed_and_force")]
        motor: Option<Motor>,
    },
    Weld {
        frequency: f64,
        damping_ratio: f64,
    },
    Relative {
        linear_offset: Vec2,
        angular_offset: f64,
        max_force: f64,
        max_torque: f64,
        correction_factor: f64,
    },
    Mouse {
        target: Vec2,
        max_force: f64,
        frequency: f64,
        damping_ratio: f64,
    },
}

/// A motor is saved as its speed and its greatest force.
mod speed_and_force {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Motor;

    pub fn serialize<S: Serializer>(motor: &Option<Motor>, out: S) -> Result<S::Ok, S::Error> {
        motor
            .map(|motor| [motor.speed, motor.max_force])
            .serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(saved: D) -> Result<Option<Motor>, D::Error> {
        let numbers = Option::<[f64; 2]>::deserialize(saved)?;
        Ok(numbers.map(|[speed, max_force]| Motor { speed, max_force }))
    }
}

/// One of the builtin back end's colliders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OverlapShapeRecord {
    pub collider: ComponentId,
    /// Counts up as colliders are added.
    pub rank: u64,
    pub category: u32,
    pub mask: u32,
    /// None until its first step.
    pub outline: Option<OutlineRecord>,
}

/// In world pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutlineRecord(#[serde(with = "OutlineShape")] pub Outline);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outline")]
enum OutlineShape {
    Circle { center: Vec2, radius: f64 },
    Polygon(Vec<Vec2>),
    Capsule { ends: [Vec2; 2], radius: f64 },
}

/// Two of the builtin back end's colliders that overlap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OverlapRecord {
    pub colliders: [ComponentId; 2],
}
