//! The Findings panel, as text.

use super::*;
use crate::{
    diagnose::findings::{Finding, Patch, Rule, Severity},
    message::Message,
    text::{Language, StoredText},
    workspace::{
        Workspace,
        samples::{Shooter, wait, with_scene},
    },
};

const HEALTH: &str = "assets/scripts/Health.ts";

/// Two handlers on bodies that don't listen, and two walls with no body.
const MISTAKES: &str = r#"nodes: [
    (name: "Ball", components: [Body(listens: false), Collider(shape: Circle(radius: 8),
        handlers: [(on: Begin, then: [Count("hits", 1)])])]),
    (name: "Coin", position: (0, 100), components: [Body(listens: false),
        Collider(shape: Circle(radius: 8), handlers: [(on: Begin, then: [Count("hits", 1)])])]),
    (name: "Left", position: (-100, 0), components: [Collider(shape: Box(size: (8, 8)))]),
    (name: "Right", position: (100, 0), components: [Collider(shape: Box(size: (8, 8)))]),
]"#;

/// Each row, with its words cut to about what the panel has room for.
fn rows(workspace: &Workspace, options: &ListOptions) -> Vec<String> {
    let mut lines = Vec::new();
    for row in FindingList::of(workspace, options).rows {
        lines.push(match row {
            ListRow::Group(group) => {
                let caret = if group.is_open { "v" } else { ">" };
                format!("{caret} {} ({}) {}", group.title, group.count, group.names)
            }
            ListRow::Finding(row) => {
                let title = row.title.unwrap_or_default();
                let words = row.words.without_middle(26, 0);
                let mark = if row.is_out_of_date {
                    " (out of date)"
                } else {
                    ""
                };
                format!("{title}| {words} ×{} |{}{mark}", row.repeats, row.place)
            }
        });
    }
    lines
}

fn all_rows(workspace: &Workspace) -> Vec<String> {
    rows(workspace, &ListOptions::default())
}

fn badge_text(workspace: &Workspace) -> Option<String> {
    FindingsBadge::of(workspace).map(|badge| badge.text)
}

fn syntax_errors(workspace: &Workspace) -> Vec<String> {
    let notices = SyntaxNotice::all(workspace).into_iter();
    notices
        .map(|notice| {
            format!(
                "{}: {}. {}",
                notice.title,
                notice.fault.marked(),
                notice.consequence
            )
        })
        .collect()
}

#[test]
fn a_sound_scene_has_no_rows_and_no_badge() {
    let (workspace, _home) = with_scene("");
    assert!(all_rows(&workspace).is_empty());
    assert_eq!(badge_text(&workspace), None);
}

#[test]
fn findings_of_one_rule_are_grouped_and_the_gravest_come_first() {
    let (workspace, _home) = with_scene(MISTAKES);
    let expected = [
        "v Listener is off (2) Ball, Coin",
        "| Ball has a contact handler… ×1 |",
        "| Coin has a contact handler… ×1 |",
        "No body| A collider with no body is… ×2 |Left",
    ];
    assert_eq!(all_rows(&workspace), expected);
    assert_eq!(badge_text(&workspace).unwrap(), "2 findings");

    let mut options = ListOptions::default();
    let list = FindingList::of(&workspace, &options);
    let ListRow::Group(group) = &list.rows[0] else {
        panic!("no group")
    };
    options.toggle(group);
    assert_eq!(
        rows(&workspace, &options),
        ["> Listener is off (2) Ball, Coin", expected[3]]
    );
}

#[test]
fn the_list_is_searched_and_filtered_and_the_counts_stay() {
    let (workspace, _home) = with_scene(MISTAKES);
    let mut options = ListOptions::default();
    options.filter.search = " listener-off COIN ".to_owned();
    assert_eq!(
        rows(&workspace, &options),
        ["Listener is off| Coin has a contact handler… ×1 |"]
    );
    options.filter.hidden.insert(Severity::Error);
    let list = FindingList::of(&workspace, &options);
    assert!(list.rows.is_empty());
    assert_eq!(list.counts.of(Severity::Error), 2);
}

#[test]
fn only_the_fix_of_a_real_fault_stands_out_and_it_takes_its_row_away() {
    let (mut workspace, _home) = with_scene(MISTAKES);
    let button = |index: usize| {
        FindingDetails::of(&workspace.findings.on_show[index], &workspace)
            .fix_button
            .unwrap()
    };
    assert!(button(0).stands_out && button(0).refusal.is_none());
    assert!(!button(2).stands_out);
    let edits = [button(0).edit.clone(), button(1).edit.clone()];
    for edit in edits {
        workspace.send(edit);
    }
    assert_eq!(all_rows(&workspace).len(), 1);
    assert_eq!(badge_text(&workspace).unwrap(), "1 note");
}

