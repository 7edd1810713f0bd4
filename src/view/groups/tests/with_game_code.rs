//! The panels, for a project whose scripts set groups and listen for contacts.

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
    let warning = "! Silences Health.ts:8 (BEGIN_CONTACT) for 5 pairs of kinds. \
        It never runs again on Raider.";
    assert_eq!(words(&effects.code), [warning]);
    assert!(words(&effects.pairs).contains(&"Shot and Raider stop notifying".to_owned()));

    let subject = ForecastSubject::Proposal(Box::new(preview.proposal.clone()));
    workspace.send(collisions::Command::Forecast(subject.clone()));
    wait(&mut workspace, |workspace| !workspace.collisions.is_busy());
    let counts = [
        "Over 80 frames with the same input: 10 touches become 0, \
         and 10 with callbacks become 0.",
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
    let note = "Mine.ts:7 sets the group of Mine, which overwrites the saved value when it runs.";
    assert_eq!(
        KindForm::of(&workspace, workspace.kind("Mine", "ENEMY")).fields[0].notes[0].to_string(),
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
    let sides = ["Shot", "Mine"].map(|name| Item::Prefab(format!("assets/prefabs/{name}.prefab")));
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

    let kinds = ["Shot", "Mine"].map(|name| Item::Kind(workspace.kind(name, "PLAYER").id.clone()));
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
    let kinds = ["Hero", "Shot"].map(|name| Item::Kind(workspace.kind(name, "PLAYER").id.clone()));
    let view = why(&workspace, kinds, Some(Wish::CALLBACK));
    assert_eq!(titles(&view), ["Tick PLAYER and PLAYER in the matrix"]);
    let lines = words(&view.offers[0].lines);
    assert!(
        lines.contains(&"This also changes: Hero and Mine (PLAYER) start notifying.".to_owned()),
        "{lines:?}"
    );
    assert!(
        lines
            .iter()
            .any(|line| line.starts_with("! Health.ts:12 tests for a group, but not for PLAYER"))
    );
}

#[test]
fn a_fix_to_a_prefab_is_a_change_to_the_project() {
    let shooter = Shooter::copy();
    let mut workspace = shooter.open(1);
    let sides = [("Hero", "PLAYER"), ("Raider", "ENEMY")];
    let sides = sides.map(|(name, group)| Item::Kind(workspace.kind(name, group).id.clone()));
    let FixMethod::InFiles(proposal) = why(&workspace, sides.clone(), Some(Wish::BOTH))
        .offers
        .remove(0)
        .method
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
