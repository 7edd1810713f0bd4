//! Which handlers hear of a pair, and which pairs their tests look for.

use std::collections::{BTreeMap, BTreeSet};

use super::{CodeKinds, KindPair};
use crate::{
    cocos2dx::{Field, Handler, Listener, Span, Test},
    message::Message,
    rules::Callback,
};

/// A handler's tests are tried on every pair of the sets of kinds that it can tell apart.
const MOST_SETS: usize = 120;

/// A handler that is called for a pair.
pub struct Hearer<'a> {
    pub handler: &'a Handler,
    /// The tests that look for the pair.
    pub tests: BTreeSet<Span>,
    /// It returns false, or nothing, whichever of the two is shape A.
    pub refuses: bool,
}

/// One test of a handler, and the pairs that it is about.
#[derive(Clone)]
pub struct TestedPairs<'a> {
    pub test: &'a Test,
    pub handler: &'a Handler,
    /// The place of its branch in the handler.
    pub branch: usize,
    /// Its condition can hold, even if the code never gets to it with such a pair.
    pub is_satisfiable: bool,
    /// The pairs that would pass it: those that the handler is called for, and the rest.
    pub heard: BTreeSet<KindPair>,
    pub unheard: BTreeSet<KindPair>,
}

impl CodeKinds {
    pub fn listeners(&self) -> impl Iterator<Item = &Listener> {
        self.part
            .listeners
            .iter()
            .map(|&place| &self.game().listeners[place])
    }

    /// `GameScene::onContactBegin`, or else the callback's name.
    pub fn handler_name(&self, handler: &Handler) -> String {
        if handler.name.is_empty() {
            handler.callback.name_under(self.rules).to_owned()
        } else {
            handler.name.clone()
        }
    }

    pub fn describe_handler(&self, handler: &Handler) -> Message {
        msg!(
            "code-handler",
            name = self.handler_name(handler),
            line = self.project.label(handler.place)
        )
    }

    pub(super) fn is_called(
        &self,
        listener: &Listener,
        callback: Callback,
        pair: KindPair,
    ) -> bool {
        let verdict = self.verdict(pair);
        let gets_so_far = match callback {
            Callback::Begin | Callback::End => verdict.notifies,
            Callback::PreSolve => verdict.calls_pre_solve(),
            Callback::PostSolve => verdict.notifies && verdict.collides(),
        };
        gets_so_far && listener.deafness.is_none() && listener.is_for(pair, &self.kinds)
    }

    pub fn hearers(&self, pair: KindPair) -> Vec<Hearer<'_>> {
        let [a, b] = pair.map(|kind| &self.kinds[kind]);
        let mut hearers = Vec::new();
        for listener in self.listeners() {
            for handler in &listener.handlers {
                if !self.is_called(listener, handler.callback, pair) {
                    continue;
                }
                let mut hearer = Hearer {
                    handler,
                    tests: BTreeSet::new(),
                    refuses: matches!(handler.callback, Callback::Begin | Callback::PreSolve),
                };
                for order in [[a, b], [b, a]] {
                    let mut call = self.game().call(handler, order);
                    hearer.refuses &= call.returns() == Some(false);
                    let tests = handler.tests().map(|(_, test)| test);
                    let passed =
                        tests.filter(|test| !test.wanted.is_empty() && call.may_pass(test));
                    hearer.tests.extend(passed.map(|test| test.place));
                }
                hearers.push(hearer);
            }
        }
        hearers
    }

    /// The handler that keeps the two from pushing. With several listeners the last one's answer
    /// wins, and their order is not known.
    pub(super) fn refuser(&self, pair: KindPair) -> Option<&Handler> {
        let mut told = self
            .listeners()
            .filter(|listener| self.is_called(listener, Callback::Begin, pair));
        if told.next().is_none() || told.next().is_some() {
            return None;
        }
        let mut hearers = self.hearers(pair).into_iter();
        hearers
            .find(|hearer| hearer.refuses)
            .map(|hearer| hearer.handler)
    }

    /// The pairs of its world that a listener's callback is called for.
    pub fn pairs_heard<'a>(
        &'a self,
        listener: &'a Listener,
        callback: Callback,
    ) -> impl Iterator<Item = KindPair> {
        let asks = |&kind: &usize| {
            self.kinds[kind].bits(Field::ContactTest) != Some(0) || self.rules.is_tutorial
        };
        let asking: Vec<usize> = listener.kinds.iter().copied().filter(asks).collect();
        (0..asking.len())
            .flat_map(move |first| {
                Vec::from_iter(
                    asking[first..]
                        .iter()
                        .map(|&second| [asking[first], second]),
                )
            })
            .filter(move |&pair| self.is_called(listener, callback, pair))
    }

    /// By their places. A test in a helper is there once, for all the calls of that. None if there
    /// are too many kinds to try.
    pub fn tests_of<'a>(
        &'a self,
        listener: &'a Listener,
        handler: &'a Handler,
    ) -> Option<BTreeMap<Span, TestedPairs<'a>>> {
        let mut all = BTreeMap::new();
        if handler.branches.is_empty() {
            return Some(all);
        }
        let sets = self.game().alike_to(handler, &self.kinds, &listener.kinds);
        if sets.len() > MOST_SETS {
            return None;
        }
        for firsts in &sets {
            for seconds in &sets {
                let mut call = self.game().call(
                    handler,
                    [firsts[0], seconds[0]].map(|kind| &self.kinds[kind]),
                );
                for (branch, test) in handler.tests().filter(|(_, test)| !test.wanted.is_empty()) {
                    let tested = all.entry(test.place).or_insert(TestedPairs {
                        test,
                        handler,
                        branch,
                        is_satisfiable: false,
                        heard: BTreeSet::new(),
                        unheard: BTreeSet::new(),
                    });
                    tested.is_satisfiable |= call.may_hold(test);
                    if call.may_pass(test) {
                        self.add_pairs(tested, listener, [firsts, seconds]);
                    }
                }
            }
        }
        Some(all)
    }

    fn add_pairs(
        &self,
        tested: &mut TestedPairs,
        listener: &Listener,
        [firsts, seconds]: [&[usize]; 2],
    ) {
        /// No list shows more, and one is enough to know that the test can hold.
        const MOST_PAIRS: usize = 200;
        for &first in firsts {
            for &second in seconds {
                if tested.heard.len() >= MOST_PAIRS {
                    return;
                }
                let pair = [first.min(second), first.max(second)];
                if self.is_called(listener, tested.handler.callback, pair) {
                    tested.heard.insert(pair);
                } else if tested.unheard.len() < MOST_PAIRS {
                    tested.unheard.insert(pair);
                }
            }
        }
    }

    /// The same for all handlers together, since two may share a helper.
    pub(super) fn all_tests(&self) -> BTreeMap<Span, TestedPairs<'_>> {
        let mut all = BTreeMap::<Span, TestedPairs>::new();
        for listener in self
            .listeners()
            .filter(|listener| listener.deafness.is_none())
        {
            for handler in &listener.handlers {
                for (place, tested) in self.tests_of(listener, handler).unwrap_or_default() {
                    let known = all.entry(place).or_insert_with(|| tested.clone());
                    known.is_satisfiable |= tested.is_satisfiable;
                    known.heard.extend(tested.heard);
                }
            }
        }
        all
    }
}
