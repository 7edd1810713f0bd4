//! The running log as a list that follows the playhead.
//!
//! It scrolls by whole rows, with a bar of its own. egui's scroll area counts in `f32` points, which
//! can't tell neighbouring rows apart once there are a million.

use std::ops::Range;

use egui::{Align2, Rect, Response, Sense, Ui, UiBuilder, pos2, vec2};

use super::lines::{self, ROW_HEIGHT, RowState};
use crate::{
    app::{Cx, icons, widgets},
    timeline::LoggedCallback,
    view::history::{
        HandlerChoice, LogRow, Naming, RunningLog, Sentence, Whose, handler_with_line, show_handler,
    },
    workspace::{Command, Item, Panel, Request, history},
};

/// Of the panel's lower margin. At the usual height that makes room for one more row.
const MARGIN_TAKEN: f32 = 4.0;
const BAR_WIDTH: f32 = 10.0;
const THUMB_MARGIN: f32 = 2.0;
const LEAST_THUMB_HEIGHT: f32 = 20.0;
const THUMB_OPACITY: f32 = 0.5;
const FOLLOW_BUTTON_SIZE: egui::Vec2 = vec2(170.0, 22.0);

#[derive(Default)]
pub struct LogList {
    /// The row at the top.
    top: usize,
    /// The user has scrolled, and the list stays where they put it.
    is_left_alone: bool,
    /// In points: what the wheel has turned that is less than a row.
    unspent_scroll: f32,
    last_moment: Option<Moment>,
    /// How far down the list the row that was just clicked is. It stays under the pointer, though
    /// rows above it come and go as the playhead moves.
    clicked_offset: Option<usize>,
}

/// When this changes the user has moved the playhead, and wants to see where it is.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    Playing,
    Paused { frame: u32, opened: Option<u32> },
}

impl LogList {
    pub fn follow(&mut self) {
        self.is_left_alone = false;
        self.last_moment = None;
    }

    pub fn show(&mut self, ui: &mut Ui, log: &mut RunningLog, cx: &mut Cx) {
        if let Some(hint) = log.hint(cx.workspace) {
            widgets::hint(ui, hint);
        }
        let mut area = ui.available_rect_before_wrap();
        area.max.y += MARGIN_TAKEN;
        let (list, bar) = area.split_left_right_at_x(area.right() - BAR_WIDTH);
        let room = ((area.height() / ROW_HEIGHT) as usize).max(1);
        let last_top = log.len().saturating_sub(room);

        self.keep_up(log, room, cx);
        self.turn_wheel(ui, area);
        self.scroll_bar(ui, bar, room, log.len(), cx);
        self.top = self.top.min(last_top);

        let shown = self.top..log.len().min(self.top + room);
        let mut rows_ui = ui.new_child(UiBuilder::new().max_rect(list));
        rows_ui.shrink_clip_rect(list);
        rows_ui.spacing_mut().item_spacing.y = 0.0;
        self.rows(&mut rows_ui, log, shown.clone(), cx);

        let playhead = log.playhead_rows();
        let shows_playhead = shown.start < playhead.end.max(1) && playhead.start <= shown.end;
        if self.is_left_alone && !shows_playhead {
            self.follow_button(ui, list);
        }
        // Scrolling down to the newest row takes up following again.
        if cx.workspace.run.is_playing() && self.top == last_top && shows_playhead {
            self.is_left_alone = false;
        }
    }

    fn keep_up(&mut self, log: &RunningLog, room: usize, cx: &Cx) {
        let run = &cx.workspace.run;
        let moment = if run.is_playing() {
            Moment::Playing
        } else {
            Moment::Paused {
                frame: run.whole_frame().number(),
                opened: log.opened(cx.workspace),
            }
        };
        if self.last_moment.replace(moment) != Some(moment) {
            self.is_left_alone = false;
        }
        let clicked_offset = self.clicked_offset.take();
        if self.is_left_alone {
            return;
        }

        match (log.opened_rows(cx.workspace), clicked_offset) {
            (Some(opened), _) => {
                if let Some(offset) = clicked_offset {
                    self.top = opened.start.saturating_sub(offset);
                }
                // Its details come into view as far as they can without pushing it out.
                self.top = self
                    .top
                    .max(opened.end.saturating_sub(room))
                    .min(opened.start);
            }
            // A row was closed, and stays where it is.
            (None, Some(_)) => self.is_left_alone = true,
            // What led up to the playhead is above it, so it goes at the bottom.
            (None, None) => self.top = log.playhead_rows().end.saturating_sub(room),
        }
    }

    fn turn_wheel(&mut self, ui: &Ui, area: Rect) {
        if !ui.rect_contains_pointer(area) {
            return;
        }
        self.unspent_scroll += ui.input(|input| input.smooth_scroll_delta.y);
        let rows = (self.unspent_scroll / ROW_HEIGHT).trunc();
        if rows != 0.0 {
            self.unspent_scroll -= rows * ROW_HEIGHT;
            self.top = self.top.saturating_add_signed(-rows as isize);
            self.is_left_alone = true;
        }
    }

