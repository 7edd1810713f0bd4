//! All that is changed and not saved: what saving to the project writes, what is left to do by
//! hand, and what follows.

use egui::{Align, Layout, RichText, ScrollArea, Sense, Ui};

use crate::{
    app::{Cx, collisions::show_counts, icons, memo::Memo, widgets},
    text::effects::EffectLine,
    view::groups::{ChangeList, ChangeRow},
    workspace::{
        Item,
        collisions::{self, ForecastSubject},
        editing,
    },
};

const MOST_LISTED: usize = 300;

#[derive(Default)]
pub struct ChangesPanel {
    list: Memo<(u64, usize), ChangeList>,
}

impl ChangesPanel {
    /// The kinds are made again after every change to the work, so their revision stands for it
    /// too. Only what is set aside can change without them.
    pub fn list(&mut self, cx: &Cx) -> &ChangeList {
        let revision = cx.workspace.collisions.kinds_revision;
        let set_aside = cx.workspace.document.present().set_aside.len();
        self.list
            .get((revision, set_aside), || ChangeList::of(cx.workspace))
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let list = self.list(cx);
        if list.is_empty() {
            widgets::empty_state(ui, icons::LIST_CHECKS, tr!("changes-empty"));
            if cx.workspace.editing.can_revert_project_save()
                && widgets::centered_button(ui, tr!("saving-revert")).clicked()
            {
                cx.send(editing::Command::RevertProjectSave);
            }
            return;
        }
        ui.horizontal(|ui| buttons(ui, list, cx));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            warnings(ui, list, cx);
            rows(ui, tr!("changes-to-save"), &list.to_save, cx);
            rows(ui, list.by_hand_title.to_string(), &list.by_hand, cx);
            if !list.side_effects.pairs.is_empty() {
                widgets::section(ui, tr!("effects-title"));
                widgets::effect_lines(ui, &list.side_effects.pairs, MOST_LISTED, cx);
                show_counts(ui, ForecastSubject::Unsaved, true, cx);
            }
        });
    }
}

/// The handlers that the changes silence or start, and the code that undoes them.
pub fn warnings(ui: &mut Ui, list: &ChangeList, cx: &mut Cx) {
    widgets::effect_lines(ui, &list.side_effects.code, MOST_LISTED, cx);
    let overwritten: Vec<_> = list
        .overwritten
        .iter()
        .cloned()
        .map(EffectLine::warning)
        .collect();
    widgets::effect_lines(ui, &overwritten, MOST_LISTED, cx);
}

fn buttons(ui: &mut Ui, list: &ChangeList, cx: &mut Cx) {
    if cx.workspace.can_save_to_project() {
        let save = widgets::primary_button(ui, tr!("saving-button"));
        if save.on_hover_text(tr!("saving-button-tip")).clicked() {
            cx.send(editing::Command::SaveToProject);
        }
    }
    let copy = ui.button(tr!("window-copy"));
    if copy.on_hover_text(tr!("changes-copy-tip")).clicked() {
        ui.ctx().copy_text(list.as_text());
    }
    if cx.workspace.document.present().has_project_changes() {
        let discard = ui.button(tr!("changes-discard-project"));
        if discard.on_hover_text(tr!("changes-discard-tip")).clicked() {
            cx.send(collisions::Command::DiscardChanges);
        }
    }
}

fn rows(ui: &mut Ui, title: String, rows: &[ChangeRow], cx: &mut Cx) {
    if rows.is_empty() {
        return;
    }
    widgets::section(ui, title);
    for row in rows.iter().take(MOST_LISTED) {
        // From the right, so that the words wrap in the room that the button leaves.
        let size = egui::vec2(ui.available_width(), 0.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), |ui| {
            drop_button(ui, row, cx);
            ui.with_layout(Layout::top_down(Align::Min), |ui| row_text(ui, row, cx));
        });
    }
    if rows.len() > MOST_LISTED {
        widgets::hint(ui, tr!("changes-more", count = rows.len() - MOST_LISTED));
    }
}

fn drop_button(ui: &mut Ui, row: &ChangeRow, cx: &mut Cx) {
    let Some(without) = &row.without else {
        return;
    };
    let button = widgets::bare_icon(ui, icons::X, &tr!("changes-drop"), false, 17.0);
    if button.on_hover_text(tr!("changes-drop")).clicked() {
        cx.send(collisions::Command::Keep(without.clone()));
    }
}

/// It is a link to its node, if the open scene has that.
fn row_text(ui: &mut Ui, row: &ChangeRow, cx: &mut Cx) {
    let text = RichText::new(row.text.to_string()).size(12.0);
    let label = ui.add(egui::Label::new(text).wrap().sense(Sense::click()));
    if label.hovered()
        && let Some(path) = &row.node
        && let Some(node) = cx.workspace.node_at(path)
    {
        widgets::link_to(&label, cx, Item::Node(node));
    }
}
