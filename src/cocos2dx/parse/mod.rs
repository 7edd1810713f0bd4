//! From text to our own tree, through tree-sitter. A file with errors gives what it can.

mod cpp;
mod lua;
mod tokens;

use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

pub use tokens::tokens;
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::{Language, Source, Span, syntax::Items};

/// Levels of the parser's tree. Everything that reads our own tree recurses as deep.
const DEEPEST: usize = 200;
/// The parser can take very long to recover from text that is no code at all.
const LONGEST_PARSE: Duration = Duration::from_secs(3);

pub fn parse(source: &Source, file: usize) -> Items {
    let mut parser = parser_for(source.language);
    if source.language == Language::Lua {
        lua::lower(&source.text, file, &mut parser)
    } else {
        cpp::lower(&source.text, file, &mut parser)
    }
}

fn parser_for(language: Language) -> Parser {
    let grammar = if language == Language::Lua {
        tree_sitter_lua::LANGUAGE
    } else {
        tree_sitter_cpp::LANGUAGE
    };
    let mut parser = Parser::new();
    parser
        .set_language(&grammar.into())
        .expect("the grammars are built with the parser");
    parser
}

/// None if it takes too long.
fn tree_of(text: &str, parser: &mut Parser) -> Option<Tree> {
    let began = Instant::now();
    let mut check_time = |_: &ParseState| {
        if began.elapsed() > LONGEST_PARSE {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    parser.reset();
    parser.parse_with_options(
        &mut |offset, _| text.as_bytes().get(offset..).unwrap_or_default(),
        None,
        Some(ParseOptions::new().progress_callback(&mut check_time)),
    )
}

/// The text that was parsed, and what has been made of it so far.
struct Lowering<'a> {
    text: &'a str,
    file: usize,
    /// Added to the parser's offsets. The body of a macro is parsed apart from its file.
    shift: isize,
    depth: usize,
    items: Items,
}

impl<'a> Lowering<'a> {
    fn new(text: &'a str, file: usize) -> Self {
        Self {
            text,
            file,
            shift: 0,
            depth: 0,
            items: Items::default(),
        }
    }

    /// Parses the whole file, and notes its first syntax error.
    fn parse_file(&mut self, parser: &mut Parser) -> Option<Tree> {
        let Some(tree) = tree_of(self.text, parser) else {
            let gap = (self.start_of_file(), msg!("code-gap-too-slow"));
            self.items.gaps.push(gap);
            return None;
        };
        // Real projects have many harmless errors, which come from macros that we don't expand.
        if let Some(error) = errors_in(tree.root_node())
            .into_iter()
            .find(|&error| self.is_near_physics(error))
        {
            let gap = (self.span(error), msg!("code-gap-syntax"));
            self.items.gaps.push(gap);
        }
        Some(tree)
    }

    fn is_near_physics(&self, node: Node) -> bool {
        const NEAR_BYTES: usize = 400;
        let start = self
            .text
            .floor_char_boundary(node.start_byte().saturating_sub(NEAR_BYTES));
        let end = self.text.floor_char_boundary(node.end_byte() + NEAR_BYTES);
        ["Bitmask", "PhysicsBody", "PhysicsContact"]
            .iter()
            .any(|word| self.text[start..end].contains(word))
    }

    fn start_of_file(&self) -> Span {
        Span {
            file: self.file,
            start: 0,
            end: 0,
        }
    }

    fn span(&self, node: Node) -> Span {
        Span {
            file: self.file,
            start: node.start_byte().saturating_add_signed(self.shift),
            end: node.end_byte().saturating_add_signed(self.shift),
        }
    }

    fn code(&self, node: Node) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn code_of(&self, node: Node, field: &str) -> &'a str {
        node.child_by_field_name(field)
            .map_or("", |child| self.code(child))
    }

    /// Goes a level down, unless that is too deep. Whoever gets `true` must come up again.
    fn descend(&mut self, node: Node) -> bool {
        if self.depth < DEEPEST {
            self.depth += 1;
            return true;
        }
        let why = msg!("code-gap-too-deep", limit = DEEPEST);
        if self.items.gaps.iter().all(|(_, told)| *told != why) {
            self.items.gaps.push((self.span(node), why));
        }
        false
    }
}

/// In order, without those inside another.
fn errors_in(root: Node) -> Vec<Node> {
    let mut errors = Vec::new();
    let mut waiting = vec![root];
    while let Some(node) = waiting.pop() {
        if node.is_error() || node.is_missing() {
            errors.push(node);
        } else if node.has_error() {
            waiting.extend(node.children(&mut node.walk()));
        }
    }
    errors.reverse();
    errors
}

/// Without punctuation and comments.
fn children(node: Node) -> Vec<Node> {
    let mut cursor = node.walk();
    let named = node.named_children(&mut cursor);
    named.filter(|child| child.kind() != "comment").collect()
}

fn children_of<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.child_by_field_name(field)
        .map(children)
        .unwrap_or_default()
}

fn all_in_field<'t>(node: Node<'t>, field: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(field, &mut node.walk())
        .collect()
}
