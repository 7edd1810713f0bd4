//! Why two kinds of a cocos2d-x project do or don't push and notify.

use super::{CodeKinds, KindPair};
use crate::{
    cocos2dx::{Field, Span},
    diagnose::pairs::{Check, Gate, Meeting, ScriptLine, Stops, Wish, mask_reasons},
    message::Message,
    rules::{MaskVerdict, MaskedShape},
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
        let code = self.spelling(span, kind.number(field));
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

    /// The code of a value. Where that only joins constants, their names without casts and scopes.
    fn spelling(&self, span: Span, value: Option<i64>) -> String {
        let mut names = Vec::new();
        let mut bits = 0;
        for (_, constant) in self.game().constants_in(span) {
            names.push(constant.name.as_str());
            bits |= constant.value;
        }
        let code = self.quote(span);
        if code.contains(':') && !names.is_empty() && Some(bits) == value {
            return names.join(" | ");
        }
        code
    }
}
