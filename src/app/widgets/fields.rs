//! Fields that edit one value. Each returns whether it did.

use std::hash::Hash;

use egui::{
    ComboBox, DragValue, Id, Key, Response, TextEdit, TextWrapMode, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
};

use crate::{
    app::theme,
    geometry::Vec2,
    message::Message,
    scene::{BodyType, limits},
};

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
    // At most four decimals, with no zeros at the end. Adding zero turns -0 into 0.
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

/// A number that is never negative.
pub fn amount(ui: &mut Ui, value: &mut f64, speed: f64) -> bool {
    ui.add(drag(value, speed).range(0.0..=limits::MAGNITUDE))
        .changed()
}

pub fn vector(ui: &mut Ui, value: &mut Vec2, speed: f64) -> bool {
    let x = ui.add(drag(&mut value.x, speed).prefix("x "));
    let y = ui.add(drag(&mut value.y, speed).prefix("y "));
    x.changed() || y.changed()
}

/// A box with no words of its own.
pub fn tick(ui: &mut Ui, value: &mut bool, label: &str) -> bool {
    let response = ui.checkbox(value, "");
    super::name_with(&response, || format!("{label}?"));
    response.changed()
}

/// A drop-down list of values with their names.
pub fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    id: impl Hash,
    value: &mut T,
    all: impl IntoIterator<Item = (T, String)>,
) -> Response {
    let all: Vec<(T, String)> = all.into_iter().collect();
    let before = value.clone();
    let shown = match all.iter().find(|(each, _)| each == value) {
        Some((_, name)) => name.clone(),
        None => String::new(),
    };
    let combo_box = ComboBox::from_id_salt(id).width(0.0).selected_text(&shown);
    let list = combo_box.show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for (each, name) in all {
            ui.selectable_value(value, each, name);
        }
    });
    let mut response = list.response;
    super::name(&response, &shown);
    if *value != before {
        response.mark_changed();
    }
    response
}

pub fn body_type_picker(ui: &mut Ui, id: impl Hash, kind: &mut BodyType) -> Response {
    let all = BodyType::ALL.map(|each| (each, each.title().to_string()));
    choice(ui, id, kind, all)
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
    let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    let is_done = response.lost_focus() && text != shown && !is_cancelled;
    let value = if is_done { read(&text).ok() } else { None };
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    (response, value)
}

/// Gives the keys to the [`typed`] field with this id, which may first appear in the next frame,
/// and selects its text.
pub fn start_typing(ctx: &egui::Context, id: impl Hash) {
    let id = Id::new(id).with("field");
    let any_whole_name = CCursorRange::two(CCursor::new(0), CCursor::new(limits::NAME_BYTES));
    let mut state = TextEditState::default();
    state.cursor.set_char_range(Some(any_whole_name));
    state.store(ctx, id);
    ctx.memory_mut(|memory| memory.request_focus(id));
}

/// Gives the new name, once it has been typed.
pub fn name_field(ui: &mut Ui, id: impl Hash, name: &str, width: f32) -> Option<String> {
    let (_, new_name) = typed(ui, id, name, width, |text| Ok(text.trim().to_owned()));
    new_name
}
