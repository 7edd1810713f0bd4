//! Any part of a scene as a plain tree, without its defaults, which can be laid out as RON.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer, ser};

use super::names::{Mask, Names, mask_in};
use crate::rules::Group;

const WIDTH: usize = 116;
/// A part this short is never broken over lines, so it is kept as text, which takes far less
/// memory.
const SHORT: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Atom(String),
    Many(Many),
}

/// A struct, a tuple, a variant with content, a list or a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Many {
    /// The name of the struct, where it is one.
    pub type_name: &'static str,
    /// Written before the brackets.
    pub variant: &'static str,
    pub brackets: [char; 2],
    /// Each with its field's name or its key, which is empty in tuples and lists.
    pub parts: Vec<(String, Form)>,
}

pub struct Style {
    pub names: Names,
    /// Of each struct whose fields may be left out.
    pub defaults: Vec<Many>,
}

impl Form {
    pub fn of(value: &impl Serialize, style: &Style) -> Self {
        // Only a path that is not Unicode can fail.
        value
            .serialize(Former { style, mask: None })
            .unwrap_or_else(|_| Self::Atom("\"\"".into()))
    }

    fn compact(self) -> Self {
        let mut text = String::new();
        if matches!(self, Self::Many(_)) && self.write_flat(&mut text, SHORT) {
            Self::Atom(text)
        } else {
            self
        }
    }

    /// Appends this on one line. False, with the job half done, once `text` is longer than `limit`.
    fn write_flat(&self, text: &mut String, limit: usize) -> bool {
        match self {
            Self::Atom(atom) => text.push_str(atom),
            Self::Many(many) => {
                many.open(text);
                for (index, (key, part)) in many.parts.iter().enumerate() {
                    text.push_str(if index > 0 { ", " } else { "" });
                    write_key(key, text);
                    if !part.write_flat(text, limit) {
                        return false;
                    }
                }
                text.push(many.brackets[1]);
            }
        }
        text.len() <= limit
    }

    /// Appends this, with a line for each part of whatever does not fit on one.
    pub fn write(&self, text: &mut String, depth: usize) {
        let (start, line_start) = (text.len(), text.rfind('\n').map_or(0, |end| end + 1));
        let fits = self.write_flat(text, line_start + WIDTH);
        let Self::Many(many) = self else { return };
        if many.parts.is_empty() || (fits && depth > 0) {
            return;
        }
        text.truncate(start);
        many.open(text);
        for (key, part) in &many.parts {
            let _ = write!(text, "\n{:1$}", "", 4 * (depth + 1));
            write_key(key, text);
            part.write(text, depth + 1);
            text.push(',');
        }
        let _ = write!(text, "\n{:2$}{}", "", many.brackets[1], 4 * depth);
    }
}

fn write_key(key: &str, text: &mut String) {
    if !key.is_empty() {
        text.extend([key, ": "]);
    }
}

impl Many {
    fn open(&self, text: &mut String) {
        text.push_str(self.variant);
        text.push(self.brackets[0]);
    }
}

#[derive(Clone, Copy)]
struct Former<'a> {
    style: &'a Style,
    mask: Option<Mask>,
}

type Formed<T = Form> = Result<T, fmt::Error>;
type Name = &'static str;

impl<'a> Former<'a> {
    fn begin(self, type_name: Name, variant: Name, brackets: [char; 2]) -> Formed<Unfinished<'a>> {
        Ok(Unfinished {
            style: self.style,
            many: Many {
                type_name,
                variant,
                brackets,
                parts: Vec::new(),
            },
        })
    }
}

fn atom(text: impl ToString) -> Formed {
    Ok(Form::Atom(text.to_string()))
}

macro_rules! atoms {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Formed {
            atom(format!("{value:?}"))
        }
    )*};
}

impl<'a> Serializer for Former<'a> {
    type Ok = Form;
    type Error = fmt::Error;
    type SerializeSeq = Unfinished<'a>;
    type SerializeTuple = Unfinished<'a>;
    type SerializeTupleStruct = Unfinished<'a>;
    type SerializeTupleVariant = Unfinished<'a>;
    type SerializeMap = Unfinished<'a>;
    type SerializeStruct = Unfinished<'a>;
    type SerializeStructVariant = Unfinished<'a>;

