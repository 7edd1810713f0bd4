//! The dialog in which the user chooses between their edits and the file's, and its sign in the top bar.

use egui::{Context, CursorIcon, ScrollArea, Ui};

use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    view::conflicts::{ConflictList, ConflictRow},
    workspace::{
        Stamp,
        editing::{Choice, Command},
    },
};

const DIALOG_WIDTH: f32 = 560.0;
/// Of the window's height.
const MOST_LIST_SHARE: f32 = 0.55;

#[derive(Default)]
pub struct ConflictsDialog {
    list: Memo<Stamp, ConflictList>,
}

impl ConflictsDialog {
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        let workspace = cx.workspace;
        if !workspace.editing.shows_conflicts() {
            return;
        }
        let list = self
            .list
            .get(workspace.slow_stamp(), || ConflictList::of(workspace));
        let modal = widgets::dialog(ctx, &tr!("conflict-title"), |ui| {
            widgets::set_dialog_width(ui, DIALOG_WIDTH);
            ui.label(tr!("conflict-intro"));
            let most_height = ctx.screen_rect().height() * MOST_LIST_SHARE;
            ScrollArea::vertical()
                .max_height(most_height)
                .show(ui, |ui| {
                    for (place, row) in list.rows.iter().enumerate() {
                        widgets::card(ui, |ui| conflict(ui, row, place, cx));
                    }
                    if list.unlisted > 0 {
                        widgets::hint(ui, tr!("conflict-more", count = list.unlisted));
                    }
                });
            widgets::dialog_buttons(ui, |ui| buttons(ui, list, cx));
        });
        if modal.should_close() {
            cx.send(Command::ShowConflicts(false));
        }
    }
}

fn conflict(ui: &mut Ui, row: &ConflictRow, place: usize, cx: &mut Cx) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(widgets::strong(row.headline.to_string()));
    for detail in &row.details {
        ui.label(detail.to_string());
    }
    ui.horizontal(|ui| {
        let mine = ui.add_enabled(
            row.can_keep_mine,
            widgets::outlined_button(ui, tr!("conflict-keep-mine")),
        );
        if mine.clicked() {
            cx.send(Command::Choose(Choice::Mine(Some(place))));
        }
        if ui
            .add(widgets::outlined_button(ui, tr!("conflict-keep-files")))
            .clicked()
        {
            cx.send(Command::Choose(Choice::Files(Some(place))));
        }
    });
}

fn buttons(ui: &mut Ui, list: &ConflictList, cx: &mut Cx) {
    if widgets::primary_button(ui, tr!("conflict-later")).clicked() {
        cx.send(Command::ShowConflicts(false));
    }
    if list.rows.len() < 2 {
        return;
    }
    if ui.button(tr!("conflict-all-files")).clicked() {
        cx.send(Command::Choose(Choice::Files(None)));
    }
    if ui.button(tr!("conflict-all-mine")).clicked() {
        cx.send(Command::Choose(Choice::Mine(None)));
    }
}

pub fn sign(ui: &mut Ui, cx: &mut Cx) {
    let count = cx.workspace.document.present().set_aside.len();
    if count == 0 {
        return;
    }
    let text = format!(
        "{} {}",
        icons::GIT_MERGE,
        tr!("conflict-sign", count = count)
    );
    let pill =
        widgets::pill(ui, text, cx.palette.warning).on_hover_cursor(CursorIcon::PointingHand);
    if pill.clicked() {
        cx.send(Command::ShowConflicts(true));
    }
}
