//! Kinds against bits, for each of the three masks, and beside them what each pair of kinds does.

use egui::{
    Align2, DragValue, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2,
};

use crate::{
    app::{Cx, icons, widgets},
    diagnose::{kinds::Proposal, pairs::Wish},
    message::Message,
    view::{
        Color, Palette,
        groups::{BitColumn, BitGrid, MaskField, Preview},
    },
    workspace::{Ability, Command, code},
};

const ROW: f32 = 21.0;
const RESULT_WIDTH: f32 = 24.0;
const NARROWEST_BIT: f32 = 12.0;
const WIDEST_BIT: f32 = 20.0;
const GAP: f32 = 7.0;
const GROUP_WIDTH: f32 = 24.0;
const TITLE_HEIGHT: f32 = 16.0;
const HEADER_SIZE: f32 = 10.0;
const LONGEST_HEADER: f32 = 80.0;
const NAME_SIZE: f32 = 12.0;
const MASK_COUNT: f32 = MaskField::ALL.len() as f32;

#[derive(Default)]
pub struct GridState {
    /// What a click on a pair makes it do. With none, a click shows the pair's working.
    pub brush: Option<Wish>,
    pub pair: Option<[usize; 2]>,
    /// While a drag lasts: what it sets bits to.
    painting: Option<bool>,
}

/// The sizes of the grid's parts. From the left they are the names, the groups, the three masks and
/// the results.
struct GridLayout {
    names_width: f32,
    bit_width: f32,
    /// Of one mask's columns, and the gap after them.
    mask_width: f32,
    results_width: f32,
    header_height: f32,
    /// Otherwise they are below, with the names again.
    are_results_beside: bool,
}

/// A bit of one mask of one kind.
struct BitCell<'a> {
    kind: usize,
    field: MaskField,
    column: &'a BitColumn,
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

pub fn make_or_refuse(masks: Result<Proposal, Message>, cx: &mut Cx) {
    match masks {
        Ok(proposal) => cx.send(proposal),
        Err(why) => cx.send(Command::Toast(why)),
    }
}

impl GridLayout {
    fn of(ui: &Ui, grid: &BitGrid) -> Self {
        let kind_names = || grid.kinds.iter().map(|kind| kind.name.as_str());
        let bit_names = grid.columns.iter().map(|column| column.name.as_str());
        let names_width = widgets::widest(ui, kind_names(), NAME_SIZE).clamp(40.0, 110.0) + GAP;
        let longest_header = widgets::widest(ui, bit_names.chain(kind_names()), HEADER_SIZE);

        let results_width = RESULT_WIDTH * grid.kinds.len() as f32;
        let bit_count = MASK_COUNT * grid.columns.len() as f32;
        let mut room = ui.available_width() - names_width - GROUP_WIDTH - MASK_COUNT * GAP - 6.0;
        let are_results_beside = (room - results_width) / bit_count >= NARROWEST_BIT;
        if are_results_beside {
            room -= results_width;
        }
        let bit_width = (room / bit_count).floor().clamp(NARROWEST_BIT, WIDEST_BIT);
        Self {
            names_width,
            bit_width,
            mask_width: bit_width * grid.columns.len() as f32 + GAP,
            results_width,
            header_height: TITLE_HEIGHT + longest_header.min(LONGEST_HEADER) + 4.0,
            are_results_beside,
        }
    }

    /// Takes room for a header and a row for each kind, and paints the kinds' names. Gives the top
    /// left corner of the rows, after the names.
    fn allocate_rows(&self, ui: &mut Ui, grid: &BitGrid, width_after_names: f32, cx: &Cx) -> Pos2 {
        let height = self.header_height + ROW * grid.kinds.len().max(1) as f32;
        let (_, area) = ui.allocate_space(vec2(self.names_width + width_after_names, height));
        let first_row = area.min + vec2(0.0, self.header_height);
        for (down, kind) in grid.kinds.iter().enumerate() {
            let rect = cell_rect(first_row, self.names_width - 3.0, 0, down);
            let color = cx.palette.category(kind.masks.category);
            let painter = ui.painter_at(rect);
            widgets::write(
                &painter,
                rect.left_center(),
                Align2::LEFT_CENTER,
                &kind.name,
                NAME_SIZE,
                color,
            );
        }
        first_row + vec2(self.names_width, 0.0)
    }

    /// Over the columns whose first cell is at `corner`.
    fn title(&self, ui: &Ui, corner: Pos2, text: &str, tip: String, cx: &Cx) {
        let top = corner - vec2(0.0, self.header_height);
        let font = FontId::proportional(11.0);
        let rect = ui
            .painter()
            .text(top, Align2::LEFT_TOP, text, font, cx.palette.text.into());
        ui.interact(rect, ui.id().with(text), Sense::hover())
            .on_hover_text(tip);
    }

