//! Creator's collision matrix, live, and under it the kinds of the cell that was last pointed at.

use egui::{
    Align2, FontId, Pos2, Rect, Response, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, pos2,
    vec2,
};

use super::{
    group_actions::{accept_kinds, name_field_id, new_group_button, offer},
    kinds::KindList,
};
use crate::{
    app::{Cx, icons, memo::Memo, widgets},
    diagnose::{kinds::Proposal, pairs::Census},
    rules::Group,
    scene::Edit,
    view::{
        Color,
        groups::{Cell, GroupHeader, MatrixView, Preview, Tick},
    },
    workspace::{Command, Item, Panel, Request, Stamp, editing},
};

const NAME_SIZE: f32 = 12.0;
const COLUMN_NAME_SIZE: f32 = 10.5;
/// Room in a row's header for its number and its dot.
const NAME_INDENT: f32 = 26.0;
/// A name is cut only beyond this width.
const LONGEST_NAME: f32 = 190.0;
/// The smallest cell that has room for a tick and a count, and the largest that is of any use.
const CELL_SIZES: [egui::Vec2; 2] = [vec2(25.0, 18.0), vec2(40.0, 32.0)];

#[derive(Default)]
pub struct MatrixPanel {
    view: Memo<(Stamp, u64), MatrixView>,
    /// Of the selected group. Its deletion looks at every collider in the project.
    row_actions: Memo<(Stamp, u64, usize), Vec<RowAction>>,
    /// While a drag lasts: what it sets cells to.
    painting: Option<bool>,
    /// The groups whose kinds are listed under the grid.
    listed: Vec<Group>,
}

/// An icon, and what its button would do.
type RowAction = (&'static str, Preview);

/// Where the grid is.
struct Grid {
    corner: Pos2,
    header: egui::Vec2,
    cell: egui::Vec2,
}

impl MatrixPanel {
    pub fn show(&mut self, ui: &mut Ui, census: &Census, kinds: &mut KindList, cx: &mut Cx) {
        let workspace = cx.workspace;
        if workspace.scene().rules.filters_by_masks() {
            widgets::empty_state(ui, icons::BINARY, tr!("matrix-not-here"));
            if ui
                .vertical_centered(|ui| ui.button(tr!("panel-bits")))
                .inner
                .clicked()
            {
                cx.send(Command::Show(Panel::Bits));
            }
            return;
        }
        let view = self.view.get(
            (workspace.stamp(), workspace.collisions.kinds_revision),
            || MatrixView::of(workspace),
        );
        let selected = view
            .groups
            .iter()
            .rfind(|header| workspace.is_selected(&Item::Group(Group::of_row(header.row))));
        let selected = selected.map(|header| {
            let key = (
                workspace.slow_stamp(),
                workspace.collisions.kinds_revision,
                header.row,
            );
            (
                header,
                self.row_actions
                    .get(key, || row_actions(view, header, cx))
                    .as_slice(),
            )
        });
        ui.horizontal(|ui| toolbar(ui, view, selected, cx));
        if !ui.input(|input| input.pointer.primary_down()) {
            self.painting = None;
        }
        let room = ui.available_size();
        let names = || view.groups.iter().map(|header| header.name.as_str());
        let header = vec2(
            NAME_INDENT + widgets::widest(ui, names(), NAME_SIZE).min(LONGEST_NAME) + 5.0,
            widgets::widest(ui, names(), COLUMN_NAME_SIZE).min(LONGEST_NAME) + 4.0,
        );
        let count = view.groups.len() as f32;
        let cell = ((room - header - vec2(6.0, 0.0)) / count)
            .floor()
            .clamp(CELL_SIZES[0], CELL_SIZES[1]);
        ScrollArea::both()
            .auto_shrink(false)
            .drag_to_scroll(false)
            .show(ui, |ui| {
                let (_, area) = ui.allocate_space(header + cell * count);
                let grid = Grid {
                    corner: area.min + header,
                    header,
                    cell,
                };
                for (down, cells) in view.cells.iter().enumerate() {
                    if grid.header(ui, down, view, cx).contains_pointer() {
                        self.listed = vec![Group::of_row(view.groups[down].row)];
                    }
                    for (across, cell) in cells.iter().enumerate() {
                        let rect = Rect::from_min_size(
                            grid.corner + vec2(across as f32, down as f32) * grid.cell,
                            grid.cell,
                        );
                        if ui.is_rect_visible(rect)
                            && show_cell(ui, rect, cell, census, &mut self.painting, cx).hovered()
                        {
                            self.listed = cell.rows.map(Group::of_row).into();
                        }
                    }
                }
                ui.allocate_ui(vec2(room.x - 8.0, 0.0), |ui| {
                    widgets::hint(ui, tr!("matrix-legend"));
                    if census.is_partial {
                        widgets::hint(ui, tr!("matrix-partial"));
                    }
                    kinds.show_groups(ui, &self.listed, cx);
                });
            });
    }
}

fn toolbar(
    ui: &mut Ui,
    view: &MatrixView,
    selected: Option<(&GroupHeader, &[RowAction])>,
    cx: &mut Cx,
) {
    ui.spacing_mut().item_spacing.x = 3.0;
    new_group_button(ui, cx);
    if let Some((header, actions)) = selected {
        let row = header.row;
        if row > 0
            && let Some(name) = widgets::name_field(ui, name_field_id(row), &header.name, 150.0)
        {
            cx.send(Edit::NameGroup {
                row,
                name: Some(name),
            });
        }
        for (icon, preview) in actions {
            let button = widgets::bare_icon(ui, icon, &preview.title.to_string(), false, 23.0);
            offer(&button, ui.clip_rect(), || preview.clone(), cx);
        }
    } else if view.groups.len() > 10
        && widgets::icon_button(ui, icons::ARROWS_OUT, tr!("panel-enlarge")).clicked()
    {
        cx.send(Request::Enlarge(Panel::Matrix));
    }
    if cx.workspace.can_save_to_project() {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let label = if ui.available_width() > 135.0 {
                tr!("saving-button")
            } else {
                tr!("saving-button-short")
            };
            if widgets::primary_button(ui, label)
                .on_hover_text(tr!("saving-button-tip"))
                .clicked()
            {
                cx.send(editing::Command::SaveToProject);
            }
        });
    }
}

