//! What a step does to a body apart from its contacts and joints.

use super::Motion;
use crate::physics::{BodyId, World};

impl World {
    /// All that the solver would do to an island of one body, without loading it. Most islands of a
    /// busy scene are that. Returns whether it counts as settled, which takes one position pass.
    #[inline]
    pub(in crate::physics) fn fly_freely(&mut self, id: BodyId, dt: f64) -> bool {
        let velocity = self.cap_velocity(id, self.velocity_after_forces(id, dt), dt);
        let body = &mut self.bodies[id];
        body.start_sweep();
        body.move_to(
            body.center() + velocity.linear * dt,
            body.angle() + velocity.angular * dt,
        );
        body.velocity = velocity;
        self.profile.position_iterations > 0
    }

    /// Semi-implicit Euler: v += (g × scale + F / m) dt and ω += (τ / I) dt, then damping.
    #[inline(always)]
    pub(super) fn velocity_after_forces(&self, id: BodyId, dt: f64) -> Motion {
        let body = &self.bodies[id];
        let mut velocity = body.velocity;
        if body.is_dynamic() {
            velocity.linear +=
                (self.gravity * body.gravity_scale + body.force.linear * body.inverse_mass) * dt;
            velocity.angular += dt * body.inverse_inertia * body.force.angular;
            velocity.linear *= self.profile.damping.factor(body.linear_damping, dt);
            velocity.angular *= self.profile.damping.factor(body.angular_damping, dt);
        }
        velocity
    }

    /// Cuts v and ω to the most that one step allows, and notes a body whose speed that cuts.
    #[inline]
    pub(super) fn cap_velocity(&mut self, id: BodyId, mut velocity: Motion, dt: f64) -> Motion {
        let max_translation = self.profile.max_translation;
        let translation = velocity.linear * dt;
        if translation.length_squared() > max_translation * max_translation {
            velocity.linear *= max_translation / translation.length();
            self.capped.push(id);
        }
        let rotation = (velocity.angular * dt).abs();
        if rotation > self.profile.max_rotation {
            velocity.angular *= self.profile.max_rotation / rotation;
        }
        velocity
    }
}
