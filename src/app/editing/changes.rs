//! What was changed here, as steps to repeat in the Creator editor.

use std::sync::Arc;

use egui::{RichText, ScrollArea, Sense, Ui};

use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    scene::{Difference, Scene, differences},
    workspace::Item,
};

const MOST_LISTED: usize = 300;

/// Equal only to itself.
struct Version(Arc<Scene>);

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Default)]
pub struct ChangesPanel(Memo<[Version; 2], Vec<Difference>>);

impl ChangesPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (saved, scene) = (cx.workspace.document.saved(), cx.workspace.document.scene());
        let all = self.0.get([saved, scene].map(|it| Version(it.clone())), || differences(saved, scene));
        if all.is_empty() {
            return widgets::empty_state(ui, icons::LIST_CHECKS, tr!("changes-empty"));
        }
        if cx.workspace.creator_file().is_some() {
            widgets::hint(ui, tr!("changes-for-creator"));
        }
        if ui.button(tr!("window-copy")).on_hover_text(tr!("changes-copy-tip")).clicked() {
            ui.ctx().copy_text(all.iter().map(|it| format!("{}\n", it.message)).collect());
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for difference in all.iter().take(MOST_LISTED) {
                ui.separator();
                let text = RichText::new(difference.message.to_string()).size(12.0);
                let label = ui.add(egui::Label::new(text).wrap().sense(Sense::click()));
                let node = difference.node.as_ref().filter(|_| label.hovered()).and_then(|it| cx.workspace.node_at(it));
                node.into_iter().for_each(|node| widgets::link_to(&label, cx, Item::Node(node)));
            }
            if all.len() > MOST_LISTED {
                widgets::hint(ui, tr!("changes-more", count = all.len() - MOST_LISTED));
            }
        });
    }
}
