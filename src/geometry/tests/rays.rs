use super::*;

fn ray(start: (f64, f64), end: (f64, f64)) -> Ray {
    Ray {
        start: start.into(),
        end: end.into(),
    }
}

fn fraction(shape: &Shape, start: (f64, f64), end: (f64, f64)) -> Option<f64> {
    shape
        .cast_ray(&Transform::IDENTITY, &ray(start, end), 1.0)
        .map(|hit| hit.fraction)
}

#[test]
fn boundary_cases_go_as_in_the_engine() {
    let (square, circle) = (block(1.0, 1.0), ball(1.0));
    assert_eq!(
        fraction(&square, (-3.0, 1.0), (5.0, 1.0)),
        Some(0.25),
        "along an edge"
    );
    assert_eq!(
        fraction(&square, (-3.0, 0.0), (-1.0, 0.0)),
        Some(1.0),
        "ending on a face"
    );
    assert_eq!(
        fraction(&square, (-1.0, 0.0), (5.0, 0.0)),
        None,
        "starting on a face"
    );
    assert_eq!(
        fraction(&square, (0.0, 0.0), (5.0, 0.0)),
        None,
        "starting inside"
    );
    assert_eq!(
        fraction(&circle, (-2.0, 1.0), (2.0, 1.0)),
        Some(0.5),
        "tangent"
    );
    assert_eq!(
        fraction(&circle, (-1.0, 0.0), (2.0, 0.0)),
        Some(0.0),
        "starting on the rim"
    );
    assert_eq!(
        fraction(&circle, (0.0, 0.0), (2.0, 0.0)),
        None,
        "starting inside"
    );
    assert_eq!(
        fraction(&circle, (-1.001, 0.0), (-0.999, 0.0)),
        None,
        "too short"
    );
}

#[test]
fn a_hit_is_the_first_point_of_the_shape_on_the_ray() {
    let mut rng = Rng::with_seed(4);
    let mut hits = 0;
    for _ in 0..1000 {
        let (shape, place) = (any_shape(&mut rng), any_place(&mut rng, 1.0));
        let ray = Ray {
            start: any_point(&mut rng, 3.0),
            end: any_point(&mut rng, 3.0),
        };
        let hit = shape.cast_ray(&place, &ray, 1.0);
        if shape.contains_point(&place, ray.start) {
            assert_eq!(hit, None);
            continue;
        }
        if let Some(RayHit { fraction, normal }) = hit {
            assert_near(
                shape.signed_distance(&place, ray.point_at(fraction) + normal * 0.1),
                0.1,
            );
            assert!(
                slab_test(&ray, &shape.aabb(&place).grown(1e-9))
                    .overlap
                    .is_some()
            );
            hits += 1;
        }
        let clear = hit.map_or(1.0, |hit| hit.fraction);
        assert!((0..30).all(|part| {
            !shape.contains_point(&place, ray.point_at(clear * f64::from(part) / 30.0))
        }));
    }
    assert!(hits > 100);
}

#[test]
fn the_slab_test_shows_its_working() {
    let square = Aabb {
        min: Vec2::ZERO,
        max: Vec2::ONE,
    };
    let through = slab_test(&ray((-1.0, 0.5), (3.0, 0.5)), &square);
    assert_eq!(
        through.y,
        Some(Interval {
            enter: f64::NEG_INFINITY,
            exit: f64::INFINITY
        })
    );
    assert_eq!(
        through.overlap,
        Some(Interval {
            enter: 0.25,
            exit: 0.5
        })
    );
    let above = slab_test(&ray((3.0, 2.0), (-1.0, 2.0)), &square);
    assert_eq!(
        above,
        crate::geometry::ray::SlabTest {
            x: Some(Interval {
                enter: 0.5,
                exit: 0.75
            }),
            y: None,
            overlap: None
        }
    );
}
