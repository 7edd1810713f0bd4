//! What new masks do to the game: the pairs that change, and the code that falls silent.

use super::{CodeKinds, KindPair};
use crate::{
    cocos2dx::Span,
    diagnose::pairs::{Meeting, ScriptLine},
    message::Message,
    rules::Callback,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CodeEffects {
    /// Each as it is before, and after.
    pub pairs: Vec<(KindPair, [Meeting; 2])>,
    /// The listeners and the tests that something reached before, and nothing does now.
    pub silenced: Vec<(ScriptLine, Message)>,
    pub started: Vec<(ScriptLine, Message)>,
}

impl CodeEffects {
    pub fn between(before: &CodeKinds, after: &CodeKinds) -> Self {
        let mut effects = Self::default();
        let has_changed = |kind: usize| before.kinds[kind] != after.kinds[kind];
        let known = before.in_use().filter(|(_, kind)| kind.shape().is_some());
        let known: Vec<usize> = known.map(|(place, _)| place).collect();
        if !known.iter().any(|&kind| has_changed(kind)) {
            return effects;
        }
        for (done, &first) in known.iter().enumerate() {
            for &second in &known[done..] {
                let pair = [first, second];
                if pair.into_iter().any(has_changed) && before.game().can_meet(pair) {
                    let meetings = [before, after].map(|kinds| kinds.meeting(pair));
                    if meetings[0] != meetings[1] {
                        effects.pairs.push((pair, meetings));
                    }
                }
            }
        }
        for listener in before.listeners() {
            let is_called = [before, after].map(|kinds| {
                kinds
                    .pairs_heard(listener, Callback::Begin)
                    .next()
                    .is_some()
            });
            let what = msg!("code-listener", line = before.project.label(listener.place));
            effects.add(before, listener.place, what, is_called);
        }
        let new_tests = after.all_tests();
        for (place, old) in before.all_tests() {
            let holds_after = new_tests
                .get(&place)
                .is_some_and(|new| !new.heard.is_empty());
            let what = msg!(
                "code-test",
                code = before.quote(place),
                line = before.project.label(place)
            );
            effects.add(before, place, what, [!old.heard.is_empty(), holds_after]);
        }
        effects
    }

    fn add(&mut self, kinds: &CodeKinds, place: Span, what: Message, is_reached: [bool; 2]) {
        let (list, message) = match is_reached {
            [true, false] => (
                &mut self.silenced,
                msg!("code-effect-silenced", what = what),
            ),
            [false, true] => (&mut self.started, msg!("code-effect-started", what = what)),
            _ => return,
        };
        // The two orders of one pair are often tested on one line.
        let line = kinds.line(place);
        if list.iter().all(|(listed, _)| *listed != line) {
            list.push((line, message));
        }
    }
}
