use super::*;

/// Of every callback, and of where the bodies ended.
pub(super) fn fingerprint(rig: &Rig, bodies: &[BodyId]) -> u64 {
    let calls = rig.calls.iter().flat_map(|&(call, [a, b])| {
        let kind = match call {
            Call::Begin => 1,
            Call::End(_) => 2,
            Call::PreSolve => 3,
            Call::PostSolve(impulses) => (impulses.normal[0] + impulses.tangent[0] + 0.0).to_bits(),
        };
        [kind, a.index() as u64, b.index() as u64]
    });
    let bodies = bodies.iter().map(|&body| rig.world.body(body));
    let places = bodies
        .flat_map(|body| [body.position().x, body.position().y, body.angle()].map(f64::to_bits));
    calls.chain(places).fold(0, |hash: u64, word| {
        (hash.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

#[test]
fn a_clone_runs_on_identically_and_timing_changes_nothing() {
    for profile in [Profile::BOX2D, Profile::CHIPMUNK] {
        let (mut rig, bodies) = Rig::heap(profile, 1, 64);
        let mut relay = rig.clone();
        relay.world.measure_times = true;
        for (frame, &body) in bodies.iter().enumerate().take(60) {
            relay = relay.clone();
            for rig in [&mut rig, &mut relay] {
                if frame % 20 == 10 {
                    teleport(rig, body, Vec2::Y, 1.0);
                }
                rig.run(1);
            }
        }
        assert!(rig.calls.len() > 1000);
        assert_eq!(fingerprint(&relay, &bodies), fingerprint(&rig, &bodies));
    }
}

#[test]
fn changing_a_clone_leaves_the_original_alone() {
    let [(mut rig, bodies), (mut untouched, _)] =
        [(); 2].map(|()| Rig::heap(Profile::BOX2D, 2, 24));
    let mut clone = rig.clone();
    destroy_body(&mut clone, bodies[3]);
    for rig in [&mut clone, &mut rig, &mut untouched] {
        rig.run(30);
    }
    assert_eq!(fingerprint(&rig, &bodies), fingerprint(&untouched, &bodies));
    assert_ne!(clone.calls, rig.calls);
}

/// The same on every platform and in every build. A change of rounding anywhere in the step changes
/// it, and with it the replay of every saved recording.
#[test]
fn a_chaotic_heap_ends_on_the_same_bits() {
    let (mut rig, bodies) = Rig::heap(Profile::BOX2D, 3, 96);
    for pair in bodies[..8].windows(2) {
        let (kind, anchor) = (
            JointKind::Hinge {
                limit: Some([-1.0, 1.0]),
                motor: None,
            },
            Vec2::X * 0.5,
        );
        let (body_a, body_b) = (pair[0], pair[1]);
        let def = JointDef {
            body_a,
            body_b,
            anchor_a: anchor,
            anchor_b: -anchor,
            collide_connected: false,
            kind,
        };
        rig.world.create_joint(&def);
    }
    rig.run(150);
    assert_eq!(fingerprint(&rig, &bodies), 18278132808083200619);
}
