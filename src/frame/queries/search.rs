//! The one search that answers every query, under every rule set.

use rustc_hash::FxHashSet;

use super::{Answer, Hit, ShapeTest};
use crate::{
    frame::{Frame, Outline},
    geometry::{Aabb, Ray, RayHit, Vec2, unit},
    physics::{FixtureId, TreeObserver},
    rules::{BoxQuery, PIXELS_PER_METRE, Query, RayMode, RuleSet},
};

/// `testPoint` searches the tree this far round the point, in pixels.
const POINT_REACH: f64 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub frame: &'a Frame,
    pub rules: RuleSet,
}

pub(super) fn in_metres(ray: Ray) -> Ray {
    Ray {
        start: ray.start / PIXELS_PER_METRE,
        end: ray.end / PIXELS_PER_METRE,
    }
}

impl Search<'_> {
    /// `tested` hears of each fixture that the tree offers, with the fraction at which the ray ends
    /// after it.
    pub fn run(
        self,
        query: &Query,
        observer: &mut impl TreeObserver,
        tested: impl FnMut(ShapeTest, f64),
    ) -> Answer {
        let answer = match *query {
            _ if !self.rules.has_solver() => return self.builtin(query),
            Query::Ray { from, to, .. } if is_too_short(from, to) => return Answer::default(),
            Query::Ray {
                from,
                to,
                mode,
                mask,
            } => self.ray(
                Ray {
                    start: from,
                    end: to,
                },
                mode,
                mask,
                observer,
                tested,
            ),
            Query::Box { corner, size } => {
                let area = Aabb {
                    min: corner,
                    max: corner + size,
                };
                self.area(
                    area,
                    |fixture| self.is_in_box(fixture, &area),
                    observer,
                    tested,
                )
            }
            Query::Point { at } => self.area(
                Aabb::around([at]).grown(POINT_REACH),
                |fixture| self.holds(fixture, at),
                observer,
                tested,
            ),
        };
        Answer {
            throws: self.rules.empty_world_throws && self.frame.world.tree().root().is_none(),
            ..answer
        }
    }

    fn hit_on(self, fixture: FixtureId) -> Hit {
        let marks = self.frame.marks(fixture);
        Hit {
            collider: marks.collider,
            piece: marks.piece,
            ..Hit::default()
        }
    }

    fn signed_distance(self, id: FixtureId, point: Vec2) -> f64 {
        let (world, fixture) = (&self.frame.world, self.frame.world.fixture(id));
        fixture.shape.signed_distance(
            &world.body(fixture.body).transform(),
            point / PIXELS_PER_METRE,
        )
    }

    /// cocos2d-x leaves the boundary out.
    pub fn holds(self, id: FixtureId, point: Vec2) -> bool {
        let (world, fixture) = (&self.frame.world, self.frame.world.fixture(id));
        match self.rules.queries_report_shapes {
            true => self.signed_distance(id, point) < 0.0,
            false => fixture.shape.contains_point(
                &world.body(fixture.body).transform(),
                point / PIXELS_PER_METRE,
            ),
        }
    }

    fn is_in_box(self, fixture: FixtureId, area: &Aabb) -> bool {
        match self.rules.box_query {
            BoxQuery::FatBoxes => true,
            BoxQuery::Shapes => self
                .frame
                .fixture_outline(fixture)
                .overlaps(&Outline::rectangle(area)),
            BoxQuery::TightBoxes => self.frame.fixture_outline(fixture).aabb().overlaps(area),
        }
    }

    pub fn passes_mask(self, fixture: FixtureId, mask: u32) -> bool {
        !self.rules.rays.have_modes_and_masks
            || self.frame.marks(fixture).filter.category & mask != 0
    }

    /// Where a ray in pixels enters the fixture, up to `reach`.
    pub fn entry(self, id: FixtureId, ray: Ray, reach: f64) -> Option<RayHit> {
        let (frame, fixture) = (self.frame, self.frame.world.fixture(id));
        if self.rules.rays.hit_shape_round_start && self.signed_distance(id, ray.start) <= 0.0 {
            let slope = |step: Vec2| {
                self.signed_distance(id, ray.start - step)
                    - self.signed_distance(id, ray.start + step)
            };
            return Some(RayHit {
                fraction: 0.0,
                normal: unit(Vec2::new(slope(Vec2::X * 0.01), slope(Vec2::Y * 0.01))),
            });
        }
        let found = fixture.shape.cast_ray(
            &frame.world.body(fixture.body).transform(),
            &in_metres(ray),
            reach,
        )?;
        let pieces = frame.fixtures_of(frame.marks(id).collider);
        let is_left_out = self.rules.rays.skip_collider_round_start
            && pieces.iter().any(|&it| self.holds(it, ray.start));
        (!is_left_out).then_some(found)
    }

    fn ray(
        self,
        ray: Ray,
        mode: RayMode,
        mask: u32,
        observer: &mut impl TreeObserver,
        mut tested: impl FnMut(ShapeTest, f64),
    ) -> Answer {
        // cocos2d-x has no modes, but a callback that returns false stops it as Any does.
        let mode = if !self.rules.rays.have_modes_and_masks && mode != RayMode::Any {
            RayMode::All
        } else {
            mode
        };
        let mut answer = Answer::default();
        self.frame
            .world
            .tree()
            .cast_ray(&in_metres(ray), observer, |fixture, reach| {
                let found = self
                    .entry(fixture, ray, reach)
                    .map(|RayHit { fraction, normal }| {
                        let is_at_end = fraction == 0.0 && self.rules.rays.start_inside_reports_end;
                        Hit {
                            point: if is_at_end {
                                ray.end
                            } else {
                                ray.point_at(fraction)
                            },
                            normal,
                            fraction,
                            ..self.hit_on(fixture)
                        }
                    });
                let (test, reach) = match found {
                    None => (ShapeTest::Missed, reach),
                    Some(hit) if self.passes_mask(fixture, mask) => (
                        ShapeTest::Hit(hit.fraction),
                        self.accept(hit, mode, &mut answer),
                    ),
                    Some(hit) => {
                        if self.rules.rays.closest_keeps_masked_point
                            && mode == RayMode::Closest
                            && let [kept] = &mut answer.hits[..]
                        {
                            (kept.point, kept.normal, answer.point_taken_from) =
                                (hit.point, hit.normal, Some(hit.collider));
                        }
                        (ShapeTest::MaskedOut, reach)
                    }
                };
                tested(test, reach);
                reach
            });
        answer
    }

    /// Returns the fraction at which the ray ends from now on.
    fn accept(self, hit: Hit, mode: RayMode, answer: &mut Answer) -> f64 {
        let earlier = match mode {
            RayMode::Closest => answer.hits.first_mut(),
            RayMode::AllClosest => answer
                .hits
                .iter_mut()
                .find(|earlier| earlier.collider == hit.collider),
            RayMode::Any | RayMode::All => None,
        };
        match earlier {
            Some(earlier) if mode == RayMode::AllClosest && earlier.fraction <= hit.fraction => {}
            Some(earlier) => *earlier = hit,
            None => answer.hits.push(hit),
        }
        answer.point_taken_from = None;
        match mode {
            RayMode::AllClosest if !self.rules.rays.all_closest_shortens_ray => 1.0,
            RayMode::Closest | RayMode::AllClosest => hit.fraction,
            RayMode::Any => 0.0,
            RayMode::All => 1.0,
        }
    }

    fn area(
        self,
        area: Aabb,
        accepts: impl Fn(FixtureId) -> bool,
        observer: &mut impl TreeObserver,
        mut tested: impl FnMut(ShapeTest, f64),
    ) -> Answer {
        let (mut answer, mut listed) = (Answer::default(), FxHashSet::default());
        let in_metres = Aabb {
            min: area.min / PIXELS_PER_METRE,
            max: area.max / PIXELS_PER_METRE,
        };
        self.frame
            .world
            .tree()
            .query(&in_metres, observer, |fixture| {
                let hit = self.hit_on(fixture);
                let test = match accepts(fixture) {
                    false => ShapeTest::Missed,
                    // cocos2d-x reports shapes, not colliders.
                    true if listed.insert(hit.collider) || self.rules.queries_report_shapes => {
                        ShapeTest::Hit(0.0)
                    }
                    true => ShapeTest::Repeat,
                };
                answer
                    .hits
                    .extend((test == ShapeTest::Hit(0.0)).then_some(hit));
                tested(test, 1.0);
                true
            });
        answer
    }

    fn builtin(self, query: &Query) -> Answer {
        let is_hit =
            |outline: &Outline| !matches!(query, Query::Ray { .. }) && is_touched(outline, query);
        let found = self
            .frame
            .builtin_outlines()
            .filter(|(_, outline)| is_hit(outline));
        Answer {
            hits: found
                .map(|(collider, _)| Hit {
                    collider,
                    ..Hit::default()
                })
                .collect(),
            ..Answer::default()
        }
    }
}

/// The engine takes two points for one if they agree to six digits.
pub(super) fn is_too_short(from: Vec2, to: Vec2) -> bool {
    (from - to)
        .abs()
        .cmple(from.abs().max(to.abs()).max(Vec2::ONE) * 1e-6)
        .all()
}

/// By plain geometry, with no engine's quirks.
pub(super) fn is_touched(outline: &Outline, query: &Query) -> bool {
    match *query {
        Query::Ray { from, to, .. } => outline.overlaps(&Outline::Capsule {
            ends: [from, to],
            radius: 0.0,
        }),
        Query::Box { corner, size } => {
            outline.overlaps(&Outline::rectangle(&Aabb::around([corner, corner + size])))
        }
        Query::Point { at } => outline.contains(at),
    }
}
