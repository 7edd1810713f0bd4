//! Pairs for tests, and what they really do.

use fastrand::Rng;

use crate::{
    frame::{Frame, NodeId},
    rules::RuleSet,
    scene::{Scene, samples},
    simulation::{Detail, Simulation, Watch},
};

pub const WATCH: Watch = Watch {
    detail: Detail::All,
    taping: false,
    timing: false,
    snapshot_at: None,
};

/// Whether each of the first two nodes has moved after ten frames, and whether anyone was told of
/// each of the four callbacks.
pub fn observe(mut simulation: Simulation) -> ([bool; 2], [bool; 4]) {
    let places = |frame: &Frame| [1, 2].map(|node| frame.world_pose(NodeId(node)).point());
    let before = places(simulation.frame());
    let mut told = [false; 4];
    for _ in 0..10 {
        simulation.advance(&mut ());
        for entry in simulation.frame().callbacks() {
            told[entry.callback as usize] |= entry.audience.is_ok();
        }
    }
    let after = places(simulation.frame());
    let moved = [0, 1].map(|side| after[side].distance(before[side]) > 1e-6);
    (moved, told)
}

/// Three circles in one place. The first is in SHOT and the others in FOE, which meet nothing.
pub fn shot_tank_and_jeep() -> Scene {
    samples::scene(
        r#"matrix: [(name: "SHOT"), (name: "FOE")],
        nodes: [
            (name: "Shot", components: [Body(group: "SHOT"), Collider(shape: Circle(radius: 9))]),
            (name: "Tank", components: [Body(group: "FOE"), Collider(shape: Circle(radius: 9))]),
            (name: "Jeep", components: [Body(group: "FOE"), Collider(shape: Circle(radius: 9))]),
        ]"#,
    )
}

/// Two boxes, A and B, that overlap, with no gravity.
pub fn random_pair(random: &mut Rng, rules: RuleSet) -> Scene {
    let a = random_box(random, "A", 0.0);
    let b = random_box(random, "B", 30.0);
    let mut scene = samples::scene(&format!("settings: (gravity: (0, 0)), nodes: [{a}, {b}]"));
    scene.matrix.rows[..3].fill_with(|| random.u32(0..8) | random.u32(0..8));
    Scene { rules, ..scene }
}

/// A node, as a scene file spells it. Any but A may have a joint to A.
fn random_box(random: &mut Rng, name: &str, x: f64) -> String {
    let kind = pick(
        random,
        ["Static", "Kinematic", "Dynamic", "Dynamic", "Dynamic"],
    );
    let active = !one_in(random, 12);
    let enabled = !one_in(random, 12);
    let has_body = !one_in(random, 8);
    let sensor = one_in(random, 5);
    let listens = !one_in(random, 2);
    let is_joined = one_in(random, 8);
    // 3 is no row of the matrix.
    let own_group = pick(random, [1, 1, 2, 4, 3]);
    let body_group = pick(random, [1, 1, 2, 4, 3]);
    let category = random.u8(0..8);
    let contact_test = random.u8(0..8);
    let collision = random.u8(0..8);
    let mask_group = pick(random, [0, 0, 0, 1, -1]);

    let mut others = String::new();
    if has_body {
        others += &format!("Body(kind: {kind}, group: {body_group}, listens: {listens}),");
    }
    if is_joined && name != "A" {
        others += r#"Joint(kind: Distance(auto: false, max_length: 500), connected: "A"),"#;
    }
    format!(
        "(name: {name:?}, active: {active}, position: ({x}, 0), components: [{others}
            Collider(enabled: {enabled}, shape: Box(size: (40, 40)), group: {own_group},
                sensor: {sensor}, masks: (group: {mask_group}, category: {category},
                    contact_test: {contact_test}, collision: {collision}))])"
    )
}

fn one_in(random: &mut Rng, odds: u8) -> bool {
    random.u8(0..odds) == 0
}

fn pick<T: Copy, const N: usize>(random: &mut Rng, choices: [T; N]) -> T {
    choices[random.usize(0..N)]
}
