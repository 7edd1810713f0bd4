//! What scripts do to one collider: the values that they set, and the handlers that they subscribe.

use std::collections::BTreeSet;

use super::{GroupSource, Sighting};
use crate::{
    diagnose::pairs::{Author, ContactHandler, ScriptLine},
    rules::{Callback, Group},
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

/// A property of a collider, or of its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AssignedProperty {
    pub is_on_body: bool,
    pub property: Property,
}

/// A line that sets a property.
#[derive(Clone, Debug, PartialEq)]
pub struct CodeSetting {
    pub target: AssignedProperty,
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
    pub fn setting_lines(&self, property: Property) -> impl Iterator<Item = &CodeSetting> {
        self.settings
            .iter()
            .filter(move |setting| setting.target.property == property)
    }

    pub fn lines_that_set(&self, property: Property) -> Vec<ScriptLine> {
        lines_of(self.setting_lines(property))
    }

    /// A body's group counts only for a collider that has none of its own.
    fn group_settings(&self, takes_group_from_body: bool) -> impl Iterator<Item = &CodeSetting> {
        self.setting_lines(Property::Group)
            .filter(move |setting| takes_group_from_body || !setting.target.is_on_body)
    }

    /// The groups that code gives it, and then those that only a run has shown.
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
        for (group, line) in &self.seen_in {
            groups.push((*group, GroupSource::Run(line.clone())));
        }
        groups
    }

    /// Code is sure to give it a group as it appears, so the saved one never counts.
    pub fn always_regroups(&self, takes_group_from_body: bool) -> bool {
        self.group_settings(takes_group_from_body)
            .any(|setting| setting.is_certain)
    }

    /// The lines that give it a group which reading can't work out.
    pub fn unknown_groups(&self, takes_group_from_body: bool) -> Vec<ScriptLine> {
        let settings = self.group_settings(takes_group_from_body);
        lines_of(settings.filter(|setting| setting.value.is_none()))
    }

    /// The values, other than groups, that every such collider is given as it appears.
    pub fn certain_settings(&self) -> impl Iterator<Item = (Setting, &ScriptLine)> {
        self.settings
            .iter()
            .filter(|setting| setting.target.property != Property::Group)
            .filter(|setting| setting.is_certain && self.is_only_value(setting))
            .filter_map(|setting| Some((setting.value?, &setting.line)))
    }

    /// No line gives the property another value.
    fn is_only_value(&self, setting: &CodeSetting) -> bool {
        self.setting_lines(setting.target.property)
            .all(|other| other.value == setting.value)
    }

    /// Adds what a run has shown, as far as reading had not found it.
    pub(super) fn add_sighting(&mut self, sighting: &Sighting, is_group_known: bool) {
        if !is_group_known {
            self.seen_in.push((sighting.group, sighting.line.clone()));
        }
        for (callback, declared) in &sighting.handlers {
            if self.may_have_handler(*callback, declared) {
                continue;
            }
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
        for (&target, line) in &sighting.assignments {
            let is_known = self.settings.iter().any(|known| known.line == *line);
            if !is_known && target.property != Property::Group {
                self.settings.push(CodeSetting {
                    target,
                    value: None,
                    line: line.clone(),
                    is_certain: false,
                });
            }
        }
    }

    /// Whether a handler that ran is one that is listed: for the same callback, and declared in
    /// the same file or somewhere that reading could not tell.
    fn may_have_handler(&self, callback: Callback, ran: &ScriptLine) -> bool {
        self.handlers.iter().any(|handler| {
            let Author::Script { declared, .. } = &handler.author else {
                return false;
            };
            let may_be_there = declared.as_ref().is_none_or(|line| line.file == ran.file);
            handler.callback == callback && may_be_there
        })
    }
}

/// In order, and each once.
fn lines_of<'a>(settings: impl Iterator<Item = &'a CodeSetting>) -> Vec<ScriptLine> {
    let lines: BTreeSet<_> = settings.map(|setting| &setting.line).collect();
    lines.into_iter().cloned().collect()
}
