//! Pairs for tests, and what they really do.

use fastrand::Rng;

use crate::{
    frame::NodeId,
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

/// Who has moved after ten frames, and whether anyone was told of each callback.
pub fn observe(mut simulation: Simulation) -> ([bool; 2], [bool; 4]) {
    let places = |simulation: &Simulation| {
        [1, 2].map(|node| simulation.frame().world_pose(NodeId(node)).point())
    };
    let (before, mut told) = (places(&simulation), [false; 4]);
    for _ in 0..10 {
        simulation.advance(&mut ());
        simulation
            .frame()
            .callbacks()
            .filter(|it| it.audience.is_ok())
            .for_each(|it| told[it.callback as usize] = true);
    }
    (
        [0, 1].map(|side| places(&simulation)[side].distance(before[side]) > 1e-6),
        told,
    )
}

/// Two boxes that overlap, with no gravity.
pub fn random_pair(random: &mut Rng, rules: RuleSet) -> Scene {
    let node = |name: &str, x: f64, random: &mut Rng| {
        let kind = ["Static", "Kinematic", "Dynamic", "Dynamic", "Dynamic"][random.usize(0..5)];
        let [active, enabled, has_body, solid, listens, is_free] =
            [12, 12, 8, 5, 2, 8].map(|odds| random.u8(0..odds) > 0);
        let [own, of_body] = [(); 2].map(|()| [1, 1, 2, 4, 3][random.usize(0..5)]);
        let [category, contact_test, collision] = [(); 3].map(|()| random.u8(0..8));
        let group = [0, 0, 0, 1, -1][random.usize(0..5)];
        let body = format!("Body(kind: {kind}, group: {of_body}, listens: {listens}),");
        let joint = r#"Joint(kind: Distance(auto: false, max_length: 500), connected: "A"),"#;
        format!(
            "(name: {name:?}, active: {active}, position: ({x}, 0), components: [{} {}
                Collider(enabled: {enabled}, shape: Box(size: (40, 40)), group: {own}, sensor: {},
                    masks: (group: {group}, category: {category}, contact_test: {contact_test}, collision: {collision}))])",
            if has_body { &body } else { "" },
            if is_free || name == "A" { "" } else { joint },
            !solid,
        )
    };
    let nodes = [node("A", 0.0, random), node("B", 30.0, random)].join(",");
    let mut scene = samples::scene(&format!("settings: (gravity: (0, 0)), nodes: [{nodes}]"));
    scene.matrix.rows[..3].fill_with(|| random.u32(0..8) | random.u32(0..8));
    Scene { rules, ..scene }
}
