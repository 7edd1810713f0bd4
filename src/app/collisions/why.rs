//! Why two things do or don't collide: the answer, its fix, and every gate.

use egui::{RichText, ScrollArea, Ui};

use super::spawning::tweak_menu;
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    diagnose::pairs::{Change, Check, Fix, Gate, Meeting, Side, Stops, Trial, Tweak},
    message::Message,
    rules::{MaskVerdict, RuleSet},
    view,
    workspace::{Item, Stamp, Workspace, collisions},
};

const MOST_LISTED: usize = 200;
const MOST_SIDE_EFFECTS: usize = 6;

type Sides = [(Option<Item>, Tweak); 2];
type Answer = Result<(Trial, Vec<Fix>), Message>;

#[derive(Default)]
pub struct WhyPanel {
    sides: Sides,
    /// The selection that the sides were last taken from, and the title of its scene.
    followed: Vec<Item>,
    title: Option<Message>,
    search: String,
    answer: Memo<(Stamp, Sides, bool), Answer>,
}

fn answer(workspace: &Workspace, [a, b]: [(Item, Tweak); 2]) -> Answer {
    let side = |(item, tweak): (Item, Tweak)| match item {
        Item::Node(node) => Ok((Side::Node(node), tweak)),
        Item::Collider(collider) => Ok((Side::Collider(collider), tweak)),
        Item::Prefab(name) => workspace.spawnable(&name).map(|root| (Side::Prefab(root.into()), tweak)),
        Item::Group(_) | Item::Probe(_) => Err(msg!("why-gone")),
    };
    let trial =
        Trial::of(workspace.run.whole_frame(), [side(a)?, side(b)?], &workspace.findings.knowledge.subscribers)?;
    let fixes = trial.fixes();
    Ok((trial, fixes))
}

impl WhyPanel {
    /// Each thing that is picked takes the place of the older of the two.
    pub fn follow_selection(&mut self, workspace: &Workspace) {
        if self.title.replace(workspace.title()) != self.title {
            self.sides = Sides::default();
        }
        if self.followed == workspace.selection {
            return;
        }
        self.followed.clone_from(&workspace.selection);
        let picked: Vec<_> =
            self.followed.iter().filter(|item| !matches!(item, Item::Group(_) | Item::Probe(_))).collect();
        let side = |item: &Item| (Some(item.clone()), Tweak::default());
        match picked[..] {
            [.., a, b] if [Some(a), Some(b)] != self.sides.each_ref().map(|side| side.0.as_ref()) => {
                self.sides = [side(a), side(b)]
            }
            [one] if self.sides.iter().all(|(item, _)| item.as_ref() != Some(one)) => {
                if self.sides[1].0.is_some() {
                    self.sides.swap(0, 1);
                }
                self.sides[usize::from(self.sides[0].0.is_some())] = side(one);
            }
            _ => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let width = (ui.available_width() - 60.0) / 2.0;
            (0..2).for_each(|side| self.picker(ui, side, width, cx));
        });
        let [(Some(a), tweak_a), (Some(b), tweak_b)] = self.sides.clone() else {
            return widgets::empty_state(ui, icons::QUESTION, tr!("why-empty"));
        };
        let (workspace, is_as_saved) = (cx.workspace, [tweak_a, tweak_b] == [Tweak::default(); 2]);
        let key = (workspace.slow_stamp(), self.sides.clone(), workspace.findings.is_busy());
        match self.answer.get(key, || answer(workspace, [(a, tweak_a), (b, tweak_b)])) {
            Err(why) => widgets::empty_state(ui, icons::QUESTION, why.to_string()),
            Ok((trial, fixes)) => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    verdict(ui, trial, cx);
                    let is_in_run = !self.sides.iter().any(|(item, _)| matches!(item, Some(Item::Prefab(_))));
                    fixes.iter().for_each(|it| {
                        fix(ui, it, matches!(it.change, Change::Pair(..)) || (is_in_run && is_as_saved), cx)
                    });
                    widgets::section(ui, tr!("why-gates"));
                    ui.spacing_mut().interact_size.y = 15.0;
                    trial.explanation.checks.iter().for_each(|check| gate(ui, check, cx));
                });
            }
        }
    }

    fn picker(&mut self, ui: &mut Ui, side: usize, width: f32, cx: &mut Cx) {
        let (workspace, (item, tweak)) = (cx.workspace, &mut self.sides[side]);
        let title = item.as_ref().map_or_else(|| tr!("why-pick"), |item| view::item_name(workspace, item));
        let color = item.as_ref().map_or(cx.palette.weak, |item| {
            view::item_color(workspace, item, cx.palette).towards(cx.palette.text, 0.4)
        });
        let button = ui
            .add_sized([width, 23.0], egui::Button::new(RichText::new(title).color(color)).truncate())
            .on_hover_text(tr!("why-pick-tip"));
        item.iter().filter(|_| button.hovered()).for_each(|item| cx.hover(item.clone()));
        let picked = widgets::flyout(&button, |ui| {
            ui.set_width(230.0);
            widgets::search_field(ui, &mut self.search, tr!("why-search"));
            let (simulation, search) = (workspace.simulation(), self.search.to_lowercase());
            let nodes =
                simulation.nodes().filter(|&node| simulation.colliders_of(node).next().is_some()).map(Item::Node);
            let prefabs = workspace.spawnable_names().into_iter().cloned().map(Item::Prefab);
            let all = prefabs.chain(nodes).map(|item| (view::item_name(workspace, &item), item));
            let mut found = all.filter(|(name, _)| name.to_lowercase().contains(&search)).take(MOST_LISTED);
            let is_picked = |ui: &mut Ui, (name, item): &(String, Item)| {
                let icon = if matches!(item, Item::Prefab(_)) { icons::CUBE } else { icons::SQUARE };
                ui.selectable_label(false, format!("{icon} {name}")).clicked()
            };
            let list = ScrollArea::vertical().auto_shrink([false, true]).max_height(260.0).min_scrolled_height(260.0);
            list.show(ui, |ui| found.find(|it| is_picked(ui, it))).inner
        });
        if let Some((_, picked)) = picked.flatten() {
            (*item, self.search) = (Some(picked), String::new());
            widgets::close_flyout(&button);
        }
        tweak_menu(ui, ["why a", "why b"][side], tweak, cx);
    }
}

