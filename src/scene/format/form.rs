//! Any part of a scene as a plain tree, without its defaults, which can be laid out as RON.

use std::fmt;

use serde::{Serialize, Serializer, ser};

use super::names::{MaskUse, Names, mask_in};
use crate::rules::Group;

const WIDTH: usize = 116;
const INDENT: &str = "    ";
/// A part this short is never broken over lines, so it is kept as text, which takes far less
/// memory.
const SHORT: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum RonValue {
    Atom(String),
    Compound(Compound),
}

/// A struct, a tuple, a variant with content, a list or a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Compound {
    /// The name of the struct, where it is one.
    pub type_name: &'static str,
    /// Written before the brackets.
    pub variant: &'static str,
    pub brackets: [char; 2],
    /// Each with its field's name or its key, which is empty in tuples and lists.
    pub parts: Vec<(String, RonValue)>,
}

pub struct Style {
    pub names: Names,
    /// Of each struct whose fields may be left out.
    pub defaults: Vec<Compound>,
}

impl RonValue {
    pub fn of(value: &impl Serialize, style: &Style) -> Self {
        // Only a path that is not Unicode can fail.
        value
            .serialize(RonSerializer { style, mask: None })
            .unwrap_or_else(|_| Self::Atom("\"\"".into()))
    }

    fn compact(self) -> Self {
        let mut text = String::new();
        if matches!(self, Self::Compound(_)) && self.write_flat(&mut text, SHORT) {
            Self::Atom(text)
        } else {
            self
        }
    }

    /// Appends this on one line. False, with the job half done, once `text` is longer than `limit`.
    fn write_flat(&self, text: &mut String, limit: usize) -> bool {
        match self {
            Self::Atom(atom) => text.push_str(atom),
            Self::Compound(compound) => {
                compound.open(text);
                for (index, (key, part)) in compound.parts.iter().enumerate() {
                    if index > 0 {
                        text.push_str(", ");
                    }
                    write_key(key, text);
                    if !part.write_flat(text, limit) {
                        return false;
                    }
                }
                compound.close(text);
            }
        }
        text.len() <= limit
    }

    /// Appends this, with a line for each part of whatever does not fit on one.
    pub fn write(&self, text: &mut String, depth: usize) {
        let start = text.len();
        let line_start = text.rfind('\n').map_or(0, |end| end + 1);
        // It is tried on one line first, and taken back if it does not fit.
        let fits = self.write_flat(text, line_start + WIDTH);
        let Self::Compound(compound) = self else {
            return;
        };
        if compound.parts.is_empty() || (fits && depth > 0) {
            return;
        }
        text.truncate(start);
        compound.open(text);
        for (key, part) in &compound.parts {
            start_line(text, depth + 1);
            write_key(key, text);
            part.write(text, depth + 1);
            text.push(',');
        }
        start_line(text, depth);
        compound.close(text);
    }
}

fn start_line(text: &mut String, depth: usize) {
    text.push('\n');
    for _ in 0..depth {
        text.push_str(INDENT);
    }
}

fn write_key(key: &str, text: &mut String) {
    if !key.is_empty() {
        text.extend([key, ": "]);
    }
}

impl Compound {
    fn open(&self, text: &mut String) {
        text.push_str(self.variant);
        text.push(self.brackets[0]);
    }

    fn close(&self, text: &mut String) {
        text.push(self.brackets[1]);
    }
}

#[derive(Clone, Copy)]
struct RonSerializer<'a> {
    style: &'a Style,
    /// Set if a `u32` here is a mask, which is spelled with names.
    mask: Option<MaskUse>,
}

type Serialized<T = RonValue> = Result<T, fmt::Error>;
type Name = &'static str;

impl<'a> RonSerializer<'a> {
    fn begin(
        self,
        type_name: Name,
        variant: Name,
        brackets: [char; 2],
    ) -> Serialized<CompoundSerializer<'a>> {
        Ok(CompoundSerializer {
            style: self.style,
            compound: Compound {
                type_name,
                variant,
                brackets,
                parts: Vec::new(),
            },
        })
    }
}

fn atom(text: impl ToString) -> Serialized {
    Ok(RonValue::Atom(text.to_string()))
}

macro_rules! atoms {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Serialized {
            atom(format!("{value:?}"))
        }
    )*};
}

impl<'a> Serializer for RonSerializer<'a> {
    type Ok = RonValue;
    type Error = fmt::Error;
    type SerializeSeq = CompoundSerializer<'a>;
    type SerializeTuple = CompoundSerializer<'a>;
    type SerializeTupleStruct = CompoundSerializer<'a>;
    type SerializeTupleVariant = CompoundSerializer<'a>;
    type SerializeMap = CompoundSerializer<'a>;
    type SerializeStruct = CompoundSerializer<'a>;
    type SerializeStructVariant = CompoundSerializer<'a>;

