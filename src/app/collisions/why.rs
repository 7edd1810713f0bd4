//! Why two things do or don't collide: the answer, its fix, and every gate.

use egui::{Align2, Button, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use super::{KindsStamp, bit_grid::icons_of, why_sides::SidePickers};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    diagnose::pairs::{Check, Stops, Wish},
    message::Message,
    rules::Group,
    view::{
        groups::{FixMethod, OfferView, VariantRow, WhyQuestion, WhyView},
        history::RerunSign,
    },
    workspace::{Ability, Item, collisions},
};

const MOST_SIDE_EFFECTS: usize = 6;

#[derive(Default)]
pub struct WhyPanel {
    pub sides: SidePickers,
    /// The pair that `wish` and `groups` were said of. They hold only while that is the pair.
    asked_of: [Option<Item>; 2],
    wish: Option<Wish>,
    groups: Option<[Group; 2]>,
    view: Memo<(KindsStamp, WhyQuestion), Result<WhyView, Message>>,
}

impl WhyPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| self.sides.show(ui, cx));
        let items = self.sides.items();
        if self.asked_of != items {
            self.asked_of = items;
            self.wish = None;
            self.groups = None;
        }
        let Some(sides) = self.sides.both() else {
            widgets::empty_state(ui, icons::QUESTION, tr!("why-empty"));
            return;
        };
        let workspace = cx.workspace;
        if workspace.run.is_far_behind() || workspace.shows_other_nodes() {
            widgets::empty_state(ui, icons::HOURGLASS, tr!("clock-wait"));
            return;
        }
        // Or a fix that has just been made would seem to have failed.
        if let Some(warning) = RerunSign::of(&workspace.run).and_then(|sign| sign.warning) {
            ui.colored_label(cx.palette.warning, warning);
        }
        let question = WhyQuestion {
            sides,
            wish: self.wish,
            groups: self.groups,
        };
        let key = (KindsStamp::slow(workspace), question.clone());
        let view = match self.view.get(key, || WhyView::of(workspace, &question)) {
            Ok(view) => view,
            Err(why) => {
                widgets::empty_state(ui, icons::QUESTION, why.to_string());
                return;
            }
        };
        if let Some(groups) = show_answer(ui, view, &mut self.wish, cx) {
            self.groups = Some(groups);
        }
    }
}

/// Gives the groups of the variant that was clicked.
pub fn show_answer(
    ui: &mut Ui,
    view: &WhyView,
    wish: &mut Option<Wish>,
    cx: &mut Cx,
) -> Option<[Group; 2]> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| wishes(ui, wish, cx));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        verdict(ui, view, cx);
        for offer in &view.offers {
            fix(ui, offer, cx);
        }
        for advice in &view.advice {
            ui.label(RichText::new(advice.to_string()).size(12.0));
        }
        for row in &view.variants {
            if variant(ui, row, cx) {
                clicked = Some(row.groups);
            }
        }
        ui.spacing_mut().interact_size.y = 15.0;
        widgets::effect_lines(ui, &view.lines, usize::MAX, cx);
        if !view.checks.is_empty() {
            widgets::section(ui, tr!("why-gates"));
        }
        for check in &view.checks {
            gate(ui, check, cx);
        }
    });
    clicked
}

fn wishes(ui: &mut Ui, chosen: &mut Option<Wish>, cx: &Cx) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 5.0;
    ui.label(
        RichText::new(tr!("why-want"))
            .size(12.0)
            .color(cx.palette.weak),
    );
    for wish in Wish::ALL {
        let is_chosen = *chosen == Some(wish);
        let label = RichText::new(wish.title().to_string()).size(12.0);
        let button = ui.add(Button::new(label).selected(is_chosen));
        let tip = tr!("why-want-tip", outcome = wish.summary());
        if button.on_hover_text(tip).clicked() {
            *chosen = if is_chosen { None } else { Some(wish) };
        }
    }
}

fn verdict(ui: &mut Ui, view: &WhyView, cx: &Cx) {
    let color = match view.outcome {
        Some(outcome) => cx.palette.outcome(outcome),
        None => cx.palette.accent,
    };
    widgets::callout(ui, color, |ui| {
        ui.label(widgets::strong(view.headline.to_string()));
        for detail in &view.details {
            ui.label(detail.to_string());
        }
        for note in &view.notes {
            widgets::hint(ui, note.to_string());
        }
    });
}

