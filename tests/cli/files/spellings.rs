//! Other ways to save the same file, which must all mean the same.

use std::fs;

use serde_json::Value;

use super::{CRATE, SCENE, SETTINGS, meaning, read};
use crate::support::Scratch;

type Spelling = fn(&str) -> Vec<u8>;

const ENCODINGS: [(&str, Spelling); 7] = [
    ("BOM", |text| format!("\u{feff}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("UTF-16 LE", |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    }),
    ("UTF-16 BE", |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect()
    }),
    ("UTF-16 with no BOM", |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("GBK", |text| encoding_rs::GBK.encode(text).0.into()),
];

fn with_keys_reversed(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_keys_reversed).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .rev()
            .map(|(key, field)| (key, with_keys_reversed(field)))
            .collect(),
        plain => plain,
    }
}

#[test]
fn a_projects_files_mean_the_same_however_they_are_saved() {
    let project = Scratch::with_project("main");
    let in_chinese = |file| {
        (
            file,
            read(&project, file)
                .replace("\"Ground\"", "\"地面\"")
                .replace("PLAYER", "玩家"),
        )
    };
    let files = [
        SCENE,
        CRATE,
        "assets/prefabs/Crate.prefab.meta",
        SETTINGS,
        "package.json",
    ]
    .map(in_chinese);
    let respelled = |spell: Spelling| {
        for (file, text) in &files {
            project.write(file, spell(text));
        }
        meaning(&project, SCENE)
    };
    let clean = respelled(|text| text.into());
    assert!(clean.0.contains("地面") && clean.0.contains("玩家") && clean.1.is_empty());
    let reordered: Spelling = |text| {
        with_keys_reversed(serde_json::from_str(text).unwrap())
            .to_string()
            .into()
    };
    for (name, spell) in ENCODINGS.into_iter().chain([("reordered keys", reordered)]) {
        assert_eq!(respelled(spell), clean, "{name}");
    }
}

#[test]
fn our_scene_means_the_same_however_it_is_saved() {
    let (folder, text) = (Scratch::new(), include_str!("../../samples/scene-v1.ron"));
    folder.write("level.ron", text);
    let clean = meaning(&folder, "level.ron");
    for (name, spell) in ENCODINGS {
        folder.write("level.ron", spell(text));
        assert_eq!(meaning(&folder, "level.ron"), clean, "{name}");
    }
}

#[test]
fn paths_may_hold_chinese_and_spaces() {
    let project = Scratch::with_project("main");
    let (clean, _) = meaning(&project, SCENE);
    fs::rename(
        project.path("assets/prefabs"),
        project.path("assets/预制 体"),
    )
    .unwrap();
    fs::create_dir(project.path("我的 游戏")).unwrap();
    for part in ["assets", "settings", "package.json"] {
        fs::rename(
            project.path(part),
            project.path(&format!("我的 游戏/{part}")),
        )
        .unwrap();
    }
    let (moved, warnings) = meaning(&project, &format!("我的 游戏/{SCENE}"));
    assert_eq!(
        (moved.replace("预制 体", "prefabs"), warnings),
        (clean, String::new())
    );
}

#[test]
fn a_meta_in_the_wrong_case_still_belongs_to_its_file() {
    let project = Scratch::with_project("main");
    let clean = meaning(&project, SCENE);
    fs::rename(
        project.path(&format!("{CRATE}.meta")),
        project.path("assets/prefabs/crate.PREFAB.meta"),
    )
    .unwrap();
    fs::remove_file(project.path(&format!("{SCENE}.meta"))).unwrap();
    assert_eq!(meaning(&project, SCENE), clean);
}
