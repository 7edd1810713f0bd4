//! Ordinary accidents, which must neither cost a file nor pass for a clean result.

use std::{
    fs,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::{Ran, Scratch, contact_lens, script};

const HEALTH: &str = "assets/scripts/Health.ts";
const LEVEL: &str = "assets/scenes/Level1.scene";

fn read(scratch: &Scratch, file: &str) -> String {
    fs::read_to_string(scratch.path(file)).unwrap()
}

/// With one error, in line 8 of `Health.ts`.
fn game_with_error() -> Scratch {
    let game = Scratch::with_shooter();
    game.write(
        HEALTH,
        read(&game, HEALTH).replace("getComponent(Collider2D)!.on", "node.on"),
    );
    game
}

#[track_caller]
fn assert_says(ran: &Ran, code: i32, words: &str) {
    assert!(ran.code == code && ran.stderr.contains(words), "{ran:?}");
}

#[test]
#[cfg(feature = "window")]
fn a_screenshot_replaces_neither_a_scene_nor_a_sprite() {
    let game = Scratch::with_shooter();
    game.write("assets/hero.png", b"\x89PNG");
    game.write("assets/hero.png.meta", r#"{"uuid": "hero"}"#);
    game.write("notes.png", "No picture");
    for file in [LEVEL, "assets/hero.png", "notes.png"] {
        let before = fs::read(game.path(file)).unwrap();
        let ran = contact_lens(&["screenshot", &game.path(""), &game.path(file)]);
        assert_says(&ran, 2, "so it is not replaced");
        assert_eq!(fs::read(game.path(file)).unwrap(), before);
    }
}

#[test]
fn a_scene_replaces_a_scene_but_not_another_programs_ron() {
    let game = Scratch::with_shooter();
    let convert = |out: &str| contact_lens(&["convert", &game.path(LEVEL), &game.path(out)]);
    game.write("config.ron", "Config(volume: 3)");
    assert_says(&convert("config.ron"), 2, "is not a Contact Lens scene");
    assert_eq!(read(&game, "config.ron"), "Config(volume: 3)");
    assert_eq!(
        [convert("level.ron").code, convert("level.ron").code],
        [0, 0]
    );
}

#[test]
fn a_recording_replaces_neither_a_text_nor_the_longer_one_that_it_is_made_from() {
    let game = Scratch::with_shooter();
    let out = game.write("run.lens", "My notes");
    let record =
        |source: &str, frames: &str| contact_lens(&["record", source, &out, "--frames", frames]);
    assert_says(&record(&game.path(LEVEL), "9"), 2, "is not a recording");
    fs::remove_file(&out).unwrap();
    assert_eq!(
        [record(&game.path(LEVEL), "9").code, record(&out, "9").code],
        [0, 0]
    );
    assert_says(&record(&out, "2"), 2, "would lose");
}

#[test]
#[cfg(unix)]
fn no_output_goes_through_a_link_into_another_file() {
    let game = Scratch::with_shooter();
    let before = read(&game, HEALTH);
    std::os::unix::fs::symlink(game.path(HEALTH), game.path("run.lens")).unwrap();
    let ran = contact_lens(&[
        "record",
        &game.path(LEVEL),
        &game.path("run.lens"),
        "--frames",
        "1",
    ]);
    assert_says(&ran, 2, "is not a recording");
    assert_eq!(read(&game, HEALTH), before);
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_what_is_written() {
    let game = game_with_error();
    let without_reader = |arguments: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_contact-lens"));
        command.args(arguments).stdout(writer).stderr(Stdio::null());
        command.status().unwrap().code().unwrap()
    };
    let folder = game.path("");
    for format in [&[][..], &["--json"], &["--sarif"]] {
        assert_eq!(without_reader(&[&["check", &folder], format].concat()), 1);
    }
    let settings = "settings/v2/packages/project.json";
    let before = read(&game, settings);
    assert_eq!(
        without_reader(&["matrix", &folder, "--set", "PLAYER", "ENEMY", "off"]),
        0
    );
    assert_ne!(read(&game, settings), before);
}

#[test]
#[cfg(unix)]
fn a_linked_folder_is_checked_if_it_is_in_the_project_and_is_an_error_if_not() {
    use std::os::unix::fs::symlink;

    let game = game_with_error();
    let check = || contact_lens(&["check", &game.path(""), "--json"]);
    let plain = check().json();
    fs::rename(game.path("assets/scripts"), game.path("source")).unwrap();
    symlink("../source", game.path("assets/scripts")).unwrap();
    for (target, link) in [
        ("..", "assets/up"),
        (".", "source/round"),
        ("scenes", "assets/levels"),
    ] {
        symlink(target, game.path(link)).unwrap();
    }
    assert_eq!((check().code, check().json()), (1, plain));

    let elsewhere = Scratch::new();
    symlink(elsewhere.path(""), game.path("assets/shared")).unwrap();
    assert_says(&check(), 2, "assets/shared leads out of the project");
    drop(elsewhere);
    assert_says(&check(), 2, "assets/shared is a link that leads nowhere");
}

#[test]
fn having_checked_nothing_is_a_failure_that_points_to_the_games() {
    let repository = Scratch::new();
    repository.write("package.json", "{}");
    repository.write("assets/logo.png", "");
    let check = || contact_lens(&["check", &repository.path("")]);
    assert_says(&check(), 2, "nothing was checked");

    repository.write("assets/site.ts", "export {};");
    let game = game_with_error();
    fs::create_dir(repository.path("games")).unwrap();
    fs::rename(game.path(""), repository.path("games/shooter")).unwrap();
    assert_says(&check(), 2, "Give one of these folders: games/shooter");
}

#[test]
fn the_summary_says_how_much_was_checked() {
    let game = Scratch::with_shooter();
    let count = |extension: &str| {
        let files = walkdir::WalkDir::new(game.path("assets"))
            .into_iter()
            .map(Result::unwrap);
        files
            .filter(|file| file.path().extension().is_some_and(|own| own == extension))
            .count()
    };
    let [scenes, prefabs, scripts] = ["scene", "prefab", "ts"].map(count);
    let summary = contact_lens(&["check", &game.path("")]).stdout;
    let expected = format!("Checked {scenes} scenes, {prefabs} prefabs, {scripts} scripts and ");
    assert!(
        summary.lines().last().unwrap().contains(&expected),
        "{summary}"
    );
    let report = contact_lens(&["check", &game.path(""), "--frames", "5", "--json"]).json();
    assert_eq!(report["checked"]["frames"], 5 * scenes);

    fs::remove_file(game.path("assets/scripts/Gun.ts")).unwrap();
    let summary = contact_lens(&["check", &game.path(LEVEL)]).stdout;
    assert!(
        summary.contains("of the game w") && summary.contains("left out"),
        "{summary}"
    );
    game.write(HEALTH, [0, 0, 0xFF, 0xFF]);
    assert_says(&contact_lens(&["check", &game.path(LEVEL)]), 2, HEALTH);
}

#[test]
fn sarif_has_each_finding_at_its_line_with_names_as_text() {
    let game = game_with_error();
    fs::rename(game.path("assets/scripts"), game.path("assets/脚本 1")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_contact-lens"));
    command
        .args(["check", ".", "--sarif"])
        .current_dir(game.path(""));
    let log: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    let findings = contact_lens(&["check", &game.path(""), "--json"]).json();
    assert_eq!(
        results.len(),
        findings["findings"].as_array().unwrap().len()
    );
    assert_eq!(results[0]["ruleId"], "listens-on-node");
    assert_eq!(results[0]["level"], "error");
    let place = json!({
        "artifactLocation": { "uri": "assets/%E8%84%9A%E6%9C%AC%201/Health.ts" },
        "region": { "startLine": 8 },
    });
    assert_eq!(results[0]["locations"][0]["physicalLocation"], place);

    let flat =
        r#"(name: "[Hero](x) {0}", components: [Body(), Collider(shape: Circle(radius: 0))])"#;
    let scene = game.write("flat.ron", format!("(version: 1, nodes: [{flat}])"));
    let log = contact_lens(&["check", &scene, "--sarif"]).json();
    let text = log["runs"][0]["results"][0]["message"]["text"]
        .as_str()
        .unwrap();
    assert!(text.contains(r"\[Hero\](x) {{0}}"), "{text}");
}

#[test]
#[cfg(feature = "scripts")]
fn of_two_files_with_one_uuid_the_original_runs_and_both_are_named() {
    for copy in ["scripts - 副本", "scripts copy", "Backup"] {
        let game = Scratch::with_shooter();
        let logging = |word: &str| {
            read(&game, HEALTH).replace("start() {", &format!("start() {{ console.log('{word}');"))
        };
        let stale = format!("assets/{copy}/Health.ts");
        game.write(&stale, logging("stale"));
        game.write(
            &format!("{stale}.meta"),
            read(&game, &format!("{HEALTH}.meta")),
        );
        game.write(HEALTH, logging("fresh"));
        let ran = contact_lens(&["trace", &game.path(LEVEL), "--frames", "1", "--scripts"]);
        assert_says(
            &ran,
            0,
            &format!("{HEALTH} and {stale} differ but have the same uuid"),
        );
        assert!(
            ran.stdout.contains("fresh") && !ran.stdout.contains("stale"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_slash_in_a_name_is_escaped_only_where_it_would_mean_another_node() {
    let scratch = Scratch::new();
    let scene = scratch.write(
        "a.ron",
        r#"(version: 1, nodes: [
            (name: "a/b", components: [Collider()]),
            (name: "a/c", components: [Collider()]),
            (name: "a", children: [(name: "b", position: (9, 9), components: [Collider(sensor: true)])]),
        ])"#,
    );
    let records = contact_lens(&["trace", &scene, "--frames", "0"]).json_lines();
    let ids = records
        .iter()
        .map(|record| (record["id"].as_str().unwrap(), record["sensor"] == true));
    assert_eq!(
        Vec::from_iter(ids),
        [(r"a\/b#0", false), ("a/c#0", false), ("a/b#0", true)]
    );
    assert_eq!(contact_lens(&["explain", &scene, r"a\/b", "a/b"]).code, 0);
}

#[test]
fn a_long_script_without_semicolons_is_read_but_one_that_nests_is_not() {
    let is_read = |line: &str, end: &str| {
        let game = Scratch::with_shooter();
        let body = format!("start() {{\nlet n = 0\n{}{end}}}", line.repeat(21_000));
        game.write("assets/Long.ts", script("Long", &body));
        let count = |game: &Scratch| {
            contact_lens(&["check", &game.path(""), "--json"]).json()["checked"]["scripts"].clone()
        };
        count(&game) != count(&Scratch::with_shooter())
    };
    for line in [
        "n = 1\n",
        "f(n)\n",
        "n++\n",
        "s = 'a' // c\n",
        "if (n) { }\n",
        "t = u!\n",
    ] {
        assert!(is_read(line, ""), "{line}");
    }
    for line in [
        "if (n)\n",
        "typeof\n",
        "n +\n",
        "n+++\n",
        "if (n) n\nelse\n",
        "n as\n",
        "!\ntypeof ",
    ] {
        assert!(!is_read(line, "n"), "{line}");
    }
}

#[test]
fn faults_of_a_queries_file_and_of_a_clone_without_lfs_are_called_by_their_names() {
    let game = Scratch::with_shooter();
    let trace = |queries: &str| {
        let file = game.write("queries.json", queries);
        contact_lens(&[
            "trace",
            &game.path(LEVEL),
            "--frames",
            "5",
            "--queries",
            &file,
        ])
    };
    let late = r#"[{"frame": 6, "query": {"point": [0, 0]}}]"#;
    assert_says(&trace(late), 0, "not answered: 1. One is for frame 6");
    for broken in [&late[..20], "[{frame: 1}]"] {
        let ran = trace(broken);
        assert_says(&ran, 2, "can't be read as a list of queries");
        assert!(!ran.stderr.contains("Creator"), "{ran:?}");
    }
    for file in ["assets/prefabs/Shot.prefab", HEALTH] {
        game.write(
            file,
            "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n",
        );
        let ran = contact_lens(&["check", &game.path("")]);
        assert_says(&ran, 2, &format!("{file} is only a Git LFS pointer"));
    }
}
