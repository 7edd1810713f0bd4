//! Growth without end halts the run, and says where it comes from.

use serde_json::Value;

use crate::support::{Scratch, contact_lens};

fn runaway_in(path: &str, more: &[&str]) -> Value {
    let ran = contact_lens(&[&["check", path, "--frames", "600", "--json"], more].concat());
    let report = ran.json();
    assert_eq!(ran.code, 1, "{ran:?}");
    assert!(report["checked"]["frames"].as_u64().unwrap() < 600);
    let alarms = report["findings"].as_array().unwrap().iter();
    let alarms = Vec::from_iter(alarms.filter(|finding| finding["severity"] != "note"));
    assert!(
        alarms.len() == 1 && alarms[0]["rule"] == "runaway",
        "{alarms:?}"
    );
    alarms[0].clone()
}

fn pile(scratch: &Scratch, rules: &str, kind: &str, count: usize) -> String {
    let one = format!(
        r#"(name: "Box", position: (100, 200), components: [Body(kind: {kind}), Collider()]),"#
    );
    let scene = format!(
        r#"(version: 1, rules: "{rules}", nodes: [{}])"#,
        one.repeat(count)
    );
    scratch.write("pile.ron", scene)
}

#[test]
fn boxes_on_one_spot_are_named_under_each_engine() {
    let scratch = Scratch::new();
    for (rules, kind, count) in [
        ("creator", "Dynamic", 700),
        ("creator", "Static", 5000),
        ("creator-builtin", "Dynamic", 800),
        ("cocos2d-x", "Dynamic", 700),
    ] {
        let finding = runaway_in(&pile(&scratch, rules, kind, count), &[]);
        let message = finding["message"].as_str().unwrap();
        assert!(message.contains("at (100, 200), where Box["), "{message}");
    }
}

#[test]
fn a_halted_run_is_no_whole_trace_but_can_be_recorded() {
    let scratch = Scratch::new();
    let scene = pile(&scratch, "creator-builtin", "Dynamic", 800);
    let recording = scratch.path("pile.lens");
    assert_eq!(
        contact_lens(&["record", &scene, &recording, "--frames", "9"]).code,
        0
    );
    for path in [&scene, &recording] {
        let ran = contact_lens(&["trace", path, "--frames", "9"]);
        assert!(
            ran.code == 2 && ran.stderr.contains("frame 1: The run was halted"),
            "{}",
            ran.stderr
        );
        assert!(ran.stdout.contains(r#""type":"error""#));
    }
}

#[test]
#[cfg(feature = "scripts")]
fn a_script_that_clones_its_node_is_named_by_its_line() {
    // With children, the limit is reached in fewer of the interpreter's steps.
    let children = r#"(name: "Part"),"#.repeat(40);
    for method in ["start", "update"] {
        let scratch = Scratch::new();
        scratch.write(
            "assets/Bomb.ts",
            format!(
                "import {{ _decorator, Component, instantiate }} from 'cc';
                @_decorator.ccclass('Bomb') export class Bomb extends Component {{ {method}() {{
                    try {{ instantiate(this.node).parent = this.node.parent; }} catch {{}}
                }} }}"
            ),
        );
        let scene = format!(
            r#"(version: 1, origin: (project: "."), nodes: [
                (name: "Bomb", components: [Script(file: "assets/Bomb.ts")], children: [{children}]),
            ])"#
        );
        let finding = runaway_in(&scratch.write("a.ron", scene), &["--scripts"]);
        assert_eq!(
            (&finding["file"], &finding["line"]),
            (&"assets/Bomb.ts".into(), &3.into())
        );
    }
}

/// A scene whose one script has these two methods, on lines 3 and 4 of `assets/Bird.ts`.
#[cfg(feature = "scripts")]
fn birds(scratch: &Scratch, count: usize, update: &str, late_update: &str) -> String {
    scratch.write(
        "assets/Bird.ts",
        format!(
            "import {{ _decorator, Component, instantiate }} from 'cc';
            @_decorator.ccclass('Bird') export class Bird extends Component {{
                update() {{ {update} }}
                lateUpdate() {{ {late_update} }}
            }}"
        ),
    );
    let bird = r#"(name: "Bird", components: [Script(file: "assets/Bird.ts")]),"#;
    let nodes = bird.repeat(count);
    let scene = format!(r#"(version: 1, origin: (project: "."), nodes: [{nodes}])"#);
    scratch.write("a.ron", scene)
}

/// Some hundreds of these are all that a script may do in a frame.
#[cfg(feature = "scripts")]
const SHORT_WORK: &str = "for (let i = 0; i < 100; i++) console.log(i);";

#[test]
#[cfg(feature = "scripts")]
fn copies_that_use_up_the_frame_elsewhere_are_named_by_the_line_that_makes_them() {
    let scratch = Scratch::new();
    let clone = "instantiate(this.node).parent = this.node.parent;";
    let finding = runaway_in(&birds(&scratch, 1, clone, SHORT_WORK), &["--scripts"]);
    let message = finding["message"].as_str().unwrap();
    assert!(message.contains("no longer get through"), "{message}");
    assert_eq!(finding["line"], 3);
}

#[test]
#[cfg(feature = "scripts")]
fn many_short_calls_are_not_called_an_endless_loop() {
    let scratch = Scratch::new();
    let scene = birds(&scratch, 500, "", SHORT_WORK);
    let ran = contact_lens(&["check", &scene, "--frames", "2", "--scripts"]);
    assert!(ran.stdout.contains("took too long together"), "{ran:?}");
    assert!(!ran.stdout.contains("endless loop") && !ran.stdout.contains("halted"));
}
