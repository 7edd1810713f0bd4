//! What scripts do to one collider: the values that they set, and the handlers that they subscribe.

use std::collections::BTreeSet;

use super::{GroupSource, Sighting};
use crate::{
    diagnose::pairs::{Author, ContactHandler, ScriptLine},
    rules::Group,
    scene::{Property, Setting},
};

#[derive(Clone, Debug, Default)]
pub struct CodeOnMember {
    pub settings: Vec<CodeSetting>,
    pub handlers: Vec<ContactHandler>,
    /// A line that switches on its node, its body or itself.
    pub switched_on_at: Option<ScriptLine>,
    /// Groups that a run has shown it in, and that no line was found to give.
    seen_in: Vec<(Group, Option<ScriptLine>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CodeSetting {
    pub is_on_body: bool,
    pub property: Property,
    /// None if reading can't tell.
    pub value: Option<Setting>,
    pub line: ScriptLine,
    /// This line, or one like it in another branch, sets the property of every such collider as it
    /// appears.
    pub is_certain: bool,
}

/// A line that names a group.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupLine {
    pub group: Group,
    pub line: ScriptLine,
    pub usage: LineUse,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineUse {
    /// It puts something there that no file holds, or that reading can't name.
    Assigns,
    /// With the subscription of the handler that it is in, if it is in one.
    Compares(Option<ScriptLine>),
    MasksRay,
}

impl CodeOnMember {
    /// A body's group counts only for a collider that has none of its own.
    fn group_settings(&self, takes_group_from_body: bool) -> impl Iterator<Item = &CodeSetting> {
        self.setting_lines(Property::Group)
            .filter(move |setting| takes_group_from_body || !setting.is_on_body)
    }

    pub fn setting_lines(&self, property: Property) -> impl Iterator<Item = &CodeSetting> {
        self.settings
            .iter()
            .filter(move |setting| setting.property == property)
    }

    pub(super) fn groups(&self, takes_group_from_body: bool) -> Vec<(Group, GroupSource)> {
        let mut given = BTreeSet::new();
        for setting in self.group_settings(takes_group_from_body) {
            if let Some(Setting::Group(group)) = setting.value {
                given.insert(group);
            }
        }
        let mut groups = Vec::new();
        for group in given {
            // Code tends to set the body's and the collider's side by side, and the two lines are
            // changed together.
            let giving = self
                .settings
                .iter()
                .filter(|setting| setting.value == Some(Setting::Group(group)));
            groups.push((group, GroupSource::Code(lines_of(giving))));
        }
        groups.extend(
            self.seen_in
                .iter()
                .map(|(group, line)| (*group, GroupSource::Run(line.clone()))),
        );
        groups
    }

    pub fn always_regroups(&self, takes_group_from_body: bool) -> bool {
        self.group_settings(takes_group_from_body)
            .any(|setting| setting.is_certain)
    }

    /// The lines that give it a group which reading can't work out.
    pub fn unknown_groups(&self, takes_group_from_body: bool) -> Vec<ScriptLine> {
        lines_of(
            self.group_settings(takes_group_from_body)
                .filter(|setting| setting.value.is_none()),
        )
    }

    /// The values, other than groups, that every such collider is given as it appears.
    pub fn certain_settings(&self) -> impl Iterator<Item = (Setting, &ScriptLine)> {
        let is_only_value = |setting: &CodeSetting| {
            self.setting_lines(setting.property)
                .all(|other| other.value == setting.value)
        };
        let certain = self
            .settings
            .iter()
            .filter(move |setting| setting.is_certain && is_only_value(setting));
        certain
            .filter(|setting| setting.property != Property::Group)
            .filter_map(|setting| Some((setting.value?, &setting.line)))
    }

    pub fn lines_that_set(&self, property: Property) -> Vec<ScriptLine> {
        lines_of(self.setting_lines(property))
    }

    pub(super) fn add_sighting(&mut self, sighting: &Sighting, is_group_known: bool) {
        if !is_group_known {
            self.seen_in.push((sighting.group, sighting.line.clone()));
        }
        for (callback, declared) in &sighting.handlers {
            let is_same = |known: &ContactHandler| {
                let is_there = matches!(&known.author, Author::Script { declared: known, .. } if known.as_ref().is_none_or(|known| known.file == declared.file));
                is_there && known.callback == *callback
            };
            if !self.handlers.iter().any(is_same) {
                let author = Author::Script {
                    subscribed: declared.clone(),
                    declared: Some(declared.clone()),
                };
                self.handlers.push(ContactHandler {
                    author,
                    callback: *callback,
                    only_for: None,
                });
            }
        }
        for (is_on_body, property, line) in &sighting.assignments {
            if *property != Property::Group
                && !self.settings.iter().any(|known| known.line == *line)
            {
                let line = line.clone();
                self.settings.push(CodeSetting {
                    is_on_body: *is_on_body,
                    property: *property,
                    value: None,
                    line,
                    is_certain: false,
                });
            }
        }
    }
}

fn lines_of<'a>(settings: impl Iterator<Item = &'a CodeSetting>) -> Vec<ScriptLine> {
    settings
        .map(|setting| setting.line.clone())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}
