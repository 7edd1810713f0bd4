//! Sorting the variants of all drafts into kinds.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    tidying::{give_tags_of_classes, note_first_shapes, without_twins},
    variants::{Records, variants_of},
};
use crate::{
    cocos2dx::{
        ByField, Constant, Field, Kind, Setting, Span, Stage,
        constant::Name,
        follow::{Draft, Follower, Owner},
        plist::Fixture,
        program::{FunctionId, Program},
        terms::ObjectId,
    },
    message::Message,
};

/// A kind, with what is needed to name it and to place it in scenes.
pub struct Found {
    pub kind: Kind,
    pub owner: Owner,
    /// The functions that following began in.
    pub roots: BTreeSet<FunctionId>,
    pub bodies: BTreeSet<ObjectId>,
    /// For a later state, the kinds that it comes from.
    pub earlier: BTreeSet<usize>,
    /// Of the PhysicsEditor body, if that gives all of its masks.
    pub fixture_name: Option<Name>,
    /// The PhysicsEditor body that code asks for by name, also if it then changes the masks.
    pub plist_body: Option<Name>,
    pub is_first_shape: bool,
    /// It is a body with no shapes, which is listed only for others to take its values from.
    pub is_empty_body: bool,
}

/// What two shapes must share to be one kind.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    place: Span,
    stage: Stage,
    values: ByField<Option<Constant>>,
    class: Option<Name>,
    is_empty_body: bool,
}

pub struct Sorter<'a> {
    pub program: &'a Program<'a>,
    pub follower: &'a Follower<'a>,
    pub fixtures: &'a [Fixture],
    pub records: &'a Records,
    pub found: Vec<Found>,
    pub gaps: BTreeMap<Span, Message>,
    by_key: BTreeMap<Key, usize>,
    /// The calls that set up new bodies.
    pub first_setters: BTreeSet<Span>,
}

impl<'a> Sorter<'a> {
    pub fn sort(
        drafts: &[(FunctionId, Draft)],
        program: &'a Program<'a>,
        follower: &'a Follower<'a>,
        fixtures: &'a [Fixture],
        records: &'a Records,
    ) -> Self {
        let mut sorter = Self {
            program,
            follower,
            fixtures,
            records,
            found: Vec::new(),
            gaps: BTreeMap::new(),
            by_key: BTreeMap::new(),
            first_setters: BTreeSet::new(),
        };
        let (whole, partial): (Vec<_>, Vec<_>) = drafts
            .iter()
            .partition(|(_, draft)| draft.body_place.is_some());
        for (root, draft) in whole {
            sorter.add_draft(*root, draft, &ByField::default(), None);
        }
        sorter.add_fixtures_left_over(drafts);
        sorter.found = without_twins(std::mem::take(&mut sorter.found));
        sorter.by_key.clear();
        give_tags_of_classes(&mut sorter.found, follower);

        let owners = sorter.owners();
        let common = sorter.values_common_to_all();
        sorter.first_setters = sorter
            .found
            .iter()
            .flat_map(|found| setters_of(&found.kind))
            .collect();
        for (root, draft) in partial {
            let earlier = sorter.earlier_kinds(draft, &owners);
            if earlier.is_empty() {
                sorter.add_draft(*root, draft, &common, None);
            }
            for &place in &earlier {
                let settings = sorter.found[place].kind.settings.clone();
                sorter.add_draft(*root, draft, &settings, Some((place, &earlier)));
            }
        }
        note_first_shapes(&mut sorter.found);
        sorter
    }

