//! The order of the modules, as `docs/architecture.md` gives it.

use std::{fs, path::Path};

/// Each may use only those before it.
const ORDER: [&str; 21] = [
    "message",
    "home",
    "cores",
    "geometry",
    "physics",
    "rules",
    "scene",
    "creator",
    "cocos2dx",
    "frame",
    "simulation",
    "capture",
    "script",
    "timeline",
    "diagnose",
    "text",
    "recording",
    "attach",
    "workspace",
    "view",
    "app",
];

struct SourceFile {
    path: String,
    module: String,
    /// The names in its code, and the `::`, `{`, `}` and `,` between them.
    tokens: Vec<String>,
}

/// Without tests, which may reach upwards for their samples.
fn source_files() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let path = entry
            .path()
            .strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        let is_for_tests = ["tests", "samples", "harness"]
            .iter()
            .any(|word| path.contains(word));
        if !path.ends_with(".rs") || is_for_tests {
            continue;
        }
        let text = fs::read_to_string(entry.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let module = path.split(['/', '.']).next().unwrap().to_owned();
        files.push(SourceFile {
            path,
            module,
            tokens: tokens_of(code),
        });
    }
    assert!(files.len() > 300);
    files
}

fn tokens_of(code: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for line in code
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
    {
        let mut spaced = line.to_owned();
        for mark in ["::", "{", "}", ","] {
            spaced = spaced.replace(mark, &format!(" {mark} "));
        }
        let words = spaced
            .split(|character: char| !character.is_alphanumeric() && !"_:{},".contains(character));
        tokens.extend(
            words
                .map(|word| {
                    if word == "::" {
                        word
                    } else {
                        word.trim_end_matches(':')
                    }
                })
                .filter(|word| !word.is_empty())
                .map(str::to_owned),
        );
    }
    tokens
}

/// The top modules that follow `crate::`, alone or in a list.
fn modules_used(tokens: &[String]) -> Vec<&str> {
    let mut used = Vec::new();
    for (place, window) in tokens.windows(3).enumerate() {
        if window[..2] != ["crate", "::"] {
            continue;
        }
        if window[2] != "{" {
            used.push(window[2].as_str());
            continue;
        }
        let mut depth = 0;
        for pair in tokens[place + 2..].windows(2) {
            match pair[0].as_str() {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(pair[0].as_str(), "{" | ",") && pair[1] != "}" {
                used.push(pair[1].as_str());
            }
        }
    }
    used
}

/// `cli`, and the crate's root, come after all.
fn rank(module: &str) -> usize {
    match ORDER.iter().position(|known| *known == module) {
        Some(place) => place,
        None if ["cli", "lib", "main"].contains(&module) => ORDER.len(),
        None => panic!("{module} has no place in the order"),
    }
}

#[test]
fn imports_are_found_alone_and_in_lists() {
    let code = "use crate::{a::{B, c}, d::E,};\n// crate::f\nlet g: crate::h::I;";
    assert_eq!(modules_used(&tokens_of(code)), ["a", "d", "h"]);
}

#[test]
fn modules_depend_downward_only() {
    for file in source_files() {
        for used in modules_used(&file.tokens) {
            assert!(
                rank(used) <= rank(&file.module),
                "{} uses {used}",
                file.path
            );
        }
    }
}

#[test]
fn the_manual_lists_the_modules_in_that_order() {
    let manual = include_str!("../../docs/architecture.md");
    let places = ORDER.map(|module| manual.find(&format!("\n| `{module}`")).expect(module));
    assert!(places.is_sorted());
}

#[test]
fn those_that_only_look_never_name_what_steps_or_writes() {
    for file in source_files() {
        let mut banned = Vec::new();
        if ["diagnose", "text", "view", "app"].contains(&file.module.as_str()) {
            banned.extend([
                "Simulation",
                "Session",
                "Replay",
                "CaptureWriter",
                "NamedTempFile",
            ]);
        }
        if file.module != "app" {
            banned.extend(["egui", "macroquad"]);
        }
        for name in banned {
            assert!(
                !file.tokens.iter().any(|token| token == name),
                "{} names {name}",
                file.path
            );
        }
    }
}

/// A run's scripts move from thread to thread. See `impl Send for Scripts`.
#[test]
fn running_scripts_keep_nothing_with_their_thread() {
    for file in source_files() {
        let is_thread_local = |token: &String| token == "thread_local";
        assert!(
            !file.path.starts_with("script/running") || !file.tokens.iter().any(is_thread_local),
            "{}",
            file.path
        );
    }
}

#[test]
fn only_rules_knows_the_names_of_rule_sets() {
    let names = [
        "creator-builtin",
        "creator-documented",
        "cocos2d-x-3.4",
        "cocos2d-x-documented",
    ];
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in source_files()
        .into_iter()
        .filter(|file| file.module != "rules")
    {
        let text = fs::read_to_string(root.join(&file.path)).unwrap();
        for name in names {
            assert!(
                !text.contains(&format!("\"{name}\"")),
                "{} names {name}",
                file.path
            );
        }
    }
}

#[test]
fn the_third_party_notices_are_of_the_locked_dependencies() {
    let read =
        |file: &str| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
    let [manifest, lock, notices] = ["Cargo.toml", "Cargo.lock", "THIRD-PARTY.txt"].map(read);
    let (_, from_dependencies) = manifest.split_once("\n[dependencies]\n").unwrap();
    for line in from_dependencies
        .lines()
        .take_while(|line| !line.is_empty())
    {
        let (name, _) = line.split_once(' ').unwrap();
        let start = format!("name = \"{name}\"\nversion = \"");
        let mut versions = lock
            .split(&start)
            .skip(1)
            .filter_map(|rest| rest.split('"').next());
        let is_listed =
            versions.any(|version| notices.contains(&format!("\n  {name} {version}\n")));
        assert!(is_listed, "{name}: run packaging/notices.sh");
    }
}
