//! The engine's physics and layout components, from their saved fields. A missing field takes its
//! default.

use glam::DVec2 as Vec2;

use super::graph::{Graph, Id, Object, Saved};
use crate::{
    message::Message,
    rules::{Group, PIXELS_PER_METRE},
    scene::{
        AlignMode, Body, BodyType, Collider, ColliderShape, Component, DistanceJoint, FixedJoint,
        HingeJoint, Joint, JointType, Margin, MouseJoint, NodePath, RelativeJoint, SliderJoint,
        SpringJoint, UiTransform, WheelJoint, Widget,
    },
};

type Parsed<T> = Result<T, Message>;

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub graph: &'a Graph,
    pub object: &'a Object,
}

/// `read!(fields, Type { field: number "_saved", .. })`: a struct whose fields fall back on its own
/// defaults.
macro_rules! read {
    ($fields:expr, $type:ident { $($field:ident: $kind:ident $name:literal),* $(,)? }) => {{
        let mut value = $type::default();
        $(value.$field = $fields.$kind($name, value.$field)?;)*
        value
    }};
}

impl Fields<'_> {
    fn wrong(self, name: &str, why: Message) -> Message {
        msg!(
            "file-at",
            place = format!("{}.{name}", self.object.class()),
            cause = why
        )
    }

    pub fn number(self, name: &str, default: f64) -> Parsed<f64> {
        number(self.object.get(name), default).map_err(|why| self.wrong(name, why))
    }

    pub fn flag(self, name: &str, default: bool) -> Parsed<bool> {
        match self.object.get(name) {
            None => Ok(default),
            Some(Saved::Bool(flag)) => Ok(*flag),
            Some(Saved::Null) => Ok(false),
            Some(Saved::Number(number)) => Ok(*number != 0.0),
            Some(_) => Err(self.wrong(name, msg!("creator-not-a-flag"))),
        }
    }

    pub fn vector<const N: usize>(
        self,
        name: &str,
        axes: [&str; N],
        default: [f64; N],
    ) -> Parsed<[f64; N]> {
        self.parts(self.object.get(name), axes, default)
            .map_err(|why| self.wrong(name, why))
    }

    fn parts<const N: usize>(
        self,
        saved: Option<&Saved>,
        axes: [&str; N],
        mut parts: [f64; N],
    ) -> Parsed<[f64; N]> {
        if !matches!(
            saved,
            None | Some(Saved::Null | Saved::Object(_) | Saved::Link(_))
        ) {
            return Err(msg!("creator-not-a-vector", axes = axes.join(", ")));
        }
        for (part, axis) in parts.iter_mut().zip(axes) {
            *part = number(self.graph.resolve(saved).get(axis), *part)?;
        }
        Ok(parts)
    }

    fn point(self, name: &str, default: Vec2) -> Parsed<Vec2> {
        self.vector(name, ["x", "y"], default.into())
            .map(Vec2::from)
    }

    fn size(self, name: &str, default: Vec2) -> Parsed<Vec2> {
        self.vector(name, ["width", "height"], default.into())
            .map(Vec2::from)
    }

    fn group(self, name: &str, default: Group) -> Parsed<Group> {
        Ok(Group(self.number(name, default.0 as f64)? as i64))
    }

    /// None for a class that is not ours to simulate. `path_of` gives the path of a node, or of a
    /// component's node.
    pub fn component(self, path_of: impl Fn(Id) -> Option<NodePath>) -> Parsed<Option<Component>> {
        let reference = |name| self.object.link(name).and_then(&path_of);
        let component = match self.object.class() {
            "cc.RigidBody2D" => Component::Body(self.body()?),
            "cc.BoxCollider2D" => self.collider(ColliderShape::Box {
                size: self.size("_size", Vec2::ONE)?,
            })?,
            "cc.CircleCollider2D" => self.collider(ColliderShape::Circle {
                radius: self.number("_radius", 1.0)?,
            })?,
            "cc.PolygonCollider2D" => self.collider(ColliderShape::Polygon {
                points: self.points()?,
            })?,
            "cc.UITransform" | "cc.UITransformComponent" => {
                Component::UiTransform(self.ui_transform()?)
            }
            "cc.Widget" | "cc.WidgetComponent" => {
                Component::Widget(self.widget(reference("_target"))?)
            }
            _ => match self.joint_type()? {
                Some(kind) => Component::Joint(self.joint(kind, reference("connectedBody"))?),
                None => return Ok(None),
            },
        };
        Ok(Some(component))
    }

    fn body(self) -> Parsed<Body> {
        let body = read!(self, Body {
            group: group "_group",
            listens: flag "enabledContactListener",
            bullet: flag "bullet",
            awake_on_load: flag "awakeOnLoad",
            allow_sleep: flag "_allowSleep",
            gravity_scale: number "_gravityScale",
            linear_damping: number "_linearDamping",
            angular_damping: number "_angularDamping",
            velocity: point "_linearVelocity",
            angular_velocity: number "_angularVelocity",
            fixed_rotation: flag "_fixedRotation",
        });
        let kind = match self.number("_type", 2.0)? {
            0.0 => BodyType::Static,
            1.0 => BodyType::Kinematic,
            2.0 => BodyType::Dynamic,
            3.0 => BodyType::Animated,
            _ => return Err(self.wrong("_type", msg!("creator-bad-body-type"))),
        };
        Ok(Body {
            kind,
            velocity: body.velocity * PIXELS_PER_METRE,
            angular_velocity: body.angular_velocity.to_degrees(),
            ..body
        })
    }

    fn collider(self, shape: ColliderShape) -> Parsed<Component> {
        let density = self.number("_density", 1.0)?;
        let friction = self.number("_friction", 0.2)?;
        let restitution = self.number("_restitution", 0.0)?;
        let collider = read!(self, Collider {
            offset: point "_offset",
            tag: number "tag",
            group: group "_group",
            sensor: flag "_sensor",
        });
        Ok(Component::Collider(Collider {
            shape,
            density: Some(density),
            friction: Some(friction),
            restitution: Some(restitution),
            ..collider
        }))
    }

    fn points(self) -> Parsed<Vec<Vec2>> {
        let points = match self.object.get("_points") {
            None => Ok([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(Vec2::from)
                .into()),
            Some(Saved::List(points)) => points
                .iter()
                .map(|point| {
                    self.parts(Some(point), ["x", "y"], [0.0; 2])
                        .map(Vec2::from)
                })
                .collect(),
            Some(_) => Err(msg!("creator-not-a-list")),
        };
        points.map_err(|why| self.wrong("_points", why))
    }

    fn ui_transform(self) -> Parsed<UiTransform> {
        Ok(read!(self, UiTransform {
            size: size "_contentSize",
            anchor: point "_anchorPoint",
        }))
    }

    fn widget(self, target: Option<NodePath>) -> Parsed<Widget> {
        // A bit for each side that is aligned. They are the numbers given to `margin` below.
        let sides = self.number("_alignFlags", 0.0)? as u32;
        let margin = |side: u32, amount: &str, is_absolute: &str| -> Parsed<_> {
            let unit = if self.flag(is_absolute, true)? {
                Margin::Pixels
            } else {
                Margin::Share
            };
            if sides & side == 0 {
                return Ok(None);
            }
            Ok(Some(unit(self.number(amount, 0.0)?)))
        };
        Ok(Widget {
            enabled: true,
            top: margin(1, "_top", "_isAbsTop")?,
            middle: margin(2, "_verticalCenter", "_isAbsVerticalCenter")?,
            bottom: margin(4, "_bottom", "_isAbsBottom")?,
            left: margin(8, "_left", "_isAbsLeft")?,
            center: margin(16, "_horizontalCenter", "_isAbsHorizontalCenter")?,
            right: margin(32, "_right", "_isAbsRight")?,
            target,
            mode: match self.number("_alignMode", 2.0)? {
                0.0 => AlignMode::Once,
                1.0 => AlignMode::Always,
                _ => AlignMode::OnResize,
            },
        })
    }

    fn joint(self, kind: JointType, connected: Option<NodePath>) -> Parsed<Joint> {
        let joint = read!(self, Joint {
            anchor: point "anchor",
            connected_anchor: point "connectedAnchor",
            collide_connected: flag "collideConnected",
        });
        Ok(Joint {
            kind,
            connected,
            ..joint
        })
    }

    fn joint_type(self) -> Parsed<Option<JointType>> {
        Ok(Some(match self.object.class() {
            "cc.DistanceJoint2D" => JointType::Distance(read!(self, DistanceJoint {
                max_length: number "_maxLength",
                auto: flag "_autoCalcDistance",
            })),
            "cc.SpringJoint2D" => JointType::Spring(read!(self, SpringJoint {
                distance: number "_distance",
                auto: flag "_autoCalcDistance",
                frequency: number "_frequency",
                damping_ratio: number "_dampingRatio",
            })),
            "cc.HingeJoint2D" => JointType::Hinge(read!(self, HingeJoint {
                limited: flag "_enableLimit",
                lower_angle: number "_lowerAngle",
                upper_angle: number "_upperAngle",
                motor: flag "_enableMotor",
                motor_speed: number "_motorSpeed",
                max_motor_torque: number "_maxMotorTorque",
            })),
            "cc.SliderJoint2D" => JointType::Slider(read!(self, SliderJoint {
                angle: number "_angle",
                auto: flag "_autoCalcAngle",
                limited: flag "_enableLimit",
                lower_limit: number "_lowerLimit",
                upper_limit: number "_upperLimit",
                motor: flag "_enableMotor",
                motor_speed: number "_motorSpeed",
                max_motor_force: number "_maxMotorForce",
            })),
            "cc.WheelJoint2D" => JointType::Wheel(read!(self, WheelJoint {
                angle: number "_angle",
                frequency: number "_frequency",
                damping_ratio: number "_dampingRatio",
                motor: flag "_enableMotor",
                motor_speed: number "_motorSpeed",
                max_motor_torque: number "_maxMotorTorque",
            })),
            "cc.FixedJoint2D" => JointType::Fixed(read!(self, FixedJoint {
                frequency: number "_frequency",
                damping_ratio: number "_dampingRatio",
            })),
            "cc.RelativeJoint2D" => JointType::Relative(read!(self, RelativeJoint {
                linear_offset: point "_linearOffset",
                angular_offset: number "_angularOffset",
                auto: flag "_autoCalcOffset",
                max_force: number "_maxForce",
                max_torque: number "_maxTorque",
                correction_factor: number "_correctionFactor",
            })),
            "cc.MouseJoint2D" => JointType::Mouse(read!(self, MouseJoint {
                max_force: number "_maxForce",
                frequency: number "_frequency",
                damping_ratio: number "_dampingRatio",
            })),
            _ => return Ok(None),
        }))
    }
}

fn number(saved: Option<&Saved>, default: f64) -> Parsed<f64> {
    match saved {
        None => Ok(default),
        Some(Saved::Number(number)) => Ok(*number),
        // JavaScript saves NaN and Infinity as null.
        Some(Saved::Null) => Err(msg!("file-not-finite")),
        Some(Saved::Text(text)) if text.parse().is_ok_and(|number: f64| !number.is_finite()) => {
            Err(msg!("file-not-finite"))
        }
        Some(_) => Err(msg!("creator-not-a-number")),
    }
}
