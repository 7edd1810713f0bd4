//! Files as people really have them. What a file means is judged by the scene that `convert` makes
//! of it.

mod convert;
mod damaged;
mod limits;
mod matrix;
mod spellings;

use std::fs;

use serde_json::{Value, json};

use crate::support::{Ran, Scratch, contact_lens};

const SCENE: &str = "assets/scenes/prefab-instances.scene";
const CRATE: &str = "assets/prefabs/Crate.prefab";
const SETTINGS: &str = "settings/v2/packages/project.json";

fn read(project: &Scratch, file: &str) -> String {
    fs::read_to_string(project.path(file)).unwrap()
}

fn read_json(project: &Scratch, file: &str) -> Value {
    serde_json::from_str(&read(project, file)).unwrap()
}

fn convert(project: &Scratch, file: &str) -> Ran {
    contact_lens(&["convert", &project.path(file), &project.path("out.ron")])
}

/// The converted scene, up to where it says which file it came from, and the warnings.
#[track_caller]
fn meaning(project: &Scratch, file: &str) -> (String, String) {
    let ran = convert(project, file);
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    (
        read(project, "out.ron")
            .split("    origin:")
            .next()
            .unwrap()
            .to_owned(),
        ran.stderr,
    )
}

#[track_caller]
fn assert_refused(ran: &Ran, words: &[&str]) {
    assert!(
        ran.code == 2
            && ran.stdout.is_empty()
            && words.iter().all(|word| ran.stderr.contains(word)),
        "{ran:?}"
    );
}

fn link(id: usize) -> Value {
    json!({"__id__": id})
}

/// Writes a prefab whose uuid is its name, and whose root has an instance of each of `inner` as a
/// child.
fn write_prefab(project: &Scratch, name: &str, inner: &[&str]) {
    let children: Vec<_> = (0..inner.len()).map(|index| link(2 + 3 * index)).collect();
    let mut objects = vec![
        json!({"__type__": "cc.Prefab", "data": link(1)}),
        json!({"__type__": "cc.Node", "_name": name, "_children": children}),
    ];
    for uuid in inner {
        let stub = objects.len();
        objects.extend([
            json!({"__type__": "cc.Node", "_prefab": link(stub + 1)}),
            json!({"__type__": "cc.PrefabInfo", "asset": {"__uuid__": uuid}, "instance": link(stub + 2)}),
            json!({"__type__": "cc.PrefabInstance", "fileId": stub.to_string()}),
        ]);
    }
    project.write(&format!("assets/{name}.prefab"), json!(objects).to_string());
    project.write(
        &format!("assets/{name}.prefab.meta"),
        json!({"uuid": name}).to_string(),
    );
}
