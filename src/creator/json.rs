//! JSON text, and why it does not parse.

use serde_json::Value;

use crate::{
    message::Message,
    scene::{limits, merge_conflict, placed},
};

/// Settings and `.meta` files are small, and as `Value`s they take many times their size.
const SMALL_FILE_BYTES: usize = 16 << 20;

pub fn parse(text: &str, file: &str) -> Result<Value, Message> {
    if text.len() > SMALL_FILE_BYTES {
        return Err(limits::file_too_large(file, SMALL_FILE_BYTES));
    }
    serde_json::from_str(text).map_err(|error| explain(&error, text, file))
}

/// What serde_json says of an error, and where an editor shows it.
pub struct JsonFault<'t> {
    pub cause: String,
    line_number: usize,
    before_in_line: &'t str,
    rest_of_line: &'t str,
}

impl<'t> JsonFault<'t> {
    pub fn of(error: &serde_json::Error, text: &'t str) -> Self {
        let line = text
            .lines()
            .nth(error.line().saturating_sub(1))
            .unwrap_or_default();
        let at = line.floor_char_boundary(error.column().saturating_sub(1));
        let report = error.to_string();
        let cause = report
            .rsplit_once(" at line ")
            .map_or(report.as_str(), |(cause, _)| cause);
        Self {
            cause: cause.to_owned(),
            line_number: error.line(),
            before_in_line: &line[..at],
            rest_of_line: &line[at..],
        }
    }

    pub fn placed(&self, file: &str, why: Message) -> Message {
        // serde_json counts bytes, and editors count characters.
        let column = self.before_in_line.chars().count() + 1;
        placed(file, self.line_number, column, why)
    }
}

/// For a file that Creator has written.
pub fn explain(error: &serde_json::Error, text: &str, file: &str) -> Message {
    let fault = JsonFault::of(error, text);
    let cause = fault.cause.as_str();
    let is_not_finite =
        fault.rest_of_line.starts_with("NaN") || fault.rest_of_line.starts_with("Infinity");
    let why = if error.is_eof() {
        msg!("file-cut-off")
    } else if cause == "number out of range" || is_not_finite {
        msg!("file-not-finite")
    } else if cause == "recursion limit exceeded" {
        msg!("creator-json-too-deep")
    } else if error.is_data() {
        msg!("file-bad-value", cause = cause)
    } else {
        msg!("creator-bad-json", cause = cause)
    };
    merge_conflict(text, file).unwrap_or_else(|| fault.placed(file, why))
}
