//! Widgets that all panels share, so that they look and act alike.

mod effects;
mod fields;
mod files;
mod flyout;
mod greying;
mod items;
mod list_row;
mod lists;
mod painted_text;
mod prose;

pub use effects::{effect_line, effect_lines};
use egui::{
    Align2, FontId, Frame, Margin, Response, RichText, Sense, Stroke, Ui, WidgetInfo, WidgetType,
    vec2,
};
pub use fields::{
    amount, body_type_picker, choice, drag, field, form, name_field, number, start_typing, tick,
    typed, vector,
};
pub use files::FilePicker;
pub use flyout::{close_flyout, flyout};
pub use greying::{buildable, button_if, cell_painter, editable, needing};
pub use items::{
    editor_button, group_chip, group_picker, item_link, link_to, node_picker, source_link,
};
pub use list_row::ListRow;
pub use lists::{OpeningList, filter_bar, nothing_matches, opened_part};
pub use painted_text::{TEXT_SIZE, clipped_text, text_keeping_end, upright_text, widest, write};
pub use prose::prose;

use super::{icons, platform::report, theme};
use crate::{diagnose::findings::Severity, view::Color};

pub const ROW_HEIGHT: f32 = 22.0;
const DIALOG_WIDTH: f32 = 460.0;

/// The heading of a part of a panel.
pub fn section(ui: &mut Ui, title: impl Into<String>) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(7.0);
    }
    ui.label(
        RichText::new(title)
            .font(FontId::new(12.0, theme::heavy()))
            .color(theme::palette(ui).weak),
    );
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).family(theme::heavy())
}

/// Quiet, wrapping text that explains something.
pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(
        egui::Label::new(
            RichText::new(text)
                .size(12.0)
                .color(theme::palette(ui).weak),
        )
        .wrap(),
    )
}

/// What an empty panel shows: an icon, and what to do.
pub fn empty_state(ui: &mut Ui, icon: &str, what_to_do: impl Into<String>) {
    let weak = theme::palette(ui).weak;
    ui.add_space((ui.available_height() * 0.5 - 60.0).clamp(4.0, 90.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(280.0));
        ui.label(RichText::new(icon).size(26.0).color(weak.faded(0.6)));
        ui.add(egui::Label::new(RichText::new(what_to_do).color(weak)).wrap());
        ui.add_space(4.0);
    });
}

/// A button to go under an [`empty_state`].
pub fn centered_button(ui: &mut Ui, text: String) -> Response {
    ui.vertical_centered(|ui| ui.button(text)).inner
}

/// A button with only an icon. The label is its tooltip, and its name for tests and screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, label: impl Into<String>) -> Response {
    icon_toggle(ui, icon, label, false)
}

pub fn icon_toggle(ui: &mut Ui, icon: &str, label: impl Into<String>, is_on: bool) -> Response {
    let label = label.into();
    bare_icon(ui, icon, &label, is_on, 23.0).on_hover_text(label)
}

/// An icon button of a given size, without a tooltip.
pub fn bare_icon(ui: &mut Ui, icon: &str, label: &str, is_on: bool, size: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::click());
    name(&response, label);
    let visuals = ui.style().interact_selectable(&response, is_on);
    if is_on || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5.0, visuals.weak_bg_fill);
    }
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon,
        FontId::proportional(size * 0.64),
        visuals.text_color(),
    );
    response
}

/// Names a widget that paints no words, so that screen readers and both kinds of window test can
/// find it.
pub fn name(response: &Response, label: &str) {
    name_with(response, || label.to_owned());
}

/// The name is worked out only if something is listening.
pub fn name_with(response: &Response, label: impl Fn() -> String) {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), label()));
    report::name(&response.ctx, response.rect.center(), label);
}

/// egui takes any two quick clicks for a double click, even on different widgets. Call this for
/// every click.
pub fn double_clicked(response: &Response) -> bool {
    if !response.clicked() {
        return false;
    }
    let key = egui::Id::new("last clicked");
    let last_clicked = response.ctx.data(|data| data.get_temp(key));
    response
        .ctx
        .data_mut(|data| data.insert_temp(key, response.id));
    response.double_clicked() && last_clicked == Some(response.id)
}

