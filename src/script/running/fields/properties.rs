//! Reading an object's own properties without running any of the game's code. The safe interface
//! would call getters, and then looking would change the game.

use std::{mem::MaybeUninit, ptr, slice};

use rquickjs::{Ctx, Function, Object, Persistent, Value, function::This, qjs};
use smallvec::SmallVec;

/// The interpreter's number for a property's name. It is good for as long as the name is in use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(qjs::JSAtom);

/// Most objects have few.
pub type Keys = SmallVec<[Key; 16]>;

/// What tells a value from all others, for as long as it lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Identity {
    tag: i32,
    bits: u64,
}

impl Identity {
    /// None for the rare types, such as a symbol.
    pub fn of(value: &Value<'_>) -> Option<Self> {
        Self::of_raw(value.as_raw())
    }

    fn of_raw(value: qjs::JSValue) -> Option<Self> {
        // SAFETY: these only read the bits of the value, as its tag says.
        unsafe {
            let tag = qjs::JS_VALUE_GET_NORM_TAG(value);
            let bits = match tag {
                qjs::JS_TAG_NULL | qjs::JS_TAG_UNDEFINED => 0,
                qjs::JS_TAG_INT | qjs::JS_TAG_BOOL => qjs::JS_VALUE_GET_INT(value) as u64,
                qjs::JS_TAG_FLOAT64 => qjs::JS_VALUE_GET_FLOAT64(value).to_bits(),
                qjs::JS_TAG_STRING | qjs::JS_TAG_OBJECT => qjs::JS_VALUE_GET_PTR(value) as u64,
                _ => return None,
            };
            Some(Self { tag, bits })
        }
    }
}

/// Only running out of memory can make these calls throw, which must not reach the game.
fn drop_exception(ctx: &Ctx<'_>) {
    ctx.catch();
}

impl Key {
    /// Of a string or a symbol. It stays good for the rest of the run.
    pub fn of(name: &Value<'_>) -> Self {
        // SAFETY: the value is alive, and of this context.
        Self(unsafe { qjs::JS_ValueToAtom(name.ctx().as_raw().as_ptr(), name.as_raw()) })
    }

    /// Also makes the key good for the rest of the run.
    pub fn keep_and_spell(self, ctx: &Ctx<'_>) -> String {
        let raw = ctx.as_raw().as_ptr();
        // SAFETY: the key is good, and the new string is ours to free.
        let name = unsafe {
            qjs::JS_DupAtom(raw, self.0);
            Value::from_raw(ctx.clone(), qjs::JS_AtomToString(raw, self.0))
        };
        text_of(&name).unwrap_or_default()
    }
}

/// None unless it is a well-formed string.
pub fn text_of(value: &Value<'_>) -> Option<String> {
    let text = value.as_string()?.to_string().ok();
    if text.is_none() {
        drop_exception(value.ctx());
    }
    text
}

/// An object that is no proxy, so that nothing runs when it is looked into.
pub struct Inert<'a, 'js>(&'a Object<'js>);

impl<'a, 'js> Inert<'a, 'js> {
    pub fn new(value: &'a Value<'js>) -> Option<Self> {
        if value.is_proxy() {
            return None;
        }
        value.as_object().map(Self)
    }

    /// What `Object.keys` would list. They are good until the game's code next runs.
    pub fn keys(&self) -> Keys {
        let ctx = self.0.ctx();
        let raw = ctx.as_raw().as_ptr();
        let flags = (qjs::JS_GPN_STRING_MASK | qjs::JS_GPN_ENUM_ONLY) as _;
        let mut table = ptr::null_mut();
        let mut length = 0;
        // SAFETY: on success the table has `length` entries, and it is freed after they are read.
        unsafe {
            if qjs::JS_GetOwnPropertyNames(raw, &mut table, &mut length, self.0.as_raw(), flags) < 0
            {
                drop_exception(ctx);
                return Keys::new();
            }
            let entries = slice::from_raw_parts(table, length as usize);
            let keys = entries.iter().map(|entry| Key(entry.atom)).collect();
            qjs::JS_FreePropertyEnum(raw, table, length);
            keys
        }
    }

    /// None if it has no such property of its own, or that is a getter.
    pub fn get(&self, key: Key) -> Option<Value<'js>> {
        let value = self.get_raw(key)?;
        // SAFETY: it is ours to free.
        Some(unsafe { Value::from_raw(self.0.ctx().clone(), value) })
    }

    /// Of what [`Self::get`] would give.
    pub fn identity_of(&self, key: Key) -> Option<Identity> {
        let value = self.get_raw(key)?;
        let identity = Identity::of_raw(value);
        // SAFETY: it is ours to free.
        unsafe { qjs::JS_FreeValue(self.0.ctx().as_raw().as_ptr(), value) };
        identity
    }

    /// The caller must free it.
    fn get_raw(&self, key: Key) -> Option<qjs::JSValue> {
        let ctx = self.0.ctx();
        let raw = ctx.as_raw().as_ptr();
        let mut descriptor = MaybeUninit::uninit();
        // SAFETY: a result above 0 means that the descriptor is filled in. Either its value or its
        // two accessors are ours to free, and the rest is undefined.
        unsafe {
            let found =
                qjs::JS_GetOwnProperty(raw, descriptor.as_mut_ptr(), self.0.as_raw(), key.0);
            if found < 0 {
                drop_exception(ctx);
            }
            if found <= 0 {
                return None;
            }
            let descriptor = descriptor.assume_init();
            if descriptor.flags as u32 & qjs::JS_PROP_GETSET == 0 {
                return Some(descriptor.value);
            }
            qjs::JS_FreeValue(raw, descriptor.getter);
            qjs::JS_FreeValue(raw, descriptor.setter);
            None
        }
    }

    pub fn is_typed_array(&self) -> bool {
        // SAFETY: this only reads the object's class.
        unsafe { qjs::JS_GetTypedArrayType(self.0.as_raw()) >= 0 }
    }

    /// Of a `Map` or a `Set`. `size_getters` are the interpreter's own, for those two.
    pub fn size_of_collection(
        &self,
        size_getters: &[Persistent<Function<'static>>; 2],
    ) -> Option<Value<'js>> {
        let [of_map, of_set] = size_getters;
        // SAFETY: these only read the object's class.
        let getter = if unsafe { qjs::JS_IsMap(self.0.as_raw()) } {
            of_map
        } else if unsafe { qjs::JS_IsSet(self.0.as_raw()) } {
            of_set
        } else {
            return None;
        };
        let getter = getter.clone().restore(self.0.ctx()).ok()?;
        let size = getter.call((This(self.0.clone()),)).ok();
        if size.is_none() {
            drop_exception(self.0.ctx());
        }
        size
    }

    pub fn prototype(&self) -> Option<Value<'js>> {
        self.0.get_prototype().map(Object::into_value)
    }
}

/// The same for the same object or string, for as long as that lives. Other values have none.
pub fn address_of(value: &Value<'_>) -> Option<usize> {
    if !value.is_object() && !value.is_string() {
        return None;
    }
    // SAFETY: this only reads the bits of the value.
    Some(unsafe { qjs::JS_VALUE_GET_PTR(value.as_raw()) as usize })
}
