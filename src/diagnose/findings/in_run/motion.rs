//! Findings from how bodies move: too fast for the engine, or through something.
//!
//! Lengths here are the world's, in metres, unless they say otherwise.

use super::FrameCheck;
use crate::{
    diagnose::{
        findings::{Finding, Rule},
        pairs::outlook,
    },
    frame::ComponentId,
    geometry::{Ray, Vec2, gap},
    physics::{Body, BodyKind, FixtureId},
    rules::{PIXELS_PER_METRE, Solver, Stepping},
    scene::BodyType,
};

/// A move of a tenth of a metre or less is not looked into.
const LEAST_TRAVEL_SQUARED: f64 = 0.01;
/// The share of a move that the body's velocity may leave unexplained.
const MOST_UNEXPLAINED_SHARE: f64 = 0.1;
/// An obstacle that moved by more than this share of the body's move may have been elsewhere when
/// the body went by.
const MOST_OBSTACLE_SHARE: f64 = 0.25;

/// A body's straight move from the frame before to this one.
struct Flight<'a> {
    component: ComponentId,
    body: &'a Body,
    /// The collider of its first fixture.
    collider: ComponentId,
    /// Of its centre.
    path: Ray,
    length: f64,
    /// The shorter side of that fixture's box.
    thickness: f64,
}

/// A fixture that a flight went in at one side of, and out at the other.
struct Crossing {
    fixture: FixtureId,
    /// How much of the path is inside it.
    thickness: f64,
}

impl<'a> FrameCheck<'a> {
    pub(super) fn step_seconds(&self) -> f64 {
        match self.frame.rules().stepping {
            Stepping::FixedSteps => self.frame.system().fixed_time_step,
            Stepping::DividedFrame => self.frame.system().dt,
        }
    }

    /// The speed, in pixels a second, that covers this much in one step.
    fn speed_to_cover(&self, metres: f64) -> f64 {
        metres * PIXELS_PER_METRE / self.step_seconds()
    }

    pub(super) fn capped_speeds(&mut self) {
        let frame = self.frame;
        // The world's list is of its last step, which was then in an earlier frame.
        if frame.sub_steps() == 0 {
            return;
        }
        for &capped in frame.world().capped_bodies() {
            let mut components = frame.bodies().map(|(component, _)| component);
            let Some(component) = components.find(|&id| frame.body_id(id) == Some(capped)) else {
                continue;
            };
            let limit = self
                .speed_to_cover(frame.world().profile().max_translation)
                .round();
            let message = msg!("finding-capped", name = self.name(component), speed = limit);
            let mut finding = Finding::new(Rule::SpeedCapped, message, msg!("advice-metres"));
            // That one's speed is the engine's own doing, as it catches up with a node that jumped.
            if frame
                .body(component)
                .is_some_and(|body| body.kind == BodyType::Animated)
            {
                finding.fix = msg!("advice-kinematic", name = self.name(component));
                finding = finding.into_note();
            }
            self.found.push(self.name_nodes(&[component], finding));
        }
    }

    /// Also brings `last_centers` up to this frame.
    pub(super) fn tunnelling(&mut self, last_centers: &mut Vec<Option<Vec2>>) {
        last_centers.resize(self.frame.next_component().into(), None);
        for (component, body) in self.frame.bodies() {
            let Some(last_center) = last_centers.get_mut(usize::from(component)) else {
                continue;
            };
            let start = *last_center;
            *last_center = body.is_enabled().then_some(body.center());
            if let Some(start) = start
                && let Some(flight) = self.long_flight(component, body, start)
            {
                for crossing in self.crossings(&flight) {
                    self.found.extend(self.tunnelled(&flight, &crossing));
                }
            }
        }
    }

