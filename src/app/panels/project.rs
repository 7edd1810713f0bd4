//! The project's scenes and prefabs. With no project, the scene's own prefabs and the gallery.

use egui::{Align2, CursorIcon, FontId, Response, ScrollArea, Ui, Vec2, vec2};

use crate::{
    app::{Cx, DraggedPrefab, icons, theme, widgets},
    message::Message,
    view::{
        panels::{PrefabLine, ProjectRow, project_rows},
        short_name,
    },
    workspace::{Command, Dialog, Request, Source, gallery::Exhibit},
};

const HEADING_TEXT_SIZE: f32 = 11.5;
const HEADING_OFFSET: Vec2 = vec2(2.0, 1.0);
const ROW_MARGIN: f32 = 5.0;
const ICON_WIDTH: f32 = 19.0;

pub fn show(ui: &mut Ui, search: &mut String, cx: &mut Cx) {
    let rows = project_rows(cx.workspace, search);
    if rows.is_empty() && search.is_empty() {
        widgets::hint(ui, tr!("project-empty"));
        if ui.button(tr!("command-open-project")).clicked() {
            cx.send(Request::Dialog(Dialog::OpenProject));
        }
        return;
    }
    widgets::search_field(ui, search, tr!("project-search"));
    if rows.is_empty() {
        widgets::hint(ui, tr!("list-no-match"));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, widgets::ROW_HEIGHT, rows.len(), |ui, visible| {
        for row in &rows[visible] {
            match *row {
                ProjectRow::Heading(ref title) => heading(ui, title, cx),
                ProjectRow::Scene { file, is_open } => scene(ui, file, is_open, cx),
                ProjectRow::Prefab(name) => prefab(ui, name, cx),
                ProjectRow::Lesson { exhibit, is_open } => lesson(ui, exhibit, is_open, cx),
            }
        }
    });
}

fn heading(ui: &mut Ui, title: &Message, cx: &Cx) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), widgets::ROW_HEIGHT));
    ui.painter().text(
        rect.left_center() + HEADING_OFFSET,
        Align2::LEFT_CENTER,
        title,
        FontId::new(HEADING_TEXT_SIZE, theme::heavy()),
        cx.palette.weak.into(),
    );
}

fn icon_row(ui: &mut Ui, icon: &str, title: &str, is_marked: bool, is_lit: bool) -> Response {
    let palette = theme::palette(ui);
    let response = widgets::row(ui, title, is_marked, is_lit);
    let inside = response.rect.shrink2(vec2(ROW_MARGIN, 0.0));
    let icon_color = if is_marked {
        palette.text
    } else {
        palette.weak
    };
    widgets::clipped_text(ui, inside, icon, icon_color);
    let title_rect = inside.with_min_x(inside.left() + ICON_WIDTH);
    widgets::clipped_text(ui, title_rect, title, palette.text);
    response
}

fn open(file: &str, cx: &mut Cx) {
    if let Some(project) = cx.workspace.project().cloned() {
        cx.send(Command::Open(Source::InProject(project, file.to_owned())));
    }
}

fn scene(ui: &mut Ui, file: &str, is_open: bool, cx: &mut Cx) {
    let response = icon_row(ui, icons::FILM_SLATE, short_name(file), is_open, false);
    if response.on_hover_text(file).clicked() {
        open(file, cx);
    }
}

/// It can be dragged into the scene, selected, or opened alone.
fn prefab(ui: &mut Ui, name: &str, cx: &mut Cx) {
    let line = PrefabLine::of(cx.workspace, name);
    let is_lit = cx.workspace.is_hovered(&line.item);
    let response = icon_row(ui, icons::CUBE, line.title, line.is_marked, is_lit);
    if response.drag_started() {
        response.dnd_set_drag_payload(DraggedPrefab(name.to_owned()));
    }
    if response.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }

    // If it is not selected, the first of the two clicks was on another row.
    let is_double_clicked = response.double_clicked() && cx.workspace.is_selected(&line.item);
    if is_double_clicked && line.is_file {
        open(name, cx);
    } else {
        widgets::link_to(&response, cx, line.item.clone());
    }
    if line.is_file {
        response.context_menu(|ui| {
            if ui.button(tr!("project-open-alone")).clicked() {
                open(name, cx);
                ui.close_menu();
            }
        });
    }
    response.on_hover_ui(|ui| {
        ui.label(name);
        widgets::hint(ui, line.hint());
    });
}

fn lesson(ui: &mut Ui, exhibit: &'static Exhibit, is_open: bool, cx: &mut Cx) {
    let title = exhibit.title.to_string();
    let response = icon_row(ui, icons::GRADUATION_CAP, &title, is_open, false);
    let response = response.on_hover_ui(|ui| {
        ui.label(widgets::strong(title));
        ui.label(exhibit.lesson.to_string());
    });
    if response.clicked() {
        cx.send(Command::Open(Source::Gallery(exhibit)));
    }
}
