//! The handlers that would hear of a collider's contacts, whether scripts subscribe them or a scene
//! lists them.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use super::Outlook;
use crate::{
    frame::{ComponentId, Frame, Place, Subscription},
    message::Message,
    rules::{Callback, Group},
    scene::{Address, Component, Handler, Trigger, file_name},
};

/// A line of a script.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScriptLine {
    /// Relative to the project, with `/`.
    pub file: String,
    pub number: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContactHandler {
    pub author: Author,
    pub callback: Callback,
    /// It runs only if the other collider is in this group.
    pub only_for: Option<Group>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Author {
    Script {
        /// Where it is subscribed or, for one that is known only from a run, declared.
        subscribed: ScriptLine,
        declared: Option<ScriptLine>,
    },
    /// A handler without code, on a node of this name or else on the physics system.
    Scene(Option<String>),
}

/// What a project's scripts subscribe to contacts.
#[derive(Clone, Debug, Default)]
pub struct Subscribers {
    pub by_address: HashMap<Address, Vec<ContactHandler>>,
    /// For colliders that no file holds: what each script subscribes on its own node.
    pub by_script: BTreeMap<String, Vec<ContactHandler>>,
    pub on_system: Vec<ContactHandler>,
}

impl ScriptLine {
    pub fn new(file: &str, number: u32) -> Self {
        Self {
            file: file.to_owned(),
            number,
        }
    }

    /// `Bullet.ts:245, 247`.
    pub fn list(lines: &[Self]) -> String {
        let mut parts = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let is_same_file = index > 0 && lines[index - 1].file == line.file;
            parts.push(if is_same_file {
                line.number.to_string()
            } else {
                line.to_string()
            });
        }
        parts.join(", ")
    }
}

impl fmt::Display for ScriptLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Place::spell(file_name(&self.file), self.number))
    }
}

impl ContactHandler {
    /// One that a running game's engine holds.
    fn seen(subscription: &Subscription) -> Self {
        let line = ScriptLine::new(&subscription.handler.file, subscription.handler.line);
        Self {
            author: Author::Script {
                subscribed: line.clone(),
                declared: Some(line),
            },
            callback: subscription.callback,
            only_for: None,
        }
    }

    /// Of a list of handlers without code, those that are on and wait for a contact. `owner` is
    /// the name of their node, or None for the physics system.
    pub fn without_code(handlers: &[Handler], owner: Option<&str>) -> Vec<Self> {
        let mut found = Vec::new();
        for handler in handlers.iter().filter(|handler| handler.enabled) {
            let is_awaited = |&callback: &Callback| Trigger::from(callback) == handler.on;
            if let Some(callback) = Callback::ALL.into_iter().find(is_awaited) {
                found.push(Self {
                    author: Author::Scene(owner.map(str::to_owned)),
                    callback,
                    only_for: handler.when.other_group,
                });
            }
        }
        found
    }

    /// Where a script subscribes it.
    pub fn line(&self) -> Option<&ScriptLine> {
        match &self.author {
            Author::Script { subscribed, .. } => Some(subscribed),
            Author::Scene(_) => None,
        }
    }

    /// Whether the pair ever gets as far as this handler's callback.
    pub fn is_reached(&self, outlook: Outlook) -> bool {
        matches!(self.callback, Callback::Begin | Callback::End) || outlook.is_solved
    }

    pub fn describe(&self) -> Message {
        let callback = self.callback.name();
        match &self.author {
            Author::Script { subscribed, .. } => {
                let line = subscribed.to_string();
                msg!("handler-in-script", line = line, callback = callback)
            }
            Author::Scene(Some(name)) => msg!("handler-on-node", name = name, callback = callback),
            Author::Scene(None) => msg!("handler-on-system", callback = callback),
        }
    }
}

impl Subscribers {
    /// The collider's handlers without code, and then those that scripts subscribe on it.
    pub(super) fn of_collider(&self, frame: &Frame, collider: ComponentId) -> Vec<ContactHandler> {
        let state = frame.collider_state(collider);
        // A script on a node that is off may have yet to subscribe, which only its code can tell.
        if let Some(seen) = state.and_then(|state| state.subscriptions.as_ref())
            && (frame.component(collider).is_on || !seen.is_empty())
        {
            return seen.iter().map(ContactHandler::seen).collect();
        }
        let own = frame.handlers_of(Some(collider));
        let mut handlers = ContactHandler::without_code(own, Some(frame.name_of(collider)));
        if let Some(address) = frame.address_of(collider)
            && let Some(subscribed) = self.by_address.get(&address)
        {
            handlers.extend_from_slice(subscribed);
            return handlers;
        }
        // No file holds it, so any script on its node or above may have subscribed.
        for node in frame.ancestry(frame.component(collider).node) {
            for &id in &frame.node(node).components {
                if let Component::Script(script) = &*frame.component(id).data
                    && let Some(subscribed) = self.by_script.get(&script.file)
                {
                    handlers.extend_from_slice(subscribed);
                }
            }
        }
        handlers
    }

    /// The same for the physics system.
    pub(super) fn of_system(&self, frame: &Frame) -> Vec<ContactHandler> {
        if let Some(engine) = frame.real_engine() {
            return engine
                .subscriptions
                .iter()
                .map(ContactHandler::seen)
                .collect();
        }
        let mut handlers = ContactHandler::without_code(frame.handlers_of(None), None);
        handlers.extend_from_slice(&self.on_system);
        handlers
    }
}
