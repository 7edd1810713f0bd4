//! Moving the playhead with the pointer, and the slider over the whole run.

use std::ops::Range;

use egui::{Margin, Rect, Response, Sense, TopBottomPanel, Ui, pos2, vec2};

use super::RIGHT_MARGIN;
use crate::{
    app::{Cx, history::clock, icons, widgets},
    view::history::timeline::{TimeAxis, TimeWindow},
    workspace::{Ability, Command, history},
};

const STRIP_HEIGHT: f32 = 25.0;
const STRIP_MARGIN: Margin = Margin::symmetric(8, 0);
const STRIP_GAP: f32 = 4.0;

/// The slider takes the pointer over more than the height of its rail.
const SLIDER_HEIGHT: f32 = 21.0;
const RAIL_HEIGHT: f32 = 7.0;
const RAIL_ROUNDING: f32 = 3.0;
const LIT_OPACITY: f32 = 0.3;
const KNOB_RADIUS: f32 = 5.0;

/// While a widget along this axis is pressed, takes the playhead to the frame under the pointer.
pub fn scrub(response: &Response, axis: TimeAxis, cx: &mut Cx) {
    let Some(pointer) = response.interact_pointer_pos() else {
        return;
    };
    let run = &cx.workspace.run;
    let frame = axis.frame_at(pointer.x).min(run.history().end());
    // Seeking also pauses, so a playing run is sent even to where it is.
    if frame != run.playhead() || run.is_playing() {
        cx.send(Command::Seek(frame));
    }
}

/// A thin strip under the panels, for the workspaces that have no timeline.
pub fn scrubber(ctx: &egui::Context, cx: &mut Cx) {
    let background = egui::Frame::new()
        .fill(cx.palette.panel.into())
        .inner_margin(STRIP_MARGIN);
    let strip = TopBottomPanel::bottom("scrubber")
        .frame(background)
        .exact_height(STRIP_HEIGHT);
    strip.show(ctx, |ui| {
        ui.horizontal_centered(|ui| {
            ui.spacing_mut().item_spacing.x = STRIP_GAP;
            clock::menu(ui, cx);
            resume_button(ui, cx);
            run_slider(ui, 0..cx.workspace.run.playhead(), cx);
        });
    });
}

pub fn resume_button(ui: &mut Ui, cx: &mut Cx) {
    let is_in_past = !cx.workspace.run.is_at_end();
    let icon = |ui: &mut Ui| widgets::icon_button(ui, icons::GIT_BRANCH, tr!("timeline-resume"));
    let button = widgets::needing(ui, Ability::Act, cx, |ui| ui.add_enabled(is_in_past, icon));
    if button.clicked() {
        cx.send(history::Command::ResumeHere);
    }
}

/// A slider over all the frames, with some of them lit. It takes the rest of its row.
pub fn run_slider(ui: &mut Ui, lit: Range<u32>, cx: &mut Cx) {
    let run = &cx.workspace.run;
    let size = vec2(ui.available_width() - RIGHT_MARGIN, SLIDER_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    widgets::name(&response, &tr!("timeline-whole"));
    let axis = TimeAxis {
        window: TimeWindow::between(run.history().start(), run.history().end()),
        left: rect.left(),
        width: rect.width(),
    };

    let rail = rect.shrink2(vec2(0.0, (SLIDER_HEIGHT - RAIL_HEIGHT) / 2.0));
    let lit_rail = Rect::from_x_y_ranges(axis.x_of(lit.start)..=axis.x_of(lit.end), rail.y_range());
    let knob = pos2(axis.x_of(run.playhead()), rect.center().y);
    let accent = cx.palette.accent;
    let painter = ui.painter();
    painter.rect_filled(rail, RAIL_ROUNDING, cx.palette.raised);
    painter.rect_filled(lit_rail, RAIL_ROUNDING, accent.faded(LIT_OPACITY));
    painter.circle_filled(knob, KNOB_RADIUS, accent);

    let response = response.on_hover_text(tr!("timeline-whole"));
    scrub(&response, axis, cx);
}
