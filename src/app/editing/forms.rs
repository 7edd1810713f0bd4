//! Lays out the Inspector's fields, and gives each kind of value its widget.

use std::hash::Hash;

use egui::{DragValue, ScrollArea, Ui};

use crate::{
    app::{Cx, collisions::mask_text, icons, widgets},
    geometry::Vec2,
    rules::{Group, MaskChange, PIXELS_PER_METRE},
    scene::{Margin, Target},
    view::inspector::{self, Field, FieldSwitch, Input},
};

/// How much one point of dragging changes a whole number.
const WHOLE_NUMBER_SPEED: f64 = 0.05;

/// Greyed, unless the scene can be edited.
pub fn form(ui: &mut Ui, id: impl Hash, fields: Vec<Field>, cx: &mut Cx) {
    widgets::buildable(ui, cx.workspace, |ui| {
        widgets::form(ui, id, |ui| {
            for (row, field) in fields.into_iter().enumerate() {
                widgets::field(ui, field.name.clone(), field.tip.clone(), |ui| {
                    ui.push_id(row, |ui| inputs_of(ui, field, cx));
                });
            }
        });
    });
}

/// All of a field but its name.
pub fn inputs_of(ui: &mut Ui, field: Field, cx: &mut Cx) {
    let are_inputs_used = match field.switch {
        Some(FieldSwitch::Automatic(is_automatic)) => {
            ui.checkbox(is_automatic, tr!("joint-auto"))
                .on_hover_text(tr!("joint-auto-tip"));
            !*is_automatic
        }
        Some(FieldSwitch::Enabled(is_enabled)) => {
            widgets::tick(ui, is_enabled, &field.name);
            *is_enabled
        }
        None => true,
    };
    ui.add_enabled_ui(are_inputs_used, |ui| {
        for each in field.inputs {
            input(ui, each, &field.name, cx);
        }
    });
}

/// `label` is for screen readers and tests.
pub fn input(ui: &mut Ui, input: Input, label: &str, cx: &mut Cx) {
    match input {
        Input::Flag(value) => {
            widgets::tick(ui, value, label);
        }
        Input::Number { value, speed } => {
            widgets::number(ui, value, speed);
        }
        Input::Amount { value, speed } => {
            widgets::amount(ui, value, speed);
        }
        Input::Vector { value, speed } => {
            widgets::vector(ui, value, speed);
        }
        Input::LinearVelocity(pixels) => {
            let mut metres = *pixels / PIXELS_PER_METRE;
            if widgets::vector(ui, &mut metres, 0.05) {
                *pixels = metres * PIXELS_PER_METRE;
            }
        }
        Input::AngularVelocity(degrees) => {
            let mut radians = degrees.to_radians();
            if widgets::number(ui, &mut radians, 0.02) {
                *degrees = radians.to_degrees();
            }
        }
        Input::Material { value, default } => {
            let mut shown = value.unwrap_or(default);
            if widgets::amount(ui, &mut shown, 0.01) {
                *value = Some(shown);
            }
        }
        Input::Gravity { value, default } => {
            let mut shown = value.unwrap_or(default);
            if widgets::vector(ui, &mut shown, 2.0) {
                *value = Some(shown);
            }
        }
        Input::Tag(tag) => {
            ui.add(widgets::drag(tag, WHOLE_NUMBER_SPEED).max_decimals(0));
        }
        Input::Count(count) => {
            ui.add(DragValue::new(count).speed(WHOLE_NUMBER_SPEED));
        }
        Input::Text(text) => text_field(ui, text),
        Input::CounterName(name) => name_field(ui, name, 80.0),
        Input::SceneName(name) => name_field(ui, name, 160.0),
        Input::BodyType(kind) => {
            widgets::body_type_picker(ui, "type", kind);
        }
        Input::Group(group) => {
            widgets::group_picker(ui, cx, "group", group);
        }
        Input::CategoryBits(group) => {
            let mut bits = group.bits();
            if mask_text(ui, ui.id().with("category"), &mut bits, 100.0, cx) {
                *group = Group(bits.into());
            }
        }
        Input::ConnectedBody(path) => {
            widgets::node_picker(ui, "connected", path, &tr!("joint-world"), cx.workspace);
        }
        Input::Points(points) => points_flyout(ui, points),
        Input::Margin(margin) => margin_field(ui, margin, label),
        Input::Direction(direction) => {
            widgets::choice(ui, "normal", direction, inspector::directions())
                .on_hover_text(tr!("handler-normal-tip"));
        }
        Input::Target(target) => target_field(ui, target, cx),
        Input::MaskChange(change) => mask_change_field(ui, change, cx),
        Input::ReadOnly(text) => {
            ui.weak(text);
        }
    }
}

fn text_field(ui: &mut Ui, text: &mut String) {
    let (_, typed) = widgets::typed(ui, ui.id(), text, 140.0, |typed| Ok(typed.to_owned()));
    if let Some(typed) = typed {
        *text = typed;
    }
}

fn name_field(ui: &mut Ui, name: &mut String, width: f32) {
    if let Some(typed) = widgets::name_field(ui, ui.id().with("name"), name, width) {
        *name = typed;
    }
}

fn points_flyout(ui: &mut Ui, points: &mut [Vec2]) {
    let button = ui.button(format!("{} {}", points.len(), icons::CARET_DOWN));
    widgets::flyout(&button, |ui| {
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            for point in points {
                ui.horizontal(|ui| widgets::vector(ui, point, 1.0));
            }
        })
    });
}

fn margin_field(ui: &mut Ui, margin: &mut Option<Margin>, label: &str) {
    let mut is_aligned = margin.is_some();
    widgets::tick(ui, &mut is_aligned, label);
    if !is_aligned {
        *margin = None;
        return;
    }
    match margin.get_or_insert(Margin::Pixels(0.0)) {
        Margin::Pixels(pixels) => ui.add(widgets::drag(pixels, 1.0).suffix(" px")),
        Margin::Share(share) => ui.add(widgets::drag(share, 0.005).prefix("× ")),
    };
}

fn target_field(ui: &mut Ui, target: &mut Target, cx: &Cx) {
    let choices = inspector::targets(target, cx.workspace.frame());
    widgets::choice(ui, "who", target, choices);
    if let Target::Node(path) = target {
        let mut picked = Some(path.clone());
        if widgets::node_picker(ui, "node", &mut picked, &tr!("deed-own"), cx.workspace) {
            *target = picked.map_or(Target::Own, Target::Node);
        }
    }
}

fn mask_change_field(ui: &mut Ui, change: &mut MaskChange, cx: &Cx) {
    let choices = inspector::mask_setters(*change);
    widgets::choice(ui, "mask", change, choices);
    match change {
        MaskChange::Group(group) => {
            ui.add(DragValue::new(group).speed(WHOLE_NUMBER_SPEED));
        }
        MaskChange::Category(bits)
        | MaskChange::ContactTest(bits)
        | MaskChange::Collision(bits) => {
            mask_text(ui, ui.id().with("bits"), bits, 56.0, cx);
        }
    }
}
