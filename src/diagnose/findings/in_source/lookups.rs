//! The groups that code names, and the queries that it makes.

use super::Judge;
use crate::{
    diagnose::findings::{Rule, in_scene::rowless},
    geometry::Vec2,
    rules::{Group, RayMode},
    script::reading::{Act, EntryPoint, Fact, GroupUse, GroupValue, NodeRef, QueryKind, Root},
};

impl Judge<'_> {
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
        let (matrix, name) = (&self.cast.matrix, self.name(fact));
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
            return self.say(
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
                .cast
                .reading
                .facts
                .iter()
                .any(|it| it.act == Act::EditMatrix)
        {
            self.say(
                fact,
                Rule::GroupMeetsNothing,
                msg!("finding-group-rowless", name = name, why = why),
                msg!("advice-pick-group"),
            );
        }
    }

    fn query(&mut self, fact: &Fact, kind: QueryKind, local_to: Option<&NodeRef>) {
        let (cast, name, run) = (
            self.cast,
            self.name(fact),
            &self.cast.reading.runs[fact.run],
        );
        let owners = run
            .owner
            .map(|class| self.nodes(fact, &Root::Own(class).into()))
            .unwrap_or_default();
        let loads_with_scene = |&id: &usize| {
            !cast.parts[cast.members[id].part].is_prefab
                && cast.ancestry(id).all(|it| cast.members[it].node.active)
        };
        match kind {
            QueryKind::Ray(_) if !cast.rules.rays.exist => {
                self.say(
                    fact,
                    Rule::QueryUnavailable,
                    msg!("finding-builtin-ray", name = name),
                    msg!("advice-use-box2d"),
                );
            }
            _ if cast.is_box2d()
                && run.moment == EntryPoint::Load
                && !fact.put_off
                && owners.iter().any(loads_with_scene) =>
            {
                self.say(
                    fact,
                    Rule::QueryUnavailable,
                    msg!("finding-query-early", name = name),
                    msg!("advice-query-in-start"),
                );
            }
            QueryKind::Ray(Some(RayMode::AllClosest))
                if cast.rules.rays.exist && cast.rules.rays.all_closest_shortens_ray =>
            {
                self.say(
                    fact,
                    Rule::AllClosestMissed,
                    msg!("finding-allclosest", name = name),
                    msg!("advice-use-all"),
                );
            }
            _ => {}
        }
        let is_shifted = |&id: &usize| {
            cast.parts[cast.members[id].part].is_prefab
                || cast
                    .ancestry(id)
                    .skip(1)
                    .any(|it| cast.members[it].node.position != Vec2::ZERO)
        };
        let nodes = local_to.map(|node| self.nodes(fact, node));
        if nodes.is_some_and(|nodes| nodes.is_empty() || nodes.iter().any(is_shifted)) {
            self.say(
                fact,
                Rule::LocalCoordinates,
                msg!("finding-local", name = name),
                msg!("advice-world-position"),
            );
        }
    }
}
