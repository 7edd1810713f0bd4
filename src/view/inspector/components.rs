//! The fields of each kind of component, under each rule set. Where a field needs no explaining,
//! its tooltip is the name that code uses.

use super::{
    fields::{Field, Input, amount, number, vector},
    joints::joint_fields,
};
use crate::{
    creator::Project,
    geometry::Vec2,
    message::Message,
    rules::{Masks, RuleSet},
    scene::{
        Body, BodyType, Collider, ColliderShape, Component, Joint, JointType, Node, Properties,
        UiTransform, Value, Widget,
    },
    view::short_name,
};

/// A script's names and values are cut to so many characters.
const LONGEST_PROPERTY_NAME: usize = 20;
const LONGEST_PROPERTY_VALUE: usize = 28;
/// Enough for a vector, a size or a colour.
const MOST_NUMBERS_IN_A_ROW: usize = 4;

/// What an unfolded component shows, from the top down.
#[derive(Default)]
pub struct ComponentForm<'a> {
    pub note: Option<Message>,
    pub script_file: Option<&'a str>,
    pub masks: Option<&'a mut Masks>,
    pub fields: Vec<Field<'a>>,
}

impl<'a> ComponentForm<'a> {
    /// The project gives the names of the assets that a script refers to.
    pub fn of(component: &'a mut Component, rules: RuleSet, project: Option<&Project>) -> Self {
        let mut form = Self::default();
        match component {
            Component::Body(body) => form.fields = body_fields(body, rules),
            Component::Collider(collider) => form = collider_form(collider, rules),
            Component::Joint(joint) => form.fields = joint_fields(joint),
            Component::UiTransform(transform) => form.fields = ui_transform_fields(transform),
            Component::Widget(widget) => form.fields = widget_fields(widget),
            Component::Script(script) => {
                form.note = Some(msg!("live-saved"));
                form.script_file = Some(&script.file);
                form.fields = script_fields(&mut script.properties, project);
            }
            Component::Foreign(_) => form.note = Some(msg!("inspector-foreign")),
        }
        form
    }
}

pub fn is_physics(component: &Component) -> bool {
    matches!(
        component,
        Component::Body(_) | Component::Collider(_) | Component::Joint(_)
    )
}

/// Indices into the node's components. What physics reads comes first.
pub fn component_order(node: &Node) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..node.components.len()).collect();
    indices.sort_by_key(|&index| match node.components[index] {
        Component::Body(_) => 0,
        Component::Collider(_) => 1,
        Component::Joint(_) => 2,
        Component::Script(_) => 3,
        Component::UiTransform(_) | Component::Widget(_) => 4,
        Component::Foreign(_) => 5,
    });
    indices
}

/// As Creator names it, in every language.
pub fn component_title(component: &Component) -> &str {
    let class = match component {
        Component::Body(_) => "RigidBody2D",
        Component::Collider(collider) => match collider.shape {
            ColliderShape::Box { .. } => "BoxCollider2D",
            ColliderShape::Circle { .. } => "CircleCollider2D",
            ColliderShape::Polygon { .. } => "PolygonCollider2D",
            ColliderShape::EdgeBox { .. } => "EdgeBox (cocos2d-x)",
            ColliderShape::Edge { .. } => "EdgeSegment (cocos2d-x)",
        },
        Component::Joint(joint) => joint.kind.class(),
        Component::UiTransform(_) => "UITransform",
        Component::Widget(_) => "Widget",
        Component::Script(script) => short_name(&script.file),
        Component::Foreign(foreign) => &foreign.class,
    };
    class.trim_start_matches("cc.")
}

/// Each as it begins. A node has use for only one body.
pub fn addable_components(node: &Node) -> Vec<Component> {
    let triangle = vec![
        Vec2::new(-25.0, -25.0),
        Vec2::new(25.0, -25.0),
        Vec2::new(0.0, 25.0),
    ];
    let shapes = [
        ColliderShape::Box {
            size: Vec2::splat(50.0),
        },
        ColliderShape::Circle { radius: 25.0 },
        ColliderShape::Polygon { points: triangle },
        ColliderShape::EdgeBox {
            size: Vec2::splat(400.0),
            border: 1.0,
        },
        ColliderShape::Edge {
            from: Vec2::new(-50.0, 0.0),
            to: Vec2::new(50.0, 0.0),
            border: 1.0,
        },
    ];
    let mut components = Vec::new();
    if node.body().is_none() {
        components.push(Component::Body(Body::default()));
    }
    for shape in shapes {
        components.push(Component::Collider(Collider {
            shape,
            ..Collider::default()
        }));
    }
    for kind in JointType::all() {
        components.push(Component::Joint(Joint {
            kind,
            ..Joint::default()
        }));
    }
    components
}

