//! Changes to colliders and bodies that take hold only when their fixtures are built again.

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, IndexedNodeId, Rule, calls::surface_set_on_collider, patches::Rewrite,
    },
    message::Message,
    rules::{Callback, Verdict, WorldChange},
    script::reading::{
        Act, ColliderOperation, EntryPoint, Fact, NodeOperation, NodeRef, NodeStage, Root,
    },
};

impl SourceCheck<'_> {
    pub(super) fn check_collider(
        &mut self,
        fact: &Fact,
        node: &NodeRef,
        operation: &ColliderOperation,
    ) {
        let changes_what_is_hit = match operation {
            ColliderOperation::Reshape | ColliderOperation::Sensor(_) => true,
            ColliderOperation::Density | ColliderOperation::Surface => false,
            _ => return,
        };
        if self.needs_apply(fact, node) {
            if *operation == ColliderOperation::Surface && self.is_of_contact_under_way(fact, node)
            {
                let mut finding = surface_set_on_collider(self.name(fact), &self.code(fact));
                // A helper has no contact to set it on.
                finding.rewrite = finding.rewrite.filter(|_| fact.via.is_none());
                self.report(fact, finding);
            } else {
                self.report_needs_apply(fact);
            }
        } else if self.may_miss_first_rebuild(fact, node) {
            let message = msg!(
                "finding-needs-apply-in-start",
                name = self.name(fact),
                code = self.code(fact)
            );
            let mut finding = self.to_apply(fact, Rule::NeedsApply, message);
            // It works for most spawns. When it doesn't, only a shape or a sensor changes what is hit.
            if !changes_what_is_hit || !self.is_spawned_in_callback(fact, node) {
                finding = finding.into_note();
            }
            self.report(fact, finding);
        }
    }

    pub(super) fn needs_apply(&self, fact: &Fact, node: &NodeRef) -> bool {
        let is_stale = self.leaves_fixtures_stale(fact, node);
        self.verdict_at_any_time(WorldChange::ChangeSetting { is_stale }) == Verdict::NeedsApply
    }

    pub(super) fn report_needs_apply(&mut self, fact: &Fact) {
        let message = msg!(
            "finding-needs-apply",
            name = self.name(fact),
            code = self.code(fact)
        );
        self.report(fact, self.to_apply(fact, Rule::NeedsApply, message));
    }

    fn to_apply(&self, fact: &Fact, rule: Rule, message: Message) -> Finding {
        let is_in_callback = self.index.reading.handling(fact).is_some();
        Finding::new(rule, message, msg!("advice-apply"))
            .with_rewrite(Rewrite::CallApply { is_in_callback })
    }

    /// Whether the node is one of the two whose contact is being handled, and has yet to end.
    fn is_of_contact_under_way(&self, fact: &Fact, node: &NodeRef) -> bool {
        let handling = self.index.reading.handling(fact);
        handling.is_some_and(|subscription| subscription.callback != Callback::End)
            && (node.side().is_some() || self.subscribed_node(fact) == Some(node))
    }

    pub(super) fn check_listener_flag(&mut self, fact: &Fact, node: &NodeRef) {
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
        let finding = self
            .to_apply(fact, Rule::ListenerLate, message)
            .with_edit(index.listener_edit(id));
        self.report(fact, index.name_node(id, finding));
    }

    pub(super) fn is_after_load(&self, fact: &Fact) -> bool {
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

    fn is_spawned_in_callback(&self, fact: &Fact, node: &NodeRef) -> bool {
        let index = self.index;
        let assets_of = |fact: &Fact, node: &NodeRef| -> Vec<_> {
            let nodes = self.nodes(fact, node).into_iter();
            nodes.map(|id| index.nodes[id].asset).collect()
        };
        let prefabs = assets_of(fact, node);
        index.facts().any(|other| match &other.act {
            Act::Node(spawned, NodeOperation::Attach)
                if index.reading.handling(other).is_some() =>
            {
                assets_of(other, spawned)
                    .iter()
                    .any(|asset| prefabs.contains(asset))
            }
            _ => false,
        })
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
        !reading.runs[fact.run].is_partial
            && !reading.facts_of(fact.run).iter().any(rebuilds)
            && !self.is_applied_later(fact, node)
    }

    /// By a timer, by `update` when a flag says so, or the like: by a run of the same class that
    /// calls `apply()` with no change of its own to apply.
    fn is_applied_later(&self, fact: &Fact, node: &NodeRef) -> bool {
        let reading = self.index.reading;
        let is_traced = |node: &NodeRef| matches!(node.root, Root::Own(_));
        let applies = |other: &Fact| matches!(&other.act, Act::Collider(applied, _, ColliderOperation::Apply) if applied == node || !is_traced(applied) || !is_traced(node));
        let changes = |other: &Fact| matches!(other.act, Act::Collider(_, _, operation) if operation != ColliderOperation::Apply);
        reading.runs.iter().any(|run| {
            let facts = &reading.facts[run.facts.clone()];
            run.owner == reading.runs[fact.run].owner
                && matches!(run.moment, EntryPoint::Later | EntryPoint::Update)
                && facts.iter().any(applies)
                && !facts.iter().any(changes)
        })
    }
}
