//! `convert`

use serde_json::Value;

use super::{SCENE, assert_refused, meaning, read};
use crate::support::{Scratch, conformance_folder, contact_lens};

#[test]
fn a_projects_file_is_never_written_over() {
    let project = Scratch::with_project("main");
    let (before, scene) = (read(&project, SCENE), project.path(SCENE));
    assert_refused(
        &contact_lens(&["convert", &scene, &scene]),
        &["the file being converted"],
    );
    assert_refused(
        &contact_lens(&["convert", &project.path(""), &scene]),
        &["must end in .ron"],
    );
    assert_eq!(read(&project, SCENE), before);
}

#[test]
fn a_folder_means_its_start_scene() {
    let project = Scratch::with_project("main");
    let uuid = &super::read_json(&project, &format!("{SCENE}.meta"))["uuid"];
    project.write(
        "profiles/v2/packages/preview.json",
        format!(r#"{{"general": {{"start_scene": {uuid}}}}}"#),
    );
    assert_eq!(meaning(&project, ""), meaning(&project, SCENE));
}

#[test]
fn a_scene_saved_in_its_project_moves_with_it() {
    let project = Scratch::with_project("main");
    project.write("levels/first/notes.txt", "");
    assert_eq!(
        contact_lens(&[
            "convert",
            &project.path(SCENE),
            &project.path("levels/first/level.ron")
        ])
        .code,
        0
    );
    let (text, moved) = (
        read(&project, "levels/first/level.ron"),
        Scratch::with_project("main"),
    );
    moved.write("levels/first/level.ron", &text);
    assert!(text.contains(r#"project: "../..""#), "{text}");
    assert_eq!(
        meaning(&moved, "levels/first/level.ron"),
        meaning(&project, SCENE)
    );
}

#[test]
fn a_converted_scene_gives_the_same_trace_as_its_source() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../conformance/creator/cases.json")).unwrap();
    let (folder, mut compared) = (Scratch::new(), 0);
    for case in cases
        .iter()
        .filter(|case| case["scripts"] == false || cfg!(feature = "scripts"))
    {
        let source = ["project", "scene"]
            .iter()
            .fold(conformance_folder(), |path, key| {
                path.join(case[key].as_str().unwrap())
            });
        let (source, converted) = (source.to_str().unwrap(), folder.path("converted.ron"));
        assert_eq!(
            contact_lens(&["convert", source, &converted]).code,
            0,
            "{source}"
        );
        let trace = |path: &str| {
            let mut arguments = vec!["trace", path, "--frames", "30", "--body-every", "10"];
            arguments.extend((case["scripts"] == true).then_some("--scripts"));
            contact_lens(&arguments).json_lines()
        };
        let expected = trace(source);
        assert!(trace(&converted) == expected, "{source}");
        compared += expected.len();
    }
    assert!(compared > 1000, "only {compared} records");
}
