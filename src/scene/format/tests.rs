//! The scene file, through `read` and `write`.

use fastrand::Rng;
use glam::DVec2 as Vec2;

use super::{read, write};
use crate::{
    rules::{Group, Query, RayMode},
    scene::{
        BodyType, ColliderShape, Node, Scene, find, limits,
        samples::{FROZEN, frozen, fuzz_seeds, scene},
    },
    text::Language,
};

fn refusal(text: &str) -> String {
    Language::English.say(&read(text, "level.ron").unwrap_err())
}

/// Changes the sample, and expects a refusal at the `§` in the new text.
#[track_caller]
fn assert_placed(old: &str, new: &str, cause: &str) {
    assert!(FROZEN.contains(old), "the sample has no {old}");
    let text = FROZEN.replacen(old, new, 1);
    let before = &text[..text.find('§').unwrap()];
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let said = refusal(&text.replace('§', ""));
    assert!(
        said.starts_with(&format!("level.ron:{line}:{column}: ")) && said.contains(cause),
        "{line}:{column}: {said}"
    );
}

#[test]
fn the_frozen_sample_of_version_1_means_what_it_always_did() {
    let scene = frozen();
    assert_eq!(
        (scene.settings.gravity, scene.settings.frame_rate),
        (Some(Vec2::new(0.0, -640.0)), Some(30.0))
    );
    assert_eq!(
        [0, 1, 2, 31].map(|row| scene.matrix.rows[row]),
        [0b11, 0b101, 0b10, 0b10]
    );
    assert_eq!(scene.matrix.find("幽灵"), Some(Group(-1 << 31)));
    let player = find(&scene.nodes, "Player").unwrap();
    let body = player.body().unwrap();
    let collider = player.colliders().next().unwrap();
    assert_eq!(
        (body.kind, body.group, body.listens, body.velocity.x),
        (BodyType::Dynamic, Group(2), true, 64.0)
    );
    assert_eq!(
        (&collider.shape, collider.friction),
        (&ColliderShape::Circle { radius: 20.0 }, None)
    );
    assert_eq!(collider.handlers[0].when.other_group, Some(Group(4)));
    let masks = find(&scene.nodes, "Rig/Lamp")
        .unwrap()
        .colliders()
        .next()
        .unwrap()
        .masks;
    assert_eq!(
        (
            masks.group,
            masks.category,
            masks.contact_test,
            masks.collision
        ),
        (-1, 3, 0, 0x11)
    );
    let ray = Query::Ray {
        from: Vec2::ZERO,
        to: Vec2::new(0.0, -40.0),
        mode: RayMode::All,
        mask: 0b101,
    };
    assert_eq!(scene.probes[0].query, ray);
    assert_eq!(
        (
            scene.kinds[0].masks.category,
            scene.kinds[0].masks.contact_test
        ),
        (0x10, u32::MAX)
    );
}

#[test]
fn a_saved_scene_reads_back_the_same() {
    assert_eq!(read(&write(&frozen()), "saved.ron"), Ok(frozen()));
}

