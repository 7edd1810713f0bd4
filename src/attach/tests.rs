//! The decoder, on what real engines sent, on damaged copies of that, and on places in code.

use std::{
    collections::BTreeMap,
    sync::{Arc, mpsc},
};

use fastrand::Rng;
use oxc::{allocator::Allocator, parser::Parser, semantic::SemanticBuilder, span::SourceType};
use serde_json::{Value, json};
use tungstenite::Message;

use super::{
    Connection, Recorder, Target, limits,
    listener::{Incoming, Listener},
    probe_script,
    samples::{frame_after, frames_in, is_frame, messages_of, web_build},
    source_maps::GameFiles,
    stacks,
    status::SharedStatus,
};
use crate::{
    capture::{CaptureReader, tests::described},
    frame::{Frame, Interruption, LogEntry},
    scene::samples::fuzz_seeds,
    text::records,
};

#[derive(Clone, Default)]
struct Files(BTreeMap<String, String>);

impl GameFiles for Files {
    fn read(&self, path: &str) -> Option<String> {
        self.0.get(path).cloned()
    }

    fn scripts(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }
}

struct Run {
    frames: Vec<Arc<Frame>>,
    status: SharedStatus,
}

impl Run {
    /// One page after another.
    fn of(pages: &[&[Message]], files: Files) -> Self {
        let status = SharedStatus::default();
        let (sender, frames) = mpsc::channel();
        let take = Box::new(move |frame| sender.send(frame).unwrap());
        let mut listener = Listener::new(None, Box::new(files), status.clone(), take);
        for (page, messages) in (1..).zip(pages) {
            listener.hear(Incoming::Opened(page));
            let mut bytes = Vec::new();
            for message in *messages {
                let Message::Text(text) = message else {
                    bytes = message.clone().into_data().to_vec();
                    continue;
                };
                listener.hear(Incoming::Sent {
                    page,
                    text: text.to_string(),
                    bytes: std::mem::take(&mut bytes),
                    _room: Box::new(()),
                });
            }
        }
        let frames = frames.try_iter().collect();
        Self { frames, status }
    }

    fn failure(&self) -> Option<String> {
        match &self.status.lock().connection {
            Connection::Failed(why) => Some(why.to_string()),
            _ => None,
        }
    }

    fn log(&self) -> Vec<Value> {
        let mut log = Vec::new();
        for frame in &self.frames {
            let entries = frame.log().iter();
            let records = entries.filter_map(|entry| records::log_record(frame, entry));
            log.extend(records.map(|record| serde_json::from_str(&record.to_string()).unwrap()));
        }
        log
    }

    /// Each frame is saved, read back and compared.
    fn assert_is_recorded_whole(&self) {
        let mut recorder = Recorder::new(None);
        for frame in &self.frames {
            recorder.push(frame).unwrap();
        }
        let recording = recorder.finish(&self.status.lock());
        let mut reader = CaptureReader::new(recording.capture).unwrap();
        for frame in &self.frames {
            assert_eq!(described(reader.frame()), described(frame));
            assert_eq!(reader.frame().log().len(), frame.log().len());
            reader.advance().unwrap();
        }
    }
}

/// A case's messages, and one more frame with these fields.
fn with_frame(fields: Value) -> Vec<Message> {
    let mut messages = messages_of("coin-pickup");
    messages.push(frame_after(&messages, fields));
    messages
}

#[test]
fn the_probe_is_one_script_that_declares_nothing_twice_and_needs_no_helper() {
    let code = &*probe_script::CODE;
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, code, SourceType::mjs()).parse();
    let checks = SemanticBuilder::new().with_check_syntax_error(true);
    assert!(parsed.diagnostics.is_empty(), "{:?}", parsed.diagnostics);
    let diagnostics = checks.build(&parsed.program).diagnostics;
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
    assert!(!parsed.module_record.has_module_syntax);
    assert!(!code.contains("babelHelpers") && !code.contains("@oxc-project"));
}

#[test]
fn a_reload_carries_on_with_new_ids_and_is_marked() {
    let messages = messages_of("coin-pickup");
    let run = Run::of(&[&messages, &messages], Files::default());
    let count = frames_in(&messages) as usize;
    assert_eq!((run.failure(), run.frames.len()), (None, 2 * count));
    let is_mark = |entry: &LogEntry| format!("{entry:?}").contains("NewPage");
    assert!(run.frames[count].log().iter().any(is_mark));
    let [first, second] = [count - 1, 2 * count - 1].map(|number| {
        let colliders = run.frames[number].colliders();
        colliders.collect::<Vec<_>>()
    });
    assert_eq!(first.len(), second.len());
    assert!(first.iter().max() < second.iter().min());
    run.assert_is_recorded_whole();
}

