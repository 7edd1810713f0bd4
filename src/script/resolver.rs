//! From what an `import` says to the file that it means, for reading and for running alike.
//!
//! `oxc_resolver` tries the extensions, index files and packages. It never sees the real disk,
//! only a [`ProjectFiles`] whose root is the project's folder, so no import can lead out.

mod files;
#[cfg(test)]
pub(super) mod tests;

use std::{collections::HashMap, sync::Arc};

use files::{ProjectFiles, project_name, rooted_path};
use oxc_resolver::{ResolveOptions, ResolverGeneric};

use crate::creator::Project;

/// What an import that starts from the project's folder begins with, as in `db://assets/Hero`.
const PROJECT_SCHEME: &str = "db://";
/// A script can `require` any text, and `oxc_resolver` recurses once for each folder in it.
const LONGEST_SPECIFIER_BYTES: usize = 1024;

/// Files are named as everywhere else: relative to the project, with `/`.
pub struct Resolver {
    listed: Search,
    /// Windows and macOS, where games are written, forgive an import its case.
    listed_in_lower_case: Search,
    files_by_lower_case: HashMap<String, String>,
    /// For what a project doesn't list, such as its `node_modules`.
    on_disk: Option<Search>,
}

impl Resolver {
    /// Finds only these files, and never looks at the disk.
    pub fn of_files<'a>(files: impl IntoIterator<Item = &'a str>) -> Self {
        let files: Vec<String> = files.into_iter().map(str::to_owned).collect();
        let mut files_by_lower_case = HashMap::new();
        for file in &files {
            files_by_lower_case
                .entry(file.to_lowercase())
                .or_insert_with(|| file.clone());
        }
        let in_lower_case = files_by_lower_case.keys().cloned().collect();
        Self {
            listed: Search::new(ProjectFiles::Listed(files.into_iter().collect())),
            listed_in_lower_case: Search::new(ProjectFiles::Listed(in_lower_case)),
            files_by_lower_case,
            on_disk: None,
        }
    }

    /// Finds the project's scripts, and failing that any other code inside its folder.
    pub fn of_project(project: &Arc<Project>) -> Self {
        Self {
            on_disk: Some(Search::new(ProjectFiles::on_disk(project.clone()))),
            ..Self::of_files(project.scripts().iter().map(String::as_str))
        }
    }

    /// The file that `importer` gets from `import … from 'specifier'`.
    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        if specifier.len() > LONGEST_SPECIFIER_BYTES {
            return None;
        }
        let request = Request::new(importer, specifier);
        if let Some(file) = self.listed.find(&request) {
            return Some(file);
        }
        // This comes before the disk. A disk that ignores case would answer in the import's own
        // spelling, and one script would be loaded under two names.
        if let Some(file) = self.listed_in_lower_case.find(&request.to_lowercase()) {
            return self.files_by_lower_case.get(&file).cloned();
        }
        self.on_disk.as_ref()?.find(&request)
    }
}

/// An import in Node's terms, which are those of `oxc_resolver`.
struct Request {
    folder: String,
    /// A package's name, or a path from `folder` that begins with `./`.
    specifier: String,
}

impl Request {
    fn new(importer: &str, specifier: &str) -> Self {
        let specifier = specifier.replace('\\', "/");
        // To Node, a slash at the start is the disk's root, and one at the end rules out a file.
        let specifier = specifier.trim_matches('/');
        if let Some(path) = specifier.strip_prefix(PROJECT_SCHEME) {
            return Self {
                folder: String::new(),
                specifier: format!("./{path}"),
            };
        }
        let folder = importer.rsplit_once('/').map_or("", |(folder, _)| folder);
        // Whatever begins with a dot is a path. Node would take `.hidden` for a package.
        let prefix = if specifier.starts_with('.') { "./" } else { "" };
        Self {
            folder: folder.to_owned(),
            specifier: format!("{prefix}{specifier}"),
        }
    }

    fn to_lowercase(&self) -> Self {
        Self {
            folder: self.folder.to_lowercase(),
            specifier: self.specifier.to_lowercase(),
        }
    }
}

/// `oxc_resolver`, set up for Creator's scripts, over one set of files.
struct Search(ResolverGeneric<ProjectFiles>);

impl Search {
    fn new(files: ProjectFiles) -> Self {
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
        let options = ResolveOptions {
            extensions: owned(&[".ts", ".js", ".mjs"]),
            // TypeScript lets an import name the JavaScript that a file will become.
            extension_alias: vec![(".js".to_owned(), owned(&[".js", ".ts", "/index.ts"]))],
            main_fields: owned(&["module", "main"]),
            // A package's `exports` would hide its other files, which a game may import.
            exports_fields: Vec::new(),
            imports_fields: Vec::new(),
            // `ProjectFiles` follows links itself, to see where they lead.
            symlinks: false,
            node_path: false,
            ..ResolveOptions::default()
        };
        Self(ResolverGeneric::new_with_file_system(files, options))
    }

    fn find(&self, request: &Request) -> Option<String> {
        let folder = rooted_path(&request.folder);
        // A bundler's `./file?raw` or `./file#part` doesn't mean the file's code.
        if let Ok(found) = self.0.resolve(folder, &request.specifier)
            && found.query().is_none()
            && found.fragment().is_none()
        {
            return project_name(found.path());
        }
        // Each path that was tried is cached, and a script can make up names without end.
        self.0.clear_cache();
        None
    }
}
