//! The panels of the Groups workspace, as text.

use tempfile::TempDir;

use super::{
    BitGrid, ChangeList, KindForm, KindListRow, Making, MaskField, MatrixView, Preview, Tick,
    WhyQuestion, WhyView, counts_of_run, kind_list, new_kind,
};
use crate::{
    diagnose::{
        kinds::Proposal,
        pairs::{Census, Gate, Tweak, Wish},
    },
    text::{
        code::{Dialect, kinds_as_code},
        effects::EffectLine,
    },
    workspace::{
        Command, Item, Source, Workspace,
        collisions::{self, Subject},
        samples::{Shooter, opened, wait},
    },
};

/// From the fields of a scene file, without its version.
fn with_scene(fields: &str) -> (Workspace, TempDir) {
    let home = TempDir::new().unwrap();
    let file = home.path().join("scene.ron");
    std::fs::write(&file, format!("(version: 1, {fields})")).unwrap();
    let mut workspace = opened(home.path(), Source::File(file));
    workspace.finish_findings();
    (workspace, home)
}

fn play(workspace: &mut Workspace, frames: u32) {
    for _ in 0..frames {
        workspace.apply(Command::Step);
    }
    workspace.finish_findings();
}

/// A warning begins with `!`.
fn words(lines: &[EffectLine]) -> Vec<String> {
    lines
        .iter()
        .map(|line| format!("{}{}", if line.is_warning { "! " } else { "" }, line.text))
        .collect()
}

/// A tick is `x`, with its count. Then `*` is a change, `!` a silenced handler, and `s` a script's
/// doing.
fn matrix_text(workspace: &Workspace) -> Vec<String> {
    let view = MatrixView::of(workspace);
    let mut rows = Vec::new();
    for (header, cells) in view.groups.iter().zip(&view.cells) {
        let mut row = header.name.clone();
        for cell in cells {
            row += if cell.tick == Tick::On { " x" } else { " ." };
            if cell.count.touches > 0 {
                row += &cell.count.touches.to_string();
            }
            let marks = [
                (cell.is_changed, '*'),
                (cell.silences, '!'),
                (cell.set_at.is_some(), 's'),
            ];
            row.extend(
                marks
                    .into_iter()
                    .filter(|(is_so, _)| *is_so)
                    .map(|(_, mark)| mark),
            );
        }
        rows.push(row);
    }
    rows
}

fn kinds_text(workspace: &Workspace) -> Vec<String> {
    let text = |row: KindListRow| match row {
        KindListRow::Group(group) => workspace.scene().matrix.label(group),
        KindListRow::Kind(kind) => format!("- {} {}", kind.name, kind.source),
        KindListRow::Line(_, line) => format!("? {line}"),
    };
    kind_list(workspace, None, "")
        .into_iter()
        .map(text)
        .collect()
}

fn cell_preview(workspace: &Workspace, row: usize, column: usize) -> Preview {
    MatrixView::of(workspace).cells[row][column].preview(workspace, &Census::of(workspace.frame()))
}

fn why(workspace: &Workspace, sides: [Item; 2], wish: Option<Wish>) -> WhyView {
    let question = WhyQuestion {
        sides: sides.map(|item| (item, Tweak::default())),
        wish,
        groups: None,
    };
    WhyView::of(workspace, &question).unwrap()
}

fn why_nodes(workspace: &Workspace, wish: Option<Wish>) -> WhyView {
    why(
        workspace,
        ["A", "B"].map(|path| Item::Node(workspace.node_at(path).unwrap())),
        wish,
    )
}

fn titles(view: &WhyView) -> Vec<String> {
    view.offers
        .iter()
        .map(|offer| offer.title.to_string())
        .collect()
}

