//! The physics system: its settings, its queries and its contacts.

use std::sync::Arc;

use rquickjs::Result;

use super::Numbers;
use crate::{
    frame::{Action, Hit, Phase, SystemChange},
    geometry::{Manifold, Vec2},
    rules::{ContactCall, Group, PIXELS_PER_METRE, Query, RayMode},
    script::running::bridge::Bridge,
};

/// What a query counts for in a script's budget, in the interpreter's steps.
const STEPS_A_QUERY: u64 = 300;

impl Bridge<'_, '_> {
    pub(super) fn world(&self, name: &str) -> Vec<f64> {
        let simulation = self.simulation();
        let (system, profile) = (
            simulation.frame().system(),
            simulation.frame().world().profile(),
        );
        vec![match name {
            "gravity" => return system.gravity.to_array().into(),
            "paused" => system.paused.into(),
            "enable" => system.enabled.into(),
            "autoSimulation" => system.auto_simulation.into(),
            "fixedTimeStep" => system.fixed_time_step,
            "maxSubSteps" => system.max_sub_steps.into(),
            "velocityIterations" => profile.velocity_iterations as f64,
            "positionIterations" => profile.position_iterations as f64,
            "stepping" => (Phase::Collide..=Phase::Queued)
                .contains(&simulation.frame().phase())
                .into(),
            _ => match name
                .strip_prefix("row ")
                .and_then(|group| Group(group.parse().ok()?).row())
            {
                Some(row) => simulation.frame().matrix().rows[row].into(),
                None => return Vec::new(),
            },
        }]
    }

    pub(super) fn set_world(&self, name: &str, to: &Numbers) -> Result<()> {
        let change = match name {
            "gravity" => SystemChange::Gravity(to.point(0)),
            "paused" => SystemChange::Paused(to.flag(0)),
            "enable" => SystemChange::Enabled(to.flag(0)),
            "autoSimulation" => SystemChange::AutoSimulation(to.flag(0)),
            "fixedTimeStep" => SystemChange::FixedTimeStep(to.at(0)),
            "maxSubSteps" => SystemChange::MaxSubSteps(to.at(0) as u32),
            "iterations" => SystemChange::Iterations {
                velocity: to.at(0) as u32,
                position: to.at(1) as u32,
            },
            "accumulator" => SystemChange::ResetAccumulator(to.at(0)),
            "nodesToBodies" => SystemChange::NodesToBodies,
            "bodiesToNodes" => SystemChange::BodiesToNodes,
            "step" => SystemChange::Step(to.at(0)),
            _ => {
                let Some(row) = Group(to.at(0) as i64).row() else {
                    return Ok(());
                };
                let mut matrix = self.simulation().frame().matrix().clone();
                matrix.rows[row] = to.at(1) as i64 as u32;
                SystemChange::Matrix(Arc::new(matrix))
            }
        };
        self.act(Action::System(change)).map(drop)
    }

    fn ask(&self, query: Query) -> Result<Vec<Hit>> {
        self.charge(STEPS_A_QUERY)?;
        let actor = self.actor(self.caller_site());
        let answer = self.changing(|simulation| simulation.ask(query, actor));
        if answer.throws {
            self.refuse("the physics world has no colliders to query yet")
        } else {
            Ok(answer.hits)
        }
    }

    pub(super) fn raycast(
        &self,
        from: Vec2,
        to: Vec2,
        mode: usize,
        mask: u32,
    ) -> Result<Vec<Vec<f64>>> {
        let row = |Hit {
                       collider,
                       piece,
                       point,
                       normal,
                       fraction,
                   }| {
            vec![
                collider.0.into(),
                piece.into(),
                point.x,
                point.y,
                normal.x,
                normal.y,
                fraction,
            ]
        };
        Ok(self
            .ask(Query::Ray {
                from,
                to,
                mode: RayMode::ALL[mode.min(3)],
                mask,
            })?
            .into_iter()
            .map(row)
            .collect())
    }

    pub(super) fn test_point(&self, at: Vec2) -> Result<Vec<u32>> {
        Ok(self
            .ask(Query::Point { at })?
            .iter()
            .map(|hit| hit.collider.0)
            .collect())
    }

    pub(super) fn test_box(&self, corner: Vec2, size: Vec2) -> Result<Vec<u32>> {
        Ok(self
            .ask(Query::Box { corner, size })?
            .iter()
            .map(|hit| hit.collider.0)
            .collect())
    }

    pub(super) fn contact(&self, serial: u64, name: &str) -> Result<Option<Vec<f64>>> {
        if name == "impulse" {
            self.act(Action::Contact(serial, ContactCall::ReadImpulse))?;
            let solved = self
                .simulation()
                .callback()
                .filter(|it| it.serial == serial)
                .and_then(|it| it.impulses);
            return Ok(solved.map(|it| {
                (0..it.count)
                    .flat_map(|at| [it.normal[at], it.tangent[at]])
                    .collect()
            }));
        }
        let simulation = self.simulation();
        let Some(id) = simulation.contact_with_serial(serial) else {
            return Ok(None);
        };
        let (contact, material) = (
            simulation.frame().world().contact(id),
            simulation.frame().material(id),
        );
        Ok(Some(match name {
            "disabled" => vec![material.disabled.into()],
            "disabledOnce" => vec![material.disabled_once.into()],
            "touching" => vec![contact.is_touching().into()],
            "friction" => vec![material.friction],
            "restitution" => vec![material.restitution],
            "tangentSpeed" => vec![material.tangent_speed],
            "manifold" => local_manifold(contact.manifold()),
            _ => {
                let it = simulation.frame().manifold(id);
                let points = (0..it.count)
                    .flat_map(|at| [it.points[at].x, it.points[at].y, it.separations[at]]);
                it.normal.to_array().into_iter().chain(points).collect()
            }
        }))
    }

    pub(super) fn set_contact(&self, serial: u64, name: &str, value: f64) -> Result<()> {
        let call = match name {
            "disabled" => ContactCall::SetDisabled(value != 0.0),
            "disabledOnce" => ContactCall::SetDisabledOnce(value != 0.0),
            "enabled" => ContactCall::SetEnabled(value != 0.0),
            "friction" => ContactCall::SetFriction(value),
            "restitution" => ContactCall::SetRestitution(value),
            "tangentSpeed" => ContactCall::SetTangentSpeed(value),
            "resetFriction" => ContactCall::ResetFriction,
            _ => ContactCall::ResetRestitution,
        };
        self.act(Action::Contact(serial, call)).map(drop)
    }
}

fn local_manifold(manifold: &Manifold) -> Vec<f64> {
    let (point, normal) = (
        manifold.local_point * PIXELS_PER_METRE,
        manifold.local_normal,
    );
    let points = manifold.points[..manifold.count()].iter().flat_map(|it| {
        let at = it.local_point * PIXELS_PER_METRE;
        [
            at.x,
            at.y,
            it.normal_impulse * PIXELS_PER_METRE,
            it.tangent_impulse,
        ]
    });
    [
        f64::from(manifold.kind as u8),
        point.x,
        point.y,
        normal.x,
        normal.y,
    ]
    .into_iter()
    .chain(points)
    .collect()
}
