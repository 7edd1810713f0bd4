//! Rays, boxes and points: what the engine returns, how it got there, and why it left out the rest.

mod misses;
mod rays;
mod search;

pub use misses::{Miss, MissReason};
use search::Search;

use super::{ComponentId, Frame};
use crate::{
    geometry::Vec2,
    physics::{FixtureId, TreeContent, TreeNodeId, TreeObserver},
    rules::{Query, RayMode, RuleSet},
    scene::Probe,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    /// In the order that the engine returns them.
    pub hits: Vec<Hit>,
    /// The engine raises an exception instead, because its world has no fixtures.
    pub throws: bool,
    /// Closest gave the point and the normal of this collider, which its mask left out. The engine
    /// keeps a reference to Box2D's scratch vectors, and each later shape that the ray enters
    /// writes over them.
    pub point_taken_from: Option<ComponentId>,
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

/// What came of testing one fixture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShapeTest {
    /// With the fraction, for a ray.
    Hit(f64),
    Missed,
    MaskedOut,
    /// Its collider is in the answer already.
    Repeat,
}

/// One node of the tree, as a query met it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeVisit {
    pub node: TreeNodeId,
    pub entered: bool,
    /// For a leaf that was entered.
    pub test: Option<(FixtureId, ShapeTest)>,
    /// The fraction at which the ray ended when it got here.
    pub reach: f64,
}

/// An answer with its working.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inquiry {
    pub answer: Answer,
    pub walk: Vec<TreeVisit>,
    /// The fraction at which the ray ended in the end.
    pub reach: f64,
}

impl Inquiry {
    pub fn shape_tests(&self) -> usize {
        self.walk
            .iter()
            .filter(|visit| visit.test.is_some())
            .count()
    }
}

impl TreeObserver for Vec<TreeVisit> {
    fn visit(&mut self, node: TreeNodeId, entered: bool) {
        self.push(TreeVisit {
            node,
            entered,
            test: None,
            reach: 1.0,
        });
    }
}

impl Frame {
    /// What the engine would return now. Asking changes nothing.
    pub fn answer(&self, query: &Query) -> Answer {
        self.answer_under(self.rules, query)
    }

    /// The answer under another engine's rules, or a tutorial's, for the world as it is.
    pub fn answer_under(&self, rules: RuleSet, query: &Query) -> Answer {
        Search { frame: self, rules }.run(query, &mut (), |_, _| {})
    }

    /// The probe's query in world coordinates.
    pub fn query_of(&self, probe: &Probe) -> Query {
        probe.query.moved_by(self.origin_of(probe))
    }

    /// Where the probe's coordinates count from.
    pub fn origin_of(&self, probe: &Probe) -> Vec2 {
        let node = probe
            .pinned_to
            .as_deref()
            .and_then(|path| self.node_at(path));
        node.map_or(Vec2::ZERO, |node| self.world_pose(node).point())
    }

    /// The same search as [`Self::answer`], with each node of the tree that it meets.
    pub fn inquire(&self, query: &Query) -> Inquiry {
        let mut walk: Vec<TreeVisit> = Vec::new();
        let mut tests = Vec::new();
        let note_test = |test, reach_after| tests.push((test, reach_after));
        let answer = Search::of(self).run(query, &mut walk, note_test);

        // Each leaf that was entered had one test, so the two lists go in step.
        let mut tests = tests.into_iter();
        let mut reach = 1.0;
        for visit in &mut walk {
            visit.reach = reach;
            let content = self.world.tree().node(visit.node).content;
            if visit.entered
                && let TreeContent::Fixture(fixture) = content
                && let Some((test, reach_after)) = tests.next()
            {
                visit.test = Some((fixture, test));
                reach = reach_after;
            }
        }
        // Any stops the search with a reach of zero, but the ray did get as far as its hit.
        if let Query::Ray { mode, .. } = *query
            && mode == RayMode::Any
        {
            reach = answer.hits.first().map_or(1.0, |hit| hit.fraction);
        }
        Inquiry {
            answer,
            walk,
            reach,
        }
    }
}