/// Two boxes that overlap, from the fields of each one's body and collider.
fn pair(
    rules: &str,
    [body_a, collider_a]: [&str; 2],
    [body_b, collider_b]: [&str; 2],
) -> (Workspace, TempDir) {
    with_scene(&format!(
        r#"rules: {rules:?}, settings: (gravity: (0, 0)), nodes: [
            (name: "A", components: [Body({body_a}), Collider(shape: Box(size: (40, 40)), {collider_a})]),
            (name: "B", position: (30, 0), components: [Body({body_b}), Collider(shape: Box(size: (40, 40)), {collider_b})]),
        ]"#
    ))
}

#[cfg(feature = "scripts")]
mod with_game_code {
    use super::*;

    #[test]
    fn each_kind_is_listed_once_with_the_line_that_decides_its_group() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(1);
        let expected = [
            "DEFAULT",
            "- Wall Level1.scene:324",
            "PLAYER",
            "- Hero Level1.scene:84",
            "- Mine Mine.ts:7",
            "- Shot Shot.prefab:67",
            "ENEMY",
            "- Bolt Bolt.prefab:67",
            "- Mine Mine.prefab:67",
            "- Raider Raider.prefab:70",
        ];
        assert_eq!(kinds_text(&workspace), expected);
        play(&mut workspace, 60);
        assert_eq!(kinds_text(&workspace), expected);
    }

    #[test]
    fn a_group_that_reading_cannot_work_out_is_found_in_the_run() {
        let shooter = Shooter::copy();
        shooter.replace("assets/scripts/Mine.ts", "1 << 1", "JSON.parse('2')");
        let mut workspace = shooter.open(1);
        assert!(!kinds_text(&workspace).contains(&"- Mine Mine.ts:7".to_owned()));
        play(&mut workspace, 12);
        assert_eq!(
            kinds_text(&workspace)[2..5],
            ["PLAYER", "- Hero Level1.scene:84", "- Mine Mine.ts:7"]
        );
    }

    #[test]
    fn a_cell_tells_its_side_effects_first_and_is_marked_afterwards() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(1);
        play(&mut workspace, 80);
        assert_eq!(
            matrix_text(&workspace),
            ["DEFAULT x x .", "PLAYER x . x10", "ENEMY . x10 ."]
        );

        let preview = cell_preview(&workspace, 1, 2);
        let effects = preview.side_effects(&workspace);
        let warning = "! Silences Health.ts:8 (BEGIN_CONTACT) for 5 pairs of kinds. It never runs again on Raider.";
        assert_eq!(words(&effects.code), [warning]);
        assert!(words(&effects.pairs).contains(&"Shot and Raider stop notifying".to_owned()));

        let subject = Subject::Proposal(Box::new(preview.proposal.clone()));
        workspace.send(collisions::Command::Forecast(subject.clone()));
        wait(&mut workspace, |it| !it.collisions.is_busy());
        let counts = [
            "Over 80 frames with the same input: 10 touches become 0, and 10 with callbacks become 0.",
            "! onHit (Health.ts:11): 3 calls become 0.",
        ];
        assert_eq!(words(&counts_of_run(&workspace, &subject)), counts);

        workspace.send(preview.proposal);
        assert_eq!(
            matrix_text(&workspace),
            ["DEFAULT x x .", "PLAYER x . .10*!", "ENEMY . .10*! ."]
        );
        assert_eq!(
            words(&ChangeList::of(&workspace).side_effects.code),
            [warning]
        );
    }

    #[test]
    fn the_matrix_is_the_runs_and_a_click_leaves_a_scripts_other_cells() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(2);
        let ticks = |workspace: &Workspace| matrix_text(workspace)[2].replace(char::is_numeric, "");
        play(&mut workspace, 12);
        assert_eq!(ticks(&workspace), "ENEMY . .s .");
        assert!(
            words(&cell_preview(&workspace, 1, 2).about)
                .iter()
                .any(|line| line.starts_with("! Truce.ts:1"))
        );
        workspace.send(Proposal::of_cells([([2, 2], true)]));
        assert_eq!(ticks(&workspace), "ENEMY . .s x*");
        workspace.send(Command::Seek(5));
        assert!(ticks(&workspace).starts_with("ENEMY . x "));
    }

    #[test]
    fn what_code_sets_is_said_before_a_move_and_listed_as_a_step_by_hand() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(1);
        let note =
            "Mine.ts:7 sets the group of Mine, which overwrites the saved value when it runs.";
        assert_eq!(
            KindForm::of(&workspace, workspace.kind("Mine", "ENEMY")).fields[0].notes[0]
                .to_string(),
            note
        );
        for from in ["PLAYER", "ENEMY"] {
            workspace.send(
                Preview::moving(
                    &workspace,
                    workspace.kind("Mine", from),
                    workspace.group("DEFAULT"),
                )
                .proposal,
            );
        }
        let list = ChangeList::of(&workspace);
        assert_eq!((list.to_save.len(), list.by_hand.len()), (2, 1));
        assert!(list.by_hand[0].text.to_string().contains("Mine.ts:7"));
        assert_eq!(list.overwritten[0].to_string(), note);
    }

    #[test]
    fn why_gives_every_pair_of_groups_and_never_joins_those_that_code_parts() {
        let shooter = Shooter::copy();
        let workspace = shooter.open(1);
        let sides =
            ["Shot", "Mine"].map(|name| Item::Prefab(format!("assets/prefabs/{name}.prefab")));
        let view = why(&workspace, sides, Some(Wish::CALLBACK));
        let mut rows = Vec::new();
        for row in &view.variants {
            let group = workspace.scene().matrix.label(row.groups[1]);
            rows.push(format!(
                "{group} {} {}",
                row.sources[1].as_ref().unwrap().label(),
                row.outcome.name()
            ));
        }
        assert_eq!(
            rows,
            ["ENEMY Mine.prefab:67 callback", "PLAYER Mine.ts:7 neither"]
        );
        assert!(view.offers.is_empty() && view.outcome.is_none());

        let kinds =
            ["Shot", "Mine"].map(|name| Item::Kind(workspace.kind(name, "PLAYER").id.clone()));
        let view = why(&workspace, kinds, Some(Wish::CALLBACK));
        let headline =
            "In PLAYER and PLAYER, one of 2 cases: When Shot and Mine overlap, nothing happens.";
        assert_eq!(view.headline.to_string(), headline);
        assert!(view.offers.is_empty() && view.advice[0].to_string().contains("apart on purpose"));
    }

    #[test]
    fn a_fix_names_the_other_pairs_and_a_handler_that_tests_for_other_groups() {
        let shooter = Shooter::copy();
        shooter.replace(
            "assets/scripts/Health.ts",
            "onHit() {",
            "onHit(_: Collider2D, other: Collider2D) {",
        );
        shooter.replace(
            "assets/scripts/Health.ts",
            "this.hits++",
            "if (other.group === 1 << 2) this.hits++",
        );
        let workspace = shooter.open(1);
        let kinds =
            ["Hero", "Shot"].map(|name| Item::Kind(workspace.kind(name, "PLAYER").id.clone()));
        let view = why(&workspace, kinds, Some(Wish::CALLBACK));
        assert_eq!(titles(&view), ["Tick PLAYER and PLAYER in the matrix"]);
        let lines = words(&view.offers[0].lines);
        assert!(
            lines
                .contains(&"This also changes: Hero and Mine (PLAYER) start notifying.".to_owned()),
            "{lines:?}"
        );
        assert!(
            lines.iter().any(
                |line| line.starts_with("! Health.ts:12 tests for a group, but not for PLAYER")
            )
        );
    }

    #[test]
    fn a_fix_to_a_prefab_is_a_change_to_the_project() {
        let shooter = Shooter::copy();
        let mut workspace = shooter.open(1);
        let sides = [("Hero", "PLAYER"), ("Raider", "ENEMY")];
        let sides = sides.map(|(name, group)| Item::Kind(workspace.kind(name, group).id.clone()));
        let Making::InFiles(proposal) = why(&workspace, sides.clone(), Some(Wish::BOTH))
            .offers
            .remove(0)
            .making
        else {
            panic!("it can't be saved");
        };
        workspace.send(*proposal);
        assert_eq!(why(&workspace, sides, None).outcome, Some(Wish::BOTH));
        let saved: Vec<_> = ChangeList::of(&workspace)
            .to_save
            .iter()
            .map(|row| row.text.to_string())
            .collect();
        assert_eq!(
            saved,
            ["Raider.prefab, Raider#0: sensor from true to false"]
        );
    }
}

