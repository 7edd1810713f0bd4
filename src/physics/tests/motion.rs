use super::*;

#[test]
fn the_two_schemes_fall_one_step_apart() {
    for (profile, steps_of_gravity) in [(Profile::BOX2D, 55.0), (Profile::CHIPMUNK, 45.0)] {
        let mut rig = Rig::with_floor(profile);
        let body = rig.add(dynamic(0.0, 9.0), solid(ball(0.5)));
        rig.run(10);
        assert_within(
            rig.world.body(body).position().y,
            9.0 - 10.0 * DT * DT * steps_of_gravity,
            1e-12,
        );
    }
}

#[test]
fn a_stack_comes_to_rest_sleeps_and_wakes_as_one() {
    let mut rig = Rig::with_floor(Profile::BOX2D);
    let stack = [0.6, 1.7, 2.8].map(|y| rig.add(dynamic(0.0, y), solid(block(0.5, 0.5))));
    rig.run(180);
    assert_within(
        rig.world.body(stack[2]).position().y,
        2.5 + 3.0 * (2.0 * SKIN - Profile::BOX2D.slop),
        0.01,
    );
    assert!(stack.iter().all(|&body| !rig.world.body(body).is_awake()));
    let center = rig.world.body(stack[2]).center();
    rig.world
        .body_mut(stack[2])
        .apply_force(Vec2::X, center, true);
    rig.run(1);
    assert!(stack.iter().all(|&body| rig.world.body(body).is_awake()));
}

#[test]
fn a_box_rests_on_a_rounded_edge_when_bodies_move_first() {
    let mut rig = Rig::with_floor(Profile::CHIPMUNK);
    rig.add(
        fixed(0.0, 3.0),
        solid(Shape::segment(Vec2::NEG_X, Vec2::X, 0.25)),
    );
    let body = rig.add(
        dynamic(0.2, 4.0),
        solid(Shape::rectangle(Vec2::splat(0.5), Vec2::ZERO, 0.0)),
    );
    rig.run(180);
    assert_within(
        rig.world.body(body).position().y,
        3.75 - Profile::CHIPMUNK.slop,
        1e-3,
    );
}

#[test]
fn friction_stops_a_box_in_the_textbook_distance() {
    let mut rig = Rig::with_floor(Profile::BOX2D);
    let body = rig.add(
        BodyDef {
            linear_velocity: Vec2::X * 5.0,
            ..dynamic(0.0, 0.22)
        },
        solid(block(0.5, 0.2)),
    );
    rig.run(90);
    assert_within(rig.world.body(body).position().x, 2.5 - 2.5 * DT, 1e-3);
}

#[test]
fn only_an_approach_above_the_threshold_bounces() {
    for (speed, after) in [(4.0, [0.0, 4.0]), (0.8, [0.4, 0.4])] {
        let mut rig = Rig::default();
        let bouncy = FixtureDef {
            restitution: 1.0,
            ..solid(ball(0.5))
        };
        let balls = [weightless(0.0, 0.0, speed), weightless(1.3, 0.0, 0.0)]
            .map(|def| rig.add(def, bouncy.clone()));
        rig.run(28);
        for (ball, expected) in balls.into_iter().zip(after) {
            assert_within(rig.world.body(ball).linear_velocity().x, expected, 1e-9);
        }
    }
}

#[test]
fn a_fast_body_stops_at_a_static_wall_and_only_a_bullet_at_a_dynamic_one() {
    let passes = |profile, wall, bullet| {
        let mut rig = Rig {
            world: World::new(profile, Vec2::ZERO),
            ..Rig::default()
        };
        let wall = rig.add(
            wall,
            FixtureDef {
                density: 1000.0,
                ..solid(block(0.05, 2.0))
            },
        );
        let shot = rig.add(
            BodyDef {
                bullet,
                ..weightless(-4.0, 0.0, 100.0)
            },
            solid(ball(0.1)),
        );
        rig.run(6);
        rig.world.body(shot).position().x > rig.world.body(wall).position().x
    };
    assert!(!passes(Profile::BOX2D, fixed(0.0, 0.0), false));
    assert!(passes(Profile::BOX2D, dynamic(0.0, 0.0), false));
    assert!(!passes(Profile::BOX2D, dynamic(0.0, 0.0), true));
    assert!(passes(Profile::CHIPMUNK, fixed(0.0, 0.0), true));
}

#[test]
fn speed_is_capped_and_the_body_is_named() {
    let mut rig = Rig::default();
    let body = rig.add(weightless(0.0, 0.0, 500.0), solid(ball(0.5)));
    rig.run(1);
    assert_within(rig.world.body(body).position().x, 2.0, 1e-12);
    assert_eq!(rig.world.capped_bodies(), [body]);
}

#[test]
fn a_body_that_is_not_a_number_leaves_distant_ones_alone() {
    for wild in [f64::NAN, f64::INFINITY, 1e300] {
        let (mut rig, _) = Rig::heap(Profile::BOX2D, 1, 60);
        let bystander = rig.add(dynamic(20.0, 0.6), solid(ball(0.5)));
        rig.add(dynamic(wild, wild), solid(block(0.5, 0.5)));
        rig.add(
            BodyDef {
                angular_velocity: wild,
                ..weightless(-20.0, 0.5, wild)
            },
            solid(block(0.5, 0.5)),
        );
        rig.run(20);
        assert_within(rig.world.body(bystander).position().y, 0.51, 0.02);
    }
}
