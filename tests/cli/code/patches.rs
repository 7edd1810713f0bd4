//! A fix is a diff against the user's own lines, and gives what it promises.

use std::fs;

use serde_json::Value;

use super::{GAME, Project, SCRIPT};

/// Applies the first fix that gives a callback, checks that it does, and gives its new lines.
#[track_caller]
fn lines_of_fix(file: &str, source: &str) -> Vec<String> {
    let project = Project::of(&[(file, source)]);
    let ask = || project.run("explain", &["Hero", "Coin", "--json"]).json();
    let answer = ask();
    assert_eq!(answer["notifies"], false);
    let gives_callback = |fix: &&Value| fix["gives"] == "callback" || fix["gives"] == "both";
    let mut fixes = answer["fixes"].as_array().unwrap().iter();
    let diff = fixes.find(gives_callback).unwrap()["diff"]
        .as_str()
        .unwrap();
    assert_eq!(fs::read_to_string(project.0.path(file)).unwrap(), source);

    let patch = diffy::Patch::from_str(diff).unwrap();
    project.0.write(file, diffy::apply(source, &patch).unwrap());
    assert_eq!(ask()["notifies"], true, "{diff}");
    let added = diff
        .lines()
        .skip(2)
        .filter_map(|line| line.strip_prefix('+'));
    added.map(|line| line.trim().to_owned()).collect()
}

fn cpp(constants: &str, [hero, coin]: [&str; 2], line: &str) -> String {
    format!(
        "{constants}
void addHero() {{
    auto body = PhysicsBody::createCircle(1);
    body->setCategoryBitmask({hero});
    {line}
}}
void addCoin() {{
    auto body = PhysicsBody::createCircle(1);
    body->setCategoryBitmask({coin});
    body->setContactTestBitmask({hero});
}}
"
    )
}

const DEFINES: &str = "#define HERO 1\n#define COIN 2\n#define WALL 4";

#[test]
fn a_bit_is_added_by_the_name_of_its_constant() {
    let line = "body->setContactTestBitmask(WALL); // walls";
    assert_eq!(
        lines_of_fix(GAME, &cpp(DEFINES, ["HERO", "COIN"], line)),
        ["body->setContactTestBitmask(WALL | COIN); // walls"]
    );
}

#[test]
fn a_member_of_a_scoped_enum_gets_its_cast() {
    let constants = "enum class Is { Hero = 1, Coin = 2, Wall = 4 };";
    let line = "body->setContactTestBitmask((int)Is::Wall);";
    let source = cpp(constants, ["(int)Is::Hero", "(int)Is::Coin"], line);
    assert_eq!(
        lines_of_fix(GAME, &source),
        ["body->setContactTestBitmask((int)Is::Wall | static_cast<int>(Is::Coin));"]
    );
}

#[test]
fn a_mask_that_was_the_default_gets_a_line() {
    assert_eq!(
        lines_of_fix(GAME, &cpp(DEFINES, ["HERO", "COIN"], "")),
        ["body->setContactTestBitmask(COIN);"]
    );
}

#[test]
fn a_helpers_argument_is_changed_where_it_is_given() {
    let source = format!(
        "{DEFINES}
void make(int own, int others) {{
    auto body = PhysicsBody::createCircle(1);
    body->setCategoryBitmask(own);
    body->setContactTestBitmask(others);
}}
void addHero() {{ make(HERO, WALL); }}
void addCoin() {{ make(COIN, HERO); }}
"
    );
    assert_eq!(
        lines_of_fix(GAME, &source),
        ["void addHero() { make(HERO, WALL | COIN); }"]
    );
}

#[test]
fn a_line_that_serves_both_kinds_gets_the_bits_of_both() {
    let source = format!(
        "{DEFINES}
void make(int own) {{
    auto body = PhysicsBody::createCircle(1);
    body->setCategoryBitmask(own);
    body->setContactTestBitmask(WALL);
}}
void addHero() {{ make(HERO); }}
void addCoin() {{ make(COIN); }}
"
    );
    assert_eq!(
        lines_of_fix(GAME, &source),
        ["body->setContactTestBitmask(WALL | HERO | COIN);"]
    );
}

#[test]
fn a_fix_that_rewrites_every_kind_comes_after_one_to_the_two() {
    let makers = ["Hero", "Coin", "Wall", "Bat", "Fish"]
        .map(|name| format!("void add{name}() {{ auto body = PhysicsBody::createCircle(1); }}\n"));
    let project = Project::cpp(&makers.concat());
    let answer = project.run("explain", &["Hero", "Coin", "--json"]).json();
    let fixes = answer["fixes"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(fixes.iter().map(|fix| &fix["fix"])),
        [
            "Change the masks of Hero, Coin",
            "Change the masks of 5 kinds"
        ]
    );
}

#[test]
fn lua_gets_lua() {
    let source = "local HERO, COIN, WALL = 1, 2, 4
function addHero()
    local body = cc.PhysicsBody:createCircle(1)
    body:setCategoryBitmask(HERO)
    body:setContactTestBitmask(WALL)
end
function addCoin()
    local body = cc.PhysicsBody:createCircle(1)
    body:setCategoryBitmask(COIN)
    body:setContactTestBitmask(HERO)
end
";
    assert_eq!(
        lines_of_fix(SCRIPT, source),
        ["body:setContactTestBitmask(WALL + COIN)"]
    );
}
