//! The time that each phase of a step takes, as bars.

use egui::{Align2, FontId, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::{
    app::{icons, widgets},
    view::{
        Color, Palette,
        panels::{PhaseTime, StepTimesView},
    },
};

const ROW_HEIGHT: f32 = 17.0;
/// The columns to the left and the right of the track.
const TITLE_WIDTH: f32 = 104.0;
const TIME_WIDTH: f32 = 76.0;
const TRACK_HEIGHT: f32 = 9.0;
const TRACK_ROUNDING: f32 = 3.0;
const TIME_FONT: FontId = FontId::monospace(11.5);

pub fn show(ui: &mut Ui, view: StepTimesView, palette: &Palette) {
    match view {
        StepTimesView::Empty(reason) => widgets::empty_state(ui, icons::TIMER, reason),
        StepTimesView::Phases { total, phases } => {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.label(widgets::strong(total))
                    .on_hover_text(tr!("times-total-tip"));
                for (index, phase) in phases.iter().enumerate() {
                    phase_row(ui, phase, palette.row(index), palette);
                }
            });
        }
    }
}

fn phase_row(ui: &mut Ui, phase: &PhaseTime, bar_color: Color, palette: &Palette) {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (row, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &phase.title));
    response.on_hover_text(phase.tooltip.to_string());

    let (title_rect, rest) = row.split_left_right_at_x(row.left() + TITLE_WIDTH);
    widgets::clipped_text(ui, title_rect, phase.title.to_string(), palette.text);

    let track = rest
        .with_max_x(rest.right() - TIME_WIDTH)
        .shrink2(vec2(0.0, (ROW_HEIGHT - TRACK_HEIGHT) / 2.0));
    let (bar, _) = track.split_left_right_at_fraction(phase.share as f32);
    let painter = ui.painter();
    painter.rect_filled(track, TRACK_ROUNDING, palette.raised);
    painter.rect_filled(bar, TRACK_ROUNDING, bar_color);
    painter.text(
        row.right_center(),
        Align2::RIGHT_CENTER,
        &phase.time,
        TIME_FONT,
        palette.weak.into(),
    );
}
