//! What is remembered between launches: the preferences and the layout, in one versioned file.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::dock::{Arrangement, Arrangements};
use crate::{
    message::Message,
    scene::{self, merge::ThreeWay},
    workspace::Preferences,
};

const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub version: u32,
    pub preferences: Preferences,
    pub layouts: Arrangements,
}

/// It had one layout for the whole window.
#[derive(Deserialize)]
#[serde(rename = "Settings")]
struct Version1 {
    #[serde(default)]
    preferences: Preferences,
    layout: Arrangement,
}

/// As much as can be read of any version.
#[derive(Deserialize)]
#[serde(rename = "Settings")]
struct AnyVersion {
    version: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            preferences: Preferences::default(),
            layouts: Arrangements::default(),
        }
    }
}

fn file_in(home: &Path) -> PathBuf {
    home.join("settings.ron")
}

impl Settings {
    /// None at the first launch.
    pub fn load(home: &Path) -> Result<Option<Self>, Message> {
        let file = file_in(home);
        if !file.exists() {
            return Ok(None);
        }
        let name = file.display().to_string();
        let text = scene::read_text(&file, &name)?;
        if let Ok(AnyVersion { version }) = ron::from_str(&text)
            && version > VERSION
        {
            return Err(msg!("settings-newer", file = name));
        }
        if let Ok(Version1 {
            preferences,
            layout,
        }) = ron::from_str(&text)
        {
            let layouts = Arrangements::from_single(layout);
            return Ok(Some(Self {
                version: VERSION,
                preferences,
                layouts,
            }));
        }
        match ron::from_str(&text) {
            Ok(settings) => Ok(Some(settings)),
            Err(error) => Err(msg!(
                "settings-unreadable",
                file = name,
                cause = error.to_string()
            )),
        }
    }

    /// These, which another window may have written, with what changed from `old` to `new`.
    pub fn with_changes(mut self, old: &Self, new: &Self) -> Self {
        self.preferences =
            ThreeWay::default().fields(&old.preferences, &self.preferences, &new.preferences);
        if old.layouts != new.layouts {
            self.layouts = new.layouts.clone();
        }
        self
    }

    pub fn save(&self, home: &Path) -> Result<(), Message> {
        let file = file_in(home);
        let unsaved = |cause: &dyn Display| {
            msg!(
                "settings-unsaved",
                file = file.display().to_string(),
                cause = cause.to_string()
            )
        };
        let style = PrettyConfig::new().compact_arrays(true);
        let text = ron::ser::to_string_pretty(self, style).map_err(|error| unsaved(&error))?;
        fs::create_dir_all(home).map_err(|error| unsaved(&error))?;
        scene::write_atomically(&file, text)
    }
}
