//! A game to attach to in tests, with no browser.

#[path = "../../tests/attached/page.rs"]
mod page;

use std::fs;

pub use page::{Page, messages_of};
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::Message;

use super::{Options, Target};

/// A folder that passes for a web build, and the options that serve it on any port.
pub fn web_build() -> (TempDir, Options) {
    let folder = TempDir::new().unwrap();
    let page = "<!DOCTYPE html><html><head><script src=\"main.js\"></script></head></html>";
    fs::write(folder.path().join("index.html"), page).unwrap();
    let options = on_any_port(Target::of_folder(folder.path()).unwrap());
    (folder, options)
}

pub fn on_any_port(target: Target) -> Options {
    Options {
        port: Some(0),
        ..Options::of(target)
    }
}

pub fn is_frame(message: &Message) -> bool {
    message.is_text() && message.to_text().unwrap().starts_with("{\"Frame\"")
}

pub fn frames_in(messages: &[Message]) -> u32 {
    messages.iter().filter(|message| is_frame(message)).count() as u32
}

/// A frame with these fields, in which nothing else has changed since the messages.
pub fn frame_after(messages: &[Message], mut fields: Value) -> Message {
    let last = messages.iter().rfind(|message| is_frame(message)).unwrap();
    let last: Value = serde_json::from_str(last.to_text().unwrap()).unwrap();
    if fields.get("tree_root").is_none() {
        fields["tree_root"] = last["Frame"]["tree_root"].clone();
    }
    Message::text(json!({ "Frame": fields }).to_string())
}

impl Page {
    /// Reads on until it is steered so.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.socket.read().unwrap();
            let steering = serde_json::from_str(message.to_text().unwrap()).unwrap();
            if is_wanted(&steering) {
                return steering;
            }
        }
    }

    /// Reads on until it is told not to come back.
    pub fn wait_to_be_sent_away(&mut self) {
        loop {
            if let Message::Close(frame) = self.socket.read().unwrap() {
                assert_eq!(u16::from(frame.unwrap().code), 4000);
                return;
            }
        }
    }
}
