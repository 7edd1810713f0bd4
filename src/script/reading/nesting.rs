//! A guard for the parser, which recurses as deep as its input is nested.
//!
//! A stack overflow can't be caught, so the text is scanned first, without recursion. Brackets nest
//! in plain sight. But `!!!!x` and `a = b = c` nest too, so we also count the tokens of each
//! statement that is still open. That is an upper bound on the depth of its tree.

use std::{mem, ops::Range};

/// Enough for the parser, and for a walk over its tree, on any text that [`nested_too_deeply`] lets
/// through.
pub const PARSER_STACK_BYTES: usize = 256 << 20;

const MOST_BRACKETS: usize = 250;
/// Each operator or keyword of an unfinished statement can be one more level of the tree.
const MOST_OPEN_TOKENS: usize = 20_000;

/// Words that take what stands before them into the statement that they go on with.
const JOINING_WORDS: &str =
    "as catch else extends finally implements in instanceof is of satisfies";
/// Words that still need what comes after them.
const OPENING_WORDS: &str = "abstract asserts async await class delete do function infer keyof new \
    readonly typeof unique void yield";
/// Words whose parentheses are followed by a statement of their own.
const HEADER_WORDS: &str = "await for if while with";

/// The offset at which the text becomes too deeply nested to parse, if it does.
pub fn nested_too_deeply(text: &str) -> Option<usize> {
    let mut scanner = NestingScanner {
        text,
        ..NestingScanner::default()
    };
    loop {
        let blank_start = scanner.offset;
        scanner.skip_blanks_and_comments();
        let token_start = scanner.offset;
        let first_byte = scanner.next_byte()?;
        let is_first_in_line = text.as_bytes()[blank_start..token_start].contains(&b'\n');
        if is_first_in_line
            && scanner.may_end_here
            && begins_statement(&text.as_bytes()[token_start..])
        {
            scanner.end_statement();
        }
        scanner.read_token(first_byte);
        scanner.note_whether_it_may_end(token_start, is_first_in_line);
        if scanner.is_too_deep() {
            return Some(token_start);
        }
    }
}

/// The words, literals and single marks of any text at all, without its blanks and comments.
pub(super) fn token_ranges(text: &str) -> Vec<Range<usize>> {
    let mut scanner = NestingScanner {
        text,
        ..NestingScanner::default()
    };
    let mut ranges = Vec::new();
    loop {
        scanner.skip_blanks_and_comments();
        let token_start = scanner.offset;
        let Some(first_byte) = scanner.next_byte() else {
            return ranges;
        };
        scanner.read_token(first_byte);
        ranges.push(token_start..scanner.offset.min(text.len()));
    }
}

#[derive(Default)]
struct NestingScanner<'a> {
    text: &'a str,
    /// It can be past the end, if the text ends in a backslash.
    offset: usize,
    level: BracketLevel,
    outer_levels: Vec<BracketLevel>,
    /// The sum of the outer levels' tokens.
    outer_tokens: usize,
    /// After a value, a `/` divides. Anywhere else it starts a regular expression.
    is_after_value: bool,
    /// A statement could end after the last token, as one without a semicolon does with its line.
    may_end_here: bool,
    /// The last token was one of [`HEADER_WORDS`].
    is_after_header_word: bool,
}

/// What is open inside one pair of brackets.
#[derive(Default)]
struct BracketLevel {
    /// Since the last `,` or the end of the last statement.
    tokens: usize,
    /// Commas don't end type arguments, so `<` is counted apart.
    angles: usize,
    /// A `${` opened it, so its `}` goes back into a template.
    is_in_template: bool,
    /// The parenthesis that was last opened in this level belongs to an `if` or a loop.
    has_open_header: bool,
}

