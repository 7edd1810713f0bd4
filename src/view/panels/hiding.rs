//! Hiding in words: what a menu offers, and the sign that says that something is hidden.

use std::collections::BTreeSet;

use crate::{
    message::Message,
    scene::file_name,
    view::item_name,
    workspace::{
        Item, Workspace,
        viewing::{Command, Hideable},
    },
};

/// Of more, the sign gives only the number.
const MOST_NAMED: usize = 2;

/// For a right click on these nodes or groups. A group is offered too if they are all in one.
pub fn hiding_choices(workspace: &Workspace, items: &[Item]) -> Vec<(Message, Command)> {
    let mut choices = Vec::new();
    let parts = workspace.hideables_of(items);
    if !parts.is_empty() {
        choices.push((msg!("hiding-hide"), Command::Hide(parts.clone())));
        choices.push((msg!("hiding-solo"), Command::Solo(parts)));
    }

    let frame = workspace.frame();
    let mut groups = BTreeSet::new();
    for item in items {
        let Some(node) = workspace.node_of(item) else {
            continue;
        };
        for collider in frame.colliders_of(node) {
            if *item == Item::Node(node) || *item == Item::Collider(collider) {
                groups.insert(frame.filtering_group(collider));
            }
        }
    }
    if let [group] = Vec::from_iter(groups)[..]
        && !frame.rules().filters_by_masks()
    {
        let name = item_name(workspace, &Item::Group(group));
        let part = vec![Hideable::Group(group)];
        choices.push((
            msg!("hiding-hide-group", name = &name),
            Command::Hide(part.clone()),
        ));
        choices.push((msg!("hiding-solo-group", name = &name), Command::Solo(part)));
    }

    if !workspace.viewing.visibility.shows_all() {
        choices.push((msg!("hiding-show-all"), Command::ShowAll));
    }
    choices
}

/// None while everything is shown.
pub fn hidden_sign(workspace: &Workspace) -> Option<String> {
    let visibility = &workspace.viewing.visibility;
    let hidden = names(workspace, visibility.hidden());
    let soloed = names(workspace, visibility.soloed());
    match (soloed, hidden) {
        (None, None) => None,
        (None, Some(hidden)) => Some(tr!("hiding-sign-hidden", hidden = hidden)),
        (Some(soloed), None) => Some(tr!("hiding-sign-solo", soloed = soloed)),
        (Some(soloed), Some(hidden)) => {
            Some(tr!("hiding-sign-both", soloed = soloed, hidden = hidden))
        }
    }
}

fn names(workspace: &Workspace, parts: &BTreeSet<Hideable>) -> Option<String> {
    if parts.is_empty() {
        return None;
    }
    if parts.len() > MOST_NAMED {
        return Some(tr!("hiding-many", count = parts.len()));
    }
    let name_of = |part: &Hideable| match part {
        Hideable::Group(group) => {
            tr!(
                "hiding-group",
                name = item_name(workspace, &Item::Group(*group))
            )
        }
        Hideable::Spawned(node) => item_name(workspace, &Item::Node(*node)),
        Hideable::Node(path) => match workspace.node_at(path) {
            Some(node) => item_name(workspace, &Item::Node(node)),
            None => file_name(path).to_owned(),
        },
    };
    let names: Vec<String> = parts.iter().map(name_of).collect();
    Some(names.join(", "))
}
