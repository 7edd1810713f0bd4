//! The Callbacks panel: the running log, under its arrows, its filters and its search.

use std::cell::RefCell;

use egui::{Align, Button, Layout, Response, RichText, TextWrapMode, Ui, vec2};

use super::log_list::LogList;
use crate::{
    app::{Cx, icons, widgets},
    rules::Callback,
    view::history::{self, Direction, Filter, RunningLog},
    workspace::Ability,
};

const BUTTON_GAP: f32 = 2.0;
/// Of the switches for the four kinds of callback.
const SWITCH_PADDING: f32 = 4.0;
const SWITCH_TEXT_SIZE: f32 = 11.0;
const SWITCHED_OFF_OPACITY: f32 = 0.6;
const LEAST_SEARCH_WIDTH: f32 = 150.0;
const MOST_CHOICE_WIDTH: f32 = 125.0;

#[derive(Default)]
pub struct CallbacksPanel {
    /// The menus are the first to need it in each frame, and are lent the panel only to read.
    pub log: RefCell<RunningLog>,
    list: LogList,
}

impl CallbacksPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let log = self.log.get_mut();
        let filter_before = log.filter.clone();
        ui.spacing_mut().item_spacing.y = BUTTON_GAP;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = BUTTON_GAP;
            arrows(ui, log, cx);
            let found = log.found();
            filters(ui, &mut log.filter, cx);
            search(ui, &mut log.filter, found);
        });
        self.list.show(ui, log, cx);
        if log.filter != filter_before {
            self.list.follow();
            ui.ctx().request_repaint();
        }
    }
}

fn arrows(ui: &mut Ui, log: &RunningLog, cx: &mut Cx) {
    touch_button(ui, log, Direction::Backwards, cx);
    callback_button(ui, log, Direction::Backwards, cx);
    callback_button(ui, log, Direction::Forwards, cx);
    touch_button(ui, log, Direction::Forwards, cx);
}

fn filters(ui: &mut Ui, filter: &mut Filter, cx: &Cx) {
    ui.spacing_mut().button_padding.x = SWITCH_PADDING;
    for (callback, is_on) in Callback::ALL.into_iter().zip(&mut filter.kinds) {
        kind_switch(ui, callback, is_on, cx);
    }
    unheard_switch(ui, &mut filter.silent, cx);

    let whose = history::whose_choices(cx.workspace, filter.whose);
    short_choice(ui, "whose", &mut filter.whose, whose).on_hover_text(tr!("log-whose-tip"));
    let handlers = history::handler_choices(cx.workspace, &filter.handler);
    short_choice(ui, "handler", &mut filter.handler, handlers);
    widgets::choice(ui, "verdict", &mut filter.fate, history::fate_choices());
}

/// A long title is cut short, so that choosing it does not push the search out of the bar.
fn short_choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    id: &str,
    value: &mut T,
    all: Vec<(T, String)>,
) -> Response {
    let choice = ui.allocate_ui(vec2(MOST_CHOICE_WIDTH, widgets::ROW_HEIGHT), |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        widgets::choice(ui, id, value, all)
    });
    choice.inner
}

/// It takes the rest of its line. From the right, so that the field has what the others leave.
fn search(ui: &mut Ui, filter: &mut Filter, found: usize) {
    let size = vec2(
        ui.available_size_before_wrap().x.max(LEAST_SEARCH_WIDTH),
        widgets::ROW_HEIGHT,
    );
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        // A scope, so that the field keeps its id, and with it the keyboard, as these come and go.
        ui.scope(|ui| {
            if !filter.is_narrowed() {
                return;
            }
            if widgets::icon_button(ui, icons::X, tr!("log-clear")).clicked() {
                *filter = Filter {
                    silent: filter.silent,
                    ..Filter::default()
                };
            }
            ui.label(
                RichText::new(tr!("log-found", count = found))
                    .size(SWITCH_TEXT_SIZE)
                    .weak(),
            );
        });
        let field = widgets::search_field(ui, &mut filter.search, tr!("log-search"));
        widgets::name(&field, &tr!("log-search"));
    });
}

fn touch_button(ui: &mut Ui, log: &RunningLog, direction: Direction, cx: &mut Cx) {
    let (icon, label) = match direction {
        Direction::Backwards => (icons::CARET_DOUBLE_LEFT, tr!("callback-previous-touch")),
        Direction::Forwards => (icons::CARET_DOUBLE_RIGHT, tr!("callback-next-touch")),
    };
    if widgets::icon_button(ui, icon, label).clicked() {
        cx.send(log.go_to_touch(cx.workspace, direction));
    }
}

fn callback_button(ui: &mut Ui, log: &RunningLog, direction: Direction, cx: &mut Cx) {
    let (icon, label) = match direction {
        Direction::Backwards => (icons::CARET_UP, tr!("callback-previous")),
        Direction::Forwards => (icons::CARET_DOWN, tr!("callback-next")),
    };
    let button = widgets::needing(ui, Ability::StopInsideFrame, cx, |ui| {
        widgets::icon_button(ui, icon, label)
    });
    if button.clicked() {
        cx.send(log.go_to_callback(cx.workspace, direction));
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

/// It has their count, so that a log without them is not taken for all that happened.
fn unheard_switch(ui: &mut Ui, is_on: &mut bool, cx: &Cx) {
    let count = cx.workspace.run.history().callbacks().unheard();
    let text = format!(
        "{} {}",
        icons::BELL_SLASH,
        tr!("log-unheard", count = count)
    );
    let button = Button::new(RichText::new(text).size(SWITCH_TEXT_SIZE)).selected(*is_on);
    if ui
        .add(button.frame(*is_on))
        .on_hover_text(tr!("callback-silent"))
        .clicked()
    {
        *is_on = !*is_on;
    }
}