/// DEFAULT can't be deleted.
fn row_actions(view: &MatrixView, header: &GroupHeader, cx: &Cx) -> Vec<RowAction> {
    let mut actions = vec![
        (icons::CHECK_SQUARE, view.whole_row(header, true)),
        (icons::SQUARE, view.whole_row(header, false)),
    ];
    if header.row > 0 {
        actions.push((icons::TRASH, Preview::deleting(cx.workspace, header.row)));
    }
    actions
}

fn show_cell(
    ui: &Ui,
    rect: Rect,
    cell: &Cell,
    census: &Census,
    painting: &mut Option<bool>,
    cx: &mut Cx,
) -> Response {
    let groups = cell.rows.map(Group::of_row);
    let response = ui.interact(rect, ui.id().with(cell.rows), Sense::CLICK | Sense::DRAG);
    widgets::name_with(&response, || {
        groups
            .map(|group| cx.workspace.scene().matrix.label(group))
            .join(" × ")
    });
    let toggled = cell.tick != Tick::On;
    if response.drag_started() {
        *painting = Some(toggled);
    }
    let is_painted = painting.is_some() && widgets::is_swept(&response);
    let wanted = if is_painted {
        *painting
    } else {
        response.clicked().then_some(toggled)
    };
    if let Some(meet) = wanted.filter(|&meet| cell.tick != if meet { Tick::On } else { Tick::Off })
    {
        cx.send(Proposal::of_cells([(cell.rows, meet)]));
    }
    paint_cell(ui, &response, cell, cx);
    if response.hovered() && painting.is_none() {
        for group in groups {
            cx.hover(Item::Group(group));
        }
        cx.preview(cell.preview(cx.workspace, census), ui.clip_rect());
    }
    // A kind that is dropped anywhere in a row goes to that row's group.
    accept_kinds(ui, &response, groups[0], cx);
    response
}

