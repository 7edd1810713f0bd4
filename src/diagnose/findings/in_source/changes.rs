//! Changes to nodes, bodies and colliders that come at the wrong time, or that physics never hears
//! of. Here we work out which [`WorldChange`] a line of code makes, and the rules judge it.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, IndexedNodeId, Rule, in_scene::stays_behind, patches::Rewrite},
    rules::{Timing, Verdict, WorldChange, calls_back_after_step},
    scene::BodyType,
    script::reading::{
        Act, BodyOperation, ColliderOperation, CopiedVector, EntryPoint, Fact, GroupUse,
        NodeOperation, NodeRef, NodeStage, Root,
    },
};

impl SourceCheck<'_> {
    pub(super) fn changes(&mut self) {
        let index = self.index;
        if !index.is_box2d() {
            return;
        }
        let calls_back_in_step = !index.version().is_some_and(calls_back_after_step);
        for fact in &index.reading.facts {
            if index.reading.handling(fact).is_some() && calls_back_in_step {
                self.check_change_in_callback(fact);
            }
            match &fact.act {
                Act::Collider(node, _, operation) => self.check_collider(fact, node, operation),
                Act::Group(GroupUse::OfBody(node), _) if self.needs_apply(fact, node) => {
                    self.report_needs_apply(fact);
                }
                Act::Body(node, BodyOperation::Listen(Some(true))) => {
                    self.check_listener_flag(fact, node);
                }
                Act::Node(node, NodeOperation::Move | NodeOperation::Turn) => {
                    self.check_move(fact, node);
                }
                Act::WriteToCopy(vector) => self.check_write_to_copy(fact, vector),
                _ => {}
            }
        }
    }

    /// For a change whose verdict is the same at any point of a frame.
    pub(super) fn verdict_at_any_time(&self, change: WorldChange) -> Verdict {
        change.verdict(self.index.rules, Timing::IN_UPDATE)
    }

    /// Reports the first collider with no body of its own under each node that is moved.
    fn check_move(&mut self, fact: &Fact, node: &NodeRef) {
        let index = self.index;
        let verdict = self.verdict_at_any_time(WorldChange::MoveBodilessCollider);
        // In old versions such a collider has no shape to leave behind.
        if index.release().collider_needs_body {
            return;
        }
        if verdict == Verdict::Applied || !self.is_after_load(fact) || !node.is_definite() {
            return;
        }
        // A collider is built again where its node is now, by `apply()` or when it is switched on.
        let builds_again = |other: &Fact| match &other.act {
            Act::Collider(_, _, ColliderOperation::Apply) => true,
            Act::Collider(switched, _, ColliderOperation::Enable(Some(true)))
            | Act::Node(switched, NodeOperation::Activate) => switched == node,
            _ => false,
        };
        if index.reading.facts_of(fact.run).iter().any(builds_again) {
            return;
        }
        let is_given_a_body = self.is_given_a_body;
        let is_bodiless = |&id: &IndexedNodeId| {
            let node = index.nodes[id].node;
            let has_collider = node.colliders().any(|collider| collider.enabled);
            has_collider && node.body().is_none() && !is_given_a_body(id)
        };
        for top in self.nodes(fact, node) {
            // One that starts inactive is built where its node is when it is switched on.
            let is_left =
                |id: &IndexedNodeId| is_bodiless(id) && index.starts_active_under(*id, top);
            let Some(id) = index.subtree(top).find(is_left) else {
                continue;
            };
            let message = msg!(
                "finding-bodiless-moved",
                name = &index.nodes[id].node.name,
                code = self.code(fact)
            );
            self.report(fact, index.name_node(id, stays_behind(index, id, message)));
        }
    }

    fn check_write_to_copy(&mut self, fact: &Fact, vector: &CopiedVector) {
        let property = match vector {
            CopiedVector::Velocity(_) => "linearVelocity",
            CopiedVector::Gravity => "gravity",
        };
        // A body that loads after the script starts with the changed vector.
        let is_loading = self.index.reading.runs[fact.run].moment == EntryPoint::Load;
        if is_loading && *vector != CopiedVector::Gravity {
            return;
        }
        let message = msg!(
            "finding-write-to-copy",
            name = self.name(fact),
            code = self.code(fact),
            property = property
        );
        let advice = msg!("advice-assign-back", property = property);
        let finding = Finding::new(Rule::WriteToCopy, message, advice);
        self.report(fact, finding.with_rewrite(Rewrite::AssignBack(property)));
    }

    fn check_change_in_callback(&mut self, fact: &Fact) {
        let Some(change) = self.world_change(fact) else {
            return;
        };
        let verdict = change.verdict(self.index.rules, Timing::IN_CALLBACK);
        if verdict == Verdict::Applied {
            return;
        }
        let name = self.name(fact);
        let code = self.code(fact);
        let message = if change == WorldChange::Deactivate {
            msg!("finding-deactivated-in-callback", name = name, code = code)
        } else {
            msg!(
                "finding-changed-in-callback",
                name = name,
                code = code,
                reason = verdict.reason()
            )
        };
        let finding = Finding::new(
            Rule::WorldChangedInCallback,
            message,
            msg!("advice-put-off"),
        );
        self.report(fact, finding.with_rewrite(Rewrite::PutOff(fact.via)));
    }

    /// What the fact does to the world, if it is something that a step can get in the way of.
    fn world_change(&self, fact: &Fact) -> Option<WorldChange> {
        match &fact.act {
            Act::Node(node, operation) => self.change_to_node(fact, node, operation),
            Act::Body(_, BodyOperation::Add) if fact.stage != NodeStage::Detached => {
                Some(WorldChange::SwitchBody { is_created: false })
            }
            Act::Body(node, _) | Act::Collider(node, ..) if is_new(fact, node) => None,
            Act::Body(_, BodyOperation::Type) => Some(WorldChange::SetBodyType),
            Act::Body(_, BodyOperation::Enable(_)) => {
                Some(WorldChange::SwitchBody { is_created: true })
            }
            Act::Collider(_, _, ColliderOperation::Apply) => Some(WorldChange::RebuildFixtures),
            _ => None,
        }
    }

    fn change_to_node(
        &self,
        fact: &Fact,
        node: &NodeRef,
        operation: &NodeOperation,
    ) -> Option<WorldChange> {
        if !self.has_body(fact, node) {
            return None;
        }
        let body = self.first_body_under(fact, node);
        let is_created = !is_new(fact, node);
        if matches!(operation, NodeOperation::Attach | NodeOperation::Activate) {
            return Some(WorldChange::SwitchBody { is_created });
        }
        if !is_created {
            return None;
        }
        // A node on its way to a pool is often tidied up, and that is not meant for its body.
        let removes_it = |other: &Fact| {
            matches!(&other.act, Act::Node(removed, NodeOperation::Deactivate | NodeOperation::Destroy) if removed == node)
                && !other.excludes(fact)
        };
        let is_leaving = self.index.reading.facts_of(fact.run).iter().any(removes_it);
        match operation {
            NodeOperation::Deactivate => Some(WorldChange::Deactivate),
            _ if is_leaving => None,
            NodeOperation::Move | NodeOperation::Turn => Some(WorldChange::MoveBody {
                follows_body: body.is_none_or(|body| body.kind != BodyType::Animated),
            }),
            NodeOperation::Scale => Some(WorldChange::ScaleBody),
            _ => None,
        }
    }
}

/// Whether the fact's own run has made the node, so that it has nothing in the world yet.
pub fn is_new(fact: &Fact, node: &NodeRef) -> bool {
    let is_made_by_code = matches!(node.root, Root::Copy(..) | Root::Made(_) | Root::Pooled(_));
    is_made_by_code && fact.stage != NodeStage::Live
}
