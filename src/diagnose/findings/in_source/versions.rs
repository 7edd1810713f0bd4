//! The lines that meet a fault of the project's own version of Creator.

use super::{SourceCheck, changes::is_new};
use crate::{
    diagnose::findings::{Finding, Rule, Severity, calls::removal_throws, patches::Rewrite, rays},
    rules::calls_back_after_step,
    script::reading::{
        Act, ColliderOperation, ContactOperation, Fact, GroupUse, NodeOperation, NodeRef, QueryKind,
    },
};

impl SourceCheck<'_> {
    pub(super) fn version_fault(&mut self, fact: &Fact) {
        let index = self.index;
        let Some(version) = index.version() else {
            return;
        };
        let finding = match &fact.act {
            Act::Group(GroupUse::OfCollider(node), _)
                if !index.is_box2d() && version < [3, 7, 0] =>
            {
                self.regrouped_while_off(fact, node)
            }
            _ if !index.is_box2d() => None,
            Act::Node(node, NodeOperation::Destroy | NodeOperation::Deactivate) => {
                self.removal_in_callback(fact, node)
            }
            Act::Contact(operation) if calls_back_after_step(version) => {
                (*operation != ContactOperation::GetImpulse).then_some(self.call_after_step(fact))
            }
            // Whether anything is ever in the ray's way, only a run can show.
            Act::Query {
                kind: QueryKind::Ray(_),
                masked: true,
                ..
            } if index.release().masked_fixture_ends_ray => {
                let message = msg!(
                    "finding-mask-may-end-ray",
                    name = self.name(fact),
                    version = index.written_version()
                );
                Some(rays::ended_by_mask(message).into_note())
            }
            _ => None,
        };
        if let Some(finding) = finding {
            self.report(fact, finding);
        }
    }

    fn removal_in_callback(&self, fact: &Fact, node: &NodeRef) -> Option<Finding> {
        self.index.reading.handling(fact)?;
        if !self.index.release().locked_body_switch_throws
            || is_new(fact, node)
            || !self.has_body(fact, node)
        {
            return None;
        }
        let finding = removal_throws(
            self.name(fact),
            &self.code(fact),
            self.index.written_version(),
        );
        Some(finding.with_rewrite(Rewrite::PutOff(fact.via)))
    }

    fn call_after_step(&self, fact: &Fact) -> Finding {
        let message = msg!(
            "finding-call-after-step",
            name = self.name(fact),
            code = self.code(fact),
            version = self.index.written_version()
        );
        Finding::new(
            Rule::EngineVersion,
            message,
            msg!("advice-filter-beforehand"),
        )
        .with_severity(Severity::Warning)
    }

    /// On the builtin back end, that puts the collider back into the world.
    fn regrouped_while_off(&self, fact: &Fact, node: &NodeRef) -> Option<Finding> {
        let index = self.index;
        let of_run = index.reading.facts_of(fact.run);
        let last_switch = of_run.iter().rev().find_map(|other| match &other.act {
            Act::Collider(switched, _, ColliderOperation::Enable(is_on)) if switched == node => {
                Some((other, *is_on))
            }
            _ => None,
        });
        let is_off = match last_switch {
            Some((switch, is_on)) => is_on == Some(false) && switch.site < fact.site,
            None => {
                let is_saved_off =
                    |id| index.node(id).colliders().any(|collider| !collider.enabled);
                self.nodes(fact, node).into_iter().any(is_saved_off)
            }
        };
        if !is_off {
            return None;
        }
        let message = msg!(
            "finding-group-revives",
            name = self.name(fact),
            code = self.code(fact),
            version = index.written_version()
        );
        Some(
            Finding::new(Rule::EngineVersion, message, msg!("advice-group-while-on"))
                .with_severity(Severity::Warning),
        )
    }
}
