//! The tokens of a source, for colouring it.

use std::ops::Range;

use super::{parser_for, tree_of};
use crate::cocos2dx::{Language, Token};

/// In order. What is plain is left out.
pub fn tokens(text: &str, language: Language) -> Vec<(Range<usize>, Token)> {
    let mut found = Vec::new();
    if language == Language::Plist {
        return found;
    }
    let Some(tree) = tree_of(text, &mut parser_for(language)) else {
        return found;
    };
    let mut cursor = tree.walk();
    loop {
        let node = cursor.node();
        let token = match node.kind() {
            "comment" => Some(Token::Comment),
            "string" | "string_literal" | "char_literal" => Some(Token::String),
            "number" | "number_literal" => Some(Token::Number),
            "type_identifier" | "primitive_type" | "namespace_identifier" => Some(Token::Type),
            "true" | "false" | "nil" | "this" | "auto" => Some(Token::Keyword),
            word if !node.is_named() && word.ends_with(char::is_alphabetic) => Some(Token::Keyword),
            _ => None,
        };
        match token {
            Some(token) => found.push((node.byte_range(), token)),
            None if cursor.goto_first_child() => continue,
            None => {}
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return found;
            }
        }
    }
}
