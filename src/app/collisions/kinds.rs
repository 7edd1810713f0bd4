//! The kinds of each group, with their pictures and lines. A kind is dragged onto a group to move
//! it.

use egui::{CursorIcon, FontId, Rect, ScrollArea, Sense, Ui, vec2};

use super::{
    KindsStamp,
    group_actions::{DraggedKind, accept_kinds, move_menu},
};
use crate::{
    app::{Cx, icons, memo::Memo, paint, theme, widgets},
    geometry::Vec2,
    rules::Group,
    view::{
        Sprites,
        groups::{KindListRow, KindRow, draw_kind, kind_list},
    },
    workspace::{Ability, Item, scripting},
};

const KIND_HEIGHT: f32 = 34.0;
const PICTURE: f32 = 28.0;
/// With fewer kinds there is no search field.
const KINDS_TO_SEARCH: usize = 14;

#[derive(Default)]
pub struct KindList {
    search: String,
    /// By the search.
    rows: Memo<(KindsStamp, String), Vec<KindListRow>>,
    /// By the groups that are listed.
    rows_of_groups: Memo<(KindsStamp, Vec<Group>), Vec<KindListRow>>,
    sprites: Sprites,
}

impl KindList {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let workspace = cx.workspace;
        if workspace.scene().rules.filters_by_masks() {
            return widgets::empty_state(ui, icons::BINARY, tr!("matrix-not-here"));
        }
        if workspace.collisions.kinds.all.is_empty() && workspace.findings.is_busy() {
            return widgets::empty_state(ui, icons::CUBE, tr!("findings-reading"));
        }
        if workspace.collisions.kinds.all.len() >= KINDS_TO_SEARCH || !self.search.is_empty() {
            widgets::search_field(ui, &mut self.search, tr!("list-search"));
        }
        let key = (KindsStamp::slow(workspace), self.search.clone());
        let rows = self
            .rows
            .get(key, || kind_list(workspace, None, &self.search));
        ScrollArea::vertical()
            .auto_shrink(false)
            .drag_to_scroll(false)
            .show(ui, |ui| {
                show_rows(ui, rows, &mut self.sprites, cx);
                ui.add_space(6.0);
                let hint = if workspace.allows(Ability::Build).is_ok() {
                    tr!("kinds-hint")
                } else {
                    tr!("kinds-why-hint")
                };
                widgets::hint(ui, hint);
                for why in workspace.findings.knowledge.library.unread.iter().take(3) {
                    ui.colored_label(cx.palette.warning, tr!("kinds-unread", cause = why.clone()));
                }
            });
    }

    /// For under the matrix.
    pub fn show_groups(&mut self, ui: &mut Ui, groups: &[Group], cx: &mut Cx) {
        let workspace = cx.workspace;
        let key = (KindsStamp::slow(workspace), groups.to_vec());
        let rows = self
            .rows_of_groups
            .get(key, || kind_list(workspace, Some(groups), ""));
        show_rows(ui, rows, &mut self.sprites, cx);
    }
}

fn show_rows(ui: &mut Ui, rows: &[KindListRow], sprites: &mut Sprites, cx: &mut Cx) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for of_group in rows.chunk_by(|a, b| a.group() == b.group()) {
        let group = of_group[0].group();
        let block = ui.push_id(group, |ui| {
            for row in of_group {
                match row {
                    KindListRow::Group(group) => heading(ui, *group, cx),
                    KindListRow::Kind(kind) => kind_row(ui, kind, sprites, cx),
                    KindListRow::Line(_, line) => {
                        ui.horizontal(|ui| {
                            ui.add_space(6.0);
                            ui.weak(icons::CODE).on_hover_text(tr!("kinds-line-tip"));
                            widgets::source_link(ui, &line.file, line.number, cx);
                        });
                    }
                }
            }
        });
        accept_kinds(ui, &block.response, group, cx);
    }
}

