//! All that each panel says about one small scene.

use super::{pair, why_nodes, words};
use crate::{
    diagnose::{kinds::Proposal, pairs::Wish},
    rules::RuleSet,
    scene::Edit,
    view::groups::{
        BitGrid, ChangeList, KindForm, MaskField, MaskWorking, Preview, rule_set_rows,
        why_candidate_label, why_candidates,
    },
    workspace::samples::{Shooter, with_scene},
};

const HERO_AND_COIN: &str = r#"rules: "cocos2d-x", bit_names: {0: "HERO"}, kinds: [
    (name: "Hero", masks: (category: 1, contact_test: 2, collision: 5)),
    (name: "Coin", masks: (category: 2, contact_test: 1)),
]"#;

#[test]
fn rules_lists_every_set_and_marks_the_one_in_use() {
    let rows = rule_set_rows(RuleSet::COCOS2DX_3_4);
    let lines = rows.each_ref().map(|row| {
        let mark = if row.is_in_use { 'x' } else { ' ' };
        format!("({mark}) {}: {}", row.title, row.option)
    });
    let expected = [
        "( ) Creator 3.8: --rules creator",
        "( ) Creator 3.8, builtin: --rules creator-builtin",
        "( ) Creator, as the tutorial says: --rules creator-documented",
        "( ) cocos2d-x 3.17: --rules cocos2d-x",
        "(x) cocos2d-x 3.4: --rules cocos2d-x-3.4",
        "( ) cocos2d-x, as the tutorial says: --rules cocos2d-x-documented",
    ];
    assert_eq!(lines, expected);
    assert_eq!(
        rows[4].summary.to_string(),
        "As 3.17, but there are no sensors, two bodies that are not dynamic never notify, \
         and ignore() works only if preSolve also returns false."
    );
}

#[test]
fn changes_parts_what_saving_writes_from_what_is_left_to_do() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    let shot = workspace.kind("Shot", "PLAYER");
    workspace.send(Preview::moving(&workspace, shot, workspace.group("DEFAULT")).proposal);
    workspace.send(Proposal::of_cells([([0, 2], true)]));
    workspace.send(Edit::SetActive {
        node: "Wall".into(),
        active: false,
    });
    let list = ChangeList::of(&workspace);
    let mut lines: Vec<String> = list.as_text().lines().map(str::to_owned).collect();
    lines.insert(list.to_save.len(), list.by_hand_title.to_string());
    let expected = [
        "Collision matrix: tick DEFAULT with ENEMY",
        "Shot.prefab, Shot#0: group from PLAYER to DEFAULT",
        "Shot.prefab, the body of Shot: group from PLAYER to DEFAULT",
        "To do by hand",
        "Wall: set Node > Active to false (was true)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_kind_has_a_field_for_each_property_that_can_be_saved() {
    let shooter = Shooter::copy();
    let workspace = shooter.open(1);
    let form = KindForm::of(&workspace, workspace.kind("Shot", "PLAYER"));
    let lines: Vec<String> = form
        .fields
        .iter()
        .map(|field| format!("{:?}", field.value))
        .collect();
    let expected = [
        "Group(Group(2))",
        "Type(Kinematic)",
        "Listens(true)",
        "Bullet(false)",
        "Sensor(true)",
        "Density(1.0)",
        "Friction(0.2)",
        "Restitution(0.0)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn bits_shows_each_kinds_bits_and_what_each_pair_does() {
    let (workspace, _home) = with_scene(HERO_AND_COIN);
    let grid = BitGrid::of(workspace.scene());
    let names: Vec<&str> = grid.columns.iter().map(|column| &*column.name).collect();
    let mut lines = vec![names.join(", ")];
    for (row, kind) in grid.kinds.iter().enumerate() {
        let mut line = kind.name.clone();
        for field in MaskField::ALL {
            line += " ";
            for column in &grid.columns {
                line += if grid.is_set(row, field, column) {
                    "x"
                } else {
                    "."
                };
            }
        }
        for other in 0..grid.kinds.len() {
            line += &format!(" {}", grid.results.get(row, other).name());
        }
        lines.push(line);
    }
    let expected = [
        "HERO, Coin, bit 2, bit 3, the rest",
        "Hero x.... .x... x.x.. push callback",
        "Coin .x... x.... xxxxx callback push",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn bits_works_a_pair_out_by_its_four_ands() {
    let (workspace, _home) = with_scene(HERO_AND_COIN);
    let working = MaskWorking::of(&BitGrid::of(workspace.scene()), [0, 1]);
    let mut lines = vec![working.headline.to_string()];
    lines.extend(working.under_counterpart.map(|note| note.to_string()));
    for test in &working.tests {
        let mark = if test.passes { '+' } else { '-' };
        lines.push(format!("{mark} {}: {}", test.code, test.values));
    }
    lines.extend(working.reasons.iter().map(ToString::to_string));
    let expected = [
        "When Hero and Coin overlap, callbacks fire, but nothing is pushed.",
        "Under \"cocos2d-x, as the tutorial says\": they push, and callbacks fire.",
        "- Hero.collision & Coin.category: 0x05 & Coin = 0x00",
        "+ Coin.collision & Hero.category: 0xFFFFFFFF & HERO = HERO",
        "+ Hero.contactTest & Coin.category: Coin & Coin = Coin",
        "+ Coin.contactTest & Hero.category: HERO & HERO = HERO",
        "The collision masks let them pass through: Hero.collision 0x5 & Coin.category 0x2 = 0x0; \
         Coin.collision 0xffffffff & Hero.category 0x1 = 0x1.",
        "The contactTest masks ask for callbacks: Hero.contactTest 0x2 & Coin.category 0x2 = 0x2; \
         Coin.contactTest 0x1 & Hero.category 0x1 = 0x1.",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn why_gives_the_answer_its_fixes_and_every_gate() {
    let (workspace, _home) = pair("creator", ["", ""], ["kind: Static", ""]);
    let view = why_nodes(&workspace, Some(Wish::BOTH));
    let mut lines = vec![view.headline.to_string()];
    for remark in view.details.iter().chain(&view.notes).chain(&view.advice) {
        lines.push(remark.to_string());
    }
    for offer in &view.offers {
        lines.push(format!("Fix: {}", offer.title));
        lines.extend(words(&offer.lines));
    }
    for check in &view.checks {
        let mark = if check.stops.is_some() { '-' } else { '+' };
        lines.push(format!("{mark} {}", check.detail));
    }
    let expected = [
        "When A and B overlap, they push, with no callbacks.",
        "Neither body has enabledContactListener on. It is off by default.",
        "Fix: Turn on enabledContactListener for A",
        "Fix: Turn on enabledContactListener for B",
        "+ Both are active and enabled.",
        "+ Each has its own body.",
        "+ A is Dynamic, and B is Static.",
        "+ No joint keeps them apart.",
        "+ DEFAULT and DEFAULT are ticked in the collision matrix.",
        "+ Their boxes in the AABB tree overlap.",
        "+ Their shapes overlap.",
        "+ Neither is a sensor.",
        "+ At least one is awake.",
        "- Neither body has enabledContactListener on. It is off by default.",
        "- No handler, and no script on these nodes, subscribes to their callbacks.",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn why_can_be_asked_about_prefabs_and_nodes_that_have_a_collider() {
    let shooter = Shooter::copy();
    let workspace = shooter.open(1);
    let found = why_candidates(&workspace, "RAID");
    let labels: Vec<String> = found
        .iter()
        .map(|item| why_candidate_label(&workspace, item))
        .collect();
    assert_eq!(labels, ["Raider · prefab", "Raider · ENEMY"]);
}
