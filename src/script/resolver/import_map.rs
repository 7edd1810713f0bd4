//! Other names for modules: those of the project's import map, and `db://` for its extensions.

use serde_json::Value;

use crate::{creator::Project, message::Message};

/// Here a path from the project's folder begins with `/`, and anything else is a bare name.
#[derive(Debug, Default)]
pub struct ImportMap {
    /// The narrowest scope comes first, and within it the longest name.
    entries: Vec<Entry>,
    /// Why the project's own map could not be read.
    pub failure: Option<Message>,
}

#[derive(Debug)]
struct Entry {
    /// What the importer's path begins with.
    scope: String,
    /// One that ends in `/` stands for all that begins with it.
    name: String,
    target: String,
}

impl ImportMap {
    pub fn of_project(project: &Project) -> Self {
        let mut map = Self::default();
        if let Some(file) = &project.script_settings().import_map {
            match project.read_json(file) {
                Ok(json) => map.add_file(file, &json),
                Err(why) => map.failure = Some(why),
            }
        }
        for mount in project.mounts() {
            map.entries.push(Entry {
                scope: String::new(),
                name: format!("db://{}/", mount.name),
                target: format!("/{}/", mount.folder),
            });
        }
        map.entries
            .sort_by_key(|entry| std::cmp::Reverse((entry.scope.len(), entry.name.len())));
        map
    }

    fn add_file(&mut self, file: &str, json: &Value) {
        self.add_names(file, "", &json["imports"]);
        for (scope, names) in json["scopes"].as_object().into_iter().flatten() {
            self.add_names(file, &rooted(file, scope), names);
        }
    }

    fn add_names(&mut self, file: &str, scope: &str, names: &Value) {
        for (name, target) in names.as_object().into_iter().flatten() {
            if let Some(target) = target.as_str() {
                self.entries.push(Entry {
                    scope: scope.to_owned(),
                    name: rooted(file, name),
                    target: rooted(file, target),
                });
            }
        }
    }

    /// What the import stands for, with `db://` for the project's folder. None if it is not mapped.
    pub fn apply(&self, importer: &str, specifier: &str) -> Option<String> {
        if self.entries.is_empty() {
            return None;
        }
        let wanted = rooted(importer, specifier);
        let importer = format!("/{importer}");
        for entry in &self.entries {
            if importer.starts_with(&entry.scope)
                && let Some(rest) = wanted.strip_prefix(&entry.name)
                && (rest.is_empty() || entry.name.ends_with('/'))
            {
                return Some(match entry.target.strip_prefix('/') {
                    Some(path) => format!("{}{path}{rest}", super::PROJECT_SCHEME),
                    None => format!("{}{rest}", entry.target),
                });
            }
        }
        None
    }
}

/// A relative path that `file` holds, as a path from the project's folder. Others stay as they are.
fn rooted(file: &str, path: &str) -> String {
    if !path.starts_with("./") && !path.starts_with("../") {
        return path.to_owned();
    }
    let mut steps: Vec<&str> = file.split('/').collect();
    steps.pop();
    for step in path.split('/') {
        match step {
            "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    format!("/{}", steps.join("/"))
}
