//! Recordings, as `record` writes them and as earlier releases did.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Ran, Scratch, contact_lens};

const SCENE: &str = "scenes/start/01-welcome.ron";

/// A trace as the samples are frozen. Most were saved before there were `separations`, so that
/// field is checked to have a number for each point, and is cut out. Every other byte stays.
fn without_separations(trace: &str) -> String {
    let mut older = String::new();
    for line in trace.lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let count = |field: &str| record[field].as_array().map(Vec::len);
        assert_eq!(count("separations"), count("points"), "{line}");
        match line.split_once(r#","separations":["#) {
            Some((before, rest)) => {
                let (_, after) = rest.split_once(']').unwrap();
                older += &format!("{before}{after}\n");
            }
            None => older += &format!("{line}\n"),
        }
    }
    older
}

/// Each sample's trace is frozen beside it, as the build that saved it printed it.
fn assert_traces_as_frozen(sample: &str, frames: &str, body_every: &str) {
    let recording = format!("tests/samples/{sample}.lens");
    let ran = contact_lens(&[
        "trace",
        &recording,
        "--frames",
        frames,
        "--body-every",
        body_every,
    ]);
    let frozen = fs::read_to_string(format!("tests/samples/{sample}.jsonl")).unwrap();
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""), "{sample}");
    assert_eq!(without_separations(&ran.stdout), frozen, "{sample}");
}

#[test]
fn recordings_that_hold_only_inputs_run_as_they_did() {
    assert_traces_as_frozen("recording-v1", "40", "10");
    assert_traces_as_frozen("recording-v1-changes-in-callbacks", "43", "43");
    assert_traces_as_frozen("recording-v1-contact-calls", "47", "47");
    assert_traces_as_frozen("recording-v2", "40", "10");
}

#[test]
fn the_frozen_recordings_of_results_show_what_they_did() {
    // The last is long enough to have a second block.
    for (part, frames) in [
        ("", "30"),
        ("-joints", "30"),
        ("-builtin", "30"),
        ("-cocos2d-x", "30"),
        ("-fields", "30"),
        ("-user", "620"),
    ] {
        let sample = format!("recording-v3{part}");
        let recording = format!("tests/samples/{sample}.lens");
        let ran = contact_lens(&[
            "trace",
            &recording,
            "--frames",
            frames,
            "--body-every",
            "10",
        ]);
        // A later solver may part from them and say so on stderr. The frames must not change.
        assert_eq!(ran.code, 0, "{}", ran.stderr);
        assert_eq!(
            without_separations(&ran.stdout),
            fs::read_to_string(format!("tests/samples/{sample}.jsonl")).unwrap()
        );
    }
}

#[test]
fn the_frozen_recording_from_a_real_engine_shows_what_it_did() {
    let sample = "tests/samples/recording-v4";
    let ran = contact_lens(&[
        "trace",
        &format!("{sample}.lens"),
        "--frames",
        "70",
        "--body-every",
        "10",
    ]);
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    assert_eq!(
        ran.stdout,
        fs::read_to_string(format!("{sample}.jsonl")).unwrap()
    );
}

fn record(scratch: &Scratch, path: &str, options: &[&str]) -> (String, String) {
    let out = scratch.path("run.lens");
    let ran = contact_lens(&[&["record", path, &out], options].concat());
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    (out, ran.stdout)
}

#[test]
#[cfg(feature = "scripts")]
fn check_gives_a_recording_the_findings_and_the_lines_of_its_project() {
    let level = "scenes/platformer/assets/Level.scene";
    let options = ["--frames", "120", "--scripts"];
    let scratch = Scratch::new();
    let (out, said) = record(&scratch, level, &options);
    assert!(
        said.contains("Your code: ") && said.contains("  assets/scripts/Coin.ts\n"),
        "{said}"
    );

    let of_project = contact_lens(&[&["check", level], &options[..]].concat());
    let of_recording = contact_lens(&["check", &out]);
    assert!(
        of_project.stdout.contains("this.node.on("),
        "{}",
        of_project.stdout
    );
    // A recording keeps a fix's words, and not its lines of code.
    let is_of_patch = |line: &&str| {
        ["    assets/", "    - ", "    + "]
            .iter()
            .any(|start| line.starts_with(start))
    };
    // The summaries differ from here on, in what was checked.
    let in_words = |ran: &Ran| {
        let (findings, _) = ran.stdout.rsplit_once("Checked").unwrap();
        let lines = findings.lines().filter(|line| !is_of_patch(line));
        Vec::from_iter(lines.map(str::to_owned))
    };
    assert!(!of_recording.stdout.lines().any(|line| is_of_patch(&line)));
    assert_eq!(
        (of_recording.code, in_words(&of_recording)),
        (1, in_words(&of_project))
    );

    let (out, said) = record(&scratch, level, &[&options[..], &["--no-code"]].concat());
    assert!(!said.contains("Your code"), "{said}");
    let mut in_words = contact_lens(&[&["check", level, "--json"], &options[..]].concat()).json();
    for finding in in_words["findings"].as_array_mut().unwrap() {
        finding.as_object_mut().unwrap().remove("patch");
    }
    let stored = contact_lens(&["check", &out, "--json"]).json();
    assert_eq!(stored["findings"], in_words["findings"]);
    assert!(!contact_lens(&["check", &out]).stdout.contains(" | "));
}

