//! A finding in our own JSON.

use serde_json::{Value, json};

use crate::{diagnose::findings::Finding, frame::Place, script::reading::Reading};

pub fn as_json(finding: &Finding, reading: &Reading) -> Value {
    let mut record = json!({
        "rule": finding.rule.name(),
        "severity": finding.severity.name(),
        "message": finding.message.to_string(),
        "fix": finding.fix.to_string(),
        "file": finding.file(),
        "line": finding.line().filter(|&line| line != Place::NO_LINE),
        "node": finding.node,
        "frame": finding.frame,
        "count": finding.count,
    });
    if let Some(fields) = record.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    if !finding.related.is_empty() {
        let related = finding.related.iter().map(|related| {
            json!({
                "file": related.place.file,
                "line": related.place.line,
                "label": related.label.to_string(),
            })
        });
        record["related"] = related.collect();
    }
    if let Some(patch) = finding.patch(reading) {
        let changes = patch
            .hunks
            .iter()
            .map(|hunk| json!({ "line": hunk.line, "old": hunk.old, "new": hunk.new }));
        record["patch"] = json!({ "file": patch.file, "changes": Vec::from_iter(changes) });
    }
    record
}
