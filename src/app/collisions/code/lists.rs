//! The pages of kinds and of listeners.

use std::sync::Arc;

use egui::{RichText, ScrollArea, Ui};

use super::CodePanels;
use crate::{
    app::{Cx, collisions::masks::named_bits, icons, widgets},
    cocos2dx::Field,
    script::constant::bits_of,
    view::code::{KindCard, OpenValue},
    workspace::code::{Command, Tuning},
};

const INDENT: f32 = 12.0;
const VALUE_WIDTH: f32 = 150.0;

impl CodePanels {
    pub fn show_kinds(&mut self, ui: &mut Ui, tuning: &Arc<Tuning>, cx: &mut Cx) {
        let overview = self.overview(tuning);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 15.0;
            let kinds = &tuning.kinds;
            widgets::hint(
                ui,
                tr!(
                    "code-engine-line",
                    engine = kinds.game().engine.title(),
                    rules = kinds.rules.title()
                ),
            );
            widgets::effect_lines(ui, &overview.caveats, usize::MAX, cx);
            // Those that wait for the user come first.
            let (open, known): (Vec<_>, Vec<_>) = overview
                .kinds
                .iter()
                .partition(|kind| !kind.open_values.is_empty());
            for kind in open.into_iter().chain(known) {
                card(ui, kind, cx);
            }
        });
    }

    pub(super) fn show_listeners(&mut self, ui: &mut Ui, tuning: &Arc<Tuning>, cx: &mut Cx) {
        let overview = self.overview(tuning);
        if overview.listeners.is_empty() {
            return widgets::empty_state(ui, icons::BELL_SLASH, tr!("code-no-listeners"));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 15.0;
            for (depth, line) in &overview.listeners {
                ui.horizontal(|ui| {
                    ui.add_space(INDENT * *depth as f32);
                    ui.vertical(|ui| widgets::effect_line(ui, line, cx));
                });
            }
        });
    }
}

fn card(ui: &mut Ui, kind: &KindCard, cx: &mut Cx) {
    ui.add_space(5.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(widgets::strong(&kind.name).color(cx.palette.category(kind.category)));
        widgets::source_link(ui, &kind.line.file, kind.line.number, cx);
        widgets::hint(ui, kind.summary.to_string());
    });
    ui.indent(&kind.name, |ui| {
        for value in &kind.open_values {
            ui.horizontal(|ui| open_value(ui, &kind.name, value, cx));
        }
        widgets::effect_lines(ui, &kind.values, usize::MAX, cx);
    });
}

fn open_value(ui: &mut Ui, kind: &str, value: &OpenValue, cx: &mut Cx) {
    let field = value.field;
    let title = if value.typed.is_empty() {
        tr!("code-type-here", field = field.name())
    } else {
        tr!("code-typed", field = field.name())
    };
    ui.label(RichText::new(title).size(12.0).color(cx.palette.note));
    if matches!(field, Field::Dynamic | Field::Sensor) {
        for (number, word) in [(1, "true"), (0, "false")] {
            let is_chosen = value.typed == word;
            if ui.selectable_label(is_chosen, word).clicked() {
                cx.send(Command::Type(
                    kind.to_owned(),
                    field,
                    Some(number).filter(|_| !is_chosen),
                ));
            }
        }
    } else {
        let scene = cx.workspace.scene();
        let (response, typed) = widgets::typed(
            ui,
            ("typed", kind, field),
            &value.typed,
            VALUE_WIDTH,
            |text| {
                if text.trim().is_empty() {
                    Ok(None)
                } else {
                    bits_of(text, |name| named_bits(scene, name)).map(Some)
                }
            },
        );
        widgets::name(&response, &format!("{kind}.{}", field.name()));
        response.on_hover_text(tr!("bits-mask-tip"));
        if let Some(typed) = typed {
            cx.send(Command::Type(kind.to_owned(), field, typed));
        }
    }
    widgets::source_link(ui, &value.line.file, value.line.number, cx);
}
