//! Who hears of a contact, or why nobody does.

use super::{ContactAnswer, Fact, words::verbatim};
use crate::{
    diagnose::pairs::{Author, ContactHandler, ScriptLine},
    frame::{Actor, ComponentId, ContactKind, ContactReading, Frame, LogEntry, Remark},
    message::Message,
    rules::{Callback, Listener, Silence},
    scene::Component,
    workspace::Workspace,
};

pub(super) fn audience_fact(frame: &Frame, answer: &ContactAnswer) -> Fact {
    let value = match answer.reading.audience {
        Err(Silence::ListenersOff) => msg!("contact-unheard-off"),
        Err(Silence::ListenerLate) => msg!("contact-unheard-late"),
        Err(Silence::SwitchedOff) => msg!("contact-unheard-switched-off"),
        Err(Silence::NoContactTest) => msg!("contact-unheard-masks"),
        // Such listeners belong to the scene, and not to either collider.
        Ok(_) if frame.rules().listeners_answer() => msg!("contact-heard-by-listeners"),
        Ok(told) => told_in_order(frame, &answer.names, told),
    };
    Fact {
        name: msg!("contact-heard-by"),
        value,
        tip: msg!("contact-heard-by-tip"),
    }
}

fn told_in_order(frame: &Frame, names: &[String; 2], told: [bool; 2]) -> Message {
    let name_of = |listener: Listener| match listener {
        Listener::A => names[0].clone(),
        Listener::B => names[1].clone(),
        Listener::System => tr!("callback-system"),
    };
    let listeners: Vec<String> = Listener::told(frame.rules(), told).map(name_of).collect();
    let listeners = listeners.join(&tr!("log-then"));
    match told.iter().position(|is_told| !is_told) {
        Some(side) => msg!(
            "contact-heard-but",
            listeners = listeners,
            name = &names[side]
        ),
        None => verbatim(listeners),
    }
}

/// The handlers that are known to be subscribed on those who are told.
pub(super) fn handlers(workspace: &Workspace, reading: &ContactReading) -> Vec<ContactHandler> {
    let Ok(told) = reading.audience else {
        return Vec::new();
    };
    let frame = workspace.frame();
    let subscribers = &workspace.collisions.kinds.inventory.subscribers;
    let mut handlers = Vec::new();
    for side in [0, 1] {
        if !told[side] {
            continue;
        }
        let other_group = frame.filtering_group(reading.colliders[1 - side]);
        let own = subscribed_on(workspace, reading.colliders[side]);
        let is_for_other =
            |handler: &ContactHandler| handler.only_for.is_none_or(|group| group == other_group);
        handlers.extend(own.into_iter().filter(is_for_other));
    }
    handlers.extend(ContactHandler::without_code(frame.system_handlers(), None));
    // These are of the whole project, whichever scene their scripts are in.
    for handler in &subscribers.on_system {
        if handler
            .line()
            .is_some_and(|line| has_script(frame, &line.file))
        {
            handlers.push(handler.clone());
        }
    }
    if reading.kind != ContactKind::Solid {
        handlers.retain(|handler| matches!(handler.callback, Callback::Begin | Callback::End));
    }
    // A recording has no source to read, and code can subscribe in ways that reading can't follow.
    for handler in seen_to_run(frame, reading.serial) {
        let is_known = |known: &ContactHandler| {
            known.callback == handler.callback
                && known.line().map(|line| &line.file) == handler.line().map(|line| &line.file)
        };
        if !handlers.iter().any(is_known) {
            handlers.push(handler);
        }
    }
    handlers.sort();
    handlers.dedup();
    handlers
}

fn has_script(frame: &Frame, file: &str) -> bool {
    let mut components = frame.nodes().flat_map(|node| &frame.node(node).components);
    components.any(|&id| match &*frame.component(id).data {
        Component::Script(script) => script.file == file,
        _ => false,
    })
}

fn subscribed_on(workspace: &Workspace, collider: ComponentId) -> Vec<ContactHandler> {
    let frame = workspace.frame();
    let subscribers = &workspace.collisions.kinds.inventory.subscribers;
    let own = frame.handlers_of(Some(collider));
    let mut handlers = ContactHandler::without_code(own, Some(frame.name_of(collider)));
    if let Some(address) = frame.address_of(collider)
        && let Some(subscribed) = subscribers.by_address.get(&address)
    {
        handlers.extend_from_slice(subscribed);
    }
    handlers
}

/// The handlers of scripts that ran for this contact in this frame.
fn seen_to_run(frame: &Frame, serial: u64) -> Vec<ContactHandler> {
    let mut handlers = Vec::new();
    for entry in frame.log() {
        if let LogEntry::Remark(entry) = entry
            && let Remark::Handler { .. } = entry.remark
            && let Actor::Script(Some(place)) = &entry.actor
            && let Some((index, _)) = entry.occasion.callback
            && let Some(LogEntry::Callback(callback)) = frame.log().get(index)
            && callback.serial == serial
        {
            handlers.push(ContactHandler {
                author: Author::Script {
                    subscribed: ScriptLine::new(&place.file, place.line),
                    declared: None,
                },
                callback: callback.callback,
                only_for: None,
            });
        }
    }
    handlers
}
