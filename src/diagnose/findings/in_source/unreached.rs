//! Handlers that nothing subscribes, and subscriptions that the engine never comes to.

use super::SourceCheck;
use crate::{
    diagnose::findings::{Finding, Rule, patches::Rewrite},
    rules::Callback,
    script::reading::{ClassId, EntryPoint, Fact, Root, ScriptRun, Site},
};

/// Names that are taken for those of the life cycle, in lower case, and the real ones.
const LIFE_CYCLE: [(&str, &str); 8] = [
    ("onload", "onLoad"),
    ("onloaded", "onLoad"),
    ("awake", "onLoad"),
    ("onawake", "onLoad"),
    ("onenable", "onEnable"),
    ("onenabled", "onEnable"),
    ("start", "start"),
    ("onstart", "start"),
];

impl<'a> SourceCheck<'a> {
    pub(super) fn unreached_subscriptions(&mut self) {
        let reading = self.index.reading;
        for &site in &reading.idle_handlers {
            self.idle_handler(site);
        }
        for fact in self
            .index
            .facts()
            .filter(|fact| fact.subscription().is_some())
        {
            let run = &reading.runs[fact.run];
            if run.is_uncalled {
                self.in_uncalled_method(fact, run);
            } else if matches!(
                run.moment,
                EntryPoint::Load | EntryPoint::Enable | EntryPoint::Start
            ) {
                self.hidden_by_subclasses(fact, run);
            }
        }
    }

    fn idle_handler(&mut self, site: Site) {
        let name = self.index.reading.quote(site);
        let callback = Callback::suggested_by(&name).unwrap_or(Callback::Begin);
        let message = msg!("finding-idle-handler", name = &name);
        let advice = msg!("advice-on-collider", callback = callback.name());
        // Those of Unity and of Creator 2's collision manager take other arguments.
        let takes_our_arguments = !name.contains("Collision") && !name.contains("Trigger");
        let finding = Finding::new(Rule::HandlerNotRegistered, message, advice)
            .with_rewrite(takes_our_arguments.then_some(Rewrite::SubscribeMethod(callback)));
        if let Some(finding) = finding.weighed_by(self.effort_of(Some(site))) {
            self.report_at(site, finding);
        }
    }

    /// Whether code that does run subscribes to the same callback for this class.
    fn is_subscribed_anyway(&self, subscribing: &Fact, class: Option<ClassId>) -> bool {
        let callback = subscribing.subscription().map(|found| found.callback);
        self.index.reading.facts.iter().any(|other| {
            let run = &self.index.reading.runs[other.run];
            other.subscription().map(|found| found.callback) == callback
                && run.owner == class
                && !run.is_uncalled
        })
    }

    fn in_uncalled_method(&mut self, fact: &Fact, run: &ScriptRun) {
        let reading = self.index.reading;
        let method = reading.code(run.function);
        let in_lower_case = method.trim_matches('_').to_ascii_lowercase();
        let meant = LIFE_CYCLE
            .iter()
            .find(|(spelling, _)| *spelling == in_lower_case);
        if self.own_nodes(fact).is_empty()
            || self.is_subscribed_anyway(fact, run.owner)
            || self.is_named_in_text(method)
        {
            return;
        }
        let message = msg!(
            "finding-uncalled-method",
            name = self.name(fact),
            method = method
        );
        let finding = match meant {
            Some((_, real)) => {
                let is_taken = |other: &ScriptRun| {
                    other.owner == run.owner && reading.code(other.function) == *real
                };
                let rewrite = Rewrite::Replace(run.function, (*real).to_owned());
                Finding::new(
                    Rule::HandlerNotRegistered,
                    message,
                    msg!("advice-rename", method = *real),
                )
                .with_rewrite((!reading.runs.iter().any(is_taken)).then_some(rewrite))
            }
            None => {
                let advice = msg!("advice-call-method", method = method);
                let finding = Finding::new(Rule::HandlerNotRegistered, message, advice);
                if self.is_heard_by_another(fact) {
                    finding.into_note()
                } else {
                    finding
                }
            }
        };
        self.report_of_handler(fact, finding);
    }

    pub(super) fn is_dead_code(&self, fact: &Fact) -> bool {
        let reading = self.index.reading;
        let run = &reading.runs[fact.run];
        run.is_uncalled && !self.is_named_in_text(reading.code(run.function))
    }

    /// Whether code that does run listens to the same colliders, which makes this a leftover.
    fn is_heard_by_another(&self, subscribing: &Fact) -> bool {
        let callback = subscribing.subscription().map(|found| found.callback);
        let own = self.own_colliders(subscribing);
        self.index.facts().any(|other| {
            other.subscription().map(|found| found.callback) == callback
                && !self.index.reading.runs[other.run].is_uncalled
                && self
                    .own_colliders(other)
                    .iter()
                    .any(|heard| own.iter().any(|own| own.node == heard.node))
        })
    }

    /// A Button, a clip's event or `component[name]()` can call a method by its name.
    fn is_named_in_text(&self, method: &str) -> bool {
        let Some(project) = &self.index.library.project else {
            return false;
        };
        let quoted = [format!("\"{method}\""), format!("'{method}'")];
        let can_call = |file: &&String| {
            [".scene", ".prefab", ".anim", ".ts", ".js"]
                .iter()
                .any(|end| file.ends_with(end))
        };
        project.files().iter().filter(can_call).any(|file| {
            let text = project.read_text(file).unwrap_or_default();
            quoted.iter().any(|name| text.contains(name))
        })
    }

    /// A subclass has a method of the same name, which does not call `super`.
    fn hidden_by_subclasses(&mut self, fact: &Fact, base_run: &ScriptRun) {
        let reading = self.index.reading;
        let Some(base) = base_run.owner else {
            return;
        };
        let method = reading.code(base_run.function);
        for run in &reading.runs {
            let Some(class) = run.owner else {
                continue;
            };
            let overrides = reading.classes[class].base == Some(base)
                && run.moment == base_run.moment
                && run.function != base_run.function
                && reading.code(run.function) == method;
            let is_in_use = || {
                let nodes = self.nodes(fact, &Root::Carrier(class).into());
                nodes.iter().any(|&id| {
                    self.index
                        .subtree(id)
                        .any(|below| self.index.colliders_of(below).next().is_some())
                })
            };
            if !overrides
                || run.is_partial
                || !is_in_use()
                || self.is_subscribed_anyway(fact, run.owner)
            {
                continue;
            }
            let name = &reading.classes[class].name;
            let message = msg!(
                "finding-hidden-method",
                name = name,
                method = method,
                base = &reading.classes[base].name
            );
            let mut finding = Finding::new(
                Rule::HandlerNotRegistered,
                message,
                msg!("advice-call-super", method = method),
            )
            .with_rewrite(Rewrite::CallSuper);
            finding
                .related
                .push(self.related(fact.site, msg!("related-subscribed-here")));
            let handler = fact
                .subscription()
                .and_then(|found| found.listener.as_ref());
            // The subclass may fill in a handler that its base leaves empty.
            let overrides_handler = |other: &ScriptRun| {
                other.owner == run.owner
                    && handler.is_some_and(|handler| {
                        reading.code(other.function) == reading.code(handler.declared_at)
                    })
            };
            let declared_at = match reading.runs.iter().find(|other| overrides_handler(other)) {
                Some(own) => Some(own.function),
                None => handler.map(|handler| handler.declared_at),
            };
            if let Some(finding) = finding.weighed_by(self.effort_of(declared_at)) {
                self.report_at(run.function, finding);
            }
        }
    }
}
