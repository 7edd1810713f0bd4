//! Findings as text, to paste into a message or a ticket.

use super::State;
use crate::diagnose::findings::Finding;
use crate::frame::Place;

impl State {
    /// With all that someone needs who doesn't have the window before them.
    pub(super) fn text_of(&self, finding: &Finding) -> String {
        let mut lines = vec![format!(
            "{}[{}]: {}",
            finding.severity.name(),
            finding.rule.name(),
            finding.message
        )];
        let mut whereabouts = Vec::new();
        if let Some(place) = &finding.place {
            whereabouts.push(Place::spell(&place.file, place.line));
        } else if let Some(asset) = &finding.asset
            && !asset.is_empty()
        {
            whereabouts.push(asset.clone());
        }
        if let Some(node) = &finding.node {
            whereabouts.push(tr!("check-node", node = node));
        }
        if let Some(frame) = finding.frame {
            whereabouts.push(tr!("bar-frame", frame = frame));
        }
        if finding.count > 1 {
            whereabouts.push(tr!("finding-count", count = finding.count));
        }
        if !whereabouts.is_empty() {
            lines.push(whereabouts.join(", "));
        }
        for related in &finding.related {
            let place = &related.place;
            lines.push(format!("{}:{}, {}", place.file, place.line, related.label));
        }
        lines.push(tr!("check-fix", fix = finding.fix.clone()));
        if let Some(patch) = finding.patch(&self.knowledge.library.reading) {
            lines.push(patch.as_diff());
        }
        if self.knowledge.is_out_of_date(finding) {
            lines.push(tr!("findings-out-of-date-why"));
        }
        lines.join("\n")
    }

    /// Those of the scene on show, after any syntax errors.
    pub(super) fn text_of_all(&self) -> String {
        let mut paragraphs = Vec::new();
        for script in self.knowledge.broken_scripts() {
            let title = tr!(
                "syntax-title",
                file = script.place.file,
                line = script.place.line
            );
            paragraphs.push(format!("{title}\n{}\n{}", script.fault, script.consequence));
        }
        for finding in &self.on_show {
            paragraphs.push(self.text_of(finding));
        }
        paragraphs.join("\n\n")
    }
}
