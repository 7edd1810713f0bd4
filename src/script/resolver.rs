//! From what an `import` says to the file that it means, for reading and for running alike.
//!
//! `oxc_resolver` tries the extensions, index files and packages. It never sees the real disk,
//! only a [`ProjectFiles`] whose root is the project's folder, so no import can lead out.

mod files;
mod import_map;
#[cfg(test)]
pub(super) mod tests;

use std::{collections::HashMap, sync::Arc};

use files::{ProjectFiles, project_name, rooted_path};
use import_map::ImportMap;
use oxc_resolver::{ResolveOptions, ResolverGeneric};

use crate::{creator::Project, message::Message};

/// What an import that starts from the project's folder begins with, as in `db://assets/Hero`.
const PROJECT_SCHEME: &str = "db://";
/// A script can `require` any text, and `oxc_resolver` recurses once for each folder in it.
const LONGEST_SPECIFIER_BYTES: usize = 1024;
/// By these Creator chooses among a package's `exports`, besides `default` and the project's own.
const EXPORT_CONDITIONS: [&str; 3] = ["cc", "browser", "import"];

/// Files are named as everywhere else: relative to the project, with `/`.
pub struct Resolver {
    listed: Search,
    /// Windows and macOS, where games are written, forgive an import its case.
    listed_in_lower_case: Search,
    files_by_lower_case: HashMap<String, String>,
    import_map: ImportMap,
    on_disk: Option<DiskSearch>,
}

/// For what a project doesn't list, such as its `node_modules`.
struct DiskSearch {
    project: Arc<Project>,
    by_exports: Search,
    /// As `require` goes. It also finds the files that a package's `exports` would hide.
    by_path: Search,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Import,
    Require,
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
            listed: Search::new(ProjectFiles::Listed(files.into_iter().collect()), None),
            listed_in_lower_case: Search::new(ProjectFiles::Listed(in_lower_case), None),
            files_by_lower_case,
            import_map: ImportMap::default(),
            on_disk: None,
        }
    }

    /// Finds the project's scripts, and failing that any other code inside its folder.
    pub fn of_project(project: &Arc<Project>) -> Self {
        let mut conditions = project.script_settings().export_conditions.clone();
        conditions.extend(EXPORT_CONDITIONS.map(String::from));
        Self {
            import_map: ImportMap::of_project(project),
            on_disk: Some(DiskSearch {
                project: project.clone(),
                by_exports: Search::new(ProjectFiles::on_disk(project.clone()), Some(conditions)),
                by_path: Search::new(ProjectFiles::on_disk(project.clone()), None),
            }),
            ..Self::of_files(project.scripts().iter().map(String::as_str))
        }
    }

    /// The file that `importer` gets from `import … from 'specifier'`.
    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        self.find(importer, specifier, Syntax::Import)
    }

    /// The file that `importer` gets from `require('specifier')`.
    pub fn resolve_required(&self, importer: &str, specifier: &str) -> Option<String> {
        self.find(importer, specifier, Syntax::Require)
    }

    /// What the user can do about an import that leads nowhere, if the project shows it.
    pub fn why_absent(&self, specifier: &str) -> Option<Message> {
        let project = &self.on_disk.as_ref()?.project;
        if let Some(path) = specifier.strip_prefix(PROJECT_SCHEME) {
            let name = path.split('/').next()?;
            let is_mounted = project.mounts().iter().any(|mount| mount.name == name);
            if is_mounted || matches!(name, "assets" | "internal") {
                return None;
            }
            return Some(msg!("module-no-extension", name = name));
        }
        if specifier.starts_with('.') {
            return None;
        }
        let steps = if specifier.starts_with('@') { 2 } else { 1 };
        let package = specifier.split('/').take(steps).collect::<Vec<_>>();
        let package = package.join("/");
        let manifest = project.read_json("package.json").unwrap_or_default();
        let is_named = ["dependencies", "devDependencies"]
            .iter()
            .any(|list| manifest[list].get(&package).is_some());
        if is_named && !project.root().join("node_modules").join(&package).is_dir() {
            return Some(msg!("module-not-installed", name = package));
        }
        let cause = self.import_map.failure.clone()?;
        Some(msg!("module-bad-import-map", cause = cause))
    }

    fn find(&self, importer: &str, specifier: &str, syntax: Syntax) -> Option<String> {
        if specifier.len() > LONGEST_SPECIFIER_BYTES {
            return None;
        }
        let mapped = self.import_map.apply(importer, specifier);
        let request = Request::new(importer, mapped.as_deref().unwrap_or(specifier));
        if let Some(file) = self.listed.find(&request) {
            return Some(file);
        }
        // This comes before the disk. A disk that ignores case would answer in the import's own
        // spelling, and one script would be loaded under two names.
        if let Some(file) = self.listed_in_lower_case.find(&request.to_lowercase()) {
            return self.files_by_lower_case.get(&file).cloned();
        }
        let disk = self.on_disk.as_ref()?;
        disk.find(&request, syntax)
            .or_else(|| disk.find(&disk.past_links(request)?, syntax))
    }
}

impl DiskSearch {
    fn find(&self, request: &Request, syntax: Syntax) -> Option<String> {
        let searches = match syntax {
            Syntax::Import => [&self.by_exports, &self.by_path],
            Syntax::Require => [&self.by_path, &self.by_exports],
        };
        searches.into_iter().find_map(|search| search.find(request))
    }

    /// pnpm links to a package, and keeps what that depends on beside where it really is.
    fn past_links(&self, request: Request) -> Option<Request> {
        let root = self.project.root().canonicalize().ok()?;
        let real = root.join(&request.folder).canonicalize().ok()?;
        let folder = project_name(&rooted_path("").join(real.strip_prefix(root).ok()?))?;
        (folder != request.folder).then_some(Request { folder, ..request })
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
    /// Without conditions, a package's `exports` and `imports` are ignored.
    fn new(files: ProjectFiles, conditions: Option<Vec<String>>) -> Self {
        let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect();
        let mut options = ResolveOptions {
            extensions: owned(&[".ts", ".js", ".mjs", ".json"]),
            // TypeScript lets an import name the JavaScript that a file will become.
            extension_alias: vec![(".js".to_owned(), owned(&[".js", ".ts", "/index.ts"]))],
            // Creator knows only `main`.
            main_fields: owned(&["main", "module"]),
            // `ProjectFiles` follows links itself, to see where they lead.
            symlinks: false,
            node_path: false,
            ..ResolveOptions::default()
        };
        if let Some(conditions) = conditions {
            options.condition_names = conditions;
        } else {
            options.exports_fields.clear();
            options.imports_fields.clear();
        }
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