#[test]
fn a_gap_is_in_the_log() {
    let run = Run::of(&[&with_frame(json!({ "missed": 7 }))], Files::default());
    let last = run.log().pop().unwrap();
    assert_eq!(last["type"], "gap");
    assert_eq!(
        last["text"],
        Interruption::FramesMissed(7).message().to_string()
    );
}

#[test]
fn what_makes_no_sense_ends_the_page_and_keeps_its_frames() {
    let node = |id: u32, parent: u32| {
        json!({ "nodes": [{
            "id": id, "name": "N", "path": "N", "parent": parent, "active": true,
            "active_in_hierarchy": true, "destroyed": false, "in_scene_file": false,
        }]})
    };
    let sites = vec![json!({ "Stack": "" }); limits::SITES + 1];
    for (fields, cause) in [
        (node(4_000_000_000, 0), "The page sent"),
        (node(1, 1), "makes no sense"),
        (node(1, 999), "makes no sense"),
        (json!({ "tree_root": 12345 }), "makes no sense"),
        (json!({ "steps": "many" }), "expected u32"),
        (json!({ "sites": sites }), "more than the limit"),
    ] {
        let messages = with_frame(fields);
        let run = Run::of(&[&messages], Files::default());
        assert!(
            run.failure().unwrap().contains(cause),
            "{:?}",
            run.failure()
        );
        assert_eq!(run.frames.len() as u32, frames_in(&messages) - 1);
    }
}

/// A script that prints a text, from a place that the site gives.
fn printed(text: &str, site: Value, files: Files) -> Value {
    let mut messages = messages_of("builtin-sensor-pairs");
    let sites = messages.iter().filter(|message| is_frame(message));
    let sites: usize = sites
        .map(|frame| frame.to_string().matches("\"Stack\"").count())
        .sum();
    let note = json!({ "phase": 1, "site": sites, "what": { "Said": ["Log", text] } });
    let rows = [10.0_f64, 0.0, 0.0].into_iter().flat_map(f64::to_le_bytes);
    messages.push(Message::binary(Vec::from_iter(rows)));
    let frame = json!({ "Frame": { "sites": [site], "notes": [note] } });
    messages.push(Message::text(frame.to_string()));
    let run = Run::of(&[&messages], files);
    assert_eq!(run.failure(), None);
    run.log().pop().unwrap()
}

#[test]
fn a_text_stays_as_it_is_up_to_its_limit() {
    let site = json!({ "Stack": "" });
    let text = "<img src=x onerror=alert(1)> { $name } 金币";
    assert_eq!(printed(text, site.clone(), Files::default())["text"], text);
    let long = printed(&"币".repeat(5_000), site, Files::default());
    assert_eq!(long["text"], "币".repeat(limits::TEXT));
}

#[test]
fn a_place_is_a_line_through_a_source_map_or_else_a_method() {
    let stack = "Error\n    at note (http://127.0.0.1:1/__contact-lens/probe.js:9:9)\n    \
                 at t.onHit (http://127.0.0.1:1/assets/main/index.js:1:12)";
    let site = json!({ "Stack": stack });
    let plain = printed("hit", site.clone(), Files::default());
    assert_eq!(
        (&plain["line"], &plain["method"]),
        (&Value::Null, &json!("onHit()"))
    );

    // Column 0 is of line 1, and column 10 on is of line 3.
    let map = json!({
        "version": 3, "names": [], "mappings": "AAAA,UAEA",
        "sources": ["file:///D:/game/assets/scripts/Hero.ts"],
        "sourcesContent": ["class Hero {\n  onHit() {\n    console.log('hit');\n  }\n}"],
    });
    let files = Files(BTreeMap::from([
        (
            "/assets/main/index.js".to_owned(),
            "t.onHit=()=>console.log('hit')\n//# sourceMappingURL=index.js.map".to_owned(),
        ),
        ("/assets/main/index.js.map".to_owned(), map.to_string()),
    ]));
    let mapped = printed("hit", site, files);
    assert_eq!(
        (&mapped["file"], &mapped["line"]),
        (&json!("assets/scripts/Hero.ts"), &json!(3))
    );
}

