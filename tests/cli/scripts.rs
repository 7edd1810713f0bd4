//! The user's scripts as they run: the sandbox, exceptions, and what is seeded.
#![cfg(feature = "scripts")]

use serde_json::Value;

use crate::support::{Scratch, contact_lens, script};

/// `Test` has these members, and `Witness` logs in every frame, by way of a promise.
fn trace(members: &str, imports: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    scratch.write("secret.ts", "export const secret = 'outside';");
    scratch.write(
        "game/assets/Test.ts",
        imports.to_owned() + &script("Test", members),
    );
    scratch.write(
        "game/assets/Witness.ts",
        script(
            "Witness",
            "update() { Promise.resolve('alive').then(console.log); }",
        ),
    );
    let nodes = r#"(name: "A", components: [Script(file: "assets/Test.ts"), Script(file: "assets/Witness.ts")])"#;
    let scene = scratch.write(
        "game/a.ron",
        format!(r#"(version: 1, origin: (project: "."), nodes: [{nodes}])"#),
    );
    let records = contact_lens(&["trace", &scene, "--frames", "3", "--scripts"]).json_lines();
    assert_eq!(
        texts(&records, "log")
            .iter()
            .filter(|text| **text == "alive")
            .count(),
        3,
        "{records:?}"
    );
    records
}

fn texts<'a>(records: &'a [Value], kind: &str) -> Vec<&'a str> {
    let of_kind = records.iter().filter(|record| record["type"] == kind);
    of_kind
        .map(|record| record["text"].as_str().unwrap())
        .collect()
}

fn assert_is_stopped_once(members: &str, cause: &str) {
    let records = trace(members, "");
    let errors = texts(&records, "error");
    assert!(
        errors.len() == 1 && errors[0].contains(cause) && errors[0].contains("Test"),
        "{members}: {errors:?}"
    );
}

#[test]
fn a_runaway_script_is_stopped_once_and_the_rest_runs_on() {
    for (members, cause) in [
        ("update() { while (true) {} }", "endless loop"),
        (
            "update() { for (;;) { try { for (;;) {} } catch {} } }",
            "endless loop",
        ),
        (
            "update() { /(a+)+$/.test('a'.repeat(60) + 'b'); }",
            "endless loop",
        ),
        ("update() { this.update(); }", "nest too deeply"),
        (
            "kept = []; update() { for (;;) this.kept.push(new Float64Array(1 << 20)); }",
            "memory",
        ),
    ] {
        assert_is_stopped_once(members, cause);
    }
}

#[test]
fn a_chain_of_promises_ends_wherever_in_a_link_it_is_stopped() {
    for turns in 0..8 {
        let chain = "const again = () => Promise.resolve().then(again); again();";
        assert_is_stopped_once(
            &format!("update() {{ for (let i = 0; i < {turns}; i++); {chain} }}"),
            "endless loop",
        );
    }
}

#[test]
fn runaway_promises_are_blamed_on_their_script() {
    for members in [
        "update() { const fork = () => { Promise.resolve().then(fork); Promise.resolve().then(fork); }; fork(); }",
        "update() { const again = () => Promise.resolve().then(again); for (;;) again(); }",
        "update() { Promise.resolve().then(() => { while (true) {} }); }",
        "async update() { for (;;) await Promise.resolve(); }",
    ] {
        assert_is_stopped_once(members, "endless loop");
    }
}

#[test]
fn a_runaway_that_shows_no_line_is_blamed_on_nobody() {
    let records = trace("async start() { for (;;) await null; }", "");
    let errors = texts(&records, "error");
    assert!(
        errors.len() == 1 && errors[0].contains("endless loop") && !errors[0].contains("Witness"),
        "{errors:?}"
    );
}

#[test]
fn an_exception_in_a_queued_job_has_its_text() {
    let records = trace(
        "start() { queueMicrotask(() => { throw new Error('late'); }); }",
        "",
    );
    assert_eq!(texts(&records, "error"), ["Error: late"]);
}

#[test]
fn the_life_cycle_comes_in_order_and_loads_once() {
    let stages = ["__preload", "onLoad", "onEnable", "onDisable"]
        .map(|name| format!("{name}() {{ console.log('{name}'); }}"));
    let records = trace(
        &(stages.join(" ") + "start() { this.node.active = false; this.node.active = true; }"),
        "",
    );
    assert_eq!(
        texts(&records, "log")[..6],
        [
            "__preload",
            "onLoad",
            "onEnable",
            "onDisable",
            "onEnable",
            "alive"
        ]
    );
}

#[test]
fn an_exception_has_its_typescript_line() {
    let records = trace(
        "start(): void {\n const none: any = null;\n none.field = v2(\n1,\n2);\n }",
        "",
    );
    let error = records
        .iter()
        .find(|record| record["type"] == "error")
        .unwrap();
    assert_eq!(
        (&error["file"], &error["line"]),
        (&"assets/Test.ts".into(), &4.into())
    );
}

#[test]
fn scripts_reach_nothing_outside_the_project() {
    let probe = "start() { console.log([secret, typeof fs.readFileSync('secret.ts') === 'string'].map(String).join()); }";
    let records = trace(
        probe,
        "import { secret } from '../../secret'; import * as fs from 'fs'; ",
    );
    assert!(
        texts(&records, "log")
            .iter()
            .all(|text| !text.contains("outside") && !text.contains("true")),
        "{records:?}"
    );
    let globals = "start() { console.log(['native', 'process', 'require', 'std', 'os'].filter((it) => it in globalThis).length); }";
    assert_eq!(texts(&trace(globals, ""), "log")[0], "0");
}

#[test]
fn chance_and_clocks_are_the_same_in_every_run() {
    let members = "update() { console.log(Math.random(), Date.now(), new Date().getTime(), performance.now()); }";
    let (first, second) = (trace(members, ""), trace(members, ""));
    assert_eq!(first, second);
    assert_ne!(texts(&first, "log")[0], texts(&first, "log")[2]);
}
