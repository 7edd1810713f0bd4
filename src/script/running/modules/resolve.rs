//! From what an `import` says to a module's name. Nothing outside the project has one.

use super::OURS;
use crate::creator::Project;

const ENDINGS: [&str; 6] = ["", ".ts", ".js", ".mjs", "/index.ts", "/index.js"];

pub fn resolve(project: &Project, importer: &str, specifier: &str) -> Option<String> {
    if let Some(ours) = importer.strip_prefix(OURS) {
        let stem = beside(ours, specifier)?;
        let mut names = ENDINGS.iter().map(|ending| format!("{OURS}{stem}{ending}"));
        return names.find(|name| super::our_code(name).is_some());
    }
    match specifier {
        "cc" => Some(format!("{OURS}index.ts")),
        "cc/env" => Some(format!("{OURS}env.ts")),
        _ if specifier.starts_with('.') => script(project, &beside(importer, specifier)?),
        _ => match specifier.strip_prefix("db://") {
            Some(path) => script(project, &beside("", path)?),
            None => package(project, &beside("node_modules/", specifier)?),
        },
    }
}

/// None if it climbs out of the project.
fn beside(file: &str, relative: &str) -> Option<String> {
    let mut steps: Vec<_> = file.split('/').collect();
    steps.pop();
    for step in relative.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop()?,
            _ => steps.push(step),
        }
    }
    Some(steps.join("/"))
}

fn script(project: &Project, stem: &str) -> Option<String> {
    let names = ENDINGS.iter().map(|ending| format!("{stem}{ending}"));
    let names: Vec<_> = names
        .chain(stem.strip_suffix(".js").map(|stem| format!("{stem}.ts")))
        .collect();
    let listed = names
        .iter()
        .find(|name| project.scripts().binary_search(name).is_ok());
    // Windows and macOS, where games are written, ignore case.
    let in_other_case = || {
        project
            .scripts()
            .iter()
            .find(|file| names.iter().any(|it| it.eq_ignore_ascii_case(file)))
    };
    let is_code = |name: &&String| {
        [".ts", ".js", ".mjs", ".cjs"]
            .iter()
            .any(|ending| name.ends_with(ending))
    };
    listed
        .or_else(in_other_case)
        .or_else(|| {
            names
                .iter()
                .filter(is_code)
                .find(|it| is_inside(project, it))
        })
        .cloned()
}

fn package(project: &Project, folder: &str) -> Option<String> {
    script(project, folder).or_else(|| {
        let manifest =
            Some(format!("{folder}/package.json")).filter(|file| is_inside(project, file))?;
        let about = project.read_json(&manifest).ok()?;
        script(
            project,
            &beside(
                &manifest,
                about["module"].as_str().or(about["main"].as_str())?,
            )?,
        )
    })
}

/// Links are followed first, since they may lead out.
fn is_inside(project: &Project, file: &str) -> bool {
    let [root, real] =
        [project.root(), &project.root().join(file)].map(|path| path.canonicalize().ok());
    root.zip(real)
        .is_some_and(|(root, real)| real.starts_with(root) && real.is_file())
}
