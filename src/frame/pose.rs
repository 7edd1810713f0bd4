//! Creator's node transforms. They are 3D, since games flip sprites by turning them about y.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::{geometry::Vec2, scene::Node};

/// From this sine of its tilt on, a node is seen edge on, and the engine gives it no angle.
const EDGE_ON: f64 = 0.999;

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
        let is_edge_on = (2.0 * (y * z - w * x)).abs() >= EDGE_ON;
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
        node.position = self.point();
        node.z = self.position.z;
        node.scale = self.scale.truncate();
        node.scale_z = self.scale.z;
        let is_flat = self.rotation.x == 0.0 && self.rotation.y == 0.0;
        if is_flat {
            node.angle = degrees(x_axis.y, x_axis.x);
            node.tilt = Vec2::ZERO;
        } else {
            // The three turns that `Pose::of` puts together. The one about z is within ±90°.
            node.angle = degrees(x_axis.y, libm::hypot(x_axis.x, x_axis.z));
            node.tilt = Vec2::new(degrees(-z_axis.y, y_axis.y), degrees(-x_axis.z, x_axis.x));
        }
    }
}

/// The rotation by `angle` radians about a unit axis, with the same bits on every platform.
pub fn turn_about(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

/// The rotation that takes the unit axes to these. Sheared axes give a quaternion that is not of
/// unit length.
fn rotation_of_axes(x: DVec3, y: DVec3, z: DVec3) -> DQuat {
    const W: usize = 3;
    // For the quaternion q = [x, y, z, w], products[i][j] is 4 q[i] q[j], less 1 where i = j.
    let products = [
        [x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
        [x.y + y.x, y.y - x.x - z.z, y.z + z.y, z.x - x.z],
        [z.x + x.z, y.z + z.y, z.z - x.x - y.y, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, x.x + y.y + z.z],
    ];
    // The other parts are found by dividing by one of them, so that one should be the largest.
    let mut largest = W;
    for part in 0..W {
        if products[part][part] > products[largest][largest] {
            largest = part;
        }
    }
    let size = (products[largest][largest] + 1.0).sqrt() * 0.5;
    let mut parts = products[largest].map(|product| product * (0.25 / size));
    parts[largest] = size;
    DQuat::from_array(parts)
}
