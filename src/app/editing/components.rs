//! The fields of each kind of component.

use egui::{Align, Layout, Ui, collapsing_header::CollapsingState};

use super::joints;
use crate::{
    app::{
        Cx,
        collisions::masks_form,
        icons,
        widgets::{self, amount, field, number, tick, vector},
    },
    geometry::Vec2,
    scene::{
        Body, BodyType, Collider, ColliderShape, Component, Joint, JointType, Margin, Node, Script,
        Value, Widget,
    },
    view,
    workspace::scripting,
};

pub struct Shown {
    pub is_removed: bool,
}

/// The order in the inspector. Up to 2 is physics.
pub fn rank(component: &Component) -> u8 {
    match component {
        Component::Body(_) => 0,
        Component::Collider(_) => 1,
        Component::Joint(_) => 2,
        Component::Script(_) => 3,
        Component::UiTransform(_) | Component::Widget(_) => 4,
        Component::Foreign(_) => 5,
    }
}

/// As Creator names it, in every language.
fn title(component: &Component) -> &str {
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
        Component::Script(script) => view::short_name(&script.file),
        Component::Foreign(other) => &other.class,
    };
    class.trim_start_matches("cc.")
}

pub fn show(ui: &mut Ui, component: &mut Component, cx: &mut Cx) -> Shown {
    ui.separator();
    let (name, mut is_on) = (title(component).to_owned(), component.is_enabled());
    let state = CollapsingState::load_with_default_open(
        ui.ctx(),
        ui.id().with("open"),
        rank(component) <= 2,
    );
    let header = state.show_header(ui, |ui| {
        if !matches!(component, Component::UiTransform(_)) && tick(ui, &mut is_on, &name) {
            component.set_enabled(is_on);
        }
        ui.label(widgets::strong(&name));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(8.0);
            widgets::icon_button(ui, icons::TRASH, tr!("inspector-remove", name = &name)).clicked()
        })
    });
    let (_, is_removed, _) = header.body_unindented(|ui| match component {
        Component::Body(body) => body_fields(ui, body, cx),
        Component::Collider(collider) => collider_fields(ui, collider, cx),
        Component::Joint(joint) => joints::fields(ui, joint, cx),
        Component::UiTransform(frame) => widgets::form(ui, "frame", |ui| {
            field(ui, tr!("field-size"), tr!("field-pixels-tip"), |ui| {
                vector(ui, &mut frame.size, 1.0)
            });
            field(ui, tr!("field-anchor"), "anchorPoint", |ui| {
                vector(ui, &mut frame.anchor, 0.01)
            });
        }),
        Component::Widget(widget) => widget_fields(ui, widget),
        Component::Script(script) => script_fields(ui, script, cx),
        Component::Foreign(_) => _ = widgets::hint(ui, tr!("inspector-foreign")),
    });
    Shown {
        is_removed: is_removed.inner.inner,
    }
}

pub fn add_menu(ui: &mut Ui, node: &Node) -> Option<Component> {
    let (size, corner) = (Vec2::splat(50.0), |x, y| Vec2::new(x, y));
    let shapes = [
        ColliderShape::Box { size },
        ColliderShape::Circle { radius: 25.0 },
        ColliderShape::Polygon {
            points: vec![corner(-25.0, -25.0), corner(25.0, -25.0), corner(0.0, 25.0)],
        },
        ColliderShape::EdgeBox {
            size: size * 8.0,
            border: 1.0,
        },
        ColliderShape::Edge {
            from: corner(-50.0, 0.0),
            to: corner(50.0, 0.0),
            border: 1.0,
        },
    ];
    let mut all = (node
        .body()
        .is_none()
        .then(|| Component::Body(Body::default()))
        .into_iter())
    .chain(shapes.map(|shape| {
        Component::Collider(Collider {
            shape,
            ..Collider::default()
        })
    }))
    .chain(JointType::all().map(|kind| {
        Component::Joint(Joint {
            kind,
            ..Joint::default()
        })
    }));
    ui.separator();
    let menu = ui.menu_button(format!("{} {}", icons::PLUS, tr!("inspector-add")), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        all.find(|component| ui.button(title(component)).clicked())
            .inspect(|_| ui.close_menu())
    });
    menu.inner.flatten()
}

