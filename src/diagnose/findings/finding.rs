//! One mistake: what happened, where, and the fix.

use super::Rule;
use crate::{message::Message, scene::NodePath};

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

/// A stretch of one line of a script. Lines and columns count from 1, and columns are in characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Relative to the project, with `/`.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// 0 when only the line is known.
    pub length: u32,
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
    /// The scene or prefab that holds `node`, relative to the project; or the settings that are at fault.
    pub asset: Option<String>,
    pub node: Option<NodePath>,
    /// The other side of the pair, and the nodes of repeats that were folded into this one.
    pub others: Vec<NodePath>,
    /// When it first happened, if it was seen in a run.
    pub frame: Option<u32>,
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
            count: 1,
        }
    }

    /// The file to open: the script if there is one, or else the scene, prefab or settings.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.file.as_str()).or(self.asset.as_deref())
    }

    pub fn line(&self) -> Option<u32> {
        self.place.as_ref().map(|place| place.line)
    }
}
