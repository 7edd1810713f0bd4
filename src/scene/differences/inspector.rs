//! Nodes, components and settings as Creator's Inspector shows them: its labels, which are English
//! in every language, and its units.

use glam::DVec2 as Vec2;

use crate::{
    rules::{PIXELS_PER_METRE, RuleSet},
    scene::{
        Body, Collider, ColliderShape, Component, Joint, JointType, Margin, Node, NodePath,
        Properties, Scene, UiTransform, Value, Widget, file_name,
    },
};

#[derive(Clone, Debug)]
pub struct Sheet {
    pub title: String,
    pub fields: Vec<(String, String)>,
}

trait Shown {
    fn shown(&self) -> String;
}

impl Shown for f64 {
    /// Finer than anyone types, and coarse enough to hide the rounding of a change of units.
    fn shown(&self) -> String {
        ((self * 1e7).round() / 1e7 + 0.0).to_string()
    }
}

impl Shown for bool {
    fn shown(&self) -> String {
        self.to_string()
    }
}

impl Shown for String {
    fn shown(&self) -> String {
        self.clone()
    }
}

impl Shown for Vec2 {
    fn shown(&self) -> String {
        format!("({}, {})", self.x.shown(), self.y.shown())
    }
}

impl Shown for Option<Margin> {
    fn shown(&self) -> String {
        match self {
            None => "NONE".into(),
            Some(Margin::Pixels(pixels)) => pixels.shown() + "px",
            Some(Margin::Share(share)) => (share * 100.0).shown() + "%",
        }
    }
}

macro_rules! sheet {
    ($title:expr, $($label:literal: $value:expr),* $(,)?) => {
        Sheet { title: $title.into(), fields: vec![$(($label.to_owned(), $value.shown())),*] }
    };
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl Sheet {
    pub fn of_settings(scene: &Scene) -> Self {
        let settings = &scene.settings;
        let back_end = if !scene.rules.has_solver() {
            "Builtin"
        } else {
            "Box2D"
        };
        sheet!("Project Settings",
            "Physics > Gravity": settings.gravity.unwrap_or(RuleSet::default().default_gravity()) / PIXELS_PER_METRE,
            "Physics > FixedTimeStep": settings.fixed_time_step,
            "Physics > MaxSubSteps": f64::from(settings.max_sub_steps),
            "Physics > AutoSimulation": settings.auto_simulation, "Physics > AllowSleep": settings.allow_sleep,
            "Project Data > Design Resolution": settings.screen,
            "Feature Cropping > 2D Physics System": back_end.to_owned())
    }

    pub fn of_node(node: &Node) -> Self {
        let vector = |plane: Vec2, z: f64| {
            format!("({})", listed([plane.x, plane.y, z].iter().map(f64::shown)))
        };
        sheet!("Node", "Active": node.active, "Position": vector(node.position, node.z),
            "Rotation": vector(node.tilt, node.angle), "Scale": vector(node.scale, node.scale_z))
    }

    fn and(mut self, more: Self) -> Self {
        self.fields.extend(more.fields);
        self
    }
}

/// Both scenes are shown with the new one's names for groups and nodes, so that a renaming is told
/// only once.
pub struct Inspector<'a> {
    pub scene: &'a Scene,
    pub path_now: &'a dyn Fn(&str) -> NodePath,
}

