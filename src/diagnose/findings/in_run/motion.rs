//! Findings from how bodies move: too fast for the engine, or through something.

use super::FrameCheck;
use crate::{
    diagnose::{
        findings::{Finding, Rule},
        pairs::outlook,
    },
    frame::ComponentId,
    geometry::{Ray, Vec2},
    physics::{Body, BodyKind, FixtureId},
    rules::PIXELS_PER_METRE,
    scene::{Component, Edit},
};

impl FrameCheck<'_> {
    pub(super) fn motion(&mut self, centers: &mut Vec<Option<Vec2>>) {
        let (frame, world) = (self.frame, self.frame.world());
        let dt = if frame.rules().filters_by_masks() {
            frame.system().dt
        } else {
            frame.system().fixed_time_step
        };
        for body in world
            .capped_bodies()
            .iter()
            .filter(|_| frame.sub_steps() > 0)
        {
            let Some((id, _)) = frame
                .bodies()
                .find(|&(id, _)| frame.body_id(id) == Some(*body))
            else {
                continue;
            };
            let most = (world.profile().max_translation * PIXELS_PER_METRE / dt).round();
            let finding = Finding::new(
                Rule::SpeedCapped,
                msg!("finding-capped", name = self.name(id), speed = most),
                msg!("advice-metres"),
            );
            self.found.push(self.about(&[id], finding));
        }
        centers.resize(frame.next_component().into(), None);
        for (id, body) in frame.bodies() {
            let before = std::mem::replace(
                &mut centers[usize::from(id)],
                body.is_enabled().then(|| body.center()),
            );
            let Some(ray) = before.map(|start| Ray {
                start,
                end: body.center(),
            }) else {
                continue;
            };
            let (travel, own) = (ray.end - ray.start, body.fixtures().first());
            // A move that the velocity does not account for is a teleport, or ended in a collision.
            let is_flight = || travel.distance(body.linear_velocity() * dt) < 0.1 * travel.length();
            if let Some(&own) = own.filter(|_| travel.length_squared() > 0.01 && is_flight()) {
                self.tunnelling(id, body, own, ray, dt);
            }
        }
    }

    fn tunnelling(&mut self, id: ComponentId, body: &Body, own: FixtureId, ray: Ray, dt: f64) {
        let (frame, world) = (self.frame, self.frame.world());
        let (length, back) = (
            ray.start.distance(ray.end),
            Ray {
                start: ray.end,
                end: ray.start,
            },
        );
        let own_depth = world.tight_box(own).size().min_element();
        let (collider, mut crossed) = (frame.marks(own).collider, Vec::new());
        if length > own_depth {
            world.tree().cast_ray(&ray, &mut (), |other, _| {
                let (fixture, at) = (
                    world.fixture(other),
                    world.body(world.fixture(other).body).transform(),
                );
                let entries = fixture
                    .shape
                    .cast_ray(&at, &ray, 1.0)
                    .zip(fixture.shape.cast_ray(&at, &back, 1.0));
                crossed.extend(
                    entries.map(|(front, rear)| {
                        (other, (1.0 - front.fraction - rear.fraction) * length)
                    }),
                );
                1.0
            });
        }
        for (other, thickness) in crossed {
            let (wall, obstacle) = (
                frame.marks(other).collider,
                world.body(world.fixture(other).body),
            );
            let is_pair = |pair: [ComponentId; 2]| pair.contains(&collider) && pair.contains(&wall);
            let was_noticed = frame.touches_of(collider).any(|it| is_pair(it.colliders))
                || frame.callbacks().any(|it| is_pair(it.colliders));
            let would = outlook(frame, [collider, wall]).meeting;
            if was_noticed
                || !(would.pushes() || would.notifies)
                || obstacle.linear_velocity().length() * dt > 0.25 * length
            {
                continue;
            }
            let [speed, safe] = [length, thickness + own_depth]
                .map(|metres| (metres * PIXELS_PER_METRE / dt).floor());
            let message = msg!(
                "finding-tunnelled",
                name = self.name(id),
                wall = self.name(wall),
                speed = speed
            );
            let helps = would.pushes()
                && obstacle.kind() == BodyKind::Dynamic
                && !body.bullet
                && !frame.rules().filters_by_masks();
            let fix = if helps {
                msg!("advice-bullet", speed = safe)
            } else {
                msg!("advice-no-bullet", speed = safe)
            };
            let edit = self.making_a_bullet(id).filter(|_| helps);
            self.found.push(self.about(
                &[id, wall],
                Finding::new(Rule::Tunnelling, message, fix).with_edit(edit),
            ));
        }
    }

    fn making_a_bullet(&self, id: ComponentId) -> Option<Edit> {
        let node =
            Some(self.frame.node(self.frame.component(id).node)).filter(|node| !node.is_spawned)?;
        let component = Component::Body(crate::scene::Body {
            bullet: true,
            ..self.frame.body(id)?.clone()
        });
        Some(Edit::ReplaceComponent {
            node: node.path.to_string(),
            index: node.components.iter().position(|&it| it == id)?,
            component,
        })
    }
}
