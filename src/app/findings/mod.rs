//! The findings of what is open, in the window.

use egui::{CursorIcon, Key, Modifiers, RichText, ScrollArea, Sense, Ui, UiBuilder};

use super::{Cx, Feature, Menu, MenuEntry, icons, widgets};
use crate::{
    diagnose::findings::{Finding, Severity},
    view,
    workspace::{self, Panel, Workspace, findings::Command, scripting},
};

const MOST_LISTED: usize = 150;

#[derive(Default)]
pub struct State {
    hides_notes: bool,
}

impl Feature for State {
    fn panel(&mut self, _panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        let findings = &cx.workspace.findings;
        if findings.all.is_empty() {
            let text = if findings.is_busy() {
                tr!("findings-reading")
            } else {
                tr!("findings-none")
            };
            return widgets::empty_state(ui, icons::CHECK_CIRCLE, text);
        }
        let notes = findings
            .all
            .iter()
            .filter(|it| it.severity == Severity::Note)
            .count();
        if notes > 0 && (notes < findings.all.len() || self.hides_notes) {
            ui.checkbox(
                &mut self.hides_notes,
                tr!("findings-hide-notes", count = notes),
            )
            .on_hover_text(tr!("findings-notes-tip"));
        }
        let mut listed = findings
            .all
            .iter()
            .filter(|it| it.severity != Severity::Note || !self.hides_notes);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            listed
                .by_ref()
                .take(MOST_LISTED)
                .for_each(|finding| card(ui, finding, cx));
            if let count @ 1.. = listed.count() {
                widgets::hint(ui, tr!("findings-more", count = count));
            }
        });
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let all = &cx.workspace.findings.all;
        let Some(gravest) = all.first().map(|finding| finding.severity) else {
            return;
        };
        let grave = all
            .iter()
            .filter(|it| it.severity != Severity::Note)
            .count();
        let words = if grave > 0 {
            tr!("findings-count", count = grave)
        } else {
            tr!("findings-notes", count = all.len())
        };
        let text = format!("{} {words}", widgets::severity_icon(gravest));
        let pill = widgets::pill(ui, text, cx.palette.severity(gravest))
            .on_hover_cursor(CursorIcon::PointingHand);
        if pill.on_hover_text(all[0].message.to_string()).clicked() {
            cx.send(workspace::Command::Show(Panel::Findings));
        }
    }

    fn entries(&self, _workspace: &Workspace) -> Vec<MenuEntry> {
        let show = workspace::Command::Show(Panel::Findings);
        vec![MenuEntry::new(Menu::Help, msg!("findings-show"), show).key(Modifiers::NONE, Key::F8)]
    }
}

fn card(ui: &mut Ui, finding: &Finding, cx: &mut Cx) {
    let color = cx.palette.severity(finding.severity);
    let whole = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        ui.style_mut().interaction.selectable_labels = false;
        widgets::callout(ui, color, |ui| {
            ui.add(egui::Label::new(finding.message.to_string()).wrap());
            widgets::hint(ui, finding.fix.to_string());
            ui.horizontal_wrapped(|ui| footer(ui, finding, cx));
        });
    });
    if whole
        .response
        .on_hover_cursor(CursorIcon::PointingHand)
        .clicked()
    {
        cx.send(Command::Visit(Box::new(finding.clone())));
    }
}

fn footer(ui: &mut Ui, finding: &Finding, cx: &mut Cx) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    if let Some(edit) = &finding.edit
        && widgets::primary_button(ui, tr!("findings-fix"))
            .on_hover_text(tr!("findings-fix-tip"))
            .clicked()
    {
        cx.send(edit.clone());
    }
    let place = |place: &crate::script::reading::Place| view::line_name(&place.file, place.line);
    let target = finding
        .place
        .as_ref()
        .map(place)
        .or(finding.frame.map(|frame| tr!("bar-frame", frame = frame)));
    if ui
        .link(target.unwrap_or_else(|| tr!("findings-go")))
        .on_hover_text(tr!("findings-go-tip"))
        .clicked()
    {
        cx.send(Command::Visit(Box::new(finding.clone())));
    }
    for related in &finding.related {
        let link = ui.link(format!(
            "{} {}",
            icons::ARROW_BEND_DOWN_RIGHT,
            place(&related.place)
        ));
        if link.on_hover_text(related.label.to_string()).clicked() {
            cx.send(scripting::Command::Show(
                related.place.file.clone(),
                related.place.line,
            ));
        }
    }
    let repeats = if finding.count > 1 {
        format!(" ×{}", finding.count)
    } else {
        String::new()
    };
    let rule = format!(
        "{} {}{repeats}",
        widgets::severity_icon(finding.severity),
        finding.rule.name()
    );
    ui.label(
        RichText::new(rule)
            .size(11.0)
            .color(cx.palette.severity(finding.severity)),
    );
}
