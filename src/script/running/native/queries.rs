//! The ray, point and box queries that scripts make.

use rquickjs::Result;

use crate::{
    frame::Hit,
    geometry::Vec2,
    rules::{Query, RayMode},
    script::running::bridge::Bridge,
};

/// What a query counts for in a script's budget, in the interpreter's steps.
const STEPS_PER_QUERY: u64 = 300;

impl Bridge<'_, '_> {
    /// `mode` is the engine's number for it.
    pub(super) fn raycast(
        &self,
        from: Vec2,
        to: Vec2,
        mode: usize,
        mask: u32,
    ) -> Result<Vec<Vec<f64>>> {
        let mode = RayMode::ALL.get(mode).copied().unwrap_or(RayMode::All);
        let hits = self.run_query(Query::Ray {
            from,
            to,
            mode,
            mask,
        })?;
        Ok(hits.iter().map(ray_hit_numbers).collect())
    }

    pub(super) fn test_point(&self, at: Vec2) -> Result<Vec<u32>> {
        let hits = self.run_query(Query::Point { at })?;
        Ok(collider_ids(&hits))
    }

    pub(super) fn test_box(&self, corner: Vec2, size: Vec2) -> Result<Vec<u32>> {
        let hits = self.run_query(Query::Box { corner, size })?;
        Ok(collider_ids(&hits))
    }

    fn run_query(&self, query: Query) -> Result<Vec<Hit>> {
        self.charge(STEPS_PER_QUERY)?;
        let actor = self.actor(self.caller_site());
        let answer = self.change_simulation(|simulation| simulation.ask(query, actor));
        if answer.throws {
            return self.throw("the physics world has no colliders to query yet");
        }
        Ok(answer.hits)
    }
}

fn ray_hit_numbers(hit: &Hit) -> Vec<f64> {
    vec![
        hit.collider.0.into(),
        hit.piece.into(),
        hit.point.x,
        hit.point.y,
        hit.normal.x,
        hit.normal.y,
        hit.fraction,
    ]
}

fn collider_ids(hits: &[Hit]) -> Vec<u32> {
    hits.iter().map(|hit| hit.collider.0).collect()
}
