//! Comparing one script's fields with what they were when they were last read.

use std::sync::Arc;

use rquickjs::{Ctx, Function, IntoJs, Object, Persistent, Result, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::properties::{Identity, Inert, Key, Keys, address_of, text_of};
use crate::{
    frame::{ComponentId, Frame, NodeId},
    script::running::{ChangedField, FieldValue, SeenAt},
};

/// Of one object. One that is used as a dictionary could have no end of them.
const MOST_FIELDS: usize = 128;
/// An object with more fields than this is named, and not looked into.
const MOST_PARTS: usize = 12;
const LONGEST_TEXT: usize = 80;
/// In bytes of a text, or in keys of an object.
const BULKY: usize = 1000;
/// Every component has these two from the engine.
const ENGINE_FIELDS: [&str; 2] = ["node", "hideFlags"];

/// A value in a form that is quick to compare, and keeps nothing of the game's alive.
#[derive(PartialEq)]
enum Reading {
    /// It has not been read yet, or only its parts are shown.
    Nothing,
    Undefined,
    Null,
    Flag(bool),
    /// As bits, so that NaN equals itself.
    Number(u64),
    Text(String),
    Node(NodeId),
    /// Any other object, by the address of its prototype.
    Instance(Option<usize>),
}

/// What is remembered of one field.
pub struct Slot {
    key: Key,
    /// None for a field that is never shown.
    name: Option<Arc<str>>,
    last: Reading,
    parts: Vec<Slot>,
    /// The address of the long text or the large table that it holds. Reading one costs in step
    /// with its size, so it is not read again until the field holds something else.
    bulky_at: Option<usize>,
    settled: Option<Settled>,
}

/// A value that always reads the same: a number, a flag, a text, or an object of the engine's.
/// While a field holds it, the field need not be compared.
struct Settled {
    identity: Identity,
    /// Keeps it alive, so that nothing else can get its address.
    _value: Persistent<Value<'static>>,
}

impl Slot {
    fn is_settled_on(&self, identity: impl FnOnce(Key) -> Option<Identity>) -> bool {
        match &self.settled {
            Some(settled) => identity(self.key) == Some(settled.identity),
            None => false,
        }
    }
}

/// The fields of a small object, with their values.
type Parts<'js> = SmallVec<[(Key, Value<'js>); 4]>;

/// The names that the interpreter knows, and those that are needed to tell what an object is.
pub struct Vocabulary {
    spellings: FxHashMap<Key, Arc<str>>,
    length: Key,
    size: Key,
    constructor: Key,
    name: Key,
    /// Symbols of the `cc` module. All engine objects have a fate, and only nodes have components.
    id: Key,
    fate: Key,
    components: Key,
    /// Of `Map` and `Set`, from before the game could replace them.
    size_getters: [Persistent<Function<'static>>; 2],
}

impl Vocabulary {
    /// `marks` is `ObjectMarks` of `assets/cc/src/native.ts`.
    pub fn new<'js>(ctx: &Ctx<'js>, marks: &Object<'js>) -> Result<Self> {
        let getter = |name: &str| {
            marks
                .get::<_, Function>(name)
                .map(|getter| Persistent::save(ctx, getter))
        };
        let word = |word: &str| word.into_js(ctx).map(|word| Key::of(&word));
        let symbol = |name: &str| marks.get::<_, Value>(name).map(|symbol| Key::of(&symbol));
        Ok(Self {
            spellings: FxHashMap::default(),
            length: word("length")?,
            size: word("size")?,
            constructor: word("constructor")?,
            name: word("name")?,
            id: symbol("id")?,
            fate: symbol("fate")?,
            components: symbol("parts")?,
            size_getters: [getter("sizeOfMap")?, getter("sizeOfSet")?],
        })
    }

    fn class_name(&self, object: &Value<'_>) -> Option<String> {
        let prototype = Inert::new(object)?.prototype()?;
        let class = Inert::new(&prototype)?.get(self.constructor)?;
        text_of(&Inert::new(&class)?.get(self.name)?)
    }
}

pub struct FieldReader<'a> {
    frame: &'a Frame,
    vocabulary: &'a mut Vocabulary,
    /// Each field that has changed, by name.
    changes: Vec<(Arc<str>, FieldValue)>,
}

impl<'a> FieldReader<'a> {
    pub fn new(frame: &'a Frame, vocabulary: &'a mut Vocabulary) -> Self {
        Self {
            frame,
            vocabulary,
            changes: Vec::new(),
        }
    }

    /// Those of the script that was read last.
    pub fn take_changes(
        &mut self,
        script: ComponentId,
        seen: SeenAt,
    ) -> impl Iterator<Item = ChangedField> {
        self.changes
            .drain(..)
            .map(move |(name, value)| ChangedField {
                script,
                name,
                value,
                seen,
            })
    }

