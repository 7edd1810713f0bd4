//! Each rule fires on a game that misbehaves. Once its advice is followed, the game behaves and the
//! finding is gone.
//!
//! Where a finding comes with lines of code, those very lines are put in the file. Advice that is
//! only words is followed by hand, in the case's `«wrong¦right»`.

mod bodies;
mod callbacks;
mod projects;
mod queries;
mod scenery;
mod sound;

use std::{collections::BTreeSet, fs};

use serde_json::Value;

use crate::{
    cases::{Case, version},
    support::{Ran, Scratch, contact_lens},
};

const FRAMES: &str = "60";

/// That code is not run, so these have their cases in `code::mistakes`.
const RULES_OF_CPP_AND_LUA: [&str; 5] = [
    "handler-returns-nothing",
    "handler-tests-impossible",
    "listener-never-called",
    "mask-call-no-effect",
    "masks-filter-nothing",
];

#[derive(Clone, Copy)]
struct Advice {
    case: Case<'static>,
    /// JavaScript that is true near the end of the run if the game has behaved. `t` is the ball's
    /// component, and `at(path)` a node's place in the world.
    behaves: &'static str,
    /// Beside the scene and the script. They may have a `«wrong¦right»` too.
    files: &'static [(&'static str, &'static str)],
}

const fn advice(rule: &'static str, members: &'static str, behaves: &'static str) -> Advice {
    let scene = &[];
    Advice {
        case: Case {
            rule,
            scene,
            members,
        },
        behaves,
        files: &[],
    }
}

impl Advice {
    const fn with(mut self, scene: &'static [(&'static str, &'static str)]) -> Self {
        self.case.scene = scene;
        self
    }

    const fn with_files(mut self, files: &'static [(&'static str, &'static str)]) -> Self {
        self.files = files;
        self
    }

    fn has_twin(self) -> bool {
        let texts = self
            .case
            .scene
            .iter()
            .chain(self.files)
            .map(|(_, text)| *text);
        texts
            .chain([self.case.members])
            .any(|text| text.contains('«'))
    }
}

struct Game {
    scratch: Scratch,
    scene: String,
}

impl Game {
    fn new(advice: Advice, is_broken: bool) -> Self {
        let scratch = Scratch::new();
        let scene = advice.case.write(&scratch, is_broken);
        let judge = r#"nodes: [(name: "Judge", components: [Script(file: "assets/Judge.ts")]),"#;
        scratch.write(
            "a.ron",
            fs::read_to_string(&scene)
                .unwrap()
                .replacen("nodes: [", judge, 1),
        );
        let judge = format!(
            "import {{ _decorator, Component, find }} from 'cc';
            const at = (path) => find(path)?.worldPosition;
            @_decorator.ccclass('Judge') export class Judge extends Component {{
                frame = 0;
                onLoad() {{ this.t = find('Level/Ball').getComponent('Test'); }}
                update() {{ const t = this.t; if (++this.frame === 58) console.log('behaves', !!({})); }}
            }}",
            advice.behaves
        );
        scratch.write("assets/Judge.ts", judge);
        for (file, text) in advice.files {
            scratch.write(file, version(text, is_broken));
        }
        Self { scratch, scene }
    }

    fn run(&self, subcommand: &[&str]) -> Ran {
        let input = self.scratch.path("input.json");
        let mut arguments = [subcommand, &[&self.scene, "--frames", FRAMES, "--scripts"]].concat();
        if fs::exists(&input).unwrap() {
            arguments.extend(["--input", &input]);
        }
        contact_lens(&arguments)
    }

    fn findings(&self) -> Vec<Value> {
        self.run(&["check", "--json"]).json()["findings"]
            .as_array()
            .unwrap()
            .clone()
    }

    fn behaves(&self) -> bool {
        let records = self.run(&["trace"]).json_lines();
        records
            .iter()
            .any(|record| record["text"] == "behaves true")
    }

