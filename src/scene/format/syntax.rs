//! RON's errors in our words, placed at the first character of what is wrong.

use ron::{
    Error,
    error::{Position, SpannedError},
};

use crate::{message::Message, scene::limits};

/// `refusal` is our own reason, if it was we who stopped the parser.
pub fn explain(error: &SpannedError, refusal: Option<&Message>, text: &str) -> (Position, Message) {
    let is_about_last_word = matches!(
        error.code,
        Error::NoSuchStructField { .. }
            | Error::NoSuchEnumVariant { .. }
            | Error::DuplicateStructField { .. }
            | Error::InvalidValueForType { .. }
            | Error::IntegerOutOfBounds
            | Error::Message(_)
    );
    let place = if is_about_last_word {
        start_of_word(text, error.span.start)
    } else {
        error.span.end
    };
    let rest = &text[offset(text, error.span.end)..];
    let why = if let Some(refusal) = refusal {
        refusal.clone()
    } else if let Some(sign) = rest.chars().next()
        && is_wide_punctuation(sign)
    {
        let sign = format!("{sign} (U+{:04X})", u32::from(sign));
        msg!("scene-wide-punctuation", sign = sign)
    } else if is_cut_off(&error.code, rest) {
        msg!("file-cut-off")
    } else {
        cause(&error.code)
    };
    (place, why)
}

/// What a Chinese input method types in place of ASCII, and spaces that only look ordinary.
fn is_wide_punctuation(sign: char) -> bool {
    let is_full_width_ascii = ('\u{ff01}'..='\u{ff5e}').contains(&sign);
    is_full_width_ascii || "“”、。【】\u{3000}\u{a0}".contains(sign)
}

/// In bytes. Lines and columns count from 1, and columns are in characters.
fn offset(text: &str, Position { line, col }: Position) -> usize {
    let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let characters_before = text[line_start..].chars().take(col.saturating_sub(1));
    line_start + characters_before.map(char::len_utf8).sum::<usize>()
}

/// RON's span starts after a word's quote, sign or `0x`.
fn start_of_word(text: &str, inside: Position) -> Position {
    let before = text[..offset(text, inside)].chars().rev();
    let is_part = |c: &char| c.is_alphanumeric() || "\"+-._".contains(*c);
    Position {
        col: inside.col - before.take_while(is_part).count(),
        ..inside
    }
}

/// A whole scene ends with a bracket, so none is left after the place where a cut-off one fails.
fn is_cut_off(code: &Error, rest: &str) -> bool {
    match code {
        Error::Eof | Error::ExpectedStringEnd => true,
        Error::TrailingCharacters
        | Error::MissingStructField { .. }
        | Error::ExceededRecursionLimit => false,
        _ => !rest.contains(')'),
    }
}

fn cause(code: &Error) -> Message {
    let missing = |sign: &str| msg!("scene-expected-sign", sign = sign);
    match code {
        Error::NoSuchStructField {
            expected, found, ..
        } => {
            msg!(
                "scene-unknown-field",
                name = found,
                known = expected.join(", ")
            )
        }
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => {
            msg!(
                "scene-unknown-choice",
                name = found,
                known = expected.join(", ")
            )
        }
        Error::MissingStructField { field, .. } => msg!("scene-missing-field", name = *field),
        Error::DuplicateStructField { field, .. } => msg!("scene-field-twice", name = *field),
        Error::ExceededRecursionLimit => msg!("scene-too-deep", limit = limits::NESTING),
        Error::ExpectedFloat => msg!("scene-expected-number"),
        Error::ExpectedInteger | Error::IntegerOutOfBounds => msg!("scene-expected-whole-number"),
        Error::ExpectedBoolean => msg!("scene-expected-flag"),
        Error::ExpectedString => msg!("scene-expected-text"),
        Error::ExpectedIdentifier => msg!("scene-expected-name"),
        Error::ExpectedComma
        | Error::ExpectedArrayEnd
        | Error::ExpectedMapEnd
        | Error::ExpectedStructLikeEnd => {
            msg!("scene-expected-comma")
        }
        Error::ExpectedArray => missing("["),
        Error::ExpectedMap => missing("{"),
        Error::ExpectedMapColon => missing(":"),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => missing("("),
        Error::TrailingCharacters => msg!("scene-trailing-text"),
        other => msg!("scene-syntax", cause = other.to_string()),
    }
}
