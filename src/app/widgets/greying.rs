//! Controls that the open source can't serve are greyed, with the reason as their tooltip.

use egui::Ui;

use crate::workspace::{Ability, Workspace};

/// Shows widgets that need an ability.
pub fn needing<T>(
    ui: &mut Ui,
    workspace: &Workspace,
    ability: Ability,
    content: impl FnOnce(&mut Ui) -> T,
) -> T {
    let Err(why) = workspace.allows(ability) else {
        return content(ui);
    };
    let greyed = ui.add_enabled_ui(false, content);
    greyed.response.on_disabled_hover_text(why.to_string());
    greyed.inner
}

/// Shows widgets that change the scene.
pub fn editable<T>(ui: &mut Ui, workspace: &Workspace, content: impl FnOnce(&mut Ui) -> T) -> T {
    needing(ui, workspace, Ability::Edit, content)
}