impl Inspector<'_> {
    pub fn sheet(&self, component: &Component) -> Sheet {
        let own = match component {
            Component::Body(body) => self.body(body),
            Component::Collider(collider) => self.collider(collider),
            Component::Joint(joint) => joint_type(joint.kind).and(sheet!("", "Anchor": joint.anchor,
                "Connected Anchor": joint.connected_anchor, "Collide Connected": joint.collide_connected,
                "Connected Body": self.node(joint.connected.as_deref()))),
            Component::UiTransform(frame) => {
                sheet!("cc.UITransform", "Content Size": frame.size, "Anchor Point": frame.anchor)
            }
            Component::Widget(widget) => sheet!("cc.Widget", "Left": widget.left, "Right": widget.right,
                "Horizontal Center": widget.center, "Top": widget.top, "Bottom": widget.bottom,
                "Vertical Center": widget.middle, "Target": self.node(widget.target.as_deref()),
                "Align Mode": format!("{:?}", widget.mode)),
            Component::Script(script) => self.saved(file_name(&script.file), &script.properties),
            Component::Foreign(other) => self.saved(&other.class, &other.properties),
        };
        own.and(sheet!("", "Enabled": component.is_enabled()))
    }

    /// What the editor gives to a new component of this class. It fits shapes to the node, so those
    /// are left out.
    pub fn fresh_sheet(&self, like: &Component) -> Sheet {
        let mut sheet = match like {
            Component::Body(_) => self.sheet(&Component::Body(Body::default())),
            Component::Collider(_) => self.sheet(&Component::Collider(Collider::default())),
            Component::Joint(_) => self.sheet(&Component::Joint(Joint::default())),
            Component::UiTransform(_) => {
                self.sheet(&Component::UiTransform(UiTransform::default()))
            }
            Component::Widget(_) => self.sheet(&Component::Widget(Widget::default())),
            Component::Script(_) | Component::Foreign(_) => sheet!("", "Enabled": true),
        };
        sheet.fields.retain(|(label, _)| label != "Size");
        sheet
    }

    fn node(&self, path: Option<&str>) -> String {
        path.map_or_else(|| "null".into(), self.path_now)
    }

    fn body(&self, body: &Body) -> Sheet {
        sheet!("cc.RigidBody2D", "Group": self.scene.matrix.label(body.group),
            "Enabled Contact Listener": body.listens, "Bullet": body.bullet, "Type": format!("{:?}", body.kind),
            "Allow Sleep": body.allow_sleep, "Gravity Scale": body.gravity_scale,
            "Linear Damping": body.linear_damping, "Angular Damping": body.angular_damping,
            "Linear Velocity": body.velocity / PIXELS_PER_METRE, "Angular Velocity": body.angular_velocity.to_radians(),
            "Fixed Rotation": body.fixed_rotation, "Awake On Load": body.awake_on_load)
    }

    fn collider(&self, collider: &Collider) -> Sheet {
        let material = collider.material(RuleSet::default());
        let shape = match &collider.shape {
            ColliderShape::Box { size } => sheet!("cc.BoxCollider2D", "Size": size),
            ColliderShape::Circle { radius } => sheet!("cc.CircleCollider2D", "Radius": radius),
            ColliderShape::Polygon { points } => {
                sheet!("cc.PolygonCollider2D", "Points": listed(points.iter().map(Vec2::shown)))
            }
            ColliderShape::EdgeBox { size, border } => {
                sheet!("PhysicsShapeEdgeBox (cocos2d-x)", "Size": size, "Border": border)
            }
            ColliderShape::Edge { from, to, border } => {
                sheet!("PhysicsShapeEdgeSegment (cocos2d-x)", "From": from, "To": to, "Border": border)
            }
        };
        shape.and(
            sheet!("", "Tag": collider.tag, "Group": self.scene.matrix.label(collider.group),
            "Density": material.density, "Sensor": collider.sensor, "Friction": material.friction,
            "Restitution": material.restitution, "Offset": collider.offset),
        )
    }

    fn saved(&self, title: &str, properties: &Properties) -> Sheet {
        let fields = properties
            .iter()
            .map(|(name, value)| (name.clone(), self.value(value)))
            .collect();
        Sheet {
            title: title.to_owned(),
            fields,
        }
    }

    fn value(&self, value: &Value) -> String {
        match value {
            Value::Null => "null".into(),
            Value::Bool(flag) => flag.shown(),
            Value::Number(number) => number.shown(),
            Value::Text(text) => format!("\"{text}\""),
            Value::Asset(uuid) => uuid.clone(),
            Value::Node(path) | Value::Component(path, _) => self.node(Some(path)),
            Value::List(items) => {
                format!("[{}]", listed(items.iter().map(|item| self.value(item))))
            }
            Value::Object(_, fields) => {
                format!(
                    "({})",
                    listed(
                        fields
                            .iter()
                            .map(|(name, field)| format!("{name}: {}", self.value(field)))
                    )
                )
            }
        }
    }
}

fn joint_type(kind: JointType) -> Sheet {
    match kind {
        JointType::Distance(it) => {
            sheet!("cc.DistanceJoint2D", "Max Length": it.max_length, "Auto Calc Distance": it.auto)
        }
        JointType::Spring(it) => {
            sheet!("cc.SpringJoint2D", "Distance": it.distance, "Auto Calc Distance": it.auto,
            "Frequency": it.frequency, "Damping Ratio": it.damping_ratio)
        }
        JointType::Hinge(it) => {
            sheet!("cc.HingeJoint2D", "Enable Limit": it.limited, "Lower Angle": it.lower_angle,
            "Upper Angle": it.upper_angle, "Enable Motor": it.motor, "Motor Speed": it.motor_speed,
            "Max Motor Torque": it.max_motor_torque)
        }
        JointType::Slider(it) => {
            sheet!("cc.SliderJoint2D", "Angle": it.angle, "Auto Calc Angle": it.auto,
            "Enable Limit": it.limited, "Lower Limit": it.lower_limit, "Upper Limit": it.upper_limit,
            "Enable Motor": it.motor, "Motor Speed": it.motor_speed, "Max Motor Force": it.max_motor_force)
        }
        JointType::Wheel(it) => {
            sheet!("cc.WheelJoint2D", "Angle": it.angle, "Frequency": it.frequency,
            "Damping Ratio": it.damping_ratio, "Enable Motor": it.motor, "Motor Speed": it.motor_speed,
            "Max Motor Torque": it.max_motor_torque)
        }
        JointType::Fixed(it) => {
            sheet!("cc.FixedJoint2D", "Frequency": it.frequency, "Damping Ratio": it.damping_ratio)
        }
        JointType::Relative(it) => sheet!("cc.RelativeJoint2D", "Linear Offset": it.linear_offset,
            "Angular Offset": it.angular_offset, "Auto Calc Offset": it.auto, "Max Force": it.max_force,
            "Max Torque": it.max_torque, "Correction Factor": it.correction_factor),
        JointType::Mouse(it) => {
            sheet!("cc.MouseJoint2D", "Max Force": it.max_force, "Frequency": it.frequency,
            "Damping Ratio": it.damping_ratio)
        }
    }
}
