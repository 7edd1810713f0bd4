//! What the facts read from scripts come to, once they are joined to the nodes that the scripts are
//! on.

mod changes;
mod contacts;
mod lookups;
mod subscriptions;

use super::{
    Finding, Related, Rule, is_silenced,
    node_index::{IndexedNodeId, NodeIndex},
};
use crate::{
    message::Message,
    scene::file_name,
    script::reading::{ContactSide, Emitter, Fact, NodeRef, Root, Site, Unread},
};

struct SourceCheck<'a> {
    index: &'a NodeIndex<'a>,
    found: Vec<Finding>,
}

pub fn findings(index: &NodeIndex<'_>) -> Vec<Finding> {
    let mut check = SourceCheck {
        index,
        found: Vec::new(),
    };
    for (site, why) in index
        .reading
        .files
        .iter()
        .filter_map(|file| file.unread.as_ref())
    {
        let why = match why {
            Unread::Syntax(text) => msg!("window-verbatim", text = text),
            Unread::TooDeep => msg!("script-too-deep"),
            Unread::TooLarge { limit_bytes } => {
                msg!("script-too-large", megabytes = limit_bytes >> 20)
            }
        };
        check.at(
            *site,
            Finding::new(
                Rule::NotSimulated,
                msg!("finding-unread-script", why = why),
                msg!("advice-mend-script"),
            ),
        );
    }
    if !index.rules.filters_by_masks() {
        check.subscriptions();
        check.changes();
        for fact in &index.reading.facts {
            check.contact_use(fact);
            check.lookup(fact);
        }
    }
    check
        .found
        .retain(|finding| !is_silenced(finding, index.reading));
    check.found
}

impl<'a> SourceCheck<'a> {
    fn at(&mut self, site: Site, finding: Finding) {
        if self.index.scripts_in_scope.contains(&site.file) {
            self.found.push(Finding {
                place: Some(self.index.reading.place(site)),
                ..finding
            });
        }
    }

    /// At the fact's line, with the call that leads there.
    fn report(&mut self, fact: &Fact, mut finding: Finding) {
        finding.related.extend(
            fact.via
                .map(|via| self.related(via, msg!("related-called-here"))),
        );
        self.at(fact.site, finding);
    }

    fn report_new(&mut self, fact: &Fact, rule: Rule, message: Message, fix: Message) {
        self.report(fact, Finding::new(rule, message, fix));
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
        let file = &reading.files[fact.site.file].path;
        reading.runs[fact.run]
            .owner
            .map_or(file_name(file), |class| &reading.classes[class].name)
    }

    fn code(&self, fact: &Fact) -> String {
        self.index.reading.quote(fact.site)
    }

    /// The nodes in scope that code means. A handler's own side of the contact is the node that it
    /// subscribed on.
    fn nodes(&self, fact: &Fact, node: &NodeRef) -> Vec<IndexedNodeId> {
        let subscribed = self.index.reading.handling(fact).map(|it| &it.emitter);
        let mut all = match (&node.root, subscribed) {
            (Root::Touched(ContactSide::Own), Some(Emitter::Collider(own, _))) => {
                self.index.resolve(&NodeRef {
                    root: own.root.clone(),
                    steps: [&own.steps[..], &node.steps].concat(),
                })
            }
            _ => self.index.resolve(node),
        };
        all.retain(|&id| self.index.is_in_scope(id));
        all
    }
}