#[test]
fn defaults_are_left_out_and_groups_go_by_name() {
    assert_eq!(write(&Scene::default()), "(\n    version: 1,\n)\n");
    let text = write(&frozen());
    assert!(
        text.contains(r#"Body(group: "PLAYER", listens: true, velocity: (64, 0))"#),
        "{text}"
    );
    assert!(text.contains(r#"mask: "DEFAULT | COIN""#), "{text}");
    assert!(
        text.contains(r#"category: 0x3, collision: "WALL | BALL""#),
        "{text}"
    );
}

#[test]
fn the_manuals_example_reads() {
    let page = include_str!("../../../docs/scenes.md")
        .split("```")
        .nth(1)
        .unwrap();
    assert_eq!(
        read(page.trim_start_matches("ron"), "scenes.md")
            .unwrap()
            .nodes
            .len(),
        2
    );
}

#[test]
fn the_matrix_may_stand_after_the_nodes_that_use_it() {
    let scene = scene(
        r#"nodes: [(components: [Body(group: "SHOT")])],
        matrix: [(name: "SHOT", meets: ["DEFAULT"])]"#,
    );
    assert_eq!(scene.nodes[0].body().unwrap().group, Group(2));
    assert_eq!(scene.matrix.rows[..2], [0b11, 0b01]);
}

#[test]
fn faults_of_spelling_are_placed() {
    assert_placed(
        "friction: 0.8",
        "§fricton: 0.8",
        "there is no field \"fricton\"",
    );
    assert_placed(
        "kind: Static",
        "kind: §Fixed",
        "Static, Kinematic, Dynamic, Animated",
    );
    assert_placed("angle: 15,", "angle: 15, §angle: 20,", "given twice");
    assert_placed("angle: 15,", "angle: 15 §z: 1,", "comma");
    assert_placed("angle: 15", "angle: §\"15\"", "number");
    assert_placed("name: \"幽灵\",", "name: \"幽灵\"§，", "full-width");
    assert_placed("listens: true", "listens: §yes", "true or false");
    assert_placed("Circle(radius: 20)", "Circle(§)", "\"radius\" is missing");
    assert_placed("rules: \"creator\"", "rules: §\"unity\"", "creator-builtin");
}

#[test]
fn faults_of_meaning_are_placed() {
    assert_placed(
        "group: \"PLAYER\"",
        "group: §\"HERO\"",
        "no group or bit named \"HERO\"",
    );
    assert_placed(
        "\"幽灵\", accepts: [\"PLAYER\"]",
        "\"幽灵\", accepts: [§\"NOBODY\"]",
        "NOBODY",
    );
    assert_placed(
        "(name: \"COIN\")",
        "§(name: \"PLAYER\")",
        "an earlier group",
    );
    assert_placed(
        "connected: \"Rig\"",
        "connected: §\"Rug\"",
        "there is no node \"Rug\"",
    );
    assert_placed(
        "pinned_to: \"Player\"",
        "pinned_to: §\"Hero\"",
        "there is no node \"Hero\"",
    );
    assert_placed("[\"Coin\"]", "[§\"Gem\"]", "there is no prefab \"Gem\"");
    assert_placed("fixed_time_step: 0.02", "fixed_time_step: §0", "time step");
    assert_placed("category: 0x3", "category: §0x1FFFFFFFF", "32 bits");
    assert_placed("position: (480, 20)", "position: §(480, 1e200)", "limit");
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    for number in ["NaN", "inf", "-inf", "1e999"] {
        assert_placed("angle: 15", &format!("angle: §{number}"), "not finite");
    }
}

#[test]
fn a_newer_version_is_refused_for_being_newer() {
    assert_placed(
        "version: 1,",
        "version: §2, weather: Rain(drops: 5),",
        "Update Contact Lens",
    );
    assert!(refusal("(nodes: [])").contains("(version: 1"));
}

#[test]
fn an_unfinished_merge_is_named() {
    assert_placed(
        "    spawn_on_click",
        "§<<<<<<< HEAD\n    spawn_on_click",
        "merge conflict",
    );
}

#[test]
fn a_file_cut_off_anywhere_says_so() {
    let ends = FROZEN
        .trim_end()
        .char_indices()
        .map(|(at, _)| at)
        .step_by(7);
    let misread: Vec<_> = ends
        .map(|end| refusal(&FROZEN[..end]))
        .filter(|said| !said.contains("cut off"))
        .collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn nesting_is_read_up_to_its_limit() {
    let nested = |levels: usize| {
        format!(
            "(version: 1, nodes: [{}{}])",
            "(children: [".repeat(levels),
            "])".repeat(levels)
        )
    };
    let deepest = read(&nested(limits::NESTING), "level.ron").unwrap();
    assert_eq!(read(&write(&deepest), "saved.ron"), Ok(deepest));
    for levels in [limits::NESTING + 1, 100_000] {
        assert!(refusal(&nested(levels)).contains("limit of 100 levels"));
    }
}

#[test]
fn any_name_stays_text() {
    for name in [
        "",
        "a \"b\" \\ c",
        "行\n二\t\u{1b}[2J\u{0}",
        "'\u{301}🙂\u{202e}",
        "\"), (name: \"x",
    ] {
        let nodes = vec![Node {
            name: name.into(),
            ..Node::default()
        }];
        let scene = Scene {
            name: name.into(),
            nodes,
            ..Scene::default()
        };
        assert_eq!(read(&write(&scene), "saved.ron"), Ok(scene));
    }
}

#[test]
fn a_damaged_file_is_refused_with_a_place_or_read_as_a_scene_that_saves() {
    const SPARE: [&str; 20] = [
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'",
        "/*",
        "//",
        "r#\"",
        "-",
        "1e400",
        "0x",
        "None",
        "Some(",
        "é",
        "\\",
        "\n",
        "#![enable(unwrap_newtypes)]",
    ];
    let words: Vec<_> = FROZEN
        .split_inclusive([' ', '(', ')', '[', ']', ',', ':'])
        .collect();
    for seed in 0..fuzz_seeds(300) {
        let mut damaged = words.clone();
        let mut random = Rng::with_seed(seed);
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..damaged.len());
            let other = words[random.usize(..words.len())];
            match random.u8(..4) {
                0 => drop(damaged.remove(at)),
                1 => damaged[at] = other,
                2 => damaged.insert(at, other),
                _ => damaged.insert(at, SPARE[random.usize(..SPARE.len())]),
            }
        }
        match read(&damaged.concat(), "level.ron") {
            Ok(scene) => assert_eq!(read(&write(&scene), "saved.ron"), Ok(scene), "seed {seed}"),
            Err(why) => assert!(
                Language::English.say(&why).starts_with("level.ron:"),
                "seed {seed}: {why}"
            ),
        }
    }
}
