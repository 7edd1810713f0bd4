//! The top of a contact's page, which is also its tooltip: who, how deep, which way, and the inset.

use egui::{Align, Align2, Label, Layout, Sense, StrokeKind, Ui, vec2};

use crate::{
    app::{Cx, icons, paint, widgets},
    geometry::Vec2,
    view::{
        Drawing, as_picked,
        contacts::{ContactAnswer, Heading, Inset, KeyEntry},
        item_color,
    },
    workspace::Item,
};

const INSET_HEIGHT: f64 = 124.0;
const INSET_GAP: f32 = 4.0;
const SIDE_HEIGHT: f32 = 18.0;
const DEPTH_SIZE: f32 = 16.0;
const KEY_SIZE: f32 = 11.5;

pub fn show(ui: &mut Ui, answer: &ContactAnswer, cx: &mut Cx) {
    sides(ui, answer, cx);
    let is_pushing = answer.pushed != [false; 2];
    let color = if is_pushing {
        cx.palette.accent
    } else {
        cx.palette.weak
    };
    widgets::callout(ui, color, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(widgets::strong(answer.depth.to_string()).size(DEPTH_SIZE));
        let push = match answer.heading {
            Some(heading) if is_pushing => format!("{} {}", arrow(heading), answer.push),
            _ => answer.push.to_string(),
        };
        ui.add(Label::new(widgets::strong(push)).wrap());
        for note in &answer.notes {
            widgets::hint(ui, note.to_string());
        }
    });
    let size = Vec2::new(f64::from(ui.available_width() - INSET_GAP), INSET_HEIGHT);
    if let Some(inset) = Inset::of(cx.workspace.frame(), answer, size, cx.palette) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = INSET_GAP;
            picture(ui, &inset.overview, &tr!("contact-overview"));
            picture(ui, &inset.close_up, &tr!("contact-close-up"));
        });
        key(ui, &inset.key, cx);
    }
}

/// A and B, each a link to its own page.
fn sides(ui: &mut Ui, answer: &ContactAnswer, cx: &mut Cx) {
    for (side, letter) in ["A", "B"].into_iter().enumerate() {
        let item = Item::Collider(answer.reading.colliders[side]);
        let size = vec2(ui.available_width(), SIDE_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            widgets::pill(ui, letter, item_color(cx.workspace, &item, cx.palette));
            if answer.sensors[side] {
                widgets::pill(ui, tr!("field-sensor"), cx.palette.weak);
            }
            widgets::item_link(ui, cx, as_picked(cx.workspace, item));
        });
    }
}

fn arrow(heading: Heading) -> &'static str {
    match heading {
        Heading::Right => icons::ARROW_RIGHT,
        Heading::UpRight => icons::ARROW_UP_RIGHT,
        Heading::Up => icons::ARROW_UP,
        Heading::UpLeft => icons::ARROW_UP_LEFT,
        Heading::Left => icons::ARROW_LEFT,
        Heading::DownLeft => icons::ARROW_DOWN_LEFT,
        Heading::Down => icons::ARROW_DOWN,
        Heading::DownRight => icons::ARROW_DOWN_RIGHT,
    }
}

fn size_of(drawing: &Drawing) -> egui::Vec2 {
    vec2(drawing.camera.size.x as f32, drawing.camera.size.y as f32)
}

fn picture(ui: &mut Ui, drawing: &Drawing, name: &str) {
    let (rect, response) = ui.allocate_exact_size(size_of(drawing), Sense::hover());
    widgets::name(&response, name);
    response.on_hover_text(name);
    let painter = ui.painter();
    painter.rect_filled(rect, 0.0, drawing.palette.canvas);
    paint::paint(painter, rect, drawing, &[]);
    painter.rect_stroke(rect, 0.0, (1.0, drawing.palette.border), StrokeKind::Inside);
}

/// A sample and its name are one widget, so that a line never breaks between them.
fn key(ui: &mut Ui, entries: &[KeyEntry], cx: &Cx) {
    const GAP: f32 = 3.0;
    const LINE_HEIGHT: f32 = 14.0;
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        ui.spacing_mut().item_spacing = vec2(8.0, 1.0);
        ui.horizontal_wrapped(|ui| {
            for entry in entries {
                let name = entry.name.to_string();
                let sample_size = size_of(&entry.sample);
                let width = sample_size.x + GAP + widgets::widest(ui, [name.as_str()], KEY_SIZE);
                let (rect, _) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::hover());
                let sample = Align2::LEFT_CENTER.align_size_within_rect(sample_size, rect);
                paint::paint(ui.painter(), sample, &entry.sample, &[]);
                let at = sample.right_center() + vec2(GAP, 0.0);
                widgets::write(
                    ui.painter(),
                    at,
                    Align2::LEFT_CENTER,
                    &name,
                    KEY_SIZE,
                    cx.palette.weak,
                );
            }
        });
    });
}
