//! The XML of a map or a tileset, as a tree of bounded size.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use crate::{message::Message, scene};

const MOST_NESTING: usize = 64;
/// For a map and all its tilesets together.
const MOST_ELEMENTS: usize = 1_000_000;
const MOST_BYTES: usize = 64 << 20;
/// A larger number counts as missing.
const LARGEST_NUMBER: f64 = 1e9;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Self>,
    pub line: usize,
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(own, _)| own == name)?;
        Some(value)
    }

    /// As in JavaScript, whatever follows the number is ignored.
    pub fn number(&self, name: &str) -> Option<f64> {
        leading_number(self.get(name)?)
    }

    /// 0 if it is missing or negative.
    pub fn count(&self, name: &str) -> u32 {
        self.number(name).unwrap_or(0.0) as u32
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Puts `file:line` before something that is said of it.
    pub fn placed(&self, file: &str, cause: Message) -> Message {
        at_line(file, self.line, cause)
    }
}

pub(super) fn leading_number(text: &str) -> Option<f64> {
    let text = text.trim_start();
    let is_of_number = |letter: char| letter.is_ascii_digit() || "+-.eE".contains(letter);
    let end = text.find(|letter| !is_of_number(letter));
    let number: f64 = text[..end.unwrap_or(text.len())].parse().ok()?;
    (number.abs() <= LARGEST_NUMBER).then_some(number)
}

fn at_line(file: &str, line: usize, cause: Message) -> Message {
    msg!("file-at", place = format!("{file}:{line}"), cause = cause)
}

/// It counts what all its files have held.
#[derive(Default)]
pub(super) struct Parser {
    elements: usize,
    bytes: usize,
}

impl Parser {
    /// `root` is the name that the outermost element must have.
    pub fn parse(&mut self, text: &str, file: &str, root: &str) -> Result<Element, Message> {
        self.bytes += text.len();
        if self.bytes > MOST_BYTES {
            return Err(scene::limits::file_too_large(file, MOST_BYTES));
        }
        if let Some(conflict) = scene::merge_conflict(text, file) {
            return Err(conflict);
        }
        let mut line = 1;
        let element = self
            .outermost_element(text, &mut line)
            .map_err(|cause| at_line(file, line, cause))?;
        match element {
            Some(element) if element.name == root => Ok(element),
            _ => Err(at_line(file, 1, msg!("map-wrong-root", root = root))),
        }
    }

    /// Leaves `line` where it stopped.
    fn outermost_element(
        &mut self,
        text: &str,
        line: &mut usize,
    ) -> Result<Option<Element>, Message> {
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        let mut open: Vec<Element> = Vec::new();
        let mut counted = 0;
        loop {
            let reached = reader.buffer_position().clamp(counted, text.len());
            let passed = &text.as_bytes()[counted..reached];
            *line += passed.iter().filter(|byte| **byte == b'\n').count();
            counted = reached;

            match (reader.read_event().map_err(bad_xml)?, open.last_mut()) {
                (Event::Start(tag), _) => {
                    self.elements += 1;
                    if self.elements > MOST_ELEMENTS || open.len() >= MOST_NESTING {
                        return Err(msg!("map-too-many-elements"));
                    }
                    open.push(element_of(&tag, *line)?);
                }
                (Event::Text(text), Some(parent)) => {
                    parent.text += &text.unescape().map_err(bad_xml)?;
                }
                (Event::CData(text), Some(parent)) => {
                    parent.text += &String::from_utf8_lossy(&text);
                }
                (Event::End(_), _) => {
                    let closed = open.pop();
                    let Some(parent) = open.last_mut() else {
                        return Ok(closed);
                    };
                    parent.children.extend(closed);
                }
                (Event::Eof, Some(parent)) => {
                    return Err(msg!("map-cut-short", element = &parent.name));
                }
                (Event::Eof, None) => return Ok(None),
                _ => {}
            }
        }
    }
}

fn element_of(tag: &BytesStart<'_>, line: usize) -> Result<Element, Message> {
    let mut attributes = Vec::new();
    // The check for repeated names takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(bad_xml)?;
        let name = String::from_utf8_lossy(attribute.key.as_ref());
        let value = attribute.unescape_value().map_err(bad_xml)?;
        attributes.push((name.into_owned(), value.into_owned()));
    }
    Ok(Element {
        name: String::from_utf8_lossy(tag.name().as_ref()).into_owned(),
        attributes,
        line,
        ..Element::default()
    })
}

fn bad_xml(error: impl std::error::Error) -> Message {
    msg!("map-bad-xml", cause = error.to_string())
}
