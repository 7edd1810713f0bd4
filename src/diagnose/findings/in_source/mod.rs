//! What the facts read from scripts come to, once they are joined to the nodes that the scripts are
//! on.

mod bodies;
mod changes;
mod components;
mod contacts;
mod groups;
mod partners;
mod queries;
mod rebuilding;
mod subscriptions;
mod unreached;
mod unsubscribing;
mod versions;

use std::collections::HashMap;

use super::{
    Finding, IndexedNodeId, NodeIndex, Related, Rule, is_silenced,
    node_index::{SavedCollider, is_of_extension},
};
use crate::{
    message::Message,
    scene::file_name,
    script::reading::{
        Act, BodyOperation, ColliderOperation, ContactSide, Effort, Emitter, Fact, GroupUse,
        NodeRef, Root, Site, Unread,
    },
};

/// The project, and what has been found in its scripts so far.
struct SourceCheck<'a> {
    index: &'a NodeIndex<'a>,
    /// Each `addComponent(RigidBody2D)`.
    bodies_added: Vec<&'a Fact>,
    /// Whether one of those may be done to this node.
    is_given_a_body: &'a dyn Fn(IndexedNodeId) -> bool,
    /// Those in scope.
    colliders: Vec<SavedCollider<'a>>,
    /// Code in scope adds colliders, or changes groups or the matrix. Then the files don't show all
    /// that can meet.
    code_decides_meetings: bool,
    /// By the function that a run starts in: the most that it does in any.
    efforts: HashMap<Site, Effort>,
    found: Vec<Finding>,
}

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let adds_body = |act: &Act| matches!(act, Act::Body(_, BodyOperation::Add));
    let facts = index.reading.facts.iter();
    let is_given_a_body = index.touched_by(adds_body);
    let decides_meetings = |fact: &Fact| {
        matches!(
            fact.act,
            Act::EditMatrix
                | Act::Group(GroupUse::OfBody(_) | GroupUse::OfCollider(_), _)
                | Act::Collider(_, _, ColliderOperation::Add)
        )
    };
    let mut efforts = HashMap::new();
    for run in &index.reading.runs {
        let most = efforts.entry(run.function).or_insert(Effort::Nothing);
        *most = run.effort().max(*most);
    }
    let mut check = SourceCheck {
        index,
        colliders: index.colliders_in_scope().collect(),
        code_decides_meetings: index.facts().any(decides_meetings),
        efforts,
        bodies_added: facts.filter(|fact| adds_body(&fact.act)).collect(),
        is_given_a_body: &is_given_a_body,
        found: Vec::new(),
    };
    check.syntax_errors();
    check.unread_scripts();
    // The scripts are written for Creator, so cocos2d-x's rules have nothing to say of them.
    if !index.rules.filters_by_masks() {
        check.subscriptions();
        check.unreached_subscriptions();
        check.changes();
        for fact in index.facts() {
            check.contact_use(fact);
            check.group_use(fact);
            check.query(fact);
            check.component_use(fact);
            check.version_fault(fact);
        }
    }
    let mut found = check.found;
    found.retain(|finding| !is_silenced(finding, index.reading));
    found
}

impl<'a> SourceCheck<'a> {
    fn syntax_errors(&mut self) {
        for file in &self.index.reading.files {
            if let Some((site, fault)) = &file.syntax_error {
                let name = file_name(&file.path);
                let message = msg!("finding-script-syntax", name = name, fault = fault);
                let finding = Finding::new(Rule::ScriptError, message, msg!("advice-mend-script"));
                self.report_at(*site, finding);
            }
        }
    }

    /// Those that pass a limit of ours.
    fn unread_scripts(&mut self) {
        const BYTES_PER_MEGABYTE: usize = 1 << 20;
        for file in &self.index.reading.files {
            let Some((site, why)) = &file.unread else {
                continue;
            };
            let why = match why {
                Unread::Syntax => continue,
                Unread::TooDeep => msg!("script-too-deep"),
                Unread::TooLarge { limit_bytes } => {
                    msg!(
                        "script-too-large",
                        megabytes = limit_bytes / BYTES_PER_MEGABYTE
                    )
                }
            };
            let message = msg!("finding-unread-script", why = why);
            let finding = Finding::new(Rule::NotSimulated, message, msg!("advice-mend-script"));
            self.report_at(*site, finding);
        }
    }