    fn column_name(&self, ui: &Ui, top_cell: Rect, name: &str, color: Color) {
        let foot = top_cell.center_top() - vec2(0.0, 3.0);
        let room = self.header_height - TITLE_HEIGHT;
        widgets::upright_text(ui, foot, name, HEADER_SIZE, room, color);
    }
}

/// In a block of cells that begins at `corner`.
fn cell_rect(corner: Pos2, width: f32, across: usize, down: usize) -> Rect {
    let size = vec2(width, ROW);
    Rect::from_min_size(corner + vec2(across as f32, down as f32) * size, size)
}

impl GridState {
    pub fn show(&mut self, ui: &mut Ui, grid: &BitGrid, cx: &mut Cx) {
        if !ui.input(|input| input.pointer.primary_down()) {
            self.painting = None;
        }
        if cx.workspace.allows(Ability::Edit).is_err() {
            self.brush = None;
        }
        let layout = GridLayout::of(ui, grid);
        let mut width = GROUP_WIDTH + MASK_COUNT * layout.mask_width;
        if layout.are_results_beside {
            width += layout.results_width;
        }
        // This moves on from each block of cells to the next.
        let mut corner = layout.allocate_rows(ui, grid, width, cx);
        groups(ui, grid, corner, cx);
        corner.x += GROUP_WIDTH;
        for field in MaskField::ALL {
            layout.title(ui, corner, field.name(), field.tip().to_string(), cx);
            self.mask(ui, grid, field, corner, &layout, cx);
            corner.x += layout.mask_width;
        }
        if !layout.are_results_beside {
            corner = layout.allocate_rows(ui, grid, layout.results_width, cx);
        }
        if !grid.kinds.is_empty() {
            let title = tr!("bits-results");
            layout.title(ui, corner, &title, tr!("bits-results-tip"), cx);
            self.results(ui, grid, corner, &layout, cx);
        }
    }

    fn mask(
        &mut self,
        ui: &Ui,
        grid: &BitGrid,
        field: MaskField,
        corner: Pos2,
        layout: &GridLayout,
        cx: &mut Cx,
    ) {
        for (across, column) in grid.columns.iter().enumerate() {
            let rect_of = |kind| cell_rect(corner, layout.bit_width, across, kind);
            layout.column_name(
                ui,
                rect_of(0),
                &column.name,
                column_color(column, cx.palette),
            );
            for kind in 0..grid.kinds.len() {
                self.bit(
                    ui,
                    grid,
                    rect_of(kind),
                    BitCell {
                        kind,
                        field,
                        column,
                    },
                    cx,
                );
            }
        }
    }

    fn bit(&mut self, ui: &Ui, grid: &BitGrid, rect: Rect, cell: BitCell, cx: &mut Cx) {
        let BitCell {
            kind,
            field,
            column,
        } = cell;
        let id = ui.id().with((field.name(), column.bits, kind));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        let name = || format!("{} {} {}", grid.kinds[kind].name, field.name(), column.name);
        widgets::name_with(&response, name);

        let is_set = grid.is_set(kind, field, column);
        let editing = cx.workspace.allows(Ability::Edit);
        if response.drag_started() {
            self.painting = Some(!is_set);
        }
        let is_painted = self.painting == Some(!is_set) && widgets::is_swept(&response);
        if editing.is_ok() && (response.clicked() || is_painted) {
            cx.send(grid.with_bit(kind, field, column, !is_set));
        }

        if response.hovered() && cx.workspace.tuning().is_some() {
            let title = msg!("code-click-to-flip", bit = name());
            cx.preview(
                Preview::new(title, grid.with_bit(kind, field, column, !is_set)),
                ui.clip_rect(),
            );
        }

        let palette = cx.palette;
        let square = Rect::from_center_size(rect.center(), Vec2::splat(rect.width() - 2.0));
        let fill = if is_set {
            column_color(column, palette)
        } else {
            palette.canvas
        };
        let edge = if response.hovered() {
            palette.text
        } else {
            palette.border.towards(palette.weak, 0.4)
        };
        let painter = widgets::cell_painter(ui, cx.workspace);
        painter.rect(
            square,
            2.0,
            fill,
            Stroke::new(1.0, edge),
            StrokeKind::Inside,
        );

        response.on_hover_ui(|ui| {
            let mask = field.of(grid.kinds[kind].masks);
            ui.label(widgets::strong(name()));
            ui.monospace(format!(
                "{:#x} / {} = {mask:#010x}",
                column.bits,
                field.name()
            ));
            match editing {
                Ok(()) => widgets::hint(ui, tr!("bits-toggle-tip")),
                Err(why) => widgets::hint(ui, why.to_string()),
            };
        });
    }

