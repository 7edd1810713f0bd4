//! `matrix`

use super::{SETTINGS, assert_refused, read};
use crate::support::{Scratch, contact_lens};

#[test]
fn the_matrix_is_printed_with_names_and_one_sided_cells() {
    let ran = contact_lens(&["matrix", "tests/conformance/creator/main"]);
    let row = |name: &str| {
        ran.stdout
            .lines()
            .find(|line| line.ends_with(&format!("  {name}")))
            .unwrap()
    };
    assert_eq!(
        row("LOOKER"),
        "  6  !  !  .  .  .  .  x  .           64  0x00000043  LOOKER"
    );
    assert!(
        ran.stdout
            .contains("PLAYER collides with DEFAULT, ENEMY, PICKUP\n"),
        "{}",
        ran.stdout
    );
    assert!(ran.stdout.contains("GHOST collides with nothing\n"));
}

#[test]
fn setting_a_pair_changes_its_two_rows_and_nothing_else() {
    let project = Scratch::with_project("main");
    let before = read(&project, SETTINGS);
    let set = |state| {
        contact_lens(&[
            "matrix",
            &project.path(""),
            "--set",
            "PLAYER",
            "SHOT",
            state,
        ])
    };
    assert!(set("on").stdout.contains("tick PLAYER with SHOT"));
    assert_eq!(
        read(&project, SETTINGS),
        before
            .replace("\"1\": 21", "\"1\": 29")
            .replace("\"3\": 4", "\"3\": 6")
    );
    assert!(set("on").stdout.contains("Nothing was written"));
    assert_eq!(set("off").code, 0);
    assert_eq!(read(&project, SETTINGS), before);
}

#[test]
fn a_wrong_word_changes_nothing() {
    let project = Scratch::with_project("main");
    let before = read(&project, SETTINGS);
    let set = |group, state| {
        contact_lens(&["matrix", &project.path(""), "--set", "PLAYER", group, state])
    };
    assert_refused(&set("BOSS", "on"), &["\"BOSS\"", "SHOT (3)"]);
    assert_refused(&set("SHOT", "yes"), &["on or off"]);
    assert_eq!(read(&project, SETTINGS), before);
}
