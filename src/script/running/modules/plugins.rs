//! Plugin scripts: plain JavaScript that runs in the global scope, before any module.

use std::collections::HashSet;

use serde_json::Value;

use super::transpile::quoted;
use crate::creator::Project;

/// What a script's `.meta` says of it. None unless it is a plugin.
fn options_of(project: &Project, file: &str) -> Option<Value> {
    if !file.ends_with(".js") {
        return None;
    }
    let meta = project.meta(file)?;
    // A `.meta` that came from Creator 2 has the options at its top.
    let options = meta.get("userData").unwrap_or(&meta);
    if options["isPlugin"] != true {
        return None;
    }
    Some(options.clone())
}

pub fn is_plugin(project: &Project, file: &str) -> bool {
    options_of(project, file).is_some()
}

/// Those that a browser loads. The project's settings give an order from 3.8.3 on, and before that
/// each plugin names those that it depends on.
pub fn in_order(project: &Project) -> Vec<String> {
    let file_of = |uuid: &str| project.asset(uuid).map(|asset| asset.file);
    let sorted = project.script_settings().plugin_order.iter();
    let mut waiting: Vec<String> = sorted.filter_map(|uuid| file_of(uuid)).collect();
    waiting.extend_from_slice(project.scripts());
    // The next one is the last.
    waiting.reverse();

    let mut seen = HashSet::new();
    let mut ordered = Vec::new();
    while let Some(file) = waiting.pop() {
        let Some(options) = options_of(project, &file) else {
            continue;
        };
        if seen.insert(file.clone()) {
            // It comes round again after what it depends on. Leaving out those seen ends a cycle.
            waiting.push(file);
            let uuids = options["dependencies"].as_array().into_iter().flatten();
            let needed = uuids.filter_map(|uuid| file_of(uuid.as_str()?));
            waiting.extend(needed.filter(|file| !seen.contains(file)).rev());
        } else if options["loadPluginInWeb"] != false && !ordered.contains(&file) {
            ordered.push(file);
        }
    }
    ordered
}

/// The script to evaluate. Its lines keep their numbers.
pub fn code(project: &Project, file: &str, source: &str) -> String {
    let options = options_of(project, file).unwrap_or_default();
    if options["executionScope"] == "global" {
        return source.to_owned();
    }
    // Creator lets any other plugin call the global object by more names.
    let own_names = options["simulateGlobals"].as_array().into_iter().flatten();
    let mut aliases = String::new();
    for name in own_names.filter_map(Value::as_str).chain(["global"]) {
        aliases += &format!("{}:globalThis,", quoted(name));
    }
    format!("with({{{aliases}__proto__:null}}){{{source}\n}}")
}
