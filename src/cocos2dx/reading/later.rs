//! What a body was, before code that did not make it changes it.

use super::kinds::{Found, Sorter, setters_of};
use crate::cocos2dx::{
    ByField, Field, Kind, Setting, Span, Stage,
    follow::{Draft, Owner},
};

impl Sorter<'_> {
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
    pub(super) fn earlier_kinds(&self, draft: &Draft, among: usize) -> Vec<usize> {
        let shares_field = |other: &Owner, must_share_holder: bool| {
            draft
                .owner
                .aliases
                .iter()
                .filter(|own| own.is_field)
                .any(|own| {
                    other.aliases.iter().any(|theirs| {
                        let holders = own.holder.as_ref().zip(theirs.holder.as_ref());
                        let are_related =
                            holders.map(|(own, theirs)| self.program.are_related(own, theirs));
                        theirs.is_field
                            && theirs.name == own.name
                            && are_related.unwrap_or(!must_share_holder)
                    })
                })
        };
        let has_class_of = |one: &Owner, other: &Owner| {
            let class = one.classes.first();
            class.is_some_and(|class| {
                self.follower.is_own_class(class) && other.classes.contains(class)
            })
        };
        let ways: [&dyn Fn(&Owner) -> bool; 4] = [
            &|other| shares_field(other, true),
            &|other| has_class_of(&draft.owner, other),
            &|other| has_class_of(other, &draft.owner),
            &|other| shares_field(other, false),
        ];
        for is_meant in ways {
            let fits = |&place: &usize| {
                let found = &self.found[place];
                let is_fit_shape = if draft.is_change {
                    !found.is_empty_body && (found.is_first_shape || !draft.is_of_first_shape_only)
                } else {
                    found.is_first_shape
                };
                found.kind.stage == Stage::AsMade && is_fit_shape && is_meant(&found.owner)
            };
            let fitting: Vec<usize> = (0..among).filter(fits).collect();
            if !fitting.is_empty() {
                return fitting;
            }
        }
        Vec::new()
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
