//! The properties of a kind that can be saved to its files. A change holds for every instance and
//! later spawn.

use egui::{RichText, Ui};

use super::group_actions::move_menu;
use crate::{
    app::{Cx, icons, widgets},
    diagnose::kinds::Kind,
    scene::{Setting, limits},
    text::effects::EffectLine,
    view::groups::KindForm,
};

pub fn kind_form(ui: &mut Ui, kind: &Kind, cx: &mut Cx) {
    let form = KindForm::of(cx.workspace, kind);
    ui.label(widgets::strong(&kind.name));
    widgets::hint(ui, kind.source.label());
    widgets::form(ui, &kind.id, |ui| {
        for field in &form.fields {
            let (name, tip) = words_for(field.value);
            let mut value = field.value;
            widgets::field(ui, name.clone(), tip, |ui| {
                widgets::editable(ui, cx.workspace, |ui| edit(ui, &name, &mut value, kind, cx));
                if let Some(note) = field.notes.first() {
                    ui.label(RichText::new(icons::WARNING).color(cx.palette.warning))
                        .on_hover_text(note.to_string());
                }
            });
            if value != field.value {
                cx.send(KindForm::proposal(cx.workspace, kind, field.part, value));
            }
        }
    });
    let notes: Vec<_> = form
        .fields
        .into_iter()
        .flat_map(|field| field.notes)
        .map(EffectLine::warning)
        .collect();
    widgets::effect_lines(ui, &notes, usize::MAX, cx);
}

/// A name and a tooltip.
fn words_for(setting: Setting) -> (String, String) {
    match setting {
        Setting::Group(_) => (tr!("field-group"), tr!("field-group-tip")),
        Setting::Type(_) => (tr!("field-type"), tr!("field-type-tip")),
        Setting::Listens(_) => (tr!("field-listens"), tr!("field-listens-tip")),
        Setting::Bullet(_) => (tr!("field-bullet"), tr!("field-bullet-tip")),
        Setting::Sensor(_) => (tr!("field-sensor"), tr!("field-sensor-tip")),
        Setting::Density(_) => (tr!("field-density"), tr!("field-density-tip")),
        Setting::Friction(_) => (tr!("field-friction"), tr!("field-friction-tip")),
        Setting::Restitution(_) => (tr!("field-restitution"), tr!("field-restitution-tip")),
    }
}

fn edit(ui: &mut Ui, name: &str, value: &mut Setting, kind: &Kind, cx: &mut Cx) {
    match value {
        // The menu makes the move itself, after showing its side effects.
        Setting::Group(group) => {
            let label = format!(
                "{} {}",
                cx.workspace.scene().matrix.label(*group),
                icons::CARET_DOWN
            );
            let menu = ui.menu_button(RichText::new(label).color(cx.palette.group(*group)), |ui| {
                move_menu(ui, kind, cx);
            });
            widgets::name_with(&menu.response, || tr!("kind-group-menu", kind = &kind.name));
        }
        Setting::Type(body_type) => {
            widgets::body_type_picker(ui, (&kind.id, "type"), body_type);
        }
        Setting::Listens(on) | Setting::Bullet(on) | Setting::Sensor(on) => {
            widgets::tick(ui, on, name);
        }
        Setting::Density(amount) | Setting::Friction(amount) | Setting::Restitution(amount) => {
            // Each new value has files read again and the game restarted, so a drag counts only
            // when it ends.
            let id = ui.id().with((&kind.id, name));
            let mut dragged = ui.data(|data| data.get_temp(id)).unwrap_or(*amount);
            let response = ui.add(widgets::drag(&mut dragged, 0.01).range(0.0..=limits::MAGNITUDE));
            if response.dragged() {
                ui.data_mut(|data| data.insert_temp(id, dragged));
            } else {
                ui.data_mut(|data| data.remove::<f64>(id));
                *amount = dragged;
            }
        }
    }
}
