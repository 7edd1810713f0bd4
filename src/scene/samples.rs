//! Scenes for tests: written in short, or grown at random.

use fastrand::Rng;
use glam::DVec2 as Vec2;

use super::{Component, Edit, Node, NodePath, Placement, Scene, find, path::paths, read};

pub const FROZEN: &str = include_str!("../../tests/samples/scene-v1.ron");

pub fn frozen() -> Scene {
    read(FROZEN, "scene-v1.ron").unwrap()
}

/// From the fields of a scene file, without its version.
pub fn scene(fields: &str) -> Scene {
    read(&format!("(version: 1, {fields})"), "test.ron").unwrap_or_else(|why| panic!("{why}"))
}

/// Mostly ordinary, and now and then absurd.
fn random_number(random: &mut Rng) -> f64 {
    match random.u8(..12) {
        0 => [0.0, -1.0, 1e-9, 1e11, 1e300, f64::NAN][random.usize(..6)],
        _ => f64::from(random.i32(-800..800)) / 4.0,
    }
}

/// Any edit of the nodes or the matrix, which the scene may well refuse.
pub fn random_edit(scene: &Scene, random: &mut Rng) -> Edit {
    let known = paths(&scene.nodes);
    let stock = frozen();
    let path =
        |random: &mut Rng| -> NodePath { random.choice(&known).cloned().unwrap_or_default() };
    let parent = |random: &mut Rng| {
        if random.bool() {
            Some(path(random))
        } else {
            None
        }
    };
    let name = |random: &mut Rng| {
        ["A", "A", "B", "Rig", "坦克 \"1\"", "a/b", "A[0]", ""][random.usize(..8)].to_owned()
    };
    let pair = |random: &mut Rng| Vec2::new(random_number(random), random_number(random));
    let fresh = |random: &mut Rng| {
        Box::new(Node {
            name: name(random),
            ..stock.prefabs[0].root.clone()
        })
    };
    let component = |random: &mut Rng| -> Component {
        let donor = find(
            &stock.nodes,
            ["Floor", "Player", "Rig/Lamp"][random.usize(..3)],
        )
        .unwrap();
        random.choice(&donor.components).unwrap().clone()
    };
    let node = path(random);
    let index = random.usize(..3);
    match random.u8(..14) {
        0 | 1 => Edit::Insert {
            parent: parent(random),
            index: Some(index),
            node: fresh(random),
        },
        2 => Edit::Duplicate {
            nodes: vec![node, path(random)],
        },
        3 => Edit::Remove { nodes: vec![node] },
        4 => Edit::Replace {
            node,
            with: fresh(random),
        },
        5 => Edit::Rename {
            node,
            name: name(random),
        },
        6 => Edit::Move {
            node,
            parent: parent(random),
            index: Some(index),
        },
        7 => {
            let scale = if random.bool() {
                Vec2::ONE
            } else {
                pair(random) / 100.0
            };
            Edit::Place {
                node,
                placement: Placement {
                    position: pair(random),
                    angle: random_number(random),
                    scale,
                },
            }
        }
        8 => Edit::SetActive {
            node,
            active: random.bool(),
        },
        9 => Edit::AddComponent {
            node,
            component: component(random),
        },
        10 => Edit::RemoveComponent { node, index },
        11 => Edit::ReplaceComponent {
            node,
            index,
            component: component(random),
        },
        12 => Edit::SetCell {
            row: random.usize(..34),
            column: index,
            accepts: random.bool(),
        },
        _ => Edit::NameGroup {
            row: random.usize(..5),
            name: if random.bool() {
                Some(name(random))
            } else {
                None
            },
        },
    }
}

/// How many seeds a fuzz test tries: a quick few, unless `FUZZ_SEEDS` asks for a long run.
pub fn fuzz_seeds(quick: u64) -> u64 {
    std::env::var("FUZZ_SEEDS").map_or(quick, |count| {
        count.parse().expect("FUZZ_SEEDS is a number")
    })
}

/// Bodies of every type and shape, heaped over 400 by 400 pixels, in three groups that meet at
/// random.
pub fn jumble(random: &mut Rng, count: usize) -> Scene {
    let node = |index: usize, random: &mut Rng| {
        let size = random.u32(10..50);
        let shape = match random.u8(0..3) {
            0 => format!("Box(size: ({size}, 30))"),
            1 => format!("Circle(radius: {size})"),
            _ => format!("Polygon(points: [(0, 0), (60, 0), (60, {size}), (30, 5), (0, 50)])"),
        };
        let kind = ["Static", "Kinematic", "Dynamic", "Dynamic"][random.usize(0..4)];
        let [x, y, angle] = [400.0, 400.0, 90.0].map(|most| random.f64() * most);
        let group = 1 << random.u8(0..3);
        let [active, solid, listens] = [9, 6, 2].map(|odds| random.u8(0..odds) > 0);
        let [category, contact_test, collision] = [(); 3].map(|()| random.u8(0..8));
        let masks =
            format!("(category: {category}, contact_test: {contact_test}, collision: {collision})");
        format!(
            "(name: \"N{index}\", active: {active}, position: ({x}, {y}), angle: {angle},
                components: [
                Body(kind: {kind}, group: {group}, listens: {listens}),
                Collider(shape: {shape}, sensor: {}, masks: {masks})])",
            !solid
        )
    };
    let nodes: Vec<_> = (0..count).map(|index| node(index, random)).collect();
    let mut scene = scene(&format!(
        "matrix: [(name: \"A\"), (name: \"B\")], nodes: [{}]",
        nodes.join(",")
    ));
    for (first, second) in [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)] {
        scene.matrix.set_pair(first, second, random.u8(0..3) > 0);
    }
    scene
}
