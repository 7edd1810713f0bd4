//! One component in the Inspector, and the menu that adds one.

use egui::{Align, Layout, TextWrapMode, Ui, collapsing_header::CollapsingState};

use super::forms;
use crate::{
    app::{Cx, collisions::masks_form, icons, widgets},
    scene::{Component, Node},
    view::inspector::{ComponentForm, addable_components, component_title, is_physics},
    workspace::scripting,
};

/// Its fields change `component`. Returns whether the user wants it removed.
pub fn show(ui: &mut Ui, component: &mut Component, cx: &mut Cx) -> bool {
    ui.separator();
    let is_open_at_first = is_physics(component);
    let state =
        CollapsingState::load_with_default_open(ui.ctx(), ui.id().with("open"), is_open_at_first);
    let mut is_removed = false;
    let folding = state.show_header(ui, |ui| {
        is_removed = widgets::buildable(ui, cx.workspace, |ui| header(ui, component));
    });
    folding.body_unindented(|ui| body(ui, component, cx));
    is_removed
}

/// Returns whether its button for removing was clicked.
fn header(ui: &mut Ui, component: &mut Component) -> bool {
    let title = component_title(component).to_owned();
    let can_be_disabled = !matches!(component, Component::UiTransform(_));
    if can_be_disabled {
        let mut is_enabled = component.is_enabled();
        widgets::tick(ui, &mut is_enabled, &title);
        component.set_enabled(is_enabled);
    }
    ui.label(widgets::strong(&title));
    let remove = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(8.0);
        widgets::icon_button(ui, icons::TRASH, tr!("inspector-remove", name = &title))
    });
    remove.inner.clicked()
}

fn body(ui: &mut Ui, component: &mut Component, cx: &mut Cx) {
    let workspace = cx.workspace;
    let project = workspace.project().map(|project| &**project);
    let form = ComponentForm::of(component, workspace.scene().rules, project);
    if let Some(note) = form.note {
        widgets::hint(ui, note.to_string());
    }
    if let Some(file) = form.script_file {
        let link = ui.link(tr!("inspector-show-source")).on_hover_text(file);
        if link.clicked() {
            cx.send(scripting::Command::Show(file.to_owned(), 1));
        }
    }
    if let Some(masks) = form.masks {
        widgets::buildable(ui, workspace, |ui| {
            masks_form(ui, ui.id().with("masks"), masks, cx)
        });
    }
    if !form.fields.is_empty() {
        forms::form(ui, "fields", form.fields, cx);
    }
}

/// Gives the component that was chosen.
pub fn add_menu(ui: &mut Ui, node: &Node) -> Option<Component> {
    let mut chosen = None;
    ui.menu_button(format!("{} {}", icons::PLUS, tr!("inspector-add")), |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for component in addable_components(node) {
            if ui.button(component_title(&component)).clicked() {
                chosen = Some(component);
                ui.close_menu();
            }
        }
    });
    chosen
}
