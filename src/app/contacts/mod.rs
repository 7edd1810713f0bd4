//! Contacts in the window: picking one in the scene, its page of the Inspector, and a node's lists.

mod answer;
mod lists;
mod sheet;
#[cfg(test)]
mod tests;

use egui::{Context, CursorIcon, Id, Ui};
pub use lists::lists;

use super::{Cx, Feature, Pointer, platform::report, viewport::Viewport, widgets};
use crate::{
    frame::{ComponentId, ContactReading},
    view::{
        contacts::{self, CallSearch, ContactAnswer},
        item_name,
    },
    workspace::{Command, Item, Overlay, Panel, Tool, Workspace},
};

/// In points of screen: how near to a contact's mark counts as on it.
const REACH: f64 = 7.0;
const TOOLTIP_WIDTH: f32 = 284.0;
/// Tests click one of a few, and a crowd would cost the window its frame rate.
const MOST_NAMED: usize = 40;

#[derive(Default)]
pub struct State {
    /// The serial number of the contact that was picked, of the several that a pair can have.
    chosen: Option<u64>,
    search: CallSearch,
}

impl Feature for State {
    fn panel(&mut self, _panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        if let Some(pair) = cx.workspace.selected_contact() {
            self.show_pair(ui, pair, cx);
        }
    }

    fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) -> bool {
        // The press is what picks, since a running game may have ended the contact by the release.
        if pointer.released || (pointer.down && !pointer.pressed) {
            return false;
        }
        let Some(reading) = contact_under(pointer, cx.workspace) else {
            return false;
        };
        if pointer.pressed {
            self.chosen = Some(reading.serial);
            select(reading.colliders, cx);
            return true;
        }
        pointer
            .response
            .ctx
            .set_cursor_icon(CursorIcon::PointingHand);
        hover(reading.colliders, cx);
        let selected = cx.workspace.selected_contact();
        if !selected.is_some_and(|pair| reading.is_between(pair)) {
            let response = pointer.response;
            egui::show_tooltip_at_pointer(
                &response.ctx,
                response.layer_id,
                Id::new("contact"),
                |ui| {
                    tooltip(ui, reading, cx);
                },
            );
        }
        true
    }
}

fn contact_under(pointer: &Pointer, workspace: &Workspace) -> Option<ContactReading> {
    let adds_to_selection = pointer.modifiers.shift || pointer.modifiers.command;
    if workspace.tool != Tool::Select || !workspace.shows(Overlay::Contacts) || adds_to_selection {
        return None;
    }
    let under = match pointer.under {
        Some(Item::Collider(collider)) => Some(collider),
        _ => None,
    };
    contacts::pick(workspace.frame(), pointer.at, REACH * pointer.pixel, under)
}

fn tooltip(ui: &mut Ui, reading: ContactReading, cx: &mut Cx) {
    ui.set_width(TOOLTIP_WIDTH);
    answer::show(ui, &ContactAnswer::of(cx.workspace, reading), cx);
    widgets::hint(ui, tr!("contact-click-for-more"));
}

/// A contact is selected as its two colliders, so Why and a saved recording follow it too.
fn select(colliders: [ComponentId; 2], cx: &mut Cx) {
    cx.send(Command::Select(colliders.map(Item::Collider).into()));
    cx.send(Command::Show(Panel::Inspector));
}

fn hover(colliders: [ComponentId; 2], cx: &mut Cx) {
    for collider in colliders {
        cx.hover(Item::Collider(collider));
    }
}

/// Puts `@contact A | B` into the report of the window, at each contact's mark.
pub fn name_places(ctx: &Context, viewport: &Viewport, workspace: &Workspace) {
    if !workspace.shows(Overlay::Contacts) {
        return;
    }
    for mark in contacts::marks_in(workspace.frame(), viewport.visible_area()).take(MOST_NAMED) {
        report::name(ctx, viewport.on_screen(mark.places[0]), || {
            let name = |collider| item_name(workspace, &Item::Collider(collider));
            let [a, b] = mark.reading.colliders.map(name);
            format!("@contact {a} | {b}")
        });
    }
}
