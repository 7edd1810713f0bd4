//! Creator's objects, damaged at random as a bad merge or a plug-in might.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Folder, main_project};
use crate::{
    creator::{Project, ProjectSave, settings::PROJECT_JSON},
    scene::{self, samples::fuzz_seeds},
};

const SCENES: [&str; 5] = [
    "prefab-mounted",
    "prefab-overrides",
    "prefab-instances",
    "joint-wheel",
    "spawn-prefab",
];
const FIELDS: [&str; 16] = [
    "_children",
    "_components",
    "_prefab",
    "__prefab",
    "instance",
    "asset",
    "node",
    "_name",
    "_lrot",
    "_points",
    "fileId",
    "length",
    "0",
    "99999999999",
    "__type__",
    "position",
];

/// The way to every value, as JSON pointers.
fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
    let parts: Vec<_> = match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (index.to_string(), item))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, field)| (name.clone(), field))
            .collect(),
        _ => Vec::new(),
    };
    for (step, part) in parts {
        found.push(format!("{at}/{step}"));
        pointers(part, &format!("{at}/{step}"), found);
    }
}

fn damage(file: &mut Value, uuids: &[&str], random: &mut Rng) {
    let mut all = Vec::new();
    pointers(file, "", &mut all);
    // Most values are plain numbers, and most trouble is in the structure.
    let telling = [
        "__id__",
        "__uuid__",
        "propertyPath",
        "localID",
        "value",
        "__type__",
    ][random.usize(..6)];
    let likely: Vec<_> = all
        .iter()
        .filter(|pointer| pointer.contains(telling))
        .collect();
    let mut place = random.choice(likely);
    if place.is_some() && random.u8(..4) == 0 {
        place = None;
    }
    let Some(place) = place.or(random.choice(&all)) else {
        return;
    };
    let id = random.usize(..file.as_array().map_or(1, Vec::len));
    let field = |random: &mut Rng| FIELDS[random.usize(..FIELDS.len())];
    let new = match random.u8(..10) {
        0..8 if place.ends_with("__id__") => json!(id),
        0..8 if place.ends_with("__uuid__") => json!(random.choice(uuids)),
        0 | 1 => file
            .pointer(&all[random.usize(..all.len())])
            .unwrap()
            .clone(),
        2 => json!({"__id__": id}),
        3 => json!([{"__id__": id}, null, {"__id__": id}]),
        4 => json!(field(random)),
        5 => json!([field(random), field(random)]),
        6 => json!({field(random): {"__id__": id}}),
        7 => json!([0.0, -1.0, 0.5, 1e9, 1e308, -1e308, 5e-324][random.usize(..7)]),
        _ => [json!(null), json!(true), json!(""), json!([]), json!({})][random.usize(..5)].clone(),
    };
    *file.pointer_mut(place).unwrap() = new;
}

#[test]
fn damaged_objects_are_refused_by_name_or_give_a_scene_that_saves() {
    let source = main_project();
    let folder = Folder::new();
    let scenes = SCENES.map(|name| format!("assets/scenes/{name}.scene"));
    let prefabs = source.prefabs();
    for file in scenes
        .iter()
        .chain(prefabs)
        .map(String::as_str)
        .chain(["assets/scripts/Spawner.ts"])
    {
        for file in [file.to_owned(), format!("{file}.meta")] {
            folder.write(&file, source.read_bytes(&file).unwrap());
        }
    }
    let uuids: Vec<_> = scenes[..1]
        .iter()
        .chain(prefabs)
        .filter_map(|file| source.uuid_of(file))
        .collect();
    let seeds = fuzz_seeds(120);
    let mut refused = 0;
    for seed in 0..seeds {
        let mut random = Rng::with_seed(seed);
        let scene = random.choice(&scenes).unwrap();
        let prefab = random.choice(prefabs).unwrap();
        let victim = if random.u8(..3) > 0 { scene } else { prefab };
        let mut objects = source.read_json(victim).unwrap();
        for _ in 0..random.u8(1..6) {
            damage(&mut objects, &uuids, &mut random);
        }
        folder.write(victim, objects.to_string());
        match folder.project().load(scene) {
            Ok(opened) => {
                let saved = scene::read(&scene::write(&opened.scene), "saved.ron");
                assert_eq!(
                    saved.map_err(|why| why.to_string()),
                    Ok(opened.scene),
                    "seed {seed}"
                );
            }
            Err(why) => {
                assert!(why.to_string().starts_with("assets/"), "seed {seed}: {why}");
                refused += 1;
            }
        }
        folder.write(victim, source.read_bytes(victim).unwrap());
    }
    assert!(
        refused > seeds / 10 && refused < seeds * 9 / 10,
        "the damage is too light or too heavy: {refused}"
    );
}

#[test]
fn damaged_settings_are_refused_by_name_or_can_still_take_a_matrix() {
    let settings = main_project().read_json(PROJECT_JSON).unwrap();
    let folder = Folder::new();
    for seed in 0..fuzz_seeds(100) {
        let mut damaged = settings.clone();
        let mut random = Rng::with_seed(seed);
        damage(&mut damaged, &[], &mut random);
        folder.write(PROJECT_JSON, format!("{damaged:#}"));
        match Project::find(folder.0.path()) {
            Ok(project) => {
                let mut matrix = project.matrix().clone();
                matrix.names[9] = Some("NEW".into());
                matrix.set_pair(9, random.usize(..32), true);
                assert!(
                    !ProjectSave::prepare(&project, &matrix).unwrap().files[0]
                        .lines()
                        .is_empty(),
                    "seed {seed}"
                );
            }
            Err(why) => assert!(
                why.to_string().starts_with(PROJECT_JSON),
                "seed {seed}: {why}"
            ),
        }
    }
}
