//! Words with bits of code in them, which messages put between backticks.

use std::fmt;

use crate::message::{Argument, Message};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub text: String,
    pub is_code: bool,
}

impl Prose {
    /// For users' text, whose backticks are its own.
    pub fn plain(text: &str) -> Self {
        let mut prose = Self::default();
        prose.push(text, false);
        prose
    }

    /// A backtick without a partner stays as it is.
    pub fn with_code(text: &str) -> Self {
        let mut prose = Self::default();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
        {
            prose.push(before, false);
            prose.push(code, true);
            rest = after;
        }
        prose.push(rest, false);
        prose
    }

    pub fn of(message: &Message) -> Self {
        let text = message.to_string();
        // Quoted code may hold a template literal. A recording's message has its whole text as an
        // argument, and that is no quote.
        let mut quotes = Vec::new();
        for (_, argument) in &message.arguments {
            if let Argument::Text(quote) = argument {
                quotes.push(quote);
            }
        }
        if quotes.iter().any(|quote| quote.contains('`')) && !quotes.contains(&&text) {
            Self::plain(&text)
        } else {
            Self::with_code(&text)
        }
    }

    /// The same, and what it quotes from a script is code too. That takes more room.
    pub fn in_full(message: &Message) -> Self {
        let text = message.to_string();
        for (name, argument) in &message.arguments {
            if let Argument::Text(code) = argument
                && name == "code"
                && let Some((before, after)) = text.split_once(code.as_str())
            {
                let mut prose = Self::plain(before);
                prose.push(code, true);
                return prose.then(Self::with_code(after));
            }
        }
        Self::of(message)
    }

    fn push(&mut self, text: &str, is_code: bool) {
        if !text.is_empty() {
            self.pieces.push(Piece {
                text: text.to_owned(),
                is_code,
            });
        }
    }

    pub fn then(mut self, more: Self) -> Self {
        self.pieces.extend(more.pieces);
        self
    }

    /// In characters.
    pub fn length(&self) -> usize {
        self.pieces
            .iter()
            .map(|piece| piece.text.chars().count())
            .sum()
    }

    /// Only so many characters of its start and of its end, with an ellipsis between them.
    pub fn without_middle(&self, start: usize, end: usize) -> Self {
        let length = self.length();
        if start + end >= length {
            return self.clone();
        }
        let start = self.part(0, start);
        start
            .then(Self::plain("…"))
            .then(self.part(length - end, length))
    }

    fn part(&self, from: usize, to: usize) -> Self {
        let mut part = Self::default();
        let mut passed = 0;
        for piece in &self.pieces {
            let characters = piece.text.chars().take(to.saturating_sub(passed));
            let text: String = characters.skip(from.saturating_sub(passed)).collect();
            part.push(&text, piece.is_code);
            passed += piece.text.chars().count();
        }
        part
    }
}

/// Without any mark of what is code.
impl fmt::Display for Prose {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for piece in &self.pieces {
            formatter.write_str(&piece.text)?;
        }
        Ok(())
    }
}

#[cfg(test)]
impl Prose {
    /// With code as `‹code›`.
    pub fn marked(&self) -> String {
        let mut marked = String::new();
        for Piece { text, is_code } in &self.pieces {
            marked += &if *is_code {
                format!("‹{text}›")
            } else {
                text.clone()
            };
        }
        marked
    }
}
