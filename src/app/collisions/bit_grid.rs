//! Kinds against bits, for each of the three masks, and beside them what each pair of kinds does.

use egui::{Align2, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::{
    app::{Cx, icons, widgets},
    diagnose::{kinds::Proposal, pairs::Wish},
    message::Message,
    view::{
        Color, Palette,
        groups::{BitGrid, MaskField},
    },
    workspace::Command,
};

const ROW: f32 = 21.0;
const RESULT_WIDTH: f32 = 24.0;
/// The narrowest and the widest column of bits.
const BIT_WIDTHS: [f32; 2] = [12.0, 20.0];
const GAP: f32 = 7.0;
const GROUP_WIDTH: f32 = 24.0;
const TITLE_HEIGHT: f32 = 16.0;
const HEADER_SIZE: f32 = 10.0;

#[derive(Default)]
pub struct GridState {
    /// What a click on a pair makes it do. With none, a click shows the pair's working.
    pub brush: Option<Wish>,
    pub pair: Option<[usize; 2]>,
    /// While a drag lasts: what it sets bits to.
    painting: Option<bool>,
}

/// The icons of a push and of a callback, as far as the wish has them.
pub fn icons_of(wish: Wish) -> String {
    let push = if wish.pushes {
        icons::ARROWS_OUT_LINE_HORIZONTAL
    } else {
        ""
    };
    let bell = if wish.notifies { icons::BELL } else { "" };
    format!("{push}{bell}")
}

pub fn color_of(wish: Wish, palette: &Palette) -> Color {
    match wish {
        Wish::BOTH => palette.good,
        Wish::PUSH => palette.note,
        Wish::CALLBACK => palette.warning,
        Wish::NEITHER => palette.weak,
    }
}

impl GridState {
    pub fn show(&mut self, ui: &mut Ui, grid: &BitGrid, cx: &mut Cx) {
        if !ui.input(|input| input.pointer.primary_down()) {
            self.painting = None;
        }
        let kind_names = || grid.kinds.iter().map(|kind| kind.name.as_str());
        let names_width = widgets::widest(ui, kind_names(), 12.0).clamp(40.0, 110.0) + GAP;
        let headers = grid
            .columns
            .iter()
            .map(|column| column.name.as_str())
            .chain(kind_names());
        let header_height =
            TITLE_HEIGHT + widgets::widest(ui, headers, HEADER_SIZE).min(80.0) + 4.0;
        let height = header_height + ROW * grid.kinds.len().max(1) as f32;
        let results_width = RESULT_WIDTH * grid.kinds.len() as f32;
        let bit_columns = 3.0 * grid.columns.len() as f32;
        let room = ui.available_width() - names_width - GROUP_WIDTH - 3.0 * GAP - 6.0;
        let is_beside = (room - results_width) / bit_columns >= BIT_WIDTHS[0];
        let bit_width = (if is_beside {
            room - results_width
        } else {
            room
        } / bit_columns)
            .floor()
            .clamp(BIT_WIDTHS[0], BIT_WIDTHS[1]);
        let mask_width = bit_width * grid.columns.len() as f32 + GAP;
        let bits_width = names_width + GROUP_WIDTH + 3.0 * mask_width;

        let (_, area) = ui.allocate_space(vec2(
            bits_width + if is_beside { results_width } else { 0.0 },
            height,
        ));
        let first_row = area.min + vec2(0.0, header_height);
        names(ui, grid, first_row, names_width, cx);
        groups(ui, grid, first_row + vec2(names_width, 0.0), cx);
        for (place, field) in MaskField::ALL.into_iter().enumerate() {
            let corner =
                first_row + vec2(names_width + GROUP_WIDTH + place as f32 * mask_width, 0.0);
            title(
                ui,
                corner - vec2(0.0, header_height),
                field.name(),
                field.tip().to_string(),
                cx,
            );
            self.mask(ui, grid, field, corner, vec2(bit_width, header_height), cx);
        }
        let mut corner = first_row + vec2(bits_width, 0.0);
        if !is_beside {
            let (_, below) = ui.allocate_space(vec2(names_width + results_width, height));
            names(
                ui,
                grid,
                below.min + vec2(0.0, header_height),
                names_width,
                cx,
            );
            corner = below.min + vec2(names_width, header_height);
        }
        if !grid.kinds.is_empty() {
            title(
                ui,
                corner - vec2(0.0, header_height),
                &tr!("bits-results"),
                tr!("bits-results-tip"),
                cx,
            );
            self.results(ui, grid, corner, header_height, cx);
        }
    }

    /// `size` is that of a column's header.
    fn mask(
        &mut self,
        ui: &Ui,
        grid: &BitGrid,
        field: MaskField,
        corner: Pos2,
        size: egui::Vec2,
        cx: &mut Cx,
    ) {
        for (across, column) in grid.columns.iter().enumerate() {
            let top = corner + vec2(across as f32 * size.x, 0.0);
            let color = if column.bits.count_ones() == 1 {
                cx.palette.category(column.bits)
            } else {
                cx.palette.weak
            };
            widgets::upright_text(
                ui,
                top + vec2(size.x / 2.0, -3.0),
                &column.name,
                HEADER_SIZE,
                size.y - TITLE_HEIGHT,
                color,
            );
            for (down, kind) in grid.kinds.iter().enumerate() {
                let rect =
                    Rect::from_min_size(top + vec2(0.0, down as f32 * ROW), vec2(size.x, ROW));
                let response = ui.interact(
                    rect,
                    ui.id().with((field.name(), across, down)),
                    Sense::CLICK | Sense::DRAG,
                );
                let name = || format!("{} {} {}", kind.name, field.name(), column.name);
                widgets::name_with(&response, name);
                let is_set = grid.is_set(down, field, column);
                if response.drag_started() {
                    self.painting = Some(!is_set);
                }
                if response.clicked()
                    || (self.painting == Some(!is_set) && widgets::is_swept(&response))
                {
                    cx.send(grid.with_bit(down, field, column, !is_set));
                }
                let square =
                    Rect::from_center_size(rect.center(), vec2(size.x - 2.0, size.x - 2.0));
                let edge = if response.hovered() {
                    cx.palette.text
                } else {
                    cx.palette.border.towards(cx.palette.weak, 0.4)
                };
                ui.painter().rect(
                    square,
                    2.0,
                    if is_set { color } else { cx.palette.canvas },
                    Stroke::new(1.0, edge),
                    StrokeKind::Inside,
                );
                response.on_hover_ui(|ui| {
                    ui.label(widgets::strong(name()));
                    ui.monospace(format!(
                        "{:#x} / {} = {:#010x}",
                        column.bits,
                        field.name(),
                        field.of(kind.masks)
                    ));
                    widgets::hint(ui, tr!("bits-toggle-tip"));
                });
            }
        }
    }

    fn results(&mut self, ui: &Ui, grid: &BitGrid, corner: Pos2, header_height: f32, cx: &mut Cx) {
        let mut painted = Vec::new();
        for (across, other) in grid.kinds.iter().enumerate() {
            let top = corner + vec2(across as f32 * RESULT_WIDTH, 0.0);
            let color = cx.palette.category(other.masks.category);
            widgets::upright_text(
                ui,
                top + vec2(RESULT_WIDTH / 2.0, -3.0),
                &other.name,
                HEADER_SIZE,
                header_height - TITLE_HEIGHT,
                color,
            );
            for (down, kind) in grid.kinds.iter().enumerate() {
                let rect = Rect::from_min_size(
                    top + vec2(0.0, down as f32 * ROW),
                    vec2(RESULT_WIDTH, ROW),
                );
                let response = ui.interact(
                    rect,
                    ui.id().with(("result", across, down)),
                    Sense::CLICK | Sense::DRAG,
                );
                widgets::name_with(&response, || format!("{} × {}", kind.name, other.name));
                let result = grid.results.get(down, across);
                if response.drag_started() {
                    self.painting = Some(true);
                }
                if response.clicked() || (self.painting.is_some() && widgets::is_swept(&response)) {
                    self.pair = Some([down, across]);
                    if self.brush.is_some_and(|brush| brush != result) {
                        painted.push([down, across]);
                    }
                }
                let color = color_of(result, cx.palette);
                let is_marked = response.hovered() || self.pair == Some([down, across]);
                let edge = if is_marked {
                    Stroke::new(1.0, cx.palette.text)
                } else {
                    Stroke::NONE
                };
                ui.painter().rect(
                    rect.shrink(1.0),
                    3.0,
                    color.faded(0.16),
                    edge,
                    StrokeKind::Inside,
                );
                ui.painter().text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    icons_of(result),
                    FontId::proportional(11.0),
                    color.into(),
                );
                response.on_hover_text(tr!(
                    "why-if-they-meet",
                    a = &kind.name,
                    b = &other.name,
                    outcome = result.summary()
                ));
            }
        }
        if let Some(brush) = self.brush
            && !painted.is_empty()
        {
            make_or_refuse(grid.with_wish(painted, brush), cx);
        }
    }
}

