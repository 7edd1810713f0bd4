//! The panels of the Groups workspace, as text.

mod whole_panels;
#[cfg(feature = "scripts")]
mod with_game_code;

use tempfile::TempDir;

use super::{
    BitGrid, ChangeList, FixMethod, KindForm, KindListRow, MaskField, MatrixView, Preview, Tick,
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
        Command, Item, Workspace,
        collisions::{self, ForecastSubject},
        samples::{Shooter, wait, with_scene},
    },
};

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
            (name: "A", components: [
                Body({body_a}), Collider(shape: Box(size: (40, 40)), {collider_a}),
            ]),
            (name: "B", position: (30, 0), components: [
                Body({body_b}), Collider(shape: Box(size: (40, 40)), {collider_b}),
            ]),
        ]"#
    ))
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
    let coin = r#"(name: "Coin", components: [
        Body(), Collider(shape: Circle(radius: 9), masks: (category: 2)),
    ])"#;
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
