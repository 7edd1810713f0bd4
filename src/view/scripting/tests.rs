//! The Source, Console and Scripts panels, as text.

use std::sync::Arc;

use tempfile::TempDir;

use super::{ScriptList, ScriptSwitch, SourceView};
use crate::{
    script::reading::Reading,
    view::Palette,
    workspace::{
        Source, Workspace,
        findings::Knowledge,
        samples::{Shooter, opened},
        scripting::Command,
    },
};

const PALETTE: &Palette = &Palette::DARK;
const HEALTH: &str = "assets/scripts/Health.ts";

fn switch_text(switch: &ScriptSwitch) -> &'static str {
    match (switch.is_on, &switch.refusal) {
        (_, Some(_)) => "[greyed]",
        (true, None) => "[x]",
        (false, None) => "[ ]",
    }
}

/// The header, and then the line that was asked for with its notes.
fn source_text(workspace: &Workspace) -> Vec<String> {
    let source = match SourceView::of(workspace) {
        Ok(source) => source,
        Err(why) => return vec![why.to_string()],
    };
    let header = source.header(source.wanted_line, PALETTE);
    let copy = if header.path_on_disk.is_some() {
        " [copy]"
    } else {
        ""
    };
    let mut lines = vec![format!(
        "{}{copy} {}",
        header.title,
        switch_text(&header.switch)
    )];
    lines.extend(
        header
            .verdicts
            .into_iter()
            .map(|verdict| verdict.text.marked()),
    );
    let line = source.line(source.wanted_line, PALETTE);
    lines.push(format!("{}|{}", line.number, line.code()));
    lines.extend(
        line.notes
            .iter()
            .map(|note| format!("{:?}: {}", note.kind, note.text.marked())),
    );
    lines
}

/// The one in the Source panel ends with `<`.
fn list_text(workspace: &Workspace, search: &str) -> Vec<String> {
    let list = match ScriptList::of(workspace, search) {
        Ok(list) => list,
        Err(why) => return vec![why.to_string()],
    };
    let mut lines = Vec::new();
    for index in 0..list.row_count() {
        let row = list.row(index);
        let mark = if row.is_shown { " <" } else { "" };
        lines.push(format!("{} {}{mark}", switch_text(&row.switch), row.name));
    }
    lines
}

fn show(workspace: &mut Workspace, file: &str, line: u32) {
    workspace.apply(Command::Show(file.to_owned(), line).into());
}

#[test]
fn a_line_has_its_findings_in_the_margin() {
    let shooter = Shooter::with_mistake();
    let mut workspace = shooter.open(2);
    assert_eq!(
        source_text(&workspace),
        ["Click a file:line anywhere, or a name in the Scripts panel, to see the code."]
    );
    show(&mut workspace, HEALTH, 8);
    let expected = [
        "Health.ts:8 [copy] [x]",
        "8|        this.node.on(Contact2DType.BEGIN_CONTACT, this.onHit, this);",
        "Finding: Health subscribes to BEGIN_CONTACT on the node or the body. Only colliders and \
         the physics system send it, so the handler never runs. Subscribe on the collider: \
         getComponent(Collider2D).on(Contact2DType.BEGIN_CONTACT, handler, this).",
    ];
    assert_eq!(source_text(&workspace), expected);
}

#[test]
fn a_syntax_error_is_spelled_out_above_its_line() {
    let shooter = Shooter::copy();
    shooter.replace(HEALTH, "this.hits++;", "count(1 2);");
    let mut workspace = shooter.open(2);
    show(&mut workspace, HEALTH, 12);
    let expected = [
        "Health.ts:12 [copy] [x]",
        "Expected ‹,› or ‹)› but found ‹decimal›",
        "12|        count(1 2);",
        "SyntaxError: Expected ‹,› or ‹)› but found ‹decimal›",
    ];
    assert_eq!(source_text(&workspace), expected);
}

#[test]
fn scripts_that_come_with_no_project_are_listed_and_shown() {
    let home = TempDir::new().unwrap();
    let mut workspace = opened(home.path(), Source::Untitled);
    workspace.finish_findings();
    assert_eq!(
        list_text(&workspace, ""),
        ["Open a Creator project to run its scripts."]
    );

    let script = (
        "assets/Gun.ts".to_owned(),
        "let a = 1;\n\t// Fires.\n".to_owned(),
    );
    let mut knowledge = Knowledge::default();
    knowledge.library.reading = Arc::new(Reading::of(vec![script]).unwrap());
    workspace.findings.knowledge = Arc::new(knowledge);

    show(&mut workspace, "assets/Gun.ts", 2);
    assert_eq!(
        source_text(&workspace),
        ["Gun.ts:2 [greyed]", "2|    // Fires."]
    );
    assert_eq!(list_text(&workspace, ""), ["[greyed] Gun.ts <"]);

    show(&mut workspace, "assets/Gone.ts", 2);
    assert_eq!(
        source_text(&workspace),
        ["The code can't be shown: assets/Gone.ts is not among the scripts that were read."]
    );
}

#[test]
fn scripts_are_searched_and_switched() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    assert_eq!(
        list_text(&workspace, "MINE"),
        ["[x] Mine.ts", "[x] Minefield.ts"]
    );
    let toggle = ScriptList::of(&workspace, "mine")
        .unwrap()
        .row(1)
        .switch
        .toggle;
    workspace.send(toggle);
    show(&mut workspace, "assets/scripts/Mine.ts", 1);
    assert_eq!(
        list_text(&workspace, "mine"),
        ["[x] Mine.ts <", "[ ] Minefield.ts"]
    );
}

