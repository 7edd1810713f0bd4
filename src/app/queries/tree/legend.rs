//! By the scene, while the tree is on: which level is drawn, and what the boxes mean.

use egui::{Label, Order, Rect, RichText, Sense, Slider, Ui, vec2};

use super::TreeState;
use crate::{
    app::{Cx, paint, widgets},
    geometry::{Aabb, Vec2},
    view::{
        Camera, Drawing,
        panels::DepthSlider,
        queries::{BoxLook, LegendEntry, Side, TreeFocus, walk_legend},
    },
    workspace::{Command, Overlay, Panel},
};

const SLIDER_WIDTH: f32 = 80.0;
const GAP_BEFORE_SAMPLE: f32 = 4.0;
const TEXT_SIZE: f32 = 12.0;
const SAMPLE_SIZE: egui::Vec2 = vec2(22.0, 16.0);
const SAMPLE_BOX: Aabb = Aabb {
    min: Vec2::new(-9.0, -5.5),
    max: Vec2::new(9.0, 5.5),
};
/// From the scene's upper left corner to a place that a card there would cover.
const CARD_PROBE: egui::Vec2 = vec2(100.0, 100.0);

impl TreeState {
    /// The lines above the switches. There are none while the tree is off.
    pub fn legend(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if self.step().is_some() {
            ui.horizontal_wrapped(|ui| legend_entries(ui, walk_legend(), cx));
            return;
        }
        if !cx.workspace.shows(Overlay::Tree)
            || cx.workspace.frame().world().tree().root().is_none()
        {
            return;
        }
        let entries = self.focus.get(cx.workspace).legend(self.leaves.moves());
        // The plate grows upwards, so a line that comes and goes moves nothing if it is on top.
        let (of_moves, lasting): (Vec<_>, Vec<_>) = entries
            .into_iter()
            .partition(|entry| entry.look == BoxLook::OldLeaf);
        // It is a scope even when it is empty, so that the slider's id stays the same.
        ui.scope(|ui| {
            if !of_moves.is_empty() {
                ui.horizontal(|ui| legend_entries(ui, of_moves, cx));
            }
        });
        ui.horizontal_wrapped(|ui| match self.focus.get(cx.workspace) {
            // The slider comes first, or the legend's changing words would move it under the pointer.
            TreeFocus::Level(level) => {
                ui.spacing_mut().slider_width = SLIDER_WIDTH;
                level_slider(ui, level.slider, cx);
                ancestors_checkbox(ui, cx);
                legend_entries(ui, lasting, cx);
            }
            TreeFocus::Chain(_) => {
                legend_entries(ui, lasting, cx);
                self.chain_buttons(ui, cx);
            }
        });
    }

    /// What to do next, for beside the switches.
    pub fn hint(&mut self, ui: &mut Ui, cx: &Cx) {
        if !self.is_drawn(cx.workspace) {
            return;
        }
        let hint = match self.focus.get(cx.workspace) {
            TreeFocus::Level(_) => tr!("tree-legend-hint"),
            TreeFocus::Chain(_) => tr!("tree-legend-apart"),
        };
        let text = RichText::new(hint).size(TEXT_SIZE);
        ui.add(Label::new(text.color(cx.palette.weak)).extend());
    }

    fn chain_buttons(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if ui.button(tr!("tree-show-list")).clicked() {
            self.focus.lists_whole_tree = false;
            cx.send(Command::Show(Panel::Tree));
        }
        if ui.button(tr!("tree-show-levels")).clicked() {
            cx.send(Command::Select(Vec::new()));
        }
    }

    /// A chain's labels go to the left of it, unless a card lies over the scene there.
    pub fn keep_labels_in_sight(&mut self, ctx: &egui::Context, scene: Rect) {
        let layer = ctx.layer_id_at(scene.min + CARD_PROBE);
        let is_covered = layer.is_some_and(|layer| layer.order == Order::Middle);
        self.label_side = if is_covered { Side::Right } else { Side::Left };
    }
}

fn legend_entries(ui: &mut Ui, entries: Vec<LegendEntry>, cx: &Cx) {
    for entry in entries {
        ui.add_space(GAP_BEFORE_SAMPLE);
        legend_entry(ui, entry, cx);
    }
}

fn legend_entry(ui: &mut Ui, entry: LegendEntry, cx: &Cx) {
    let (rect, _) = ui.allocate_exact_size(SAMPLE_SIZE, Sense::hover());
    let camera = Camera {
        size: Vec2::new(rect.width().into(), rect.height().into()),
        ..Camera::default()
    };
    let mut drawing = Drawing::new(camera, cx.palette);
    entry.look.draw(&mut drawing, SAMPLE_BOX);
    paint::paint(ui.painter(), rect, &drawing, &[]);
    let label = Label::new(RichText::new(entry.text).size(TEXT_SIZE)).extend();
    ui.add(label).on_hover_text(entry.tooltip);
}

pub fn level_slider(ui: &mut Ui, mut slider: DepthSlider, cx: &mut Cx) {
    let title = tr!("overlays-depth");
    ui.label(&title);
    let response = ui.add(Slider::new(&mut slider.depth, 0..=slider.deepest).show_value(false));
    widgets::name(&response, &tr!("tree-level-slider"));
    if response.on_hover_text(tr!("overlays-depth-tip")).changed() {
        cx.send(slider.as_command(&cx.workspace.preferences));
    }
    ui.label(tr!(
        "tree-level-of",
        level = slider.depth,
        deepest = slider.deepest
    ));
}

fn ancestors_checkbox(ui: &mut Ui, cx: &mut Cx) {
    let preferences = &cx.workspace.preferences;
    let mut is_on = preferences.tree_ancestors;
    let checkbox = ui.checkbox(&mut is_on, tr!("tree-ancestors"));
    if checkbox.on_hover_text(tr!("tree-ancestors-tip")).changed() {
        cx.send(preferences.changed(|changed| changed.tree_ancestors = is_on));
    }
}
