//! The lane of a watched field: its value over time, and a diamond for each callback that changed it.

use egui::{
    Align2, CursorIcon, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, UiBuilder, pos2, vec2,
};

use super::scrubbing::scrub;
use crate::{
    app::{Cx, icons, widgets},
    view::{
        Palette,
        history::{
            ChangeLink,
            timeline::{FieldLane, TimeAxis},
        },
    },
    workspace::history::{Command, WatchedField},
};

pub const HEIGHT: f32 = 20.0;
const FONT: FontId = FontId::proportional(11.0);
const MARGIN: f32 = 3.0;
const BACKGROUND_OPACITY: f32 = 0.07;
const BAR_OPACITY: f32 = 0.35;
/// Of the lane's height: how tall the lowest value is, and one that is no number.
const LEAST_LEVEL: f32 = 0.1;
const LEVEL_OF_WORDS: f32 = 0.5;
/// A stretch that is narrower than this is not labelled.
const LEAST_LABELLED_WIDTH: f32 = 24.0;
const DIAMOND_RADIUS: f32 = 4.0;
const DIAMOND_REACH: f32 = 7.0;

pub fn show(ui: &mut Ui, row: Rect, axis: TimeAxis, field: &WatchedField, cx: &mut Cx) {
    let lane = FieldLane::of(cx.workspace, field, &axis.frames());
    ui.painter()
        .rect_filled(row, 0.0, cx.palette.accent.faded(BACKGROUND_OPACITY));
    let (name, track) = row.split_left_right_at_x(axis.left);
    let mut name_ui = ui.new_child(
        UiBuilder::new()
            .max_rect(name)
            .id_salt((field.script, &field.name)),
    );
    name_column(&mut name_ui, field, &lane, cx);
    paint_values(ui, track, axis, &lane, cx.palette);

    let response = ui.interact(track, name_ui.id().with("track"), Sense::click_and_drag());
    let mut nearest = None;
    let mut least_distance = DIAMOND_REACH;
    for change in &lane.caused {
        let center = pos2(axis.x_of(change.frame), track.center().y);
        paint_diamond(ui, center, cx.palette);
        if let Some(pointer) = response.hover_pos()
            && (pointer.x - center.x).abs() <= least_distance
        {
            least_distance = (pointer.x - center.x).abs();
            nearest = Some(change);
        }
    }
    match nearest {
        Some(change) if !response.dragged() => {
            let link = ChangeLink::to(cx.workspace, &field.file, change);
            let response = response.on_hover_cursor(CursorIcon::PointingHand);
            if response.on_hover_text(link.tooltip).clicked() {
                cx.send_all(link.commands);
            }
        }
        _ => scrub(&response, axis, cx),
    }
}

/// A click on the name goes to the last change.
fn name_column(ui: &mut Ui, field: &WatchedField, lane: &FieldLane, cx: &mut Cx) {
    let rect = ui.max_rect();
    let label = tr!("live-unwatch", name = &field.name);
    if widgets::bare_icon(ui, icons::X, &label, false, HEIGHT)
        .on_hover_text(label)
        .clicked()
    {
        cx.send(Command::Watch(field.clone(), false));
    }
    let title = rect.with_min_x(rect.left() + HEIGHT);
    widgets::text_keeping_end(ui, title, &lane.title, FONT.size, cx.palette.accent);
    let response = ui.interact(title, ui.id().with("title"), Sense::click());
    let response = response.on_hover_ui(|ui| {
        ui.label(&lane.tooltip);
        if let Some(change) = &lane.last_change {
            widgets::hint(ui, &change.tooltip);
        }
    });
    if response.clicked()
        && let Some(change) = &lane.last_change
    {
        cx.send_all(change.commands.clone());
    }
}

fn paint_values(ui: &Ui, track: Rect, axis: TimeAxis, lane: &FieldLane, palette: &Palette) {
    let inside = track.shrink2(vec2(0.0, MARGIN));
    for stretch in &lane.stretches {
        let whole = inside
            .with_min_x(axis.x_of(stretch.frames.start))
            .with_max_x(axis.x_of(stretch.frames.end));
        let level = stretch.level.unwrap_or(LEVEL_OF_WORDS).max(LEAST_LEVEL);
        let bar = whole.with_min_y(whole.bottom() - level * whole.height());
        ui.painter()
            .rect_filled(bar, 0.0, palette.accent.faded(BAR_OPACITY));
        if whole.width() >= LEAST_LABELLED_WIDTH {
            ui.painter_at(whole.expand2(vec2(0.0, MARGIN))).text(
                whole.left_center() + vec2(DIAMOND_RADIUS + MARGIN, 0.0),
                Align2::LEFT_CENTER,
                stretch.value,
                FONT,
                palette.text.into(),
            );
        }
    }
}

fn paint_diamond(ui: &Ui, center: Pos2, palette: &Palette) {
    let corners = [
        vec2(0.0, -1.0),
        vec2(1.0, 0.0),
        vec2(0.0, 1.0),
        vec2(-1.0, 0.0),
    ];
    let points = corners
        .map(|corner| center + corner * DIAMOND_RADIUS)
        .to_vec();
    let outline = Stroke::new(1.0, palette.panel);
    ui.painter()
        .add(Shape::convex_polygon(points, palette.good, outline));
}
