//! Masks that do less than they seem to, or more.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    cocos2dx::{Field, IdleCall, Kind, Language, Origin, Span, Stage},
    diagnose::{
        code::CodeKinds,
        findings::{Finding, Rule},
    },
    rules::Callback,
};

/// Masks are compared pair by pair among so many kinds.
const MOST_KINDS: usize = 200;
const MOST_NAMES: usize = 4;

impl CodeKinds {
    pub(super) fn findings_of_calls(&self) -> Vec<Finding> {
        let mut found = Vec::new();
        for (&call, &idle) in &self.game().idle_calls {
            if self.project.is_inside(call) {
                found.extend(self.idle_call(call, idle));
            }
        }
        for (_, kind) in self.listed() {
            found.extend(
                Field::BIT_MASKS
                    .into_iter()
                    .filter_map(|field| self.top_bit_in_lua(kind, field)),
            );
        }
        found
    }

    pub(super) fn findings_of_pairs(&self) -> Vec<Finding> {
        let mut found = Vec::from_iter(self.filter_nothing());
        found.extend(self.one_sided());
        found.extend(self.still_tiles());
        found
    }

    fn idle_call(&self, call: Span, idle: IdleCall) -> Option<Finding> {
        let finding = |message, fix| self.finding(Rule::MaskCallNoEffect, call, message, fix);
        match idle {
            IdleCall::Getter(field) => Some(finding(
                msg!("code-finding-getter", property = field.property()),
                msg!("code-advice-setter", property = field.property()),
            )),
            IdleCall::BeforeShapes => Some(finding(
                msg!("code-finding-before-shapes"),
                msg!("code-advice-after-shapes"),
            )),
            IdleCall::Overwritten(field, again) => {
                if self.project.code(call) == self.project.code(again) {
                    return None;
                }
                let is_that_kind = |kind: &&Kind| {
                    kind.settings[field]
                        .origins
                        .iter()
                        .any(|origin| origin.call == again)
                };
                let kind = self.kinds.iter().find(is_that_kind);
                let unset = kind.and_then(|kind| {
                    Field::BIT_MASKS
                        .into_iter()
                        .find(|&other| !kind.is_set(other))
                });
                let fix = match unset {
                    Some(other) => msg!("code-advice-meant-other", property = other.property()),
                    None => msg!("code-advice-one-call"),
                };
                let mut finding = finding(
                    msg!(
                        "code-finding-overwritten",
                        field = field.name(),
                        line = self.project.line(again)
                    ),
                    fix,
                );
                finding
                    .related
                    .push(self.related(again, msg!("code-label-set-again")));
                // With no contactTest a kind is never heard of, which a game that listens seldom means.
                let is_left_silent = unset == Some(Field::ContactTest)
                    && self.project.line(again) - self.project.line(call) <= 2;
                Some(if is_left_silent && !self.part.listeners.is_empty() {
                    finding
                } else {
                    finding.into_note()
                })
            }
        }
    }

    /// Lua hands the engine a `double`, and casting one above `INT_MAX` to `int` is undefined.
    fn top_bit_in_lua(&self, kind: &Kind, field: Field) -> Option<Finding> {
        let span = kind.settings[field].origins.first()?.spelled;
        let is_lua = self.project.sources[span.file].language == Language::Lua;
        let is_written_large = self
            .project
            .code(span)
            .starts_with(|first: char| first.is_ascii_digit())
            || self
                .game()
                .constants_in(span)
                .any(|(_, constant)| constant.value > i32::MAX.into());
        let number = kind
            .number(field)
            .filter(|&number| is_lua && number < 0 && is_written_large)?;
        let message = msg!("code-finding-top-bit", value = kind.spelled_value(field)?);
        Some(self.finding(
            Rule::NotSimulated,
            span,
            message,
            msg!("code-advice-negative", value = number.to_string()),
        ))
    }

