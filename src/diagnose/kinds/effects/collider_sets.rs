//! Sorting each kind's colliders into sets that behave alike, both before a change and after it.

use std::collections::{BTreeMap, HashMap};

use super::BeforeAndAfter;
use crate::{
    diagnose::{
        kinds::{Inventory, Kind, KindMember, Kinds},
        pairs::ContactHandler,
    },
    rules::{Group, Masks, RuleSet},
    scene::{BodyType, Setting},
};

/// All of a collider that decides whom it meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ColliderTraits {
    pub body: Option<BodyTraits>,
    pub is_sensor: bool,
    pub group: Group,
    pub masks: Masks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyTraits {
    pub kind: BodyType,
    pub listens: bool,
}

/// Those of one kind's colliders that have the same traits and the same handlers.
pub struct ColliderSet {
    /// A place among the kinds as they are after the change.
    pub kind: usize,
    /// Places in [`ColliderSets::traits`].
    pub traits: BeforeAndAfter<usize>,
    pub handlers: Vec<ContactHandler>,
    /// Some can be spawned, anywhere and any number of times.
    is_spawnable: bool,
    /// How many of the others each scene's file has.
    in_scenes: BTreeMap<String, usize>,
}

#[derive(Default)]
pub struct ColliderSets {
    /// In the order of their kinds.
    pub all: Vec<ColliderSet>,
    /// Each that any collider has, before or after, once.
    pub traits: Vec<ColliderTraits>,
    places_of_traits: HashMap<ColliderTraits, usize>,
}

impl ColliderSets {
    /// `after` may have members that `before` lacks, and those count as unchanged.
    pub fn of(before: &Inventory, after: &Kinds) -> Self {
        let rules = after.inventory.rules;
        let mut sets = Self::default();
        for (kind_place, kind) in after.all.iter().enumerate() {
            let mut of_kind = Vec::new();
            for new in after.members(kind) {
                let old = before.at(&new.address).unwrap_or(new);
                let old_group = group_before(kind, old, new, rules);
                let traits = BeforeAndAfter {
                    before: sets.place_of(ColliderTraits::of(old, old_group, rules)),
                    after: sets.place_of(ColliderTraits::of(new, kind.group, rules)),
                };
                find_or_add(&mut of_kind, kind_place, traits, handlers_of(new)).count(new);
            }
            sets.all.extend(of_kind);
        }
        sets
    }

    /// They are added if they are new.
    fn place_of(&mut self, traits: ColliderTraits) -> usize {
        let place = *self
            .places_of_traits
            .entry(traits)
            .or_insert(self.traits.len());
        if place == self.traits.len() {
            self.traits.push(traits);
        }
        place
    }
}

/// A change to files moves only a collider whose file decides its group.
fn group_before(kind: &Kind, old: &KindMember, new: &KindMember, rules: RuleSet) -> Group {
    let source = new.source_of(kind.group, rules);
    let is_as_saved = source.is_some_and(|source| source.is_saved());
    if is_as_saved && !rules.filters_by_masks() {
        old.saved_group(rules)
    } else {
        kind.group
    }
}

fn handlers_of(member: &KindMember) -> Vec<ContactHandler> {
    let mut handlers = ContactHandler::without_code(&member.collider.handlers, Some(&member.name));
    handlers.extend_from_slice(&member.code.handlers);
    handlers
}

fn find_or_add(
    sets: &mut Vec<ColliderSet>,
    kind: usize,
    traits: BeforeAndAfter<usize>,
    handlers: Vec<ContactHandler>,
) -> &mut ColliderSet {
    let is_alike = |set: &ColliderSet| set.traits == traits && set.handlers == handlers;
    let place = sets.iter().position(is_alike).unwrap_or(sets.len());
    if place == sets.len() {
        sets.push(ColliderSet {
            kind,
            traits,
            handlers,
            is_spawnable: false,
            in_scenes: BTreeMap::new(),
        });
    }
    &mut sets[place]
}

impl ColliderSet {
    fn count(&mut self, member: &KindMember) {
        if member.is_in_scene {
            *self
                .in_scenes
                .entry(member.address.file.clone())
                .or_default() += 1;
        } else {
            self.is_spawnable = true;
        }
    }

    /// Whether one of each can ever be in the same scene.
    pub fn can_meet(&self, other: &Self) -> bool {
        if self.is_spawnable || other.is_spawnable {
            return true;
        }
        // To meet its own like, a set needs two in one scene.
        if std::ptr::eq(self, other) {
            return self.in_scenes.values().any(|&count| count > 1);
        }
        self.in_scenes
            .keys()
            .any(|scene| other.in_scenes.contains_key(scene))
    }
}

impl ColliderTraits {
    /// As it is saved, but with what code is sure to set.
    fn of(member: &KindMember, group: Group, rules: RuleSet) -> Self {
        let mut is_sensor = member.collider.sensor;
        let mut body = member.body.as_ref().map(|body| BodyTraits {
            kind: body.kind,
            listens: body.listens,
        });
        for (setting, _) in member.code.certain_settings() {
            match (setting, &mut body) {
                (Setting::Type(kind), Some(body)) => body.kind = kind,
                (Setting::Listens(on), Some(body)) => body.listens = on,
                (Setting::Sensor(on), _) => is_sensor = on,
                _ => {}
            }
        }
        Self {
            body,
            is_sensor,
            group,
            masks: member.masks(rules),
        }
    }
}
