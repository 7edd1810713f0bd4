//! The Spawn tool, prefabs dragged in from the list, and the other values that either can be given.

use egui::Ui;

use super::masks::masks_form;
use crate::{
    app::{Cx, DraggedPrefab, Pointer, icons, widgets},
    diagnose::pairs::Tweak,
    geometry::Vec2,
    rules::Group,
    scene::{BodyType, Scene},
    view::{self, Drawing, Marker, Pen},
    workspace::{Tool, collisions::Command},
};

/// A throw covers the length of its drag in this many seconds.
const THROW_TIME: f64 = 0.3;
/// In points of screen a second. A prefab that is let go more slowly is put down, not thrown.
const SLOWEST_THROW: f32 = 120.0;

#[derive(Default)]
pub struct Spawner {
    /// Where the next would appear, and where it is being aimed.
    aim: Option<[Vec2; 2]>,
}

impl Spawner {
    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        if let Some(dragged) = pointer.response.dnd_release_payload::<DraggedPrefab>() {
            let on_screen = pointer.response.ctx.input(|input| input.pointer.velocity());
            let velocity = Vec2::new(on_screen.x.into(), (-on_screen.y).into()) * pointer.pixel;
            cx.send(Command::Choose(
                vec![dragged.0.clone()],
                cx.workspace.collisions.tweak,
            ));
            cx.send(Command::Spawn {
                name: Some(dragged.0.clone()),
                at: pointer.at,
                velocity: (on_screen.length() > SLOWEST_THROW).then_some(velocity),
            });
        } else if pointer
            .response
            .dnd_hover_payload::<DraggedPrefab>()
            .is_some()
        {
            self.aim = Some([pointer.at; 2]);
        } else if cx.workspace.tool != Tool::Spawn {
            return false;
        } else if pointer.released {
            let throw = (pointer.at - pointer.origin) / THROW_TIME;
            let velocity = pointer.dragged.then_some(throw);
            cx.send(Command::Spawn {
                name: None,
                at: pointer.origin,
                velocity,
            });
        } else {
            self.aim = Some([pointer.origin, pointer.at]);
        }
        true
    }

    pub fn draw(&mut self, drawing: &mut Drawing) {
        if let Some([from, to]) = self.aim.take() {
            drawing.marker(from, Marker::Ring, 7.0, drawing.palette.accent);
            drawing.arrow(from, to, Pen::new(drawing.palette.accent, 1.6));
        }
    }
}

pub fn options(ui: &mut Ui, cx: &mut Cx) {
    let state = &cx.workspace.collisions;
    let all = cx.workspace.spawnable_names();
    let Some(first) = all.first() else {
        ui.weak(tr!("spawn-nothing"));
        return;
    };
    let mut chosen = state.spawning.clone();
    let mut tweak = state.tweak;
    let names: Vec<_> = chosen.iter().map(|name| view::short_name(name)).collect();
    let title = if names.is_empty() {
        view::short_name(first).to_owned()
    } else {
        names.join(", ")
    };
    let list = egui::ComboBox::from_id_salt("spawn")
        .width(120.0)
        .selected_text(title)
        .show_ui(ui, |ui| {
            for name in all {
                let row = ui.selectable_label(chosen.contains(name), view::short_name(name));
                if row.on_hover_text(name).clicked() {
                    let adds = ui.input(|input| input.modifiers.shift);
                    if adds {
                        chosen.retain(|other| other != name);
                    } else {
                        chosen.clear();
                    }
                    chosen.push(name.clone());
                }
            }
        });
    list.response.on_hover_text(tr!("spawn-list-tip"));
    tweak_menu(ui, "spawn", &mut tweak, cx);
    if chosen != state.spawning || tweak != state.tweak {
        cx.send(Command::Choose(chosen, tweak));
    }
}

/// The choices for a field of a [`Tweak`]: to leave the value as it is saved, or one of these.
fn or_as_saved<T>(values: impl IntoIterator<Item = (T, String)>) -> Vec<(Option<T>, String)> {
    let mut choices = vec![(None, tr!("tweak-as-saved"))];
    for (value, name) in values {
        choices.push((Some(value), name));
    }
    choices
}

/// A button that opens the fields of a [`Tweak`].
pub fn tweak_menu(ui: &mut Ui, id: &'static str, tweak: &mut Tweak, cx: &mut Cx) {
    let button = widgets::icon_toggle(
        ui,
        icons::SLIDERS_HORIZONTAL,
        tr!("tweak-tip"),
        *tweak != Tweak::default(),
    );
    let scene = cx.workspace.scene();
    widgets::flyout(&button, |ui| {
        ui.set_width(290.0);
        widgets::hint(ui, tr!("tweak-tip"));
        widgets::form(ui, id, |ui| tweak_fields(ui, id, tweak, scene));
        if scene.rules.filters_by_masks() {
            let mut has_masks = tweak.masks.is_some();
            ui.checkbox(&mut has_masks, tr!("tweak-masks"));
            if has_masks {
                masks_form(ui, id, tweak.masks.get_or_insert_default(), cx);
            } else {
                tweak.masks = None;
            }
        }
    });
}

fn tweak_fields(ui: &mut Ui, id: &str, tweak: &mut Tweak, scene: &Scene) {
    let on_or_off = || or_as_saved([(true, tr!("tweak-on")), (false, tr!("tweak-off"))]);
    if !scene.rules.filters_by_masks() {
        let groups = scene
            .matrix
            .named()
            .map(|(row, name)| (Group::of_row(row), name.to_owned()));
        widgets::field(ui, tr!("field-group"), tr!("field-group-tip"), |ui| {
            widgets::choice(ui, (id, "group"), &mut tweak.group, or_as_saved(groups))
        });
        widgets::field(ui, tr!("field-listens"), tr!("field-listens-tip"), |ui| {
            widgets::choice(ui, (id, "listens"), &mut tweak.listens, on_or_off())
        });
    }
    let types = BodyType::ALL.map(|kind| (kind, kind.title().to_string()));
    widgets::field(ui, tr!("field-type"), tr!("field-type-tip"), |ui| {
        widgets::choice(ui, (id, "type"), &mut tweak.kind, or_as_saved(types))
    });
    widgets::field(ui, tr!("field-sensor"), tr!("field-sensor-tip"), |ui| {
        widgets::choice(ui, (id, "sensor"), &mut tweak.sensor, on_or_off())
    });
}
