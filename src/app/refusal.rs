//! Controls for what the open source of frames does not allow, such as editing a recording.

use egui::{Response, Ui};

use crate::message::Message;

/// Adds a widget. If there is a refusal the widget is greyed, with the reason as its tooltip.
pub fn unless_refused(
    ui: &mut Ui,
    refusal: Option<&Message>,
    add_widget: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let Some(reason) = refusal else {
        return add_widget(ui);
    };
    let greyed = ui.add_enabled_ui(false, add_widget).inner;
    greyed.on_disabled_hover_text(reason.to_string())
}