fn body_fields(body: &mut Body, rules: RuleSet) -> Vec<Field<'_>> {
    let Body {
        enabled: _,
        kind,
        group,
        listens,
        bullet,
        awake_on_load,
        allow_sleep,
        gravity_scale,
        linear_damping,
        angular_damping,
        velocity,
        angular_velocity,
        fixed_rotation,
    } = body;
    let is_static = *kind == BodyType::Static;
    let mut fields = vec![Field::new(
        tr!("field-type"),
        tr!("field-type-tip"),
        Input::BodyType(kind),
    )];
    if !rules.filters_by_masks() {
        fields.extend([
            Field::new(
                tr!("field-group"),
                tr!("field-group-tip"),
                Input::Group(group),
            ),
            Field::new(
                tr!("field-listens"),
                tr!("field-listens-tip"),
                Input::Flag(listens),
            ),
        ]);
    }
    // Nothing else means anything to a body that never moves.
    if is_static {
        return fields;
    }
    // cocos2d-x counts in pixels.
    let linear_velocity = if rules.filters_by_masks() {
        Field::new(
            tr!("field-velocity"),
            tr!("field-velocity-pixels-tip"),
            vector(velocity, 2.0),
        )
    } else {
        Field::new(
            tr!("field-velocity"),
            tr!("field-velocity-tip"),
            Input::LinearVelocity(velocity),
        )
    };
    fields.extend([
        linear_velocity,
        Field::new(
            tr!("field-spin"),
            tr!("field-spin-tip"),
            Input::AngularVelocity(angular_velocity),
        ),
        Field::new(
            tr!("field-gravity-scale"),
            "gravityScale",
            number(gravity_scale, 0.02),
        ),
        Field::new(
            tr!("field-damping"),
            "linearDamping",
            amount(linear_damping, 0.02),
        ),
        Field::new(
            tr!("field-spin-damping"),
            "angularDamping",
            amount(angular_damping, 0.02),
        ),
        Field::new(
            tr!("field-bullet"),
            tr!("field-bullet-tip"),
            Input::Flag(bullet),
        ),
        Field::new(
            tr!("field-fixed-rotation"),
            "fixedRotation",
            Input::Flag(fixed_rotation),
        ),
        Field::new(
            tr!("field-allow-sleep"),
            "allowSleep",
            Input::Flag(allow_sleep),
        ),
        Field::new(
            tr!("field-awake-on-load"),
            "awakeOnLoad",
            Input::Flag(awake_on_load),
        ),
    ]);
    fields
}

/// Without its handlers, which are no part of a Creator component and are shown apart.
fn collider_form(collider: &mut Collider, rules: RuleSet) -> ComponentForm<'_> {
    let Collider {
        shape,
        offset,
        tag,
        group,
        masks,
        sensor,
        density,
        friction,
        restitution,
        ..
    } = collider;
    let mut form = ComponentForm {
        fields: shape_fields(shape),
        ..ComponentForm::default()
    };
    form.fields
        .push(in_pixels(tr!("field-offset"), vector(offset, 1.0)));
    if rules.filters_by_masks() {
        form.masks = Some(masks);
    } else {
        let tip = tr!("field-collider-group-tip");
        form.fields
            .push(Field::new(tr!("field-group"), tip, Input::Group(group)));
    }
    let defaults = rules.default_material();
    let material = |value, default| Input::Material { value, default };
    let density = material(density, defaults.density);
    let friction = material(friction, defaults.friction);
    let restitution = material(restitution, defaults.restitution);
    form.fields.extend([
        Field::new(
            tr!("field-sensor"),
            tr!("field-sensor-tip"),
            Input::Flag(sensor),
        ),
        Field::new(tr!("field-density"), tr!("field-density-tip"), density),
        Field::new(tr!("field-friction"), tr!("field-friction-tip"), friction),
        Field::new(
            tr!("field-restitution"),
            tr!("field-restitution-tip"),
            restitution,
        ),
        Field::new(tr!("field-tag"), tr!("field-tag-tip"), Input::Tag(tag)),
    ]);
    form
}