#[test]
fn a_group_of_its_own_changes_no_pair_and_a_row_is_cleared_at_once() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    let (preview, _) =
        Preview::moving_to_new_group(&workspace, workspace.kind("Shot", "PLAYER")).unwrap();
    assert_eq!(preview.side_effects(&workspace), Default::default());
    workspace.send(preview.proposal);
    assert_eq!(matrix_text(&workspace)[3], "SHOT x* . x* .");
    let view = MatrixView::of(&workspace);
    workspace.send(view.whole_row(&view.groups[3], false).proposal);
    assert_eq!(matrix_text(&workspace)[3].replace('!', ""), "SHOT . . . .");
}

#[test]
fn why_offers_nothing_until_it_knows_what_is_wanted_and_leaves_a_trigger_a_trigger() {
    let (workspace, _home) = pair("creator", ["", "sensor: true"], ["", ""]);
    assert!(why_nodes(&workspace, None).offers.is_empty());
    let offered = titles(&why_nodes(&workspace, Some(Wish::CALLBACK)));
    assert!(
        offered.len() == 2
            && offered
                .iter()
                .all(|title| title.contains("enabledContactListener")),
        "{offered:?}"
    );
}

#[test]
fn two_static_bodies_are_offered_kinematic_for_a_callback_and_dynamic_for_a_push() {
    let (workspace, _home) = pair(
        "creator",
        ["kind: Static, listens: true", ""],
        ["kind: Static", ""],
    );
    for (wish, kind) in [(Wish::CALLBACK, "Kinematic"), (Wish::BOTH, "Dynamic")] {
        let offered = titles(&why_nodes(&workspace, Some(wish)));
        assert!(
            !offered.is_empty() && offered.iter().all(|title| title.contains(kind)),
            "{offered:?}"
        );
    }
}

