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

/// One fold of the Inspector.
#[derive(Clone, Debug)]
pub struct Section {
    pub title: String,
    /// Labels and values.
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

macro_rules! section {
    ($title:expr, $($label:literal: $value:expr),* $(,)?) => {
        Section {
            title: $title.into(),
            fields: vec![$(($label.to_owned(), $value.shown())),*],
        }
    };
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

impl Section {
    pub fn of_settings(scene: &Scene) -> Self {
        let settings = &scene.settings;
        let back_end = if scene.rules.has_solver() {
            "Box2D"
        } else {
            "Builtin"
        };
        let gravity = settings
            .gravity
            .unwrap_or(RuleSet::default().default_gravity());
        section!("Project Settings",
            "Physics > Gravity": gravity / PIXELS_PER_METRE,
            "Physics > FixedTimeStep": settings.fixed_time_step,
            "Physics > MaxSubSteps": f64::from(settings.max_sub_steps),
            "Physics > AutoSimulation": settings.auto_simulation,
            "Physics > AllowSleep": settings.allow_sleep,
            "Project Data > Design Resolution": settings.screen,
            "Feature Cropping > 2D Physics System": back_end.to_owned(),
        )
    }

    pub fn of_node(node: &Node) -> Self {
        let vector = |plane: Vec2, z: f64| {
            format!("({})", listed([plane.x, plane.y, z].iter().map(f64::shown)))
        };
        section!("Node",
            "Active": node.active,
            "Position": vector(node.position, node.z),
            "Rotation": vector(node.tilt, node.angle),
            "Scale": vector(node.scale, node.scale_z),
        )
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
    pub fn section(&self, component: &Component) -> Section {
        let own = match component {
            Component::Body(body) => self.body(body),
            Component::Collider(collider) => self.collider(collider),
            Component::Joint(joint) => self.joint(joint),
            Component::UiTransform(frame) => {
                section!("cc.UITransform",
                    "Content Size": frame.size,
                    "Anchor Point": frame.anchor,
                )
            }
            Component::Widget(widget) => self.widget(widget),
            Component::Script(script) => self.saved(file_name(&script.file), &script.properties),
            Component::Foreign(other) => self.saved(&other.class, &other.properties),
        };
        own.and(section!("", "Enabled": component.is_enabled()))
    }

    /// What the editor gives to a new component of this class. It fits shapes to the node, so those
    /// are left out.
    pub fn default_section(&self, like: &Component) -> Section {
        let mut section = match like {
            Component::Body(_) => self.section(&Component::Body(Body::default())),
            Component::Collider(_) => self.section(&Component::Collider(Collider::default())),
            Component::Joint(_) => self.section(&Component::Joint(Joint::default())),
            Component::UiTransform(_) => {
                self.section(&Component::UiTransform(UiTransform::default()))
            }
            Component::Widget(_) => self.section(&Component::Widget(Widget::default())),
            Component::Script(_) | Component::Foreign(_) => section!("", "Enabled": true),
        };
        section.fields.retain(|(label, _)| label != "Size");
        section
    }

    fn node(&self, path: Option<&str>) -> String {
        path.map_or_else(|| "null".into(), self.path_now)
    }

    fn joint(&self, joint: &Joint) -> Section {
        let common = section!("",
            "Anchor": joint.anchor,
            "Connected Anchor": joint.connected_anchor,
            "Collide Connected": joint.collide_connected,
            "Connected Body": self.node(joint.connected.as_deref()),
        );
        joint_type(joint.kind).and(common)
    }

    fn widget(&self, widget: &Widget) -> Section {
        section!("cc.Widget",
            "Left": widget.left,
            "Right": widget.right,
            "Horizontal Center": widget.center,
            "Top": widget.top,
            "Bottom": widget.bottom,
            "Vertical Center": widget.middle,
            "Target": self.node(widget.target.as_deref()),
            "Align Mode": format!("{:?}", widget.mode),
        )
    }

    fn body(&self, body: &Body) -> Section {
        section!("cc.RigidBody2D",
            "Group": self.scene.matrix.label(body.group),
            "Enabled Contact Listener": body.listens,
            "Bullet": body.bullet,
            "Type": format!("{:?}", body.kind),
            "Allow Sleep": body.allow_sleep,
            "Gravity Scale": body.gravity_scale,
            "Linear Damping": body.linear_damping,
            "Angular Damping": body.angular_damping,
            "Linear Velocity": body.velocity / PIXELS_PER_METRE,
            "Angular Velocity": body.angular_velocity.to_radians(),
            "Fixed Rotation": body.fixed_rotation,
            "Awake On Load": body.awake_on_load,
        )
    }

    fn collider(&self, collider: &Collider) -> Section {
        let material = collider.material(RuleSet::default());
        let shape = match &collider.shape {
            ColliderShape::Box { size } => section!("cc.BoxCollider2D", "Size": size),
            ColliderShape::Circle { radius } => section!("cc.CircleCollider2D", "Radius": radius),
            ColliderShape::Polygon { points } => {
                section!("cc.PolygonCollider2D", "Points": listed(points.iter().map(Vec2::shown)))
            }
            ColliderShape::EdgeBox { size, border } => {
                section!("PhysicsShapeEdgeBox (cocos2d-x)", "Size": size, "Border": border)
            }
            ColliderShape::Edge { from, to, border } => {
                section!("PhysicsShapeEdgeSegment (cocos2d-x)",
                    "From": from,
                    "To": to,
                    "Border": border,
                )
            }
        };
        let common = section!("",
            "Tag": collider.tag,
            "Group": self.scene.matrix.label(collider.group),
            "Density": material.density,
            "Sensor": collider.sensor,
            "Friction": material.friction,
            "Restitution": material.restitution,
            "Offset": collider.offset,
        );
        shape.and(common)
    }

    fn saved(&self, title: &str, properties: &Properties) -> Section {
        let fields = properties
            .iter()
            .map(|(name, value)| (name.clone(), self.value(value)))
            .collect();
        Section {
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
                let shown = fields
                    .iter()
                    .map(|(name, field)| format!("{name}: {}", self.value(field)));
                format!("({})", listed(shown))
            }
        }
    }
}

fn joint_type(kind: JointType) -> Section {
    match kind {
        JointType::Distance(joint) => {
            section!("cc.DistanceJoint2D",
                "Max Length": joint.max_length,
                "Auto Calc Distance": joint.auto,
            )
        }
        JointType::Spring(joint) => {
            section!("cc.SpringJoint2D",
                "Distance": joint.distance,
                "Auto Calc Distance": joint.auto,
                "Frequency": joint.frequency,
                "Damping Ratio": joint.damping_ratio,
            )
        }
        JointType::Hinge(joint) => {
            section!("cc.HingeJoint2D",
                "Enable Limit": joint.limited,
                "Lower Angle": joint.lower_angle,
                "Upper Angle": joint.upper_angle,
                "Enable Motor": joint.motor,
                "Motor Speed": joint.motor_speed,
                "Max Motor Torque": joint.max_motor_torque,
            )
        }
        JointType::Slider(joint) => {
            section!("cc.SliderJoint2D",
                "Angle": joint.angle,
                "Auto Calc Angle": joint.auto,
                "Enable Limit": joint.limited,
                "Lower Limit": joint.lower_limit,
                "Upper Limit": joint.upper_limit,
                "Enable Motor": joint.motor,
                "Motor Speed": joint.motor_speed,
                "Max Motor Force": joint.max_motor_force,
            )
        }
        JointType::Wheel(joint) => {
            section!("cc.WheelJoint2D",
                "Angle": joint.angle,
                "Frequency": joint.frequency,
                "Damping Ratio": joint.damping_ratio,
                "Enable Motor": joint.motor,
                "Motor Speed": joint.motor_speed,
                "Max Motor Torque": joint.max_motor_torque,
            )
        }
        JointType::Fixed(joint) => {
            section!("cc.FixedJoint2D",
                "Frequency": joint.frequency,
                "Damping Ratio": joint.damping_ratio,
            )
        }
        JointType::Relative(joint) => {
            section!("cc.RelativeJoint2D",
                "Linear Offset": joint.linear_offset,
                "Angular Offset": joint.angular_offset,
                "Auto Calc Offset": joint.auto,
                "Max Force": joint.max_force,
                "Max Torque": joint.max_torque,
                "Correction Factor": joint.correction_factor,
            )
        }
        JointType::Mouse(joint) => {
            section!("cc.MouseJoint2D",
                "Max Force": joint.max_force,
                "Frequency": joint.frequency,
                "Damping Ratio": joint.damping_ratio,
            )
        }
    }
}
