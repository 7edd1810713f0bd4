//! The JSON of a scene or a prefab into [`Saved`] values.

use std::{collections::HashSet, fmt, sync::Arc};

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{
    graph::{Id, Object, Saved, in_file},
    json,
};
use crate::{message::Message, scene::limits};

/// The whole text as one value, and how many values that is made of.
pub fn read_saved(text: &str, file: &str) -> Result<(Saved, usize), Message> {
    let mut reader = SavedReader::default();
    let mut source = serde_json::Deserializer::from_str(text);
    let saved = (&mut reader).deserialize(&mut source);
    if reader.weight > limits::VALUES {
        return Err(in_file(
            file,
            msg!("file-too-many-values", limit = limits::VALUES),
        ));
    }
    let explain = |error| json::explain(&error, text, file);
    let saved = saved.map_err(explain)?;
    source.end().map_err(explain)?;
    Ok((saved, reader.weight))
}

/// Builds `Saved` values, which are far smaller than serde_json's, and stops at the limit.
#[derive(Default)]
struct SavedReader {
    weight: usize,
    /// Each text is kept once, and shared.
    texts: HashSet<Arc<str>>,
}

impl<'de> DeserializeSeed<'de> for &mut SavedReader {
    type Value = Saved;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Saved, D::Error> {
        self.weight += 1;
        if self.weight > limits::VALUES {
            Err(D::Error::custom("too many values"))
        } else {
            source.deserialize_any(self)
        }
    }
}

impl<'de> Visitor<'de> for &mut SavedReader {
    type Value = Saved;

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Saved, E> {
        Ok(Saved::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Saved, E> {
        Ok(Saved::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Saved, E> {
        Ok(Saved::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Saved, E> {
        Ok(Saved::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Saved, E> {
        Ok(Saved::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Saved, E> {
        if let Some(known) = self.texts.get(text) {
            return Ok(Saved::Text(known.clone()));
        }
        let text = Arc::<str>::from(text);
        self.texts.insert(text.clone());
        Ok(Saved::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Saved, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(&mut *self)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Saved::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Saved, A::Error> {
        let mut object = Object::default();
        while let Some(Saved::Text(key)) = source.next_key_seed(&mut *self)? {
            // Reading the key counted it, but it is not a value.
            self.weight -= 1;
            object.0.push((key, source.next_value_seed(&mut *self)?));
        }
        object.0.shrink_to_fit();
        if let Some(id) = object.get("__id__") {
            return match *id {
                Saved::Number(id) if id >= 0.0 && id.fract() == 0.0 => Ok(Saved::Link(id as Id)),
                _ => Err(A::Error::custom(
                    "an __id__ must be a whole number, 0 or more",
                )),
            };
        }
        if let Some(Saved::Text(uuid)) = object.get("__uuid__") {
            return Ok(Saved::Asset(uuid.clone()));
        }
        Ok(Saved::Object(object))
    }
}