    /// Drops the finding if its script is not in scope, or is an extension's.
    fn report_at(&mut self, site: Site, mut finding: Finding) {
        if self.index.scripts_in_scope.contains(&site.file) && !self.is_in_extension(site) {
            finding.place = Some(self.index.reading.place(site));
            self.found.push(finding);
        }
    }

    fn is_in_extension(&self, site: Site) -> bool {
        is_of_extension(&self.index.reading.files[site.file].path)
    }

    /// At the fact's line, with the call that leads there.
    fn report(&mut self, fact: &Fact, mut finding: Finding) {
        if finding.is_alarm()
            && finding.rule != Rule::HandlerNotRegistered
            && self.is_dead_code(fact)
        {
            finding = finding.into_note();
        }
        if let Some(call) = fact.via {
            // A library does as it is asked, and the game's mistake is to ask it in a callback.
            let is_about_timing = matches!(
                finding.rule,
                Rule::WorldChangedInCallback | Rule::EngineVersion
            );
            if is_about_timing && self.is_in_extension(fact.site) {
                finding
                    .related
                    .push(self.related(fact.site, msg!("related-done-here")));
                self.report_at(call, finding);
                return;
            }
            finding
                .related
                .push(self.related(call, msg!("related-called-here")));
        }
        self.report_at(fact.site, finding);
    }

    /// The same, for a finding that has nothing but its words.
    fn report_new(&mut self, fact: &Fact, rule: Rule, message: Message, advice: Message) {
        self.report(fact, Finding::new(rule, message, advice));
    }

    /// How much the function that is declared here does. One that we can't tell is taken to work.
    fn effort_of(&self, function: Option<Site>) -> Effort {
        let known = function.and_then(|function| self.efforts.get(&function));
        known.copied().unwrap_or(Effort::Works)
    }

    /// For a fault of the handler that the fact subscribes or, failing that, is in.
    fn report_of_handler(&mut self, fact: &Fact, finding: Finding) {
        let handler = match &fact.act {
            Act::Subscribe(subscription) => subscription
                .listener
                .as_ref()
                .map(|found| found.declared_at),
            Act::SubscribeToNothing { handler, .. } => *handler,
            Act::OldArgumentOrder => Some(fact.site),
            _ => Some(self.index.reading.runs[fact.run].function),
        };
        if let Some(finding) = finding.weighed_by(self.effort_of(handler)) {
            self.report(fact, finding);
        }
    }

    fn related(&self, site: Site, label: Message) -> Related {
        Related {
            place: self.index.reading.place(site),
            label,
        }
    }

    /// The class that was running, or else the file.
    fn name(&self, fact: &Fact) -> &'a str {
        let reading = self.index.reading;
        match reading.runs[fact.run].owner {
            Some(class) => &reading.classes[class].name,
            None => file_name(&reading.files[fact.site.file].path),
        }
    }

    /// The fact's code, to quote.
    fn code(&self, fact: &Fact) -> String {
        self.index.reading.quote(fact.site)
    }

    /// The nodes in scope that code means.
    fn nodes(&self, fact: &Fact, node: &NodeRef) -> Vec<IndexedNodeId> {
        // A handler's own side of the contact is the node that it subscribed on.
        let mut nodes = if node.root == Root::Touched(ContactSide::Own)
            && let Some(subscribed) = self.subscribed_node(fact)
        {
            let mut from_subscribed = subscribed.clone();
            from_subscribed.steps.extend_from_slice(&node.steps);
            self.index.resolve(&from_subscribed)
        } else {
            self.index.resolve(node)
        };
        nodes.retain(|&id| self.index.is_in_scope(id));
        nodes
    }

    /// For a fact in a collider's handler, that collider's node.
    fn subscribed_node(&self, fact: &Fact) -> Option<&'a NodeRef> {
        match &self.index.reading.handling(fact)?.emitter {
            Emitter::Collider(node, _) => Some(node),
            _ => None,
        }
    }

    /// The nodes in scope that have the class which was running.
    fn own_nodes(&self, fact: &Fact) -> Vec<IndexedNodeId> {
        match self.index.reading.runs[fact.run].owner {
            Some(class) => self.nodes(fact, &Root::Own(class).into()),
            None => Vec::new(),
        }
    }
}
