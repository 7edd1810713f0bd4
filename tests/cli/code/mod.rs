//! cocos2d-x and axmol projects: a small one of ours for each way that games are written.

mod cpp;
mod folders;
mod hostile;
mod lua;
mod mistakes;
mod patches;

use serde_json::Value;

use crate::support::{Ran, Scratch, contact_lens};

const GAME: &str = "Classes/Game.cpp";
const SCRIPT: &str = "src/game.lua";

struct Project(Scratch);

impl Project {
    /// For cocos2d-x 3.17, unless the files say otherwise.
    fn of(files: &[(&str, &str)]) -> Self {
        let scratch = Scratch::new();
        let engine = r#"{ "engine_version": "cocos2d-x-3.17.2" }"#;
        scratch.write(".cocos-project.json", engine);
        for (file, text) in files {
            scratch.write(file, text);
        }
        Self(scratch)
    }

    fn cpp(text: &str) -> Self {
        Self::of(&[(GAME, text)])
    }

    fn run(&self, subcommand: &str, arguments: &[&str]) -> Ran {
        contact_lens(&[&[subcommand, &self.0.path("")], arguments].concat())
    }

    fn kinds(&self) -> Value {
        self.run("kinds", &["--json"]).json()
    }

    fn rows(&self) -> Vec<String> {
        rows_of(&self.kinds())
    }

    /// Each as its severity, rule, line and message.
    fn findings(&self) -> Vec<String> {
        let checked = self.run("check", &["--json"]).json();
        let findings = checked["findings"].as_array().unwrap().iter();
        findings
            .map(|finding| {
                let [severity, rule, message] =
                    ["severity", "rule", "message"].map(|key| finding[key].as_str().unwrap());
                format!("{severity} {rule} {}: {message}", finding["line"])
            })
            .collect()
    }
}

/// Each kind as its name, then category, contactTest and collision in hexadecimal, and what else is
/// not the default. `*` is all bits, and `?` is unknown.
fn rows_of(listing: &Value) -> Vec<String> {
    let mut rows = Vec::new();
    for kind in listing["kinds"].as_array().unwrap() {
        let mut words = vec![kind["name"].as_str().unwrap().to_owned()];
        for mask in ["category", "contactTest", "collision"] {
            words.push(match kind[mask].as_u64() {
                None => "?".to_owned(),
                Some(0xffff_ffff) => "*".to_owned(),
                Some(mask) => format!("{mask:x}"),
            });
        }
        if kind["group"] != 0 {
            words.push(format!("group={}", kind["group"]));
        }
        if !kind["tag"].is_null() {
            words.push(format!("tag={}", kind["tag"]));
        }
        if kind["dynamic"] == false {
            words.push("still".to_owned());
        }
        for flag in ["sensor", "later", "unused"] {
            if kind[flag] == true {
                words.push(flag.to_owned());
            }
        }
        rows.push(words.join(" "));
    }
    rows
}
