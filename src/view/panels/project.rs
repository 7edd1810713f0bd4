//! The Project panel: the project's scenes and prefabs. With no project, the scene's own prefabs
//! and the gallery.

use crate::{
    message::Message,
    view::short_name,
    workspace::{
        Item, Source, Workspace,
        gallery::{self, Exhibit},
    },
};

pub enum ProjectRow<'a> {
    Heading(Message),
    Scene {
        file: &'a str,
        is_open: bool,
    },
    /// By name. [`PrefabLine`] works out the rest for those on show.
    Prefab(&'a str),
    Lesson {
        exhibit: &'static Exhibit,
        is_open: bool,
    },
}

/// Those whose names hold `search`, in any case. A list with none has no heading either.
pub fn project_rows<'a>(workspace: &'a Workspace, search: &str) -> Vec<ProjectRow<'a>> {
    let search = search.trim().to_lowercase();
    let is_found = |name: &str| search.is_empty() || name.to_lowercase().contains(&search);

    let mut scenes = Vec::new();
    let mut lessons = Vec::new();
    if let Some(project) = workspace.project() {
        for file in project.scenes() {
            if is_found(file) {
                let is_open = is_open_file(workspace, file);
                scenes.push(ProjectRow::Scene { file, is_open });
            }
        }
    } else if let Source::Gallery(open) = workspace.source {
        for exhibit in gallery::all() {
            if is_found(&exhibit.title.to_string()) {
                let is_open = exhibit.name == open.name;
                lessons.push(ProjectRow::Lesson { exhibit, is_open });
            }
        }
    }
    let prefabs = workspace
        .prefab_names()
        .filter(|name| is_found(name))
        .map(|name| ProjectRow::Prefab(name))
        .collect();

    let mut rows = Vec::new();
    add_list(&mut rows, msg!("project-scenes"), scenes);
    add_list(&mut rows, msg!("project-prefabs"), prefabs);
    add_list(&mut rows, msg!("project-lessons"), lessons);
    rows
}

fn add_list<'a>(rows: &mut Vec<ProjectRow<'a>>, heading: Message, list: Vec<ProjectRow<'a>>) {
    if !list.is_empty() {
        rows.push(ProjectRow::Heading(heading));
        rows.extend(list);
    }
}

/// After a script has loaded another scene, that one counts as open.
fn is_open_file(workspace: &Workspace, file: &str) -> bool {
    let running = workspace.loaded_scene().unwrap_or(workspace.scene().file());
    running == file
}

/// What a prefab's row says.
pub struct PrefabLine<'a> {
    pub title: &'a str,
    pub item: Item,
    /// It is open alone, or selected.
    pub is_marked: bool,
    /// It is a file of the project, and so can be opened alone. Otherwise it is the scene's own.
    pub is_file: bool,
}

impl<'a> PrefabLine<'a> {
    pub fn of(workspace: &Workspace, name: &'a str) -> Self {
        let item = Item::Prefab(name.to_owned());
        let is_file = workspace
            .project()
            .is_some_and(|project| project.prefabs().iter().any(|file| file == name));
        Self {
            title: short_name(name),
            is_marked: is_open_file(workspace, name) || workspace.is_selected(&item),
            item,
            is_file,
        }
    }

    pub fn hint(&self) -> String {
        if self.is_file {
            tr!("project-prefab-file-tip")
        } else {
            tr!("project-prefab-tip")
        }
    }
}
