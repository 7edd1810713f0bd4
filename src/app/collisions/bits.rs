//! cocos2d-x's kinds: their bits or their masks as text, what each pair does, and why.

use std::sync::Arc;

use egui::{Grid, RichText, ScrollArea, Ui};

use super::{
    bit_grid::{GridState, color_of, icons_of, make_or_refuse},
    masks::mask_text,
};
use crate::{
    app::{Cx, icons, widgets},
    diagnose::pairs::{Meeting, Wish, mask_reasons},
    geometry::Vec2,
    rules::RuleSet,
    scene::{Edit, Scene},
    text::{
        Language,
        code::{Dialect, kinds_as_code},
    },
    view::groups::{BitGrid, MaskField, and_in_words, new_kind},
    workspace::{Command, Request, collisions},
};

#[derive(Default)]
pub struct BitsPanel {
    /// With what it was made from.
    grid: Option<(Arc<Scene>, Language, BitGrid)>,
    state: GridState,
    new_name: String,
    is_text: bool,
}

impl BitsPanel {
    pub fn show(&mut self, ui: &mut Ui, center: Vec2, cx: &mut Cx) {
        let scene = cx.workspace.document.scene();
        if !scene.rules.filters_by_masks() {
            widgets::empty_state(ui, icons::BINARY, tr!("bits-not-here"));
            if ui
                .vertical_centered(|ui| ui.button(tr!("bits-switch")))
                .inner
                .clicked()
            {
                cx.send(Command::Rules(RuleSet::of(
                    crate::rules::Engine::LATEST_COCOS2DX,
                )));
            }
            return;
        }
        let known = self.grid.take().filter(|(known, language, _)| {
            Arc::ptr_eq(known, scene) && *language == Language::current()
        });
        let grid = known.map_or_else(|| BitGrid::of(scene), |(.., grid)| grid);
        ui.horizontal(|ui| self.toolbar(ui, &grid, cx));
        if !grid.kinds.is_empty() {
            ui.horizontal_wrapped(|ui| self.brushes(ui, &grid, cx));
        }
        let width = ui.available_width() - 8.0;
        ScrollArea::both()
            .auto_shrink(false)
            .drag_to_scroll(false)
            .show(ui, |ui| {
                ui.set_max_width(width);
                if self.is_text {
                    table(ui, &grid, cx);
                }
                self.state.show(ui, &grid, cx);
                ui.set_max_width(width);
                match self
                    .state
                    .pair
                    .filter(|pair| pair.iter().all(|&kind| kind < grid.kinds.len()))
                {
                    Some(pair) => working(ui, &grid, pair, center, cx),
                    None if grid.kinds.is_empty() => _ = widgets::hint(ui, tr!("bits-empty")),
                    None => _ = widgets::hint(ui, tr!("bits-pick-pair")),
                }
                if grid.is_cut_short {
                    widgets::hint(ui, tr!("bits-cut-short", count = grid.kinds.len()));
                }
                if let Some(proposal) = &grid.by_negative_groups
                    && ui
                        .button(tr!("bits-by-groups"))
                        .on_hover_text(tr!("bits-by-groups-tip"))
                        .clicked()
                {
                    cx.send(proposal.clone());
                }
                bit_names(ui, cx);
            });
        self.grid = Some((scene.clone(), Language::current(), grid));
    }

    fn toolbar(&mut self, ui: &mut Ui, grid: &BitGrid, cx: &mut Cx) {
        let hint = format!("{} {}", icons::PLUS, tr!("bits-add"));
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.new_name)
                .hint_text(hint)
                .desired_width(215.0),
        );
        widgets::name(&field, &tr!("bits-add"));
        let name = self.new_name.trim();
        if field.lost_focus()
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
            && !name.is_empty()
        {
            if grid.kinds.iter().any(|kind| kind.name == name) {
                cx.send(Command::Toast(msg!("bits-name-taken", name = name)));
            } else {
                cx.send(new_kind(cx.workspace.scene(), name));
            }
            self.new_name.clear();
            // The next name can be typed at once.
            field.request_focus();
        }
        field.on_hover_text(tr!("bits-kind-tip"));
        ui.toggle_value(&mut self.is_text, tr!("bits-as-text"))
            .on_hover_text(tr!("bits-as-text-tip"));
        let menu = ui.menu_button(format!("{} {}", icons::COPY, tr!("copy-code")), |ui| {
            for (dialect, name) in Dialect::ALL {
                if ui.button(name).clicked() {
                    cx.send(Request::Copy(kinds_as_code(
                        &grid.kinds,
                        &grid.bit_names,
                        dialect,
                    )));
                    cx.send(Command::Toast(msg!("copied")));
                    ui.close_menu();
                }
            }
        });
        menu.response.on_hover_text(tr!("bits-copy-tip"));
    }

    fn brushes(&mut self, ui: &mut Ui, grid: &BitGrid, cx: &mut Cx) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 5.0;
        ui.label(RichText::new(tr!("bits-wishes")).color(cx.palette.weak))
            .on_hover_text(tr!("bits-wishes-tip"));
        for wish in Wish::ALL {
            let is_held = self.state.brush == Some(wish);
            let label = RichText::new(format!("{} {}", icons_of(wish), wish.title()).trim())
                .size(12.0)
                .color(color_of(wish, cx.palette));
            let button = ui.add(egui::Button::new(label).selected(is_held));
            widgets::name_with(&button, || tr!("bits-brush", wish = wish.title()));
            if button.on_hover_text(tr!("bits-wishes-tip")).clicked() {
                self.state.brush = (!is_held).then_some(wish);
            }
        }
        ui.separator();
        let fill = self.state.brush.unwrap_or(Wish::NEITHER);
        let (label, tip) = if fill == Wish::NEITHER {
            (tr!("bits-clear-all"), tr!("bits-clear-all-tip"))
        } else {
            (tr!("bits-fill-all"), tr!("bits-fill-all-tip"))
        };
        if ui
            .button(RichText::new(label).size(12.0))
            .on_hover_text(tip)
            .clicked()
        {
            make_or_refuse(grid.with_wish_for_all(fill), cx);
        }
    }
}

