//! A script's text, and places in it.
//!
//! Facts point at code with a [`Site`], which is cheap to copy and compare. It becomes a [`Place`],
//! with a line and a column, only when a finding is shown.
//!
//! A comment can silence all findings on a line, or those of some rules:
//!
//! ```ts
//! node.destroy(); // contact-lens-ignore
//! // contact-lens-ignore one-rule, another-rule -- and why, for the reader
//! node.destroy();
//! ```

use std::{
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
    sync::OnceLock,
};

use super::{
    highlight::{Highlight, HighlightedRange, highlights},
    outline::Outline,
};
use crate::{cocos2dx, frame};

const SILENCER: &str = "contact-lens-ignore";
/// In characters.
const LONGEST_QUOTE: usize = 60;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A range of bytes in one of the files that were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub file: usize,
    pub start: u32,
    pub end: u32,
}

impl Site {
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// A stretch of one line of a script. Lines and columns count from 1, and columns are in
/// characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Relative to the project, with `/`.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// 0 when only the line is known.
    pub length: u32,
}

impl Place {
    /// If not, it is in a running game that has no source map, and `file` is a method's name.
    pub fn has_line(&self) -> bool {
        self.line != frame::Place::NO_LINE
    }

    /// A run knows only the line.
    pub fn of_line(file: &str, line: u32) -> Self {
        Self {
            file: file.to_owned(),
            line,
            column: 1,
            length: 0,
        }
    }
}

/// Why a script was left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Unread {
    /// [`SourceFile::syntax_error`] says which.
    Syntax,
    TooDeep,
    TooLarge {
        limit_bytes: usize,
    },
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
    pub unread: Option<(Site, Unread)>,
    /// The first, in the parser's words. It keeps the script from running, even if it is slight
    /// enough to read past.
    pub syntax_error: Option<(Site, String)>,
    /// The files that it imports.
    pub imports: Vec<usize>,
    /// The whole of each function, after those that are written inside it.
    pub(super) functions: Vec<Site>,
    /// The code that uses a package that is not installed, and which.
    pub(super) absent_uses: Vec<(Site, String)>,
    line_starts: Vec<usize>,
    /// The rules that comments silence, by line. An empty list silences all.
    silenced: BTreeMap<u32, Vec<String>>,
    /// Worked out when the code is first shown.
    highlights: OnceLock<Vec<HighlightedRange>>,
    /// Worked out when a change to it is first made up.
    outline: OnceLock<Outline>,
}

impl SourceFile {
    pub(super) fn new(path: String, text: String) -> Self {
        let line_starts = line_starts(&text);
        Self {
            path,
            text,
            unread: None,
            syntax_error: None,
            imports: Vec::new(),
            functions: Vec::new(),
            absent_uses: Vec::new(),
            line_starts,
            silenced: BTreeMap::new(),
            highlights: OnceLock::new(),
            outline: OnceLock::new(),
        }
    }

