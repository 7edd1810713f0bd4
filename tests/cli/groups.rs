//! `kinds`, `set`, `matrix --dry-run` and the variants of `explain`, on the project in
//! `tests/projects/shooter`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, contact_lens};

const SHOT: &str = "assets/prefabs/Shot.prefab";
const LEVEL: &str = "assets/scenes/Level1.scene";

/// Some fields of each object in a list, as one line.
fn rows(list: &Value, keys: &[&str]) -> Vec<String> {
    let row = |object: &Value| {
        keys.iter()
            .map(|key| object[key].to_string().replace('"', ""))
            .collect::<Vec<_>>()
    };
    list.as_array()
        .unwrap()
        .iter()
        .map(|object| row(object).join(" "))
        .collect()
}

fn read(game: &Scratch, file: &str) -> String {
    fs::read_to_string(game.path(file)).unwrap()
}

#[test]
#[cfg(feature = "scripts")]
fn a_prefab_that_code_regroups_is_two_kinds_each_with_its_line() {
    let json = contact_lens(&["kinds", "tests/projects/shooter", "--json"]).json();
    assert_eq!(json["rules"], "creator");
    let expected = [
        "Wall DEFAULT assets/scenes/Level1.scene 324",
        "Hero PLAYER assets/scenes/Level1.scene 84",
        "Mine PLAYER assets/scripts/Mine.ts 7",
        "Shot PLAYER assets/prefabs/Shot.prefab 67",
        "Bolt ENEMY assets/prefabs/Bolt.prefab 67",
        "Mine ENEMY assets/prefabs/Mine.prefab 67",
        "Raider ENEMY assets/prefabs/Raider.prefab 70",
    ];
    assert_eq!(
        rows(&json["kinds"], &["name", "groupName", "file", "line"]),
        expected
    );
}

#[test]
fn a_collider_in_default_is_of_its_bodys_group_and_a_broken_prefab_is_named() {
    let game = Scratch::with_shooter();
    contact_lens(&["set", &game.path(SHOT), "Shot#0", "group", "DEFAULT"]);
    game.write("assets/prefabs/Broken.prefab", "[");
    let ran = contact_lens(&["kinds", &game.path(""), "--json"]);
    assert!(
        rows(&ran.json()["kinds"], &["name", "groupName", "line"])
            .contains(&"Shot PLAYER 44".to_owned()),
        "{ran:?}"
    );
    assert!(ran.stderr.contains("Broken.prefab"), "{ran:?}");
}

#[test]
#[cfg(feature = "scripts")]
fn explain_answers_for_each_group_and_offers_a_fix_only_for_one() {
    let level = format!("tests/projects/shooter/{LEVEL}");
    let json = contact_lens(&["explain", &level, "Hero", "Mine", "--json"]).json();
    let variants = rows(
        &json["variants"],
        &["aGroup", "bGroup", "collides", "notifies"],
    );
    assert_eq!(
        variants,
        ["PLAYER ENEMY false true", "PLAYER PLAYER false false"]
    );
    assert_eq!(
        json["variants"][1]["bSetAt"],
        json!({"file": "assets/scripts/Mine.ts", "line": 7})
    );
    assert_eq!(json["fixes"], json!([]));

    let asked = [
        "explain", &level, "Hero", "Mine", "--groups", "PLAYER", "PLAYER", "--want", "callback",
        "--json",
    ];
    let fixes = rows(&contact_lens(&asked).json()["fixes"], &["gives", "fix"]);
    assert_eq!(fixes, ["callback Tick PLAYER and PLAYER in the matrix"]);
}

#[test]
#[cfg(feature = "scripts")]
fn a_dry_run_names_the_pairs_and_their_handlers_and_writes_nothing() {
    let game = Scratch::with_shooter();
    let before = read(&game, "settings/v2/packages/project.json");
    let json = contact_lens(&[
        "matrix",
        &game.path(""),
        "--set",
        "DEFAULT",
        "ENEMY",
        "on",
        "--dry-run",
        "--json",
    ])
    .json();
    assert_eq!(
        rows(&json["affected"], &["a", "b"]),
        ["Wall Bolt", "Wall Raider"]
    );
    assert_eq!(
        rows(
            &json["affected"][1]["handlers"],
            &["file", "line", "change"]
        ),
        ["assets/scripts/Health.ts 8 started"]
    );
    assert_eq!(json["affected"][0]["handlers"], json!([]));
    assert_eq!(read(&game, "settings/v2/packages/project.json"), before);
}

