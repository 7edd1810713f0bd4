//! Nodes, colliders and groups as widgets that share the one selection.

use egui::{CursorIcon, FontId, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::{
    app::Cx,
    rules::Group,
    view::{self, Color},
    workspace::{Aim, Command, Item, Request, Workspace, scripting},
};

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
pub fn group_picker(ui: &mut Ui, cx: &mut Cx, id: impl std::hash::Hash, group: &mut Group) -> bool {
    let (matrix, before) = (&cx.workspace.scene().matrix, *group);
    let text = |group| egui::RichText::new(matrix.label(group)).color(cx.palette.group(group));
    let mut hovered = None;
    egui::ComboBox::from_id_salt(id)
        .selected_text(text(before))
        .show_ui(ui, |ui| {
            for each in matrix.named().map(|(row, _)| Group::of_row(row)) {
                hovered = hovered.or(ui
                    .selectable_value(group, each, text(each))
                    .hovered()
                    .then_some(each));
            }
        });
    hovered
        .into_iter()
        .for_each(|group| cx.hover(Item::Group(group)));
    *group != before
}

/// A button that opens a list of the document's nodes to search. Returns whether one was picked.
pub fn node_picker(
    ui: &mut Ui,
    id: impl std::hash::Hash,
    path: &mut Option<String>,
    none: &str,
    workspace: &Workspace,
) -> bool {
    const MOST_LISTED: usize = 200;
    let title = path
        .as_deref()
        .map_or(none, |path| path.rsplit('/').next().unwrap_or(path));
    let button = ui
        .push_id(id, |ui| {
            ui.button(format!("{title} {}", super::icons::CARET_DOWN))
        })
        .inner;
    let picked = super::flyout(&button, |ui| {
        ui.set_width(240.0);
        let mut search: String = ui.data(|data| data.get_temp(button.id)).unwrap_or_default();
        super::search_field(ui, &mut search, tr!("list-search"));
        ui.data_mut(|data| data.insert_temp(button.id, search.clone()));
        let frame = workspace.frame();
        let saved = frame
            .nodes()
            .map(|id| frame.node(id))
            .filter(|node| !node.is_spawned);
        let found = saved
            .filter(|node| node.path.to_lowercase().contains(&search.to_lowercase()))
            .take(MOST_LISTED);
        let mut all = [None]
            .into_iter()
            .chain(found.map(|node| Some(node.path.to_string())));
        let list = |ui: &mut Ui| {
            all.find(|each| {
                ui.selectable_label(each == path, each.as_deref().unwrap_or(none))
                    .clicked()
            })
        };
        egui::ScrollArea::vertical()
            .max_height(240.0)
            .min_scrolled_height(240.0)
            .show(ui, list)
            .inner
    });
    let Some(picked) = picked.flatten() else {
        return false;
    };
    *path = picked;
    super::close_flyout(&button);
    true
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

fn dotted_name(ui: &mut Ui, cx: &Cx, name: &str, item: &Item) -> Response {
    const DOT_ROOM: f32 = 15.0;
    let color: Color = view::item_color(cx.workspace, item, cx.palette);
    let mut job = egui::text::LayoutJob::simple_singleline(
        name.into(),
        FontId::proportional(13.0),
        cx.palette.text.into(),
    );
    let room = if ui.layout().main_wrap {
        ui.max_rect().width()
    } else {
        ui.available_width()
    };
    job.wrap = egui::text::TextWrapping::truncate_at_width((room - DOT_ROOM - 4.0).max(48.0));
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    let (rect, response) =
        ui.allocate_exact_size(vec2(galley.size().x + DOT_ROOM + 4.0, 18.0), Sense::click());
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
