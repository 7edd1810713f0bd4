//! The frame rate, the step and the memory cap, and signs that time or memory is running short.

use egui::Ui;

use crate::{
    app::{Cx, icons, widgets},
    frame::{Action, SystemChange},
    scene::Edit,
    timeline::Shortfall,
    workspace::{Command, Panel},
};

const LONG_FRAME: f64 = 0.25;

pub fn menu(ui: &mut Ui, cx: &mut Cx) {
    let button = widgets::icon_button(ui, icons::GEAR, tr!("clock-title"));
    widgets::flyout(&button, |ui| {
        let (mut settings, preferences) = (
            cx.workspace.scene().settings.clone(),
            &cx.workspace.preferences,
        );
        let mut cap = preferences.memory_cap;
        widgets::form(ui, "clock", |ui| {
            let rates = [15.0, 20.0, 30.0, 60.0, 90.0, 120.0, 144.0]
                .map(Some)
                .into_iter()
                .chain(settings.frame_rate.filter(|it| it.fract() != 0.0).map(Some));
            let rates = [(None, tr!("clock-locked"))]
                .into_iter()
                .chain(rates.map(|rate| (rate, format!("{} fps", rate.unwrap_or_default()))));
            widgets::field(ui, tr!("clock-rate"), tr!("clock-rate-tip"), |ui| {
                widgets::choice(ui, "rate", &mut settings.frame_rate, rates)
            });
            let mut per_second = settings.fixed_time_step.recip();
            if widgets::field(ui, "fixedTimeStep", tr!("clock-step-tip"), |ui| {
                ui.add(
                    widgets::drag(&mut per_second, 1.0)
                        .range(1.0..=1000.0)
                        .prefix("1 / "),
                )
                .changed()
            }) {
                settings.fixed_time_step = per_second.recip();
            }
            widgets::field(ui, "maxSubSteps", tr!("clock-sub-steps-tip"), |ui| {
                ui.add(
                    egui::DragValue::new(&mut settings.max_sub_steps)
                        .speed(0.1)
                        .range(1..=100)
                        .clamp_existing_to_range(false),
                )
            });
            let used = cx.workspace.run.memory_used() >> 20;
            widgets::field(ui, tr!("clock-cap"), tr!("clock-cap-tip"), |ui| {
                ui.add(
                    egui::DragValue::new(&mut cap)
                        .speed(8.0)
                        .range(16..=65_536)
                        .suffix(" MB")
                        .update_while_editing(false),
                );
                ui.weak(tr!("clock-used", megabytes = used));
            });
        });
        if ui
            .button(tr!("clock-long-frame"))
            .on_hover_text(tr!("clock-long-frame-tip"))
            .clicked()
        {
            cx.send(Command::Act(Action::System(SystemChange::LongFrame(
                LONG_FRAME,
            ))));
            cx.send(Command::Step);
        }
        if settings != cx.workspace.scene().settings {
            cx.send(Edit::SetSettings(settings));
        }
        if cap != preferences.memory_cap {
            cx.send(preferences.changed(|it| it.memory_cap = cap));
        }
    });
}

pub fn signs(ui: &mut Ui, cx: &mut Cx) {
    let (run, palette) = (&cx.workspace.run, cx.palette);
    let (system, shown) = (run.frame().system(), run.whole_frame().number());
    let lag = (system.accumulator > 2.0 * system.fixed_time_step).then(|| {
        (
            tr!(
                "clock-behind",
                milliseconds = (system.accumulator * 1e3).round()
            ),
            tr!("clock-behind-tip"),
        )
    });
    let shortfall = run.shortfall().map(|shortfall| match shortfall {
        Shortfall::Thinned(spacing) => (
            tr!("clock-thinned"),
            tr!("clock-thinned-tip", frames = spacing),
        ),
        Shortfall::Dropped(start) => (
            tr!("clock-dropped"),
            tr!("clock-dropped-tip", frame = start),
        ),
    });
    let catching_up = (shown + 60 < run.playhead()).then(|| {
        (
            tr!("clock-catching-up", frame = shown),
            tr!("clock-catching-up-tip"),
        )
    });
    for (text, tip) in lag.into_iter().chain(shortfall).chain(catching_up) {
        widgets::pill(ui, text, palette.warning).on_hover_text(tip);
    }
    for (is_so, text, panel) in [
        (
            run.breakpoints.reached.is_some(),
            tr!("breakpoint-reached"),
            Panel::Breakpoints,
        ),
        (run.old.is_some(), tr!("what-if-on"), Panel::WhatIf),
    ] {
        if is_so
            && widgets::pill(ui, text, palette.note)
                .on_hover_text(crate::app::names::of_panel(panel).1.to_string())
                .clicked()
        {
            cx.send(Command::Show(panel));
        }
    }
}
