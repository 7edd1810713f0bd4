//! Which engine a game is written for.

use std::{fs, path::Path};

use crate::{
    message::Message,
    rules::{Engine, RuleSet},
};

pub const PROJECT_FILES: [&str; 3] = [".cocos-project.json", ".axproj.json", ".axproj"];
const FIRST_WITH_SENSORS: (u32, u32) = (3, 7);

#[derive(Clone, Debug, PartialEq)]
pub enum EngineVersion {
    /// With its major and minor number.
    Cocos2dx(u32, u32),
    /// With its major number, if that is known.
    Axmol(Option<u32>),
    /// Nothing names it, but the code has a spelling that went out with 3.7.
    OldCocos2dx,
    Unknown,
}

impl EngineVersion {
    /// By its project file, or else by a copy of the engine.
    pub(super) fn of_folder(folder: &Path, engine_copies: &[impl AsRef<Path>]) -> Option<Self> {
        let text_after = |path: &Path, mark: &str| {
            let bytes = fs::read(path).ok()?;
            let text = String::from_utf8_lossy(&bytes);
            Some(text.split_once(mark)?.1.lines().next()?.to_owned())
        };
        for name in PROJECT_FILES {
            let numbers =
                text_after(&folder.join(name), "engine_version").and_then(|text| numbers_in(&text));
            if name.starts_with(".ax") && folder.join(name).is_file() {
                return Some(Self::Axmol(numbers.map(|(major, _)| major)));
            }
            if let Some((major, minor)) = numbers {
                return Some(Self::Cocos2dx(major, minor));
            }
        }
        engine_copies.iter().find_map(|copy| {
            let text = text_after(&copy.as_ref().join("cocos/cocos2d.cpp"), "return \"")?;
            numbers_in(&text).map(|(major, minor)| Self::Cocos2dx(major, minor))
        })
    }

    pub(super) fn guessed(misspells_separate: bool) -> Self {
        if misspells_separate {
            Self::OldCocos2dx
        } else {
            Self::Unknown
        }
    }

    pub fn rules(&self) -> RuleSet {
        RuleSet::of(match *self {
            Self::Cocos2dx(major, minor) => Engine::Cocos2dx(major, minor),
            Self::OldCocos2dx => Engine::Cocos2dx(3, 4),
            Self::Axmol(_) | Self::Unknown => Engine::LATEST_COCOS2DX,
        })
    }

    pub fn title(&self) -> Message {
        match *self {
            Self::Cocos2dx(major, minor) => msg!(
                "window-verbatim",
                text = format!("cocos2d-x {major}.{minor}")
            ),
            Self::Axmol(Some(major)) => msg!("window-verbatim", text = format!("axmol {major}")),
            Self::Axmol(None) => msg!("window-verbatim", text = "axmol"),
            Self::OldCocos2dx => msg!("code-engine-old"),
            Self::Unknown => msg!("code-engine-unknown"),
        }
    }

    /// Where the rules that we follow may not be this version's.
    pub fn caveat(&self) -> Option<Message> {
        match *self {
            Self::Cocos2dx(major, minor)
                if (major, minor) >= FIRST_WITH_SENSORS
                    && self.rules() == Self::OldCocos2dx.rules() =>
            {
                Some(msg!("code-engine-between", version = self.title()))
            }
            Self::Unknown => Some(msg!("code-engine-assumed")),
            _ => None,
        }
    }
}

/// The first two of `"cocos2d-x-3.14.1"` or `=2.11.2`.
fn numbers_in(text: &str) -> Option<(u32, u32)> {
    let text = text.to_lowercase().replace("cocos2d", "");
    let mut numbers = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok());
    Some((numbers.next()?, numbers.next().unwrap_or(0)))
}