    /// As a user would, by the lines that `check` gives.
    fn apply(&self, patch: &Value) {
        let file = patch["file"].as_str().unwrap();
        let text = fs::read_to_string(self.scratch.path(file)).unwrap();
        let mut lines: Vec<_> = text.lines().collect();
        let texts =
            |lines: &Value| -> Vec<String> { serde_json::from_value(lines.clone()).unwrap() };
        let changes = patch["changes"].as_array().unwrap();
        let changes: Vec<_> = changes
            .iter()
            .map(|change| {
                (
                    &change["line"],
                    texts(&change["old"]),
                    texts(&change["new"]),
                )
            })
            .collect();
        for (line, old, new) in changes.iter().rev() {
            let start = line.as_u64().unwrap() as usize - 1;
            let taken: Vec<_> = lines
                .splice(start..start + old.len(), new.iter().map(String::as_str))
                .collect();
            assert_eq!(taken, *old);
        }
        self.scratch.write(file, lines.join("\n"));
    }

    /// What is still wrong with a game that should be sound.
    fn fault(&self, rule: &str) -> Option<String> {
        let mut found = self.findings();
        found.retain(|finding| finding["rule"] == rule || finding["severity"] != "note");
        let script = fs::read_to_string(self.scratch.path("assets/Test.ts")).unwrap();
        if !found.is_empty() {
            return Some(format!("still has {found:?}\n{script}"));
        }
        if !self.behaves() {
            return Some(format!("still misbehaves\n{script}"));
        }
        None
    }
}

fn fault_of(advice: Advice) -> Option<String> {
    let rule = advice.case.rule;
    let broken = Game::new(advice, true);
    let found = broken.findings();
    let Some(finding) = found.iter().find(|finding| finding["rule"] == rule) else {
        return Some(format!("does not fire: {found:?}"));
    };
    let is_other_alarm = |other: &&Value| other["rule"] != rule && other["severity"] != "note";
    if let Some(other) = found.iter().find(is_other_alarm) {
        return Some(format!("one cause has a second finding: {other}"));
    }
    if broken.behaves() {
        return Some("behaves, although it is broken".to_owned());
    }
    if !finding["patch"].is_null() {
        broken.apply(&finding["patch"]);
        if let Some(fault) = broken.fault(rule) {
            return Some(format!("with its patch, {fault}"));
        }
    } else if !advice.has_twin() {
        return Some(format!("has no patch: {finding}"));
    }
    if advice.has_twin() {
        Game::new(advice, false).fault(rule)
    } else {
        None
    }
}

fn assert_none(all: &[Advice], fault_of: impl Fn(Advice) -> Option<String>) {
    let mut faults = Vec::new();
    for &advice in all {
        if let Some(fault) = fault_of(advice) {
            faults.push(format!(
                "{} ({}): {fault}",
                advice.case.rule, advice.behaves
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn advice_on_callbacks_works() {
    assert_none(callbacks::ALL, fault_of);
}

#[test]
fn advice_on_bodies_works() {
    assert_none(bodies::ALL, fault_of);
}

#[test]
fn advice_on_queries_works() {
    assert_none(queries::ALL, fault_of);
}

#[test]
fn advice_on_projects_and_versions_works() {
    assert_none(projects::ALL, fault_of);
}

#[test]
fn a_sound_game_that_looks_like_a_mistake_behaves_and_is_left_alone() {
    assert_none(sound::ALL, |advice| {
        Game::new(advice, false).fault(advice.case.rule)
    });
}

#[test]
fn what_has_done_no_harm_or_is_not_the_games_fault_is_only_a_note() {
    assert_none(sound::WITH_NOTE, |advice| {
        let game = Game::new(advice, false);
        let found = game.findings();
        let is_told = found
            .iter()
            .any(|finding| finding["rule"] == advice.case.rule);
        let is_quiet = found.iter().all(|finding| finding["severity"] == "note");
        (!is_told || !is_quiet || !game.behaves()).then_some(format!("{found:?}"))
    });
}

#[test]
fn every_rule_of_the_manual_has_a_case() {
    let manual = fs::read_to_string("docs/findings.md").unwrap();
    let listed: BTreeSet<_> = manual
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('`').next())
        .collect();
    let all = [callbacks::ALL, bodies::ALL, queries::ALL, projects::ALL].concat();
    // That one needs a project of Creator's own, and has its test in `projects`.
    let tested = all
        .iter()
        .map(|advice| advice.case.rule)
        .chain(["settings-missing"])
        .chain(RULES_OF_CPP_AND_LUA)
        // A halted run never gets to show how it behaves. Its cases are in `runaway`.
        .chain(["runaway"]);
    assert_eq!(listed, tested.collect());
}
