//! The bodies of a file that PhysicsEditor has exported.

use quick_xml::{Reader, events::Event};

use super::{Field, Outline, Source, Span, constant::Name};
use crate::message::Message;

/// No such file is nested a tenth as deep.
const DEEPEST: usize = 100;
const KEYS: [(&str, Field); 5] = [
    ("group", Field::Group),
    ("category_mask", Field::Category),
    ("contact_test_mask", Field::ContactTest),
    ("collision_mask", Field::Collision),
    ("tag", Field::ShapeTag),
];

/// One fixture of one body.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub body: Name,
    /// Of the body's name.
    pub place: Span,
    pub outline: Outline,
    /// None for a value that is no number.
    pub values: Vec<(Field, Option<i64>, Span)>,
}

struct Element {
    tag: String,
    /// Of all that is between its tags.
    inside: Span,
    children: Vec<Element>,
}

/// The error is the place and the cause of the damage.
pub fn fixtures(source: &Source, file: usize) -> Result<Vec<Fixture>, (Span, Message)> {
    let root = elements(source, file)?;
    let top = root.children.iter().find(|child| child.tag == "plist");
    let top = top.and_then(|plist| plist.children.first());
    let Some(bodies) = top.and_then(|top| top.get("bodies", source)) else {
        return Ok(Vec::new());
    };
    let mut all = Vec::new();
    for (name, body) in bodies.entries() {
        let fixtures = body.get("fixtures", source);
        for fixture in fixtures.into_iter().flat_map(|list| &list.children) {
            let mut values = Vec::new();
            for (key, field) in KEYS {
                if let Some(value) = fixture.get(key, source) {
                    let number = source.code(value.inside).trim().parse().ok();
                    values.push((field, number, value.inside));
                }
            }
            if let Some(flag) = body.get("is_dynamic", source) {
                let is_dynamic = flag.tag == "true";
                values.push((Field::Dynamic, Some(is_dynamic.into()), flag.inside));
            }
            let mut outline = Outline::Polygon;
            if let Some(circle) = fixture.get("circle", source) {
                let radius = circle.get("radius", source);
                outline = Outline::Circle(
                    radius.and_then(|radius| source.code(radius.inside).parse().ok()),
                );
            }
            all.push(Fixture {
                body: source.code(name.inside).into(),
                place: name.inside,
                outline,
                values,
            });
        }
    }
    Ok(all)
}

impl Element {
    /// The keys and values of a `dict`.
    fn entries(&self) -> impl Iterator<Item = (&Self, &Self)> {
        let pairs = self.children.chunks_exact(2);
        pairs.map(|pair| (&pair[0], &pair[1]))
    }

    fn get(&self, key: &str, source: &Source) -> Option<&Self> {
        let mut entries = self.entries();
        let (_, value) = entries.find(|(own, _)| source.code(own.inside) == key)?;
        Some(value)
    }
}

/// As the children of one element that stands for the file.
fn elements(source: &Source, file: usize) -> Result<Element, (Span, Message)> {
    let at = |start: usize| Span {
        file,
        start,
        end: start,
    };
    let damaged = |start, cause: Message| (at(start), msg!("code-gap-plist", cause = cause));
    let mut reader = Reader::from_str(&source.text);
    reader.expand_empty_elements(true);
    let mut current = Element {
        tag: String::new(),
        inside: at(0),
        children: Vec::new(),
    };
    let mut outer = Vec::new();
    loop {
        let before = reader.buffer_position();
        match reader.read_event() {
            Ok(Event::Start(_)) if outer.len() >= DEEPEST => {
                return Err((at(before), msg!("code-gap-too-deep", limit = DEEPEST)));
            }
            Ok(Event::Start(start)) => {
                let inner = Element {
                    tag: String::from_utf8_lossy(start.name().as_ref()).into_owned(),
                    inside: at(reader.buffer_position()),
                    children: Vec::new(),
                };
                outer.push(std::mem::replace(&mut current, inner));
            }
            Ok(Event::Text(text)) if current.children.is_empty() => {
                current.inside.end = current.inside.start + text.len();
            }
            Ok(Event::End(_)) => {
                if let Some(parent) = outer.pop() {
                    let finished = std::mem::replace(&mut current, parent);
                    current.children.push(finished);
                }
            }
            Ok(Event::Eof) if outer.is_empty() => return Ok(current),
            Ok(Event::Eof) => return Err(damaged(before, msg!("code-gap-cut-short"))),
            Ok(_) => {}
            Err(error) => {
                let cause = msg!("window-verbatim", text = error.to_string());
                return Err(damaged(before, cause));
            }
        }
    }
}
