//! Controls that the open source can't serve are greyed, with the reason as their tooltip.

use egui::{Button, Painter, Response, Ui};

use crate::{
    message::Message,
    workspace::{Ability, Workspace},
};

/// The error is why it is greyed.
pub fn button_if(ui: &mut Ui, allowed: Result<(), Message>, button: Button) -> Response {
    match allowed {
        Ok(()) => ui.add(button),
        Err(why) => ui
            .add_enabled(false, button)
            .on_disabled_hover_text(why.to_string()),
    }
}

/// Shows widgets that change the scene.
pub fn editable<T>(ui: &mut Ui, workspace: &Workspace, content: impl FnOnce(&mut Ui) -> T) -> T {
    let Err(why) = workspace.allows(Ability::Edit) else {
        return content(ui);
    };
    let greyed = ui.add_enabled_ui(false, content);
    greyed.response.on_disabled_hover_text(why.to_string());
    greyed.inner
}

/// For a cell of a grid that changes the scene. Such a cell is greyed only in its looks, since it
/// still answers the pointer.
pub fn cell_painter(ui: &Ui, workspace: &Workspace) -> Painter {
    const GREYED_OPACITY: f32 = 0.6;
    let mut painter = ui.painter().clone();
    if workspace.allows(Ability::Edit).is_err() {
        painter.multiply_opacity(GREYED_OPACITY);
    }
    painter
}
