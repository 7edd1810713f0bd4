//! Groups that meet nothing, and matrices and masks whose two sides disagree.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    diagnose::findings::{
        Finding, Rule,
        node_index::{IndexedNodeId, NodeIndex},
    },
    message::Message,
    rules::{BitTest, Group, Masks, Matrix},
    scene::{Edit, MaskKind},
    script::reading::{Act, GroupUse},
};

const SETTINGS: &str = "settings/v2/packages/project.json";
/// Masks are compared pair by pair among so many different ones.
const MOST_KINDS: usize = 200;

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    if index.rules.filters_by_masks() {
        masks(index)
    } else {
        groups(index)
    }
}

/// What is wrong with a value that has no row.
pub fn rowless(group: Group, matrix: &Matrix) -> Option<Message> {
    match group.row() {
        Some(row) if matrix.names[row].is_some() || matrix.rows[row] != 0 => None,
        Some(_) => Some(msg!("group-no-row", value = group.0)),
        None if group.0 == 1 << 31 => Some(msg!("group-positive-31")),
        None => Some(msg!("group-not-one-bit", value = group.0)),
    }
}

fn groups(index: &NodeIndex<'_>) -> Vec<Finding> {
    let regrouped = index.touched_by(|act| {
        matches!(
            act,
            Act::Group(GroupUse::OfBody(_) | GroupUse::OfCollider(_), _)
        )
    });
    let is_edited = index
        .reading
        .facts
        .iter()
        .any(|fact| fact.act == Act::EditMatrix);
    let (matrix, mut used, mut found) = (&index.matrix, BTreeSet::new(), Vec::new());
    for (id, member) in index.in_scope() {
        let of_body = member
            .node
            .body()
            .map(|body| body.group)
            .filter(|_| index.rules.colliders_inherit_group);
        for collider in member.node.colliders() {
            let (group, name) = (collider.group.or_body(of_body), &member.node.name);
            used.extend(group.row());
            if let Some(hidden) = of_body.filter(|&it| it != group && it != Group::DEFAULT) {
                let message = msg!(
                    "finding-group-hidden",
                    name = name,
                    own = matrix.label(group),
                    body = matrix.label(hidden)
                );
                found.push(index.name_node(
                    id,
                    Finding::new(
                        Rule::GroupHiddenByCollider,
                        message,
                        msg!("advice-group-hidden"),
                    ),
                ));
            }
            let finding = match rowless(group, matrix) {
                _ if regrouped(id) || is_edited => continue,
                Some(why) => Finding::new(
                    Rule::GroupMeetsNothing,
                    msg!("finding-group-rowless", name = name, why = why),
                    msg!("advice-pick-group"),
                ),
                None if matrix.mask(group) == 0 => Finding::new(
                    Rule::GroupMeetsNothing,
                    msg!("finding-group-empty", group = matrix.label(group)),
                    msg!("advice-tick-row"),
                )
                .into_note(),
                None => continue,
            };
            found.push(index.name_node(id, finding));
        }
    }
    if index.scene.is_none() {
        used.extend(matrix.named().map(|(row, _)| row));
    }
    for (&yes, &no) in used
        .iter()
        .flat_map(|yes| used.iter().map(move |no| (yes, no)))
    {
        if matrix.accepts(yes, no) && !matrix.accepts(no, yes) {
            let [a, b] = [yes, no].map(|row| matrix.label(Group::of_row(row)));
            let finding = Finding::new(
                Rule::MatrixAsymmetric,
                msg!("gate-filter-one-sided", yes = &a, no = &b),
                msg!("fix-tick", a = a, b = b),
            );
            let edit = index.scene.map(|_| Edit::SetPair {
                first: yes,
                second: no,
                meet: true,
            });
            found.push(Finding {
                asset: index.origin.map(|_| SETTINGS.to_owned()),
                ..finding.with_edit(edit)
            });
        }
    }
    found
}

fn masks(index: &NodeIndex<'_>) -> Vec<Finding> {
    let mut kinds = BTreeMap::<_, (MaskKind, Option<IndexedNodeId>)>::new();
    let in_table = index
        .scene
        .into_iter()
        .flat_map(|scene| &scene.kinds)
        .map(|kind| (kind.clone(), None));
    let kind = |name: &String, masks: Masks| MaskKind {
        name: name.clone(),
        masks,
    };
    let in_nodes = index.in_scope().flat_map(|(id, it)| {
        it.node
            .colliders()
            .map(move |own| (kind(&it.node.name, own.masks), Some(id)))
    });
    for (kind, id) in in_nodes.chain(in_table) {
        let Masks {
            group,
            category,
            contact_test,
            collision,
        } = kind.masks;
        kinds
            .entry((group, category, contact_test, collision))
            .or_insert((kind, id));
    }
    let (kinds, mut found): (Vec<_>, _) =
        (kinds.into_values().take(MOST_KINDS).collect(), Vec::new());
    for ((a, id), (b, _)) in kinds
        .iter()
        .flat_map(|a| kinds.iter().map(move |b| (a, b)))
        .filter(|_| !index.rules.is_tutorial)
    {
        let verdict = a.against(b, index.rules);
        // A mask of every bit asks for nothing in particular: the other side is meant to decide.
        let is_one_sided =
            |[own, other]: [BitTest; 2]| verdict.paired && own.passes() && !other.passes();
        let names_it = |test: BitTest| test.mask != u32::MAX && test.category != u32::MAX;
        let message = if is_one_sided(verdict.contact_test) {
            msg!(
                "finding-one-sided-contact-test",
                yes = &a.name,
                no = &b.name
            )
        } else if is_one_sided(verdict.collision)
            && names_it(verdict.collision[0])
            && !verdict.solid
        {
            msg!("finding-one-sided-collision", yes = &a.name, no = &b.name)
        } else {
            continue;
        };
        let finding = Finding::new(
            Rule::OneSidedMask,
            message,
            msg!("advice-one-sided", yes = &a.name, no = &b.name),
        );
        found.push(id.map_or(finding.clone(), |id| index.name_node(id, finding)));
    }
    found
}
