//! The `PATH` that most subcommands take.

use std::path::PathBuf;

use super::output::{Failure, warn};
use crate::{
    creator::{self, Opened},
    rules::RuleSet,
script::running::{Options, Scripts},
};

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A .ron scene, a Creator .scene or .prefab, or a project folder
    pub path: PathBuf,
    /// Follow other rules than the scene's: creator, creator-builtin, creator-documented, cocos2d-x, cocos2d-x-3.4
    /// or cocos2d-x-documented
    #[arg(long, value_name = "NAME")]
    pub rules: Option<RuleSet>,
}

impl SceneArgs {
    /// Also prints the warnings.
    pub fn open(&self) -> Result<Opened, Failure> {
        let mut opened = creator::open(&self.path)?;
        opened.scene.rules = self.rules.unwrap_or(opened.scene.rules);
        opened.warnings.iter().for_each(|warning| warn(warning.with_file()));
        Ok(opened)
    }
}

/// With a warning, and no scripts, if the scene has no project.
pub fn scripts_of(opened: &Opened) -> Result<Option<Scripts>, Failure> {
    if opened.project.is_none() {
        warn(msg!("script-no-project"));
    }
    Ok(opened.project.clone().map(|project| Scripts::new(project, &Options::default())).transpose()?)
}