#[cfg(feature = "scripts")]
mod running {
    use super::*;
    use crate::{
        diagnose::findings::Severity,
        view::scripting::{ConsoleLog, ConsoleOptions},
        workspace,
    };

    const TRUCE: &str = "assets/scripts/Truce.ts";

    fn play(workspace: &mut Workspace, frames: u32) {
        for _ in 0..frames {
            workspace.send(workspace::Command::Step);
        }
    }

    fn console_text(
        log: &mut ConsoleLog,
        workspace: &Workspace,
        options: &ConsoleOptions,
    ) -> Vec<String> {
        log.catch_up(&workspace.run, options);
        let mut lines = Vec::new();
        for index in 0..log.row_count() {
            let row = log.row(index, &workspace.run);
            lines.push(format!(
                "{} {} ×{} {}",
                row.frame,
                row.words.marked(),
                row.repeats,
                row.place_name
            ));
        }
        lines
    }

    #[test]
    fn a_line_that_has_run_has_its_verdict_in_the_header() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(2);
        play(&mut workspace, 10);
        show(&mut workspace, TRUCE, 10);
        let expected = [
            "Truce.ts:10 [copy] [x]",
            "deferred ×1, first in frame 10. The collider was built with the old value. Call \
             apply() on it.",
            "10|        matrix[1 << 1] &= ~(1 << 2);",
        ];
        assert_eq!(source_text(&workspace)[..3], expected);
    }

    #[test]
    fn the_console_folds_repeats_counts_failures_and_begins_again_with_the_run() {
        let shooter = Shooter::copy();
        let chatter = "if (++this.frame < 4) console.log('a\\nb');
            if (this.frame === 4) throw new Error('no');
            return;";
        shooter.replace(TRUCE, "if (++this.frame !== 10) return;", chatter);
        let mut workspace = shooter.open(2);
        let mut log = ConsoleLog::default();
        let all = &ConsoleOptions::default();

        play(&mut workspace, 1);
        assert_eq!(
            console_text(&mut log, &workspace, all),
            ["1 a b ×1 Truce.ts:8"]
        );
        play(&mut workspace, 4);
        let expected = ["4 no ×1 Truce.ts:9", "3 a b ×3 Truce.ts:8"];
        assert_eq!(console_text(&mut log, &workspace, all), expected);
        assert_eq!(log.failures(), 1);

        workspace.send(workspace::Command::Restart);
        assert!(console_text(&mut log, &workspace, all).is_empty());
        assert_eq!(log.failures(), 0);
    }

    /// In each of 40 frames: 50 errors of each of two kinds in turn, a log, and an exception.
    fn noisy_game(shooter: &Shooter) -> Workspace {
        let noise = "for (let i = 0; i < 50; i++) { console.error('no target for', i);
                console.error('`gun` is empty'); }
            console.log('hp', 20 - ++this.frame / 2);
            (null as any).position;";
        shooter.replace(TRUCE, "if (++this.frame !== 10) return;", noise);
        let mut workspace = shooter.open(2);
        play(&mut workspace, 40);
        workspace
    }

    #[test]
    fn thousands_of_errors_are_a_row_for_each_kind_which_follows_the_playhead() {
        let shooter = Shooter::copy();
        let mut workspace = noisy_game(&shooter);
        workspace.send(workspace::Command::Seek(7));
        let mut log = ConsoleLog::default();
        let expected = [
            "7 no target for 49 ×2000 Truce.ts:8",
            "7 `gun` is empty ×2000 Truce.ts:9",
            "7 cannot read property 'position' of null ×40 Truce.ts:11",
            "7 hp 16.5 ×40 Truce.ts:10",
        ];
        assert_eq!(
            console_text(&mut log, &workspace, &ConsoleOptions::default()),
            expected
        );

        let details = log.details(2, &workspace.run);
        assert_eq!(log.find(log.row(3, &workspace.run).key), Some(3));
        assert_eq!(
            (details.previous_frame, details.next_frame),
            (Some(6), Some(8))
        );
        assert_eq!(
            details.text_to_copy,
            "TypeError: cannot read property 'position' of null\nassets/scripts/Truce.ts:11\n40 times, in frames 1 to 40."
        );
    }

    #[test]
    fn the_console_is_searched_filtered_and_unfolded() {
        let shooter = Shooter::copy();
        let workspace = noisy_game(&shooter);
        let mut log = ConsoleLog::default();
        let mut options = ConsoleOptions::default();
        options.filter.search = "HP 16.5".to_owned();
        assert_eq!(
            console_text(&mut log, &workspace, &options),
            ["7 hp 16.5 ×1 Truce.ts:10"]
        );

        options.filter.search.clear();
        options.filter.hidden.insert(Severity::Error);
        assert_eq!(
            console_text(&mut log, &workspace, &options),
            ["40 hp 0 ×40 Truce.ts:10"]
        );
        assert_eq!(log.counts.of(Severity::Error), 4040);

        options.keeps_order = true;
        let in_order = console_text(&mut log, &workspace, &options);
        assert_eq!(
            in_order[..2],
            ["1 hp 19.5 ×1 Truce.ts:10", "2 hp 19 ×1 Truce.ts:10"]
        );
        assert_eq!(in_order.len(), 40);
    }
}
