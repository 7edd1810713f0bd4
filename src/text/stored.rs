//! Words that were settled when they were saved, in each language that we spoke then.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Language;
use crate::message::{Argument, Message};

/// No Fluent file has this id. Its message carries the words as arguments, named by language.
const STORED: &str = "(stored)";

/// By language tag.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct StoredText(BTreeMap<String, String>);

impl StoredText {
    pub fn of(message: &Message) -> Self {
        let words =
            Language::ALL.map(|language| (language.tag().to_owned(), language.say(message)));
        Self(words.into())
    }

    pub fn into_message(self) -> Message {
        let arguments = self
            .0
            .into_iter()
            .map(|(tag, words)| (tag.into(), Argument::Text(words)));
        Message {
            id: STORED.into(),
            arguments: arguments.collect(),
        }
    }
}

/// None if it is an ordinary message. A language that is newer than the words gets the English.
pub(super) fn stored_words(message: &Message, language: Language) -> Option<&str> {
    if message.id != STORED {
        return None;
    }
    for wanted in [language, Language::English] {
        for (tag, argument) in &message.arguments {
            if let Argument::Text(words) = argument
                && tag == wanted.tag()
            {
                return Some(words);
            }
        }
    }
    None
}
