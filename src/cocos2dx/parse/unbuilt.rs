//! In the place of the parsers, in a build without them. A project is refused before it gets here.

use std::ops::Range;

use super::{Language, Source, Token, syntax::Items};

pub fn parse(_source: &Source, _file: usize) -> Items {
    Items::default()
}

pub fn tokens(_text: &str, _language: Language) -> Vec<(Range<usize>, Token)> {
    Vec::new()
}