    fn scroll_bar(&mut self, ui: &Ui, bar: Rect, room: usize, length: usize, cx: &Cx) {
        if length <= room {
            return;
        }
        let last_top = (length - room) as f64;
        let thumb_height = (bar.height() * room as f32 / length as f32).max(LEAST_THUMB_HEIGHT);
        let travel = (bar.height() - thumb_height).max(1.0);
        let response = ui.interact(bar, ui.id().with("log bar"), Sense::click_and_drag());
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = (pointer.y - bar.top() - thumb_height / 2.0) / travel;
            self.top = (f64::from(share.clamp(0.0, 1.0)) * last_top).round() as usize;
            self.is_left_alone = true;
        }
        let down = (self.top as f64 / last_top).min(1.0) as f32 * travel;
        let thumb = Rect::from_min_size(
            pos2(bar.left(), bar.top() + down),
            vec2(BAR_WIDTH, thumb_height),
        );
        let color = cx.palette.weak.faded(THUMB_OPACITY);
        ui.painter()
            .rect_filled(thumb.shrink(THUMB_MARGIN), THUMB_MARGIN, color);
    }

    fn rows(&mut self, ui: &mut Ui, log: &mut RunningLog, shown: Range<usize>, cx: &mut Cx) {
        let workspace = cx.workspace;
        let mut naming = Naming::of(workspace);
        naming.stressed = log.stressed_words(workspace);
        let playhead = log.playhead_rows();
        let opened = log.opened_rows(workspace).map(|rows| rows.start);
        let mut new_top = None;
        for place in shown {
            let Some(row) = log.row(workspace, place) else {
                continue;
            };
            let state = RowState {
                is_marked: opened == Some(place),
                is_at_playhead: playhead.contains(&place),
                is_future: place >= playhead.end,
                has_frame_column: true,
            };
            let response = lines::show(ui, &naming, workspace.run.whole_frame(), &row, state, cx);
            match &row {
                LogRow::Callback(logged) => {
                    if response.clicked() {
                        cx.send(log.click(workspace, logged.frame, logged.number));
                        self.clicked_offset = Some(place - self.top);
                        if let Some(command) = show_handler(&logged.story, None) {
                            cx.send(command);
                        }
                    }
                    row_menu(&response, &naming, logged, log, cx);
                }
                LogRow::Fold(_) if response.clicked() => {
                    log.is_unfolded = !log.is_unfolded;
                    self.is_left_alone = log.is_unfolded;
                    new_top = Some(place);
                }
                _ => {}
            }
        }
        // What was brought out begins at the top, or it would be below the list's end.
        self.top = new_top.unwrap_or(self.top);
    }

    fn follow_button(&mut self, ui: &mut Ui, list: Rect) {
        let place = Align2::RIGHT_BOTTOM.align_size_within_rect(FOLLOW_BUTTON_SIZE, list);
        let label = format!("{} {}", icons::CROSSHAIR_SIMPLE, tr!("log-follow"));
        if ui.put(place, egui::Button::new(label)).clicked() {
            self.follow();
        }
    }
}

/// Narrows the log to what a row is about.
fn row_menu(
    response: &Response,
    naming: &Naming,
    logged: &LoggedCallback,
    log: &mut RunningLog,
    cx: &mut Cx,
) {
    response.context_menu(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let mut is_chosen = |title: String| {
            let is_clicked = ui.button(title).clicked();
            if is_clicked {
                ui.close_menu();
            }
            is_clicked
        };
        let nodes = logged.colliders.map(|id| naming.frame.component(id).node);
        let [a, b] = nodes.map(|node| naming.node_name(node));
        if is_chosen(tr!("log-only", what = tr!("log-pair", a = a, b = b))) {
            log.filter.whose = Whose::Pair(nodes);
        }
        for node in nodes {
            if is_chosen(tr!("log-only", what = naming.node_name(node))) {
                log.filter.whose = Whose::Node(node);
            }
        }
        for hearing in &logged.story.hearings {
            if is_chosen(tr!("log-only", what = handler_with_line(&hearing.handler))) {
                log.filter.handler = HandlerChoice::Only(hearing.handler.clone());
            }
        }
        if is_chosen(tr!("log-inspect")) {
            cx.send(history::Command::Visit(logged.frame, Some(logged.number)));
            cx.send(Command::Select(logged.colliders.map(Item::Collider).into()));
            cx.send(Command::Show(Panel::Inspector));
        }
        if is_chosen(tr!("log-copy")) {
            cx.send(Request::Copy(
                Sentence::of(naming, logged, cx.palette).in_full(),
            ));
        }
    });
}
