//! What a body was, before code that did not make it changes it.

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::{Found, Sorter, setters_of};
use crate::cocos2dx::{
    ByField, Field, Kind, Setting, Span, Stage,
    constant::Name,
    follow::{Draft, Owner},
};

/// The places of the kinds, by what their owners are known by, so that a change is held only
/// against those that it may be about.
#[derive(Default)]
pub struct Owners {
    /// And then by the class that holds the field, if that is known.
    by_field: BTreeMap<Name, BTreeMap<Option<Name>, Vec<usize>>>,
    by_nearest_class: BTreeMap<Name, Vec<usize>>,
    by_any_class: BTreeMap<Name, Vec<usize>>,
}

impl Sorter<'_> {
    pub(super) fn owners(&self) -> Owners {
        let mut owners = Owners::default();
        for (place, Found { owner, .. }) in self.found.iter().enumerate() {
            let list = |lists: &mut BTreeMap<Name, Vec<usize>>, name: &Name| {
                lists.entry(name.clone()).or_default().push(place);
            };
            for alias in owner.aliases.iter().filter(|alias| alias.is_field) {
                let by_holder = owners.by_field.entry(alias.name.clone()).or_default();
                by_holder
                    .entry(alias.holder.clone())
                    .or_default()
                    .push(place);
            }
            for (distance, class) in owner.classes.iter().enumerate() {
                if self.follower.is_own_class(class) {
                    list(&mut owners.by_any_class, class);
                    if distance == 0 {
                        list(&mut owners.by_nearest_class, class);
                    }
                }
            }
        }
        owners
    }

    /// What a body of unknown kind must have, since every kind has it.
    pub(super) fn values_common_to_all(&self) -> ByField<Setting> {
        ByField::from_fn(|field| {
            let is_default =
                |found: &Found| found.kind.settings[field].value == Some(field.default_value());
            let is_never_set = !self.found.is_empty() && self.found.iter().all(is_default);
            Setting {
                value: is_never_set.then_some(field.default_value()),
                origins: Vec::new(),
            }
        })
    }

    /// Those whose body the draft may be about. It is known by the field that it is kept in, or else
    /// by its node's class.
    pub(super) fn earlier_kinds(&self, draft: &Draft, owners: &Owners) -> Vec<usize> {
        let fits = |&place: &usize| {
            let found = &self.found[place];
            let is_fit_shape = if draft.is_change {
                !found.is_empty_body && (found.is_first_shape || !draft.is_of_first_shape_only)
            } else {
                found.is_first_shape
            };
            found.kind.stage == Stage::AsMade && is_fit_shape
        };
        let of_classes = |lists: &BTreeMap<Name, Vec<usize>>, most: usize| {
            let classes = draft.owner.classes.iter().take(most);
            let places = classes.filter_map(|class| lists.get(class)).flatten();
            places.copied().collect()
        };
        // The surest first: the same field, the class or one below it, a base, a field of that name.
        let ways: [&dyn Fn() -> BTreeSet<usize>; 4] = [
            &|| self.sharing_a_field(&draft.owner, owners, true),
            &|| of_classes(&owners.by_any_class, 1),
            &|| of_classes(&owners.by_nearest_class, usize::MAX),
            &|| self.sharing_a_field(&draft.owner, owners, false),
        ];
        for way in ways {
            let fitting: Vec<usize> = way().into_iter().filter(fits).collect();
            if !fitting.is_empty() {
                return fitting;
            }
        }
        Vec::new()
    }

    fn sharing_a_field(
        &self,
        owner: &Owner,
        owners: &Owners,
        must_know_holders: bool,
    ) -> BTreeSet<usize> {
        let mut places = BTreeSet::new();
        for own in owner.aliases.iter().filter(|own| own.is_field) {
            let Some(by_holder) = owners.by_field.get(&own.name) else {
                continue;
            };
            let holders: Vec<Option<Name>> = match (&own.holder, must_know_holders) {
                (Some(class), true) => {
                    let related = [self.program.lineage(class), self.program.family(class)];
                    related.concat().into_iter().map(Some).collect()
                }
                (Some(_), false) => vec![None],
                (None, true) => Vec::new(),
                (None, false) => by_holder.keys().cloned().collect(),
            };
            for holder in holders {
                places.extend(by_holder.get(&holder).into_iter().flatten());
            }
        }
        places
    }

    /// Its first setter. None if the change makes nothing new.
    pub(super) fn place_of_change(
        &self,
        changed: &Kind,
        before: &ByField<Setting>,
        candidates: &[usize],
    ) -> Option<Span> {
        let is_as_before = |before: &ByField<Setting>| {
            Field::MASKS.iter().all(|&field| {
                before[field].value.is_some()
                    && before[field].value == changed.settings[field].value
            })
        };
        if is_as_before(before)
            || candidates
                .iter()
                .any(|&place| is_as_before(&self.found[place].kind.settings))
        {
            return None;
        }
        // A helper that sets a new body up looks like a change when it is seen by itself.
        setters_of(changed)
            .filter(|call| !self.first_setters.contains(call))
            .min()
    }
}