#[test]
fn a_recording_runs_on_past_its_end_and_says_so() {
    let scratch = Scratch::new();
    let (out, _) = record(&scratch, SCENE, &["--frames", "20"]);
    let ran = contact_lens(&["trace", &out, "--frames", "50"]);
    assert_eq!(
        ran.stdout,
        contact_lens(&["trace", SCENE, "--frames", "50"]).stdout
    );
    assert!(ran.stderr.contains("ends at frame 20"), "{}", ran.stderr);
}

#[test]
fn under_other_rules_a_recordings_inputs_are_run_again() {
    let scratch = Scratch::new();
    let (out, _) = record(&scratch, SCENE, &["--frames", "20"]);
    let traced = |path| {
        contact_lens(&["trace", path, "--frames", "20", "--rules", "cocos2d-x"]).json_lines()
    };
    assert_eq!(traced(&out), traced(SCENE));
}

#[test]
fn an_old_recording_can_be_saved_again_with_its_results() {
    let sample = "tests/samples/recording-v1-contact-calls";
    let scratch = Scratch::new();
    let (out, _) = record(&scratch, &format!("{sample}.lens"), &["--frames", "47"]);
    let ran = contact_lens(&["trace", &out, "--frames", "47", "--body-every", "47"]);
    assert_eq!(
        without_separations(&ran.stdout),
        fs::read_to_string(format!("{sample}.jsonl")).unwrap()
    );
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_changed_recording_is_refused_by_every_reader() {
    let scratch = Scratch::new();
    let (out, _) = record(&scratch, SCENE, &["--frames", "20"]);
    let mut bytes = fs::read(&out).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&out, bytes).unwrap();
    for command in ["trace", "check", "kinds", "bench"] {
        let ran = contact_lens(&[command, &out, "--frames", "5"]);
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
        assert!(
            ran.stderr.contains("run.lens is damaged: its checksum"),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn record_writes_over_nothing_but_a_recording() {
    let scratch = Scratch::new();
    let scene = scratch.write("Level.scene", "[]");
    let ran = contact_lens(&["record", SCENE, &scene, "--frames", "1"]);
    assert_eq!(ran.code, 2);
    assert_eq!(fs::read_to_string(scene).unwrap(), "[]");
}

#[test]
fn record_holds_only_the_art_that_is_shown_and_can_leave_it_out() {
    const PNG: &[u8] = b"\x89PNG\r\n\x1a\n and so on";
    let scratch = Scratch::with_project("bare");
    for (name, uuid) in [("shown", "a1"), ("unused", "a2")] {
        let meta = json!({
            "importer": "image",
            "uuid": uuid,
            "subMetas": { "f": { "importer": "sprite-frame" } },
        });
        scratch.write(&format!("assets/{name}.png"), PNG);
        scratch.write(&format!("assets/{name}.png.meta"), meta.to_string());
    }
    let scene = scratch.write(
        "level.ron",
        r#"(version: 1, origin: (project: "."), nodes: [(name: "Sign", components: [
            Foreign(class: "cc.Sprite", properties: {"_spriteFrame": Asset("a1@f")}),
        ])])"#,
    );
    let holds_image = |file: &str| {
        fs::read(file)
            .unwrap()
            .windows(PNG.len())
            .any(|bytes| bytes == PNG)
    };

    let (out, said) = record(&scratch, &scene, &["--frames", "1"]);
    assert!(
        said.contains("  assets/shown.png\n") && !said.contains("unused"),
        "{said}"
    );
    assert!(holds_image(&out));
    let (out, said) = record(&scratch, &scene, &["--frames", "1", "--no-art"]);
    assert!(!said.contains("Your art"), "{said}");
    assert!(!holds_image(&out));
}

#[test]
fn explain_sees_what_a_recording_spawned() {
    let recording = "tests/samples/recording-v3-user.lens";
    let explained = contact_lens(&["explain", recording, "Spawned", "Floor", "--json"]);
    assert_eq!(
        explained.json()["collides"],
        false,
        "the run unticked their cell"
    );
    let at_start = contact_lens(&["explain", recording, "Spawned", "Floor", "--frames", "0"]);
    assert_eq!(at_start.code, 2);
}
