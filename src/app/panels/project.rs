//! The project's scenes and prefabs. With no project, the scene's own prefabs and the gallery.

use egui::{Align2, FontId, Response, ScrollArea, Ui, vec2};

use crate::{
    app::{Cx, DraggedPrefab, icons, theme, widgets},
    message::Message,
    view,
    workspace::{Command, Dialog, Item, Request, Source, Workspace, gallery},
};

enum Row<'a> {
    Heading(Message),
    Scene(&'a str),
    Prefab(&'a str),
    Lesson(&'static gallery::Exhibit),
}

fn rows<'a>(workspace: &'a Workspace, search: &str) -> Vec<Row<'a>> {
    let search = search.trim().to_lowercase();
    let matches = |name: &str| search.is_empty() || name.to_lowercase().contains(&search);
    let scenes = workspace
        .project()
        .into_iter()
        .flat_map(|project| project.scenes());
    let has_lessons =
        matches!(workspace.source, Source::Gallery(_)) && workspace.project().is_none();
    let lessons = gallery::all()
        .iter()
        .filter(|it| has_lessons && matches(&it.title.to_string()));
    let lists: [(Message, Vec<Row>); 3] = [
        (
            msg!("project-scenes"),
            scenes
                .filter(|it| matches(it))
                .map(|it| Row::Scene(it))
                .collect(),
        ),
        (
            msg!("project-prefabs"),
            workspace
                .prefab_names()
                .filter(|it| matches(it))
                .map(|it| Row::Prefab(it))
                .collect(),
        ),
        (msg!("project-lessons"), lessons.map(Row::Lesson).collect()),
    ];
    let lists = lists.into_iter().filter(|(_, rows)| !rows.is_empty());
    lists
        .flat_map(|(title, rows)| std::iter::once(Row::Heading(title)).chain(rows))
        .collect()
}

pub fn show(ui: &mut Ui, search: &mut String, cx: &mut Cx) {
    let rows = rows(cx.workspace, search);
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
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        widgets::ROW_HEIGHT,
        rows.len(),
        |ui, visible| {
            for row in &rows[visible] {
                match row {
                    Row::Heading(title) => heading(ui, title),
                    Row::Scene(file) => scene(ui, file, cx),
                    Row::Prefab(name) => prefab(ui, name, cx),
                    Row::Lesson(exhibit) => lesson(ui, exhibit, cx),
                }
            }
        },
    );
}

fn heading(ui: &mut Ui, title: &Message) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), widgets::ROW_HEIGHT));
    let (font, color) = (FontId::new(11.5, theme::heavy()), theme::palette(ui).weak);
    ui.painter().text(
        rect.left_center() + vec2(2.0, 1.0),
        Align2::LEFT_CENTER,
        title,
        font,
        color.into(),
    );
}

fn file_row(ui: &mut Ui, icon: &str, name: &str, is_open: bool, is_lit: bool) -> Response {
    let (response, palette) = (widgets::row(ui, name, is_open, is_lit), theme::palette(ui));
    let line = response.rect.shrink2(vec2(5.0, 0.0));
    widgets::clipped_text(
        ui,
        line,
        icon,
        if is_open { palette.text } else { palette.weak },
    );
    widgets::clipped_text(ui, line.with_min_x(line.left() + 19.0), name, palette.text);
    response
}

fn is_open(file: &str, cx: &Cx) -> bool {
    cx.workspace
        .scene()
        .origin
        .as_ref()
        .is_some_and(|origin| origin.file == file)
}

fn open(file: &str, cx: &mut Cx) {
    if let Some(project) = cx.workspace.project().cloned() {
        cx.send(Command::Open(Source::InProject(project, file.to_owned())));
    }
}

fn scene(ui: &mut Ui, file: &str, cx: &mut Cx) {
    let response = file_row(
        ui,
        icons::FILM_SLATE,
        view::short_name(file),
        is_open(file, cx),
        false,
    );
    if response.on_hover_text(file).clicked() {
        open(file, cx);
    }
}

fn prefab(ui: &mut Ui, name: &str, cx: &mut Cx) {
    let item = Item::Prefab(name.to_owned());
    let is_marked = is_open(name, cx) || cx.workspace.is_selected(&item);
    let response = file_row(
        ui,
        icons::CUBE,
        view::short_name(name),
        is_marked,
        cx.workspace.is_hovered(&item),
    );
    let is_file = cx
        .workspace
        .project()
        .is_some_and(|it| it.prefabs().iter().any(|file| file == name));
    if response.drag_started() {
        response.dnd_set_drag_payload(DraggedPrefab(name.to_owned()));
    }
    if response.dragged() {
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
    }
    if response.double_clicked() && is_file && cx.workspace.is_selected(&item) {
        open(name, cx);
    } else {
        widgets::link_to(&response, cx, item);
    }
    if is_file {
        response.context_menu(|ui| {
            if ui.button(tr!("project-open-alone")).clicked() {
                open(name, cx);
                ui.close_menu();
            }
        });
    }
    response.on_hover_ui(|ui| {
        ui.label(name);
        widgets::hint(
            ui,
            if is_file {
                tr!("project-prefab-file-tip")
            } else {
                tr!("project-prefab-tip")
            },
        );
    });
}

fn lesson(ui: &mut Ui, exhibit: &'static gallery::Exhibit, cx: &mut Cx) {
    let is_open = matches!(cx.workspace.source, Source::Gallery(open) if open.name == exhibit.name);
    let response = file_row(
        ui,
        icons::GRADUATION_CAP,
        &exhibit.title.to_string(),
        is_open,
        false,
    );
    let response = response.on_hover_ui(|ui| {
        ui.label(widgets::strong(exhibit.title.to_string()));
        ui.label(exhibit.lesson.to_string());
    });
    if response.clicked() {
        cx.send(Command::Open(Source::Gallery(exhibit)));
    }
}
