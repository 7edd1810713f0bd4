//! What can be done to groups and kinds from any panel: each shows its side effects before the
//! click or the drop.

use egui::{Context, DragAndDrop, Rect, Response, Stroke, StrokeKind, Ui};

use crate::{
    app::{Cx, icons, widgets},
    diagnose::kinds::{Kind, KindId, Proposal},
    rules::Group,
    view::groups::{GroupHeader, MatrixView, Preview},
    workspace::{Ability, Command, Item, Panel, Workspace},
};

/// What a kind carries while it is dragged.
pub struct DraggedKind(pub KindId);

/// Something that can be done to a whole group.
pub struct RowAction {
    pub icon: &'static str,
    pub preview: Preview,
}

/// DEFAULT, in row 0, can't be deleted.
pub fn row_actions(
    view: &MatrixView,
    header: &GroupHeader,
    workspace: &Workspace,
) -> Vec<RowAction> {
    let action = |icon, preview| RowAction { icon, preview };
    let mut actions = vec![
        action(icons::CHECK_SQUARE, view.whole_row(header, true)),
        action(icons::SQUARE, view.whole_row(header, false)),
    ];
    if header.row > 0 {
        actions.push(action(
            icons::TRASH,
            Preview::deleting(workspace, header.row),
        ));
    }
    actions
}

pub fn name_field_id(row: usize) -> (&'static str, usize) {
    ("group name", row)
}

/// Makes a widget preview a change while the pointer is on it, and make it at a click. Returns
/// whether it did.
pub fn offer(
    response: &Response,
    beside: Rect,
    preview: impl FnOnce() -> Preview,
    cx: &mut Cx,
) -> bool {
    if response.clicked() {
        cx.send(preview().proposal);
    } else if response.hovered() {
        cx.preview(preview(), beside);
    }
    response.clicked()
}

/// Selects a group that is being made, and has the user type its name.
fn name_new_group(ctx: &Context, group: Group, cx: &mut Cx) {
    if let Some(row) = group.row() {
        cx.send(Command::Show(Panel::Matrix));
        cx.send(Command::Select(vec![Item::Group(group)]));
        widgets::start_typing(ctx, name_field_id(row));
    }
}

/// The kind that is being dragged over a widget, and whether it has just been let go.
fn kind_over<'w>(ui: &Ui, response: &Response, cx: &Cx<'w>) -> Option<(&'w Kind, bool)> {
    let dragged = response.dnd_hover_payload::<DraggedKind>()?;
    cx.workspace.allows(Ability::Edit).ok()?;
    let kind = cx.workspace.collisions.kinds.find(&dragged.0)?;
    Some((kind, ui.input(|input| input.pointer.any_released())))
}

fn drop_or_preview(ui: &Ui, response: &Response, preview: Preview, is_dropped: bool, cx: &mut Cx) {
    ui.painter().rect_stroke(
        response.rect,
        4.0,
        Stroke::new(1.5, cx.palette.accent),
        StrokeKind::Inside,
    );
    if is_dropped {
        cx.send(preview.proposal);
    } else {
        cx.preview(preview, ui.clip_rect());
    }
}

/// Lets a kind be dropped on a widget that stands for a group.
pub fn accept_kinds(ui: &Ui, response: &Response, group: Group, cx: &mut Cx) {
    if let Some((kind, is_dropped)) = kind_over(ui, response, cx)
        && kind.group != group
        && group.row().is_some()
    {
        let preview = Preview::moving(cx.workspace, kind, group);
        drop_or_preview(ui, response, preview, is_dropped, cx);
    }
}

/// A click adds a group that meets nothing, as the editor does. A kind that is dropped here gets a
/// group of its own.
pub fn new_group_button(ui: &mut Ui, cx: &mut Cx) {
    let empty = Proposal::new_group(&cx.workspace.scene().matrix, "GROUP", None);
    let button = ui.add_enabled(
        empty.is_some(),
        egui::Button::new(format!("{} {}", icons::PLUS, tr!("matrix-add"))),
    );
    if let Some((kind, is_dropped)) = kind_over(ui, &button, cx)
        && let Some((preview, group)) = Preview::moving_to_new_group(cx.workspace, kind)
    {
        drop_or_preview(ui, &button, preview, is_dropped, cx);
        if is_dropped {
            name_new_group(ui.ctx(), group, cx);
        }
    } else if button.on_hover_text(tr!("matrix-add-tip")).clicked()
        && let Some((proposal, group)) = empty
    {
        cx.send(proposal);
        name_new_group(ui.ctx(), group, cx);
    }
}

/// The content of a menu of the groups that a kind can be moved to.
pub fn move_menu(ui: &mut Ui, kind: &Kind, cx: &mut Cx) {
    let workspace = cx.workspace;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let beside = |ui: &Ui| ui.max_rect().with_max_y(ui.min_rect().bottom()).expand(8.0);
    if let Some((preview, group)) = Preview::moving_to_new_group(workspace, kind) {
        let button = ui.button(format!("{} {}", icons::PLUS, tr!("kind-own-group")));
        if offer(&button, beside(ui), || preview, cx) {
            name_new_group(ui.ctx(), group, cx);
            ui.close_menu();
        }
    }
    ui.separator();
    egui::ScrollArea::vertical()
        .max_height(360.0)
        .show(ui, |ui| {
            for (row, name) in workspace.scene().matrix.named() {
                let group = Group::of_row(row);
                let label = egui::RichText::new(name).color(cx.palette.row(row));
                let button = ui.add_enabled(group != kind.group, egui::Button::new(label));
                widgets::name_with(&button, || {
                    tr!("kind-move-to", kind = &kind.name, group = name)
                });
                let preview = || Preview::moving(workspace, kind, group);
                if offer(&button, beside(ui), preview, cx) {
                    ui.close_menu();
                }
            }
        });
}

/// The kind's name follows the pointer.
pub fn show_dragged_kind(ctx: &Context, cx: &Cx) {
    let kind = DragAndDrop::payload::<DraggedKind>(ctx)
        .and_then(|dragged| cx.workspace.collisions.kinds.find(&dragged.0));
    if let Some((kind, pointer)) = kind.zip(ctx.pointer_latest_pos()) {
        let area = egui::Area::new(egui::Id::new("dragged kind"))
            .order(egui::Order::Tooltip)
            .interactable(false);
        area.fixed_pos(pointer + egui::vec2(14.0, 12.0))
            .show(ctx, |ui| {
                egui::Frame::popup(ui.style())
                    .show(ui, |ui| ui.add(egui::Label::new(&kind.name).extend()));
            });
    }
}