#[test]
fn rows_that_begin_alike_begin_where_they_differ_in_a_recording_too() {
    let (mut workspace, _home) = with_scene("");
    for what in [msg!("version-spin"), msg!("version-sync")] {
        let message = msg!("finding-version", version = "3.6.0", what = what);
        let stored = StoredText::of(&message).into_message();
        workspace.findings.on_show.push(Finding::new(
            Rule::EngineVersion,
            stored,
            msg!("advice-none"),
        ));
    }
    assert_eq!(all_rows(&workspace), ["> Another version (2) "]);
    let mut options = ListOptions::default();
    options.filter.search = "3.6".to_owned();
    let expected = [
        "| …a saved angular velocity … ×1 |",
        "| …a node's move reaches its… ×1 |",
    ];
    assert_eq!(rows(&workspace, &options)[1..], expected);

    Language::Chinese.make_current();
    let in_chinese = rows(&workspace, &options);
    assert!(
        in_chinese[1].starts_with("| …") && !in_chinese[1].contains("3.6"),
        "{in_chinese:?}"
    );
}

#[test]
fn backticks_mark_code_but_not_in_what_is_quoted_from_a_script() {
    let stored = |message: &Message| StoredText::of(message).into_message();
    let advice = msg!("advice-pass-this");
    for message in [&advice, &stored(&advice)] {
        assert_eq!(
            Prose::of(message).marked(),
            "Pass ‹this› as the third argument of on."
        );
    }
    let late = msg!(
        "finding-call-late",
        name = "Ice",
        code = "f(`a`)",
        callback = "END"
    );
    assert_eq!(
        Prose::in_full(&late).marked(),
        "Ice: ‹f(`a`)› comes too late. In END the impact has been worked out already."
    );
    let quoting = msg!("finding-unsimulated-api", api = "load(`a${b}`)");
    assert_eq!(
        Prose::of(&quoting).marked(),
        "A script uses load(`a${b}`), which does nothing here."
    );
    assert_eq!(
        Prose::with_code("`a` and ` alone").marked(),
        "‹a› and ` alone"
    );
    assert_eq!(
        Prose::with_code("坦克 `code` 结束")
            .without_middle(4, 4)
            .marked(),
        "坦克 ‹c›…‹e› 结束"
    );
}

#[test]
fn a_syntax_error_is_told_and_leaves_its_scripts_findings_as_out_of_date() {
    let shooter = Shooter::with_mistake();
    let mut workspace = shooter.open(2);
    let row = "Event never comes| Health subscribes to BEGIN… ×1 |line 8";
    assert_eq!(all_rows(&workspace), [row]);
    let save = |workspace: &mut Workspace, old: &str, new: &str| {
        shooter.replace(HEALTH, old, new);
        wait(workspace, |workspace| {
            let file = workspace.findings.knowledge.library.reading.file(HEALTH);
            file.is_some_and(|file| file.text.contains(new)) && !workspace.findings.is_busy()
        });
    };

    // The second slip must not take what the first has kept.
    for (old, new) in [("this.hits++;", "count(1 2);"), ("1 2", "3 4")] {
        save(&mut workspace, old, new);
        let expected = "Syntax error in Health.ts, line 12: Expected ‹,› or ‹)› but found ‹decimal›. \
            The script cannot run or be checked. What reading it found before is marked out of date.";
        assert_eq!(syntax_errors(&workspace), [expected]);
        assert_eq!(all_rows(&workspace), [format!("{row} (out of date)")]);
    }

    save(&mut workspace, "count(3 4);", "this.hits += 2;");
    assert!(syntax_errors(&workspace).is_empty());
    assert_eq!(all_rows(&workspace), [row]);
}

#[test]
fn a_script_that_was_never_read_is_said_to_be_unchecked() {
    let shooter = Shooter::copy();
    shooter.replace(HEALTH, "this.hits++;", "this.hits = ;");
    let workspace = shooter.open(2);
    let expected = "Syntax error in Health.ts, line 12: Unexpected token. \
        The script cannot run or be checked, so its findings are missing.";
    assert_eq!(syntax_errors(&workspace), [expected]);
    assert!(all_rows(&workspace).is_empty());
}

#[test]
fn a_slight_syntax_error_is_told_too_and_its_script_is_still_checked() {
    let shooter = Shooter::with_mistake();
    shooter.replace(HEALTH, "this.hits++;", "const hits; this.hits++;");
    let workspace = shooter.open(2);
    let expected = "Syntax error in Health.ts, line 12: Missing initializer in const declaration. \
        The script cannot run.";
    assert_eq!(syntax_errors(&workspace), [expected]);
    assert_eq!(
        all_rows(&workspace),
        ["Event never comes| Health subscribes to BEGIN… ×1 |line 8"]
    );
}

#[test]
fn a_fix_in_one_place_copies_its_lines_and_one_in_several_the_whole_script() {
    let before = "import { a } from 'cc';\nconst near = 1;\n    far();\n";
    let view_of = |after: &str| PatchView::of(&Patch::between(HEALTH, before, after.to_owned()));

    let one = view_of("import { a } from 'cc';\nconst near = 1;\n    far(b);\n");
    assert_eq!(
        (&*one.copy_button, &*one.copied),
        ("Copy the new lines", "    far(b);")
    );

    let after = "import { a, b } from 'cc';\nconst near = 1;\n    far(b);\n";
    let several = view_of(after);
    assert_eq!(
        (&*several.copy_button, &*several.copied),
        ("Copy the whole script", after)
    );
    assert_eq!(several.rows[2], PatchRow::New("far(b);".to_owned()));
}
