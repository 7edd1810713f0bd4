//! Which stretches of a script are keywords, strings, comments and so on, for colouring it.
//!
//! The tokens are oxc's. It gives none for a text that it can't parse to the end, so such a text is
//! split by the scanner that guards the parser, which takes anything.

use std::{ops::Range, thread};

use oxc::{
    allocator::Allocator,
    parser::{Kind, Parser, config::TokensParserConfig},
    span::SourceType,
};

use super::{PARSER_STACK_BYTES, SourceFile, nesting::token_ranges};
use crate::cocos2dx::{self, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Keyword,
    /// Also a template or a regular expression.
    String,
    Number,
    Comment,
    /// A name that is called, or a decorator.
    Function,
    Type,
}

#[derive(Debug)]
pub struct HighlightedRange {
    pub bytes: Range<usize>,
    pub highlight: Highlight,
}

struct Token {
    bytes: Range<usize>,
    kind: Kind,
}

/// In order, and never overlapping. What is plain is left out.
pub fn highlights(file: &SourceFile) -> Vec<HighlightedRange> {
    let text = file.text.as_str();
    if let Some(language) = Language::of_file(&file.path) {
        return highlights_of_source(text, language);
    }
    // A file that was left unread may be too much for the parser.
    let parsed = match file.unread {
        None => parsed_tokens(text),
        Some(_) => None,
    };
    let tokens = parsed.unwrap_or_else(|| scanned_tokens(text));

    let mut ranges = Vec::new();
    let mut done = 0;
    for (index, token) in tokens.iter().enumerate() {
        if token.bytes.start < done {
            continue;
        }
        ranges.extend(comment_in(text, done..token.bytes.start));
        let before = tokens[..index].last().map(|token| token.kind);
        let after = tokens.get(index + 1).map(|token| token.kind);
        let word = text.get(token.bytes.clone()).unwrap_or_default();
        if let Some(highlight) = highlight_of(word, before, token.kind, after) {
            let bytes = token.bytes.clone();
            ranges.push(HighlightedRange { bytes, highlight });
        }
        done = token.bytes.end;
    }
    ranges.extend(comment_in(text, done..text.len()));
    ranges
}

fn highlights_of_source(text: &str, language: Language) -> Vec<HighlightedRange> {
    let mut ranges = Vec::new();
    for (bytes, token) in cocos2dx::tokens(text, language) {
        let highlight = match token {
            cocos2dx::Token::Keyword => Highlight::Keyword,
            cocos2dx::Token::String => Highlight::String,
            cocos2dx::Token::Number => Highlight::Number,
            cocos2dx::Token::Comment => Highlight::Comment,
            cocos2dx::Token::Type => Highlight::Type,
        };
        ranges.push(HighlightedRange { bytes, highlight });
    }
    ranges
}

/// Between two tokens there can only be blanks and comments.
fn comment_in(text: &str, gap: Range<usize>) -> Option<HighlightedRange> {
    let between = text.get(gap.clone())?;
    let comment = between.trim();
    if comment.is_empty() {
        return None;
    }
    let start = gap.end - between.trim_start().len();
    Some(HighlightedRange {
        bytes: start..start + comment.len(),
        highlight: Highlight::Comment,
    })
}

fn highlight_of(
    word: &str,
    before: Option<Kind>,
    kind: Kind,
    after: Option<Kind>,
) -> Option<Highlight> {
    match kind {
        Kind::Str
        | Kind::RegExp
        | Kind::NoSubstitutionTemplate
        | Kind::TemplateHead
        | Kind::TemplateMiddle
        | Kind::TemplateTail => return Some(Highlight::String),
        Kind::At => return Some(Highlight::Function),
        _ => {}
    }
    if kind.is_number() {
        return Some(Highlight::Number);
    }
    if !kind.is_identifier_name() {
        return None;
    }

    let is_member = matches!(before, Some(Kind::Dot | Kind::QuestionDot));
    let is_basic_type = matches!(
        kind,
        Kind::Number | Kind::String | Kind::Boolean | Kind::Any
    );
    if !is_member && is_basic_type {
        Some(Highlight::Type)
    } else if !is_member && is_keyword(kind, after) {
        Some(Highlight::Keyword)
    } else if !is_member && word.starts_with(|first: char| first.is_ascii_uppercase()) {
        Some(Highlight::Type)
    } else if after == Some(Kind::LParen) || before == Some(Kind::At) {
        Some(Highlight::Function)
    } else {
        None
    }
}