impl<'a> NestingScanner<'a> {
    fn is_too_deep(&self) -> bool {
        self.outer_levels.len() > MOST_BRACKETS
            || self.outer_tokens + self.level.tokens > MOST_OPEN_TOKENS
    }

    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.offset..).unwrap_or_default()
    }

    fn next_byte(&mut self) -> Option<u8> {
        let byte = *self.rest().first()?;
        self.offset += 1;
        Some(byte)
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            match self.rest() {
                [byte, ..] if byte.is_ascii_whitespace() => self.offset += 1,
                [b'/', b'/', ..] => self.skip_comment("\n"),
                [b'/', b'*', ..] => self.skip_comment("*/"),
                _ => return,
            }
        }
    }

    fn skip_comment(&mut self, closer: &str) {
        let content = self.offset + "//".len();
        self.offset = match self.text[content..].find(closer) {
            Some(length) => content + length + closer.len(),
            None => self.text.len(),
        };
    }

    /// Reads on to the end of the token that starts with this byte, and counts it.
    fn read_token(&mut self, first_byte: u8) {
        let mut is_in_template = first_byte == b'`';
        match first_byte {
            b'"' | b'\'' => self.skip_literal(first_byte),
            b'/' if !self.is_after_value => self.skip_literal(first_byte),
            b')' | b']' | b'}' => {
                is_in_template = self.level.is_in_template;
                self.close_level();
            }
            b';' => self.end_statement(),
            b',' => self.level.tokens = self.level.angles,
            b'<' => self.level.angles += 1,
            b'>' => self.level.angles = self.level.angles.saturating_sub(1),
            byte if is_in_word(byte) => self.skip_word(),
            _ => {}
        }
        self.level.tokens += 1;
        // The `!` is TypeScript's, as in `width! / 2`.
        self.is_after_value = is_in_word(first_byte) || b")]\"'`!".contains(&first_byte);

        if is_in_template {
            self.read_template_text();
        } else if matches!(first_byte, b'(' | b'[' | b'{') {
            self.open_level();
        }
    }

    /// Call after each token, with where it began.
    fn note_whether_it_may_end(&mut self, start: usize, is_first_in_line: bool) {
        let bytes = self.text.as_bytes();
        let token = &bytes[start..self.offset.min(bytes.len())];
        let follows_value = self.may_end_here && !is_first_in_line;
        self.may_end_here = match token {
            [b')'] => !self.level.has_open_header,
            [b']' | b'}'] | [b'"' | b'\'' | b'/', _, ..] | [.., b'`'] => true,
            // TypeScript's `width!`.
            [b'!'] => follows_value,
            // Both signs of `count++`, but not a third.
            &[sign @ (b'+' | b'-')] => {
                let before = bytes[..start]
                    .iter()
                    .rev()
                    .take(2)
                    .take_while(|&&byte| byte == sign);
                let after = bytes[start..]
                    .iter()
                    .take(3)
                    .take_while(|&&byte| byte == sign);
                follows_value && before.count() + after.count() == 2
            }
            _ => {
                is_in_word(token[0])
                    && !is_among(token, OPENING_WORDS)
                    && !is_among(token, JOINING_WORDS)
            }
        };
        self.is_after_header_word = is_among(token, HEADER_WORDS);
    }

    fn open_level(&mut self) {
        self.level.has_open_header = self.is_after_header_word;
        self.outer_tokens += self.level.tokens;
        self.outer_levels.push(mem::take(&mut self.level));
    }

    fn close_level(&mut self) {
        self.level = self.outer_levels.pop().unwrap_or_default();
        self.outer_tokens -= self.level.tokens;
    }

    fn end_statement(&mut self) {
        // In `if (a) x; else if (b) y; else …`, each `else` goes one level deeper.
        let goes_on = self.text[self.offset..].trim_start().starts_with("else");
        if !goes_on {
            self.level.tokens = 0;
            self.level.angles = 0;
        }
    }

    fn skip_word(&mut self) {
        while self.rest().first().is_some_and(|&byte| is_in_word(byte)) {
            self.offset += 1;
        }
    }

    /// Goes just past a string or a regular expression. Neither outlives its line.
    fn skip_literal(&mut self, quote: u8) {
        while let Some(byte) = self.next_byte() {
            if byte == b'\\' {
                self.offset += 1;
            } else if byte == quote || byte == b'\n' {
                return;
            }
        }
    }

    /// Goes just past a template's closing quote, or past a `${`, which opens a level.
    fn read_template_text(&mut self) {
        while let Some(byte) = self.next_byte() {
            match byte {
                b'`' => return,
                b'\\' => self.offset += 1,
                b'$' if self.rest().starts_with(b"{") => {
                    self.offset += 1;
                    self.open_level();
                    self.level.is_in_template = true;
                    return;
                }
                _ => {}
            }
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}

fn is_among(word: &[u8], words: &str) -> bool {
    // Most tokens are ruled out without going through the list.
    word.len() > 1
        && word[0].is_ascii_lowercase()
        && words.split(' ').any(|known| known.as_bytes() == word)
}

/// Whether this, at the start of a line, can't go on with the expression in the line before.
fn begins_statement(rest: &[u8]) -> bool {
    let length = rest.iter().take_while(|&&byte| is_in_word(byte)).count();
    match length {
        0 => matches!(
            rest,
            [b'@' | b'#', ..] | [b'+', b'+', ..] | [b'-', b'-', ..]
        ),
        _ => !is_among(&rest[..length], JOINING_WORDS),
    }
}
