//! What is remembered between launches: the preferences and the layout, in one versioned file.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::dock::{Arrangement, Arrangements};
use crate::{message::Message, scene, workspace::Preferences};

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

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            preferences: Preferences::default(),
            layouts: Arrangements::default(),
        }
    }
}

/// The folder of everything that we keep for the user.
pub fn home() -> PathBuf {
    let chosen = std::env::var_os("CONTACT_LENS_HOME").map(PathBuf::from);
    chosen.unwrap_or_else(|| {
        dirs::data_local_dir()
            .unwrap_or_else(std::env::temp_dir)
            .join("contact-lens")
    })
}

fn file(home: &Path) -> PathBuf {
    home.join("settings.ron")
}

impl Settings {
    /// None at the first launch.
    pub fn load(home: &Path) -> Result<Option<Self>, Message> {
        #[derive(Deserialize)]
        #[serde(rename = "Settings")]
        struct Versioned {
            version: u32,
        }
        let name = file(home).display().to_string();
        let unreadable = |cause: String| msg!("settings-unreadable", file = &name, cause = cause);
        if !file(home).exists() {
            return Ok(None);
        }
        let text = &scene::read_text(&file(home), &name)?;
        if ron::from_str(text).is_ok_and(|Versioned { version }| version > VERSION) {
            return Err(msg!("settings-newer", file = &name));
        }
        if let Ok(Version1 {
            preferences,
            layout,
        }) = ron::from_str(text)
        {
            return Ok(Some(Self {
                preferences,
                layouts: Arrangements::from_single(layout),
                ..Self::default()
            }));
        }
        ron::from_str(text)
            .map(Some)
            .map_err(|error| unreadable(error.to_string()))
    }

    pub fn save(&self, home: &Path) -> Result<(), Message> {
        let unsaved = |cause: String| {
            msg!(
                "settings-unsaved",
                file = file(home).display().to_string(),
                cause = cause
            )
        };
        let text =
            ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().compact_arrays(true));
        std::fs::create_dir_all(home).map_err(|error| unsaved(error.to_string()))?;
        scene::write_atomically(
            &file(home),
            text.map_err(|error| unsaved(error.to_string()))?,
        )
    }
}