/// Whether a drag that paints across cells has just begun on this one, or is passing over it.
pub fn is_swept(response: &Response) -> bool {
    response.drag_started() || response.contains_pointer()
}

/// The button that a dialog or a panel most wants pressed.
pub fn primary_button(ui: &mut Ui, text: impl Into<String>) -> Response {
    let palette = theme::palette(ui);
    ui.add(egui::Button::new(RichText::new(text).color(palette.canvas)).fill(palette.accent))
}

/// A word on a tint of its colour: a verdict, a callback's name, a count.
pub fn pill(ui: &mut Ui, text: impl Into<String>, color: Color) -> Response {
    let text = text.into();
    let galley =
        ui.painter()
            .layout_no_wrap(text.clone(), FontId::proportional(11.5), color.into());
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + 12.0, 18.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &text));
    ui.painter().rect_filled(rect, 9.0, color.faded(0.15));
    ui.painter()
        .galley(rect.center() - galley.size() / 2.0, galley, color.into());
    response
}

/// A full-width box on a tint of a colour: an answer, or a warning.
pub fn callout<T>(ui: &mut Ui, color: Color, content: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new()
        .fill(color.faded(0.1).into())
        .stroke(Stroke::new(1.0, color.faded(0.35)));
    let inside = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        content(ui)
    };
    frame
        .corner_radius(6)
        .inner_margin(Margin::same(8))
        .show(ui, inside)
        .inner
}

/// A full-width box that holds one thing of a list.
pub fn card<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    callout(ui, theme::palette(ui).weak.faded(0.5), content)
}

pub fn severity_icon(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => icons::X_CIRCLE,
        Severity::Warning => icons::WARNING,
        Severity::Note => icons::INFO,
    }
}

/// A full-width field that filters a list.
pub fn search_field(ui: &mut Ui, text: &mut String, hint: impl AsRef<str>) -> Response {
    let hint = format!("{}  {}", icons::MAGNIFYING_GLASS, hint.as_ref());
    ui.add(
        egui::TextEdit::singleline(text)
            .hint_text(hint)
            .margin(vec2(6.0, 4.0))
            .desired_width(f32::INFINITY),
    )
}

/// The background of a full-width row of a list. Paint the row's content into the response's
/// rectangle.
pub fn row(ui: &mut Ui, label: &str, is_selected: bool, is_lit: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), ROW_HEIGHT),
        Sense::click_and_drag(),
    );
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::SelectableLabel, true, is_selected, label)
    });
    if is_selected {
        ui.painter()
            .rect_filled(rect, 4.0, ui.visuals().selection.bg_fill);
    } else if is_lit || response.hovered() {
        ui.painter()
            .rect_filled(rect, 4.0, theme::palette(ui).raised);
    }
    response
}

/// A dialog that blocks the rest of the window. Ask the result whether it `should_close()`.
pub fn dialog<T>(
    ctx: &egui::Context,
    title: &str,
    content: impl FnOnce(&mut Ui) -> T,
) -> egui::ModalResponse<T> {
    egui::Modal::new(egui::Id::new(title))
        .frame(Frame::window(&ctx.style()).inner_margin(20))
        .show(ctx, |ui| {
            set_dialog_width(ui, DIALOG_WIDTH);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading(title);
            content(ui)
        })
}

/// Or less, in a narrow window.
pub fn set_dialog_width(ui: &mut Ui, width: f32) {
    const MARGINS: f32 = 60.0;
    ui.set_width(width.min(ui.ctx().screen_rect().width() - MARGINS));
}

/// A dialog's row of buttons, from right to left.
pub fn dialog_buttons<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(4.0);
    ui.spacing_mut().button_padding = vec2(12.0, 5.0);
    let layout = egui::Layout::right_to_left(egui::Align::Center);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), layout, buttons)
        .inner
}

/// For a card or a callout, whose fill is that of a plain button.
pub fn outlined_button(ui: &Ui, text: String) -> egui::Button<'static> {
    egui::Button::new(text).stroke((1.0, ui.visuals().weak_text_color()))
}
