//! What a node's scripts hold at the playhead, for the Inspector.

use egui::{
    Align, CollapsingHeader, Id, Label, Layout, RichText, Ui, collapsing_header::CollapsingState,
    vec2,
};

use crate::{
    app::{Cx, icons, widgets},
    frame::NodeId,
    view::history::{LiveField, live_scripts},
    workspace::history::Command,
};

const ROW_HEIGHT: f32 = 18.0;
const TEXT_SIZE: f32 = 12.0;
const LINK_SIZE: f32 = 11.0;
const SCROLL_BAR_ROOM: f32 = 10.0;

pub fn live_fields(ui: &mut Ui, node: NodeId, cx: &mut Cx) {
    for (place, script) in live_scripts(cx.workspace, node).into_iter().enumerate() {
        // Whoever has folded these away finds them so on the next node too.
        let id = Id::new(("live fields", place));
        let folding = CollapsingState::load_with_default_open(ui.ctx(), id, true);
        let title = RichText::new(script.title)
            .size(TEXT_SIZE)
            .color(cx.palette.good);
        let header = folding.show_header(ui, |ui| ui.add(Label::new(title).truncate()));
        header.body_unindented(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            rows(ui, script.fields, cx);
            if !script.references.is_empty() {
                let title = tr!("live-references", count = script.references.len());
                let title = RichText::new(title).size(TEXT_SIZE).color(cx.palette.weak);
                let folding = CollapsingHeader::new(title).id_salt(id);
                folding.show_unindented(ui, |ui| rows(ui, script.references, cx));
            }
        });
    }
}

fn rows(ui: &mut Ui, fields: Vec<LiveField>, cx: &mut Cx) {
    for field in fields {
        field_row(ui, field, cx);
    }
}

/// From the right, so that the value is cut short before the link is.
fn field_row(ui: &mut Ui, live: LiveField, cx: &mut Cx) {
    let size = vec2(ui.available_width() - SCROLL_BAR_ROOM, ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        if let Some(change) = live.last_change {
            let link = ui.link(RichText::new(change.title).size(LINK_SIZE));
            if link.on_hover_text(change.tooltip).clicked() {
                cx.send_all(change.commands);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let name = &live.field.name;
            let label = if live.is_watched {
                tr!("live-unwatch", name = name)
            } else {
                tr!("live-watch", name = name)
            };
            let eye = widgets::bare_icon(ui, icons::EYE, &label, live.is_watched, ROW_HEIGHT);
            if eye.on_hover_text(label).clicked() {
                cx.send(Command::Watch(live.field.clone(), !live.is_watched));
            }
            let text = RichText::new(format!("{name} = {}", live.value)).size(TEXT_SIZE);
            ui.add(Label::new(text).truncate());
        });
    });
}
