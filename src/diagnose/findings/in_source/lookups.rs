//! The groups that code names, and the queries that it makes.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Rule, in_scene::rowless},
    geometry::Vec2,
    rules::{Group, RayMode},
    script::reading::{Act, EntryPoint, Fact, GroupUse, GroupValue, NodeRef, QueryKind, Root},
};

impl SourceCheck<'_> {
    pub(super) fn lookup(&mut self, fact: &Fact) {
        match &fact.act {
            Act::Group(
                usage,
                GroupValue {
                    number: Some(number),
                    name,
                },
            ) => self.group(fact, usage, Group(*number), name.as_deref()),
            Act::Query { kind, local_to, .. } => self.query(fact, *kind, local_to.as_ref()),
            _ => {}
        }
    }

    fn group(&mut self, fact: &Fact, usage: &GroupUse, group: Group, constant: Option<&str>) {
        let (matrix, name) = (&self.index.matrix, self.name(fact));
        let plain = |name: &str| name.to_lowercase().replace('_', "");
        let namesake = matrix
            .named()
            .find(|(_, known)| constant.is_some_and(|it| plain(it) == plain(known)));
        if let Some((row, known)) = namesake.filter(|&(row, _)| group.0 == row as i64) {
            let message = msg!(
                "finding-index-for-bit",
                name = name,
                group = known,
                row = row,
                value = Group::of_row(row).0
            );
            return self.report_new(
                fact,
                Rule::GroupMeetsNothing,
                message,
                msg!("advice-use-bit", row = row),
            );
        }
        let is_assigned = matches!(usage, GroupUse::OfBody(_) | GroupUse::OfCollider(_));
        // Zero is how games switch a collider's collisions off.
        if let Some(why) = rowless(group, matrix).filter(|_| is_assigned && group.0 != 0)
            && !self
                .index
                .reading
                .facts
                .iter()
                .any(|it| it.act == Act::EditMatrix)
        {
            self.report_new(
                fact,
                Rule::GroupMeetsNothing,
                msg!("finding-group-rowless", name = name, why = why),
                msg!("advice-pick-group"),
            );
        }
    }

    fn query(&mut self, fact: &Fact, kind: QueryKind, local_to: Option<&NodeRef>) {
        let (index, name, run) = (
            self.index,
            self.name(fact),
            &self.index.reading.runs[fact.run],
        );
        let owners = run
            .owner
            .map(|class| self.nodes(fact, &Root::Own(class).into()))
            .unwrap_or_default();
        let loads_with_scene = |&id: &usize| {
            !index.assets[index.nodes[id].asset].is_prefab
                && index.ancestry(id).all(|it| index.nodes[it].node.active)
        };
        match kind {
            QueryKind::Ray(_) if !index.rules.rays.exist => {
                self.report_new(
                    fact,
                    Rule::QueryUnavailable,
                    msg!("finding-builtin-ray", name = name),
                    msg!("advice-use-box2d"),
                );
            }
            _ if index.is_box2d()
                && run.moment == EntryPoint::Load
                && !fact.put_off
                && owners.iter().any(loads_with_scene) =>
            {
                self.report_new(
                    fact,
                    Rule::QueryUnavailable,
                    msg!("finding-query-early", name = name),
                    msg!("advice-query-in-start"),
                );
            }
            QueryKind::Ray(Some(RayMode::AllClosest))
                if index.rules.rays.exist && index.rules.rays.all_closest_shortens_ray =>
            {
                self.report_new(
                    fact,
                    Rule::AllClosestMissed,
                    msg!("finding-allclosest", name = name),
                    msg!("advice-use-all"),
                );
            }
            _ => {}
        }
        let is_shifted = |&id: &usize| {
            index.assets[index.nodes[id].asset].is_prefab
                || index
                    .ancestry(id)
                    .skip(1)
                    .any(|it| index.nodes[it].node.position != Vec2::ZERO)
        };
        let nodes = local_to.map(|node| self.nodes(fact, node));
        if nodes.is_some_and(|nodes| nodes.is_empty() || nodes.iter().any(is_shifted)) {
            self.report_new(
                fact,
                Rule::LocalCoordinates,
                msg!("finding-local", name = name),
                msg!("advice-world-position"),
            );
        }
    }
}
