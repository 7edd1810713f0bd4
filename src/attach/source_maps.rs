//! From a place in one of the game's scripts to the line that it was built from.

use std::collections::HashMap;

use base64::{Engine, engine::general_purpose::STANDARD};
use oxc_sourcemap::SourceMap;

use super::{limits, report::FunctionSite};
use crate::scene::file_stem;

/// The files that the page has been given.
pub trait GameFiles: Send {
    /// `path` begins with `/`. None if there is no such text.
    fn read(&self, path: &str) -> Option<String>;

    /// The paths of the game's own scripts that the page has asked for.
    fn scripts(&self) -> Vec<String>;
}

pub struct SourceLine<'a> {
    /// As the map has it, which is often an absolute path, garbled.
    pub source: &'a str,
    pub text: Option<&'a str>,
    pub number: u32,
}

struct MappedScript {
    text: String,
    /// Sorted by where they are in `text`.
    tokens: Vec<Token>,
    sources: Vec<(String, Option<String>)>,
}

struct Token {
    /// Line and column, from 0.
    at: (u32, u32),
    source: usize,
    source_line: u32,
}

pub struct SourceMaps {
    files: Box<dyn GameFiles>,
    /// By path. None for a script that has no map.
    scripts: HashMap<String, Option<MappedScript>>,
    bytes: usize,
}

impl SourceMaps {
    pub fn new(files: Box<dyn GameFiles>) -> Self {
        Self {
            files,
            scripts: HashMap::new(),
            bytes: 0,
        }
    }

    /// After a reload, any script may be another.
    pub fn forget(&mut self) {
        self.scripts.clear();
        self.bytes = 0;
    }

    /// `line` and `column` count from 1, as a stack's do.
    pub fn line_of_call(&mut self, path: &str, line: u32, column: u32) -> Option<SourceLine<'_>> {
        self.load(path);
        let script = self.scripts.get(path)?.as_ref()?;
        script.line_at((line.checked_sub(1)?, column.checked_sub(1)?))
    }

    /// A function can't be asked where it is, so its code is looked for. None unless there is just
    /// one place that it can be.
    pub fn line_of_function(&mut self, function: &FunctionSite) -> Option<SourceLine<'_>> {
        const MOST_CANDIDATES: usize = 32;
        if function.text.is_empty() {
            return None;
        }
        for path in self.files.scripts() {
            self.load(&path);
        }
        let mut candidates = Vec::new();
        for script in self.scripts.values().flatten() {
            for (offset, _) in script
                .text
                .match_indices(&function.text)
                .take(MOST_CANDIDATES)
            {
                let before = &script.text[..offset];
                if let Some(line) = script.line_at(end_of(before)) {
                    let is_named = is_given_name(before, function);
                    let is_in_class = file_stem(line.source) == function.class;
                    candidates.push((u8::from(is_named) + u8::from(is_in_class), line));
                }
            }
        }
        let best = candidates.iter().map(|(signs, _)| *signs).max()?;
        candidates.retain(|(signs, _)| *signs == best);
        let (_, line) = candidates.pop()?;
        candidates.is_empty().then_some(line)
    }

    fn load(&mut self, path: &str) {
        let is_full =
            self.scripts.len() >= limits::SCRIPTS || self.bytes > limits::ALL_SCRIPT_BYTES;
        if is_full || self.scripts.contains_key(path) {
            return;
        }
        let script = self.read(path);
        self.scripts.insert(path.to_owned(), script);
    }

    fn read(&mut self, path: &str) -> Option<MappedScript> {
        let text = self.files.read(path)?;
        let (_, link) = text.rsplit_once("//# sourceMappingURL=")?;
        let link = link.lines().next()?.trim();
        let json = match link.split_once(";base64,") {
            Some((_, inline)) => String::from_utf8(STANDARD.decode(inline).ok()?).ok()?,
            None => self.files.read(&path_of_link(path, link)?)?,
        };
        let map = SourceMap::from_json_string(&json).ok()?;
        self.bytes += text.len() + json.len();

        let mut sources = Vec::new();
        for (id, source) in map.get_sources().enumerate() {
            let content = map.get_source_content(id as u32);
            sources.push((source.to_string(), content.map(|text| text.to_string())));
        }
        let mut tokens = Vec::new();
        for token in map.get_tokens() {
            if let Some(source) = token.get_source_id() {
                tokens.push(Token {
                    at: (token.get_dst_line(), token.get_dst_col()),
                    source: source as usize,
                    source_line: token.get_src_line().saturating_add(1),
                });
            }
        }
        tokens.sort_by_key(|token| token.at);
        Some(MappedScript {
            text,
            tokens,
            sources,
        })
    }
}

impl MappedScript {
    fn line_at(&self, at: (u32, u32)) -> Option<SourceLine<'_>> {
        let split = self.tokens.partition_point(|token| token.at <= at);
        let (before, after) = self.tokens.split_at(split);
        let is_on_line = |token: &&Token| token.at.0 == at.0;
        let token = before.last().filter(is_on_line);
        let token = token.or(after.first().filter(is_on_line))?;
        let (source, text) = self.sources.get(token.source)?;
        Some(SourceLine {
            source,
            text: text.as_deref(),
            number: token.source_line,
        })
    }
}

/// The line and column that follow a text. A map counts columns in UTF-16.
fn end_of(text: &str) -> (u32, u32) {
    let lines = text.bytes().filter(|&byte| byte == b'\n').count();
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    (lines as u32, last_line.encode_utf16().count() as u32)
}

/// Whether the code before a function is `name =` or `name:`.
fn is_given_name(before: &str, function: &FunctionSite) -> bool {
    let before_sign = before.trim_end().trim_end_matches(['=', ':']).trim_end();
    !function.name.is_empty() && before_sign.ends_with(&function.name)
}

/// None for a map that is on another server.
fn path_of_link(script: &str, link: &str) -> Option<String> {
    if link.contains("//") {
        return None;
    }
    if link.starts_with('/') {
        return Some(link.to_owned());
    }
    let (folder, _) = script.split('?').next()?.rsplit_once('/')?;
    Some(format!("{folder}/{}", link.trim_start_matches("./")))
}
