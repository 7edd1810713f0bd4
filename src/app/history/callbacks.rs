//! The frame's callbacks in firing order, and stepping through them.

use egui::{Button, RichText, ScrollArea, Ui};

use super::{breakpoints::subject_menu, lines};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    rules::Callback,
    view::history::{self, Direction, Filter, LogRow},
    workspace::{Ability, Command, Stamp, Workspace},
};

const BUTTON_GAP: f32 = 2.0;
/// Of the switches for the four kinds of callback.
const SWITCH_PADDING: f32 = 4.0;
const SWITCH_TEXT_SIZE: f32 = 11.0;
const SWITCHED_OFF_OPACITY: f32 = 0.6;

#[derive(Default)]
pub struct CallbacksPanel {
    filter: Filter,
    rows: Memo<(Stamp, Filter), Vec<LogRow>>,
    /// Where the run was stopped when the list was last shown.
    last_stop: Option<StopPlace>,
}

#[derive(Clone, Copy, PartialEq)]
struct StopPlace {
    frame: u32,
    callback: u32,
}

impl CallbacksPanel {
    pub fn rows(&mut self, workspace: &Workspace) -> &[LogRow] {
        let run = &workspace.run;
        let key = (workspace.stamp(), self.filter.clone());
        self.rows.get(key, || {
            history::rows(run.whole_frame(), &self.filter, run.callback())
        })
    }

    pub fn go_to_next(&self, workspace: &Workspace) -> Command {
        history::go_to_callback(workspace, &self.filter, Direction::Forwards)
    }

    pub fn go_to_previous(&self, workspace: &Workspace) -> Command {
        history::go_to_callback(workspace, &self.filter, Direction::Backwards)
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| self.tool_bar(ui, cx));

        let run = &cx.workspace.run;
        let frame = run.whole_frame();
        let stop = run.callback().map(|callback| StopPlace {
            frame: run.playhead(),
            callback,
        });
        let is_new_stop = stop.is_some() && stop != self.last_stop;
        if is_new_stop {
            self.last_stop = stop;
        }

        let rows = self.rows(cx.workspace);
        if rows.is_empty() {
            widgets::hint(ui, history::empty_list_hint(frame, &self.filter));
            return;
        }
        let is_stop = |row: &LogRow| row.is_callback(frame, run.callback());
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if is_new_stop && let Some(index) = rows.iter().position(is_stop) {
            // The row before it stays in view too.
            let top_row = index.saturating_sub(1);
            list = list.vertical_scroll_offset(top_row as f32 * widgets::ROW_HEIGHT);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                lines::show(ui, frame, *row, is_stop(row), cx);
            }
        });
    }

    fn tool_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.x = BUTTON_GAP;
        self.touch_button(ui, Direction::Backwards, cx);
        self.callback_button(ui, Direction::Backwards, cx);
        self.callback_button(ui, Direction::Forwards, cx);
        self.touch_button(ui, Direction::Forwards, cx);
        ui.separator();

        ui.spacing_mut().button_padding.x = SWITCH_PADDING;
        for (callback, is_on) in Callback::ALL.into_iter().zip(&mut self.filter.kinds) {
            kind_switch(ui, callback, is_on, cx);
        }
        let silent = self.filter.silent;
        if widgets::icon_toggle(ui, icons::BELL_SLASH, tr!("callback-silent"), silent).clicked() {
            self.filter.silent = !silent;
        }
        subject_menu(ui, "callbacks", &mut self.filter.subject, cx);
    }

    fn touch_button(&self, ui: &mut Ui, direction: Direction, cx: &mut Cx) {
        let (icon, label) = match direction {
            Direction::Backwards => (icons::CARET_DOUBLE_LEFT, tr!("callback-previous-touch")),
            Direction::Forwards => (icons::CARET_DOUBLE_RIGHT, tr!("callback-next-touch")),
        };
        if widgets::icon_button(ui, icon, label).clicked() {
            cx.send(history::go_to_touch(cx.workspace, &self.filter, direction));
        }
    }

    fn callback_button(&self, ui: &mut Ui, direction: Direction, cx: &mut Cx) {
        let (icon, label) = match direction {
            Direction::Backwards => (icons::CARET_UP, tr!("callback-previous")),
            Direction::Forwards => (icons::CARET_DOWN, tr!("callback-next")),
        };
        let button = widgets::needing(ui, Ability::StopInsideFrame, cx, |ui| {
            widgets::icon_button(ui, icon, label)
        });
        if button.clicked() {
            cx.send(history::go_to_callback(
                cx.workspace,
                &self.filter,
                direction,
            ));
        }
    }
}

/// Shows or hides one kind of callback.
fn kind_switch(ui: &mut Ui, callback: Callback, is_on: &mut bool, cx: &Cx) {
    let rules = cx.workspace.scene().rules;
    let color = if *is_on {
        history::callback_color(callback, cx.palette)
    } else {
        cx.palette.weak.faded(SWITCHED_OFF_OPACITY)
    };
    let text = RichText::new(history::short_name(callback, rules))
        .size(SWITCH_TEXT_SIZE)
        .color(color);
    let tip = tr!("callback-kind-tip", name = callback.name_under(rules));
    let response = ui.add(Button::new(text).frame(*is_on)).on_hover_text(tip);
    if response.clicked() {
        *is_on = !*is_on;
    }
}
