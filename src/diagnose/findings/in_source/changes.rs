//! Changes to nodes, bodies and colliders that come at the wrong time, or that physics never hears
//! of. Here we work out which [`WorldChange`] a line of code makes, and the rules judge it.

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, Rule, Severity, in_scene::version_where_removal_throws, node_index::IndexedNodeId,
    },
    rules::{Timing, Verdict, WorldChange},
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
        for fact in &index.reading.facts {
            if index.reading.handling(fact).is_some() {
                self.check_change_in_callback(fact);
                self.check_removal_in_old_version(fact);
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
    fn verdict_at_any_time(&self, change: WorldChange) -> Verdict {
        change.verdict(self.index.rules, Timing::IN_UPDATE)
    }

    fn check_collider(&mut self, fact: &Fact, node: &NodeRef, operation: &ColliderOperation) {
        let changes_what_is_hit = match operation {
            ColliderOperation::Reshape | ColliderOperation::Sensor(_) => true,
            ColliderOperation::Material => false,
            _ => return,
        };
        if self.needs_apply(fact, node) {
            self.report_needs_apply(fact);
        } else if self.may_miss_first_rebuild(fact, node) {
            let message = msg!(
                "finding-needs-apply-in-start",
                name = self.name(fact),
                code = self.code(fact)
            );
            let mut finding = Finding::new(Rule::NeedsApply, message, msg!("advice-apply"));
            // It may well work. When it doesn't, only a shape or a sensor changes what is hit.
            if !changes_what_is_hit {
                finding = finding.into_note();
            }
            self.report(fact, finding);
        }
    }

    fn needs_apply(&self, fact: &Fact, node: &NodeRef) -> bool {
        let is_stale = self.leaves_fixtures_stale(fact, node);
        self.verdict_at_any_time(WorldChange::ChangeSetting { is_stale }) == Verdict::NeedsApply
    }

    fn report_needs_apply(&mut self, fact: &Fact) {
        let message = msg!(
            "finding-needs-apply",
            name = self.name(fact),
            code = self.code(fact)
        );
        self.report_new(fact, Rule::NeedsApply, message, msg!("advice-apply"));
    }

    fn check_listener_flag(&mut self, fact: &Fact, node: &NodeRef) {
        let index = self.index;
        let is_stale = self.leaves_fixtures_stale(fact, node);
        let verdict = self.verdict_at_any_time(WorldChange::StartListening { is_stale });
        if verdict != Verdict::ListenerLate {
            return;
        }
        let was_off = |&id: &IndexedNodeId| {
            let body = index.nodes[id].node.body();
            body.is_some_and(|body| !body.listens)
        };
        let Some(id) = self.nodes(fact, node).into_iter().find(was_off) else {
            return;
        };
        let message = msg!("finding-listener-late", name = &index.nodes[id].node.name);
        let finding = Finding::new(Rule::ListenerLate, message, msg!("advice-apply"))
            .with_edit(index.listener_edit(id));
        self.report(fact, index.name_node(id, finding));
    }

    /// Reports the first collider with no body of its own under each node that is moved.
    fn check_move(&mut self, fact: &Fact, node: &NodeRef) {
        let index = self.index;
        let verdict = self.verdict_at_any_time(WorldChange::MoveBodilessCollider);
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
            let stays_behind =
                |id: &IndexedNodeId| is_bodiless(id) && index.starts_active_under(*id, top);
            let Some(id) = index.subtree(top).find(stays_behind) else {
                continue;
            };
            let message = msg!(
                "finding-bodiless-moved",
                name = &index.nodes[id].node.name,
                code = self.code(fact)
            );
            let advice = msg!("advice-add-animated-body");
            let finding = Finding::new(Rule::ColliderWithoutBody, message, advice);
            self.report(fact, index.name_node(id, finding));
        }
    }

    fn is_after_load(&self, fact: &Fact) -> bool {
        let runs_later = matches!(
            self.index.reading.runs[fact.run].moment,
            EntryPoint::Update | EntryPoint::Callback(_) | EntryPoint::Later
        );
        fact.stage == NodeStage::Live && (fact.put_off || runs_later)
    }

    /// A body's fixtures are built again in its first frame, by `apply()`, by a new scale, and by
    /// switching off and on.
    fn leaves_fixtures_stale(&self, fact: &Fact, node: &NodeRef) -> bool {
        self.is_after_load(fact) && self.lacks_rebuild(fact, node)
    }

    /// A spawned node's `start` comes before that first rebuild only if it was spawned early enough
    /// in its frame.
    fn may_miss_first_rebuild(&self, fact: &Fact, node: &NodeRef) -> bool {
        let index = self.index;
        let is_spawned = |&id: &IndexedNodeId| index.assets[index.nodes[id].asset].is_prefab;
        index.reading.runs[fact.run].moment == EntryPoint::Start
            && fact.stage == NodeStage::Live
            && self.lacks_rebuild(fact, node)
            && self.nodes(fact, node).iter().any(is_spawned)
    }

    /// Whether we have read all of the fact's run, and nothing in it builds fixtures again.
    fn lacks_rebuild(&self, fact: &Fact, node: &NodeRef) -> bool {
        let reading = self.index.reading;
        let rebuilds = |other: &Fact| match &other.act {
            Act::Collider(_, _, operation) => matches!(
                operation,
                ColliderOperation::Apply
                    | ColliderOperation::Enable(None | Some(true))
                    | ColliderOperation::Add
            ),
            Act::Node(
                changed,
                NodeOperation::Scale | NodeOperation::Activate | NodeOperation::Attach,
            ) => changed.root == node.root,
            _ => false,
        };
        !reading.runs[fact.run].is_partial && !reading.facts_of(fact.run).iter().any(rebuilds)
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
        self.report_new(fact, Rule::WriteToCopy, message, advice);
    }

    /// What is harmless in the version that we simulate may end the game in the project's own.
    fn check_removal_in_old_version(&mut self, fact: &Fact) {
        let Act::Node(node, NodeOperation::Destroy | NodeOperation::Deactivate) = &fact.act else {
            return;
        };
        let Some(version) = version_where_removal_throws(self.index) else {
            return;
        };
        if is_new(fact, node) || !self.has_body(fact, node) {
            return;
        }
        let message = msg!(
            "finding-removal-throws",
            name = self.name(fact),
            code = self.code(fact),
            version = version
        );
        let finding = Finding {
            severity: Severity::Warning,
            ..Finding::new(Rule::EngineVersion, message, msg!("advice-put-off"))
        };
        self.report(fact, finding);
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
        let advice = msg!("advice-put-off");
        self.report_new(fact, Rule::WorldChangedInCallback, message, advice);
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
        match operation {
            NodeOperation::Move | NodeOperation::Turn => Some(WorldChange::MoveBody {
                follows_body: body.is_none_or(|body| body.kind != BodyType::Animated),
            }),
            NodeOperation::Scale => Some(WorldChange::ScaleBody),
            NodeOperation::Deactivate => Some(WorldChange::Deactivate),
            _ => None,
        }
    }
}

/// Whether the fact's own run has made the node, so that it has nothing in the world yet.
fn is_new(fact: &Fact, node: &NodeRef) -> bool {
    let is_made_by_code = matches!(node.root, Root::Copy(..) | Root::Made(_) | Root::Pooled(_));
    is_made_by_code && fact.stage != NodeStage::Live
}
