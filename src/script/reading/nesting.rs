//! A guard for the parser, which recurses as deep as its input is nested.

/// Enough for the parser, and for a walk over its tree, on any text that [`nested_too_deeply`] lets
/// through.
pub const PARSER_STACK_BYTES: usize = 256 << 20;

const MOST_BRACKETS: usize = 250;
/// Each operator or keyword of an unfinished statement can be one more level of the tree.
const MOST_OPEN_TOKENS: usize = 20_000;

#[derive(Clone, Copy, Default)]
struct Level {
    tokens: usize,
    /// Commas don't end type arguments, so `<` is counted apart.
    angles: usize,
    /// A `${` opened it, so its `}` goes back into a template.
    in_template: bool,
}

/// The offset at which the text becomes too deeply nested to parse, if it does.
pub fn nested_too_deeply(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut outer, mut level) = (Vec::<Level>::new(), Level::default());
    let (mut at, mut outer_tokens, mut after_value) = (0, 0, false);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        let (mut opens, mut resumes_template) = (None, byte == b'`');
        match byte {
            _ if byte.is_ascii_whitespace() => continue,
            b'/' if matches!(bytes.get(at), Some(b'/' | b'*')) => {
                let end = if bytes[at] == b'/' { "\n" } else { "*/" };
                at = text[at + 1..]
                    .find(end)
                    .map_or(bytes.len(), |length| at + 1 + length + end.len());
                continue;
            }
            b'"' | b'\'' => at = end_of_literal(bytes, at, byte),
            b'/' if !after_value => at = end_of_literal(bytes, at, byte),
            b'(' | b'[' | b'{' => opens = Some(false),
            b')' | b']' | b'}' => {
                resumes_template = level.in_template;
                level = outer.pop().unwrap_or_default();
                outer_tokens -= level.tokens;
            }
            b';' if text[at..].trim_start().starts_with("else") => {}
            b';' => (level.tokens, level.angles) = (0, 0),
            b',' => level.tokens = level.angles,
            b'<' => level.angles += 1,
            b'>' => level.angles = level.angles.saturating_sub(1),
            _ if is_in_word(byte) => {
                at += bytes[at..]
                    .iter()
                    .take_while(|&&next| is_in_word(next))
                    .count()
            }
            _ => {}
        }
        after_value = is_in_word(byte) || matches!(byte, b')' | b']' | b'"' | b'\'' | b'`' | b'!');
        if resumes_template {
            let substitutes;
            (at, substitutes) = end_of_template_text(bytes, at);
            opens = substitutes.then_some(true);
        }
        level.tokens += 1;
        if let Some(in_template) = opens {
            outer_tokens += level.tokens;
            outer.push(std::mem::replace(
                &mut level,
                Level {
                    in_template,
                    ..Level::default()
                },
            ));
        }
        if outer.len() > MOST_BRACKETS || outer_tokens + level.tokens > MOST_OPEN_TOKENS {
            return Some(start);
        }
    }
    None
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}

/// Just past a string or a regular expression. Neither outlives its line.
fn end_of_literal(bytes: &[u8], mut at: usize, quote: u8) -> usize {
    while let Some(&byte) = bytes.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == quote || byte == b'\n' {
            break;
        }
    }
    at
}

/// Just past a template's closing quote, or past a `${`, which gives true.
fn end_of_template_text(bytes: &[u8], mut at: usize) -> (usize, bool) {
    loop {
        match bytes.get(at..).unwrap_or_default() {
            [] | [b'`', ..] => return (at + 1, false),
            [b'$', b'{', ..] => return (at + 2, true),
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}