pub fn switch(ui: &mut Ui, name: String, tip: impl Into<String>, value: &mut bool) {
    field(ui, name.clone(), tip, |ui| tick(ui, value, &name));
}

fn body_fields(ui: &mut Ui, body: &mut Body, cx: &mut Cx) {
    widgets::form(ui, "body", |ui| {
        let types = BodyType::ALL.map(|it| (it, it.title().to_string()));
        field(ui, tr!("field-type"), tr!("field-type-tip"), |ui| {
            widgets::choice(ui, "type", &mut body.kind, types)
        });
        if !cx.workspace.scene().rules.filters_by_masks() {
            field(ui, tr!("field-group"), tr!("field-group-tip"), |ui| {
                widgets::group_picker(ui, cx, "group", &mut body.group)
            });
            switch(
                ui,
                tr!("field-listens"),
                tr!("field-listens-tip"),
                &mut body.listens,
            );
        }
        // Nothing else means anything to a body that never moves.
        if body.kind == BodyType::Static {
            return;
        }
        field(ui, tr!("field-velocity"), tr!("field-velocity-tip"), |ui| {
            vector(ui, &mut body.velocity, 2.0)
        });
        field(ui, tr!("field-spin"), tr!("field-spin-tip"), |ui| {
            number(ui, &mut body.angular_velocity, 1.0)
        });
        field(ui, tr!("field-gravity-scale"), "gravityScale", |ui| {
            number(ui, &mut body.gravity_scale, 0.02)
        });
        field(ui, tr!("field-damping"), "linearDamping", |ui| {
            amount(ui, &mut body.linear_damping, 0.02)
        });
        field(ui, tr!("field-spin-damping"), "angularDamping", |ui| {
            amount(ui, &mut body.angular_damping, 0.02)
        });
        switch(
            ui,
            tr!("field-bullet"),
            tr!("field-bullet-tip"),
            &mut body.bullet,
        );
        switch(
            ui,
            tr!("field-fixed-rotation"),
            "fixedRotation",
            &mut body.fixed_rotation,
        );
        switch(
            ui,
            tr!("field-allow-sleep"),
            "allowSleep",
            &mut body.allow_sleep,
        );
        switch(
            ui,
            tr!("field-awake-on-load"),
            "awakeOnLoad",
            &mut body.awake_on_load,
        );
    });
}

fn shape_fields(ui: &mut Ui, shape: &mut ColliderShape) {
    let pixels = || tr!("field-pixels-tip");
    match shape {
        ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => {
            field(ui, tr!("field-size"), pixels(), |ui| vector(ui, size, 1.0));
        }
        ColliderShape::Circle { radius } => {
            _ = field(ui, tr!("field-radius"), pixels(), |ui| {
                amount(ui, radius, 0.5)
            })
        }
        ColliderShape::Polygon { points } => {
            field(ui, tr!("field-points"), tr!("field-points-tip"), |ui| {
                widgets::flyout(
                    &ui.button(format!("{} {}", points.len(), icons::CARET_DOWN)),
                    |ui| {
                        egui::ScrollArea::vertical()
                            .max_height(240.0)
                            .show(ui, |ui| {
                                points.iter_mut().for_each(|point| {
                                    _ = ui.horizontal(|ui| vector(ui, point, 1.0))
                                });
                            })
                    },
                )
            });
        }
        ColliderShape::Edge { from, to, .. } => {
            [from, to].into_iter().for_each(|end| {
                _ = field(ui, tr!("field-end"), pixels(), |ui| vector(ui, end, 1.0))
            });
        }
    }
    if let ColliderShape::EdgeBox { border, .. } | ColliderShape::Edge { border, .. } = shape {
        field(ui, tr!("field-border"), pixels(), |ui| {
            amount(ui, border, 0.1)
        });
    }
}

