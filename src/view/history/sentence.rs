//! A callback as a sentence: who touched whom, who heard it, what their code did, and what came of
//! it. The parts are in that order, so that a row which is cut short loses the least.

use super::{Naming, Phrase, words};
use crate::{
    frame::EndReason,
    rules::{Callback, Group, Outcome},
    timeline::{Fate, HandlerDeed, LoggedCallback, Story},
    view::{Color, Palette},
};

/// They stand for A and B while a message is worded, since languages put them in different places.
const PLACEHOLDERS: [&str; 2] = ["\u{1}", "\u{2}"];

pub struct Sentence {
    /// Its frame, its number there, and the callback's name.
    heading: String,
    /// They have their own spaces and punctuation.
    pub phrases: Vec<Phrase>,
    /// The worst that came of what was done, unless all was applied.
    pub alarm: Option<Phrase>,
}

impl Sentence {
    pub fn of(naming: &Naming, logged: &LoggedCallback, palette: &Palette) -> Self {
        let names = logged.colliders.map(|collider| naming.name(collider));
        let mut meeting = meeting(&logged.story);
        if logged.story.callback == Callback::PostSolve && logged.impulse == 0.0 {
            let [a, b] = PLACEHOLDERS;
            meeting = tr!("log-no-push", a = a, b = b);
        } else if logged.story.callback == Callback::PostSolve {
            let to_tenths = (f64::from(logged.impulse) * 10.0).round() / 10.0;
            meeting = tr!("log-with-impulse", meeting = meeting, impulse = to_tenths);
        }
        if logged.last_frame > logged.frame {
            meeting = tr!("log-until", meeting = meeting, frame = logged.last_frame);
        }

        let colors = logged
            .story
            .groups
            .map(|bits| group_color(naming, bits, palette));
        // Most callbacks of a real game run no code, and must not drown the few that do.
        let plain = if logged.story.hearings.is_empty() {
            palette.weak
        } else {
            palette.text
        };
        let mut phrases = with_names(&meeting, &names, colors, plain);
        phrases.push(Phrase::new(tr!("log-break"), palette.weak));
        phrases.extend(aftermath(naming, &logged.story, &names, palette));
        let alarm = worst_fate(&logged.story).map(|fate| {
            Phrase::new(
                words::fate_title(fate).to_string(),
                words::fate_color(fate, palette),
            )
        });
        let name = words::short_name(logged.story.callback, naming.frame.rules());
        let heading = format!("{} #{} {name}", logged.frame, logged.number);
        Self {
            heading,
            phrases,
            alarm,
        }
    }

    pub fn in_full(&self) -> String {
        format!("{} {}", self.heading, self.text())
    }

    pub fn text(&self) -> String {
        self.phrases.iter().map(|phrase| &*phrase.text).collect()
    }
}

/// All the words of a callback that are its story's, and so all but its names and its impulse.
pub fn searchable(naming: &Naming, logged: &LoggedCallback) -> String {
    let story = &logged.story;
    let frame = naming.frame;
    let mut parts = vec![
        story.callback.name_under(frame.rules()).to_owned(),
        meeting(story),
    ];
    let phrases = aftermath(naming, story, &Default::default(), &Palette::DARK);
    parts.push(phrases.iter().map(|phrase| &*phrase.text).collect());
    parts.extend(
        story
            .groups
            .map(|bits| frame.matrix().label(Group::of_bits(bits))),
    );
    for hearing in &story.hearings {
        parts.push(words::handler_with_line(&hearing.handler));
    }
    parts.join(" ")
}

fn group_color(naming: &Naming, bits: u32, palette: &Palette) -> Color {
    if naming.frame.rules().filters_by_masks() {
        palette.category(bits)
    } else {
        palette.group(Group::of_bits(bits))
    }
}

/// With placeholders for the names. A always comes first.
fn meeting(story: &Story) -> String {
    let [a, b] = PLACEHOLDERS;
    match story.callback {
        Callback::Begin if story.sensor => tr!("log-overlapped", a = a, b = b),
        Callback::Begin => tr!("log-touched", a = a, b = b),
        Callback::PreSolve => tr!("log-about-to-push", a = a, b = b),
        Callback::PostSolve => tr!("log-pushed", a = a, b = b),
        Callback::End => match story.end {
            None | Some(EndReason::Parted) => tr!("log-parted", a = a, b = b),
            Some(EndReason::Filtered) => tr!("log-filtered", a = a, b = b),
            Some(EndReason::Rebuilt) => tr!("log-rebuilt", a = a, b = b),
            Some(EndReason::SwitchedOff) => tr!("log-switched-off", a = a, b = b),
            Some(EndReason::Destroyed) => tr!("log-destroyed", a = a, b = b),
        },
    }
}