/// Two groups, what happens in them, and under each the line that decides it. Returns whether it
/// was clicked.
fn variant(ui: &mut Ui, row: &VariantRow, cx: &Cx) -> bool {
    const OUTCOME_WIDTH: f32 = 104.0;
    let names = row
        .groups
        .map(|group| cx.workspace.scene().matrix.label(group));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 29.0), Sense::click());
    widgets::name_with(&response, || {
        tr!(
            "why-case",
            a = &names[0],
            b = &names[1],
            outcome = row.outcome.summary()
        )
    });
    let fill = if row.is_chosen {
        ui.visuals().selection.bg_fill
    } else {
        cx.palette
            .raised
            .faded(if response.hovered() { 1.0 } else { 0.5 })
            .into()
    };
    ui.painter().rect_filled(rect, 4.0, fill);
    let inside = rect.shrink2(vec2(5.0, 0.0));
    let (sides, outcome) = inside.split_left_right_at_x(rect.right() - OUTCOME_WIDTH);
    let (first, second) = sides.split_left_right_at_fraction(0.5);
    for (side, area) in [first, second].into_iter().enumerate() {
        variant_side(ui, area, row, side, cx);
    }
    let words = format!("{} {}", icons_of(row.outcome), row.outcome.result());
    let color = cx.palette.outcome(row.outcome);
    widgets::write(
        ui.painter(),
        outcome.left_center(),
        Align2::LEFT_CENTER,
        words.trim(),
        12.0,
        color,
    );
    response
        .on_hover_text(row.outcome.summary().to_string())
        .clicked()
}

fn variant_side(ui: &Ui, area: Rect, row: &VariantRow, side: usize, cx: &Cx) {
    let painter = ui.painter_at(area.with_max_x(area.right() - 4.0));
    let write = |down: f32, text: &str, size, color| {
        let corner = area.left_top() + vec2(0.0, down);
        widgets::write(&painter, corner, Align2::LEFT_TOP, text, size, color);
    };
    let group = row.groups[side];
    let name = cx.workspace.scene().matrix.label(group);
    write(1.0, &name, 12.0, cx.palette.group(group));
    if let Some(source) = &row.sources[side] {
        write(15.0, &source.label(), 10.5, cx.palette.weak);
    }
}

fn fix(ui: &mut Ui, offer: &OfferView, cx: &mut Cx) {
    let allowed = match offer.method {
        FixMethod::InFiles(_) => cx.workspace.allows(Ability::Edit),
        FixMethod::InRun(_) => cx.workspace.allows(Ability::Act),
        FixMethod::ByHand => Err(msg!("why-cannot-apply")),
    };
    let label = Button::new(format!("{} {}", icons::WRENCH, offer.title)).wrap();
    let button = widgets::button_if(ui, allowed, label);
    widgets::name_with(&button, || offer.title.to_string());
    if button.on_hover_text(tr!("why-apply-tip")).clicked() {
        match &offer.method {
            FixMethod::InFiles(proposal) => cx.send(collisions::Command::Apply(proposal.clone())),
            FixMethod::InRun(steps) => cx.send(collisions::Command::ApplyToRun(steps.clone())),
            FixMethod::ByHand => {}
        }
    }
    if matches!(offer.method, FixMethod::InRun(_)) {
        widgets::hint(ui, tr!("why-only-in-run"));
    }
    widgets::effect_lines(ui, &offer.lines, MOST_SIDE_EFFECTS, cx);
}

fn gate(ui: &mut Ui, check: &Check, cx: &Cx) {
    let (icon, color) = match check.stops {
        None => (icons::CHECK, cx.palette.good),
        Some(Stops::Everything) => (icons::X, cx.palette.error),
        Some(_) => (icons::WARNING, cx.palette.warning),
    };
    let (_, title) = check.gate.names();
    let detail_color = if check.stops.is_some() {
        cx.palette.text
    } else {
        cx.palette.weak
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new(format!("{icon} {title}"))
                .size(12.0)
                .color(color),
        );
        ui.label(
            RichText::new(check.detail.to_string())
                .size(12.0)
                .color(detail_color),
        );
    });
}