fn collider_fields(ui: &mut Ui, collider: &mut Collider, cx: &mut Cx) {
    let rules = cx.workspace.scene().rules;

    if rules.filters_by_masks() {
        masks_form(ui, ui.id().with("masks"), &mut collider.masks, cx);
    }
    widgets::form(ui, "collider", |ui| {
        shape_fields(ui, &mut collider.shape);
        field(ui, tr!("field-offset"), tr!("field-pixels-tip"), |ui| {
            vector(ui, &mut collider.offset, 1.0)
        });
        if !rules.filters_by_masks() {
            field(
                ui,
                tr!("field-group"),
                tr!("field-collider-group-tip"),
                |ui| widgets::group_picker(ui, cx, "group", &mut collider.group),
            );
        }
        switch(
            ui,
            tr!("field-sensor"),
            tr!("field-sensor-tip"),
            &mut collider.sensor,
        );
        let material = collider.material(rules);
        for (name, tip, saved, mut value) in [
            (
                tr!("field-density"),
                tr!("field-density-tip"),
                &mut collider.density,
                material.density,
            ),
            (
                tr!("field-friction"),
                tr!("field-friction-tip"),
                &mut collider.friction,
                material.friction,
            ),
            (
                tr!("field-restitution"),
                tr!("field-restitution-tip"),
                &mut collider.restitution,
                material.restitution,
            ),
        ] {
            if field(ui, name, tip, |ui| amount(ui, &mut value, 0.01)) {
                *saved = Some(value);
            }
        }
        field(ui, tr!("field-tag"), tr!("field-tag-tip"), |ui| {
            ui.add(widgets::drag(&mut collider.tag, 0.05).max_decimals(0))
        });
    });
}

fn widget_fields(ui: &mut Ui, widget: &mut Widget) {
    let Widget {
        left,
        center,
        right,
        bottom,
        middle,
        top,
        ..
    } = widget;
    let sides = [
        ("left", left),
        ("horizontalCenter", center),
        ("right", right),
        ("bottom", bottom),
        ("verticalCenter", middle),
        ("top", top),
    ];
    widgets::form(ui, "widget", |ui| {
        for (name, margin) in sides {
            field(ui, name, tr!("field-margin-tip"), |ui| {
                let mut is_aligned = margin.is_some();
                tick(ui, &mut is_aligned, name);
                *margin = is_aligned.then(|| margin.unwrap_or(Margin::Pixels(0.0)));
                match margin {
                    Some(Margin::Pixels(pixels)) => {
                        _ = ui.add(widgets::drag(pixels, 1.0).suffix(" px"))
                    }
                    Some(Margin::Share(share)) => {
                        _ = ui.add(widgets::drag(share, 0.005).prefix("× "))
                    }
                    None => {}
                }
            });
        }
    });
}

fn script_fields(ui: &mut Ui, script: &mut Script, cx: &mut Cx) {
    if ui
        .link(tr!("inspector-show-source"))
        .on_hover_text(&script.file)
        .clicked()
    {
        cx.send(scripting::Command::Show(script.file.clone(), 1));
    }
    widgets::form(ui, "script", |ui| {
        for (name, value) in &mut script.properties {
            let shown: String = name.chars().take(20).collect();
            field(ui, shown, name, |ui| {
                ui.push_id(name, |ui| value_field(ui, name, value, cx))
            });
        }
    });
}

fn value_field(ui: &mut Ui, name: &str, value: &mut Value, cx: &Cx) {
    let fixed = match value {
        Value::Bool(flag) => {
            tick(ui, flag, name);
            return;
        }
        Value::Number(amount) => {
            number(ui, amount, 0.1);
            return;
        }
        Value::Text(text) => {
            let typed = widgets::typed(ui, ui.id(), text, 140.0, |typed| Ok(typed.to_owned())).1;
            return typed.into_iter().for_each(|typed| *text = typed);
        }
        Value::Object(_, parts)
            if parts.len() <= 4 && parts.values().all(|it| matches!(it, Value::Number(_))) =>
        {
            return parts
                .iter_mut()
                .for_each(|(name, part)| value_field(ui, name, part, cx));
        }
        Value::Null => "null".to_owned(),
        Value::List(items) => format!("[{}]", items.len()),
        Value::Object(class, _) => format!("{class} {{…}}"),
        Value::Node(path) | Value::Component(path, _) => view::short_name(path).to_owned(),
        Value::Asset(uuid) => {
            let asset = cx
                .workspace
                .project()
                .and_then(|project| project.asset(uuid));
            asset.map_or_else(
                || uuid.clone(),
                |asset| view::short_name(&asset.file).to_owned(),
            )
        }
    };
    ui.weak(fixed.chars().take(28).collect::<String>());
}
