//! The user's scripts as they run: the sandbox, exceptions, and what is seeded.
#![cfg(feature = "scripts")]

use serde_json::Value;

use crate::support::{Scratch, contact_lens, script};

const FRAMES: usize = 3;
/// What `Witness` logs in every frame, by way of a promise.
const ALIVE: &str = "alive";

const LOOP: &str = "it ran too long in one frame. Look for an endless loop here.";
const DEPTH: &str = "its calls nest too deeply. Look for a function that calls itself without end.";
const MEMORY: &str = "scripts have used up their 256 MB of memory.";

/// Runs `Test`, which has these members, beside a `Witness` that must keep running.
fn trace(members: &str) -> Vec<Value> {
    trace_with_imports("", members)
}

fn trace_with_imports(imports: &str, members: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    scratch.write("secret.ts", "export const secret = 'outside';");
    scratch.write("game/open.ts", "export const open = 'inside';");
    let test = imports.to_owned() + &script("Test", members);
    scratch.write("game/assets/Test.ts", test);
    let witness = format!("update() {{ Promise.resolve('{ALIVE}').then(console.log); }}");
    scratch.write("game/assets/Witness.ts", script("Witness", &witness));
    let scene = scratch.write(
        "game/a.ron",
        r#"(version: 1, origin: (project: "."), nodes: [(name: "A", components: [
            Script(file: "assets/Test.ts"),
            Script(file: "assets/Witness.ts"),
        ])])"#,
    );

    let frames = FRAMES.to_string();
    let records = contact_lens(&["trace", &scene, "--frames", &frames, "--scripts"]).json_lines();
    let mut witnessed = texts(&records, "log");
    witnessed.retain(|&text| text == ALIVE);
    assert_eq!(witnessed.len(), FRAMES, "{records:?}");
    records
}

fn texts<'a>(records: &'a [Value], kind: &str) -> Vec<&'a str> {
    let of_kind = records.iter().filter(|record| record["type"] == kind);
    of_kind
        .map(|record| record["text"].as_str().unwrap())
        .collect()
}

fn logs_of_test(records: &[Value]) -> Vec<&str> {
    let mut logs = texts(records, "log");
    logs.retain(|&text| text != ALIVE);
    logs
}

#[track_caller]
fn assert_is_stopped_once(members: &str, cause: &str) {
    let expected = format!("assets/Test.ts was stopped: {cause}");
    assert_eq!(texts(&trace(members), "error"), [expected], "{members}");
}

#[test]
fn a_runaway_script_is_stopped_once_and_the_rest_runs_on() {
    for (members, cause) in [
        ("update() { while (true) {} }", LOOP),
        (
            "update() { for (;;) { try { for (;;) {} } catch {} } }",
            LOOP,
        ),
        ("update() { /(a+)+$/.test('a'.repeat(60) + 'b'); }", LOOP),
        ("update() { this.update(); }", DEPTH),
        (
            "kept = []; update() { for (;;) this.kept.push(new Float64Array(1 << 20)); }",
            MEMORY,
        ),
    ] {
        assert_is_stopped_once(members, cause);
    }
}

#[test]
fn a_chain_of_promises_ends_wherever_in_a_link_it_is_stopped() {
    let chain = "const again = () => Promise.resolve().then(again); again();";
    for turns in 0..8 {
        let members = format!("update() {{ for (let i = 0; i < {turns}; i++); {chain} }}");
        assert_is_stopped_once(&members, LOOP);
    }
}

#[test]
fn runaway_promises_are_blamed_on_their_script() {
    for members in [
        "update() {
            const fork = () => { Promise.resolve().then(fork); Promise.resolve().then(fork); };
            fork();
        }",
        "update() { const again = () => Promise.resolve().then(again); for (;;) again(); }",
        "update() { Promise.resolve().then(() => { while (true) {} }); }",
        "async update() { for (;;) await Promise.resolve(); }",
    ] {
        assert_is_stopped_once(members, LOOP);
    }
}

#[test]
fn a_runaway_that_shows_no_line_is_blamed_on_nobody() {
    let records = trace("async start() { for (;;) await null; }");
    let expected = format!("Code that could not be traced to a script was stopped: {LOOP}");
    assert_eq!(texts(&records, "error"), [expected]);
}

#[test]
fn an_exception_in_a_queued_job_has_its_text() {
    let records = trace("start() { queueMicrotask(() => { throw new Error('late'); }); }");
    assert_eq!(texts(&records, "error"), ["Error: late"]);
}

#[test]
fn the_life_cycle_comes_in_order_and_loads_once() {
    let records = trace(
        "__preload() { console.log('__preload'); }
        onLoad() { console.log('onLoad'); }
        onEnable() { console.log('onEnable'); }
        onDisable() { console.log('onDisable'); }
        start() { this.node.active = false; this.node.active = true; }",
    );
    let stages = ["__preload", "onLoad", "onEnable", "onDisable", "onEnable"];
    assert_eq!(
        texts(&records, "log"),
        [&stages[..], &[ALIVE; FRAMES]].concat()
    );
}

#[test]
fn an_exception_has_its_typescript_line() {
    let records =
        trace("start(): void {\n const none: any = null;\n none.field = v2(\n1,\n2);\n }");
    let error = records
        .iter()
        .find(|record| record["type"] == "error")
        .unwrap();
    assert_eq!(error["file"], "assets/Test.ts");
    assert_eq!(error["line"], 4);
}

/// What can't be imported is a stand-in, which is a function and gives another when it is called.
#[test]
fn imports_reach_nothing_outside_the_project() {
    let records = trace_with_imports(
        "import { open } from '../open';
        import { secret } from '../../secret';
        import * as fs from 'fs';",
        "start() { console.log(open, typeof secret, typeof fs.readFileSync('secret.ts')); }",
    );
    assert_eq!(logs_of_test(&records), ["inside function function"]);
}

#[test]
fn scripts_see_no_globals_of_the_host() {
    let records = trace(
        "start() {
            const names = ['console', 'native', 'process', 'require', 'std', 'os'];
            console.log(names.filter((name) => name in globalThis).join());
        }",
    );
    assert_eq!(logs_of_test(&records), ["console"]);
}

#[test]
fn chance_and_clocks_are_the_same_in_every_run() {
    let members = "update() {
        console.log(Math.random(), Date.now(), new Date().getTime(), performance.now());
    }";
    let records = trace(members);
    assert_eq!(
        logs_of_test(&records),
        [
            "0.8833108082136426 1735732800016 1735732800016 16.666666666666668",
            "0.43152799704850997 1735732800033 1735732800033 33.333333333333336",
            "0.026433771592597743 1735732800050 1735732800050 50",
        ]
    );
    assert_eq!(trace(members), records);
}
