//! What is in the folder: the engine's version, copies of the engine, several games, and encodings.

use std::fs;

use super::{GAME, Project, rows_of};
use crate::support::contact_lens;

fn maker(name: &str, category: &str) -> String {
    format!(
        "void add{name}() {{ PhysicsBody::createCircle(1)->setCategoryBitmask({category}); }}\n"
    )
}

fn for_engine(file: &str, text: &str) -> Project {
    let project = Project::cpp(&maker("Hero", "1"));
    fs::remove_file(project.0.path(".cocos-project.json")).unwrap();
    project.0.write(file, text);
    project
}

#[test]
fn the_rules_follow_the_version() {
    let named = |version: &str| format!(r#"{{ "engine_version": "cocos2d-x-{version}" }}"#);
    for (file, text, rules) in [
        (".cocos-project.json", named("3.4"), "cocos2d-x-3.4"),
        (".cocos-project.json", named("3.14.1"), "cocos2d-x"),
        (".cocos-project.json", named("4.0"), "cocos2d-x"),
        (".axproj", "engine_version=2.1.0".into(), "cocos2d-x"),
        (
            "cocos2d/cocos/cocos2d.cpp",
            "const char* cocos2dVersion() { return \"cocos2d-x 3.2\"; }".into(),
            "cocos2d-x-3.4",
        ),
    ] {
        assert_eq!(for_engine(file, &text).kinds()["rules"], rules, "{text}");
    }
}

#[test]
fn a_version_that_nothing_names_is_said_to_be_assumed() {
    let listing = for_engine("README", "").run("kinds", &[]);
    let said = listing.stdout + &listing.stderr;
    assert!(said.contains("Nothing in the folder names"), "{said}");
}

#[test]
fn versions_between_the_measured_ones_get_a_note() {
    for (version, has_note) in [
        ("3.6", false),
        ("3.7", true),
        ("3.10", true),
        ("3.11", false),
    ] {
        let named = format!(r#"{{ "engine_version": "cocos2d-x-{version}" }}"#);
        let findings = for_engine(".cocos-project.json", &named).findings();
        assert_eq!(
            findings.concat().contains("lies between"),
            has_note,
            "{version}"
        );
    }
}

#[test]
fn axmol_3_is_refused_in_plain_words() {
    let refused = for_engine(".axproj", "engine_version=3.0.0").run("check", &[]);
    assert_eq!(refused.code, 2);
    assert!(refused.stderr.contains("axmol 3"), "{refused:?}");
    assert!(refused.stderr.contains("other rules"), "{refused:?}");
}

#[test]
fn the_newer_engines_are_names_of_rules() {
    let project = Project::cpp(&maker("Hero", "1"));
    for name in ["axmol", "cocos2d-x-4.0"] {
        let listing = project.run("kinds", &["--json", "--rules", name]).json();
        assert_eq!(listing["rules"], "cocos2d-x");
    }
}

#[test]
fn a_copy_of_the_engine_is_skipped_whatever_its_name() {
    let project = Project::of(&[
        (GAME, &maker("Hero", "1")),
        ("cocos2d/tests/Demo.cpp", &maker("Demo", "2")),
        ("libs/motor/cocos/cocos2d.h", ""),
        ("libs/motor/tests/Demo.cpp", &maker("Sample", "4")),
    ]);
    assert_eq!(project.rows(), ["Hero 1 0 *"]);
}

#[test]
fn games_in_one_folder_keep_their_own_constants() {
    let game = |name: &str, bit: u32| format!("#define MASK {bit}\n{}", maker(name, "MASK"));
    let project = Project::of(&[
        ("pong/Classes/Game.cpp", &game("Ball", 1)),
        ("maze/Classes/Game.cpp", &game("Mouse", 2)),
    ]);
    fs::remove_file(project.0.path(".cocos-project.json")).unwrap();
    assert_eq!(project.rows(), ["Mouse 2 0 *", "Ball 1 0 *"]);
    let narrowed = project.run("kinds", &["--json", "--scene", "pong"]);
    assert_eq!(rows_of(&narrowed.json()), ["Ball 1 0 *"]);
    let refused = project.run("kinds", &["--scene", "chess"]);
    assert_eq!(refused.code, 2);
    assert!(refused.stderr.contains("maze"), "{refused:?}");
}

#[test]
fn a_game_narrows_to_the_kinds_that_one_scene_makes() {
    let scene = |name: &str, made: &str| {
        format!(
            "class {name} : public Scene {{}};
            bool {name}::init() {{ initWithPhysics(); addHero(); add{made}(); }}\n"
        )
    };
    let makers = maker("Hero", "1") + &maker("Bat", "2") + &maker("Fish", "4");
    let project = Project::cpp(&(makers + &scene("Cave", "Bat") + &scene("Lake", "Fish")));
    let narrowed = project.run("kinds", &["--json", "--scene", "Lake"]);
    assert_eq!(rows_of(&narrowed.json()), ["Hero 1 0 *", "Fish 4 0 *"]);
}

#[test]
fn any_encoding_opens_with_its_own_words() {
    let text = format!("// 主角与敌人的碰撞掩码\r\n{}", maker("Hero", "1"))
        .replace("1); }", "未知()); } // 这里设置主角的类别");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        encoding_rs::GBK.encode(&text).0.into_owned(),
        [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
        [b"\xFF\xFE", utf16.as_slice()].concat(),
    ] {
        let project = Project::of(&[]);
        project.0.write(GAME, bytes);
        assert_eq!(project.rows(), ["Hero ? 0 *"]);
        let frames = project.run("check", &[]).stdout;
        assert!(frames.contains("这里设置主角的类别"), "{frames}");
    }
}

#[test]
fn a_file_with_a_syntax_error_gives_what_it_can() {
    let broken = "void broken() { body->setCategoryBitmask(3 +* ]); }\n";
    let project = Project::cpp(&(maker("Hero", "1") + broken + &maker("Foe", "2")));
    let rows = project.rows();
    for row in ["Hero 1 0 *", "Foe 2 0 *"] {
        assert!(rows.iter().any(|found| found == row), "{rows:?}");
    }
    let findings = project.findings().join("\n");
    assert!(findings.contains("2: The parser could not"), "{findings}");
}

#[test]
fn a_folder_without_bodies_says_what_was_looked_for() {
    let refused = Project::cpp("int main() {}").run("check", &[]);
    assert_eq!(refused.code, 2);
    assert!(
        refused
            .stderr
            .contains("no C++ or Lua that uses PhysicsBody")
    );
}

#[test]
fn subcommands_that_run_a_scene_say_which_ones_read_code() {
    let refused = contact_lens(&["trace", "scenes/space-cpp", "--frames", "1"]);
    assert_eq!(refused.code, 2);
    assert!(refused.stderr.contains("cocos2d-x"), "{refused:?}");
}
