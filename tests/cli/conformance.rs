//! `trace` against recordings of the real Cocos Creator.

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, conformance_folder, contact_lens};

/// In pixels, degrees or the engine's impulse units, and as a share of the value. Other fields are
/// exact.
fn tolerance(field: &str) -> Option<(f64, f64)> {
    match field {
        "x" | "y" | "angle" | "point" | "points" => Some((0.05, 0.0)),
        "normal" => Some((1e-3, 0.0)),
        "fraction" => Some((1e-4, 0.0)),
        "normalImpulses" | "tangentImpulses" => Some((0.1, 0.01)),
        _ => None,
    }
}

/// We may say more than the engine does.
fn agrees(engine: &Value, ours: &Value, field: &str) -> bool {
    match (engine, ours) {
        // JavaScript engines word their exceptions differently.
        (Value::Object(_), _) if engine["type"] == "error" => engine["frame"] == ours["frame"],
        (Value::Object(fields), _) => fields
            .iter()
            .all(|(key, field)| ours.get(key).is_some_and(|ours| agrees(field, ours, key))),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b, field))
        }
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            let gap = if field == "angle" {
                (a - b + 180.0).rem_euclid(360.0) - 180.0
            } else {
                a - b
            };
            gap.abs()
                <= tolerance(field).map_or(0.0, |(absolute, share)| absolute + share * a.abs())
        }
        _ => engine == ours,
    }
}

fn in_folder(file: &Value) -> String {
    conformance_folder()
        .join(file.as_str().unwrap())
        .to_str()
        .unwrap()
        .to_owned()
}

fn cases() -> Vec<Value> {
    serde_json::from_str(&fs::read_to_string(in_folder(&"cases.json".into())).unwrap()).unwrap()
}

fn scene_of(case: &Value) -> String {
    format!(
        "{}/{}",
        in_folder(&case["project"]),
        case["scene"].as_str().unwrap()
    )
}

fn assert_conforms(case: &Value, scene: &str, scripts: bool, types: &[&str]) {
    let frames = case["frames"].to_string();
    let queries = case
        .get("queries")
        .filter(|file| file.is_string())
        .map(in_folder);
    let mut arguments = vec!["trace", scene, "--frames", &frames, "--body-every", "10"];
    arguments.extend(scripts.then_some("--scripts"));
    arguments.extend(queries.iter().flat_map(|file| ["--queries", file]));
    let ours = contact_lens(&arguments).json_lines();
    let recorded = fs::read_to_string(in_folder(&case["expected"])).unwrap();
    let engine: Vec<Value> = recorded
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    for kind in types {
        let [engine, ours] = [&engine, &ours].map(|all| {
            all.iter()
                .filter(|record| record["type"] == *kind)
                .collect::<Vec<_>>()
        });
        for (engine, ours) in engine.iter().zip(&ours) {
            assert!(
                agrees(engine, ours, ""),
                "{}\nengine: {engine}\nours:   {ours}",
                case["name"]
            );
        }
        assert_eq!(
            engine.len(),
            ours.len(),
            "{} records of {}",
            kind,
            case["name"]
        );
    }
}

fn run_cases(scripts: bool) -> usize {
    let types = ["collider", "event", "body", "query", "log", "error"];
    let chosen = cases()
        .into_iter()
        .filter(|case| case["scripts"] == scripts);
    chosen
        .map(|case| assert_conforms(&case, &scene_of(&case), scripts, &types))
        .count()
}

#[test]
fn every_case_without_scripts_matches_the_engine() {
    assert_eq!(run_cases(false), 55);
}

#[test]
#[cfg(feature = "scripts")]
fn every_case_with_scripts_matches_the_engine() {
    assert_eq!(run_cases(true), 22);
}

#[test]
fn probes_leave_a_trace_as_it_is() {
    let with = fs::read_to_string("scenes/start/01-welcome.ron").unwrap();
    let without: String = with
        .lines()
        .filter(|line| !line.contains("probes:"))
        .collect::<Vec<_>>()
        .join("\n");
    let scratch = Scratch::new();
    let queries = scratch.write(
        "q.json",
        r#"[{"frame": 5, "query": {"ray": [0, 400, 800, 0], "mode": "All"}}]"#,
    );
    let probed = contact_lens(&[
        "trace",
        &scratch.write("a.ron", &with),
        "--frames",
        "90",
        "--queries",
        &queries,
    ]);
    let (asked, rest): (Vec<_>, Vec<_>) = probed
        .json_lines()
        .into_iter()
        .partition(|record| record["type"] == "query");
    assert!(without.len() + 20 < with.len() && !asked[0]["hits"][0].is_null());
    assert_eq!(
        rest,
        contact_lens(&["trace", &scratch.write("b.ron", without), "--frames", "90"]).json_lines()
    );
}

#[test]
fn every_case_traces_the_same_from_its_recording() {
    let scratch = Scratch::new();
    let recording = scratch.path("case.lens");
    let mut compared = 0;
    for case in cases() {
        let mut options = vec!["--frames".to_owned(), case["frames"].to_string()];
        if case["scripts"] == true {
            if !cfg!(feature = "scripts") {
                continue;
            }
            options.push("--scripts".to_owned());
        }
        let scene = scene_of(&case);
        let run = |command: &[&str], options: &[String]| {
            let options: Vec<_> = options.iter().map(String::as_str).collect();
            contact_lens(&[command, &options].concat())
        };
        assert_eq!(run(&["record", &scene, &recording], &options).code, 0);
        if case["queries"].is_string() {
            options.extend(["--queries".to_owned(), in_folder(&case["queries"])]);
        }
        let live = run(&["trace", &scene], &options);
        let stored = run(&["trace", &recording], &options);
        assert_eq!(stored.json_lines(), live.json_lines(), "{}", case["name"]);
        assert!(
            !stored.stderr.contains("another result"),
            "{}",
            stored.stderr
        );
        compared += 1;
    }
    assert_eq!(compared, if cfg!(feature = "scripts") { 77 } else { 55 });
}
