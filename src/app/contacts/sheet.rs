//! The Inspector's page for a contact.

use egui::{Align, CursorIcon, Label, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use super::{State, answer};
use crate::{
    app::{Cx, widgets},
    frame::{ComponentId, Standing},
    view::{
        as_picked,
        contacts::{ContactSheet, Fact, PairSheet, TouchLink},
        history::outcome_color,
    },
    workspace::{Ability, Command, Item, history, scripting},
};

const NAME_WIDTH: f32 = 92.0;
const TEXT_SIZE: f32 = 12.0;

impl State {
    pub(super) fn show_pair(&mut self, ui: &mut Ui, pair: [ComponentId; 2], cx: &mut Cx) {
        let sheet = PairSheet::of(cx.workspace, pair, self.chosen, &mut self.search);
        let area = ScrollArea::vertical()
            .id_salt(pair)
            .auto_shrink([false, true]);
        area.show(ui, |ui| {
            match &sheet {
                PairSheet::Touching(sheet) => self.show_contact(ui, sheet, cx),
                PairSheet::Apart(links) => show_apart(ui, pair, links, cx),
            }
            ui.horizontal_wrapped(|ui| {
                if let PairSheet::Touching(sheet) = &sheet {
                    stop_button(ui, sheet, cx);
                }
                edit_button(ui, pair, cx);
            });
        });
    }

    fn show_contact(&mut self, ui: &mut Ui, sheet: &ContactSheet, cx: &mut Cx) {
        if self.search.is_busy() {
            ui.ctx().request_repaint();
        }
        answer::show(ui, &sheet.answer, cx);
        if sheet.serials.len() > 1 {
            self.piece_choice(ui, sheet);
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for fact in &sheet.numbers {
                fact_row(ui, fact, cx);
            }
            if let Some(note) = &sheet.impulse_note {
                widgets::hint(ui, note.to_string());
            }
            for fact in &sheet.material {
                fact_row(ui, fact, cx);
            }
            for call in &sheet.calls {
                let color = outcome_color(call.verdict.outcome(), cx.palette);
                let text = RichText::new(call.text.to_string()).color(color);
                let line = call.place.as_ref().map(|place| (&*place.file, place.line));
                source_label(ui, text, line, cx).on_hover_text(call.verdict.reason().to_string());
            }
            fact_row(ui, &sheet.age, cx);
            fact_row(ui, &sheet.audience, cx);
            for handler in &sheet.handlers {
                let line = handler.line().map(|line| (line.file.as_str(), line.number));
                let color = if line.is_some() {
                    cx.palette.accent
                } else {
                    cx.palette.weak
                };
                let text = RichText::new(handler.describe().to_string()).color(color);
                source_label(ui, text, line, cx);
            }
        });
    }

    fn piece_choice(&mut self, ui: &mut Ui, sheet: &ContactSheet) {
        ui.horizontal_wrapped(|ui| {
            widgets::hint(ui, tr!("contact-pieces", count = sheet.serials.len()));
            for (index, &serial) in sheet.serials.iter().enumerate() {
                let is_shown = serial == sheet.answer.reading.serial;
                if ui
                    .selectable_label(is_shown, (index + 1).to_string())
                    .clicked()
                {
                    self.chosen = Some(serial);
                }
            }
        });
    }
}

fn fact_row(ui: &mut Ui, fact: &Fact, cx: &Cx) {
    let size = vec2(ui.available_width(), 0.0);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Min), |ui| {
        let name = RichText::new(fact.name.to_string())
            .size(TEXT_SIZE)
            .color(cx.palette.weak);
        let name = ui.label(name).on_hover_text(fact.tip.to_string());
        ui.add_space((NAME_WIDTH - name.rect.width()).max(0.0));
        let value = RichText::new(fact.value.to_string()).size(TEXT_SIZE);
        ui.add(Label::new(value).wrap())
            .on_hover_text(fact.tip.to_string());
    });
}

/// If it is about a line of a script, a click opens that line.
fn source_label(
    ui: &mut Ui,
    text: RichText,
    line: Option<(&str, u32)>,
    cx: &mut Cx,
) -> egui::Response {
    let label = Label::new(text.size(TEXT_SIZE)).wrap();
    let Some((file, number)) = line else {
        return ui.add(label);
    };
    let link = ui.add(label.sense(Sense::click()));
    if link.clicked() {
        cx.send(scripting::Command::Show(file.to_owned(), number));
    }
    link.on_hover_cursor(CursorIcon::PointingHand)
}

fn show_apart(ui: &mut Ui, pair: [ComponentId; 2], links: &[TouchLink], cx: &mut Cx) {
    // Which is A is known only while they touch.
    for collider in pair {
        widgets::item_link(ui, cx, as_picked(cx.workspace, Item::Collider(collider)));
    }
    ui.label(tr!("contact-not-touching"));
    for link in links {
        if ui.button(link.text.to_string()).clicked() {
            cx.send(history::Command::Visit(link.frame, None));
        }
    }
}

/// For a contact that has ended: goes back to the moment at which it last touched.
fn stop_button(ui: &mut Ui, sheet: &ContactSheet, cx: &mut Cx) {
    let Standing::Ended { last_callback, .. } = sheet.answer.reading.standing else {
        return;
    };
    let button = |ui: &mut Ui| ui.button(tr!("contact-stop-before-end"));
    if widgets::needing(ui, Ability::StopInsideFrame, cx, button).clicked() {
        cx.send(history::Command::StopAt(Some(last_callback)));
    }
}

fn edit_button(ui: &mut Ui, pair: [ComponentId; 2], cx: &mut Cx) {
    if ui.button(tr!("contact-edit-both")).clicked() {
        let node_of = |collider| cx.workspace.node_of(&Item::Collider(collider));
        let nodes = pair
            .into_iter()
            .filter_map(node_of)
            .map(Item::Node)
            .collect();
        cx.send(Command::Select(nodes));
    }
}
