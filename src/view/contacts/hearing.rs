//! Who hears of a contact, or why nobody does.

use super::{ContactAnswer, Fact, words::verbatim};
use crate::{
    diagnose::pairs::ContactHandler,
    frame::{ComponentId, ContactKind, ContactReading, Frame},
    message::Message,
    rules::{Callback, Listener, Silence},
    workspace::Workspace,
};

pub(super) fn audience_fact(frame: &Frame, answer: &ContactAnswer) -> Fact {
    let value = match answer.reading.audience {
        Err(Silence::ListenersOff) => msg!("contact-unheard-off"),
        Err(Silence::ListenerLate) => msg!("contact-unheard-late"),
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
    let mut listeners = Vec::new();
    for listener in Listener::order(frame.rules()) {
        match listener {
            Listener::A if told[0] => listeners.push(names[0].clone()),
            Listener::B if told[1] => listeners.push(names[1].clone()),
            Listener::System => listeners.push(tr!("contact-system")),
            Listener::A | Listener::B => {}
        }
    }
    let listeners = listeners.join(&tr!("contact-then"));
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
    handlers.extend_from_slice(&subscribers.on_system);
    if reading.kind != ContactKind::Solid {
        handlers.retain(|handler| matches!(handler.callback, Callback::Begin | Callback::End));
    }
    handlers.sort();
    handlers.dedup();
    handlers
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
