//! The list of breakpoints, and choosing whose callbacks are meant.

use std::hash::Hash;

use egui::{Button, ScrollArea, Ui};

use crate::{
    app::{Cx, icons, widgets},
    timeline::{Breakpoint, Subject},
    view::history::{
        BreakpointRow, breakpoint_offers, breakpoint_rows, callback_choices, probe_choices,
        subject_choices,
    },
    workspace::history::Command,
};

pub fn subject_menu(ui: &mut Ui, id: impl Hash, subject: &mut Subject, cx: &Cx) {
    let choices = subject_choices(cx.workspace, subject);
    widgets::choice(ui, id, subject, choices).on_hover_text(tr!("subject-tip"));
}

/// The widgets edit a copy of the list, which is sent if it ends up different.
pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let mut rows = breakpoint_rows(cx.workspace);
    ui.horizontal(|ui| add_buttons(ui, &mut rows, cx));
    if rows.is_empty() {
        widgets::hint(ui, tr!("breakpoint-empty"));
    }

    let mut kept = Vec::new();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, mut row) in rows.into_iter().enumerate() {
            let is_removed = ui.push_id(index, |ui| edit_row(ui, &mut row, cx)).inner;
            if !is_removed {
                kept.push((row.breakpoint, row.is_on));
            }
        }
    });
    if kept != cx.workspace.run.breakpoints.all {
        cx.send(Command::SetBreakpoints(kept));
    }
}

fn add_buttons(ui: &mut Ui, rows: &mut Vec<BreakpointRow>, cx: &Cx) {
    for offer in breakpoint_offers(cx.workspace) {
        let button = Button::new(format!("{} {}", icons::PLUS, offer.title));
        let response = ui
            .add_enabled(offer.breakpoint.is_some(), button)
            .on_hover_text(tr!("breakpoint-add-tip"));
        if response.clicked()
            && let Some(breakpoint) = offer.breakpoint
        {
            rows.push(BreakpointRow {
                breakpoint,
                is_on: true,
                is_reached: false,
            });
        }
    }
}

/// Returns whether the user removed it.
fn edit_row(ui: &mut Ui, row: &mut BreakpointRow, cx: &Cx) -> bool {
    let line = ui.horizontal(|ui| {
        ui.checkbox(&mut row.is_on, "");
        if let Some(caption) = row.caption() {
            ui.label(caption);
        }
        fields(ui, &mut row.breakpoint, cx);
        if row.is_reached {
            widgets::pill(ui, tr!("breakpoint-reached"), cx.palette.note);
        }
        widgets::icon_button(ui, icons::X, tr!("list-remove")).clicked()
    });
    line.inner
}

fn fields(ui: &mut Ui, breakpoint: &mut Breakpoint, cx: &Cx) {
    match breakpoint {
        Breakpoint::Callback(callback, subject) => {
            widgets::choice(ui, "callback", callback, callback_choices(cx.workspace));
            subject_menu(ui, "subject", subject, cx);
        }
        Breakpoint::Impulse(least, subject) => {
            widgets::amount(ui, least, 1.0);
            subject_menu(ui, "subject", subject, cx);
        }
        Breakpoint::Probe(name) => {
            widgets::choice(ui, "probe", name, probe_choices(cx.workspace));
        }
        Breakpoint::Finding => {}
    }
}
