//! What a project's settings say about physics and scripts. They are sparse: whatever was never
//! changed is not stored.

mod scripts;

use std::path::Path;

use glam::DVec2 as Vec2;
pub use scripts::ScriptSettings;
use serde_json::Value;

use super::{graph::in_file, json};
use crate::{
    message::Message,
    rules::{
        BackEnd, CreatorVersion, Engine, Matrix, PIXELS_PER_METRE, RuleSet, parse_creator_version,
    },
    scene::{Scene, Settings, limits, read_text},
};

pub const PROJECT_JSON: &str = "settings/v2/packages/project.json";
pub const ENGINE_JSON: &str = "settings/v2/packages/engine.json";

/// The design resolution of a project that stores none, before the version that changed it.
const OLD_SCREEN: Vec2 = Vec2::new(960.0, 640.0);
const NEW_SCREEN_FROM: CreatorVersion = [3, 8, 0];

/// Why a project's settings say nothing of its 2D physics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsGap {
    NoFile,
    /// The engine's modules are listed, and no 2D back end is among them.
    PhysicsLeftOut,
}

#[derive(Debug, Default)]
pub struct ProjectSettings {
    pub gap: Option<SettingsGap>,
    pub version: Option<String>,
    pub rules: RuleSet,
    pub wasm: bool,
    pub settings: Settings,
    pub matrix: Matrix,
    /// By uuid.
    pub start_scene: Option<String>,
    pub scripts: ScriptSettings,
}

/// A file that is not there says nothing.
fn read_json(root: &Path, file: &str) -> Result<Value, Message> {
    let path = root.join(file);
    if path.exists() {
        json::parse(&read_text(&path, file)?, file)
    } else {
        Ok(Value::Null)
    }
}

impl ProjectSettings {
    pub fn read(root: &Path) -> Result<Self, Message> {
        let project = read_json(root, PROJECT_JSON)?;
        let engine = read_json(root, ENGINE_JSON)?;
        let in_settings = |why| in_file(PROJECT_JSON, why);
        let version = version(&read_json(root, "package.json")?);
        let settings = settings_in(&project, version.as_deref()).map_err(in_settings)?;
        Scene {
            settings: settings.clone(),
            ..Scene::default()
        }
        .check()
        .map_err(in_settings)?;
        let back_end = back_end(&engine);
        let simulated = if back_end == Some("builtin") {
            BackEnd::Builtin
        } else {
            BackEnd::Box2d
        };
        let gap = if included_modules(&engine).is_some() && back_end.is_none() {
            Some(SettingsGap::PhysicsLeftOut)
        } else {
            project.is_null().then_some(SettingsGap::NoFile)
        };
        Ok(Self {
            gap,
            scripts: ScriptSettings::of(&project, &engine, version.as_deref()),
            version,
            rules: RuleSet::of(Engine::Creator(simulated)),
            wasm: back_end == Some("box2d-wasm"),
            settings,
            matrix: matrix_in(&project).map_err(in_settings)?,
            start_scene: start_scene(root),
        })
    }
}

fn version(package: &Value) -> Option<String> {
    // Older projects have only `version`, which may be the game's own.
    let old = || {
        package["version"]
            .as_str()
            .filter(|version| version.starts_with("3."))
    };
    package["creator"]["version"]
        .as_str()
        .or_else(old)
        .map(str::to_owned)
}

/// A project that doesn't give its version is taken to be new.
pub(super) fn is_before(version: Option<&str>, release: CreatorVersion) -> bool {
    version
        .and_then(parse_creator_version)
        .is_some_and(|version| version < release)
}

fn included_modules(engine: &Value) -> Option<&Vec<Value>> {
    let modules = &engine["modules"];
    // From 3.8.6 a project has several configurations.
    let key = modules["globalConfigKey"]
        .as_str()
        .unwrap_or("defaultConfig");
    let chosen = &modules["configs"][key];
    [chosen, modules]
        .into_iter()
        .find_map(|config| config["includeModules"].as_array())
}

fn back_end(engine: &Value) -> Option<&str> {
    let mut back_ends = included_modules(engine)?
        .iter()
        .filter_map(|module| module.as_str()?.strip_prefix("physics-2d-"));
    back_ends.find(|name| *name != "framework")
}

/// The scene that the editor previews, or else the one that a build starts with.
fn start_scene(root: &Path) -> Option<String> {
    let places = [
        ("profiles/v2/packages/preview.json", "/general/start_scene"),
        ("profiles/v2/packages/builder.json", "/common/startScene"),
        ("settings/v2/packages/builder.json", "/common/startScene"),
    ];
    for (file, pointer) in places {
        if let Ok(json) = read_json(root, file)
            && let Some(uuid) = json.pointer(pointer).and_then(Value::as_str)
            && !matches!(uuid, "" | "current_scene")
        {
            return Some(uuid.to_owned());
        }
    }
    None
}

