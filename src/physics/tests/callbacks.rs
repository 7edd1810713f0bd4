use super::*;

fn resting_box() -> (Rig, BodyId) {
    let mut rig = Rig::with_floor(Profile::BOX2D);
    let body = rig.add(dynamic(0.0, 0.52), solid(block(0.5, 0.5)));
    rig.run(10);
    rig.calls.clear();
    (rig, body)
}

#[test]
fn a_landing_begins_then_is_solved_until_it_sleeps() {
    let mut rig = Rig::with_floor(Profile::BOX2D);
    rig.add(dynamic(0.0, 2.0), solid(block(0.5, 0.5)));
    rig.run(120);
    let calls = rig.take_calls();
    assert_eq!(calls[0], Call::Begin);
    assert!(
        calls[1..]
            .chunks(2)
            .all(|pair| matches!(pair, [Call::PreSolve, Call::PostSolve(_)]))
    );
    rig.run(10);
    assert_eq!(rig.take_calls(), []);
}

#[test]
fn the_impulses_under_a_resting_box_carry_its_weight() {
    let (mut rig, _) = resting_box();
    rig.run(1);
    let [Call::PreSolve, Call::PostSolve(impulses)] = rig.take_calls()[..] else {
        panic!("no solve")
    };
    assert_eq!(impulses.count, 2);
    assert_within(impulses.normal.iter().sum(), 10.0 * DT, 1e-6);
}

#[test]
fn a_sensor_only_begins_and_ends() {
    let mut rig = Rig::default();
    rig.add(
        fixed(0.0, 0.0),
        FixtureDef {
            sensor: true,
            ..solid(block(0.5, 0.5))
        },
    );
    let body = rig.add(weightless(-2.0, 0.0, 4.0), solid(ball(0.2)));
    rig.run(60);
    assert_eq!(rig.take_calls(), [Call::Begin, Call::End(EndCause::Parted)]);
    assert_eq!(rig.world.body(body).linear_velocity(), Vec2::new(4.0, 0.0));
}

#[test]
fn a_polygon_is_a_against_an_older_circle() {
    let mut rig = Rig::default();
    let bodies = [ball(0.5), block(0.5, 0.5)].map(|shape| rig.add(dynamic(0.0, 0.0), solid(shape)));
    rig.run(1);
    assert_eq!(
        rig.calls[0]
            .1
            .map(|fixture| rig.world.fixture(fixture).body),
        [bodies[1], bodies[0]]
    );
}

#[test]
fn every_way_of_removing_a_body_ends_its_contact_once() {
    let removals: [fn(&mut Rig, BodyId); 4] = [
        destroy_body,
        |rig, body| destroy_fixture(rig, rig.world.body(body).fixtures()[0]),
        |rig, body| set_body_enabled(rig, body, false),
        |rig, body| set_body_kind(rig, body, BodyKind::Static),
    ];
    for remove in removals {
        let (mut rig, body) = resting_box();
        remove(&mut rig, body);
        rig.run(2);
        assert_eq!(rig.take_calls(), [Call::End(EndCause::Removed)]);
    }
}

#[test]
fn the_filter_is_asked_again_only_on_request() {
    let (mut rig, body) = resting_box();
    let fixture = rig.world.body(body).fixtures()[0];
    rig.refused.push(fixture);
    rig.run(1);
    assert_eq!(rig.take_calls()[0], Call::PreSolve);
    rig.world.refilter(fixture);
    rig.run(2);
    assert_eq!(rig.take_calls(), [Call::End(EndCause::Filtered)]);
    rig.refused.clear();
    rig.run(2);
    assert_eq!(rig.take_calls()[0], Call::Begin);
}

#[test]
fn a_contact_disabled_before_each_solve_lets_the_body_through() {
    let (mut rig, body) = resting_box();
    rig.on_pre_solve = Some(|contact| contact.enabled = false);
    rig.run(60);
    assert!(rig.world.body(body).position().y < -3.0);
    assert!(
        !rig.take_calls()
            .iter()
            .any(|call| matches!(call, Call::PostSolve(_)))
    );
}

#[test]
fn a_tangent_speed_makes_a_conveyor() {
    let (mut rig, body) = resting_box();
    rig.on_pre_solve = Some(|contact| contact.tangent_speed = 2.0);
    rig.run(60);
    assert_within(rig.world.body(body).linear_velocity().x, 2.0, 1e-6);
}

#[test]
fn a_one_sided_push_leaves_the_other_body_alone() {
    let mut rig = Rig {
        world: World::new(Profile::CHIPMUNK, Vec2::ZERO),
        ..Rig::default()
    };
    let [a, b] = [(0.0, 2.0), (2.0, 0.0)]
        .map(|(x, speed)| rig.add(weightless(x, 0.0, speed), solid(ball(0.5))));
    rig.on_pre_solve = Some(|contact| contact.pushes = [false, true]);
    rig.run(60);
    assert_eq!(rig.world.body(a).linear_velocity().x, 2.0);
    assert_within(rig.world.body(b).linear_velocity().x, 2.0, 1e-9);
}
