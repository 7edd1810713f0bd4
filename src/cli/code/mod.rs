//! `kinds`, `explain` and `check` on the folder of a cocos2d-x or axmol project.

pub mod explain;
pub mod kinds;

use std::sync::Arc;

use super::{
    input::RunArgs,
    output::{MOST_CHOICES, warn},
};
use crate::{
    cocos2dx::{Part, Project},
    diagnose::code::CodeKinds,
    message::Message,
};

#[derive(clap::Args)]
pub struct PartArgs {
    /// In a cocos2d-x project, only this game or scene. `kinds` lists their names
    #[arg(long = "scene", value_name = "NAME")]
    part: Option<String>,
}

/// The games or the scene that were asked for.
pub struct Asked {
    pub project: Arc<Project>,
    pub parts: Vec<CodeKinds>,
}

impl PartArgs {
    /// None unless the path is a folder that is not Creator's.
    pub fn open(&self, run: &RunArgs, frames: Option<u32>) -> Result<Option<Asked>, Message> {
        let scene = &run.scene;
        let Some(project) = Project::find(&scene.path)? else {
            return match self.part {
                Some(_) => Err(msg!("code-scene-needs-project")),
                None => Ok(None),
            };
        };
        if let Some(rules) = scene.rules.filter(|rules| !rules.filters_by_masks()) {
            return Err(msg!("masks-wrong-rules", rules = rules.name()));
        }
        if frames.is_some() || run.runs_scripts() {
            warn(msg!("code-not-run"));
        }
        let mut parts = project.parts();
        match &self.part {
            Some(name) => parts = vec![part_named(name, parts)?],
            None => parts.retain(|part| part.is_whole_game),
        }
        let parts = parts
            .into_iter()
            .map(|part| CodeKinds::of(project.clone(), part, scene.rules));
        Ok(Some(Asked {
            parts: parts.collect(),
            project,
        }))
    }
}

impl Asked {
    /// For the subcommands that don't list these as findings.
    fn warn_of_gaps(&self) {
        for why in &self.project.unread {
            warn(why.clone());
        }
        let mut warnings = Vec::new();
        for kinds in &self.parts {
            let caveat = kinds.caveat();
            warnings.extend(caveat.filter(|caveat| !warnings.contains(caveat)));
            warnings.extend(kinds.gaps());
        }
        for warning in warnings {
            warn(warning);
        }
    }
}

/// By its whole name, or else by a piece that only one has.
fn part_named(name: &str, parts: Vec<Part>) -> Result<Part, Message> {
    let has_piece = |part: &&Part| part.name.to_lowercase().contains(&name.to_lowercase());
    let mut fitting: Vec<&Part> = parts.iter().filter(|part| part.name == name).collect();
    if fitting.is_empty() {
        fitting.extend(parts.iter().filter(has_piece));
    }
    // A game's name is a piece of the names of all its scenes.
    if let [first, ref others @ ..] = fitting[..]
        && others
            .iter()
            .all(|other| first.is_whole_game && other.game == first.game)
    {
        return Ok(first.clone());
    }
    if fitting.is_empty() {
        fitting.extend(&parts);
    }
    let names: Vec<_> = fitting
        .iter()
        .take(4 * MOST_CHOICES)
        .map(|part| part.name.as_str())
        .collect();
    Err(msg!(
        "code-no-such-part",
        name = name,
        choices = names.join(", ")
    ))
}
