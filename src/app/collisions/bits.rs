//! cocos2d-x's kinds: their bits or their masks as text, what each pair does, and why.

use std::sync::Arc;

use egui::{Button, Grid, Key, RichText, ScrollArea, TextEdit, Ui};

use super::{
    bit_grid::{GridState, icons_of, make_or_refuse},
    masks::mask_text,
};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    diagnose::pairs::Wish,
    geometry::Vec2,
    rules::{Engine, RuleSet},
    scene::{Edit, Scene},
    text::{
        Language,
        code::{Dialect, kinds_as_code},
    },
    view::groups::{BitGrid, MaskField, MaskWorking, new_kind},
    workspace::{Ability, Command, Request, collisions},
};

#[derive(Default)]
pub struct BitsPanel {
    grid: Memo<GridKey, BitGrid>,
    controls: Controls,
}

/// What the grid is made from. Every change to a scene makes a new `Arc`.
struct GridKey {
    scene: Arc<Scene>,
    language: Language,
}

impl PartialEq for GridKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.scene, &other.scene) && self.language == other.language
    }
}

#[derive(Default)]
struct Controls {
    state: GridState,
    new_name: String,
    is_text: bool,
}

impl BitsPanel {
    pub fn show(&mut self, ui: &mut Ui, center: Vec2, cx: &mut Cx) {
        let scene = cx.workspace.document.scene();
        if !scene.rules.filters_by_masks() {
            widgets::empty_state(ui, icons::BINARY, tr!("bits-not-here"));
            let switch = widgets::editable(ui, cx.workspace, |ui| {
                widgets::centered_button(ui, tr!("bits-switch"))
            });
            if switch.clicked() {
                cx.send(Command::Rules(RuleSet::of(Engine::LATEST_COCOS2DX)));
            }
            return;
        }
        let key = GridKey {
            scene: scene.clone(),
            language: Language::current(),
        };
        let grid = self.grid.get(key, || match cx.workspace.tuning() {
            Some(tuning) => BitGrid::of_code(scene, &tuning.kinds),
            None => BitGrid::of(scene),
        });
        self.controls.show(ui, grid, center, cx);
    }
}

impl Controls {
    fn show(&mut self, ui: &mut Ui, grid: &BitGrid, center: Vec2, cx: &mut Cx) {
        let workspace = cx.workspace;
        let is_of_code = workspace.tuning().is_some();
        if !is_of_code {
            ui.horizontal(|ui| self.toolbar(ui, grid, cx));
        }
        if !grid.kinds.is_empty() {
            widgets::editable(ui, workspace, |ui| {
                ui.horizontal_wrapped(|ui| {
                    self.brushes(ui, grid, cx);
                    if is_of_code {
                        self.text_switch(ui);
                    }
                });
            });
        }
        let width = ui.available_width() - 8.0;
        let area = ScrollArea::both().auto_shrink(false).drag_to_scroll(false);
        area.show(ui, |ui| {
            ui.set_max_width(width);
            if self.is_text {
                widgets::editable(ui, workspace, |ui| table(ui, grid, cx));
            }
            self.state.show(ui, grid, cx);
            // The grid may be wider than the panel, but the words below it must not be.
            ui.set_max_width(width);
            self.below_grid(ui, grid, center, cx);
        });
    }

    fn below_grid(&self, ui: &mut Ui, grid: &BitGrid, center: Vec2, cx: &mut Cx) {
        if let Some(pair) = self.state.pair
            && pair.iter().all(|&kind| kind < grid.kinds.len())
        {
            working(ui, grid, pair, center, cx);
        } else if grid.kinds.is_empty() {
            widgets::hint(ui, tr!("bits-empty"));
        } else {
            widgets::hint(ui, tr!("bits-pick-pair"));
        }
        if grid.is_cut_short {
            widgets::hint(ui, tr!("bits-cut-short", count = grid.kinds.len()));
        }
        if let Some(proposal) = &grid.by_negative_groups {
            let button = widgets::editable(ui, cx.workspace, |ui| ui.button(tr!("bits-by-groups")));
            if button.on_hover_text(tr!("bits-by-groups-tip")).clicked() {
                cx.send(proposal.clone());
            }
        }
        if cx.workspace.tuning().is_some() {
            return;
        }
        let names = ui.collapsing(tr!("bits-names"), |ui| {
            widgets::editable(ui, cx.workspace, |ui| bit_names(ui, cx));
        });
        names.header_response.on_hover_text(tr!("bits-names-tip"));
    }

