//! Changing values in a JSON text while every other byte stays. New parts copy the style of their
//! neighbours.
//!
//! `jsonc-parser` says where each value is. Its own editor is not used, since it spreads a compact
//! file over lines.

use std::{collections::HashMap, ops::Range};

use jsonc_parser::{CollectOptions, ParseOptions, ast, common::Ranged};
use serde::Serialize;
use serde_json::{Value, json, ser::PrettyFormatter};

pub struct JsonText<'a> {
    text: &'a str,
    root: ast::Value<'a>,
}

/// New text for a range of the old.
pub struct Splice {
    range: Range<usize>,
    text: String,
}

/// A member of an object, or an item of a list, whose key is its index.
struct JsonChild<'t, 'a> {
    key: String,
    start: usize,
    value: &'t ast::Value<'a>,
}

fn entries_of<'t, 'a>(parent: &'t ast::Value<'a>) -> Vec<JsonChild<'t, 'a>> {
    let mut entries = Vec::new();
    match parent {
        ast::Value::Object(object) => {
            for member in &object.properties {
                entries.push(JsonChild {
                    key: member.name.as_str().to_owned(),
                    start: member.start(),
                    value: &member.value,
                });
            }
        }
        ast::Value::Array(list) => {
            for (index, value) in list.elements.iter().enumerate() {
                entries.push(JsonChild {
                    key: index.to_string(),
                    start: value.start(),
                    value,
                });
            }
        }
        _ => {}
    }
    entries
}

fn child<'t, 'a>(parent: &'t ast::Value<'a>, key: &str) -> Option<&'t ast::Value<'a>> {
    match parent {
        // Of two members with one key the last counts.
        ast::Value::Object(object) => object
            .properties
            .iter()
            .rfind(|member| member.name.as_str() == key)
            .map(|member| &member.value),
        ast::Value::Array(list) => list.elements.get(key.parse::<usize>().ok()?),
        _ => None,
    }
}

/// `value` inside one new object for each key.
fn nested(keys: &[&str], value: &Value) -> Value {
    keys.iter()
        .rfold(value.clone(), |inner, &key| json!({ key: inner }))
}

