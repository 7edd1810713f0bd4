//! The selection's properties and live values or, with nothing selected, the scene's own.

use std::mem::discriminant;

use egui::{Label, ScrollArea, Ui};

use super::{components, forms, handlers, prefabs};
use crate::{
    app::{Cx, contacts, history::live_fields, icons, widgets},
    frame::NodeId,
    scene::{Component, Edit, Node},
    text::effects::EffectLine,
    view::inspector::{
        Inspected, KindNote, NodeFacts, SceneFacts, component_order, placement_fields, scene_fields,
    },
    workspace::{
        Item,
        editing::{self, NodeChange},
    },
};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let workspace = cx.workspace;
    ScrollArea::vertical()
        .id_salt(workspace.selection.last())
        .auto_shrink(false)
        .show(ui, |ui| match Inspected::of(workspace) {
            Inspected::Scene => of_scene(ui, cx),
            Inspected::Node(id) => of_node(ui, id, cx),
            Inspected::Kind(id) => prefabs::of_kind(ui, id, cx),
            Inspected::Prefab(name) => prefabs::of_prefab(ui, name, cx),
        });
}

fn of_node(ui: &mut Ui, id: NodeId, cx: &mut Cx) {
    let workspace = cx.workspace;
    let facts = NodeFacts::of(workspace, id);
    let node = &*facts.node;
    let mut changes = Vec::new();

    widgets::buildable(ui, workspace, |ui| heading(ui, node, &mut changes));
    notes_and_motion(ui, &facts, cx);
    contacts::lists(ui, &facts.contacts, cx);
    live_fields(ui, id, cx);
    collider_handlers(ui, node, &mut changes, cx);

    widgets::section(ui, facts.placement_title.to_string());
    let mut placement = node.placement();
    forms::form(ui, "placement", placement_fields(&mut placement), cx);
    if placement != node.placement() {
        changes.push(NodeChange::Placement(placement));
    }

    component_list(ui, node, &mut changes, cx);
    // This comes and goes, so it is last, and no field moves while it is being used.
    changes_by_run(ui, &facts);

    for change in changes {
        for command in workspace.commands_for(id, node, change) {
            cx.send(command);
        }
    }
}

fn heading(ui: &mut Ui, node: &Node, changes: &mut Vec<NodeChange>) {
    const SCROLL_BAR_ROOM: f32 = 14.0;
    ui.horizontal(|ui| {
        let mut active = node.active;
        if widgets::tick(ui, &mut active, &tr!("field-active")) {
            changes.push(NodeChange::Active(active));
        }
        let width = ui.available_width() - SCROLL_BAR_ROOM;
        if let Some(name) = widgets::name_field(ui, "node name", &node.name, width) {
            changes.push(NodeChange::Name(name));
        }
    });
}

fn notes_and_motion(ui: &mut Ui, facts: &NodeFacts, cx: &mut Cx) {
    if let Some(scope) = &facts.scope {
        widgets::hint(ui, scope.to_string());
    }
    if !facts.selected.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for item in &facts.selected {
                widgets::item_link(ui, cx, item.clone());
            }
            if facts.more_selected > 0 {
                widgets::hint(ui, tr!("list-more", count = facts.more_selected));
            }
        });
    }
    for note in &facts.kind_notes {
        match note {
            KindNote::Hint(text) => {
                widgets::hint(ui, text.to_string());
            }
            KindNote::Link(kind) => {
                ui.horizontal_wrapped(|ui| {
                    widgets::hint(ui, tr!("inspector-change-kind"));
                    widgets::item_link(ui, cx, Item::Kind(kind.clone()));
                });
            }
            KindNote::Warning(text) => {
                widgets::effect_line(ui, &EffectLine::warning(text.clone()), cx);
            }
        }
    }
    widgets::section(ui, facts.motion_title.to_string());
    for line in &facts.motion {
        let label = Label::new(line.text.to_string()).truncate();
        ui.add(label).on_hover_text(line.tip.to_string());
    }
}

/// They are no component of Creator's, and are this node's alone, whatever else is selected.
fn collider_handlers(ui: &mut Ui, node: &Node, changes: &mut Vec<NodeChange>, cx: &mut Cx) {
    let has_several_colliders = node.colliders().count() > 1;
    let mut place = 0_usize;
    for (index, component) in node.components.iter().enumerate() {
        let Some(collider) = component.as_collider() else {
            continue;
        };
        if has_several_colliders {
            widgets::section(ui, tr!("inspector-handlers-of", place = place));
        } else {
            ui.add_space(3.0);
        }
        let mut changed = collider.clone();
        ui.push_id(("handlers", place), |ui| {
            handlers::list(ui, &mut changed.handlers, cx);
        });
        if changed != *collider {
            let component = Component::Collider(changed);
            changes.push(NodeChange::Replace { index, component });
        }
        place += 1;
    }
}

fn component_list(ui: &mut Ui, node: &Node, changes: &mut Vec<NodeChange>, cx: &mut Cx) {
    for index in component_order(node) {
        let component = &node.components[index];
        // With this id, it stays folded or open when a component of another type comes or goes.
        let component_type = discriminant(component);
        let earlier = node.components[..index].iter().map(discriminant);
        let id = (
            component_type,
            earlier.filter(|&other| other == component_type).count(),
        );

        let mut changed = component.clone();
        let is_removed = ui
            .push_id(id, |ui| components::show(ui, &mut changed, cx))
            .inner;
        if is_removed {
            changes.push(NodeChange::Remove { index });
        } else if changed != *component {
            changes.push(NodeChange::Fields { index, changed });
        }
    }
    ui.separator();
    let added = widgets::buildable(ui, cx.workspace, |ui| components::add_menu(ui, node));
    if let Some(component) = added {
        changes.push(NodeChange::Add(component));
    }
}

fn changes_by_run(ui: &mut Ui, facts: &NodeFacts) {
    if !facts.changed_by_run.is_empty() {
        widgets::section(ui, tr!("inspector-changed"));
        for change in &facts.changed_by_run {
            widgets::hint(ui, change.to_string());
        }
    }
}

fn of_scene(ui: &mut Ui, cx: &mut Cx) {
    let scene = cx.workspace.scene();
    widgets::hint(ui, tr!("inspector-empty"));

    widgets::section(ui, tr!("inspector-scene"));
    let mut name = scene.name.clone();
    let mut settings = scene.settings.clone();
    forms::form(
        ui,
        "scene",
        scene_fields(&mut name, &mut settings, scene.rules),
        cx,
    );
    if name != scene.name {
        cx.send(Edit::SetName(name));
    }
    if settings != scene.settings {
        cx.send(Edit::SetSettings(settings));
    }

    widgets::section(ui, tr!("inspector-system-handlers"));
    let mut system_handlers = scene.handlers.clone();
    handlers::list(ui, &mut system_handlers, cx);
    if system_handlers != scene.handlers {
        cx.send(Edit::SetHandlers(system_handlers));
    }

    let facts = SceneFacts::of(cx.workspace);
    if let Some(strays) = facts.stray_handlers {
        widgets::hint(ui, strays.to_string());
        if widgets::icon_button(ui, icons::TRASH, tr!("inspector-forget-strays")).clicked() {
            cx.send(editing::Command::ForgetStrayHandlers);
        }
    }
    if !facts.counters.is_empty() {
        widgets::section(ui, tr!("inspector-counters"));
        for counter in facts.counters {
            ui.monospace(counter);
        }
    }
}
