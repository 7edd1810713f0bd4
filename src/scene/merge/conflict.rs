//! An edit that could not be made again, and the words for it.

use serde::{Deserialize, Serialize};

use super::ScenePart;
use crate::{
    message::{Argument, Message},
    scene::{
        Node, NodePath, Scene, differences,
        differences::{node_differences, settings_differences},
        find, matrix_differences,
    },
};

/// Which of the user's edits. It holds for as long as the base and their scene stay the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// They changed or added the node that has this path in their scene.
    Node(NodePath),
    /// They reordered its children. An empty path stands for the top nodes.
    Order(NodePath),
    /// They deleted the node that has this path in the base.
    Removal(NodePath),
    Part(ScenePart),
    /// Each edit found its place, but together they made no valid scene.
    Everything,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clash {
    ChangedByBoth,
    AddedByBoth,
    RemovedByFile,
    /// The user deleted it.
    ChangedByFile,
    NeedsMissingNode(NodePath),
    /// With the likeliest.
    UnsureWhichNode(NodePath),
    /// With why not.
    NoValidScene(Message),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub subject: Subject,
    pub clash: Clash,
    /// Of the subject's node, where there is one.
    pub(super) path_in_base: Option<NodePath>,
    pub(super) path_in_theirs: Option<NodePath>,
}

/// A conflict as the user is told of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ConflictWords {
    pub headline: Message,
    /// What each side did.
    pub ours: Vec<Message>,
    pub theirs: Vec<Message>,
}

impl Subject {
    fn name(&self) -> Message {
        match self {
            Self::Node(path) | Self::Removal(path) => msg!("conflict-subject-node", node = path),
            Self::Order(path) if path.is_empty() => msg!("conflict-subject-top-order"),
            Self::Order(path) => msg!("conflict-subject-order", node = path),
            Self::Part(ScenePart::Settings) => msg!("conflict-subject-settings"),
            Self::Part(ScenePart::Groups) => msg!("conflict-subject-groups"),
            Self::Part(ScenePart::Probes) => msg!("conflict-subject-probes"),
            Self::Part(ScenePart::Handlers) => msg!("conflict-subject-handlers"),
            Self::Part(ScenePart::Prefabs) => msg!("conflict-subject-prefabs"),
            Self::Everything => msg!("conflict-subject-scene"),
        }
    }
}

impl Clash {
    pub fn headline(&self, subject: Message) -> Message {
        match self {
            Self::ChangedByBoth => msg!("conflict-changed-by-both", what = subject),
            Self::AddedByBoth => msg!("conflict-added-by-both", what = subject),
            Self::RemovedByFile => msg!("conflict-removed-by-file", what = subject),
            Self::ChangedByFile => msg!("conflict-changed-by-file", what = subject),
            Self::NeedsMissingNode(node) => msg!("conflict-needs", what = subject, node = node),
            Self::UnsureWhichNode(node) => msg!("conflict-unsure", what = subject, node = node),
            Self::NoValidScene(why) => {
                msg!("conflict-invalid", what = subject, cause = why.clone())
            }
        }
    }
}

/// None unless the step sets a value.
fn property_in(step: &Message) -> Option<&Argument> {
    let (_, property) = step.arguments.iter().find(|(name, _)| name == "property")?;
    Some(property)
}

impl Conflict {
    /// The scenes are those that were merged.
    pub fn words(&self, base: &Scene, ours: &Scene, theirs: &Scene) -> ConflictWords {
        let our_path = match &self.subject {
            Subject::Node(path) => Some(path),
            _ => None,
        };
        let our_steps = self.steps_to(ours, our_path, base);
        let mut their_steps = self.steps_to(theirs, self.path_in_theirs.as_ref(), base);
        // What else the file has done to the node is not in question.
        if matches!(self.subject, Subject::Node(_)) {
            let our_properties = Vec::from_iter(our_steps.iter().filter_map(property_in));
            their_steps.retain(|step| {
                property_in(step).is_none_or(|property| our_properties.contains(&property))
            });
        }
        ConflictWords {
            headline: self.clash.headline(self.subject.name()),
            ours: our_steps,
            theirs: their_steps,
        }
    }

    /// What one side did to the subject, whose node has this path there.
    fn steps_to(&self, side: &Scene, path: Option<&NodePath>, base: &Scene) -> Vec<Message> {
        match &self.subject {
            Subject::Node(_) | Subject::Removal(_) => {
                let Some(new) = path.and_then(|path| find(&side.nodes, path)) else {
                    return Vec::new();
                };
                let blank = Node {
                    name: new.name.clone(),
                    ..Node::default()
                };
                let old = self.path_in_base.as_ref();
                let old = old.and_then(|path| find(&base.nodes, path));
                node_differences(old.unwrap_or(&blank), new, side)
            }
            Subject::Part(ScenePart::Settings) => settings_differences(base, side),
            Subject::Part(ScenePart::Groups) => matrix_differences(&base.matrix, &side.matrix),
            Subject::Part(ScenePart::Probes) => {
                let changed = side.probes.iter().filter(|own| !base.probes.contains(own));
                changed
                    .map(|probe| msg!("conflict-item", name = &probe.name))
                    .collect()
            }
            Subject::Part(ScenePart::Prefabs) => {
                let changed = side
                    .prefabs
                    .iter()
                    .filter(|own| !base.prefabs.contains(own));
                changed
                    .map(|prefab| msg!("conflict-item", name = &prefab.name))
                    .collect()
            }
            Subject::Everything => {
                let steps = differences(base, side).into_iter();
                steps.map(|difference| difference.message).collect()
            }
            Subject::Order(_) | Subject::Part(ScenePart::Handlers) => Vec::new(),
        }
    }
}
