//! The one search that answers every query, under every rule set. Boxes and points are here, and
//! rays are in [`super::rays`].

use rustc_hash::FxHashSet;

use super::{Answer, Hit, ShapeTest, rays::RayQuery};
use crate::{
    frame::{Frame, Outline},
    geometry::{Aabb, Vec2},
    physics::{BodyKind, FixtureId, TreeObserver},
    rules::{BoxQuery, PIXELS_PER_METRE, Query, RuleSet},
};

/// `testPoint` searches the tree this far round the point, in pixels.
const POINT_REACH: f64 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub frame: &'a Frame,
    pub rules: RuleSet,
}

impl<'a> Search<'a> {
    /// Under the frame's own rules.
    pub fn of(frame: &'a Frame) -> Self {
        Self {
            frame,
            rules: frame.rules,
        }
    }

    /// `tested` hears of each fixture that the tree offers, with the fraction at which the ray ends
    /// after it.
    pub fn run(
        self,
        query: &Query,
        observer: &mut impl TreeObserver,
        tested: impl FnMut(ShapeTest, f64),
    ) -> Answer {
        if !self.rules.has_solver() {
            return self.builtin(query);
        }
        let mut answer = match *query {
            Query::Ray {
                from,
                to,
                mode,
                mask,
            } => {
                let query = RayQuery::new(from, to, mode, mask);
                if query.is_too_short() {
                    return Answer::default();
                }
                self.ray(query, observer, tested)
            }
            Query::Box { corner, size } => {
                let area = Aabb {
                    min: corner,
                    max: corner + size,
                };
                let accepts = |fixture| self.is_in_box(fixture, &area);
                self.area(area, accepts, observer, tested)
            }
            Query::Point { at } => {
                let area = Aabb::around([at]).grown(POINT_REACH);
                let accepts = |fixture| self.holds(fixture, at);
                let mut answer = self.area(area, accepts, observer, tested);
                if self.rules.release.point_gives_one {
                    answer.hits.truncate(1);
                }
                answer
            }
        };
        answer.throws = self.rules.empty_world_throws && self.frame.world.tree().root().is_none();
        answer
    }

    /// With only the collider and the piece filled in.
    pub fn hit_on(self, fixture: FixtureId) -> Hit {
        let marks = self.frame.marks(fixture);
        Hit {
            collider: marks.collider,
            piece: marks.piece,
            ..Hit::default()
        }
    }

    /// In metres, from a point in pixels. It is negative inside.
    pub fn signed_distance(self, id: FixtureId, point: Vec2) -> f64 {
        let fixture = self.frame.world.fixture(id);
        let at = self.frame.world.body(fixture.body).transform();
        fixture.shape.signed_distance(&at, point / PIXELS_PER_METRE)
    }

    /// Whether a point in pixels is in the fixture.
    pub fn holds(self, id: FixtureId, point: Vec2) -> bool {
        if self.rules.queries_report_shapes {
            // cocos2d-x leaves the boundary out.
            return self.signed_distance(id, point) < 0.0;
        }
        let fixture = self.frame.world.fixture(id);
        let at = self.frame.world.body(fixture.body).transform();
        fixture.shape.contains_point(&at, point / PIXELS_PER_METRE)
    }

    /// Whether boxes and points never return the fixture, because of its body's type.
    pub fn passes_over(self, id: FixtureId) -> bool {
        let world = &self.frame.world;
        self.rules.release.areas_need_dynamic
            && world.body(world.fixture(id).body).kind() != BodyKind::Dynamic
    }

    /// For a fixture whose box in the tree the area overlaps.
    fn is_in_box(self, fixture: FixtureId, area: &Aabb) -> bool {
        let outline = || self.frame.fixture_outline(fixture);
        match self.rules.box_query {
            BoxQuery::FatBoxes => true,
            BoxQuery::TightBoxes => outline().aabb().overlaps(area),
            BoxQuery::Shapes => outline().overlaps(&Outline::rectangle(area)),
        }
    }

    fn area(
        self,
        area: Aabb,
        accepts: impl Fn(FixtureId) -> bool,
        observer: &mut impl TreeObserver,
        mut tested: impl FnMut(ShapeTest, f64),
    ) -> Answer {
        let mut answer = Answer::default();
        let mut listed = FxHashSet::default();
        let mut test = |fixture| {
            if !accepts(fixture) || self.passes_over(fixture) {
                return ShapeTest::Missed;
            }
            let hit = self.hit_on(fixture);
            let is_first_piece = listed.insert(hit.collider);
            // cocos2d-x reports shapes, not colliders.
            if !is_first_piece && !self.rules.queries_report_shapes {
                return ShapeTest::Repeat;
            }
            answer.hits.push(hit);
            ShapeTest::Hit(0.0)
        };
        let in_metres = Aabb {
            min: area.min / PIXELS_PER_METRE,
            max: area.max / PIXELS_PER_METRE,
        };
        let tree = self.frame.world.tree();
        tree.query(&in_metres, observer, |fixture| {
            tested(test(fixture), 1.0);
            // Nothing stops the search of an area.
            true
        });
        answer
    }

    /// The builtin back end has no tree and no rays. It tests each collider in turn.
    fn builtin(self, query: &Query) -> Answer {
        let mut answer = Answer::default();
        if matches!(query, Query::Ray { .. }) {
            return answer;
        }
        for (collider, outline) in self.frame.builtin_outlines() {
            if is_touched(outline, query) {
                answer.hits.push(Hit {
                    collider,
                    ..Hit::default()
                });
            }
        }
        answer
    }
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
