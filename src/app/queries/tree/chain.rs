//! The Tree panel while a collider is selected: the boxes that hold it, as a list.

use egui::{Align, Align2, Button, Layout, Rect, ScrollArea, Sense, Ui, vec2};

use super::Focus;
use crate::{
    app::{Cx, icons, widgets},
    geometry::Aabb,
    view::queries::{Chain, ChainLink, TreeFocus},
    workspace::{Aim, Request},
};

/// Rows shrink to this, so that a long chain is seen whole.
const LEAST_ROW_HEIGHT: f32 = 15.0;
const ROW_MARGIN: f32 = 3.0;
const LEVEL_WIDTH: f32 = 48.0;
const SIZE_WIDTH: f32 = 76.0;
const SMALL_TEXT_SIZE: f32 = 11.5;
/// A click on a row shows its box, and this share of its size round it.
const SURROUNDINGS: f64 = 0.6;

impl Focus {
    /// The chain's title, and the choices about it. Nothing unless there is a chain.
    pub fn header(&mut self, ui: &mut Ui, has_query: bool, cx: &Cx) {
        let TreeFocus::Chain(chain) = self.get(cx.workspace) else {
            return;
        };
        let title = chain.title.clone();
        let has_other_pieces = chain.has_other_pieces;
        let size = vec2(ui.available_width(), widgets::ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            if self.lists_whole_tree {
                self.lists_whole_tree = !ui.button(title).clicked();
                return;
            }
            let other_view = if has_query {
                tr!("tree-to-walk")
            } else {
                tr!("tree-whole")
            };
            self.lists_whole_tree = ui.button(other_view).clicked();
            if has_other_pieces {
                let button = Button::new(icons::PUZZLE_PIECE);
                let next = ui.add(button).on_hover_text(tr!("tree-next-piece"));
                widgets::name(&next, &tr!("tree-next-piece"));
                if next.clicked() {
                    self.piece += 1;
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let label = egui::Label::new(widgets::strong(title)).truncate();
                ui.add(label).on_hover_text(tr!("tree-chain-tip"));
            });
        });
    }
}

/// Gives the box of the row that the pointer is on.
pub fn rows(ui: &mut Ui, chain: &Chain, cx: &mut Cx) -> Option<Aabb> {
    let fitting_height = (ui.available_height() / chain.links.len() as f32).floor();
    let height = fitting_height.clamp(LEAST_ROW_HEIGHT, widgets::ROW_HEIGHT);
    let mut hovered_box = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt("chain").auto_shrink(false);
    // The root is at the top, as in the scene. If they do not all fit, it is the one to give way.
    list.stick_to_bottom(true).show(ui, |ui| {
        for link in chain.links.iter().rev() {
            let size = vec2(ui.available_width(), height);
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            widgets::name(&response, &link.name);
            if response.hovered() {
                ui.painter().rect_filled(rect, 4.0, cx.palette.raised);
                hovered_box = Some(link.bounds);
            }
            paint_row(ui, rect.shrink2(vec2(ROW_MARGIN, 0.0)), link, cx);
            if response
                .on_hover_text(tr!("tree-link-tip", contents = &link.name))
                .clicked()
            {
                let margin = link.bounds.size().max_element() * SURROUNDINGS;
                cx.send(Request::Camera(Aim::Area(link.bounds.grown(margin))));
            }
        }
    });
    hovered_box
}

fn paint_row(ui: &Ui, row: Rect, link: &ChainLink, cx: &Cx) {
    let small = |at, anchor, text: &str| {
        widgets::write(
            ui.painter(),
            at,
            anchor,
            text,
            SMALL_TEXT_SIZE,
            cx.palette.weak,
        );
    };
    small(
        row.left_center(),
        Align2::LEFT_CENTER,
        &tr!("tree-level", level = link.level),
    );
    small(row.right_center(), Align2::RIGHT_CENTER, &link.size);
    let name_rect = row
        .with_min_x(row.left() + LEVEL_WIDTH)
        .with_max_x(row.right() - SIZE_WIDTH);
    widgets::clipped_text(ui, name_rect, &link.name, cx.palette.text);
}