    pub(super) fn of_source(source: &cocos2dx::Source) -> Self {
        // Its lines end in LF alone, as its findings count them.
        let text = source.text.replace("\r\n", "\n").replace('\r', " ");
        let mut file = Self::new(source.path.clone(), text);
        if !file.text.contains(SILENCER) {
            return file;
        }
        for (bytes, token) in cocos2dx::tokens(&file.text, source.language) {
            let site = |start: usize, end: usize| Site {
                file: 0,
                start: start as u32,
                end: end as u32,
            };
            if token == cocos2dx::Token::Comment {
                let closing = if file.text[bytes.clone()].ends_with("*/") {
                    2
                } else {
                    0
                };
                file.note_comment(
                    site(bytes.start, bytes.end),
                    site(bytes.start + 2, bytes.end - closing),
                );
            }
        }
        file
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Without its line end.
    pub fn line(&self, number: u32) -> Option<&str> {
        let index = (number as usize).checked_sub(1)?;
        let start = *self.line_starts.get(index)?;
        Some(first_line(&self.text[start..]))
    }

    /// The same, in stretches of one colour. None is plain.
    pub fn highlighted_line(&self, number: u32) -> Vec<(&str, Option<Highlight>)> {
        let Some(line) = self.line(number) else {
            return Vec::new();
        };
        let mut done = self.line_starts[number as usize - 1];
        let line_end = done + line.len();
        let all = self.highlights.get_or_init(|| highlights(self));
        let first = all.partition_point(|range| range.bytes.end <= done);

        let mut pieces = Vec::new();
        for range in &all[first..] {
            if range.bytes.start >= line_end {
                break;
            }
            let start = range.bytes.start.max(done);
            let end = range.bytes.end.min(line_end);
            if let Some(plain) = self.text.get(done..start)
                && let Some(highlighted) = self.text.get(start..end)
            {
                pieces.push((plain, None));
                pieces.push((highlighted, Some(range.highlight)));
                done = end;
            }
        }
        pieces.push((&self.text[done..line_end], None));
        pieces.retain(|(code, _)| !code.is_empty());
        pieces
    }

    /// Empty if the file was left unread.
    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| match self.unread {
            None => Outline::of(&self.text),
            Some(_) => Outline::default(),
        })
    }

    /// The place's stretch of the text. Where only its line is known, that is all but the indent.
    pub fn bytes_of(&self, place: &Place) -> Option<Range<usize>> {
        let line = self.line(place.line)?;
        let start = self.line_starts[place.line as usize - 1];
        if place.length == 0 {
            let indent = line.len() - line.trim_start().len();
            return Some(start + indent..start + line.len());
        }
        let byte_of = |column: u32| {
            let found = line.char_indices().nth(column.saturating_sub(1) as usize);
            start + found.map_or(line.len(), |(byte, _)| byte)
        };
        Some(byte_of(place.column)..byte_of(place.column.saturating_add(place.length)))
    }

    /// Whether a syntax error kept it from being read.
    pub fn is_unparsable(&self) -> bool {
        matches!(self.unread, Some((_, Unread::Syntax)))
    }

    /// Whether two different lines belong to the same function, or both to the top level.
    pub fn are_in_one_function(&self, line: u32, other_line: u32) -> bool {
        let around = self.functions_on(line);
        let around_other = self.functions_on(other_line);
        if around.is_empty() || around_other.is_empty() {
            return around == around_other;
        }
        // A function within one line, as in `list.map(item => item.x)`, is a part of that line.
        let is_long = |lines: &&RangeInclusive<u32>| lines.start() < lines.end();
        let innermost = around.iter().find(is_long);
        innermost.is_some() && innermost == around_other.iter().find(is_long)
    }

    /// The lines of each function that has a part of this line, innermost first.
    fn functions_on(&self, line: u32) -> Vec<RangeInclusive<u32>> {
        self.functions
            .iter()
            .map(|&function| self.lines_of(function))
            .filter(|lines| lines.contains(&line))
            .collect()
    }

    pub(super) fn lines_of(&self, site: Site) -> RangeInclusive<u32> {
        self.line_number(site.start)..=self.line_number(site.end)
    }

    /// The lines that use a package that is not installed, and which.
    pub fn uses_of_absent_packages(&self) -> impl Iterator<Item = (RangeInclusive<u32>, &str)> {
        let uses = self.absent_uses.iter();
        uses.map(|(site, package)| (self.lines_of(*site), package.as_str()))
    }

    pub fn silences(&self, line: u32, rule: &str) -> bool {
        let Some(rules) = self.silenced.get(&line) else {
            return false;
        };
        rules.is_empty() || rules.iter().any(|name| name == rule)
    }

    /// A site over several lines is cut to its first.
    pub(super) fn place(&self, site: Site) -> Place {
        Place {
            file: self.path.clone(),
            line: self.line_number(site.start),
            column: self.line_before(site.start).chars().count() as u32 + 1,
            length: first_line(self.code(site)).chars().count() as u32,
        }
    }

    /// The code on one line, cut short if it is long.
    pub(super) fn quote(&self, site: Site) -> String {
        let mut quote = String::new();
        for word in self.code(site).split_whitespace() {
            if !quote.is_empty() {
                quote.push(' ');
            }
            quote.push_str(word);
            if let Some((cut, _)) = quote.char_indices().nth(LONGEST_QUOTE) {
                return format!("{}…", &quote[..cut]);
            }
        }
        quote
    }

    /// A silencing comment counts for its own line or, if it has that line to itself, for the next.
    /// `content` is the comment without its `//`, or its `/*` and `*/`.
    pub(super) fn note_comment(&mut self, whole: Site, content: Site) {
        let Some(rules) = silenced_rules(self.code(content)) else {
            return;
        };
        let line = self.line_number(whole.start);
        let is_alone = self.line_before(whole.start).trim().is_empty();
        if is_alone {
            // Such comments can be stacked, so it hands on what those above it silence.
            let from_above = self.silenced.get(&line).cloned().unwrap_or_default();
            let next_line = self.line_number(whole.end) + 1;
            let below = self.silenced.entry(next_line).or_default();
            below.extend(from_above);
            below.extend_from_slice(&rules);
        }
        self.silenced.entry(line).or_default().extend(rules);
    }

    pub(super) fn code(&self, site: Site) -> &str {
        self.text.get(site.bytes()).unwrap_or_default()
    }

    /// Counted from 1.
    pub fn line_number(&self, offset: u32) -> u32 {
        let offset = offset as usize;
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The text from the start of the offset's line up to the offset.
    fn line_before(&self, offset: u32) -> &str {
        let start = self.line_starts[self.line_number(offset) as usize - 1];
        self.text.get(start..offset as usize).unwrap_or_default()
    }
}

/// A line ends in `\n`, `\r\n` or a lone `\r`.
fn line_starts(text: &str) -> Vec<usize> {
    let mut starts = vec![0];
    for (offset, _) in text.match_indices(LINE_ENDS) {
        if !text[offset..].starts_with("\r\n") {
            starts.push(offset + 1);
        }
    }
    starts
}

fn first_line(text: &str) -> &str {
    text.split(LINE_ENDS).next().unwrap_or_default()
}

/// The rules that a comment names, if it is a silencing one.
fn silenced_rules(comment: &str) -> Option<Vec<String>> {
    let comment = comment.trim_start_matches([' ', '\t', '*']);
    let rest = comment.strip_prefix(SILENCER)?;
    let list = match rest.split_once("--") {
        Some((list, _reason)) => list,
        None => rest,
    };
    let names = list.split([' ', '\t', ',', ':']).map(str::trim);
    let names = names.filter(|name| !name.is_empty());
    Some(names.map(str::to_owned).collect())
}
