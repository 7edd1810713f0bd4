//! The banner across the top of the scene, which says what a level lacks.

use egui::{
    Align, Button, CursorIcon, Frame, Id, Label, Layout, Margin, Rect, RichText, ScrollArea, Sense,
    Stroke, TextWrapMode, Ui, UiBuilder,
};

use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    view::scripting::{Banner, Gap, Offer},
    workspace::Stamp,
};

const INSET: f32 = 6.0;
const MARGIN: Margin = Margin::symmetric(8, 3);
const TEXT_SIZE: f32 = 12.0;
const MOST_LIST_HEIGHT: f32 = 150.0;

#[derive(Default)]
pub struct BannerPlate {
    content: Memo<Stamp, Option<Banner>>,
    lists_all: bool,
    /// How many gaps there were when the user folded it away. A new one brings it back.
    folded_at: Option<usize>,
    /// What it covered in the last frame of the window.
    covered: Option<Rect>,
}

impl BannerPlate {
    pub fn covered(&self) -> Rect {
        self.covered.unwrap_or(Rect::NOTHING)
    }

    pub fn show(&mut self, ui: &mut Ui, scene: Rect, cx: &mut Cx) {
        // A click that misses its buttons must not reach the scene under it.
        if let Some(covered) = self.covered.take() {
            ui.interact(
                covered,
                Id::new("viewport banner"),
                Sense::CLICK | Sense::DRAG,
            );
        }
        let workspace = cx.workspace;
        let Some(banner) = self
            .content
            .get(workspace.slow_stamp(), || Banner::of(workspace))
        else {
            self.folded_at = None;
            return;
        };
        let is_folded = self
            .folded_at
            .is_some_and(|count| banner.gaps.len() <= count);
        let edge = if banner.is_of_trial {
            cx.palette.accent
        } else {
            cx.palette.warning
        };
        let plate = Frame::new()
            .fill(cx.palette.panel.into())
            .stroke(Stroke::new(1.0, edge))
            .corner_radius(6)
            .inner_margin(MARGIN);
        let builder = UiBuilder::new()
            .id_salt("banner")
            .max_rect(scene.shrink(INSET));
        let shown = plate.show(&mut ui.new_child(builder), |ui| {
            if is_folded {
                if ui
                    .add(Label::new(title(banner, cx)).sense(Sense::click()))
                    .clicked()
                {
                    self.folded_at = None;
                }
                return;
            }
            if first_row(ui, banner, &mut self.lists_all, cx) {
                self.folded_at = Some(banner.gaps.len());
            }
            if self.lists_all && banner.gaps.len() > 1 {
                ScrollArea::vertical()
                    .max_height(MOST_LIST_HEIGHT)
                    .auto_shrink([false, true])
                    .show(ui, |ui| {
                        for gap in &banner.gaps[1..] {
                            gap_label(ui, gap, TextWrapMode::Wrap, cx);
                        }
                    });
            }
            if let Some(offer) = &banner.offer {
                offer_row(ui, offer, cx);
            }
        });
        self.covered = Some(shown.response.rect);
    }
}

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(TEXT_SIZE)
}

fn title(banner: &Banner, cx: &Cx) -> RichText {
    if banner.is_of_trial {
        return small(tr!("gap-title-trying")).color(cx.palette.accent);
    }
    small(format!("{} {}", icons::WARNING, tr!("gap-title"))).color(cx.palette.warning)
}

/// Returns whether the user has folded the banner away.
fn first_row(ui: &mut Ui, banner: &Banner, lists_all: &mut bool, cx: &mut Cx) -> bool {
    let mut is_folded = false;
    // From the right, so that the text is cut to what the buttons leave.
    row_from_the_right(ui, |ui| {
        is_folded = widgets::icon_button(ui, icons::X, tr!("gap-fold")).clicked();
        if banner.gaps.len() > 1 {
            let more = tr!("gap-more", count = banner.gaps.len() - 1);
            ui.toggle_value(lists_all, small(more));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(title(banner, cx));
            if let Some(gap) = banner.gaps.first() {
                gap_label(ui, gap, TextWrapMode::Truncate, cx);
            }
        });
    });
    is_folded
}

fn gap_label(ui: &mut Ui, gap: &Gap, wrapping: TextWrapMode, cx: &mut Cx) {
    let label = Label::new(small(&gap.text))
        .wrap_mode(wrapping)
        .selectable(false);
    let response = ui.add(label.sense(Sense::click()));
    if let Some(command) = &gap.command
        && response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    {
        cx.send(command.clone());
    }
}

fn offer_row(ui: &mut Ui, offer: &Offer, cx: &mut Cx) {
    row_from_the_right(ui, |ui| {
        match &offer.command {
            Some(command) => {
                let button = widgets::primary_button(ui, &offer.button);
                if button.on_hover_text(&offer.tip).clicked() {
                    cx.send(command.clone());
                }
            }
            None => {
                ui.add_enabled(false, Button::new(&offer.button));
                ui.spinner();
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(small(&offer.text)).truncate());
        });
    });
}

fn row_from_the_right(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), content));
}