fn paint_cell(ui: &Ui, response: &Response, cell: &Cell, cx: &Cx) {
    let painter = ui.painter();
    let palette = cx.palette;
    let rect = response.rect.shrink(1.0);
    let color = palette.row(cell.rows[0].max(cell.rows[1]));
    let write = |at: Pos2, text: &str, size: f32, color: Color| {
        painter.text(
            at,
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            color.into(),
        );
    };
    painter.rect_filled(
        rect,
        3.0,
        if cell.tick == Tick::On {
            color.faded(0.3)
        } else {
            palette.raised.faded(0.55)
        },
    );
    let has_count = cell.count.touches > 0;
    let mark_at = if has_count {
        rect.left_center() + vec2(rect.width() * 0.2, 0.0)
    } else {
        rect.center()
    };
    let mark_size = if rect.width() < 32.0 { 11.0 } else { 13.0 };
    match cell.tick {
        Tick::On => write(mark_at, icons::CHECK, mark_size, palette.text),
        Tick::OneSided => write(mark_at, "!", mark_size, palette.error),
        Tick::Off if cell.silences => write(mark_at, icons::BELL_SLASH, mark_size, palette.warning),
        Tick::Off => {}
    }
    if has_count {
        let touches = cell.count.touches;
        let text = if touches < 1000 {
            touches.to_string()
        } else {
            format!("{}k", (touches / 1000).min(999))
        };
        let size = if rect.width() < 32.0 { 9.0 } else { 11.0 };
        write(
            rect.left_center() + vec2(rect.width() * 0.68, 0.0),
            &text,
            size,
            palette.text.towards(palette.weak, 0.5),
        );
    }
    // A folded corner marks a change: the user's at the right, and a script's at the left.
    let fold = |corner: Pos2, inwards: f32, color: Color| {
        let points = vec![
            corner,
            corner + vec2(7.0 * inwards, 0.0),
            corner + vec2(0.0, 7.0),
        ];
        painter.add(Shape::convex_polygon(points, color, Stroke::NONE));
    };
    if cell.is_changed {
        fold(rect.right_top(), -1.0, palette.accent);
    }
    if cell.set_at.is_some() {
        fold(rect.left_top(), 1.0, palette.text);
    }
    let outline = if response.contains_pointer() {
        Stroke::new(1.0, palette.text)
    } else if cell.silences {
        Stroke::new(1.5, palette.warning)
    } else if cell.tick == Tick::OneSided {
        Stroke::new(1.5, palette.error)
    } else {
        Stroke::NONE
    };
    painter.rect_stroke(rect, 3.0, outline, StrokeKind::Inside);
}

impl Grid {
    /// A group's name beside its row and above its column.
    fn header(&self, ui: &Ui, place: usize, view: &MatrixView, cx: &mut Cx) -> Response {
        let header = &view.groups[place];
        let group = Group::of_row(header.row);
        let along = place as f32 * self.cell;
        let left = Rect::from_min_size(
            self.corner + vec2(-self.header.x, along.y),
            vec2(self.header.x - 3.0, self.cell.y),
        );
        let above = Rect::from_min_size(
            self.corner + vec2(along.x, -self.header.y),
            vec2(self.cell.x, self.header.y),
        );
        let beside = ui.interact(left, ui.id().with(("row", header.row)), Sense::CLICK);
        let on_top = ui.interact(above, ui.id().with(("column", header.row)), Sense::CLICK);
        widgets::name_with(&beside, || tr!("matrix-row-of", group = &header.name));

        let is_lit = cx.workspace.is_hovered(&Item::Group(group));
        if is_lit || cx.workspace.is_selected(&Item::Group(group)) {
            ui.painter().rect_filled(left, 3.0, cx.palette.raised);
        }
        let painter = ui.painter_at(left);
        let write = |x: f32, align: Align2, text: &str, size: f32, color: Color| {
            painter.text(
                pos2(left.left() + x, left.center().y),
                align,
                text,
                FontId::proportional(size),
                color.into(),
            );
        };
        write(
            13.0,
            Align2::RIGHT_CENTER,
            &header.row.to_string(),
            10.0,
            cx.palette.weak,
        );
        painter.circle_filled(
            left.left_center() + vec2(19.5, 0.0),
            3.5,
            cx.palette.row(header.row),
        );
        write(
            NAME_INDENT,
            Align2::LEFT_CENTER,
            &header.name,
            NAME_SIZE,
            if header.is_changed {
                cx.palette.accent
            } else {
                cx.palette.text
            },
        );
        let ink = if is_lit {
            cx.palette.text
        } else {
            cx.palette.row(header.row)
        };
        widgets::upright_text(
            ui,
            above.center_bottom() - vec2(0.0, 3.0),
            &header.name,
            COLUMN_NAME_SIZE,
            self.header.y - 3.0,
            ink,
        );

        for response in [&beside, &on_top] {
            widgets::link_to(response, cx, Item::Group(group));
            accept_kinds(ui, response, group, cx);
            response.context_menu(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (icon, preview) in row_actions(view, header, cx) {
                    if offer(
                        &ui.button(format!("{icon} {}", preview.title)),
                        ui.min_rect().expand(8.0),
                        || preview,
                        cx,
                    ) {
                        ui.close_menu();
                    }
                }
            });
            response.clone().on_hover_ui(|ui| {
                ui.label(widgets::strong(&header.name));
                ui.label(tr!("window-group-tip", row = header.row, value = group.0));
                widgets::hint(ui, tr!("matrix-header-tip"));
            });
        }
        beside | on_top
    }
}