fn in_pixels(name: String, input: Input<'_>) -> Field<'_> {
    Field::new(name, tr!("field-pixels-tip"), input)
}

fn shape_fields(shape: &mut ColliderShape) -> Vec<Field<'_>> {
    match shape {
        ColliderShape::Box { size } => vec![in_pixels(tr!("field-size"), vector(size, 1.0))],
        ColliderShape::Circle { radius } => {
            vec![in_pixels(tr!("field-radius"), amount(radius, 0.5))]
        }
        ColliderShape::Polygon { points } => {
            let points = Input::Points(points);
            vec![Field::new(
                tr!("field-points"),
                tr!("field-points-tip"),
                points,
            )]
        }
        ColliderShape::EdgeBox { size, border } => vec![
            in_pixels(tr!("field-size"), vector(size, 1.0)),
            in_pixels(tr!("field-border"), amount(border, 0.1)),
        ],
        ColliderShape::Edge { from, to, border } => vec![
            in_pixels(tr!("field-end"), vector(from, 1.0)),
            in_pixels(tr!("field-end"), vector(to, 1.0)),
            in_pixels(tr!("field-border"), amount(border, 0.1)),
        ],
    }
}

fn ui_transform_fields(transform: &mut UiTransform) -> Vec<Field<'_>> {
    let UiTransform { size, anchor } = transform;
    vec![
        in_pixels(tr!("field-size"), vector(size, 1.0)),
        Field::new(tr!("field-anchor"), "anchorPoint", vector(anchor, 0.01)),
    ]
}

fn widget_fields(widget: &mut Widget) -> Vec<Field<'_>> {
    let side =
        |name: &str, margin| Field::new(name, tr!("field-margin-tip"), Input::Margin(margin));
    vec![
        side("left", &mut widget.left),
        side("horizontalCenter", &mut widget.center),
        side("right", &mut widget.right),
        side("bottom", &mut widget.bottom),
        side("verticalCenter", &mut widget.middle),
        side("top", &mut widget.top),
    ]
}

fn script_fields<'a>(properties: &'a mut Properties, project: Option<&Project>) -> Vec<Field<'a>> {
    let mut fields = Vec::new();
    for (name, value) in properties {
        let shown_name: String = name.chars().take(LONGEST_PROPERTY_NAME).collect();
        fields.push(Field::with_inputs(
            shown_name,
            name,
            property_inputs(value, project),
        ));
    }
    fields
}

/// Flags, numbers and texts can be edited. Anything else is only named.
fn property_inputs<'a>(value: &'a mut Value, project: Option<&Project>) -> Vec<Input<'a>> {
    let description = match value {
        Value::Bool(flag) => return vec![Input::Flag(flag)],
        Value::Number(value) => return vec![number(value, 0.1)],
        Value::Text(text) => return vec![Input::Text(text)],
        Value::Object(class, parts) => {
            let is_number = |part: &Value| matches!(part, Value::Number(_));
            if parts.len() <= MOST_NUMBERS_IN_A_ROW && parts.values().all(is_number) {
                return parts
                    .values_mut()
                    .flat_map(|part| property_inputs(part, project))
                    .collect();
            }
            format!("{class} {{…}}")
        }
        Value::Null => "null".to_owned(),
        Value::List(items) => format!("[{}]", items.len()),
        Value::Node(path) | Value::Component(path, _) => short_name(path).to_owned(),
        Value::Asset(uuid) => match project.and_then(|project| project.asset(uuid)) {
            Some(asset) => short_name(&asset.file).to_owned(),
            None => uuid.clone(),
        },
    };
    let shown = description.chars().take(LONGEST_PROPERTY_VALUE).collect();
    vec![Input::ReadOnly(shown)]
}
