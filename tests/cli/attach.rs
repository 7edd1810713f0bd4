//! `attach --record`, and what the real engines sent through the probe against their own traces.

#[path = "../attached/page.rs"]
mod page;

use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
};

use page::{Page, messages_of};

use crate::{
    conformance::{assert_conforms, cases},
    support::{Scratch, contact_lens},
};

#[test]
fn what_the_probe_sent_is_saved_as_a_recording_with_the_engines_own_trace() {
    let names = [
        "coin-pickup",
        "set-restitution",
        "joint-hinge",
        "builtin-sensor-pairs",
    ];
    let scratch = Scratch::new();
    let build = scratch.write("build/index.html", "<html>");
    let runs = names.map(|name| {
        let out = scratch.path(&format!("{name}.lens"));
        let mut child = Command::new(env!("CARGO_BIN_EXE_contact-lens"))
            .args(["attach", &build, "--port", "0", "--record", &out])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut address = String::new();
        let mut stdout = BufReader::new(child.stdout.as_mut().unwrap());
        stdout.read_line(&mut address).unwrap();
        let mut page = Page::open(address.trim());
        page.send(&messages_of(name));
        page.close();
        (name, child, out)
    });
    for (name, mut child, out) in runs {
        assert!(child.wait().unwrap().success());
        let case = cases().into_iter().find(|case| case["name"] == name);
        assert_conforms(&case.unwrap(), &out, false);
    }
}

#[test]
#[ignore = "it needs what `tests/browser/run.sh conformance` has recorded"]
fn every_scene_played_in_a_real_engine_gives_its_trace() {
    let folder = env::var("CONTACT_LENS_RECORDINGS").unwrap();
    let mut compared = 0;
    for case in cases() {
        let file = Path::new(&folder).join(format!("{}.lens", case["name"].as_str().unwrap()));
        if file.exists() {
            assert_conforms(&case, file.to_str().unwrap(), false);
            compared += 1;
        }
    }
    assert!(compared > 0);
    println!("{compared} scenes gave their traces.");
}

#[test]
fn what_cannot_be_attached_to_is_said_and_nothing_is_written() {
    let scratch = Scratch::new();
    let out = scratch.path("run.lens");
    let build = scratch.write("build/index.html", "<html>");
    let scene = scratch.write("Level.scene", "[]");
    for (arguments, words) in [
        (
            ["no/such/folder", "--record", &out],
            "is neither a folder nor an address",
        ),
        (["tests/samples", "--record", &out], "has no index.html"),
        ([&build, "--record", &scene], "Level.scene"),
    ] {
        let ran = contact_lens(&[&["attach", "--port", "0"], &arguments[..]].concat());
        assert!(ran.code == 2 && ran.stderr.contains(words), "{ran:?}");
    }
    assert!(!Path::new(&out).exists());
    assert_eq!(fs::read_to_string(scene).unwrap(), "[]");
}
