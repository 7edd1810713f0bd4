//! The queries that code makes, and what it does with their answers.

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, IndexedNodeId, Rule,
        patches::{RayRewrite, Rewrite},
        rays,
    },
    geometry::Vec2,
    rules::RayMode,
    scene::Component,
    script::reading::{Act, EntryPoint, Fact, NodeRef, QueryKind, RayMistake, Site},
};

impl SourceCheck<'_> {
    pub(super) fn query(&mut self, fact: &Fact) {
        let mut found = Vec::new();
        match &fact.act {
            Act::Query { kind, local_to, .. } => {
                found.extend(self.failing_query(fact, *kind));
                found.extend(
                    local_to
                        .as_ref()
                        .and_then(|node| self.local_coordinates(fact, node)),
                );
            }
            Act::RayArguments(mistake) => found.push(self.wrong_arguments(fact, *mistake)),
            Act::ListTakenForHit { asked_at } => found.push(self.list_for_hit(fact, *asked_at)),
            // It is right for as long as the ray crosses only one thing, so a run has the last word.
            Act::FirstHit {
                asked_at,
                mode: RayMode::All,
            } => {
                let message = msg!("finding-first-hit", name = self.name(fact));
                let finding =
                    Finding::new(Rule::RayOrderAssumed, message, msg!("advice-sort-hits"));
                found.push(
                    finding
                        .with_rewrite(Rewrite::Ray(Some(*asked_at), RayRewrite::Sort))
                        .into_note(),
                );
            }
            Act::BoxFromCentre => found.extend(self.box_from_centre(fact)),
            _ => {}
        }
        for finding in found {
            self.report(fact, finding);
        }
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
            let finding = Finding::new(Rule::AllClosestMissed, message, msg!("advice-use-all"))
                .with_rewrite(Rewrite::Ray(None, RayRewrite::Sort));
            // The nearest is never lost, so it still tells whether there is anything at all.
            let only_counts = |other: &Fact| {
                other.site == fact.site
                    && matches!(other.act, Act::UseHits(reads) if !reads.reads_collider && !reads.reads_point)
            };
            let is_harmless = self
                .index
                .reading
                .facts_of(fact.run)
                .iter()
                .any(only_counts);
            return Some(if is_harmless {
                finding.into_note()
            } else {
                finding
            });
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
    fn local_coordinates(&self, fact: &Fact, node: &NodeRef) -> Option<Finding> {
        let nodes = self.nodes(fact, node);
        if !nodes.is_empty() && nodes.iter().all(|&id| self.local_is_world(id)) {
            return None;
        }
        let message = msg!("finding-local", name = self.name(fact));
        let finding = Finding::new(
            Rule::LocalCoordinates,
            message,
            msg!("advice-world-position"),
        );
        Some(finding.with_rewrite(Rewrite::UseWorldPosition))
    }

    /// Whether all above the node is known to be at the origin. A prefab may be put anywhere.
    fn local_is_world(&self, id: IndexedNodeId) -> bool {
        let index = self.index;
        let mut ancestors = index.ancestry(id).skip(1);
        !index.is_in_prefab(id) && ancestors.all(|above| index.node(above).position == Vec2::ZERO)
    }

    fn wrong_arguments(&self, fact: &Fact, mistake: RayMistake) -> Finding {
        let name = self.name(fact);
        match mistake {
            RayMistake::DirectionForEnd => rays::direction_for_end(name),
            RayMistake::MaskForMode => rays::mask_for_mode(name),
            RayMistake::OneVector(shared_at) => {
                let clone = |site| {
                    Rewrite::Replace(site, format!("{}.clone()", self.index.reading.code(site)))
                };
                let message = msg!("finding-ray-one-vector", name = name);
                Finding::new(Rule::RayArguments, message, msg!("advice-clone-start"))
                    .with_rewrite(shared_at.map(clone))
            }
        }
    }

    fn list_for_hit(&self, fact: &Fact, asked_at: Site) -> Finding {
        let message = msg!(
            "finding-list-for-hit",
            name = self.name(fact),
            code = self.code(fact)
        );
        let first = format!("{}[0]", self.index.reading.code(asked_at));
        let mut finding =
            Finding::new(Rule::QueryResultIsArray, message, msg!("advice-first-item"));
        if !asked_at.contains(fact.site) && !fact.site.contains(asked_at) {
            finding
                .related
                .push(self.related(asked_at, msg!("related-asked-here")));
        }
        finding.with_rewrite(Rewrite::Replace(asked_at, first))
    }

    fn box_from_centre(&self, fact: &Fact) -> Option<Finding> {
        // With its anchor there, a node's position is its corner.
        let is_anchored_at_corner = |id: IndexedNodeId| {
            let mut components = self.index.node(id).components.iter();
            components.any(|component| matches!(component, Component::UiTransform(transform) if transform.anchor == Vec2::ZERO))
        };
        if self.own_nodes(fact).into_iter().any(is_anchored_at_corner) {
            return None;
        }
        let message = msg!("finding-box-from-centre", name = self.name(fact));
        let finding = Finding::new(Rule::AabbFromCentre, message, msg!("advice-centre-box"));
        Some(finding.with_rewrite(Rewrite::CentreBox))
    }
}
