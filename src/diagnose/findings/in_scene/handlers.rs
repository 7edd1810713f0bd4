//! Handlers without code that can't fire, or whose calls can't work.

use crate::{
    diagnose::findings::{
        Finding, IndexedNodeId, NodeIndex, Rule, Severity,
        calls::{HandlerOwner, JudgedCall},
    },
    frame::contact_call,
    rules::{Callback, Solver, calls_back_after_step},
    scene::{Handler, Trigger},
};

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let mut found = Vec::new();
    if let Some(scene) = index.scene {
        found.extend(system_findings(index, &scene.handlers));
    }
    for (id, node) in index.in_scope() {
        for (place, component) in node.components.iter().enumerate() {
            let Some(collider) = component.as_collider() else {
                continue;
            };
            let owner = HandlerOwner::Collider {
                node: &index.nodes[id].path,
                component: place,
                collider,
            };
            let mut of_collider = useless_calls(index, &node.name, owner);
            if has_contact_handler(&collider.handlers) {
                of_collider.extend(never_told(index, id));
            }
            for finding in of_collider {
                found.push(index.name_node(id, finding));
            }
        }
    }
    found
}

fn system_findings(index: &NodeIndex<'_>, handlers: &[Handler]) -> Vec<Finding> {
    let name = msg!("finding-the-system").to_string();
    let mut found = useless_calls(index, &name, HandlerOwner::System(handlers));
    if has_contact_handler(handlers)
        && index.rules.needs_listener_flag()
        && !index.any_body_listens()
    {
        let message = msg!("finding-nobody-listens");
        found.push(Finding::new(
            Rule::ListenerOff,
            message,
            msg!("advice-listen-any"),
        ));
    }
    found
}

/// None for a handler that is off, or that waits for something other than a contact.
fn callback_of(handler: &Handler) -> Option<Callback> {
    if !handler.enabled {
        return None;
    }
    Callback::ALL
        .into_iter()
        .find(|&callback| Trigger::from(callback) == handler.on)
}

fn has_contact_handler(handlers: &[Handler]) -> bool {
    handlers
        .iter()
        .any(|handler| callback_of(handler).is_some())
}

/// Why the node's colliders are never told of anything. None if they are.
pub fn never_told(index: &NodeIndex<'_>, id: IndexedNodeId) -> Option<Finding> {
    if !index.rules.needs_listener_flag() {
        return None;
    }
    let node = index.node(id);
    let name = &node.name;
    let Some(body) = node.body() else {
        let message = msg!("finding-bodiless-handler", name = name);
        let advice = msg!("advice-add-listening-body");
        return Some(Finding::new(Rule::ColliderWithoutBody, message, advice));
    };
    if body.listens {
        return None;
    }
    let message = msg!("finding-listener-off", name = name);
    let finding = Finding::new(Rule::ListenerOff, message, msg!("fix-listen", name = name));
    Some(finding.with_edit(index.listener_edit(id)))
}

/// Why a handler of PRE_SOLVE or POST_SOLVE never runs. None if it does.
pub fn never_solved(
    index: &NodeIndex<'_>,
    name: &str,
    callback: Callback,
    is_sensor: bool,
) -> Option<Finding> {
    let rules = index.rules;
    if matches!(callback, Callback::Begin | Callback::End) {
        return None;
    }
    // Chipmunk calls preSolve even for a sensor.
    if callback == Callback::PreSolve && rules.solver == Solver::Chipmunk {
        return None;
    }
    let callback = callback.name_under(rules);
    let message = if !rules.has_solver() {
        msg!("finding-solve-builtin", name = name, callback = callback)
    } else if is_sensor && rules.has_sensors {
        msg!("finding-solve-sensor", name = name, callback = callback)
    } else if index.version().is_some_and(calls_back_after_step) {
        msg!("finding-solve-version", name = name, callback = callback)
    } else {
        return None;
    };
    Some(Finding::new(
        Rule::SolveCallbackNeverFires,
        message,
        msg!("advice-use-begin"),
    ))
}

/// The handlers that never run, and the calls that don't work in those that do.
fn useless_calls(index: &NodeIndex<'_>, name: &str, owner: HandlerOwner<'_>) -> Vec<Finding> {
    let rules = index.rules;
    let is_sensor = match owner {
        HandlerOwner::Collider { collider, .. } => rules.has_sensors && collider.sensor,
        HandlerOwner::System(_) => false,
    };
    let mut found = Vec::new();
    for (place, handler) in owner.handlers().iter().enumerate() {
        let Some(callback) = callback_of(handler) else {
            continue;
        };
        if let Some(finding) = never_solved(index, name, callback, is_sensor) {
            found.push(finding);
            continue;
        }
        for call in handler.then.iter().filter_map(contact_call) {
            let verdict = call.verdict(rules, callback, !is_sensor);
            let judged = JudgedCall {
                name,
                code: call.code(),
                call,
                callback,
                verdict,
                used: None,
            };
            let Some(mut finding) = judged.finding(rules) else {
                continue;
            };
            // A sensor is never solved, so no other callback would do better.
            if finding.severity != Severity::Note && !is_sensor {
                finding.edit = owner.edit_to_move(place, call);
            }
            found.push(finding);
        }
    }
    found
}
