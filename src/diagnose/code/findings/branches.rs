//! A handler's tests that can never hold.

use std::collections::BTreeMap;

use crate::{
    cocos2dx::{Constant, Effort, Field, Span, Wanted},
    diagnose::{
        code::{CodeKinds, KindPair, TestedPairs},
        findings::{Finding, Rule},
        pairs::mask_reasons,
    },
    rules::{BitTest, Callback},
};

impl CodeKinds {
    pub(super) fn findings_of_tests(&self) -> Vec<Finding> {
        let all = self.all_tests();
        let mut found = Vec::<Finding>::new();
        for tested in all.values() {
            let branch = &tested.handler.branches[tested.branch];
            let is_in_dead_branch = branch
                .outer
                .is_some_and(|outer| is_dead(tested, outer, &all));
            if !tested.heard.is_empty() || is_in_dead_branch || self.may_be_stray(tested) {
                continue;
            }
            let Some(finding) = self
                .cannot_notify(tested)
                .or_else(|| self.nothing_has(tested))
            else {
                continue;
            };
            // A branch that something else leads into, or that does no work, loses nothing.
            let is_loss = branch.effort == Effort::Works && is_dead(tested, tested.branch, &all);
            let finding = if is_loss {
                self.allowing_for_gaps(finding)
            } else {
                finding.into_note()
            };
            // The same pair is often tested in both orders, and in several callbacks.
            match found
                .iter_mut()
                .find(|first| first.message == finding.message)
            {
                Some(first) if finding.severity < first.severity => *first = finding,
                Some(_) => {}
                None => found.push(finding),
            }
        }
        found
    }

    /// Whether it looks for a tag that is given to something whose body we have not found.
    fn may_be_stray(&self, tested: &TestedPairs) -> bool {
        let strays = &self.game().stray_tags;
        tested.test.wanted.iter().any(|wanted| {
            matches!(wanted, Wanted::Value(field, value)
                if !field.decides_pairs() && strays.iter().any(|(_, stray)| stray.as_ref() == Some(value)))
        })
    }

    fn cannot_notify(&self, tested: &TestedPairs) -> Option<Finding> {
        let nearness = |&&pair: &&KindPair| {
            let tests = self.verdict(pair).contact_test;
            let is_sure = pair.iter().all(|&kind| self.is_told_apart(kind, tested));
            (
                is_sure,
                pair[0] != pair[1],
                tests.iter().filter(|test| test.passes()).count(),
            )
        };
        let pair = *tested.unheard.iter().rev().max_by_key(nearness)?;
        if !pair.iter().all(|&kind| self.is_told_apart(kind, tested)) {
            return None;
        }
        let [a, b] = self.names(pair);
        let verdict = self.verdict(pair);
        let is_for_solving = matches!(
            tested.handler.callback,
            Callback::PreSolve | Callback::PostSolve
        );
        let (field, tests) = match (verdict.notifies, is_for_solving) {
            (false, _) => (Field::ContactTest, verdict.contact_test),
            (true, true) => (Field::Collision, verdict.collision),
            // The listener is for other bodies.
            (true, false) => return None,
        };
        let why = match tests.map(BitTest::passes) {
            [false, false] if verdict.paired => msg!("code-neither-accepts", field = field.name()),
            [false, true] if verdict.paired => {
                msg!("code-one-refuses", field = field.name(), own = a, other = b)
            }
            [true, false] if verdict.paired => {
                msg!("code-one-refuses", field = field.name(), own = b, other = a)
            }
            _ => {
                let [pushing, _] = mask_reasons(self.rules, verdict, [a, b]);
                pushing
            }
        };
        let message = msg!("code-finding-cannot-notify", a = a, b = b, why = why);
        let fix = if verdict.paired {
            msg!("code-advice-let-notify", a = a, b = b, field = field.name())
        } else {
            msg!("code-advice-let-pair", a = a, b = b)
        };
        let mut finding = self.finding(
            Rule::HandlerTestsImpossible,
            tested.test.place,
            message,
            fix,
        );
        for side in (0..2).filter(|&side| verdict.paired && !tests[side].passes()) {
            let [own, other] = [side, 1 - side].map(|side| &self.kinds[pair[side]]);
            let label = msg!(
                "code-label-lacks",
                kind = &own.name,
                field = field.name(),
                other = &other.name
            );
            finding
                .related
                .push(self.related(own.place_of(field), label));
        }
        finding.related.dedup();
        Some(finding)
    }

    /// Whether the kind is known in all that the test asks, so that it is surely the one meant.
    fn is_told_apart(&self, kind: usize, tested: &TestedPairs) -> bool {
        let kind = &self.kinds[kind];
        tested.test.wanted.iter().all(|wanted| match wanted {
            Wanted::Value(field, _) => kind.settings[*field].value.is_some(),
            Wanted::Class(class) => kind.is_class_exact || kind.classes.contains(class),
            Wanted::Other => true,
        })
    }

    fn nothing_has(&self, tested: &TestedPairs) -> Option<Finding> {
        if tested.is_satisfiable {
            return None;
        }
        let has = |field: Field, value: &Constant| {
            let wanted = field.stored(value.clone());
            self.kinds
                .iter()
                .find(|kind| kind.settings[field].value == wanted)
        };
        let place = tested.test.place;
        let finding =
            |message, fix| self.finding(Rule::HandlerTestsImpossible, place, message, fix);
        let lacking = tested.test.wanted.iter().find_map(|wanted| match wanted {
            Wanted::Value(field, value) if has(*field, value).is_none() => Some((*field, value)),
            _ => None,
        });
        let Some((field, value)) = lacking else {
            // What it looks for may be in another scene, for which the handler serves as well.
            let message = msg!("code-finding-no-such-pair", code = self.quote(place));
            return Some(finding(message, msg!("code-advice-test")).into_note());
        };
        let spelled = field.spell(value);
        let mut other_tags = Field::TAGS
            .into_iter()
            .filter(|_| Field::TAGS.contains(&field));
        if let Some((own, kind)) =
            other_tags.find_map(|own| Some((own, has(own, value).filter(|kind| kind.is_set(own))?)))
        {
            let message = msg!(
                "code-finding-other-tag",
                asked = field.title(),
                own = own.title(),
                value = spelled,
                kind = &kind.name
            );
            let mut finding = finding(message, msg!("code-advice-same-tag"));
            finding
                .related
                .push(self.related(kind.place_of(own), msg!("code-label-set-here")));
            return Some(finding);
        }
        let message = msg!(
            "code-finding-nothing-has",
            field = field.title(),
            value = spelled
        );
        let finding = finding(message, msg!("code-advice-test"));
        let is_any_tag_unknown = self
            .game()
            .stray_tags
            .iter()
            .any(|(_, value)| value.is_none());
        Some(if is_any_tag_unknown && !field.decides_pairs() {
            finding.into_note()
        } else {
            finding
        })
    }
}

/// Whether nothing leads into a branch of the test's handler.
fn is_dead(tested: &TestedPairs, branch: usize, all: &BTreeMap<Span, TestedPairs>) -> bool {
    let mut tests = tested.handler.branches[branch].tests.iter();
    tests.all(|test| all.get(&test.place).is_some_and(|own| own.heard.is_empty()))
}