fn wrong(key: &str, why: Message) -> Message {
    msg!(
        "file-at",
        place = key.trim_start_matches('/').replace('/', "."),
        cause = why
    )
}

fn settings_in(project: &Value, version: Option<&str>) -> Result<Settings, Message> {
    let stored = |pointer: &str| project.pointer(pointer).filter(|value| !value.is_null());
    let number = |pointer: &str, default: f64| {
        stored(pointer).map_or(Ok(default), |value| {
            value
                .as_f64()
                .ok_or_else(|| wrong(pointer, msg!("creator-not-a-number")))
        })
    };
    let flag = |pointer: &str| {
        stored(pointer).map_or(Ok(true), |value| {
            value
                .as_bool()
                .ok_or_else(|| wrong(pointer, msg!("creator-not-a-flag")))
        })
    };
    let default = Settings::default();
    let screen = if is_before(version, NEW_SCREEN_FROM) {
        OLD_SCREEN
    } else {
        default.screen
    };
    let gravity = Vec2::new(
        number("/physics/gravity/x", 0.0)?,
        number("/physics/gravity/y", -10.0)?,
    );
    Ok(Settings {
        gravity: stored("/physics/gravity").map(|_| gravity * PIXELS_PER_METRE),
        fixed_time_step: number("/physics/fixedTimeStep", default.fixed_time_step)?,
        max_sub_steps: number("/physics/maxSubSteps", 1.0)?.ceil() as u32,
        auto_simulation: flag("/physics/autoSimulation")?,
        allow_sleep: flag("/physics/allowSleep")?,
        frame_rate: None,
        creator_version: None,
        screen: Vec2::new(
            number("/general/designResolution/width", screen.x)?,
            number("/general/designResolution/height", screen.y)?,
        ),
    })
}

/// Any 32 bits, written signed or unsigned.
fn mask_in(value: &Value) -> Option<u32> {
    let number = value.as_f64()?;
    let fits = (f64::from(i32::MIN)..=f64::from(u32::MAX)).contains(&number);
    (fits && number.fract() == 0.0).then_some(number as i64 as u32)
}

pub fn matrix_in(project: &Value) -> Result<Matrix, Message> {
    let mut matrix = Matrix::default();
    let bad_groups = || wrong("physics/collisionGroups", msg!("creator-not-a-list"));
    let bad_matrix = || wrong("physics/collisionMatrix", msg!("creator-bad-matrix"));
    let groups = match &project["physics"]["collisionGroups"] {
        Value::Null => &[][..],
        groups => groups.as_array().ok_or_else(bad_groups)?,
    };
    for (index, group) in groups.iter().enumerate() {
        let bad_group = || {
            wrong(
                &format!("physics/collisionGroups[{index}]"),
                msg!("creator-bad-group"),
            )
        };
        let row = group["index"]
            .as_f64()
            .filter(|row| row.fract() == 0.0 && (0.0..limits::GROUPS as f64).contains(row));
        let (row, name) = row.zip(group["name"].as_str()).ok_or_else(bad_group)?;
        matrix.names[row as usize] = Some(name.to_owned());
    }
    let rows = match &project["physics"]["collisionMatrix"] {
        Value::Null => return Ok(matrix),
        rows => rows.as_object().ok_or_else(bad_matrix)?,
    };
    for (row, mask) in rows {
        let row = row.parse::<usize>().map_err(|_| bad_matrix())?;
        let stored = matrix.rows.get_mut(row).ok_or_else(bad_matrix)?;
        *stored = mask_in(mask).ok_or_else(bad_matrix)?;
    }
    Ok(matrix)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_default_design_resolution_goes_by_the_version() {
        let only_width = json!({"general": {"designResolution": {"width": 500}}});
        for (project, version, expected) in [
            (&Value::Null, Some("3.7.4"), [960.0, 640.0]),
            (&only_width, Some("3.0.0"), [500.0, 640.0]),
            (&Value::Null, Some("3.8.0"), [1280.0, 720.0]),
            (&Value::Null, Some("3.10.0"), [1280.0, 720.0]),
            (&Value::Null, None, [1280.0, 720.0]),
        ] {
            let screen = settings_in(project, version).unwrap().screen;
            assert_eq!(screen.to_array(), expected, "{version:?}");
        }
    }
}