impl<'a> JsonText<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let parsed =
            jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default());
        Some(Self {
            text,
            root: parsed.ok()?.value?,
        })
    }

    /// The text after splices that do not overlap.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|splice| splice.range.start);
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for splice in splices {
            text += &self.text[copied..splice.range.start.max(copied)];
            text += &splice.text;
            copied = splice.range.end.max(copied);
        }
        text + &self.text[copied..]
    }

    /// Makes the objects on the way that are missing.
    pub fn set(&self, path: &[&str], value: &Value) -> Splice {
        let (found, rest) = self.descend(path);
        let ([key, below @ ..], ast::Value::Object(_)) = (rest, found) else {
            // Replace the value itself, or something on the way to it that is no object.
            let indent = self.indent_if_laid_out(found.start());
            return Splice {
                range: found.start()..found.end(),
                text: self.spelled(&nested(rest, value), indent),
            };
        };
        // JavaScript keeps keys that are numbers in their order.
        let number = key.parse::<u32>().ok();
        let is_later = |entry: &JsonChild| number.is_some() && entry.key.parse().ok() > number;
        let index = entries_of(found)
            .iter()
            .position(is_later)
            .unwrap_or(usize::MAX);
        let is_compact = self.text.contains("\":") && !self.text.contains("\": ");
        let label = format!("{}{}", json!(key), if is_compact { ":" } else { ": " });
        self.add_entry(found, index, &label, &nested(below, value))
    }

    /// Into the list at `path`.
    pub fn insert(&self, path: &[&str], index: usize, value: &Value) -> Splice {
        match self.descend(path) {
            (list @ ast::Value::Array(_), []) => self.add_entry(list, index, "", value),
            _ => self.set(path, &json!([value])),
        }
    }

    /// From the list at `path`, with the comma that goes with it.
    pub fn remove(&self, path: &[&str], index: usize) -> Splice {
        let (list, _) = self.descend(path);
        let entries = entries_of(list);
        let Some(entry) = entries.get(index) else {
            return Splice {
                range: 0..0,
                text: String::new(),
            };
        };
        let range = match (entries[..index].last(), entries.get(index + 1)) {
            (_, Some(next)) => entry.start..next.start,
            (Some(previous), None) => previous.value.end()..entry.value.end(),
            (None, None) => list.start() + 1..list.end() - 1,
        };
        Splice {
            range,
            text: String::new(),
        }
    }

    /// The deepest value on the path that exists, and the keys that remain.
    fn descend<'p>(&self, mut path: &'p [&'p str]) -> (&ast::Value<'a>, &'p [&'p str]) {
        let mut found = &self.root;
        while let [key, rest @ ..] = path
            && let Some(value) = child(found, key)
        {
            found = value;
            path = rest;
        }
        (found, path)
    }

    /// `label` is a member's key and colon, or empty for an item of a list.
    fn add_entry(
        &self,
        parent: &ast::Value<'_>,
        index: usize,
        label: &str,
        value: &Value,
    ) -> Splice {
        let entries = entries_of(parent);
        let Some(last) = entries.last() else {
            let outer = self.indent_if_laid_out(parent.start());
            let inner = outer.map(|outer| format!("{outer}{}", self.indent_unit()));
            let spelled = self.spelled(value, inner.as_deref());
            let text = format!(
                "{}{label}{spelled}{}",
                self.line_start(inner.as_deref()),
                self.line_start(outer)
            );
            return Splice {
                range: parent.start() + 1..parent.end() - 1,
                text,
            };
        };
        // The white space before the last entry is what parts any two.
        let gap_start = self.text[..last.start].trim_end().len();
        let gap = &self.text[gap_start..last.start];
        let indent = if gap.contains('\n') {
            Some(self.indent_at(last.start))
        } else {
            None
        };
        let entry = format!("{label}{}", self.spelled(value, indent));
        match entries.get(index) {
            Some(next) => Splice {
                range: next.start..next.start,
                text: format!("{entry},{gap}"),
            },
            None => Splice {
                range: last.value.end()..last.value.end(),
                text: format!(",{gap}{entry}"),
            },
        }
    }

    /// None for a text that keeps to one line. One that says nothing yet is laid out as Creator
    /// does it.
    fn indent_if_laid_out(&self, at: usize) -> Option<&str> {
        let is_laid_out = self.text.trim().contains('\n') || !self.text.contains('"');
        if is_laid_out {
            Some(self.indent_at(at))
        } else {
            None
        }
    }

    fn indent_at(&self, at: usize) -> &str {
        indent_of(self.text[..at].rsplit('\n').next().unwrap_or_default())
    }

    fn indent_unit(&self) -> &str {
        self.text
            .lines()
            .find(|line| line.trim_start().starts_with('"'))
            .map_or("  ", indent_of)
    }

    /// No indent keeps to one line.
    fn line_start(&self, indent: Option<&str>) -> String {
        let newline = if self.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        indent.map_or_else(String::new, |indent| format!("{newline}{indent}"))
    }

    fn spelled(&self, value: &Value, indent: Option<&str>) -> String {
        if indent.is_none() || !(value.is_object() || value.is_array()) {
            return value.to_string();
        }
        let mut bytes = Vec::new();
        let layout = PrettyFormatter::with_indent(self.indent_unit().as_bytes());
        let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, layout);
        match value.serialize(&mut serializer) {
            Ok(()) => String::from_utf8_lossy(&bytes).replace('\n', &self.line_start(indent)),
            Err(_) => value.to_string(),
        }
    }
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The lines on which the objects of a scene or a prefab begin, and those of some of their fields.
#[derive(Debug, Default)]
pub struct FieldLines {
    objects: Vec<u32>,
    fields: HashMap<(usize, &'static str), u32>,
}

impl FieldLines {
    pub fn of(text: &str, fields: &[&'static str]) -> Self {
        let mut lines = Self::default();
        let Some(JsonText {
            root: ast::Value::Array(list),
            ..
        }) = JsonText::parse(text)
        else {
            return lines;
        };
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |offset: usize| line_ends.partition_point(|&end| end < offset) as u32 + 1;
        for (index, object) in list.elements.iter().enumerate() {
            lines.objects.push(line_at(object.start()));
            for &field in fields {
                if let Some(value) = child(object, field) {
                    lines.fields.insert((index, field), line_at(value.start()));
                }
            }
        }
        lines
    }

    pub fn line(&self, object: usize, field: &'static str) -> Option<u32> {
        self.fields
            .get(&(object, field))
            .or(self.objects.get(object))
            .copied()
    }
}
