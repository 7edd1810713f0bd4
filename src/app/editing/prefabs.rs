//! The Inspector for what is saved elsewhere than in one node: a prefab, or a kind.

use egui::Ui;

use super::{components, handlers};
use crate::{
    app::{Cx, collisions::kind_form, icons, widgets},
    diagnose::kinds::{Identity, KindId},
    scene::{Component, Edit, Node, Prefab},
    view::{
        self,
        inspector::{is_physics, kinds_of_prefab},
    },
};

/// Of one prefab's nodes or kinds.
const MOST_LISTED: usize = 48;

pub fn of_kind(ui: &mut Ui, id: &KindId, cx: &mut Cx) {
    let kinds = &cx.workspace.collisions.kinds;
    let Some(kind) = kinds.find(id) else {
        widgets::empty_state(ui, icons::CUBE, tr!("window-gone"));
        return;
    };
    if let Identity::Made(_) = kinds.first_member(kind).identity {
        ui.label(widgets::strong(&kind.name));
        widgets::hint(ui, tr!("inspector-made-by-code"));
        for line in kind.source.lines() {
            widgets::source_link(ui, &line.file, line.number, cx);
        }
    } else {
        kind_form(ui, kind, cx);
        widgets::hint(ui, tr!("inspector-project-prefab"));
    }
}

pub fn of_prefab(ui: &mut Ui, name: &str, cx: &mut Cx) {
    let own_prefabs = &cx.workspace.scene().prefabs;
    match own_prefabs.iter().position(|prefab| prefab.name == name) {
        Some(index) => of_own_prefab(ui, index, cx),
        None => of_project_prefab(ui, name, cx),
    }
}

fn of_project_prefab(ui: &mut Ui, file: &str, cx: &mut Cx) {
    if let Err(why) = cx.workspace.document.present().prefab(file) {
        widgets::empty_state(ui, icons::WARNING, why.to_string());
        return;
    }
    match kinds_of_prefab(cx.workspace, file) {
        Ok(kinds) => {
            for kind in kinds.into_iter().take(MOST_LISTED) {
                ui.push_id(&kind.id, |ui| kind_form(ui, kind, cx));
                ui.separator();
            }
            widgets::hint(ui, tr!("inspector-project-prefab"));
        }
        Err(why) => widgets::empty_state(ui, icons::CUBE, why.to_string()),
    }
}

/// All of its physics can be changed, since the scene holds it.
fn of_own_prefab(ui: &mut Ui, index: usize, cx: &mut Cx) {
    let mut prefabs = cx.workspace.scene().prefabs.clone();
    let Prefab { name, root } = &mut prefabs[index];
    ui.label(widgets::strong(view::short_name(name)));
    widgets::hint(ui, tr!("inspector-own-prefab"));
    let mut waiting = vec![root];
    for node_number in 0..MOST_LISTED {
        let Some(node) = waiting.pop() else { break };
        physics_of(ui, node, node_number, cx);
        waiting.extend(node.children.iter_mut().rev());
    }
    if prefabs != cx.workspace.scene().prefabs {
        cx.send(Edit::SetPrefabs(prefabs));
    }
}

fn physics_of(ui: &mut Ui, node: &mut Node, node_number: usize, cx: &mut Cx) {
    if node.body().is_some() || node.colliders().next().is_some() {
        widgets::section(ui, &node.name);
    }
    let mut removed = None;
    for (index, component) in node.components.iter_mut().enumerate() {
        if !is_physics(component) {
            continue;
        }
        ui.push_id((node_number, index), |ui| {
            if let Component::Collider(collider) = component {
                ui.push_id("handlers", |ui| {
                    handlers::list(ui, &mut collider.handlers, cx);
                });
            }
            let is_removed = components::show(ui, component, cx);
            if is_removed {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        node.components.remove(index);
    }
}
