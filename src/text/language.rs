//! The languages that we speak, and the Fluent files behind them.

use std::{cell::Cell, sync::OnceLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::stored::stored_words;
use crate::message::{Argument, Message};

static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/locales");

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    pub fn of_system() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("zh") => Self::Chinese,
            _ => Self::English,
        }
    }

    /// The language of `tr!` and of `Message`'s `Display` on this thread.
    pub fn current() -> Self {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    /// The language's name in itself, so that anyone can find theirs in a menu.
    pub fn own_name(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Chinese => "简体中文",
        }
    }

    pub fn say(self, message: &Message) -> String {
        if let Some(words) = stored_words(message, self) {
            return words.to_owned();
        }
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(&message.id).and_then(|m| m.value()) else {
            return message.id.to_string();
        };
        let mut arguments = FluentArgs::new();
        for (name, argument) in &message.arguments {
            let value = match argument {
                Argument::Text(text) => FluentValue::from(text.as_str()),
                // Adding zero turns -0 into 0.
                Argument::Number(number) => FluentValue::from((number * 1e3).round() / 1e3 + 0.0),
                Argument::Message(inner) => FluentValue::from(self.say(inner)),
            };
            arguments.set(name.as_ref(), value);
        }
        bundle
            .format_pattern(pattern, Some(&arguments), &mut Vec::new())
            .into_owned()
    }

    pub(super) fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    pub(super) fn sources(self) -> impl Iterator<Item = &'static str> {
        let files = LOCALES.get_dir(self.tag()).into_iter().flat_map(Dir::files);
        files.filter_map(|file| file.contents_utf8())
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] =
            [const { OnceLock::new() }; 2];
        BUNDLES[self as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.tag().parse().into_iter().collect());
            // Direction marks would show as boxes in the window and end up in copied text.
            bundle.set_use_isolating(false);
            for source in self.sources() {
                let resource = FluentResource::try_new(source.to_owned());
                bundle.add_resource_overriding(resource.unwrap_or_else(|(readable, _)| readable));
            }
            bundle
        })
    }
}

impl std::fmt::Display for Message {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&Language::current().say(self))
    }
}
