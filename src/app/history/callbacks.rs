//! The Callbacks panel: the running log, under its arrows, its filters and its search.

use std::cell::RefCell;

use egui::{Button, RichText, Ui, vec2};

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
const LEAST_SEARCH_WIDTH: f32 = 110.0;
const CLEAR_BUTTON_ROOM: f32 = 28.0;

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
            filters(ui, &mut log.filter, cx);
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
    widgets::choice(ui, "whose", &mut filter.whose, whose).on_hover_text(tr!("log-whose-tip"));
    let handlers = history::handler_choices(cx.workspace, &filter.handler);
    widgets::choice(ui, "handler", &mut filter.handler, handlers);
    widgets::choice(ui, "verdict", &mut filter.fate, history::fate_choices());

    let width = (ui.available_size_before_wrap().x - CLEAR_BUTTON_ROOM).max(LEAST_SEARCH_WIDTH);
    ui.allocate_ui(vec2(width, widgets::ROW_HEIGHT), |ui| {
        let field = widgets::search_field(ui, &mut filter.search, tr!("log-search"));
        widgets::name(&field, &tr!("log-search"));
    });
    if filter.is_narrowed() && widgets::icon_button(ui, icons::X, tr!("log-clear")).clicked() {
        *filter = Filter {
            silent: filter.silent,
            ..Filter::default()
        };
    }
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
