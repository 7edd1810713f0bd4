//! The one look at all that saving to the project, or reverting a save, would write.

use egui::{Context, RichText, ScrollArea, Ui};

use super::changes::{ChangesPanel, warnings};
use crate::{
    app::{Cx, widgets},
    creator::ChangedLine,
    message::Message,
    workspace::editing::{Command, SaveReview},
};

/// Of one list, or of one file's diff.
const MOST_LINES: usize = 2_000;

pub fn show(ctx: &Context, changes: &mut ChangesPanel, cx: &mut Cx) {
    let Some(review) = cx.workspace.editing.save_review() else {
        return;
    };
    let title = if review.is_revert {
        tr!("saving-revert-title")
    } else {
        tr!("saving-title")
    };
    let modal = widgets::dialog(ctx, &title, |ui| {
        ui.set_width(620.0_f32.min(ctx.screen_rect().width() - 60.0));
        if let Some(file) = &review.changed_on_disk {
            widgets::callout(ui, cx.palette.warning, |ui| {
                ui.label(tr!("saving-changed-on-disk", file = file))
            });
        }
        let height = (ctx.screen_rect().height() - 250.0).max(120.0);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                if !review.is_revert {
                    warnings(ui, changes.list(cx), cx);
                }
                contents(ui, review, cx);
            });
        widgets::hint(
            ui,
            if review.diff.is_empty() {
                tr!("saving-nothing")
            } else {
                tr!("saving-hint")
            },
        );
        let silences =
            !review.is_revert && cx.workspace.collisions.unsaved_effects.silences_a_handler();
        let yes = match review.is_revert {
            _ if review.diff.is_empty() => tr!("saving-go-on"),
            true => tr!("saving-put-back"),
            false if silences => tr!("saving-anyway"),
            false => tr!("picker-save"),
        };
        widgets::dialog_buttons(ui, |ui| {
            let is_wanted = widgets::primary_button(ui, yes).clicked();
            let is_cancelled = ui.button(tr!("window-cancel")).clicked();
            (is_wanted || is_cancelled).then_some(is_wanted)
        })
    });
    if let Some(is_wanted) = modal.inner.or(modal.should_close().then_some(false)) {
        cx.send(Command::ConfirmProjectSave(is_wanted));
    }
}

fn contents(ui: &mut Ui, review: &SaveReview, cx: &Cx) {
    steps(ui, tr!("changes-by-hand"), &review.save.by_hand);
    steps(ui, tr!("changes-to-save"), &review.save.written);
    for (file, lines) in &review.diff {
        widgets::section(ui, file);
        for ChangedLine {
            is_added,
            number,
            text,
        } in lines.iter().take(MOST_LINES)
        {
            let (sign, color) = if *is_added {
                ('+', cx.palette.good)
            } else {
                ('-', cx.palette.error)
            };
            // A file may be all one line.
            let text: String = text.trim().chars().take(200).collect();
            ui.label(
                RichText::new(format!("{number:>5} {sign} {text}"))
                    .monospace()
                    .color(color),
            );
        }
        more(ui, lines.len());
    }
}

fn steps(ui: &mut Ui, title: String, steps: &[Message]) {
    if !steps.is_empty() {
        widgets::section(ui, title);
    }
    for step in steps.iter().take(MOST_LINES) {
        ui.label(RichText::new(step.to_string()).size(12.0));
    }
    more(ui, steps.len());
}

fn more(ui: &mut Ui, count: usize) {
    if count > MOST_LINES {
        widgets::hint(ui, tr!("list-more", count = count - MOST_LINES));
    }
}
