//! A script's text, and places in it.

use std::collections::BTreeMap;

const SILENCER: &str = "contact-lens-ignore";
const LONGEST_QUOTE: usize = 60;

/// A range of bytes in one of the files that were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub file: usize,
    pub start: u32,
    pub end: u32,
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

/// Why a script was left out.
#[derive(Clone, Debug, PartialEq)]
pub enum Unread {
    Syntax(String),
    TooDeep,
    TooLarge { limit_bytes: usize },
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: String,
    pub text: String,
    pub unread: Option<(Site, Unread)>,
    /// The files that it imports.
    pub imports: Vec<usize>,
    line_starts: Vec<usize>,
    /// The rules that comments silence, by line. An empty list silences all.
    silenced: BTreeMap<u32, Vec<String>>,
}

impl SourceFile {
    pub(super) fn new(path: String, text: String) -> Self {
        let ends_line =
            |(at, end): &(usize, &str)| *end == "\n" || !text[at + 1..].starts_with('\n');
        let breaks = text
            .match_indices(['\n', '\r'])
            .filter(ends_line)
            .map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self {
            path,
            text,
            unread: None,
            imports: Vec::new(),
            line_starts,
            silenced: BTreeMap::new(),
        }
    }

    #[cfg(feature = "window")]
    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Without its line end.
    pub fn line(&self, number: u32) -> Option<&str> {
        let start = *self.line_starts.get((number as usize).checked_sub(1)?)?;
        self.text[start..].split(['\n', '\r']).next()
    }

    pub fn silences(&self, line: u32, rule: &str) -> bool {
        self.silenced
            .get(&line)
            .is_some_and(|rules| rules.is_empty() || rules.iter().any(|name| name == rule))
    }

    pub(super) fn place(&self, site: Site) -> Place {
        let (line, before) = self.line_up_to(site.start);
        let length = self
            .code(site)
            .chars()
            .take_while(|c| !matches!(c, '\n' | '\r'))
            .count();
        Place {
            file: self.path.clone(),
            line,
            column: before.chars().count() as u32 + 1,
            length: length as u32,
        }
    }

    pub(super) fn quote(&self, site: Site) -> String {
        let words = self
            .code(site)
            .split_whitespace()
            .flat_map(|word| " ".chars().chain(word.chars()));
        let mut characters = words.skip(1);
        let mut quote: String = characters.by_ref().take(LONGEST_QUOTE).collect();
        quote.extend(characters.next().map(|_| '…'));
        quote
    }

    /// A silencing comment counts for its own line or, if it has that line to itself, for the next.
    pub(super) fn note_comment(&mut self, whole: Site, content: Site) {
        let Some(rest) = self
            .code(content)
            .trim_start_matches([' ', '\t', '*'])
            .strip_prefix(SILENCER)
        else {
            return;
        };
        let names = rest
            .split("--")
            .next()
            .unwrap_or_default()
            .split([' ', '\t', ',', ':']);
        let names: Vec<_> = names
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(str::to_owned)
            .collect();
        let (line, before) = self.line_up_to(whole.start);
        if before.trim().is_empty() {
            let next = self.line_up_to(whole.end).0 + 1;
            let above = self.silenced.get(&line).cloned().unwrap_or_default();
            self.silenced
                .entry(next)
                .or_default()
                .extend(above.into_iter().chain(names.clone()));
        }
        self.silenced.entry(line).or_default().extend(names);
    }

    fn code(&self, site: Site) -> &str {
        self.text
            .get(site.start as usize..site.end as usize)
            .unwrap_or_default()
    }

    fn line_up_to(&self, offset: u32) -> (u32, &str) {
        let line = self
            .line_starts
            .partition_point(|&start| start <= offset as usize);
        (
            line as u32,
            self.text
                .get(self.line_starts[line - 1]..offset as usize)
                .unwrap_or_default(),
        )
    }
}
