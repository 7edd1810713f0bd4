//! The frame rate, the step and the memory cap, and signs that time or memory is running short.

use std::ops::RangeInclusive;

use egui::{DragValue, Ui};

use crate::{
    app::{Cx, icons, names, widgets},
    frame::{Action, SystemChange},
    scene::Edit,
    view::history::{frame_rate_choices, run_signs},
    workspace::{Ability, Command, Panel},
};

const LONG_FRAME_SECONDS: f64 = 0.25;
const STEPS_A_SECOND: RangeInclusive<f64> = 1.0..=1000.0;
const SUB_STEPS: RangeInclusive<u32> = 1..=100;
const CAP_MEGABYTES: RangeInclusive<u32> = 16..=65_536;
const MEGABYTE: usize = 1 << 20;

pub fn menu(ui: &mut Ui, cx: &mut Cx) {
    let button = widgets::icon_button(ui, icons::GEAR, tr!("clock-title"));
    widgets::flyout(&button, |ui| {
        widgets::form(ui, "clock", |ui| {
            step_fields(ui, cx);
            memory_cap_field(ui, cx);
        });
        long_frame_button(ui, cx);
    });
}

/// These are the scene's own settings.
fn step_fields(ui: &mut Ui, cx: &mut Cx) {
    let mut settings = cx.workspace.scene().settings.clone();

    let rates = frame_rate_choices(settings.frame_rate);
    widgets::field(ui, tr!("clock-rate"), tr!("clock-rate-tip"), |ui| {
        widgets::needing(ui, Ability::Build, cx, |ui| {
            widgets::choice(ui, "rate", &mut settings.frame_rate, rates)
        });
    });

    // The step is shown as a fraction, such as 1 / 60.
    let mut steps_a_second = settings.fixed_time_step.recip();
    let step = widgets::drag(&mut steps_a_second, 1.0)
        .range(STEPS_A_SECOND)
        .prefix("1 / ");
    let step_response = widgets::field(ui, "fixedTimeStep", tr!("clock-step-tip"), |ui| {
        widgets::needing(ui, Ability::Build, cx, |ui| ui.add(step))
    });
    if step_response.changed() {
        settings.fixed_time_step = steps_a_second.recip();
    }

    let sub_steps = DragValue::new(&mut settings.max_sub_steps)
        .speed(0.1)
        .range(SUB_STEPS)
        .clamp_existing_to_range(false);
    widgets::field(ui, "maxSubSteps", tr!("clock-sub-steps-tip"), |ui| {
        widgets::needing(ui, Ability::Build, cx, |ui| ui.add(sub_steps));
    });

    if settings != cx.workspace.scene().settings {
        cx.send(Edit::SetSettings(settings));
    }
}

fn memory_cap_field(ui: &mut Ui, cx: &mut Cx) {
    let preferences = &cx.workspace.preferences;
    let used = cx.workspace.run.memory_used() / MEGABYTE;
    let mut cap = preferences.memory_cap;
    let cap_value = DragValue::new(&mut cap)
        .speed(8.0)
        .range(CAP_MEGABYTES)
        .suffix(" MB")
        .update_while_editing(false);
    widgets::field(ui, tr!("clock-cap"), tr!("clock-cap-tip"), |ui| {
        ui.add(cap_value);
        ui.weak(tr!("clock-used", megabytes = used));
    });
    if cap != preferences.memory_cap {
        cx.send(preferences.changed(|changed| changed.memory_cap = cap));
    }
}

fn long_frame_button(ui: &mut Ui, cx: &mut Cx) {
    let button = widgets::needing(ui, Ability::Act, cx, |ui| {
        ui.button(tr!("clock-long-frame"))
    });
    if button.on_hover_text(tr!("clock-long-frame-tip")).clicked() {
        let long_frame = SystemChange::LongFrame(LONG_FRAME_SECONDS);
        cx.send(Command::Act(Action::System(long_frame)));
        cx.send(Command::Step);
    }
}

/// Pills for the top bar.
pub fn signs(ui: &mut Ui, cx: &mut Cx) {
    let run = &cx.workspace.run;
    for sign in run_signs(run) {
        widgets::pill(ui, sign.text, cx.palette.warning).on_hover_text(sign.tooltip);
    }
    if run.breakpoints.reached.is_some() {
        link_to_panel(ui, tr!("breakpoint-reached"), Panel::Breakpoints, cx);
    }
    // An outdated run has a sign of its own, and the bar has no room for both.
    if run.old.is_some() && !run.is_outdated() {
        link_to_panel(ui, tr!("what-if-on"), Panel::WhatIf, cx);
    }
}

fn link_to_panel(ui: &mut Ui, text: String, panel: Panel, cx: &mut Cx) {
    let (_, tip) = names::of_panel(panel);
    let pill = widgets::pill(ui, text, cx.palette.note).on_hover_text(tip.to_string());
    if pill.clicked() {
        cx.send(Command::Show(panel));
    }
}
