//! Who is in each group, across a whole project.

use std::collections::{BTreeMap, BTreeSet};

use super::Project;
use crate::{
    message::Message,
    rules::Group,
    scene::{Node, NodePath, walk},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupUser {
    /// The scene or the prefab, relative to the project.
    pub file: String,
    pub node: NodePath,
}

#[derive(Clone, Debug, Default)]
pub struct GroupUsers {
    pub by_group: BTreeMap<Group, Vec<GroupUser>>,
    /// Why some files could not be looked at.
    pub unread: Vec<Message>,
}

impl GroupUsers {
    pub(super) fn of_project(project: &Project) -> Self {
        let mut users = Self::default();
        for file in project.prefabs().iter().chain(project.scenes()) {
            match project.import(file) {
                Ok(opened) => users.add(file, &opened.scene.nodes),
                Err(why) => users.unread.push(why),
            }
        }
        users
    }

    /// A node is in the groups that its colliders really filter by, or with no collider, in its body's.
    pub fn add(&mut self, file: &str, roots: &[Node]) {
        for (path, node) in walk(roots) {
            let of_body = node.body().map(|body| body.group);
            let mut groups: BTreeSet<_> = node.colliders().map(|collider| collider.group.or_body(of_body)).collect();
            if groups.is_empty() {
                groups.extend(of_body);
            }
            for group in groups {
                self.by_group.entry(group).or_default().push(GroupUser { file: file.to_owned(), node: path.clone() });
            }
        }
    }

    pub fn of(&self, group: Group) -> &[GroupUser] {
        self.by_group.get(&group).map_or(&[], Vec::as_slice)
    }
}