fn is_keyword(kind: Kind, after: Option<Kind>) -> bool {
    // Words such as `type`, `from` and `target` are ordinary names unless a word follows.
    let leads_to_word = after.is_some_and(|next| next.is_identifier_name() || next == Kind::Str);
    kind.is_reserved_keyword()
        || kind.is_strict_mode_contextual_keyword()
        || matches!(kind, Kind::Undefined | Kind::Constructor)
        || (kind.is_contextual_keyword() && leads_to_word)
}

/// None if the parser could not have the stack that it needs.
fn parsed_tokens(text: &str) -> Option<Vec<Token>> {
    let parse = || {
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, text, SourceType::ts().with_module(true))
            .with_config(TokensParserConfig)
            .parse();
        let tokens = parsed.tokens.iter().map(|token| Token {
            bytes: token.start() as usize..token.end() as usize,
            kind: token.kind(),
        });
        tokens.collect()
    };
    thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(PARSER_STACK_BYTES);
        parser.spawn_scoped(scope, parse).ok()?.join().ok()
    })
}

fn scanned_tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for bytes in token_ranges(text) {
        let word = text.get(bytes.clone()).unwrap_or_default();
        let kind = match word.as_bytes() {
            // A `/` or a `}` that goes on is a regular expression, or the rest of a template.
            [b'/', _, ..] => Kind::RegExp,
            [b'}', _, ..] | [b'`', ..] => Kind::TemplateMiddle,
            [b'"' | b'\'', ..] => Kind::Str,
            [b'0'..=b'9', ..] => Kind::Decimal,
            b"." => Kind::Dot,
            b"(" => Kind::LParen,
            b"@" => Kind::At,
            [first] if first.is_ascii_punctuation() => Kind::Undetermined,
            _ => Kind::match_keyword(word),
        };
        tokens.push(Token { bytes, kind });
    }
    tokens
}

#[cfg(test)]
mod tests {
    use crate::script::reading::Reading;

    /// Each stretch as `K‹const›`, by the first letter of its highlight.
    fn marked(text: &str) -> Vec<String> {
        let reading = Reading::of(vec![("a.ts".to_owned(), text.to_owned())]).unwrap();
        let file = &reading.files[0];
        let mut lines = Vec::new();
        for number in 1..=file.line_count() as u32 {
            let mut line = String::new();
            for (code, highlight) in file.highlighted_line(number) {
                match highlight {
                    Some(highlight) => line += &format!("{:.1}‹{code}›", format!("{highlight:?}")),
                    None => line += code,
                }
            }
            lines.push(line);
        }
        lines
    }

    const SCRIPT: &str = "import { Node } from 'cc'; // 坦克\r
/* if
   */ @ccclass class A { hp: number = 0x10 / 2;
  hit(type) { this.new = /a'b/.test(`x${type}
y`); } }";

    const MARKED: [&str; 5] = [
        "K‹import› { T‹Node› } K‹from› S‹'cc'›; C‹// 坦克›",
        "C‹/* if›",
        "C‹   */› F‹@›F‹ccclass› K‹class› T‹A› { hp: T‹number› = N‹0x10› / N‹2›;",
        "  F‹hit›(type) { K‹this›.new = S‹/a'b/›.F‹test›(S‹`x${›typeS‹}›",
        "S‹y`›); } }",
    ];

    #[test]
    fn strings_and_comments_keep_their_colour_over_several_lines() {
        assert_eq!(marked(SCRIPT), MARKED);
    }

    #[test]
    fn a_script_with_a_syntax_error_has_the_same_colours() {
        let lines = marked(&format!("let = = 'open\n{SCRIPT}"));
        assert_eq!(lines[0], "K‹let› = = S‹'open›");
        assert_eq!(lines[1..], MARKED);
    }

    #[test]
    fn no_character_is_lost_wherever_a_script_is_cut_off() {
        let script = format!("'\\坦' + `\\克` + {SCRIPT}");
        for (end, _) in script.char_indices() {
            let text = script[..end].to_owned();
            let reading = Reading::of(vec![("a.ts".to_owned(), text)]).unwrap();
            let file = &reading.files[0];
            for number in 1..=file.line_count() as u32 {
                let pieces = file.highlighted_line(number);
                let joined: String = pieces.into_iter().map(|(code, _)| code).collect();
                assert_eq!(Some(joined.as_str()), file.line(number));
            }
        }
    }
}
