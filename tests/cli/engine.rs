//! The `cc` module, as a game's scripts use it. `tests/projects/engine/README.md` says how a case is
//! written.
#![cfg(feature = "scripts")]

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::{Scratch, contact_lens};

const FRAMES: &str = "300";
const CASE_ENDING: &str = ".test.ts";

fn projects_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects/engine")
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten() {
        names.push(entry.unwrap().file_name().into_string().unwrap());
    }
    names.sort();
    names
}

fn cases_of(project: &Path) -> Vec<String> {
    let files = names_in(&project.join("assets"));
    let cases = files
        .iter()
        .filter_map(|file| file.strip_suffix(CASE_ENDING));
    cases.map(str::to_owned).collect()
}

/// What went wrong, if anything did.
fn run_case(project: &Path, case: &str) -> Option<String> {
    let scratch = Scratch::copy_of(project.to_owned());
    for other in cases_of(project) {
        if other != case {
            fs::remove_file(scratch.path(&format!("assets/{other}{CASE_ENDING}"))).unwrap();
        }
    }
    let checks = fs::read(projects_folder().join("checks.ts")).unwrap();
    scratch.write("assets/checks.ts", checks);

    let scene = scratch.path(&format!("{case}.ron"));
    if !Path::new(&scene).exists() {
        let script = format!(r#"Script(file: "assets/{case}{CASE_ENDING}")"#);
        let node = format!(r#"(name: "Case", components: [{script}])"#);
        let text = format!(r#"(version: 1, origin: (project: "."), nodes: [{node}])"#);
        fs::write(&scene, text).unwrap();
    }
    let mut arguments = vec!["trace", &scene, "--frames", FRAMES, "--scripts"];
    let input = scratch.path(&format!("{case}.input.json"));
    if Path::new(&input).exists() {
        arguments.extend(["--input", &input]);
    }

    let records = contact_lens(&arguments).json_lines();
    if let Some(error) = records.iter().find(|record| record["type"] == "error") {
        return Some(error.to_string());
    }
    if !records.iter().any(|record| record["text"] == "case passed") {
        return Some("it never ended".to_owned());
    }
    None
}

#[test]
fn every_case_passes() {
    let mut count = 0;
    let mut failures = Vec::new();
    for name in names_in(&projects_folder()) {
        let project = projects_folder().join(&name);
        for case in cases_of(&project) {
            count += 1;
            if let Some(failure) = run_case(&project, &case) {
                failures.push(format!("{name}/{case}: {failure}"));
            }
        }
    }
    assert!(count > 0);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_collider_that_a_script_hangs_from_a_bone_is_reported() {
    let scratch = Scratch::copy_of(projects_folder().join("skeletons"));
    let code = "import { _decorator, Component, find, resources, sp } from 'cc';
        @_decorator.ccclass('Armer') export class Armer extends Component {
            start() {
                resources.load('knight', sp.SkeletonData, (_, data) => {
                    const knight = this.addComponent(sp.Skeleton);
                    knight.skeletonData = data;
                    knight.sockets = [new sp.SpineSocket('root/arm/hand', find('Knight/Sword'))];
                });
            }
        }";
    scratch.write("assets/Armer.ts", code);
    let sword = r#"(name: "Sword", components: [Collider(shape: Circle(radius: 9))])"#;
    let script = r#"Script(file: "assets/Armer.ts")"#;
    let knight = format!(r#"(name: "Knight", components: [{script}], children: [{sword}])"#);
    let text = format!(r#"(version: 1, origin: (project: "."), nodes: [{knight}])"#);
    let scene = scratch.write("armed.ron", text);

    let ran = contact_lens(&["check", &scene, "--frames", "9", "--scripts"]);
    let said = "Sword has a collider that hangs from a skeleton's bone";
    assert!(ran.stdout.contains(said), "{ran:?}");
}
