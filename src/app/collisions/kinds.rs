//! The table of cocos2d-x kinds, the matrix that their masks give, and masks from wishes.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::bits::{and_rows, mask_text, masks_form};
use crate::{
    app::{Cx, icons, widgets},
    diagnose::pairs::{Change, Meeting, Wishes, mask_reasons},
    geometry::Vec2,
    rules::{Masks, RuleSet},
    scene::{Component, Edit, Kind},
    text::code::{Dialect, kinds_as_code, spell_mask},
    workspace::{Command, Request, collisions},
};

#[derive(Default)]
pub struct KindsPanel {
    /// The pair whose working is shown.
    pair: Option<[usize; 2]>,
    /// While the user is ticking what should happen.
    wishes: Option<Wishes>,
}

impl KindsPanel {
    pub fn show(&mut self, ui: &mut Ui, center: Vec2, cx: &mut Cx) {
        if !cx.workspace.scene().rules.is_cocos2dx() {
            widgets::empty_state(ui, icons::BINARY, tr!("bits-not-here"));
            if ui.vertical_centered(|ui| ui.button(tr!("bits-switch"))).inner.clicked() {
                cx.send(Command::Rules(RuleSet::Cocos2dx));
            }
            return;
        }
        let kinds = &cx.workspace.scene().kinds;
        self.wishes.take_if(|wishes| wishes.kinds() != kinds.len());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            selection(ui, cx);
            table(ui, cx);
            if !kinds.is_empty() {
                self.results(ui, kinds, cx);
                match (&self.wishes, self.pair.filter(|pair| pair.iter().all(|&kind| kind < kinds.len()))) {
                    (Some(_), _) => self.offers(ui, kinds, cx),
                    (None, Some(pair)) => working(ui, pair, center, cx),
                    (None, None) => _ = widgets::hint(ui, tr!("bits-pick-pair")),
                }
            }
            bit_names(ui, cx);
        });
    }

    fn results(&mut self, ui: &mut Ui, kinds: &[Kind], cx: &mut Cx) {
        let rules = cx.workspace.scene().rules;
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if ui
                .selectable_label(self.wishes.is_none(), tr!("bits-results"))
                .on_hover_text(tr!("bits-results-tip"))
                .clicked()
            {
                self.wishes = None;
            }
            if ui
                .selectable_label(self.wishes.is_some(), tr!("bits-wishes"))
                .on_hover_text(tr!("bits-wishes-tip"))
                .clicked()
            {
                self.wishes.get_or_insert_with(|| Wishes::of(kinds, rules));
            }
        });
        let grid = |ui: &mut Ui| {
            let name = |ui: &mut Ui, kind: &Kind| {
                ui.label(RichText::new(&kind.name).color(cx.palette.category(kind.masks.category)))
            };
            ui.label("");
            kinds.iter().for_each(|kind| _ = name(ui, kind));
            ui.end_row();
            for (row, kind) in kinds.iter().enumerate() {
                name(ui, kind);
                (0..kinds.len()).for_each(|column| _ = ui.horizontal(|ui| self.cell(ui, [row, column], cx)));
                ui.end_row();
            }
        };
        ScrollArea::horizontal()
            .show(ui, |ui| Grid::new("kind results").min_col_width(40.0).spacing([6.0, 3.0]).show(ui, grid));
    }

    fn cell(&mut self, ui: &mut Ui, [row, column]: [usize; 2], cx: &Cx) {
        let (kinds, rules) = (&cx.workspace.scene().kinds, cx.workspace.scene().rules);
        let [a, b] = [row, column].map(|kind| &kinds[kind].name);
        if let Some(wishes) = &mut self.wishes {
            let mut wish = wishes.get(row, column);
            ui.spacing_mut().item_spacing.x = 1.0;
            wish.pushes ^= widgets::icon_toggle(
                ui,
                icons::ARROWS_OUT_LINE_HORIZONTAL,
                tr!("bits-wish-push", a = a, b = b),
                wish.pushes,
            )
            .clicked();
            wish.notifies ^=
                widgets::icon_toggle(ui, icons::BELL, tr!("bits-wish-notify", a = a, b = b), wish.notifies).clicked();
            return wishes.set(row, column, wish);
        }
        let verdict = kinds[row].against(&kinds[column], rules);
        let words = match (verdict.pushed[0], verdict.notifies) {
            (true, true) => tr!("bits-cell-both"),
            (true, false) => tr!("bits-cell-push"),
            (false, true) => tr!("bits-cell-notify"),
            (false, false) => tr!("bits-cell-nothing"),
        };
        let color = if verdict.notifies {
            cx.palette.good
        } else if verdict.pushed[0] {
            cx.palette.text
        } else {
            cx.palette.weak
        };
        let response = ui.add(
            egui::Button::new(RichText::new(words).size(11.5).color(color)).selected(self.pair == Some([row, column])),
        );
        widgets::name_with(&response, || format!("{a} × {b}"));
        let outcome = Meeting::from(verdict).summary();
        if response.on_hover_text(tr!("why-if-they-meet", a = a, b = b, outcome = outcome)).clicked() {
            self.pair = Some([row, column]);
        }
    }

    fn offers(&mut self, ui: &mut Ui, kinds: &[Kind], cx: &mut Cx) {
        let (Some(wishes), scene) = (self.wishes.clone(), cx.workspace.scene()) else { return };
        let by_masks = match wishes.by_masks(kinds, scene.rules) {
            Ok(by_masks) => by_masks,
            Err(why) => return widgets::callout(ui, cx.palette.error, |ui| _ = ui.label(why.to_string())),
        };
        let by_groups = wishes.by_negative_groups(kinds, scene.rules).map(|kinds| (tr!("bits-by-groups"), kinds));
        for (title, offered) in [(tr!("bits-by-masks"), by_masks)].into_iter().chain(by_groups) {
            widgets::card(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(widgets::strong(title));
                    if widgets::primary_button(ui, tr!("bits-use")).on_hover_text(tr!("bits-use-tip")).clicked() {
                        cx.send(Edit::SetKinds(offered.clone()));
                        self.wishes = None;
                    }
                    copy_menu(ui, &offered, cx);
                });
                for Kind { name, masks } in &offered {
                    let [category, test, collision] = [masks.category, masks.contact_test, masks.collision]
                        .map(|it| spell_mask(it, &scene.bit_names));
                    widgets::hint(
                        ui,
                        format!(
                            "{name}: group {}, category {category}, contactTest {test}, collision {collision}",
                            masks.group
                        ),
                    );
                }
            });
        }
        widgets::hint(ui, tr!("bits-edge-hint"));
    }
}

