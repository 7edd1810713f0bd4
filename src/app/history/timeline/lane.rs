//! One lane of the timeline: a pair's name, and a bar for each time that it touched or slept.

use std::ops::Range;

use egui::{FontId, Rect, Response, Sense, Stroke, Ui, vec2};

use super::scrubbing::scrub;
use crate::{
    app::{Cx, widgets},
    rules::Callback,
    view::{
        Palette,
        history::{
            callback_color,
            timeline::{LaneView, TimeAxis},
        },
    },
    workspace::{Command, Item},
};

pub const HEIGHT: f32 = 16.0;
const HOVER_ROUNDING: f32 = 2.0;
const NAME_FONT: FontId = FontId::proportional(11.0);
const NAME_MARGIN: f32 = 2.0;

const TOUCH_THICKNESS: f32 = 8.0;
const TOUCH_OPACITY: f32 = 0.45;
/// The upright strokes at a BEGIN and an END stand out above and below the bar.
const CALLBACK_MARK_HEIGHT: f32 = 12.0;
const CALLBACK_MARK_WIDTH: f32 = 1.5;
/// A sleep is thinner than a touch and has the panel's colour, so it makes the bar look hollow.
const SLEEP_THICKNESS: f32 = 5.0;
const SLEEP_FONT: FontId = FontId::proportional(10.0);

pub fn show(ui: &mut Ui, axis: TimeAxis, lane: &LaneView, cx: &mut Cx) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let (name_rect, track) = row.split_left_right_at_x(axis.left);
    let name_id = ui.id().with(lane.colliders);
    let name_response = ui.interact(name_rect, name_id, Sense::click());
    let track_response = ui.interact(track, name_id.with("track"), Sense::click_and_drag());

    let pair = lane.colliders.map(Item::Collider);
    if pair.iter().any(|item| cx.workspace.is_hovered(item)) {
        ui.painter()
            .rect_filled(row, HOVER_ROUNDING, cx.palette.raised);
    }
    paint_name(ui, name_rect, lane, cx.palette);
    paint_touches(ui, track, axis, lane, cx.palette);
    paint_sleeps(ui, track, axis, lane, cx.palette);

    link_to_pair(&name_response.on_hover_text(&lane.tooltip), pair, cx);
    scrub(&track_response, axis, cx);
}

/// Hovering lights both colliders, and a click selects their contact.
fn link_to_pair(response: &Response, pair: [Item; 2], cx: &mut Cx) {
    if response.hovered() {
        for item in &pair {
            cx.hover(item.clone());
        }
    }
    if response.clicked() {
        cx.send(Command::Select(pair.into()));
    }
}

fn paint_name(ui: &Ui, rect: Rect, lane: &LaneView, palette: &Palette) {
    let color = if lane.is_heard {
        palette.text
    } else {
        palette.weak
    };
    let inside = rect.shrink2(vec2(NAME_MARGIN, 0.0));
    let [a, b] = &lane.names;
    let a = format!("{a} ·");
    // Each may take half of the room, and whatever the other leaves.
    let [a_width, b_width] =
        [&a, b].map(|name| widgets::widest(ui, [&**name], NAME_FONT.size) + NAME_MARGIN);
    let a_room = a_width.min((inside.width() - b_width).max(inside.width() / 2.0));
    let (left, right) = inside.split_left_right_at_x(inside.left() + a_room);
    widgets::text_keeping_end(ui, left, &a, NAME_FONT.size, color);
    widgets::text_keeping_end(ui, right, b, NAME_FONT.size, color);
}

fn paint_touches(ui: &Ui, track: Rect, axis: TimeAxis, lane: &LaneView, palette: &Palette) {
    let color = if lane.is_sensor {
        palette.note
    } else {
        palette.weak
    };
    let mark_ys = middle_band(track, CALLBACK_MARK_HEIGHT).y_range();
    let paint_mark = |frame: u32, callback: Callback| {
        let stroke = Stroke::new(CALLBACK_MARK_WIDTH, callback_color(callback, palette));
        ui.painter().vline(axis.x_of(frame), mark_ys, stroke);
    };
    for touch in &lane.touches {
        let bar = bar_over(&touch.frames, axis, middle_band(track, TOUCH_THICKNESS));
        ui.painter()
            .rect_filled(bar, 0.0, color.faded(TOUCH_OPACITY));
        if let Some(frame) = touch.begin {
            paint_mark(frame, Callback::Begin);
        }
        if let Some(frame) = touch.end {
            paint_mark(frame, Callback::End);
        }
    }
}

fn paint_sleeps(ui: &Ui, track: Rect, axis: TimeAxis, lane: &LaneView, palette: &Palette) {
    let painter = ui.painter();
    for sleep in &lane.sleeps {
        let bar = bar_over(sleep, axis, middle_band(track, SLEEP_THICKNESS));
        painter.rect_filled(bar, 0.0, palette.panel);
        let visible = bar.intersect(track);
        let word = painter.layout_no_wrap(tr!("timeline-asleep"), SLEEP_FONT, palette.weak.into());
        if word.size().x < visible.width() {
            let place = Rect::from_center_size(visible.center(), word.size());
            painter.rect_filled(place, 0.0, palette.panel);
            painter.galley(place.min, word, palette.weak.into());
        }
    }
}

/// A strip of this thickness along the middle of the track.
fn middle_band(track: Rect, thickness: f32) -> Rect {
    track.shrink2(vec2(0.0, (HEIGHT - thickness) / 2.0))
}

/// The part of a band that these frames cover.
fn bar_over(frames: &Range<u32>, axis: TimeAxis, band: Rect) -> Rect {
    band.with_min_x(axis.x_of(frames.start))
        .with_max_x(axis.x_of(frames.end))
}
