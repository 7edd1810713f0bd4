//! A list of handlers without code, each on a card: its trigger, its conditions and its deeds.

use egui::{DragValue, TextWrapMode, Ui, vec2};

use super::forms;
use crate::{
    app::{Cx, icons, widgets},
    rules::RuleSet,
    scene::{Conditions, Deed, Handler, Trigger},
    view::inspector::{Condition, addable_deeds, deed_field, has_listener_number, triggers},
};

/// A button on a card that changes the list.
enum CardButton {
    RunEarlier,
    Remove,
}

/// Greyed, unless the scene can be edited.
pub fn list(ui: &mut Ui, handlers: &mut Vec<Handler>, cx: &mut Cx) {
    widgets::buildable(ui, cx.workspace, |ui| {
        let mut clicked = None;
        for (index, handler) in handlers.iter_mut().enumerate() {
            let is_first = index == 0;
            if let Some(button) = ui
                .push_id(index, |ui| card(ui, handler, is_first, cx))
                .inner
            {
                clicked = Some((index, button));
            }
        }
        match clicked {
            Some((index, CardButton::RunEarlier)) => handlers.swap(index - 1, index),
            Some((index, CardButton::Remove)) => {
                handlers.remove(index);
            }
            None => {}
        }
        let add = ui.button(format!("{} {}", icons::PLUS, tr!("handler-add")));
        if add.on_hover_text(tr!("handler-add-tip")).clicked() {
            handlers.push(Handler::default());
        }
    });
}

fn card(ui: &mut Ui, handler: &mut Handler, is_first: bool, cx: &mut Cx) -> Option<CardButton> {
    let rules = cx.workspace.scene().rules;
    let mut clicked = None;
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
        ui.horizontal(|ui| {
            trigger(ui, handler, rules);
            add_condition_menu(ui, &mut handler.when, rules);
            if !is_first
                && widgets::icon_button(ui, icons::ARROW_UP, tr!("handler-earlier")).clicked()
            {
                clicked = Some(CardButton::RunEarlier);
            }
            if widgets::icon_button(ui, icons::TRASH, tr!("handler-remove")).clicked() {
                clicked = Some(CardButton::Remove);
            }
        });
        for condition in Condition::ALL {
            condition_row(ui, condition, &mut handler.when, cx);
        }
        deed_rows(ui, &mut handler.then, cx);
        add_deed_menu(ui, &mut handler.then, rules);
    });
    clicked
}

fn trigger(ui: &mut Ui, handler: &mut Handler, rules: RuleSet) {
    widgets::tick(ui, &mut handler.enabled, &tr!("handler-enabled"));
    let choices = triggers(handler.on, rules);
    widgets::choice(ui, "on", &mut handler.on, choices).on_hover_text(tr!("handler-on-tip"));
    if let Trigger::Frame(frame) = &mut handler.on {
        let frame = DragValue::new(frame).range(1..=u32::MAX);
        ui.add(frame.clamp_existing_to_range(false));
    }
    if has_listener_number(handler, rules) {
        let number = DragValue::new(&mut handler.listener).prefix("#");
        ui.add(number.speed(0.05))
            .on_hover_text(tr!("handler-listener-tip"));
    }
}

fn add_condition_menu(ui: &mut Ui, when: &mut Conditions, rules: RuleSet) {
    let menu = ui.menu_button(tr!("handler-if"), |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for condition in Condition::ALL {
            let is_set = condition.input(when, rules).is_some();
            if !is_set && ui.button(condition.title()).clicked() {
                condition.add_to(when);
                ui.close_menu();
            }
        }
    });
    menu.response.on_hover_text(tr!("handler-if-tip"));
}

/// Nothing, unless the condition is set.
fn condition_row(ui: &mut Ui, condition: Condition, when: &mut Conditions, cx: &mut Cx) {
    let Some(input) = condition.input(when, cx.workspace.scene().rules) else {
        return;
    };
    let title = condition.title();
    let remove = ui.horizontal(|ui| {
        ui.weak(&title);
        forms::input(ui, input, &title, cx);
        widgets::icon_button(ui, icons::X, tr!("handler-drop-condition"))
    });
    if remove.inner.clicked() {
        condition.remove_from(when);
    }
}

fn deed_rows(ui: &mut Ui, deeds: &mut Vec<Deed>, cx: &mut Cx) {
    let mut removed = None;
    for (index, deed) in deeds.iter_mut().enumerate() {
        let field = deed_field(deed);
        ui.horizontal(|ui| {
            ui.label(&field.name);
            ui.push_id(index, |ui| forms::inputs_of(ui, field, cx));
            if widgets::icon_button(ui, icons::X, tr!("deed-remove")).clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        deeds.remove(index);
    }
}

fn add_deed_menu(ui: &mut Ui, deeds: &mut Vec<Deed>, rules: RuleSet) {
    ui.menu_button(format!("{} {}", icons::PLUS, tr!("deed-add")), |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for mut deed in addable_deeds(rules) {
            let name = deed_field(&mut deed).name;
            if ui.button(name).clicked() {
                deeds.push(deed);
                ui.close_menu();
            }
        }
    });
}