fn copy_menu(ui: &mut Ui, kinds: &[Kind], cx: &mut Cx) {
    let menu = ui.menu_button(format!("{} {}", icons::COPY, tr!("copy-code")), |ui| {
        if let Some((dialect, _)) = Dialect::ALL.into_iter().find(|(_, name)| ui.button(*name).clicked()) {
            cx.send(Request::Copy(kinds_as_code(kinds, dialect)));
            cx.send(Command::Toast(msg!("copied")));
            ui.close_menu();
        }
    });
    menu.response.on_hover_text(tr!("bits-copy-tip"));
}

/// The masks of the last selected collider. The bits that are changed there change in all that are selected.
fn selection(ui: &mut Ui, cx: &mut Cx) {
    let simulation = cx.workspace.simulation();
    let ids: Vec<_> =
        cx.workspace.selected_nodes().into_iter().flat_map(|node| simulation.colliders_of(node)).collect();
    let Some(before) = ids.last().and_then(|&id| simulation.collider(id)).map(|collider| collider.masks) else {
        return;
    };
    widgets::section(ui, tr!("bits-selection", count = ids.len()));
    let mut after = before;
    if masks_form(ui, "selection", &mut after, cx) {
        let bits = |own: u32, before: u32, after: u32| own & !(before ^ after) | after & (before ^ after);
        let changed = |&id: &_| {
            let mut collider = simulation.collider(id)?.clone();
            let own = collider.masks;
            collider.masks = Masks {
                group: if before.group == after.group { own.group } else { after.group },
                category: bits(own.category, before.category, after.category),
                contact_test: bits(own.contact_test, before.contact_test, after.contact_test),
                collision: bits(own.collision, before.collision, after.collision),
            };
            Some((id, Component::Collider(collider)))
        };
        cx.send(collisions::Command::Apply(Change::Components(ids.iter().filter_map(changed).collect())));
    }
    ui.separator();
}

