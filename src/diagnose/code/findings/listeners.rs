//! Listeners that are never called, and Lua handlers that forget to return.

use crate::{
    cocos2dx::{Deafness, Effort, Field, Handler, Language, Listener},
    diagnose::{
        code::CodeKinds,
        findings::{Finding, Rule},
    },
    rules::Callback,
};

/// Kinds that a finding points at, of perhaps many more.
const MOST_RELATED: usize = 3;
/// Pairs that a handler's result is worked out for.
const MOST_TRIED: usize = 500;

impl CodeKinds {
    pub(super) fn findings_of_listeners(&self) -> Vec<Finding> {
        let mut found = Vec::new();
        for listener in self.listeners() {
            let does_something = listener
                .handlers
                .iter()
                .any(|handler| handler.effort > Effort::Nothing);
            match self.never_called(listener) {
                Some(finding) if does_something => found.push(finding),
                Some(_) => {}
                None => {
                    let handlers = listener.handlers.iter();
                    found.extend(
                        handlers.filter_map(|handler| self.returns_nothing(listener, handler)),
                    );
                }
            }
        }
        found
    }

    /// Why the engine never calls the listener, if it does not.
    pub fn never_called(&self, listener: &Listener) -> Option<Finding> {
        let finding =
            |message, fix| self.finding(Rule::ListenerNeverCalled, listener.place, message, fix);
        match &listener.deafness {
            Some(Deafness::NeverAdded) => {
                return Some(finding(
                    msg!("code-finding-never-added"),
                    msg!("code-advice-add-listener"),
                ));
            }
            Some(Deafness::NeverMade(name)) => {
                return Some(finding(
                    msg!("code-finding-never-made", name = name),
                    msg!("code-advice-call", name = name),
                ));
            }
            Some(Deafness::NoWorld) => {
                return Some(finding(
                    msg!("code-finding-no-world"),
                    msg!("code-advice-world"),
                ));
            }
            None => {}
        }
        if listener.kinds.is_empty() || self.pairs_heard(listener, Callback::Begin).next().is_some()
        {
            return None;
        }
        let kinds = listener.kinds.iter().map(|&kind| &self.kinds[kind]);
        let silent: Vec<_> = kinds
            .filter(|kind| kind.bits(Field::ContactTest) == Some(0))
            .collect();
        let message = if silent.len() == listener.kinds.len() {
            msg!("code-finding-no-contact-test")
        } else {
            msg!("code-finding-no-pair")
        };
        let mut finding = finding(message, msg!("code-advice-contact-test"));
        for kind in silent.into_iter().take(MOST_RELATED) {
            let label = msg!("code-label-silent", kind = &kind.name);
            finding
                .related
                .push(self.related(kind.place_of(Field::ContactTest), label));
        }
        Some(self.allowing_for_gaps(finding))
    }

    fn returns_nothing(&self, listener: &Listener, handler: &Handler) -> Option<Finding> {
        let is_lua = self.project.sources[handler.place.file].language == Language::Lua;
        if !is_lua || !matches!(handler.callback, Callback::Begin | Callback::PreSolve) {
            return None;
        }
        let name = self.handler_name(handler);
        let finding = |message| {
            self.finding(
                Rule::HandlerReturnsNothing,
                handler.place,
                message,
                msg!("code-advice-return"),
            )
        };
        let mut would_push = self
            .pairs_heard(listener, handler.callback)
            .filter(|&pair| self.verdict(pair).collides())
            .take(MOST_TRIED);
        let let_through = would_push.find(|&[a, b]| {
            let orders = [[a, b], [b, a]].map(|order| order.map(|kind| &self.kinds[kind]));
            orders
                .into_iter()
                .all(|order| self.game().call(handler, order).returns_nothing())
        });
        let never_returns = handler.never_returns_a_value();
        let Some([a, b]) = let_through.map(|pair| self.names(pair)) else {
            let harmless = finding(msg!("code-finding-returns-nothing-yet", name = name));
            return never_returns.then_some(harmless.into_note());
        };
        let finding = finding(msg!(
            "code-finding-returns-nothing",
            name = name,
            a = a,
            b = b
        ));
        // One that returns for other pairs may let these through on purpose.
        Some(if never_returns {
            finding
        } else {
            finding.into_note()
        })
    }
}
