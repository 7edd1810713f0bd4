//! What subcommands take in: the `PATH` that most of them have, and the names of groups.

use std::{path::PathBuf, sync::Arc};

use super::output::{Failure, warn};
use crate::{
    creator::{self, Opened, Project},
    diagnose::{
        findings::{Library, Scope},
        kinds::{Inventory, Kinds, RunCounts},
    },
    message::Message,
    rules::{Group, Matrix, RuleSet},
    scene::Scene,
    script::running::{Options, Scripts},
    simulation::{Detail, Watch},
    timeline::{Game, file},
};

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A .ron scene, a Creator .scene or .prefab, a project folder, or a .lens recording
    pub path: PathBuf,
    /// Follow other rules than the scene's: creator, creator-builtin, creator-documented,
    /// cocos2d-x, cocos2d-x-3.4 or cocos2d-x-documented
    #[arg(long, value_name = "NAME")]
    pub rules: Option<RuleSet>,
}

/// For the subcommands that run a scene.
#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// Run the project's scripts too
    #[arg(long)]
    pub scripts: bool,
}

impl SceneArgs {
    /// Also prints the warnings.
    pub fn open(&self) -> Result<Opened, Failure> {
        self.open_with_tape().map(|(opened, _)| opened)
    }

    fn open_with_tape(&self) -> Result<(Opened, Game), Failure> {
        let (mut opened, game) = if file::is_recording(&self.path) {
            let file::Saved { scene, tape, .. } = file::open(&self.path)?;
            (
                Opened {
                    scene,
                    project: None,
                    warnings: Vec::new(),
                },
                Game::Tape(tape),
            )
        } else {
            (creator::open(&self.path)?, Game::None)
        };
        opened.scene.rules = self.rules.unwrap_or(opened.scene.rules);
        opened
            .warnings
            .iter()
            .for_each(|warning| warn(warning.with_file()));
        Ok((opened, game))
    }
}

impl RunArgs {
    pub fn open(&self) -> Result<(Opened, Game), Failure> {
        match self.scene.open_with_tape()? {
            (opened, Game::None) => self.game_for(&opened).map(|game| (opened, game)),
            recorded => Ok(recorded),
        }
    }

    pub fn game_for(&self, opened: &Opened) -> Result<Game, Failure> {
        match (self.scripts, &opened.project) {
            (true, Some(project)) => {
                return Ok(Game::Scripts(
                    Scripts::new(project.clone(), &Options::default())?.into(),
                ));
            }
            (true, None) => warn(msg!("script-no-project")),
            (false, _) => {}
        }
        Ok(Game::None)
    }
}

/// A number could be a row or a bit value, so only names are taken.
pub fn group_named(name: &str, matrix: &Matrix) -> Result<Group, Message> {
    let known: Vec<_> = matrix.named().map(|(_, name)| name).collect();
    matrix
        .find(name)
        .ok_or_else(|| msg!("set-no-group", name = name, known = known.join(", ")))
}

/// Reads the whole project, and warns of each file that can't be read.
pub fn library_of(project: Option<Arc<Project>>) -> Library {
    let library = Library::of(project);
    for why in &library.unread {
        warn(why.clone());
    }
    library
}

/// The scenes that the library has read, ready to run under these rules.
pub fn scenes_of(library: &Library, rules: RuleSet) -> impl Iterator<Item = Opened> {
    let scenes = library
        .assets
        .iter()
        .filter(|(file, _)| !file.ends_with(".prefab"));
    scenes.map(move |(_, scene)| Opened {
        scene: Scene {
            rules,
            ..Scene::clone(scene)
        },
        project: library.project.clone(),
        warnings: Vec::new(),
    })
}

pub fn kinds_of_project(project: &Arc<Project>) -> Kinds {
    Kinds::of(
        Inventory::of(
            Scope::Project(project.rules()),
            &library_of(Some(project.clone())),
        )
        .into(),
    )
}

/// Runs a scene up to a frame, and counts what happens on the way.
pub fn run_counting(
    opened: &Opened,
    game: &mut Game,
    frames: u32,
) -> (crate::frame::Frame, RunCounts) {
    let mut simulation = game.load(
        &opened.scene,
        Watch {
            detail: Detail::Heard,
            ..Watch::default()
        },
    );
    let mut counts = RunCounts::starting_at(simulation.frame(), &opened.scene.matrix);
    for _ in 0..frames {
        game.advance(&mut simulation);
        counts.observe(simulation.frame());
    }
    (simulation.frame().clone(), counts)
}
