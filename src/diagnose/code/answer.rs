//! Why two kinds of a cocos2d-x project do or don't push and notify, and the masks that would
//! change that.

use super::{CodeEffects, CodeKinds, KindPair};
use crate::{
    cocos2dx::{Field, SourcePatch},
    diagnose::pairs::{
        Check, Gate, Meeting, ScriptLine, Stops, Wish, Wishes, mask_reasons, masks_for_pair,
    },
    message::Message,
    rules::{MaskVerdict, MaskedShape, Masks},
    scene::MaskKind,
};

pub struct CodeAnswer {
    pub headline: Message,
    /// None while a value that decides it is unknown.
    pub meeting: Option<Meeting>,
    pub checks: Vec<Check>,
    /// The lines of the values, and of the handlers and tests that hear the two.
    pub lines: Vec<(ScriptLine, Message)>,
    pub notes: Vec<Message>,
}

pub struct CodeOffer {
    pub title: Message,
    pub gives: Wish,
    /// Each kind as it is, with its new masks.
    pub masks: Vec<(MaskKind, Masks)>,
    /// Without the pair that was asked about.
    pub effects: CodeEffects,
    pub patch: SourcePatch,
}

impl CodeAnswer {
    pub fn of(kinds: &CodeKinds, pair: KindPair) -> Self {
        let [a, b] = kinds.names(pair);
        let mut answer = Self {
            headline: msg!("code-why-unknown", a = a, b = b),
            meeting: None,
            checks: Vec::new(),
            lines: Vec::new(),
            notes: Vec::new(),
        };
        let sides = if pair[0] == pair[1] {
            &pair[..1]
        } else {
            &pair[..]
        };
        for kind in sides.iter().map(|&kind| &kinds.kinds[kind]) {
            for field in kind.unknown_fields() {
                let line = kinds.project.label(kind.place_of(field));
                answer.notes.push(msg!(
                    "code-unknown",
                    kind = &kind.name,
                    field = field.name(),
                    line = line
                ));
            }
        }
        if !answer.notes.is_empty() && !kinds.is_certain(pair) {
            return answer;
        }
        let meeting = kinds.meeting(pair);
        answer.meeting = Some(meeting);
        answer.headline = msg!(
            "why-if-they-meet",
            a = a,
            b = b,
            outcome = meeting.summary()
        );
        if !kinds.game().can_meet(pair) {
            answer.notes.push(msg!("code-why-other-scenes"));
        }
        let verdict = kinds.verdict(pair);
        let [pushing, telling] = mask_reasons(kinds.rules, verdict, [a, b]);
        answer.checks = vec![
            check(Gate::Filter, verdict.collides(), Stops::Pushing, pushing),
            check(Gate::Listener, verdict.notifies, Stops::Telling, telling),
        ];
        if verdict.notifies {
            answer.add_hearers(kinds, pair);
        }
        for &kind in sides {
            answer.add_values(kinds, kind);
        }
        answer
    }

    fn add_hearers(&mut self, kinds: &CodeKinds, pair: KindPair) {
        let hearers = kinds.hearers(pair);
        let refuser = kinds
            .refuser(pair)
            .filter(|_| kinds.verdict(pair).collides());
        self.checks.push(match (refuser, hearers.first()) {
            (Some(handler), _) => {
                let why = msg!(
                    "code-why-refused",
                    handler = kinds.describe_handler(handler)
                );
                check(Gate::Handler, false, Stops::Pushing, why)
            }
            (None, Some(first)) => {
                let why = msg!(
                    "code-why-heard",
                    handler = kinds.describe_handler(first.handler)
                );
                check(Gate::Handler, true, Stops::Hearing, why)
            }
            (None, None) => check(
                Gate::Handler,
                false,
                Stops::Hearing,
                msg!("code-why-unheard"),
            ),
        });
        for hearer in hearers {
            let handler = kinds.describe_handler(hearer.handler);
            let has_tests = hearer
                .handler
                .tests()
                .any(|(_, test)| !test.wanted.is_empty());
            let text = if has_tests && hearer.tests.is_empty() {
                msg!("code-why-untested", handler = handler)
            } else {
                msg!("code-why-heard", handler = handler)
            };
            self.lines.push((kinds.line(hearer.handler.place), text));
            for test in hearer.tests {
                let line = kinds.line(test);
                if self.lines.last().is_none_or(|(last, _)| *last != line) {
                    let text = msg!(
                        "code-why-tested",
                        code = kinds.quote(test),
                        line = line.to_string()
                    );
                    self.lines.push((line, text));
                }
            }
        }
    }

    fn add_values(&mut self, kinds: &CodeKinds, place: usize) {
        let kind = &kinds.kinds[place];
        for field in Field::ALL.into_iter().filter(|field| field.decides_pairs()) {
            let is_mask = Field::BIT_MASKS.contains(&field);
            if is_mask || kind.is_set(field) {
                let text = msg!(
                    "code-why-value",
                    kind = &kind.name,
                    field = field.name(),
                    value = kinds.describe_value(place, field)
                );
                self.lines.push((kinds.line(kind.place_of(field)), text));
            }
        }
    }

