//! Fields that edit one value. Each returns whether it did.

use std::hash::Hash;

use egui::{DragValue, Id, Response, TextEdit, Ui};

use crate::{app::theme, geometry::Vec2, message::Message, scene::limits};

/// Two columns: names, and their fields.
pub fn form(ui: &mut Ui, id: impl Hash, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id)
        .num_columns(2)
        .min_col_width(96.0)
        .spacing([8.0, 3.0])
        .show(ui, rows);
}

/// A row of a [`form`].
pub fn field<T>(
    ui: &mut Ui,
    name: impl Into<String>,
    tip: impl Into<String>,
    content: impl FnOnce(&mut Ui) -> T,
) -> T {
    ui.label(egui::RichText::new(name).color(theme::palette(ui).weak))
        .on_hover_text(tip.into());
    let inner = ui.horizontal(content).inner;
    ui.end_row();
    inner
}

/// Showing a value never rounds it or brings it into range; only editing does.
pub fn drag(value: &mut f64, speed: f64) -> DragValue<'_> {
    let plain = |value: f64, _| ((value * 1e4).round() / 1e4 + 0.0).to_string();
    let field = DragValue::new(value)
        .speed(speed)
        .range(-limits::MAGNITUDE..=limits::MAGNITUDE)
        .custom_formatter(plain);
    field
        .clamp_existing_to_range(false)
        .update_while_editing(false)
}

pub fn number(ui: &mut Ui, value: &mut f64, speed: f64) -> bool {
    ui.add(drag(value, speed)).changed()
}

pub fn amount(ui: &mut Ui, value: &mut f64, speed: f64) -> bool {
    ui.add(drag(value, speed).range(0.0..=limits::MAGNITUDE))
        .changed()
}

pub fn vector(ui: &mut Ui, value: &mut Vec2, speed: f64) -> bool {
    ui.add(drag(&mut value.x, speed).prefix("x ")).changed()
        | ui.add(drag(&mut value.y, speed).prefix("y ")).changed()
}

/// A box with no words of its own.
pub fn tick(ui: &mut Ui, value: &mut bool, label: &str) -> bool {
    let response = ui.checkbox(value, "");
    super::name_with(&response, || format!("{label}?"));
    response.changed()
}

pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    id: impl Hash,
    value: &mut T,
    all: impl IntoIterator<Item = (T, String)>,
) -> Response {
    let (all, before): (Vec<_>, _) = (all.into_iter().collect(), value.clone());
    let shown = all
        .iter()
        .find(|(each, _)| each == value)
        .map(|(_, name)| name.clone())
        .unwrap_or_default();
    let list = |ui: &mut Ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        all.into_iter()
            .for_each(|(each, name)| _ = ui.selectable_value(value, each, name));
    };
    let mut response = egui::ComboBox::from_id_salt(id)
        .width(0.0)
        .selected_text(&shown)
        .show_ui(ui, list)
        .response;
    super::name(&response, &shown);
    if *value != before {
        response.mark_changed();
    }
    response
}

/// Text that stands for a value. What is typed is kept while the field has the keys, and counts
/// when it lets them go.
pub fn typed<T>(
    ui: &mut Ui,
    id: impl Hash,
    shown: &str,
    width: f32,
    read: impl Fn(&str) -> Result<T, Message>,
) -> (Response, Option<T>) {
    let id = Id::new(id);
    let draft = ui.data(|data| data.get_temp::<String>(id));
    let fault = draft.as_deref().and_then(|draft| read(draft).err());
    let mut text = draft.unwrap_or_else(|| shown.to_owned());
    let ink = fault.as_ref().map(|_| theme::palette(ui).error.into());
    let response = ui.add_sized(
        [width, 20.0],
        TextEdit::singleline(&mut text)
            .id(id.with("field"))
            .text_color_opt(ink),
    );
    if let Some(fault) = fault {
        response.show_tooltip_text(fault.to_string());
    }
    let is_done = response.lost_focus()
        && text != shown
        && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    let value = is_done.then(|| read(&text).ok()).flatten();
    let has_focus = response.has_focus();
    ui.data_mut(|data| {
        if has_focus {
            data.insert_temp(id, text)
        } else {
            data.remove::<String>(id)
        }
    });
    (response, value)
}

/// Gives the keys to the [`typed`] field with this id, which may first appear in the next frame,
/// and selects its text.
pub fn start_typing(ctx: &egui::Context, id: impl Hash) {
    let (id, mut state) = (
        Id::new(id).with("field"),
        egui::text_edit::TextEditState::default(),
    );
    let [start, end] = [0, limits::NAME_BYTES].map(egui::text::CCursor::new);
    state
        .cursor
        .set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(ctx, id);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

pub fn name_field(ui: &mut Ui, id: impl Hash, name: &str, width: f32) -> Option<String> {
    typed(ui, id, name, width, |text| Ok(text.trim().to_owned())).1
}
