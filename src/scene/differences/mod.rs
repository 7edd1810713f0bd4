//! What differs between two scenes, as steps to repeat in the Creator editor.
//!
//! Probes, handlers and kinds are left out, since Creator has nowhere to put them.

mod inspector;
#[cfg(test)]
mod tests;

use inspector::{Inspector, Section};

use super::{
    Component, Node, NodePath, Scene, limits,
    matching::{FlatNode, Matching, pair_up},
};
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
    let mut general = settings_differences(old, new);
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
    for (index, FlatNode { path, node, .. }) in nodes.new.iter().enumerate() {
        let blank = Node::default();
        let mut steps = Vec::new();
        let old = if let Some(old) = nodes.old_of(index) {
            steps.extend(nodes.relocation(index));
            old.node
        } else {
            steps.push(addition(node));
            &blank
        };
        steps.extend(changed_fields(
            &Section::of_node(old),
            &Section::of_node(node),
        ));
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

/// The values and components that differ between two states of one node of `scene`.
pub(super) fn node_differences(old: &Node, new: &Node, scene: &Scene) -> Vec<Message> {
    let inspector = Inspector {
        scene,
        path_now: &str::to_owned,
    };
    let mut steps = Vec::new();
    if old.name != new.name {
        steps.push(msg!("change-renamed-to", name = &new.name));
    }
    steps.extend(changed_fields(
        &Section::of_node(old),
        &Section::of_node(new),
    ));
    steps.extend(changed_components(
        &inspector,
        &old.components,
        &inspector,
        &new.components,
    ));
    steps
}

pub(super) fn settings_differences(old: &Scene, new: &Scene) -> Vec<Message> {
    changed_fields(&Section::of_settings(old), &Section::of_settings(new))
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
    let old_sections: Vec<_> = old
        .iter()
        .map(|component| before.section(component))
        .collect();
    let sections: Vec<_> = new
        .iter()
        .map(|component| after.section(component))
        .collect();
    let mut origins = vec![None; new.len()];
    // Components that are unchanged find each other first, and then any of one class.
    pair_up(&old_sections, &sections, &mut origins, |section| {
        format!("{section:?}")
    });
    pair_up(&old_sections, &sections, &mut origins, |section| {
        section.title.clone()
    });
    let mut steps = Vec::new();
    for index in 0..old.len() {
        if !origins.contains(&Some(index)) {
            let component = numbered(&old_sections, index);
            steps.push(msg!("change-component-removed", component = component));
        }
    }
    for (index, origin) in origins.into_iter().enumerate() {
        let section = Section {
            title: numbered(&sections, index),
            ..sections[index].clone()
        };
        match origin {
            Some(origin) => steps.extend(changed_fields(&old_sections[origin], &section)),
            None => {
                steps.push(msg!("change-component-added", component = &section.title));
                steps.extend(changed_fields(
                    &after.default_section(&new[index]),
                    &section,
                ));
            }
        }
    }
    steps
}

/// With its number, where a node has several of a class.
fn numbered(sections: &[Section], index: usize) -> String {
    let title = &sections[index].title;
    let count = |sections: &[Section]| {
        sections
            .iter()
            .filter(|section| section.title == *title)
            .count()
    };
    if count(sections) > 1 {
        format!("{title} #{}", count(&sections[..=index]))
    } else {
        title.clone()
    }
}

fn changed_fields(old: &Section, new: &Section) -> Vec<Message> {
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
    let mut steps = group_differences(old, new);
    // A deleted group goes by the name that it had.
    let label = |row: usize| match (&old.names[row], &new.names[row]) {
        (Some(deleted), None) => deleted.clone(),
        _ => new.label(Group::of_row(row)),
    };
    let is_changed =
        |row: usize, column: usize| old.accepts(row, column) != new.accepts(row, column);
    for row in 0..limits::GROUPS {
        for column in 0..limits::GROUPS {
            let is_on = new.accepts(row, column);
            let is_mutual = is_on == new.accepts(column, row);
            let is_told_already = is_mutual && column < row && is_changed(column, row);
            if !is_changed(row, column) || is_told_already {
                continue;
            }
            let a = label(row);
            let b = label(column);
            steps.push(match (is_mutual, is_on) {
                (true, true) => msg!("change-pair-on", a = a, b = b),
                (true, false) => msg!("change-pair-off", a = a, b = b),
                (false, true) => msg!("change-cell-on", a = a, b = b),
                (false, false) => msg!("change-cell-off", a = a, b = b),
            });
        }
    }
    steps
}

fn group_differences(old: &Matrix, new: &Matrix) -> Vec<Message> {
    let mut steps = Vec::new();
    for row in 0..limits::GROUPS {
        match (&old.names[row], &new.names[row]) {
            (None, Some(name)) => steps.push(msg!("change-group-added", name = name, row = row)),
            (Some(name), None) => steps.push(msg!("change-group-removed", name = name)),
            (Some(was), Some(name)) if was != name => {
                steps.push(msg!("change-group-renamed", old = was, new = name));
            }
            _ => {}
        }
    }
    steps
}
