//! One mistake: what happened, where, and the fix.

use super::{Rule, lead::Lead, patches::Rewrite};
use crate::{
    message::Message,
    scene::{Edit, NodePath},
    script::reading::{Effort, Place},
};

/// The gravest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    /// It works, but is worth knowing.
    Note,
}

impl Severity {
    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// Another line that helps to understand a finding, such as the call that leads to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Related {
    pub place: Place,
    pub label: Message,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    pub message: Message,
    pub fix: Message,
    /// The code at fault.
    pub place: Option<Place>,
    pub related: Vec<Related>,
    /// The scene or prefab that holds `node`, relative to the project; or the settings that are at
    /// fault.
    pub asset: Option<String>,
    pub node: Option<NodePath>,
    /// The other side of the pair, and the nodes of repeats that were folded into this one.
    pub others: Vec<NodePath>,
    /// When it first happened, if it was seen in a run.
    pub frame: Option<u32>,
    /// The number of the callback in that frame.
    pub callback: Option<u32>,
    /// The fix, where it is a change to the scene.
    pub edit: Option<Edit>,
    /// The fix, where it is a change to code.
    pub rewrite: Option<Rewrite>,
    /// Set while it is only what a run has seen, and the code has yet to show that it is a mistake.
    pub lead: Option<Lead>,
    /// How many repeats it stands for.
    pub count: u32,
}

impl Finding {
    pub fn new(rule: Rule, message: Message, fix: Message) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            message,
            fix,
            place: None,
            related: Vec::new(),
            asset: None,
            node: None,
            others: Vec::new(),
            frame: None,
            callback: None,
            edit: None,
            rewrite: None,
            lead: None,
            count: 1,
        }
    }

    pub fn into_note(self) -> Self {
        Self {
            severity: Severity::Note,
            ..self
        }
    }

    pub fn with_edit(self, edit: Option<Edit>) -> Self {
        Self { edit, ..self }
    }

    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub(super) fn with_rewrite(self, rewrite: impl Into<Option<Rewrite>>) -> Self {
        Self {
            rewrite: rewrite.into(),
            ..self
        }
    }

    pub(super) fn with_lead(self, lead: Lead) -> Self {
        Self {
            lead: Some(lead),
            ..self
        }
    }

    /// For a finding about a handler. Nothing is lost with an empty one, and little with one that
    /// only logs.
    pub(super) fn weighed_by(self, effort: Effort) -> Option<Self> {
        match effort {
            Effort::Nothing => None,
            Effort::OnlyLogs => Some(self.into_note()),
            Effort::Works => Some(self),
        }
    }

    pub fn is_alarm(&self) -> bool {
        self.severity != Severity::Note
    }

    /// Whether all it says is that a call works although a tutorial says otherwise. That is told by
    /// its advice, in words, since a recording keeps nothing else of a message.
    pub fn is_about_tutorial(&self) -> bool {
        self.rule == Rule::ContactCallNoEffect
            && self.severity == Severity::Note
            && self.fix.to_string() == msg!("advice-none").to_string()
    }

    /// Counts a repeat in, and lists its node among the others.
    pub(super) fn absorb(&mut self, repeat: Self) {
        const MOST_OTHERS: usize = 200;
        self.count = self.count.saturating_add(repeat.count);
        // A node's path means something only within its own asset.
        if self.others.len() >= MOST_OTHERS || repeat.asset != self.asset {
            return;
        }
        if let Some(node) = repeat.node
            && self.node.as_ref() != Some(&node)
            && !self.others.contains(&node)
        {
            self.others.push(node);
        }
    }

    /// The file to open: the script if there is one, or else the scene, prefab or settings.
    pub fn file(&self) -> Option<&str> {
        match &self.place {
            Some(place) => Some(&place.file),
            None => self.asset.as_deref(),
        }
    }

    pub fn line(&self) -> Option<u32> {
        self.place.as_ref().map(|place| place.line)
    }
}
