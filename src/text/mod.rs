//! Reasons and labels into words. All text lives in `assets/locales`, one Fluent file for each
//! topic.

/// `tr!("frame-number", frame = 12)`: a message in the current language.
macro_rules! tr {
    ($($message:tt)*) => {
        msg!($($message)*).to_string()
    };
}

#[cfg(feature = "window")]
pub mod code;
pub mod effects;
mod language;
pub mod records;
#[cfg(test)]
mod tests;

pub use language::Language;

/// Users' text made safe for a terminal: control characters are spelled out, not obeyed.
pub fn printable(text: &str) -> String {
    let is_command = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t'))
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