    atoms!(
        serialize_bool(bool) serialize_i8(i8) serialize_i16(i16) serialize_i32(i32)
        serialize_u8(u8) serialize_u16(u16) serialize_u64(u64) serialize_f32(f32)
        serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
    );

    fn serialize_f64(self, number: f64) -> Serialized {
        atom(format!("{number:?}").trim_end_matches(".0"))
    }

    /// A scene's only `i64` is a group.
    fn serialize_i64(self, group: i64) -> Serialized {
        match self.style.names.of_group(Group(group)) {
            Some(name) => self.serialize_str(name),
            None => atom(group),
        }
    }

    fn serialize_u32(self, number: u32) -> Serialized {
        let Some(kind) = self.mask else {
            return atom(number);
        };
        match self.style.names.of_mask(number, kind) {
            Some(names) => self.serialize_str(&names),
            None => atom(format!("0x{number:X}")),
        }
    }

    fn serialize_none(self) -> Serialized {
        atom("None")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Serialized {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Serialized {
        atom("()")
    }

    fn serialize_unit_struct(self, _: Name) -> Serialized {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Serialized {
        atom(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Serialized {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Serialized {
        let mask = mask_in(variant);
        let compound = match value.serialize(Self { mask, ..self })? {
            // A struct shares the variant's brackets: `Body(..)`, and not `Body((..))`.
            RonValue::Compound(fields) if !fields.type_name.is_empty() => {
                Compound { variant, ..fields }
            }
            content => Compound {
                type_name: "",
                variant,
                brackets: ['(', ')'],
                parts: vec![(String::new(), content)],
            },
        };
        Ok(RonValue::Compound(compound))
    }

    fn serialize_seq(self, _: Option<usize>) -> Serialized<CompoundSerializer<'a>> {
        self.begin("", "", ['[', ']'])
    }

    fn serialize_tuple(self, _: usize) -> Serialized<CompoundSerializer<'a>> {
        self.begin("", "", ['(', ')'])
    }

    fn serialize_tuple_struct(self, _: Name, length: usize) -> Serialized<CompoundSerializer<'a>> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Serialized<CompoundSerializer<'a>> {
        self.begin("", variant, ['(', ')'])
    }

    fn serialize_map(self, _: Option<usize>) -> Serialized<CompoundSerializer<'a>> {
        self.begin("", "", ['{', '}'])
    }

    fn serialize_struct(self, name: Name, _: usize) -> Serialized<CompoundSerializer<'a>> {
        self.begin(name, "", ['(', ')'])
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Serialized<CompoundSerializer<'a>> {
        self.begin("", variant, ['(', ')'])
    }
}

struct CompoundSerializer<'a> {
    style: &'a Style,
    compound: Compound,
}

impl CompoundSerializer<'_> {
    /// Adds a part, unless it is a field that has its default.
    fn add(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> Serialized<()> {
        let form = value.serialize(RonSerializer {
            style: self.style,
            mask: mask_in(key),
        })?;
        let type_name = self.compound.type_name;
        let part = (key.to_owned(), form.compact());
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
            self.compound.parts.push(part);
        }
        Ok(())
    }
}

/// Serde has a trait for each kind of compound. They differ only in whether parts have names.
macro_rules! compound {
    ($kind:ident::$method:ident) => {
        impl ser::$kind for CompoundSerializer<'_> {
            type Ok = RonValue;
            type Error = fmt::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Serialized<()> {
                self.add("", value)
            }

            fn end(self) -> Serialized {
                Ok(RonValue::Compound(self.compound))
            }
        }
    };
    ($kind:ident with names) => {
        impl ser::$kind for CompoundSerializer<'_> {
            type Ok = RonValue;
            type Error = fmt::Error;

            fn serialize_field<T>(&mut self, key: Name, value: &T) -> Serialized<()>
            where
                T: Serialize + ?Sized,
            {
                self.add(key, value)
            }

            fn end(self) -> Serialized {
                Ok(RonValue::Compound(self.compound))
            }
        }
    };
}

compound!(SerializeSeq::serialize_element);
compound!(SerializeTuple::serialize_element);
compound!(SerializeTupleStruct::serialize_field);
compound!(SerializeTupleVariant::serialize_field);
compound!(SerializeStruct with names);
compound!(SerializeStructVariant with names);

impl ser::SerializeMap for CompoundSerializer<'_> {
    type Ok = RonValue;
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Serialized<()> {
        self.add("", key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Serialized<()> {
        // The key was parked as the last part.
        match self.compound.parts.pop() {
            Some((_, RonValue::Atom(key))) => self.add(&key, value),
            _ => Err(fmt::Error),
        }
    }

    fn end(self) -> Serialized {
        Ok(RonValue::Compound(self.compound))
    }
}