#[test]
fn the_games_own_call_is_found_in_each_browsers_stack() {
    for (line, function) in [
        ("    at Hero.onHit (http://localhost:1/a.js:3:4)", "onHit"),
        (
            "    at e.t [as onHit] (http://localhost:1/a.js:3:4)",
            "onHit",
        ),
        ("    at http://localhost:1/a.js:3:4", ""),
        ("onHit@http://localhost:1/a.js:3:4", "onHit"),
    ] {
        let stack = format!("Error\n    at emit (http://localhost:1/cocos-js/cc.js:1:1)\n{line}");
        let call = stacks::first_call_of_game(&stack).unwrap();
        assert_eq!((call.function, call.line, call.column), (function, 3, 4));
        assert_eq!(call.path(), Some("/a.js"));
    }
}

#[test]
fn a_target_is_a_folder_an_address_or_a_port() {
    let named = |text: &str| match Target::parse(text) {
        Ok(target) => target.to_string(),
        Err(why) => why.to_string(),
    };
    assert_eq!(Target::parse("7456").unwrap(), Target::preview());
    assert_eq!(named(" http://localhost:7457/game/#top "), "localhost:7457");
    assert_eq!(named("http://example.test"), "example.test:80");
    assert!(named("https://example.test").contains("https can't be attached to"));
    for mistyped in ["bulid/web", "localhost:99999", "", "http://"] {
        assert!(named(mistyped).contains("is neither"), "{mistyped}");
    }
    assert!(named("tests/projects/shooter").contains("no web build in it"));
    assert!(named("tests/samples").contains("has no index.html"));
    let (folder, options) = web_build();
    let quoted = format!("\"{}\"", folder.path().join("index.html").display());
    assert_eq!(Target::parse(&quoted).unwrap(), options.target);
}

const ODD_NUMBERS: [f64; 10] = [
    0.0,
    1.0,
    2.0,
    3.0,
    7.0,
    -1.0,
    0.5,
    4_294_967_295.0,
    1e300,
    -1e300,
];

fn damage_value(value: &mut Value, random: &mut Rng) {
    match value {
        Value::Object(fields) if !fields.is_empty() && random.u8(..12) > 0 => {
            let index = random.usize(..fields.len());
            damage_value(fields.values_mut().nth(index).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = random.usize(..items.len());
            match random.u8(..8) {
                0 => drop(items.remove(index)),
                1 => items.push(items[index].clone()),
                _ => damage_value(&mut items[index], random),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(number) if number.is_u64() => *value = json!(random.u32(..20)),
        Value::Number(_) => *value = json!(random.choice(ODD_NUMBERS)),
        Value::String(_) => *value = json!(random.choice(["", "a/b", "../..", "body", "3.7.3"])),
        _ => *value = Value::Null,
    }
}

fn damaged(message: &Message, random: &mut Rng) -> Message {
    if is_frame(message) {
        let mut value = serde_json::from_str(message.to_text().unwrap()).unwrap();
        damage_value(&mut value, random);
        return Message::text(value.to_string());
    }
    let mut bytes = message.clone().into_data().to_vec();
    let (numbers, _) = bytes.as_chunks_mut::<8>();
    if let Some(number) = random.choice(numbers) {
        let odd = [f64::NAN, f64::INFINITY].into_iter().chain(ODD_NUMBERS);
        *number = random.choice(Vec::from_iter(odd)).unwrap().to_le_bytes();
    }
    Message::binary(bytes)
}

#[test]
fn damaged_messages_are_refused_or_give_frames_that_can_be_saved() {
    let cases = [
        "coin-pickup",
        "set-restitution",
        "joint-hinge",
        "builtin-sensor-pairs",
    ];
    let cases = cases.map(messages_of);
    let seeds = fuzz_seeds(400);
    let mut refused = 0;
    for seed in 0..seeds {
        let random = &mut Rng::with_seed(seed);
        let mut messages = cases[seed as usize % cases.len()].clone();
        messages.truncate(70);
        for _ in 0..random.usize(1..4) {
            // The longest say the most.
            let some = [(); 3].map(|()| random.usize(..messages.len()));
            let index = some.into_iter().max_by_key(|&index| messages[index].len());
            messages[index.unwrap()] = damaged(&messages[index.unwrap()], random);
        }
        let run = Run::of(&[&messages, &cases[0][..8]], Files::default());
        refused +=
            u64::from(run.frames.len() as u32 != frames_in(&messages) + frames_in(&cases[0][..8]));
        run.log();
        run.assert_is_recorded_whole();
    }
    assert!(
        (seeds / 10..seeds * 9 / 10).contains(&refused),
        "{refused} of {seeds}"
    );
}
