//! Creator's node transforms. They are 3D, since games flip sprites by turning them about y.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::{geometry::Vec2, scene::Node};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Pose {
    pub const IDENTITY: Self = Self {
        position: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        scale: DVec3::ONE,
    };

    pub fn of(node: &Node) -> Self {
        let about = |axis: DVec3, degrees: f64| turn_about(axis, degrees.to_radians());
        Self {
            position: node.position.extend(node.z),
            rotation: about(DVec3::Y, node.tilt.y)
                * about(DVec3::Z, node.angle)
                * about(DVec3::X, node.tilt.x),
            scale: node.scale.extend(node.scale_z),
        }
    }

    /// As the engine reads a world matrix: shear is lost, a mirror goes to x, and with a flat axis
    /// nothing is turned.
    pub fn of_matrix(matrix: &DAffine3) -> Self {
        let DMat3 {
            x_axis,
            y_axis,
            z_axis,
        } = matrix.matrix3;
        let mut scale = DVec3::new(x_axis.length(), y_axis.length(), z_axis.length());
        if scale.min_element() == 0.0 {
            return Self {
                position: matrix.translation,
                rotation: DQuat::IDENTITY,
                scale,
            };
        }
        if matrix.matrix3.determinant() < 0.0 {
            scale.x = -scale.x;
        }
        let rotation = rotation_of_axes(x_axis / scale.x, y_axis / scale.y, z_axis / scale.z);
        Self {
            position: matrix.translation,
            rotation,
            scale,
        }
    }

    pub fn matrix(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    pub fn point(&self) -> Vec2 {
        self.position.truncate()
    }

    /// The turn about z within ±π, as a body gets it from its node.
    pub fn angle(&self) -> f64 {
        let DQuat { x, y, z, w } = self.rotation;
        let is_edge_on = (2.0 * (y * z - w * x)).abs() >= 0.999;
        let angle = if is_edge_on {
            0.0
        } else {
            libm::atan2(2.0 * (x * y + w * z), 1.0 - 2.0 * x * x - 2.0 * z * z)
        };
        // The engine goes by way of degrees, and the last bit can decide a tie in the tree.
        angle.to_degrees().to_radians()
    }

    /// The angle that a new body gets: the whole turn about whatever axis, from 0 to 2π.
    pub fn first_angle(&self) -> f64 {
        let angle = 2.0 * libm::acos(self.rotation.w.clamp(-1.0, 1.0));
        if self.rotation.z < 0.0 {
            TAU - angle
        } else {
            angle
        }
    }

    /// Writes the pose into a saved node.
    pub fn save_to(&self, node: &mut Node) {
        let DMat3 {
            x_axis,
            y_axis,
            z_axis,
        } = DMat3::from_quat(self.rotation.normalize());
        let degrees = |sine: f64, cosine: f64| libm::atan2(sine, cosine).to_degrees();
        (node.position, node.z) = (self.point(), self.position.z);
        (node.scale, node.scale_z) = (self.scale.truncate(), self.scale.z);
        (node.angle, node.tilt) = if self.rotation.x == 0.0 && self.rotation.y == 0.0 {
            (degrees(x_axis.y, x_axis.x), Vec2::ZERO)
        } else {
            let tilt = Vec2::new(degrees(-z_axis.y, y_axis.y), degrees(-x_axis.z, x_axis.x));
            (degrees(x_axis.y, libm::hypot(x_axis.x, x_axis.z)), tilt)
        };
    }
}

/// The rotation by `angle` radians about a unit axis, with the same bits on every platform.
pub fn turn_about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

/// Solves for the largest part of the quaternion first. Sheared axes give one that is not of unit
/// length.
fn rotation_of_axes(x: DVec3, y: DVec3, z: DVec3) -> DQuat {
    let (sums, differences) = (
        [y.z + z.y, z.x + x.z, x.y + y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x],
    );
    let candidates = [
        (
            3,
            [
                differences[0],
                differences[1],
                differences[2],
                x.x + y.y + z.z,
            ],
        ),
        (0, [x.x - y.y - z.z, sums[2], sums[1], differences[0]]),
        (1, [sums[2], y.y - x.x - z.z, sums[0], differences[1]]),
        (2, [sums[1], sums[0], z.z - x.x - y.y, differences[2]]),
    ];
    let (largest, parts) = candidates.into_iter().fold(candidates[0], |best, next| {
        if next.1[next.0] > best.1[best.0] {
            next
        } else {
            best
        }
    });
    let size = (parts[largest] + 1.0).sqrt() * 0.5;
    DQuat::from_array(std::array::from_fn(|part| {
        if part == largest {
            size
        } else {
            parts[part] * (0.25 / size)
        }
    }))
}
