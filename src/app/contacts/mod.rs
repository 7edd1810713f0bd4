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
        let here = contacts_under(pointer, cx.workspace);
        if here.is_empty() {
            return false;
        }
        let selected = cx.workspace.selected_contact();
        let place_of_selected = here
            .iter()
            .position(|reading| selected.is_some_and(|pair| reading.is_between(pair)));
        if pointer.pressed {
            // Marks can lie on each other, so each further click takes the next.
            let reading = here[place_of_selected.map_or(0, |place| (place + 1) % here.len())];
            self.chosen = Some(reading.serial);
            select(reading.colliders, cx);
            return true;
        }

        let response = pointer.response;
        response.ctx.set_cursor_icon(CursorIcon::PointingHand);
        let show_tooltip = |content: &mut dyn FnMut(&mut Ui)| {
            egui::show_tooltip_at_pointer(
                &response.ctx,
                response.layer_id,
                Id::new("contact"),
                content,
            );
        };
        if place_of_selected.is_none() {
            hover(here[0].colliders, cx);
            show_tooltip(&mut |ui| tooltip(ui, here[0], cx));
        } else if here.len() > 1 {
            show_tooltip(&mut |ui| {
                ui.label(tr!("contact-more-here", count = here.len()));
            });
        }
        true
    }
}

/// Nearest first.
fn contacts_under(pointer: &Pointer, workspace: &Workspace) -> Vec<ContactReading> {
    let adds_to_selection = pointer.modifiers.shift || pointer.modifiers.command;
    if workspace.tool != Tool::Select || !workspace.shows(Overlay::Contacts) || adds_to_selection {
        return Vec::new();
    }
    let under = match pointer.under {
        Some(Item::Collider(collider)) => Some(collider),
        _ => None,
    };
    let frame = workspace.frame();
    let mut near = contacts::pick(frame, pointer.at, REACH * pointer.pixel, under);
    near.retain(|reading| {
        workspace
            .viewing
            .visibility
            .shows_pair(frame, reading.colliders)
    });
    near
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
