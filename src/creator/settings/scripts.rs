//! What a project's settings say about compiling and loading its scripts.

use serde_json::{Map, Value};

use super::is_before;
use crate::rules::CreatorVersion;

/// From this version on, loose mode also assigns fields.
const LOOSE_ASSIGNS_FROM: CreatorVersion = [3, 5, 0];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptSettings {
    /// `x = 1` in a class is `this.x = 1`, and so calls an inherited setter.
    pub assigns_fields: bool,
    /// `x: number;` in a class is only a type, and leaves an inherited value alone.
    pub drops_bare_fields: bool,
    /// Relative to the project.
    pub import_map: Option<String>,
    /// Those of the project's own, by which a package's `exports` are chosen.
    pub export_conditions: Vec<String>,
    /// The uuids of plugin scripts.
    pub plugin_order: Vec<String>,
    /// What `cc/userland/macro` exports.
    pub macros: Map<String, Value>,
    /// The masks of the project's own layers, by name.
    pub layers: Map<String, Value>,
}

impl ScriptSettings {
    /// A value of the wrong type counts as not set, since a scene can open without any of these.
    pub fn of(project: &Value, engine: &Value, version: Option<&str>) -> Self {
        let script = &project["script"];
        let is_on = |key: &str| script[key].as_bool().unwrap_or(true);
        let loose_assigns = is_on("loose") && !is_before(version, LOOSE_ASSIGNS_FROM);

        let import_map = script["importMap"]
            .as_str()
            .map(|address| address.trim_start_matches("project://").replace('\\', "/"))
            .filter(|file| !file.is_empty());
        Self {
            assigns_fields: loose_assigns || !is_on("useDefineForClassFields"),
            drops_bare_fields: !is_on("allowDeclareFields"),
            import_map,
            export_conditions: words_in(&script["exportsConditions"]),
            plugin_order: words_in(&script["sortingPlugin"]),
            macros: values_by("key", &engine["macroCustom"]),
            layers: values_by("name", &project["layer"]),
        }
    }
}

/// The `value` of each object in a list, by its field `key`.
fn values_by(key: &str, list: &Value) -> Map<String, Value> {
    let mut values = Map::new();
    for item in list.as_array().into_iter().flatten() {
        if let Some(name) = item[key].as_str() {
            values.insert(name.to_owned(), item["value"].clone());
        }
    }
    values
}

/// A list of texts, or one text with commas.
fn words_in(value: &Value) -> Vec<String> {
    let words: Vec<&str> = match value {
        Value::String(text) => text.split(',').map(str::trim).collect(),
        Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
        _ => Vec::new(),
    };
    let words = words.into_iter().filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn fields_are_assigned_unless_the_version_or_the_project_says_otherwise() {
        for (version, script, expected) in [
            ("3.8.5", json!({}), true),
            ("3.8.5", json!({"loose": false}), false),
            ("3.4.2", json!({}), false),
            ("3.4.2", json!({"useDefineForClassFields": false}), true),
            ("3.4.2", json!({"useDefineForClassFields": "no"}), false),
        ] {
            let project = json!({"script": script});
            let settings = ScriptSettings::of(&project, &Value::Null, Some(version));
            assert_eq!(settings.assigns_fields, expected, "{version} {script}");
        }
    }
}