    fn new_kind_field(&mut self, ui: &mut Ui, grid: &BitGrid, cx: &mut Cx) {
        let hint = format!("{} {}", icons::PLUS, tr!("bits-add"));
        let field = TextEdit::singleline(&mut self.new_name).hint_text(hint);
        let field = ui.add(field.desired_width(215.0));
        widgets::name(&field, &tr!("bits-add"));
        let name = self.new_name.trim();
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && !name.is_empty() {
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
    }

    fn text_switch(&mut self, ui: &mut Ui) {
        ui.toggle_value(&mut self.is_text, tr!("bits-as-text"))
            .on_hover_text(tr!("bits-as-text-tip"));
    }

    fn toolbar(&mut self, ui: &mut Ui, grid: &BitGrid, cx: &mut Cx) {
        widgets::editable(ui, cx.workspace, |ui| self.new_kind_field(ui, grid, cx));
        self.text_switch(ui);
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
                .color(cx.palette.outcome(wish));
            let button = ui.add(egui::Button::new(label).selected(is_held));
            widgets::name_with(&button, || tr!("bits-brush", wish = wish.title()));
            if button.on_hover_text(tr!("bits-wishes-tip")).clicked() {
                self.state.brush = if is_held { None } else { Some(wish) };
            }
        }
        ui.separator();
        let fill = self.state.brush.unwrap_or(Wish::NEITHER);
        let (label, tip) = if fill == Wish::NEITHER {
            (tr!("bits-clear-all"), tr!("bits-clear-all-tip"))
        } else {
            (tr!("bits-fill-all"), tr!("bits-fill-all-tip"))
        };
        let button = ui.button(RichText::new(label).size(12.0));
        if button.on_hover_text(tip).clicked() {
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
            let title = |text: &str| RichText::new(text).size(11.0).color(cx.palette.weak);
            ui.label(title(&tr!("bits-kind")));
            for field in MaskField::ALL {
                ui.label(title(field.name()));
            }
            ui.end_row();
            for (place, kind) in grid.kinds.iter().enumerate() {
                // Kinds from code come and go with the code.
                let is_of_code = cx.workspace.tuning().is_some();
                let is_in_table = place < grid.table_rows && !is_of_code;
                if is_of_code {
                    ui.label(&kind.name);
                } else if !is_in_table {
                    ui.label(&kind.name)
                        .on_hover_text(tr!("bits-from-scene-tip"));
                } else if let Some(name) =
                    widgets::name_field(ui, ("kind", place), &kind.name, width)
                {
                    rows[place].name = name;
                }
                let mut masks = kind.masks;
                for field in MaskField::ALL {
                    let id = ("kind mask", place, field.name());
                    mask_text(ui, id, field.of_mut(&mut masks), width, cx);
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

/// What a pair does, and the ANDs that decide it.
fn working(ui: &mut Ui, grid: &BitGrid, pair: [usize; 2], center: Vec2, cx: &mut Cx) {
    let working = MaskWorking::of(grid, pair);
    ui.horizontal_wrapped(|ui| {
        ui.label(widgets::strong(working.headline.to_string()));
        let kinds = pair.map(|kind| grid.kinds[kind].clone());
        let label = tr!("bits-drop", a = &kinds[0].name, b = &kinds[1].name);
        let button = widgets::button_if(ui, cx.workspace.allows(Ability::Act), Button::new(label));
        if button.on_hover_text(tr!("bits-drop-tip")).clicked() {
            cx.send(collisions::Command::Drop(kinds, center));
        }
    });
    if let Some(note) = &working.under_counterpart
        && cx.workspace.shows_tutorial_rules()
    {
        ui.colored_label(cx.palette.note, note.to_string());
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 15.0;
        for test in &working.tests {
            let (icon, color) = if test.passes {
                (icons::CHECK, cx.palette.good)
            } else {
                (icons::X, cx.palette.error)
            };
            let code = RichText::new(format!("{icon} {}", test.code)).size(12.0);
            let values = RichText::new(&test.values).monospace().size(11.0);
            ui.horizontal_wrapped(|ui| {
                ui.label(code.color(color));
                ui.label(values.color(cx.palette.weak));
            });
        }
    });
    for reason in &working.reasons {
        widgets::hint(ui, reason.to_string());
    }
    if cx.workspace.tuning().is_none() {
        widgets::hint(ui, tr!("bits-edge-hint"));
    }
}

fn bit_names(ui: &mut Ui, cx: &mut Cx) {
    let mut names = cx.workspace.scene().bit_names.clone();
    for bit in 0..32_u8 {
        ui.horizontal(|ui| {
            ui.monospace(format!("{bit:>2} {:#010x}", 1_u32 << bit));
            let old_name = names.get(&bit).map_or("", String::as_str);
            let Some(name) = widgets::name_field(ui, ("bit", bit), old_name, 140.0) else {
                return;
            };
            if name.is_empty() {
                names.remove(&bit);
            } else {
                names.insert(bit, name);
            }
        });
    }
    if names != cx.workspace.scene().bit_names {
        cx.send(Edit::SetBitNames(names));
    }
}
