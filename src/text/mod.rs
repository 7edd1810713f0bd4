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
pub mod code_kinds;
pub mod effects;
mod language;
pub mod records;
mod stored;
#[cfg(test)]
mod tests;

pub use language::Language;
pub use stored::StoredText;

/// Users' text made safe for a terminal: control characters are spelled out, not obeyed.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_terminal_command(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Whether a terminal would obey the character instead of showing it. Line ends and tabs are fine.
pub fn is_terminal_command(character: char) -> bool {
    let is_control = character.is_control() && !matches!(character, '\n' | '\t');
    let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_control || reorders_text
}
