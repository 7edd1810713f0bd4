//! Findings as a recording keeps them. It is a saved format.
//!
//! Their words are kept, in every language, rather than the ids of their messages. So a finding
//! reads the same after a later release has reworded or dropped its message.

use serde::{Deserialize, Serialize};

use crate::{
    diagnose::findings::{Finding, Related, Rule, Severity},
    message::Message,
    script::reading::Place,
    text::StoredText,
};

/// See [`Finding`] for the fields. A recording can't be edited, so a fix's edit is not kept.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedFinding {
    rule: String,
    #[serde(with = "SeverityName")]
    severity: Severity,
    message: StoredText,
    fix: StoredText,
    place: Option<SavedPlace>,
    related: Vec<(SavedPlace, StoredText)>,
    asset: Option<String>,
    node: Option<String>,
    others: Vec<String>,
    frame: Option<u32>,
    callback: Option<u32>,
    count: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Severity")]
enum SeverityName {
    Error,
    Warning,
    Note,
}

#[derive(Serialize, Deserialize)]
struct SavedPlace(#[serde(with = "PlaceFields")] Place);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Place")]
struct PlaceFields {
    file: String,
    line: u32,
    column: u32,
    length: u32,
}

impl SavedFinding {
    pub fn of(finding: &Finding) -> Self {
        let mut related = Vec::new();
        for Related { place, label } in &finding.related {
            related.push((SavedPlace(place.clone()), StoredText::of(label)));
        }
        Self {
            rule: finding.rule.name().to_owned(),
            severity: finding.severity,
            message: StoredText::of(&finding.message),
            fix: StoredText::of(&finding.fix),
            place: finding.place.clone().map(SavedPlace),
            related,
            asset: finding.asset.clone(),
            node: finding.node.clone(),
            others: finding.others.clone(),
            frame: finding.frame,
            callback: finding.callback,
            count: finding.count,
        }
    }

    pub fn into_finding(self) -> Result<Finding, Message> {
        let Some(rule) = Rule::named(&self.rule) else {
            return Err(msg!("recording-unknown-rule", rule = self.rule));
        };
        let mut related = Vec::new();
        for (SavedPlace(place), label) in self.related {
            related.push(Related {
                place,
                label: label.into_message(),
            });
        }
        Ok(Finding {
            severity: self.severity,
            place: self.place.map(|place| place.0),
            related,
            asset: self.asset,
            node: self.node,
            others: self.others,
            frame: self.frame,
            callback: self.callback,
            count: self.count,
            ..Finding::new(rule, self.message.into_message(), self.fix.into_message())
        })
    }
}
