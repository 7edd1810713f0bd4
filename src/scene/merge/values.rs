//! Three states of one value made into one, field by field and item by item.

use std::mem::discriminant;

use glam::DVec2 as Vec2;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::scene::{Component, Handler, MaskKind, Node, Prefab, Probe, matching::pair_up};

/// A position or an angle that the user has typed into Creator comes back this close.
const TYPING_TOLERANCE: f64 = 1e-3;

/// Settles what both sides have changed, and notes that it had to.
#[derive(Default)]
pub struct ThreeWay {
    pub prefers_ours: bool,
    pub has_clashed: bool,
}

/// The answer, unless the two sides made different changes.
fn one_sided<'a, T: PartialEq + ?Sized>(base: &T, ours: &'a T, theirs: &'a T) -> Option<&'a T> {
    if ours == base || ours == theirs {
        Some(theirs)
    } else if theirs == base {
        Some(ours)
    } else {
        None
    }
}

impl ThreeWay {
    pub(super) fn clash<T>(&mut self, ours: T, theirs: T) -> T {
        self.has_clashed = true;
        if self.prefers_ours { ours } else { theirs }
    }

    pub(super) fn whole<T: Clone + PartialEq>(&mut self, base: &T, ours: &T, theirs: &T) -> T {
        match one_sided(base, ours, theirs) {
            Some(whole) => whole.clone(),
            None => self.clash(ours, theirs).clone(),
        }
    }

    fn vector(&mut self, base: Vec2, ours: Vec2, theirs: Vec2) -> Vec2 {
        if theirs != base && ours.abs_diff_eq(theirs, TYPING_TOLERANCE) {
            return theirs;
        }
        self.whole(&base, &ours, &theirs)
    }

    fn number(&mut self, base: f64, ours: f64, theirs: f64) -> f64 {
        if theirs != base && (ours - theirs).abs() <= TYPING_TOLERANCE {
            return theirs;
        }
        self.whole(&base, &ours, &theirs)
    }

    /// Field by field, as deep as fields have names. A list or a vector is one value.
    pub fn fields<T>(&mut self, base: &T, ours: &T, theirs: &T) -> T
    where
        T: Clone + PartialEq + Serialize + DeserializeOwned,
    {
        if let Some(whole) = one_sided(base, ours, theirs) {
            return whole.clone();
        }
        match self.through_json(base, ours, theirs) {
            Ok(merged) => merged,
            Err(_) => self.clash(ours, theirs).clone(),
        }
    }

    /// JSON is a way to go through the fields of any type.
    fn through_json<T>(&mut self, base: &T, ours: &T, theirs: &T) -> serde_json::Result<T>
    where
        T: Serialize + DeserializeOwned,
    {
        let base = serde_json::to_value(base)?;
        let ours = serde_json::to_value(ours)?;
        let theirs = serde_json::to_value(theirs)?;
        serde_json::from_value(self.json(&base, &ours, &theirs))
    }

    fn json(&mut self, base: &Value, ours: &Value, theirs: &Value) -> Value {
        let (Value::Object(base_fields), Value::Object(our_fields), Value::Object(their_fields)) =
            (base, ours, theirs)
        else {
            return self.whole(base, ours, theirs);
        };
        if variant_of(our_fields) != variant_of(their_fields) {
            return self.whole(base, ours, theirs);
        }
        let only_ours = our_fields
            .keys()
            .filter(|name| !their_fields.contains_key(*name));
        let mut merged = Map::new();
        for name in their_fields.keys().chain(only_ours) {
            let sides = [base_fields, our_fields, their_fields].map(|fields| fields.get(name));
            let field = match sides {
                [Some(base), Some(ours), Some(theirs)] => Some(self.json(base, ours, theirs)),
                [base, ours, theirs] => self.whole(&base, &ours, &theirs).cloned(),
            };
            if let Some(field) = field {
                merged.insert(name.clone(), field);
            }
        }
        Value::Object(merged)
    }

    /// Children are known by their names here. A scene's own nodes go through `tree` instead.
    pub fn node(&mut self, base: &Node, ours: &Node, theirs: &Node) -> Node {
        Node {
            name: self.whole(&base.name, &ours.name, &theirs.name),
            active: self.whole(&base.active, &ours.active, &theirs.active),
            position: self.vector(base.position, ours.position, theirs.position),
            angle: self.number(base.angle, ours.angle, theirs.angle),
            scale: self.vector(base.scale, ours.scale, theirs.scale),
            tilt: self.vector(base.tilt, ours.tilt, theirs.tilt),
            z: self.number(base.z, ours.z, theirs.z),
            scale_z: self.number(base.scale_z, ours.scale_z, theirs.scale_z),
            layer: self.whole(&base.layer, &ours.layer, &theirs.layer),
            prefab: self.whole(&base.prefab, &ours.prefab, &theirs.prefab),
            components: self.list(&base.components, &ours.components, &theirs.components),
            children: self.list(&base.children, &ours.children, &theirs.children),
            identity: theirs.identity,
        }
    }

