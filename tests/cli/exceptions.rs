//! Where an exception is reported, and what one in a contact callback does to the run.
#![cfg(feature = "scripts")]

use serde_json::Value;

use crate::support::{Scratch, contact_lens, script};

/// The test's script is on a ball that starts inside a sensor and moves right at 1 px a step.
fn scene_with(scratch: &Scratch, members: &str) -> String {
    scratch.write("assets/Test.ts", script("Test", members));
    scratch.write(
        "a.ron",
        r#"(version: 1, origin: (project: "."), settings: (gravity: (0, 0)), nodes: [
            (name: "Zone", components: [
                Body(kind: Static), Collider(shape: Circle(radius: 50), sensor: true)]),
            (name: "Ball", components: [
                Body(listens: true, velocity: (60, 0)), Collider(shape: Circle(radius: 5)),
                Script(file: "assets/Test.ts")]),
        ])"#,
    )
}

fn trace(path: &str) -> Vec<Value> {
    let ran = contact_lens(&[
        "trace",
        path,
        "--frames",
        "3",
        "--body-every",
        "1",
        "--scripts",
    ]);
    // A recording whose inputs give another run says so there.
    assert_eq!(ran.stderr, "");
    ran.json_lines()
}

fn field_of<'a>(records: &'a [Value], kind: &str, field: &str) -> Vec<&'a Value> {
    let of_kind = records.iter().filter(|record| record["type"] == kind);
    of_kind.map(|record| &record[field]).collect()
}

/// Each throws once, on the line that is marked.
const THROWERS: [&str; 20] = [
    "const a = this.none.b; // here",
    "const a = this.none[0]; // here",
    "const { a } = this.none; // here",
    "for (const [a] of [null]) {} // here",
    "const a = this.nothing(); // here",
    "return this.none.b; // here",
    "if (this.none.b) return; // here",
    "for (const a of this.none) {} // here",
    "for (let a = 0; a < 1; this.none.b++) { // here\n v2(a);\n }",
    "switch (this.none.b) {} // here",
    "this.none.b = v2( // here\n 1,\n v2().x);",
    "this.node.name = [\n 1,\n this.none.b, // here\n v2()];",
    "v2()\n .clone()\n .z\n .w // here\n .v;",
    "this.node\n .nothing( // here\n v2(),\n v2());",
    "new this.nothing( // here\n v2());",
    "v2(\n this.node.name,\n this.none.b); // here",
    "v2('一二三四五六七八九十',\n this.none.b, // here\n v2(),\n v2());",
    "await null;\n const a = this.none.b; // here",
    "const a = { none: null, get b() {\n v2();\n return this.none.c; // here\n } };\n a.b;",
    "[1].map(\n () =>\n this.none.b); // here",
];

#[test]
fn each_exception_is_reported_on_its_own_line() {
    let mut members = "none: any = null;\nstart() {".to_owned();
    for number in 0..THROWERS.len() {
        members += &format!(" this.case{number}();");
    }
    members += " }\n";
    for (number, code) in THROWERS.iter().enumerate() {
        members += &format!("async case{number}() {{\n v2();\n\n {code}\n}}\n");
    }
    let scratch = Scratch::new();
    let records = trace(&scene_with(&scratch, &members));

    let source = script("Test", &members);
    let lines = (1..).zip(source.lines());
    let marked = lines.filter(|(_, line)| line.ends_with("// here"));
    let expected: Vec<u64> = marked.map(|(number, _)| number).collect();
    let reported = field_of(&records, "error", "line").into_iter();
    let mut reported: Vec<_> = reported.filter_map(Value::as_u64).collect();
    reported.sort_unstable();
    assert_eq!(reported, expected);
    let texts = field_of(&records, "error", "text");
    assert!(
        texts
            .iter()
            .any(|text| text.as_str().unwrap().contains("property 'w' of undefined"))
    );
}

const THROWS_IN_BEGIN: &str = "
    start() {
        const collider = this.getComponent(Collider2D);
        collider.on(Contact2DType.BEGIN_CONTACT, () => { collider.enabled = false; throw 1; });
        collider.on(Contact2DType.BEGIN_CONTACT, () => console.log('second listener'));
        collider.on(Contact2DType.END_CONTACT, () => console.log('end'));
        PhysicsSystem2D.instance.on(Contact2DType.BEGIN_CONTACT, () => console.log('system'));
        cc.director.on(cc.Director.EVENT_END_FRAME, () => console.log('frame over'));
    }
    update() {
        const isStepping = PhysicsSystem2D.instance.stepping;
        console.log('stepping', isStepping);
        if (!isStepping) return;
        this.node.setPosition(500, 0);
        try { this.getComponent(RigidBody2D).type = 0; } catch { console.log('locked'); }
    }";

#[test]
fn an_exception_in_a_callback_ends_the_frame_and_leaves_the_world_locked() {
    let scratch = Scratch::new();
    let records = trace(&scene_with(&scratch, THROWS_IN_BEGIN));
    assert_eq!(
        field_of(&records, "log", "text"),
        // The collider that frame 1 disabled leaves after the step of frame 2.
        [
            "stepping false",
            "stepping true",
            "locked",
            "end",
            "frame over",
            "stepping false",
            "frame over"
        ]
    );
    // Frame 1 moves nothing, and the move of the node in frame 2 is never read.
    assert_eq!(field_of(&records, "body", "x"), [0.0, 1.0, 2.0]);
}

#[test]
fn a_recording_abandons_the_same_step_with_no_scripts() {
    let scratch = Scratch::new();
    let scene = scene_with(&scratch, THROWS_IN_BEGIN);
    let recording = scratch.path("run.lens");
    let recorded = contact_lens(&["record", &scene, &recording, "--frames", "3", "--scripts"]);
    assert_eq!(recorded.code, 0, "{}", recorded.stderr);
    assert_eq!(trace(&recording), trace(&scene));
}

#[test]
fn an_exception_that_is_caught_or_rejects_a_promise_abandons_nothing() {
    for handler in [
        "() => { try { throw 1; } catch {} }",
        "async () => { throw 1; }",
    ] {
        let members = format!(
            "start() {{ this.getComponent(Collider2D).on(Contact2DType.BEGIN_CONTACT, {handler}); }}"
        );
        let scratch = Scratch::new();
        let records = trace(&scene_with(&scratch, &members));
        assert_eq!(
            field_of(&records, "body", "x"),
            [1.0, 2.0, 3.0],
            "{handler}"
        );
    }
}
