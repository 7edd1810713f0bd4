//! A layer between RON and the scene's derived `Deserialize`. It turns names into numbers, refuses
//! numbers that are not finite, and can stop at a given value, which is how a fault found later
//! gets its line and column.

use std::{
    cell::{Cell, OnceCell},
    fmt,
};

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, IgnoredAny, IntoDeserializer, MapAccess,
    SeqAccess, VariantAccess, Visitor,
};

use super::names::{Names, mask_in};
use crate::{
    message::Message,
    rules::Group,
    scene::{Value, check::Step, limits},
};

/// For counting memory: a list starts with room for this many items.
const SMALLEST_LIST_ITEMS: usize = 4;

/// What one pass over a file shares.
#[derive(Default)]
pub struct ReadPass<'a> {
    /// None while the names themselves are being read. Any name will then do.
    pub names: Option<&'a Names>,
    /// Fields of the outermost struct to pass over.
    pub skipped: &'a [&'a str],
    /// Why we stopped the pass, since serde's errors carry only a string.
    pub refusal: OnceCell<Message>,
    pub spent_bytes: Cell<usize>,
}

/// What is known about the value that is being read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pass: &'a ReadPass<'a>,
    /// The steps that remain to the value to stop at. None when it is not below this place.
    stop: Option<&'a [Step]>,
    is_top: bool,
    /// Whether a `u32` here is a mask, which may be spelled with names.
    is_mask: bool,
}

impl<'a> Context<'a> {
    pub fn top(pass: &'a ReadPass<'a>, stop: Option<&'a [Step]>) -> Self {
        Self {
            pass,
            stop,
            is_top: true,
            is_mask: false,
        }
    }

    pub fn around<T>(self, inner: T) -> WithContext<'a, T> {
        WithContext {
            inner,
            context: self,
        }
    }

    /// The context of a part of this value. `is_step` says whether a step leads to that part.
    fn below(self, is_step: impl Fn(&Step) -> bool) -> Self {
        let stop = match self.stop {
            Some([step, rest @ ..]) if is_step(step) => Some(rest),
            _ => None,
        };
        Self {
            stop,
            is_top: false,
            is_mask: false,
            ..self
        }
    }

    /// A few characters can ask for a large struct, so the file's size does not bound the memory.
    fn spend<E: Error>(self, bytes: usize) -> Result<(), E> {
        self.pass.spent_bytes.update(|spent| spent + bytes);
        if self.pass.spent_bytes.get() > limits::MEMORY_BYTES {
            return Err(self.refuse(limits::too_much_memory()));
        }
        Ok(())
    }

    fn refuse<E: Error>(self, why: Message) -> E {
        self.pass.refusal.get_or_init(|| why);
        E::custom("refused")
    }
}

/// Wraps each of serde's parts (deserializer, visitor, seed, variant) so that the context is handed
/// down.
pub struct WithContext<'a, T> {
    inner: T,
    context: Context<'a>,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for WithContext<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<S::Value, D::Error> {
        if self.context.stop.is_some_and(<[Step]>::is_empty) {
            return Err(D::Error::custom("stopped"));
        }
        self.inner.deserialize(self.context.around(source))
    }
}

/// Writes the methods that only pass the call on: with the visitor as it is, or wrapped so that
/// the values inside get the context too.
macro_rules! forward {
    (as_is: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method(visitor)
        }
    )*};
    (wrapped: $($method:ident($($name:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(
            self,
            $($name: $type,)*
            visitor: V,
        ) -> Result<V::Value, D::Error> {
            self.inner.$method($($name,)* self.context.around(visitor))
        }
    )*};
}

type StaticNames = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for WithContext<'_, D> {
    type Error = D::Error;

    forward!(as_is:
        deserialize_any deserialize_ignored_any deserialize_identifier deserialize_bool
        deserialize_unit deserialize_i8 deserialize_i16 deserialize_i32 deserialize_u8
        deserialize_u16 deserialize_u64 deserialize_f32 deserialize_char deserialize_str
        deserialize_string deserialize_bytes deserialize_byte_buf
    );
    forward!(wrapped:
        deserialize_f64() deserialize_option() deserialize_seq() deserialize_map()
        deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_enum(name: &'static str, variants: StaticNames)
    );

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: StaticNames,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner
            .deserialize_struct(name, fields, StructVisitor(self.context.around(visitor)))
    }

    /// A scene's only `i64` is a group.
    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        let context = Context {
            is_mask: false,
            ..self.context
        };
        let group = self.inner.deserialize_any(NameOrNumber { context })?;
        visitor.visit_i64(group)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        if !self.context.is_mask {
            return self.inner.deserialize_u32(visitor);
        }
        let context = self.context;
        match self.inner.deserialize_any(NameOrNumber { context })? {
            // Any 32 bits, written signed or unsigned.
            mask @ -0x8000_0000..=0xFFFF_FFFF => visitor.visit_u32(mask as u32),
            _ => Err(self.context.refuse(msg!("scene-mask-too-wide"))),
        }
    }
}

