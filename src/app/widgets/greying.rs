//! Controls that the open source can't serve are greyed, with the reason as their tooltip.

use egui::{Button, Painter, Response, Ui, Widget};

use crate::{
    app::Cx,
    message::Message,
    workspace::{Ability, Workspace},
};

/// Adds one control. The error is why it is greyed.
fn control_if(ui: &mut Ui, allowed: Result<(), Message>, control: impl Widget) -> Response {
    match allowed {
        Ok(()) => ui.add(control),
        Err(why) => ui
            .add_enabled(false, control)
            .on_disabled_hover_text(why.to_string()),
    }
}

pub fn button_if(ui: &mut Ui, allowed: Result<(), Message>, button: Button) -> Response {
    control_if(ui, allowed, button)
}

/// Adds one control that is greyed without an ability.
pub fn needing(
    ui: &mut Ui,
    ability: Ability,
    cx: &Cx,
    control: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    control_if(ui, cx.workspace.allows(ability), control)
}

/// Shows widgets that change groups, or what else can be saved to a project.
pub fn editable<T>(ui: &mut Ui, workspace: &Workspace, content: impl FnOnce(&mut Ui) -> T) -> T {
    greyed_unless(ui, workspace.allows(Ability::Edit), content)
}

/// Shows widgets that change the scene's nodes or its rules.
pub fn buildable<T>(ui: &mut Ui, workspace: &Workspace, content: impl FnOnce(&mut Ui) -> T) -> T {
    greyed_unless(ui, workspace.allows(Ability::Build), content)
}

fn greyed_unless<T>(
    ui: &mut Ui,
    allowed: Result<(), Message>,
    content: impl FnOnce(&mut Ui) -> T,
) -> T {
    let Err(why) = allowed else {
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
