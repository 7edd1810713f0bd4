//! What scripts were seen to do, and when.
//!
//! A [`Fact`] is one [`Act`] with its circumstances, and belongs to one [`ScriptRun`]. The same
//! line gives a fact in each run that reaches it, since `node.destroy()` may be fine in `update`
//! and a mistake in a contact handler.

mod acts;
mod work;

use std::{iter, ops::Range};

pub use acts::{
    Act, Assigned, Assignment, Assumption, BodyOperation, ColliderOperation, ContactOperation,
    CopiedVector, Emitter, GroupSpelling, GroupTest, GroupUse, GroupValue, HandlerFunction, HitUse,
    NodeOperation, OldApi, QueryKind, RayMistake, SharedKind, Subscription,
};
pub use work::{Effort, Work, WorkKind};

use super::{ClassId, Site};

/// This also ends a ring of classes that extend each other.
const LONGEST_LINEAGE: usize = 24;

#[derive(Debug)]
pub struct ScriptClass {
    pub name: String,
    pub file: usize,
    /// None unless it extends another of the project's classes.
    pub base: Option<ClassId>,
    pub is_component: bool,
}

impl ScriptClass {
    /// The class and its bases, nearest first.
    pub(super) fn lineage(all: &[Self], class: ClassId) -> impl Iterator<Item = ClassId> {
        iter::successors(Some(class), |&class| all[class].base).take(LONGEST_LINEAGE)
    }
}

/// One stretch of code that runs without a break: a life-cycle method, a handler or a timer, with
/// all that it calls.
#[derive(Clone, Debug)]
pub struct ScriptRun {
    /// The class of its `this`.
    pub owner: Option<ClassId>,
    pub moment: EntryPoint,
    /// The name of the function that it starts in or, for an inline one, its head.
    pub function: Site,
    /// That is a method which neither the engine nor any script calls.
    pub is_uncalled: bool,
    pub work: Vec<Work>,
    /// It asks whether there is an impulse or a point, or whether a side is a sensor.
    pub checks_manifold: bool,
    /// Its places in `Reading::facts`.
    pub facts: Range<usize>,
    /// Some of its calls or callers were not followed, so what it lacks may be in them.
    pub is_partial: bool,
}

/// When the engine starts a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryPoint {
    /// In a constructor, `__preload` or `onLoad`.
    Load,
    Enable,
    Start,
    Update,
    /// In a contact handler. The number is that of the fact that subscribed it.
    Callback(usize),
    /// In a timer, a promise or another event.
    Later,
    /// In `onDisable` or `onDestroy`, or at a time that we can't tell.
    Other,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub act: Act,
    pub site: Site,
    /// A place in `Reading::runs`.
    pub run: usize,
    /// The outermost call that led here, if this is in a function that the run called.
    pub via: Option<Site>,
    /// The branches that it is inside, innermost first: each one's site, and which arm.
    pub arms: Vec<(Site, usize)>,
    /// It depends on a condition that we can't work out, such as a flag.
    pub conditional: bool,
    /// It happens after the run has returned: past an `await`, or by a tween.
    pub put_off: bool,
    pub stage: NodeStage,
    /// What the handler has made sure of: of the side of the contact that the fact is about, or
    /// else of the other collider.
    pub identities: Identities,
}

/// At least one of each list holds.
pub type Identities = Vec<Vec<Identity>>;

/// Something that a handler tells one collider from another by.
#[derive(Clone, Debug, PartialEq)]
pub enum Identity {
    /// Of its node.
    Name(String),
    NamePart(String),
    Tag(f64),
    Group(i64),
    /// By its name in the engine's table of groups.
    NamedGroup(String),
    /// Its node has a component of this class.
    Script(ClassId),
}

/// How far along the node that a fact is about was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeStage {
    /// Made in this run, and not in the scene yet.
    Detached,
    /// Made and put in the scene in this run.
    JustAttached,
    Live,
}

impl Fact {
    pub fn subscription(&self) -> Option<&Subscription> {
        match &self.act {
            Act::Subscribe(subscription) => Some(subscription),
            _ => None,
        }
    }

    /// Whether the two are in different arms of one branch, and so never both happen.
    pub fn excludes(&self, other: &Self) -> bool {
        if self.run != other.run {
            return false;
        }
        for (branch, arm) in &self.arms {
            for (other_branch, other_arm) in &other.arms {
                if branch == other_branch && arm != other_arm {
                    return true;
                }
            }
        }
        false
    }
}