    pub fn first_failure(&self) -> Option<&Check> {
        self.checks.iter().find(|check| check.stops.is_some())
    }
}

fn check(gate: Gate, passes: bool, stops: Stops, detail: Message) -> Check {
    Check {
        gate,
        stops: if passes { None } else { Some(stops) },
        detail,
    }
}

impl CodeKinds {
    /// Whether the two push and notify alike, whatever their unknown values are.
    fn is_certain(&self, pair: KindPair) -> bool {
        let [a, b] = pair.map(|kind| {
            let kind = &self.kinds[kind];
            let is_known = kind
                .unknown_fields()
                .iter()
                .all(|&field| field == Field::Dynamic);
            let dynamic = kind.flag(Field::Dynamic).unwrap_or(false);
            is_known.then_some(MaskedShape {
                dynamic,
                ..kind.shape_at_best()
            })
        });
        let at_worst = a
            .zip(b)
            .map(|(a, b)| Meeting::from(MaskVerdict::of(self.rules, a, b)));
        at_worst.map(Wish::from) == Some(Meeting::from(self.verdict(pair)).into())
    }

    /// Such as "0x6, from PLAYER | WALL at Bullet.cpp:12".
    pub fn describe_value(&self, place: usize, field: Field) -> Message {
        let kind = &self.kinds[place];
        let span = kind.place_of(field);
        let line = self.project.label(span);
        let Some(value) = kind.spelled_value(field) else {
            return msg!("code-value-unknown", line = line);
        };
        let code = self.quote(span);
        if kind.settings[field].value != self.game().kinds[place].settings[field].value {
            msg!("code-value-changed", value = value)
        } else if !kind.is_set(field) {
            msg!("code-value-default", value = value)
        } else if code.starts_with(|first: char| first.is_alphabetic() || "_(~".contains(first))
            && code != value
            && field != Field::Dynamic
        {
            msg!("code-value-named", value = value, code = code, line = line)
        } else {
            msg!("code-value-at", value = value, line = line)
        }
    }

    /// The least harmful first. The error is why there are none.
    pub fn offers(&self, pair: KindPair, wish: Wish) -> Result<Vec<CodeOffer>, Message> {
        if Wish::from(self.meeting(pair)) == wish {
            return Err(msg!("why-granted"));
        }
        let mut offers = Vec::<CodeOffer>::new();
        for masks in self.ways_to(pair, wish) {
            let after = self.with_masks(masks.iter().map(|(kind, new)| (kind.name.as_str(), *new)));
            if Wish::from(after.meeting(pair)) != wish
                || offers.iter().any(|offer| offer.masks == masks)
            {
                continue;
            }
            let mut effects = CodeEffects::between(self, &after);
            effects
                .pairs
                .retain(|(other, _)| *other != pair && *other != [pair[1], pair[0]]);
            let is_clean = effects.pairs.is_empty() && effects.silenced.is_empty();
            let names: Vec<_> = masks.iter().map(|(kind, _)| kind.name.as_str()).collect();
            offers.push(CodeOffer {
                title: msg!("code-offer", kinds = names.join(", ")),
                gives: wish,
                patch: self.patch_to(&after),
                effects,
                masks,
            });
            if is_clean {
                break;
            }
        }
        offers.sort_by_key(|offer| (offer.effects.silenced.len(), offer.effects.pairs.len()));
        if offers.is_empty() {
            Err(msg!("code-why-no-fix"))
        } else {
            Ok(offers)
        }
    }

    /// Those that change only the two kinds, and last one that leaves every other pair as it is.
    fn ways_to(&self, pair: KindPair, wish: Wish) -> Vec<Vec<(MaskKind, Masks)>> {
        let table = self.table();
        let row_of = |name: &str| table.iter().position(|row| row.name == name);
        let [Some(first), Some(second)] = self.names(pair).map(row_of) else {
            return Vec::new();
        };
        let mut wishes = Wishes::of(&table, self.rules);
        let in_use: Vec<Masks> = table.iter().map(|row| row.masks).collect();
        let mut tables = Vec::new();
        for new in masks_for_pair(
            [in_use[first], in_use[second]],
            wishes.get(first, second),
            wish,
            &in_use,
        ) {
            let mut changed = table.clone();
            changed[first].masks = new[0];
            changed[second].masks = new[1];
            tables.push(changed);
        }
        wishes.set(first, second, wish);
        tables.extend(wishes.by_fewest_bits(&table, self.rules));

        let changes = |new: Vec<MaskKind>| {
            let rows = table.iter().zip(new).filter(|(old, new)| *old != new);
            rows.map(|(old, new)| (old.clone(), new.masks)).collect()
        };
        tables.into_iter().map(changes).collect()
    }
}