fn verdict(ui: &mut Ui, trial: &Trial, cx: &Cx) {
    let (explanation, simulation) = (&trial.explanation, &trial.simulation);
    let color = match (explanation.meeting.pushes(), explanation.meeting.notifies) {
        (true, true) => cx.palette.good,
        (false, false) => cx.palette.error,
        _ => cx.palette.warning,
    };
    widgets::callout(ui, color, |ui| {
        ui.label(widgets::strong(explanation.headline(simulation).to_string()));
        let (first, lasting) = (explanation.first_failure(), explanation.lasting_failure());
        first
            .into_iter()
            .chain(lasting.filter(|_| lasting != first))
            .for_each(|check| _ = ui.label(check.detail.to_string()));
        if trial.pairs > 1 {
            widgets::hint(ui, tr!("why-several", count = trial.pairs));
        }
        if let Some((other, theirs)) = under_counterpart(trial).filter(|(_, theirs)| *theirs != explanation.meeting) {
            ui.label(
                RichText::new(tr!("rules-other-says", rules = other.title(), outcome = theirs.summary()))
                    .color(cx.palette.note),
            );
        }
    });
}

/// The tutorial and the engine differ on pairs only in cocos2d-x.
fn under_counterpart(trial: &Trial) -> Option<(RuleSet, Meeting)> {
    let simulation = &trial.simulation;
    let other = simulation.rules().counterpart().filter(|other| other.is_cocos2dx())?;
    let [a, b] =
        trial.explanation.colliders.map(|id| simulation.fixtures_of(id).first().map(|&it| simulation.masked_shape(it)));
    let is_reached = trial.explanation.first_failure().is_none_or(|check| check.gate > Gate::Joint);
    is_reached.then_some((other, MaskVerdict::of(other, a?, b?).into()))
}

fn fix(ui: &mut Ui, fix: &Fix, can_apply: bool, cx: &mut Cx) {
    let button = ui.add_enabled(can_apply, egui::Button::new(format!("{} {}", icons::WRENCH, fix.title)).wrap());
    widgets::name_with(&button, || fix.title.to_string());
    if button.on_hover_text(tr!("why-apply-tip")).on_disabled_hover_text(tr!("why-cannot-apply")).clicked() {
        cx.send(collisions::Command::Apply(fix.change.clone()));
    }
    for ([a, b], meeting) in fix.also.iter().take(MOST_SIDE_EFFECTS) {
        widgets::hint(ui, tr!("why-also-pair", a = a, b = b, outcome = meeting.summary()));
    }
    if fix.also.len() > MOST_SIDE_EFFECTS {
        widgets::hint(ui, tr!("list-more", count = fix.also.len() - MOST_SIDE_EFFECTS));
    }
}

fn gate(ui: &mut Ui, check: &Check, cx: &Cx) {
    let (icon, color) = match check.stops {
        None => (icons::CHECK, cx.palette.good),
        Some(Stops::Everything) => (icons::X, cx.palette.error),
        Some(_) => (icons::WARNING, cx.palette.warning),
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(format!("{icon} {}", check.gate.names().1)).size(12.0).color(color));
        ui.label(RichText::new(check.detail.to_string()).size(12.0).color(if check.stops.is_none() {
            cx.palette.weak
        } else {
            cx.palette.text
        }));
    });
}