    /// The body's move, if it was long enough to skip over something.
    fn long_flight(
        &self,
        component: ComponentId,
        body: &'a Body,
        start: Vec2,
    ) -> Option<Flight<'a>> {
        let end = body.center();
        let travel = end - start;
        // A move that the velocity does not account for is a teleport, or ended in a collision.
        let expected = body.linear_velocity() * self.step_seconds();
        let is_flight = travel.length_squared() > LEAST_TRAVEL_SQUARED
            && travel.distance(expected) < MOST_UNEXPLAINED_SHARE * travel.length();
        if !is_flight {
            return None;
        }
        let fixture = *body.fixtures().first()?;
        let flight = Flight {
            component,
            body,
            collider: self.frame.marks(fixture).collider,
            path: Ray { start, end },
            length: start.distance(end),
            thickness: self.frame.world().tight_box(fixture).size().min_element(),
        };
        (flight.length > flight.thickness).then_some(flight)
    }

    fn crossings(&self, flight: &Flight<'_>) -> Vec<Crossing> {
        const WHOLE_RAY: f64 = 1.0;
        let world = self.frame.world();
        let forwards = flight.path;
        let backwards = Ray {
            start: forwards.end,
            end: forwards.start,
        };
        let mut crossings = Vec::new();
        world.tree().cast_ray(&forwards, &mut (), |fixture, _| {
            // A ray misses a shape that it starts in, so two hits mean that both ends are outside.
            let shape = &world.fixture(fixture).shape;
            let transform = self.body_of_fixture(fixture).transform();
            if let Some(front) = shape.cast_ray(&transform, &forwards, WHOLE_RAY)
                && let Some(back) = shape.cast_ray(&transform, &backwards, WHOLE_RAY)
            {
                let share_inside = WHOLE_RAY - front.fraction - back.fraction;
                crossings.push(Crossing {
                    fixture,
                    thickness: share_inside * flight.length,
                });
            }
            WHOLE_RAY
        });
        crossings
    }

    fn tunnelled(&self, flight: &Flight<'_>, crossing: &Crossing) -> Option<Finding> {
        let frame = self.frame;
        let wall = frame.marks(crossing.fixture).collider;
        let wall_body = self.body_of_fixture(crossing.fixture);
        let wall_travel = wall_body.linear_velocity().length() * self.step_seconds();
        if wall_travel > MOST_OBSTACLE_SHARE * flight.length || self.have_met(flight.collider, wall)
        {
            return None;
        }
        if self.ends_overlapping(flight, crossing.fixture) {
            return None;
        }
        let meeting = outlook(frame, [flight.collider, wall]).meeting;
        if !meeting.pushes() && !meeting.notifies {
            return None;
        }

        let message = msg!(
            "finding-tunnelled",
            name = self.name(flight.component),
            wall = self.name(wall),
            speed = self.speed_to_cover(flight.length).floor()
        );
        let safe_speed = self
            .speed_to_cover(crossing.thickness + flight.thickness)
            .floor();
        // Box2D sweeps every body against those that are not dynamic. The bullet flag adds the
        // dynamic ones, but never sensors. Chipmunk sweeps nothing.
        let bullet_would_help = meeting.pushes()
            && wall_body.kind() == BodyKind::Dynamic
            && !flight.body.bullet
            && frame.rules().solver != Solver::Chipmunk;
        let finding = if bullet_would_help {
            Finding::new(
                Rule::Tunnelling,
                message,
                msg!("advice-bullet", speed = safe_speed),
            )
            .with_edit(self.body_edit(flight.component, |body| body.bullet = true))
        } else {
            Finding::new(
                Rule::Tunnelling,
                message,
                msg!("advice-no-bullet", speed = safe_speed),
            )
        };
        Some(self.name_nodes(&[flight.component, wall], finding))
    }

    /// The centre may be through while the edge is still inside. The next step then finds the contact.
    fn ends_overlapping(&self, flight: &Flight<'_>, wall: FixtureId) -> bool {
        let world = self.frame.world();
        let wall_shape = &world.fixture(wall).shape;
        let wall_at = self.body_of_fixture(wall).transform();
        flight.body.fixtures().iter().any(|&fixture| {
            let shape = &world.fixture(fixture).shape;
            gap(shape, &flight.body.transform(), wall_shape, &wall_at) < 0.0
        })
    }

    /// Whether the two colliders touch now, or had a callback in this frame.
    fn have_met(&self, a: ComponentId, b: ComponentId) -> bool {
        let is_the_pair = |pair: [ComponentId; 2]| pair.contains(&a) && pair.contains(&b);
        self.frame
            .touches_of(a)
            .any(|touch| is_the_pair(touch.colliders))
            || self
                .frame
                .callbacks()
                .any(|entry| is_the_pair(entry.colliders))
    }
}
