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
/// In characters. A file may be all one line.
const LONGEST_LINE: usize = 200;
const WIDTH: f32 = 620.0;
/// What the title, the hint, the buttons and the margins take of the window's height.
const HEIGHT_AROUND_LIST: f32 = 250.0;
const LEAST_LIST_HEIGHT: f32 = 120.0;

pub fn show(ctx: &Context, changes: &mut ChangesPanel, cx: &mut Cx) {
    let Some(review) = cx.workspace.editing.save_review() else {
        return;
    };
    let title = if review.is_revert {
        tr!("saving-revert-title")
    } else {
        tr!("saving-title")
    };
    let mut answer = None;
    let modal = widgets::dialog(ctx, &title, |ui| {
        widgets::set_dialog_width(ui, WIDTH);
        if let Some(file) = &review.changed_on_disk {
            let warning = tr!("saving-changed-on-disk", file = file);
            widgets::callout(ui, cx.palette.warning, |ui| ui.label(warning));
        }
        list(ui, review, changes, cx);
        if review.diff.is_empty() {
            widgets::hint(ui, tr!("saving-nothing"));
        } else {
            widgets::hint(ui, tr!("saving-hint"));
        }
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, confirmation(review, cx)).clicked() {
                answer = Some(true);
            }
            if ui.button(tr!("window-cancel")).clicked() {
                answer = Some(false);
            }
        });
    });
    if modal.should_close() && answer.is_none() {
        answer = Some(false);
    }
    if let Some(is_wanted) = answer {
        cx.send(Command::ConfirmProjectSave(is_wanted));
    }
}

/// The words on the button that says yes.
fn confirmation(review: &SaveReview, cx: &Cx) -> String {
    if review.diff.is_empty() {
        tr!("saving-go-on")
    } else if review.is_revert {
        tr!("saving-put-back")
    } else if cx.workspace.collisions.unsaved_effects.silences_a_handler() {
        tr!("saving-anyway")
    } else {
        tr!("picker-save")
    }
}

fn list(ui: &mut Ui, review: &SaveReview, changes: &mut ChangesPanel, cx: &mut Cx) {
    let height = (ui.ctx().screen_rect().height() - HEIGHT_AROUND_LIST).max(LEAST_LIST_HEIGHT);
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if !review.is_revert {
            warnings(ui, changes.list(cx), cx);
        }
        steps(ui, tr!("changes-by-hand"), &review.save.by_hand);
        steps(ui, tr!("changes-to-save"), &review.save.written);
        for (file, lines) in &review.diff {
            widgets::section(ui, file);
            for line in lines.iter().take(MOST_LINES) {
                diff_line(ui, line, cx);
            }
            more(ui, lines.len());
        }
    });
}

fn diff_line(ui: &mut Ui, line: &ChangedLine, cx: &Cx) {
    let (sign, color) = if line.is_added {
        ('+', cx.palette.good)
    } else {
        ('-', cx.palette.error)
    };
    let text: String = line.text.trim().chars().take(LONGEST_LINE).collect();
    let text = format!("{:>5} {sign} {text}", line.number);
    ui.label(RichText::new(text).monospace().color(color));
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
