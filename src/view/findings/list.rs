//! The findings of the scene on show, one line each, and those of one rule together.

use std::collections::{BTreeMap, BTreeSet};

use super::{ListFilter, Prose, SeverityCounts, titles::title};
use crate::{
    diagnose::findings::{Finding, Rule, Severity},
    view::{line_name, short_name},
    workspace::Workspace,
};

/// Where a sentence or a clause ends, in either language.
const CLAUSE_ENDS: [&str; 4] = [". ", ", ", "。", "，"];

/// What the user has chosen to see.
#[derive(Clone, Default, PartialEq)]
pub struct ListOptions {
    pub filter: ListFilter,
    /// The groups that are not as they begin. Those of notes begin folded, and the rest open.
    toggled: BTreeSet<(Severity, Rule)>,
}

pub struct FindingList {
    pub counts: SeverityCounts,
    /// The gravest first.
    pub rows: Vec<ListRow>,
}

pub enum ListRow {
    Group(GroupRow),
    Finding(FindingRow),
}

/// Heads two or more findings of one rule.
pub struct GroupRow {
    pub severity: Severity,
    rule: Rule,
    pub title: String,
    pub count: usize,
    /// The scripts and nodes that they are in.
    pub names: String,
    pub is_open: bool,
    pub has_out_of_date: bool,
}

pub struct FindingRow {
    /// Its place among the findings on show.
    pub index: usize,
    pub key: FindingKey,
    pub severity: Severity,
    /// None under a group, which has it.
    pub title: Option<String>,
    pub words: Prose,
    pub repeats: u32,
    /// Its line, or else its frame or its node.
    pub place: String,
    pub is_out_of_date: bool,
}

/// Tells a finding from the others while the list changes round it.
#[derive(Clone, PartialEq)]
pub struct FindingKey(String);

impl ListOptions {
    pub fn toggle(&mut self, group: &GroupRow) {
        let key = (group.severity, group.rule);
        if !self.toggled.remove(&key) {
            self.toggled.insert(key);
        }
    }

    /// A search hides nothing that it finds.
    fn is_open(&self, severity: Severity, rule: Rule) -> bool {
        let begins_open = severity != Severity::Note;
        self.filter.is_searching() || begins_open != self.toggled.contains(&(severity, rule))
    }
}

impl FindingList {
    pub fn of(workspace: &Workspace, options: &ListOptions) -> Self {
        let mut counts = SeverityCounts::default();
        let mut groups: BTreeMap<(Severity, Rule), Vec<usize>> = BTreeMap::new();
        for (index, finding) in workspace.findings.on_show.iter().enumerate() {
            counts.add(finding.severity);
            if options
                .filter
                .lets_through(finding.severity, || searched_text(finding))
            {
                groups
                    .entry((finding.severity, finding.rule))
                    .or_default()
                    .push(index);
            }
        }

        let mut rows = Vec::new();
        for ((severity, rule), members) in groups {
            let title = title(rule, severity).to_string();
            let mut member_rows = rows_of(&members, workspace);
            if let [only] = &mut member_rows[..] {
                only.title = Some(title);
            } else {
                let is_open = options.is_open(severity, rule);
                rows.push(ListRow::Group(GroupRow {
                    severity,
                    rule,
                    title,
                    count: members.len(),
                    names: names_in(&members, workspace),
                    is_open,
                    has_out_of_date: member_rows.iter().any(|row| row.is_out_of_date),
                }));
                if !is_open {
                    continue;
                }
            }
            rows.extend(member_rows.into_iter().map(ListRow::Finding));
        }
        Self { counts, rows }
    }

    /// The place of its row, unless it is hidden or gone.
    pub fn find(&self, key: &FindingKey) -> Option<usize> {
        self.rows
            .iter()
            .position(|row| matches!(row, ListRow::Finding(row) if row.key == *key))
    }
}

fn searched_text(finding: &Finding) -> String {
    let place = match &finding.place {
        Some(place) => line_name(&place.file, place.line),
        None => finding.asset.clone().unwrap_or_default(),
    };
    format!(
        "{} {} {} {} {place} {}",
        title(finding.rule, finding.severity),
        finding.rule.name(),
        finding.message,
        finding.fix,
        finding.node.as_deref().unwrap_or_default()
    )
}

fn rows_of(members: &[usize], workspace: &Workspace) -> Vec<FindingRow> {
    let findings = &workspace.findings.on_show;
    let messages: Vec<String> = members
        .iter()
        .map(|&index| findings[index].message.to_string())
        .collect();
    let mut rows = Vec::new();
    for (&index, message) in members.iter().zip(&messages) {
        let finding = &findings[index];
        let words = match shared_opening(message, &messages) {
            0 => Prose::of(&finding.message),
            shared => Prose::with_code(&format!("…{}", &message[shared..])),
        };
        let key = format!(
            "{:?}",
            (
                finding.rule,
                finding.file(),
                finding.line(),
                &finding.node,
                &finding.message
            )
        );
        rows.push(FindingRow {
            index,
            key: FindingKey(key),
            severity: finding.severity,
            title: None,
            place: place_of(finding, &words.to_string()),
            words,
            repeats: finding.count,
            is_out_of_date: workspace.findings.knowledge.is_out_of_date(finding),
        });
    }
    rows
}

/// The length in bytes of the whole clauses that it begins with, and that a different message of
/// its group begins with too. They would push what tells the two apart out of sight.
fn shared_opening(message: &str, group: &[String]) -> usize {
    let mut longest = 0;
    for mark in CLAUSE_ENDS {
        for (start, _) in message.match_indices(mark) {
            let opening = &message[..start + mark.len()];
            let is_shared = group
                .iter()
                .any(|other| other != message && other.starts_with(opening));
            if is_shared && opening.len() < message.len() {
                longest = longest.max(opening.len());
            }
        }
    }
    longest
}

/// As short as it can be beside these words.
fn place_of(finding: &Finding, words: &str) -> String {
    if let Some(place) = &finding.place {
        let after_name = words.strip_prefix(script_name(&place.file));
        let begins_with_name =
            after_name.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
        return if begins_with_name && place.has_line() {
            tr!("findings-line", line = place.line)
        } else {
            line_name(&place.file, place.line)
        };
    }
    if let Some(frame) = finding.frame {
        return tr!("bar-frame", frame = frame);
    }
    match node_name(finding) {
        Some(name) if !words.contains(name) => name.to_owned(),
        _ => String::new(),
    }
}

fn names_in(members: &[usize], workspace: &Workspace) -> String {
    /// More than a row has room for.
    const MOST_NAMES: usize = 12;
    let mut names = Vec::new();
    for &index in members {
        let finding = &workspace.findings.on_show[index];
        let name = match &finding.place {
            Some(place) => Some(script_name(&place.file)),
            None => node_name(finding),
        };
        if let Some(name) = name
            && names.len() < MOST_NAMES
            && !names.contains(&name)
        {
            names.push(name);
        }
    }
    names.join(", ")
}

fn script_name(file: &str) -> &str {
    short_name(file).trim_end_matches(".ts")
}

/// Without its place among its twins, as messages have it.
fn node_name(finding: &Finding) -> Option<&str> {
    short_name(finding.node.as_deref()?).split('[').next()
}
