//! Components that code adds in the wrong order, or takes to do more than they do.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, IndexedNodeId, Rule, in_scene::matches_size, patches::Rewrite},
    scene::Component,
    script::reading::{
        Act, BodyOperation, ColliderOperation, Emitter, Fact, NodeOperation, NodeRef, NodeStage,
        OldApi,
    },
};

impl SourceCheck<'_> {
    pub(super) fn component_use(&mut self, fact: &Fact) {
        let finding = match &fact.act {
            Act::Collider(node, _, ColliderOperation::Add) => self.collider_before_body(fact, node),
            Act::Node(node, NodeOperation::Resize) => self.resized_without_collider(fact, node),
            Act::Creator2(api) => self.old_api(fact, api),
            _ => None,
        };
        if let Some(finding) = finding {
            self.report(fact, finding);
        }
    }

    /// On a node that is in no scene yet, both load later, and the order does not matter.
    fn collider_before_body(&self, fact: &Fact, node: &NodeRef) -> Option<Finding> {
        if !self.index.is_box2d() || fact.stage == NodeStage::Detached || *node == NodeRef::UNKNOWN
        {
            return None;
        }
        let of_run = self.index.reading.facts_of(fact.run);
        let place_of = |wanted: &dyn Fn(&Fact) -> bool| of_run.iter().position(wanted);
        let body = place_of(&|other| other.act == Act::Body(node.clone(), BodyOperation::Add))?;
        let is_switched = |other: &Fact| matches!(&other.act, Act::Node(changed, NodeOperation::Deactivate) if changed == node);
        let collider = place_of(&|other| std::ptr::eq(other, fact))?;
        if body < collider
            || of_run[body].excludes(fact)
            || of_run[..collider].iter().any(is_switched)
        {
            return None;
        }
        let message = msg!("finding-collider-first", name = self.name(fact));
        let mut finding =
            Finding::new(Rule::ColliderBeforeBody, message, msg!("advice-body-first"))
                .with_rewrite(Rewrite::AddBodyFirst(of_run[body].site));
        finding
            .related
            .push(self.related(of_run[body].site, msg!("related-body-added")));
        let wants_callbacks = of_run.iter().any(|other| match &other.act {
            Act::Body(changed, BodyOperation::Listen(_)) => changed == node,
            Act::Subscribe(subscription) => {
                matches!(&subscription.emitter, Emitter::Collider(heard, _) if heard == node)
            }
            _ => false,
        });
        Some(if wants_callbacks {
            finding
        } else {
            finding.into_note()
        })
    }

    fn resized_without_collider(&self, fact: &Fact, node: &NodeRef) -> Option<Finding> {
        let index = self.index;
        let id = self
            .nodes(fact, node)
            .into_iter()
            .find(|&id| self.box_matches_size(id))?;
        let is_reshaped =
            index.touched_by(|act| matches!(act, Act::Collider(.., ColliderOperation::Reshape)));
        if !node.is_definite() || is_reshaped(id) {
            return None;
        }
        let message = msg!(
            "finding-resized",
            name = &index.node(id).name,
            code = self.code(fact)
        );
        let is_in_callback = index.reading.handling(fact).is_some();
        let finding = Finding::new(
            Rule::ColliderIgnoresContentSize,
            message,
            msg!("advice-resize-collider"),
        );
        // Whether the new size is another, only a run can show.
        let finding = finding.with_rewrite(Rewrite::ResizeBox { is_in_callback });
        Some(index.name_node(id, finding.into_note()))
    }

    fn box_matches_size(&self, id: IndexedNodeId) -> bool {
        let node = self.index.node(id);
        let content_size = node
            .components
            .iter()
            .find_map(|component| match component {
                Component::UiTransform(transform) => Some(transform.size),
                _ => None,
            });
        content_size.is_some_and(|size| {
            node.colliders()
                .any(|collider| matches_size(collider, size))
        })
    }

    fn old_api(&self, fact: &Fact, api: &OldApi) -> Option<Finding> {
        let name = self.name(fact);
        let code = self.code(fact);
        let is_done = |test: fn(&OldApi) -> bool| {
            self.index
                .facts()
                .any(|other| matches!(&other.act, Act::Creator2(api) if test(api)))
        };
        let row = match api {
            OldApi::Call(old, new) => {
                let message = msg!("finding-old-call", name = name, method = *old);
                return Some(Finding::new(
                    Rule::Creator2Api,
                    message,
                    msg!("advice-use-instead", code = *new),
                ));
            }
            // A game that both writes and reads it has a label of its own, which works.
            OldApi::ReadNodeGroup if is_done(|api| matches!(api, OldApi::SetNodeGroup(_))) => {
                return None;
            }
            OldApi::SetNodeGroup(_) if is_done(|api| *api == OldApi::ReadNodeGroup) => return None,
            OldApi::SetNodeGroup(Some(group)) => {
                self.index.matrix.find(group).and_then(|group| group.row())
            }
            OldApi::ReadNodeGroup | OldApi::SetNodeGroup(None) => None,
        };
        let message = msg!("finding-node-group", name = name, code = code);
        let finding = Finding::new(Rule::Creator2Api, message, msg!("advice-collider-group"));
        Some(finding.with_rewrite(row.map(|row| Rewrite::SetColliderGroup { row })))
    }
}
