//! Between a saved quaternion and Euler angles in degrees, where the rotation is Ry × Rz × Rx.

use glam::{DMat3, DQuat, DVec2 as Vec2};

/// The angle about z, and the tilt about x and y.
pub fn to_angles([x, y, z, w]: [f64; 4]) -> (f64, Vec2) {
    let degrees = |sine: f64, cosine: f64| libm::atan2(sine, cosine).to_degrees();
    if x == 0.0 && y == 0.0 {
        return (tidy(2.0 * degrees(z, w)), Vec2::ZERO);
    }
    // Dividing by the largest part first keeps the length of a huge quaternion finite.
    let turn = DQuat::from_xyzw(x, y, z, w).to_array();
    let largest = turn
        .iter()
        .fold(0.0, |largest: f64, part| largest.max(part.abs()));
    let DMat3 {
        x_axis,
        y_axis,
        z_axis,
    } = DMat3::from_quat(DQuat::from_array(turn.map(|part| part / largest)).normalize());
    // The x axis is untouched by Rx, so its rise gives the angle and its heading the tilt about y.
    let level = libm::hypot(x_axis.x, x_axis.z);
    let angle = degrees(x_axis.y, level);
    if level < 1e-9 {
        // Turned a right angle about z, the other two axes coincide.
        return (
            tidy(angle),
            Vec2::new(0.0, tidy(degrees(z_axis.x, z_axis.z))),
        );
    }
    let tilt = Vec2::new(degrees(-z_axis.y, y_axis.y), degrees(-x_axis.z, x_axis.x));
    // Two sets of angles give each rotation. Take the one with less tilt.
    if tilt.abs().element_sum() > 180.0 + 1e-6 {
        (tidy(180.0 - angle), (tilt + 180.0).map(tidy))
    } else {
        (tidy(angle), tilt.map(tidy))
    }
}

pub fn to_quaternion(angles: [f64; 3]) -> [f64; 4] {
    let [(sin_x, cos_x), (sin_y, cos_y), (sin_z, cos_z)] =
        angles.map(|angle| libm::sincos(angle.to_radians() / 2.0));
    let about_x = DQuat::from_xyzw(sin_x, 0.0, 0.0, cos_x);
    (DQuat::from_xyzw(0.0, sin_y, 0.0, cos_y) * DQuat::from_xyzw(0.0, 0.0, sin_z, cos_z) * about_x)
        .to_array()
}

/// Within ±180, and as the designer typed it where only rounding is in the way.
fn tidy(angle: f64) -> f64 {
    let typed = (angle * 1e6).round() / 1e6;
    let angle = if (typed - angle).abs() < 1e-11 {
        typed
    } else {
        angle
    };
    if angle < -180.0 {
        angle + 360.0
    } else if angle > 180.0 {
        angle - 360.0
    } else {
        // Adding zero turns -0 into 0.
        angle + 0.0
    }
}