    /// The order is the file's, and what only we have comes last.
    pub fn list<T: ListItem>(&mut self, base: &[T], ours: &[T], theirs: &[T]) -> Vec<T> {
        if let Some(whole) = one_sided(base, ours, theirs) {
            return whole.to_vec();
        }
        let our_origins = origins_in(base, ours);
        let mut unmet_of_ours = Vec::from_iter(our_origins.into_iter().zip(ours));
        let mut merged = Vec::new();
        for (origin, their_item) in origins_in(base, theirs).into_iter().zip(theirs) {
            let is_same = |(our_origin, our_item): &(Option<usize>, &T)| {
                *our_origin == origin && (origin.is_some() || our_item.is_twin_of(their_item))
            };
            let place = unmet_of_ours.iter().position(is_same);
            let our_item = place.map(|place| unmet_of_ours.remove(place).1);
            let base_item = origin.map(|origin| &base[origin]);
            merged.extend(self.item(base_item, our_item, Some(their_item)));
        }
        for (origin, our_item) in unmet_of_ours {
            let base_item = origin.map(|origin| &base[origin]);
            merged.extend(self.item(base_item, Some(our_item), None));
        }
        merged
    }

    fn item<T: ListItem>(
        &mut self,
        base: Option<&T>,
        ours: Option<&T>,
        theirs: Option<&T>,
    ) -> Option<T> {
        if let (Some(base), Some(ours), Some(theirs)) = (base, ours, theirs) {
            return Some(T::merge(self, base, ours, theirs));
        }
        self.whole(&base, &ours, &theirs).cloned()
    }
}

/// Of an enum, which JSON has as one field with a capital letter.
fn variant_of(fields: &Map<String, Value>) -> Option<&String> {
    let name = fields.keys().next()?;
    if fields.len() == 1 && name.starts_with(|first: char| first.is_ascii_uppercase()) {
        Some(name)
    } else {
        None
    }
}

/// For each item of `new`, which of `old` it is. Those that are unchanged find each other first.
pub fn origins_in<T: ListItem>(old: &[T], new: &[T]) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.len()];
    for (index, item) in new.iter().enumerate() {
        origins[index] =
            (0..old.len()).find(|&was| old[was] == *item && !origins.contains(&Some(was)));
    }
    pair_up(old, new, &mut origins, T::name);
    origins
}

/// Something in a list that is merged item by item.
pub trait ListItem: Clone + PartialEq {
    /// What it is known by on every side.
    fn name(&self) -> String;

    /// Whether the two are one item, when each side has added its own.
    fn is_twin_of(&self, other: &Self) -> bool {
        self.name() == other.name()
    }

    fn merge(three_way: &mut ThreeWay, base: &Self, ours: &Self, theirs: &Self) -> Self {
        three_way.whole(base, ours, theirs)
    }
}

impl ListItem for Node {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn merge(three_way: &mut ThreeWay, base: &Self, ours: &Self, theirs: &Self) -> Self {
        three_way.node(base, ours, theirs)
    }
}

impl ListItem for Component {
    fn name(&self) -> String {
        match self {
            Self::Script(script) => script.file.clone(),
            Self::Foreign(foreign) => foreign.class.clone(),
            _ => format!("{:?}", discriminant(self)),
        }
    }

    fn merge(three_way: &mut ThreeWay, base: &Self, ours: &Self, theirs: &Self) -> Self {
        three_way.fields(base, ours, theirs)
    }
}

impl ListItem for Prefab {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn merge(three_way: &mut ThreeWay, base: &Self, ours: &Self, theirs: &Self) -> Self {
        Self {
            name: theirs.name.clone(),
            root: three_way.node(&base.root, &ours.root, &theirs.root),
        }
    }
}

impl ListItem for Probe {
    fn name(&self) -> String {
        self.name.clone()
    }

    /// Every window calls its first ray by the same name.
    fn is_twin_of(&self, other: &Self) -> bool {
        self == other
    }

    fn merge(three_way: &mut ThreeWay, base: &Self, ours: &Self, theirs: &Self) -> Self {
        three_way.fields(base, ours, theirs)
    }
}

impl ListItem for MaskKind {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn merge(three_way: &mut ThreeWay, base: &Self, ours: &Self, theirs: &Self) -> Self {
        three_way.fields(base, ours, theirs)
    }
}

/// It has no name, so a handler that is changed counts as another.
impl ListItem for Handler {
    fn name(&self) -> String {
        format!("{self:?}")
    }
}

impl ListItem for String {
    fn name(&self) -> String {
        self.clone()
    }
}
