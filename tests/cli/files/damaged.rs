//! What is missing is warned of, and what is broken is refused with its file, its place and what to
//! do.

use std::fs;

use serde_json::json;

use super::{
    CRATE, SCENE, SETTINGS, assert_refused, convert, link, meaning, read, read_json, write_prefab,
};
use crate::support::Scratch;

#[test]
fn a_missing_prefab_leaves_the_rest_and_says_why() {
    for (removed, hint) in [
        (CRATE.to_owned(), "its .meta is still there"),
        (format!("{CRATE}.meta"), "Restore the .meta"),
    ] {
        let project = Scratch::with_project("main");
        fs::remove_file(project.path(&removed)).unwrap();
        let (scene, warning) = meaning(&project, SCENE);
        assert!(
            [SCENE, "Canvas/Crate", CRATE, hint]
                .iter()
                .all(|word| warning.contains(word)),
            "{warning}"
        );
        assert!(scene.contains("Ball.prefab") && !scene.contains("Crate.prefab"));
    }
}

#[test]
fn a_missing_script_leaves_the_rest_and_says_why() {
    let project = Scratch::with_project("main");
    fs::remove_file(project.path("assets/scripts/Spawner.ts")).unwrap();
    let (scene, warning) = meaning(&project, "assets/scenes/spawn-prefab.scene");
    assert!(
        warning.contains("assets/scripts/Spawner.ts is gone"),
        "{warning}"
    );
    assert!(scene.contains("Collider(") && !scene.contains("Script("));
}

#[test]
fn broken_text_is_placed_in_whichever_file_holds_it() {
    let project = Scratch::with_project("main");
    for file in [SCENE, CRATE, SETTINGS] {
        let whole = read(&project, file);
        let head: String = whole.split_inclusive('\n').take(3).collect();
        project.write(file, &head);
        assert_refused(
            &convert(&project, SCENE),
            &[&format!("{file}:4:1"), "cut off"],
        );
        project.write(
            file,
            whole.replacen(&head, &format!("{head}<<<<<<< HEAD\n"), 1),
        );
        assert_refused(
            &convert(&project, SCENE),
            &[&format!("{file}:4:1"), "Resolve the conflict"],
        );
        project.write(file, "");
        assert_refused(&convert(&project, SCENE), &[file, "cut off"]);
        project.write(file, whole);
    }
}

#[test]
fn a_number_that_is_not_finite_is_refused() {
    let project = Scratch::with_project("main");
    let whole = read(&project, SCENE);
    let in_node = "Canvas/Ground\": cc.Node._lpos";
    for (number, place) in [
        ("NaN", ":227:"),
        ("-Infinity", ":227:"),
        ("1e999", ":227:"),
        ("null", in_node),
        ("\"NaN\"", in_node),
    ] {
        project.write(
            SCENE,
            whole.replace("\"x\": 3.7", &format!("\"x\": {number}")),
        );
        assert_refused(&convert(&project, SCENE), &[SCENE, place, "not finite"]);
    }
}

#[test]
fn a_bad_value_is_blamed_on_the_prefab_that_holds_it() {
    let project = Scratch::with_project("main");
    project.write(
        CRATE,
        read(&project, CRATE).replace("\"_gravityScale\": 1", "\"_gravityScale\": null"),
    );
    assert_refused(
        &convert(&project, SCENE),
        &[CRATE, "cc.RigidBody2D._gravityScale", "not finite"],
    );
}

#[test]
fn a_broken_meta_is_named_with_its_line() {
    let (project, meta) = (Scratch::with_project("main"), format!("{CRATE}.meta"));
    project.write(
        &meta,
        read(&project, &meta).replacen('\n', "\n<<<<<<< HEAD\n", 1),
    );
    let (_, warning) = meaning(&project, SCENE);
    assert!(
        warning.contains(&format!("{meta}:2:1: there is a merge conflict")),
        "{warning}"
    );
}

#[test]
fn a_node_that_contains_itself_is_refused() {
    let project = Scratch::with_project("main");
    let mut objects = read_json(&project, SCENE);
    objects[5]["_children"] = json!([link(2)]);
    project.write(SCENE, objects.to_string());
    assert_refused(
        &convert(&project, SCENE),
        &[SCENE, "\"Canvas\" contains itself"],
    );
    objects[5]["_children"] = json!([link(999)]);
    project.write(SCENE, objects.to_string());
    assert_refused(
        &convert(&project, SCENE),
        &[SCENE, "object 5 refers to __id__ 999"],
    );
}

#[test]
fn a_prefab_that_contains_itself_is_refused() {
    let project = Scratch::new();
    write_prefab(&project, "hen", &["egg"]);
    write_prefab(&project, "egg", &["hen"]);
    let chain = "assets/hen.prefab → assets/egg.prefab → assets/hen.prefab";
    assert_refused(
        &convert(&project, "assets/hen.prefab"),
        &[chain, "Remove one"],
    );
}

#[test]
fn a_creator_2_project_is_told_apart() {
    let project = Scratch::new();
    project.write("settings/project.json", "{}");
    project.write("assets/game.fire", "[]");
    write_prefab(&project, "tank", &[]);
    for path in ["", "assets/game.fire", "assets/tank.prefab"] {
        assert_refused(
            &convert(&project, path),
            &["Creator 2.x", "Import the project"],
        );
    }
}

#[test]
fn what_is_no_scene_is_refused_for_what_it_is() {
    let folder = Scratch::new();
    folder.write("notes.txt", "");
    folder.write("list.scene", "[1, 2]");
    folder.write("picture.scene", b"\x89PNG\r\n\x1a\n\xff\xff");
    assert_refused(
        &convert(&folder, "absent.ron"),
        &["absent.ron", "no such file"],
    );
    assert_refused(
        &convert(&folder, "notes.txt"),
        &["notes.txt", "Give a .ron scene"],
    );
    assert_refused(
        &convert(&folder, "list.scene"),
        &["list.scene", "no Creator 3 scene"],
    );
    assert_refused(
        &convert(&folder, "picture.scene"),
        &["picture.scene", "is not text"],
    );
    assert_refused(&convert(&folder, ""), &["not in a Cocos Creator project"]);
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let folder = Scratch::new();
    folder.write(
        "level.ron",
        r#"(version: 1, nodes: [(name: "\u{1b}[2J", position: (1e99, 0))])"#,
    );
    assert_refused(&convert(&folder, "level.ron"), &[r"\u{1b}[2J"]);
}
