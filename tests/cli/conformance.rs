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

pub fn cases() -> Vec<Value> {
    serde_json::from_str(&fs::read_to_string(in_folder(&"cases.json".into())).unwrap()).unwrap()
}

fn scene_of(case: &Value) -> String {
    format!(
        "{}/{}",
        in_folder(&case["project"]),
        case["scene"].as_str().unwrap()
    )
}

pub fn assert_conforms(case: &Value, scene: &str, scripts: bool) {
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
    for kind in ["collider", "event", "body", "query", "log", "error"] {
        let [engine, ours] = [&engine, &ours].map(|all| {
            all.iter()
                .filter(|record| record["type"] == kind)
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
    let chosen = cases()
        .into_iter()
        .filter(|case| case["scripts"] == scripts);
    chosen
        .map(|case| assert_conforms(&case, &scene_of(&case), scripts))
        .count()
}

#[test]
fn every_case_without_scripts_matches_the_engine() {
    assert_eq!(run_cases(false), 56);
}

#[test]
#[cfg(feature = "scripts")]
fn every_case_with_scripts_matches_the_engine() {
    assert_eq!(run_cases(true), 31);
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
    assert_eq!(compared, if cfg!(feature = "scripts") { 87 } else { 56 });
}

/// The `separations` of the one BEGIN in frame 1, between a static shape at the origin and a body
/// at `position`. A stored recording must give the same.
fn separations(fixed: &str, moving: &str, position: &str, angle: f64) -> Vec<f64> {
    let scratch = Scratch::new();
    let scene = format!(
        r#"(version: 1, nodes: [
            (name: "A", components: [Body(kind: Static, listens: true), Collider({fixed})]),
            (name: "B", position: {position}, angle: {angle:?}, components: [
                Body(), Collider({moving})]),
        ])"#
    );
    let scene = scratch.write("scene.ron", scene);
    let recording = scratch.path("run.lens");
    let recorded = contact_lens(&["record", &scene, &recording, "--frames", "1"]);
    assert_eq!(recorded.code, 0, "{}", recorded.stderr);

    let [live, stored] = [scene, recording].map(|path| {
        let mut records = contact_lens(&["trace", &path, "--frames", "1"]).json_lines();
        records.retain(|record| record["event"] == "BEGIN_CONTACT");
        records
    });
    assert_eq!(live, stored);
    assert_eq!(live.len(), 1);
    serde_json::from_value(live[0]["separations"].clone()).unwrap()
}

#[test]
fn separations_are_the_overlap_in_pixels_with_the_skin_of_each_polygon() {
    let circle = "shape: Circle(radius: 10)";
    let big_circle = "shape: Circle(radius: 18)";
    let floor = "shape: Box(size: (200, 20))";
    let square = "shape: Box(size: (20, 20))";

    // The centres are 25 apart, and the radii add up to 28.
    assert_eq!(separations(big_circle, circle, "(15, 20)", 0.0), [-3.0]);
    // The floor's top is at 10 and the circle's bottom at 8. A skin is 0.016 m, or 0.512 px.
    assert_eq!(separations(floor, circle, "(30, 18)", 0.0), [-2.512]);
    // The centre is 5 from the floor's corner.
    assert_eq!(separations(floor, circle, "(103, 14)", 0.0), [-5.512]);
    // The square's bottom is at 9, and there are two skins.
    assert_eq!(separations(floor, square, "(0, 19)", 0.0), [-2.024; 2]);
    // Half a pixel above the floor, only the skins overlap.
    assert_eq!(separations(floor, square, "(0, 20.5)", 0.0), [-0.524; 2]);
    // On its corner the square reaches down 10√2 = 14.142136, to 8.857864.
    assert_eq!(separations(floor, square, "(0, 23)", 45.0), [-2.166136]);

    let sensor = format!("{floor}, sensor: true");
    assert!(separations(&sensor, square, "(0, 19)", 0.0).is_empty());
}