    pub fn read_script(&mut self, script: &Value<'_>, slots: &mut Vec<Slot>) {
        if let Some(object) = Inert::new(script) {
            self.add_slots(script.ctx(), &object.keys(), None, slots);
            for slot in slots.iter_mut().filter(|slot| slot.name.is_some()) {
                if !slot.is_settled_on(|key| object.identity_of(key)) {
                    let value = object.get(slot.key);
                    self.compare(value.as_ref(), slot, true);
                    slot.settled = value.and_then(|value| self.settled(value));
                }
            }
        }
    }

    fn settled(&self, value: Value<'_>) -> Option<Settled> {
        if value.is_object() {
            Inert::new(&value)?.get(self.vocabulary.fate)?;
        }
        Some(Settled {
            identity: Identity::of(&value)?,
            _value: Persistent::save(&value.ctx().clone(), value),
        })
    }

    /// `owner` is the name of the field that they are parts of.
    fn add_slots(
        &mut self,
        ctx: &Ctx<'_>,
        keys: &[Key],
        owner: Option<&str>,
        slots: &mut Vec<Slot>,
    ) {
        for (place, &key) in keys.iter().enumerate().take(MOST_FIELDS) {
            // Nearly always, each is where it was the last time.
            let is_known = slots.get(place).is_some_and(|slot| slot.key == key)
                || slots.iter().any(|slot| slot.key == key);
            if is_known || slots.len() == MOST_FIELDS {
                continue;
            }
            let spelling = self.vocabulary.spellings.entry(key);
            let spelling = spelling.or_insert_with(|| key.keep_and_spell(ctx).into());
            let name = match owner {
                Some(owner) => Some(format!("{owner}.{spelling}").into()),
                None if ENGINE_FIELDS.contains(&&**spelling) => None,
                None => Some(spelling.clone()),
            };
            slots.push(Slot {
                key,
                name,
                last: Reading::Nothing,
                parts: Vec::new(),
                bulky_at: None,
                settled: None,
            });
        }
    }

    /// `value` is None for a field that is gone.
    fn compare(&mut self, value: Option<&Value<'_>>, slot: &mut Slot, looks_inside: bool) {
        if slot.bulky_at.is_some() && slot.bulky_at == value.and_then(address_of) {
            return;
        }
        slot.bulky_at = None;
        let has_parts = looks_inside && self.compare_parts(value, slot);
        let is_unseen = slot.last == Reading::Nothing;
        if is_unseen && (has_parts || value.is_none_or(Value::is_function)) {
            return;
        }
        let mut reading = value.map_or(Reading::Undefined, |value| self.reading_of(value));
        if let Reading::Text(text) = reading {
            if text.len() > BULKY {
                slot.bulky_at = value.and_then(address_of);
            }
            reading = Reading::Text(cut_short(text));
        }
        if reading != slot.last
            && let Some(name) = &slot.name
        {
            self.changes
                .push((name.clone(), self.shown(&reading, value)));
            slot.last = reading;
        }
    }

    /// Of a list its length, and of a small object of the game's its fields. Returns whether the
    /// value is one of those.
    fn compare_parts(&mut self, value: Option<&Value<'_>>, slot: &mut Slot) -> bool {
        let parts = value
            .map(|value| self.parts_of(value, slot))
            .unwrap_or_default();
        if let Some(value) = value
            && !parts.is_empty()
        {
            let keys: Keys = parts.iter().map(|(key, _)| *key).collect();
            self.add_slots(value.ctx(), &keys, slot.name.as_deref(), &mut slot.parts);
        }
        for part in &mut slot.parts {
            let found = parts.iter().find(|(key, _)| *key == part.key);
            let value = found.map(|(_, value)| value);
            if !part.is_settled_on(|_| Identity::of(value?)) {
                self.compare(value, part, false);
                part.settled = value.and_then(|value| self.settled(value.clone()));
            }
        }
        !parts.is_empty()
    }

