use super::*;

fn sweep(centers: [Vec2; 2], angles: [f64; 2]) -> Sweep {
    Sweep {
        local_center: Vec2::ZERO,
        centers,
        angles,
        rotations: angles.map(Rotation::from_angle),
    }
}

fn flight(from: (f64, f64), to: (f64, f64)) -> Sweep {
    sweep([from.into(), to.into()], [0.0; 2])
}

fn place_at(sweep: &Sweep, time: f64) -> Transform {
    Transform::new(sweep.center_at(time), sweep.angle_at(time))
}

fn hit_wall(shape: &Shape, motion: &Sweep) -> Option<f64> {
    time_of_impact(
        &block(0.01, 1.0),
        &flight((0.0, 0.0), (0.0, 0.0)),
        shape,
        motion,
        SLOP,
    )
}

#[test]
fn a_fast_ball_stops_three_slops_into_a_thin_wall() {
    let time = hit_wall(&ball(0.1), &flight((-5.0, 0.0), (5.0, 0.0))).unwrap();
    assert_near(-5.0 + 10.0 * time, -(0.01 + SKIN + 0.1) + 3.0 * SLOP);
}

#[test]
fn passing_by_stopping_short_and_starting_inside_are_no_impacts() {
    assert_eq!(hit_wall(&ball(0.1), &flight((-5.0, 1.2), (5.0, 1.2))), None);
    assert_eq!(
        hit_wall(&ball(0.1), &flight((-5.0, 0.0), (-0.2, 0.0))),
        None
    );
    assert_eq!(
        hit_wall(&block(0.5, 0.5), &flight((0.0, 0.0), (5.0, 0.0))),
        None
    );
}

#[test]
fn a_bar_that_only_turns_hits_with_its_tip() {
    let time = hit_wall(
        &block(0.001, 1.0),
        &sweep([Vec2::new(-0.519, 0.0); 2], [0.0, 1.0]),
    )
    .unwrap();
    assert!((time.sin() - 0.5).abs() < SLOP / 4.0, "{time}");
}

#[test]
fn nothing_sinks_deep_before_its_time_of_impact() {
    let mut rng = Rng::with_seed(3);
    let mut hits = 0;
    for _ in 0..400 {
        let (a, b) = (any_shape(&mut rng), any_shape(&mut rng));
        let [sweep_a, sweep_b] = [-3.0, 3.0].map(|x| {
            let (start, angle) = (
                Vec2::new(x, 0.0) + any_point(&mut rng, 1.0),
                rng.f64() * TAU,
            );
            sweep([start, any_point(&mut rng, 2.0)], [angle; 2])
        });
        let gap_at = |time| gap(&a, &place_at(&sweep_a, time), &b, &place_at(&sweep_b, time));
        let hit = time_of_impact(&a, &sweep_a, &b, &sweep_b, SLOP);
        if let Some(time) = hit {
            assert!(
                (gap_at(time) + 3.0 * SLOP).abs() <= SLOP / 4.0 + 1e-9,
                "stopped at a gap of {}",
                gap_at(time)
            );
            hits += 1;
        }
        assert!(
            (0..=20).all(|part| gap_at(hit.unwrap_or(1.0) * f64::from(part) / 20.0) > -3.3 * SLOP)
        );
    }
    assert!((100..350).contains(&hits), "{hits}");
}
