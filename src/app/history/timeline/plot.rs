//! The timeline's plot: the selection's speed as a line, and its impulses as bars.

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::scrubbing::scrub;
use crate::{
    app::{Cx, widgets},
    view::{
        Color,
        history::timeline::{PlotView, TimeAxis},
    },
};

const HEIGHT: f32 = 46.0;
const TOP_MARGIN: f32 = 4.0;
const BOTTOM_MARGIN: f32 = 2.0;
const SPEED_LINE_WIDTH: f32 = 1.3;
const IMPULSE_BAR_WIDTH: f32 = 1.5;

const LABEL_FONT: FontId = FontId::proportional(11.0);
const LABEL_MARGIN: f32 = 2.0;
/// How far down the plot each label is, as a share of its height.
const SPEED_LABEL_DOWN: f32 = 0.3;
const IMPULSE_LABEL_DOWN: f32 = 0.7;

pub fn show(ui: &mut Ui, axis: TimeAxis, cx: &mut Cx) {
    let Some(plot) = PlotView::of(cx.workspace, axis.frames()) else {
        widgets::hint(ui, tr!("timeline-plot-empty"));
        return;
    };
    let size = vec2(ui.available_width(), HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());

    let speed_color = cx.palette.good;
    let impulse_color = cx.palette.warning;
    paint_impulses(ui, rect, axis, &plot, impulse_color);
    paint_speed(ui, rect, axis, &plot, speed_color);
    paint_label(ui, rect, SPEED_LABEL_DOWN, &plot.speed_label, speed_color);
    paint_label(
        ui,
        rect,
        IMPULSE_LABEL_DOWN,
        &plot.impulse_label,
        impulse_color,
    );

    scrub(&response.on_hover_text(plot.tooltip), axis, cx);
}

/// `height` goes from 0 at the bottom of the plot to 1 at its top.
fn y_of(rect: Rect, height: f32) -> f32 {
    let room = rect.height() - TOP_MARGIN - BOTTOM_MARGIN;
    rect.bottom() - BOTTOM_MARGIN - height * room
}

fn paint_impulses(ui: &Ui, rect: Rect, axis: TimeAxis, plot: &PlotView, color: Color) {
    let stroke = Stroke::new(IMPULSE_BAR_WIDTH, color);
    for point in &plot.impulses {
        let bar = y_of(rect, point.height)..=y_of(rect, 0.0);
        ui.painter().vline(axis.x_of(point.frame), bar, stroke);
    }
}

fn paint_speed(ui: &Ui, rect: Rect, axis: TimeAxis, plot: &PlotView, color: Color) {
    let line = plot
        .speeds
        .iter()
        .map(|point| pos2(axis.x_of(point.frame), y_of(rect, point.height)))
        .collect();
    ui.painter()
        .line(line, Stroke::new(SPEED_LINE_WIDTH, color));
}

fn paint_label(ui: &Ui, rect: Rect, down: f32, text: &str, color: Color) {
    let at = rect.lerp_inside(vec2(0.0, down)) + vec2(LABEL_MARGIN, 0.0);
    ui.painter()
        .text(at, Align2::LEFT_CENTER, text, LABEL_FONT, color.into());
}
