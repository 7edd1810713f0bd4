mod broad_phase;
mod callbacks;
mod determinism;
mod joints;
mod motion;
mod shortcuts;

use fastrand::Rng;

use super::*;
use crate::geometry::{Shape, Vec2};

const DT: f64 = 1.0 / 60.0;
const SKIN: f64 = 2.0 * Profile::BOX2D.slop;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Begin,
    End(EndCause),
    PreSolve,
    PostSolve(Impulses),
}

/// A world's owner that writes down every callback.
#[derive(Clone, Default)]
struct Rig {
    world: World,
    calls: Vec<(Call, [FixtureId; 2])>,
    refused: Vec<FixtureId>,
    on_pre_solve: Option<fn(&mut Contact)>,
}

impl Hooks for Rig {
    fn world(&mut self) -> &mut World {
        &mut self.world
    }

    fn should_pair(&mut self, a: FixtureId, b: FixtureId) -> bool {
        !self.refused.contains(&a) && !self.refused.contains(&b)
    }

    fn begin(&mut self, contact: ContactId) {
        self.note(Call::Begin, contact);
    }

    fn end(&mut self, contact: ContactId, cause: EndCause) {
        self.note(Call::End(cause), contact);
    }

    fn pre_solve(&mut self, contact: ContactId) {
        self.note(Call::PreSolve, contact);
        if let Some(change) = self.on_pre_solve {
            change(self.world.contact_mut(contact));
        }
    }

    fn post_solve(&mut self, contact: ContactId, impulses: &Impulses) {
        self.note(Call::PostSolve(*impulses), contact);
    }
}

impl Rig {
    /// With a floor whose top is at y = 0.
    fn with_floor(profile: Profile) -> Self {
        let mut rig = Self {
            world: World::new(profile, Vec2::new(0.0, -10.0)),
            ..Self::default()
        };
        rig.add(
            fixed(0.0, -1.0),
            solid(Shape::rectangle(
                Vec2::new(50.0, 1.0),
                Vec2::ZERO,
                profile.skin(),
            )),
        );
        rig
    }

    /// Mixed shapes thrown into a bin: bullets, sensors and bodies of two fixtures among them.
    fn heap(profile: Profile, seed: u64, count: u32) -> (Self, Vec<BodyId>) {
        let (mut rig, mut rng) = (Self::with_floor(profile), Rng::with_seed(seed));
        for x in [-4.5, 4.5] {
            rig.add(fixed(x, 20.0), solid(block(0.5, 20.0)));
        }
        let bodies = (0..count).map(|index| {
            let place = dynamic(f64::from(index % 8) - 3.5, 0.5 + f64::from(index / 8));
            let def = BodyDef {
                linear_velocity: any_point(&mut rng, 8.0),
                bullet: index % 11 == 0,
                ..place
            };
            let body = rig.add(
                def,
                FixtureDef {
                    restitution: 0.3 * rng.f64(),
                    ..solid(any_shape(&mut rng))
                },
            );
            if index % 7 == 0 {
                rig.world.create_fixture(
                    body,
                    FixtureDef {
                        sensor: index % 2 == 0,
                        ..solid(any_shape(&mut rng))
                    },
                );
            }
            body
        });
        let bodies = bodies.collect();
        (rig, bodies)
    }

    fn add(&mut self, body: BodyDef, fixture: FixtureDef) -> BodyId {
        let body = self.world.create_body(&body);
        self.world.create_fixture(body, fixture);
        body
    }

    fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| step(self, DT));
    }

    fn note(&mut self, call: Call, contact: ContactId) {
        let contact = self.world.contact(contact);
        self.calls
            .push((call, [contact.fixture_a(), contact.fixture_b()]));
    }

    fn take_calls(&mut self) -> Vec<Call> {
        self.calls.drain(..).map(|(call, _)| call).collect()
    }
}

#[track_caller]
fn assert_within(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

fn fixed(x: f64, y: f64) -> BodyDef {
    BodyDef {
        position: Vec2::new(x, y),
        ..BodyDef::default()
    }
}

fn dynamic(x: f64, y: f64) -> BodyDef {
    BodyDef {
        kind: BodyKind::Dynamic,
        ..fixed(x, y)
    }
}

fn weightless(x: f64, y: f64, speed: f64) -> BodyDef {
    BodyDef {
        gravity_scale: 0.0,
        linear_velocity: Vec2::new(speed, 0.0),
        ..dynamic(x, y)
    }
}

fn solid(shape: Shape) -> FixtureDef {
    FixtureDef {
        shape,
        density: 1.0,
        friction: 0.5,
        restitution: 0.0,
        sensor: false,
    }
}

fn block(half_width: f64, half_height: f64) -> Shape {
    Shape::rectangle(Vec2::new(half_width, half_height), Vec2::ZERO, SKIN)
}

fn ball(radius: f64) -> Shape {
    Shape::circle(Vec2::ZERO, radius)
}

fn any_point(rng: &mut Rng, reach: f64) -> Vec2 {
    (Vec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * reach
}

fn any_shape(rng: &mut Rng) -> Shape {
    match rng.u8(..3) {
        0 => Shape::circle(any_point(rng, 0.1), 0.25 + 0.2 * rng.f64()),
        1 => block(0.25 + 0.2 * rng.f64(), 0.25 + 0.2 * rng.f64()),
        _ => Shape::hull(&[(); 9].map(|()| any_point(rng, 0.5)), SKIN),
    }
}