#[test]
fn sleepers_and_a_pre_solve_handler_on_a_sensor_are_not_said_to_fire() {
    let asleep = "listens: true, awake_on_load: false";
    let (mut workspace, _home) = pair("creator", [asleep, "sensor: true"], [asleep, ""]);
    play(&mut workspace, 3);
    let view = why_nodes(&workspace, None);
    assert_eq!(view.outcome, Some(Wish::NEITHER), "{}", view.headline);

    let waits = r#"handlers: [(on: PreSolve, then: [Count("calls", 1)])]"#;
    let (workspace, _home) = pair("creator", ["listens: true", waits], ["", "sensor: true"]);
    let view = why_nodes(&workspace, None);
    assert_eq!(
        view.headline.to_string(),
        "When A and B overlap, nothing is pushed, and their handler never runs."
    );
    assert!(
        view.checks
            .iter()
            .any(|check| check.stops.is_some() && check.detail.to_string().contains("PRE_SOLVE"))
    );
}

#[test]
fn a_shared_positive_group_is_left_before_any_mask_is_offered() {
    let masks = "masks: (group: 1, category: 1, contact_test: 1)";
    let (workspace, _home) = pair("cocos2d-x", ["", masks], ["", masks]);
    let offered = titles(&why_nodes(&workspace, Some(Wish::NEITHER)));
    assert!(
        !offered.is_empty() && offered.iter().all(|title| title.contains("group")),
        "{offered:?}"
    );
}

#[test]
fn static_bodies_in_different_negative_groups_pass_the_mask_gate() {
    let (workspace, _home) = pair(
        "cocos2d-x",
        ["kind: Static", "masks: (group: -1)"],
        ["kind: Static", "masks: (group: -2)"],
    );
    let view = why_nodes(&workspace, None);
    let stops = |gate: Gate| {
        view.checks
            .iter()
            .find(|check| check.gate == gate)
            .unwrap()
            .stops
    };
    assert!(stops(Gate::Filter).is_none() && stops(Gate::Types).is_some());
}

