//! Nodes, colliders and groups as widgets that share the one selection.

use std::hash::Hash;

use egui::{
    ComboBox, CursorIcon, Id, Response, RichText, ScrollArea, Sense, Ui, WidgetInfo, WidgetType,
    vec2,
};

use super::painted_text::{TEXT_SIZE, truncated_line};
use crate::{
    app::{Cx, icons, unless_refused},
    rules::Group,
    view::{self, Color},
    workspace::{Aim, Command, Item, Request, Workspace, scripting},
};

const MOST_NODES_LISTED: usize = 200;
const NODE_LIST_SIZE: f32 = 240.0;

/// An item's name after a dot of its colour. Hovering lights it, a click selects it, and a double
/// click finds it.
pub fn item_link(ui: &mut Ui, cx: &mut Cx, item: Item) -> Response {
    let response = dotted_name(ui, cx, &view::item_name(cx.workspace, &item), &item);
    link_to(&response, cx, item);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Makes any widget act as a link to an item.
pub fn link_to(response: &Response, cx: &mut Cx, item: Item) {
    if response.hovered() {
        cx.hover(item.clone());
    }
    if super::double_clicked(response) {
        cx.send(Request::Camera(Aim::Selection));
    } else if response.clicked() {
        let adds = response
            .ctx
            .input(|input| input.modifiers.shift || input.modifiers.command);
        cx.send(if adds {
            Command::ToggleSelected(item)
        } else {
            Command::Select(vec![item])
        });
    }
}

/// A group's name and colour. Hovering lights its colliders, and tells its row and bit value.
pub fn group_chip(ui: &mut Ui, cx: &mut Cx, group: Group) -> Response {
    let response = dotted_name(
        ui,
        cx,
        &cx.workspace.scene().matrix.label(group),
        &Item::Group(group),
    );
    if response.hovered() {
        cx.hover(Item::Group(group));
    }
    response.on_hover_ui(|ui| {
        ui.label(match group.row() {
            Some(row) => tr!("window-group-tip", row = row, value = group.0),
            None => tr!("window-no-group-tip", value = group.0),
        });
    })
}

/// A drop-down list of the named groups. Returns whether the choice changed.
pub fn group_picker(ui: &mut Ui, cx: &mut Cx, id: impl Hash, group: &mut Group) -> bool {
    let matrix = &cx.workspace.scene().matrix;
    let palette = cx.palette;
    let before = *group;
    let text = |group| RichText::new(matrix.label(group)).color(palette.group(group));
    let combo_box = ComboBox::from_id_salt(id).selected_text(text(before));
    combo_box.show_ui(ui, |ui| {
        for (row, _) in matrix.named() {
            let each = Group::of_row(row);
            if ui.selectable_value(group, each, text(each)).hovered() {
                cx.hover(Item::Group(each));
            }
        }
    });
    *group != before
}

/// A button that opens a list of the document's nodes to search. Returns whether one was picked.
pub fn node_picker(
    ui: &mut Ui,
    id: impl Hash,
    path: &mut Option<String>,
    none: &str,
    workspace: &Workspace,
) -> bool {
    let title = match path {
        Some(path) => path.rsplit('/').next().unwrap_or(path),
        None => none,
    };
    let label = format!("{title} {}", icons::CARET_DOWN);
    let button = ui.push_id(id, |ui| ui.button(label)).inner;
    let mut is_picked = false;
    super::flyout(&button, |ui| {
        ui.set_width(NODE_LIST_SIZE);
        let search = remembered_search(ui, button.id);
        let list = ScrollArea::vertical()
            .max_height(NODE_LIST_SIZE)
            .min_scrolled_height(NODE_LIST_SIZE);
        list.show(ui, |ui| {
            for choice in node_choices(workspace, &search) {
                let label = choice.as_deref().unwrap_or(none);
                if ui.selectable_label(choice == *path, label).clicked() {
                    *path = choice;
                    is_picked = true;
                }
            }
        });
    });
    if is_picked {
        super::close_flyout(&button);
    }
    is_picked
}

/// A search field whose text egui keeps.
fn remembered_search(ui: &mut Ui, id: Id) -> String {
    let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    super::search_field(ui, &mut search, tr!("list-search"));
    ui.data_mut(|data| data.insert_temp(id, search.clone()));
    search
}

/// No node, and then the paths that hold the search.
fn node_choices(workspace: &Workspace, search: &str) -> Vec<Option<String>> {
    let frame = workspace.frame();
    let search = search.to_lowercase();
    let found = frame
        .nodes()
        .map(|id| frame.node(id))
        .filter(|node| !node.is_spawned && node.path.to_lowercase().contains(&search));
    let mut choices = vec![None];
    for node in found.take(MOST_NODES_LISTED) {
        choices.push(Some(node.path.to_string()));
    }
    choices
}

/// `file:line`, which opens the source there.
pub fn source_link(ui: &mut Ui, file: &str, line: u32, cx: &mut Cx) {
    if ui
        .link(view::line_name(file, line))
        .on_hover_text(file)
        .clicked()
    {
        cx.send(scripting::Command::Show(file.to_owned(), line));
    }
}

/// An icon that opens a line of a script in the user's own editor.
pub fn editor_button(ui: &mut Ui, file: &str, line: u32, cx: &mut Cx) {
    let refusal = cx.workspace.folder_to_edit().err();
    let button = unless_refused(ui, refusal.as_ref(), |ui| {
        super::icon_button(ui, icons::ARROW_SQUARE_OUT, tr!("editor-open"))
    });
    if button.clicked() {
        cx.send(scripting::Command::OpenInEditor(file.to_owned(), line));
    }
}

fn dotted_name(ui: &mut Ui, cx: &Cx, name: &str, item: &Item) -> Response {
    const DOT_ROOM: f32 = 15.0;
    const RIGHT_MARGIN: f32 = 4.0;
    const LEAST_TEXT_ROOM: f32 = 48.0;
    let color: Color = view::item_color(cx.workspace, item, cx.palette);

    let room = if ui.layout().main_wrap {
        ui.max_rect().width()
    } else {
        ui.available_width()
    };
    let text_room = (room - DOT_ROOM - RIGHT_MARGIN).max(LEAST_TEXT_ROOM);
    let galley = truncated_line(ui, name.into(), TEXT_SIZE, text_room, cx.palette.text);
    let (rect, response) = ui.allocate_exact_size(
        vec2(galley.size().x + DOT_ROOM + RIGHT_MARGIN, 18.0),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Link, true, name));
    if cx.workspace.is_selected(item) {
        ui.painter()
            .rect_filled(rect, 4.0, ui.visuals().selection.bg_fill);
    } else if cx.workspace.is_hovered(item) {
        ui.painter().rect_filled(rect, 4.0, color.faded(0.22));
    }
    ui.painter()
        .circle_filled(rect.left_center() + vec2(7.0, 0.0), 3.5, color);
    ui.painter().galley(
        rect.left_center() + vec2(DOT_ROOM, -galley.size().y / 2.0),
        galley,
        cx.palette.text.into(),
    );
    response
}
