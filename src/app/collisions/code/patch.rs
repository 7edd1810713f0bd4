//! The changes to masks as a patch, with what they do to the game.

use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::{CodePanels, Key};
use crate::{
    app::{Cx, findings::patch_lines, icons, widgets},
    text::code_kinds::effect_lines,
    view::code::patch_rows,
    workspace::{
        code::{Command, Tuning},
        editing,
    },
};

const MOST_LISTED: usize = 300;

impl CodePanels {
    pub fn show_patch(&mut self, ui: &mut Ui, tuning: &Arc<Tuning>, cx: &mut Cx) {
        if !tuning.has_changes() {
            return widgets::empty_state(ui, icons::GIT_DIFF, tr!("code-patch-empty"));
        }
        let rows = self.patch.get(Key::of(tuning), || patch_rows(tuning));
        ui.horizontal(|ui| {
            ui.add_enabled_ui(!rows.is_empty(), |ui| {
                let save = widgets::primary_button(ui, tr!("code-save-patch"));
                if save.on_hover_text(tr!("code-save-patch-tip")).clicked() {
                    cx.send(editing::Command::Save);
                }
                if ui.button(tr!("code-copy-patch")).clicked() {
                    cx.send(Command::CopyPatch);
                }
            });
            if ui.button(tr!("changes-discard")).clicked() {
                cx.send(Command::DiscardChanges);
            }
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut warnings = effect_lines(&tuning.effects, &tuning.patch, &tuning.kinds);
            let others = warnings.split_off(warnings.partition_point(|line| line.is_warning));
            widgets::effect_lines(ui, &warnings, MOST_LISTED, cx);
            ui.scope(|ui| patch_lines(ui, rows, cx));
            widgets::section(ui, tr!("effects-title"));
            widgets::effect_lines(ui, &others, MOST_LISTED, cx);
            if others.is_empty() {
                widgets::hint(ui, tr!("effect-none"));
            }
        });
    }
}
