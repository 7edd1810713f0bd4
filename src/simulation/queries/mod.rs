//! Rays, boxes and points.

use super::{ComponentId, Outline, Simulation};
use crate::{
    geometry::{Aabb, Ray, Vec2},
    physics::FixtureId,
    rules::{PIXELS_PER_METRE, Query, RayMode, RuleSet},
};

/// `testPoint` searches the tree this far round the point, in pixels.
const POINT_REACH: f64 = 0.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// In the order that the engine returns them.
    pub hits: Vec<Hit>,
    /// The engine raises an exception instead, because its world has no fixtures.
    pub throws: bool,
}

/// A box or a point gives only the collider and the piece.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    pub collider: ComponentId,
    /// The fixture's index in its collider.
    pub piece: u32,
    pub point: Vec2,
    pub normal: Vec2,
    pub fraction: f64,
}

impl Simulation {
    /// What the engine would return now. Asking changes nothing.
    pub fn answer(&self, query: &Query) -> Answer {
        if self.rules == RuleSet::CreatorBuiltin {
            return Answer { hits: self.builtin_hits(query), throws: false };
        }
        let hits = match *query {
            Query::Ray { from, to, .. } if from == to => return Answer::default(),
            Query::Ray { from, to, mode, mask } => self.ray_hits(Ray { start: from, end: to }, mode, mask),
            Query::Box { corner, size } => self.area_hits(Aabb { min: corner, max: corner + size }, |_| true),
            Query::Point { at } => self.area_hits(Aabb::around([at]).grown(POINT_REACH), |id| {
                let fixture = self.world.fixture(id);
                fixture.shape.contains_point(&self.world.body(fixture.body).transform(), at / PIXELS_PER_METRE)
            }),
        };
        Answer { hits, throws: !self.rules.is_cocos2dx() && self.world.tree().root().is_none() }
    }

    fn hit_on(&self, fixture: FixtureId) -> Hit {
        Hit { collider: self.marks(fixture).collider, piece: self.marks(fixture).piece, ..Hit::default() }
    }

    fn ray_hits(&self, ray: Ray, mode: RayMode, mask: u32) -> Vec<Hit> {
        let in_metres = Ray { start: ray.start / PIXELS_PER_METRE, end: ray.end / PIXELS_PER_METRE };
        let mut hits: Vec<Hit> = Vec::new();
        self.world.tree().cast_ray(&in_metres, &mut (), |id, max_fraction| {
            let fixture = self.world.fixture(id);
            let found = fixture.shape.cast_ray(&self.world.body(fixture.body).transform(), &in_metres, max_fraction);
            let Some(found) = found.filter(|_| self.marks(id).filter.category & mask != 0) else { return -1.0 };
            let hit = Hit {
                point: ray.point_at(found.fraction),
                normal: found.normal,
                fraction: found.fraction,
                ..self.hit_on(id)
            };
            let earlier = hits.iter_mut().find(|earlier| match mode {
                RayMode::Closest => true,
                RayMode::AllClosest => earlier.collider == hit.collider,
                RayMode::Any | RayMode::All => false,
            });
            match earlier {
                Some(earlier) if mode == RayMode::AllClosest && earlier.fraction <= hit.fraction => {}
                Some(earlier) => *earlier = hit,
                None => hits.push(hit),
            }
            match mode {
                RayMode::Closest | RayMode::AllClosest => found.fraction,
                RayMode::Any => 0.0,
                RayMode::All => 1.0,
            }
        });
        hits
    }

    fn area_hits(&self, area: Aabb, accepts: impl Fn(FixtureId) -> bool) -> Vec<Hit> {
        let mut hits: Vec<Hit> = Vec::new();
        let in_metres = Aabb { min: area.min / PIXELS_PER_METRE, max: area.max / PIXELS_PER_METRE };
        self.world.tree().query(&in_metres, &mut (), |id| {
            if accepts(id) && hits.iter().all(|hit| hit.collider != self.marks(id).collider) {
                hits.push(self.hit_on(id));
            }
            true
        });
        hits
    }

    fn builtin_hits(&self, query: &Query) -> Vec<Hit> {
        let is_hit = |outline: &Outline| match *query {
            Query::Ray { .. } => false,
            Query::Box { corner, size } => {
                outline.overlaps(&Outline::rectangle(&Aabb::around([corner, corner + size])))
            }
            Query::Point { at } => outline.contains(at),
        };
        let found = self.builtin_outlines().filter(|(_, outline)| is_hit(outline));
        found.map(|(collider, _)| Hit { collider, ..Hit::default() }).collect()
    }
}
