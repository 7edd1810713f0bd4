//! The findings of what is open, in the window.

use egui::{
    CursorIcon, Key, Label, Modifiers, RichText, ScrollArea, Sense, TextWrapMode, Ui, UiBuilder,
};

use super::{Cx, Feature, Menu, MenuEntry, icons, unless_refused, widgets};
use crate::{
    view::findings::{FindingCard, FindingList, FindingsBadge, FixButton},
    workspace::{self, Panel, Workspace, findings::Command, scripting},
};

const RULE_TEXT_SIZE: f32 = 11.0;

#[derive(Default)]
pub struct State {
    hides_notes: bool,
}

impl Feature for State {
    fn panel(&mut self, _panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        let list = match FindingList::of(cx.workspace, self.hides_notes) {
            Ok(list) => list,
            Err(why_empty) => {
                widgets::empty_state(ui, icons::CHECK_CIRCLE, why_empty.to_string());
                return;
            }
        };
        if let Some(label) = &list.hide_notes_label {
            ui.checkbox(&mut self.hides_notes, label)
                .on_hover_text(tr!("findings-notes-tip"));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for card in &list.cards {
                show_card(ui, card, cx);
            }
            if let Some(overflow) = &list.overflow {
                widgets::hint(ui, overflow);
            }
        });
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let Some(badge) = FindingsBadge::of(cx.workspace) else {
            return;
        };
        let text = format!("{} {}", widgets::severity_icon(badge.severity), badge.text);
        let pill = widgets::pill(ui, text, cx.palette.severity(badge.severity))
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(badge.tooltip);
        if pill.clicked() {
            cx.send(workspace::Command::Show(Panel::Findings));
        }
    }

    fn entries(&self, _workspace: &Workspace) -> Vec<MenuEntry> {
        let show = workspace::Command::Show(Panel::Findings);
        vec![MenuEntry::new(Menu::Help, msg!("findings-show"), show).key(Modifiers::NONE, Key::F8)]
    }
}

/// A click anywhere on it goes to the finding.
fn show_card(ui: &mut Ui, card: &FindingCard, cx: &mut Cx) {
    let color = cx.palette.severity(card.finding.severity);
    let whole = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        widgets::callout(ui, color, |ui| {
            ui.add(Label::new(&card.message).wrap());
            widgets::hint(ui, &card.advice);
            ui.horizontal_wrapped(|ui| footer(ui, card, cx));
        });
    });
    if whole
        .response
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        visit(card, cx);
    }
}

fn footer(ui: &mut Ui, card: &FindingCard, cx: &mut Cx) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    if let Some(button) = &card.fix_button {
        fix_button(ui, button, cx);
    }
    if ui
        .link(&card.link)
        .on_hover_text(tr!("findings-go-tip"))
        .clicked()
    {
        visit(card, cx);
    }
    for related in &card.related {
        let link = ui.link(format!("{} {}", icons::ARROW_BEND_DOWN_RIGHT, related.text));
        if link.on_hover_text(&related.tooltip).clicked() {
            cx.send(scripting::Command::Show(
                related.place.file.clone(),
                related.place.line,
            ));
        }
    }
    let severity = card.finding.severity;
    let rule = format!("{} {}", widgets::severity_icon(severity), card.rule);
    ui.label(
        RichText::new(rule)
            .size(RULE_TEXT_SIZE)
            .color(cx.palette.severity(severity)),
    );
}

fn fix_button(ui: &mut Ui, button: &FixButton, cx: &mut Cx) {
    let response = unless_refused(ui, button.refusal.as_ref(), |ui| {
        widgets::primary_button(ui, tr!("findings-fix"))
    });
    if response.on_hover_text(tr!("findings-fix-tip")).clicked() {
        cx.send(button.edit.clone());
    }
}

fn visit(card: &FindingCard, cx: &mut Cx) {
    cx.send(Command::Visit(Box::new(card.finding.clone())));
}
