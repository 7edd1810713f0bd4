//! The findings of what is open in the window, and the picture of the view.

mod details;
mod notices;
mod panel;
mod patch;
mod picture;
#[cfg(test)]
mod tests;

use egui::{CursorIcon, Key, Modifiers, Ui};
pub use patch::patch_lines;

use super::{Cx, Feature, Menu, MenuEntry, widgets};
use crate::{
    geometry::Vec2,
    view::findings::FindingsBadge,
    workspace::{
        self, Panel, Workspace,
        findings::{
            Command,
            picture::{Command as PictureCommand, Destination},
        },
    },
};

const MESSAGE_SIZE: f32 = 12.5;

#[derive(Default)]
pub struct State {
    panel: panel::FindingsPanel,
    picture: picture::PictureDialogs,
}

impl Feature for State {
    fn panel(&mut self, _panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        self.panel.show(ui, cx);
    }

    fn context_menu(&mut self, _at: Vec2, ui: &mut Ui, cx: &mut Cx) {
        if ui.button(tr!("picture-copy")).clicked() {
            cx.send(PictureCommand::Take(Destination::Clipboard));
            ui.close_menu();
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let Some(badge) = FindingsBadge::of(cx.workspace) else {
            return;
        };
        let text = format!("{} {}", widgets::severity_icon(badge.severity), badge.text);
        let pill = widgets::pill(ui, text, cx.palette.severity(badge.severity))
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_ui(|ui| {
                widgets::prose(ui, &badge.tooltip, MESSAGE_SIZE, cx.palette.text);
            });
        if pill.clicked() {
            cx.send(workspace::Command::Show(Panel::Findings));
        }
    }

    fn entries(&self, workspace: &Workspace) -> Vec<MenuEntry> {
        const COPYING: u8 = 70;
        const SAVING: u8 = 33;
        let show = workspace::Command::Show(Panel::Findings);
        let has_findings = !workspace.findings.on_show.is_empty();
        vec![
            MenuEntry::new(Menu::Help, msg!("findings-show"), show).key(Modifiers::NONE, Key::F8),
            MenuEntry::new(
                Menu::Edit,
                msg!("picture-copy"),
                PictureCommand::Take(Destination::Clipboard),
            )
            .rank(COPYING),
            MenuEntry::new(Menu::Edit, msg!("findings-copy-all"), Command::CopyAll)
                .rank(COPYING)
                .enabled(has_findings),
            MenuEntry::new(
                Menu::File,
                msg!("picture-save"),
                PictureCommand::Take(Destination::File),
            )
            .rank(SAVING),
        ]
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        self.picture.show(ctx, cx);
    }
}
