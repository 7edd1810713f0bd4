//! Creator's groups that meet nothing, and matrices whose two halves disagree.

use std::collections::BTreeSet;

use crate::{
    diagnose::findings::{Finding, NodeIndex, Rule},
    message::Message,
    rules::{Group, Matrix},
    scene::Edit,
    script::reading::{Act, GroupUse},
};

/// Where a project keeps its matrix.
const SETTINGS_FILE: &str = "settings/v2/packages/project.json";

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let is_regrouped_by_code = index.touched_by(|act| {
        matches!(
            act,
            Act::Group(GroupUse::OfBody(_) | GroupUse::OfCollider(_), _)
        )
    });
    let code_edits_matrix = index.code_edits_matrix();
    let matrix = &index.matrix;

    let mut found = Vec::new();
    let mut rows_in_use = BTreeSet::new();
    for (id, node) in index.in_scope() {
        let body_group = match node.body() {
            Some(body) if index.rules.colliders_inherit_group => Some(body.group),
            _ => None,
        };
        for collider in node.colliders() {
            let group = collider.group.or_body(body_group);
            rows_in_use.extend(group.row());
            if let Some(body_group) = body_group
                && let Some(finding) = hidden_body_group(&node.name, group, body_group, matrix)
            {
                found.push(index.name_node(id, finding));
            }
            let stays_as_saved = !is_regrouped_by_code(id) && !code_edits_matrix;
            if stays_as_saved && let Some(finding) = meets_nothing(&node.name, group, matrix) {
                found.push(index.name_node(id, finding));
            }
        }
    }
    // One scene answers only for the groups that it uses. The project answers for them all.
    if index.scene.is_none() {
        rows_in_use.extend(matrix.named().map(|(row, _)| row));
    }
    for &accepting in &rows_in_use {
        for &refusing in &rows_in_use {
            if matrix.accepts(accepting, refusing) && !matrix.accepts(refusing, accepting) {
                found.push(one_sided_pair(index, accepting, refusing));
            }
        }
    }
    found
}

/// Why a value has no row in the matrix. None if it has one.
pub fn why_rowless(group: Group, matrix: &Matrix) -> Option<Message> {
    match group.row() {
        Some(row) if matrix.names[row].is_some() || matrix.rows[row] != 0 => None,
        Some(_) => Some(msg!("group-no-row", value = group.0)),
        // JavaScript's `1 << 31` is negative, and that is the value which has the last row.
        None if group.0 == 1 << 31 => Some(msg!("group-positive-31")),
        None => Some(msg!("group-not-one-bit", value = group.0)),
    }
}

/// The body was given a group, but the collider has another, and that is the one that counts.
fn hidden_body_group(
    name: &str,
    group: Group,
    body_group: Group,
    matrix: &Matrix,
) -> Option<Finding> {
    if body_group == group || body_group == Group::DEFAULT {
        return None;
    }
    let own = matrix.label(group);
    let body = matrix.label(body_group);
    let message = msg!("finding-group-hidden", name = name, own = own, body = body);
    Some(Finding::new(
        Rule::GroupHiddenByCollider,
        message,
        msg!("advice-group-hidden"),
    ))
}

fn meets_nothing(name: &str, group: Group, matrix: &Matrix) -> Option<Finding> {
    if let Some(why) = why_rowless(group, matrix) {
        let message = msg!("finding-group-rowless", name = name, why = why);
        return Some(Finding::new(
            Rule::GroupMeetsNothing,
            message,
            msg!("advice-pick-group"),
        ));
    }
    if matrix.mask(group) == 0 {
        let message = msg!("finding-group-empty", group = matrix.label(group));
        let finding = Finding::new(Rule::GroupMeetsNothing, message, msg!("advice-tick-row"));
        return Some(finding.into_note());
    }
    None
}

/// The first row has the second's bit, but the second lacks the first's.
fn one_sided_pair(index: &NodeIndex<'_>, accepting: usize, refusing: usize) -> Finding {
    let yes = index.matrix.label(Group::of_row(accepting));
    let no = index.matrix.label(Group::of_row(refusing));
    let message = msg!("gate-filter-one-sided", yes = &yes, no = &no);
    let advice = msg!("fix-tick", a = yes, b = no);
    let mut finding = Finding::new(Rule::MatrixAsymmetric, message, advice);
    if index.origin.is_some() {
        finding.asset = Some(SETTINGS_FILE.to_owned());
    }
    if index.scene.is_some() {
        finding.edit = Some(Edit::SetPair {
            first: accepting,
            second: refusing,
            meet: true,
        });
    }
    finding
}