    atoms!(serialize_bool(bool) serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_u8(u8)
        serialize_u16(u16) serialize_u64(u64) serialize_f32(f32) serialize_char(char) serialize_str(&str)
        serialize_bytes(&[u8]));

    fn serialize_f64(self, number: f64) -> Formed {
        atom(format!("{number:?}").trim_end_matches(".0"))
    }

    /// A scene's only `i64` is a group.
    fn serialize_i64(self, group: i64) -> Formed {
        self.style
            .names
            .of_group(Group(group))
            .map_or_else(|| atom(group), |name| self.serialize_str(name))
    }

    fn serialize_u32(self, number: u32) -> Formed {
        let Some(kind) = self.mask else {
            return atom(number);
        };
        self.style.names.of_mask(number, kind).map_or_else(
            || atom(format!("0x{number:X}")),
            |names| self.serialize_str(&names),
        )
    }

    fn serialize_none(self) -> Formed {
        atom("None")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Formed {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Formed {
        atom("()")
    }

    fn serialize_unit_struct(self, _: Name) -> Formed {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Formed {
        atom(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Formed {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Formed {
        Ok(Form::Many(
            match value.serialize(Self {
                mask: mask_in(variant),
                ..self
            })? {
                Form::Many(many) if !many.type_name.is_empty() => Many { variant, ..many },
                content => Many {
                    type_name: "",
                    variant,
                    brackets: ['(', ')'],
                    parts: vec![(String::new(), content)],
                },
            },
        ))
    }

    fn serialize_seq(self, _: Option<usize>) -> Formed<Unfinished<'a>> {
        self.begin("", "", ['[', ']'])
    }

    fn serialize_tuple(self, _: usize) -> Formed<Unfinished<'a>> {
        self.begin("", "", ['(', ')'])
    }

    fn serialize_tuple_struct(self, _: Name, length: usize) -> Formed<Unfinished<'a>> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Formed<Unfinished<'a>> {
        self.begin("", variant, ['(', ')'])
    }

    fn serialize_map(self, _: Option<usize>) -> Formed<Unfinished<'a>> {
        self.begin("", "", ['{', '}'])
    }

    fn serialize_struct(self, name: Name, _: usize) -> Formed<Unfinished<'a>> {
        self.begin(name, "", ['(', ')'])
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Formed<Unfinished<'a>> {
        self.begin("", variant, ['(', ')'])
    }
}

struct Unfinished<'a> {
    style: &'a Style,
    many: Many,
}

impl Unfinished<'_> {
    fn add(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> Formed<()> {
        let form = value.serialize(Former {
            style: self.style,
            mask: mask_in(key),
        })?;
        let (type_name, part) = (self.many.type_name, (key.to_owned(), form.compact()));
        // These say what the thing is, so they are worth their room.
        let is_telling = matches!(
            (type_name, key),
            ("Collider", "shape") | ("Joint", "kind") | ("Handler", "on")
        );
        let defaults = self
            .style
            .defaults
            .iter()
            .find(|known| known.type_name == type_name);
        if is_telling || !defaults.is_some_and(|defaults| defaults.parts.contains(&part)) {
            self.many.parts.push(part);
        }
        Ok(())
    }
}

macro_rules! compounds {
    ($($kind:ident::$method:ident($($key:ident)?))*) => {$(
        impl ser::$kind for Unfinished<'_> {
            type Ok = Form;
            type Error = fmt::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Formed<()> {
                self.add([$($key,)? ""][0], value)
            }

            fn end(self) -> Formed {
                Ok(Form::Many(self.many))
            }
        }
    )*};
}

compounds!(SerializeSeq::serialize_element() SerializeTuple::serialize_element()
    SerializeTupleStruct::serialize_field() SerializeTupleVariant::serialize_field()
    SerializeStruct::serialize_field(key) SerializeStructVariant::serialize_field(key));

impl ser::SerializeMap for Unfinished<'_> {
    type Ok = Form;
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Formed<()> {
        self.add("", key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Formed<()> {
        match self.many.parts.pop() {
            Some((_, Form::Atom(key))) => self.add(&key, value),
            _ => Err(fmt::Error),
        }
    }

    fn end(self) -> Formed {
        Ok(Form::Many(self.many))
    }
}
