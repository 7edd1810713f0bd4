//! Handlers without code that can't fire, or whose calls can't work.

use crate::{
    diagnose::findings::{
        Finding, Rule,
        calls::{Call, Owner, moving_edit},
        node_index::{IndexedNodeId, NodeIndex},
    },
    frame::contact_call,
    rules::Callback,
    scene::{Handler, Trigger},
};

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let on_system = index.scene.map_or(&[][..], |scene| &scene.handlers);
    let mut found = calls(
        index,
        &msg!("finding-the-system").to_string(),
        None,
        on_system,
    );
    let nobody_listens = || {
        index.is_box2d()
            && !index
                .in_scope()
                .any(|(_, it)| it.node.body().is_some_and(|body| body.listens))
    };
    if on_contacts(on_system).next().is_some() && nobody_listens() {
        found.push(Finding::new(
            Rule::ListenerOff,
            msg!("finding-nobody-listens"),
            msg!("advice-listen-any"),
        ));
    }
    for (id, member) in index.in_scope() {
        for (place, collider) in member
            .node
            .components
            .iter()
            .enumerate()
            .filter_map(|(place, it)| Some((place, it.as_collider()?)))
        {
            let own = calls(
                index,
                &member.node.name,
                Some((&member.path, place, collider)),
                &collider.handlers,
            );
            let deaf = on_contacts(&collider.handlers)
                .next()
                .and_then(|_| deafness(index, id));
            found.extend(
                own.into_iter()
                    .chain(deaf)
                    .map(|finding| index.name_node(id, finding)),
            );
        }
    }
    found
}

fn on_contacts(handlers: &[Handler]) -> impl Iterator<Item = (usize, &Handler, Callback)> {
    let callback = |handler: &Handler| {
        Callback::ALL
            .into_iter()
            .find(|&callback| Trigger::from(callback) == handler.on)
    };
    handlers
        .iter()
        .enumerate()
        .filter(|(_, it)| it.enabled)
        .filter_map(move |(place, it)| Some((place, it, callback(it)?)))
}

/// Why the node's colliders are never told of anything.
pub fn deafness(index: &NodeIndex<'_>, id: IndexedNodeId) -> Option<Finding> {
    let name = &index.nodes[id].node.name;
    match index.nodes[id].node.body() {
        _ if !index.is_box2d() => None,
        None => Some(Finding::new(
            Rule::ColliderWithoutBody,
            msg!("finding-bodiless-handler", name = name),
            msg!("advice-add-listening-body"),
        )),
        Some(body) if body.listens => None,
        Some(_) => {
            let finding = Finding::new(
                Rule::ListenerOff,
                msg!("finding-listener-off", name = name),
                msg!("fix-listen", name = name),
            );
            Some(finding.with_edit(index.listener_edit(id)))
        }
    }
}

/// Why a handler of this callback never runs.
pub fn never_solved(
    index: &NodeIndex<'_>,
    name: &str,
    callback: Callback,
    is_sensor: bool,
) -> Option<Finding> {
    let (spelled, uses_masks) = (
        callback.name_under(index.rules),
        index.rules.filters_by_masks(),
    );
    let message = match callback {
        Callback::Begin | Callback::End => return None,
        _ if !index.rules.has_solver() => {
            msg!("finding-solve-builtin", name = name, callback = spelled)
        }
        Callback::PreSolve if uses_masks => return None,
        _ if is_sensor && index.rules.has_sensors => {
            msg!("finding-solve-sensor", name = name, callback = spelled)
        }
        _ if index
            .version()
            .is_some_and(|it| ([3, 7, 2]..=[3, 7, 4]).contains(&it)) =>
        {
            msg!("finding-solve-version", name = name, callback = spelled)
        }
        _ => return None,
    };
    Some(Finding::new(
        Rule::SolveCallbackNeverFires,
        message,
        msg!("advice-use-begin"),
    ))
}

fn calls(
    index: &NodeIndex<'_>,
    name: &str,
    owner: Owner<'_>,
    handlers: &[Handler],
) -> Vec<Finding> {
    let is_sensor = index.rules.has_sensors && owner.is_some_and(|(.., collider)| collider.sensor);
    let mut found = Vec::new();
    for (place, handler, callback) in on_contacts(handlers) {
        if let Some(finding) = never_solved(index, name, callback, is_sensor) {
            found.push(finding);
            continue;
        }
        for call in handler.then.iter().filter_map(contact_call) {
            let verdict = call.verdict(index.rules, callback, !is_sensor);
            let finding = Call {
                name,
                code: call.code(),
                call,
                callback,
                verdict,
                used: None,
            }
            .finding(index.rules);
            let edit = || moving_edit(owner, handlers, place, call).filter(|_| !is_sensor);
            found.extend(finding.map(|it| {
                if it.severity == crate::diagnose::findings::Severity::Note {
                    it
                } else {
                    it.with_edit(edit())
                }
            }));
        }
    }
    found
}
