//! Findings as a SARIF 2.1.0 log, which code hosts and editors show beside the lines.

use std::{
    collections::BTreeSet,
    env,
    path::{Path, PathBuf},
};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Checked;
use crate::{diagnose::findings::Finding, frame::Place, message::Message};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub fn log(checked: &Checked) -> Value {
    let names = BTreeSet::from_iter(checked.findings.iter().map(|finding| finding.rule));
    let rules = names.iter().map(|rule| {
        json!({ "id": rule.name(), "defaultConfiguration": { "level": rule.severity().name() } })
    });
    let folder = folder_uri(&checked.folder);
    let results = checked
        .findings
        .iter()
        .map(|finding| result(finding, &folder));
    let failures = checked.library.unread.iter();
    let notifications = failures.map(|why| json!({ "level": "error", "message": text(why) }));
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "Contact Lens",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(rules),
            } },
            "invocations": [{
                "executionSuccessful": checked.library.unread.is_empty(),
                "toolExecutionNotifications": Vec::from_iter(notifications),
            }],
            "results": Vec::from_iter(results),
            "properties": { "checked": checked.extent.as_json() },
        }],
    })
}

fn result(finding: &Finding, folder: &str) -> Value {
    let mut message = finding.message.clone();
    if let Some(node) = &finding.node {
        message = msg!("scene-in-node", node = node, cause = message);
    }
    let mut result = json!({
        "ruleId": finding.rule.name(),
        "level": finding.severity.name(),
        "message": text(&msg!("check-with-fix", message = message, fix = finding.fix.clone())),
    });
    if let Some(file) = finding.file() {
        result["locations"] = json!([location(folder, file, finding.line())]);
    }
    let mut related = Vec::new();
    for other in &finding.related {
        let mut place = location(folder, &other.place.file, Some(other.place.line));
        // The list may not hold the same item twice.
        place["id"] = related.len().into();
        place["message"] = text(&other.label);
        related.push(place);
    }
    if !related.is_empty() {
        result["relatedLocations"] = related.into();
    }
    result
}

/// In SARIF square brackets make a link, and braces a placeholder. A user's names must do neither.
fn text(message: &Message) -> Value {
    let mut escaped = String::new();
    for character in message.to_string().chars() {
        match character {
            '[' | ']' => escaped.push('\\'),
            '{' | '}' => escaped.push(character),
            _ => {}
        }
        escaped.push(character);
    }
    json!({ "text": escaped })
}

/// Code hosts want a line even for a whole file.
fn location(folder: &str, file: &str, line: Option<u32>) -> Value {
    let line = line.filter(|&line| line != Place::NO_LINE).unwrap_or(1);
    let uri = format!("{folder}{}", utf8_percent_encode(file, ESCAPED_IN_PATHS));
    json!({ "physicalLocation": {
        "artifactLocation": { "uri": uri },
        "region": { "startLine": line },
    } })
}

/// With a `/` at its end unless it is empty. It counts from the working folder if it is inside that,
/// since in CI that is the repository.
fn folder_uri(folder: &Path) -> String {
    let real = |path: PathBuf| path.canonicalize().unwrap_or(path);
    let folder = real(folder.to_owned());
    let working = real(env::current_dir().unwrap_or_default());
    let (mut uri, path) = match folder.strip_prefix(working) {
        Ok(inside) => (String::new(), inside),
        Err(_) => ("file:///".to_owned(), folder.as_path()),
    };
    let text = path.to_string_lossy().replace(r"\\?\", "");
    for step in text
        .split(std::path::is_separator)
        .filter(|step| !step.is_empty())
    {
        // A drive's colon stays as it is.
        if step.len() == 2 && step.ends_with(':') {
            uri += step;
        } else {
            uri.extend(utf8_percent_encode(step, ESCAPED_IN_PATHS));
        }
        uri.push('/');
    }
    uri
}
