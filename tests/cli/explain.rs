//! `explain` and `masks`, and the readers of what they and `trace` are given.

use serde_json::Value;

use crate::support::{Scratch, contact_lens};

const BULLETS: &str = "scenes/collisions/01-bullets.ron";

#[test]
fn the_first_gate_that_fails_is_named_with_its_fix() {
    let json = contact_lens(&["explain", BULLETS, "Player", "Bullet[0]", "--json"]).json();
    assert_eq!(
        (&json["collides"], &json["firstFailure"]["gate"]),
        (&false.into(), &"filter".into())
    );
    assert_eq!(
        json["fixes"][0]["fix"],
        "Tick PLAYER and BULLET in the matrix"
    );
    let json = contact_lens(&["explain", BULLETS, "Enemy[0]", "Bullet[0]", "--json"]).json();
    assert_eq!([&json["collides"], &json["notifies"]], [true, true]);
}

#[test]
fn an_unknown_node_is_refused_by_name() {
    let ran = contact_lens(&["explain", BULLETS, "Player", "Nobody"]);
    assert!(ran.code == 2 && ran.stderr.contains("Nobody"), "{ran:?}");
}

#[test]
fn masks_follow_the_rule_set() {
    let verdict = |rules: &str| {
        let json = contact_lens(&[
            "masks",
            "--rules",
            rules,
            "--a",
            "collision=0,contactTest=1",
            "--json",
        ])
        .json();
        ["aPushed", "bPushed", "notifies"].map(|key| json[key].as_bool().unwrap())
    };
    assert_eq!(verdict("cocos2d-x"), [false, false, false]);
    assert_eq!(verdict("cocos2d-x-documented"), [false, true, true]);
}

fn damaged(text: &str, random: &mut fastrand::Rng) -> String {
    let scraps = [
        "",
        "-",
        "<<",
        "99",
        "0x",
        "(",
        "[",
        "1e999",
        ",",
        "=",
        "\"",
        "~",
        "坦",
        "null",
        "|",
        "4294967296",
    ];
    let mut text = text.to_owned();
    for _ in 0..random.u8(1..4) {
        let at = text.floor_char_boundary(random.usize(..=text.len()));
        let end = text.ceil_char_boundary(at + random.usize(..4));
        text.replace_range(at..end, scraps[random.usize(..scraps.len())]);
    }
    text
}

#[test]
fn damaged_mask_specs_and_query_files_get_an_answer_or_a_reason() {
    let queries = r#"[{"frame": 1, "query": {"ray": [0, 40, 800, 0], "mode": "All", "mask": 3}},
        {"frame": 0, "query": {"aabb": [1, 2, 300, 40]}}, {"frame": 1, "query": {"point": [260, 70]}}]"#;
    let (scratch, mut codes) = (Scratch::new(), std::collections::BTreeSet::new());
    for seed in 0..std::env::var("FUZZ_SEEDS").map_or(60, |count| count.parse().unwrap()) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let spec = format!(
            "--a={}",
            damaged(
                "group=-1,category=0x1|1<<3,contactTest=~2,dynamic=true",
                random
            )
        );
        let ran = contact_lens(&["masks", &spec, "--json"]);
        assert!(
            (ran.code == 0 && ran.json()["collides"] != Value::Null)
                || (ran.code == 2 && ran.stderr.len() > 10),
            "{ran:?}"
        );
        let file = scratch.write("queries.json", damaged(queries, random));
        let traced = contact_lens(&["trace", BULLETS, "--frames", "1", "--queries", &file]);
        assert!(
            traced.code == 0 || (traced.code == 2 && traced.stderr.contains("queries.json")),
            "{traced:?}"
        );
        codes.extend([ran.code, traced.code]);
    }
    assert_eq!(codes.len(), 2);
}
