//! The timeline's ruler: numbered ticks, a dot for each finding, and a bar at each gap.

use egui::{Align2, FontId, Rect, Response, Sense, Stroke, Ui, pos2, vec2};

use super::scrubbing::scrub;
use crate::{
    app::Cx,
    view::findings::Prose,
    view::{
        Palette,
        history::timeline::{TimeAxis, finding_marks, interruption_marks},
    },
};

const HEIGHT: f32 = 17.0;
const TICK_LENGTH: f32 = 4.0;
const NUMBER_FONT: FontId = FontId::proportional(10.0);
const DOT_RADIUS: f32 = 3.5;
/// The side of the square in which the pointer is on a dot.
const DOT_TARGET: f32 = 8.0;

pub fn show(ui: &mut Ui, axis: TimeAxis, cx: &mut Cx) {
    let size = vec2(ui.available_width(), HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    paint_ticks(ui, rect, axis, cx.palette);
    show_interruptions(ui, &response, axis, cx);
    show_findings(ui, &response, axis, cx);
    scrub(&response, axis, cx);
}

fn paint_ticks(ui: &Ui, ruler: Rect, axis: TimeAxis, palette: &Palette) {
    let painter = ui.painter();
    let color = palette.weak.into();
    for frame in axis.ticks() {
        let x = axis.x_of(frame);
        let tick = ruler.bottom() - TICK_LENGTH..=ruler.bottom();
        painter.vline(x, tick, Stroke::new(1.0, color));
        let top = pos2(x, ruler.top());
        painter.text(top, Align2::CENTER_TOP, frame, NUMBER_FONT, color);
    }
}

fn show_interruptions(ui: &Ui, ruler: &Response, axis: TimeAxis, cx: &Cx) {
    for (frame, why) in interruption_marks(cx.workspace, &axis.frames()) {
        let x = axis.x_of(frame);
        let stroke = Stroke::new(2.0, cx.palette.warning);
        ui.painter().vline(x, ruler.rect.y_range(), stroke);
        let center = pos2(x, ruler.rect.center().y);
        if ui.rect_contains_pointer(Rect::from_center_size(center, vec2(DOT_TARGET, HEIGHT))) {
            ruler.show_tooltip_text(why.to_string());
        }
    }
}

fn show_findings(ui: &Ui, ruler: &Response, axis: TimeAxis, cx: &Cx) {
    for mark in finding_marks(cx.workspace, &axis.frames()) {
        let center = pos2(axis.x_of(mark.frame), ruler.rect.bottom() - TICK_LENGTH);
        let color = cx.palette.severity(mark.severity);
        ui.painter().circle_filled(center, DOT_RADIUS, color);

        let target = Rect::from_center_size(center, vec2(DOT_TARGET, DOT_TARGET));
        if ui.rect_contains_pointer(target) {
            ruler.show_tooltip_text(Prose::of(mark.message).to_string());
        }
    }
}