/// The masks as code has them. A kind of the table can also be renamed or removed here.
fn table(ui: &mut Ui, grid: &BitGrid, cx: &mut Cx) {
    let width = ((ui.available_width() - 50.0) / 4.0).clamp(86.0, 180.0);
    let mut rows = cx.workspace.scene().kinds.clone();
    let mut removed = None;
    Grid::new("kinds")
        .min_col_width(20.0)
        .spacing([3.0, 3.0])
        .show(ui, |ui| {
            for title in [tr!("bits-kind").as_str()]
                .into_iter()
                .chain(MaskField::ALL.map(MaskField::name))
            {
                ui.label(RichText::new(title).size(11.0).color(cx.palette.weak));
            }
            ui.end_row();
            for (place, kind) in grid.kinds.iter().enumerate() {
                let is_in_table = place < grid.table_rows;
                if !is_in_table {
                    ui.label(&kind.name)
                        .on_hover_text(tr!("bits-from-scene-tip"));
                } else if let Some(name) =
                    widgets::name_field(ui, ("kind", place), &kind.name, width)
                {
                    rows[place].name = name;
                }
                let mut masks = kind.masks;
                for field in MaskField::ALL {
                    mask_text(
                        ui,
                        ("kind mask", place, field.name()),
                        field.of_mut(&mut masks),
                        width,
                        cx,
                    );
                }
                if masks != kind.masks {
                    cx.send(grid.with_masks(place, masks));
                }
                if is_in_table && widgets::icon_button(ui, icons::X, tr!("list-remove")).clicked() {
                    removed = Some(place);
                }
                ui.end_row();
            }
        });
    if let Some(place) = removed {
        rows.remove(place);
    }
    if rows != cx.workspace.scene().kinds {
        cx.send(Edit::SetKinds(rows));
    }
}

fn working(ui: &mut Ui, grid: &BitGrid, pair: [usize; 2], center: Vec2, cx: &mut Cx) {
    let rules = cx.workspace.scene().rules;
    let [first, second] = pair.map(|kind| &grid.kinds[kind]);
    let [a, b] = [first.name.as_str(), second.name.as_str()];
    let verdict = first.against(second, rules);
    ui.horizontal_wrapped(|ui| {
        ui.label(widgets::strong(tr!(
            "why-if-they-meet",
            a = a,
            b = b,
            outcome = Meeting::from(verdict).summary()
        )));
        if ui
            .button(tr!("bits-drop", a = a, b = b))
            .on_hover_text(tr!("bits-drop-tip"))
            .clicked()
        {
            cx.send(collisions::Command::Drop(
                [first.clone(), second.clone()],
                center,
            ));
        }
    });
    if let Some(other) = rules.counterpart() {
        let theirs = Meeting::from(first.against(second, other));
        if theirs != verdict.into() {
            ui.colored_label(
                cx.palette.note,
                tr!(
                    "rules-other-says",
                    rules = other.title(),
                    outcome = theirs.summary()
                ),
            );
        }
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 15.0;
        for (field, tests) in [
            (MaskField::Collision, verdict.collision),
            (MaskField::ContactTest, verdict.contact_test),
        ] {
            for (test, names) in tests.into_iter().zip([[a, b], [b, a]]) {
                let [code, values] = and_in_words(test, field, names, &grid.bit_names);
                let (icon, color) = if test.passes() {
                    (icons::CHECK, cx.palette.good)
                } else {
                    (icons::X, cx.palette.error)
                };
                ui.horizontal_wrapped(|ui| {
                    ui.label(
                        RichText::new(format!("{icon} {code}"))
                            .size(12.0)
                            .color(color),
                    );
                    ui.label(
                        RichText::new(values)
                            .monospace()
                            .size(11.0)
                            .color(cx.palette.weak),
                    );
                });
            }
        }
    });
    for reason in mask_reasons(rules, verdict, [a, b]) {
        widgets::hint(ui, reason.to_string());
    }
    widgets::hint(ui, tr!("bits-edge-hint"));
}

fn bit_names(ui: &mut Ui, cx: &mut Cx) {
    let mut names = cx.workspace.scene().bit_names.clone();
    let header = ui.collapsing(tr!("bits-names"), |ui| {
        for bit in 0..32_u8 {
            ui.horizontal(|ui| {
                ui.monospace(format!("{bit:>2} {:#010x}", 1_u32 << bit));
                match widgets::name_field(
                    ui,
                    ("bit", bit),
                    names.get(&bit).map_or("", String::as_str),
                    140.0,
                ) {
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
