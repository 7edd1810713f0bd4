//! Creator's eight joints, with its defaults. Forces and torques are SI, as Creator has them.

use glam::DVec2 as Vec2;
use serde::{Deserialize, Serialize};

use super::NodePath;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Joint {
    pub enabled: bool,
    pub kind: JointType,
    /// The node of the other body. None is the world.
    pub connected: Option<NodePath>,
    pub anchor: Vec2,
    pub connected_anchor: Vec2,
    pub collide_connected: bool,
}

impl Default for Joint {
    fn default() -> Self {
        Self {
            enabled: true,
            kind: JointType::Hinge(HingeJoint::default()),
            connected: None,
            anchor: Vec2::ZERO,
            connected_anchor: Vec2::ZERO,
            collide_connected: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum JointType {
    Distance(DistanceJoint),
    Spring(SpringJoint),
    Hinge(HingeJoint),
    Slider(SliderJoint),
    Wheel(WheelJoint),
    Fixed(FixedJoint),
    Relative(RelativeJoint),
    Mouse(MouseJoint),
}

impl JointType {
    /// One of each, with its defaults.
    pub fn all() -> [Self; 8] {
        [
            Self::Distance(Default::default()),
            Self::Spring(Default::default()),
            Self::Hinge(Default::default()),
            Self::Slider(Default::default()),
            Self::Wheel(Default::default()),
            Self::Fixed(Default::default()),
            Self::Relative(Default::default()),
            Self::Mouse(Default::default()),
        ]
    }

    /// As Creator names it.
    pub fn class(self) -> &'static str {
        match self {
            Self::Distance(_) => "cc.DistanceJoint2D",
            Self::Spring(_) => "cc.SpringJoint2D",
            Self::Hinge(_) => "cc.HingeJoint2D",
            Self::Slider(_) => "cc.SliderJoint2D",
            Self::Wheel(_) => "cc.WheelJoint2D",
            Self::Fixed(_) => "cc.FixedJoint2D",
            Self::Relative(_) => "cc.RelativeJoint2D",
            Self::Mouse(_) => "cc.MouseJoint2D",
        }
    }
}

/// Declares a joint's settings, each beside its default.
macro_rules! joint_settings {
    (
        $(#[$about:meta])*
        $name:ident { $($(#[$note:meta])* $field:ident: $type:ty = $default:expr,)* }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$note])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

joint_settings! {
    /// A rope: it goes slack.
    DistanceJoint {
        max_length: f64 = 5.0,
        /// Take the length from the two nodes' positions.
        auto: bool = true,
    }
}

joint_settings! {
    SpringJoint {
        distance: f64 = 10.0,
        /// Take the distance from the two nodes' positions.
        auto: bool = true,
        frequency: f64 = 5.0,
        damping_ratio: f64 = 0.7,
    }
}

joint_settings! {
    HingeJoint {
        limited: bool = false,
        lower_angle: f64 = 0.0,
        upper_angle: f64 = 0.0,
        motor: bool = false,
        motor_speed: f64 = 0.0,
        max_motor_torque: f64 = 1000.0,
    }
}

joint_settings! {
    SliderJoint {
        angle: f64 = 0.0,
        /// Point the axis at the other node.
        auto: bool = true,
        limited: bool = false,
        lower_limit: f64 = 0.0,
        upper_limit: f64 = 0.0,
        motor: bool = false,
        /// Metres a second, as in Creator.
        motor_speed: f64 = 1000.0,
        max_motor_force: f64 = 1000.0,
    }
}

joint_settings! {
    WheelJoint {
        angle: f64 = 90.0,
        frequency: f64 = 5.0,
        damping_ratio: f64 = 0.7,
        motor: bool = false,
        motor_speed: f64 = 0.0,
        max_motor_torque: f64 = 1000.0,
    }
}

joint_settings! {
    FixedJoint {
        frequency: f64 = 0.7,
        damping_ratio: f64 = 0.5,
    }
}

joint_settings! {
    RelativeJoint {
        linear_offset: Vec2 = Vec2::ZERO,
        angular_offset: f64 = 0.0,
        /// Take the offset from the two nodes' positions.
        auto: bool = true,
        max_force: f64 = 5.0,
        max_torque: f64 = 0.7,
        correction_factor: f64 = 0.3,
    }
}

joint_settings! {
    /// Made by a touch, on whatever body is under it.
    MouseJoint {
        /// For each kilogram of the body that is held.
        max_force: f64 = 1000.0,
        frequency: f64 = 5.0,
        damping_ratio: f64 = 0.7,
    }
}
