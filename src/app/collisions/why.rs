//! Why two things do or don't collide: the answer, its fix, and every gate.

use egui::{RichText, ScrollArea, Ui};

use super::{
    bit_grid::{color_of, icons_of},
    spawning::tweak_menu,
};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    diagnose::pairs::{Check, Stops, Tweak, Wish},
    message::Message,
    rules::Group,
    view::{
        self,
        groups::{Making, OfferView, VariantRow, WhyQuestion, WhyView},
    },
    workspace::{Command, Item, Panel, Stamp, collisions},
};

const MOST_LISTED: usize = 200;
const MOST_SIDE_EFFECTS: usize = 6;

type Sides = [(Option<Item>, Tweak); 2];

#[derive(Default)]
pub struct WhyPanel {
    sides: Sides,
    /// What the user has said of a pair, which holds only while that is the pair.
    asked_of: [Option<Item>; 2],
    wish: Option<Wish>,
    groups: Option<[Group; 2]>,
    /// The selection that the sides were last taken from, and the title of its scene.
    followed: Vec<Item>,
    title: Option<Message>,
    search: String,
    view: Memo<(Stamp, u64, WhyQuestion), Result<WhyView, Message>>,
}

impl WhyPanel {
    /// Each thing that is picked takes the place of the older of the two.
    pub fn follow_selection(&mut self, cx: &mut Cx) {
        let workspace = cx.workspace;
        if self.title.replace(workspace.title()) != self.title {
            self.sides = Sides::default();
        }
        if self.followed == workspace.selection {
            return;
        }
        self.followed.clone_from(&workspace.selection);
        let picked: Vec<_> = self
            .followed
            .iter()
            .filter(|item| !matches!(item, Item::Group(_) | Item::Probe(_)))
            .collect();
        let side = |item: &Item| (Some(item.clone()), Tweak::default());
        match picked[..] {
            [.., a, b]
                if [Some(a), Some(b)] != self.sides.each_ref().map(|side| side.0.as_ref()) =>
            {
                self.sides = [side(a), side(b)]
            }
            [one]
                if self
                    .sides
                    .iter()
                    .all(|(item, _)| item.as_ref() != Some(one)) =>
            {
                if self.sides[1].0.is_some() {
                    self.sides.swap(0, 1);
                }
                self.sides[usize::from(self.sides[0].0.is_some())] = side(one);
            }
            _ => return,
        }
        if self
            .sides
            .iter()
            .all(|(item, _)| matches!(item, Some(Item::Kind(_))))
        {
            cx.send(Command::Show(Panel::Why));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let width = (ui.available_width() - 60.0) / 2.0;
            (0..2).for_each(|side| self.picker(ui, side, width, cx));
        });
        let items = self.sides.clone().map(|(item, _)| item);
        if self.asked_of != items {
            self.asked_of = items;
            self.wish = None;
            self.groups = None;
        }
        let [(Some(a), tweak_a), (Some(b), tweak_b)] = self.sides.clone() else {
            return widgets::empty_state(ui, icons::QUESTION, tr!("why-empty"));
        };
        let workspace = cx.workspace;
        let question = WhyQuestion {
            sides: [(a, tweak_a), (b, tweak_b)],
            wish: self.wish,
            groups: self.groups,
        };
        let key = (
            workspace.slow_stamp(),
            workspace.collisions.kinds_revision,
            question.clone(),
        );
        let view = match self.view.get(key, || WhyView::of(workspace, &question)) {
            Ok(view) => view,
            Err(why) => return widgets::empty_state(ui, icons::QUESTION, why.to_string()),
        };
        ui.horizontal_wrapped(|ui| wishes(ui, &mut self.wish, cx));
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
                    self.groups = Some(row.groups);
                }
            }
            if !view.checks.is_empty() {
                widgets::section(ui, tr!("why-gates"));
            }
            ui.spacing_mut().interact_size.y = 15.0;
            for check in &view.checks {
                gate(ui, check, cx);
            }
        });
    }

    fn picker(&mut self, ui: &mut Ui, side: usize, width: f32, cx: &mut Cx) {
        let (workspace, (item, tweak)) = (cx.workspace, &mut self.sides[side]);
        let title = item
            .as_ref()
            .map_or_else(|| tr!("why-pick"), |item| view::item_name(workspace, item));
        let color = item.as_ref().map_or(cx.palette.weak, |item| {
            view::item_color(workspace, item, cx.palette).towards(cx.palette.text, 0.4)
        });
        let button = ui
            .add_sized(
                [width, 23.0],
                egui::Button::new(RichText::new(title).color(color)).truncate(),
            )
            .on_hover_text(tr!("why-pick-tip"));
        widgets::name_with(&button, || tr!("why-side", number = side + 1));
        item.iter()
            .filter(|_| button.hovered())
            .for_each(|item| cx.hover(item.clone()));
        let picked = widgets::flyout(&button, |ui| {
            ui.set_width(230.0);
            let field = widgets::search_field(ui, &mut self.search, tr!("why-search"));
            if ui.memory(|memory| memory.focused().is_none())
                && !ui.input(|input| input.key_pressed(egui::Key::Enter))
            {
                field.request_focus();
            }
            let (frame, search) = (workspace.frame(), self.search.to_lowercase());
            let nodes = frame
                .nodes()
                .filter(|&node| frame.colliders_of(node).next().is_some())
                .map(Item::Node);
            let has_collider = |name: &&String| {
                workspace.project().is_none()
                    || workspace
                        .collisions
                        .kinds
                        .inventory
                        .members
                        .iter()
                        .any(|member| member.address.file == **name)
            };
            let prefabs = workspace
                .spawnable_names()
                .into_iter()
                .filter(has_collider)
                .cloned()
                .map(Item::Prefab);
            let all = prefabs
                .chain(nodes)
                .map(|item| (view::item_name(workspace, &item), item));
            let mut found = all
                .filter(|(name, _)| name.to_lowercase().contains(&search))
                .take(MOST_LISTED);
            let is_picked = |ui: &mut Ui, (name, item): &(String, Item)| {
                let label = match item {
                    Item::Node(node) => match frame.colliders_of(*node).next() {
                        Some(collider) if !frame.rules().filters_by_masks() => {
                            let group = frame.matrix().label(frame.filtering_group(collider));
                            format!("{} {name} · {group}", icons::SQUARE)
                        }
                        _ => format!("{} {name}", icons::SQUARE),
                    },
                    _ => format!("{} {}", icons::CUBE, tr!("why-prefab", name = name)),
                };
                ui.selectable_label(false, label).clicked()
            };
            let list = ScrollArea::vertical()
                .auto_shrink([false, true])
                .max_height(260.0)
                .min_scrolled_height(260.0);
            if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                return found.next();
            }
            list.show(ui, |ui| found.find(|entry| is_picked(ui, entry)))
                .inner
        });
        if let Some((_, picked)) = picked.flatten() {
            (*item, self.search) = (Some(picked), String::new());
            widgets::close_flyout(&button);
        }
        tweak_menu(ui, ["why a", "why b"][side], tweak, cx);
    }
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
        let button = ui.add(
            egui::Button::new(RichText::new(wish.title().to_string()).size(12.0))
                .selected(is_chosen),
        );
        if button
            .on_hover_text(tr!("why-want-tip", outcome = wish.summary()))
            .clicked()
        {
            *chosen = (!is_chosen).then_some(wish);
        }
    }
}

