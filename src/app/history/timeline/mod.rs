//! The Timeline panel. From the top: a tool bar, a ruler, the plot if it is on, the pairs' lanes and
//! the watched fields'. All but the first share one axis of frames, with the playhead across them.
//!
//! What they show is worked out in [`crate::view::history::timeline`].

mod field_lane;
mod lane;
mod plot;
mod ruler;
mod scrubbing;

use egui::{Rect, ScrollArea, Stroke, Ui, UiBuilder, vec2};
pub use scrubbing::scrubber;

use super::clock;
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    view::history::timeline::{LaneListKey, LaneView, TimeAxis, TimeWindow, listed_lanes},
    workspace::history::Command,
};

/// The column at the left, for the names of the lanes. The axis begins after it.
const NAME_WIDTH: f32 = 160.0;
/// The hint that stands in for the lanes keeps to that column, clear of the playhead.
const HINT_WIDTH: f32 = NAME_WIDTH - 8.0;
/// Free to the right of the axis, and of the slider above it.
const RIGHT_MARGIN: f32 = 6.0;
const BUTTON_GAP: f32 = 2.0;
/// What the tool bar's five buttons take, with their gaps.
const BUTTONS_WIDTH: f32 = 125.0;
const PLAYHEAD_WIDTH: f32 = 1.5;

#[derive(Default)]
pub struct TimelinePanel {
    window: TimeWindow,
    /// The indices of the lanes that are listed.
    listed: Memo<LaneListKey, Vec<usize>>,
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let run = &cx.workspace.run;
        ui.horizontal(|ui| self.tool_bar(ui, cx));

        self.window.follow(run.playhead(), run.is_playing());
        let area = ui.available_rect_before_wrap();
        let axis = self.axis_across(area);

        ui.spacing_mut().item_spacing.y = 0.0;
        ruler::show(ui, axis, cx);
        if cx.workspace.history.plot.is_on {
            plot::show(ui, axis, cx);
        }
        let pairs_area = watched_fields(ui, axis, cx);
        ui.scope_builder(UiBuilder::new().max_rect(pairs_area), |ui| {
            ui.shrink_clip_rect(pairs_area);
            self.lanes(ui, axis, cx);
        });

        let playhead_x = axis.x_of(run.playhead());
        let stroke = Stroke::new(PLAYHEAD_WIDTH, cx.palette.accent);
        ui.painter().vline(playhead_x, area.y_range(), stroke);
    }

    fn axis_across(&self, area: Rect) -> TimeAxis {
        TimeAxis {
            window: self.window,
            left: area.left() + NAME_WIDTH,
            width: (area.width() - NAME_WIDTH - RIGHT_MARGIN).max(1.0),
        }
    }

    fn tool_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.x = BUTTON_GAP;
        clock::menu(ui, cx);
        plot_button(ui, cx);
        self.zoom_buttons(ui, cx.workspace.run.playhead());
        scrubbing::resume_button(ui, cx);

        // The slider begins where the axis does, and lights the part of the run that is in view.
        ui.add_space(NAME_WIDTH - BUTTONS_WIDTH);
        let in_view = self.window.first_frame()..self.window.last_frame();
        scrubbing::run_slider(ui, in_view, cx);
    }

    fn zoom_buttons(&mut self, ui: &mut Ui, playhead: u32) {
        if widgets::icon_button(ui, icons::MAGNIFYING_GLASS_MINUS, tr!("timeline-wider")).clicked()
        {
            self.window.zoom_out(playhead);
        }
        if widgets::icon_button(ui, icons::MAGNIFYING_GLASS_PLUS, tr!("timeline-closer")).clicked()
        {
            self.window.zoom_in(playhead);
        }
    }

    fn lanes(&mut self, ui: &mut Ui, axis: TimeAxis, cx: &mut Cx) {
        let workspace = cx.workspace;
        let history = workspace.run.history();
        let frames = axis.frames();
        let key = LaneListKey::of(workspace, &frames);
        let listed = self.listed.get(key, || listed_lanes(workspace, &frames));
        if listed.is_empty() {
            ui.allocate_ui(vec2(HINT_WIDTH, 0.0), |ui| {
                widgets::hint(ui, tr!("timeline-empty"));
            });
        }

        // A drag in a lane moves the playhead, so it must not scroll too.
        let list = ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .drag_to_scroll(false);
        list.show_rows(ui, lane::HEIGHT, listed.len(), |ui, visible| {
            for &index in &listed[visible] {
                // The list can be a few frames old, and a lane may have been dropped since.
                if let Some(lane) = history.lanes().all.get(index) {
                    lane::show(ui, axis, &LaneView::of(workspace, lane, &frames), cx);
                }
            }
        });
    }
}

/// They stay in view at the bottom, however the pairs' lanes scroll. Gives the room that is left.
fn watched_fields(ui: &mut Ui, axis: TimeAxis, cx: &mut Cx) -> Rect {
    let mut rest = ui.available_rect_before_wrap();
    // If they don't all fit, the newest are shown.
    for field in cx.workspace.history.watched.iter().rev() {
        if rest.height() < field_lane::HEIGHT {
            break;
        }
        let (above, row) = rest.split_top_bottom_at_y(rest.bottom() - field_lane::HEIGHT);
        field_lane::show(ui, row, axis, field, cx);
        rest = above;
    }
    rest
}

fn plot_button(ui: &mut Ui, cx: &mut Cx) {
    let is_on = cx.workspace.history.plot.is_on;
    if widgets::icon_toggle(ui, icons::CHART_LINE, tr!("timeline-plot"), is_on).clicked() {
        cx.send(Command::Plot(!is_on));
    }
}
