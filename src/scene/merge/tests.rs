use fastrand::Rng;

use super::{Clash, Merged, Scope, Subject, merge};
use crate::scene::{self, Edit, Scene, fill_in_identities, samples};

fn nodes(nodes: &str) -> Scene {
    let mut scene = samples::scene(&format!("nodes: [{nodes}]"));
    fill_in_identities(&mut scene.nodes);
    scene
}

fn edited(scene: &Scene, edit: Edit) -> Scene {
    let mut scene = scene.clone();
    edit.apply(&mut scene).unwrap();
    scene
}

fn clashes(merged: &Merged) -> Vec<Clash> {
    let conflicts = merged.conflicts.iter();
    conflicts.map(|conflict| conflict.clash.clone()).collect()
}

fn subjects(merged: &Merged) -> Vec<Subject> {
    let conflicts = merged.conflicts.iter();
    conflicts.map(|conflict| conflict.subject.clone()).collect()
}

fn bricks(places: &[i32]) -> Scene {
    let each = places
        .iter()
        .map(|x| format!(r#"(name: "Brick", position: ({x}, 0)),"#));
    nodes(&each.collect::<String>())
}

#[test]
fn a_deleted_brick_stays_deleted_while_the_file_moves_the_others() {
    let base = bricks(&[0, 10, 20]);
    for (deleted, moved, left) in [
        (0, [0, 11, 21], [11, 21]),
        (1, [1, 10, 21], [1, 21]),
        (2, [1, 11, 20], [1, 11]),
    ] {
        let nodes = vec![format!("Brick[{deleted}]")];
        let ours = edited(&base, Edit::Remove { nodes });
        let merged = merge(&base, &ours, &bricks(&moved), Scope::All);
        assert_eq!(merged.scene, bricks(&left));
        assert!(merged.conflicts.is_empty());
    }
}

#[test]
fn an_edit_is_not_put_on_a_brick_that_may_be_another() {
    let base = bricks(&[0, 10, 20]);
    let node = "Brick[0]".to_owned();
    let ours = edited(
        &base,
        Edit::SetActive {
            node,
            active: false,
        },
    );
    let theirs = bricks(&[11, 21]);
    let merged = merge(&base, &ours, &theirs, Scope::All);
    assert_eq!(merged.scene, theirs);
    assert_eq!(
        clashes(&merged),
        [Clash::UnsureWhichNode("Brick[0]".into())]
    );
}

#[test]
fn each_kind_of_clash_is_given_back_and_can_be_forced() {
    let base = nodes(
        r#"(name: "A"), (name: "B", angle: 1), (name: "C", angle: 2), (name: "D", angle: 3)"#,
    );
    let ours = nodes(
        r#"(name: "A", z: 5, active: false), (name: "B", angle: 1, z: 5),
        (name: "D", angle: 3, children: [(name: "New")])"#,
    );
    let theirs = nodes(r#"(name: "A", z: 6), (name: "C", angle: 2, z: 6)"#);
    let merged = merge(&base, &ours, &theirs, Scope::All);
    let expected = nodes(r#"(name: "A", z: 6, active: false), (name: "C", angle: 2, z: 6)"#);
    assert_eq!(merged.scene, expected);
    assert_eq!(
        clashes(&merged),
        [
            Clash::NeedsMissingNode("D".into()),
            Clash::ChangedByBoth,
            Clash::RemovedByFile,
            Clash::ChangedByFile
        ]
    );
    let words = merged.conflicts[1].words(&base, &ours, &theirs);
    assert!(words.ours[1].to_string().contains("(0, 0, 5)"), "{words:?}");
    assert!(
        words.theirs[0].to_string().contains("(0, 0, 6)"),
        "{words:?}"
    );

    let forced = merge(
        &base,
        &ours,
        &merged.scene,
        Scope::Forced(&subjects(&merged)),
    );
    assert_eq!(forced.scene, ours);
}

#[test]
fn a_new_joint_follows_a_node_that_the_file_has_renamed() {
    let scene = |anchor: &str, joint: &str| {
        nodes(&format!(
            r#"(name: "{anchor}", position: (1, 2), components: [Body()]),
            (name: "Lamp", components: [Body(), {joint}])"#
        ))
    };
    let joint = |to: &str| format!(r#"Joint(connected: "{to}")"#);
    let base = scene("Hook", "");
    let ours = scene("Hook", &joint("Hook"));
    let merged = merge(&base, &ours, &scene("Peg", ""), Scope::All);
    assert_eq!(merged.scene, scene("Peg", &joint("Peg")));

    let without_hook = nodes(r#"(name: "Lamp", components: [Body()])"#);
    let merged = merge(&base, &ours, &without_hook, Scope::All);
    assert_eq!(clashes(&merged), [Clash::NeedsMissingNode("Hook".into())]);
}

#[test]
fn probes_and_bit_names_of_both_sides_are_kept() {
    let mut ours = samples::frozen();
    let base = ours.clone();
    let mut theirs = ours.clone();
    for (scene, bit) in [(&mut ours, 20), (&mut theirs, 21)] {
        let mut probe = base.probes[0].clone();
        probe.name = "Ray 9".into();
        probe.pinned_to = Some(scene.nodes[bit - 20].name.clone());
        scene.probes.push(probe);
        scene.bit_names.insert(bit as u8, format!("BIT{bit}"));
    }
    let merged = merge(&base, &ours, &theirs, Scope::All);
    assert_eq!(merged.scene.probes.len(), base.probes.len() + 2);
    assert_eq!(merged.scene.bit_names.len(), base.bit_names.len() + 2);
    assert!(merged.conflicts.is_empty());
}

#[test]
fn a_group_that_both_sides_renamed_has_the_name_in_the_file() {
    let scene = |first: &str, second: &str| {
        samples::scene(&format!("matrix: [(name: {first:?}), (name: {second:?})]"))
    };
    let base = scene("HERO", "FOE");
    let mut ours = scene("KNIGHT", "ENEMY");
    ours.matrix.set_pair(1, 2, true);
    let merged = merge(&base, &ours, &scene("PLAYER", "FOE"), Scope::All);
    let matrix = &merged.scene.matrix;
    assert_eq!(
        matrix.named().map(|(_, name)| name).collect::<Vec<_>>(),
        ["DEFAULT", "PLAYER", "ENEMY"]
    );
    assert!(matrix.meets(1, 2));
    assert_eq!(clashes(&merged), [Clash::ChangedByBoth]);
}

#[test]
fn any_edits_of_both_sides_merge_to_a_valid_scene_and_one_side_alone_to_itself() {
    for seed in 0..samples::fuzz_seeds(150) {
        let random = &mut Rng::with_seed(seed);
        let mut base = samples::frozen();
        fill_in_identities(&mut base.nodes);
        let [ours, theirs] = [(); 2].map(|()| {
            let mut scene = base.clone();
            for _ in 0..6 {
                let _ = samples::random_edit(&scene, random).apply(&mut scene);
            }
            scene
        });
        assert_eq!(merge(&base, &base, &theirs, Scope::All).scene, theirs);
        let alone = merge(&base, &ours, &base, Scope::All);
        assert_eq!(alone.conflicts, [], "seed {seed}");
        let difference =
            similar::TextDiff::from_lines(scene::write(&ours), scene::write(&alone.scene));
        assert!(
            alone.scene == ours,
            "seed {seed}\n{}",
            difference.unified_diff()
        );

        let merged = merge(&base, &ours, &theirs, Scope::All);
        let forced = merge(
            &base,
            &ours,
            &merged.scene,
            Scope::Forced(&subjects(&merged)),
        );
        assert!(
            merged.scene.check().is_ok() && forced.scene.check().is_ok(),
            "seed {seed}"
        );
    }
}
