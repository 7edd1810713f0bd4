//! The user's choices that outlast a launch.

use std::{collections::BTreeSet, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Command, Overlay};

const MOST_RECENT: usize = 8;
const SMALLEST_SCALE: f32 = 0.75;
const LARGEST_SCALE: f32 = 3.0;
const LEAST_MEGABYTES: u32 = 16;
const MEGABYTE: usize = 1 << 20;
const OVERLAYS_OFF_AT_FIRST: [Overlay; 6] = [
    Overlay::Impulses,
    Overlay::Velocities,
    Overlay::Centers,
    Overlay::TightBoxes,
    Overlay::FatBoxes,
    Overlay::Tree,
];

/// Saved in the settings. A field that a file lacks takes its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub light: bool,
    /// None follows the system.
    pub chinese: Option<bool>,
    /// Magnifies the whole window, on top of the display's own scale.
    pub scale: f32,
    /// Whether a project's scripts run.
    pub scripts: bool,
    /// The most that a recording may take, in megabytes.
    pub memory_cap: u32,
    pub overlays: BTreeSet<Overlay>,
    /// The level of the AABB tree that is drawn. None until the user has chosen one.
    pub tree_depth: Option<u32>,
    /// Whether the levels above that one are drawn too.
    pub tree_ancestors: bool,
    /// The program that opens a line of source, with its arguments. None looks for one.
    pub editor: Option<String>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        let mut overlays = BTreeSet::from(Overlay::ALL);
        overlays.retain(|overlay| !OVERLAYS_OFF_AT_FIRST.contains(overlay));
        Self {
            light: false,
            chinese: None,
            scale: 1.0,
            scripts: true,
            memory_cap: 1024,
            overlays,
            tree_depth: None,
            tree_ancestors: false,
            editor: None,
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    /// The command that makes a change to these.
    pub fn changed(&self, change: impl FnOnce(&mut Self)) -> Command {
        let mut changed = self.clone();
        change(&mut changed);
        Command::Prefer(Box::new(changed))
    }

    /// In bytes.
    pub(super) fn memory_cap(&self) -> usize {
        let megabytes = self.memory_cap.max(LEAST_MEGABYTES) as usize;
        megabytes.saturating_mul(MEGABYTE)
    }

    /// The settings file may have been edited by hand.
    pub(super) fn within_limits(self) -> Self {
        let scale = if self.scale.is_nan() {
            1.0
        } else {
            self.scale.clamp(SMALLEST_SCALE, LARGEST_SCALE)
        };
        Self { scale, ..self }
    }

    pub(super) fn note_recent(&mut self, path: PathBuf) {
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}