fn verdict(ui: &mut Ui, view: &WhyView, cx: &Cx) {
    widgets::callout(
        ui,
        view.outcome
            .map_or(cx.palette.accent, |outcome| color_of(outcome, cx.palette)),
        |ui| {
            ui.label(widgets::strong(view.headline.to_string()));
            for detail in &view.details {
                ui.label(detail.to_string());
            }
            for note in &view.notes {
                widgets::hint(ui, note.to_string());
            }
        },
    );
}

/// Two groups, what happens in them, and under each the line that decides it. Returns whether it
/// was clicked.
fn variant(ui: &mut Ui, row: &VariantRow, cx: &Cx) -> bool {
    const OUTCOME_WIDTH: f32 = 104.0;
    let names = row
        .groups
        .map(|group| cx.workspace.scene().matrix.label(group));
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 29.0), egui::Sense::click());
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
    let (sides, outcome) = rect
        .shrink2(egui::vec2(5.0, 0.0))
        .split_left_right_at_x(rect.right() - OUTCOME_WIDTH);
    let (first, second) = sides.split_left_right_at_fraction(0.5);
    for (side, area) in [first, second].into_iter().enumerate() {
        let painter = ui.painter_at(area.with_max_x(area.right() - 4.0));
        let write = |down: f32, text: &str, size: f32, color: view::Color| {
            painter.text(
                area.left_top() + egui::vec2(0.0, down),
                egui::Align2::LEFT_TOP,
                text,
                egui::FontId::proportional(size),
                color.into(),
            );
        };
        write(1.0, &names[side], 12.0, cx.palette.group(row.groups[side]));
        write(
            15.0,
            &row.sources[side]
                .as_ref()
                .map(|source| source.label())
                .unwrap_or_default(),
            10.5,
            cx.palette.weak,
        );
    }
    let words = format!("{} {}", icons_of(row.outcome), row.outcome.result());
    let font = egui::FontId::proportional(12.0);
    ui.painter().text(
        outcome.left_center(),
        egui::Align2::LEFT_CENTER,
        words.trim(),
        font,
        color_of(row.outcome, cx.palette).into(),
    );
    response
        .on_hover_text(row.outcome.summary().to_string())
        .clicked()
}

fn fix(ui: &mut Ui, offer: &OfferView, cx: &mut Cx) {
    let label = egui::Button::new(format!("{} {}", icons::WRENCH, offer.title)).wrap();
    let button = ui
        .add_enabled(!matches!(offer.making, Making::ByHand), label)
        .on_disabled_hover_text(tr!("why-cannot-apply"));
    widgets::name_with(&button, || offer.title.to_string());
    if button.on_hover_text(tr!("why-apply-tip")).clicked() {
        match &offer.making {
            Making::InFiles(proposal) => cx.send(collisions::Command::Apply(proposal.clone())),
            Making::InRun(steps) => cx.send(collisions::Command::ApplyToRun(steps.clone())),
            Making::ByHand => {}
        }
    }
    if matches!(offer.making, Making::InRun(_)) {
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
    ui.horizontal_wrapped(|ui| {
        ui.label(
            RichText::new(format!("{icon} {}", check.gate.names().1))
                .size(12.0)
                .color(color),
        );
        ui.label(RichText::new(check.detail.to_string()).size(12.0).color(
            if check.stops.is_none() {
                cx.palette.weak
            } else {
                cx.palette.text
            },
        ));
    });
}
