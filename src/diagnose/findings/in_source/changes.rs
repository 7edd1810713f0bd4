//! Changes to nodes, bodies and colliders that come at the wrong time, or that physics never hears
//! of.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, Rule, node_index::IndexedNodeId},
    rules::Verdict,
    scene::BodyType,
    script::reading::{
        Act, BodyOperation, ColliderOperation, ContactSide, EntryPoint, Fact, GroupUse,
        NodeOperation, NodeRef, NodeStage, Root,
    },
};

impl SourceCheck<'_> {
    pub(super) fn changes(&mut self) {
        let index = self.index;
        let given_a_body = index.touched_by(|act| matches!(act, Act::Body(_, BodyOperation::Add)));
        for fact in index.reading.facts.iter().filter(|_| index.is_box2d()) {
            if index.reading.handling(fact).is_some() {
                self.in_callback(fact);
            }
            match &fact.act {
                Act::Collider(
                    node,
                    _,
                    ColliderOperation::Reshape
                    | ColliderOperation::Material
                    | ColliderOperation::Sensor(_),
                )
                | Act::Group(GroupUse::OfBody(node), _)
                    if self.is_never_applied(fact, node) =>
                {
                    let message = msg!(
                        "finding-needs-apply",
                        name = self.name(fact),
                        code = self.code(fact)
                    );
                    self.report_new(fact, Rule::NeedsApply, message, msg!("advice-apply"));
                }
                Act::Collider(
                    node,
                    _,
                    change @ (ColliderOperation::Reshape
                    | ColliderOperation::Material
                    | ColliderOperation::Sensor(_)),
                ) if self.hangs_on_timing(fact, node) => {
                    let message = msg!(
                        "finding-needs-apply-in-start",
                        name = self.name(fact),
                        code = self.code(fact)
                    );
                    let finding = Finding::new(Rule::NeedsApply, message, msg!("advice-apply"));
                    // It may well work. When it doesn't, only a shape or a sensor changes what is
                    // hit.
                    self.report(
                        fact,
                        if matches!(change, ColliderOperation::Material) {
                            finding.into_note()
                        } else {
                            finding
                        },
                    );
                }
                Act::Body(node, BodyOperation::Listen(Some(true)))
                    if self.is_never_applied(fact, node) =>
                {
                    let was_off = |&id: &IndexedNodeId| {
                        index.nodes[id]
                            .node
                            .body()
                            .is_some_and(|body| !body.listens)
                    };
                    if let Some(id) = self.nodes(fact, node).into_iter().find(was_off) {
                        let finding = Finding::new(
                            Rule::ListenerLate,
                            msg!("finding-listener-late", name = &index.nodes[id].node.name),
                            msg!("advice-apply"),
                        );
                        self.report(
                            fact,
                            index.name_node(id, finding.with_edit(index.listener_edit(id))),
                        );
                    }
                }
                Act::Node(node, NodeOperation::Move | NodeOperation::Turn)
                    if self.is_after_load(fact) =>
                {
                    self.moved(fact, node, &given_a_body)
                }
                _ => {}
            }
        }
    }

    fn is_after_load(&self, fact: &Fact) -> bool {
        let run = &self.index.reading.runs[fact.run];
        fact.stage == NodeStage::Live
            && (fact.put_off
                || matches!(
                    run.moment,
                    EntryPoint::Update | EntryPoint::Callback(_) | EntryPoint::Later
                ))
    }

    /// A body's fixtures are built again in its first frame, by `apply()`, by a new scale, and by
    /// switching off and on.
    fn is_never_applied(&self, fact: &Fact, node: &NodeRef) -> bool {
        self.is_after_load(fact) && self.lacks_rebuild(fact, node)
    }

    /// A spawned node's `start` comes before that first rebuild only if it was spawned early enough
    /// in its frame.
    fn hangs_on_timing(&self, fact: &Fact, node: &NodeRef) -> bool {
        let is_spawned =
            |&id: &IndexedNodeId| self.index.assets[self.index.nodes[id].asset].is_prefab;
        let is_in_start = self.index.reading.runs[fact.run].moment == EntryPoint::Start
            && fact.stage == NodeStage::Live;
        is_in_start
            && self.lacks_rebuild(fact, node)
            && self.nodes(fact, node).iter().any(is_spawned)
    }

    fn lacks_rebuild(&self, fact: &Fact, node: &NodeRef) -> bool {
        let rebuilds = |other: &Fact| match &other.act {
            Act::Collider(
                _,
                _,
                ColliderOperation::Apply
                | ColliderOperation::Enable(None | Some(true))
                | ColliderOperation::Add,
            ) => true,
            Act::Node(
                changed,
                NodeOperation::Scale | NodeOperation::Activate | NodeOperation::Attach,
            ) => changed.root == node.root,
            _ => false,
        };
        let run = &self.index.reading.runs[fact.run];
        !run.is_partial && !self.index.reading.facts_of(fact.run).iter().any(rebuilds)
    }

    fn moved(
        &mut self,
        fact: &Fact,
        node: &NodeRef,
        given_a_body: &impl Fn(IndexedNodeId) -> bool,
    ) {
        let index = self.index;
        let applies = index
            .reading
            .facts_of(fact.run)
            .iter()
            .any(|it| matches!(it.act, Act::Collider(_, _, ColliderOperation::Apply)));
        let is_bodiless = |&id: &IndexedNodeId| {
            let node = index.nodes[id].node;
            node.body().is_none() && node.colliders().any(|it| it.enabled) && !given_a_body(id)
        };
        let moved = self
            .nodes(fact, node)
            .into_iter()
            .filter(|_| node.is_definite() && !applies);
        for id in moved
            .filter_map(|top| index.subtree(top).find(is_bodiless))
            .collect::<Vec<_>>()
        {
            let message = msg!(
                "finding-bodiless-moved",
                name = &index.nodes[id].node.name,
                code = self.code(fact)
            );
            self.report(
                fact,
                index.name_node(
                    id,
                    Finding::new(
                        Rule::ColliderWithoutBody,
                        message,
                        msg!("advice-add-animated-body"),
                    ),
                ),
            );
        }
    }

    fn in_callback(&mut self, fact: &Fact) {
        let index = self.index;
        let bodies = |node: &NodeRef| {
            let below = self
                .nodes(fact, node)
                .into_iter()
                .flat_map(|top| index.subtree(top));
            below
                .filter_map(|id| index.nodes[id].node.body())
                .collect::<Vec<_>>()
        };
        // The other side of a contact nearly always has a body.
        let has_body = |node: &NodeRef| {
            !bodies(node).is_empty() || node.side().is_some_and(|side| side != ContactSide::Own)
        };
        let is_new = |node: &NodeRef| {
            matches!(node.root, Root::Copy(..) | Root::Made(_) | Root::Pooled(_))
                && fact.stage != NodeStage::Live
        };
        let verdict = match &fact.act {
            Act::Node(node, NodeOperation::Attach | NodeOperation::Activate) if has_body(node) => {
                match is_new(node) {
                    true => Verdict::SpawnInCallback,
                    false => Verdict::BodyLocked,
                }
            }
            Act::Node(node, _) | Act::Body(node, _) | Act::Collider(node, ..) if is_new(node) => {
                return;
            }
            Act::Node(node, NodeOperation::Move | NodeOperation::Turn) if has_body(node) => {
                let is_animated = bodies(node)
                    .first()
                    .is_some_and(|body| body.kind == BodyType::Animated);
                if is_animated {
                    Verdict::ChangeMissed
                } else {
                    Verdict::PositionOverwritten
                }
            }
            Act::Node(node, NodeOperation::Scale) if has_body(node) => Verdict::ChangeMissed,
            Act::Node(node, NodeOperation::Deactivate) if has_body(node) => Verdict::AfterStep,
            Act::Body(_, BodyOperation::Type) | Act::Collider(_, _, ColliderOperation::Apply) => {
                Verdict::WorldLocked
            }
            Act::Body(_, BodyOperation::Enable(_)) => Verdict::BodyLocked,
            _ => return,
        };
        let (name, code) = (self.name(fact), self.code(fact));
        let message = match verdict {
            Verdict::AfterStep => msg!("finding-deactivated-in-callback", name = name, code = code),
            _ => msg!(
                "finding-changed-in-callback",
                name = name,
                code = code,
                reason = verdict.reason()
            ),
        };
        self.report_new(
            fact,
            Rule::WorldChangedInCallback,
            message,
            msg!("advice-put-off"),
        );
    }
}
