//! What subcommands take in: the `PATH` that most of them have, and the names of groups.

use std::{path::PathBuf, sync::Arc};

use super::{
    output::{Failure, warn},
    playthrough::FrameSource,
};
use crate::{
    creator::{self, Opened, Project},
    diagnose::{
        findings::{Library, Scope},
        kinds::{Inventory, Kinds, RunCounts},
    },
    frame::Frame,
    message::Message,
    recording::{self, RecordingFile},
    rules::{Group, Matrix, RuleSet},
    scene::Scene,
    script::running::{Options, Scripts},
    simulation::{Detail, Watch},
    timeline::Game,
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
        if recording::is_recording(&self.path) {
            let (mut opened, _) = self.open_recording()?;
            // The project that it came from is not here to be found.
            opened.scene.origin = None;
            return Ok(opened);
        }
        let mut opened = creator::open(&self.path)?;
        opened.scene.rules = self.rules.unwrap_or(opened.scene.rules);
        for warning in &opened.warnings {
            warn(warning.with_file());
        }
        Ok(opened)
    }

    fn open_recording(&self) -> Result<(Opened, FrameSource), Message> {
        let name = self.path.display().to_string();
        let without_project = |scene| Opened {
            scene,
            project: None,
            warnings: Vec::new(),
        };
        match recording::open(&self.path, self.rules)? {
            RecordingFile::Stored(recording) => Ok((
                without_project(recording.scene.clone()),
                FrameSource::Stored { recording, name },
            )),
            RecordingFile::InputsOnly(recording) => Ok((
                without_project(recording.scene),
                FrameSource::Game(Game::Tape(recording.tape)),
            )),
        }
    }
}

impl RunArgs {
    pub fn open(&self) -> Result<(Opened, FrameSource), Failure> {
        if recording::is_recording(&self.scene.path) {
            return Ok(self.scene.open_recording()?);
        }
        let opened = self.scene.open()?;
        let source = self.source_for(&opened)?;
        Ok((opened, source))
    }

    /// Runs the scene, with its scripts if they were asked for.
    pub fn source_for(&self, opened: &Opened) -> Result<FrameSource, Failure> {
        if !self.scripts {
            return Ok(FrameSource::Game(Game::None));
        }
        let Some(project) = &opened.project else {
            warn(msg!("script-no-project"));
            return Ok(FrameSource::Game(Game::None));
        };
        let scripts = Scripts::new(project.clone(), &Options::default())?;
        Ok(FrameSource::Game(Game::Scripts(Box::new(scripts))))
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
    source: FrameSource,
    frames: u32,
) -> Result<(Frame, RunCounts), Message> {
    let mut run = source.start(
        &opened.scene,
        Watch {
            detail: Detail::Heard,
            ..Watch::default()
        },
    )?;
    let mut counts = RunCounts::starting_at(run.frame(), &opened.scene.matrix);
    while run.frame().number() < frames {
        run.advance()?;
        counts.observe(run.frame());
    }
    Ok((run.frame().clone(), counts))
}
