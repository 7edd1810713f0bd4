//! Playing a game from the command line: `--input` and `--from-start`.
#![cfg(feature = "scripts")]

use std::fs;

use crate::support::{Ran, Scratch, contact_lens};

const GAME: &str = "tests/projects/levels";
const LEVEL: &str = "tests/projects/levels/assets/Level.scene";
const SAMPLE: &str = "tests/samples/played-v1.json";

/// Each log and exception, after its frame.
fn said(ran: &Ran) -> Vec<String> {
    let mut lines = Vec::new();
    for record in ran.json_lines() {
        if let Some(text) = record["text"].as_str() {
            lines.push(format!("{} {text}", record["frame"]));
        }
    }
    lines
}

fn trace_with_input(json: &str) -> Ran {
    let scratch = Scratch::new();
    let input = scratch.write("played.json", json);
    contact_lens(&["trace", LEVEL, "--frames", "5", "--input", &input])
}

#[test]
fn saved_input_is_played_from_the_scene_that_it_began_in() {
    let ran = contact_lens(&["trace", LEVEL, "--frames", "25", "--input", SAMPLE]);
    let said = said(&ran);
    assert!(said[0].ends_with(" speed 3"), "{said:?}");
    assert_eq!(said[1..], ["20 key 37", "22 key 65", "23 key 2000"]);
    assert!(
        ran.stderr.contains("begins in assets/Menu.scene"),
        "{ran:?}"
    );
}

#[test]
fn input_with_no_scene_fits_any_and_may_be_out_of_order() {
    let ran = trace_with_input(
        r#"{"inputs": [{"frame": 4, "keyDown": "w"}, {"frame": 2, "keyDown": "space"}]}"#,
    );
    assert_eq!(said(&ran)[1..], ["2 key 32", "4 key 87"]);
}

#[test]
fn keys_may_be_spelled_as_browsers_and_people_do() {
    for (name, code) in [
        ("ArrowLeft", 37),
        ("left", 37),
        ("KeyCode.KEY_A", 65),
        ("KeyA", 65),
        ("7", 55),
        ("Shift", 16),
    ] {
        let ran = trace_with_input(&format!(
            r#"{{"inputs": [{{"frame": 2, "keyDown": "{name}"}}]}}"#
        ));
        assert_eq!(said(&ran)[1..], [format!("2 key {code}")]);
    }
}

#[test]
fn input_that_misses_or_is_never_played_is_warned_of() {
    let scratch = Scratch::new();
    let json = r#"{"scene": "Menu", "inputs": [{"frame": 9, "press": "Quit"}]}"#;
    let input = scratch.write("played.json", json);
    let missed = contact_lens(&["check", GAME, "--frames", "10", "--input", &input]);
    assert!(
        missed.code == 1 && missed.stdout.contains("warning[input-missed]"),
        "{missed:?}"
    );
    let cut = contact_lens(&["check", GAME, "--frames", "5", "--input", &input]);
    assert!(cut.stderr.contains("goes on to frame 9"), "{cut:?}");
}

