//! Changing values in a JSON text while every other byte stays. New parts copy the style of their neighbours.

use std::ops::Range;

use serde::{Serialize, de::IgnoredAny};
use serde_json::{Value, json, ser::PrettyFormatter};

/// Valid JSON.
pub struct JsonText(pub String);

/// A member of an object, or an item of a list, whose key is its index.
struct Part {
    key: String,
    start: usize,
    value: Range<usize>,
}

impl JsonText {
    /// Makes the objects on the way that are missing.
    pub fn set(&mut self, path: &[&str], value: &Value) {
        let (span, rest) = self.descend(path);
        let nested = |keys: &[&str]| keys.iter().rfold(value.clone(), |inner, &key| json!({ key: inner }));
        match rest {
            [key, below @ ..] if self.0[span.clone()].starts_with('{') => {
                // JavaScript keeps keys that are numbers in their order.
                let number = key.parse::<u32>().ok();
                let is_later = |part: &Part| number.is_some() && part.key.parse().ok() > number;
                let index = self.parts(&span).iter().position(is_later).unwrap_or(usize::MAX);
                let colon = if self.0.contains("\":") && !self.0.contains("\": ") { ":" } else { ": " };
                self.add_part(span, index, &format!("{}{colon}", json!(key)), &nested(below));
            }
            _ => {
                let text = self.spelled(&nested(rest), self.indent_at(span.start).filter(|_| self.is_laid_out()));
                self.0.replace_range(span, &text);
            }
        }
    }

    /// Into the list at `path`.
    pub fn insert(&mut self, path: &[&str], index: usize, value: &Value) {
        match self.descend(path) {
            (span, []) if self.0[span.clone()].starts_with('[') => self.add_part(span, index, "", value),
            _ => self.set(path, &json!([value])),
        }
    }

    /// From the list at `path`.
    pub fn remove(&mut self, path: &[&str], index: usize) {
        let (span, _) = self.descend(path);
        let parts = self.parts(&span);
        let Some(part) = parts.get(index) else { return };
        let gone = match (parts[..index].last(), parts.get(index + 1)) {
            (_, Some(next)) => part.start..next.start,
            (Some(previous), None) => previous.value.end..part.value.end,
            (None, None) => span.start + 1..span.end - 1,
        };
        self.0.replace_range(gone, "");
    }

    /// The deepest value on the path that exists, and the keys that remain.
    fn descend<'a>(&self, mut path: &'a [&'a str]) -> (Range<usize>, &'a [&'a str]) {
        let mut span = self.value_at(self.skip_blanks(0));
        // Of two members with one key the last counts.
        while let Some(part) = self.parts(&span).into_iter().rfind(|part| path.first() == Some(&part.key.as_str())) {
            (span, path) = (part.value, &path[1..]);
        }
        (span, path)
    }

    fn skip_blanks(&self, at: usize) -> usize {
        self.0.len() - self.0[at..].trim_start_matches([' ', '\t', '\r', '\n', ',', ':']).len()
    }

    fn value_at(&self, start: usize) -> Range<usize> {
        let mut values = serde_json::Deserializer::from_str(&self.0[start..]).into_iter::<IgnoredAny>();
        match values.next() {
            Some(Ok(_)) => start..start + values.byte_offset(),
            _ => start..self.0.len(),
        }
    }

    fn parts(&self, span: &Range<usize>) -> Vec<Part> {
        let (text, mut parts) = (&self.0[span.clone()], Vec::new());
        if !text.starts_with(['{', '[']) {
            return parts;
        }
        let mut start = self.skip_blanks(span.start + 1);
        while start < span.end - 1 {
            let (mut key, mut value) = (parts.len().to_string(), self.value_at(start));
            if text.starts_with('{') {
                key = serde_json::from_str(&self.0[value.clone()]).unwrap_or_default();
                value = self.value_at(self.skip_blanks(value.end));
            }
            let next = self.skip_blanks(value.end);
            parts.push(Part { key, start, value });
            start = next;
        }
        parts
    }

    fn add_part(&mut self, span: Range<usize>, index: usize, key: &str, value: &Value) {
        let parts = self.parts(&span);
        let Some(last) = parts.last() else {
            let outer = self.indent_at(span.start).filter(|_| self.is_laid_out());
            let inner = outer.map(|outer| format!("{outer}{}", self.indent_unit()));
            let [open, close] = [inner.as_deref(), outer].map(|indent| self.line_start(indent));
            let text = format!("{open}{key}{}{close}", self.spelled(value, inner.as_deref()));
            return self.0.replace_range(span.start + 1..span.end - 1, &text);
        };
        let gap = &self.0[self.0[..last.start].trim_end().len()..last.start];
        let text = format!("{key}{}", self.spelled(value, self.indent_at(last.start).filter(|_| gap.contains('\n'))));
        match parts.get(index) {
            Some(next) => self.0.insert_str(next.start, &format!("{text},{gap}")),
            None => self.0.insert_str(last.value.end, &format!(",{gap}{text}")),
        }
    }

    /// A text that says nothing yet is laid out as Creator does it.
    fn is_laid_out(&self) -> bool {
        self.0.trim().contains('\n') || !self.0.contains('"')
    }

    fn indent_at(&self, at: usize) -> Option<&str> {
        self.0[..at].rsplit('\n').next().map(indent_of)
    }

    fn indent_unit(&self) -> &str {
        self.0.lines().find(|line| line.trim_start().starts_with('"')).map_or("  ", indent_of)
    }

    /// No indent keeps to one line.
    fn line_start(&self, indent: Option<&str>) -> String {
        let newline = if self.0.contains("\r\n") { "\r\n" } else { "\n" };
        indent.map_or_else(String::new, |indent| format!("{newline}{indent}"))
    }

    fn spelled(&self, value: &Value, indent: Option<&str>) -> String {
        let mut bytes = Vec::new();
        let layout = PrettyFormatter::with_indent(self.indent_unit().as_bytes());
        match indent.map(|_| value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, layout))) {
            Some(Ok(())) => String::from_utf8_lossy(&bytes).replace('\n', &self.line_start(indent)),
            _ => value.to_string(),
        }
    }
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