pub fn make_or_refuse(masks: Result<Proposal, Message>, cx: &mut Cx) {
    match masks {
        Ok(proposal) => cx.send(proposal),
        Err(why) => cx.send(Command::Toast(why)),
    }
}

fn title(ui: &Ui, corner: Pos2, text: &str, tip: String, cx: &Cx) {
    let rect = ui.painter().text(
        corner,
        Align2::LEFT_TOP,
        text,
        FontId::proportional(11.0),
        cx.palette.text.into(),
    );
    ui.interact(rect, ui.id().with(text), Sense::hover())
        .on_hover_text(tip);
}

fn names(ui: &Ui, grid: &BitGrid, corner: Pos2, width: f32, cx: &Cx) {
    for (down, kind) in grid.kinds.iter().enumerate() {
        let rect = Rect::from_min_size(
            corner + vec2(0.0, down as f32 * ROW),
            vec2(width - 3.0, ROW),
        );
        let color = cx.palette.category(kind.masks.category).into();
        ui.painter_at(rect).text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            &kind.name,
            FontId::proportional(12.0),
            color,
        );
    }
}

fn groups(ui: &mut Ui, grid: &BitGrid, corner: Pos2, cx: &mut Cx) {
    widgets::upright_text(
        ui,
        corner + vec2(GROUP_WIDTH / 2.0 - 2.0, -3.0),
        "group",
        HEADER_SIZE,
        80.0,
        cx.palette.text,
    );
    for (down, kind) in grid.kinds.iter().enumerate() {
        let rect = Rect::from_min_size(
            corner + vec2(0.0, down as f32 * ROW + 1.0),
            vec2(GROUP_WIDTH - 4.0, ROW - 2.0),
        );
        let mut field = ui.new_child(
            egui::UiBuilder::new()
                .id_salt(("group", down))
                .max_rect(rect),
        );
        field.spacing_mut().interact_size = rect.size();
        field.spacing_mut().button_padding = vec2(2.0, 0.0);
        let mut masks = kind.masks;
        field
            .add(
                egui::DragValue::new(&mut masks.group)
                    .speed(0.05)
                    .update_while_editing(false),
            )
            .on_hover_text(tr!("bits-group-tip"));
        if masks != kind.masks {
            cx.send(grid.with_masks(down, masks));
        }
    }
}
