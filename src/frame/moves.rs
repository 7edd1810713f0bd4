//! What physics makes of a node that game code has moved, turned or scaled.

use super::{Frame, NodeId};
use crate::{
    rules::{Timing, Verdict, WorldChange},
    scene::BodyType,
};

impl Frame {
    pub fn verdict_on_move(&self, id: NodeId, is_scaled: bool, timing: Timing) -> Verdict {
        if !self.rules.has_solver() {
            return Verdict::Applied;
        }
        if self.any_active_under(id, |node| self.has_bodiless_fixtures(node)) {
            return WorldChange::MoveBodilessCollider.verdict(self.rules, timing);
        }
        let change = if is_scaled {
            WorldChange::ScaleBody
        } else {
            let own_body = self.body_of(id).and_then(|body| self.body(body));
            let follows_body = own_body.is_some_and(|body| body.kind != BodyType::Animated);
            WorldChange::MoveBody { follows_body }
        };
        // Most moves are in time, and are spared the search for a body that would miss them.
        let verdict = change.verdict(self.rules, timing);
        let has_body = |node| self.body_of(node).is_some();
        if verdict != Verdict::Applied && self.any_active_under(id, has_body) {
            verdict
        } else {
            Verdict::Applied
        }
    }

    /// Whether `top`, or a node below it, is active and passes the test.
    fn any_active_under(&self, top: NodeId, test: impl Fn(NodeId) -> bool) -> bool {
        let mut nodes = self.subtree(top);
        nodes.any(|node| self.nodes[node].active_in_hierarchy && test(node))
    }

    fn has_bodiless_fixtures(&self, node: NodeId) -> bool {
        let is_built = |collider| !self.fixtures_of(collider).is_empty();
        self.body_of(node).is_none() && self.colliders_of(node).any(is_built)
    }
}
