//! The Inspector for what is saved elsewhere than in one node: a prefab, or a kind.

use egui::Ui;

use super::{components, handlers};
use crate::{
    app::{Cx, collisions::kind_form, icons, widgets},
    diagnose::kinds::{Identity, KindId},
    frame::NodeId,
    scene::{Component, Edit, Prefab},
    text::effects::EffectLine,
    view::{self, groups::KindForm},
    workspace::Item,
};

/// Of one prefab's nodes or kinds.
const MOST_LISTED: usize = 48;

pub fn of_kind(ui: &mut Ui, id: &KindId, cx: &mut Cx) {
    let kinds = &cx.workspace.collisions.kinds;
    match kinds.find(id) {
        Some(kind) if matches!(kinds.first_member(kind).identity, Identity::Made(_)) => {
            ui.label(widgets::strong(&kind.name));
            widgets::hint(ui, tr!("inspector-made-by-code"));
            for line in kind.source.lines() {
                widgets::source_link(ui, &line.file, line.number, cx);
            }
        }
        Some(kind) => {
            kind_form(ui, kind, cx);
            widgets::hint(ui, tr!("inspector-project-prefab"));
        }
        None => widgets::empty_state(ui, icons::CUBE, tr!("window-gone")),
    }
}

pub fn of_prefab(ui: &mut Ui, name: &str, cx: &mut Cx) {
    let workspace = cx.workspace;
    if let Some(place) = workspace
        .scene()
        .prefabs
        .iter()
        .position(|prefab| prefab.name == name)
    {
        return of_own_prefab(ui, place, cx);
    }
    if let Err(why) = workspace.document.present().prefab(name) {
        return widgets::empty_state(ui, icons::WARNING, why.to_string());
    }
    let kinds = &workspace.collisions.kinds;
    let own: Vec<_> = kinds
        .all
        .iter()
        .filter(|kind| {
            kinds
                .members(kind)
                .any(|member| member.address.file == name)
        })
        .collect();
    if own.is_empty() {
        return widgets::empty_state(
            ui,
            icons::CUBE,
            tr!("why-no-collider", name = view::short_name(name)),
        );
    }
    for kind in own.into_iter().take(MOST_LISTED) {
        ui.push_id(&kind.id, |ui| kind_form(ui, kind, cx));
        ui.separator();
    }
    widgets::hint(ui, tr!("inspector-project-prefab"));
}

/// All of its physics can be changed, since the scene holds it.
fn of_own_prefab(ui: &mut Ui, place: usize, cx: &mut Cx) {
    let mut prefabs = cx.workspace.scene().prefabs.clone();
    let Prefab { name, root } = &mut prefabs[place];
    ui.label(widgets::strong(view::short_name(name)));
    widgets::hint(ui, tr!("inspector-own-prefab"));
    let mut waiting = vec![root];
    for number in 0..MOST_LISTED {
        let Some(node) = waiting.pop() else { break };
        if node.body().is_some() || node.colliders().next().is_some() {
            widgets::section(ui, &node.name);
        }
        let mut index = 0;
        node.components.retain_mut(|component| {
            index += 1;
            if let Component::Collider(collider) = component {
                ui.push_id((number, index, "handlers"), |ui| {
                    handlers::list(ui, &mut collider.handlers, cx)
                });
            }
            components::rank(&*component) > 2
                || !ui
                    .push_id((number, index), |ui| {
                        components::show(ui, &mut *component, cx)
                    })
                    .inner
                    .is_removed
        });
        waiting.extend(node.children.iter_mut().rev());
    }
    if prefabs != cx.workspace.scene().prefabs {
        cx.send(Edit::SetPrefabs(prefabs));
    }
}

/// Says that a change to a node is that node's alone, and leads to its kind.
pub fn kinds_of_node(ui: &mut Ui, node: NodeId, cx: &mut Cx) {
    let workspace = cx.workspace;
    let frame = workspace.frame();
    let kinds = &workspace.collisions.kinds;
    for collider in frame.colliders_of(node) {
        let Some(kind) = kinds.of_collider(frame, collider) else {
            continue;
        };
        if frame.rules().filters_by_masks() {
            widgets::hint(ui, tr!("inspector-masks-alone", kind = &kind.name));
            return;
        }
        if kind.members.len() > 1 || frame.node(node).is_spawned {
            ui.horizontal_wrapped(|ui| {
                widgets::hint(ui, tr!("inspector-change-kind"));
                widgets::item_link(ui, cx, Item::Kind(kind.id.clone()));
            });
        }
        if !frame.node(node).is_spawned {
            let notes = KindForm::overwrite_notes(kinds.first_member(kind), frame.rules());
            widgets::effect_lines(
                ui,
                &notes
                    .into_iter()
                    .map(EffectLine::warning)
                    .collect::<Vec<_>>(),
                MOST_LISTED,
                cx,
            );
        }
    }
}
