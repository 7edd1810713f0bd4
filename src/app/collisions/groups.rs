//! Adding and naming groups, who uses each, and saving the matrix to the project.

use egui::{RichText, ScrollArea, Ui};

use crate::{
    app::{Cx, icons, widgets},
    creator::{GroupUsers, MatrixSave},
    rules::Group,
    scene::Edit,
    view,
    workspace::{Command, Item, Source, Workspace, collisions},
};

const MOST_LISTED: usize = 40;

pub fn is_unsaved(workspace: &Workspace) -> bool {
    workspace.project.as_ref().is_some_and(|project| *project.matrix() != workspace.scene().matrix)
}

pub fn toolbar(ui: &mut Ui, cx: &mut Cx) {
    let matrix = &cx.workspace.scene().matrix;
    ui.horizontal(|ui| {
        if matrix.named().count() > 12 && widgets::icon_button(ui, icons::ARROWS_OUT, tr!("panel-enlarge")).clicked() {
            cx.send(crate::workspace::Request::Enlarge(crate::workspace::Panel::Matrix));
        }
        let free = (1..32).find(|&row| matrix.names[row].is_none());
        let add = ui.add_enabled(free.is_some(), egui::Button::new(format!("{} {}", icons::PLUS, tr!("matrix-add"))));
        if let Some(row) = free.filter(|_| add.on_hover_text(tr!("matrix-add-tip")).clicked()) {
            let name = (row..).map(|number| format!("GROUP_{number}")).find(|name| matrix.find(name).is_none());
            cx.send(Edit::NameGroup { row, name });
            widgets::start_typing(ui.ctx(), ("group name", row));
            cx.send(Command::Select(vec![Item::Group(Group::of_row(row))]));
        }
        if let Some(row) = selected(cx).and_then(Group::row).filter(|&row| row > 0) {
            let name = widgets::name_field(ui, ("group name", row), &matrix.label(Group::of_row(row)), 110.0);
            name.into_iter().for_each(|name| cx.send(Edit::NameGroup { row, name: Some(name) }));
        }
        if is_unsaved(cx.workspace)
            && widgets::primary_button(ui, tr!("matrix-save-short")).on_hover_text(tr!("matrix-save-tip")).clicked()
        {
            cx.send(collisions::Command::AskToSaveMatrix);
        }
    });
}

fn selected(cx: &Cx) -> Option<Group> {
    cx.workspace.selection.iter().rev().find_map(|item| if let Item::Group(group) = item { Some(*group) } else { None })
}

pub fn details(ui: &mut Ui, is_partial: bool, cx: &mut Cx) {
    ui.horizontal_wrapped(|ui| {
        let palette = cx.palette;
        for (words, color) in [
            (tr!("matrix-touching"), palette.text),
            (tr!("matrix-callbacks"), palette.good),
            (tr!("matrix-filtered"), palette.warning),
        ] {
            ui.label(RichText::new(format!("# {words}")).size(11.5).color(color))
                .on_hover_text(tr!("matrix-legend-tip"));
        }
    });
    if is_partial {
        widgets::hint(ui, tr!("matrix-partial"));
    }
    match selected(cx) {
        Some(group) => users(ui, group, cx),
        None => _ = widgets::hint(ui, tr!("matrix-pick-group")),
    }
}

fn users(ui: &mut Ui, group: Group, cx: &mut Cx) {
    let (workspace, scene) = (cx.workspace, cx.workspace.scene());
    let (simulation, knowledge) = (workspace.simulation(), &workspace.findings.knowledge);
    widgets::section(ui, tr!("matrix-users", group = scene.matrix.label(group)));
    let here: Vec<_> = simulation.colliders().filter(|&id| simulation.filtering_group(id) == group).collect();
    let mut own = GroupUsers::default();
    scene.prefabs.iter().for_each(|prefab| own.add(&prefab.name, std::slice::from_ref(&prefab.root)));
    let project = workspace.project.as_ref().filter(|_| knowledge.is_of(workspace.project.as_ref()));
    let elsewhere = project.into_iter().flat_map(|it| it.group_users().of(group)).chain(own.of(group));
    let mut files: Vec<_> = elsewhere
        .map(|user| &user.file)
        .filter(|&file| scene.origin.as_ref().is_none_or(|it| it.file != *file))
        .collect();
    files.dedup();
    let lines: Vec<_> = knowledge.assignments.iter().filter(|(assigned, _)| *assigned == group).collect();
    if here.is_empty() && files.is_empty() && lines.is_empty() {
        widgets::hint(ui, tr!("matrix-no-users"));
    }
    ui.horizontal_wrapped(|ui| {
        for file in files.iter().take(MOST_LISTED) {
            match project.filter(|_| file.ends_with(".scene")) {
                Some(project)
                    if ui
                        .link(format!("{} {}", icons::FILM_SLATE, view::short_name(file)))
                        .on_hover_text(*file)
                        .clicked() =>
                {
                    cx.send(Command::Open(Source::InProject(project.clone(), (*file).clone())));
                }
                Some(_) => {}
                None => _ = widgets::item_link(ui, cx, Item::Prefab((*file).clone())).on_hover_text(*file),
            }
        }
        for (_, place) in lines.iter().take(MOST_LISTED) {
            widgets::source_link(ui, &place.file, place.line, cx);
        }
        here.iter()
            .take(MOST_LISTED)
            .for_each(|&id| _ = widgets::item_link(ui, cx, view::as_picked(workspace, Item::Collider(id))));
        if let more @ 1.. =
            [here.len(), files.len(), lines.len()].iter().map(|count| count.saturating_sub(MOST_LISTED)).sum::<usize>()
        {
            ui.weak(tr!("list-more", count = more));
        }
    });
}

pub fn save_dialog(ctx: &egui::Context, cx: &mut Cx) {
    let Some((save, has_changed)) = &cx.workspace.collisions.matrix_save else { return };
    let modal = widgets::dialog(ctx, &tr!("matrix-save-title"), |ui| {
        if *has_changed {
            widgets::callout(ui, cx.palette.warning, |ui| ui.label(tr!("matrix-changed-on-disk")));
        }
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            save.changes().iter().for_each(|change| _ = ui.label(change.to_string()));
            widgets::section(ui, MatrixSave::FILE);
            for line in save.lines() {
                let (sign, color) = if line.is_added { ('+', cx.palette.good) } else { ('-', cx.palette.error) };
                ui.label(
                    RichText::new(format!("{:>4} {sign} {}", line.number, line.text.trim())).monospace().color(color),
                );
            }
        });
        widgets::hint(ui, tr!("matrix-save-hint"));
        widgets::dialog_buttons(ui, |ui| {
            let answers = [widgets::primary_button(ui, tr!("picker-save")), ui.button(tr!("window-cancel"))];
            answers.iter().position(egui::Response::clicked).map(|answer| answer == 0)
        })
    });
    if let Some(is_wanted) = modal.inner.or(modal.should_close().then_some(false)) {
        cx.send(collisions::Command::SaveMatrix(is_wanted));
    }
}
