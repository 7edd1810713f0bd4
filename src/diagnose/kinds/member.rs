//! One collider in one file, with its body and what code does to it.
//!
//! A *holder* is the place in the project's files that has a value. For an instance of a prefab
//! that is in the prefab, unless the instance overrides it.

use super::{GroupSource, scripts::CodeOnMember};
use crate::{
    creator::{Holder, Holders},
    rules::{Group, Masks, RuleSet},
    scene::{Address, Body, Collider, Component, Part, Property, Setting, Value},
};

#[derive(Clone, Debug)]
pub struct KindMember {
    pub address: Address,
    /// Of its kind.
    pub name: String,
    pub node_name: String,
    pub identity: Identity,
    pub collider: Collider,
    pub body: Option<Body>,
    /// It is in a scene, and so is there only with that scene and only once.
    pub is_in_scene: bool,
    /// It is in the open scene, or in a prefab that the open scene can spawn.
    pub is_in_use: bool,
    /// The sprite frame of its node, or of one near it.
    pub picture: Option<Value>,
    pub code: CodeOnMember,
    /// None where no project's file holds it.
    pub collider_holders: Option<Holders>,
    pub body_holders: Option<Holders>,
    /// Where each one's group is written, in the file that holds it.
    pub(super) collider_group_line: Option<u32>,
    pub(super) body_group_line: Option<u32>,
}

/// Members with one identity are the same thing to a designer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// A prefab's collider, or an instance of it.
    Prefab(Holder),
    /// Nodes with one name and the same scripts.
    Node(String, Vec<String>),
    /// No file holds it: code has made it.
    Made(String),
}

/// What members must share to be one kind, besides a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family<'a> {
    /// Several nodes of a prefab may have one name.
    InPrefab {
        file: &'a str,
        name: &'a str,
    },
    Other(&'a Identity),
}

impl KindMember {
    /// One that no file holds, and that no code is known to touch.
    pub(super) fn new(
        address: Address,
        name: &str,
        collider: Collider,
        body: Option<Body>,
    ) -> Self {
        Self {
            address,
            name: name.to_owned(),
            node_name: name.to_owned(),
            identity: Identity::Node(name.to_owned(), Vec::new()),
            collider,
            body,
            is_in_scene: false,
            is_in_use: true,
            picture: None,
            code: CodeOnMember::default(),
            collider_holders: None,
            body_holders: None,
            collider_group_line: None,
            body_group_line: None,
        }
    }

    pub(super) fn family(&self) -> Family<'_> {
        match &self.identity {
            Identity::Prefab(definition) => Family::InPrefab {
                file: &definition.file,
                name: &self.name,
            },
            other => Family::Other(other),
        }
    }

    /// It is defined in its own file, and is not an instance of another's.
    pub(super) fn is_definition(&self) -> bool {
        self.collider_holders
            .as_ref()
            .is_none_or(|holders| *holders.definition.file == *self.address.file)
    }

    pub(super) fn is_made_by_code(&self) -> bool {
        matches!(self.identity, Identity::Made(_))
    }

    /// The group that it filters by as it is saved.
    pub fn saved_group(&self, rules: RuleSet) -> Group {
        match &self.body {
            Some(body) if self.takes_group_from_body(rules) => body.group,
            _ => self.collider.group,
        }
    }

    pub fn takes_group_from_body(&self, rules: RuleSet) -> bool {
        self.collider.group == Group::DEFAULT
            && self.body.is_some()
            && rules.colliders_inherit_group
    }

    /// Only cocos2d-x reads them.
    pub fn masks(&self, rules: RuleSet) -> Masks {
        if rules.filters_by_masks() {
            self.collider.masks
        } else {
            Masks::default()
        }
    }

    /// Each group that it can be in, with what puts it there. Under masks, all are in DEFAULT.
    pub fn groups(&self, rules: RuleSet) -> Vec<(Group, GroupSource)> {
        if rules.filters_by_masks() {
            let source = GroupSource::Saved(self.address.file.clone(), None);
            return vec![(Group::DEFAULT, source)];
        }
        let follows_body = self.takes_group_from_body(rules);
        let mut groups = self.code.groups(follows_body);
        // With no other group to tell of, the saved one is all that we know.
        let may_keep_saved_group = groups.is_empty() || !self.code.always_regroups(follows_body);
        if may_keep_saved_group && !self.is_made_by_code() {
            let saved = self.saved_group(rules);
            groups.retain(|(group, _)| *group != saved);
            groups.insert(0, (saved, self.saved_source(rules)));
        }
        groups
    }

    /// What puts it in a group. None if it can't be in that one.
    pub(super) fn source_of(&self, group: Group, rules: RuleSet) -> Option<GroupSource> {
        let mut groups = self.groups(rules).into_iter();
        let (_, source) = groups.find(|(own, _)| *own == group)?;
        Some(source)
    }

    /// Where its saved group is written.
    pub fn saved_source(&self, rules: RuleSet) -> GroupSource {
        let is_of_body =
            self.takes_group_from_body(rules) && self.saved_group(rules) != Group::DEFAULT;
        let (part, line) = if is_of_body {
            (Part::Body, self.body_group_line)
        } else {
            (self.address.part, self.collider_group_line)
        };
        let file: &str = match self.holder(part, Property::Group) {
            Some(holder) => &holder.file,
            None => &self.address.file,
        };
        GroupSource::Saved(file.to_owned(), line)
    }

    /// Its body, and itself.
    pub(super) fn parts(&self) -> [Part; 2] {
        [Part::Body, self.address.part]
    }

    /// The part of this member that answers to a part of another: its body, or itself.
    pub(super) fn part_like(&self, part: Part) -> Part {
        match part {
            Part::Body => Part::Body,
            Part::Collider(_) => self.address.part,
        }
    }

    pub fn holder(&self, part: Part, property: Property) -> Option<&Holder> {
        let holders = match part {
            Part::Body => &self.body_holders,
            Part::Collider(_) => &self.collider_holders,
        };
        Some(holders.as_ref()?.of(property))
    }

    /// Whether its own file has the value, and not a prefab that it is an instance of.
    pub fn holds(&self, part: Part, property: Property) -> bool {
        self.holder(part, property)
            .is_none_or(|holder| *holder.file == *self.address.file)
    }

    pub fn component(&self, part: Part) -> Option<Component> {
        match part {
            Part::Body => self.body.clone().map(Component::Body),
            Part::Collider(_) => Some(Component::Collider(self.collider.clone())),
        }
    }

    pub fn setting(&self, part: Part, property: Property, rules: RuleSet) -> Option<Setting> {
        property.read(&self.component(part)?, rules)
    }

    pub(super) fn set(&mut self, part: Part, setting: Setting) {
        let Some(mut component) = self.component(part) else {
            return;
        };
        setting.apply(&mut component);
        match component {
            Component::Body(body) => self.body = Some(body),
            Component::Collider(collider) => self.collider = collider,
            _ => {}
        }
    }
}
