//! What must be known before the findings are believed: a script that could not be checked, and
//! which scene they are of.

use egui::{CursorIcon, Label, RichText, Sense, Ui};

use super::MESSAGE_SIZE;
use crate::{
    app::{Cx, widgets},
    view::findings::{OtherScene, SyntaxNotice},
    workspace::scripting,
};

/// The first in full, and the rest in a menu, so that the list keeps its room.
pub fn syntax_errors(ui: &mut Ui, notices: &[SyntaxNotice], cx: &mut Cx) {
    let Some((first, others)) = notices.split_first() else {
        return;
    };
    widgets::callout(ui, cx.palette.error, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal_wrapped(|ui| {
            let title = widgets::strong(&first.title).color(cx.palette.error);
            let link = ui.add(Label::new(title).sense(Sense::click()));
            if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                show_line(first, cx);
            }
            widgets::editor_button(ui, &first.place.file, first.place.line, cx);
        });
        widgets::prose(ui, &first.fault, MESSAGE_SIZE, cx.palette.text);
        widgets::hint(ui, &first.consequence);
        if others.is_empty() {
            return;
        }
        ui.menu_button(tr!("syntax-more", count = others.len()), |ui| {
            for other in others {
                if ui
                    .button(&other.title)
                    .on_hover_text(&other.consequence)
                    .clicked()
                {
                    show_line(other, cx);
                    ui.close_menu();
                }
            }
        });
    });
}

fn show_line(notice: &SyntaxNotice, cx: &mut Cx) {
    cx.send(scripting::Command::Show(
        notice.place.file.clone(),
        notice.place.line,
    ));
}

pub fn other_scene(ui: &mut Ui, cx: &mut Cx) {
    let Some(scene) = OtherScene::of(cx.workspace) else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(scene.text).size(12.0).color(cx.palette.weak));
        if let Some(open) = scene.open
            && ui
                .link(tr!("findings-open-scene"))
                .on_hover_text(tr!("findings-open-scene-tip"))
                .clicked()
        {
            cx.send(open);
        }
    });
}