fn table(ui: &mut Ui, cx: &mut Cx) {
    let mut kinds = cx.workspace.scene().kinds.clone();
    let (width, mut removed) = (((ui.available_width() - 80.0) / 4.0).clamp(50.0, 180.0), None);
    if kinds.is_empty() {
        widgets::hint(ui, tr!("bits-empty"));
    }
    Grid::new("kinds").min_col_width(20.0).spacing([3.0, 3.0]).show(ui, |ui| {
        let tips = [
            tr!("bits-kind-tip"),
            tr!("bits-group-tip"),
            tr!("bits-category-tip"),
            tr!("bits-contact-test-tip"),
            tr!("bits-collision-tip"),
        ];
        for (title, tip) in [&tr!("bits-kind"), "group", "category", "contactTest", "collision"]
            .into_iter()
            .zip(tips)
            .filter(|_| !kinds.is_empty())
        {
            ui.label(RichText::new(title).size(11.0).color(cx.palette.weak)).on_hover_text(tip);
        }
        ui.end_row();
        for (index, kind) in kinds.iter_mut().enumerate() {
            widgets::name_field(ui, ("kind", index), &kind.name, width).into_iter().for_each(|name| kind.name = name);
            ui.add(egui::DragValue::new(&mut kind.masks.group).speed(0.05));
            for (column, mask) in [&mut kind.masks.category, &mut kind.masks.contact_test, &mut kind.masks.collision]
                .into_iter()
                .enumerate()
            {
                mask_text(ui, ("kind mask", index, column), mask, width, cx);
            }
            removed = removed.or(widgets::icon_button(ui, icons::X, tr!("list-remove")).clicked().then_some(index));
            ui.end_row();
        }
    });
    removed.into_iter().for_each(|index| _ = kinds.remove(index));
    ui.horizontal(|ui| {
        if ui.button(format!("{} {}", icons::PLUS, tr!("bits-add"))).on_hover_text(tr!("bits-kind-tip")).clicked() {
            let name =
                (1..).map(|number| format!("Kind{number}")).find(|name| kinds.iter().all(|kind| kind.name != *name));
            kinds.push(Kind { name: name.unwrap_or_default(), masks: Masks::default() });
        }
        copy_menu(ui, &kinds, cx);
    });
    if kinds != cx.workspace.scene().kinds {
        cx.send(Edit::SetKinds(kinds));
    }
}

fn working(ui: &mut Ui, pair: [usize; 2], center: Vec2, cx: &mut Cx) {
    let (scene, [first, second]) = (cx.workspace.scene(), pair.map(|kind| &cx.workspace.scene().kinds[kind]));
    let (verdict, [a, b]) = (first.against(second, scene.rules), [first.name.as_str(), second.name.as_str()]);
    if widgets::primary_button(ui, tr!("bits-drop", a = a, b = b)).on_hover_text(tr!("bits-drop-tip")).clicked() {
        cx.send(collisions::Command::Drop(pair, center));
    }
    if let Some(other) = scene.rules.counterpart() {
        let theirs = Meeting::from(first.against(second, other));
        if theirs != verdict.into() {
            let outcome = theirs.summary();
            widgets::callout(ui, cx.palette.note, |ui| {
                ui.label(tr!("rules-other-says", rules = other.title(), outcome = outcome))
            });
        }
    }
    let reasons = mask_reasons(scene.rules, verdict, [a, b]);
    for ((mask, tests), reason) in
        [("collision", verdict.collision), ("contactTest", verdict.contact_test)].into_iter().zip(reasons)
    {
        ui.add_space(4.0);
        and_rows(ui, tests[0], mask, [a, b], cx);
        and_rows(ui, tests[1], mask, [b, a], cx);
        widgets::hint(ui, reason.to_string());
    }
}

fn bit_names(ui: &mut Ui, cx: &mut Cx) {
    let mut names = cx.workspace.scene().bit_names.clone();
    let header = ui.collapsing(tr!("bits-names"), |ui| {
        for bit in 0..32_u8 {
            ui.horizontal(|ui| {
                ui.monospace(format!("{bit:>2} {:#010x}", 1_u32 << bit));
                match widgets::name_field(ui, ("bit", bit), names.get(&bit).map_or("", String::as_str), 140.0) {
                    Some(name) if name.is_empty() => _ = names.remove(&bit),
                    Some(name) => _ = names.insert(bit, name),
                    None => {}
                }
            });
        }
    });
    header.header_response.on_hover_text(tr!("bits-names-tip"));
    if names != cx.workspace.scene().bit_names {
        cx.send(Edit::SetBitNames(names));
    }
}
