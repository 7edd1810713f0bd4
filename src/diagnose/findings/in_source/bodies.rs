//! Whether a node that a handler changes has a body. One without is nothing to the step.

use super::SourceCheck;
use crate::{
    diagnose::findings::IndexedNodeId,
    scene::Body,
    script::reading::{Act, BodyOperation, ContactSide, Fact, NodeRef, Root},
};

impl SourceCheck<'_> {
    /// Whether the node, or one below it, is saved with a body or is given one by code.
    pub(super) fn has_body(&self, fact: &Fact, node: &NodeRef) -> bool {
        if node.side().is_some_and(|side| side != ContactSide::Own) {
            return self.other_side_may_have_body(fact);
        }
        self.first_body_under(fact, node).is_some() || self.is_given_a_body_before(fact, node)
    }

    pub(super) fn first_body_under(&self, fact: &Fact, node: &NodeRef) -> Option<&Body> {
        let index = self.index;
        self.nodes(fact, node)
            .into_iter()
            .flat_map(|top| index.subtree(top))
            .find_map(|id| index.node(id).body())
    }

    /// By `addComponent`, anywhere but later in the fact's own run.
    fn is_given_a_body_before(&self, fact: &Fact, node: &NodeRef) -> bool {
        let adds_body = |other: &Fact| matches!(&other.act, Act::Body(given, BodyOperation::Add) if given == node);
        match node.root {
            Root::Made(_) | Root::Copy(..) | Root::Pooled(_) => {
                let of_run = self.index.reading.facts_of(fact.run).iter();
                let mut earlier = of_run.take_while(|other| !std::ptr::eq(*other, fact));
                earlier.any(adds_body)
            }
            Root::Own(_) => self.bodies_added.iter().any(|other| adds_body(other)),
            _ => false,
        }
    }

    /// It nearly always has one. So this is false only if there are colliders that pass the
    /// handler's tests, and none of them has.
    fn other_side_may_have_body(&self, fact: &Fact) -> bool {
        let index = self.index;
        // Code may make bodies that no file holds, and only a test rules those out.
        if fact.identities.is_empty() && !self.bodies_added.is_empty() {
            return true;
        }
        let only_listener = self.only_listening_node(fact);
        let mut has_candidate = false;
        for &saved in &self.colliders {
            let id = saved.node;
            if Some(id) == only_listener || !index.passes(saved, &fact.identities) {
                continue;
            }
            let has_body =
                |below| index.node(below).body().is_some() || (self.is_given_a_body)(below);
            if index.subtree(id).any(has_body) {
                return true;
            }
            has_candidate = true;
        }
        !has_candidate
    }

    /// The node whose handler is running, if there is just one. It can't be its own other side.
    fn only_listening_node(&self, fact: &Fact) -> Option<IndexedNodeId> {
        let subscribed = self.subscribed_node(fact)?;
        match self.nodes(fact, subscribed)[..] {
            [only] if !self.index.is_in_prefab(only) => Some(only),
            _ => None,
        }
    }
}