#[test]
fn a_bit_changes_a_kind_with_all_its_nodes_and_is_copied_by_name() {
    let coin = r#"(name: "Coin", components: [Body(), Collider(shape: Circle(radius: 9), masks: (category: 2))])"#;
    let (mut workspace, _home) =
        with_scene(&format!(r#"rules: "cocos2d-x", nodes: [{coin}, {coin}]"#));
    workspace.send(new_kind(workspace.scene(), "Hero"));
    let grid = BitGrid::of(workspace.scene());
    let names: Vec<_> = grid
        .columns
        .iter()
        .map(|column| column.name.as_str())
        .collect();
    assert_eq!(names, ["HERO", "Coin", "bit 2", "bit 3", "the rest"]);

    workspace.send(grid.with_bit(1, MaskField::Collision, &grid.columns[0], false));
    let masks = |node: usize| {
        workspace.scene().nodes[node]
            .colliders()
            .next()
            .unwrap()
            .masks
    };
    assert_eq!([masks(0).collision, masks(1).collision], [!1, !1]);
    let grid = BitGrid::of(workspace.scene());
    assert_eq!(
        (grid.kinds.len(), grid.results.get(0, 1)),
        (2, Wish::NEITHER)
    );
    let code = kinds_as_code(&grid.kinds, &grid.bit_names, Dialect::ALL[0].0);
    assert!(
        code.contains("enum") && code.contains("setCollisionBitmask(~CATEGORY_HERO)"),
        "{code}"
    );
}

#[test]
fn changes_calls_a_deleted_group_by_its_name_and_lists_new_mask_kinds() {
    let rows = |workspace: &Workspace| {
        let list = ChangeList::of(workspace);
        list.to_save
            .iter()
            .chain(&list.by_hand)
            .map(|row| row.text.to_string())
            .collect::<Vec<_>>()
    };
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    workspace.send(Preview::deleting(&workspace, 2).proposal);
    assert!(
        rows(&workspace).contains(&"Bolt.prefab, Bolt#0: group from ENEMY to DEFAULT".to_owned())
    );

    let (mut workspace, _home) = with_scene(r#"rules: "cocos2d-x""#);
    workspace.send(new_kind(workspace.scene(), "Hero"));
    assert_eq!(rows(&workspace), ["The kind Hero is new, or has new masks"]);
}

#[test]
fn a_long_series_is_one_kind_and_too_many_pairs_are_cut_short_aloud() {
    let node = |name: String| {
        format!("(name: {name:?}, components: [Body(), Collider(shape: Circle(radius: 1))])")
    };
    let names = (0..10)
        .map(|number| format!("Brick_{number}"))
        .chain(["Player1".into(), "Player2".into()]);
    let (workspace, _home) = with_scene(&format!(
        "nodes: [{}]",
        names.map(node).collect::<Vec<_>>().join(",")
    ));
    assert_eq!(
        kinds_text(&workspace),
        ["DEFAULT", "- Brick ", "- Player1 ", "- Player2 "]
    );
    let pairs = [
        "Brick and Brick",
        "Brick and Player1",
        "Brick and Player2",
        "Player1 and Player2",
    ];
    let effects = cell_preview(&workspace, 0, 0).side_effects(&workspace);
    assert_eq!(
        words(&effects.pairs),
        pairs.map(|pair| format!("{pair} stop pushing"))
    );

    let nodes: Vec<_> = (0..210).map(|number| node(format!("{number}th"))).collect();
    let (workspace, _home) = with_scene(&format!("nodes: [{}]", nodes.join(",")));
    let effects = cell_preview(&workspace, 0, 0).side_effects(&workspace);
    assert!(words(&effects.code)[0].starts_with("! So many pairs change"));
}