    /// `earlier` is the kind that its body is taken to be of, and all that it may be of.
    fn add_draft(
        &mut self,
        root: FunctionId,
        draft: &Draft,
        before: &ByField<Setting>,
        earlier: Option<(usize, &[usize])>,
    ) {
        let mut variants = variants_of(draft, before, self.follower, self.records);
        if variants.is_cut_short {
            self.gaps
                .insert(draft.place, msg!("code-gap-too-many-ways"));
            variants.all.push(ByField::default());
        }
        for settings in variants.all {
            let owner = match earlier {
                Some((place, _)) => self.found[place].owner.clone(),
                None => draft.owner.clone(),
            };
            let mut kind = kind_of(draft, settings, &owner);
            if draft.is_change {
                let candidates = earlier.map_or(&[][..], |(_, all)| all);
                match self.place_of_change(&kind, before, candidates) {
                    Some(place) => kind.place = place,
                    None => continue,
                }
            }
            let mut found = Found {
                kind,
                owner,
                roots: BTreeSet::from([root]),
                bodies: BTreeSet::from([draft.body]),
                earlier: earlier.iter().map(|&(place, _)| place).collect(),
                fixture_name: None,
                plist_body: None,
                is_first_shape: match earlier {
                    Some((place, _)) if draft.is_change => self.found[place].is_first_shape,
                    _ => draft.is_first_shape || draft.is_change,
                },
                is_empty_body: draft.is_empty_body,
            };
            if let Some(used) = draft.fixture.filter(|_| !draft.is_change) {
                if used.is_named {
                    found.plist_body = Some(self.fixtures[used.index].body.clone());
                } else {
                    // Which node has which of the bodies is not known.
                    found.kind.settings[Field::NodeTag] = Setting::default();
                    found.kind.settings[Field::NodeName] = Setting::default();
                    (found.kind.classes, found.kind.is_class_exact) = (Vec::new(), false);
                }
                self.place_in_plist(&mut found, &self.fixtures[used.index]);
            }
            self.add(found);
        }
    }

    pub fn add(&mut self, new: Found) {
        let mut key = Key {
            place: new.kind.place,
            stage: new.kind.stage.clone(),
            values: ByField::from_fn(|field| new.kind.settings[field].value.clone()),
            class: new
                .kind
                .classes
                .first()
                .filter(|class| self.follower.is_own_class(class))
                .cloned(),
            is_empty_body: new.is_empty_body,
        };
        if new.fixture_name.is_some() {
            // The frames of one animation are many bodies with the same masks.
            (key.place.start, key.place.end) = (0, 0);
        }
        if key.stage == Stage::Later {
            key.class = None;
            key.values.0[Field::ShapeTag as usize..].fill(None);
        }
        let place = *self.by_key.entry(key).or_insert(self.found.len());
        match self.found.get_mut(place) {
            Some(old) => old.absorb(new),
            None => self.found.push(new),
        }
    }
}

impl Found {
    pub fn absorb(&mut self, other: Self) {
        for (own, theirs) in self.kind.settings.0.iter_mut().zip(other.kind.settings.0) {
            if own.value != theirs.value {
                own.value = None;
            }
            for origin in theirs.origins {
                if own
                    .origins
                    .iter()
                    .all(|known| (known.call, known.spelled) != (origin.call, origin.spelled))
                {
                    own.origins.push(origin);
                }
            }
        }
        self.kind.is_made_in_loop |= other.kind.is_made_in_loop;
        self.kind.is_class_exact &=
            other.kind.is_class_exact && self.kind.classes == other.kind.classes;
        self.kind
            .classes
            .retain(|class| other.kind.classes.contains(class));
        for alias in other.owner.aliases {
            if !self.owner.aliases.contains(&alias) {
                self.owner.aliases.push(alias);
            }
        }
        self.roots.extend(other.roots);
        self.bodies.extend(other.bodies);
        self.earlier.extend(other.earlier);
        self.is_first_shape |= other.is_first_shape;
    }
}

/// The calls that have set its masks.
pub fn setters_of(kind: &Kind) -> impl Iterator<Item = Span> {
    let origins = Field::MASKS
        .into_iter()
        .flat_map(|field| &kind.settings[field].origins);
    origins.map(|origin| origin.call)
}

fn kind_of(draft: &Draft, settings: ByField<Setting>, owner: &Owner) -> Kind {
    let origins = || {
        Field::MASKS
            .into_iter()
            .flat_map(|field| &settings[field].origins)
    };
    // Shapes that only their body sets up are that body, as far as a designer cares.
    let is_set_apart = draft.is_change || origins().any(|origin| origin.is_of_shape);
    let last_setter = origins().max_by_key(|origin| origin.call);
    let own_anchor = last_setter.and_then(|origin| origin.anchor.clone());
    Kind {
        name: String::new(),
        place: draft
            .body_place
            .filter(|_| !is_set_apart)
            .unwrap_or(draft.place),
        first_shape: None,
        outline: draft.outline,
        classes: owner.classes.clone(),
        is_class_exact: owner.is_class_exact,
        stage: if draft.is_change {
            Stage::Later
        } else {
            Stage::AsMade
        },
        is_made_in_loop: draft.is_made_in_loop,
        anchor: own_anchor.or(draft.anchor.clone()),
        settings,
    }
}