    fn filter_nothing(&self) -> Option<Finding> {
        if self.game().may_lack_kinds
            || self
                .in_use()
                .any(|(_, kind)| kind.bits(Field::Category) != Some(u32::MAX))
        {
            return None;
        }
        let (field, by_value) = [Field::Collision, Field::ContactTest]
            .into_iter()
            .find_map(|field| {
                let mut by_value = BTreeMap::<u32, &Origin>::new();
                for (_, kind) in self.in_use() {
                    if let Some(bits) = kind
                        .bits(field)
                        .filter(|&bits| bits != 0 && bits != u32::MAX)
                        && let Some(origin) = kind.settings[field].origins.first()
                    {
                        by_value.entry(bits).or_insert(origin);
                    }
                }
                (by_value.len() > 1).then_some((field, by_value))
            })?;
        // One that overlaps the others shows best that they are not bits.
        let mut origins = by_value.iter();
        let (_, origin) = origins
            .clone()
            .find(|(bits, _)| bits.count_ones() > 1)
            .or(origins.next())?;
        // Where one helper sets them all, it is the table of constants that has the idea wrong.
        let constant = self
            .game()
            .constants_in(origin.spelled)
            .find_map(|(_, constant)| constant.defined_at);
        let place = constant
            .filter(|_| origin.spelled != origin.argument)
            .unwrap_or(origin.call);

        let values: Vec<_> = by_value
            .keys()
            .take(MOST_NAMES)
            .map(|bits| format!("{bits:#x}"))
            .collect();
        let message = msg!(
            "code-finding-filter-nothing",
            field = field.name(),
            values = values.join(", ")
        );
        let finding = self.finding(
            Rule::MasksFilterNothing,
            place,
            message,
            msg!("code-advice-categories"),
        );
        // As ids they work, and a handler that is told too much can sort that out.
        let is_meant_to_filter = field == Field::Collision && !self.game().reads_collision_masks;
        Some(if is_meant_to_filter {
            finding
        } else {
            finding.into_note()
        })
    }

    /// One note for each line whose mask asks for kinds that refuse.
    fn one_sided(&self) -> Vec<Finding> {
        let kinds: Vec<_> = self
            .in_use()
            .filter(|(_, kind)| kind.stage == Stage::AsMade && kind.shape().is_some())
            .take(MOST_KINDS)
            .collect();
        let mut by_line = BTreeMap::<(Span, Field), (&str, BTreeSet<&str>)>::new();
        for &(first, asking) in &kinds {
            for &(second, refusing) in &kinds {
                let verdict = self.verdict([first, second]);
                for (field, [own, theirs]) in [
                    (Field::ContactTest, verdict.contact_test),
                    (Field::Collision, verdict.collision),
                ] {
                    // Every bit, or nearly, asks for nothing in particular.
                    let is_particular = own.mask.count_ones() < 16 && own.category != u32::MAX;
                    let could_matter = field == Field::ContactTest
                        || [asking, refusing]
                            .iter()
                            .any(|kind| kind.flag(Field::Dynamic) == Some(true));
                    if verdict.paired
                        && own.passes()
                        && !theirs.passes()
                        && is_particular
                        && could_matter
                        && self.game().can_meet([first, second])
                    {
                        let (yes, names) = by_line
                            .entry((asking.place_of(field), field))
                            .or_insert((&asking.name, BTreeSet::new()));
                        // Other kinds of the same line may be refused by others.
                        if *yes == asking.name {
                            names.insert(&refusing.name);
                        }
                    }
                }
            }
        }
        let mut found = Vec::new();
        for ((place, field), (yes, names)) in by_line {
            let mut no = Vec::from_iter(names.iter().copied().take(MOST_NAMES)).join(", ");
            if names.len() > MOST_NAMES {
                no += "…";
            }
            let message = if field == Field::ContactTest {
                msg!("finding-one-sided-contact-test", yes = yes, no = &no)
            } else {
                msg!("finding-one-sided-collision", yes = yes, no = &no)
            };
            let fix = msg!("advice-one-sided", yes = yes, no = no);
            found.push(
                self.finding(Rule::OneSidedMask, place, message, fix)
                    .into_note(),
            );
        }
        found
    }

    /// Whether they touch can't be told from the code, so it is only a note.
    fn still_tiles(&self) -> Option<Finding> {
        let is_heard = |place| {
            self.listeners()
                .any(|listener| self.is_called(listener, Callback::Begin, [place, place]))
        };
        let mut tiles = self.in_use().filter(|&(place, kind)| {
            kind.is_made_in_loop
                && kind
                    .shape()
                    .is_some_and(|shape| !shape.dynamic && !shape.sensor)
                && is_heard(place)
        });
        let (_, first) = tiles.next()?;
        let message = msg!("code-finding-still-tiles", kind = &first.name);
        let mut finding = self.finding(
            Rule::StaticTilesNotify,
            first.place_of(Field::ContactTest),
            message,
            msg!("code-advice-still-tiles"),
        );
        for (_, other) in tiles.take(MOST_NAMES) {
            finding.related.push(self.related(
                other.place_of(Field::ContactTest),
                msg!("code-label-likewise", kind = &other.name),
            ));
        }
        Some(finding.into_note())
    }
}
