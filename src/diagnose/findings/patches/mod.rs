//! Fixes that are code: the user's own lines, changed.
//!
//! A finding only says which [`Rewrite`] would mend it. The lines are worked out when they are to
//! be shown, and where the code is not of a form that can be changed safely, there are none.

mod changes;
mod contacts;
mod editor;
mod queries;
mod subscriptions;

use editor::Editor;
pub use queries::RayRewrite;
use similar::{DiffTag, TextDiff};

use super::Finding;
use crate::{
    rules::Callback,
    script::reading::{Reading, Site},
};

/// A way to change code. It is made at the finding's place, unless it has a site of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Rewrite {
    Replace(Site, String),

    /// Moves the statement, or the call at this site that leads to it, into a timer.
    PutOff(Option<Site>),
    CallApply {
        is_in_callback: bool,
    },
    AssignBack(&'static str),
    ResizeBox {
        is_in_callback: bool,
    },
    /// The body is added at this site, and should be before the collider.
    AddBodyFirst(Site),
    ScaleChild(String),
    SetColliderGroup {
        row: usize,
    },

    /// `friction = 0` becomes `contact.setFriction(0)`.
    SetOnContact,
    /// Sets this flag of the contact where the handler returns false.
    DisableOnFalse(&'static str),
    MoveBeforeAwait,
    /// Puts the handler's argument at this index in the place of the member.
    UseArgument(usize),
    UseOthersPosition,
    /// Keeps the flag, which BEGIN sets at this site, for as long as anything touches.
    CountContacts {
        set_at: Site,
        touching: bool,
        has_contacts: bool,
    },

    /// Changes the event of the subscription whose first argument is here.
    Resubscribe(Site, Callback),
    SubscribeOnCollider,
    SubscribeOnEach,
    SubscribeMethod(Callback),
    PassThis,
    ReorderParameters,
    CallSuper,

    /// Of the ray that is cast at this site, or else at the finding's place.
    Ray(Option<Site>, RayRewrite),
    CentreBox,
    UseWorldPosition,
}

/// A script as a fix would leave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub file: String,
    pub text: String,
    pub hunks: Vec<Hunk>,
}

/// Whole lines, and what takes their place.
#[derive(Clone, Debug, PartialEq)]
pub struct Hunk {
    /// Of the first of the old lines, or of the one that new lines go before.
    pub line: u32,
    pub old: Vec<String>,
    pub new: Vec<String>,
}

impl Rewrite {
    fn site(&self) -> Option<Site> {
        match *self {
            Self::Replace(site, _) | Self::Resubscribe(site, _) => Some(site),
            Self::PutOff(site) | Self::Ray(site, _) => site,
            _ => None,
        }
    }

    /// None if the code is not of a form that it knows.
    fn make(&self, editor: &mut Editor<'_>) -> Option<()> {
        match self {
            Self::Replace(site, code) => editor.replace(site.bytes(), code),
            Self::PutOff(_) => editor.put_off()?,
            Self::CallApply { is_in_callback } => editor.call_apply(*is_in_callback)?,
            Self::AssignBack(property) => editor.assign_back(property)?,
            Self::ResizeBox { is_in_callback } => editor.resize_box(*is_in_callback)?,
            Self::AddBodyFirst(added_at) => editor.add_body_first(*added_at)?,
            Self::ScaleChild(child) => editor.scale_child(child)?,
            Self::SetColliderGroup { row } => editor.set_collider_group(*row)?,
            Self::SetOnContact => editor.set_on_contact()?,
            Self::DisableOnFalse(flag) => editor.disable_on_false(flag)?,
            Self::MoveBeforeAwait => editor.move_before_await()?,
            Self::UseArgument(index) => editor.use_argument(*index)?,
            Self::UseOthersPosition => editor.use_others_position()?,
            Self::CountContacts {
                set_at,
                touching,
                has_contacts,
            } => {
                editor.count_contacts(*set_at, *touching, *has_contacts)?;
            }
            Self::Resubscribe(_, callback) => editor.resubscribe(*callback)?,
            Self::SubscribeOnCollider => editor.subscribe_on_collider()?,
            Self::SubscribeOnEach => editor.subscribe_on_each()?,
            Self::SubscribeMethod(callback) => editor.subscribe_method(*callback)?,
            Self::PassThis => editor.pass_this()?,
            Self::ReorderParameters => editor.reorder_parameters()?,
            Self::CallSuper => editor.call_super()?,
            Self::Ray(_, rewrite) => editor.rewrite_ray(rewrite)?,
            Self::CentreBox => editor.centre_box()?,
            Self::UseWorldPosition => editor.use_world_position()?,
        }
        Some(())
    }
}

impl Finding {
    /// `reading` is the one that the finding was found with.
    pub fn patch(&self, reading: &Reading) -> Option<Patch> {
        let rewrite = self.rewrite.as_ref()?;
        let mut editor = match rewrite.site() {
            Some(site) => Editor::at_site(reading, site)?,
            None => Editor::at_place(reading, self.place.as_ref()?)?,
        };
        rewrite.make(&mut editor)?;
        let file = editor.file;
        Some(Patch::between(&file.path, &file.text, editor.finish()?))
    }
}

fn hunks_between(before: &str, after: &str) -> Vec<Hunk> {
    let old_lines: Vec<_> = before.lines().collect();
    let new_lines: Vec<_> = after.lines().collect();
    let owned = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect();
    let mut hunks = Vec::new();
    for change in TextDiff::from_slices(&old_lines, &new_lines).ops() {
        let (tag, old, new) = change.as_tag_tuple();
        if tag != DiffTag::Equal {
            hunks.push(Hunk {
                line: old.start as u32 + 1,
                old: owned(&old_lines[old]),
                new: owned(&new_lines[new]),
            });
        }
    }
    hunks
}

impl Patch {
    pub fn between(file: &str, before: &str, after: String) -> Self {
        Self {
            file: file.to_owned(),
            hunks: hunks_between(before, &after),
            text: after,
        }
    }

    /// Each old line after a `-`, and each new one after a `+`.
    pub fn as_diff(&self) -> String {
        let mut lines = Vec::new();
        for hunk in &self.hunks {
            lines.push(format!("{}:{}", self.file, hunk.line));
            lines.extend(hunk.old.iter().map(|line| format!("- {line}")));
            lines.extend(hunk.new.iter().map(|line| format!("+ {line}")));
        }
        lines.join("\n")
    }
}