    fn parts_of<'js>(&self, value: &Value<'js>, slot: &mut Slot) -> Parts<'js> {
        let vocabulary = &*self.vocabulary;
        let Some(object) = Inert::new(value) else {
            return Parts::new();
        };
        if value.is_function() || object.get(vocabulary.fate).is_some() {
            return Parts::new();
        }
        if let Some(size) = object.size_of_collection(&vocabulary.size_getters) {
            return smallvec![(vocabulary.size, size)];
        }
        // Listing the keys of a long list would be slow.
        let keys = if value.is_array() {
            smallvec![vocabulary.length]
        } else if object.is_typed_array() {
            Keys::new()
        } else {
            object.keys()
        };
        if keys.len() > BULKY {
            slot.bulky_at = address_of(value);
        }
        if keys.len() > MOST_PARTS {
            return Parts::new();
        }
        let with_value = |key: Key| Some((key, object.get(key)?));
        keys.into_iter().filter_map(with_value).collect()
    }

    fn reading_of(&self, value: &Value<'_>) -> Reading {
        if let Some(number) = value.as_number() {
            return Reading::Number(number.to_bits());
        }
        if let Some(flag) = value.as_bool() {
            return Reading::Flag(flag);
        }
        if value.is_null() {
            return Reading::Null;
        }
        if value.is_undefined() {
            return Reading::Undefined;
        }
        if let Some(text) = text_of(value) {
            return Reading::Text(text);
        }
        let Some(object) = Inert::new(value) else {
            return Reading::Instance(None);
        };
        if object.get(self.vocabulary.components).is_some()
            && let Some(id) = object.get(self.vocabulary.id).and_then(|id| id.as_number())
        {
            return Reading::Node(NodeId(id as u32));
        }
        Reading::Instance(object.prototype().as_ref().and_then(address_of))
    }

    fn shown(&self, reading: &Reading, value: Option<&Value<'_>>) -> FieldValue {
        let words = match reading {
            Reading::Flag(flag) => return FieldValue::Flag(*flag),
            Reading::Number(bits) => return FieldValue::Number(f64::from_bits(*bits)),
            Reading::Nothing | Reading::Undefined => "undefined".to_owned(),
            Reading::Null => "null".to_owned(),
            Reading::Text(text) => format!("{text:?}"),
            Reading::Node(id) if *id < self.frame.next_node() => {
                format!("Node {}", self.frame.node(*id).name)
            }
            Reading::Node(_) | Reading::Instance(_) => value
                .and_then(|value| self.vocabulary.class_name(value))
                .map_or_else(|| "{…}".to_owned(), cut_short),
        };
        FieldValue::Words(words.into())
    }
}

fn cut_short(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(LONGEST_TEXT) {
        text.truncate(end);
        text.push('…');
    }
    text
}

#[cfg(test)]
mod tests {
    use rquickjs::{Context, Runtime};

    use super::*;

    const SET_UP: &str = "
        globalThis.marks = { id: Symbol(), fate: Symbol(), parts: Symbol() };
        marks.sizeOfMap = Object.getOwnPropertyDescriptor(Map.prototype, 'size').get;
        marks.sizeOfSet = Object.getOwnPropertyDescriptor(Set.prototype, 'size').get;
        globalThis.Sprite = class Sprite { [marks.fate] = 'alive' };
        globalThis.Label = class Label { [marks.fate] = 'alive' };
        globalThis.script = { hp: 0, name: 'a', at: { x: 1 }, list: [], shown: new Sprite() };
        marks";

    /// Each is followed by a reading, with the number of changes that it must find.
    const STEPS: [(&str, usize); 15] = [
        ("", 5),
        ("", 0),
        ("script.hp = -0", 1),
        ("script.hp = false", 1),
        ("script.hp = NaN", 1),
        ("script.hp = NaN", 0),
        // The new text or object may well get the address of the one before.
        ("script.name = 'b'.repeat(3)", 1),
        ("script.name = null; script.name = 'c'.repeat(3)", 1),
        ("script.shown = null; script.shown = new Label()", 1),
        ("script.at.x = 2; script.list.push(1)", 2),
        ("script.at.y = 2", 1),
        ("script.at = 5", 3),
        ("script.at = { x: 2 }", 2),
        ("delete script.hp; script.late = 1", 2),
        ("Object.defineProperty(script, 'late', { get: () => 1 })", 1),
    ];

    fn unsettle(slots: &mut [Slot]) {
        for slot in slots {
            slot.settled = None;
            unsettle(&mut slot.parts);
        }
    }

    #[test]
    fn passing_over_settled_fields_finds_what_comparing_them_all_does() {
        Context::full(&Runtime::new().unwrap())
            .unwrap()
            .with(|ctx| {
                let marks: Object<'_> = ctx.eval(SET_UP).unwrap();
                let script: Value<'_> = ctx.eval("script").unwrap();
                let mut vocabulary = Vocabulary::new(&ctx, &marks).unwrap();
                let frame = Frame::default();
                let mut read = |slots: &mut Vec<Slot>| {
                    let mut reader = FieldReader::new(&frame, &mut vocabulary);
                    reader.read_script(&script, slots);
                    // As text, since NaN is not equal to itself.
                    Vec::from_iter(reader.changes.iter().map(|change| format!("{change:?}")))
                };
                let mut quick = Vec::new();
                let mut plain = Vec::new();
                for (code, count) in STEPS {
                    ctx.eval::<(), _>(code).unwrap();
                    unsettle(&mut plain);
                    let expected = read(&mut plain);
                    assert_eq!(read(&mut quick), expected, "{code}");
                    assert_eq!(expected.len(), count, "{code}: {expected:?}");
                }
            });
    }
}