#[test]
fn set_changes_one_value_and_no_other_byte_in_any_style() {
    let styles: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace("  ", "\t").trim_end().into(),
        |text| text.replace([' ', '\n'], "").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    let game = Scratch::with_shooter();
    let original = read(&game, SHOT);
    let changes = [
        (
            ["Shot#0", "sensor", "false"],
            "\"_sensor\": true",
            "\"_sensor\": false",
        ),
        (
            ["Shot#0", "group", "ENEMY"],
            "\"_group\": 2,\n    \"_density\"",
            "\"_group\": 4,\n    \"_density\"",
        ),
        (
            ["Shot", "group", "ENEMY"],
            "\"_group\": 2,\n    \"_type\"",
            "\"_group\": 4,\n    \"_type\"",
        ),
        (["Shot", "type", "Dynamic"], "\"_type\": 1", "\"_type\": 2"),
        (
            ["Shot", "bullet", "true"],
            "\"bullet\": false",
            "\"bullet\": true",
        ),
        (
            ["Shot", "enabledContactListener", "false"],
            "Listener\": true",
            "Listener\": false",
        ),
        (
            ["Shot#0", "density", "2.5"],
            "\"_density\": 1",
            "\"_density\": 2.5",
        ),
        (
            ["Shot#0", "friction", "1"],
            "\"_friction\": 0.2",
            "\"_friction\": 1",
        ),
        (
            ["Shot#0", "restitution", "0.1"],
            "\"_restitution\": 0",
            "\"_restitution\": 0.1",
        ),
    ];
    for (place, ([id, property, value], old, new)) in changes.into_iter().enumerate() {
        let style = styles[place % styles.len()];
        let file = game.write(SHOT, style(&original));
        let ran = contact_lens(&["set", &file, id, property, value]);
        assert!(ran.code == 0 && original.contains(old), "{ran:?}");
        assert!(
            fs::read(&file).unwrap() == style(&original.replace(old, new)),
            "{property}"
        );
    }
}

#[test]
fn set_writes_an_instances_override_and_adds_a_value_that_the_file_leaves_out() {
    let game = Scratch::with_shooter();
    let before = read(&game, LEVEL);
    assert_eq!(
        contact_lens(&["set", &game.path(LEVEL), "Chief#0", "friction", "0.8"]).code,
        0
    );
    assert_eq!(
        read(&game, LEVEL),
        before.replace("\"value\": 0.5", "\"value\": 0.8")
    );

    let file = game.write(
        SHOT,
        read(&game, SHOT).replace("    \"bullet\": false,\n", ""),
    );
    assert_eq!(
        contact_lens(&["set", &file, "Shot", "bullet", "true"]).code,
        0
    );
    assert_eq!(
        serde_json::from_str::<Value>(&read(&game, SHOT)).unwrap()[2]["bullet"],
        true
    );
}

#[test]
fn set_refuses_with_the_cause_and_leaves_the_file() {
    let game = Scratch::with_shooter();
    let before = read(&game, LEVEL);
    for (words, cause) in [
        (["Raider#0", "sensor", "false"], "no override"),
        (["Nobody#0", "sensor", "true"], "Nobody"),
        (["Hero#3", "sensor", "true"], "Level1.scene"),
        (["Field", "type", "Static"], "Field"),
        (["Hero#0", "group", "GHOST"], "PLAYER, ENEMY"),
        (["Hero#0", "radius", "3"], "restitution"),
        (["Hero#0", "sensor", "maybe"], "maybe"),
        (["Hero#0", "density", "-1"], "-1"),
        (["Hero#0", "density", "NaN"], "NaN"),
    ] {
        let ran = contact_lens(&["set", &game.path(LEVEL), words[0], words[1], words[2]]);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
    assert_eq!(
        contact_lens(&[
            "set",
            &game.path(LEVEL),
            "Hero#0",
            "sensor",
            "true",
            "--dry-run"
        ])
        .code,
        0
    );
    assert_eq!(read(&game, LEVEL), before);
}

#[test]
fn nodes_of_one_name_in_a_prefab_are_one_kind() {
    let game = Scratch::with_shooter();
    let blade = |collider: usize| json!({"__type__": "cc.Node", "_name": "Blade", "_components": [{"__id__": collider}]});
    let fan = json!([
        {"__type__": "cc.Prefab", "data": {"__id__": 1}},
        {"__type__": "cc.Node", "_name": "Fan", "_children": [{"__id__": 2}, {"__id__": 3}]},
        blade(4),
        blade(5),
        {"__type__": "cc.BoxCollider2D"},
        {"__type__": "cc.BoxCollider2D"},
    ]);
    game.write("assets/Fan.prefab", fan.to_string());
    let json = contact_lens(&["kinds", &game.path(""), "--json"]).json();
    assert_eq!(
        rows(&json["kinds"], &["name", "colliders"])[..2],
        ["Fan/Blade 2", "Wall 1"]
    );
}