/// Reads a group or a mask.
struct NameOrNumber<'a> {
    context: Context<'a>,
}

impl Visitor<'_> for NameOrNumber<'_> {
    type Value = i64;

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str("a name in quotes or a whole number")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<i64, E> {
        Ok(number)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<i64, E> {
        number
            .try_into()
            .map_err(|_| self.context.refuse(msg!("scene-mask-too-wide")))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<i64, E> {
        let number = match self.context.pass.names {
            None => Ok(0),
            Some(names) if self.context.is_mask => names.mask(name).map(i64::from),
            Some(names) => names.group(name).map(|Group(group)| group),
        };
        number.map_err(|why| self.context.refuse(why))
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for WithContext<'_, V> {
    type Value = V::Value;

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(to)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<V::Value, E> {
        if number.is_finite() {
            self.inner.visit_f64(number)
        } else {
            Err(self.context.refuse(msg!("file-not-finite")))
        }
    }

    fn visit_none<E: Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.context.around(source))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        self.inner.visit_seq(Items {
            items,
            context: self.context,
            next: 0,
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        self.context
            .spend(limits::SMALLEST_MAP_ENTRIES * size_of::<(String, Value)>())?;
        // No trail leads into a map.
        let context = self.context.below(|_| false);
        self.inner.visit_map(context.around(entries))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.context.around(choice))
    }
}

struct Items<'a, A> {
    items: A,
    context: Context<'a>,
    next: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let context = self.context.below(|step| *step == Step::Item(self.next));
        self.next += 1;
        let item = self.items.next_element_seed(context.around(seed))?;
        let item_bytes = item.as_ref().map_or(0, size_of_val);
        let room = if self.next == 1 {
            SMALLEST_LIST_ITEMS
        } else {
            1
        };
        context.spend(item_bytes * room)?;
        Ok(item)
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithContext<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        // A map's nodes may be only half full.
        self.context.spend(2 * size_of::<(String, S::Value)>())?;
        self.inner.next_value_seed(self.context.around(seed))
    }
}

/// The name of a field or a variant.
struct Identifier;

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<String, D::Error> {
        source.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Identifier {
    type Value = String;

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str("a name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<String, E> {
        Ok(name.to_owned())
    }
}

/// RON hands over a struct as a map. This tells the two apart, so that fields' names are seen.
struct StructVisitor<'a, V>(WithContext<'a, V>);

impl<'de, V: Visitor<'de>> Visitor<'de> for StructVisitor<'_, V> {
    type Value = V::Value;

    fn expecting(&self, to: &mut fmt::Formatter) -> fmt::Result {
        self.0.inner.expecting(to)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.0.inner.visit_map(Fields {
            fields,
            owner: self.0.context,
            current: self.0.context,
        })
    }
}

struct Fields<'a, A> {
    fields: A,
    /// Of the struct.
    owner: Context<'a>,
    /// Of the field whose name was read last.
    current: Context<'a>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Fields<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        while let Some(name) = self.fields.next_key_seed(Identifier)? {
            if self.owner.is_top && self.owner.pass.skipped.contains(&name.as_str()) {
                self.fields.next_value::<IgnoredAny>()?;
                continue;
            }
            let context = self
                .owner
                .below(|step| matches!(step, Step::Field(field) if *field == name));
            self.current = Context {
                is_mask: mask_in(&name).is_some(),
                ..context
            };
            return seed.deserialize(name.into_deserializer()).map(Some);
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.fields.next_value_seed(self.current.around(seed))
    }
}

impl<'de, 'a, A: EnumAccess<'de>> EnumAccess<'de> for WithContext<'a, A> {
    type Error = A::Error;
    type Variant = WithContext<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, content) = self.inner.variant_seed(Identifier)?;
        let context = Context {
            is_mask: mask_in(&name).is_some(),
            ..self.context
        };
        Ok((
            seed.deserialize(name.into_deserializer())?,
            context.around(content),
        ))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for WithContext<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.context.around(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.inner
            .tuple_variant(length, self.context.around(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: StaticNames,
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        self.inner
            .struct_variant(fields, StructVisitor(self.context.around(visitor)))
    }
}
