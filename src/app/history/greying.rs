//! Greying a control that the open source of frames can't serve.

use egui::{Response, Ui};

use crate::{app::Cx, workspace::Ability};

/// Adds one control. Without the ability it is greyed, with the reason as its tooltip.
pub fn needing(
    ui: &mut Ui,
    ability: Ability,
    cx: &Cx,
    control: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    match cx.workspace.allows(ability) {
        Ok(()) => control(ui),
        Err(why) => ui
            .add_enabled(false, control)
            .on_disabled_hover_text(why.to_string()),
    }
}
