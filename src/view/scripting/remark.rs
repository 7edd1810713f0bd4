//! One thing that a script logged or threw, in words.

use crate::{
    diagnose::findings::Severity,
    frame::Remark,
    view::{Color, Palette, findings::Prose},
};

/// Starts of exceptions that tell a designer nothing. The whole text still has them.
const COMMON_ERROR_NAMES: [&str; 4] =
    ["Error: ", "TypeError: ", "ReferenceError: ", "RangeError: "];
const SYNTAX_ERROR_NAME: &str = "SyntaxError: ";

pub(super) fn severity_of(remark: &Remark) -> Severity {
    match remark {
        Remark::Complaint(_) | Remark::Exception(_) | Remark::Stopped(_) => Severity::Error,
        Remark::Warning(_) | Remark::Interrupted(_) => Severity::Warning,
        Remark::Log(_) | Remark::Handler { .. } | Remark::Finding { .. } => Severity::Note,
    }
}

pub(super) fn whole_text(remark: &Remark) -> String {
    match remark {
        Remark::Log(text)
        | Remark::Warning(text)
        | Remark::Complaint(text)
        | Remark::Exception(text) => text.clone(),
        Remark::Stopped(why) => why.to_string(),
        Remark::Interrupted(interruption) => interruption.message().to_string(),
        // A handler with no name is an arrow function.
        Remark::Handler { name, .. } if name.is_empty() => tr!("log-unnamed-handler"),
        Remark::Handler { name, .. } => format!("{name}()"),
        Remark::Finding { detail, .. } => detail.clone(),
    }
}

fn one_line(remark: &Remark) -> String {
    whole_text(remark).replace(['\n', '\r', '\t'], " ")
}

/// On one line, with the telling words first.
pub(super) fn headline(remark: &Remark) -> Prose {
    let line = one_line(remark);
    let after_name = COMMON_ERROR_NAMES
        .iter()
        .find_map(|name| line.strip_prefix(name));
    match after_name {
        Some(rest) if matches!(remark, Remark::Exception(_)) && !rest.trim().is_empty() => {
            Prose::plain(rest)
        }
        _ => prose_of(remark, &line),
    }
}

/// The parser puts code between backticks. What a script says itself stays as it is.
pub(super) fn prose_of(remark: &Remark, text: &str) -> Prose {
    if matches!(remark, Remark::Exception(_)) && text.starts_with(SYNTAX_ERROR_NAME) {
        Prose::with_code(text)
    } else {
        Prose::plain(text)
    }
}

/// On one line.
pub fn remark_words(remark: &Remark, palette: &Palette) -> (String, Color) {
    let color = match (remark, severity_of(remark)) {
        (Remark::Finding { .. }, _) => palette.weak,
        (_, Severity::Note) => palette.text,
        (_, severity) => palette.severity(severity),
    };
    (prose_of(remark, &one_line(remark)).to_string(), color)
}