#[test]
fn a_project_is_checked_only_along_its_input_or_else_says_that_scenes_ran_alone() {
    let played = contact_lens(&["check", GAME, "--frames", "30", "--input", SAMPLE]);
    assert!(!played.stdout.contains("script-error"), "{played:?}");
    let alone = contact_lens(&["check", GAME, "--frames", "5", "--scripts"]);
    assert!(
        alone.stderr.contains("Each scene was run alone"),
        "{alone:?}"
    );
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    for (line, cause) in [
        (
            r#"{"frame": 1, "keyDown": "JUMP"}"#,
            "no key is called `JUMP`",
        ),
        (r#"{"frame": 0, "text": "a"}"#, "first frame"),
        (r#"{"frame": "1", "text": "a"}"#, "expected a whole number"),
        (r#"{"frame": 1, "pointerUp": {"x": 1}}"#, "as [x, y]"),
        (r#"{"frame": 1}"#, "exactly one of"),
        (
            r#"{"frame": 1, "text": "a", "press": "b"}"#,
            "exactly one of",
        ),
        (r#"{"frame": 1, "wheel": [0, 0]}"#, "go together"),
        (r#"{"frame": 1, "pointerDown": [1e99, 0]}"#, "beyond"),
        (r#"{"frame": 1, "tap": "a"}"#, "unknown field `tap`"),
    ] {
        let ran = trace_with_input(&format!("{{\"inputs\": [\n{line} ]}}"));
        assert_eq!(ran.code, 2);
        assert!(
            ran.stderr.contains("played.json:2:") && ran.stderr.contains(cause),
            "{ran:?}"
        );
    }
    for (json, cause) in [
        (r#"{"version": 2, "other": 1}"#, "a newer Contact Lens"),
        (r#"{"scene": "Shop", "inputs": []}"#, "Boot, Level, Menu"),
        ("[]", "a bare list"),
        ("{", "is not JSON"),
    ] {
        let ran = trace_with_input(json);
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_level_that_throws_alone_is_reached_by_the_buttons_that_it_needs() {
    let alone = contact_lens(&["trace", LEVEL, "--frames", "5", "--scripts"]);
    assert!(said(&alone)[0].contains("TypeError"), "{alone:?}");
    assert!(alone.stderr.contains("--from-start"), "{alone:?}");

    let ran = contact_lens(&["trace", LEVEL, "--frames", "300", "--from-start"]);
    let said = said(&ran);
    assert!(said.len() == 1 && said[0].ends_with(" speed 3"), "{said:?}");
    assert!(
        ran.stderr.contains("start in \"Boot\" → press \"Play\"\n"),
        "{ran:?}"
    );
}

#[test]
fn a_button_that_leads_to_the_level_is_preferred_to_a_jump_that_throws_nothing() {
    let game = Scratch::copy_of(GAME.into());
    let ball = fs::read_to_string(game.path("assets/Ball.ts")).unwrap();
    game.write(
        "assets/Ball.ts",
        ball.replace("choices.ball!", "choices.ball ?? { speed: 0 }"),
    );
    let level = game.path("assets/Level.scene");
    let ran = contact_lens(&["trace", &level, "--frames", "300", "--from-start"]);
    assert!(said(&ran)[0].ends_with(" speed 3"), "{ran:?}");
}

#[test]
fn check_and_record_take_input_too() {
    let check = |arguments: &[&str]| {
        let ran = contact_lens(&[&["check", LEVEL, "--frames", "25"], arguments].concat());
        ran.stdout.contains("script-error")
    };
    assert!(check(&["--scripts"]));
    assert!(!check(&["--input", SAMPLE]));

    let scratch = Scratch::new();
    let recording = scratch.path("run.lens");
    let recorded = contact_lens(&[
        "record", GAME, &recording, "--frames", "25", "--input", SAMPLE,
    ]);
    assert_eq!(recorded.code, 0, "{recorded:?}");
    let traced = contact_lens(&["trace", &recording, "--frames", "25"]);
    assert!(said(&traced).contains(&"22 key 65".to_owned()));
}

#[test]
fn all_that_a_layout_moves_away_from_its_colliders_is_one_finding() {
    let game = Scratch::copy_of(GAME.into());
    let size = "UiTransform(size: (20, 20))";
    let item =
        format!(r#"(name: "Item", components: [{size}, Collider(shape: Circle(radius: 9))])"#);
    let row = r#"Foreign(class: "cc.Layout", properties: {"_layoutType": Number(1)})"#;
    let shelf = format!(
        r#"(name: "Shelf", components: [{size}, {row}], children: [{item}, {item}, {item}])"#
    );
    let scene = format!(r#"(version: 1, origin: (project: "."), nodes: [{shelf}])"#);
    let scene = game.write("shelf.ron", scene);
    let ran = contact_lens(&["check", &scene, "--frames", "5", "--scripts"]);
    assert_eq!(
        ran.stdout.matches("a Layout moves its picture").count(),
        1,
        "{ran:?}"
    );
}

#[test]
fn a_package_that_is_not_installed_is_reported_at_its_import() {
    let game = Scratch::copy_of(GAME.into());
    game.write("package.json", r#"{"dependencies": {"ads": "1"}}"#);
    let code = "import { v2 } from 'cc';\nv2();\nimport ads from 'ads';\nads.show();";
    game.write("assets/Ads.ts", code);
    let scene = game.path("assets/Menu.scene");
    let found = contact_lens(&["check", &scene, "--frames", "1", "--scripts", "--json"]).json();
    let finding = &found["findings"][0];
    assert!(
        finding["file"] == "assets/Ads.ts" && finding["line"] == 3,
        "{found}"
    );
}
