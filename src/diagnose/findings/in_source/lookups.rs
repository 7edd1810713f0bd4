//! The groups that code names, and the queries that it makes.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, IndexedNodeId, Rule, in_scene::why_rowless},
    geometry::Vec2,
    rules::{Group, RayMode},
    script::reading::{Act, EntryPoint, Fact, GroupUse, NodeRef, QueryKind},
};

impl SourceCheck<'_> {
    pub(super) fn lookup(&mut self, fact: &Fact) {
        match &fact.act {
            Act::Group(usage, value) => {
                let Some(group) = value.number.map(Group) else {
                    return;
                };
                let finding = self
                    .index_for_bit(fact, group, value.name.as_deref())
                    .or_else(|| self.rowless_group(fact, group, usage));
                if let Some(finding) = finding {
                    self.report(fact, finding);
                }
            }
            Act::Query { kind, local_to, .. } => {
                if let Some(finding) = self.failing_query(fact, *kind) {
                    self.report(fact, finding);
                }
                if let Some(node) = local_to {
                    self.local_coordinates(fact, node);
                }
            }
            _ => {}
        }
    }

    /// A constant with a group's name holds the number of that group's row, not its bit.
    fn index_for_bit(&self, fact: &Fact, value: Group, constant: Option<&str>) -> Option<Finding> {
        let constant = loose_spelling(constant?);
        let mut groups = self.index.matrix.named();
        let (row, group_name) = groups.find(|(_, name)| loose_spelling(name) == constant)?;
        if value.0 != row as i64 {
            return None;
        }
        let message = msg!(
            "finding-index-for-bit",
            name = self.name(fact),
            group = group_name,
            row = row,
            value = Group::of_row(row).0
        );
        let advice = msg!("advice-use-bit", row = row);
        Some(Finding::new(Rule::GroupMeetsNothing, message, advice))
    }

    fn rowless_group(&self, fact: &Fact, group: Group, usage: &GroupUse) -> Option<Finding> {
        let is_assigned = matches!(usage, GroupUse::OfBody(_) | GroupUse::OfCollider(_));
        // Zero is how games switch a collider's collisions off.
        if !is_assigned || group.0 == 0 {
            return None;
        }
        let why = why_rowless(group, &self.index.matrix)?;
        if self.index.code_edits_matrix() {
            return None;
        }
        let message = msg!("finding-group-rowless", name = self.name(fact), why = why);
        Some(Finding::new(
            Rule::GroupMeetsNothing,
            message,
            msg!("advice-pick-group"),
        ))
    }

    fn failing_query(&self, fact: &Fact, kind: QueryKind) -> Option<Finding> {
        let name = self.name(fact);
        let rays = self.index.rules.rays;
        if matches!(kind, QueryKind::Ray(_)) && !rays.exist {
            let message = msg!("finding-builtin-ray", name = name);
            return Some(Finding::new(
                Rule::QueryUnavailable,
                message,
                msg!("advice-use-box2d"),
            ));
        }
        if self.index.rules.empty_world_throws && self.runs_while_scene_loads(fact) {
            let message = msg!("finding-query-early", name = name);
            let advice = msg!("advice-query-in-start");
            return Some(Finding::new(Rule::QueryUnavailable, message, advice));
        }
        if kind == QueryKind::Ray(Some(RayMode::AllClosest)) && rays.all_closest_shortens_ray {
            let message = msg!("finding-allclosest", name = name);
            return Some(Finding::new(
                Rule::AllClosestMissed,
                message,
                msg!("advice-use-all"),
            ));
        }
        None
    }

    /// It is in the `onLoad` of a node that loads with its scene, when there are no fixtures yet.
    fn runs_while_scene_loads(&self, fact: &Fact) -> bool {
        let index = self.index;
        if index.reading.runs[fact.run].moment != EntryPoint::Load || fact.put_off {
            return false;
        }
        let loads_with_scene = |id| !index.is_in_prefab(id) && index.starts_active(id);
        self.own_nodes(fact).into_iter().any(loads_with_scene)
    }

    /// A query is given this node's position, which is relative to its parent.
    fn local_coordinates(&mut self, fact: &Fact, node: &NodeRef) {
        let nodes = self.nodes(fact, node);
        let is_harmless = !nodes.is_empty() && nodes.iter().all(|&id| self.local_is_world(id));
        if !is_harmless {
            let message = msg!("finding-local", name = self.name(fact));
            self.report_new(
                fact,
                Rule::LocalCoordinates,
                message,
                msg!("advice-world-position"),
            );
        }
    }

    /// Whether all above the node is known to be at the origin. A prefab may be put anywhere.
    fn local_is_world(&self, id: IndexedNodeId) -> bool {
        let index = self.index;
        let mut ancestors = index.ancestry(id).skip(1);
        !index.is_in_prefab(id) && ancestors.all(|above| index.node(above).position == Vec2::ZERO)
    }
}

/// The same for `PLAYER_BULLET` and `PlayerBullet`.
fn loose_spelling(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}
