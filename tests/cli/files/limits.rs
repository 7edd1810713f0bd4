//! Files that ask for too much are refused by the limit's name.

use std::fs::File;

use serde_json::json;

use super::{assert_refused, convert, link, meaning, write_prefab};
use crate::support::{Scratch, contact_lens_on_cores};

#[test]
fn a_huge_file_is_not_even_read() {
    let folder = Scratch::new();
    File::create(folder.path("huge.scene"))
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    assert_refused(
        &convert(&folder, "huge.scene"),
        &["huge.scene", "limit of 256 MB"],
    );
}

#[test]
fn nodes_nest_up_to_the_limit() {
    let folder = Scratch::new();
    let write_chain = |levels: usize| {
        let node = |id| json!({"__type__": "cc.Node", "_children": if id < levels { vec![link(id + 1)] } else { vec![] }});
        let objects = [json!({"__type__": "cc.Prefab", "data": link(1)})]
            .into_iter()
            .chain((1..=levels).map(node));
        folder.write(
            "assets/chain.prefab",
            objects.collect::<serde_json::Value>().to_string(),
        );
    };
    write_chain(100);
    assert_eq!(
        meaning(&folder, "assets/chain.prefab")
            .0
            .matches("New Node")
            .count(),
        100
    );
    for levels in [101, 20_000] {
        write_chain(levels);
        assert_refused(
            &convert(&folder, "assets/chain.prefab"),
            &["chain.prefab", "limit of 100 levels"],
        );
    }
    folder.write("assets/chain.prefab", "[".repeat(100_000));
    assert_refused(
        &convert(&folder, "assets/chain.prefab"),
        &["chain.prefab:1:", "limit of 128 levels"],
    );
}

#[test]
fn prefabs_that_multiply_are_refused_before_they_fill_the_memory() {
    let project = Scratch::new();
    write_prefab(&project, "p0", &[]);
    for level in 1..12 {
        write_prefab(
            &project,
            &format!("p{level}"),
            &[format!("p{}", level - 1).as_str(); 30],
        );
    }
    assert_refused(
        &convert(&project, "assets/p11.prefab"),
        &["p11.prefab", "with prefabs expanded"],
    );
}

#[test]
fn a_long_chain_of_prefabs_is_refused_whichever_of_them_were_read_before() {
    let project = Scratch::new();
    write_prefab(&project, "p000", &[]);
    for level in 1..104 {
        let inner = format!("p{:03}", level - 1);
        write_prefab(&project, &format!("p{level:03}"), &[&inner]);
    }
    let by_itself = convert(&project, "assets/p103.prefab");
    assert_refused(&by_itself, &["limit of 100 levels"]);
    let [alone, together] =
        [1, 4].map(|cores| contact_lens_on_cores(&["check", &project.path("")], cores));
    assert_eq!(alone.stderr.lines().last(), by_itself.stderr.lines().last());
    assert_eq!(together.stderr, alone.stderr);
}

#[test]
fn a_polygon_has_only_so_many_vertices() {
    let folder = Scratch::new();
    let collider = format!(
        "Collider(shape: Polygon(points: [{}]))",
        "(0, 0),".repeat(2001)
    );
    folder.write(
        "level.ron",
        format!("(version: 1, nodes: [(name: \"Coast\", components: [{collider}])])"),
    );
    assert_refused(
        &convert(&folder, "level.ron"),
        &["level.ron:1:", "Coast", "2001 vertices", "limit is 2000"],
    );
}