fn heading(ui: &mut Ui, group: Group, cx: &mut Cx) {
    let name = cx.workspace.scene().matrix.label(group);
    let item = Item::Group(group);
    let response = widgets::row(
        ui,
        &name,
        cx.workspace.is_selected(&item),
        cx.workspace.is_hovered(&item),
    );
    let color = cx.palette.group(group);
    ui.painter()
        .circle_filled(response.rect.left_center() + vec2(6.0, 0.0), 3.5, color);
    let font = FontId::new(12.0, theme::heavy());
    ui.painter().text(
        response.rect.left_center() + vec2(15.0, 0.0),
        egui::Align2::LEFT_CENTER,
        name,
        font,
        color.into(),
    );
    widgets::link_to(&response, cx, item);
}

fn kind_row(ui: &mut Ui, row: &KindRow, sprites: &mut Sprites, cx: &mut Cx) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), KIND_HEIGHT));
    if !ui.is_rect_visible(rect) {
        return;
    }
    let workspace = cx.workspace;
    let Some(kind) = workspace.collisions.kinds.find(&row.id) else {
        return;
    };
    let item = Item::Kind(row.id.clone());
    let response = ui.interact(rect, ui.id().with(&row.id), Sense::click_and_drag());
    widgets::name_with(&response, || {
        tr!(
            "kind-in-group",
            kind = &row.name,
            group = workspace.scene().matrix.label(row.group)
        )
    });
    if workspace.is_selected(&item) {
        ui.painter()
            .rect_filled(rect, 4.0, ui.visuals().selection.bg_fill);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 4.0, cx.palette.raised);
    }
    let picture = Rect::from_min_size(rect.min + vec2(2.0, 3.0), vec2(PICTURE, PICTURE));
    let size = Vec2::splat(PICTURE.into());
    let drawing = draw_kind(workspace, kind, sprites, size, cx.palette);
    paint::paint(ui.painter(), picture, &drawing, &[]);
    let words = rect
        .with_min_x(picture.right() + 5.0)
        .shrink2(vec2(0.0, 1.0));
    // A scene of ours has no lines to show, and calls a prefab's file by the prefab's name.
    if row.source.is_empty() || row.source == row.name {
        widgets::text_keeping_end(ui, words, &row.name, widgets::TEXT_SIZE, cx.palette.text);
    } else {
        let (upper, lower) = words.split_top_bottom_at_fraction(0.54);
        widgets::text_keeping_end(ui, upper, &row.name, widgets::TEXT_SIZE, cx.palette.text);
        source(ui, lower, row, cx);
    }

    if response.drag_started() && workspace.allows(Ability::Build).is_ok() {
        response.dnd_set_drag_payload(DraggedKind(row.id.clone()));
    }
    widgets::link_to(&response, cx, item);
    response.context_menu(|ui| {
        widgets::editable(ui, workspace, |ui| move_menu(ui, kind, cx));
    });
    response
        .on_hover_cursor(CursorIcon::Grab)
        .on_hover_ui(|ui| {
            ui.label(widgets::strong(&row.name));
            ui.label(&row.source);
            widgets::hint(ui, row.tip.to_string());
        });
}

/// A long name loses its start, since the line's number is at the end.
fn source(ui: &Ui, rect: Rect, row: &KindRow, cx: &mut Cx) {
    let color = if row.line.is_some() {
        cx.palette.accent
    } else {
        cx.palette.weak
    };
    let lay_out = |text: String| {
        ui.painter()
            .layout_no_wrap(text, FontId::proportional(10.5), color.into())
    };
    let mut galley = lay_out(row.source.clone());
    for (start, _) in row.source.char_indices().skip(1) {
        if galley.size().x <= rect.width() {
            break;
        }
        galley = lay_out(format!("…{}", &row.source[start..]));
    }
    let text = Rect::from_min_size(rect.min, galley.size());
    ui.painter().galley(text.min, galley, color.into());
    let Some(line) = &row.line else {
        return;
    };
    let link = ui.interact(text, ui.id().with((&row.id, "line")), Sense::click());
    if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        cx.send(scripting::Command::Show(line.file.clone(), line.number));
    }
}