/// Puts the names in for their placeholders, each in its own colour.
fn with_names(text: &str, names: &[String; 2], colors: [Color; 2], plain: Color) -> Vec<Phrase> {
    let mut phrases = Vec::new();
    let mut rest = text;
    for (side, placeholder) in PLACEHOLDERS.into_iter().enumerate() {
        if let Some((before, after)) = rest.split_once(placeholder) {
            phrases.push(Phrase::new(before, plain));
            phrases.push(Phrase::new(&names[side], colors[side]));
            rest = after;
        }
    }
    phrases.push(Phrase::new(rest, plain));
    phrases
}

/// Who heard it and what they did, or else why nobody did.
fn aftermath(
    naming: &Naming,
    story: &Story,
    names: &[String; 2],
    palette: &Palette,
) -> Vec<Phrase> {
    let told = match words::told(naming, story.audience, names) {
        Ok(told) => told,
        Err(why) => return vec![Phrase::new(why, palette.weak)],
    };
    if story.hearings.is_empty() {
        return vec![Phrase::new(tr!("log-no-code", who = told), palette.weak)];
    }

    let mut hearers = Vec::new();
    // Each instance of a prefab may subscribe the same method on the system.
    for same in story
        .hearings
        .chunk_by(|a, b| a.listener == b.listener && a.handler == b.handler)
    {
        let who = naming.listener(same[0].listener, names);
        let mut handler = words::handler_title(&same[0].handler);
        if same.len() > 1 {
            handler += &format!(" ×{}", same.len());
        }
        hearers.push(tr!("log-hearer", who = who, handler = handler));
    }
    let heard = tr!("log-heard", who = hearers.join(&tr!("log-then")));
    let mut phrases = vec![Phrase::new(heard, palette.text)];

    let mut results = results(story, palette);
    let is_stressed = |phrase: &Phrase| {
        let text = phrase.text.to_lowercase();
        naming.stressed.iter().any(|word| text.contains(word))
    };
    results.sort_by_key(|result| !result.iter().any(is_stressed));
    if results.is_empty() {
        phrases.push(Phrase::new(tr!("log-no-change"), palette.weak));
    }
    for (place, result) in results.into_iter().enumerate() {
        let separator = if place == 0 {
            tr!("log-colon")
        } else {
            tr!("log-semicolon")
        };
        phrases.push(Phrase::new(separator, palette.weak));
        phrases.extend(result);
    }
    phrases
}

/// The fields that changed, then the calls with their verdicts, and last what was only printed.
fn results(story: &Story, palette: &Palette) -> Vec<Vec<Phrase>> {
    let mut results = Vec::new();
    for change in &story.changed_fields {
        results.push(vec![Phrase::new(change, palette.accent)]);
    }
    let mut deeds: Vec<&HandlerDeed> = story.deeds().collect();
    deeds.sort_by_key(|deed| deed.fate == Fate::Printed);
    for deed in deeds {
        let words = Phrase::new(&deed.words, palette.text);
        let space = Phrase::new(" ", palette.text);
        let title = Phrase::new(
            words::fate_title(deed.fate).to_string(),
            words::fate_color(deed.fate, palette),
        );
        results.push(match deed.fate {
            Fate::Verdict(_) => vec![words, space, title],
            Fate::Printed | Fate::Threw => vec![title, space, words],
        });
    }
    let left_out: u32 = story
        .hearings
        .iter()
        .map(|hearing| hearing.deeds_left_out)
        .sum();
    if left_out > 0 {
        results.push(vec![Phrase::new(
            tr!("log-more", count = left_out),
            palette.weak,
        )]);
    }
    results
}

fn worst_fate(story: &Story) -> Option<Fate> {
    let worst_first = [
        Fate::Threw,
        Fate::Verdict(Outcome::Refused),
        Fate::Verdict(Outcome::TooLate),
        Fate::Verdict(Outcome::NoEffect),
        Fate::Verdict(Outcome::Deferred),
    ];
    worst_first
        .into_iter()
        .find(|&fate| story.deeds().any(|deed| deed.fate == fate))
}
