//! What differs between two scenes, as steps to repeat in the Creator editor.
//!
//! Probes, handlers and kinds are left out, since Creator has nowhere to put them.

mod inspector;
mod matching;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use inspector::{Inspector, Sheet};
use matching::{Entry, Matching, pair_up};

use super::{Component, Node, NodePath, Scene};
use crate::{
    message::Message,
    rules::{Group, Matrix},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Its path in the new scene. None for a setting, and for a node that is gone.
    pub node: Option<NodePath>,
    pub message: Message,
}

/// The project's settings first, then removed nodes, then the others from the top down.
pub fn differences(old: &Scene, new: &Scene) -> Vec<Difference> {
    let nodes = Matching::new(&old.nodes, &new.nodes);
    let before = Inspector {
        scene: new,
        path_now: &|path| nodes.path_now(path),
    };
    let after = Inspector {
        scene: new,
        path_now: &str::to_owned,
    };
    let mut general = changed_fields(&Sheet::of_settings(old), &Sheet::of_settings(new));
    general.extend(matrix_differences(&old.matrix, &new.matrix));
    general.extend(
        nodes
            .removed()
            .map(|path| msg!("change-node-removed", node = path)),
    );
    let mut found: Vec<_> = general
        .into_iter()
        .map(|message| Difference {
            node: None,
            message,
        })
        .collect();
    for (index, Entry { path, node, .. }) in nodes.new.iter().enumerate() {
        let blank = Node::default();
        let (mut steps, old) = match nodes.old_of(index) {
            Some(old) => (nodes.relocation(index), old.node),
            None => (vec![addition(node)], &blank),
        };
        steps.extend(changed_fields(&Sheet::of_node(old), &Sheet::of_node(node)));
        steps.extend(changed_components(
            &before,
            &old.components,
            &after,
            &node.components,
        ));
        found.extend(steps.into_iter().map(|step| Difference {
            node: Some(path.clone()),
            message: msg!("file-at", place = path, cause = step),
        }));
    }
    found
}

/// For each node of `old` that `new` still has, wherever and by whatever name, its path there.
pub fn paths_in_new(old: &[Node], new: &[Node]) -> HashMap<NodePath, NodePath> {
    Matching::new(old, new).paths_now
}

fn addition(node: &Node) -> Message {
    match &node.prefab {
        Some(prefab) => msg!("change-instance-added", prefab = prefab),
        None => msg!("change-node-added"),
    }
}

fn changed_components(
    before: &Inspector,
    old: &[Component],
    after: &Inspector,
    new: &[Component],
) -> Vec<Message> {
    let old_sheets: Vec<_> = old
        .iter()
        .map(|component| before.sheet(component))
        .collect();
    let sheets: Vec<_> = new.iter().map(|component| after.sheet(component)).collect();
    let mut origins = vec![None; new.len()];
    pair_up(&old_sheets, &sheets, &mut origins, |sheet| {
        format!("{sheet:?}")
    });
    pair_up(&old_sheets, &sheets, &mut origins, |sheet| {
        sheet.title.clone()
    });
    let removed = (0..old.len()).filter(|index| !origins.contains(&Some(*index)));
    let mut steps: Vec<_> = removed
        .map(|index| {
            msg!(
                "change-component-removed",
                component = numbered(&old_sheets, index)
            )
        })
        .collect();
    for (index, origin) in origins.into_iter().enumerate() {
        let sheet = Sheet {
            title: numbered(&sheets, index),
            ..sheets[index].clone()
        };
        match origin {
            Some(origin) => steps.extend(changed_fields(&old_sheets[origin], &sheet)),
            None => {
                steps.push(msg!("change-component-added", component = &sheet.title));
                steps.extend(changed_fields(&after.fresh_sheet(&new[index]), &sheet));
            }
        }
    }
    steps
}

/// With its number, where a node has several of a class.
fn numbered(sheets: &[Sheet], index: usize) -> String {
    let title = &sheets[index].title;
    let count = |sheets: &[Sheet]| sheets.iter().filter(|sheet| sheet.title == *title).count();
    if count(sheets) > 1 {
        format!("{title} #{}", count(&sheets[..=index]))
    } else {
        title.clone()
    }
}

fn changed_fields(old: &Sheet, new: &Sheet) -> Vec<Message> {
    let mut steps = Vec::new();
    for (label, value) in &new.fields {
        let property = format!("{} > {label}", new.title);
        match old.fields.iter().find(|(known, _)| known == label) {
            Some((_, was)) if was == value => {}
            Some((_, was)) => steps.push(msg!(
                "change-value",
                property = property,
                old = was,
                new = value
            )),
            None => steps.push(msg!("change-new-value", property = property, new = value)),
        }
    }
    steps
}

/// Groups first, then each pair once, or each cell where the two of a pair part ways.
pub fn matrix_differences(old: &Matrix, new: &Matrix) -> Vec<Message> {
    let renamed = (0..32).filter_map(|row: usize| match (&old.names[row], &new.names[row]) {
        (None, Some(name)) => Some(msg!("change-group-added", name = name, row = row)),
        (Some(name), None) => Some(msg!("change-group-removed", name = name)),
        (Some(was), Some(name)) if was != name => {
            Some(msg!("change-group-renamed", old = was, new = name))
        }
        _ => None,
    });
    let mut steps: Vec<_> = renamed.collect();
    let label = |row: usize| old.names[row].clone().filter(|_| new.names[row].is_none());
    let label = |row: usize| label(row).unwrap_or_else(|| new.label(Group::of_row(row)));
    let is_changed =
        |row: usize, column: usize| old.accepts(row, column) != new.accepts(row, column);
    for (row, column) in (0..32).flat_map(|row| (0..32).map(move |column| (row, column))) {
        let (on, is_mutual) = (
            new.accepts(row, column),
            new.accepts(row, column) == new.accepts(column, row),
        );
        if !is_changed(row, column) || (is_mutual && column < row && is_changed(column, row)) {
            continue;
        }
        let (a, b) = (label(row), label(column));
        steps.push(match (is_mutual, on) {
            (true, true) => msg!("change-pair-on", a = a, b = b),
            (true, false) => msg!("change-pair-off", a = a, b = b),
            (false, true) => msg!("change-cell-on", a = a, b = b),
            (false, false) => msg!("change-cell-off", a = a, b = b),
        });
    }
    steps
}