    fn results(&mut self, ui: &Ui, grid: &BitGrid, corner: Pos2, layout: &GridLayout, cx: &mut Cx) {
        let mut picked = Vec::new();
        for (across, other) in grid.kinds.iter().enumerate() {
            let rect_of = |down| cell_rect(corner, RESULT_WIDTH, across, down);
            let color = cx.palette.category(other.masks.category);
            layout.column_name(ui, rect_of(0), &other.name, color);
            for down in 0..grid.kinds.len() {
                let is_picked = self.result(ui, grid, rect_of(down), [down, across], cx);
                if is_picked {
                    picked.push([down, across]);
                }
            }
        }
        let Some(brush) = self.brush else {
            return;
        };
        picked.retain(|&[first, second]| grid.results.get(first, second) != brush);
        if !picked.is_empty() {
            make_or_refuse(grid.with_wish(picked, brush), cx);
        }
    }

    /// Returns whether it is clicked, or a drag is passing over it.
    fn result(
        &mut self,
        ui: &Ui,
        grid: &BitGrid,
        rect: Rect,
        pair: [usize; 2],
        cx: &mut Cx,
    ) -> bool {
        let [a, b] = pair.map(|kind| &grid.kinds[kind].name);
        let response = ui.interact(
            rect,
            ui.id().with(("result", pair)),
            Sense::CLICK | Sense::DRAG,
        );
        widgets::name_with(&response, || format!("{a} × {b}"));
        if response.drag_started() {
            self.painting = Some(true);
        }
        let is_picked =
            response.clicked() || (self.painting.is_some() && widgets::is_swept(&response));
        if is_picked {
            self.pair = Some(pair);
        }
        let is_of_code = cx.workspace.tuning().is_some();
        if is_of_code && response.clicked() && self.brush.is_none() {
            cx.send(code::Command::Ask([a, b].map(|name| Some(name.clone()))));
        }
        if is_of_code
            && response.hovered()
            && let Some(brush) = self
                .brush
                .filter(|&brush| brush != grid.results.get(pair[0], pair[1]))
            && let Ok(proposal) = grid.with_wish([pair], brush)
        {
            let title = msg!("code-click-to-wish", a = a, b = b, wish = brush.result());
            cx.preview(Preview::new(title, proposal), ui.clip_rect());
        }

        let result = grid.outcomes.get(pair[0], pair[1]);
        let color = cx.palette.outcome(result);
        let is_marked = response.hovered() || self.pair == Some(pair);
        let edge = if is_marked {
            Stroke::new(1.0, cx.palette.text)
        } else {
            Stroke::NONE
        };
        let painter = ui.painter();
        painter.rect(
            rect.shrink(1.0),
            3.0,
            color.faded(0.16),
            edge,
            StrokeKind::Inside,
        );
        widgets::write(
            painter,
            rect.center(),
            Align2::CENTER_CENTER,
            &icons_of(result),
            11.0,
            color,
        );
        let outcome = result.summary();
        response.on_hover_text(tr!("why-if-they-meet", a = a, b = b, outcome = outcome));
        is_picked
    }
}

fn column_color(column: &BitColumn, palette: &Palette) -> Color {
    if column.bits.count_ones() == 1 {
        palette.category(column.bits)
    } else {
        palette.weak
    }
}

/// The column of the kinds' group numbers.
fn groups(ui: &mut Ui, grid: &BitGrid, corner: Pos2, cx: &mut Cx) {
    let width = GROUP_WIDTH - 4.0;
    let foot = corner + vec2(width / 2.0, -3.0);
    widgets::upright_text(
        ui,
        foot,
        "group",
        HEADER_SIZE,
        LONGEST_HEADER,
        cx.palette.text,
    );
    for (down, kind) in grid.kinds.iter().enumerate() {
        let rect = cell_rect(corner, width, 0, down).shrink2(vec2(0.0, 1.0));
        let mut cell = ui.new_child(UiBuilder::new().id_salt(("group", down)).max_rect(rect));
        cell.spacing_mut().interact_size = rect.size();
        cell.spacing_mut().button_padding = vec2(2.0, 0.0);
        let mut masks = kind.masks;
        widgets::editable(&mut cell, cx.workspace, |ui| {
            let group = DragValue::new(&mut masks.group).speed(0.05);
            ui.add(group.update_while_editing(false))
                .on_hover_text(tr!("bits-group-tip"));
        });
        if masks != kind.masks {
            cx.send(grid.with_masks(down, masks));
        }
    }
}
